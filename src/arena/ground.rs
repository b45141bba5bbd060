//! The map of a match: a grid, or a level.

use crate::base::{Error, Location};
#[cfg(feature = "navmesh")]
use crate::terrain::NavMesh;
use crate::terrain::{Agent, Cell, Fixtures, Grid, Link, Navigator, Terrain};

/// The map of a match: a flat grid, or a 3D level's navmesh.
#[derive(Clone, Debug)]
pub(crate) enum ArenaTerrain {
    Grid(Grid),
    #[cfg(feature = "navmesh")]
    Level(NavMesh),
}

impl ArenaTerrain {
    #[inline]
    pub fn terrain(&self) -> &dyn Terrain {
        match self {
            Self::Grid(grid) => grid,
            #[cfg(feature = "navmesh")]
            Self::Level(mesh) => mesh,
        }
    }

    pub fn is_flat(&self) -> bool {
        matches!(self, Self::Grid(_))
    }

    /// The grid, or `None` for a level.
    pub fn grid(&self) -> Option<&Grid> {
        match self {
            Self::Grid(grid) => Some(grid),
            #[cfg(feature = "navmesh")]
            Self::Level(_) => None,
        }
    }

    pub fn links(&self) -> &[Link] {
        match self {
            Self::Grid(grid) => grid.links(),
            #[cfg(feature = "navmesh")]
            Self::Level(mesh) => mesh.links(),
        }
    }

    pub fn fixtures(&self) -> &Fixtures {
        match self {
            Self::Grid(grid) => grid.fixtures(),
            #[cfg(feature = "navmesh")]
            Self::Level(mesh) => mesh.fixtures(),
        }
    }

    pub fn edit<R>(&mut self, change: impl FnOnce(&mut Fixtures) -> R) -> R {
        match self {
            Self::Grid(grid) => grid.edit(change),
            #[cfg(feature = "navmesh")]
            Self::Level(mesh) => mesh.edit(change),
        }
    }

    pub fn set_links(&mut self, links: Vec<Link>) -> Result<(), Error> {
        match self {
            Self::Grid(grid) => grid.set_links(links),
            #[cfg(feature = "navmesh")]
            Self::Level(mesh) => mesh.set_links(links),
        }
    }

    /// Opens or closes a door. On a grid, `cells` gives each of the door's cells and what it becomes.
    #[cfg_attr(not(feature = "navmesh"), expect(unused_variables))]
    pub fn set_door(
        &mut self,
        name: &str,
        open: bool,
        mut cells: impl Iterator<Item = ([u32; 2], Cell)>,
    ) -> Result<(), Error> {
        match self {
            Self::Grid(grid) => cells.try_for_each(|([x, y], cell)| grid.set_cell(x, y, cell)),
            #[cfg(feature = "navmesh")]
            Self::Level(mesh) => mesh.set_door(name, open),
        }
    }

    /// Replaces the map with `other` and raises its revision, unless the two are identical grids.
    pub fn replace(&mut self, other: Self) {
        if !self.grid().zip(other.grid()).is_some_and(|(old, new)| old.is_like(new)) {
            *self = other.at_revision(self.terrain().revision() + 1);
        }
    }

    /// This map with its revision set to one that was saved.
    pub fn at_revision(self, revision: u64) -> Self {
        match self {
            Self::Grid(grid) => Self::Grid(grid.at_revision(revision)),
            #[cfg(feature = "navmesh")]
            Self::Level(mesh) => Self::Level(mesh.at_revision(revision)),
        }
    }

    /// The heights of the floors at a point, the lowest first. A grid has none.
    #[cfg_attr(not(feature = "navmesh"), expect(unused_variables))]
    pub fn floors(&self, at: Location) -> Vec<f32> {
        match self {
            Self::Grid(_) => Vec::new(),
            #[cfg(feature = "navmesh")]
            Self::Level(mesh) => mesh.floors(at.xy),
        }
    }

    /// Where a body is that is put at a place on the ground: in the air above that, if it flies.
    pub fn aloft(&self, agent: &Agent, ground: Location) -> Location {
        let Some(cruise) = agent.flies() else { return ground };
        let navigator = Navigator { terrain: self.terrain(), agent };
        let floor: f32 = ground.to_3d().z;
        Location::new(ground.xy, navigator.altitude(ground, ground, floor + cruise).unwrap_or(floor))
    }

    /// Moves a point of the navmesh onto the level's real surface. On a grid, the point loses its height.
    pub fn settle(&self, at: Location) -> Location {
        match self {
            Self::Grid(_) => at.xy.into(),
            #[cfg(feature = "navmesh")]
            Self::Level(mesh) => mesh.settle(at),
        }
    }
}
