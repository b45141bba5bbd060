//! How well a team fights, and how many may attack one body at once.

use crate::*;
use critters::{Difficulty, Team};

/// How well a team's creatures fight. Both factors are 1 at first.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersDifficulty {
    /// The factor on how well they aim.
    pub accuracy: f32,
    /// The factor on how long they take to react.
    pub reaction_time: f32,
}

/// Sets how well a team's creatures fight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_difficulty(
    minds: *mut CrittersMinds,
    team: u8,
    difficulty: CrittersDifficulty,
) -> CrittersStatus {
    guard(|| {
        let difficulty =
            Difficulty::default().with_accuracy(difficulty.accuracy).with_reaction_time(difficulty.reaction_time);
        Ok(unique("minds", minds)?.ai.set_difficulty(Team::new(team), difficulty)?)
    })
}

/// Gives how well a team's creatures fight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_difficulty(
    minds: *const CrittersMinds,
    team: u8,
    result: *mut CrittersDifficulty,
) -> CrittersStatus {
    guard(|| {
        let it = shared("minds", minds)?.ai.difficulty(Team::new(team));
        give(result, || Ok(CrittersDifficulty { accuracy: it.accuracy(), reaction_time: it.reaction_time() }))
    })
}

/// Sets how many creatures may attack a body at once. With a negative number, its species' `max_attackers` holds again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_max_attackers(minds: *mut CrittersMinds, id: u64, most: i32) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.set_max_attackers(read_id(id)?, most.try_into().ok())?))
}

/// Gives the creatures that have a turn at attacking a body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_attackers(
    minds: *mut CrittersMinds,
    id: u64,
    first: *mut *const u64,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        let id = read_id(id)?;
        loans.list("attackers", (first, count), |_| ai.attackers(id).map(Numbered::number).collect())
    })
}
