//! Changing a grid or a navmesh while the game runs.

use crate::*;
use critters::{Fixtures, Location, Obstacle, Zone};
use std::ffi::c_char;

/// An upright box.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersBox {
    /// One corner.
    pub corner: CrittersVec3,
    /// The opposite corner, before the box is turned.
    pub opposite: CrittersVec3,
    /// The turn about its middle, from the x axis toward the other horizontal one.
    pub degrees: f32,
    /// Whether it is on every floor, whatever its heights. On a grid it always is.
    pub every_floor: bool,
}

/// The obstacle of a body whose species is `solid`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersBuilding {
    /// The body.
    pub id: u64,
    /// The box that it fills.
    pub bounds: CrittersBox,
}

impl CrittersBox {
    fn corners(self, terrain: &CrittersTerrain) -> [Location; 2] {
        let is_flat: bool = self.every_floor || matches!(terrain.ground, Ground::Grid(_));
        [self.corner, self.opposite].map(|corner| if is_flat { corner.flat().into() } else { corner.location() })
    }

    fn of(obstacle: &Obstacle) -> Self {
        let [corner, _, opposite, _] = obstacle.outline();
        let top: f32 = opposite.height().unwrap_or(0.0) + obstacle.height().unwrap_or(0.0);
        Self {
            corner: corner.into(),
            opposite: CrittersVec3::new(opposite.position(), top),
            degrees: 0.0,
            every_floor: obstacle.height().is_none(),
        }
    }
}

unsafe fn edit<T: Send>(terrain: *mut CrittersTerrain, change: impl FnOnce(&mut Fixtures) -> T + Send) -> Checked<T> {
    match &mut unique("terrain", terrain)?.ground {
        Ground::Grid(grid) => Ok(on_threads(|| grid.edit(change))),
        Ground::NavMesh(mesh) => Ok(on_threads(|| mesh.edit(change))),
        Ground::Own(_) => wrong_terrain("grid or navmesh"),
    }
}

/// Adds an obstacle, such as a wall or a closed door, or moves the one of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_obstacle(
    terrain: *mut CrittersTerrain,
    name: *const c_char,
    bounds: CrittersBox,
    see_through: bool,
) -> CrittersStatus {
    guard(|| {
        let [corner, opposite] = bounds.corners(shared("terrain", terrain)?);
        let name = utf8("name", name)?;
        let obstacle = Obstacle::new(corner, opposite).turned(bounds.degrees);
        Ok(edit(terrain, |it| it.set_obstacle(name, if see_through { obstacle.see_through() } else { obstacle }))??)
    })
}

/// Removes an obstacle, and gives whether there was one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_remove_obstacle(
    terrain: *mut CrittersTerrain,
    name: *const c_char,
    result: *mut bool,
) -> CrittersStatus {
    guard(|| {
        let name: &str = utf8("name", name)?;
        give(result, || edit(terrain, |it| it.remove_obstacle(name)))
    })
}

/// Gives the ground in a box a kind, which a species' `speed_on` refers to, or changes the zone of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_zone(
    terrain: *mut CrittersTerrain,
    name: *const c_char,
    kind: *const c_char,
    bounds: CrittersBox,
) -> CrittersStatus {
    guard(|| {
        let [corner, opposite] = bounds.corners(shared("terrain", terrain)?);
        let name = utf8("name", name)?;
        let zone = Zone::new(utf8("kind", kind)?, corner, opposite).turned(bounds.degrees);
        Ok(edit(terrain, |it| it.set_zone(name, zone))??)
    })
}

/// Removes a zone, and gives whether there was one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_remove_zone(
    terrain: *mut CrittersTerrain,
    name: *const c_char,
    result: *mut bool,
) -> CrittersStatus {
    guard(|| {
        let name: &str = utf8("name", name)?;
        give(result, || edit(terrain, |it| it.remove_zone(name)))
    })
}

/// Puts the bodies of `solid` species on a grid or a navmesh. Call it before each tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_place_buildings(
    terrain: *mut CrittersTerrain,
    minds: *const CrittersMinds,
) -> CrittersStatus {
    guard(|| {
        let ai = &shared("minds", minds)?.ai;
        Ok(edit(terrain, |it| it.set_buildings(ai.buildings()))??)
    })
}

/// Gives the bodies of `solid` species, to put them on the game's own terrain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_buildings(
    minds: *mut CrittersMinds,
    first: *mut *const CrittersBuilding,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        loans.list("buildings", (first, count), |_| {
            ai.buildings().map(|(id, it)| CrittersBuilding { id: id.number(), bounds: CrittersBox::of(&it) }).collect()
        })
    })
}

/// Adds triangles to a navmesh, such as a part of the world that has streamed in, or replaces the piece of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_piece(
    terrain: *mut CrittersTerrain,
    name: *const c_char,
    corners: *const CrittersVec3,
    triangle_count: u32,
) -> CrittersStatus {
    guard(|| {
        let mesh = unique("terrain", terrain)?.navmesh_mut()?;
        let name = utf8("name", name)?;
        let piece = level(corners, triangle_count)?;
        Ok(on_threads(|| mesh.set_piece(name, &piece))?)
    })
}

/// Takes a piece out of a navmesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_remove_piece(terrain: *mut CrittersTerrain, name: *const c_char) -> CrittersStatus {
    guard(|| {
        let mesh = unique("terrain", terrain)?.navmesh_mut()?;
        let name = utf8("name", name)?;
        Ok(on_threads(|| mesh.remove_piece(name))?)
    })
}

/// Opens or closes a door that a level's file has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_door(
    terrain: *mut CrittersTerrain,
    name: *const c_char,
    open: bool,
) -> CrittersStatus {
    guard(|| {
        let mesh = unique("terrain", terrain)?.navmesh_mut()?;
        let name = utf8("name", name)?;
        Ok(on_threads(|| mesh.set_door(name, open))?)
    })
}
