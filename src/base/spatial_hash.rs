//! A spatial hash, which finds the values near a point in a world of unknown size.

use glam::Vec2;
use std::ops::ControlFlow;

/// An index of values by position, in square cells. The table of cells wraps around, so its size depends on the number
/// of values and never on how far apart they are.
#[derive(Clone, Debug)]
pub(crate) struct SpatialHash<T> {
    /// The number of cells in one unit of distance.
    cells_per_unit: f32,
    /// The table is `1 << bits` cells on a side.
    bits: u32,
    /// The index in `points` and `values` at which each cell's entries begin, followed by the index at which the last
    /// cell's end.
    starts: Vec<u32>,
    /// The position of each entry of `values`. Positions are stored apart because a search reads many of them for each
    /// value that it reads.
    points: Vec<Vec2>,
    values: Vec<T>,
    /// The entries that were added since `begin`, each with the index of its cell.
    unsorted: Vec<(u32, Vec2, T)>,
}

impl<T> Default for SpatialHash<T> {
    fn default() -> Self {
        Self {
            cells_per_unit: 1.0,
            bits: 0,
            starts: Vec::new(),
            points: Vec::new(),
            values: Vec::new(),
            unsorted: Vec::new(),
        }
    }
}

impl<T: Copy> SpatialHash<T> {
    /// Empties the index, and prepares it for about `count` values in cells that are `cell` wide.
    pub fn begin(&mut self, cell: f32, count: usize) {
        const MIN_BITS: u32 = 4;
        self.cells_per_unit = cell.recip();
        self.bits = count.next_power_of_two().ilog2().div_ceil(2).max(MIN_BITS);
        self.unsorted.clear();
        self.points.clear();
        self.values.clear();
    }

    #[inline]
    pub fn push(&mut self, at: Vec2, value: T) {
        let [x, y] = self.cell(at);
        self.unsorted.push((self.cell_index(x, y) as u32, at, value));
    }

    /// Puts a value in every cell that a rectangle touches, for [`over`](Self::over) to find.
    pub fn spread(&mut self, low: Vec2, high: Vec2, value: T) {
        let ([left, top], [across, down]) = self.cells(low, high);
        for y in top..top + down {
            for x in left..left + across {
                self.unsorted.push((self.cell_index(x as u32, y as u32) as u32, low, value));
            }
        }
    }

