//! What scripts know by name: squads, places, facts, signals and actions.

use crate::*;
use critters::Progress;
use std::ffi::c_char;

/// A name, with a number whose meaning the function gives.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersNamed {
    /// The name.
    pub name: *const c_char,
    /// The number.
    pub value: f32,
}

/// One point of a named place or route.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersPlace {
    /// The name of the place. The points of a route follow each other.
    pub name: *const c_char,
    /// The point.
    pub at: CrittersVec3,
}

/// An `Action` step that waits for `critters_answer`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersAction {
    /// The creature.
    pub id: u64,
    /// The action's name.
    pub name: *const c_char,
    /// Seconds since it was asked for.
    pub elapsed: f32,
    /// The step's `place`.
    pub place: CrittersSpot,
}

/// A step that has started or failed, or a rule that has fired.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersStepReport {
    /// A member of the group that runs it.
    pub member: u64,
    /// The file in which it is written.
    pub file: *const c_char,
    /// Why the step has failed, or an empty text.
    pub failure: *const c_char,
    /// The line on which it is written.
    pub line: u32,
    /// Whether it is a rule.
    pub is_a_rule: bool,
}

/// Gives the living members of a squad.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_squad(
    minds: *mut CrittersMinds,
    name: *const c_char,
    first: *mut *const u64,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        let members = ai.squad(utf8("name", name)?);
        loans.list("squad", (first, count), |_| members.iter().map(|id| id.number()).collect())
    })
}

/// Gives the points of all named places.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_places(
    minds: *mut CrittersMinds,
    first: *mut *const CrittersPlace,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        let points = ai.places().flat_map(|(name, points)| points.iter().map(move |at| (name, *at)));
        loans.list("places", (first, count), |texts| {
            points.map(|(name, at)| CrittersPlace { name: texts.keep(name), at: at.into() }).collect()
        })
    })
}

/// Gives a body's own facts with their values, or with `CRITTERS_NOBODY` the shared ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_facts(
    minds: *mut CrittersMinds,
    owner: u64,
    first: *mut *const CrittersNamed,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        loans.list("facts", (first, count), |texts| {
            ai.facts(optional_id(owner)).map(|(name, value)| CrittersNamed { name: texts.keep(name), value }).collect()
        })
    })
}

/// Gives every signal that has been raised or that a running script names. The value is 1 if it was raised on the last tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_signals(
    minds: *mut CrittersMinds,
    first: *mut *const CrittersNamed,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        let value = |name: &str| f32::from(ai.new_signals().any(|new| new == name));
        loans.list("signals", (first, count), |texts| {
            ai.signal_names()
                .into_iter()
                .map(|name| CrittersNamed { name: texts.keep(name), value: value(name) })
                .collect()
        })
    })
}

/// Raises a signal on behalf of a body, whose position scripts can then use as the signal's `Sender`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_signal_from(
    minds: *mut CrittersMinds,
    name: *const c_char,
    sender: u64,
) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.signal_from(utf8("name", name)?, read_id(sender)?)?))
}

/// Gives the actions that await an answer, as after a load.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_actions(
    minds: *mut CrittersMinds,
    first: *mut *const CrittersAction,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        loans.list("actions", (first, count), |texts| {
            ai.actions()
                .map(|it| CrittersAction {
                    id: it.id.number(),
                    name: texts.keep(it.name),
                    elapsed: it.elapsed,
                    place: it.at.into(),
                })
                .collect()
        })
    })
}

/// Gives what became of steps and rules on the last tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_step_reports(
    minds: *mut CrittersMinds,
    first: *mut *const CrittersStepReport,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        let failure =
            |progress: Progress| if let Progress::Failed(why) = progress { why.to_string() } else { String::new() };
        loans.list("step_reports", (first, count), |texts| {
            ai.step_reports()
                .iter()
                .map(|it| CrittersStepReport {
                    member: id_number(it.member),
                    file: texts.keep(it.origin.file()),
                    failure: texts.keep(&failure(it.progress)),
                    line: it.origin.line(),
                    is_a_rule: it.progress == Progress::Fired,
                })
                .collect()
        })
    })
}

/// Names a place for scripts, or with several points a route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_place(
    minds: *mut CrittersMinds,
    name: *const c_char,
    points: *const CrittersVec3,
    count: u32,
) -> CrittersStatus {
    guard(|| {
        let minds = unique("minds", minds)?;
        let points = Vec::from_iter(array("points", points, count)?.iter().map(|point| minds.locate(*point)));
        Ok(minds.ai.set_place(utf8("name", name)?, points)?)
    })
}

/// Puts bodies in the squad that scripts know by a name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_add_to_squad(
    minds: *mut CrittersMinds,
    name: *const c_char,
    ids: *const u64,
    count: u32,
) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.add_to_squad(utf8("name", name)?, &read_ids(ids, count)?)?))
}

/// Raises a signal for scripts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_signal(minds: *mut CrittersMinds, name: *const c_char) -> CrittersStatus {
    guard(|| {
        unique("minds", minds)?.ai.signal(utf8("name", name)?);
        Ok(())
    })
}

/// Writes a body's own fact, or with `CRITTERS_NOBODY` a shared one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_fact(
    minds: *mut CrittersMinds,
    owner: u64,
    name: *const c_char,
    value: f32,
) -> CrittersStatus {
    guard(|| {
        let ai = &mut unique("minds", minds)?.ai;
        let name = utf8("name", name)?;
        match optional_id(owner) {
            Some(id) => Ok(ai.set_own_fact(id, name, value)?),
            None => Ok(ai.set_fact(name, value)?),
        }
    })
}

/// Reads a body's own fact, or with `CRITTERS_NOBODY` a shared one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_fact(
    minds: *const CrittersMinds,
    owner: u64,
    name: *const c_char,
    value: *mut f32,
) -> CrittersStatus {
    guard(|| {
        let ai = &shared("minds", minds)?.ai;
        let name = utf8("name", name)?;
        output("value", value)?.write(optional_id(owner).map_or_else(|| ai.fact(name), |id| ai.own_fact(id, name))?);
        Ok(())
    })
}

/// Ends the action that a creature was asked for, if it still waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_answer(minds: *mut CrittersMinds, id: u64, has_succeeded: bool) -> CrittersStatus {
    guard(|| {
        let ai = &mut unique("minds", minds)?.ai;
        ai.intent(read_id(id)?)?;
        ai.answer(read_id(id)?, has_succeeded);
        Ok(())
    })
}
