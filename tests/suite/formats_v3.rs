//! The samples of version 3, which hold each of its features in mid-use. What is asserted of them comes from their
//! durable part, so it holds under any later revision of the engine.

use crate::formats::{play, run, sample};
use crate::tape::distance;
use critters::{Ai, Arena, Fighter, Location, NavMesh, Passage, Replay, Rules, Settings, Team, TeamKnowledge, Terrain};

const SAVED_AT: u32 = 90;
const FORT: Team = Team::new(0);

fn saved() -> Arena {
    Arena::load(sample("fort_v3.save"), &Settings::default()).unwrap()
}

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(sample(name)).unwrap()
}

fn one<'a>(arena: &'a Arena, squad: &str) -> &'a Fighter {
    arena.fighter(arena.ai().squad(squad)[0]).unwrap()
}

fn height(arena: &Arena, squad: &str) -> f32 {
    one(arena, squad).location().height().unwrap()
}

fn statuses<'a>(ai: &'a Ai, squad: &str) -> Vec<&'a str> {
    let mut names = Vec::from_iter(ai.statuses(ai.squad(squad)[0]).map(|it| it.name));
    names.sort();
    names
}

fn assert_minds_are_in_mid_use(ai: &Ai) {
    let first = |squad: &str| ai.squad(squad)[0];
    assert_eq!((ai.ticks(), ai.fact("diggers").unwrap(), ai.fact("rounds").unwrap()), (SAVED_AT, 1.0, 1.0));
    assert!((ai.fact("hours").unwrap() - 3.0).abs() < 0.1);
    assert!((ai.own_fact(first("sneak"), "thirst").unwrap() - 1.5).abs() < 0.1);
    assert_eq!(["bitten", "digger"].map(|squad| statuses(ai, squad)), [["poisoned"], ["dug in"]]);
    assert_eq!(statuses(ai, "sneak"), ["cloaked", "shielded"]);
    assert_eq!(ai.statuses(first("sneak")).find_map(|it| it.absorbs), Some(25.0));
    assert_eq!(ai.statuses(first("bitten")).next().unwrap().by, first("adder"));

    let kinds = ["cat", "gecko"].map(|squad| ai.link(first(squad)).unwrap().kind().to_owned());
    assert_eq!(kinds, ["jump", "climb"]);
    assert_eq!(ai.squad("riders").iter().filter(|id| ai.link(**id).is_some()).count(), 1);
    assert_eq!((ai.attackers(first("knight")).count(), ai.buildings().count()), (1, 1));
    assert_eq!((ai.difficulty(FORT).accuracy(), ai.difficulty(FORT).reaction_time()), (0.9, 0.1));
    assert!(ai.dangers(FORT).any(|it| it.is_a_gun()) && ai.dangers(FORT).any(|it| it.cost() == 25.0));
}

fn assert_rules_are_in_mid_use(rules: &Rules, ai: &Ai) {
    assert_eq!(rules.telegraphs(ai).count(), 1);
}

fn assert_match_is_in_mid_use(arena: &Arena) {
    assert_minds_are_in_mid_use(arena.ai());
    assert_rules_are_in_mid_use(arena.rules(), arena.ai());
    let fixtures = arena.fixtures();
    assert_eq!((fixtures.obstacles().count(), fixtures.zones().count(), fixtures.buildings().count()), (2, 2, 1));
    assert!(
        one(arena, "cat").is_in_the_air() && (0.2..2.9).contains(&height(arena, "gecko")) && height(arena, "bat") > 2.0
    );
    assert!(one(arena, "player").is_crouching() && (100.0..200.0).contains(&one(arena, "gate").health()));
    assert_eq!(Vec::from_iter(arena.pickups().iter().map(|it| it.name())), ["meat"]);
    assert_eq!(["bitten", "burnt", "gored"].map(|squad| one(arena, squad).health()), [994.0, 1000.0, 1000.0]);
}

#[test]
fn ron_with_zones_statuses_jumps_and_numbers_opens() {
    let scenario = critters::load_scenario(sample("fort_v1.ron")).unwrap();
    let species = |name: &str| scenario.bestiary().species(name).unwrap();
    assert_eq!((species("cat").jump.unwrap().up, species("bat").flies, species("gate").solid), (3.5, Some(4.0), true));
    let arena = Arena::new(&scenario, 1).unwrap();
    assert_eq!((arena.fighters().count(), arena.fixtures().zones().count(), scenario.expectations().len()), (26, 1, 3));
}

