//! Damage, from the blow to the death: tags, armour and barriers, and then health.

use super::activation::{Activation, Impact};
use super::effects::Delivery;
use super::round::Round;
use super::{Blow, Outcome};
use crate::base::plane::between;
use crate::base::{Id, Location};
use crate::bestiary::Ability;
use crate::creature::world::{AbilityKey, BodyState, WorldState};
use glam::Vec2;

/// Damage that has got past a body's statuses, and comes off its health once all effects of the tick have applied.
#[derive(Clone, Copy, Debug)]
pub(super) struct PendingHit {
    by: Id,
    target: Id,
    damage: f32,
    /// Whether the victim can tell who has hit it. A poison does not give its source away.
    reveals: bool,
}

impl Round<'_> {
    /// Works out what some damage does to a body.
    pub(super) fn strike(&mut self, target: Id, damage: f32, delivery: &Delivery) {
        let world: &WorldState = &self.ai.world;
        let Ok(body) = self.ai.body(target) else { return };
        let factor: f32 = delivery.impact.map_or(1.0, |(impact, user, ability)| {
            impact.activation.strength * user.damage_factor(ability, world.tags(body))
        });
        if factor == 0.0 {
            return;
        }
        let by: Id = delivery.by;
        let at: Location = body.location();
        let from: Option<Vec2> = delivery.direction_from(body);
        let armour: f32 = world.statuses_of(body).map_or(1.0, |statuses| statuses.damage_taken(from));
        let blow =
            Blow { by, target, cause: delivery.cause, damage: damage * factor * armour, from: from.map(Vec2::into) };
        let before_barriers: f32 = between(self.referee.damage(&blow), 0.0, f32::MAX);
        let left: f32 = if body.statuses.has_any {
            self.ai.world.edit_statuses(target, |statuses| statuses.absorb(before_barriers, from))
        } else {
            before_barriers
        };
        let is_stopped: bool = left == 0.0 && damage > 0.0;
        if is_stopped || left < before_barriers {
            self.rules.outcomes.push(Outcome::Blocked { by, target, absorbed: before_barriers - left, at });
        }
        let reveals: bool = delivery.impact.is_some() || delivery.cause.is_empty();
        if is_stopped {
            _ = self.ai.report_damage(target, 0.0, reveals.then_some(by));
        } else {
            self.rules.buffers.hits.push(PendingHit { by, target, damage: left, reveals });
        }
    }

    /// Takes the damage of this tick's hits off their victims' health.
    pub(super) fn land_hits(&mut self) {
        let buffers = &mut self.rules.buffers;
        for PendingHit { by, target, damage, reveals } in buffers.hits.drain(..) {
            let Some(victim) = self.ai.world.get_mut(target) else { continue };
            victim.health = (victim.health - damage).max(f32::MIN);
            if victim.health <= 0.0 {
                buffers.dying.push(target);
            }
            self.rules.outcomes.push(Outcome::Hit { by, target, damage, at: victim.location() });
            self.ai.report_damage(target, damage, reveals.then_some(by)).expect("the victim lives");
        }
    }

    /// Removes the bodies that have no health left, and sets their `on_death` off.
    pub(super) fn remove_dead(&mut self) {
        for id in self.rules.buffers.dying.drain(..) {
            let is_dead = |body: &&BodyState| body.health <= 0.0 && self.referee.dies(id);
            let Some(dead) = self.ai.world.get(id).filter(is_dead) else { continue };
            self.rules.outcomes.push(Outcome::Died { id, team: dead.team, at: dead.location() });
            if let Some(legacy) = self.ai.world.species(dead).find(AbilityKey::of(Ability::ON_DEATH)) {
                let activation = Activation::new(&self.ai.world, dead, legacy);
                self.rules.impacts.push(Impact::new(activation, None, dead.location(), dead.at.xy));
            }
            self.ai.remove(id).expect("the body was there");
        }
    }
}
