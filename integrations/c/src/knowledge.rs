//! What a team knows: its enemies, for a fog of war, and the dangers on the ground.

use crate::*;
use critters::{Danger, Team, TeamKnowledge};
use std::ffi::c_char;

/// An enemy that a team sees, or knew of once.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersSighting {
    /// The enemy.
    pub id: u64,
    /// Where it is, or was last known to be.
    pub at: CrittersVec3,
    /// The tick on which it was last seen, heard or felt.
    pub tick: u32,
    /// The enemy's team.
    pub team: u8,
    /// Whether the team sees it now.
    pub is_in_view: bool,
}

/// A circle of ground that routes should keep out of.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersDanger {
    /// The circle's centre.
    pub at: CrittersVec3,
    /// The circle's radius.
    pub radius: f32,
    /// The metres of detour that one metre through it is worth.
    pub cost: f32,
}

impl From<Danger> for CrittersDanger {
    fn from(danger: Danger) -> Self {
        Self { at: danger.location().into(), radius: units(danger.radius()), cost: danger.cost() }
    }
}

/// Updates a team's knowledge with what it sees now, and gives every enemy that it knows of. Ten calls a second are plenty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_sightings(
    minds: *mut CrittersMinds,
    terrain: *const CrittersTerrain,
    team: u8,
    first: *mut *const CrittersSighting,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, knowledge, loans, .. } = unique("minds", minds)?;
        let terrain = shared("terrain", terrain)?.terrain();
        let known = knowledge.entry(Team::new(team)).or_insert_with_key(|team| TeamKnowledge::new(*team));
        loans.list("sightings", (first, count), |_| {
            known.update(ai, terrain);
            known
                .sightings()
                .map(|it| CrittersSighting {
                    id: it.id.number(),
                    at: it.location.into(),
                    tick: it.tick,
                    team: it.team.number(),
                    is_in_view: it.is_in_view,
                })
                .collect()
        })
    })
}

/// Saves a team's sightings, and gives the bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_save_sightings(
    minds: *mut CrittersMinds,
    team: u8,
    first: *mut *const u8,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { knowledge, loans, .. } = unique("minds", minds)?;
        let team = Team::new(team);
        loans.list("save_sightings", (first, count), |_| {
            knowledge.get(&team).unwrap_or(&TeamKnowledge::new(team)).to_bytes()
        })
    })
}

/// Gives a team the sightings that were saved of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_load_sightings(
    minds: *mut CrittersMinds,
    bytes: *const u8,
    count: u32,
) -> CrittersStatus {
    guard(|| {
        let known = TeamKnowledge::from_bytes(array("bytes", bytes, count)?)?;
        unique("minds", minds)?.knowledge.insert(known.team(), known);
        Ok(())
    })
}

/// Gives the dangers that a team knows of.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_dangers(
    minds: *mut CrittersMinds,
    team: u8,
    first: *mut *const CrittersDanger,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        loans.list("dangers", (first, count), |_| ai.dangers(Team::new(team)).map(Into::into).collect())
    })
}

/// Tells a team of a danger of the game's own, or changes the one of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_danger(
    minds: *mut CrittersMinds,
    team: u8,
    name: *const c_char,
    danger: CrittersDanger,
) -> CrittersStatus {
    guard(|| {
        let minds = unique("minds", minds)?;
        let danger = Danger::new(minds.locate(danger.at), metres(danger.radius), danger.cost);
        Ok(minds.ai.set_danger(Team::new(team), utf8("name", name)?, danger)?)
    })
}

/// Removes a danger that the game has set, and gives whether there was one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_remove_danger(
    minds: *mut CrittersMinds,
    team: u8,
    name: *const c_char,
    result: *mut bool,
) -> CrittersStatus {
    guard(|| give(result, || Ok(unique("minds", minds)?.ai.remove_danger(Team::new(team), utf8("name", name)?))))
}
