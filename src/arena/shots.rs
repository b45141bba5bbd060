//! Weapons: windups, instant shots, bolts, hits and deaths.

use super::bolt::Windup;
use super::marksmanship::{aim, mark, pitch_to};
use super::world::World;
use super::{Arena, ArenaEvent, Bolt, Fighter, Gun};
use crate::base::plane::direction;
use crate::base::{Clock, Id, Location, parallel};
use crate::bestiary::Weapon;
use crate::creature::{Hazard, Relation};
use crate::terrain::{Agent, Line};
use glam::Vec2;

const BOLT_RADIUS: f32 = 0.1;
/// A bolt flies this far past its weapon's range.
const OVERSHOOT: f32 = 1.0;
const SECONDS: f32 = 1.0 / Arena::TICK_RATE as f32;

impl Arena {
    pub(super) fn begin_shots(&mut self, clock: Clock) {
        let World { fighters, scratch, windups, .. } = &mut self.world;
        for (by, target) in scratch.triggers.drain(..) {
            if let Some(shooter) = fighters.get_mut(by).filter(|shooter| clock.now >= shooter.ready_at)
                && let Some(weapon) = &self.species[shooter.squad as usize].weapon
            {
                shooter.ready_at = clock.now + clock.ticks(weapon.cooldown);
                shooter.still_until = clock.now + clock.ticks(weapon.windup);
                windups.push(Windup { due: shooter.still_until, by, target });
                self.ai.report_shot(by, Some(target)).expect("a fighter has a mind");
            }
        }
    }

    pub(super) fn release_shots(&mut self, clock: Clock) {
        let mut windups = std::mem::take(&mut self.world.windups);
        for Windup { by, target, .. } in windups.extract_if(.., |windup| windup.due <= clock.now) {
            let World { fighters, events, scratch, ground, rng, .. } = &mut self.world;
            let Some(shooter) = fighters.get(by) else { continue };
            let Some(weapon) = self.species[shooter.squad as usize].weapon else { continue };
            let (victim, agent) = (fighters.get(target), |body: &Fighter| &self.agents[body.squad as usize]);
            let eyes = |body: &Fighter| body.at.raised(agent(body).eye_height());
            let mark = |victim: &Fighter| mark(ground.terrain(), eyes(shooter), victim, agent(victim), &weapon);
            if weapon.projectile_speed.is_some() || weapon.is_aimed_by_hand() {
                let heading = victim.map_or(shooter.facing, |victim| aim(shooter, victim, &weapon, clock, rng));
                let pitch = victim.filter(|_| !ground.is_flat()).map(|victim| pitch_to(eyes(shooter), mark(victim)));
                let mut bolt = Bolt { target: Some(target), ..launch(shooter, eyes(shooter), &weapon, heading, pitch) };
                // Range runs from edge to edge, and so is longer from eye to chest.
                bolt.left += pitch.map_or(0.0, |pitch| pitch.y.abs() * agent(shooter).height() / speed_of(&weapon));
                self.loose(bolt, &weapon);
                continue;
            }
            let hit = victim.filter(|victim| ground.terrain().can_shoot(Line::new(eyes(shooter), eyes(victim))));
            scratch.hits.extend(hit.map(|_| (by, target, damage(shooter, &weapon))));
            let to = hit.map_or(eyes(shooter).with_xy(shooter.at.xy + shooter.facing * shooter.radius), mark);
            events.push(shot(by, eyes(shooter), Some(to)));
        }
        self.world.windups = windups;
    }

    /// A player's shot goes where the crosshair points, with no windup, lag or scatter.
    pub(super) fn fire_by_hand(&mut self, by: Id, gun: Gun, pitch: Option<f32>, clock: Clock) {
        let Some(shooter) = self.world.fighters.get_mut(by).filter(|shooter| clock.now >= shooter.ready_at) else {
            return;
        };
        let species = &self.species[shooter.squad as usize];
        let Some(weapon) = (if gun == Gun::Weapon { species.weapon } else { species.sidearm }) else { return };
        shooter.ready_at = clock.now + clock.ticks(weapon.cooldown);
        let feet = if pitch.is_some() { shooter.at.or_height_of(Location::new(Vec2::ZERO, 0.0)) } else { shooter.at };
        let eyes = feet.raised(self.agents[shooter.squad as usize].eye_height());
        let bolt = launch(shooter, eyes, &weapon, shooter.facing, pitch.map(direction));
        let struck = self.loose(bolt, &weapon);
        self.ai.report_shot(by, struck).expect("a fighter has a mind");
    }

