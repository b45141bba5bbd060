//! Applies the effects of weapons and abilities, and removes the dead.

use super::activation::{EffectArea, Impact};
use super::world::ArenaWorld;
use super::{Arena, ArenaEvent, Fighter};
use crate::base::{Id, Location, TickClock};
use crate::bestiary::{AbilityEffect, Side};
use crate::creature::Hazard;
use crate::creature::world::{AbilityKey, CompiledAbility, CompiledSpecies};
use crate::terrain::Line;
use smallvec::SmallVec;

/// The most effect areas that can exist at once. Beyond that, the oldest end.
const MAX_AREAS: usize = 10_000;
/// A blast spreads from this far above where it lands.
const BLAST_HEIGHT: f32 = 0.3;

impl Arena {
    /// Applies all impacts of this tick together, so that two bodies can kill each other and no side gains by going
    /// first. The `on_death` abilities of those that die are applied next, on the same tick.
    pub(super) fn land_impacts(&mut self, clock: TickClock) {
        let species = self.species.clone();
        let mut impacts = Vec::new();
        self.pulse_areas(&species, clock);
        loop {
            std::mem::swap(&mut impacts, &mut self.world.buffers.impacts);
            for impact in impacts.drain(..) {
                match (impact.activation.find(&species), impact.activation.source, impact.target) {
                    (Some((user, ability)), ..) => self.land(impact, user, ability, clock),
                    (None, None, Some(target)) => {
                        self.world.buffers.hits.push((impact.activation.by, target, impact.activation.strength))
                    }
                    (None, ..) => {}
                }
            }
            self.land_hits();
            self.remove_dead();
            if self.world.buffers.impacts.is_empty() {
                break;
            }
        }
        if impacts.capacity() > self.world.buffers.impacts.capacity() {
            self.world.buffers.impacts = impacts;
        }
        self.world.buffers.spawned.clear();
    }

    fn land(&mut self, impact: Impact, user: &CompiledSpecies, ability: &CompiledAbility, clock: TickClock) {
        let Impact { activation, at, .. } = impact;
        let reached = self.reached(&impact, ability);
        let effects = (0..).zip(&ability.def.effects).skip(impact.next.into());
        for (nth, effect) in effects {
            match effect {
                AbilityEffect::Dash { speed } => return self.dash(Impact { next: nth + 1, ..impact }, *speed, clock),
                AbilityEffect::Spawn { species, up_to } => {
                    if let Some(born) = self.spawn(&impact, species, *up_to) {
                        self.announce(activation.by, born, effect);
                    }
                }
                AbilityEffect::Die => {
                    if let Some(user) = self.world.fighters.get_mut(activation.by) {
                        user.health = 0.0;
                    }
                    self.world.buffers.dying.push(activation.by);
                }
                _ => reached.iter().for_each(|id| self.affect(*id, effect, &impact, (user, ability), clock)),
            }
        }
        let Some(radius) = ability.def.area else { return };
        let at = self.on_the_floor(at);
        let is_harmful = ability.def.target == Side::Enemy;
        self.world.events.push(ArenaEvent::Burst { by: activation.by, team: activation.team, at, radius, is_harmful });
        if let Some(seconds) = ability.def.lasts {
            self.world.areas.push(EffectArea {
                activation,
                at,
                radius,
                is_harmful,
                began: clock.now,
                until: clock.after(seconds),
            });
        }
    }

    /// The bodies that an impact affects: the one that was struck, and those in the ability's area that are on the side
    /// that it targets. A lobbed shot with no area affects whoever it lands on.
    fn reached(&self, impact: &Impact, ability: &CompiledAbility) -> SmallVec<[Id; 1]> {
        let accepts = |body: &&Fighter| ability.accepts(&self.species[body.species_row()].tags);
        let struck = impact.target.and_then(|id| self.fighter(id));
        let mut reached = SmallVec::from_iter(struck.filter(accepts).map(Fighter::id));
        let Some(radius) =
            ability.def.area.or((ability.def.lobbed || struck.is_none() && ability.is_named()).then_some(0.0))
        else {
            return reached;
        };
        let side = ability.relation();
        let centre = self.on_the_floor(struck.map_or(impact.at, |struck| struck.at));
        self.ai.for_each_near(centre.xy, radius, |id| {
            let Some(body) = self.fighter(id).filter(accepts).filter(|_| impact.target != Some(id)) else { return };
            let agent = self.agent(body);
            let gap = Location::new(centre.xy, centre.to_3d().z).gap_to(0.0, body.feet(), body.height(agent));
            let line = Line::new(centre.raised(BLAST_HEIGHT), body.eyes(agent));
            if self.ai.relation(impact.activation.team, body.team) == side
                && (centre.xy - body.at.xy).extend(gap).length() <= radius + body.radius
                && self.has_a_shot(line, [struck, Some(body)])
            {
                reached.push(id);
            }
        });
        reached
    }

