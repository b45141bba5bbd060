//! The `orbit` goal: circle a target while facing it.
//!
//! All creatures circle the same way round, and go past whatever stands on the circle by a route. Each slows down while
//! the friend ahead is nearer than a fair share of the circle, so that a pack spreads all the way round.

use crate::base::Location;
use crate::base::plane::{between, direction};
use crate::creature::decision::{Act, Goal, GoalKind};
use crate::creature::goal_key::Conduct;
use crate::creature::perception::Situation;
use crate::creature::world::{BodyState, Relation};
use glam::Vec2;
use std::f32::consts::TAU;

/// The radius of a goal that was handed out without one.
const USUAL_RADIUS: f32 = 5.0;
/// The creature makes for the point of the circle that is this many cells ahead, or a radian if that is less.
const LEAD: f32 = 2.0;
/// At most this many points of the circle are tried, in the search for the next one that is free.
const MAX_POINTS: u8 = 32;
/// A body counts as being on the circle within this many cells of it.
const LANE: f32 = 1.5;
/// The least share of its speed that a creature slows down to.
const SLOWEST: f32 = 0.25;

pub(super) struct Orbit;

struct Circle {
    centre: Location,
    radius: f32,
    /// The unit vector from the centre toward the creature.
    outward: Vec2,
}

impl GoalKind for Orbit {
    fn conduct(&self) -> Conduct {
        Conduct::default().travels()
    }

    fn act(&self, me: &Situation, goal: &Goal) -> Act {
        let radius: f32 =
            goal.band.map_or(USUAL_RADIUS, |(near, far)| if far < f32::MAX { near.midpoint(far) } else { near });
        let outward: Vec2 = (me.at.xy - goal.point.xy).normalize_or(me.facing);
        let circle: Circle = Circle { centre: goal.point, radius, outward };
        let act: Act = match circle.next_point(me, goal) {
            Some(point) => Act::go_to(point).at_pace(circle.pace(me)),
            None => Act::keep(goal.point, 0.0, radius),
        };
        act.facing(goal.point)
    }
}

impl Circle {
    /// The point that lies this many radians ahead of the creature.
    fn ahead(&self, angle: f32) -> Location {
        self.centre.with_xy(self.centre.xy + self.outward.rotate(direction(angle)) * self.radius)
    }

    fn holds(&self, point: Vec2) -> bool {
        (point.distance(self.centre.xy) - self.radius).abs() < LANE
    }

    /// The point of the circle to make for, unless the creature can stand on none.
    fn next_point(&self, me: &Situation, goal: &Goal) -> Option<Location> {
        let step: f32 = (LEAD / self.radius).min(1.0);
        // A way round an obstacle may lead backward for a while, so the creature keeps to its far end until it is there.
        let is_far_end = |point: &Location| {
            self.holds(point.xy) && point.distance(self.ahead(step)) > LANE && point.distance(me.at) > LANE / 2.0
        };
        if let Some(far_end) = me.destination.filter(|point| goal.current && is_far_end(point)) {
            return Some(far_end);
        }
        if is_clear(me, me.at, self.ahead(step)) {
            return Some(self.ahead(step));
        }
        if goal.current && !me.is_looking {
            return me.destination.filter(|point| self.holds(point.xy));
        }
        let spacing: f32 = (step / 2.0).max(TAU / f32::from(MAX_POINTS));
        let angles = (0..MAX_POINTS).map(|nth| step + spacing * f32::from(nth)).take_while(|angle| *angle < TAU);
        let mut points = angles.map(|angle| self.ahead(angle));
        points.find(|point| is_clear(me, *point, *point) && sees_the_centre(me, goal, *point) && can_reach(me, *point))
    }

    /// The share of its speed at which the creature keeps a fair share of the circle between itself and the next friend.
    fn pace(&self, me: &Situation) -> f32 {
        if !self.holds(me.at.xy) {
            return 1.0;
        }
        let mut count: f32 = 1.0;
        let mut gap: f32 = TAU;
        for team in me.world.teams(me.body.team, Relation::Allied) {
            team.members.all_near(self.centre.xy, self.radius + LANE, |at, slot| {
                let friend: &BodyState = &me.world.rows[*slot as usize];
                if friend.id != me.id() && friend.is_moving() && self.holds(at) {
                    let offset: Vec2 = at - self.centre.xy;
                    let angle: f32 = libm::atan2f(self.outward.perp_dot(offset), self.outward.dot(offset));
                    count += 1.0;
                    gap = gap.min(if angle < 0.0 { angle + TAU } else { angle });
                }
            });
        }
        between(gap * count / TAU, SLOWEST, 1.0)
    }
}

/// Whether the straight way between two points, and the point at its end, is free of walls and of fixed bodies.
fn is_clear(me: &Situation, from: Location, to: Location) -> bool {
    let is_taken = || me.bodies_near::<4>(to.xy, me.radius()).iter().any(|(_, body)| body.fixed);
    me.can_walk(from, to) && !me.world.proximity.bodies.fixed.bar(from, to, me.radius()) && !is_taken()
}

/// Whether a point is on the target's side of any wall. The part of a circle that lies in the next room is left out.
fn sees_the_centre(me: &Situation, goal: &Goal, point: Location) -> bool {
    match goal.target.filter(|target| target.species.is_some() && target.memory.visible) {
        Some(target) => me.can_shoot_body(point, target.body),
        None => me.is_solid(goal.point) || me.can_shoot_place(point, goal.point),
    }
}

fn can_reach(me: &Situation, point: Location) -> bool {
    me.navigator().can_reach(me.at, point)
}
