//! How a body gets from one point of a navmesh to another without a floor between them: by a jump, a climb or a flight.

use super::air::Air;
use crate::base::Location;
use crate::bestiary::Jump;
use crate::terrain::agent::Mobility;
use crate::terrain::course::{Course, falling_time};
use crate::terrain::{BodySize, Link};
use glam::Vec2;

/// How much wider a gap may be on the navmesh than in the level, beyond the body's radius at each end, in metres.
const SLACK: f32 = 0.15;
/// The face of a ledge that is jumped may lean back by this share of its height.
const JUMPED_LEAN: f32 = 0.7;
/// The face of a climbed wall may lean back by this share of its height.
const CLIMBED_LEAN: f32 = 1.0;
/// The most by which the face of a climbed wall may lean back, in metres.
const MAX_CLIMBED_LEAN: f32 = 10.0;
/// A climber goes over a wall that is up to this thick. A thicker one has a floor on top.
const THICKEST_WALL: f32 = 1.2;
/// The widest gap with no floor under it that a flyer plans a route across.
const WIDEST_VOID: f32 = 24.0;

/// Finds the crossings for bodies of one size and mobility.
#[derive(Clone, Copy)]
pub(super) struct Crossings<'a> {
    pub air: Air<'a>,
    pub mobility: Mobility,
}

