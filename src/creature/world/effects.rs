//! What a use of an ability is worth, and what friends can count on once it has begun.

use super::ability::{CompiledAbility, hindrance_of};
use super::body::{BodyState, PendingEffects};
use super::reports::Relation;
use super::state::WorldState;
use crate::base::{Id, TickClock};
use crate::bestiary::{AbilityEffect, Side};
use std::ops::ControlFlow;

/// In health: what it is worth to spawn a creature, and to be carried to an enemy or to die with no other effect.
const SPAWNING: f32 = 50.0;
const TOKEN: f32 = 1.0;
/// The worth of an area is judged by at most so many of the bodies in it.
const MAX_JUDGED: usize = 64;

/// One ability, by one body on another or on itself.
#[derive(Clone, Copy)]
pub(crate) struct Use<'a> {
    pub world: &'a WorldState,
    pub user: &'a BodyState,
    pub ability: &'a CompiledAbility,
    pub target: &'a BodyState,
}

impl<'a> Use<'a> {
    /// In health, beyond what friends have begun. `this_tick` gives what they are beginning just now.
    pub fn worth(self, this_tick: impl Fn(Id) -> PendingEffects) -> f32 {
        let effects = &self.ability.def.effects;
        let for_user = |effect: &AbilityEffect| match effect {
            AbilityEffect::Spawn { .. } => SPAWNING,
            AbilityEffect::Dash { .. } => TOKEN,
            AbilityEffect::Die if effects.len() == 1 => TOKEN,
            _ => 0.0,
        };
        let mut worth = effects.iter().map(for_user).sum();
        self.for_each_reached(MAX_JUDGED, |body| worth += self.worth_on(body, this_tick(body.id)));
        worth
    }

    fn worth_on(self, body: &BodyState, this_tick: PendingEffects) -> f32 {
        let species = self.world.species(body);
        let (own, begun) = (self.pledge_on(body), self.world.pledged(body).and(this_tick));
        let left = body.health - begun.damage;
        let (is_hostile, can_move) = (self.ability.def.target == Side::Enemy, species.def.speed > 0.0);
        if is_hostile && body.health > 0.0 && left <= 0.0 {
            return 0.0;
        }
        let other = |effect: &AbilityEffect| match *effect {
            AbilityEffect::Custom { .. } if begun.is_custom => 0.0,
            AbilityEffect::Custom { help, .. } if !is_hostile => help,
            AbilityEffect::Stun(_) if begun.stuns || body.status.is_stunned() => 0.0,
            AbilityEffect::Slow { .. } if begun.slows || body.total_speed_factor() < 1.0 || !can_move => 0.0,
            AbilityEffect::Knockback(_) if !can_move => 0.0,
            _ => hindrance_of(effect) * f32::from(is_hostile),
        };
        let wounds = species.def.health - body.health - begun.healing;
        let health = if is_hostile { own.damage.min(left) } else { own.healing.min(wounds) };
        health.max(0.0) + self.ability.def.effects.iter().map(other).sum::<f32>()
    }

    /// Visits those whom it would reach, with what it would do to each.
    pub fn for_each_pledge(self, mut visit: impl FnMut(Id, PendingEffects)) {
        self.for_each_reached(usize::MAX, |body| visit(body.id, self.pledge_on(body)));
    }

    fn pledge_on(self, body: &BodyState) -> PendingEffects {
        let factor = self.world.species(self.user).damage_factor(self.ability, self.world.species(body));
        let mut pledge = PendingEffects { damage: self.ability.damage * factor, ..PendingEffects::default() };
        for effect in &self.ability.def.effects {
            match effect {
                AbilityEffect::Heal(health) => pledge.healing += health,
                AbilityEffect::Stun(_) => pledge.stuns = true,
                AbilityEffect::Slow { .. } => pledge.slows = true,
                AbilityEffect::Custom { .. } => pledge.is_custom = true,
                _ => {}
            }
        }
        pledge
    }

    fn for_each_reached(self, mut most: usize, mut visit: impl FnMut(&'a BodyState)) {
        /// Bodies have moved no further than this since they were sorted by place.
        const DRIFT: f32 = 1.0;
        let Self { world, user, ability, target } = self;
        if ability.accepts(&world.species(target).tags) {
            visit(target);
        }
        let Some(area) = ability.def.area else { return };
        let side = ability.relation();
        let is_reached = |body: &BodyState| {
            let species = world.species(body);
            body.at.distance(target.at) <= area + species.def.radius
                && world.relation(user.team, body.team) == side
                && ability.accepts(&species.tags)
                && (side == Relation::Allied || world.visibilities.get(&body.id) != Some(&0.0))
        };
        for team in world.teams(user.team, side) {
            _ = team.members.near(target.at.xy, area + world.proximity.bodies.widest + DRIFT, |_, slot| {
                let body = &world.rows[*slot as usize];
                if most > 0 && body.is_body() && body.id != target.id && is_reached(body) {
                    visit(body);
                    most -= 1;
                }
                if most > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
    }
}

impl WorldState {
    /// What has been begun on a body, and has yet to take effect.
    fn pledged(&self, body: &BodyState) -> PendingEffects {
        let others = self.pending_effects.get(&body.id).map(|(pledge, _)| *pledge).unwrap_or_default();
        PendingEffects { damage: body.incoming(self.clock.now), ..others }
    }

    /// Starts the windup and the cooldown of a body's ability, and lets its friends count on the effects.
    pub fn begin_use(&mut self, by: Id, number: u8, target: Option<Id>) {
        // The use belongs to the tick that asked for it, which is the one just run.
        let began = TickClock { now: self.clock.now.saturating_sub(1), ..self.clock };
        let Self { rows, species, timers, clock, .. } = self;
        let user = &mut rows[by.row()];
        let species = &species[usize::from(user.species)];
        let ability = &species.all_abilities[usize::from(number)];
        let timer = timers.timer(by, ability).used(ability, began);
        timers.get_mut(by).into_iter().for_each(|timers| timers.each[usize::from(number)] = timer);
        user.still_until = began.now.saturating_add(began.ticks(ability.def.windup));
        if species.main == Some(number) {
            user.ready_at = timer.ready_at;
        }
        if ability.def.target == Side::Enemy {
            user.note_attack(target, *clock);
        }

        let user = &self.rows[by.row()];
        let Some(target) = target.and_then(|id| self.get(id)).filter(|target| target.is_body()) else { return };
        let ability = &self.species(user).all_abilities[usize::from(number)];
        let until = began.now.saturating_add(began.ticks(ability.delay(target.at.distance(user.at))));
        let mut reached = smallvec::SmallVec::<[(Id, PendingEffects); 1]>::new();
        Use { world: self, user, ability, target }.for_each_pledge(|id, pledge| reached.push((id, pledge)));
        for (id, pledge) in reached {
            let body = &mut self.rows[id.row()];
            body.incoming = body.incoming(began.now) + pledge.damage;
            body.incoming_until = body.incoming_until.max(until);
            let others = PendingEffects { damage: 0.0, ..pledge };
            if others != PendingEffects::default() && until >= self.clock.now {
                let (all, latest) = self.pending_effects.entry(id).or_default();
                (*all, *latest) = (all.and(others), until.max(*latest));
            }
        }
    }
}
