//! The whole of an `Ai`.

use super::body::{read_body, write_body};
use super::common::MAX_TICKS;
use super::orders::{read_orders, write_orders};
use super::resume::resume_mind;
use crate::ai::{self, Ai, Settings};
use crate::base::{Error, Id, Location, Name, Team, sorted_keys};
use crate::bestiary::Status;
use crate::creature::world::{self, BodyState, DangerSource, KnownDanger, PendingEffects, Role};
use crate::creature::{self, Relation};
use crate::save::codec::*;
use crate::terrain;

// The record "game" holds all that is not about one body.
fields!(write_game_fields(Ai), read_game_fields(Ai) {
    "seed": seed, "route_budget": path_queue.budget,
    "ticks": world.clock.now [0..=MAX_TICKS],
    "vacant": vacant,
    "former_teams": world.former_teams = empty(),
    "aims": world.aims = empty(),
    "traversals": world.traversals = empty(),
    "pledges": world.pending_effects = empty(),
    "visibilities": world.visibilities = empty(),
    "turns": world.turns = empty(),
    "difficulties": world.difficulties = empty(),
    "trail_length": world.trails.length [0..=2001] = 0,
    "hazards": world.hazards, "noises": world.noises, "events": events,
});

/// An item, with what its row in the world's table says of it.
struct PlacedItem {
    id: Id,
    at: Location,
    name: Name,
    kind: creature::ItemKind,
    claims: Vec<(Team, Id)>,
}

records! {
    struct PlacedItem { "id": id, "name": name, "kind": kind, "at": at, "claims": claims };
    enum creature::ItemKind { "Heal": Heal, "Boost": Boost, "Carry": Carry };

    struct creature::Hazard {
        "position": position, "velocity": velocity,
        "radius": radius [0.0..=creature::Hazard::MAX_RADIUS],
        "age": age [0.0..=f32::MAX],
        "left": left [0.0..=f32::MAX],
        "team": team,
        "lasting": lasting = false,
        "climb": climb = 0.0,
        "shape": shape = None,
    };

    enum world::DangerSource { "Game": Game(name), "Fire": Fire(block), "Gun": Gun(id), "Deaths": Deaths(block) };
    struct world::KnownDanger { "danger": danger, "until": until };
    struct terrain::Danger { "at": at, "radius": radius [0.0..=2000.0], "cost": cost [0.0..=f32::MAX], "gun": gun };
    struct terrain::Muzzle { "height": height [0.0..=100.0], "building": building [0.0..=100.0] };
    struct world::Traversal { "link": link, "until": until };

    struct world::Turns { "holders": holders, "queue": queue };
    struct world::Turn { "attacker": attacker, "ends": ends, "held_until": held_until };
    struct creature::Difficulty { "accuracy": accuracy [0.0..=1.0], "reaction_time": reaction_time [0.0..=60.0] };
    struct world::Noise { "at": at, "loudness": loudness [0.0..=1000.0], "until": until };

    enum ai::Event {
        "GoalChanged": GoalChanged { "id": id, "from": from, "to": to, "target": target, "reason": reason },
        "Stuck": Stuck { "id": id },
        "OrderDone": OrderDone { "order": order },
        "OrderFailed": OrderFailed { "order": order, "reason": reason },
        "OrderCancelled": OrderCancelled { "order": order },
        "Signal": Signal { "name": name, "from": from = None },
        "Spotted": Spotted { "id": id, "enemy": enemy },
        "LostSight": LostSight { "id": id, "enemy": enemy },
        "BeganDodge": BeganDodge { "id": id },
        "BeganRetreat": BeganRetreat { "id": id, "from": from },
        "BeganWindup": BeganWindup { "id": id, "ability": ability, "target": target },
        "Said": Said { "id": id, "text": text },
        "ActionAsked": ActionAsked { "id": id, "name": name, "at": at },
        "ActionCancelled": ActionCancelled { "id": id, "name": name },
        "SpawnAsked": SpawnAsked { "squad": squad, "count": count, "at": at },
    };
}

fields!(write_pending_fields(PendingEffects), read_pending_fields(PendingEffects) {
    "damage": damage, "healing": healing, "is_custom": is_custom,
    "statuses": statuses = 0,
});

stored! {
    // Version 2 had a flag each for a stun and a slow.
    [] PendingEffects: |effects, out| write_pending_fields(effects, &[], out), |value, reader| {
        let mut effects = Self::default();
        read_pending_fields(&mut effects, value, reader)?;
        for (flag, status) in [("stuns", Status::STUNNED), ("slows", Status::SLOWED)] {
            if reader.version <= 2 && reader.field(value, flag)? {
                effects.statuses |= world::status_bit(status);
            }
        }
        Ok(effects)
    };
}

impl Encode for Ai {
    fn encode(&self, out: &mut Encoder) {
        out.kinds = self.kinds.clone();
        let game = |out: &mut Encoder| write_game(self, out);
        // Bodies are stored in the order in which they think.
        let bodies = |out: &mut Encoder| {
            out.begin_list(self.world.body_count() as usize);
            self.minds.for_each(|mind| write_body(self, mind, out));
        };
        out.fields(&[
            ("bestiary", &self.bestiary),
            ("game", &ClosureEncoder(&game)),
            ("bodies", &ClosureEncoder(&bodies)),
        ]);
    }
}

