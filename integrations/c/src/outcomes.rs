//! What the rules of combat made happen on a tick.

use crate::*;
use critters::{Id, Location, Outcome};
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

fn translate(outcome: &Outcome, texts: &mut Texts) -> Option<CrittersOutcome> {
    use CrittersOutcomeKind as Kind;
    let item_effect: String = match outcome {
        Outcome::Left { effect, .. } => ron::to_string(effect).ok()?,
        _ => String::new(),
    };
    let detail: *const c_char = texts.keep(&item_effect);
    let mut new = |kind: Kind, id: Option<Id>, by: Option<Id>, at: Location, text: &str| CrittersOutcome {
        id: id_number(id),
        by: id_number(by),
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
