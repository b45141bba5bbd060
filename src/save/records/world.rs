//! Matches, and the commands of replays.

use super::common::MAX_COUNT;
use super::minds::read_ai;
use super::old_combat;
use super::rules::read_rules;
use crate::ai::{Ai, Settings};
use crate::arena::items::MAX_LEFT;
use crate::arena::scenario::MAX_BODIES;
use crate::arena::world::ArenaWorld;
use crate::arena::{self, Arena, Fighter, Pickup, Scenario, command};
use crate::base::plane::MAX_MAGNITUDE;
use crate::base::{Id, Location, Team};
use crate::bestiary::Species;
use crate::creature::world::BodyState;
use crate::rules::Rules;
use crate::save::codec::*;
use glam::Vec2;
use std::collections::BTreeSet;

// The world's map is not stored: it is the scenario's, with the doors as they are here and with what has been built.
fields!(write_world_fields(ArenaWorld), read_world_fields(ArenaWorld) {
    "seed": seed, "rng": rng, "doors": doors, "controls": controls,
    "deliveries": deliveries, "scripts": scripts, "cues": timeline_orders,
    "waiting": waiting = empty(),
    "doomed": pending_kills = empty(),
    "built": built = empty(),
});

records! {
    // A command is checked when it is applied, as any other is.
    newtype arena::Command {};

    struct Fighter {
        "id": id, "squad": squad, "at": at,
        "fall": fall [-MAX_MAGNITUDE..=MAX_MAGNITUDE] = 0.0,
        "progress": progress [0.0..=1.0] = 0.0,
        "is_crouching": is_crouching = false,
        "velocity": velocity, "facing": facing,
        "health": health [0.0..=Species::MAX_HEALTH],
        "load": load,
    } unsaved { team: Team::default(), species: 0, radius: 0.0, wanted: Vec2::ZERO, climb: 0.0, leaps_to: None };

    // An item that an effect has left.
    struct Pickup { "name": name, "at": at, "effect": effect, "id": id, "expires": expires } unsaved { respawn: None, due: None };

    enum arena::Gun { "Weapon": Weapon, "Sidearm": Sidearm };
    struct arena::Controls {
        "walk": walk, "facing": facing, "pitch": pitch = None, "trigger": trigger,
        "ability": ability = None,
        "jumps": jumps = false,
        "crouches": crouches = false,
    };

    enum command::CommandKind {
        "Order": Order { "creatures": creatures, "order": order, "queue": queue },
        "Control": Control(id, controls), "Door": Door(name, open), "Signal": Signal(name),
        "Noise": Noise(at, loudness), "Reinforce": Reinforce(squad, count), "Reload": Reload(scenario),
        "SetFact": SetFact(owner, name, value), "Spawn": Spawn(squad, count, at), "Kill": Kill(id),
        "Teleport": Teleport(id, to), "Obstacle": Obstacle(name, obstacle), "Zone": Zone(name, zone),
        "Danger": Danger(team, name, danger), "Difficulty": Difficulty(team, difficulty),
        "MaxAttackers": MaxAttackers(id, most), "Inflict": Inflict(id, effects),
    };
}

impl Encode for Arena {
    fn encode(&self, out: &mut Encoder) {
        let world: &ArenaWorld = &self.world;
        let fighters: Vec<&Fighter> = world.fighters.iter().collect();
        // For each of the scenario's items: its id while it is there, and the tick on which it comes back.
        let (placed, left) = world.pickups.split_at(world.scenario.0.items.len());
        let pickups = |out: &mut Encoder| out.list(placed.iter().map(|pickup| (pickup.id, pickup.due)));
        let more: [FieldToEncode; _] = [
            ("map_revision", &world.ground.terrain().revision()),
            ("fighters", &fighters),
            ("pickups", &ClosureEncoder(&pickups)),
            ("left", &ClosureEncoder(&|out| left.encode(out))),
        ];
        let write_world = |out: &mut Encoder| write_world_fields(world, &more, out);
        out.fields(&[
            ("scenario", &world.scenario),
            ("minds", &self.ai),
            ("rules", &self.rules),
            ("world", &ClosureEncoder(&write_world)),
        ]);
    }
}

