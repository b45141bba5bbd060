//! `Prism`: the shape of an obstacle or a zone.

use crate::base::plane::{self, FARTHEST};
use crate::base::{Error, Location, Rect, require};
use arrayvec::ArrayVec;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A convex outline on the ground plane, between two heights.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Prism {
    /// The corners, in the order that `(next - corner).perp()` points outward. A triangle has its last one twice.
    pub corners: [Vec2; 4],
    pub bottom: f32,
    pub top: f32,
}

/// The points on one side of a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct HalfPlane {
    /// A point on the line.
    pub from: Vec2,
    /// The unit vector that points away from the half-plane.
    pub outward: Vec2,
}

impl HalfPlane {
    /// The signed distance of a point from the line, which is positive outside the half-plane.
    #[inline]
    pub fn outside(&self, point: Vec2) -> f32 {
        self.outward.dot(point - self.from)
    }
}

impl Prism {
    /// A prism that reaches this far up and down is on every floor.
    const ENDLESS: f32 = 2.0 * FARTHEST;
    /// The least width of a box, which gives each of its sides a direction.
    const THINNEST: f32 = 0.02;

    /// The box between two opposite corners. Unless both have a height, it is on every floor.
    pub fn between(a: Location, b: Location) -> Self {
        let (low, high) = a.height().zip(b.height()).unwrap_or((-Self::ENDLESS, Self::ENDLESS));
        let missing: Vec2 = (Self::THINNEST - (a.xy - b.xy).abs()).max(Vec2::ZERO) / 2.0;
        // `Vec2::min` would pass over a NaN, which has to stay for `check` to find.
        let centre: Vec2 = a.xy.midpoint(b.xy);
        let half: Vec2 = (a.xy - b.xy).abs() / 2.0 + missing;
        let corners: [Vec2; 4] = Rect { low: centre - half, high: centre + half }.corners();
        Self { corners, bottom: low.min(high), top: low.max(high) }
    }

    /// The prism turned about its middle, from the x axis toward the y axis.
    pub fn turned(self, degrees: f32) -> Self {
        let centre: Vec2 = self.bounds().centre();
        let turn: Vec2 = plane::direction(degrees.to_radians());
        Self { corners: self.corners.map(|corner| centre + turn.rotate(corner - centre)), ..self }
    }

    /// Fails if a corner or a height is not finite or is too large.
    pub fn check(&self) -> Result<(), Error> {
        for corner in self.corners {
            plane::checked("corner", corner)?;
        }
        for height in [self.bottom, self.top] {
            require("height", height, -2.0 * Self::ENDLESS..=2.0 * Self::ENDLESS)?;
        }
        Ok(())
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::around(self.corners)
    }

    /// The corners at the prism's foot. They have no height if it is on every floor.
    pub fn outline(&self) -> [Location; 4] {
        self.corners.map(|corner| Location::of(corner, self.heights().map(|[bottom, _]| bottom)))
    }

    /// The heights of the bottom and the top, or `None` if the prism is on every floor.
    pub fn heights(&self) -> Option<[f32; 2]> {
        (self.top < Self::ENDLESS).then_some([self.bottom, self.top])
    }

    /// The half-planes whose intersection is the prism's outline.
    #[inline]
    pub(super) fn sides(&self) -> ArrayVec<HalfPlane, 4> {
        let side = |nth: usize| {
            let from: Vec2 = self.corners[nth];
            Some(HalfPlane { from, outward: (self.corners[(nth + 1) % 4] - from).perp().try_normalize()? })
        };
        (0..4).filter_map(side).collect()
    }

    /// Whether a location lies inside. One without a height is tested on the plane alone.
    pub fn contains(&self, at: Location) -> bool {
        self.crossing(at, at, 0.0).is_some()
    }

    /// Where a line enters and leaves the prism, from 0 at `from` to 1 at `to`, or `None` if it misses. The outline is
    /// first shrunk by `inset`. Unless both ends have a height, the line is tested on the plane alone.
    pub fn crossing(&self, from: Location, to: Location, inset: f32) -> Option<[f32; 2]> {
        let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
        let mut keep_inside = |start: f32, end: f32| match (start > 0.0, end > 0.0) {
            (true, true) => leave = -1.0,
            (true, false) => enter = enter.max(start / (start - end)),
            (false, true) => leave = leave.min(start / (start - end)),
            (false, false) => {}
        };
        for side in self.sides() {
            keep_inside(side.outside(from.xy) + inset, side.outside(to.xy) + inset);
        }
        if let Some((start, end)) = from.height().zip(to.height()) {
            keep_inside(start - self.top, end - self.top);
            keep_inside(self.bottom - start, self.bottom - end);
        }
        (enter <= leave).then_some([enter, leave])
    }
}