    /// Sends a bolt on its way. An instant shot flies all of it now, and returns whom it struck.
    fn loose(&mut self, mut bolt: Bolt, weapon: &Weapon) -> Option<Id> {
        let (by, from) = (bolt.by, bolt.at);
        if weapon.projectile_speed.is_some() {
            self.world.events.push(shot(by, from, None));
            self.world.bolts.push(bolt);
            return None;
        }
        self.fly(&mut bolt);
        self.world.events.push(shot(by, from, Some(bolt.at)));
        self.world.scratch.hits.extend(bolt.struck.map(|target| (by, target, bolt.damage)));
        bolt.struck
    }

    pub(super) fn fly_bolts(&mut self) {
        let mut flying = std::mem::take(&mut self.world.scratch.flying);
        // In the order of their shooters they lie roughly by place, so their searches share what is in the cache.
        let (old, new) = self.world.bolts.split_at(self.world.bolts.partition_point(|bolt| bolt.age > 0));
        let mut new = new.iter().peekable();
        for bolt in old {
            flying.extend(std::iter::from_fn(|| new.next_if(|new| new.by.slot() < bolt.by.slot())).cloned());
            flying.push(bolt.clone());
        }
        flying.extend(new.cloned());

        parallel::for_each(&mut flying, |bolt| self.fly(bolt));
        let World { bolts, scratch, .. } = &mut self.world;
        flying.retain(|bolt| {
            scratch.hits.extend(bolt.struck.map(|target| (bolt.by, target, bolt.damage)));
            bolt.left > 0.0
        });
        bolts.clear();
        scratch.flying = std::mem::replace(bolts, flying);
    }

    /// Sweeps a bolt through one tick, against walls and against bodies as they move in that tick.
    fn fly(&self, bolt: &mut Bolt) {
        /// Halvings in the search for where it meets a wall.
        const WALL_STEPS: u32 = 10;
        let mut time = bolt.left.min(SECONDS);
        bolt.left -= time;
        let is_clear = |time: f32| {
            let end = bolt.location_in(time);
            let is_buried = end.height().is_some_and(|height| height < 0.0 && self.world.ground.is_flat());
            !is_buried && self.terrain().can_shoot(Line::new(bolt.at, end))
        };
        if !is_clear(time) {
            let halve = |(clear, blocked): (f32, f32), _: u32| {
                let middle = clear.midpoint(blocked);
                if is_clear(middle) { (middle, blocked) } else { (clear, middle) }
            };
            (time, bolt.left) = ((0..WALL_STEPS).fold((0.0, time), halve).0, 0.0);
        }
        let half = bolt.velocity * time / 2.0;
        self.ai.for_each_near(bolt.at.xy + half, half.length() + BOLT_RADIUS + self.world.scratch.longest_step, |id| {
            let is_fair_game =
                |body: &&Fighter| bolt.target == Some(id) || self.ai.relation(bolt.team, body.team) == Relation::Enemy;
            if id != bolt.by
                && let Some(body) = self.world.fighters.get(id).filter(is_fair_game)
                && let Some(contact) = strikes(bolt, body, self.agent(body))
                && contact <= time
            {
                (time, bolt.struck, bolt.left) = (contact, Some(id), 0.0);
            }
        });
        bolt.at = bolt.location_in(time);
        bolt.age = bolt.age.saturating_add(1);
    }

