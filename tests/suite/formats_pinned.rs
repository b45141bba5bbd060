//! Pins all that the samples load to: each is loaded and saved again, and must still hold every value that it had.
//!
//! Version 1 had another layout, so tests/formats/upgraded has those samples as release 0.1.1 loaded and saved them.

use crate::formats::sample;
use crate::saves_forged::Forgery;
use ciborium::Value;
use critters::{Ai, Arena, Replay, Settings};

/// Loads a file of any kind, and saves it again.
pub fn saved_again(bytes: &[u8]) -> Vec<u8> {
    let settings = Settings::default();
    match &bytes[8..12] {
        b"MIND" => Ai::from_bytes(bytes, &settings).unwrap().to_bytes(),
        b"SAVE" => Arena::from_bytes(bytes, &settings).unwrap().to_bytes(),
        _ => Replay::from_bytes(bytes, &settings).unwrap().to_bytes(),
    }
}

/// Compares two trees, of which the new one may have more fields. `maps` gathers the rows and triangles on the way.
fn assert_kept(old: &Value, new: &Value, path: &str, maps: &mut Vec<Value>) {
    let file_name = |path: &Value| path.as_text().unwrap().rsplit('/').next().unwrap().to_owned();
    match (path.rsplit('.').next().unwrap(), old, new) {
        // The checks of an older format are never used, and saves_private.rs tests the texts.
        ("recorded_by" | "sources", ..) => {}
        // A use of an ability had its squad's index, and has its number, where 0 stands for none.
        ("squad", ..) if path.ends_with("source.squad") => assert_eq!(number(old) + 1.0, number(new), "at {path}"),
        // A rule was a pair of its condition and its steps.
        (_, Value::Array(pair), Value::Map(rule)) if path.contains(".With.") => {
            assert_kept(&pair[0], &rule[0].1.as_map().unwrap()[0].1, path, maps);
            assert_kept(&pair[1], &rule[2].1, path, maps);
        }
        ("file", ..) => assert_eq!(file_name(old), file_name(new), "at {path}"),
        ("Grid" | "triangles", _, Value::Integer(number)) => {
            assert!(*old == maps[usize::try_from(*number).unwrap()], "at {path}");
        }
        ("Grid" | "triangles", ..) => {
            assert!(old == new, "at {path}");
            maps.push(new.clone());
        }
        // In these releases any tactic brought judgement with it.
        ("tactics", Value::Array(old), Value::Array(new)) if !old.is_empty() => {
            assert_eq!(*new, [old.as_slice(), &["Judgement".into()]].concat(), "at {path}");
        }
        (_, Value::Map(old), Value::Map(new)) => {
            for (key, old) in old {
                let path = format!("{path}.{}", key.as_text().map_or_else(|| format!("{key:?}"), str::to_owned));
                let (_, new) = new.iter().find(|(each, _)| each == key).unwrap_or_else(|| panic!("{path} is lost"));
                assert_kept(old, new, &path, maps);
            }
        }
        (_, Value::Array(old), Value::Array(new)) => {
            assert_eq!(old.len(), new.len(), "the length of {path}");
            for (nth, (old, new)) in old.iter().zip(new).enumerate() {
                assert_kept(old, new, &format!("{path}.{nth}"), maps);
            }
        }
        _ => assert_eq!(old, new, "at {path}"),
    }
}

/// Takes a field out of a record.
fn take(record: &mut Value, name: &str) -> Value {
    let fields = record.as_map_mut().unwrap();
    fields.remove(fields.iter().position(|(key, _)| key.as_text() == Some(name)).unwrap()).1
}

fn number(value: &Value) -> f64 {
    value.as_float().unwrap_or_else(|| i128::from(value.as_integer().unwrap()) as f64)
}

