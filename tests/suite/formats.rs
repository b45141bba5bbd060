//! What a release stored must open in every later one, so the samples in tests/formats are never written again.

use critters::{Ai, Arena, Error, Replay, Settings, Stance, Terrain, load_bestiary, load_scenario};

const SAVED_AT: u32 = 270;

fn sample(name: &str) -> String {
    format!("{}/tests/formats/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn run(mut arena: Arena, ticks: u32) -> Arena {
    (0..ticks).for_each(|_| arena.tick());
    arena
}

#[test]
fn ron_files_of_version_1_open() {
    let bestiary = load_bestiary(sample("bestiary_v1.ron")).unwrap();
    let spitter = bestiary.species("spitter").unwrap();
    assert_eq!((spitter.health, spitter.speed, spitter.weapon.unwrap().best_range), (60.0, 3.5, Some((4.0, 5.5))));
    let arena = Arena::new(&load_scenario(sample("scenario_v1.ron")).unwrap(), 1).unwrap();
    assert_eq!((arena.fighters().count(), arena.pickups().len(), arena.doors().count()), (10, 3, 1));
}

#[test]
fn a_save_of_version_1_opens_whole_and_plays_on() {
    let arena = Arena::load(sample("match_v1.save"), &Settings::default()).unwrap();
    assert_eq!((arena.ticks(), arena.scenario().title(), arena.grid().revision() > 0), (SAVED_AT, "Sample", true));
    assert_is_mid_script(arena.ai(), &arena);
    let reinforced = run(arena, 200);
    assert!(reinforced.fighters().any(|fighter| fighter.id().to_bits() > 12), "the timeline goes on");
}

#[test]
fn saved_minds_of_version_1_open_whole_and_think_on() {
    let arena = Arena::load(sample("match_v1.save"), &Settings::default()).unwrap();
    let mut ai = Ai::load(sample("minds_v1.save"), &Settings::default()).unwrap();
    assert_is_mid_script(&ai, &arena);
    ai.tick(arena.grid());
    assert!(ai.intents().any(|(_, intent)| intent.velocity() != [0.0; 2]));
}

fn assert_is_mid_script(ai: &Ai, arena: &Arena) {
    let why = ai.explain(ai.squad("pack")[0], arena.grid()).unwrap();
    assert_eq!((ai.ticks(), why.stance), (SAVED_AT, Stance::Aggressive));
    assert_eq!(why.script[0].label, r#"Run("rounds")"#);
    assert_eq!(why.script[0].origin.as_ref().unwrap().to_string(), "scenario_v1.ron:23:19");
}

#[test]
fn a_replay_of_version_1_opens_and_plays_until_creatures_behave_differently() {
    let replay = Replay::load(sample("match_v1.replay"), &Settings::default()).unwrap();
    assert_eq!((replay.start().ticks(), replay.start().fighters().count(), replay.end()), (0, 10, SAVED_AT));
    let mut arena = replay.start().clone();
    let end = std::iter::repeat_with(|| replay.advance(&mut arena)).find(|step| *step != Ok(true));
    assert!(matches!(end, Some(Ok(false) | Err(Error::Desync(_)))));
}

/// CI runs this in a debug and in a release build. A change that is meant to alter behaviour updates the hash.
#[test]
fn a_match_comes_out_the_same_in_every_build() {
    let arena = run(Arena::new(&load_scenario(sample("scenario_v1.ron")).unwrap(), 1).unwrap(), 900);
    let left = ["pack", "guards", "strays"].map(|squad| arena.ai().squad(squad).len());
    assert_eq!((left, format!("{:016x}", arena.hash())), ([5, 0, 1], "4f323a39db8b6e7d".to_owned()));
}
