//! Changes numbers in parsed files before they are read, for sweeps.
//!
//! A number is named by its path, such as `species.wolf.weapon.damage`. Each part is a field, a key of a map, the `name` of an
//! item of a list, or the position of an item or of a value without a name, from 0.

use super::syntax::{RonTree, TreeKind};
use crate::base::{DefinitionFault, Name, Origin};
use crate::files::diagnostics::whole;
use crate::files::report::DiagnosticCollector;

/// The fields whose value is a map. If a path goes through one that the file leaves out, it is created as a map and not
/// as a struct.
const MAPS: [&str; 7] = ["abilities", "goals", "prefers", "against", "speed_on", "settings", "defaults"];
const MAX_PARTS: usize = 200;

/// Sets the number at a path. Of the parsed files, it changes the last that has the entry which the path starts with,
/// such as `species.wolf`, since a later definition replaces an earlier one.
pub(super) fn set(mut trees: Vec<&mut RonTree>, path: &str, number: f64, report: &DiagnosticCollector) -> Option<()> {
    let file: Origin = whole(trees.last()?.origin.file.clone());
    if path.split('.').count() > MAX_PARTS || path.split('.').any(str::is_empty) {
        return report.error(
            &file,
            format!("`{path}` is no path"),
            Some("write one like `species.wolf.health`".into()),
        );
    }
    let defines = |tree: &&mut RonTree| match find(tree, path) {
        Some((section, Some(rest))) => find(&tree.parts()[section], rest).is_some(),
        found => found.is_some(),
    };
    let Some(nth) = trees.iter().rposition(defines).or_else(|| (!path.contains('.')).then_some(trees.len() - 1)) else {
        let (section, rest) = path.split_once('.')?;
        let sections = trees.iter().filter_map(|tree| Some(&tree.parts()[find(tree, section)?.0]));
        let known = sections.flat_map(RonTree::parts).filter_map(name_of);
        let fault = DefinitionFault::unknown("entry", rest.split('.').next()?, known);
        report.fault(
            DefinitionFault { message: format!("cannot set `{path}`: {} in `{section}`", fault.message), ..fault },
            &file,
        );
        return None;
    };
    set_within(trees[nth], path, number)
        .map_or_else(|(at, why)| report.error(&at, format!("cannot set `{path}`: {why}"), None), Some)
}

/// Sets the number at a path that starts at `tree`, and creates any field on the way that the file leaves out.
fn set_within(tree: &mut RonTree, path: &str, number: f64) -> Result<(), (Origin, String)> {
    let found: Option<(usize, Option<&str>)> = find(tree, path);
    let (first, rest) = path.split_once('.').map_or((path, None), |(first, rest)| (first, Some(rest)));
    let origin: Origin = tree.origin.clone();
    let (parts, key): (&mut Vec<RonTree>, TreeKind) = match &mut tree.kind {
        TreeKind::Map(parts) => (parts, TreeKind::Text(first.into())),
        TreeKind::Form(_, parts) if found.is_some() || first.parse::<usize>().is_err() => {
            (parts, TreeKind::Form(first.into(), Vec::new()))
        }
        TreeKind::List(parts) if found.is_some() => (parts, TreeKind::Text(first.into())),
        _ => return Err((origin, format!("this has no part `{first}`"))),
    };
    let (nth, rest) = found.unwrap_or_else(|| {
        let kind: TreeKind = match rest {
            None => TreeKind::Number(number),
            Some(_) if MAPS.contains(&first) => TreeKind::Map(Vec::new()),
            Some(_) => TreeKind::Form(Name::default(), Vec::new()),
        };
        let key = Some(Box::new(RonTree { origin: origin.clone(), kind: key, key: None }));
        parts.push(RonTree { origin, kind, key });
        (parts.len() - 1, rest)
    });
    match (rest, &mut parts[nth]) {
        (Some(rest), part) => return set_within(part, rest, number),
        (None, RonTree { kind: TreeKind::Number(old), .. }) => *old = number,
        (None, RonTree { kind: TreeKind::Form(_, fields), origin, .. }) if !fields.is_empty() => {
            return Err((origin.clone(), "this is no number; add one of its fields to the path".to_owned()));
        }
        (None, part) => return Err((part.origin.clone(), "this is no number".to_owned())),
    }
    Ok(())
}

/// The index of the part of a value that a path starts with, and the rest of the path. A name may have dots in it.
fn find<'p>(tree: &RonTree, path: &'p str) -> Option<(usize, Option<&'p str>)> {
    let after = |start: &str| match path.strip_prefix(start)? {
        "" => Some(None),
        rest => rest.strip_prefix('.').map(Some),
    };
    let all = || tree.parts().iter().enumerate();
    let by_name = all().find_map(|(nth, part)| Some((nth, after(name_of(part)?)?)));
    by_name.or_else(|| {
        let first: &str = path.split('.').next()?;
        let (nth, _) = all().filter(|(_, part)| part.key.is_none()).nth(first.parse().ok()?)?;
        Some((nth, after(first)?))
    })
}

/// The name by which a path refers to a value: its field name or map key, or else its own field `name`.
fn name_of(tree: &RonTree) -> Option<&str> {
    let own = || tree.parts().iter().find(|part| part.key_name() == Some("name"));
    tree.key.as_deref().or_else(own).and_then(RonTree::as_name)
}
