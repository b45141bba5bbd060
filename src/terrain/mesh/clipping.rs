//! Clips triangles to convex shapes, by Sutherland and Hodgman's method.

use crate::base::Rect;
use arrayvec::ArrayVec;
use glam::Vec3;

/// The corners of what is left of a triangle, with y up. There are none if nothing is left.
#[derive(Clone)]
pub(super) struct Clipped(pub ArrayVec<Vec3, 12>);

impl Clipped {
    /// The part of a triangle that lies above or below an area.
    pub fn to_area(corners: [Vec3; 3], Rect { low, high }: Rect) -> Self {
        Self(corners.into_iter().collect()).between(0, low.x, high.x).between(2, low.y, high.y)
    }

    pub fn between_heights(self, low: f32, high: f32) -> Self {
        self.between(1, low, high)
    }

    /// The lowest and the highest height. If nothing is left, the first is above the second.
    pub fn heights(&self) -> [f32; 2] {
        self.0.iter().fold([f32::MAX, f32::MIN], |[low, high], corner| [low.min(corner.y), high.max(corner.y)])
    }

    #[inline]
    fn between(self, axis: usize, low: f32, high: f32) -> Self {
        self.keep(|corner| low - corner[axis]).keep(|corner| corner[axis] - high)
    }

    /// Keeps the part where `outside` is not positive.
    #[inline]
    pub fn keep(self, outside: impl Fn(Vec3) -> f32) -> Self {
        if self.0.iter().all(|corner| outside(*corner) <= 0.0) {
            return self;
        }
        let mut kept: ArrayVec<Vec3, 12> = ArrayVec::new();
        let mut from: Vec3 = self.0[self.0.len() - 1];
        for to in self.0 {
            let (start, end) = (outside(from), outside(to));
            // Rounding can make a sliver seem to have more corners than a convex shape can. Those add nothing.
            if start * end < 0.0 {
                _ = kept.try_push(from + (to - from) * (start / (start - end)));
            }
            if end <= 0.0 {
                _ = kept.try_push(to);
            }
            from = to;
        }
        Self(kept)
    }
}
