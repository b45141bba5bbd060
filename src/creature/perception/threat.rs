//! The one measure of threat, by which a creature chooses whom to keep in mind, whom to fight and where to stand.

use super::memory::Memory;
use super::situation::Situation;
use crate::base::plane::at_least;
use crate::bestiary::Tactic;
use crate::creature::snapshot::{Presence, Role};

/// Stands for the threat of what can do no harm, so that it can be divided by.
pub(super) const HARMLESS: f32 = 1e-3;
/// An enemy that cannot move is no threat from this far beyond its reach.
const OUT_OF_PLAY: f32 = 4.0;

/// The damage a second that an enemy can bring to bear on the creature.
#[inline(always)]
pub(super) fn threat(me: &Situation, enemy: &Presence, distance: f32) -> f32 {
    let species = me.snapshot.species(enemy);
    let can_come = species.def.speed > 0.0 || enemy.role == Role::Actor;
    let is_near = || distance < species.range + species.def.radius + me.radius() + OUT_OF_PLAY;
    if can_come || is_near() { species.power } else { 0.0 }
}

/// How little an enemy deserves a place in its mind: the squared distance for each unit of threat. What it was ordered
/// to attack and what has hit it come first. Only those in sight count as threats.
#[inline(always)]
pub(super) fn remoteness(me: &Situation, memory: &Memory, enemy: &Presence) -> f32 {
    const PRESSING: f32 = 1e15;
    const IN_DOUBT: f32 = 4.0;
    let (now, squared) = (me.snapshot.clock.now, memory.at.distance_squared(me.at));
    let is_dealt_with = me.species.uses(Tactic::FocusFire) && enemy.is_doomed(now);
    let weight = if me.is_subject(enemy) || now < memory.revealed_until {
        PRESSING
    } else if !memory.visible || is_dealt_with {
        HARMLESS / IN_DOUBT
    } else {
        let doubt = if memory.is_shunned(now) { IN_DOUBT } else { 1.0 };
        at_least(threat(me, enemy, squared.sqrt()), HARMLESS) / doubt
    };
    squared / weight
}