    /// Sorts the added values into their cells, which makes them searchable. Values in one cell keep the order in which
    /// they were added.
    pub fn finish(&mut self) {
        let Some(&(_, at, value)) = self.unsorted.first() else { return };
        self.starts.clear();
        self.starts.resize((1 << (2 * self.bits)) + 1, 0);
        for &(cell, ..) in &self.unsorted {
            self.starts[cell as usize] += 1;
        }
        let mut end = 0;
        for count in &mut self.starts {
            end += *count;
            *count = end;
        }
        self.points.resize(self.unsorted.len(), at);
        self.values.resize(self.unsorted.len(), value);
        for &(cell, at, value) in self.unsorted.iter().rev() {
            let start = &mut self.starts[cell as usize];
            *start -= 1;
            self.points[*start as usize] = at;
            self.values[*start as usize] = value;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    /// The values whose rectangle from [`spread`](Self::spread) covers a point. Other values may be among them.
    #[inline]
    pub fn over(&self, point: Vec2) -> impl Iterator<Item = &T> {
        let [x, y] = self.cell(point);
        let cell = self.cell_index(x, y);
        let entries = if self.is_empty() { 0..0 } else { self.starts[cell] as usize..self.starts[cell + 1] as usize };
        self.values[entries].iter()
    }

    /// Visits every value within `radius` of `centre`, with its position.
    #[inline(always)]
    pub fn all_near<'a>(&'a self, centre: Vec2, radius: f32, mut visit: impl FnMut(Vec2, &'a T)) {
        _ = self.near(centre, radius, |at, value| {
            visit(at, value);
            ControlFlow::Continue(())
        });
    }

    /// Whether any value within `radius` of `centre` passes a test.
    pub fn any_near(&self, centre: Vec2, radius: f32, test: impl Fn(Vec2, &T) -> bool) -> bool {
        let stop_if = |found: bool| if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        self.near(centre, radius, |at, value| stop_if(test(at, value))).is_break()
    }

    /// Visits the values within `radius` of `centre`, until `visit` breaks.
    #[inline(always)]
    pub fn near<'a>(
        &'a self,
        centre: Vec2,
        radius: f32,
        mut visit: impl FnMut(Vec2, &'a T) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.is_empty() {
            return ControlFlow::Continue(());
        }
        let side = 1_usize << self.bits;
        let ([left, top], [across, down]) = self.cells(centre - radius, centre + radius);
        const BATCH: usize = 32;
        let mut hits = [0; BATCH];
        let mut count = 0;
        let first_part = across.min(side - left);
        for y in top..top + down {
            let row = (y & (side - 1)) << self.bits;
            // Where a row of cells wraps around the edge of the table, it is scanned in two parts.
            let mut from = row + left;
            let mut cells = first_part;
            loop {
                let first = self.starts[from];
                let end = self.starts[from + cells];
                for (entry, point) in (first..).zip(&self.points[first as usize..end as usize]) {
                    // The CPU cannot predict whether an entry is in range, so the entry is recorded without a branch.
                    hits[count % BATCH] = entry;
                    count += usize::from(point.distance_squared(centre) <= radius * radius);
                    if count == BATCH {
                        self.visit_all(&hits[..std::mem::take(&mut count)], &mut visit)?;
                    }
                }
                if from == row || first_part == across {
                    break;
                }
                from = row;
                cells = across - first_part;
            }
        }
        for &entry in &hits[..count] {
            visit(self.points[entry as usize], &self.values[entry as usize])?;
        }
        ControlFlow::Continue(())
    }

    /// Visits values within `radius` of `centre` until `visit` has returned true `limit` times. If that cuts the search
    /// short, it also visits a sample of about `limit` values from the whole circle. Each `turn` gives a different
    /// sample, so no value is overlooked for good.
    #[inline(always)]
    pub fn some_near<'a>(
        &'a self,
        centre: Vec2,
        radius: f32,
        limit: usize,
        turn: u32,
        mut visit: impl FnMut(Vec2, &'a T) -> bool,
    ) {
        let mut visits = 0;
        let search = self.near(centre, radius, |at, value| {
            visits += usize::from(visit(at, value));
            if visits < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if search.is_break() {
            self.sample(centre, radius, limit, turn, &mut visit);
        }
    }

    #[cold]
    #[inline(never)]
    fn sample<'a>(
        &'a self,
        centre: Vec2,
        radius: f32,
        limit: usize,
        turn: u32,
        visit: &mut dyn FnMut(Vec2, &'a T) -> bool,
    ) {
        let ([left, top], [across, down]) = self.cells(centre - radius, centre + radius);
        let cells =
            (top..top + down).flat_map(|y| (left..left + across).map(move |x| self.cell_index(x as u32, y as u32)));
        let entries = cells.flat_map(|cell| self.starts[cell]..self.starts[cell + 1]);
        let stride = entries.clone().count().div_ceil(limit);
        for entry in entries.skip(turn as usize % stride).step_by(stride) {
            let at = &self.points[entry as usize];
            let value = &self.values[entry as usize];
            if at.distance_squared(centre) <= radius * radius {
                visit(*at, value);
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn visit_all<'a>(&'a self, hits: &[u32], visit: &mut dyn FnMut(Vec2, &'a T) -> ControlFlow<()>) -> ControlFlow<()> {
        hits.iter().try_for_each(|&entry| visit(self.points[entry as usize], &self.values[entry as usize]))
    }

    /// The column and row of the cell that contains a point. They rise by one from each cell to the next, but their
    /// origin is arbitrary.
    #[inline]
    fn cell(&self, at: Vec2) -> [u32; 2] {
        /// Adding this number rounds a float to an integer in its low bits, because the last bit of the sum is worth 1.
        /// A cast would cost several times as much, since it saturates.
        const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
        (at * self.cells_per_unit + ROUNDER).to_array().map(f32::to_bits)
    }

    /// The table's column and row at a rectangle's low corner, and how many of each the rectangle touches.
    #[inline(always)]
    fn cells(&self, low: Vec2, high: Vec2) -> ([usize; 2], [usize; 2]) {
        let low = self.cell(low);
        let high = self.cell(high);
        let last = (1 << self.bits) - 1;
        let count = |axis: usize| high[axis].wrapping_sub(low[axis]).min(last) as usize + 1;
        ([(low[0] & last) as usize, (low[1] & last) as usize], [count(0), count(1)])
    }

    #[inline]
    fn cell_index(&self, x: u32, y: u32) -> usize {
        let last = (1 << self.bits) - 1;
        ((y & last) << self.bits | x & last) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::plane::in_disc;

    #[test]
    fn what_was_spread_is_found_from_every_point_under_it() {
        let mut rng = rand_pcg::Pcg32::new(1, 1);
        let squares: Vec<(Vec2, f32)> = (0..60).map(|n| (in_disc(&mut rng) * 90.0, (n * n) as f32 / 40.0)).collect();
        let mut index = SpatialHash::default();
        index.begin(2.0, squares.len());
        squares.iter().enumerate().for_each(|(n, (centre, half))| index.spread(centre - half, centre + half, n));
        index.finish();
        for (n, (centre, half)) in squares.iter().enumerate() {
            for _ in 0..20 {
                assert_eq!(index.over(centre + in_disc(&mut rng) * half).filter(|each| **each == n).count(), 1);
            }
        }
    }

    #[test]
    fn finds_exactly_what_a_full_scan_finds() {
        let mut rng = rand_pcg::Pcg32::new(1, 1);
        let points: Vec<Vec2> = (0..500).map(|_| in_disc(&mut rng) * 90.0).collect();
        let mut index = SpatialHash::default();
        index.begin(2.0, points.len());
        points.iter().enumerate().for_each(|(n, at)| index.push(*at, n));
        index.finish();
        for radius in [0.5, 3.0, 20.0, 400.0, 1e7, 2.516_582_4e7, 1e12, f32::INFINITY] {
            for centre in points.iter().step_by(17) {
                let mut found = Vec::new();
                index.all_near(*centre, radius, |_, n| found.push(*n));
                found.sort_unstable();
                let all = (0..points.len()).filter(|n| points[*n].distance_squared(*centre) <= radius * radius);
                assert_eq!(found, all.collect::<Vec<_>>());
            }
        }
    }
}
