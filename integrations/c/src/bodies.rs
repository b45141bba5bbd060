//! Creatures, actors and items: adding, updating and removing them.

use crate::*;
use critters::{Body, ItemKind, Location, Relation, Team};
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        let minds = unique("minds", minds)?;
        let id = output("id", id)?;
        let name = utf8("species", species)?;
        let flies: bool = minds.ai.bestiary().species(name).is_some_and(|species| species.flies.is_some());
        let at: Location = if flies { at.location() } else { minds.locate(at) };
        id.write(minds.ai.add_creature(name, Team::new(team), at)?.number());
        Ok(())
    })
}

/// Sets whether the AI controls a body. If not, the body is an actor, such as a player, which creatures see and fight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_steered(minds: *mut CrittersMinds, id: u64, steered: bool) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.set_steered(read_id(id)?, steered)?))
}

/// Adds an item of a `CrittersItemKind`, and gives its id. Scripts refer to items of its sort by `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_add_item(
    minds: *mut CrittersMinds,
    name: *const c_char,
    item_kind: u32,
    at: CrittersVec3,
    id: *mut u64,
) -> CrittersStatus {
    guard(|| {
        let minds = unique("minds", minds)?;
        let id = output("id", id)?;
        let kind = choice("item_kind", item_kind, &[ItemKind::Heal, ItemKind::Boost, ItemKind::Carry])?;
        id.write(minds.ai.add_item(utf8("name", name)?, kind, minds.locate(at))?.number());
        Ok(())
    })
}

/// Says where an item is now, if it has been dropped or pushed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_move_item(minds: *mut CrittersMinds, id: u64, to: CrittersVec3) -> CrittersStatus {
    guard(|| {
        let minds = unique("minds", minds)?;
        let to = minds.locate(to);
        Ok(minds.ai.move_item(read_id(id)?, to)?)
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
        let minds = unique("minds", minds)?;
        for it in array("bodies", bodies, count)? {
            let body =
                Body::at(minds.locate_body(read_id(it.id)?, it.position)).with_health(it.health).aiming(it.aim.flat());
            let body = body.with_visibility(1.0 - it.cloak).boosted(it.boosted.then_some(it.boost));
            let body = body.with_speed_factor(1.0 - it.slow);
            minds.ai.set_body(read_id(it.id)?, body.carrying(it.carrying).stunned(it.stunned).disarmed(it.disarmed))?;
        }
        Ok(())
    })
}

/// Puts a body elsewhere at once, and makes that its post.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_teleport(minds: *mut CrittersMinds, id: u64, to: CrittersVec3) -> CrittersStatus {
    guard(|| {
        let minds = unique("minds", minds)?;
        let id = read_id(id)?;
        Ok(minds.ai.teleport(id, minds.locate_body(id, to))?)
    })
}

/// Moves a body to another team.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_team(minds: *mut CrittersMinds, id: u64, team: u8) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.set_team(read_id(id)?, Team::new(team))?))
}

/// Removes a body that has died, or an item that has been taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_remove(minds: *mut CrittersMinds, id: u64) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.remove(read_id(id)?)?))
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

/// Where a body is, for a game whose health and statuses the rules keep.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersMotion {
    /// The id of the creature or actor.
    pub id: u64,
    /// Where the body's feet are.
    pub position: CrittersVec3,
    /// The body's velocity, if `has_velocity` is set.
    pub velocity: CrittersVec3,
    /// The direction in which an actor points its weapon.
    pub aim: CrittersVec3,
    /// How tall the body is, as when it crouches, or 0 for no change.
    pub height: f32,
    /// Whether `velocity` applies. If not, that is worked out from the change of position.
    pub has_velocity: bool,
}

