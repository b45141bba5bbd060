//! Bolts in flight, and what they strike.

use super::activation::Impact;
use super::round::{Round, RoundBuffers};
use super::{Bolt, Referee};
use crate::base::plane::between;
use crate::base::{Id, Location, parallel};
use crate::bestiary::Side;
use crate::creature::combat::LinesOfFire;
use crate::creature::world::{BodyState, WorldState};
use crate::creature::{Hazard, Relation};
use crate::terrain::{Grid, Line};
use glam::Vec2;

/// The way that a bolt is about to fly on one tick, for a [hit test](Referee::hit_test).
pub struct BoltPath<'a> {
    bolt: &'a Bolt,
    seconds: f32,
    sky: Sky<'a>,
}

/// Where along its path a bolt stops, and in whom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strike {
    share: f32,
    body: Option<Id>,
}

/// What bolts fly through on one tick.
#[derive(Clone, Copy)]
pub(super) struct Sky<'a> {
    lines: LinesOfFire<'a>,
    buffers: &'a RoundBuffers,
    referee: &'a dyn Referee,
}

impl Strike {
    /// A bolt stops in a wall, after a share of its path from 0 to 1.
    pub fn wall(share: f32) -> Self {
        Self { share: between(share, 0.0, 1.0), body: None }
    }

    /// A bolt stops in a body, after a share of its path from 0 to 1.
    pub fn body(id: Id, share: f32) -> Self {
        Self { body: Some(id), ..Self::wall(share) }
    }

    /// The share of its path that the bolt flies.
    pub fn share(&self) -> f32 {
        self.share
    }

    /// The body that the bolt strikes, if it strikes no wall.
    pub fn struck(&self) -> Option<Id> {
        self.body
    }
}

impl BoltPath<'_> {
    /// The bolt, with its shooter and its team.
    pub fn bolt(&self) -> &Bolt {
        self.bolt
    }

    /// Where the path starts.
    pub fn start(&self) -> Location {
        self.bolt.at
    }

    /// Where the path ends, if the bolt strikes nothing.
    pub fn end(&self) -> Location {
        self.bolt.location_in(self.seconds)
    }

    /// What the rules would have the bolt strike. They sweep it against the terrain, and against enemies as upright
    /// cylinders that move as they intend to.
    pub fn usual_strike(&self) -> Option<Strike> {
        let Self { bolt, seconds, sky: Sky { lines, buffers, .. } } = *self;
        let world: &WorldState = lines.world;
        let wall: Option<f32> = self.seconds_to_a_wall();
        let mut first: Option<(f32, Option<Id>)> = wall.map(|time| (time, None));
        // The corners of a building lie outside its radius, by less than that.
        let has_buildings: bool = !world.indexes.bodies.fixed.buildings.is_empty();
        let corners: f32 = if wall.is_some() && has_buildings { world.indexes.bodies.widest } else { 0.0 };
        let half: Vec2 = bolt.velocity * wall.unwrap_or(seconds) / 2.0;
        world.for_each_near(bolt.at.xy + half, half.length() + Bolt::RADIUS + buffers.longest_step + corners, |body| {
            if body.id == bolt.activation.by || (bolt.target != Some(body.id) && !is_fair_game(world, bolt, body)) {
                return;
            }
            let so_far: f32 = first.map_or(seconds, |(time, _)| time);
            let velocity: Vec2 = buffers.velocities.get(body.id.row()).copied().unwrap_or_default();
            let in_its_wall =
                || wall.filter(|time| *time <= so_far && lines.is_a_wall_of(body, bolt.location_in(*time)));
            let contact: Option<f32> = time_of_hit(bolt, body, velocity, world.radius_of(body));
            if let Some(time) = contact.filter(|time| *time <= so_far).or_else(in_its_wall) {
                first = Some((time, Some(body.id)));
            }
        });
        first.map(|(time, body)| Strike { body, ..Strike::wall(time / seconds) })
    }

    fn seconds_to_a_wall(&self) -> Option<f32> {
        /// The steps of the binary search for the point where a bolt meets a wall.
        const STEPS: u32 = 10;
        let is_clear = |time: f32| {
            let end: Location = self.bolt.location_in(time);
            let is_buried: bool = end.height().is_some_and(|height| height < 0.0 && self.sky.lines.is_flat);
            !is_buried && self.sky.lines.is_clear(Line::new(self.bolt.at, end))
        };
        if is_clear(self.seconds) {
            return None;
        }
        let mut clear: f32 = 0.0;
        let mut blocked: f32 = self.seconds;
        for _ in 0..STEPS {
            let middle: f32 = clear.midpoint(blocked);
            if is_clear(middle) {
                clear = middle;
            } else {
                blocked = middle;
            }
        }
        Some(clear)
    }
}

impl Sky<'_> {
    /// Moves a bolt on for some seconds, or until it strikes something or its time is up.
    pub fn fly(self, bolt: &mut Bolt, seconds: f32) {
        let mut time: f32 = bolt.left.min(seconds);
        bolt.left -= time;
        if !bolt.is_lobbed
            && let Some(strike) = self.referee.hit_test(&BoltPath { bolt, seconds: time, sky: self })
        {
            time *= strike.share;
            bolt.struck = strike.body;
            bolt.left = 0.0;
        }
        bolt.at = bolt.location_in(time);
        bolt.flown += seconds;
    }
}

