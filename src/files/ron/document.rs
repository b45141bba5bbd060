//! Parses a file with all that it includes.

use super::node::Node;
use super::parts::Parts;
use super::serialized;
use super::syntax::{self, Tree};
use crate::base::Name;
use crate::files::report::Report;
use crate::files::source::SourceFile;
use crate::files::store::Files;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The newest `version` of the file format.
const VERSION: u32 = 1;
const MAX_INCLUDE_DEPTH: usize = 32;

/// A parsed RON file, and those that it includes.
pub(super) struct Document {
    pub source: SourceFile,
    pub tree: Tree,
    /// Each comes after those that it includes itself, so a later definition replaces an earlier one.
    pub included: Vec<Tree>,
}

impl Document {
    /// Gives up if any file cannot be parsed, since every name in that file would be reported as unknown.
    pub fn open(path: &Path, files: &mut Files<'_>) -> Option<Self> {
        let source = files.open(path, None)?;
        let mut includes = Includes { open: vec![files.identity(&source.path)], ..Includes::default() };
        let tree = includes.read(&source, files)?;
        Some(Self { source, tree, included: includes.trees })
    }

    /// The names of its RON files.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.included.iter().chain([&self.tree]).map(|tree| &tree.origin.file)
    }

    /// Whether it is written as a scenario, and not as a bestiary.
    pub fn is_scenario(&self, report: &Report) -> bool {
        let root = Node::new(&self.tree, "", report);
        match root.word() {
            Some("Scenario") => true,
            Some("Bestiary") => false,
            _ => ["map", "squads"].iter().any(|field| root.peek(field).is_some()),
        }
    }
}

/// The fields of a whole file, which is a `Scenario` or a `Bestiary`.
pub(super) fn top<'a>(tree: &'a Tree, kind: &'static str, report: &'a Report) -> Option<Parts<'a>> {
    let root = Node::new(tree, kind, report);
    if serialized::is_scenario(root) {
        let help = "that is no storage format; write the scenario as a designer does, or save its arena";
        return report.error(&root.head(), "this is a scenario as serde writes it", Some(help.to_owned()));
    }
    if let Some(fields) = serialized::bestiary(root) {
        return Some(fields);
    }
    if root.word().is_none_or(|word| !word.is_empty() && word != kind) {
        return report.error(&root.head(), format!("expected `{kind}(...)` in this file"), None);
    }
    let mut fields = root.fields(if kind == "Scenario" { "a scenario" } else { "a bestiary" })?;
    // `Includes` has read these.
    fields.get("version");
    fields.get("include");
    Some(fields)
}

#[derive(Default)]
struct Includes {
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
    done: BTreeSet<PathBuf>,
    trees: Vec<Tree>,
}

impl Includes {
    fn read(&mut self, source: &SourceFile, files: &mut Files<'_>) -> Option<Tree> {
        let tree = syntax::parse(source, files.report)?;
        let root = Node::new(&tree, "", files.report);
        if let Some(version) = root.peek("version")
            && version.whole(1..=u32::MAX)? > VERSION
        {
            let message = format!("this file is from a newer Critters; this one reads version {VERSION}");
            return version.error(message, Some("update Critters".to_owned()));
        }
        let mut complete = true;
        for named in root.peek("include").into_iter().flat_map(|paths| paths.one_or_more(Some)) {
            complete &= self.include(named, source, files).is_some();
        }
        complete.then_some(tree)
    }

    fn include(&mut self, named: Node<'_>, source: &SourceFile, files: &mut Files<'_>) -> Option<()> {
        let path = source.beside(&named.text()?);
        let identity = files.identity(&path);
        if self.open.contains(&identity) {
            return named
                .error("files include each other in a cycle", Some("move what they share to a third file".into()));
        }
        if self.open.len() > MAX_INCLUDE_DEPTH {
            return named.error(format!("includes nest more than {MAX_INCLUDE_DEPTH} deep"), None);
        }
        if self.done.insert(identity.clone()) {
            let source = files.open(&path, Some(named.origin()))?;
            self.open.push(identity);
            let tree = self.read(&source, files);
            self.open.pop();
            self.trees.push(tree?);
        }
        Some(())
    }
}
