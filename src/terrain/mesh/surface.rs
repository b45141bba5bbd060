//! The height of the floor under any point of a polygon, from the level's own triangles.

use crate::base::plane::{at_least, between};
use crate::base::{Rect, cells_between};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;
use std::sync::Arc;

/// The floor under a polygon.
#[derive(Clone, Debug)]
pub(crate) enum Surface {
    /// A floor that has one height all over.
    Flat(f32),
    Uneven(Arc<TriangleGrid>),
}

/// The triangles of an uneven floor, in square buckets.
#[derive(Debug)]
pub(crate) struct TriangleGrid {
    /// The low corner of the first bucket. The triangles are measured from here.
    pub origin: Vec2,
    pub bucket_width: f32,
    pub columns: u16,
    pub rows: u16,
    pub triangles: Vec<FloorTriangle>,
    /// Where each bucket begins in `listed`, row by row, and then where the last one ends.
    pub starts: Vec<u32>,
    /// The indices of the triangles in each bucket, one bucket after another.
    pub listed: Vec<u32>,
}

/// A triangle of a floor, as functions `a * x + b * y + c` of a point on the plane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FloorTriangle {
    /// The signed distance from each side, which is positive outside.
    pub sides: [[f32; 3]; 3],
    pub height: [f32; 3],
    /// The heights of the lowest and the highest corner.
    pub range: [f32; 2],
}

impl Surface {
    /// Makes the floor within `bounds`. Each of `areas` is a rectangle and the number of the triangle that is the floor
    /// there, and there must be at least one. `triangle` gives the corners for a number.
    pub(super) fn new(
        bounds: Rect,
        bucket_width: f32,
        areas: &[(Rect, u32)],
        triangle: impl Fn(u32) -> [Vec3; 3],
    ) -> Self {
        let mut numbers: Vec<u32> = areas.iter().map(|(_, number)| *number).collect();
        // Most repeats are next to each other, and dropping those first leaves less to sort.
        numbers.dedup();
        numbers.sort_unstable();
        numbers.dedup();
        let first: f32 = triangle(numbers[0])[0].y;
        if numbers.iter().flat_map(|number| triangle(*number)).all(|corner| corner.y == first) {
            return Self::Flat(first);
        }
        let size: IVec2 = ((bounds.high - bounds.low) / bucket_width).as_ivec2() + 1;
        let mut grid = TriangleGrid {
            origin: bounds.low,
            bucket_width,
            columns: size.x as u16,
            rows: size.y as u16,
            triangles: numbers.iter().map(|number| FloorTriangle::new(triangle(*number), bounds.low)).collect(),
            starts: vec![0],
            listed: Vec::new(),
        };
        let mut buckets: Vec<SmallVec<[u32; 4]>> = vec![SmallVec::new(); size.element_product() as usize];
        for (area, number) in areas {
            let nth: u32 = numbers.partition_point(|other| other < number) as u32;
            for at in cells_between(grid.bucket_of(area.low), grid.bucket_of(area.high)) {
                let bucket = &mut buckets[(at.y * size.x + at.x) as usize];
                if !bucket.contains(&nth) {
                    bucket.push(nth);
                }
            }
        }
        for bucket in buckets {
            grid.listed.extend(bucket);
            grid.starts.push(grid.listed.len() as u32);
        }
        Self::Uneven(Arc::new(grid))
    }

    #[inline]
    pub(super) fn height_at(&self, point: Vec2) -> f32 {
        match self {
            Self::Flat(height) => *height,
            Self::Uneven(grid) => grid.height_at(point),
        }
    }
}

impl TriangleGrid {
    /// Whether the buckets and their lists fit together. In a corrupt file they may not.
    pub fn is_sound(&self) -> bool {
        let buckets: usize = usize::from(self.columns) * usize::from(self.rows);
        (1..=1 << 20).contains(&buckets)
            && self.starts.len() == buckets + 1
            && self.starts.is_sorted()
            && self.starts[buckets] as usize == self.listed.len()
            && self.listed.iter().all(|nth| (*nth as usize) < self.triangles.len())
    }

    #[inline]
    fn bucket_of(&self, point: Vec2) -> IVec2 {
        let last = IVec2::new(self.columns.into(), self.rows.into()) - 1;
        ((point - self.origin) / self.bucket_width).as_ivec2().clamp(IVec2::ZERO, last)
    }

    /// The height of the highest triangle under a point, or else of the nearest, as in a gap of a grating.
    fn height_at(&self, point: Vec2) -> f32 {
        /// A point this far outside a triangle is still on it, in metres.
        const SEAM: f32 = 2e-3;
        /// Being a metre outside a triangle counts for as much as being this many metres lower.
        const ASIDE: f32 = 1e4;
        let IVec2 { x, y } = self.bucket_of(point);
        let bucket: usize = (y * i32::from(self.columns) + x) as usize;
        let listed: &[u32] = &self.listed[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
        let offset: Vec3 = (point - self.origin).extend(1.0);
        let mut best_score: f32 = f32::MIN;
        let mut best: f32 = 0.0;
        let consider = |FloorTriangle { sides, height, range }: &FloorTriangle| {
            let outside: f32 = sides.iter().fold(SEAM, |most, side| at_least(offset.dot((*side).into()), most)) - SEAM;
            let height: f32 = between(offset.dot((*height).into()), range[0], range[1]);
            if height - ASIDE * outside > best_score {
                best_score = height - ASIDE * outside;
                best = height;
            }
        };
        if listed.is_empty() {
            self.triangles.iter().for_each(consider);
        } else {
            listed.iter().map(|nth| &self.triangles[*nth as usize]).for_each(consider);
        }
        best
    }
}

impl FloorTriangle {
    /// Measures a triangle that faces upward, relative to `origin`.
    fn new(corners: [Vec3; 3], origin: Vec2) -> Self {
        let [a, b, c] = corners.map(|corner| corner - Vec3::new(origin.x, 0.0, origin.y));
        let side = |(from, to): (Vec3, Vec3)| {
            let outward: Vec2 = (to - from).xz().perp().normalize_or_zero();
            [outward.x, outward.y, -outward.dot(from.xz())]
        };
        let normal: Vec3 = (b - a).cross(c - a);
        let slope: Vec2 = -normal.xz() / normal.y;
        Self {
            sides: [(a, b), (b, c), (c, a)].map(side),
            height: [slope.x, slope.y, a.y - slope.dot(a.xz())],
            range: [a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y)],
        }
    }
}
