//! Bolts in flight.

use super::activation::Impact;
use super::world::ArenaWorld;
use super::{Arena, Bolt, Fighter};
use crate::base::{Location, parallel};
use crate::bestiary::Side;
use crate::creature::{Hazard, Relation};
use crate::terrain::{Agent, Grid, Line};
use glam::Vec2;

const BOLT_RADIUS: f32 = 0.1;
const SECONDS: f32 = 1.0 / Arena::TICK_RATE as f32;

impl Arena {
    pub(super) fn fly_bolts(&mut self) {
        let mut flying = std::mem::take(&mut self.world.buffers.flying);
        // Merge the new bolts into the old in the order of their shooters. That sorts them roughly by place, which
        // makes their neighbour searches cache-friendly.
        let (old, new) = self.world.bolts.split_at(self.world.bolts.partition_point(|bolt| bolt.age > 0));
        let mut new = new.iter().peekable();
        for bolt in old {
            flying.extend(
                std::iter::from_fn(|| new.next_if(|new| new.activation.by.row() < bolt.activation.by.row())).cloned(),
            );
            flying.push(bolt.clone());
        }
        flying.extend(new.cloned());

        parallel::for_each(&mut flying, |bolt| self.fly(bolt));
        let ArenaWorld { bolts, buffers, .. } = &mut self.world;
        flying.retain(|bolt| {
            if bolt.left <= 0.0 {
                buffers.impacts.push(impact(bolt));
            }
            bolt.left > 0.0
        });
        bolts.clear();
        buffers.flying = std::mem::replace(bolts, flying);
    }

    /// Sweeps a bolt through one tick, against walls and against bodies as they move in that tick.
    pub(super) fn fly(&self, bolt: &mut Bolt) {
        /// The steps of the binary search for the point where a bolt meets a wall.
        const WALL_STEPS: u32 = 10;
        let mut time = bolt.left.min(SECONDS);
        bolt.left -= time;
        if bolt.is_lobbed {
            bolt.at = bolt.location_in(time);
            bolt.age = bolt.age.saturating_add(1);
            return;
        }
        let is_clear = |time: f32| {
            let end = bolt.location_in(time);
            let is_buried = end.height().is_some_and(|height| height < 0.0 && self.world.ground.is_flat());
            !is_buried && self.is_clear(Line::new(bolt.at, end))
        };
        let meets_a_wall: bool = !is_clear(time);
        if meets_a_wall {
            let halve = |(clear, blocked): (f32, f32), _: u32| {
                let middle = clear.midpoint(blocked);
                if is_clear(middle) { (middle, blocked) } else { (clear, middle) }
            };
            time = (0..WALL_STEPS).fold((0.0, time), halve).0;
            bolt.left = 0.0;
        }
        let end_at_a_wall: Option<(Location, f32)> = meets_a_wall.then(|| (bolt.location_in(time), time));
        // The corners of a building lie outside its radius, by less than that.
        let corners: f32 =
            if meets_a_wall && self.ai.has_solid_species() { self.ai.world.indexes.bodies.widest } else { 0.0 };
        let half = bolt.velocity * time / 2.0;
        self.ai.for_each_near(
            bolt.at.xy + half,
            half.length() + BOLT_RADIUS + self.world.buffers.longest_step + corners,
            |id| {
                let is_fair_game = |body: &&Fighter| {
                    bolt.target == Some(id)
                        || (self.ai.relation(bolt.activation.team, body.team) == Relation::Enemy
                            && self.can_harm(bolt, body))
                };
                if id != bolt.activation.by
                    && let Some(body) = self.world.fighters.get(id).filter(is_fair_game)
                    && let Some(contact) = time_of_hit(bolt, body, self.agent(body))
                        .filter(|contact| *contact <= time)
                        .or_else(|| end_at_a_wall.filter(|(at, _)| self.is_a_wall_of(body, *at)).map(|(_, time)| time))
                    && contact <= time
                {
                    time = contact;
                    bolt.struck = Some(id);
                    bolt.left = 0.0;
                }
            },
        );
        bolt.at = bolt.location_in(time);
        bolt.age = bolt.age.saturating_add(1);
    }

