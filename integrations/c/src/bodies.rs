//! Creatures, actors and items: adding, updating and removing them.

use crate::CrittersMinds;
use crate::boundary::{CrittersStatus, CrittersVec3, array, choice, guard, output, unique, utf8};
use critters::{Body, Id, ItemKind, Relation, Team};
use std::ffi::c_char;

/// The game's report on the current state of a body. Zero is the usual value of every field after `health`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct CrittersBody {
    /// The id of the creature or actor.
    pub id: u64,
    /// Where the body's feet are.
    pub position: CrittersVec3,
    /// The body's health, in the units of its species' `health`.
    pub health: f32,
    /// The direction in which an actor points its weapon.
    pub aim: CrittersVec3,
    /// How well the body is hidden, from 0, in plain view, to 1, unseen.
    pub cloak: f32,
    /// The factor on the body's speed while it is `boosted`.
    pub boost: f32,
    /// Whether the body has a boost, so that `boost` applies.
    pub boosted: bool,
    /// Whether the body carries an item.
    pub carrying: bool,
    /// Whether the body is stunned, and can do nothing.
    pub stunned: bool,
    /// Whether the body is disarmed, and can harm nobody.
    pub disarmed: bool,
    /// The share of its speed that the body has lost: 0 for none, 0.5 for a slow, and 1 for a root.
    pub slow: f32,
}

/// Why a creature would want an item.
#[repr(u32)]
pub enum CrittersItemKind {
    /// Creatures fetch the item while they are hurt.
    Heal = 0,
    /// Creatures fetch the item while they have no boost.
    Boost = 1,
    /// Creatures fetch the item only when a script or an order says so.
    Carry = 2,
}

/// How two teams treat each other.
#[repr(u32)]
pub enum CrittersRelation {
    /// The teams fight each other, as different teams do at first.
    Enemy = 0,
    /// The teams leave each other alone.
    Neutral = 1,
    /// The teams pass on alerts to each other.
    Allied = 2,
}

/// Adds a creature at full health, and gives its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_add_creature(
    minds: *mut CrittersMinds,
    species: *const c_char,
    team: u8,
    at: CrittersVec3,
    id: *mut u64,
) -> CrittersStatus {
    guard(|| {
        let ai = &mut unique("minds", minds)?.ai;
        let id = output("id", id)?;
        id.write(ai.add_creature(utf8("species", species)?, Team::new(team), at.location())?.to_bits());
        Ok(())
    })
}

/// Sets whether the AI controls a body. If not, the body is an actor, such as a player, which creatures see and fight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_steered(minds: *mut CrittersMinds, id: u64, steered: bool) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.set_steered(Id::from_bits(id), steered)?))
}

/// Adds an item of a `CrittersItemKind`, and gives its id. Scripts refer to items of its sort by `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_add_item(
    minds: *mut CrittersMinds,
    name: *const c_char,
    kind: u32,
    at: CrittersVec3,
    id: *mut u64,
) -> CrittersStatus {
    guard(|| {
        let ai = &mut unique("minds", minds)?.ai;
        let id = output("id", id)?;
        let kind = choice("kind", kind, &[ItemKind::Heal, ItemKind::Boost, ItemKind::Carry])?;
        id.write(ai.add_item(utf8("name", name)?, kind, at.location())?.to_bits());
        Ok(())
    })
}

/// Reports the state of some bodies. Call it before each tick. If one is refused, those before it are still set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_bodies(
    minds: *mut CrittersMinds,
    bodies: *const CrittersBody,
    count: u32,
) -> CrittersStatus {
    guard(|| {
        let ai = &mut unique("minds", minds)?.ai;
        for it in array("bodies", bodies, count)? {
            let body = Body::at(it.position.location()).with_health(it.health).aiming(it.aim.xz());
            let body = body.with_visibility(1.0 - it.cloak).boosted(it.boosted.then_some(it.boost));
            let body = body.with_speed_factor(1.0 - it.slow);
            ai.set_body(Id::from_bits(it.id), body.carrying(it.carrying).stunned(it.stunned).disarmed(it.disarmed))?;
        }
        Ok(())
    })
}

/// Puts a body elsewhere at once, and makes that its post.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_teleport(minds: *mut CrittersMinds, id: u64, to: CrittersVec3) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.teleport(Id::from_bits(id), to.location())?))
}

/// Moves a body to another team.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_team(minds: *mut CrittersMinds, id: u64, team: u8) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.set_team(Id::from_bits(id), Team::new(team))?))
}

/// Removes a body that has died, or an item that has been taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_remove(minds: *mut CrittersMinds, id: u64) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.remove(Id::from_bits(id))?))
}

/// Sets the `CrittersRelation` of two teams.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_relation(
    minds: *mut CrittersMinds,
    a: u8,
    b: u8,
    relation: u32,
) -> CrittersStatus {
    guard(|| {
        let relation = choice("relation", relation, &[Relation::Enemy, Relation::Neutral, Relation::Allied])?;
        unique("minds", minds)?.ai.set_relation(Team::new(a), Team::new(b), relation);
        Ok(())
    })
}
