//! Friends in the way, orders that collide, and routes at the size of a real match.

use crate::tape::{Tape, distance, list, load, meets, rows, tapes};
use critters::{Arena, Cell, Command, Grid, Id, Line, Order, Passage, Settings, Terrain};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn is_at_rest(tape: &Tape) -> bool {
    tape.frames.iter().rev().take(30).flatten().all(|pose| pose.speed == 0.0 && pose.goal == "idle")
}

#[test]
fn squads_that_are_sent_to_one_point_all_come_to_rest() {
    for (squads, count) in [(4, 18), (40, 1)] {
        let squad = |n: u32| {
            let at = (4 + n * 52 / squads, 4 + n % 2 * 42);
            format!(
                r#"(name: "s{n}", team: "a", species: "walker", count: {count}, at: {at:?}, script: [Wait({}), Move(to: (30, 25))])"#,
                n % 3
            )
        };
        for tape in tapes(30.0, &format!("map: Open(60, 50), squads: [{}]", list(squads, squad))) {
            assert_eq!(tape.ends(), vec!["done"; squads as usize]);
            assert!(is_at_rest(&tape));
            assert!(tape.frames.last().unwrap().iter().all(|pose| distance(pose.at, [30.0, 25.0]) < 8.0));
        }
    }
}

#[test]
fn two_crowds_swap_sides_through_one_gap_and_nobody_gives_up() {
    let map = rows(56, 26, |x, y| if x == 28 && !(12..14).contains(&y) { '#' } else { '.' });
    let world = format!(
        r#"{map}, squads: [
            (name: "east", team: "a", species: "walker", count: 60, at: (10, 13), script: [Move(to: (46, 13))]),
            (name: "west", team: "a", species: "walker", count: 60, at: (46, 13), script: [Move(to: (10, 13))]),
        ]"#
    );
    for tape in tapes(90.0, &world) {
        assert_eq!(tape.ends(), ["done", "done"]);
        assert!(tape.squad("east", 90.0).iter().all(|pose| pose.at[0] > 38.0));
        assert!(tape.squad("west", 90.0).iter().all(|pose| pose.at[0] < 18.0));
    }
}

#[test]
fn nobody_leaves_a_moving_queue_for_a_far_bridge() {
    let map = rows(50, 70, |x, y| if (23..27).contains(&x) && y != 10 && y != 66 { '~' } else { '.' });
    let world = format!(
        r#"{map}, squads: [(name: "it", team: "a", species: "walker", count: 90, at: (12, 10), script: [Move(to: (40, 10))])]"#
    );
    for tape in tapes(70.0, &world) {
        assert_eq!(tape.ends(), ["done"]);
        assert!(tape.track("it").all(|pose| pose.at[1] < 30.0));
    }
}