#[test]
fn a_save_of_version_3_opens_whole() {
    assert_match_is_in_mid_use(&saved());
}

#[test]
fn all_that_a_save_of_version_3_had_begun_is_finished() {
    let arena = run(saved(), 60 * Arena::TICK_RATE);
    let ai = arena.ai();
    assert!(["cat", "gecko"].iter().all(|squad| height(&arena, squad) > 2.8));
    assert!(ai.squad("riders").iter().all(|id| arena.fighter(*id).unwrap().location().height().unwrap() > 2.8));
    assert_eq!(["bitten", "burnt", "gored"].map(|squad| one(&arena, squad).health() <= 984.0), [true; 3]);
    assert!(
        statuses(ai, "digger").is_empty() && statuses(ai, "bitten").len() <= 1 && statuses(ai, "sneak") == ["shielded"]
    );
    assert_eq!(["diggers", "hours"].map(|fact| ai.fact(fact).unwrap()), [0.0, 10.0]);
    assert!(ai.fact("rounds").unwrap() >= 3.0);
    assert_eq!(arena.species_of(one(&arena, "grub")).unwrap().0, "bat");
    assert_eq!(Vec::from_iter(arena.pickups().iter().map(|it| it.name())), ["husk"]);
    assert!(ai.squad("gate").is_empty());
    for (squad, place) in [("sapper", [57.0, 36.0]), ("wader", [19.0, 14.0]), ("bat", [28.0, 4.0])] {
        assert!(distance(one(&arena, squad).location().position(), place) < 1.5, "{squad}");
    }
}

#[test]
fn minds_rules_and_knowledge_of_version_3_open_whole_and_go_on() {
    let (arena, mut ai) = (saved(), Ai::load(sample("minds_v3.save"), &Settings::default()).unwrap());
    let mut rules = Rules::from_bytes(&bytes("rules_v3.save")).unwrap();
    assert_minds_are_in_mid_use(&ai);
    assert_rules_are_in_mid_use(&rules, &ai);
    let knowledge = TeamKnowledge::from_bytes(&bytes("knowledge_v3.save")).unwrap();
    assert!(knowledge.team() == FORT && knowledge.sees(ai.squad("knight")[0]));

    rules.tick(&mut ai, arena.terrain());
    assert!(rules.forced_step(ai.squad("bull")[0]).is_some());
    for _ in 0..60 {
        ai.tick(arena.terrain());
        rules.tick(&mut ai, arena.terrain());
    }
    assert_eq!(ai.body_info(ai.squad("burnt")[0]).unwrap().health, 980.0);
}

#[test]
fn a_stored_navmesh_of_version_3_opens_whole() {
    let mesh = NavMesh::load(sample("fort_v3.navmesh")).unwrap();
    assert_eq!((mesh.links().len(), mesh.fixtures().obstacles().count(), mesh.fixtures().zones().count()), (1, 2, 2));
    assert_eq!(Vec::from_iter(mesh.pieces().map(|(name, _)| name)), ["deck"]);
    assert_eq!(mesh.floors([32.0, 12.0]), [0.0, 2.5]);
    let can_walk = |from, to| mesh.can_move(Passage::new(Location::new(from, 0.0), Location::new(to, 0.0), 0.4));
    assert!(can_walk([40.0, 30.0], [46.0, 30.0]) && !can_walk([48.0, 38.5], [54.0, 38.5]));
}

#[test]
fn every_command_of_version_3_has_its_effect() {
    let replay = Replay::load(sample("fort_v3.replay"), &Settings::default()).unwrap();
    assert_match_is_in_mid_use(replay.start());
    let arena = play(&replay);
    let (ai, fixtures) = (arena.ai(), arena.fixtures());
    assert_eq!(Vec::from_iter(fixtures.obstacles().map(|(name, _)| name)), ["crate", "north"]);
    assert_eq!(Vec::from_iter(fixtures.zones().map(|(_, zone)| zone.kind())), ["mud", "road"]);
    assert!(ai.dangers(FORT).any(|it| it.cost() == 9.0) && ai.dangers(FORT).all(|it| it.cost() != 25.0));
    assert_eq!((ai.difficulty(FORT).accuracy(), ai.attackers(ai.squad("knight")[0]).count()), (0.5, 3));
    assert_eq!((one(&arena, "wader").health(), fixtures.buildings().count()), (93.0, 2));
    assert!(one(&arena, "player").is_in_the_air() && !one(&arena, "player").is_crouching());
}
