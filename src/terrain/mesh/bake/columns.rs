//! Lists the triangles above each cell of a tile's lattice.

use super::tiling::Square;
use crate::base::Rect;
use crate::base::plane::{at_least, at_most, floor};
use crate::terrain::BodySize;
use crate::terrain::mesh::clipping::Clipped;
use crate::terrain::mesh::geometry::Face;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use std::ops::Range;

/// The four ways from a cell to the next. Each is the `perp` of the one before.
pub(super) const DIRECTIONS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// The square cells of a tile and of a margin around it. Baking measures the plane in these cells, and heights in metres.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    /// The low corner of the first cell, in metres.
    origin: Vec2,
    /// The width of a cell, in metres.
    pub spacing: f32,
    /// The number of cells along each side, with the margins.
    pub side: i32,
    /// The number of cells at each end of a side that lie outside the tile.
    margin: i32,
}

impl Lattice {
    /// The width of a cell for all but the smallest bodies, in metres. At any angle, a strip of 0.27 m holds an
    /// unbroken chain of the middles of such cells, so a gap that is 0.3 m wider than a body stays open.
    pub const USUAL_SPACING: f32 = Square::SMALLEST / 128.0;
    /// The least radius of a body, in cells. A body must be wide enough to cover the cell that it stands in the middle
    /// of.
    const LEAST_RADIUS: f32 = 0.72;

    pub fn new(square: Square, size: BodySize) -> Self {
        let spacing: f32 = Self::spacing_for(size);
        let margin: i32 = Self::margin_for(size);
        let side: i32 = (Square::SMALLEST / spacing) as i32 + 2 * margin;
        Self { origin: square.area().low - margin as f32 * spacing, spacing, side, margin }
    }

    /// The width of a cell for a size of body, in metres.
    pub fn spacing_for(size: BodySize) -> f32 {
        if size.radius < Self::LEAST_RADIUS * Self::USUAL_SPACING {
            Self::USUAL_SPACING / 2.0
        } else {
            Self::USUAL_SPACING
        }
    }

    /// A body's radius, in cells.
    pub fn radius_of(size: BodySize) -> f32 {
        (size.radius / Self::spacing_for(size)).max(Self::LEAST_RADIUS)
    }

    /// The width of the margin around a tile for a size of body, in cells.
    pub fn margin_for(size: BodySize) -> i32 {
        Self::radius_of(size) as i32 + 4
    }

    #[inline]
    pub fn contains(self, cell: IVec2) -> bool {
        cell.min_element() >= 0 && cell.max_element() < self.side
    }

    /// Whether a cell lies in the tile itself, and not in its margin.
    #[inline]
    pub fn is_in_the_tile(self, cell: IVec2) -> bool {
        cell.min_element() >= self.margin && cell.max_element() < self.side - self.margin
    }

    /// The point of the tile that is nearest to a point.
    pub fn clamp_to_the_tile(self, point: Vec2) -> Vec2 {
        point.clamp(Vec2::splat(self.margin as f32), Vec2::splat((self.side - self.margin) as f32))
    }

    #[inline]
    pub fn index(self, cell: IVec2) -> usize {
        (cell.y * self.side + cell.x) as usize
    }

    pub fn cell_count(self) -> usize {
        (self.side * self.side) as usize
    }

    /// Converts a point from cells to metres.
    #[inline]
    pub fn in_metres(self, point: Vec2) -> Vec2 {
        self.origin + point * self.spacing
    }
}

/// A triangle whose corners are measured in cells on the plane.
pub(super) struct LatticeFace {
    pub face: Face,
    pub is_floor: bool,
    pub is_upright: bool,
    /// The heights of the lowest and the highest corner.
    range: [f32; 2],
    /// How much the triangle rises from one cell to the next.
    slope: Vec2,
}

impl LatticeFace {
    fn new(face: &Face, lattice: Lattice, is_floor: bool) -> Self {
        /// A triangle is upright if its normal's y is smaller than this.
        const UPRIGHT: f32 = 0.02;
        let normal: Vec3 = face.normal();
        let in_cells = |corner: Vec3| {
            let Vec2 { x, y } = (corner.xz() - lattice.origin) / lattice.spacing;
            Vec3::new(x, corner.y, y)
        };
        let [a, b, c] = face.corners.map(|corner| corner.y);
        Self {
            face: Face { corners: face.corners.map(in_cells), ..*face },
            is_floor,
            is_upright: normal.y.abs() < UPRIGHT,
            range: [a.min(b).min(c), a.max(b).max(c)],
            slope: -normal.xz() / normal.y * lattice.spacing,
        }
    }