    /// Moves a point that is a little above a floor down onto it, so that a burst spreads along the floor.
    fn on_the_floor(&self, at: Location) -> Location {
        const NEAR: f32 = 2.0;
        let ground = &self.world.ground;
        let height = at.to_3d().z;
        let floor =
            ground.floors(at).into_iter().rfind(|floor| (height - NEAR..=height + BLAST_HEIGHT).contains(floor));
        floor.map_or(if ground.is_flat() && height <= NEAR { at.xy.into() } else { at }, |floor| {
            Location::new(at.xy, floor)
        })
    }

    fn affect(
        &mut self,
        id: Id,
        effect: &AbilityEffect,
        impact: &Impact,
        (user, ability): (&CompiledSpecies, &CompiledAbility),
        clock: TickClock,
    ) {
        let (Some(body), activation) = (self.world.fighters.get_mut(id), impact.activation) else { return };
        let species = &self.species[body.species_row()];
        match *effect {
            AbilityEffect::Damage(health) => {
                let factor = user.damage_factor(ability, species);
                if factor > 0.0 {
                    self.world.buffers.hits.push((activation.by, id, health * activation.strength * factor));
                }
                return;
            }
            // A body that has died by its own ability cannot be healed.
            AbilityEffect::Heal(_) if body.health <= 0.0 => return,
            AbilityEffect::Heal(health) => body.health = (body.health + health).min(species.def.health),
            AbilityEffect::Stun(seconds) => body.stunned_until = body.stunned_until.max(Some(clock.after(seconds))),
            AbilityEffect::Slow { speed, seconds } => {
                let (old, until) = body.slow.unwrap_or((1.0, 0));
                body.slow = Some((speed.min(old), clock.after(seconds).max(until)));
            }
            AbilityEffect::Knockback(distance) => {
                let is_struck = impact.target == Some(id) || body.at.xy == impact.at.xy;
                self.knock_back(id, if is_struck { impact.from } else { impact.at.xy }, distance, clock);
            }
            AbilityEffect::Custom { .. }
            | AbilityEffect::Dash { .. }
            | AbilityEffect::Spawn { .. }
            | AbilityEffect::Die => {}
        }
        self.announce(activation.by, id, effect);
    }

    pub(super) fn announce(&mut self, by: Id, target: Id, effect: &AbilityEffect) {
        if let Some(at) = self.fighter(target).map(Fighter::location) {
            self.world.events.push(ArenaEvent::Affected { by, target, effect: effect.clone(), at });
        }
    }

    fn pulse_areas(&mut self, species: &[CompiledSpecies], clock: TickClock) {
        let mut areas = std::mem::take(&mut self.world.areas);
        areas.drain(..areas.len().saturating_sub(MAX_AREAS));
        areas.retain(|area| clock.now < area.until);
        for area in areas.iter().filter(|area| clock.now.wrapping_sub(area.began).is_multiple_of(Self::TICK_RATE)) {
            let Some((user, ability)) = area.activation.find(species) else { continue };
            let impact = Impact { activation: area.activation, target: None, at: area.at, from: area.at.xy, next: 0 };
            let reached = self.reached(&impact, ability);
            for effect in ability.def.effects.iter().filter(|effect| !effect.is_for_user()) {
                reached.iter().for_each(|id| self.affect(*id, effect, &impact, (user, ability), clock));
            }
        }
        self.world.areas = areas;
    }

    pub(super) fn report_areas(&mut self, clock: TickClock) {
        for EffectArea { activation, at, radius, began, until, .. } in
            self.world.areas.iter().filter(|area| area.is_harmful)
        {
            let hazard = Hazard::new(*at, [0.0; 2], *radius).timed(clock.since(*began), clock.until(*until));
            // The hazard is refused only if an edited save has put the area out of bounds.
            _ = self.ai.report_hazard(hazard.lasting().fired_by(activation.team));
        }
    }

    fn land_hits(&mut self) {
        let ArenaWorld { fighters, buffers, events, .. } = &mut self.world;
        for (by, target, damage) in buffers.hits.drain(..) {
            if let Some(victim) = fighters.get_mut(target) {
                victim.health -= damage;
                events.push(ArenaEvent::Hit { by, target, damage, at: victim.at });
                self.ai.report_damage(target, damage, Some(by)).expect("a fighter has a mind");
                buffers.dying.push(target);
            }
        }
    }

    fn remove_dead(&mut self) {
        let ArenaWorld { fighters, buffers, events, pending_kills, .. } = &mut self.world;
        for id in std::mem::take(pending_kills) {
            if let Some(victim) = fighters.get_mut(id) {
                victim.health = 0.0;
            }
            buffers.dying.push(id);
        }
        for id in buffers.dying.drain(..) {
            if fighters.get(id).is_some_and(|victim| victim.health <= 0.0)
                && let Some(dead @ Fighter { team, at, .. }) = &fighters.remove(id)
            {
                events.push(ArenaEvent::Died { id, team: *team, at: *at });
                self.ai.remove(id).expect("a fighter has a mind");
                let legacy = self.species[dead.species_row()].find(AbilityKey::of(CompiledAbility::ON_DEATH));
                let impact = |ability| Impact {
                    activation: dead.activation(ability),
                    target: None,
                    at: *at,
                    from: at.xy,
                    next: 0,
                };
                buffers.impacts.extend(legacy.map(impact));
            }
        }
    }
}
