//! Asking a terrain what creatures ask it.

use crate::*;
use critters::{Agent, Line, Location, Passage};
use std::ffi::c_char;

/// A corner of a route, or of a navmesh's polygon.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersCorner {
    /// The kind of the link from the corner to the next, or an empty text.
    pub link: *const c_char,
    /// The corner.
    pub at: CrittersVec3,
    /// Whether a route or a polygon starts with it.
    pub is_first: bool,
}

unsafe fn agent(minds: *const CrittersMinds, species: *const c_char) -> Checked<Agent> {
    let name: &str = utf8("species", species)?;
    Ok(Agent::new(name, species_of(&shared("minds", minds)?.ai, name)?))
}

/// The locations of two points from the game, unless one is too far out for a terrain to answer.
fn ends(points: [CrittersVec3; 2]) -> Checked<[Location; 2]> {
    const FARTHEST: f32 = 1e6;
    let is_sane = |point: &CrittersVec3| [point.x, point.y, point.z].iter().all(|it| metres(*it).abs() <= FARTHEST);
    if points.iter().all(is_sane) {
        Ok(points.map(CrittersVec3::location))
    } else {
        invalid("a point must be finite, and within 1,000 km".to_owned())
    }
}

unsafe fn passage(minds: *const CrittersMinds, species: *const c_char, points: [CrittersVec3; 2]) -> Checked<Passage> {
    let agent = agent(minds, species)?;
    let [start, end] = ends(points)?;
    Ok(Passage::new(start, end, agent.radius()).by(agent))
}

/// Gives whether a body of a species can go in a straight line, or stand at a point if the two are equal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_can_move(
    terrain: *const CrittersTerrain,
    minds: *const CrittersMinds,
    species: *const c_char,
    start: CrittersVec3,
    end: CrittersVec3,
    result: *mut bool,
) -> CrittersStatus {
    guard(|| {
        give(result, || Ok(shared("terrain", terrain)?.terrain().can_move(passage(minds, species, [start, end])?)))
    })
}

/// Gives where a body ends up if it walks in a straight line, unless it cannot. This keeps bodies on the floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_walk(
    terrain: *const CrittersTerrain,
    minds: *const CrittersMinds,
    species: *const c_char,
    start: CrittersVec3,
    end: CrittersVec3,
    result: *mut CrittersSpot,
) -> CrittersStatus {
    guard(|| {
        let step: Passage = passage(minds, species, [start, end])?;
        let on_any_floor = Passage::new(step.start(), step.to(), step.radius()).by(*step.agent());
        give(result, || Ok(shared("terrain", terrain)?.terrain().walk(on_any_floor).into()))
    })
}

/// Gives the point nearest to `end` that a body can reach from `start` and stand on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_snap(
    terrain: *const CrittersTerrain,
    minds: *const CrittersMinds,
    species: *const c_char,
    start: CrittersVec3,
    end: CrittersVec3,
    result: *mut CrittersSpot,
) -> CrittersStatus {
    guard(|| {
        give(result, || Ok(shared("terrain", terrain)?.terrain().snap(passage(minds, species, [start, end])?).into()))
    })
}

/// Gives the corners of a route after its start. There are none if there is no way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_find_route(
    terrain: *mut CrittersTerrain,
    minds: *const CrittersMinds,
    species: *const c_char,
    start: CrittersVec3,
    end: CrittersVec3,
    first: *mut *const CrittersCorner,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let route = shared("terrain", terrain)?.terrain().route(passage(minds, species, [start, end])?);
        let link = |nth: usize| route.links().find(|(corner, _)| *corner == nth).map_or("", |(_, kind)| kind);
        unique("terrain", terrain)?.loans.list("find_route", (first, count), |texts| {
            route
                .locations()
                .enumerate()
                .map(|(nth, at)| CrittersCorner { link: texts.keep(link(nth)), at: at.into(), is_first: nth == 0 })
                .collect()
        })
    })
}

/// Gives whether nothing blocks the view between two points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_can_see(
    terrain: *const CrittersTerrain,
    start: CrittersVec3,
    end: CrittersVec3,
    result: *mut bool,
) -> CrittersStatus {
    guard(|| {
        let [start, end] = ends([start, end])?;
        give(result, || Ok(shared("terrain", terrain)?.terrain().can_see(Line::new(start, end))))
    })
}

/// Gives whether nothing stops a shot between two points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_can_shoot(
    terrain: *const CrittersTerrain,
    start: CrittersVec3,
    end: CrittersVec3,
    result: *mut bool,
) -> CrittersStatus {
    guard(|| {
        let [start, end] = ends([start, end])?;
        give(result, || Ok(shared("terrain", terrain)?.terrain().can_shoot(Line::new(start, end))))
    })
}

/// Gives the floor of a navmesh under a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_floor_under(
    terrain: *const CrittersTerrain,
    at: CrittersVec3,
    result: *mut CrittersSpot,
) -> CrittersStatus {
    guard(|| give(result, || Ok(shared("terrain", terrain)?.navmesh()?.floor_under(ends([at; 2])?[0]).into())))
}

/// Gives where a line first meets a navmesh's level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_cast(
    terrain: *const CrittersTerrain,
    start: CrittersVec3,
    end: CrittersVec3,
    result: *mut CrittersSpot,
) -> CrittersStatus {
    guard(|| {
        let [start, end] = ends([start, end])?;
        give(result, || Ok(shared("terrain", terrain)?.navmesh()?.cast(start, end).into()))
    })
}

/// Gives the corners of the polygons on which a species can walk, one polygon after another. Draw them to check a bake.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_polygons(
    terrain: *mut CrittersTerrain,
    minds: *const CrittersMinds,
    species: *const c_char,
    first: *mut *const CrittersCorner,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let polygons: Vec<Vec<Location>> =
            shared("terrain", terrain)?.navmesh()?.polygons(&agent(minds, species)?).collect();
        let corners = polygons.into_iter().flat_map(|polygon| polygon.into_iter().enumerate());
        unique("terrain", terrain)?.loans.list("polygons", (first, count), |texts| {
            corners
                .map(|(nth, at)| CrittersCorner { link: texts.keep(""), at: at.into(), is_first: nth == 0 })
                .collect()
        })
    })
}

/// Gives the named places that a level's file has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_level_places(
    terrain: *mut CrittersTerrain,
    first: *mut *const CrittersPlace,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let level = shared("terrain", terrain)?.navmesh()?.level().clone();
        unique("terrain", terrain)?.loans.list("level_places", (first, count), |texts| {
            level.places().map(|(name, at)| CrittersPlace { name: texts.keep(name), at: at.into() }).collect()
        })
    })
}
