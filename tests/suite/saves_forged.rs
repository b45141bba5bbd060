//! Players share saves and replays, so any of them may have been edited and given a sound checksum.

use crate::abilities::menagerie;
use crate::saves::{busy, record};
use ciborium::Value;
use critters::{AbilityEffect, Ai, Arena, ArenaEvent, Cell, Command, Error, Grid, Loader, Outcome, Replay, Settings};
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::collections::BTreeMap;
use std::io::{Read, Write};

const HEADER: usize = 32;

/// A file, taken apart.
#[derive(Clone)]
pub struct Forgery {
    head: Vec<u8>,
    values: Value,
}

/// The CBOR of a file.
pub fn content(bytes: &[u8]) -> Vec<u8> {
    let mut content = Vec::new();
    DeflateDecoder::new(&bytes[HEADER..]).read_to_end(&mut content).unwrap();
    content
}

impl Forgery {
    pub fn of(bytes: &[u8]) -> Self {
        let content = content(bytes);
        let mut rest = &content[..];
        let values = std::iter::from_fn(|| (!rest.is_empty()).then(|| ciborium::from_reader(&mut rest).unwrap()));
        Self { head: bytes[..16].to_vec(), values: Value::Array(values.collect()) }
    }

    fn sample(name: &str) -> Self {
        Self::of(&std::fs::read(format!("{}/tests/formats/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap())
    }

    fn seal(&self, write: impl FnOnce(&mut dyn Write)) -> Vec<u8> {
        let mut out = DeflateEncoder::new(Vec::new(), Compression::fast());
        write(&mut out);
        let content = out.finish().unwrap();
        let (length, hash) = (content.len() as u64, xxhash_rust::xxh3::xxh3_64(&content));
        [&self.head, &length.to_le_bytes()[..], &hash.to_le_bytes(), &content].concat()
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut content = Vec::new();
        self.values.as_array().unwrap().iter().for_each(|value| ciborium::into_writer(value, &mut content).unwrap());
        self.seal(|out| out.write_all(&content).unwrap())
    }

    /// By names and positions, with dots between.
    pub fn at(&mut self, path: &str) -> &mut Value {
        path.split('.').fold(&mut self.values, |value, part| match value {
            Value::Array(items) => &mut items[part.parse::<usize>().unwrap()],
            Value::Map(entries) => {
                let nth = entries.iter().position(|(key, _)| key.as_text() == Some(part));
                &mut entries[nth.unwrap_or_else(|| part.parse().unwrap())].1
            }
            _ => panic!("there is nothing at {path}"),
        })
    }

    pub fn with(mut self, path: &str, value: impl Into<Value>) -> Vec<u8> {
        *self.at(path) = value.into();
        self.bytes()
    }
}

/// The paths of all values, by their last two names, so that a rare field is edited as often as a common one.
fn paths(value: &Value, path: &str, names: [&str; 2], found: &mut BTreeMap<String, Vec<String>>) {
    let below = |part: &dyn std::fmt::Display| format!("{path}.{part}");
    found
        .entry(names.join("."))
        .or_default()
        .extend(path.strip_prefix('.').filter(|it| it.contains('.')).map(String::from));
    match value {
        Value::Array(items) => items.iter().enumerate().for_each(|(nth, item)| paths(item, &below(&nth), names, found)),
        Value::Map(entries) => {
            for (nth, (key, value)) in entries.iter().enumerate() {
                match key.as_text().filter(|name| !name.contains('.')) {
                    Some(name) => paths(value, &below(&name), [names[1], name], found),
                    None => paths(value, &below(&nth), names, found),
                }
            }
        }
        _ => {}
    }
}

fn edit(value: &mut Value, rng: &mut Pcg32) {
    const WHOLE: [u64; 12] = [0, 1, 2, 3, 7, 30, 255, 65_535, 1 << 31, u32::MAX as u64, 1 << 32, u64::MAX];
    const REAL: [f32; 12] = [0.0, -1.0, 1e-40, 1e-9, 0.5, 77.0, 9e4, -9e4, 9e8, f32::MAX, f32::MIN, f32::NAN];
    let nth = rng.random_range(0..12);
    match value {
        Value::Integer(_) => *value = WHOLE[nth].into(),
        Value::Float(_) => *value = REAL[nth].into(),
        Value::Bool(flag) => *flag = !*flag,
        Value::Text(text) => *text = ["", "Actor", "Item", "Gone", "attack", "Enemy"][nth / 2].to_owned(),
        Value::Null => *value = WHOLE[nth].into(),
        _ if nth < 3 => *value = Value::Null,
        Value::Array(items) if nth < 7 => drop(items.pop()),
        Value::Array(items) if nth < 10 => items.extend(items.first().cloned()),
        Value::Array(items) => items.reverse(),
        Value::Map(entries) => drop(entries.pop()),
        _ => {}
    }
}

/// Does with a file all that a game or the window would.
fn use_up(bytes: &[u8]) -> Result<(), Error> {
    let settings = Settings::default();
    let mut arena = match &bytes[8..12] {
        b"MIND" => {
            let (mut ai, grid) = (Ai::from_bytes(bytes, &settings)?, Grid::new(30, 10, |_, _| Cell::Ground)?);
            (0..30).for_each(|_| ai.tick(&grid));
            return ai.intents().try_for_each(|(id, _)| ai.explain(id, &grid).map(drop));
        }
        b"SAVE" => Arena::from_bytes(bytes, &settings)?,
        _ => {
            let replay = Replay::from_bytes(bytes, &settings)?;
            let mut arena = replay.start().clone();
            while replay.advance(&mut arena).unwrap_or(true) {}
            arena
        }
    };
    for tick in 0..40 {
        if tick % 20 == 0 {
            arena.fighters().for_each(|fighter| drop(arena.ai().explain(fighter.id(), arena.terrain()).unwrap()));
        }
        arena.tick();
    }
    _ = arena.apply(Command::reload(arena.scenario().clone()));
    arena.tick();
    arena.hash();
    Ok(())
}

/// `CRITTERS_FORGERIES` sets how many edits of each file are tried.
#[test]
fn an_edited_file_is_refused_or_plays_but_never_panics() {
    let count = std::env::var("CRITTERS_FORGERIES").map_or(200, |count| count.parse().unwrap());
    let positions = Arena::from_bytes(&Forgery::sample("positions_v1.save").bytes(), &Settings::default());
    let mut positions = positions.unwrap();
    positions.tick();
    let old = ["positions_v1.save", "match_v1.save", "events_v1.save", "commands_v1.replay", "minds_v2.save"];
    let old = old.map(Forgery::sample);
    let mut abilities = Arena::new(&menagerie(str::to_owned), 1).unwrap();
    let is_dashing = |arena: &Arena| {
        arena.events().iter().any(|event| {
            matches!(
                event,
                ArenaEvent::Combat(Outcome::Affected {
                    effect: AbilityEffect::Dash { .. } | AbilityEffect::Knockback(_),
                    ..
                })
            )
        })
    };
    while abilities.rules().areas().is_empty() || !is_dashing(&abilities) {
        abilities.tick();
        assert!(abilities.ticks() < 900);
    }
    let new = [
        positions.to_bytes(),
        abilities.to_bytes(),
        busy(1, 220).to_bytes(),
        positions.ai().to_bytes(),
        record().0.to_bytes(),
    ];
    let mut level = Loader::embedded().scenario("scenarios/depot.ron").ok().map(|it| Arena::new(&it, 1).unwrap());
    level.iter_mut().for_each(|arena| (0..400).for_each(|_| arena.tick()));
    let new = new.into_iter().chain(level.map(|arena| arena.to_bytes()));
    for (seed, original) in (0..).zip(old.into_iter().chain(new.map(|bytes| Forgery::of(&bytes)))) {
        let (mut rng, mut found, mut refused) = (Pcg32::seed_from_u64(seed), BTreeMap::new(), 0);
        paths(&original.values, "", [""; 2], &mut found);
        let fields = Vec::from_iter(found.into_values().filter(|paths| !paths.is_empty()));
        for _ in 0..count {
            let (mut forgery, paths) = (original.clone(), &fields[rng.random_range(0..fields.len())]);
            let path = &paths[rng.random_range(0..paths.len())];
            edit(forgery.at(path), &mut rng);
            let bytes = forgery.bytes();
            match std::panic::catch_unwind(|| use_up(&bytes)) {
                Ok(Ok(())) => {}
                Ok(Err(Error::Unreadable(_) | Error::Invalid(_))) => refused += 1,
                other => panic!("file {seed}, with {:?} at {path}: {other:?}", forgery.at(path)),
            }
        }
        assert!(
            refused > count / 10 && refused < count * 9 / 10,
            "{refused} of {count} edits of file {seed} were refused"
        );
    }
}

#[track_caller]
fn refused(bytes: &[u8], words: &str) {
    let result = use_up(bytes);
    assert!(matches!(&result, Err(Error::Unreadable(why)) if why.contains(words)), "not `{words}`: {result:?}");
}

#[test]
fn a_refusal_names_the_place_and_the_cause() {
    let (old, new) = (Forgery::sample("match_v1.save"), Forgery::of(&busy(1, 100).to_bytes()));
    refused(&old.clone().with("0.0.scene.clock.now", u32::MAX), "at `ticks`: it must be from 0 to 4000000000");
    refused(&old.with("0.0.scene.rows.0.breed", 9), "at `breed`: there is no such species");
    refused(&new.clone().with("0.minds.bodies.1.mind.post.0.0", 1e30), "at `bodies.1.mind.post`");
    refused(&new.clone().with("0.minds.bodies.1.health", f32::NAN), "at `bodies.1.health`: a number is not finite");
    refused(
        &new.clone().with("0.minds.bodies.1.mind.rng.increment", 0),
        "`bodies.1.mind.rng.increment`: it must be odd",
    );
    refused(&new.with("0.scenario.bestiary.species.wolf.speed", -1.0), "species `wolf`: `speed` must be from 0");
}

#[test]
fn content_that_inflates_without_bound_is_refused() {
    const ENDLESS_LIST: u8 = 0x9f;
    const LIST_OF_FOUR_BILLION: [u8; 5] = [0x9a, 0xff, 0xff, 0xff, 0xff];
    let file = Forgery::sample("match_v1.save");
    let bombs: [(&[u8], &[u8]); 4] = [
        (&[ENDLESS_LIST], &[0xf6]),
        (&[ENDLESS_LIST], b"cHit"),
        (&[ENDLESS_LIST], &[0x81, 0x80]),
        (&LIST_OF_FOUR_BILLION, &[0]),
    ];
    for (start, unit) in bombs {
        let bytes = file.seal(|out| out.write_all(&[start, &unit.repeat(24_000_000 / unit.len())].concat()).unwrap());
        refused(&bytes, "MiB of memory");
    }
    const TEXT_OF_TWO_GIBIBYTES: [u8; 5] = [0x7a, 0x80, 0, 0, 0];
    let text = |mebibytes: usize| {
        file.seal(|out| {
            out.write_all(&TEXT_OF_TWO_GIBIBYTES).unwrap();
            (0..mebibytes).for_each(|_| out.write_all(&[b'.'; 1 << 20]).unwrap());
        })
    };
    refused(&text(24), "breaks off");
    refused(&text(700), "MiB of memory");
}

#[test]
fn a_value_of_the_wrong_type_or_size_is_refused_as_that() {
    let file = Forgery::of(&busy(1, 1).to_bytes());
    refused(
        &file.clone().with("0.minds.bodies.1.health", "full"),
        "at `bodies.1.health`: it is not a floating-point number",
    );
    refused(&file.clone().with("0.minds.bodies.1.velocity", vec![Value::Float(1.0)]), "wrong length");
    refused(&file.with("0.minds.bodies.1.team", 300), "at `bodies.1.team`: a number is too large for 8 bits");
}

#[test]
fn content_that_nests_without_bound_is_refused() {
    const UNKNOWN_FIELD: &[u8] = b"\xa1\x61?";
    let content = [UNKNOWN_FIELD, &[0x81; 5000], &[0]].concat();
    let bytes = Forgery::of(&busy(1, 1).to_bytes()).seal(|out| out.write_all(&content).unwrap());
    refused(&bytes, "nests more than 1024 deep");
}

#[test]
fn a_script_that_nests_as_deep_as_a_file_may_does_not_overflow_the_stack() {
    let mut arena = busy(1, 1);
    let mut replay = Replay::new(&arena);
    let order = Command::order(arena.ai().squad("wolves"), "WaitUntil(Hit)".parse().unwrap());
    replay.record_command(&mut arena, order).unwrap();
    replay.record_tick(&mut arena);
    let (bytes, shallow) = (replay.to_bytes(), b"iWaitUntilcHit");
    let content = content(&bytes);
    let at = content.windows(shallow.len()).rposition(|each| each == shallow).unwrap() + b"iWaitUntil".len();
    let deep = [&content[..at], &b"\xa1cNot".repeat(1000), &content[at..]].concat();
    use_up(&Forgery::of(&bytes).seal(|out| out.write_all(&deep).unwrap())).unwrap();
}

#[test]
fn a_save_from_another_revision_keeps_its_orders_and_plans_anew() {
    let arena = Arena::from_bytes(&Forgery::sample("positions_v1.save").bytes(), &Settings::default());
    let mut arena = arena.unwrap();
    (0..10).for_each(|_| arena.tick());
    let mut other = Forgery::of(&arena.to_bytes());
    *other.at("2") = "what another revision keeps".into();
    let mut other = Arena::from_bytes(&other.with("1", 7), &Settings::default()).unwrap();

    let traveller = arena.ai().squad("travellers")[0];
    let route = |arena: &Arena| arena.ai().explain(traveller, arena.terrain()).unwrap().route.len();
    assert!(route(&arena) > 2 && route(&other) == 0);
    assert!(
        arena.fighters().map(|it| it.location().position()).eq(other.fighters().map(|it| it.location().position()))
    );
    (0..750).for_each(|_| other.tick());
    assert!(other.fighter(traveller).unwrap().location().position()[0] > 31.0);
}

#[test]
fn a_replay_from_another_revision_passes_over_commands_that_no_longer_apply() {
    let (replay, end) = record();
    let mut other = Forgery::of(&replay.to_bytes());
    *other.at("0.commands.0.1.Control.0") = 999.into();
    let other = Replay::from_bytes(&other.with("0.recorded_by", 7), &Settings::default()).unwrap();
    let mut arena = other.start().clone();
    while other.advance(&mut arena).unwrap() {}
    assert!(replay.is_exact() && !other.is_exact());
    assert_eq!((arena.ticks(), arena.scenario().bestiary().species("wolf").unwrap().speed), (end.ticks(), 3.0));
}
