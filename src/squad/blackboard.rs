//! The facts that scripts and the game read and write.

use crate::base::{Id, Name};
use crate::bestiary::{BestiaryData, DeclaredFact};
use crate::script::MAX_NUMBER;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The values of facts. Only values that have been written are held, so a reload can change the first value of the
/// others.
#[derive(Clone, Debug, Default)]
pub(crate) struct Blackboard {
    pub shared: BTreeMap<Name, f32>,
    pub own: FxHashMap<Id, BTreeMap<Name, f32>>,
}

impl Blackboard {
    /// Reads the fact of the creature `owner`, or without an owner the shared fact.
    pub fn read(&self, name: &str, fact: DeclaredFact, owner: Option<Id>) -> f32 {
        let facts = owner.map_or(Some(&self.shared), |id| self.own.get(&id));
        facts.and_then(|facts| facts.get(name)).copied().unwrap_or(fact.start)
    }

    /// Reads a fact as one creature sees it: its own value, or the shared one. `None` if no such fact is declared.
    pub fn read_for(&self, definitions: &BestiaryData, name: &str, id: Id) -> Option<f32> {
        definitions.facts.get(name).map(|fact| self.read(name, *fact, fact.is_own.then_some(id)))
    }

    pub fn write(&mut self, name: &Name, owner: Option<Id>, value: f32) {
        let facts = owner.map_or(&mut self.shared, |id| self.own.entry(id).or_default());
        facts.insert(name.clone(), value.clamp(-MAX_NUMBER, MAX_NUMBER));
    }
}

/// The owners of the values that a group reads and writes: each member for a per-creature fact, or one `None` for a
/// shared fact.
pub(super) fn owners(fact: DeclaredFact, members: impl Iterator<Item = Id>) -> impl Iterator<Item = Option<Id>> {
    members.take_while(move |_| fact.is_own).map(Some).chain((!fact.is_own).then_some(None))
}
