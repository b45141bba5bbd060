//! The way to where the top goal wants to be: straight if it can be, and otherwise along a route.

use super::goal::Band;
use super::intent::Failure;
use super::situation::Situation;
use super::steer::is_behind_an_idler;
use crate::base::plane::nearest_on_segment;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// On a route, it tries the straight way again once the destination is this near.
const SHORT_CUT: f32 = 24.0;
/// A route still serves a destination that has moved by this share of its distance, or by one cell.
const DRIFT: f32 = 0.2;
/// Within this distance of a corner, it looks past it on every tick.
const NEAR_CORNER: f32 = 1.0;
/// It has got to the end of a route that falls short when this near, times its radius.
const AT_THE_END: f32 = 1.5;
/// A detour keeps this far from the jam that caused it.
const JAM_RADIUS: f32 = 1.4;
/// Seconds without headway before it tries another way, and how many times as long it waits in a queue of friends.
const PATIENCE: f32 = 2.0;
const IN_A_QUEUE: u32 = 5;
const MOST_ATTEMPTS: u8 = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Course {
    /// Shared by all who go the same way.
    pub corners: Arc<[Vec2]>,
    /// Where this creature leaves the corners for. It is short of the destination if that is out of reach.
    pub end: Vec2,
    next: u32,
    /// How far past the next corner it can already head, along the stretch that follows.
    slid: f32,
}

impl Course {
    pub fn new(corners: Arc<[Vec2]>, end: Vec2) -> Self {
        Self { corners, end, next: 0, slid: 0.0 }
    }

    fn point(&self, number: u32) -> Vec2 {
        self.corners.get(number as usize).copied().unwrap_or(self.end)
    }

    fn past_corner(&self, distance: f32) -> Vec2 {
        self.point(self.next).move_towards(self.point(self.next + 1), distance)
    }

    fn guide(&self) -> Vec2 {
        self.past_corner(self.slid)
    }

    fn is_near(&self, me: &Situation) -> bool {
        self.guide().distance(me.at) < NEAR_CORNER.max(2.0 * me.speed / me.scene.clock.rate)
    }

    fn is_last(&self) -> bool {
        self.next as usize >= self.corners.len()
    }

    /// The points still to pass.
    pub fn ahead(&self) -> impl Iterator<Item = Vec2> + Clone {
        self.corners.iter().skip(self.next as usize).copied().chain([self.end])
    }
}

/// Whether it is as near as it can get to the end of a route that falls short. A crowd cannot all stand on that point.
fn is_at_the_end(me: &Situation, end: Vec2) -> bool {
    end.distance(me.at) <= AT_THE_END * me.radius() || is_behind_an_idler(me, end)
}

/// What to head for next.
#[derive(Clone, Copy)]
pub(super) enum Guide {
    /// The band can be walked to in a straight line, or the creature is inside it.
    Straight,
    Corner(Vec2),
    /// A point to brake for, such as the last of a route.
    End(Vec2),
    /// A route has been asked for.
    Wait,
    Failed(Failure),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Path {
    pub course: Option<Course>,
    /// The destination of the course, or of the route that it waits for.
    pub to: Vec2,
    pub wanted: bool,
    /// The terrain's, when the course was planned.
    pub revision: u64,
    pub jam: Option<Vec2>,
    /// Cells gained along the way since it last made headway, and how long it has waited for more, in ticks of queueing.
    gained: f32,
    waited: u32,
    attempts: u8,
    /// The nearest that it has been to the destination when it got stuck.
    stuck_at: f32,
}

impl Path {
    /// Starts over for a new goal. A course is kept, since the new goal may well lie the same way.
    pub(super) fn restart(&mut self) {
        (self.wanted, self.jam, self.gained, self.waited, self.attempts) = (false, None, 0.0, 0, 0);
    }

    /// Stops counting the time that it has gone without headway.
    pub(super) fn forgive(&mut self) {
        (self.gained, self.waited) = (0.0, 0);
    }

    fn is_passable(&self, me: &Situation, from: Vec2, to: Vec2) -> bool {
        let jammed = |jam: Vec2| nearest_on_segment(jam, from, to).distance(jam) < JAM_RADIUS.min(from.distance(jam));
        !self.jam.is_some_and(jammed) && me.can_walk(from, to)
    }

    /// Whether a leg may end at `point` without losing sight of `guide`.
    pub(super) fn leads_on(&self, me: &Situation, point: Vec2, guide: Vec2) -> bool {
        self.is_passable(me, point, guide)
    }

