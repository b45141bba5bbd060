//! The facts that scripts and the game read and write.

use crate::base::{Id, Name};
use crate::bestiary::DeclaredFact;
use crate::script::MAX_NUMBER;
use std::collections::BTreeMap;

/// It holds only what has been written, so a reload can change what the rest start with.
#[derive(Clone, Debug, Default)]
pub(crate) struct Blackboard {
    pub shared: BTreeMap<Name, f32>,
    pub own: BTreeMap<Id, BTreeMap<Name, f32>>,
}

impl Blackboard {
    /// A creature's, or else the shared one.
    pub fn read(&self, name: &str, fact: DeclaredFact, owner: Option<Id>) -> f32 {
        let facts = owner.map_or(Some(&self.shared), |id| self.own.get(&id));
        facts.and_then(|facts| facts.get(name)).copied().unwrap_or(fact.start)
    }

    pub fn write(&mut self, name: &Name, owner: Option<Id>, value: f32) {
        let facts = owner.map_or(&mut self.shared, |id| self.own.entry(id).or_default());
        facts.insert(name.clone(), value.clamp(-MAX_NUMBER, MAX_NUMBER));
    }
}

/// Whose copies of a fact a group means: each member's, or the one that is nobody's.
pub(super) fn owners(fact: DeclaredFact, members: impl Iterator<Item = Id>) -> impl Iterator<Item = Option<Id>> {
    members.take_while(move |_| fact.is_own).map(Some).chain((!fact.is_own).then_some(None))
}
