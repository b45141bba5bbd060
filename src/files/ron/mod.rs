//! Reads RON files. `syntax` parses the text into a tree, `node` and `field_reader` read typed values from the tree,
//! and each kind of definition has a module that reads it.

mod ability;
mod bestiary;
mod definitions;
mod document;
mod effect;
mod expect;
mod field_reader;
mod fields;
mod ground;
mod lint;
mod map;
mod node;
mod overrides;
mod points;
mod references;
mod scenario;
mod script;
mod serialized;
mod species;
mod standard;
mod status;
mod symbols;
mod syntax;
mod values;
mod zones;

use super::diagnostics::Diagnostics;
use super::opener::FileOpener;
use super::report::DiagnosticCollector;
use super::source::SourceFile;
use crate::arena::Scenario;
use crate::bestiary::Bestiary;
use crate::script::{Condition, Order};
use document::{RonDocument, top_level_fields};
use node::RonNode;
use std::path::Path;

pub(super) fn read_bestiary(path: &Path, files: &mut FileOpener<'_>) -> Option<Bestiary> {
    whole_bestiary(&RonDocument::open(path, files)?, files.report)
}

pub(super) fn read_scenario(path: &Path, files: &mut FileOpener<'_>) -> Option<Scenario> {
    scenario::read(&RonDocument::open(path, files)?, files)
}

/// Reads a file that is either a scenario or a bestiary. Returns `Some(None)` for a bestiary, and `None` if the file
/// cannot be read.
pub(super) fn read_scenario_or_bestiary(path: &Path, files: &mut FileOpener<'_>) -> Option<Option<Scenario>> {
    let document = RonDocument::open(path, files)?;
    if document.is_scenario(files.report) {
        scenario::read(&document, files).map(Some)
    } else {
        whole_bestiary(&document, files.report).map(|_| None)
    }
}

pub(super) fn read_order(text: &str) -> Result<Order, Diagnostics> {
    snippet("order", text, |node| Some(script::order(node)))
}

pub(super) fn read_condition(text: &str) -> Result<Condition, Diagnostics> {
    snippet("condition", text, script::condition)
}

/// Reads a file that must be a bestiary.
fn whole_bestiary(document: &RonDocument, report: &DiagnosticCollector) -> Option<Bestiary> {
    Some(bestiary::read(document, &mut top_level_fields(&document.tree, "Bestiary", report)?))
}

/// Reads RON that is given as a string, such as one order or condition. `what` names it in messages.
fn snippet<T>(what: &str, text: &str, read: impl FnOnce(RonNode<'_>) -> Option<T>) -> Result<T, Diagnostics> {
    let report = DiagnosticCollector::default();
    let tree = syntax::parse(&SourceFile::new(&format!("<{what}>"), text, &report), &report);
    let read = tree.and_then(|tree| read(RonNode::new(&tree, what, &report)));
    report.finish(read).map(|(read, _)| read)
}