fn write_game(ai: &Ai, out: &mut Encoder) {
    let relations = ai.world.relations.iter().map(|(&(a, b), relation)| (a, b, *relation));
    let items = ai.world.items.iter().map(|(&id, item)| {
        let world::Item { name, kind } = item.clone();
        PlacedItem { id, at: ai.world.rows[id.row()].at, name, kind, claims: ai.world.claims_to(id) }
    });
    let teams = (0..=u8::MAX).map(Team::new).zip(&ai.world.dangers);
    let dangers = teams.flat_map(|(team, known)| known.all.iter().map(move |(source, it)| (team, source, it)));
    let dangers: Vec<(Team, &DangerSource, &KnownDanger)> = dangers.collect();
    let more: [FieldToEncode; _] = [
        ("dangers", &dangers),
        ("tick_rate", &ai.tick_rate()),
        ("registered", &ClosureEncoder(&|out| out.list(ai.own_kinds.keys()))),
        ("relations", &ClosureEncoder(&|out| out.list(relations.clone()))),
        ("items", &ClosureEncoder(&|out| out.list(items.clone()))),
        ("orders", &ClosureEncoder(&|out| write_orders(ai, out))),
    ];
    write_game_fields(ai, &more, out);
}

/// Reads an `Ai`. Only the goal kinds are taken from `settings`. Without `resume`, creatures plan their paths anew.
pub fn read_ai(
    value: &CborValue,
    resume: Option<&CborValue>,
    settings: &Settings,
    reader: &mut DecodeContext,
) -> Result<Ai, LoadError> {
    let game: &CborValue = value.field("game")?;
    let settings: Settings = read_settings(game, settings, reader)?;
    let mut ai = Ai::with_settings(reader.field(value, "bestiary")?, 0, &settings)?;
    reader.kinds = ai.kinds.clone();
    read_game_fields(&mut ai, game, reader)?;

    let bodies: &[CborValue] = value.field("bodies")?.items()?;
    let items: Vec<PlacedItem> = reader.field(game, "items")?;
    let mut rows = TakenRows(vec![false; bodies.len() + items.len() + ai.vacant.len()]);
    ai.world.rows.resize(rows.0.len(), BodyState::new(Id::NOBODY, Role::Gone, Location::default()));
    let mut asleep: Vec<bool> = Vec::new();
    let mut resumed_minds: &[CborValue] = &[];
    if let Some(resume) = resume {
        ai.path_queue.next = reader.field(resume, "next_route")?;
        asleep = reader.field(resume, "asleep")?;
        resumed_minds = resume.field("minds")?.items()?;
        ensure(resumed_minds.len() == bodies.len(), "resume", "it is about other bodies")?;
    }

    for_each("bodies", bodies.iter().enumerate(), |(nth, value)| {
        let (mut body, mut mind) = read_body(&mut ai, value, reader)?;
        if let Some(resumed) = resumed_minds.get(nth) {
            resume_mind(&mut body, &mut mind, resumed, reader).map_err(|error| error.within(&"resume"))?;
        }
        if let Some(task) = mind.assignment.task.filter(|task| task.reserves) {
            ai.orders.reservations.reserve(body.id, task.point);
        }
        let row: usize = rows.take(body.id)?;
        ai.world.count_in(body.team);
        ai.world.rows[row] = body;
        ai.minds.insert(mind);
        Ok(())
    })?;
    for_each("vacant", &ai.vacant, |id| rows.take(*id).map(drop))?;
    for_each("items", items, |PlacedItem { id, at, name, kind, claims }| {
        ai.world.rows[rows.take(id)?] = BodyState::new(id, Role::Item, Location::checked("at", at)?);
        ai.world.items.insert(id, world::Item { name, kind });
        ai.world.add_claims(id, claims);
        Ok(())
    })?;
    for id in sorted_keys(&ai.world.visibilities) {
        in_range(ai.world.visibilities[&id], "visibilities", 0.0..=1.0)?;
    }
    for id in ai.world.traversals.keys() {
        ensure(ai.world.is_steered(*id), "traversals", "there is no such creature")?;
        ai.world.rows[id.row()].on_link = true;
    }
    if !game.lacks("dangers") {
        for (team, source, known) in reader.field::<Vec<(Team, DangerSource, KnownDanger)>>(game, "dangers")? {
            ai.world.dangers_mut(team).insert(source, known);
        }
    }
    for (a, b, relation) in reader.field::<Vec<(Team, Team, Relation)>>(game, "relations")? {
        ai.set_relation(a, b, relation);
    }
    read_orders(&mut ai, game.field("orders")?, &asleep, reader).map_err(|error| error.within(&"orders"))?;
    ai.world.rebuild_indexes();
    ai.check_conditions(None);
    Ok(ai)
}

/// The stored settings, with the goal kinds that the game had registered and must now have in `given`.
fn read_settings(game: &CborValue, given: &Settings, reader: &mut DecodeContext) -> Result<Settings, LoadError> {
    let mut settings: Settings = Settings::default()
        .tick_rate(reader.field(game, "tick_rate")?)
        .route_budget(reader.field(game, "route_budget")?);
    for name in reader.field::<Vec<Name>>(game, "registered")? {
        let missing = || Error::Invalid(format!("it needs the goal kind `{name}`, which is not registered"));
        let kind = given.kinds.get(&name).ok_or_else(|| LoadError::refused(missing()))?;
        settings.kinds.insert(name, kind.clone());
    }
    Ok(settings)
}

/// Whether each row of the world's table is taken. Bodies, items and vacant ids have one row each.
struct TakenRows(Vec<bool>);

impl TakenRows {
    fn take(&mut self, id: Id) -> Result<usize, LoadError> {
        let was_free: bool = self.0.get_mut(id.row()).is_some_and(|taken| !std::mem::replace(taken, true));
        ensure(was_free, "id", "its row is taken, or beyond the last").map(|()| id.row())
    }
}
