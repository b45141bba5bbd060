//! Rearranges the content of a version 1 file into today's layout.
//!
//! Only what moved or changed its meaning is here. Fields that came later get their defaults from `records`, which also
//! reads version 1's ids and points. Version 2 needs no rewriting.

use super::codec::{CborValue, LoadError, ensure};
use super::tree_edits::{list, record};
use crate::script::mark_of;
use crate::terrain::Grid;
use std::mem::take;

/// Version 1 stored a goal kind as its position among these, followed by the bestiary's own.
const BUILT_IN_KINDS: [&str; 5] = ["move", "attack", "avoid", "get_item", "face"];
/// The number that stood for no goal.
const IDLE: u64 = 255;

type Upgraded<'a> = Result<CborValue<'a>, LoadError>;

/// Upgrades the content of a replay.
pub fn replay(mut old: CborValue) -> Upgraded {
    for command in old.list_at("1")? {
        if let Ok(scenario) = command.at("1.Reload") {
            upgrade_scenario(scenario)?;
        }
    }
    let start: CborValue = arena(old.take("0")?)?;
    Ok(record([("start", start), ("commands", old.take("1")?), ("checks", old.take("2")?)]))
}

/// Upgrades the content of a saved match.
pub fn arena(mut old: CborValue) -> Upgraded {
    let mut scenario: CborValue = old.take("1.scenario")?;
    upgrade_scenario(&mut scenario)?;
    let mut world: CborValue = old.take("1")?;
    world.rename("grid.revision", "map_revision")?;
    world.retain("fighters", |fighter| !fighter.is_null())?;
    for fighter in world.list_at("fighters")? {
        // A trail had six positions, six ticks apart, where it now has one for each tick.
        let noted = fighter.field("trail")?.items()?.iter().take(6);
        let trail = noted.flat_map(|point| [point; 6]).map(copy_point).collect::<Result<_, _>>()?;
        fighter.set("trail", CborValue::List(trail));
    }
    for bolt in world.list_at("bolts")? {
        let cast: CborValue = bolt.gather(&["by", "team"], &[("damage", "strength")])?;
        bolt.set("cast", cast);
    }
    for pickup in world.list_at("pickups")? {
        *pickup = list([pickup.take("id")?, pickup.take("due")?]);
    }
    Ok(record([("scenario", scenario), ("minds", ai(old.take("0")?)?), ("world", world)]))
}

fn upgrade_scenario(scenario: &mut CborValue) -> Result<(), LoadError> {
    let cells: &CborValue = scenario.at("grid.cells")?;
    let letters: &str = cells.field("letters")?.text()?;
    let width: u64 = cells.field("width")?.integer()?;
    let height: u64 = cells.field("height")?.integer()?;
    let has_sides: bool = [width, height].iter().all(|side| (1..=Grid::LONGEST_SIDE.into()).contains(side));
    ensure(has_sides && letters.is_ascii() && letters.len() as u64 == width * height, "grid", "it is no rectangle")?;
    let rows = (0..letters.len()).step_by(width as usize).map(|at| CborValue::Text(&letters[at..][..width as usize]));
    scenario.set("ground", record([("map", record([("Grid", CborValue::List(rows.collect()))])), ("links", list([]))]));
    for door in scenario.list_at("doors")? {
        let block: CborValue = list([door.take("from")?, door.take("to")?]);
        door.set("block", block);
    }
    Ok(())
}

/// Upgrades the content of a saved `Ai`.
pub fn ai(mut old: CborValue) -> Upgraded {
    let tables = Version1Tables::of(&mut old)?;
    let mut game: CborValue = old.gather(
        &["seed", "registered", "vacant", "events", "scene.hazards", "scene.noises"],
        &[("router.budget", "route_budget"), ("scene.clock.now", "ticks")],
    )?;
    game.set("tick_rate", CborValue::Integer(old.at("scene.clock.rate")?.float()? as u64));
    let mut relations: Vec<CborValue> = Vec::new();
    for (mut teams, relation) in old.take("scene.relations")?.into_entries()? {
        relations.push(list([teams.take("0")?, teams.take("1")?, relation]));
    }
    game.set("relations", CborValue::List(relations.into()));
    let mut items: Vec<CborValue> = Vec::new();
    for (id, mut item) in old.take("scene.items")?.into_entries()? {
        item.set("at", point(tables.row(&id)?.1));
        item.set("id", id);
        items.push(item);
    }
    game.set("items", CborValue::List(items.into()));
    game.set("orders", tables.orders(old.take("orders")?)?);

    let mut bodies: CborValue = old.take("minds")?;
    let rows: &mut [CborValue] = old.list_at("scene.rows")?;
    for body in bodies.list_at("")? {
        let (row, position) = tables.row(body.at("0.id")?)?;
        let mind: CborValue = tables.mind(body.take("0")?, body.take("1")?, position)?;
        *body = tables.body(take(&mut rows[row]), mind)?;
    }
    Ok(record([("bestiary", old.take("bestiary")?), ("game", game), ("bodies", bodies)]))
}

