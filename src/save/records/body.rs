//! One creature or actor: its body, and the parts of its mind that every revision of the engine can go on from.

use super::common::MAX_TICKS;
use super::statuses::{read_statuses, write_statuses};
use crate::ai::Ai;
use crate::base::plane::MAX_MAGNITUDE;
use crate::base::{Id, Location, Name};
use crate::creature::assignment::{self, Task};
use crate::creature::decision::GoalSwitch;
use crate::creature::locomotion::Motion;
use crate::creature::perception;
use crate::creature::world::{BodyState, CompiledSpecies, Role, Timer};
use crate::creature::{self, GoalKey, IntentState, Mind, MindView};
use crate::save::codec::*;
use crate::script::COMMANDED;
use glam::Vec3;
use std::collections::{HashMap, VecDeque};

fields!(write_body_fields(BodyState), read_body_fields(BodyState) {
    "id": id, "team": team, "at": at, "velocity": velocity, "health": health,
    "lift": lift [-MAX_MAGNITUDE..=MAX_MAGNITUDE] = 0.0,
    "height": height [0.0..=100.0] = 0.0,
    "speed_factor": speed_factor [0.0..=100.0] = 1.0,
    "stunned": is_reported_stunned, "disarmed": is_reported_disarmed,
    "is_carried": is_carried = false,
    "is_aim_fixed": is_aim_fixed = false,
    "max_attackers": max_attackers = None,
    "has_own_max_attackers": has_own_max_attackers = false,
    "carrying": carrying, "ready_at": ready_at, "still_until": still_until,
    "loud_until": loud_until, "hurt_until": hurt_until, "hurt_by": hurt_by,
    "was_harmed": was_harmed = false,
});

fields!(write_mind_fields(MindView), read_mind_fields(Mind) {
    "rng": temperament.rng, "quirks": temperament.quirks, "phase": perception.phase, "facing": aiming.facing,
    "steady_facing": aiming.steady, "stance": assignment.stance, "overrides": assignment.overrides,
    "task": assignment.task, "fresh": assignment.fresh, "failure": assignment.failure, "post": assignment.post,
    "watch": assignment.watch, "drop": assignment.drop, "enemies": perception.enemies, "others": perception.others,
    "watched": perception.watched, "heard": perception.heard,
    "suspicion": perception.suspicion = None,
    "top": decision.top, "since": decision.since, "last_switch": decision.last_switch, "disturbed": decision.disturbed,
    "intent": intent,
});

records! {
    tuple GoalKey { kind, target, source };
    tuple GoalSwitch { from, reason };

    struct Task {
        "kind": kind, "subject": subject, "point": point, "band": band,
        "priority": priority [0.0..=COMMANDED],
        "lasting": lasting,
        "pace": pace [0.0..=f32::MAX],
        "reserves": reserves = false,
        "is_action": is_action = false,
        "source": source, "convoy": convoy,
        "ability": ability = None,
        "effects_end": effects_end = None,
    } unsaved { is_march: false };

    struct IntentState {
        "steered": steered, "velocity": velocity, "facing": facing, "steady_facing": steady_facing, "fire": fire,
        "climb": climb [-MAX_MAGNITUDE..=MAX_MAGNITUDE] = 0.0,
        "ability": ability = None,
        "aim": aim = Location::ORIGIN,
        "kind": kind, "target": target, "acts_at": acts_at, "drops": drops,
        "takes_link": takes_link = false,
    } unsaved { id: Id::NOBODY, collects: false };

    struct perception::Suspicion { "level": level [0.0..=1.0], "glimpse": glimpse };
    enum creature::Source { "Order": Order, "Script": Script, "Reaction": Reaction };
    enum creature::Reason { "Ordered": Ordered, "Noticed": Noticed, "Outscored": Outscored, "Ended": Ended };
    enum assignment::Subject { "Place": Place, "Thing": Thing(id), "Squad": Squad(number) };
    struct Timer { "ready_at": ready_at, "spent": spent };
    enum perception::ContactKind { "Enemy": Enemy, "Friend": Friend, "Item": Item };

    struct creature::Quirks {
        "speed": speed [-1.0..=1.0],
        "wander": wander [-1.0..=1.0],
        "boldness": boldness [-1.0..=1.0],
    };

    struct perception::Memory {
        "id": id, "at": at,
        "seen": seen [0..=MAX_TICKS],
        "still_since": still_since = u32::MAX,
        "revealed_until": revealed_until, "shunned_until": shunned_until, "sort": kind, "visible": visible,
        "missing": missing,
    };
}

stored! {
    // The rest of a contact's record is worked out again, or else is among the state that resumes a match bit for bit.
    [] perception::ContactRecord:
        |record, out| record.memory.encode(out),
        |value, reader| perception::Memory::decode(value, reader).map(Self::new);
}

