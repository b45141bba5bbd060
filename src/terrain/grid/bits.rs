//! Bitmaps with one bit for each cell of a grid, which are read 64 cells at a time.

use glam::IVec2;
use std::ops::Range;

/// A bitmap of open cells, stored both by rows and by columns, so that either axis can be scanned a word at a time.
#[derive(Clone, Debug)]
pub(super) struct BitGrid {
    pub rows: BitRows,
    pub columns: BitRows,
}

impl BitGrid {
    pub fn set(&mut self, at: IVec2, open: bool) {
        self.rows.set(at.x, at.y, open);
        self.columns.set(at.y, at.x, open);
    }
}

/// A bitmap of the open cells of a grid, row by row. It is padded with closed cells, so reading a little way outside
/// the grid is allowed.
#[derive(Clone, Debug)]
pub(super) struct BitRows {
    pub width: i32,
    pub height: i32,
    /// The number of words in a row, including one word of padding before it and two after. There is also a row of
    /// padding above the grid and one below.
    stride: usize,
    words: Vec<u64>,
}

impl BitRows {
    fn closed(width: i32, height: i32) -> Self {
        let stride = (width as usize).div_ceil(64) + 3;
        Self { width, height, stride, words: vec![0; stride * (height as usize + 2)] }
    }

    pub fn new(width: i32, height: i32, is_open: impl Fn(i32, i32) -> bool) -> Self {
        let mut bits = Self::closed(width, height);
        for y in 0..height {
            for left in (0..width).step_by(64) {
                let word = bits.word(left, y);
                bits.words[word] = (left..width.min(left + 64)).map(|x| u64::from(is_open(x, y)) << (x - left)).sum();
            }
        }
        bits
    }

    /// The index in `words` of the word that holds a cell.
    fn word(&self, x: i32, y: i32) -> usize {
        (y + 1) as usize * self.stride + (x + 64) as usize / 64
    }

    /// The bits of cells `x` to `x + 63` of row `y`, with cell `x` in the lowest bit.
    #[inline]
    pub fn window(&self, x: i32, y: i32) -> u64 {
        let word = self.word(x, y);
        let pair = &self.words[word..word + 2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (x & 63)) as u64
    }

    #[inline]
    pub fn get(&self, x: i32, y: i32) -> bool {
        self.words[self.word(x, y)] >> (x & 63) & 1 == 1
    }

    pub fn contains(&self, x: i32, y: i32) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    pub fn set(&mut self, x: i32, y: i32, open: bool) {
        let word = self.word(x, y);
        self.words[word] = self.words[word] & !(1 << (x & 63)) | u64::from(open) << (x & 63);
    }

    /// The first cell in a range of row `y` whose bit differs from `open`, or the end of the range if there is none.
    #[inline]
    fn run_end(&self, Range { start: mut x, end }: Range<i32>, y: i32, open: bool) -> i32 {
        while x < end {
            let window = self.window(x, y);
            let length = if open { window.trailing_ones() } else { window.trailing_zeros() };
            x += length as i32;
            if length < 64 {
                break;
            }
        }
        x.min(end)
    }

    /// Whether cells `from` to `to` of a row, both included, are all open.
    #[inline]
    pub fn all_open(&self, mut from: i32, to: i32, y: i32) -> bool {
        while to - from >= 64 && self.window(from, y) == u64::MAX {
            from += 64;
        }
        self.window(from, y).trailing_ones() as i32 > to - from
    }

    /// Whether every cell is open in a rectangle that is less than 64 cells wide. Its edges are included.
    #[inline]
    pub fn is_rectangle_open(&self, [left, top, right, bottom]: [i32; 4]) -> bool {
        let mut open: u128 = u128::MAX;
        let mut word: usize = self.word(left, top);
        for _ in top..=bottom {
            let pair: &[u64] = &self.words[word..word + 2];
            open &= u128::from(pair[1]) << 64 | u128::from(pair[0]);
            word += self.stride;
        }
        ((open >> (left & 63)) as u64).trailing_ones() as i32 > right - left
    }

    /// Whether every cell is open in the square that is `size` cells wide and has its top left cell at (`x`, `y`).
    pub fn fits(&self, x: i32, y: i32, size: i32) -> bool {
        y + size <= self.height && (y..y + size).all(|row| self.all_open(x, x + size - 1, row))
    }

    /// A bitmap in which a cell is open if it is the top left cell of an open square that is `size` cells wide.
    pub fn eroded(&self, size: i32) -> Self {
        let mut bits = Self::closed(self.width, self.height);
        for y in 0..=self.height - size {
            for x in (0..self.width).step_by(64) {
                let word = bits.word(x, y);
                let square = (0..size).flat_map(|dy| (0..size).map(move |dx| self.window(x + dx, y + dy)));
                bits.words[word] = square.fold(u64::MAX, |all, each| all & each);
            }
        }
        bits
    }

    /// The runs of consecutive open cells within a range of row `y`.
    pub fn runs(&self, y: i32, cells: Range<i32>) -> impl Iterator<Item = Range<i32>> {
        let mut x = cells.start.max(0);
        let end = cells.end.min(self.width);
        std::iter::from_fn(move || {
            let from = self.run_end(x..end, y, false);
            x = self.run_end(from..end, y, true);
            (from < end).then_some(from..x)
        })
    }
}
