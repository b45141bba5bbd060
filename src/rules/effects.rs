//! Applies the effects of weapons, abilities and statuses.

use super::Outcome;
use super::activation::{Activation, Impact};
use super::round::Round;
use crate::base::{Id, Location};
use crate::bestiary::{AbilityEffect, Side, Status};
use crate::creature::Region;
use crate::creature::world::{BodyState, CompiledAbility, CompiledSpecies, StatusFactors};
use glam::Vec2;

/// How effects come to the bodies that they reach.
#[derive(Clone, Copy)]
pub(super) struct Delivery<'a> {
    pub by: Id,
    /// The name of the weapon, the ability or the status.
    pub cause: &'a str,
    /// The impact that brings the effects, with its user's species and its ability. A status has none.
    pub impact: Option<(&'a Impact, &'a CompiledSpecies, &'a CompiledAbility)>,
}

/// The body that effects such as `Spawn` and `Die` apply to. It may be dead by now.
#[derive(Clone, Copy)]
pub(super) struct User {
    pub activation: Activation,
    /// Where the user was last known to be.
    pub at: Location,
}

impl<'a> Delivery<'a> {
    pub fn of(impact: &'a Impact, user: &'a CompiledSpecies, ability: &'a CompiledAbility) -> Self {
        Self { by: impact.activation.by, cause: &ability.name, impact: Some((impact, user, ability)) }
    }

    /// The delivery of effects that no impact brings, such as those of a status.
    pub fn direct(by: Id, cause: &'a str) -> Self {
        Self { by, cause, impact: None }
    }

    /// The direction from a body toward where the effects come from: the attacker for the one that was struck and for a shape,
    /// and the middle of a blast for the others.
    pub fn direction_from(&self, body: &BodyState) -> Option<Vec2> {
        let (impact, ..) = self.impact?;
        let is_direct: bool = impact.target == Some(body.id) || impact.region.is_some() || body.at.xy == impact.at.xy;
        Some(if is_direct { impact.from } else { impact.at.xy } - body.at.xy)
    }
}

