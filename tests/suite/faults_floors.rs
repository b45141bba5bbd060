//! The wrong floor: height is part of every place, distance and test of neighbours.

use crate::building::{Building, at};
use crate::tape::{Tape, assert_in, distance, list};
use critters::{Arena, ArenaEvent, Command, Controls, Event, Gun, Order, Outcome};

fn hits(tape: &Tape) -> usize {
    tape.deeds.iter().filter(|(_, deed)| matches!(deed, ArenaEvent::Combat(Outcome::Hit { .. }))).count()
}

fn heights(tape: &Tape, squad: &str) -> impl Iterator<Item = f32> {
    tape.frames.iter().flatten().filter(move |pose| pose.squad == squad).map(|pose| pose.height.unwrap())
}

#[test]
fn sent_to_the_bridge_above_it_does_not_report_arrival_beneath() {
    for step in [
        "Move(to: (24, 6, 2.5))",
        "Move(to: (24, 6, 2.5), within: 4)",
        "GoTo(squad: \"up\", distance: 4)",
        "Get(item: \"carry\")",
    ] {
        let fields = format!(
            r#"squads: [(name: "all", team: "a", species: "walker", count: 5, at: (24, 6, 0)),
                        (name: "up", team: "a", species: "walker", at: (25, 5, 2.5))],
               items: [(at: (24, 6, 2.5), effect: Carry)], timeline: [(time: 0, squad: "all", order: {step})]"#
        );
        for tape in Building::bridge().tapes(20.0, &fields) {
            let done = tape.deeds.iter().filter(|(_, deed)| matches!(deed, ArenaEvent::OrderDone { .. }));
            assert!(matches!(done.collect::<Vec<_>>()[..], [(time, _)] if *time > 9.0), "{step}: {:?}", tape.deeds);
            let up = tape.frames.last().unwrap().iter().filter(|pose| pose.height == Some(2.5)).count();
            assert_eq!(up, if step.starts_with("Get") { 2 } else { 6 }, "{step}");
        }
    }
}

#[test]
fn a_floor_that_no_way_leads_to_fails_the_order_once() {
    let building = Building::default().floor(0.0..20.0, 0.0..20.0, 0.0).floor(8.0..14.0, 8.0..14.0, 2.2);
    let fields = r#"squads: [(name: "all", team: "a", species: "walker", count: 3, at: (3, 3))],
        timeline: [(time: 0, squad: "all", order: Move(to: (11, 11, 2.2)))]"#;
    for tape in building.tapes(10.0, fields) {
        assert!(matches!(
            tape.deeds[..],
            [(_, ArenaEvent::OrderFailed { reason: critters::Failure::Unreachable, .. })]
        ));
    }
}

