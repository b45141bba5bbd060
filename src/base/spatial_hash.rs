//! A spatial hash, which finds the values near a point in a world of unknown size.

use super::wrapped_grid::{CellBlock, WrappedGrid};
use glam::Vec2;
use std::ops::ControlFlow;

/// An index of values by position, in square cells. The table of cells wraps around, so its size depends on the number
/// of values and never on how far apart they are.
#[derive(Clone, Debug)]
pub(crate) struct SpatialHash<T> {
    grid: WrappedGrid,
    /// The index in `entries` at which each cell's entries begin, followed by the index at which the last cell's end.
    starts: Vec<u32>,
    entries: Vec<(Vec2, T)>,
    /// The entries that were added since `begin`, each with the index of its cell.
    unsorted: Vec<(u32, Vec2, T)>,
}

impl<T> Default for SpatialHash<T> {
    fn default() -> Self {
        Self { grid: WrappedGrid::default(), starts: Vec::new(), entries: Vec::new(), unsorted: Vec::new() }
    }
}

impl<T: Copy> SpatialHash<T> {
    /// Starts the index over, for about `count` values in cells that are `cell` wide.
    pub fn begin(&mut self, cell: f32, count: usize) {
        self.grid = WrappedGrid::new(cell, count);
        self.unsorted.clear();
    }

    /// Adds a value, which cannot be found until [`finish`](Self::finish) is called.
    #[inline]
    pub fn push(&mut self, at: Vec2, value: T) {
        self.unsorted.push((self.grid.index_of(at) as u32, at, value));
    }

    /// Sorts the added values into their cells, which makes them searchable. Values in one cell keep the order in which
    /// they were added.
    pub fn finish(&mut self) {
        let Some(&(_, at, value)) = self.unsorted.first() else {
            self.entries.clear();
            return;
        };
        self.starts.clear();
        self.starts.resize(self.grid.cell_count() + 1, 0);
        self.entries.resize(self.unsorted.len(), (at, value));
        let starts: &mut [u32] = &mut self.starts;
        let entries: &mut [(Vec2, T)] = &mut self.entries;
        for &(cell, ..) in &self.unsorted {
            starts[cell as usize] += 1;
        }
        let mut end: u32 = 0;
        for count in starts.iter_mut() {
            end += *count;
            *count = end;
        }
        for &(cell, at, value) in self.unsorted.iter().rev() {
            let start: &mut u32 = &mut starts[cell as usize];
            *start -= 1;
            entries[*start as usize] = (at, value);
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Visits every value within `radius` of `centre`, with its position.
    #[inline]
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
    #[inline]
    pub fn near<'a>(
        &'a self,
        centre: Vec2,
        radius: f32,
        mut visit: impl FnMut(Vec2, &'a T) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.is_empty() {
            return ControlFlow::Continue(());
        }
        let starts: &[u32] = &self.starts;
        let entries: &[(Vec2, T)] = &self.entries;
        let CellBlock { mut left, top, mut across, down } = self.grid.block(centre, radius);
        // Columns that wrap around the table's edge are scanned in a second round.
        while across > 0 {
            let before_the_edge: u32 = across.min(self.grid.side() - left);
            for row in top..top + down {
                let cell: usize = self.grid.index(left, row);
                let end: usize = starts[cell + before_the_edge as usize] as usize;
                for (at, value) in &entries[starts[cell] as usize..end] {
                    if at.distance_squared(centre) <= radius * radius {
                        visit(*at, value)?;
                    }
                }
            }
            left = 0;
            across -= before_the_edge;
        }
        ControlFlow::Continue(())
    }

    /// Visits values within `radius` of `centre` until `visit` has returned true `limit` times. If that cuts the search
    /// short, it also visits a sample of about `limit` values from the whole circle. Each `turn` gives a different
    /// sample, so no value is overlooked for good.
    #[inline]
    pub fn some_near<'a>(
        &'a self,
        centre: Vec2,
        radius: f32,
        limit: usize,
        turn: impl FnOnce() -> u32,
        mut visit: impl FnMut(Vec2, &'a T) -> bool,
    ) {
        let mut visits: usize = 0;
        let search = self.near(centre, radius, |at, value| {
            visits += usize::from(visit(at, value));
            if visits < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if search.is_break() {
            self.sample(centre, radius, limit, turn(), &mut visit);
        }
    }

    /// Visits about `limit` values from all over a circle. `turn` chooses which ones.
    #[cold]
    fn sample<'a>(
        &'a self,
        centre: Vec2,
        radius: f32,
        limit: usize,
        turn: u32,
        visit: &mut dyn FnMut(Vec2, &'a T) -> bool,
    ) {
        let CellBlock { left, top, across, down } = self.grid.block(centre, radius);
        let cells = (top..top + down).flat_map(|y| (left..left + across).map(move |x| self.grid.index(x, y)));
        let entries = cells.flat_map(|cell| self.starts[cell]..self.starts[cell + 1]);
        let stride: usize = entries.clone().count().div_ceil(limit);
        for entry in entries.skip(turn as usize % stride).step_by(stride) {
            let (at, value) = &self.entries[entry as usize];
            if at.distance_squared(centre) <= radius * radius {
                visit(*at, value);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::plane::in_disc;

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
