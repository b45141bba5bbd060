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

fn assert_loads_to(name: &str, expected: &str) {
    let [bytes, expected] = [name, expected].map(|name| std::fs::read(sample(name)).unwrap());
    let again = saved_again(&bytes);
    assert_eq!(again[12], 3, "the format's version");
    assert_kept(Forgery::of(&expected).at("0"), Forgery::of(&again).at("0"), name, &mut Vec::new());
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