    /// Whether nothing stops a shot along a line. On a grid, a line that has a height can pass over the walls.
    #[inline]
    pub(super) fn is_clear(&self, line: Line) -> bool {
        /// The height of an end that has none, in cells.
        const CHEST: f32 = 1.0;
        if self.world.ground.is_flat() && line.from.or_height_of(line.to).height().is_some() {
            let heights: [f32; 2] = [line.from, line.to].map(|end| end.height().unwrap_or(CHEST));
            return line.under_the_wall_tops(heights).is_none_or(|line| self.terrain().can_shoot(line));
        }
        self.terrain().can_shoot(line)
    }

    /// Whether a bolt could do anything to a body. It flies through an enemy that it could not harm.
    fn can_harm(&self, bolt: &Bolt, body: &Fighter) -> bool {
        let choosy = bolt.activation.find(&self.species).filter(|(species, _)| species.has_target_rules);
        choosy.is_none_or(|(species, ability)| species.harm(ability, &self.species[body.species_row()]) > 0.0)
    }

    /// Reports each harmful bolt to the AI as a hazard. A lobbed shot is reported as the ground on which it will land.
    pub(super) fn report_bolts(&mut self) {
        for bolt in &self.world.bolts {
            let ability = bolt.activation.find(&self.species).map(|(_, ability)| &ability.def);
            let hazard = match ability {
                Some(ability) if ability.target != Side::Enemy => continue,
                Some(ability) if bolt.is_lobbed => {
                    Hazard::new(bolt.location_in(bolt.left), Vec2::ZERO, ability.area.unwrap_or(BOLT_RADIUS))
                }
                _ => Hazard::new(bolt.at, bolt.velocity, BOLT_RADIUS).climbing(bolt.climb),
            };
            let hazard = hazard.timed(bolt.age as f32 / Self::TICK_RATE as f32, bolt.left);
            // Only an edited save holds a bolt that is out of bounds, and nobody need dodge that.
            _ = self.ai.report_hazard(hazard.fired_by(bolt.activation.team));
        }
    }
}

/// The impact of a bolt whose flight has ended. It is moved back a little, so that a burst at a wall lies in front of
/// the wall.
pub(super) fn impact(bolt: &Bolt) -> Impact {
    const SHORT: f32 = 0.05;
    let back = -bolt.velocity.normalize_or_zero();
    let at = if bolt.is_lobbed { bolt.at } else { bolt.at.with_xy(bolt.at.xy + back * SHORT) };
    Impact { activation: bolt.activation, target: bolt.struck, at, from: at.xy + back, next: 0 }
}

/// Seconds until a bolt first touches a body, which is an upright cylinder. A bolt without a height passes over no
/// body, but under a flyer.
fn time_of_hit(bolt: &Bolt, body: &Fighter, agent: &Agent) -> Option<f32> {
    let offset = bolt.at.xy - body.at.xy;
    let velocity = bolt.velocity - body.wanted;
    let radius = body.radius + BOLT_RADIUS;
    let Some(height) = bolt.at.height() else {
        return first_touch(offset, velocity, radius).filter(|_| body.at.to_3d().z < Grid::WALL_HEIGHT / 2.0);
    };
    let above = height - body.at.to_3d().z;
    let low = -BOLT_RADIUS;
    let high = body.height(agent) + BOLT_RADIUS;
    let level_at = if (low..=high).contains(&above) { 0.0 } else { (above.clamp(low, high) - above) / bolt.climb };
    let later =
        (0.0..f32::MAX).contains(&level_at).then(|| first_touch(offset + velocity * level_at, velocity, radius))??;
    (later == 0.0 || (low..=high).contains(&(above + bolt.climb * (level_at + later)))).then_some(level_at + later)
}

/// Seconds until a point at `offset` from a circle's centre, moving at `velocity`, first comes within `radius` of it.
fn first_touch(offset: Vec2, velocity: Vec2, radius: f32) -> Option<f32> {
    let outside = offset.length_squared() - radius * radius;
    let approach = -offset.dot(velocity);
    if outside <= 0.0 {
        return Some(0.0);
    }
    let discriminant = approach * approach - velocity.length_squared() * outside;
    (approach > 0.0 && discriminant >= 0.0).then(|| outside / (approach + discriminant.sqrt()))
}
