//! The `move` goal: be at a place, or at a distance from someone.

use crate::{Act, Conduct, Contact, Goal, GoalKind, Score, Situation, Source};
use glam::Vec2;

pub struct Move;

impl GoalKind for Move {
    fn conduct(&self) -> Conduct {
        Conduct::default().travels()
    }

    /// A creature that keeps its distance from a squad minds a member who is too near before one who is not.
    fn score(&self, me: &Situation, goal: &Goal, score: &mut Score) {
        let (near, _) = goal.wanted_distance().unwrap_or_default();
        if goal.distance() < near {
            score.times("too near", near / goal.distance().max(me.species().radius));
        }
    }

    fn act(&self, me: &Situation, goal: &Goal) -> Act {
        let (near, far) = goal.wanted_distance().unwrap_or_default();
        // Nobody gets nearer to a body than touching it.
        let far: f32 = far.max(goal.target().map_or(0.0, Contact::touching_distance) + Act::ARRIVAL);
        let distance: f32 = over_the_ground(me, goal);
        let is_there: bool = (near..=far).contains(&distance) || is_as_near_as_it_can_get(me, goal);
        match (is_there && me.is_on_floor_of(goal.location()), goal.is_lasting()) {
            (true, false) => Act::done(),
            (true, true) => Act::stay().facing(goal.location()),
            (false, _) => Act::keep(goal.location(), near, far),
        }
    }
}

/// The distance to a goal on the ground plane, to which neither a slope nor a flyer's height adds.
#[inline]
pub(super) fn over_the_ground(me: &Situation, goal: &Goal) -> f32 {
    Vec2::from(me.location().position()).distance(goal.position().into())
}

/// Whether other bodies keep the creature from a place for good. On the way home, that includes a friend whose own post
/// lies before the creature's in a passage: each would push the other off for ever.
fn is_as_near_as_it_can_get(me: &Situation, goal: &Goal) -> bool {
    let is_going_home: bool = goal.source() == Source::Reaction;
    goal.target().is_none()
        && (me.touches_one_who_rests_at(goal.location())
            || (is_going_home && me.is_in_single_file_for(goal.location())))
}
