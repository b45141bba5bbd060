//! Parses a RON file and all the files that it includes.

use super::field_reader::FieldReader;
use super::node::RonNode;
use super::syntax::{self, RonTree};
use super::{overrides, serialized};
use crate::arena::Scenario;
use crate::base::Name;
use crate::bestiary::Bestiary;
use crate::files::opener::FileOpener;
use crate::files::report::DiagnosticCollector;
use crate::files::source::SourceFile;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The newest `version` of the file format.
const VERSION: u32 = 1;
const MAX_INCLUDE_DEPTH: usize = 32;

/// A parsed RON file, with the files that it includes.
pub(super) struct RonDocument {
    pub source: SourceFile,
    pub tree: RonTree,
    /// The included files, each after the files that it includes itself. A later definition replaces an earlier one.
    pub included: Vec<RonTree>,
}

impl RonDocument {
    /// Opens and parses a file and its includes. Gives up if any file cannot be parsed, since every name in that file
    /// would be reported as unknown.
    pub fn open(path: &Path, files: &mut FileOpener<'_>) -> Option<Self> {
        let source = files.open(path, None)?;
        let mut includes = IncludeResolver { open: vec![files.identity(&source.path)], ..IncludeResolver::default() };
        let mut tree = includes.read(&source, files)?;
        for (path, number) in &files.numbers {
            overrides::set(includes.trees.iter_mut().chain([&mut tree]).collect(), path, *number, files.report)?;
        }
        Some(Self { source, tree, included: includes.trees })
    }

    /// The names of the document's file and of all the files that it includes.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.included.iter().chain([&self.tree]).map(|tree| &tree.origin.file)
    }

    /// Whether the document is written as a scenario, and not as a bestiary.
    pub fn is_scenario(&self, report: &DiagnosticCollector) -> bool {
        let root = RonNode::new(&self.tree, "", report);
        match root.word() {
            Some("Scenario") => true,
            Some("Bestiary") => false,
            _ => ["map", "squads"].iter().any(|field| root.peek(field).is_some()),
        }
    }
}

/// The top-level fields of a file. `kind` is what the file must be: `Scenario` or `Bestiary`.
pub(super) fn top_level_fields<'a>(
    tree: &'a RonTree,
    kind: &'static str,
    report: &'a DiagnosticCollector,
) -> Option<FieldReader<'a>> {
    let root = RonNode::new(tree, kind, report);
    if serialized::holds::<Scenario>(root) {
        let help = "that is no storage format; write the scenario as a designer does, or save its arena";
        return report.error(&root.head(), "this is a scenario as serde writes it", Some(help.to_owned()));
    }
    if kind == "Bestiary" && serialized::holds::<Bestiary>(root) {
        // The file is one string without fields, which `RawDefinitions::gather` decodes.
        return Some(FieldReader::new(root, &[], kind, None));
    }
    if root.word().is_none_or(|word| !word.is_empty() && word != kind) {
        return report.error(&root.head(), format!("expected `{kind}(...)` in this file"), None);
    }
    let mut fields = root.fields(if kind == "Scenario" { "a scenario" } else { "a bestiary" })?;
    // `IncludeResolver` has read these two fields already. Asking for them marks them as known.
    fields.get("version");
    fields.get("include");
    Some(fields)
}

/// Follows the `include` fields of a file, reads each included file once, and detects cycles.
#[derive(Default)]
struct IncludeResolver {
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
    done: HashSet<PathBuf>,
    trees: Vec<RonTree>,
}

impl IncludeResolver {
    fn read(&mut self, source: &SourceFile, files: &mut FileOpener<'_>) -> Option<RonTree> {
        let tree = syntax::parse(source, files.report)?;
        let root = RonNode::new(&tree, "", files.report);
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

    fn include(&mut self, named: RonNode<'_>, source: &SourceFile, files: &mut FileOpener<'_>) -> Option<()> {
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
