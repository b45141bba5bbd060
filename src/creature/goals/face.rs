//! The `face` goal: turn toward something.

use crate::{Act, Goal, GoalKind, Situation};
use glam::Vec2;

pub struct Face;

impl GoalKind for Face {
    fn act(&self, me: &Situation, goal: &Goal) -> Act {
        /// The cosine of about a degree.
        const ALIGNED: f32 = 0.9998;
        let toward: Vec2 = Vec2::from(goal.position()) - Vec2::from(me.location().position());
        let is_facing: bool = Vec2::from(me.facing()).dot(toward) >= ALIGNED * toward.length();
        if is_facing { Act::done() } else { Act::stay() }.facing(goal.location())
    }
}
