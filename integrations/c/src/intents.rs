//! What creatures want.

use crate::CrittersMinds;
use crate::boundary::{CrittersStatus, CrittersVec3, bits, guard, unique};
use crate::list::Texts;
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
    /// The velocity that the creature wants, in metres a second. It already keeps clear of walls and neighbours.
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
        id: id.to_bits(),
        target: bits(intent.target()),
        fire_at: bits(intent.fire_at()),
        pick_up: bits(intent.pick_up()),
        ability_target: bits(used.and_then(|it| it.target)),
        ability: used.map_or(std::ptr::null(), |it| texts.keep(it.name)),
        goal: texts.keep(ai.goal(id).unwrap_or_default()),
        velocity: CrittersVec3::level(intent.velocity()),
        facing: CrittersVec3::level(intent.facing()),
        steady_facing: CrittersVec3::level(intent.steady_facing()),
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
        let CrittersMinds { ai, intents, .. } = unique("minds", minds)?;
        intents.lend(first, count, |all, texts| all.extend(ai.intents().map(|(id, it)| translate(ai, id, &it, texts))))
    })
}
