//! A table of square cells that wraps around, and so covers a world of any size.

use super::plane::ROUNDER;
use glam::{Vec2, Vec4};

/// Maps points to the cells of a square table. Far-apart points can share a cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WrappedGrid {
    /// The number of cells in one unit of distance.
    cells_per_unit: f32,
    /// The number of cells on a side, which is a power of two.
    side: u32,
}

/// The cells that a rectangle touches. They may run past the table's edge, and then go on at the other side.
#[derive(Clone, Copy)]
pub(crate) struct CellBlock {
    pub left: u32,
    pub top: u32,
    pub across: u32,
    pub down: u32,
}

impl Default for WrappedGrid {
    fn default() -> Self {
        Self::new(1.0, 0)
    }
}

impl WrappedGrid {
    /// Makes a table of at least `count` cells that are `width` wide.
    pub fn new(width: f32, count: usize) -> Self {
        const MIN_BITS: u32 = 4;
        let bits: u32 = count.next_power_of_two().ilog2().div_ceil(2).max(MIN_BITS);
        Self { cells_per_unit: width.recip(), side: 1 << bits }
    }

    #[inline]
    pub fn side(self) -> u32 {
        self.side
    }

    pub fn cell_count(self) -> usize {
        self.side as usize * self.side as usize
    }

    /// The index of the cell that holds a point.
    #[inline]
    pub fn index_of(self, point: Vec2) -> usize {
        let [column, row, ..] = self.coordinates(point, point);
        self.index(column, row)
    }

    /// The index of the cell in a column and a row, either of which may lie past the table's edge.
    #[inline]
    pub fn index(self, column: u32, row: u32) -> usize {
        let last: u32 = self.side - 1;
        ((row & last) * self.side + (column & last)) as usize
    }

    /// The cells that the square around `centre` touches. No cell is among them twice.
    #[inline]
    pub fn block(self, centre: Vec2, half_side: f32) -> CellBlock {
        let [left, top, right, bottom] = self.coordinates(centre - half_side, centre + half_side);
        let last: u32 = self.side - 1;
        let count = |low: u32, high: u32| high.wrapping_sub(low).min(last) + 1;
        CellBlock { left: left & last, top: top & last, across: count(left, right), down: count(top, bottom) }
    }

    /// The column and row of each of two points. They rise by one from each cell to the next, but their origin is arbitrary.
    #[inline]
    fn coordinates(self, first: Vec2, second: Vec2) -> [u32; 4] {
        (Vec4::from((first, second)) * self.cells_per_unit + ROUNDER).to_array().map(f32::to_bits)
    }
}
