//! Giving bodies statuses, taking them away, and reading them.

use crate::*;
use std::ffi::c_char;

/// One of a body's statuses.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersBodyStatus {
    /// The body that gave it.
    pub by: u64,
    /// The status's name.
    pub name: *const c_char,
    /// Seconds until it ends, which is infinite if it lasts until it is removed.
    pub seconds_left: f32,
    /// The damage that it can still absorb.
    pub absorbs: f32,
}

/// Gives a body a status for some seconds, or if those are infinite until it is removed. `by` may be `CRITTERS_NOBODY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_apply_status(
    minds: *mut CrittersMinds,
    id: u64,
    name: *const c_char,
    seconds: f32,
    by: u64,
) -> CrittersStatus {
    guard(|| {
        Ok(unique("minds", minds)?.ai.apply_status(
            read_id(id)?,
            utf8("name", name)?,
            Some(seconds).filter(|it| *it != f32::INFINITY),
            optional_id(by),
        )?)
    })
}

/// Multiplies a body's speed and damage for some seconds, as a `Boost` item does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_boost(
    minds: *mut CrittersMinds,
    id: u64,
    speed: f32,
    damage: f32,
    seconds: f32,
) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.boost(read_id(id)?, speed, damage, seconds)?))
}

/// Takes a status from a body, and gives whether the body had it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_remove_status(
    minds: *mut CrittersMinds,
    id: u64,
    name: *const c_char,
    result: *mut bool,
) -> CrittersStatus {
    guard(|| give(result, || Ok(unique("minds", minds)?.ai.remove_status(read_id(id)?, utf8("name", name)?)?)))
}

/// Gives a body's statuses, the oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_statuses(
    minds: *mut CrittersMinds,
    id: u64,
    first: *mut *const CrittersBodyStatus,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        let statuses = ai.statuses(read_id(id)?);
        loans.list("statuses", (first, count), |texts| {
            statuses
                .map(|it| CrittersBodyStatus {
                    by: it.by.number(),
                    name: texts.keep(it.name),
                    seconds_left: it.seconds_left.unwrap_or(f32::INFINITY),
                    absorbs: it.absorbs.unwrap_or(0.0),
                })
                .collect()
        })
    })
}
