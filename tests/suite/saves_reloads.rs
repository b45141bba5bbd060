//! A replay with many reloads holds each map once.

use crate::saves::scenario;
use crate::saves_forged::{Forgery, content};
use crate::tape::rows;
use critters::{Arena, Command, Error, Replay, Scenario, Settings};

/// Records a tick after each reload, and gives the file and the hash at the end.
fn record(scenarios: &[Scenario]) -> (Vec<u8>, u64) {
    let mut arena = Arena::new(&scenarios[0], 1).unwrap();
    let mut replay = Replay::new(&arena);
    for scenario in &scenarios[1..] {
        replay.record_command(&mut arena, Command::reload(scenario.clone())).unwrap();
        replay.record_tick(&mut arena);
    }
    (replay.to_bytes(), arena.hash())
}

/// The match at the start, and after each tick.
fn play(bytes: &[u8]) -> Vec<Arena> {
    let replay = Replay::from_bytes(bytes, &Settings::default()).unwrap();
    let mut arena = replay.start().clone();
    let mut states = vec![arena.clone()];
    while replay.advance(&mut arena).unwrap() {
        states.push(arena.clone());
    }
    states
}

fn count(content: &[u8], part: &[u8]) -> usize {
    content.windows(part.len()).filter(|each| *each == part).count()
}

#[test]
fn each_grid_is_stored_once_even_if_its_rows_are_in_the_edited_file() {
    let edit = |nth: u32| {
        let map = rows(90, 90, |x, y| if y == 50 && x < 20 { ['#', '~'][(nth / 3 % 2) as usize] } else { '.' });
        let squad = r#"(name: "a", team: "a", species: "wolf", at: (3, 3))"#;
        scenario(&format!(r#"Scenario({map}, species: {{"wolf": (speed: {nth})}}, squads: [{squad}])"#))
    };
    let (bytes, hash) = record(&Vec::from_iter((1..=12).map(edit)));
    assert_eq!([b'#', b'~'].map(|letter| count(&content(&bytes), &[letter; 20])), [1, 1]);
    assert_eq!(play(&bytes).last().unwrap().hash(), hash);

    let forged = Forgery::of(&bytes).with("0.commands.0.1.Reload.ground.map.Grid", 1);
    let refusal = Replay::from_bytes(&forged, &Settings::default()).unwrap_err();
    assert!(matches!(&refusal, Error::Unreadable(why) if why.contains("map 1 does not come earlier")), "{refusal}");
}

/// Whether two matches have one baked mesh between them.
#[cfg(feature = "navmesh")]
fn share_a_bake(a: &Arena, b: &Arena) -> bool {
    std::ptr::eq(a.navmesh().unwrap().level(), b.navmesh().unwrap().level())
}

#[cfg(feature = "navmesh")]
#[test]
fn a_level_is_stored_once_and_baked_once_for_each_size_of_body() {
    let edit = |nth: usize| {
        let species = format!("(speed: {}, radius: {})", nth + 1, [0.3, 0.3, 0.6][nth % 3]);
        let squad = r#"(name: "a", team: "a", species: "wolf", at: (4, 4))"#;
        let text = format!(r#"Scenario(map: File("floor.obj"), species: {{"wolf": {species}}}, squads: [{squad}])"#);
        let floor = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n";
        critters::Loader::in_memory().add("floor.obj", floor).add("a.ron", text).scenario("a.ron").unwrap()
    };
    let (bytes, hash) = record(&Vec::from_iter((0..7).map(edit)));
    // In CBOR, 0x82 begins a list of two.
    assert_eq!([&b"triangles\x82"[..], b"triangles\x00"].map(|part| count(&content(&bytes), part)), [1, 6]);
    let states = play(&bytes);
    assert_eq!(states[6].hash(), hash);
    let first_with_bake = |state| states.iter().position(|other| share_a_bake(state, other)).unwrap();
    assert_eq!(Vec::from_iter(states.iter().map(first_with_bake)), [0, 0, 2, 0, 0, 2, 0]);
}

#[cfg(feature = "navmesh")]
#[test]
fn a_replay_of_version_2_bakes_its_repeated_level_once() {
    let states = play(&std::fs::read(crate::formats::sample("yard_v2.replay")).unwrap());
    assert!(share_a_bake(&states[0], states.last().unwrap()));
}
