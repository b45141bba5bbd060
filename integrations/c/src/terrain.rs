//! Making, saving and freeing terrains.

use crate::*;
use critters::{Agent, Cell, Grid, Level, Link, NavMesh, Terrain};
use std::ffi::c_char;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// A grid, a navmesh, or a terrain of the game's own.
pub struct CrittersTerrain {
    pub(crate) ground: Ground,
    pub(crate) loans: Loans,
}

#[derive(Clone)]
pub(crate) enum Ground {
    Grid(Grid),
    NavMesh(NavMesh),
    Own(CrittersTerrainCallbacks),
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

impl CrittersLink {
    unsafe fn read(&self) -> Checked<Link> {
        let link = Link::new(self.start.location(), self.end.location(), utf8("kind", self.kind)?);
        Ok(if self.both_ways { link.both_ways() } else { link })
    }
}

impl CrittersTerrain {
    pub(crate) fn terrain(&self) -> &dyn Terrain {
        match &self.ground {
            Ground::Grid(grid) => grid,
            Ground::NavMesh(mesh) => mesh,
            Ground::Own(callbacks) => callbacks,
        }
    }

    pub(crate) fn navmesh(&self) -> Checked<&NavMesh> {
        if let Ground::NavMesh(mesh) = &self.ground { Ok(mesh) } else { wrong_terrain("navmesh") }
    }

    pub(crate) fn navmesh_mut(&mut self) -> Checked<&mut NavMesh> {
        if let Ground::NavMesh(mesh) = &mut self.ground { Ok(mesh) } else { wrong_terrain("navmesh") }
    }

    fn change_links(&mut self, change: impl FnOnce(&[Link]) -> Vec<Link>) -> Checked {
        match &mut self.ground {
            Ground::Grid(grid) => Ok(grid.set_links(change(grid.links()))?),
            Ground::NavMesh(mesh) => Ok(mesh.set_links(change(mesh.links()))?),
            Ground::Own(_) => wrong_terrain("grid or navmesh"),
        }
    }
}

/// Refuses a call that needs another kind of terrain.
pub(crate) fn wrong_terrain<T>(kind: &str) -> Checked<T> {
    invalid(format!("this terrain is no {kind}"))
}

impl Ground {
    pub fn into_handle(self) -> *mut CrittersTerrain {
        handle(CrittersTerrain { ground: self, loans: Loans::default() })
    }
}

/// A level from three corners for each triangle.
pub(crate) unsafe fn level(corners: *const CrittersVec3, triangle_count: u32) -> Checked<Level> {
    Ok(Level::new(
        array("corners", corners.cast::<[CrittersVec3; 3]>(), triangle_count)?.iter().copied().map(triangle),
    )?)
}

/// The share of the latest bake that is done, as the bits of an `f32`.
static PROGRESS: AtomicU32 = AtomicU32::new(0);

pub(crate) fn bake(level: &Level, agents: Vec<Agent>) -> Checked<NavMesh> {
    PROGRESS.store(0, Relaxed);
    let mesh: NavMesh =
        on_threads(|| NavMesh::bake_with_progress(level, agents, |share| PROGRESS.store(share.to_bits(), Relaxed)))?;
    PROGRESS.store(1_f32.to_bits(), Relaxed);
    Ok(mesh)
}

pub(crate) fn agents(minds: &CrittersMinds) -> Vec<Agent> {
    minds.ai.bestiary().all_species().map(|(name, species)| Agent::new(name, species)).collect()
}

/// Makes a grid from lines of text, where `.` is open, `#` is wall and `~` is water. Its first cell lies at the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_grid_new(rows: *const c_char, made: *mut *mut CrittersTerrain) -> CrittersStatus {
    guard(|| {
        let grid = Grid::from_rows(utf8("rows", rows)?.lines())?;
        output("made", made)?.write(Ground::Grid(grid).into_handle());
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
    guard(|| match &mut unique("terrain", terrain)?.ground {
        Ground::Grid(grid) => {
            Ok(grid.set_cell(x, z, choice("cell", cell, &[Cell::Ground, Cell::Wall, Cell::Water])?)?)
        }
        _ => wrong_terrain("grid, and so has no cells"),
    })
}

/// Bakes a navmesh for every species of the minds, from three corners for each triangle. They are wound as
/// `critters_set_axes` says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_navmesh_new(
    minds: *const CrittersMinds,
    corners: *const CrittersVec3,
    triangle_count: u32,
    made: *mut *mut CrittersTerrain,
) -> CrittersStatus {
    guard(|| {
        let level = level(corners, triangle_count)?;
        let agents = agents(shared("minds", minds)?);
        give(made, || Ok(Ground::NavMesh(bake(&level, agents)?).into_handle()))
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
        let links: Vec<Link> = array("links", links, count)?.iter().map(|link| link.read()).collect::<Checked<_>>()?;
        unique("terrain", terrain)?.change_links(|_| links)
    })
}

/// Frees a terrain. A null pointer is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_terrain_free(terrain: *mut CrittersTerrain) {
    free(terrain);
}

