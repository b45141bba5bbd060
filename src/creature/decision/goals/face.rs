//! Turn toward something.

use crate::creature::decision::{Act, Goal, GoalKind};
use crate::creature::perception::Situation;

pub(super) struct Face;

impl GoalKind for Face {
    fn act(&self, me: &Situation, goal: &Goal) -> Act {
        /// The cosine of about a degree.
        const ALIGNED: f32 = 0.9998;
        let toward = goal.point.xy - me.at.xy;
        let facing_it = me.facing.dot(toward) >= ALIGNED * toward.length();
        if facing_it { Act::done() } else { Act::stay() }.facing(goal.point)
    }
}