/// What the minds know of a body.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersBodyInfo {
    /// The name of the body's species.
    pub species: *const c_char,
    /// The name of the body's squad, or an empty text.
    pub squad: *const c_char,
    /// A short name to show to people, such as `wolf 3`.
    pub label: *const c_char,
    /// Where the body's feet are.
    pub position: CrittersVec3,
    /// The body's health.
    pub health: f32,
    /// The factor on the body's speed, which a player's controller should apply.
    pub speed_factor: f32,
    /// How high a flyer is above its ground.
    pub altitude: f32,
    /// The body's team.
    pub team: u8,
    /// Whether the body can do nothing.
    pub is_stunned: bool,
    /// Whether a status hides the body.
    pub is_hidden: bool,
    /// Whether the body stands still for a windup.
    pub is_winding_up: bool,
}

/// Reports where some bodies are, and leaves the rest of their state alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_move_bodies(
    minds: *mut CrittersMinds,
    motions: *const CrittersMotion,
    count: u32,
) -> CrittersStatus {
    guard(|| {
        let minds = unique("minds", minds)?;
        for it in array("motions", motions, count)? {
            let id = read_id(it.id)?;
            let body = Body::at(minds.locate_body(id, it.position)).aiming(it.aim.flat());
            let body = if it.has_velocity { body.moving(it.velocity.flat()) } else { body };
            minds.ai.set_body(id, if it.height == 0.0 { body } else { body.with_height(metres(it.height)) })?;
        }
        Ok(())
    })
}

/// Gives what the minds know of a body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_body_info(
    minds: *mut CrittersMinds,
    id: u64,
    result: *mut CrittersBodyInfo,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        let id = read_id(id)?;
        let body = ai.body_info(id)?;
        let altitude = units(ai.altitude(id)?);
        loans.value("body_info", result, |texts| CrittersBodyInfo {
            species: texts.keep(body.species),
            squad: texts.keep(body.squad.unwrap_or_default()),
            label: texts.keep(&ai.label(id)),
            position: body.location.into(),
            health: body.health,
            speed_factor: body.speed_factor,
            altitude,
            team: body.team.number(),
            is_stunned: body.is_stunned,
            is_hidden: body.is_hidden,
            is_winding_up: body.is_winding_up,
        })
    })
}

/// Gives the ids of all creatures and actors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_bodies(
    minds: *mut CrittersMinds,
    first: *mut *const u64,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        loans.list("bodies", (first, count), |_| ai.bodies().map(Numbered::number).collect())
    })
}

/// Gives the bodies that reached into a circle when the last tick began, on every floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_bodies_near(
    minds: *mut CrittersMinds,
    centre: CrittersVec3,
    radius: f32,
    first: *mut *const u64,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        let mut near: Vec<u64> = Vec::new();
        ai.for_each_near(centre.flat(), metres(radius), |id| near.push(id.number()));
        loans.list("bodies_near", (first, count), |_| near)
    })
}

/// Limits a player's velocity so that it does not run into other bodies. Walls are left to the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_keep_clear(
    minds: *const CrittersMinds,
    id: u64,
    velocity: CrittersVec3,
    result: *mut CrittersVec3,
) -> CrittersStatus {
    guard(|| {
        give(result, || {
            Ok(CrittersVec3::new(
                shared("minds", minds)?.ai.keep_clear(read_id(id)?, velocity.flat(), |free| free)?,
                velocity.up(),
            ))
        })
    })
}

/// Turns a creature at once to look along a direction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_facing(
    minds: *mut CrittersMinds,
    id: u64,
    direction: CrittersVec3,
) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.set_facing(read_id(id)?, direction.flat())?))
}

/// Makes a body one of another species, as an upgrade does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_species(
    minds: *mut CrittersMinds,
    id: u64,
    species: *const c_char,
) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.set_species(read_id(id)?, utf8("species", species)?)?))
}

/// Gives how two teams treat each other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_relation(
    minds: *const CrittersMinds,
    a: u8,
    b: u8,
    result: *mut CrittersRelation,
) -> CrittersStatus {
    guard(|| {
        give(result, || {
            Ok(match shared("minds", minds)?.ai.relation(Team::new(a), Team::new(b)) {
                Relation::Enemy => CrittersRelation::Enemy,
                Relation::Allied => CrittersRelation::Allied,
                _ => CrittersRelation::Neutral,
            })
        })
    })
}
