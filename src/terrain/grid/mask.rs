//! Tests whether points, squares and straight lines on a grid are free of one kind of obstacle.

use super::bits::BitRows;
use crate::base::cells_between;
use crate::base::plane::{floor, floor_all};
use glam::{IVec2, Vec2, Vec4};

/// The base-2 logarithm of a block's width in cells. Empty space is measured in square blocks of cells.
const BLOCK_BITS: i32 = 2;
/// The largest clearance that is recorded, in blocks. A change to a cell therefore affects no block farther away than
/// this.
const MAX_CLEARANCE: u8 = 10;
/// A sweep that crosses more rows than this is split in two, because a half may cross only empty blocks and need no
/// scan.
const MAX_ROWS: i32 = 12;
/// A rectangle that extends less than this many cells from its centre is tested cell by cell.
const MAX_SCANNED: f32 = 16.0;

/// The cells that one kind of obstacle leaves free, with a coarse distance field that lets most tests skip the cells.
#[derive(Clone, Debug)]
pub(super) struct ObstacleMask {
    pub bits: BitRows,
    /// The width and the height of the map, twice over.
    far_edges: Vec4,
    /// The number of columns and rows of blocks. It includes a ring outside the map, so that every block of the map has
    /// all its neighbours.
    blocks: IVec2,
    /// For each block, the distance in blocks to the nearest block with an obstacle, so that one read can show a whole
    /// square to be free. Blocks outside the map count as empty, since no line between two points of the map leaves it.
    clearances: Vec<u8>,
}

impl ObstacleMask {
    pub fn new(bits: BitRows) -> Self {
        let blocks = ((IVec2::new(bits.width, bits.height) - 1) >> BLOCK_BITS) + 3;
        let size: Vec2 = IVec2::new(bits.width, bits.height).as_vec2();
        let clearances: Vec<u8> = vec![MAX_CLEARANCE; blocks.element_product() as usize];
        let mut mask = Self { bits, far_edges: Vec4::from((size, size)), blocks, clearances };
        mask.measure_clearances(IVec2::ZERO, blocks);
        mask
    }

    pub fn set(&mut self, cell: IVec2, open: bool) {
        let block = (cell >> BLOCK_BITS) + 1;
        let was_empty = self.is_empty(block);
        self.bits.set(cell.x, cell.y, open);
        if self.is_empty(block) != was_empty {
            self.measure_clearances(block - i32::from(MAX_CLEARANCE), block + i32::from(MAX_CLEARANCE));
        }
    }

    /// Whether a block has no obstacle in it.
    fn is_empty(&self, block: IVec2) -> bool {
        let low: IVec2 = (block - 1) << BLOCK_BITS;
        let high = (block << BLOCK_BITS).min(IVec2::new(self.bits.width, self.bits.height));
        (low.y..high.y).all(|y| self.bits.all_open(low.x, high.x - 1, y))
    }

    /// Recomputes `clearances` for the blocks from `low` to `high`. This is a distance transform, in two passes from
    /// opposite corners.
    fn measure_clearances(&mut self, low: IVec2, high: IVec2) {
        let low = low.max(IVec2::ONE);
        let high = high.min(self.blocks - 2);
        let across = self.blocks.x as usize;
        let blocks = cells_between(low, high);
        let steps = [1, across - 1, across, across + 1];
        let number = |at: IVec2| at.y as usize * across + at.x as usize;
        for block in blocks.clone() {
            self.clearances[number(block)] = if self.is_empty(block) { MAX_CLEARANCE } else { 0 };
        }
        for block in blocks.clone().map(number) {
            self.clearances[block] =
                steps.iter().map(|step| self.clearances[block - step] + 1).fold(self.clearances[block], u8::min);
        }
        for block in blocks.rev().map(number) {
            self.clearances[block] =
                steps.iter().map(|step| self.clearances[block + step] + 1).fold(self.clearances[block], u8::min);
        }
    }

    /// The left, top, right and bottom cells that a rectangle touches, or `None` if the rectangle leaves the map.
    #[inline]
    fn cells(&self, low: Vec2, high: Vec2) -> Option<[i32; 4]> {
        let edges = Vec4::from((low, high));
        (edges.cmpge(Vec4::ZERO) & edges.cmplt(self.far_edges)).all().then(|| floor_all(edges))
    }

    /// Whether a point is in a free cell.
    #[inline]
    pub fn is_free(&self, point: Vec2) -> bool {
        self.cells(point, point).is_some_and(|[x, y, ..]| self.bits.get(x, y))
    }

    /// Whether a square is certainly free of obstacles. For a very large square the test is coarse, and may return
    /// false although the square is free.
    #[inline]
    pub fn is_open(&self, centre: Vec2, half: f32) -> bool {
        let Some(cells) = self.cells(centre - half.abs(), centre + half.abs()) else { return false };
        self.has_room(centre, half) || (half < MAX_SCANNED && self.bits.is_rectangle_open(cells))
    }

    /// Whether the part of a square that lies inside the map is certainly free. The square's centre must be inside the
    /// map.
    #[inline]
    fn has_room(&self, centre: Vec2, half: f32) -> bool {
        let [x, y, ..] = floor_all(Vec4::from((centre, centre)));
        let block = (IVec2::new(x, y) >> BLOCK_BITS) + 1;
        let room = self.clearances.get((block.y * self.blocks.x + block.x) as usize);
        room.is_some_and(|room| half < ((i32::from(*room) - 1) << BLOCK_BITS) as f32)
    }

    /// Whether a square of half-width `half` can slide from `a` to `b` without touching an obstacle.
    #[inline]
    pub fn is_clear(&self, a: Vec2, b: Vec2, half: f32) -> bool {
        let middle = (a + b) / 2.0;
        let extent = (b - a).abs() / 2.0 + half;
        let half_side: f32 = extent.max_element();
        let is_free = |cells: [i32; 4]| {
            self.has_room(middle, half_side) || (half_side < MAX_SCANNED && self.bits.is_rectangle_open(cells))
        };
        self.cells(middle - extent, middle + extent).is_some_and(is_free) || self.sweep(a, b, half)
    }

    /// Answers [`is_clear`](Self::is_clear) exactly, by scanning each row of cells that the square slides over.
    #[inline(never)]
    fn sweep(&self, a: Vec2, b: Vec2, half: f32) -> bool {
        let (a, b) = if a.y <= b.y { (a, b) } else { (b, a) };
        let Some(cells) = self.cells(a.min(b) - half, a.max(b) + half).filter(|_| (a + b).is_finite()) else {
            return false;
        };
        if b.y - a.y > MAX_ROWS as f32 {
            let middle = a.midpoint(b);
            return self.is_clear(a, middle, half) && self.is_clear(middle, b, half);
        }
        let [left, top, right, bottom] = cells;
        let slope = (b.x - a.x) / (b.y - a.y);
        (top..=bottom).all(|row| {
            let enter = row as f32 - half;
            let leave = row as f32 + 1.0 + half;
            let first = if enter <= a.y || a.y == b.y { a.x } else { a.x + (enter - a.y) * slope };
            let last = if leave >= b.y || a.y == b.y { b.x } else { a.x + (leave - a.y) * slope };
            let [from, to] = [first.min(last) - half, first.max(last) + half].map(|x| floor(x).clamp(left, right));
            self.bits.all_open(from, to, row)
        })
    }
}