/// Says that the next tick gets another terrain than the last, so that creatures check their routes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_report_new_terrain(minds: *mut CrittersMinds) -> CrittersStatus {
    guard(|| {
        unique("minds", minds)?.ai.report_new_terrain();
        Ok(())
    })
}

/// Gives the share of the latest bake that is done, from 0 to 1. Any thread may ask while another bakes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_baking_progress(result: *mut f32) -> CrittersStatus {
    guard(|| give(result, || Ok(f32::from_bits(PROGRESS.load(Relaxed)))))
}

/// Adds a link that takes some bodies at once in a fixed time, such as a lift. A `capacity` or `seconds` of 0 means the usual.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_terrain_add_link(
    terrain: *mut CrittersTerrain,
    link: CrittersLink,
    capacity: u32,
    seconds: f32,
) -> CrittersStatus {
    guard(|| {
        let link: Link = link.read()?;
        let link: Link = if capacity == 0 { link } else { link.with_capacity(capacity) };
        let link: Link = if seconds == 0.0 { link } else { link.with_duration(seconds) };
        unique("terrain", terrain)?.change_links(|old| [old, &[link]].concat())
    })
}

/// Copies a terrain, which is cheap enough for rollback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_terrain_clone(
    terrain: *const CrittersTerrain,
    result: *mut *mut CrittersTerrain,
) -> CrittersStatus {
    guard(|| give(result, || Ok(shared("terrain", terrain)?.ground.clone().into_handle())))
}

/// Saves a grid or a baked navmesh with all its changes, and gives the bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_terrain_save(
    terrain: *mut CrittersTerrain,
    first: *mut *const u8,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersTerrain { ground, loans } = unique("terrain", terrain)?;
        let bytes: Vec<u8> = match ground {
            Ground::Grid(grid) => serde_json::to_vec(grid).or_else(|why| invalid(why.to_string()))?,
            Ground::NavMesh(mesh) => on_threads(|| mesh.to_bytes()),
            Ground::Own(_) => return wrong_terrain("grid or navmesh"),
        };
        loans.list("terrain_save", (first, count), |_| bytes)
    })
}

/// Makes a terrain from a save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_terrain_load(
    bytes: *const u8,
    count: u32,
    result: *mut *mut CrittersTerrain,
) -> CrittersStatus {
    guard(|| {
        let bytes: &[u8] = array("bytes", bytes, count)?;
        let ground: Ground = if bytes.starts_with(b"{") {
            Ground::Grid(serde_json::from_slice(bytes).map_err(|why| critters::Error::Unreadable(why.to_string()))?)
        } else {
            Ground::NavMesh(on_threads(|| NavMesh::from_bytes(bytes))?)
        };
        give(result, || Ok(ground.into_handle()))
    })
}
