//! Go round and round something, facing it.

use crate::base::plane::direction;
use crate::creature::decision::{Act, Goal, GoalKind};
use crate::creature::goal_key::Conduct;
use crate::creature::perception::Situation;

/// The radius of a goal that was handed out without one.
const USUAL_RADIUS: f32 = 5.0;
/// It makes for the point of the circle that is this far ahead, or a radian if that is less.
const LEAD: f32 = 2.0;
/// It counts as going the other way round from this share of its speed.
const UNDER_WAY: f32 = 0.2;

pub(super) struct Orbit;

impl GoalKind for Orbit {
    fn conduct(&self) -> Conduct {
        Conduct::default().travels()
    }

    /// All go the same way round, until a wall turns one back.
    fn act(&self, me: &Situation, goal: &Goal) -> Act {
        let radius =
            goal.band.map_or(USUAL_RADIUS, |(near, far)| if far < f32::MAX { near.midpoint(far) } else { near });
        let outward = (me.at.xy - goal.point.xy).normalize_or(me.facing);
        let ahead = |sense: f32| {
            let turned = outward.rotate(direction(sense * (LEAD / radius).min(1.0)));
            goal.point.with_xy(goal.point.xy + turned * radius)
        };
        let sense = if outward.perp_dot(me.body.velocity) < -UNDER_WAY * me.speed { -1.0 } else { 1.0 };
        let open = [sense, -sense].map(ahead).into_iter().find(|point| me.can_walk(me.at, *point));
        match open {
            Some(point) => Act::go_to(point),
            None => Act::keep(goal.point, 0.0, radius),
        }
        .facing(goal.point)
    }
}