/// An arena once kept the state of a fight by itself. This takes it out of the old tree, and finds it in the new one.
fn assert_fight_has_moved(old: &mut Forgery, new: &mut Forgery, arena: &str) {
    let length = |file: &mut Forgery, path: &str| file.at(path).as_array().map_or(0, Vec::len);
    for nth in 0..length(old, &format!("{arena}.world.fighters")) {
        let (fighter, body) = (format!("{arena}.world.fighters.{nth}"), format!("{arena}.minds.bodies.{nth}"));
        let [ready_at, still_until, boost, slow, stunned_until, trail] =
            ["ready_at", "still_until", "boost", "slow", "stunned_until", "trail"].map(|it| take(old.at(&fighter), it));
        assert!(number(new.at(&format!("{body}.ready_at"))) >= number(&ready_at), "{body}");
        assert!(number(new.at(&format!("{body}.still_until"))) >= number(&still_until), "{body}");
        assert_eq!(length(new, &format!("{body}.trail")), trail.as_array().unwrap().len());
        assert!(boost.is_null(), "no sample has a boost");
        if let Some(last_tick) = slow.as_array().map(|it| &it[1]).or(Some(&stunned_until).filter(|it| !it.is_null())) {
            assert_eq!(number(new.at(&format!("{body}.statuses.1.0.ends"))), number(last_tick) + 1.0);
        }
        if let Some(slow) = slow.as_array() {
            assert_eq!(*new.at(&format!("{body}.statuses.1.0.factors.speed")), slow[0]);
        }
        // These only repeated what the fighter had.
        _ = ["haste", "boosted", "stunned"].map(|it| take(old.at(&body), it));
    }
    for nth in 0..length(old, &format!("{arena}.world.bolts")) {
        let age = number(&take(old.at(&format!("{arena}.world.bolts.{nth}")), "age"));
        assert_eq!((number(new.at(&format!("{arena}.rules.bolts.{nth}.flown"))) * 30.0).round(), age);
    }
    for part in ["windups", "bolts", "shoves", "areas"] {
        assert_kept(
            &take(old.at(&format!("{arena}.world")), part),
            new.at(&format!("{arena}.rules.{part}")),
            part,
            &mut Vec::new(),
        );
    }
}

fn assert_loads_to(name: &str, expected: &str) {
    let [bytes, expected] = [name, expected].map(|name| std::fs::read(sample(name)).unwrap());
    let again = saved_again(&bytes);
    assert_eq!(again[12], 3, "the format's version");
    let [mut old, mut new] = [&expected, &again].map(|bytes| Forgery::of(bytes));
    match &bytes[8..12] {
        b"MIND" => {}
        b"SAVE" => assert_fight_has_moved(&mut old, &mut new, "0"),
        _ => assert_fight_has_moved(&mut old, &mut new, "0.start"),
    }
    assert_kept(old.at("0"), new.at("0"), name, &mut Vec::new());
}

#[test]
fn samples_of_version_1_load_to_what_they_did_in_the_last_release() {
    let saves = ["events_v1.save", "match_v1.save", "minds_v1.save", "positions_v1.save"];
    for name in saves.into_iter().chain(["commands_v1.replay", "match_v1.replay"]) {
        assert_loads_to(name, &format!("upgraded/{name}"));
    }
}

#[test]
#[cfg_attr(not(feature = "navmesh"), ignore = "the samples hold a level")]
fn samples_of_version_2_lose_nothing() {
    for name in ["minds_v2.save", "yard_v2.save", "yard_v2.replay"] {
        assert_loads_to(name, name);
    }
}

#[test]
#[cfg_attr(not(feature = "navmesh"), ignore = "the samples hold a level")]
fn samples_of_version_3_lose_nothing() {
    for name in ["minds_v3.save", "fort_v3.save", "fort_v3.replay"] {
        let bytes = std::fs::read(sample(name)).unwrap();
        let [mut old, mut new] = [&bytes, &saved_again(&bytes)].map(|bytes| Forgery::of(bytes));
        assert_grown_from(old.at("0"), new.at("0"), name);
    }
}

/// Compares two trees of one version, of which the new one may have more fields.
fn assert_grown_from(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        _ if path.ends_with("recorded_by") => {}
        (Value::Map(old), Value::Map(new)) => {
            for (key, old) in old {
                let path = format!("{path}.{}", key.as_text().map_or_else(|| format!("{key:?}"), str::to_owned));
                let (_, new) = new.iter().find(|(each, _)| each == key).unwrap_or_else(|| panic!("{path} is lost"));
                assert_grown_from(old, new, &path);
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_grown_from(old, new, path));
        }
        _ => assert!(old == new, "at {path}"),
    }
}
