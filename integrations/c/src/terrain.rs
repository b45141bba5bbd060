//! Grids and navmeshes.

use crate::CrittersMinds;
use crate::boundary::{Checked, CrittersStatus, CrittersVec3, array, choice, guard, output, shared, unique, utf8};
use critters::{Agent, Cell, Grid, Level, Link, NavMesh, Terrain};
use std::ffi::c_char;

/// A grid or a navmesh.
pub struct CrittersTerrain(Ground);

/// The two sorts of terrain that a game can make through the C interface.
enum Ground {
    Grid(Grid),
    NavMesh(NavMesh),
}

/// A cell of a grid.
#[repr(u32)]
pub enum CrittersCell {
    /// Open ground, which stops nothing.
    Ground = 0,
    /// A wall, which stops bodies, sight and shots.
    Wall = 1,
    /// Water, which stops only bodies.
    Water = 2,
}

/// A jump, a drop or a ladder, for the species that list its kind.
#[repr(C)]
pub struct CrittersLink {
    /// Where the link starts.
    pub start: CrittersVec3,
    /// Where the link ends.
    pub end: CrittersVec3,
    /// The link's kind, which can be any name.
    pub kind: *const c_char,
    /// Whether the link can also be taken from its end to its start.
    pub both_ways: bool,
}

impl CrittersTerrain {
    pub(crate) fn terrain(&self) -> &dyn Terrain {
        match &self.0 {
            Ground::Grid(grid) => grid,
            Ground::NavMesh(mesh) => mesh,
        }
    }
}

fn handle(ground: Ground) -> *mut CrittersTerrain {
    Box::into_raw(Box::new(CrittersTerrain(ground)))
}

/// Makes a grid from lines of text, where `.` is open, `#` is wall and `~` is water. Its first cell lies at the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_grid_new(rows: *const c_char, made: *mut *mut CrittersTerrain) -> CrittersStatus {
    guard(|| {
        let grid = Grid::from_rows(utf8("rows", rows)?.lines())?;
        output("made", made)?.write(handle(Ground::Grid(grid)));
        Ok(())
    })
}

/// Changes one cell of a grid to a `CrittersCell`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_grid_set_cell(
    terrain: *mut CrittersTerrain,
    x: u32,
    z: u32,
    cell: u32,
) -> CrittersStatus {
    guard(|| match &mut unique("terrain", terrain)?.0 {
        Ground::Grid(grid) => {
            Ok(grid.set_cell(x, z, choice("cell", cell, &[Cell::Ground, Cell::Wall, Cell::Water])?)?)
        }
        Ground::NavMesh(_) => Err(critters::Error::Invalid("a navmesh has no cells".to_owned()).into()),
    })
}

/// Bakes a navmesh for every species of the minds, from three corners for each triangle. For a floor with the corners
/// a, b and c, the cross product of b - a and c - a has a positive y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_navmesh_new(
    minds: *const CrittersMinds,
    corners: *const CrittersVec3,
    triangle_count: u32,
    made: *mut *mut CrittersTerrain,
) -> CrittersStatus {
    guard(|| {
        let (made, triangles) =
            (output("made", made)?, array("corners", corners.cast::<[[f32; 3]; 3]>(), triangle_count)?);
        let agents = shared("minds", minds)?.ai.bestiary().all_species().map(|(name, it)| Agent::new(name, it));
        made.write(handle(Ground::NavMesh(NavMesh::bake(&Level::new(triangles.iter().copied())?, agents)?)));
        Ok(())
    })
}

/// Replaces the links of a terrain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_terrain_set_links(
    terrain: *mut CrittersTerrain,
    links: *const CrittersLink,
    count: u32,
) -> CrittersStatus {
    guard(|| {
        let read = |it: &CrittersLink| {
            let link = Link::new(it.start.location(), it.end.location(), utf8("kind", it.kind)?);
            Ok(if it.both_ways { link.both_ways() } else { link })
        };
        let links = array("links", links, count)?.iter().map(read).collect::<Checked<Vec<Link>>>()?;
        match &mut unique("terrain", terrain)?.0 {
            Ground::Grid(grid) => Ok(grid.set_links(links)?),
            Ground::NavMesh(mesh) => Ok(mesh.set_links(links)?),
        }
    })
}

/// Frees a terrain. A null pointer is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_terrain_free(terrain: *mut CrittersTerrain) {
    if !terrain.is_null() {
        drop(Box::from_raw(terrain));
    }
}

/// Says that the next tick gets another terrain than the last, so that creatures check their routes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_report_new_terrain(minds: *mut CrittersMinds) -> CrittersStatus {
    guard(|| {
        unique("minds", minds)?.ai.report_new_terrain();
        Ok(())
    })
}
