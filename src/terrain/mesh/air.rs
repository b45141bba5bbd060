//! The open air of a level, through which a body flies, jumps or climbs. It is tested against the triangles themselves, and
//! needs no volume of its own.

use super::clipping::Clipped;
use super::geometry::Geometry;
use super::level::{Bounds, point_of};
use crate::base::{Location, Rect, sort_by_number};
use crate::terrain::{BodySize, Fixtures};
use glam::{Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

/// A flyer rises at most this far above the floors at both ends of a straight way, in metres. It routes round
/// anything higher.
const MAX_RISE: f32 = 16.0;
/// A body's top and bottom are tested this far inside it, in metres, so that it may touch a floor or a ceiling.
const SKIN: f32 = 0.02;
/// A body's sides are tested at this share of its radius from its middle. A navmesh keeps a body at least that far from
/// walls.
const FLANK: f32 = 0.62;

/// A level's air, for one size of body.
#[derive(Clone, Copy)]
pub(super) struct Air<'a> {
    pub geometry: &'a Geometry,
    pub fixtures: &'a Fixtures,
    pub size: BodySize,
}

/// The ranges of heights at which a body's feet can be, from the lowest up.
struct FreeHeights(SmallVec<[[f32; 2]; 4]>);

impl Air<'_> {
    /// Whether a ray meets no triangle and no obstacle.
    pub fn is_clear(self, from: Location, to: Location) -> bool {
        let obstacles = || self.fixtures.obstacles_over(Rect::around([from.xy, to.xy]));
        self.geometry.is_clear(point_of(from), point_of(to))
            && !(self.fixtures.has_obstacles() && obstacles().any(|it| it.shape.crossing(from, to, 0.0).is_some()))
    }

    /// Whether a body that faces along `heading` fits all the way while its feet go straight from one point to another.
    pub fn fits(self, from: Location, to: Location, heading: Vec2) -> bool {
        let BodySize { radius, height, .. } = self.size;
        let side: Vec2 = heading.perp() * FLANK * radius;
        let (middle, top) = (height / 2.0, height - SKIN);
        let rays = [(Vec2::ZERO, middle), (Vec2::ZERO, SKIN), (Vec2::ZERO, top), (side, middle), (-side, middle)];
        rays.into_iter().all(|(aside, up)| self.is_clear(from.offset(aside).raised(up), to.offset(aside).raised(up)))
    }

    /// The height of the first triangle above a floor, or `None` if there is none up to `within` above the floor.
    pub fn ceiling(self, floor: Location, within: f32) -> Option<f32> {
        /// The ray starts this far above the floor, whose height may be a little off.
        const SLACK: f32 = 0.08;
        let start: Location = floor.raised(SLACK);
        let hit = self.geometry.first_hit(point_of(start), point_of(start.raised(within)))?;
        Some(start.height_or_zero() + within * hit.share)
    }

    /// Where a flyer arrives if it flies at one height from above `from` to above `to`. That height is the free one
    /// nearest to `wanted`. If `to` has no height, any floor will do.
    pub fn level_flight(self, from: Location, to: Location, wanted: f32) -> Option<Location> {
        /// A flyer that cannot have the height that it wants keeps this far from what is in the way, if there is room.
        const BERTH: f32 = 0.2;
        if self.geometry.bounds.on_plane().distance_squared(to.xy) > 0.0 {
            return None;
        }
        let lowest: f32 =
            from.height_or_zero().max(to.height().map_or(f32::MIN, |height| height - Location::SAME_FLOOR));
        let above_all: f32 = if to.height().is_some() { lowest } else { lowest.max(self.geometry.bounds.high.y) };
        let sky: f32 = (above_all + MAX_RISE).max(wanted);
        let ceiling: Option<f32> = self.ceiling(from, sky + self.size.height - from.height_or_zero());
        let mut free = FreeHeights::between(lowest, ceiling.map_or(sky, |ceiling| ceiling - self.size.height + SKIN));
        self.sweep(from.xy, to.xy, &mut free);
        let nearest = |&[low, high]: &[f32; 2]| {
            let berth: f32 = if (low..=high).contains(&wanted) { 0.0 } else { BERTH.min((high - low) / 2.0) };
            wanted.max(low + berth).min(high - berth)
        };
        let mut heights: SmallVec<[f32; 4]> = free.0.iter().map(nearest).collect();
        sort_by_number(&mut heights, |height| (height - wanted).abs());
        let mut ends = heights.into_iter().map(|height| Location::new(to.xy, height));
        ends.find(|end| to.height().is_none() || self.geometry.ground_under(*end).floor_gap(to) == 0.0)
    }

    /// Removes from `free` the heights at which a body would meet anything on a straight way.
    fn sweep(self, from: Vec2, to: Vec2, free: &mut FreeHeights) {
        /// The triangles are looked up for stretches of at most this length, in metres.
        const STRETCH: f32 = 3.0;
        let width: f32 = FLANK * self.size.radius;
        let tall: f32 = self.size.height;
        let heading: Vec2 = (to - from).normalize_or(Vec2::X);
        let start: Vec2 = if from == to { from - heading * width / 2.0 } else { from };
        let side: Vec2 = heading.perp() * if from == to { width / 2.0 } else { width };
        // The body's front is pointed, so that all of it lies within `width` of its middle, whichever way it turns.
        let outline: [Vec2; 5] = [start - side, to - side, to + heading * width, to + side, start + side];
        for obstacle in self.fixtures.obstacles_over(Rect::around(outline)) {
            let lines = [0, 1, 2, 3, 4].map(|nth| (outline[nth], outline[(nth + 1) % 5]));
            if lines.into_iter().any(|(a, b)| obstacle.shape.crossing(a.into(), b.into(), 0.0).is_some()) {
                free.remove(obstacle.shape.bottom - tall, obstacle.shape.top);
            }
        }
        let stretches: u32 = (from.distance(to) / STRETCH) as u32 + 1;
        for nth in 0..stretches {
            let Some((&[low, _], &[_, high])) = free.0.first().zip(free.0.last()) else { return };
            let area: Rect =
                Rect::around([nth, nth + 1].map(|it| from.lerp(to, it as f32 / stretches as f32))).grown(width);
            let [low, high] = [(area.low, low), (area.high, high + tall)].map(|(at, up)| Vec3::new(at.x, up, at.y));
            self.geometry.for_each_in(Bounds { low, high }, |corners| {
                let inside = |part: Clipped, nth: usize| {
                    part.keep(|corner| (corner.xz() - outline[nth]).perp_dot(outline[(nth + 1) % 5] - outline[nth]))
                };
                let [bottom, top] = (0..5).fold(Clipped(corners.into_iter().collect()), inside).heights();
                if bottom <= top {
                    free.remove(bottom - tall + SKIN, top - SKIN);
                }
            });
        }
    }
}

impl FreeHeights {
    fn between(low: f32, high: f32) -> Self {
        Self((low <= high).then_some([low, high]).into_iter().collect())
    }

    /// Removes the heights between `bottom` and `top`.
    fn remove(&mut self, bottom: f32, top: f32) {
        if self.0.iter().any(|&[low, high]| low < top && bottom < high) {
            let parts = self.0.iter().flat_map(|&[low, high]| [[low, high.min(bottom)], [low.max(top), high]]);
            self.0 = parts.filter(|[low, high]| low < high).collect();
        }
    }
}
