//! Matches, and the commands of replays.

use super::common::MAX_COUNT;
use super::minds::read_ai;
use crate::ai::{Ai, Settings};
use crate::arena::scenario::{MAX_BODIES, MAX_FACTOR};
use crate::arena::world::ArenaWorld;
use crate::arena::{self, Arena, Fighter, Pickup, Scenario, activation, command, fighter};
use crate::base::plane::MAX_MAGNITUDE;
use crate::base::{Id, Location, Team};
use crate::bestiary::Species;
use crate::creature::world::{AbilityKey, BodyState, CompiledAbility};
use crate::save::codec::*;
use glam::Vec2;
use std::collections::BTreeSet;

// The world's map is not stored: it is the scenario's, with the doors as they are here and with what has been built.
fields!(write_world_fields(ArenaWorld), read_world_fields(ArenaWorld) {
    "seed": seed, "rng": rng, "doors": doors, "controls": controls, "windups": windups, "bolts": bolts,
    "shoves": forced_moves = empty(),
    "areas": areas = empty(),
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
        "heights": heights = empty(),
        "velocity": velocity, "facing": facing,
        "health": health [0.0..=Species::MAX_HEALTH],
        "ready_at": ready_at, "still_until": still_until, "boost": boost,
        "slow": slow = None,
        "stunned_until": stunned_until = None,
        "load": load, "trail": trail,
    } unsaved { team: Team::default(), species: 0, radius: 0.0, wanted: Vec2::ZERO, climb: 0.0, is_forced_to_move: false };

    enum arena::Gun { "Weapon": Weapon, "Sidearm": Sidearm };
    struct arena::Controls {
        "walk": walk, "facing": facing, "pitch": pitch = None, "trigger": trigger,
        "jumps": jumps = false,
        "crouches": crouches = false,
    };
    struct fighter::ActiveBoost { "speed": speed [0.0..=MAX_FACTOR], "damage": damage [0.0..=MAX_FACTOR], "until": until };

    struct activation::Windup {
        "due": due, "by": by,
        "ability": ability = AbilityKey::of(CompiledAbility::WEAPON),
        "target": target,
        "at": at = Location::default(),
    };

    struct activation::Activation {
        "by": by, "team": team,
        "source": source = None,
        "strength": strength [0.0..=MAX_FACTOR * Species::MAX_HEALTH],
    };

    struct activation::ActivationSource { "squad": squad, "species": species, "ability": ability };
    struct activation::Impact { "cast": activation, "target": target, "at": at, "from": from, "next": next };
    struct activation::ForcedMove { "to": to, "speed": speed [0.0..=100.0], "until": until, "then": then, "leap": leap = None };

    struct activation::EffectArea {
        "cast": activation, "at": at,
        "radius": radius [0.0..=100.0],
        "is_harmful": is_harmful, "began": began, "until": until,
    };

    struct arena::Bolt {
        "cast": activation, "target": target, "at": at, "velocity": velocity,
        "climb": climb [-MAX_MAGNITUDE..=MAX_MAGNITUDE] = 0.0,
        "is_lobbed": is_lobbed = false,
        "loft": loft [0.0..=10.0] = crate::terrain::Lob::USUAL_LOFT,
        "age": age,
        "left": left [0.0..=MAX_MAGNITUDE],
        "struck": struck,
    };

    enum command::CommandKind {
        "Order": Order { "creatures": creatures, "order": order, "queue": queue },
        "Control": Control(id, controls), "Door": Door(name, open), "Signal": Signal(name),
        "Noise": Noise(at, loudness), "Reinforce": Reinforce(squad, count), "Reload": Reload(scenario),
        "SetFact": SetFact(owner, name, value), "Spawn": Spawn(squad, count, at), "Kill": Kill(id),
        "Teleport": Teleport(id, to), "Obstacle": Obstacle(name, obstacle), "Zone": Zone(name, zone),
        "Danger": Danger(team, name, danger),
    };
}

impl Encode for Arena {
    fn encode(&self, out: &mut Encoder) {
        let world: &ArenaWorld = &self.world;
        let fighters: Vec<&Fighter> = world.fighters.iter().collect();
        // For each of the scenario's items: its id while it is there, and the tick on which it comes back.
        let pickups = |out: &mut Encoder| out.list(world.pickups.iter().map(|pickup| (pickup.id, pickup.due)));
        let more: [FieldToEncode; _] = [
            ("map_revision", &world.ground.terrain().revision()),
            ("fighters", &fighters),
            ("pickups", &ClosureEncoder(&pickups)),
        ];
        let write_world = |out: &mut Encoder| write_world_fields(world, &more, out);
        out.fields(&[("scenario", &world.scenario), ("minds", &self.ai), ("world", &ClosureEncoder(&write_world))]);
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
    let ai: Ai = read_ai(value.field("minds")?, resume, settings, reader)?;
    in_range(ai.tick_rate(), "tick_rate", Arena::TICK_RATE..=Arena::TICK_RATE)?;
    let mut arena = Arena::assemble(ai, ArenaWorld::new(&scenario, 0))?;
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
    let mut placed: BTreeSet<Id> = BTreeSet::new();
    for_each("pickups", pickups.iter().zip(&scenario.0.items), |(&(id, due), item)| {
        arena.world.pickups.push(Pickup { id, due, ..Pickup::new(item) });
        let is_known: bool = id.is_none_or(|id| arena.ai.world.items.contains_key(&id) && placed.insert(id));
        ensure(is_known, "id", "the minds know no such item")
    })?;

    let fighters: Vec<Fighter> = reader.field(value, "fighters")?;
    let bodies: u32 = arena.ai.world.head_counts.iter().sum();
    ensure(bodies as usize == fighters.len(), "fighters", "there is not one for each mind")?;
    for_each("fighters", fighters, |fighter| add_fighter(arena, fighter))
}

/// Checks a fighter, and fills in the fields that are not stored.
fn add_fighter(arena: &mut Arena, mut fighter: Fighter) -> Result<(), LoadError> {
    let body: &BodyState = arena.ai.body(fighter.id)?;
    let squad = arena.scenario().0.squads.get(fighter.squad as usize);
    ensure(arena.fighter(body.id).is_none(), "id", "two fighters have it")?;
    ensure(squad.is_some(), "squad", "there is no such squad")?;
    ensure(squad.is_some_and(|squad| squad.team == body.team), "squad", "it is of another team")?;
    in_range(fighter.slow.map(|(speed, _)| speed), "slow", 0.0..=1.0)?;
    Location::checked("at", fighter.at)?;
    fighter.team = body.team;
    fighter.species = body.species;
    fighter.radius = arena.ai.world.species(body).def.radius;
    fighter.is_forced_to_move = arena.world.forced_moves.contains_key(&body.id);
    arena.world.fighters.insert(fighter);
    Ok(())
}
