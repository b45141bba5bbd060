//! Gathers the goal kinds, facts, actions, species and behaviours of several files, and reads them as one set.

use super::field_reader::FieldReader;
use super::node::RonNode;
use super::{script, serialized, species};
use crate::base::Name;
use crate::bestiary::{Bestiary, DeclaredFact, Definitions};
use crate::script::MAX_NUMBER;
use std::collections::BTreeMap;

/// The definitions of several files, gathered but not yet read. Reading waits because a species may extend one that a
/// later file defines.
#[derive(Default)]
pub(super) struct RawDefinitions<'a> {
    goal_kinds: Vec<RonNode<'a>>,
    /// Each declared fact: its name, its starting value, and whether each creature has its own copy.
    facts: Vec<(Name, RonNode<'a>, bool)>,
    actions: Vec<(Name, RonNode<'a>)>,
    species: BTreeMap<Name, RonNode<'a>>,
    behaviours: Vec<(Name, RonNode<'a>)>,
}

impl<'a> RawDefinitions<'a> {
    pub fn gather(&mut self, fields: &mut FieldReader<'a>) {
        self.goal_kinds.extend(fields.items("goal_kinds"));
        for (field, is_own) in [("facts", false), ("own_facts", true)] {
            self.facts.extend(fields.entries(field).into_iter().map(|(name, node)| (name.it, node, is_own)));
        }
        self.actions.extend(fields.entries("actions").into_iter().map(|(name, node)| (name.it, node)));
        self.species.extend(fields.entries("species").into_iter().map(|(name, node)| (name.it, node)));
        self.behaviours.extend(fields.entries("behaviours").into_iter().map(|(name, node)| (name.it, node)));
    }

    pub fn define(self, mut definitions: Definitions) -> Definitions {
        for kind in self.goal_kinds {
            if let Some(name) = kind.name() {
                definitions.goal_kinds.insert(name);
            }
            if definitions.goal_kinds.len() > Bestiary::MAX_KINDS {
                kind.error::<()>(format!("a bestiary has at most {} goal kinds", Bestiary::MAX_KINDS), None);
                break;
            }
        }
        for (name, node, is_own) in self.facts {
            let is_own = serialized::read(node).map_or(is_own, |fact: DeclaredFact| fact.is_own);
            let start = node.peek("is_own").and(node.peek("start")).unwrap_or(node);
            let fact = DeclaredFact { start: start.within(-MAX_NUMBER..=MAX_NUMBER).unwrap_or(0.0), is_own };
            if definitions.facts.insert(name.clone(), fact).is_some_and(|earlier| earlier.is_own != is_own) {
                node.error::<()>(format!("`{name}` is under both `facts` and `own_facts`"), None);
            }
        }
        definitions.actions.extend(self.actions.into_iter().map(|(name, node)| (name, node.seconds().unwrap_or(0.0))));
        if let Some(extra) = self.species.values().nth(Bestiary::MAX_SPECIES) {
            let message = format!("a bestiary has at most {} species", Bestiary::MAX_SPECIES);
            extra.report.error::<()>(&extra.head(), message, None);
            return definitions;
        }
        species::read_all(&self.species, &mut definitions);
        definitions.behaviours.extend(self.behaviours.into_iter().map(|(name, node)| (name, script::behaviour(node))));
        definitions
    }
}
