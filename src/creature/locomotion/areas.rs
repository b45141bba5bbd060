//! Ground to keep off, such as a fire or the blast of a grenade.

use crate::base::plane::{at_least, nearest_on_segment};
use crate::creature::perception::Situation;
use crate::creature::world::Hazard;
use arrayvec::ArrayVec;
use glam::Vec2;

/// It minds the nearest so many.
const MAX_AREAS: usize = 12;
/// It keeps this far outside one, and plans to pass this much further out.
const MARGIN: f32 = 0.25;
const BERTH: f32 = 0.3;
/// It minds a grenade from this many seconds before it would have to run.
const FUSE: f32 = 2.5;
/// What a cell's depth in an area costs, in legs of progress, at each of these distances along a leg.
const DEPTH_COST: f32 = 4.0;
const PROBES: [f32; 2] = [0.3, 0.9];

/// Where the creature's centre must not be.
#[derive(Clone, Copy)]
struct Area {
    centre: Vec2,
    radius: f32,
}

#[derive(Default)]
pub(super) struct Areas(ArrayVec<Area, MAX_AREAS>);

impl Area {
    fn depth(&self, point: Vec2) -> f32 {
        self.radius - point.distance(self.centre)
    }
}

impl Areas {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes a hazard in, unless it is out of sight or will do no harm for a long while yet.
    #[inline(never)]
    pub fn notice(&mut self, me: &Situation, hazard: &Hazard) {
        let area =
            Area { centre: hazard.position.xy + hazard.path() / 2.0, radius: hazard.radius + me.radius() + MARGIN };
        let is_due = hazard.lasting || (hazard.left - FUSE) * me.speed < area.radius;
        if is_due
            && me.can_see(hazard.position.with_xy(area.centre.move_towards(me.at.xy, hazard.radius)))
            && self.0.try_push(area).is_err()
            && let Some(farthest) = self.0.iter_mut().min_by(|a, b| a.depth(me.at.xy).total_cmp(&b.depth(me.at.xy)))
            && area.depth(me.at.xy) > farthest.depth(me.at.xy)
        {
            *farthest = area;
        }
    }

    pub fn cover(&self, point: Vec2) -> bool {
        self.0.iter().any(|area| area.depth(point) > 0.0)
    }

    /// What it risks by going a way, in legs of progress. `heading` is 1 long at full speed.
    #[inline(never)]
    pub fn peril(&self, from: Vec2, heading: Vec2) -> f32 {
        let depth = |point: Vec2| self.0.iter().fold(0.0, |most, area| at_least(area.depth(point), most));
        PROBES.into_iter().map(|ahead| DEPTH_COST * depth(from + heading * ahead)).sum()
    }

    /// A point to head for instead of `guide`, if areas lie across the way. It keeps to the side that it is `going`.
    #[inline(never)]
    pub fn detour(&self, me: &Situation, guide: Vec2, going: Vec2) -> Option<Vec2> {
        self.blocking(me.at.xy, guide).filter(|_| !self.cover(guide))?;
        let ways = [1.0, -1.0].map(|side| self.way_round(me.at.xy, guide, side).filter(|end| me.can_step_to(*end)));
        let liking = |end: &Vec2| {
            (*end - me.at.xy).normalize_or_zero().dot(2.0 * going + (guide - me.at.xy).normalize_or_zero())
        };
        ways.into_iter().flatten().max_by(|a, b| liking(a).total_cmp(&liking(b)))
    }

    fn blocking(&self, from: Vec2, to: Vec2) -> Option<&Area> {
        let lies_across = |area: &&Area| area.depth(nearest_on_segment(area.centre, from, to)) > 0.0;
        self.0.iter().filter(|area| (area.centre - from).dot(to - from) > 0.0).find(lies_across)
    }

    /// Swings the way to one side, from tangent to tangent, until it is clear.
    fn way_round(&self, from: Vec2, guide: Vec2, side: f32) -> Option<Vec2> {
        /// How far a way must be clear.
        const CLEAR_FOR: f32 = 4.0;
        let mut end = guide;
        for _ in 0..=self.0.len() {
            let Some(area) = self.blocking(from, end) else { return Some(from.move_towards(end, CLEAR_FOR / 2.0)) };
            let (toward, distance) = (area.centre - from).normalize_and_length();
            let sine = ((area.radius + BERTH) / distance).min(1.0);
            end = from + Vec2::new((1.0 - sine * sine).sqrt(), side * sine).rotate(toward) * CLEAR_FOR;
        }
        None
    }
}
