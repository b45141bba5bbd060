//! Moves what an arena of version 1 or 2 kept of a fight to where the minds and the rules keep it now.

use crate::arena::Arena;
use crate::base::Id;
use crate::bestiary::{MAX_FACTOR, Status};
use crate::creature::world::{ActiveStatus, StatusFactors, WorldState};
use crate::save::codec::*;
use glam::Vec2;

/// The fields that a fighter had in versions 1 and 2.
struct OldFighter {
    id: Id,
    /// The tick from which either of its guns could fire.
    ready_at: u32,
    boost: Option<OldBoost>,
    /// The factor on its speed, and the last tick of that.
    slow: Option<(f32, u32)>,
    stunned_until: Option<u32>,
    trail: Vec<Vec2>,
}

struct OldBoost {
    speed: f32,
    damage: f32,
    until: u32,
}

records! {
    struct OldFighter {
        "id": id, "ready_at": ready_at, "boost": boost,
        "slow": slow = None,
        "stunned_until": stunned_until = None,
        "trail": trail,
    };

    struct OldBoost { "speed": speed [0.0..=MAX_FACTOR], "damage": damage [0.0..=MAX_FACTOR], "until": until };
}

/// Brings an arena of version 1 or 2 up to date. `world` is the record that its bodies and rules have been read from.
pub fn move_to_the_rules(arena: &mut Arena, world: &CborValue, reader: &mut DecodeContext) -> Result<(), LoadError> {
    for old in reader.field::<Vec<OldFighter>>(world, "fighters")? {
        in_range(old.slow.map(|(speed, _)| speed), "slow", 0.0..=1.0)?;
        let is_carried: bool = arena.rules.forced_moves.contains_key(&old.id);
        move_to_the_minds(&mut arena.ai.world, &old, is_carried);
    }
    let Arena { ai, rules, world: own, .. } = arena;
    rules.species = ai.world.species.iter().map(|species| species.name.clone()).collect();
    for (bolt, old) in rules.bolts.iter_mut().zip(world.field("bolts")?.items()?) {
        bolt.flown = reader.field::<u32>(old, "age")? as f32 / Arena::TICK_RATE as f32;
    }
    // An activation had the index of its squad in the scenario.
    let bolts = rules.bolts.iter_mut().map(|bolt| &mut bolt.activation);
    let areas = rules.areas.iter_mut().map(|area| &mut area.activation);
    let dashes = rules.forced_moves.iter_mut().filter_map(|(_, it)| Some(&mut it.then.as_mut()?.activation));
    for source in bolts.chain(areas).chain(dashes).filter_map(|activation| activation.source.as_mut()) {
        let squad = own.scenario.0.squads.get(source.squad as usize).and_then(|it| ai.orders.names.squad(&it.name));
        source.squad = squad.map_or(0, |(number, _)| number);
    }
    Ok(())
}

fn move_to_the_minds(world: &mut WorldState, old: &OldFighter, is_carried: bool) {
    // The arena used to report these on every tick.
    let body = &mut world.rows[old.id.row()];
    body.boost = None;
    body.speed_factor = 1.0;
    body.is_reported_stunned = false;
    body.is_carried = is_carried;
    let height: f32 = body.feet_height();
    world.trails.set(old.id, old.trail.iter().map(|point| point.extend(height)).collect());

    let species = world.species(&world.rows[old.id.row()]);
    for gun in [species.weapon, species.sidearm].into_iter().flatten() {
        world.delay_until(old.id, gun, old.ready_at);
    }
    let factors = |speed: f32, damage_dealt: f32| Some(StatusFactors { speed, damage_dealt });
    let statuses = [
        old.boost.as_ref().map(|it| (Status::BOOSTED, it.until, factors(it.speed, it.damage))),
        old.slow.map(|(speed, until)| (Status::SLOWED, until, factors(speed, 1.0))),
        old.stunned_until.map(|until| (Status::STUNNED, until, None)),
    ];
    for (name, last_tick, factors) in statuses.into_iter().flatten() {
        if let Some(status) = world.status_table.find(name) {
            let ends: u32 = last_tick.saturating_add(1);
            world.give_status(
                old.id,
                ActiveStatus { ends, factors, ..ActiveStatus::new(status, old.id, None, world.clock) },
            );
        }
    }
}
