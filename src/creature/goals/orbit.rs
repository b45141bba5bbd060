//! The `orbit` goal: circle a target while facing it.
//!
//! All creatures circle the same way round, and go past whatever stands on the circle by a route. Each slows down while
//! the friend ahead is nearer than a fair share of the circle, so that a pack spreads all the way round.

use super::parameters::ORBIT;
use crate::{Act, Conduct, Goal, GoalKind, Location, Situation};
use glam::Vec2;
use std::f32::consts::TAU;

/// At most this many points of the circle are tried, in the search for the next one that is free.
const MAX_POINTS: u8 = 32;

pub struct Orbit;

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
        let middle = |(near, far): (f32, f32)| if far < f32::MAX { near.midpoint(far) } else { near };
        circle(me, goal, goal.wanted_distance().map_or(ORBIT.usual_radius, middle))
    }
}

/// Goes round a goal's place or target at a distance, facing it.
pub fn circle(me: &Situation, goal: &Goal, radius: f32) -> Act {
    let outward: Vec2 = offset(goal.location(), me.location()).normalize_or(me.facing().into());
    let circle: Circle = Circle { centre: goal.location(), radius, outward };
    let act: Act = match circle.next_point(me, goal) {
        Some(point) => Act::go_to(point).at_pace(circle.pace(me)),
        None => Act::keep(goal.location(), 0.0, radius),
    };
    act.facing(goal.location())
}

impl Circle {
    /// The point that lies this many radians ahead of the creature.
    fn ahead(&self, angle: f32) -> Location {
        let (sine, cosine) = libm::sincosf(angle);
        self.centre.offset(self.outward.rotate(Vec2::new(cosine, sine)) * self.radius)
    }

    fn holds(&self, point: Location) -> bool {
        (offset(self.centre, point).length() - self.radius).abs() < ORBIT.lane
    }

    /// The point of the circle to make for, unless the creature can stand on none.
    fn next_point(&self, me: &Situation, goal: &Goal) -> Option<Location> {
        let step: f32 = (ORBIT.lead / self.radius).min(1.0);
        // A way round an obstacle may lead backward for a while, so the creature keeps to its far end until it is there.
        let is_far_end = |point: &Location| {
            self.holds(*point)
                && point.distance_to(self.ahead(step)) > ORBIT.lane
                && point.distance_to(me.location()) > ORBIT.lane / 2.0
        };
        if let Some(far_end) = me.destination().filter(|point| goal.is_current() && is_far_end(point)) {
            return Some(far_end);
        }
        if is_clear(me, me.location(), self.ahead(step)) {
            return Some(self.ahead(step));
        }
        if goal.is_current() && !me.is_looking() {
            return me.destination().filter(|point| self.holds(*point));
        }
        let spacing: f32 = (step / 2.0).max(TAU / f32::from(MAX_POINTS));
        let angles = (0..MAX_POINTS).map(|nth| step + spacing * f32::from(nth)).take_while(|angle| *angle < TAU);
        let mut points = angles.map(|angle| self.ahead(angle));
        points.find(|point| is_clear(me, *point, *point) && sees_the_centre(me, goal, *point) && me.can_reach(*point))
    }

    /// The share of its speed at which the creature keeps a fair share of the circle between itself and the next friend.
    fn pace(&self, me: &Situation) -> f32 {
        if !self.holds(me.location()) {
            return 1.0;
        }
        let mut count: f32 = 1.0;
        let mut gap: f32 = TAU;
        me.for_each_moving_friend(self.centre, self.radius + ORBIT.lane, |friend| {
            if self.holds(friend) {
                let bearing: Vec2 = offset(self.centre, friend);
                let angle: f32 = libm::atan2f(self.outward.perp_dot(bearing), self.outward.dot(bearing));
                count += 1.0;
                gap = gap.min(if angle < 0.0 { angle + TAU } else { angle });
            }
        });
        (gap * count / TAU).max(ORBIT.slowest)
    }
}

/// The way from one location to another, on the ground plane.
fn offset(from: Location, to: Location) -> Vec2 {
    Vec2::from(to.position()) - Vec2::from(from.position())
}

/// Whether the straight way between two points, and the point at its end, is free of walls and of fixed bodies.
fn is_clear(me: &Situation, from: Location, to: Location) -> bool {
    me.can_walk(from, to) && !me.is_occupied(to)
}

/// Whether a point is on the target's side of any wall. The part of a circle that lies in the next room is left out.
fn sees_the_centre(me: &Situation, goal: &Goal, point: Location) -> bool {
    match goal.target().filter(|target| target.species().is_some() && target.is_visible()) {
        Some(target) => me.can_shoot_from(point, target),
        None => me.is_solid(goal.location()) || me.can_shoot_at(point, goal.location()),
    }
}