/// What the numbers in a version 1 `Ai` stand for.
struct Version1Tables<'a> {
    kinds: Vec<&'a str>,
    species: Vec<&'a str>,
    /// The id and the position in each row of the world's table.
    rows: Vec<(u64, [f32; 2])>,
}

impl<'a> Version1Tables<'a> {
    fn of(ai: &mut CborValue<'a>) -> Result<Self, LoadError> {
        let mut tables = Self { kinds: BUILT_IN_KINDS.into(), species: Vec::new(), rows: Vec::new() };
        for name in ai.list_at("bestiary.goal_kinds")? {
            if !BUILT_IN_KINDS.contains(&name.text()?) && tables.kinds.len() < IDLE as usize {
                tables.kinds.push(name.text()?);
            }
        }
        for (name, _) in ai.at("bestiary.species")?.entries()? {
            tables.species.push(name.text()?);
        }
        for row in ai.list_at("scene.rows")? {
            let [x, y] = row.field("at")?.parts()?;
            tables.rows.push((row.field("id")?.integer()?, [x.float()?, y.float()?]));
        }
        Ok(tables)
    }

    /// The row of an id, and the position of what has the id.
    fn row(&self, id: &CborValue) -> Result<(usize, [f32; 2]), LoadError> {
        let id: u64 = id.integer()?;
        let row: usize = id.wrapping_sub(1) as u32 as usize;
        ensure(self.rows.get(row).is_some_and(|it| it.0 == id), "rows", "nothing has an id that is in use")?;
        Ok((row, self.rows[row].1))
    }