impl Crossings<'_> {
    /// The farthest that the two ends of a crossing can be apart on the plane.
    pub fn reach(self) -> f32 {
        let Mobility { jump, climbs_walls, flies } = self.mobility;
        let jumped: f32 = jump.across.max(JUMPED_LEAN * jump.up.max(jump.down)).min(WIDEST_VOID.max(jump.across));
        let climbed: f32 = if climbs_walls { MAX_CLIMBED_LEAN } else { 0.0 };
        self.span(if flies { WIDEST_VOID } else { jumped.max(climbed) })
    }

    /// The quickest crossing from one point to another, if there is one.
    pub fn find(self, from: Location, to: Location) -> Option<Link> {
        if self.mobility.flies {
            return self.flight(from, to);
        }
        let rise: f32 = (to.height_or_zero() - from.height_or_zero()).abs();
        let is_in_reach: bool = from.xy.distance(to.xy) <= self.span(self.mobility.jump.across.max(JUMPED_LEAN * rise));
        let jump: Option<Link> = if is_in_reach { self.jump(from, to) } else { None };
        jump.or_else(|| self.climb(from, to))
    }

    /// A jump within the body's limits up and down, however far it leads.
    pub fn jump(self, from: Location, to: Location) -> Option<Link> {
        /// How far a jump goes above its higher end if there is room, in metres.
        const USUAL_OVERSHOOT: f32 = 0.35;
        /// How far a jump goes above its higher end under a low ceiling, or above the highest fence that it can clear.
        const LEAST_OVERSHOOT: f32 = 0.1;
        let Jump { up, down, .. } = self.mobility.jump;
        let (start, end) = (from.height_or_zero(), to.height_or_zero());
        let climb: f32 = self.air.size.climb;
        let rises = -down.max(climb)..=up.max(climb) + 0.01;
        if self.mobility.jump == Jump::default() || !rises.contains(&(end - start)) {
            return None;
        }
        let [usual, low] = [USUAL_OVERSHOOT, LEAST_OVERSHOOT].map(|overshoot| start.max(end) + overshoot);
        let mut tops = [usual, low].into_iter().chain(Some(start + up + LEAST_OVERSHOOT).filter(|top| *top > usual));
        let top: f32 = tops.find(|top| self.is_clear(from, to, Course::Arc { top: *top }))?;
        let kind: &str = if end < start - climb { Link::DROP } else { Link::JUMP };
        let duration = Some(falling_time(top, start) + falling_time(top, end));
        Some(Link { duration, course: Course::Arc { top }, ..Link::new(from, to, kind) })
    }

    /// A climb up or down a wall, or over a thin one.
    fn climb(self, from: Location, to: Location) -> Option<Link> {
        /// A climber's feet pass this far above the top of a wall.
        const OVER: f32 = 0.1;
        if !self.mobility.climbs_walls {
            return None;
        }
        let (low, high) = if from.height_or_zero() < to.height_or_zero() { (from, to) } else { (to, from) };
        let distance: f32 = from.xy.distance(to.xy);
        let rise: f32 = high.height_or_zero() - low.height_or_zero();
        let course: Course = if distance <= self.span(THICKEST_WALL) {
            Course::Climb { top: self.top_of_wall(high.raised(OVER), low.xy)?, level: [0.0, 1.0] }
        } else if distance <= self.span(CLIMBED_LEAN * rise) {
            let lip: f32 = self.span(0.0) / distance;
            Course::Climb {
                top: high.height_or_zero() + OVER,
                level: if from == low { [1.0 - lip, 1.0] } else { [0.0, lip] },
            }
        } else {
            return None;
        };
        let points: Vec<Location> = course.points(from, to);
        let top: Location = points[if from == low { 1 } else { 2 }];
        let is_sound: bool = self.has_a_wall(low, top, high.xy - low.xy) && self.is_clear(from, to, course);
        is_sound.then(|| Link { course, ..Link::new(from, to, Link::CLIMB) })
    }

    /// The least height from `start` up at which a body can pass to above another point.
    fn top_of_wall(self, start: Location, to: Vec2) -> Option<f32> {
        const STEP: f32 = 0.5;
        const HIGHEST: f32 = 32.0;
        let room: f32 = self.air.ceiling(start, HIGHEST).map_or(HIGHEST, |ceiling| ceiling - start.height_or_zero());
        let heading: Vec2 = (to - start.xy).normalize_or_zero();
        let mut tries = (0..=(room / STEP) as u32).map(|nth| start.raised(STEP * nth as f32));
        tries.find(|at| self.air.fits(*at, at.with_xy(to), heading))?.height()
    }

    /// Whether there is a wall to hold on to, in the direction `toward`, along most of a climb.
    fn has_a_wall(self, foot: Location, top: Location, toward: Vec2) -> bool {
        let grip: Vec2 = toward.normalize_or_zero() * self.span(THICKEST_WALL / 2.0);
        let holds = [0.2, 0.5, 0.8].into_iter().filter(|share| {
            let at = Location::from_3d(foot.to_3d().lerp(top.to_3d(), *share));
            !self.air.is_clear(at, at.offset(grip))
        });
        top.height_or_zero() - foot.height_or_zero() > self.air.size.climb && holds.count() >= 2
    }

    /// A flight between two points, as a link. A route treats it as a straight way, and uses its course only for its
    /// cost.
    fn flight(self, from: Location, to: Location) -> Option<Link> {
        /// A flight is planned for a body that is larger by this factor, so that it can be flown from nearby too.
        const LEEWAY: f32 = 1.35;
        let BodySize { radius, height, .. } = self.air.size;
        let air =
            Air { size: BodySize { radius: LEEWAY * radius, height: LEEWAY * height, ..self.air.size }, ..self.air };
        let top: f32 = air.level_flight(from, to, from.height_or_zero().max(to.height_or_zero()))?.height()?;
        Some(Link { course: Course::Climb { top, level: [0.3, 0.7] }, ..Link::new(from, to, Link::JUMP) })
    }

    /// Whether the body fits all along a course.
    fn is_clear(self, from: Location, to: Location, course: Course) -> bool {
        let heading: Vec2 = (to.xy - from.xy).normalize_or_zero();
        course.points(from, to).windows(2).all(|pair| self.air.fits(pair[0], pair[1], heading))
    }

    /// The distance between the ends of a crossing over a gap that is this wide.
    pub fn span(self, gap: f32) -> f32 {
        gap + 2.0 * self.air.size.radius + SLACK
    }
}
