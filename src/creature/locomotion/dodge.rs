//! Stepping out of the way of bolts and other hazards.

use super::areas::Areas;
use super::request::WalkRequest;
use crate::base::plane::{at_least, at_most, between, nearest_on_segment};
use crate::bestiary::Tactic;
use crate::creature::decision::Ratings;
use crate::creature::perception::Situation;
use crate::creature::world::{Hazard, Relation};
use crate::script::Stance;
use glam::Vec2;
use smallvec::SmallVec;

/// What being hit costs, against a whole leg of progress.
const BEING_HIT: f32 = 5.0;
/// It tries to let a hazard pass by this much.
const MARGIN: f32 = 0.09;
/// The share of its acceleration that a creature counts on. Turning takes up the rest.
const USABLE_ACCELERATION: f32 = 0.85;

/// A hazard that a creature has seen, from where that creature stands.
#[derive(Clone, Copy)]
struct Incoming {
    from: Vec2,
    velocity: Vec2,
    seconds: f32,
    /// Between centres.
    clearance: f32,
    acceleration: f32,
}

#[derive(Default)]
pub(super) struct Hazards {
    bolts: SmallVec<[Incoming; 16]>,
    pub areas: Areas,
}

impl Hazards {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.bolts.is_empty() && self.areas.is_empty()
    }

    /// Whether it runs into anything by taking a velocity.
    #[inline(always)]
    pub fn imperil(&self, &WalkRequest { me, present, speed, .. }: &WalkRequest, wanted: Vec2) -> bool {
        self.bolts.iter().any(|bolt| bolt.peril(present, wanted) > 0.0)
            || (!self.areas.is_empty() && self.areas.peril(me.at.xy, wanted / speed) > 0.0)
    }

    /// Whether a bolt is about to cross a point.
    pub fn will_cross(&self, me: &Situation, point: Vec2) -> bool {
        let at = point - me.at.xy;
        let passes = |it: &Incoming| nearest_on_segment(at, it.from, it.from + it.velocity * it.seconds).distance(at);
        self.bolts.iter().any(|bolt| passes(bolt) < bolt.clearance)
    }

    /// Takes what it risks off each heading, in legs of progress.
    #[inline(always)]
    pub fn charge(&self, &WalkRequest { me, present, speed, .. }: &WalkRequest, headings: &mut Ratings) {
        for bolt in &self.bolts {
            headings.charge(|heading| bolt.peril(present, heading * speed));
        }
        if !self.areas.is_empty() {
            headings.charge(|heading| self.areas.peril(me.at.xy, heading));
        }
    }
}

/// Collects the hazards that it has had time to see, and could run into.
#[inline]
pub(super) fn spot(me: &Situation, found: &mut Hazards) {
    let free = (me.may_roam() || me.assignment.task.is_some()) && me.stance != Stance::Passive;
    if !(free && me.wander > 0.0 && me.species.uses(Tactic::Dodge)) {
        return;
    }
    let (reaction, mut last) = (me.species.def.reaction_time, None);
    let numbers = me.world.proximity.things.hazards.over(me.at.xy);
    // The pieces of one path may share a cell.
    let distinct = numbers.filter(|number| last.replace(**number) != Some(**number));
    for hazard in distinct.filter_map(|number| me.world.hazards.get(*number as usize)) {
        if !is_a_threat(me, hazard) || hazard.age < reaction {
            continue;
        }
        if hazard.is_area() {
            found.areas.notice(me, hazard);
        }
        if hazard.velocity == Vec2::ZERO {
            continue;
        }
        let bolt = Incoming::new(me, hazard);
        let passed = hazard.velocity.dot(bolt.from) > 0.0 && bolt.from.length() > bolt.clearance;
        if !passed && me.notices(hazard.after(-reaction)) {
            found.bolts.push(bolt);
        }
    }
}

/// Whether a hazard can harm the creature, and will pass near it.
#[inline]
fn is_a_threat(me: &Situation, hazard: &Hazard) -> bool {
    let hostile = hazard.team.is_none_or(|team| me.world.relation(me.body.team, team) == Relation::Enemy);
    let beside = nearest_on_segment(me.at.xy, hazard.position.xy, hazard.position.xy + hazard.path());
    let near = hazard.breadth() + me.radius();
    hostile
        && beside.distance_squared(me.at.xy) <= near * near
        && (me.at.height().is_none() || is_level(me, hazard, beside))
}

/// Whether it comes by at the height of the creature's body.
fn is_level(me: &Situation, hazard: &Hazard, beside: Vec2) -> bool {
    let seconds = beside.distance(hazard.position.xy) / at_least(hazard.velocity.length(), f32::EPSILON);
    me.at.gap_to(me.species.agent.height(), hazard.after(seconds), 0.0) <= hazard.radius + me.radius()
}

impl Incoming {
    fn new(me: &Situation, hazard: &Hazard) -> Self {
        Self {
            from: hazard.position.xy - me.at.xy,
            velocity: hazard.velocity,
            seconds: at_most(hazard.left, 2.0 * Hazard::HORIZON),
            clearance: me.radius() + hazard.radius + MARGIN,
            acceleration: USABLE_ACCELERATION * me.species.acceleration,
        }
    }

    /// What the creature risks by changing from one velocity to another and keeping that, in legs of progress.
    #[inline(always)]
    pub fn peril(&self, present: Vec2, wanted: Vec2) -> f32 {
        let closing = self.velocity - wanted;
        let meeting = -self.from.dot(closing) / at_least(closing.length_squared(), f32::EPSILON);
        let time = between(meeting, 0.0, self.seconds);
        let change = wanted - present;
        let size = at_least(change.length(), f32::EPSILON);
        let changing = between(size / self.acceleration, 0.0, time);
        let then =
            present * time + change * (self.acceleration / size * changing * (time - changing / 2.0)) - self.from;
        let passing = between(
            then.dot(self.velocity) / at_least(self.velocity.length_squared(), f32::EPSILON),
            0.0,
            self.seconds,
        );
        let depth = 1.0 - then.distance(self.velocity * passing) / self.clearance;
        BEING_HIT * (between(2.0 * depth, 0.0, 1.0) + at_least(depth, 0.0) * self.clearance)
    }
}
