//! The rules of combat, which carry out the shots and abilities that creatures ask for.

use crate::*;
use critters::{AbilityEffect, Region, Rules, Toward};
use std::ffi::c_char;

/// A tick's worth of a dash or a knock-back, which a body follows in place of its intent.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersForcedStep {
    /// The body.
    pub id: u64,
    /// The body's velocity.
    pub velocity: CrittersVec3,
    /// Where the body's feet are after this tick, if it leaps.
    pub leaps_to: CrittersSpot,
}

/// A projectile in flight.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersBolt {
    /// The shooter.
    pub by: u64,
    /// The body that it was aimed at.
    pub target: u64,
    /// Where it is.
    pub at: CrittersVec3,
    /// Its velocity along the ground.
    pub velocity: CrittersVec3,
    /// The shooter's team.
    pub team: u8,
}

/// Ground that an ability is about to cover, or where its effects linger.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersArea {
    /// The body that winds up, or nobody for an area that lingers.
    pub by: u64,
    /// The ability that is wound up, or an empty text.
    pub ability: *const c_char,
    /// The ground.
    pub region: CrittersRegion,
    /// Seconds since the windup began.
    pub elapsed: f32,
    /// Seconds until the windup ends.
    pub left: f32,
    /// The user's team.
    pub team: u8,
    /// Whether it affects the team's enemies.
    pub is_harmful: bool,
}

unsafe fn start(minds: *mut CrittersMinds, by: u64, ability: *const c_char, toward: Toward) -> Checked<bool> {
    let CrittersMinds { ai, rules, .. } = unique("minds", minds)?;
    Ok(rules.start(ai, read_id(by)?, utf8("ability", ability)?, toward)?)
}

/// Plays the tick that the minds have just thought about. The rules keep health and statuses, so report bodies with
/// `critters_move_bodies`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_rules_tick(
    minds: *mut CrittersMinds,
    terrain: *const CrittersTerrain,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, rules, .. } = unique("minds", minds)?;
        let terrain = shared("terrain", terrain)?.terrain();
        on_threads(|| rules.tick(ai, terrain));
        Ok(())
    })
}

/// Gives the bodies that a dash or a knock-back carries on this tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_forced_steps(
    minds: *mut CrittersMinds,
    first: *mut *const CrittersForcedStep,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { rules, loans, .. } = unique("minds", minds)?;
        loans.list("forced_steps", (first, count), |_| {
            rules
                .forced_steps()
                .iter()
                .map(|it| CrittersForcedStep {
                    id: it.id.number(),
                    velocity: CrittersVec3::new(it.velocity, 0.0),
                    leaps_to: it.leaps_to.into(),
                })
                .collect()
        })
    })
}

/// Gives the projectiles in flight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_bolts(
    minds: *mut CrittersMinds,
    first: *mut *const CrittersBolt,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { rules, loans, .. } = unique("minds", minds)?;
        loans.list("bolts", (first, count), |_| {
            rules
                .bolts()
                .iter()
                .map(|it| CrittersBolt {
                    by: it.by().number(),
                    target: id_number(it.target()),
                    at: it.location_in(0.0).into(),
                    velocity: CrittersVec3::new(it.velocity(), 0.0),
                    team: it.team().number(),
                })
                .collect()
        })
    })
}

/// Gives the areas that abilities have left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_areas(
    minds: *mut CrittersMinds,
    first: *mut *const CrittersArea,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { rules, loans, .. } = unique("minds", minds)?;
        loans.list("areas", (first, count), |texts| {
            rules
                .areas()
                .iter()
                .map(|it| CrittersArea {
                    by: CRITTERS_NOBODY,
                    ability: texts.keep(""),
                    region: Some(Region::circle(it.location(), it.radius())).into(),
                    elapsed: 0.0,
                    left: 0.0,
                    team: it.team().number(),
                    is_harmful: it.is_harmful(),
                })
                .collect()
        })
    })
}

