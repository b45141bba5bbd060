//! Stepping out of the way of bolts and other hazards.

use super::facts::{Hazard, Relation};
use super::ratings::{at_least, between};
use super::scene::HAZARD_HORIZON;
use super::situation::Situation;
use crate::bestiary::{Stance, Tactic};
use arrayvec::ArrayVec;
use glam::Vec2;
use std::ops::ControlFlow;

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

pub(super) type Dangers = ArrayVec<Danger, 3>;

/// Collects the hazards that it has had time to see, and could run into.
#[inline]
pub(super) fn spot(me: &Situation, found: &mut Dangers) {
    let around = &me.scene.around;
    let willing = me.wander > 0.0 && me.breed.uses(Tactic::Dodge) && (me.may_roam() || me.brief.task.is_some());
    if around.hazards.is_empty() || !willing || me.stance == Stance::Passive {
        return;
    }
    let (reaction, mut last) = (me.breed.species.reaction_time, u32::MAX);
    let ahead = me.body.velocity * HAZARD_HORIZON / 4.0;
    around.hazards.near(me.at + ahead, around.hazard_reach + me.radius() + ahead.length(), |_, number| {
        if std::mem::replace(&mut last, *number) != *number
            && let Some(hazard) = me.scene.hazards.get(*number as usize)
            && hazard.team.is_none_or(|team| me.scene.relation(me.body.team, team) == Relation::Enemy)
            && hazard.age >= reaction
            && let danger = Danger::new(me, hazard)
            && (hazard.velocity.dot(danger.from) < 0.0 || danger.from.length() < danger.clearance + ahead.length())
            && found.iter().all(|known| known.from != danger.from)
            && me.notices(hazard.position - hazard.velocity * reaction)
        {
            found.push(danger);
        }
        if found.is_full() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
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