#[test]
fn no_bite_or_shot_goes_through_a_deck_and_biters_go_round() {
    let squads = |script: &str| {
        format!(
            r#"species: {{"tall": (extends: "biter", height: 2.2), "archer": (extends: "shooter", weapon: (projectile_speed: 15))}},
            squads: [(name: "prey", team: "b", species: "stump", at: (24, 6, 2.5)),
                (name: "tall", team: "a", species: "tall", at: (24, 6, 0), {script}),
                (name: "guns", team: "a", species: "shooter", at: (23, 5, 0), stance: HoldGround),
                (name: "archer", team: "a", species: "archer", at: (25, 5, 0), stance: HoldGround)],"#
        )
    };
    assert!(Building::bridge().tapes(5.0, &squads("stance: HoldGround")).all(|tape| hits(&tape) == 0));
    let expect = r#"expect: [Survives(squad: "prey", for: 9), Dies(squad: "prey", by: 22)]"#;
    Building::bridge().meets(&(squads(r#"script: [Attack(squad: "prey")]"#) + expect));
}

#[test]
fn shooters_fight_between_floors_from_where_they_are() {
    for weapon in ["()", "(projectile_speed: 15)", "(lag: 0.2)"] {
        for (gun, mark, height) in [("(22, 8.3, 2.5)", "(22, 13, 0)", 2.5), ("(22, 17, 0)", "(22, 8.5, 2.5)", 0.0)] {
            let fields = format!(
                r#"species: {{"gun": (extends: "shooter", weapon: {weapon})}},
                squads: [(name: "gun", team: "a", species: "gun", at: {gun}), (name: "mark", team: "b", species: "rock", at: {mark})]"#
            );
            for tape in Building::bridge().tapes(6.0, &fields) {
                assert!(
                    hits(&tape) >= 8 && heights(&tape, "gun").all(|it| it == height),
                    "{weapon} {gun}: {}",
                    hits(&tape)
                );
            }
        }
    }
}

#[test]
fn nobody_dodges_off_a_ledge() {
    let catwalk = Building::default().floor(0.0..30.0, 0.0..30.0, 0.0).floor(4.0..26.0, 10.0..12.2, 3.0);
    let fields = r#"species: {"dancer": (health: 9999, wander: 1, speed: 7),
            "flak": (extends: "turret", sight: 20, weapon: (range: 20, cooldown: 0.3, projectile_speed: 12))},
        squads: [(name: "dancers", team: "a", species: "dancer", count: 4, at: (6, 11, 3), script: [Loop([Move(to: (24, 11, 3)), Move(to: (6, 11, 3))])]),
            (name: "flak", team: "b", species: "flak", at: (15, 24)), (name: "more", team: "b", species: "flak", at: (28, 16))]"#;
    for tape in catwalk.tapes(20.0, fields) {
        assert!(tape.events.iter().filter(|(_, event)| matches!(event, Event::BeganDodge { .. })).count() > 10);
        assert!(heights(&tape, "dancers").all(|height| height == 3.0));
    }
}

#[test]
fn those_on_other_floors_are_not_in_the_way() {
    let turrets = list(7, |nth| {
        format!(r#"(name: "{nth}", team: "a", species: "rock", at: (20, {}, 2.5))"#, 3.6 + 0.8 * nth as f32)
    });
    let fields = format!(
        r#"squads: [{turrets}, (name: "above", team: "a", species: "walker", at: (24, 6, 2.5)),
            (name: "below", team: "a", species: "plodder", at: (14, 6, 0), script: [Move(to: (24, 6, 0))])]"#
    );
    for tape in Building::bridge().tapes(3.0, &fields) {
        let poses = |squad| tape.frames.iter().flatten().filter(move |pose| pose.squad == squad);
        assert!(poses("above").all(|pose| pose.at == [24.0, 6.0]));
        assert_eq!(poses("below").find(|pose| (pose.at[1] - 6.0).abs() > 0.2).map(|pose| pose.at), None);
        assert!(distance(poses("below").next_back().unwrap().at, [24.0, 6.0]) < 0.15);
    }
}

#[test]
fn zones_leashes_and_posts_keep_to_their_floor() {
    Building::bridge().meets(
        r#"squads: [(name: "guard", team: "a", species: "biter", at: (24, 8.3, 2.5), script: [Run("guard", {"post": (24, 8.3, 2.5), "leash": 6})]),
            (name: "tease", team: "b", species: "rock", at: (24, 11.5))],
        expect: [StaysIn(squad: "guard", around: (24, 8.3, 2.5), radius: 3, for: 15),
            Eventually(squad: "guard", that: EnemyIn(around: (24, 10, 0), radius: 2), by: 2),
            Never(squad: "guard", that: Any([At(around: (24, 8, 0), radius: 2), EnemyIn(around: (24, 9, 2.5), radius: 2.8)]), for: 1)]"#,
    );
}

#[test]
fn a_crowd_climbs_a_stairwell_of_four_floors() {
    let mut tower = Building::default().floor(0.0..20.0, -8.0..14.0, 0.0);
    for storey in [0.0, 3.0, 6.0, 9.0] {
        tower = tower.floor(0.0..20.0, -8.0..0.0, storey + 3.0).floor(4.0..9.0, 3.0..5.5, storey + 1.5);
        tower = tower.ramp(6.8..9.0, 0.0..3.0, [storey + 3.0, storey + 1.5]);
        for step in (0..6).map(|step| step as f32) {
            let top = storey + 0.25 * (step + 1.0);
            tower = tower.block(4.0..6.2, 0.5 * step..0.5 * step + 0.5, top - 0.25..top);
        }
    }
    tower.meets(
        r#"squads: [(name: "all", team: "a", species: "walker", count: 30, at: (15, -4, 0), script: [Move(to: (15, -4, 12)), Move(to: (15, -4, 3))])],
        expect: [Arrives(squad: "all", at: (15, -4, 12), within: 5, by: 45), Arrives(squad: "all", at: (15, -4, 3), within: 5, after: 30, by: 85),
            NeverStuck(for: 85)]"#,
    );
}

#[test]
fn routes_on_a_level_go_round_turrets_and_through_doors_that_open() {
    let hall = Building::default().floor(0.0..30.0, 0.0..24.0, 0.0);
    let turrets = list(14, |nth| format!(r#"(name: "{nth}", team: "a", species: "rock", at: (15, {}))"#, 6 + nth));
    let pack = r#"(name: "all", team: "a", species: "walker", count: 6, at: (5, 12), script: [Move(to: (25, 12))])"#;
    hall.meets(&format!(
        r#"squads: [{pack}, {turrets}], expect: [Arrives(squad: "all", at: (25, 12), by: 12), NeverStuck(for: 12)]"#
    ));

    hall.block(14.0..15.0, 0.0..10.0, 0.0..3.0).block(14.0..15.0, 13.0..24.0, 0.0..3.0).meets(&format!(
        r#"doors: {{"gate": (from: (14, 10, 0), to: (15, 13, 3))}}, timeline: [(time: 2, open: "gate")],
        squads: [{pack}, (name: "foe", team: "b", species: "stump", at: (16.5, 11.5))],
        expect: [Never(squad: "all", that: EnemyWithin(20), for: 1.9), Arrives(squad: "all", at: (25, 12), by: 12)]"#
    ));
}

#[test]
fn a_gunner_walks_up_a_ramp_shoots_down_and_drops_off_the_edge() {
    let scenario = Building::bridge().block(0.0..4.0, 20.0..21.0, 0.0..2.0).load(
        r#"species: {"human": (extends: "shooter", height: 1.8, weapon: (range: 20))},
        squads: [(name: "me", team: "a", species: "human", at: (2, 23), stance: Passive), (name: "mark", team: "b", species: "rock", at: (20, 14))]"#,
    );
    let mut arena = Arena::new(&scenario, 1).unwrap();
    let me = arena.ai().squad("me")[0];
    let mut play = |controls: Controls, ticks: u32| {
        arena.apply(Command::control(me, controls)).unwrap();
        let hits = (0..ticks).map(|_| {
            arena.tick();
            arena.events().iter().filter(|event| matches!(event, ArenaEvent::Combat(Outcome::Hit { .. }))).count()
        });
        (hits.sum::<usize>(), arena.fighter(me).unwrap().location())
    };
    let (east, north, south) = ([1.0, 0.0], [0.0, -1.0], [0.0, 1.0]);
    let stopped = play(Controls::new(north, north), 30).1;
    assert!((21.3..21.6).contains(&stopped.position()[1]), "a wall stops it: {stopped}");
    play(Controls::new(east, east), 42);
    assert_eq!(play(Controls::new(north, north), 97).1.height(), Some(2.5));
    let [x, y] = play(Controls::new(east, east), 95).1.position();
    let (toward, aim) = ([20.0 - x, 14.0 - y], |hit: f32| ((hit - 2.5 - 1.62) / distance([x, y], [20.0, 14.0])).atan());
    for (height, hits) in [(3.0, false), (0.7, true), (-1.0, false)] {
        let controls = Controls::new([0.0; 2], toward).pitched(aim(height));
        play(controls, 20);
        assert_eq!(play(controls.firing(Some(Gun::Weapon)), 1).0 > 0, hits, "aimed at height {height} from ({x}, {y})");
    }
    assert_eq!(play(Controls::new(south, south), 45).1.height(), Some(0.0));
    assert!(play(Controls::new(south, south), 300).1.position()[1] < 28.1, "it never leaves the level");
    arena.apply(Command::release(me)).unwrap();
    arena.apply(Command::order(&[me], Order::move_to(at(20.0, 6.0, 2.5)))).unwrap();
    (0..600).for_each(|_| arena.tick());
    assert_eq!(arena.fighter(me).unwrap().location().height(), Some(2.5));
}

#[test]
fn a_match_on_a_level_resumes_from_any_tick() {
    let scenario = critters::Loader::embedded().scenario("scenarios/depot.ron").unwrap();
    let (mut arena, mut copies) = (Arena::new(&scenario, 2).unwrap(), Vec::<Arena>::new());
    for _ in 0..600 {
        let is_on_a_link = arena.ai().intents().any(|(_, intent)| intent.takes_link());
        if arena.ticks() % 200 == 90 || (is_on_a_link && arena.ticks() % 40 == 0) {
            copies.push(Arena::from_bytes(&arena.to_bytes(), &Default::default()).unwrap());
        }
        copies.iter_mut().chain([&mut arena]).for_each(Arena::tick);
    }
    assert!(copies.len() > 3, "some are taken on a link");
    assert!(copies.iter().all(|copy| copy.hash() == arena.hash()));
}

#[test]
fn an_item_is_picked_up_from_above_it_on_a_steep_ramp() {
    let hill = Building::default().floor(0.0..8.0, 0.0..6.0, 9.0).ramp(0.0..8.0, 6.0..16.0, [9.0, 0.0]);
    let fields = r#"items: [(name: "egg", at: (4, 11, 4.5), effect: Carry)],
        squads: [(name: "all", team: "a", species: "walker", at: (4, 3, 9), script: [Get(item: "egg")])]"#;
    for tape in hill.tapes(8.0, fields) {
        assert_eq!((tape.pickups().len(), tape.ends()), (1, vec!["done".to_owned()]));
    }
}

#[test]
fn a_body_that_stands_still_follows_a_floor_that_a_reload_raises_or_lowers_a_little() {
    let fields = r#"species: {"bat": (flies: 0.1, height: 0.5)}, squads: [
        (name: "ant", team: "a", species: "walker", at: (8, 8)), (name: "bat", team: "a", species: "bat", at: (12, 12))]"#;
    let ground = || Building::default().floor(0.0..20.0, 0.0..20.0, 0.0);
    let mut tape = Tape::new(&ground().load(fields), 1);
    for (level, floor) in [(ground().block(4.0..16.0, 4.0..16.0, 0.0..0.8), 0.8), (ground(), 0.0)] {
        tape.arena.apply(Command::reload(level.load(fields))).unwrap();
        tape.play(2.0);
        for fighter in tape.arena.fighters() {
            assert_in(fighter.location().height().unwrap() - floor, -0.01..=0.11);
        }
    }
}

#[test]
fn a_walk_to_within_some_way_of_a_point_on_a_steep_ramp_ends() {
    let hill = Building::default().floor(0.0..8.0, 0.0..6.0, 9.0).ramp(0.0..8.0, 6.0..16.0, [9.0, 0.0]);
    let fields = r#"squads: [(name: "all", team: "a", species: "walker", at: (4, 3, 9),
        script: [GoTo(place: (4, 13, 2.7), distance: 4)])]"#;
    hill.tapes(8.0, fields).for_each(|tape| assert_eq!(tape.ends(), ["done"]));
}