impl Round<'_> {
    /// Applies all impacts of this tick together, so that two bodies can kill each other and no side gains by going
    /// first. The `on_death` abilities of those that die are applied next, on the same tick.
    pub(super) fn land_impacts(&mut self, species: &[CompiledSpecies]) {
        for (id, by, effects) in std::mem::take(&mut self.rules.inflicted) {
            self.affect_in_place(id, &effects, &Delivery::direct(by, ""));
        }
        loop {
            let count: usize = self.rules.impacts.len();
            for nth in 0..count {
                let impact: Impact = self.rules.impacts[nth];
                self.land(&impact, species);
            }
            self.rules.impacts.drain(..count);
            self.land_hits();
            self.remove_dead();
            if self.rules.impacts.is_empty() {
                break;
            }
        }
        self.rules.buffers.spawned.clear();
    }

    /// Applies an impact's effects in order. A dash takes the effects after it along, to apply them on arrival.
    fn land(&mut self, impact: &Impact, species: &[CompiledSpecies]) {
        let activation: Activation = impact.activation;
        let Some((user, ability)) = activation.find(species) else {
            if let Some(target) = impact.target.filter(|_| activation.source.is_none()) {
                self.strike(target, activation.strength, &Delivery::direct(activation.by, ""));
            }
            return;
        };
        let mut reached: Vec<Id> = std::mem::take(&mut self.rules.buffers.reached);
        let region: Region = self.find_reached(impact, ability, &mut reached);
        let mut has_arrived: bool = true;
        for (nth, effect) in (0..).zip(&ability.def.effects).skip(impact.next.into()) {
            if matches!(effect, AbilityEffect::Dash { .. }) {
                self.dash(Impact { next: nth + 1, ..*impact }, effect);
                has_arrived = false;
                break;
            } else if effect.is_for_user() {
                self.affect_user(User { activation, at: impact.at }, effect);
            } else {
                self.affect_all(&reached, effect, &Delivery::of(impact, user, ability));
            }
        }
        self.rules.buffers.reached = reached;
        if has_arrived && (ability.def.area.is_some() || ability.def.shape.is_some()) {
            let is_harmful: bool = ability.def.target == Side::Enemy;
            self.rules.outcomes.push(Outcome::Burst { by: activation.by, team: activation.team, region, is_harmful });
            self.leave_area(activation, ability, &region);
        }
    }

    /// Applies the effects of the statuses that are due. A status that these effects give is not due before the next tick,
    /// so statuses that give each other cannot hold a tick up.
    pub(super) fn pulse_statuses(&mut self) {
        let clock = self.ai.world.clock;
        let mut due = Vec::new();
        for (id, statuses) in &mut self.ai.world.statuses {
            for it in statuses.all.iter_mut().filter(|it| clock.now >= it.next_pulse) {
                if let Some(seconds) = it.status.def.every {
                    it.next_pulse = clock.after(seconds);
                    due.push((*id, it.by, it.status.clone()));
                }
            }
        }
        for (id, by, status) in due {
            self.affect_in_place(id, &status.def.effects, &Delivery::direct(by, &status.name));
        }
    }

    /// Applies effects to one body, which also counts as their user.
    pub(super) fn affect_in_place(&mut self, id: Id, effects: &[AbilityEffect], delivery: &Delivery) {
        let Ok(body) = self.ai.body(id) else { return };
        let user = User { activation: Activation::without_ability(body), at: body.location() };
        for effect in effects {
            if effect.is_for_user() { self.affect_user(user, effect) } else { self.affect(id, effect, delivery) }
        }
    }

    pub(super) fn affect_all(&mut self, reached: &[Id], effect: &AbilityEffect, delivery: &Delivery) {
        for id in reached {
            self.affect(*id, effect, delivery);
        }
    }

    fn affect(&mut self, id: Id, effect: &AbilityEffect, delivery: &Delivery) {
        let Ok(body) = self.ai.body(id) else { return };
        let by: Id = delivery.by;
        let at: Location = body.location();
        match effect {
            AbilityEffect::Damage(health) => return self.strike(id, *health, delivery),
            // A body that has died by its own ability cannot be healed.
            AbilityEffect::Heal(_) if body.health <= 0.0 => return,
            AbilityEffect::Heal(health) => {
                let healed: f32 = (body.health + health).min(self.ai.world.species(body).def.health);
                self.ai.world.rows[id.row()].health = healed.max(body.health);
            }
            AbilityEffect::Stun(seconds) => self.ai.give_status(id, Status::STUNNED, Some(*seconds), by, None),
            AbilityEffect::Slow { speed, seconds } => {
                let old: Option<f32> = self.ai.world.status_of(body, Status::SLOWED).map(|it| it.factors().speed);
                let factors = StatusFactors { speed: old.map_or(*speed, |old| old.min(*speed)), damage_dealt: 1.0 };
                self.ai.give_status(id, Status::SLOWED, Some(*seconds), by, Some(factors));
            }
            AbilityEffect::Apply { status, seconds } => self.ai.give_status(id, status, *seconds, by, None),
            AbilityEffect::Remove(status) => {
                let had_it: bool = self.ai.world.end_statuses(id, |it| *it.status.name == **status);
                if !had_it {
                    return;
                }
            }
            AbilityEffect::Knockback(distance) => self.knock_back(id, delivery.direction_from(body), *distance),
            _ => {}
        }
        self.rules.outcomes.push(Outcome::Affected { by, target: id, effect: effect.clone(), at });
    }

    pub(super) fn affect_user(&mut self, user: User, effect: &AbilityEffect) {
        let by: Id = user.activation.by;
        match effect {
            AbilityEffect::Spawn { species, up_to } => _ = self.spawn(user, species, *up_to),
            AbilityEffect::Become(species) => {
                let is_another: bool =
                    self.ai.body_info(by).is_ok_and(|body| body.species != species && body.health > 0.0);
                if is_another && self.ai.set_species(by, species).is_ok() {
                    self.rules.outcomes.push(Outcome::Became { id: by, species: species.as_str().into() });
                }
            }
            &AbilityEffect::Leave { ref item, effect, seconds } => {
                let at: Location = self.ground_under(user);
                self.rules.outcomes.push(Outcome::Left { by, item: item.as_str().into(), effect, seconds, at });
            }
            AbilityEffect::Die => {
                if let Some(body) = self.ai.world.get_mut(by) {
                    body.health = 0.0;
                    self.rules.buffers.dying.push(by);
                }
            }
            _ => {}
        }
    }

    /// The ground that a user stands on or flies over, or did when it died.
    pub(super) fn ground_under(&self, user: User) -> Location {
        let species = user.activation.source.and_then(|source| self.ai.world.species.get(usize::from(source.species)));
        match (self.ai.world.get(user.activation.by), species) {
            (Some(body), _) => body.at,
            (None, Some(species)) if species.def.flies.is_some() => self.terrain.ground_under(user.at),
            (None, _) => user.at,
        }
    }
}