impl Round<'_> {
    pub(super) fn sky(&self) -> Sky<'_> {
        Sky { lines: self.lines(), buffers: &self.rules.buffers, referee: self.referee }
    }

    /// Moves every bolt on by one tick, and makes an impact of each whose flight ends.
    pub(super) fn fly_bolts(&mut self) {
        let mut flying: Vec<Bolt> = std::mem::take(&mut self.rules.buffers.flying);
        // Merge the new bolts into the old in the order of their shooters. That sorts them roughly by place, which
        // makes their neighbour searches cache-friendly.
        let (old, new) = self.rules.bolts.split_at(self.rules.bolts.partition_point(|bolt| bolt.flown > 0.0));
        let mut new = new.iter().peekable();
        for bolt in old {
            while let Some(earlier) = new.next_if(|new| new.activation.by.row() < bolt.activation.by.row()) {
                flying.push(earlier.clone());
            }
            flying.push(bolt.clone());
        }
        flying.extend(new.cloned());

        let sky: Sky = self.sky();
        let seconds: f32 = self.clock.rate.recip();
        parallel::for_each(&mut flying, |bolt| sky.fly(bolt, seconds));
        self.rules.impacts.extend(flying.extract_if(.., |bolt| bolt.left <= 0.0).map(|bolt| impact(&bolt)));
        self.rules.bolts.clear();
        self.rules.buffers.flying = std::mem::replace(&mut self.rules.bolts, flying);
    }

    /// Reports each harmful bolt to the minds as a hazard. A lobbed shot is reported as the ground on which it will land.
    pub(super) fn report_bolts(&mut self) {
        /// Times that are summed tick by tick are this much too short at most.
        const ROUNDING: f32 = 1e-4;
        for bolt in &self.rules.bolts {
            let hazard: Hazard = match bolt.activation.find(&self.ai.world.species).map(|(_, ability)| &ability.def) {
                Some(ability) if ability.target != Side::Enemy => continue,
                Some(ability) if bolt.is_lobbed => {
                    Hazard::new(bolt.location_in(bolt.left), Vec2::ZERO, ability.area.unwrap_or(Bolt::RADIUS))
                }
                _ => Hazard::new(bolt.at, bolt.velocity, Bolt::RADIUS).climbing(bolt.climb),
            };
            // Only an edited save holds a bolt that is out of bounds, and nobody need dodge that.
            _ = self.ai.report_hazard(hazard.timed(bolt.flown + ROUNDING, bolt.left).fired_by(bolt.activation.team));
        }
    }
}

/// Whether a bolt strikes a body that it was not aimed at. It flies through friends, and enemies that it could not harm.
#[inline]
fn is_fair_game(world: &WorldState, bolt: &Bolt, body: &BodyState) -> bool {
    let choosy = || bolt.activation.find(&world.species).filter(|(species, _)| species.has_target_rules);
    world.relation(bolt.activation.team, body.team) == Relation::Enemy
        && choosy().is_none_or(|(species, ability)| species.harm(ability, world.tags(body)) > 0.0)
}

/// The impact of a bolt whose flight has ended. It is moved back a little, so that a burst at a wall lies in front of
/// the wall.
pub(super) fn impact(bolt: &Bolt) -> Impact {
    const SHORT: f32 = 0.05;
    let back: Vec2 = -bolt.velocity.normalize_or_zero();
    let at: Location = if bolt.is_lobbed { bolt.at } else { bolt.at.with_xy(bolt.at.xy + back * SHORT) };
    Impact::new(bolt.activation, bolt.struck, at, at.xy + back)
}

/// Seconds until a bolt first touches a body, which is an upright cylinder of this radius that moves at `pace`. A bolt
/// without a height passes over no body, but under a flyer.
fn time_of_hit(bolt: &Bolt, body: &BodyState, pace: Vec2, radius: f32) -> Option<f32> {
    let offset: Vec2 = bolt.at.xy - body.at.xy;
    let velocity: Vec2 = bolt.velocity - pace;
    let radius: f32 = radius + Bolt::RADIUS;
    let Some(height) = bolt.at.height() else {
        return first_touch(offset, velocity, radius).filter(|_| body.feet_height() < Grid::WALL_HEIGHT / 2.0);
    };
    let above: f32 = height - body.feet_height();
    let low: f32 = -Bolt::RADIUS;
    let high: f32 = body.height + Bolt::RADIUS;
    let is_level = |above: f32| (low..=high).contains(&above);
    // The bolt first has to rise or sink to the body's level, and then to touch the body before it leaves that level.
    let until_level: f32 = if is_level(above) { 0.0 } else { (above.clamp(low, high) - above) / bolt.climb };
    if !(0.0..f32::MAX).contains(&until_level) {
        return None;
    }
    let later: f32 = first_touch(offset + velocity * until_level, velocity, radius)?;
    let seconds: f32 = until_level + later;
    (later == 0.0 || is_level(above + bolt.climb * seconds)).then_some(seconds)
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
