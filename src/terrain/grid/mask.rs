//! Straight-line tests against one kind of obstacle.

use super::bits::Bits;
use crate::base::plane::floor;
use glam::{IVec2, Vec2};

/// Cells on a side of a block, as a power of two.
const BLOCK_BITS: i32 = 2;
/// Room is measured up to this many blocks, so a change to a cell is felt no further off.
const MAX_ROOM: u8 = 10;
/// A sweep over more rows than this is halved, in the hope that a half crosses only empty blocks.
const MAX_ROWS: i32 = 12;

#[derive(Clone, Debug)]
pub(super) struct Mask {
    pub bits: Bits,
    /// Columns and rows of blocks, with a ring of them outside the map so that all others have all their neighbours.
    blocks: IVec2,
    /// For each block, how many blocks around it are empty, itself included, so that one read clears a square. What
    /// lies outside counts as empty, since no line between two points of the map leaves it.
    rooms: Vec<u8>,
}

impl Mask {
    pub fn new(bits: Bits) -> Self {
        let blocks = ((IVec2::new(bits.width, bits.height) - 1) >> BLOCK_BITS) + 3;
        let mut mask = Self { bits, blocks, rooms: vec![MAX_ROOM; blocks.element_product() as usize] };
        mask.measure_rooms(IVec2::ZERO, blocks);
        mask
    }

    pub fn set(&mut self, cell: IVec2, open: bool) {
        let block = (cell >> BLOCK_BITS) + 1;
        let was_empty = self.is_empty(block);
        self.bits.set(cell.x, cell.y, open);
        if self.is_empty(block) != was_empty {
            self.measure_rooms(block - i32::from(MAX_ROOM), block + i32::from(MAX_ROOM));
        }
    }

    fn is_empty(&self, block: IVec2) -> bool {
        let low: IVec2 = (block - 1) << BLOCK_BITS;
        let high = (block << BLOCK_BITS).min(IVec2::new(self.bits.width, self.bits.height));
        (low.y..high.y).all(|y| self.bits.all_open(low.x, high.x - 1, y))
    }

    /// A distance transform, by two sweeps from opposite corners of some blocks.
    fn measure_rooms(&mut self, low: IVec2, high: IVec2) {
        let (low, high, across) = (low.max(IVec2::ONE), high.min(self.blocks - 2), self.blocks.x as usize);
        let blocks = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y)));
        let (steps, number) = ([1, across - 1, across, across + 1], |at: IVec2| at.y as usize * across + at.x as usize);
        for block in blocks.clone() {
            self.rooms[number(block)] = if self.is_empty(block) { MAX_ROOM } else { 0 };
        }
        for block in blocks.clone().map(number) {
            self.rooms[block] = steps.iter().map(|step| self.rooms[block - step] + 1).fold(self.rooms[block], u8::min);
        }
        for block in blocks.rev().map(number) {
            self.rooms[block] = steps.iter().map(|step| self.rooms[block + step] + 1).fold(self.rooms[block], u8::min);
        }
    }

    /// The cells that a rectangle touches, as left, top, right and bottom, unless it leaves the map.
    #[inline]
    fn cells(&self, low: Vec2, high: Vec2) -> Option<[i32; 4]> {
        let inside =
            low.x >= 0.0 && low.y >= 0.0 && high.x < self.bits.width as f32 && high.y < self.bits.height as f32;
        inside.then_some([low.x as i32, low.y as i32, high.x as i32, high.y as i32])
    }

    /// Whether a point is in a free cell.
    #[inline]
    pub fn is_free(&self, point: Vec2) -> bool {
        self.cells(point, point).is_some_and(|[x, y, ..]| self.bits.get(x, y))
    }

    /// Whether a square is surely free. It may say no to a free one.
    #[inline]
    pub fn is_open(&self, centre: Vec2, half: f32) -> bool {
        self.cells(centre - half.abs(), centre + half.abs()).is_some() && self.has_room(centre, half)
    }

    /// The same for the part of it that lies in the map, as its centre must.
    #[inline]
    fn has_room(&self, centre: Vec2, half: f32) -> bool {
        let block = (centre.as_ivec2() >> BLOCK_BITS) + 1;
        let room = self.rooms.get((block.y * self.blocks.x + block.x) as usize);
        room.is_some_and(|room| half < ((i32::from(*room) - 1) << BLOCK_BITS) as f32)
    }

    /// Whether a square that reaches `half` from its centre can slide from `a` to `b`.
    #[inline]
    pub fn is_clear(&self, a: Vec2, b: Vec2, half: f32) -> bool {
        let (middle, extent) = ((a + b) / 2.0, (b - a).abs() / 2.0 + half);
        let is_inside = self.cells(middle - extent, middle + extent).is_some();
        (is_inside && self.has_room(middle, extent.max_element())) || self.sweep(a, b, half)
    }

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
            let (enter, leave) = (row as f32 - half, row as f32 + 1.0 + half);
            let first = if enter <= a.y || a.y == b.y { a.x } else { a.x + (enter - a.y) * slope };
            let last = if leave >= b.y || a.y == b.y { b.x } else { a.x + (leave - a.y) * slope };
            let [from, to] = [first.min(last) - half, first.max(last) + half].map(|x| floor(x).clamp(left, right));
            self.bits.all_open(from, to, row)
        })
    }
}
