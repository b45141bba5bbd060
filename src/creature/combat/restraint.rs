//! Why a creature holds an attack back that it could make: it is not its turn, it has yet to react, or the attack is in vain.

use super::aiming::Attempt;
use crate::base::{Id, parameters};
use crate::bestiary::Side;
use crate::creature::decision::Goal;
use crate::creature::perception::{Contact, ContactKind, Situation};
use crate::creature::tactics;
use crate::creature::world::BodyState;

parameters! {
    /// Where creatures wait for their chance to attack. Distances are in cells, and times in seconds.
    const WAITING: WaitingParameters {
        /// A creature waits at least this far from its target's edge.
        gap: f32 = 2.2,
        /// A creature waits, and asks for a turn, from this far outside that distance.
        margin: f32 = 2.5,
        /// A creature asks for a turn once its weapon is ready within this time.
        nearly_ready: f32 = 0.5,
    }
}

/// Whether a creature must not begin an attempt just now.
#[inline]
pub(crate) fn holds_back(me: &Situation, attempt: &Attempt) -> bool {
    if attempt.ability.def.target != Side::Enemy {
        return false;
    }
    let Some(target) = attempt.target.and_then(|id| me.world.get(id)) else { return false };
    me.world.clock.since(me.known.alerted) < me.world.difficulty(me.body.team).reaction_time
        || !me.world.has_turn(me.id(), target)
        || (target.statuses.has_any && !attempt.is_ordered && tactics::is_in_vain(me, attempt.ability, target))
}

/// The body at which a creature wants a turn: the one that it would attack now, or the one near by that its goal is after.
#[inline(never)]
pub(crate) fn wanted_turn(me: &Situation, goal: Option<&Goal>, attempt: Option<&Attempt>) -> Option<Id> {
    let at_once: Option<Id> = attempt.filter(|it| it.ability.def.target == Side::Enemy).and_then(|it| it.target);
    let is_at_hand = |enemy: &&Contact| {
        enemy.kind() == ContactKind::Enemy
            && enemy.is_in_line_of_fire()
            && enemy.distance() < enemy.range().max(me.ring_around(enemy)) + WAITING.margin
            && (me.cooldown() < WAITING.nearly_ready || me.world.has_turn(me.id(), enemy.body()))
            && (me.speed > 0.0 || enemy.is_in_range())
    };
    let quarry = || goal.filter(|goal| goal.conduct().fights)?.target.filter(is_at_hand).map(Contact::id);
    at_once.or_else(quarry).filter(|id| me.world.get(*id).is_some_and(|body| body.max_attackers.is_some()))
}

impl Situation<'_> {
    /// The distance at which the creature should circle an enemy near by that it has to leave alone for now. That is one at
    /// which it has no turn, or one whose barrier it waits out.
    #[inline]
    pub fn waiting_distance(&self, enemy: &Contact) -> Option<f32> {
        let body: &BodyState = enemy.body();
        let must_wait: bool =
            self.world.must_queue(self.id(), body) || (body.statuses.has_any && tactics::waits_out(self, body));
        if !must_wait || !enemy.is_in_line_of_fire() {
            return None;
        }
        Some(self.ring_around(enemy)).filter(|ring| enemy.distance() < ring + WAITING.margin)
    }

    fn ring_around(&self, enemy: &Contact) -> f32 {
        let weapon = enemy.record.appraisal.weapon.and_then(|number| self.species.ability(number));
        enemy.touching_distance() + weapon.map_or(0.0, |it| it.best_range.0.midpoint(it.best_range.1)).max(WAITING.gap)
    }
}
