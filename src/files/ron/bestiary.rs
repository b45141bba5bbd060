//! Reads the bestiary that a file and its includes define, and checks it.

use super::definitions::RawDefinitions;
use super::document::{Document, top};
use super::parts::Parts;
use super::{dead_steps, standard};
use crate::base::Shared;
use crate::bestiary::Bestiary;
use crate::script::check;

/// The standard behaviours, with the definitions of the included files and then those among `own`.
pub(super) fn read<'a>(document: &'a Document, own: &mut Parts<'a>) -> Bestiary {
    let report = own.node.report;
    let mut written = RawDefinitions::default();
    for tree in &document.included {
        top(tree, "Bestiary", report).iter_mut().for_each(|fields| written.gather(fields));
    }
    written.gather(own);
    let standard = standard::behaviours();
    report.sources.borrow_mut().extend(standard.0.sources.clone());
    let mut definitions = written.define((*standard.0).clone());
    definitions.sources.extend(document.names().map(|name| (name.clone(), report.sources.borrow()[name].clone())));
    check::behaviours(&definitions).into_iter().for_each(|fault| report.fault(fault, &document.tree.origin));
    dead_steps::warn(definitions.behaviours.values().map(|behaviour| &behaviour.steps[..]), &definitions, report);
    Bestiary(Shared::new(definitions))
}