    /// The name of a goal kind, or null for no goal. A number that a reload had left meaningless also meant no goal.
    fn kind(&self, number: &CborValue) -> Upgraded<'a> {
        Ok(self.kinds.get(number.integer()?.min(IDLE) as usize).map_or(CborValue::Null, |name| CborValue::Text(name)))
    }

    fn body(&self, mut row: CborValue<'a>, mind: CborValue<'a>) -> Upgraded<'a> {
        let role: &str = row.field("role")?.text()?;
        ensure(matches!(role, "Creature" | "Actor"), "role", "a mind has no body")?;
        let species: usize = row.field("breed")?.integer()?.try_into().unwrap_or(usize::MAX);
        ensure(species < self.species.len(), "breed", "there is no such species")?;
        let incoming: CborValue = list([row.take("incoming")?, row.take("incoming_until")?]);
        row.set("species", CborValue::Text(self.species[species]));
        row.set("is_actor", CborValue::Bool(role == "Actor"));
        row.set("incoming", incoming);
        row.set("stunned", CborValue::Bool(false));
        row.set("disarmed", CborValue::Bool(false));
        row.set("timers", record([]));
        row.set("mind", mind);
        Ok(row)
    }

    fn mind(&self, mut old: CborValue<'a>, mut intent: CborValue<'a>, position: [f32; 2]) -> Upgraded<'a> {
        let mut mind: CborValue = old.gather(
            &["rng", "quirks", "phase", "fresh", "facing", "disturbed", "top.since"],
            &[("brief.manner", "overrides")],
        )?;
        for path in ["stance", "task", "failure", "post", "watch", "drop"] {
            mind.set(path, old.at("brief")?.take(path)?);
        }
        for path in ["enemies", "others", "heard"] {
            mind.set(path, old.at("senses")?.take(path)?);
        }
        mind.set("steady_facing", copy_point(mind.field("facing")?)?);
        let task: &mut CborValue = mind.at("task")?;
        if !task.is_null() {
            task.set("kind", self.kind(task.field("kind")?)?);
        }

        for path in ["enemies", "others"] {
            for memory in mind.list_at(path)? {
                let until: u32 = if memory.field("shunned")?.bool()? { u32::MAX } else { 0 };
                memory.set("shunned_until", CborValue::Integer(until.into()));
            }
        }
        let is_visible = |enemy: &&CborValue| matches!(enemy.field("visible"), Ok(CborValue::Bool(true)));
        let watched: CborValue = match mind.field("enemies")?.items()?.iter().find(is_visible) {
            Some(enemy) => CborValue::Integer(enemy.field("id")?.integer()?),
            None => CborValue::Null,
        };
        mind.set("watched", watched);

        let top: &mut CborValue = old.at("top")?;
        mind.set("top", list([self.kind(top.at("key.kind")?)?, top.take("key.target")?, top.take("key.source")?]));
        let reason: CborValue = top.take("reason")?;
        mind.set("last_switch", if reason.is_null() { reason } else { list([self.kind(top.at("before")?)?, reason]) });

        let target: [f32; 2] = self.row(intent.field("target")?).map_or(position, |(_, position)| position);
        intent.set("acts_at", if intent.field("acts")?.bool()? { point(target) } else { CborValue::Null });
        intent.set("kind", self.kind(intent.field("kind")?)?);
        intent.set("steady_facing", copy_point(intent.field("facing")?)?);
        mind.set("intent", intent);
        Ok(mind)
    }

    fn orders(&self, mut old: CborValue<'a>) -> Upgraded<'a> {
        let mut orders: CborValue = old.gather(
            &["names.places", "names.signals", "orders_given", "queues", "news"],
            &[("names.raised", "signals_raised"), ("records", "open")],
        )?;
        for news in orders.list_at("news")? {
            if let Ok(signal) = news.at("Signal") {
                *signal = list([take(signal), CborValue::Null]);
            }
        }

        // Squads were numbered from 1, in a table beside that of their members.
        let mut squads: CborValue = old.take("names.members")?;
        let members: &mut [CborValue] = squads.list_at("")?;
        let numbers = old.take("names.numbers")?.into_entries()?;
        ensure(numbers.len() == members.len(), "numbers", "squads are not numbered in turn")?;
        for (name, number) in numbers {
            let number: u64 = number.integer()?;
            ensure((1..=members.len() as u64).contains(&number), "numbers", "squads are not numbered in turn")?;
            let squad: &mut CborValue = &mut members[number as usize - 1];
            squad.items()?;
            *squad = record([("name", name), ("members", take(squad))]);
        }
        orders.set("squads", squads);

        let mut parties: Vec<CborValue> = Vec::new();
        let old_parties = old.take("parties")?.into_entries()?;
        let party_of: &[CborValue] = old.field("party_of")?.items()?;
        for (number, mut party) in old_parties {
            // A party still listed those who had left it since the last tick.
            let number: u64 = number.integer()?;
            let is_in =
                |(row, _): (usize, _)| matches!(party_of.get(row), Some(CborValue::Integer(it)) if *it == number);
            party.retain("members", |id| self.row(id).is_ok_and(is_in))?;
            if !party.field("members")?.items()?.is_empty() {
                parties.push(self.party(party)?);
            }
        }
        orders.set("parties", CborValue::List(parties.into()));
        Ok(orders)
    }

    /// Splits a party, which also held the fields of its execution.
    fn party(&self, mut old: CborValue<'a>) -> Upgraded<'a> {
        let mut party: CborValue = old.gather(&["order", "members", "revised"], &[])?;
        old.at("scope")?.rename("manner", "overrides")?;
        let luck: u64 = old.at("rng.state")?.integer()?;
        old.set("luck", CborValue::Integer(luck));
        for frame in old.list_at("frames")? {
            let state: CborValue = self.step_state(frame)?;
            frame.set("state", state);
            frame.rename("step", "mark")?;
            if !frame.field("outer")?.is_null() {
                frame.at("outer")?.rename("manner", "overrides")?;
            }
        }
        party.set("execution", old);
        Ok(party)
    }

    /// Works out a frame's state from its `count`, whose meaning depended on the kind of step.
    fn step_state(&self, frame: &mut CborValue<'a>) -> Upgraded<'a> {
        /// This bit was set in the count of a move that fell short, whose other bits were the terrain's revision.
        const FELL_SHORT: u64 = 1 << 31;
        let count: u64 = frame.field("count")?.integer()?;
        let mark: u64 = frame.field("step")?.integer()?;
        let is = |step: &str, detail: &str| mark == u64::from(mark_of(step, detail));
        let variant: (&str, CborValue) = if (is("Move", "") || is("AttackMove", "")) && count != 0 {
            ("FellShort", record([("revision", CborValue::Integer(count & !FELL_SHORT))]))
        } else if self.kinds.iter().any(|kind| is("Goal", kind)) {
            let target: CborValue = frame.take("target")?;
            ("Pursuing", record([("target", target), ("left", CborValue::Integer(count)), ("search", CborValue::Null)]))
        } else if is("If", "") {
            ("Branch", CborValue::Integer((count != 1).into()))
        } else if is("Choose", "") {
            ("Branch", CborValue::Integer(count))
        } else if is("With", "") {
            let running: CborValue = match frame.field("rule")? {
                CborValue::Null => CborValue::Null,
                _ => frame.gather(&["posts"], &[("rule.0", "number"), ("rule.1", "base")])?,
            };
            ("Rules", record([("fired", CborValue::Integer(count)), ("running", running)]))
        } else if !frame.field("point")?.is_null() {
            ("Wandering", frame.gather(&[], &[("point", "centre")])?)
        } else if count != 0 {
            ("Round", CborValue::Integer(count))
        } else {
            return Ok(CborValue::Text("Blank"));
        };
        Ok(record([variant]))
    }
}

fn point<'a>([x, y]: [f32; 2]) -> CborValue<'a> {
    list([CborValue::Float(x), CborValue::Float(y)])
}

fn copy_point<'a>(value: &CborValue) -> Upgraded<'a> {
    let [x, y] = value.parts()?;
    Ok(point([x.float()?, y.float()?]))
}
