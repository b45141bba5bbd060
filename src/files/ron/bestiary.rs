//! Reads the bestiary that a file and its includes define, and checks it.

use super::definitions::RawDefinitions;
use super::document::{RonDocument, top_level_fields};
use super::field_reader::FieldReader;
use super::lint::dead_steps;
use super::standard;
use crate::base::CowArc;
use crate::bestiary::Bestiary;
use crate::script::check;

/// Reads a bestiary: the standard behaviours, then the definitions in the included files, and last those among the
/// file's `own` fields.
pub(super) fn read<'a>(document: &'a RonDocument, own: &mut FieldReader<'a>) -> Bestiary {
    let report = own.node.report;
    let standard = standard::behaviours();
    let mut written = RawDefinitions::new((*standard.0).clone());
    for tree in &document.included {
        if let Some(mut fields) = top_level_fields(tree, "Bestiary", report) {
            written.gather(&mut fields);
        }
    }
    written.gather(own);
    report.sources.borrow_mut().extend(standard.0.sources.clone());
    let mut definitions = written.define();
    definitions.sources.extend(document.names().map(|name| (name.clone(), report.sources.borrow()[name].clone())));
    for fault in check::behaviours(&definitions) {
        report.fault(fault, &document.tree.origin);
    }
    dead_steps::warn(definitions.behaviours.values().map(|behaviour| &behaviour.steps[..]), &definitions, report);
    Bestiary(CowArc::new(definitions))
}
