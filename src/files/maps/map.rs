//! The contents of a map file, whatever its format.

use crate::base::{Location, Name};
use crate::terrain::Grid;
use std::collections::BTreeMap;

/// A map as read from a file: its ground, and the named places and routes that are drawn on it.
pub(in crate::files) struct MapFile {
    pub ground: MapGround,
    pub places: BTreeMap<Name, Vec<Location>>,
}

/// The ground of a map file: a grid, or a 3D level that has not been baked yet.
pub(in crate::files) enum MapGround {
    Grid(Grid),
    #[cfg(feature = "navmesh")]
    Level(crate::terrain::Level),
}

impl From<Grid> for MapFile {
    fn from(grid: Grid) -> Self {
        Self { ground: MapGround::Grid(grid), places: BTreeMap::new() }
    }
}
