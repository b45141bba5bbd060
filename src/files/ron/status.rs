//! Reads statuses from RON.

use super::effect;
use super::fields::{flag, number, report_fault, set_fields};
use super::node::RonNode;
use super::serialized;
use crate::base::Name;
use crate::bestiary::{Bestiary, BestiaryData, Status};
use std::collections::BTreeMap;

/// Reads all the written statuses into `definitions`, which holds those of serialized bestiaries already.
pub(super) fn read_all(written: &BTreeMap<Name, RonNode<'_>>, definitions: &mut BestiaryData) {
    let in_ron = || written.iter().filter(|(_, node)| !serialized::holds::<Bestiary>(**node));
    for (name, node) in in_ron() {
        definitions.statuses.insert(name.clone(), read(*node).unwrap_or_default());
    }
    for (name, node) in in_ron().take_while(|(_, node)| !node.report.is_full()) {
        for (path, fault) in definitions.faults_of_status(&definitions.statuses[name]) {
            report_fault(*node, &path, fault);
        }
    }
}

fn read(node: RonNode<'_>) -> Option<Status> {
    let mut fields = node.fields("a status")?;
    let mut status = Status::default();
    set_fields! { fields, Status = &mut status;
        speed damage_dealt damage_taken => number;
        @or_none
        arc absorbs every => number;
        effects => effect::list;
        hidden stunned disarmed ends_on_hit ends_on_attack => flag;
    }
    Some(status)
}