    /// Two heights between which the triangle lies in a cell. They are exact if it covers the whole cell.
    #[inline]
    pub fn heights_in(&self, cell: IVec2) -> [f32; 2] {
        let [low, high] = self.range;
        if self.is_upright || low == high {
            return self.range;
        }
        let corner: Vec3 = self.face.corners[0];
        let middle: f32 = corner.y + self.slope.dot(cell.as_vec2() + 0.5 - corner.xz());
        let half: f32 = self.slope.abs().element_sum() / 2.0;
        [at_most(at_least(middle - half, low), high), at_least(at_most(middle + half, high), low)]
    }

    /// The part of the triangle that lies above a cell.
    pub fn clipped_to(&self, cell: IVec2) -> Clipped {
        Clipped::to_area(self.face.corners, Rect { low: cell.as_vec2(), high: cell.as_vec2() + 1.0 })
    }

    /// Each row of the lattice that the triangle touches, with the cells that it touches there.
    fn rows(&self, side: i32) -> impl Iterator<Item = (i32, Range<i32>)> {
        let corners: [Vec2; 3] = self.face.corners.map(Vec3Swizzles::xz);
        let bounds = Rect::around(corners);
        (floor(bounds.low.y).max(0)..=floor(bounds.high.y).min(side - 1)).map(move |y| {
            let (mut left, mut right) = (f32::MAX, f32::MIN);
            for nth in 0..3 {
                let (from, to) = (corners[nth], corners[(nth + 1) % 3]);
                let (from, to) = if from.y <= to.y { (from, to) } else { (to, from) };
                if to.y >= y as f32 && from.y <= (y + 1) as f32 {
                    let x_at = |y: f32| from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
                    let first: f32 = if from.y < y as f32 { x_at(y as f32) } else { from.x };
                    let last: f32 = if to.y > (y + 1) as f32 { x_at((y + 1) as f32) } else { to.x };
                    left = left.min(first.min(last));
                    right = right.max(first.max(last));
                }
            }
            (y, floor(left).max(0)..floor(right).min(side - 1) + 1)
        })
    }
}

/// The triangles of a tile, by the cells that they touch.
pub(super) struct Columns {
    pub lattice: Lattice,
    pub faces: Vec<LatticeFace>,
    /// Where each cell's list begins in `listed`, and then where the last one ends.
    starts: Vec<u32>,
    listed: Vec<u32>,
}

impl Columns {
    pub fn new(lattice: Lattice, faces: &[Face], size: BodySize) -> Self {
        let is_floor = size.floor_test();
        let faces: Vec<LatticeFace> =
            faces.iter().map(|face| LatticeFace::new(face, lattice, is_floor(face))).collect();
        let mut runs: Vec<(u32, Range<usize>)> = Vec::new();
        for (number, face) in (0..).zip(&faces) {
            for (y, cells) in face.rows(lattice.side).filter(|(_, cells)| !cells.is_empty()) {
                let first: usize = lattice.index(IVec2::new(cells.start, y));
                runs.push((number, first..first + cells.len()));
            }
        }
        // This is a counting sort. Each entry of `starts` is first its list's length, then its end, and at last its start.
        let mut starts: Vec<u32> = vec![0; lattice.cell_count() + 1];
        for (_, cells) in &runs {
            for count in &mut starts[cells.clone()] {
                *count += 1;
            }
        }
        let mut total: u32 = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut listed: Vec<u32> = vec![0; total as usize];
        for (number, cells) in runs.into_iter().rev() {
            for start in &mut starts[cells] {
                *start -= 1;
                listed[*start as usize] = number;
            }
        }
        Self { lattice, faces, starts, listed }
    }

    /// The triangles that touch a cell, each with its number.
    #[inline]
    pub fn at(&self, cell: IVec2) -> impl Iterator<Item = (u32, &LatticeFace)> + Clone {
        let index: usize = self.lattice.index(cell);
        let numbers: &[u32] = &self.listed[self.starts[index] as usize..self.starts[index + 1] as usize];
        numbers.iter().map(|number| (*number, &self.faces[*number as usize]))
    }
}
