//! Stepping out of the way of bolts and other hazards.

use super::facts::Hazard;
use super::ratings::{at_least, between};
use super::scene::{HAZARD_HORIZON, MOST_THREATS};
use super::situation::Situation;
use crate::bestiary::{Stance, Tactic};
use arrayvec::ArrayVec;
use glam::Vec2;

/// What being hit costs, against a whole leg of progress.
const BEING_HIT: f32 = 5.0;
/// It tries to let a hazard pass by this much.
const MARGIN: f32 = 0.09;
/// The share of its acceleration that a creature counts on. Turning takes up the rest.
const USABLE_ACCELERATION: f32 = 0.85;

/// A hazard that a creature has seen, from where that creature stands.
#[derive(Clone, Copy)]
pub(super) struct Danger {
    from: Vec2,
    velocity: Vec2,
    seconds: f32,
    /// Between centres.
    clearance: f32,
    acceleration: f32,
}

pub(super) type Dangers = ArrayVec<Danger, MOST_THREATS>;

/// Collects the hazards that it has had time to see, and could run into.
#[inline]
pub(super) fn spot(me: &Situation, found: &mut Dangers) {
    let Some(threats) = me.scene.around.threats.get(me.id().slot()).filter(|threats| !threats.is_empty()) else {
        return;
    };
    let willing = me.wander > 0.0 && me.breed.uses(Tactic::Dodge) && (me.may_roam() || me.brief.task.is_some());
    if !willing || me.stance == Stance::Passive {
        return;
    }
    let reaction = me.breed.species.reaction_time;
    for hazard in threats.iter().filter_map(|number| me.scene.hazards.get(*number as usize)) {
        let danger = Danger::new(me, hazard);
        let passed = hazard.velocity.dot(danger.from) > 0.0 && danger.from.length() > danger.clearance;
        if hazard.age >= reaction && !passed && me.notices(hazard.position - hazard.velocity * reaction) {
            found.push(danger);
        }
    }
}

impl Danger {
    fn new(me: &Situation, hazard: &Hazard) -> Self {
        Self {
            from: hazard.position - me.at,
            velocity: hazard.velocity,
            seconds: hazard.left.min(2.0 * HAZARD_HORIZON),
            clearance: me.radius() + hazard.radius + MARGIN,
            acceleration: USABLE_ACCELERATION * me.breed.acceleration,
        }
    }

    /// What the creature risks by changing from one velocity to another and keeping that, in legs of progress.
    #[inline(always)]
    pub fn peril(&self, present: Vec2, wanted: Vec2) -> f32 {
        let closing = self.velocity - wanted;
        let meeting = -self.from.dot(closing) / at_least(closing.length_squared(), f32::EPSILON);
        // What lies still, such as a grenade, does its harm at the end.
        let earliest = if self.velocity == Vec2::ZERO { self.seconds } else { 0.0 };
        let time = between(meeting, earliest, self.seconds);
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
