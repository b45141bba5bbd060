//! The facts that scripts and the game read and write.

use crate::base::{Id, Name, TickClock};
use crate::bestiary::{BestiaryData, DeclaredFact};
use crate::creature::world::WorldState;
use litemap::LiteMap;
use rustc_hash::FxHashMap;

/// The values of facts. Only values that have been written are held, so a reload can change the starting value of
/// the others.
#[derive(Clone, Debug, Default)]
pub(crate) struct Blackboard {
    /// The facts that have one value for all.
    pub shared: LiteMap<Name, f32>,
    /// The facts that each creature has for itself.
    pub own: FxHashMap<Id, LiteMap<Name, f32>>,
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

    /// Writes a fact, within its limits.
    pub fn write(&mut self, name: &Name, fact: DeclaredFact, owner: Option<Id>, value: f32) {
        let facts = owner.map_or(&mut self.shared, |id| self.own.entry(id).or_default());
        facts.insert(name.clone(), value.clamp(fact.min, fact.max));
    }

    /// Changes each fact that has a rate by one tick's worth.
    pub fn drift(&mut self, definitions: &BestiaryData, world: &WorldState) {
        for (name, &fact) in definitions.facts.iter().filter(|(_, fact)| fact.rate != 0.0) {
            for owner in owners(fact, world.rows.iter().filter(|row| row.is_body()).map(|body| body.id)) {
                let old: f32 = self.read(name, fact, owner);
                self.write(name, fact, owner, drifted(old, fact.rate, world.clock));
            }
        }
    }
}

/// A value after one tick at a rate. It moves in steps that an `f32` of its size holds exactly, and the steps of all ticks
/// add up to the rate, so a small rate is not lost on a large value.
fn drifted(value: f32, rate: f32, clock: TickClock) -> f32 {
    let size: f32 = value.abs() + rate.abs();
    let step: f64 = (size.next_up() - size).into();
    let steps_by = |tick: f64| (tick * f64::from(rate) / f64::from(clock.rate) / step).round();
    let now: f64 = clock.now.into();
    value + ((steps_by(now + 1.0) - steps_by(now)) * step) as f32
}

/// The owners of the values that a group reads and writes: each member for a per-creature fact, or one `None` for a
/// shared fact.
pub(super) fn owners(fact: DeclaredFact, members: impl Iterator<Item = Id>) -> impl Iterator<Item = Option<Id>> {
    members.take_while(move |_| fact.is_own).map(Some).chain((!fact.is_own).then_some(None))
}