/// Reads a match. `resume` and `settings` are as for [`read_ai`].
pub fn read_arena(
    value: &CborValue,
    resume: Option<&CborValue>,
    settings: &Settings,
    reader: &mut DecodeContext,
) -> Result<Arena, LoadError> {
    let scenario: Scenario = reader.field(value, "scenario")?;
    let mut ai: Ai = read_ai(value.field("minds")?, resume, settings, reader)?;
    in_range(ai.tick_rate(), "tick_rate", Arena::TICK_RATE..=Arena::TICK_RATE)?;
    if ai.bestiary.0.sources.is_empty() {
        ai.bestiary.0.edit().sources = scenario.0.bestiary.0.sources.clone();
    }
    let part: &str = if reader.version <= 2 { "world" } else { "rules" };
    let rules: Rules = read_rules(value.field(part)?, reader).map_err(|error| error.within(&part))?;
    let mut arena = Arena::assemble(ai, rules, ArenaWorld::new(&scenario, 0))?;
    read_world(&mut arena, value.field("world")?, reader).map_err(|error| error.within(&"world"))?;
    Ok(arena)
}

fn read_world(arena: &mut Arena, value: &CborValue, reader: &mut DecodeContext) -> Result<(), LoadError> {
    let scenario: Scenario = arena.scenario().clone();
    read_world_fields(&mut arena.world, value, reader)?;
    in_range(arena.world.waiting.values().copied().fold(0, u32::saturating_add), "waiting", 0..=MAX_BODIES)?;
    ensure(arena.world.doors.len() == scenario.0.doors.len(), "doors", "they are not the scenario's")?;
    arena.rebuild_ground()?;
    let revision: u64 = in_range(reader.field(value, "map_revision")?, "map_revision", 0..=MAX_COUNT)?;
    arena.world.ground = arena.world.ground.clone().at_revision(revision);

    let pickups: Vec<(Option<Id>, Option<u32>)> = reader.field(value, "pickups")?;
    ensure(pickups.len() == scenario.0.items.len(), "pickups", "they are not the scenario's")?;
    let placed =
        pickups.iter().zip(&scenario.0.items).map(|(&(id, due), item)| Pickup { id, due, ..Pickup::new(item) });
    let left: Vec<Pickup> = if value.lacks("left") { Vec::new() } else { reader.field(value, "left")? };
    ensure(left.len() <= MAX_LEFT, "left", "there are too many")?;
    arena.world.pickups = placed.chain(left).collect();
    let mut ids: BTreeSet<Id> = BTreeSet::new();
    for_each("pickups", &arena.world.pickups, |pickup| {
        let is_known: bool = pickup.id.is_none_or(|id| arena.ai.world.items.contains_key(&id) && ids.insert(id));
        ensure(is_known, "id", "the minds know no such item")
    })?;

    let fighters: Vec<Fighter> = reader.field(value, "fighters")?;
    let bodies: u32 = arena.ai.world.body_count();
    ensure(bodies as usize == fighters.len(), "fighters", "there is not one for each mind")?;
    for_each("fighters", fighters, |fighter| add_fighter(arena, fighter))?;
    if reader.version <= 2 { old_combat::move_to_the_rules(arena, value, reader) } else { Ok(()) }
}

/// Checks a fighter, and fills in the fields that are not stored.
fn add_fighter(arena: &mut Arena, mut fighter: Fighter) -> Result<(), LoadError> {
    let body: &BodyState = arena.ai.body(fighter.id)?;
    let squad = arena.scenario().0.squads.get(fighter.squad as usize);
    ensure(arena.fighter(body.id).is_none(), "id", "two fighters have it")?;
    ensure(squad.is_some(), "squad", "there is no such squad")?;
    ensure(squad.is_some_and(|squad| squad.team == body.team), "squad", "it is of another team")?;
    Location::checked("at", fighter.at)?;
    fighter.team = body.team;
    fighter.species = body.species;
    fighter.radius = arena.ai.world.radius_of(body);
    arena.world.fighters.insert(fighter);
    Ok(())
}