/// Gives the ground that abilities are about to cover.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_telegraphs(
    minds: *mut CrittersMinds,
    first: *mut *const CrittersArea,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, rules, loans, .. } = unique("minds", minds)?;
        loans.list("telegraphs", (first, count), |texts| {
            rules
                .telegraphs(ai)
                .map(|it| CrittersArea {
                    by: it.by.number(),
                    ability: texts.keep(it.ability),
                    region: Some(it.region).into(),
                    elapsed: it.elapsed,
                    left: it.left,
                    team: it.team.number(),
                    is_harmful: it.is_harmful,
                })
                .collect()
        })
    })
}

/// Starts a player's ability or `$weapon` on a body, or with `CRITTERS_NOBODY` at a place, and gives whether it could. Call it
/// between `critters_tick` and `critters_rules_tick`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_start(
    minds: *mut CrittersMinds,
    by: u64,
    ability: *const c_char,
    target: u64,
    at: CrittersVec3,
    result: *mut bool,
) -> CrittersStatus {
    guard(|| {
        let place = Toward::Place(shared("minds", minds)?.locate(at));
        give(result, || start(minds, by, ability, optional_id(target).map_or(place, Toward::Body)))
    })
}

/// Starts a player's ability or `$weapon` along a crosshair, as `critters_start` does. Without `uses_pitch`, shots keep level with their targets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_start_along(
    minds: *mut CrittersMinds,
    by: u64,
    ability: *const c_char,
    direction: CrittersVec3,
    uses_pitch: bool,
    result: *mut bool,
) -> CrittersStatus {
    guard(|| {
        let [x, y] = direction.flat();
        let pitch: Option<f32> = uses_pitch.then(|| libm::atan2f(direction.up(), (x * x + y * y).sqrt()));
        give(result, || start(minds, by, ability, Toward::Crosshair([x, y], pitch)))
    })
}

/// Applies effects to a body on the next tick, as from a trap. They are a RON list, such as `[Damage(20), Stun(1)]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_inflict(
    minds: *mut CrittersMinds,
    id: u64,
    effects: *const c_char,
    by: u64,
) -> CrittersStatus {
    guard(|| {
        let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        let effects: Vec<AbilityEffect> =
            options.from_str(utf8("effects", effects)?).or_else(|why| invalid(format!("`effects`:{why}")))?;
        let CrittersMinds { ai, rules, .. } = unique("minds", minds)?;
        Ok(rules.inflict(ai, read_id(id)?, &effects, optional_id(by))?)
    })
}

/// Applies an ability or a `$weapon` to a body on the next tick, after a hit test of the game's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_report_hit(
    minds: *mut CrittersMinds,
    by: u64,
    ability: *const c_char,
    target: u64,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, rules, .. } = unique("minds", minds)?;
        Ok(rules.report_hit(ai, read_id(by)?, utf8("ability", ability)?, read_id(target)?)?)
    })
}

/// Breaks off a body's windup, dash or knock-back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_interrupt(minds: *mut CrittersMinds, id: u64) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, rules, .. } = unique("minds", minds)?;
        rules.interrupt(ai, read_id(id)?);
        Ok(())
    })
}

/// Gives a hash of all that the rules have under way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_rules_hash(minds: *const CrittersMinds, result: *mut u64) -> CrittersStatus {
    guard(|| give(result, || Ok(shared("minds", minds)?.rules.hash())))
}

/// Saves the rules, and gives the bytes. Keep them with those of `critters_save`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_save_rules(
    minds: *mut CrittersMinds,
    first: *mut *const u8,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { rules, loans, .. } = unique("minds", minds)?;
        loans.list("save_rules", (first, count), |_| rules.to_bytes())
    })
}

/// Gives loaded minds the rules that were saved with them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_load_rules(
    minds: *mut CrittersMinds,
    bytes: *const u8,
    count: u32,
) -> CrittersStatus {
    guard(|| {
        unique("minds", minds)?.rules = Rules::from_bytes(array("bytes", bytes, count)?)?;
        Ok(())
    })
}
