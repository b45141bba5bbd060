//! What a map file gives, whatever its format.

use crate::base::Name;
use crate::terrain::Grid;
use glam::Vec2;
use std::collections::BTreeMap;

/// The ground, and the places and routes that are drawn on it.
pub(in crate::files) struct Map {
    pub grid: Grid,
    pub places: BTreeMap<Name, Vec<Vec2>>,
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        Self { grid, places: BTreeMap::new() }
    }
}
