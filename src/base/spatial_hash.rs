//! Finds what is near a point, in a world of unknown extent.

use glam::Vec2;
use std::ops::ControlFlow;

/// Values sorted into square cells. The table of cells wraps around, so it is sized by the number of values and
/// never by how far apart they are.
#[derive(Clone, Debug)]
pub(crate) struct SpatialHash<T> {
    per_unit: f32,
    /// The table is `1 << bits` cells on a side.
    bits: u32,
    /// Where each cell's entries begin, and where the last one's end.
    starts: Vec<u32>,
    /// In step. A search reads many points for each value.
    points: Vec<Vec2>,
    values: Vec<T>,
    unsorted: Vec<(u32, Vec2, T)>,
}

impl<T> Default for SpatialHash<T> {
    fn default() -> Self {
        Self {
            per_unit: 1.0,
            bits: 0,
            starts: Vec::new(),
            points: Vec::new(),
            values: Vec::new(),
            unsorted: Vec::new(),
        }
    }
}

impl<T: Copy> SpatialHash<T> {
    /// Empties the index, to hold about `count` values in cells `cell` wide.
    pub fn begin(&mut self, cell: f32, count: usize) {
        const MIN_BITS: u32 = 4;
        self.per_unit = cell.recip();
        self.bits = count.next_power_of_two().ilog2().div_ceil(2).max(MIN_BITS);
        self.unsorted.clear();
        self.points.clear();
        self.values.clear();
    }

    #[inline]
    pub fn push(&mut self, at: Vec2, value: T) {
        let [x, y] = self.cell(at);
        self.unsorted.push((self.place(x, y) as u32, at, value));
    }

    /// Puts a value in every cell that a rectangle touches, for [`over`](Self::over) to find.
    pub fn spread(&mut self, low: Vec2, high: Vec2, value: T) {
        let ([left, top], [across, down]) = self.cells(low, high);
        for y in top..top + down {
            for x in left..left + across {
                self.unsorted.push((self.place(x as u32, y as u32) as u32, low, value));
            }
        }
    }

    /// Makes what was pushed searchable. Values in one cell keep the order of pushing.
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
            (self.points[*start as usize], self.values[*start as usize]) = (at, value);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    /// The values that were spread over a point, among others that were spread near it.
    #[inline]
    pub fn over(&self, point: Vec2) -> impl Iterator<Item = &T> {
        let [x, y] = self.cell(point);
        let cell = self.place(x, y);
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

    /// Whether any of them passes a test.
    pub fn any_near(&self, centre: Vec2, radius: f32, test: impl Fn(Vec2, &T) -> bool) -> bool {
        let stop_if = |found: bool| if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        self.near(centre, radius, |at, value| stop_if(test(at, value))).is_break()
    }

    /// Visits them until the visitor breaks.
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
        let (mut hits, mut count) = ([0; BATCH], 0);
        let first_part = across.min(side - left);
        for y in top..top + down {
            let row = (y & (side - 1)) << self.bits;
            // A second part is left over where the row wraps around.
            let (mut from, mut cells) = (row + left, first_part);
            loop {
                let (first, end) = (self.starts[from], self.starts[from + cells]);
                for (entry, point) in (first..).zip(&self.points[first as usize..end as usize]) {
                    // Whether an entry is in range cannot be foreseen, so it is noted without a branch.
                    hits[count % BATCH] = entry;
                    count += usize::from(point.distance_squared(centre) <= radius * radius);
                    if count == BATCH {
                        self.visit_all(&hits[..std::mem::take(&mut count)], &mut visit)?;
                    }
                }
                if from == row || first_part == across {
                    break;
                }
                (from, cells) = (row, across - first_part);
            }
        }
        for &entry in &hits[..count] {
            visit(self.points[entry as usize], &self.values[entry as usize])?;
        }
        ControlFlow::Continue(())
    }

    /// Visits values within `radius` until `limit` visits have counted, by returning true. If that leaves some out, it
    /// also visits as many from all over the circle, and others on each `turn`, so none is overlooked for good.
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
        let cells = (top..top + down).flat_map(|y| (left..left + across).map(move |x| self.place(x as u32, y as u32)));
        let entries = cells.flat_map(|cell| self.starts[cell]..self.starts[cell + 1]);
        let stride = entries.clone().count().div_ceil(limit);
        for entry in entries.skip(turn as usize % stride).step_by(stride) {
            let (at, value) = (&self.points[entry as usize], &self.values[entry as usize]);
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

    /// Numbers that rise by one from each cell to the next, from no origin in particular.
    #[inline]
    fn cell(&self, at: Vec2) -> [u32; 2] {
        /// In a sum this large, the last bit is worth 1. A cast would cost several times as much, since it saturates.
        const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
        (at * self.per_unit + ROUNDER).to_array().map(f32::to_bits)
    }

    /// The table's column and row at a rectangle's low corner, and how many of each the rectangle touches.
    #[inline(always)]
    fn cells(&self, low: Vec2, high: Vec2) -> ([usize; 2], [usize; 2]) {
        let (low, high, last) = (self.cell(low), self.cell(high), (1 << self.bits) - 1);
        let count = |axis: usize| high[axis].wrapping_sub(low[axis]).min(last) as usize + 1;
        ([(low[0] & last) as usize, (low[1] & last) as usize], [count(0), count(1)])
    }

    #[inline]
    fn place(&self, x: u32, y: u32) -> usize {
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
