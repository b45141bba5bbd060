//! Straight-line tests against one kind of obstacle.

use super::bits::Bits;
use crate::base::plane::floor;
use glam::Vec2;

/// Cells on a side of a block, as a power of two.
const BLOCK_BITS: i32 = 2;
/// A sweep over more rows than this is halved, in the hope that a half crosses only empty blocks.
const MAX_ROWS: i32 = 12;

#[derive(Clone, Debug)]
pub(super) struct Mask {
    pub bits: Bits,
    /// A summed-area table of the blocks that hold an obstacle, which clears any empty rectangle in four reads.
    sums: Vec<u32>,
    across: usize,
    /// For each block, how many blocks around it are empty, itself included, so that one read clears a square.
    rooms: Vec<u8>,
}

impl Mask {
    pub fn new(bits: Bits) -> Self {
        let side = 1 << BLOCK_BITS;
        let [across, down] = [bits.width, bits.height].map(|cells| ((cells + side - 1) >> BLOCK_BITS) as usize + 1);
        let mut sums = vec![0; across * down];
        for (row, top) in (0..bits.height).step_by(side as usize).enumerate() {
            let mut in_row = 0;
            for (column, left) in (0..bits.width).step_by(side as usize).enumerate() {
                let right = bits.width.min(left + side) - 1;
                in_row += u32::from(!(top..bits.height.min(top + side)).all(|y| bits.all_open(left, right, y)));
                sums[(row + 1) * across + column + 1] = sums[row * across + column + 1] + in_row;
            }
        }
        let mut mask = Self { bits, sums, across, rooms: vec![0; across * down] };
        mask.measure_rooms();
        mask
    }

    /// Two sweeps from opposite corners. Blocks on the rim are left at 0, so all others have all their neighbours.
    fn measure_rooms(&mut self) {
        let (across, down) = (self.across, self.rooms.len() / self.across);
        let inner =
            || (1..down.saturating_sub(2)).flat_map(move |y| (1..across.saturating_sub(2)).map(move |x| (x, y)));
        let steps = [1, across - 1, across, across + 1];
        for (x, y) in inner() {
            let (block, cells) = (y * across + x, [x, y, x, y].map(|each| (each << BLOCK_BITS) as i32));
            let least = steps.into_iter().fold(u8::MAX - 1, |least, step| self.rooms[block - step].min(least));
            self.rooms[block] = if self.blocks_are_empty(cells) { least + 1 } else { 0 };
        }
        for block in inner().rev().map(|(x, y)| y * across + x) {
            let least = steps.into_iter().fold(u8::MAX - 1, |least, step| self.rooms[block + step].min(least));
            self.rooms[block] = self.rooms[block].min(least + 1);
        }
    }

    /// The cells that a rectangle touches, as left, top, right and bottom, unless it leaves the map.
    #[inline]
    fn cells(&self, low: Vec2, high: Vec2) -> Option<[i32; 4]> {
        let inside =
            low.x >= 0.0 && low.y >= 0.0 && high.x < self.bits.width as f32 && high.y < self.bits.height as f32;
        inside.then_some([low.x as i32, low.y as i32, high.x as i32, high.y as i32])
    }

    #[inline]
    fn blocks_are_empty(&self, cells: [i32; 4]) -> bool {
        let [left, top, right, bottom] = cells.map(|cell| (cell >> BLOCK_BITS) as usize);
        let sum = |x: usize, y: usize| self.sums[y * self.across + x];
        sum(right + 1, bottom + 1) + sum(left, top) == sum(right + 1, top) + sum(left, bottom + 1)
    }

    /// Whether a point is in a free cell.
    #[inline]
    pub fn is_free(&self, point: Vec2) -> bool {
        self.cells(point, point).is_some_and(|[x, y, ..]| self.bits.get(x, y))
    }

    /// Whether a square is surely free. It may say no to a free one.
    #[inline]
    pub fn is_open(&self, centre: Vec2, half: f32) -> bool {
        self.cells(centre, centre).is_some_and(|[x, y, ..]| {
            let room = self.rooms[(y >> BLOCK_BITS) as usize * self.across + (x >> BLOCK_BITS) as usize];
            half < ((i32::from(room) - 1) << BLOCK_BITS) as f32
        })
    }

    /// Whether a square that reaches `half` from its centre can slide from `a` to `b`.
    #[inline]
    pub fn is_clear(&self, a: Vec2, b: Vec2, half: f32) -> bool {
        self.is_open(a, (b - a).abs().element_sum() + half) || self.sweep(a, b, half)
    }

    fn sweep(&self, a: Vec2, b: Vec2, half: f32) -> bool {
        let (a, b) = if a.y <= b.y { (a, b) } else { (b, a) };
        let Some(cells) = self.cells(a.min(b) - half, a.max(b) + half).filter(|_| (a + b).is_finite()) else {
            return false;
        };
        if self.blocks_are_empty(cells) {
            return true;
        }
        if b.y - a.y > MAX_ROWS as f32 {
            let middle = a.midpoint(b);
            return self.sweep(a, middle, half) && self.sweep(middle, b, half);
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
