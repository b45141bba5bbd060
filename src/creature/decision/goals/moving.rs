//! Be at a place, or at a distance from someone.

use crate::creature::decision::{Act, Band, Goal, GoalKind};
use crate::creature::goal_key::{Conduct, Source};
use crate::creature::perception::{Situation, is_behind_an_idler, is_single_file};
use glam::Vec2;

pub(super) struct Move;

impl GoalKind for Move {
    fn conduct(&self) -> Conduct {
        Conduct::default().travels()
    }

    fn act(&self, me: &Situation, goal: &Goal) -> Act {
        let Band { near, far, .. } = goal.wanted_band();
        let there = (near..=far).contains(&goal.distance)
            || (goal.target.is_none() && (is_taken(me, goal) || is_in_line(me, goal)));
        match (there && me.is_on_its_floor(goal.point), goal.lasting) {
            (true, false) => Act::done(),
            (true, true) => Act::stay().facing(goal.point),
            (false, _) => Act::keep(goal.point, near, far),
        }
    }
}

/// Whether it has come up against someone who is resting on the very place. Any other blocking is not arrival.
fn is_taken(me: &Situation, goal: &Goal) -> bool {
    const TOUCHING: f32 = 0.15;
    let around = 2.0 * (me.radius() + me.world.proximity.bodies.widest) + TOUCHING;
    goal.distance < around
        && me.bodies_near::<4>(goal.point.xy, me.radius() / 2.0).iter().any(|(at, other)| {
            other.heading == Vec2::ZERO && at.distance(me.at.xy) < me.radius() + other.radius + TOUCHING
        })
}

/// Whether its post lies beyond a friend in a passage too narrow to pass in. Each would push the other off for ever.
fn is_in_line(me: &Situation, goal: &Goal) -> bool {
    let way = goal.point.xy - me.at.xy;
    goal.source == Source::Reaction
        && is_single_file(me, goal.point.xy, way)
        && is_single_file(me, me.at.xy, way)
        && is_behind_an_idler(me, goal.point.xy)
}
