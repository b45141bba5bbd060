//! What a use of an ability is worth, and which effects friends can count on once it has begun.

use super::ability::{CompiledAbility, EffectWorth};
use super::body::BodyState;
use super::parameters::{ABILITIES, STATUSES};
use super::region::Region;
use super::reports::Relation;
use super::species::CompiledSpecies;
use super::state::WorldState;
use crate::base::{Id, TickClock};
use crate::bestiary::{Ability, AbilityEffect, Side};
use smallvec::SmallVec;
use std::ops::ControlFlow;

/// The worth of an area is judged by at most this many of the bodies in it.
const MAX_JUDGED: usize = 64;

/// Effects that are on their way to a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PendingEffects {
    pub damage: f32,
    pub healing: f32,
    /// The statuses that are given or taken away, each by its bit.
    pub statuses: u64,
    pub is_custom: bool,
}

impl PendingEffects {
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self {
            damage: self.damage + other.damage,
            healing: self.healing + other.healing,
            statuses: self.statuses | other.statuses,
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

/// What those of an ability's effects are worth, in health, that apply to its user, who is of this species.
pub(super) fn worth_to_user(effects: &[AbilityEffect], species: &str) -> f32 {
    let worth = |effect: &AbilityEffect| match effect {
        AbilityEffect::Spawn { .. } => ABILITIES.spawn_worth,
        AbilityEffect::Become(other) if **other != *species => ABILITIES.spawn_worth,
        AbilityEffect::Dash { .. } => ABILITIES.token_worth,
        AbilityEffect::Die | AbilityEffect::Leave { .. } if effects.iter().all(AbilityEffect::is_for_user) => {
            ABILITIES.token_worth
        }
        _ => 0.0,
    };
    effects.iter().map(worth).sum()
}

impl<'a> Application<'a> {
    /// What the use is worth, in health, beyond the effects that are already on their way. `this_tick` gives the
    /// effects that friends are starting on a body just now.
    pub fn worth(self, this_tick: impl Fn(Id) -> PendingEffects) -> f32 {
        let mut worth: f32 = self.ability.worth_to_user;
        self.for_each_reached(MAX_JUDGED, |body| worth += self.worth_on(body, this_tick(body.id)));
        worth
    }

    fn worth_on(&self, body: &BodyState, this_tick: PendingEffects) -> f32 {
        let species: &CompiledSpecies = self.world.species(body);
        let begun: PendingEffects = self.world.pending_on(body).and(this_tick);
        let health_left: f32 = body.health - begun.damage;
        let is_hostile: bool = self.ability.def.target == Side::Enemy;
        if is_hostile && body.health > 0.0 && health_left <= 0.0 {
            return 0.0;
        }
        let wounds: f32 = species.def.health - body.health - begun.healing;
        let health: f32 =
            if is_hostile { self.damage_to(body).min(health_left) } else { self.ability.effects.healing.min(wounds) };
        let others = self.ability.worths.iter().filter(|worth| self.is_needed(worth, body, &begun));
        health.max(0.0) + others.map(|worth| worth.health).sum::<f32>()
    }

    /// Whether an effect would change anything about a body, beyond the effects that have `begun` on it.
    #[inline(never)]
    fn is_needed(&self, worth: &EffectWorth, body: &BodyState, begun: &PendingEffects) -> bool {
        let can_move = || self.world.species(body).def.speed > 0.0;
        match &worth.effect {
            _ if worth.status.as_ref().is_some_and(|status| begun.statuses & status.bit != 0) => false,
            AbilityEffect::Custom { .. } => !begun.is_custom,
            AbilityEffect::Stun(_) => !body.is_helpless(),
            AbilityEffect::Slow { .. } => can_move() && body.total_speed_factor() >= 1.0,
            AbilityEffect::Knockback(_) => can_move(),
            AbilityEffect::Apply { status, .. } => self.would_lack(body, status),
            AbilityEffect::Remove(status) => self.world.status_of(body, status).is_some(),
            _ => false,
        }
    }

    /// Whether a body would be without a status, or about to lose it, by the time that the use takes effect.
    fn would_lack(self, body: &BodyState, status: &str) -> bool {
        let soon = || self.ability.delay(body.at.distance(self.user.at)) + STATUSES.renewal;
        self.world.status_of(body, status).is_none_or(|status| self.world.clock.until(status.ends) <= soon())
    }

    /// What the use would do to its target alone, as a share of what it would do if that had no statuses.
    pub fn share_past_statuses(self) -> f32 {
        let Self { world, user, ability, target } = self;
        let damage: f32 = world.species(user).damage(ability, world.tags(target)) * world.damage_dealt(user);
        let is_needed = |worth: &&EffectWorth| match &worth.effect {
            AbilityEffect::Apply { status, .. } => self.would_lack(target, status),
            _ => true,
        };
        let others = ability.worths.iter().filter(is_needed);
        let left: f32 = self.damage_to(target) + others.map(|worth| worth.health).sum::<f32>();
        if damage + ability.hindrance > 0.0 { left / (damage + ability.hindrance) } else { 1.0 }
    }

    /// Visits the bodies that the use would reach, each with the effects that it would have on that body.
    pub fn for_each_effect(self, mut visit: impl FnMut(Id, PendingEffects)) {
        let effects_on = |body: &BodyState| PendingEffects { damage: self.damage_to(body), ..self.ability.effects };
        self.for_each_reached(usize::MAX, |body| visit(body.id, effects_on(body)));
    }

    /// The damage that the use would do to a body, before barriers take their share.
    #[inline]
    fn damage_to(self, body: &BodyState) -> f32 {
        let damage: f32 = self.world.species(self.user).damage(self.ability, self.world.tags(body));
        damage * self.world.damage_by_statuses(self.user, body)
    }

    /// Visits the target, and at most `most` other bodies in the ability's area or shape.
    fn for_each_reached(self, mut most: usize, mut visit: impl FnMut(&'a BodyState)) {
        /// Bodies have moved no further than this since they were sorted by place.
        const DRIFT: f32 = 1.0;
        let Self { world, user, ability, target } = self;
        if ability.accepts(world.tags(target)) {
            visit(target);
        }
        let shape = || ability.region(user.at, world.radius_of(user), target.at.xy - user.at.xy);
        let Some(region) = ability.def.area.map(|radius| Region::circle(target.at, radius)).or_else(shape) else {
            return;
        };
        let side: Relation = ability.relation();
        let is_reached = |body: &BodyState| {
            region.touches(body.at.xy, world.radius_of(body) - region.origin.floor_gap(body.at))
                && world.relation(user.team, body.team) == side
                && ability.accepts(world.tags(body))
                && (side == Relation::Allied || world.visibility(body, user) != Some(0.0))
        };
        for team in world.teams(user.team, side) {
            _ = team.members.near(region.origin.xy, region.extent() + world.indexes.bodies.widest + DRIFT, |_, row| {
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
        let began: TickClock = self.clock_of_last_tick();
        self.commit_user(by, number, target, began);

        let user: &BodyState = &self.rows[by.row()];
        let Some(target) = target.and_then(|id| self.get(id)).filter(|target| target.is_body()) else { return };
        let ability: &CompiledAbility = &self.species(user).all_abilities[usize::from(number)];
        let lands_by: u32 = began.now.saturating_add(began.ticks(ability.delay(target.at.distance(user.at))));
        let mut reached = SmallVec::<[(Id, PendingEffects); 8]>::new();
        Application { world: self, user, ability, target }.for_each_effect(|id, effects| {
            let damage: f32 = self.past_barriers(effects.damage, user, &self.rows[id.row()]);
            reached.push((id, PendingEffects { damage, ..effects }));
        });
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

    /// Makes the user of an ability wind up, wait for its cooldown, and give itself away.
    fn commit_user(&mut self, by: Id, number: u8, target: Option<Id>, began: TickClock) {
        self.start_cooldown(by, number, began);
        let user: &mut BodyState = &mut self.rows[by.row()];
        let ability: &Ability = &self.species[usize::from(user.species)].all_abilities[usize::from(number)].def;
        user.still_until = began.now.saturating_add(began.ticks(ability.windup));
        user.is_aim_fixed = ability.shape.is_some();
        if ability.target == Side::Enemy {
            let seconds: f32 = ability.cooldown.max(ability.windup);
            user.note_attack(target, self.clock);
            self.end_statuses(by, |it| it.status.def.ends_on_attack);
            if let Some(target) = target.filter(|_| !self.turns.is_empty()) {
                self.use_turn(by, target, seconds, began);
            }
        }
    }
}
