//! Where bodies are moving or being hit, so that creatures who sleep there wake up.

use super::species::CompiledSpecies;
use crate::base::{CellBlock, WrappedGrid};
use glam::Vec2;

/// A coarse map of the places where something stirs. It may take a quiet place for a busy one, but never the reverse.
#[derive(Clone, Debug, Default)]
pub(crate) struct CommotionMap {
    grid: WrappedGrid,
    is_marked: Vec<bool>,
    has_marks: bool,
    /// A sleeper is disturbed by what happens within this many cells.
    reach: f32,
}

impl CommotionMap {
    /// Clears the map, and sizes it for a number of bodies.
    pub(super) fn begin(&mut self, all_species: &[CompiledSpecies], count: usize) {
        /// The reach in radii of the widest species. Nobody further off has to make way.
        const REACH_IN_RADII: f32 = 3.0;
        const MIN_REACH: f32 = 1.25;
        let widest: f32 = all_species.iter().map(|species| species.def.radius).fold(0.0, f32::max);
        self.reach = (REACH_IN_RADII * widest).max(MIN_REACH);
        self.grid = WrappedGrid::new(2.0 * self.reach, 2 * count);
        self.is_marked.clear();
        self.is_marked.resize(self.grid.cell_count(), false);
        self.has_marks = false;
    }

    #[inline]
    pub(super) fn mark(&mut self, at: Vec2) {
        self.is_marked[self.grid.index_of(at)] = true;
        self.has_marks = true;
    }

    /// Whether a creature that sleeps at a point may be disturbed.
    #[inline]
    pub fn is_near(&self, at: Vec2) -> bool {
        self.has_marks && {
            // Cells are twice as wide as the reach, so the reach touches two of them each way.
            let CellBlock { left, top, .. } = self.grid.block(at, self.reach);
            [(0, 0), (1, 0), (0, 1), (1, 1)].iter().any(|(x, y)| self.is_marked[self.grid.index(left + x, top + y)])
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::plane::in_disc;

    #[test]
    fn a_mark_disturbs_every_point_within_reach_and_none_far_off() {
        let mut rng = rand_pcg::Pcg32::new(1, 1);
        let mut map = CommotionMap::default();
        for _ in 0..500 {
            let at = in_disc(&mut rng) * 300.0;
            map.begin(&[], 100);
            map.mark(at);
            assert!(map.is_near(at + in_disc(&mut rng) * map.reach));
            assert!(!map.is_near(at + Vec2::new(8.0, 0.0)));
        }
    }
}
