//! `Dodge`: step out of the path of bolts, and keep off dangerous ground.

use super::areas::Areas;
use super::parameters::DODGING;
use crate::base::Location;
use crate::base::plane::{at_least, between, nearest_on_segment};
use crate::creature::decision::Ratings;
use crate::creature::perception::Situation;
use crate::creature::world::Hazard;
use crate::script::Stance;
use glam::Vec2;
use smallvec::SmallVec;

/// The hazards that one creature minds on this tick.
pub(crate) struct NearbyHazards {
    bolts: SmallVec<[IncomingBolt; 8]>,
    pub areas: Areas,
    /// The creature's velocity on the last tick, and the fastest that it may go on this one.
    velocity: Vec2,
    speed: f32,
}

/// A moving hazard, as the creature sees it from where it stands.
#[derive(Clone, Copy)]
struct IncomingBolt {
    /// The bolt's position, as an offset from the creature.
    from: Vec2,
    velocity: Vec2,
    /// The seconds for which the creature follows the bolt's flight.
    seconds: f32,
    /// The distance between centres at which the creature wants the bolt to pass.
    clearance: f32,
    /// The acceleration that the creature counts on.
    acceleration: f32,
    /// Where the bolt was a reaction time ago. The creature reacts only if it could see it there.
    seen_at: Location,
}

impl NearbyHazards {
    /// An empty list, for a creature that has this velocity and may go at this speed.
    #[inline]
    pub fn new(velocity: Vec2, speed: f32) -> Self {
        Self { bolts: SmallVec::new(), areas: Areas::default(), velocity, speed }
    }

    /// Collects the hazards that the creature has been warned of. One with a `wander` of 0 steps aside for nothing, but
    /// goes round what lasts, such as a fire.
    #[inline]
    pub fn spot(&mut self, me: &Situation) {
        if me.world.indexes.warnings.has_any_for(me.id()) {
            self.spot_all(me);
        }
    }

    #[inline(never)]
    fn spot_all(&mut self, me: &Situation) {
        let is_free: bool = (me.may_roam() || me.assignment.task.is_some()) && me.stance != Stance::Passive;
        if !is_free {
            return;
        }
        let warned_of = me.world.indexes.warnings.to(me.id()).filter_map(|number| me.world.hazards.get(number));
        for hazard in warned_of.filter(|hazard| me.wander > 0.0 || hazard.lasting) {
            if hazard.is_area() {
                self.areas.notice(me, hazard);
            }
            let bolt = IncomingBolt::new(me, hazard);
            let has_passed: bool = bolt.velocity.dot(bolt.from) > 0.0 && bolt.from.length() > bolt.clearance;
            if bolt.velocity != Vec2::ZERO && !has_passed {
                self.bolts.push(bolt);
            }
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.bolts.is_empty() && self.areas.is_empty()
    }

    /// Whether the creature has seen any of the hazards.
    pub fn has_seen_any(&self, me: &Situation) -> bool {
        !self.areas.is_empty() || self.bolts.iter().any(|bolt| me.notices(bolt.seen_at))
    }

    /// Whether the creature runs into a hazard by taking a velocity.
    pub fn imperil(&self, me: &Situation, wanted: Vec2) -> bool {
        self.bolts.iter().any(|bolt| bolt.peril(self.velocity, wanted) > 0.0 && me.notices(bolt.seen_at))
            || (!self.areas.is_empty() && self.areas.lie_along(me.at.xy, wanted / self.speed))
    }

    /// Whether a bolt is about to cross a point.
    pub fn will_cross(&self, me: &Situation, point: Vec2) -> bool {
        let at: Vec2 = point - me.at.xy;
        let passing = |it: &IncomingBolt| nearest_on_segment(at, it.from, it.from + it.velocity * it.seconds);
        self.bolts.iter().any(|bolt| passing(bolt).distance(at) < bolt.clearance && me.notices(bolt.seen_at))
    }

    /// Lowers the rating of each heading by what the creature risks on it, in legs of progress.
    pub fn rate(&self, me: &Situation, headings: &mut Ratings) {
        for bolt in self.bolts.iter().filter(|bolt| me.notices(bolt.seen_at)) {
            headings.charge(|heading| bolt.peril(self.velocity, heading * self.speed));
        }
        if !self.areas.is_empty() {
            self.areas.rate(me.at.xy, headings);
        }
    }
}

impl IncomingBolt {
    fn new(me: &Situation, hazard: &Hazard) -> Self {
        Self {
            from: hazard.position.xy - me.at.xy,
            velocity: hazard.velocity,
            seconds: hazard.seconds_to_dodge(),
            clearance: me.radius() + hazard.radius + DODGING.bolt_margin,
            acceleration: DODGING.usable_acceleration * me.species.acceleration,
            seen_at: hazard.after(-me.species.def.reaction_time),
        }
    }

    /// What the creature risks by changing from its `present` velocity to a `wanted` one and keeping that, in legs of
    /// progress. It is inlined so that the compiler can vectorise it over a batch of headings.
    #[inline(always)]
    fn peril(&self, present: Vec2, wanted: Vec2) -> f32 {
        let closing: Vec2 = self.velocity - wanted;
        let meeting: f32 = -self.from.dot(closing) / at_least(closing.length_squared(), f32::EPSILON);
        let time: f32 = between(meeting, 0.0, self.seconds);

        let change: Vec2 = wanted - present;
        let size: f32 = at_least(change.length(), f32::EPSILON);
        let changing_time: f32 = between(size / self.acceleration, 0.0, time);
        let swerve: Vec2 = change * (self.acceleration / size * changing_time * (time - changing_time / 2.0));
        let from_bolt: Vec2 = present * time + swerve - self.from;

        let along: f32 = from_bolt.dot(self.velocity) / at_least(self.velocity.length_squared(), f32::EPSILON);
        let passing_distance: f32 = from_bolt.distance(self.velocity * between(along, 0.0, self.seconds));
        let depth: f32 = 1.0 - passing_distance / self.clearance;
        DODGING.hit_cost * (between(2.0 * depth, 0.0, 1.0) + at_least(depth, 0.0) * self.clearance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bolt_is_escaped_by_a_step_across_its_path_if_there_is_time() {
        let bolt = |distance: f32| IncomingBolt {
            from: Vec2::new(-distance, 0.0),
            velocity: Vec2::new(20.0, 0.0),
            seconds: 1.0,
            clearance: 0.5,
            acceleration: 30.0,
            seen_at: Location::ORIGIN,
        };
        let is_hit = |distance, wanted: [f32; 2]| bolt(distance).peril(Vec2::ZERO, wanted.into()) > 0.0;
        assert!(is_hit(5.0, [0.0, 0.0]) && is_hit(5.0, [4.0, 0.0]) && is_hit(2.0, [0.0, 4.0]));
        assert!(!is_hit(5.0, [0.0, 4.0]));
    }
}
