//! What creatures want.

use crate::*;
use critters::{Ai, Id, Intent};
use std::ffi::c_char;

/// What a creature wants its body to do. An id that does not apply is `CRITTERS_NOBODY`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersIntent {
    /// The creature.
    pub id: u64,
    /// The body or item that the creature's top goal is about.
    pub target: u64,
    /// The enemy that the creature wants to shoot, until the game reports the shot.
    pub fire_at: u64,
    /// The item to pick up.
    pub pick_up: u64,
    /// The body to use the `ability` on.
    pub ability_target: u64,
    /// The name of the ability to use, until the game reports the use; or null.
    pub ability: *const c_char,
    /// The kind of the creature's top goal, such as `idle`, `move` or `attack`.
    pub goal: *const c_char,
    /// The velocity that the creature wants, in units a second. It already keeps clear of walls and neighbours. Only a flyer's
    /// has an upward part.
    pub velocity: CrittersVec3,
    /// The direction in which the creature looks and shoots.
    pub facing: CrittersVec3,
    /// A facing to animate from, which does not follow each leg of the zig-zag.
    pub steady_facing: CrittersVec3,
    /// Where to use the `ability`.
    pub ability_at: CrittersVec3,
    /// The far end of the link that the creature is on.
    pub link_end: CrittersVec3,
    /// Whether the creature is on a link. The game moves it to `link_end`, and then calls `critters_end_link`.
    pub takes_link: bool,
    /// Whether the creature wants to put down what it carries.
    pub drops: bool,
}

fn translate(ai: &Ai, id: Id, intent: &Intent, texts: &mut Texts) -> CrittersIntent {
    let used = intent.ability();
    CrittersIntent {
        id: id.number(),
        target: id_number(intent.target()),
        fire_at: id_number(intent.fire_at()),
        pick_up: id_number(intent.pick_up()),
        ability_target: id_number(used.and_then(|it| it.target)),
        ability: used.map_or(std::ptr::null(), |it| texts.keep(it.name)),
        goal: texts.keep(ai.goal(id).unwrap_or_default()),
        velocity: CrittersVec3::new(intent.velocity(), intent.climb()),
        facing: CrittersVec3::direction(intent.facing()),
        steady_facing: CrittersVec3::direction(intent.steady_facing()),
        ability_at: used.map(|it| it.at.into()).unwrap_or_default(),
        link_end: intent.link().map(|link| link.to().into()).unwrap_or_default(),
        takes_link: intent.takes_link(),
        drops: intent.drops(),
    }
}

/// Gives what each creature wants, as of the last tick. Actors are left out. The library owns the array, which lasts
/// until the next call of this function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_intents(
    minds: *mut CrittersMinds,
    first: *mut *const CrittersIntent,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        loans.list("intents", (first, count), |texts| {
            ai.intents().map(|(id, it)| translate(ai, id, &it, texts)).collect()
        })
    })
}

/// The parts of an intent that few games need.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersIntentDetails {
    /// The body or item that the top goal is acting on.
    pub acts_on: u64,
    /// The kind of the link that the creature is on, or an empty text.
    pub link_kind: *const c_char,
    /// How long that link takes the creature.
    pub link_seconds: f32,
    /// Where the top goal is acting.
    pub acts_at: CrittersSpot,
    /// Where to point the shot or the ability, with its lead, lag and scatter.
    pub aim_point: CrittersSpot,
    /// The ground that the ability covers if it starts now. Its `reach` is 0 if it has no shape.
    pub region: CrittersRegion,
}

/// Gives what one creature wants, as of the last tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_intent(
    minds: *mut CrittersMinds,
    id: u64,
    result: *mut CrittersIntent,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        let id = read_id(id)?;
        let intent = ai.intent(id)?;
        loans.value("intent", result, |texts| translate(ai, id, &intent, texts))
    })
}

/// Gives the rest of what one creature wants.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_intent_details(
    minds: *mut CrittersMinds,
    id: u64,
    result: *mut CrittersIntentDetails,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        let intent = ai.intent(read_id(id)?)?;
        let speed: f32 = species_of(ai, ai.body_info(read_id(id)?)?.species)?.speed;
        loans.value("intent_details", result, |texts| CrittersIntentDetails {
            acts_on: id_number(intent.acts_on()),
            link_kind: texts.keep(intent.link().map_or("", |link| link.kind())),
            link_seconds: intent.link().map_or(0.0, |link| link.seconds(speed)),
            acts_at: intent.acting_location().into(),
            aim_point: intent.aim_point().into(),
            region: intent.ability().and_then(|it| it.region).into(),
        })
    })
}

/// Gives the point at a share, from 0 to 1, of the course of the link that a creature is on. It keeps clear of the level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_link_point(
    minds: *const CrittersMinds,
    id: u64,
    share: f32,
    result: *mut CrittersSpot,
) -> CrittersStatus {
    guard(|| give(result, || Ok(shared("minds", minds)?.ai.link(read_id(id)?).map(|link| link.point_at(share)).into())))
}
