//! The rules of combat, which carry out the shots and abilities that creatures ask for.

use crate::*;
use critters::{AbilityEffect, Id, Location, Outcome, Region, Rules, Toward};
use std::ffi::c_char;

/// What an outcome is, and which of its fields are set. A later version may add more.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrittersOutcomeKind {
    /// `by` fired its weapon from `at`. An instant shot ended at `to`.
    Shot = 0,
    /// `id` lost `amount` of health to `by`, `at` a place.
    Hit = 1,
    /// The statuses of `id` kept a blow of `by` off it, or absorbed `amount` of it.
    Blocked = 2,
    /// `id` of `team` died `at` a place, and has been removed.
    Died = 3,
    /// `by` used the ability `text` from `at`, on `id` or the place `to`.
    Used = 4,
    /// An ability of `by` took effect over `region`.
    Burst = 5,
    /// `by` gave `id` the effect `text`, which is written in RON.
    Affected = 6,
    /// `by` spawned `id` of the species `text` `at` a place. The game gives it a body.
    Spawned = 7,
    /// `id` is now of the species `text`.
    Became = 8,
    /// `by` left the item `text` `at` a place, for `amount` seconds. `detail` is its effect. The game adds it.
    Left = 9,
}

/// Something that the rules have made happen.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersOutcome {
    /// The body that it happened to.
    pub id: u64,
    /// The body that did it, which may be dead by now.
    pub by: u64,
    /// A name, whose meaning depends on `kind`.
    pub text: *const c_char,
    /// An item's effect, in RON.
    pub detail: *const c_char,
    /// The kind of outcome, which says which other fields are set.
    pub kind: CrittersOutcomeKind,
    /// Health or seconds.
    pub amount: f32,
    /// Where it happened.
    pub at: CrittersVec3,
    /// Where it was aimed.
    pub to: CrittersSpot,
    /// The ground that a burst covered.
    pub region: CrittersRegion,
    /// The team of a dead body, or of the user of a burst.
    pub team: u8,
    /// Whether a burst affected the team's enemies. If not, it affected its friends.
    pub is_harmful: bool,
}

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

fn translate(outcome: &Outcome, texts: &mut Texts) -> Option<CrittersOutcome> {
    use CrittersOutcomeKind as Kind;
    let detail = texts.keep(&if let Outcome::Left { effect, .. } = outcome {
        ron::to_string(effect).ok()?
    } else {
        String::new()
    });
    let mut new = |kind: Kind, id: Option<Id>, by: Option<Id>, at: Location, text: &str| CrittersOutcome {
        id: bits(id),
        by: bits(by),
        text: texts.keep(text),
        detail,
        kind,
        amount: 0.0,
        at: at.into(),
        to: None.into(),
        region: None.into(),
        team: 0,
        is_harmful: false,
    };
    Some(match *outcome {
        Outcome::Shot { by, from, to, .. } => {
            CrittersOutcome { to: to.into(), ..new(Kind::Shot, None, Some(by), from, "") }
        }
        Outcome::Hit { by, target, damage, at, .. } => {
            CrittersOutcome { amount: damage, ..new(Kind::Hit, Some(target), Some(by), at, "") }
        }
        Outcome::Blocked { by, target, absorbed, at, .. } => {
            CrittersOutcome { amount: absorbed, ..new(Kind::Blocked, Some(target), Some(by), at, "") }
        }
        Outcome::Died { id, team, at, .. } => {
            CrittersOutcome { team: team.number(), ..new(Kind::Died, Some(id), None, at, "") }
        }
        Outcome::Used { by, ref ability, target, from, to, .. } => {
            CrittersOutcome { to: Some(to).into(), ..new(Kind::Used, target, Some(by), from, ability) }
        }
        Outcome::Burst { by, team, region, is_harmful, .. } => CrittersOutcome {
            region: Some(region).into(),
            team: team.number(),
            is_harmful,
            ..new(Kind::Burst, None, Some(by), region.origin(), "")
        },
        Outcome::Affected { by, target, ref effect, at, .. } => {
            new(Kind::Affected, Some(target), Some(by), at, &ron::to_string(effect).ok()?)
        }
        Outcome::Spawned { by, id, ref species, at, .. } => new(Kind::Spawned, Some(id), Some(by), at, species),
        Outcome::Became { id, ref species, .. } => new(Kind::Became, Some(id), None, Location::default(), species),
        Outcome::Left { by, ref item, seconds, at, .. } => {
            CrittersOutcome { amount: seconds.unwrap_or(f32::INFINITY), ..new(Kind::Left, None, Some(by), at, item) }
        }
        _ => return None,
    })
}

unsafe fn start(minds: *mut CrittersMinds, by: u64, ability: *const c_char, toward: Toward) -> Checked<bool> {
    let CrittersMinds { ai, rules, .. } = unique("minds", minds)?;
    Ok(rules.start(ai, given(by)?, utf8("ability", ability)?, toward)?)
}

/// Plays the tick that the minds have just thought about. The rules keep health and statuses, so report bodies with
/// `critters_move_bodies`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_rules_tick(
    minds: *mut CrittersMinds,
    terrain: *const CrittersTerrain,
) -> CrittersStatus {
    guard(|| {
        let (CrittersMinds { ai, rules, .. }, terrain) =
            (unique("minds", minds)?, shared("terrain", terrain)?.terrain());
        on_threads(|| rules.tick(ai, terrain));
        Ok(())
    })
}

/// Gives what the rules made happen on the last tick, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_outcomes(
    minds: *mut CrittersMinds,
    first: *mut *const CrittersOutcome,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { rules, loans, .. } = unique("minds", minds)?;
        loans.list("outcomes", (first, count), |texts| {
            rules.outcomes().iter().filter_map(|it| translate(it, texts)).collect()
        })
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
                    target: bits(it.target()),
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
        give(result, || start(minds, by, ability, somebody(target).map_or(place, Toward::Body)))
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

/// Has effects apply to a body on the next tick, as from a trap. They are a RON list, such as `[Damage(20), Stun(1)]`.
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
        Ok(rules.inflict(ai, given(id)?, &effects, somebody(by))?)
    })
}

/// Has an ability or a `$weapon` take effect on a body on the next tick, after a hit test of the game's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_report_hit(
    minds: *mut CrittersMinds,
    by: u64,
    ability: *const c_char,
    target: u64,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, rules, .. } = unique("minds", minds)?;
        Ok(rules.report_hit(ai, given(by)?, utf8("ability", ability)?, given(target)?)?)
    })
}

/// Breaks off a body's windup, dash or knock-back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_interrupt(minds: *mut CrittersMinds, id: u64) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, rules, .. } = unique("minds", minds)?;
        rules.interrupt(ai, given(id)?);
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
