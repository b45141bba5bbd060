//! Reads RON: `syntax` parses it, `node` and `parts` give typed values, and each kind of definition has a reader.

mod ability;
mod bestiary;
mod dead_steps;
mod definitions;
mod document;
mod expect;
mod fields;
mod ground;
mod lint;
mod map;
mod node;
mod parts;
mod references;
mod scenario;
mod script;
mod serialized;
mod species;
mod standard;
mod symbols;
mod syntax;
mod values;

use super::diagnostics::Diagnostics;
use super::report::Report;
use super::source::SourceFile;
use super::store::Files;
use crate::arena::Scenario;
use crate::bestiary::Bestiary;
use crate::script::{Condition, Order};
use document::{Document, top};
use node::Node;
use std::path::Path;

pub(super) fn read_bestiary(path: &Path, files: &mut Files<'_>) -> Option<Bestiary> {
    whole_bestiary(&Document::open(path, files)?, files.report)
}

pub(super) fn read_scenario(path: &Path, files: &mut Files<'_>) -> Option<Scenario> {
    scenario::read(&Document::open(path, files)?, files)
}

/// Reads whichever the file is, and gives it back if it is a scenario.
pub(super) fn read_scenario_or_bestiary(path: &Path, files: &mut Files<'_>) -> Option<Option<Scenario>> {
    let document = Document::open(path, files)?;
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

/// Reads a file that is a bestiary and nothing else.
fn whole_bestiary(document: &Document, report: &Report) -> Option<Bestiary> {
    Some(bestiary::read(document, &mut top(&document.tree, "Bestiary", report)?))
}

/// Reads a piece of RON that is not a file.
fn snippet<T>(what: &str, text: &str, read: impl FnOnce(Node<'_>) -> Option<T>) -> Result<T, Diagnostics> {
    let report = Report::default();
    let tree = syntax::parse(&SourceFile::new(&format!("<{what}>"), text, &report), &report);
    let read = tree.and_then(|tree| read(Node::new(&tree, what, &report)));
    report.finish(read).map(|(read, _)| read)
}
