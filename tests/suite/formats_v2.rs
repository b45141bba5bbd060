//! The samples of version 2, which hold each of its features in mid-use. What is asserted of them comes from their
//! durable part, so it holds under any later revision of the engine.

use crate::formats::{play, run, sample};
use crate::tape::distance;
use critters::{Ai, Arena, Fighter, Replay, Settings, load_scenario};
use std::io::Read;

const SAVED_AT: u32 = 90;

fn start() -> Arena {
    Arena::new(&load_scenario(sample("yard_v1.ron")).unwrap(), 1).unwrap()
}

fn saved() -> Arena {
    Arena::load(sample("yard_v2.save"), &Settings::default()).unwrap()
}

fn one<'a>(arena: &'a Arena, squad: &str) -> &'a Fighter {
    arena.fighter(arena.ai().squad(squad)[0]).unwrap()
}

fn is_shut(arena: &Arena) -> bool {
    arena.navmesh().unwrap().doors().any(|(name, _, open)| name == "shutter" && !open)
}

fn assert_is_in_mid_use(ai: &Ai, arena: &Arena) {
    let first = |squad: &str| ai.squad(squad)[0];
    assert_eq!((ai.ticks(), ai.fact("phase").unwrap(), ai.fact("dug").unwrap()), (SAVED_AT, 1.0, 10.0));
    assert_eq!(ai.link(first("climber")).unwrap().to().position(), [9.0, 5.0]);

    let acid = ai.abilities(first("mortar")).find(|ability| ability.name == "acid").unwrap();
    assert!(acid.charges == Some(2) && (27.0..28.0).contains(&acid.ready_in.unwrap()), "{acid:?}");
    let suspicion = ai.explain(first("sentry"), arena.terrain()).unwrap().suspicion;
    assert!((0.1..0.6).contains(&suspicion), "{suspicion}");

    let actions = Vec::from_iter(ai.actions());
    assert_eq!((actions.len(), actions[0].name), (1, "dig"));
    for id in ai.squad("crew") {
        assert_eq!(ai.own_fact(*id, "tools").unwrap(), if *id == actions[0].id { 2.0 } else { 3.0 });
    }
}

#[test]
fn ron_with_levels_abilities_and_encounters_opens() {
    let arena = start();
    assert_eq!((arena.fighters().count(), arena.links().len(), is_shut(&arena)), (20, 1, true));
    let bestiary = arena.scenario().bestiary();
    let acid = &bestiary.species("mortar").unwrap().abilities["acid"];
    assert_eq!((acid.area, acid.charges, acid.effects.len()), (Some(1.0), Some(3), 2));
    assert_eq!(bestiary.species("sentry").unwrap().suspicion_rise, 20.0);
}

#[test]
fn a_save_of_version_2_opens_whole() {
    let arena = saved();
    assert_is_in_mid_use(arena.ai(), &arena);
    assert_eq!((arena.scenario().title(), arena.fighters().count(), is_shut(&arena)), ("The yard", 20, true));
    assert_eq!(arena.navmesh().unwrap().floors([5.0, 5.0]).len(), 2);
    assert!((0.5..2.9).contains(&one(&arena, "climber").location().height().unwrap()));
    assert_eq!(
        (arena.rules().bolts().len(), arena.rules().areas().len(), arena.rules().areas()[0].radius()),
        (1, 1, 1.0)
    );
    assert!(has(&arena, "soaked", "slowed") && has(&arena, "hexed", "stunned"));
    assert_eq!(["pelted", "prey"].map(|squad| one(&arena, squad).health()), [1000.0; 2]);
    assert_eq!(["queen", "late"].map(|squad| arena.ai().squad(squad).len()), [1, 0]);
}

#[test]
fn all_that_a_save_of_version_2_had_begun_is_finished() {
    let arena = run(saved(), 450);
    let (ai, climber) = (arena.ai(), one(&arena, "climber"));
    assert!(climber.location().height().unwrap() > 2.8 && distance(climber.location().position(), [7.0, 5.0]) < 1.0);
    assert_eq!((ai.fact("phase").unwrap(), ai.fact("dug").unwrap(), is_shut(&arena)), (2.0, 11.0, false));
    assert_eq!(["queen", "late"].map(|squad| ai.squad(squad).len()), [2, 2]);
    assert_eq!(["pelted", "prey"].map(|squad| one(&arena, squad).health()), [993.0, 991.0]);
    assert!(arena.rules().areas().is_empty() && !has(&arena, "soaked", "slowed") && !has(&arena, "hexed", "stunned"));
    let near = |squad: &str, place| {
        ai.squad(squad)
            .iter()
            .filter(|id| distance(arena.fighter(**id).unwrap().location().position(), place) < 4.0)
            .count()
    };
    assert_eq!((near("column", [30.0, 35.0]), near("crew", [24.0, 22.0]), near("sleeper", [26.0, 10.0])), (4, 2, 1));
}

/// No call shows these, so they are looked for in the CBOR, where `f5` is true.
#[test]
fn the_save_of_version_2_holds_a_march_roles_reservations_and_a_dash() {
    let (file, mut content) = (std::fs::read(sample("yard_v2.save")).unwrap(), Vec::new());
    flate2::read::DeflateDecoder::new(&file[32..]).read_to_end(&mut content).unwrap();
    for part in [&b"Marching"[..], b"is_part\xf5", b"reserves\xf5", b"question\xa5", b"shoves\xa1", b"windups\x81"] {
        assert!(content.windows(part.len()).any(|each| each == part), "{}", part.escape_ascii());
    }
}

#[test]
fn saved_minds_of_version_2_open_whole_and_think_on() {
    let (arena, mut ai) = (saved(), Ai::load(sample("minds_v2.save"), &Settings::default()).unwrap());
    assert_is_in_mid_use(&ai, &arena);
    let digger = ai.actions().next().unwrap().id;
    assert!(ai.answer(digger, true));
    (0..10).for_each(|_| ai.tick(arena.terrain()));
    assert_eq!(ai.fact("dug").unwrap(), 11.0);
    assert!(ai.squad("column").iter().any(|id| ai.intent(*id).unwrap().velocity()[0] > 0.0));
}

#[test]
fn every_command_of_version_2_has_its_effect() {
    let replay = Replay::load(sample("yard_v2.replay"), &Settings::default()).unwrap();
    assert_is_in_mid_use(replay.start().ai(), replay.start());
    let arena = play(&replay);
    let (ai, sleeper) = (arena.ai(), one(&arena, "sleeper"));
    assert_eq!((arena.ticks(), is_shut(&arena)), (SAVED_AT + 45, false));
    assert_eq!((ai.fact("phase").unwrap(), ai.own_fact(sleeper.id(), "tools").unwrap()), (7.0, 9.0));
    assert_eq!(["sleeper", "thief"].map(|squad| ai.squad(squad).len()), [3, 0]);
    assert!(sleeper.location().height().unwrap() > 2.8 && ai.goal(sleeper.id()).unwrap() == "move");
    assert!(arena.is_controlled(one(&arena, "witch").id()));
}

fn has(arena: &Arena, squad: &str, status: &str) -> bool {
    arena.ai().statuses(one(arena, squad).id()).any(|it| it.name == status)
}
