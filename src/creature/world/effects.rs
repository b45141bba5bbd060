//! What a use of an ability is worth, and which effects friends can count on once it has begun.

use super::ability::{CompiledAbility, hindrance_of};
use super::body::BodyState;
use super::parameters::ABILITIES;
use super::reports::Relation;
use super::species::CompiledSpecies;
use super::state::WorldState;
use super::timers::Timer;
use crate::base::{Id, TickClock};
use crate::bestiary::{AbilityEffect, Side};
use smallvec::SmallVec;
use std::ops::ControlFlow;

/// The worth of an area is judged by at most this many of the bodies in it.
const MAX_JUDGED: usize = 64;

/// Effects that are on their way to a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PendingEffects {
    pub damage: f32,
    pub healing: f32,
    pub stuns: bool,
    pub slows: bool,
    pub is_custom: bool,
}

impl PendingEffects {
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self {
            damage: self.damage + other.damage,
            healing: self.healing + other.healing,
            stuns: self.stuns || other.stuns,
            slows: self.slows || other.slows,
            is_custom: self.is_custom || other.is_custom,
        }
    }
}

/// One ability, as one body would apply it to another or to itself.
#[derive(Clone, Copy)]
pub(crate) struct Application<'a> {
    pub world: &'a WorldState,
    pub user: &'a BodyState,
    pub ability: &'a CompiledAbility,
    pub target: &'a BodyState,
}

impl<'a> Application<'a> {
    /// What the use is worth, in health, beyond the effects that are already on their way. `this_tick` gives the
    /// effects that friends are starting on a body just now.
    pub fn worth(self, this_tick: impl Fn(Id) -> PendingEffects) -> f32 {
        let effects: &[AbilityEffect] = &self.ability.def.effects;
        let for_user = |effect: &AbilityEffect| match effect {
            AbilityEffect::Spawn { .. } => ABILITIES.spawn_worth,
            AbilityEffect::Dash { .. } => ABILITIES.token_worth,
            AbilityEffect::Die if effects.len() == 1 => ABILITIES.token_worth,
            _ => 0.0,
        };
        let mut worth: f32 = effects.iter().map(for_user).sum();
        self.for_each_reached(MAX_JUDGED, |body| worth += self.worth_on(body, this_tick(body.id)));
        worth
    }

    fn worth_on(self, body: &BodyState, this_tick: PendingEffects) -> f32 {
        let species: &CompiledSpecies = self.world.species(body);
        let own: PendingEffects = self.effects_on(body);
        let begun: PendingEffects = self.world.pending_on(body).and(this_tick);
        let health_left: f32 = body.health - begun.damage;
        let is_hostile: bool = self.ability.def.target == Side::Enemy;
        let can_move: bool = species.def.speed > 0.0;
        if is_hostile && body.health > 0.0 && health_left <= 0.0 {
            return 0.0;
        }
        let other_worth = |effect: &AbilityEffect| match *effect {
            AbilityEffect::Custom { .. } if begun.is_custom => 0.0,
            AbilityEffect::Custom { help, .. } if !is_hostile => help,
            AbilityEffect::Stun(_) if begun.stuns || body.is_stunned => 0.0,
            AbilityEffect::Slow { .. } if begun.slows || body.total_speed_factor() < 1.0 || !can_move => 0.0,
            AbilityEffect::Knockback(_) if !can_move => 0.0,
            _ => hindrance_of(effect) * f32::from(is_hostile),
        };
        let wounds: f32 = species.def.health - body.health - begun.healing;
        let health: f32 = if is_hostile { own.damage.min(health_left) } else { own.healing.min(wounds) };
        health.max(0.0) + self.ability.def.effects.iter().map(other_worth).sum::<f32>()
    }

    /// Visits the bodies that the use would reach, each with the effects that it would have on that body.
    pub fn for_each_effect(self, mut visit: impl FnMut(Id, PendingEffects)) {
        self.for_each_reached(usize::MAX, |body| visit(body.id, self.effects_on(body)));
    }

