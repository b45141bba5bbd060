//! The open air of a level, through which a body flies, jumps or climbs. It is tested with rays, and needs no volume of its
//! own.

use super::geometry::Geometry;
use super::level::point_of;
use crate::base::{Location, Rect};
use crate::terrain::{BodySize, Fixtures};
use glam::Vec2;

/// A flyer rises at most this far above the floors at both ends of a straight way, in metres.
const MAX_RISE: f32 = 16.0;
/// The heights that a flyer tries are multiples of this, so that all queries about one opening agree.
const HEIGHT_STEP: f32 = 0.25;
/// The rays along a body's top and bottom run this far inside it.
const SKIN: f32 = 0.04;
/// The rays along a body's sides are this share of its radius from its middle. A navmesh leaves at least that to a wall.
const FLANK: f32 = 0.65;

/// A level's air, for one size of body.
#[derive(Clone, Copy)]
pub(super) struct Air<'a> {
    pub geometry: &'a Geometry,
    pub fixtures: &'a Fixtures,
    pub size: BodySize,
}

impl Air<'_> {
    /// Whether a ray meets no triangle and no obstacle.
    pub fn is_clear(self, from: Location, to: Location) -> bool {
        self.geometry.is_clear(point_of(from), point_of(to)) && !self.meets_an_obstacle(from, to)
    }

    pub fn meets_an_obstacle(self, from: Location, to: Location) -> bool {
        let near = || self.fixtures.obstacles_over(Rect::around([from.xy, to.xy]));
        self.fixtures.has_obstacles() && near().any(|obstacle| obstacle.shape.crossing(from, to, 0.0).is_some())
    }

    /// Whether a body that faces along `heading` fits all the way while its feet go straight from one point to another.
    pub fn fits(self, from: Location, to: Location, heading: Vec2) -> bool {
        let BodySize { radius, height, .. } = self.size;
        let side: Vec2 = heading.perp() * FLANK * radius;
        let middle: f32 = height / 2.0;
        let rays = [(Vec2::ZERO, middle), (Vec2::ZERO, SKIN), (Vec2::ZERO, height - SKIN), (side, middle), (-side, middle)];
        rays.into_iter().all(|(aside, up)| self.is_clear(from.offset(aside).raised(up), to.offset(aside).raised(up)))
    }

    /// The height of the first triangle above a floor, if one is near enough to matter to a flyer.
    pub fn ceiling(self, floor: Location, within: f32) -> Option<f32> {
        let start: Location = floor.raised(2.0 * SKIN);
        let hit = self.geometry.first_hit(point_of(start), point_of(start.raised(within)))?;
        Some(start.to_3d().z + within * hit.share)
    }

    /// Where a flyer arrives that flies level from the air above one floor to the air above another, as near to the height
    /// `wanted` as it can. If `to` has no height, any floor will do.
    pub fn level_flight(self, from: Location, to: Location, wanted: f32) -> Option<Location> {
        if self.geometry.bounds.on_plane().distance_squared(to.xy) > 0.0 {
            return None;
        }
        let lowest: f32 = from.to_3d().z.max(to.height().map_or(f32::MIN, |height| height - Location::SAME_FLOOR));
        let above_all: f32 = if self.fixtures.has_obstacles() { f32::MAX } else { self.geometry.bounds.high.y + HEIGHT_STEP };
        let sky: f32 = (lowest + MAX_RISE).min(above_all).max(wanted);
        let ceiling: Option<f32> = self.ceiling(from, sky + self.size.height - from.to_3d().z);
        let highest: f32 = ceiling.map_or(sky, |ceiling| ceiling - self.size.height);
        if highest < lowest {
            return None;
        }
        let heading: Vec2 = (to.xy - from.xy).normalize_or_zero();
        let front: Vec2 = to.xy + heading * FLANK * self.size.radius;
        let serves = |height: &f32| {
            let is_above_its_floor = || self.geometry.ground_under(Location::new(to.xy, *height)).floor_gap(to) == 0.0;
            self.fits(Location::new(from.xy, *height), Location::new(front, *height), heading) && is_above_its_floor()
        };
        heights_around(wanted.clamp(lowest, highest), lowest, highest).find(serves).map(|it| Location::new(to.xy, it))
    }
}

/// The height `first`, and then the steps between two heights in the order of their distance from it.
fn heights_around(first: f32, lowest: f32, highest: f32) -> impl Iterator<Item = f32> {
    let nearest: f32 = (first / HEIGHT_STEP).round();
    let count: i32 = ((highest - lowest).min(2.0 * MAX_RISE) / HEIGHT_STEP) as i32 + 1;
    let steps = (0..=count).flat_map(move |nth| [nearest + nth as f32, nearest - 1.0 - nth as f32]);
    let heights = steps.map(|step| step * HEIGHT_STEP).filter(move |height| (lowest..=highest).contains(height));
    [first].into_iter().chain(heights).chain([highest, lowest])
}
