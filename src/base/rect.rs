//! `Rect`: an axis-aligned rectangle on the ground plane.

use glam::{IVec2, Vec2};

/// An axis-aligned rectangle on the ground plane. Its edges belong to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub low: Vec2,
    pub high: Vec2,
}

impl Rect {
    /// The smallest rectangle that holds some points. With no points, it overlaps nothing.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let grow = |it: Self, point: Vec2| Self { low: it.low.min(point), high: it.high.max(point) };
        points.into_iter().fold(Self { low: Vec2::MAX, high: Vec2::MIN }, grow)
    }

    /// The square that extends `half` to each side of a point.
    #[inline]
    pub fn square(centre: Vec2, half: f32) -> Self {
        Self { low: centre - half, high: centre + half }
    }

    /// The rectangle with each side moved outward by a distance.
    #[inline]
    pub fn grown(self, by: f32) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }

    /// The square of the distance to a point, which is 0 for a point inside.
    #[inline]
    pub fn distance_squared(self, point: Vec2) -> f32 {
        (self.low - point).max(point - self.high).max(Vec2::ZERO).length_squared()
    }

    #[inline]
    pub fn centre(self) -> Vec2 {
        self.low.midpoint(self.high)
    }

    /// The four corners, in the order that `(next - corner).perp()` points outward.
    pub fn corners(self) -> [Vec2; 4] {
        [self.low, self.low.with_y(self.high.y), self.high, self.high.with_y(self.low.y)]
    }
}

/// The cells from `low` to `high`, both included, row by row.
#[inline]
pub(crate) fn cells_between(low: IVec2, high: IVec2) -> impl DoubleEndedIterator<Item = IVec2> + Clone {
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}