    fn effects_on(self, body: &BodyState) -> PendingEffects {
        let factor: f32 = self.world.species(self.user).damage_factor(self.ability, self.world.species(body));
        PendingEffects { damage: self.ability.effects.damage * factor, ..self.ability.effects }
    }

    /// Visits the target, and at most `most` other bodies in the ability's area.
    fn for_each_reached(self, mut most: usize, mut visit: impl FnMut(&'a BodyState)) {
        /// Bodies have moved no further than this since they were sorted by place.
        const DRIFT: f32 = 1.0;
        let Self { world, user, ability, target } = self;
        if ability.accepts(&world.species(target).tags) {
            visit(target);
        }
        let Some(area) = ability.def.area else { return };
        let side: Relation = ability.relation();
        let is_reached = |body: &BodyState| {
            let species: &CompiledSpecies = world.species(body);
            body.at.distance(target.at) <= area + species.def.radius
                && world.relation(user.team, body.team) == side
                && ability.accepts(&species.tags)
                && (side == Relation::Allied || world.visibilities.get(&body.id) != Some(&0.0))
        };
        for team in world.teams(user.team, side) {
            _ = team.members.near(target.at.xy, area + world.indexes.bodies.widest + DRIFT, |_, row| {
                let body: &BodyState = &world.rows[*row as usize];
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
    /// The effects that are on their way to a body.
    fn pending_on(&self, body: &BodyState) -> PendingEffects {
        let others: PendingEffects = self.pending_effects.get(&body.id).map(|(it, _)| *it).unwrap_or_default();
        PendingEffects { damage: body.incoming(self.clock.now), ..others }
    }

    /// Starts the windup and the cooldown of a body's ability, and lets its friends count on the effects. `number` is
    /// the ability's index among those of the body's species.
    pub fn begin_use(&mut self, by: Id, number: u8, target: Option<Id>) {
        // The use belongs to the tick that asked for it, which is the one just run.
        let began = TickClock { now: self.clock.now.saturating_sub(1), ..self.clock };
        self.start_timers(by, number, target, began);

        let user: &BodyState = &self.rows[by.row()];
        let Some(target) = target.and_then(|id| self.get(id)).filter(|target| target.is_body()) else { return };
        let ability: &CompiledAbility = &self.species(user).all_abilities[usize::from(number)];
        let lands_by: u32 = began.now.saturating_add(began.ticks(ability.delay(target.at.distance(user.at))));
        let mut reached = SmallVec::<[(Id, PendingEffects); 8]>::new();
        Application { world: self, user, ability, target }.for_each_effect(|id, effects| reached.push((id, effects)));
        for &(id, effects) in &reached {
            let body: &mut BodyState = &mut self.rows[id.row()];
            body.incoming = body.incoming(began.now) + effects.damage;
            body.incoming_until = body.incoming_until.max(lands_by);
            let others = PendingEffects { damage: 0.0, ..effects };
            if others != PendingEffects::default() && lands_by >= self.clock.now {
                let (all, until) = self.pending_effects.entry(id).or_default();
                *all = all.and(others);
                *until = lands_by.max(*until);
            }
        }
    }

    fn start_timers(&mut self, by: Id, number: u8, target: Option<Id>, began: TickClock) {
        let user: &mut BodyState = &mut self.rows[by.row()];
        let species: &CompiledSpecies = &self.species[usize::from(user.species)];
        let ability: &CompiledAbility = &species.all_abilities[usize::from(number)];
        let timer: Timer = self.timers.timer(by, ability).used(ability, began);
        if let Some(timers) = self.timers.get_mut(by) {
            timers.each[usize::from(number)] = timer;
        }
        user.still_until = began.now.saturating_add(began.ticks(ability.def.windup));
        if species.main == Some(number) {
            user.ready_at = timer.ready_at;
        }
        if ability.def.target == Side::Enemy {
            user.note_attack(target, self.clock);
        }
    }
}