#[test]
fn a_squad_walks_round_a_row_of_turrets_without_bumping_into_it() {
    let turrets = list(19, |n| format!(r#"(name: "t{n}", team: "a", species: "rock", at: (20.5, {}.5))"#, n + 8));
    let world = format!(
        r#"map: Open(40, 36), squads: [
            (name: "it", team: "a", species: "walker", count: 9, at: (12, 17), script: [Move(to: (29, 17))]), {turrets}
        ], expect: [Arrives(squad: "it", at: (29, 17), within: 2.5, by: 14), NeverStuck(for: 14)]"#
    );
    meets(&world);
    for tape in tapes(14.0, &world) {
        // Bodies touch at 0.8. The way round may graze the turret at either end.
        for turret in (9..26).map(|y| [20.5, y as f32 + 0.5]) {
            assert!(tape.track("it").all(|pose| distance(pose.at, turret) > 0.82), "at {turret:?}");
        }
    }
}

#[test]
fn rear_ranks_get_to_fire_however_often_the_click_is_repeated() {
    for clicks in [1, 60] {
        let timeline =
            list(clicks, |n| format!(r#"(time: {}, squad: "it", order: Attack(squad: "foe"))"#, n as f32 * 0.3));
        let world = format!(
            r#"map: Open(44, 30), timeline: [{timeline}], squads: [
                (name: "it", team: "a", species: "shooter", count: 36, at: (8, 15)),
                (name: "foe", team: "b", species: "rock", at: (36, 15)),
            ]"#
        );
        for tape in tapes(18.0, &world) {
            let late = tape.shots("it").into_iter().filter(|time| *time >= 16.0).count();
            assert!(late >= 35 * 4, "{late} shots in two seconds, after {clicks} clicks");
        }
    }
}

#[test]
fn a_repeated_move_changes_nothing() {
    let world = |clicks: u32| {
        let timeline =
            list(clicks, |n| format!(r#"(time: {}, squad: "it", order: Move(to: (34, 8)))"#, n as f32 * 0.4));
        format!(
            r#"map: Open(40, 16), timeline: [{timeline}], squads: [(name: "it", team: "a", species: "walker", count: 7, at: (4, 8))]"#
        )
    };
    for (once, often) in tapes(12.0, &world(1)).zip(tapes(12.0, &world(12))) {
        assert!(once.track("it").map(|pose| pose.at).eq(often.track("it").map(|pose| pose.at)));
        assert_eq!(often.ends(), [vec!["cancelled"; 11], vec!["done"]].concat());
    }
}

#[test]
fn thirty_fetch_thirty_items_as_one_squad_or_as_thirty() {
    let items = list(45, |n| format!(r#"(name: "ore", at: ({}, {}), effect: Carry)"#, 26 + n % 5, 6 + n / 5));
    for (squads, count) in [(1, 30), (30, 1)] {
        let squad = |n: u32| {
            let at = (5 + n % 3 * 2, 2 + n / 3 * 2);
            format!(
                r#"(name: "s{n}", team: "a", species: "walker", count: {count}, at: {at:?}, script: [Get(item: "ore")])"#
            )
        };
        for tape in tapes(25.0, &format!("map: Open(36, 24), items: [{items}], squads: [{}]", list(squads, squad))) {
            assert!(tape.arena.fighters().all(|fighter| fighter.load() == 1));
            assert_eq!(tape.ends(), vec!["done"; squads as usize]);
        }
    }
}

/// Singles with a destination each, at the far end of a serpentine.
fn serpentine(singles: u32, rest: &str) -> String {
    let map =
        rows(200, 200, |x, y| if x % 5 == 4 && x > 20 && x < 180 && (y + x / 5 % 2 * 3) % 200 > 2 { '#' } else { '.' });
    let squad = |n: u32| {
        let (at, to) = ((2 + n % 4 * 4, 2 + n / 4 * 2), (184 + n % 4 * 4, 2 + n * 37 % 190));
        format!(r#"(name: "s{n}", team: "a", species: "walker", at: {at:?}, script: [Move(to: {to:?})])"#)
    };
    format!("{map}, {rest} squads: [{}]", list(singles, squad))
}

fn set_off(world: &str, ticks: u32) -> usize {
    let mut arena = Arena::new(&load(world), 1).unwrap();
    let starts: Vec<_> = arena.fighters().map(|fighter| fighter.location().position()).collect();
    (0..ticks).for_each(|_| arena.tick());
    arena.fighters().zip(starts).filter(|(fighter, start)| fighter.location().position() != *start).count()
}

#[test]
fn many_separate_orders_set_off_at_once_unless_the_scenario_starves_them() {
    assert_eq!(set_off(&serpentine(360, ""), 30), 360);
    assert!(set_off(&serpentine(360, "route_budget: 1,"), 4) < set_off(&serpentine(360, ""), 4) / 2);
    assert_eq!(set_off(&serpentine(360, "route_budget: 1,"), 120), 360);
}

#[cfg(feature = "threads")]
#[test]
fn routes_are_the_same_on_any_number_of_threads() {
    let scenario = load(&serpentine(120, ""));
    let [one, three] = [1, 3].map(|threads| {
        let mut arena = Arena::new(&scenario, 1).unwrap();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| (0..90).for_each(|_| arena.tick()));
        arena.hash()
    });
    assert_eq!(one, three);
}

#[test]
fn a_route_that_comes_in_stages_leads_there_without_a_pause() {
    let map = rows(330, 70, |x, y| if x % 10 == 9 && (y + x * 7) % 23 > 1 { '#' } else { '.' });
    let time = |budget: u32| {
        let world = format!(
            r#"{map}, route_budget: {budget},
            squads: [(name: "it", team: "a", species: "runner", at: (3, 30), script: [Move(to: (325, 40)), Signal("there")])]"#
        );
        let tape = tapes(90.0, &world).next().unwrap();
        assert_eq!(tape.ends(), ["done"]);
        tape.when("there")
    };
    assert!(time(1) < 1.2 * time(1_000_000));
}

#[test]
fn a_wave_that_does_not_fit_waits_for_room_even_across_a_save() {
    let map = rows(30, 12, |x, y| if x == 4 || (x < 4 && y > 3) { '#' } else { '.' });
    let map = map.replacen('#', ".", 1);
    let scenario = load(&format!(
        r#"{map}, doors: {{"gate": (from: (4, 0))}}, timeline: [(time: 1, squad: "it", reinforce: 50)],
        squads: [(name: "it", team: "a", species: "walker", at: (2, 2))]"#
    ));
    let mut arena = Arena::new(&scenario, 1).unwrap();
    (0..60).for_each(|_| arena.tick());
    let (living, waiting) = (arena.fighters().count(), arena.waiting().collect::<Vec<_>>());
    assert!(living < 40 && waiting == [("it", 51 - living as u32)], "{living} and {waiting:?}");

    let mut arena = Arena::from_bytes(&arena.to_bytes(), &Settings::default()).unwrap();
    arena.apply(Command::door("gate", true)).unwrap();
    arena.apply(Command::order(arena.ai().squad("it"), Order::move_to([24.0, 6.0]))).unwrap();
    (0..60).for_each(|_| arena.tick());
    assert_eq!((arena.fighters().count(), arena.waiting().count()), (51, 0));
}

#[test]
fn ids_print_short_for_people() {
    let short = |slot: u64, generation: u64| format!("{:#}", Id::from_bits(generation << 32 | slot));
    assert_eq!([short(2, 0), short(2, 1), short(17, 26), short(17, 27)], ["2", "2a", "17z", "17aa"]);
    assert_eq!(Id::from_bits(1 << 32 | 2).to_string(), "4294967298");
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// The changes gather where chunks meet.
    #[test]
    fn a_grid_that_was_changed_answers_as_one_that_was_made_so(
        changes in prop::collection::vec((60..68_u32, 0..140_u32, 0..3_usize, any::<bool>()), 1..300),
        questions in prop::collection::vec(((0.0..140.0_f32, 0.0..140.0_f32), (0.0..140.0_f32, 0.0..140.0_f32)), 12),
    ) {
        let mut grid = Grid::new(140, 140, |x, y| if x == 63 || y == 64 { Cell::Wall } else { Cell::Ground }).unwrap();
        let answers = |grid: &Grid| {
            let answer = |(from, to), radius| {
                let passage = Passage::new(from, to, radius);
                let route = grid.route(passage);
let route = route.is_found().then(|| Vec::from_iter(route.locations()));
                (route, grid.standing_room(passage), grid.can_move(passage), grid.can_see(Line::new(from, to)))
            };
            questions.iter().flat_map(|ends| [0.3, 0.9].map(|radius| answer(*ends, radius))).collect::<Vec<_>>()
        };
        let (shared, before) = (grid.clone(), answers(&grid));
        for (across, along, cell, is_row) in changes {
            let (x, y) = if is_row { (along, across) } else { (across, along) };
            grid.set_cell(x, y, [Cell::Ground, Cell::Wall, Cell::Water][cell]).unwrap();
        }
        prop_assert_eq!(answers(&grid), answers(&Grid::new(140, 140, |x, y| grid.cell(x, y)).unwrap()));
        prop_assert_eq!(answers(&shared), before);
    }
}