pub fn write_body(ai: &Ai, mind: MindView, out: &mut Encoder) {
    let body: &BodyState = &ai.world.rows[mind.intent.id.row()];
    let species: &CompiledSpecies = ai.world.species(body);
    // Only the timers that have been used are stored, by the name of their ability.
    let mut timers: HashMap<Name, Timer> = HashMap::new();
    for ability in &species.all_abilities {
        let timer: Timer = ai.world.timers.entry(body.id, ability);
        if timer != Timer::default() {
            timers.insert(ability.name.clone(), timer);
        }
    }
    let more: [FieldToEncode; _] = [
        ("species", &species.name),
        ("is_actor", &(body.role == Role::Actor)),
        ("incoming", &(body.incoming, body.incoming_until)),
        ("boosted", &body.boost.is_some()),
        ("haste", &body.boost.unwrap_or(1.0)),
        ("timers", &timers),
        ("statuses", &ClosureEncoder(&|out| write_statuses(ai.world.statuses_of(body), out))),
        ("trail", &ClosureEncoder(&|out| write_trail(ai.world.trails.of(body.id), out))),
        ("claims", &ai.world.claims_to(body.id)),
        ("mind", &ClosureEncoder(&|out| write_mind_fields(&mind, &[], out))),
    ];
    write_body_fields(body, &more, out);
}

/// Reads a body and its mind. The body's claims, timers, statuses and trail go straight into the tables of `ai`.
pub fn read_body(ai: &mut Ai, value: &CborValue, reader: &mut DecodeContext) -> Result<(BodyState, Mind), LoadError> {
    let role: Role = if reader.field(value, "is_actor")? { Role::Actor } else { Role::Creature };
    let mut body = BodyState::new(Id::NOBODY, role, Location::default());
    read_body_fields(&mut body, value, reader)?;
    Location::checked("at", body.at)?;
    ensure(body.id.row() < ai.world.rows.len(), "id", "its row is beyond the last")?;
    body.species = ai.world.find_species(&reader.field::<Name>(value, "species")?)?;
    let haste: f32 = in_range(reader.field(value, "haste")?, "haste", 0.0..=100.0)?;
    body.boost = reader.field::<bool>(value, "boosted")?.then_some(haste);
    let (incoming, until): (f32, u32) = reader.field(value, "incoming")?;
    body.incoming = incoming;
    body.incoming_until = until;

    if !value.lacks("claims") {
        ai.world.add_claims(body.id, reader.field(value, "claims")?);
    }

    let species: &CompiledSpecies = &ai.world.species[usize::from(body.species)];
    body.flies = species.def.flies.is_some();
    if body.height == 0.0 {
        body.height = species.agent.height();
    }
    let timers: HashMap<Name, Timer> = reader.field(value, "timers")?;
    ai.world.timers.insert(body.id, species, |ability| timers.get(&ability.name).copied().unwrap_or_default());
    ai.world.trails.length = ai.world.trails.length.max(species.trail_length);
    let mind: Mind = read_mind(&body, species, value.field("mind")?, reader).map_err(|error| error.within(&"mind"))?;
    if !value.lacks("statuses") {
        read_statuses(&mut ai.world, &mut body, value.field("statuses")?, reader)
            .map_err(|error| error.within(&"statuses"))?;
        let trail = read_trail(value.field("trail")?, reader).map_err(|error| error.within(&"trail"))?;
        ai.world.trails.set(body.id, trail);
    }
    Ok((body, mind))
}

/// Reads a mind that has no path, and is about to look around.
fn read_mind(
    body: &BodyState,
    species: &CompiledSpecies,
    value: &CborValue,
    reader: &mut DecodeContext,
) -> Result<Mind, LoadError> {
    let mut mind = Mind::new(body.id, reader.field(value, "post")?, 0);
    read_mind_fields(&mut mind, value, reader)?;
    ensure(mind.perception.others.len() <= perception::MAX_OTHERS + 1, "others", "there are too many")?;
    if let Some(task) = &mut mind.assignment.task {
        if let Some((near, far)) = task.band {
            in_range(near, "task.band", 0.0..=far.min(MAX_MAGNITUDE))?;
        }
        task.is_march = Task::marches(reader.kinds.conduct(task.kind), task.priority);
    }
    let intent: &mut IntentState = &mut mind.intent;
    let has_ability: bool = intent.ability.is_none_or(|number| usize::from(number) < species.abilities().len());
    ensure(has_ability, "intent.ability", "the species has no such ability")?;
    intent.id = body.id;
    intent.collects = intent.kind.is_some_and(|kind| reader.kinds.conduct(kind).collects);
    mind.motion =
        Motion { velocity: intent.velocity, ..Motion::at_rest(intent.velocity.normalize_or(mind.aiming.facing)) };
    Ok(mind)
}

fn write_trail(trail: Option<&VecDeque<Vec3>>, out: &mut Encoder) {
    let empty: VecDeque<Vec3> = VecDeque::new();
    out.list(trail.unwrap_or(&empty).iter().map(|point| Location::new(point.truncate(), point.z)));
}

fn read_trail(value: &CborValue, reader: &mut DecodeContext) -> Result<VecDeque<Vec3>, LoadError> {
    Ok(Vec::<Location>::decode(value, reader)?.into_iter().map(Location::to_3d).collect())
}