    /// All hits of a tick land together, so two can kill each other and no side gains by going first.
    pub(super) fn land_hits(&mut self) {
        let World { fighters, scratch, events, .. } = &mut self.world;
        for &(by, target, damage) in &scratch.hits {
            if let Some(victim) = fighters.get_mut(target) {
                victim.health -= damage;
                events.push(ArenaEvent::Hit {
                    by,
                    target,
                    damage,
                    at: victim.at.position(),
                    height: victim.at.height(),
                });
                self.ai.report_damage(target, damage, Some(by)).expect("a fighter has a mind");
            }
        }
        for (_, id, _) in scratch.hits.drain(..) {
            if fighters.get(id).is_some_and(|victim| victim.health <= 0.0)
                && let Some(Fighter { team, at, .. }) = fighters.remove(id)
            {
                events.push(ArenaEvent::Died { id, team, at: at.position(), height: at.height() });
                self.ai.remove(id).expect("a fighter has a mind");
            }
        }
    }

    pub(super) fn show_bolts(&mut self) {
        for bolt in &self.world.bolts {
            let hazard = Hazard::new(bolt.at, bolt.velocity, BOLT_RADIUS)
                .climbing(bolt.climb)
                .timed(bolt.age as f32 / Self::TICK_RATE as f32, bolt.left);
            // Only an edited save holds a bolt that is out of bounds, and nobody need dodge that.
            _ = self.ai.report_hazard(hazard.fired_by(bolt.team));
        }
    }
}

fn damage(shooter: &Fighter, weapon: &Weapon) -> f32 {
    weapon.damage * shooter.boost.map_or(1.0, |boost| boost.damage)
}

fn shot(by: Id, from: Location, to: Option<Location>) -> ArenaEvent {
    let heights = from.height().zip(to.unwrap_or(from).height()).map(Into::into);
    ArenaEvent::Shot { by, from: from.position(), to: to.map(|to| to.position()), heights }
}

/// An instant shot is a bolt so fast that no body moves while it flies.
fn speed_of(weapon: &Weapon) -> f32 {
    const INSTANT: f32 = 1e5;
    weapon.projectile_speed.unwrap_or(INSTANT)
}

/// `pitch` is a unit vector, with its y up.
fn launch(shooter: &Fighter, at: Location, weapon: &Weapon, heading: Vec2, pitch: Option<Vec2>) -> Bolt {
    let (speed, Fighter { id: by, team, radius, .. }) = (speed_of(weapon), shooter);
    let (Vec2 { x: along, y: climb }, left) =
        (pitch.unwrap_or(Vec2::X) * speed, (radius + weapon.range + OVERSHOOT) / speed);
    let (velocity, damage) = (heading * along, damage(shooter, weapon));
    Bolt { by: *by, team: *team, target: None, at, velocity, climb, damage, age: 0, left, struck: None }
}

/// When a bolt first touches a body, which is an upright cylinder. One without a height passes over nobody.
fn strikes(bolt: &Bolt, body: &Fighter, agent: &Agent) -> Option<f32> {
    let (offset, velocity, radius) = (bolt.at.xy - body.at.xy, bolt.velocity - body.wanted, body.radius + BOLT_RADIUS);
    let Some(height) = bolt.at.height() else { return first_touch(offset, velocity, radius) };
    let (above, low, high) = (height - body.at.in_space().z, -BOLT_RADIUS, agent.height() + BOLT_RADIUS);
    let level_at = if (low..=high).contains(&above) { 0.0 } else { (above.clamp(low, high) - above) / bolt.climb };
    let later =
        (0.0..f32::MAX).contains(&level_at).then(|| first_touch(offset + velocity * level_at, velocity, radius))??;
    (later == 0.0 || (low..=high).contains(&(above + bolt.climb * (level_at + later)))).then_some(level_at + later)
}

/// When a point at `offset` from a circle's centre, moving at `velocity`, first is within `radius` of it.
fn first_touch(offset: Vec2, velocity: Vec2, radius: f32) -> Option<f32> {
    let (outside, approach) = (offset.length_squared() - radius * radius, -offset.dot(velocity));
    if outside <= 0.0 {
        return Some(0.0);
    }
    let discriminant = approach * approach - velocity.length_squared() * outside;
    (approach > 0.0 && discriminant >= 0.0).then(|| outside / (approach + discriminant.sqrt()))
}
