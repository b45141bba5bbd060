//! Making, ticking, saving and freeing the minds.

use crate::boundary::{CrittersStatus, array, guard, output, shared, unique, utf8};
use crate::list::List;
use crate::{CrittersEvent, CrittersIntent, CrittersShape, CrittersStroke, CrittersTerrain};
use critters::{Ai, Settings};
use std::ffi::c_char;

/// The minds of all creatures in a game.
pub struct CrittersMinds {
    pub(crate) ai: Ai,
    pub(crate) intents: List<CrittersIntent>,
    pub(crate) events: List<CrittersEvent>,
    pub(crate) shapes: List<CrittersShape>,
    pub(crate) strokes: List<CrittersStroke>,
    save: List<u8>,
}

fn handle(ai: Ai) -> *mut CrittersMinds {
    Box::into_raw(Box::new(CrittersMinds {
        ai,
        intents: Default::default(),
        events: Default::default(),
        shapes: Default::default(),
        strokes: Default::default(),
        save: Default::default(),
    }))
}

/// Makes minds from the text of a `Bestiary(...)` that includes no file. They tick from 5 to 1,000 times a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_minds_new(
    bestiary: *const c_char,
    seed: u64,
    tick_rate: u32,
    made: *mut *mut CrittersMinds,
) -> CrittersStatus {
    guard(|| {
        let bestiary = utf8("bestiary", bestiary)?.parse()?;
        let settings = Settings::default().tick_rate(tick_rate);
        output("made", made)?.write(handle(Ai::with_settings(bestiary, seed, &settings)?));
        Ok(())
    })
}

/// Frees the minds, and every array and text that they have given out. A null pointer is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_minds_free(minds: *mut CrittersMinds) {
    if !minds.is_null() {
        drop(Box::from_raw(minds));
    }
}

/// Swaps the species and behaviours, as a hot reload does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_bestiary(minds: *mut CrittersMinds, bestiary: *const c_char) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.set_bestiary(utf8("bestiary", bestiary)?.parse()?)?))
}

/// Lets every creature think once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_tick(minds: *mut CrittersMinds, terrain: *const CrittersTerrain) -> CrittersStatus {
    guard(|| {
        unique("minds", minds)?.ai.tick(shared("terrain", terrain)?.terrain());
        Ok(())
    })
}

/// A hash of the whole state, which is the same for the same calls on any platform and from any language.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_hash(minds: *const CrittersMinds, hash: *mut u64) -> CrittersStatus {
    guard(|| {
        output("hash", hash)?.write(shared("minds", minds)?.ai.hash());
        Ok(())
    })
}

/// Saves the minds, and gives the bytes, which the library owns. A save holds the bestiary and keeps every id, but does
/// not hold the terrain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_save(
    minds: *mut CrittersMinds,
    first: *mut *const u8,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, save, .. } = unique("minds", minds)?;
        save.lend(first, count, |bytes, _| *bytes = ai.to_bytes())
    })
}

/// Makes minds from a save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_load(bytes: *const u8, count: u32, made: *mut *mut CrittersMinds) -> CrittersStatus {
    guard(|| {
        let ai = Ai::from_bytes(array("bytes", bytes, count)?, &Settings::default())?;
        output("made", made)?.write(handle(ai));
        Ok(())
    })
}