    /// `review` has it check the way afresh, which is too costly for every tick.
    pub(super) fn guide(&mut self, me: &Situation, band: &Band, review: bool) -> Guide {
        let distance = me.at.distance(band.centre);
        if distance <= band.far {
            (self.course, self.wanted) = (None, false);
            return Guide::Straight;
        }
        let stale = self.course.is_some()
            && (self.revision != me.terrain.revision() || self.to.distance(band.centre) > (DRIFT * distance).max(1.0));
        if review && (self.course.is_none() || stale || distance < SHORT_CUT) {
            if self.is_passable(me, me.at, band.entry(me.at)) {
                (self.course, self.wanted) = (None, false);
            } else if self.course.is_none() || stale {
                (self.to, self.wanted) = (band.centre, true);
                // An old course is a fair guide while a new one is planned, unless it led somewhere else altogether.
                self.course.take_if(|course| course.end.distance(band.centre) > distance / 2.0);
            }
        }
        self.advance(me, review);
        match &self.course {
            // So near and still unable to see past it, it is at a tight turn, which it would overshoot at full speed.
            Some(course) if !course.is_last() && course.is_near(me) => Guide::End(course.guide()),
            Some(course) if !course.is_last() => Guide::Corner(course.guide()),
            Some(course) if band.miss(course.end) == 0.0 || !is_at_the_end(me, course.end) => Guide::End(course.end),
            _ if self.wanted => Guide::Wait,
            // The destination may have moved since the course was planned, and then deserves a new one.
            Some(_) if self.to.distance(band.centre) > me.radius() => self.replan(band),
            Some(_) => Guide::Failed(Failure::Unreachable),
            None => Guide::Straight,
        }
    }

    fn replan(&mut self, band: &Band) -> Guide {
        (self.course, self.to, self.wanted) = (None, band.centre, true);
        Guide::Wait
    }

    /// Moves on to the farthest corner in plain reach, or back to one if it was pushed out of sight of its own.
    fn advance(&mut self, me: &Situation, review: bool) {
        const MOST_SKIPS: u32 = 4;
        let Some(course) = &self.course else { return };
        if !review && !course.is_near(me) {
            return;
        }
        let reachable = |number: &u32| self.is_passable(me, me.at, course.point(*number));
        let ahead = (course.next + 1..=course.corners.len() as u32).take(MOST_SKIPS as usize);
        let behind =
            || (course.next.saturating_sub(1)..=course.next).rev().find(|n| me.can_walk(me.at, course.point(*n)));
        let underfoot = || {
            (course.point(course.next).distance(me.at) < me.radius() && !course.is_last()).then_some(course.next + 1)
        };
        let next = ahead.take_while(reachable).last();
        let next = next.or_else(|| underfoot().filter(|n| me.can_walk(me.at, course.point(*n)))).or_else(behind);
        match (next, &mut self.course) {
            (Some(next), Some(course)) => {
                if std::mem::replace(&mut course.next, next) > next {
                    // The way back to a corner is no headway, or it could miss a turn for ever.
                    self.gained = self.gained.min(-NEAR_CORNER);
                }
            }
            _ => (self.course, self.wanted) = (None, true),
        }
        self.slide(me);
    }

    /// A stretch that threads a narrow gap can begin far before it. If all had to pass its very start and keep to its
    /// line from there, a crowd would trickle through, so each joins it as late as it can.
    fn slide(&mut self, me: &Situation) {
        const MOST_CELLS: u8 = 4;
        let Some(course) = self.course.as_ref().filter(|course| !course.is_last()) else { return };
        let (from, to) = (course.point(course.next), course.point(course.next + 1));
        let abreast = nearest_on_segment(me.at, from, to).distance(from).floor().max(1.0);
        let tries = (0..MOST_CELLS).map(|cells| abreast + f32::from(cells));
        let slid = tries.take_while(|slid| self.is_passable(me, me.at, course.past_corner(*slid))).last();
        self.course.iter_mut().for_each(|course| course.slid = slid.unwrap_or(0.0));
    }

    /// Counts one tick's headway toward the guide. Returns whether to back off, or that it is time to give up.
    pub(super) fn watch_headway(
        &mut self,
        me: &Situation,
        band: &Band,
        guide: Vec2,
        queueing: bool,
    ) -> Result<bool, Failure> {
        /// Headway is this many seconds' walk, but no more than half a cell.
        const HEADWAY: f32 = 0.25;
        let (clock, toward) = (me.scene.clock, (guide - me.at).normalize_or_zero());
        self.gained += me.body.velocity.dot(toward) / clock.rate;
        self.waited += if queueing { 1 } else { IN_A_QUEUE };
        if self.gained >= (HEADWAY * me.speed).min(0.5) {
            self.forgive();
        }
        if self.waited < clock.ticks(PATIENCE) * IN_A_QUEUE {
            return Ok(false);
        }
        let distance = me.at.distance(band.centre);
        if self.attempts == 0 || distance < self.stuck_at - JAM_RADIUS {
            (self.attempts, self.stuck_at) = (0, distance);
        }
        (self.attempts, self.gained, self.waited) = (self.attempts + 1, 0.0, 0);
        if self.attempts >= MOST_ATTEMPTS {
            return Err(Failure::Stuck);
        }
        self.jam = Some(me.at + toward * (JAM_RADIUS + me.radius()));
        self.replan(band);
        Ok(true)
    }
}
