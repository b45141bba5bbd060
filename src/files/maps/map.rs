//! What a map file gives, whatever its format.

use crate::base::{Location, Name};
use crate::terrain::Grid;
use std::collections::BTreeMap;

/// The ground, and the places and routes that are drawn on it.
pub(in crate::files) struct Map {
    pub layout: Layout,
    pub places: BTreeMap<Name, Vec<Location>>,
}

pub(in crate::files) enum Layout {
    Grid(Grid),
    #[cfg(feature = "navmesh")]
    Level(crate::terrain::Level),
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        Self { layout: Layout::Grid(grid), places: BTreeMap::new() }
    }
}
