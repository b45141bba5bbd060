//! Creatures that fly.

use crate::building::{Building, at};
use crate::tape::{Pose, Tape, assert_in, distance, load, meets, rows, tapes};
use critters::{
    AbilityEffect, Ai, Arena, ArenaEvent, Body, Cell, Command, Controls, Grid, Line, Loader, Location, Obstacle, Order,
    Outcome, Team,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const BATS: &str = r#""bat": (flies: 3, height: 0.6), "vampire": (extends: "biter", flies: 3, height: 0.6)"#;

fn yard() -> Building {
    Building::default().floor(0.0..40.0, 0.0..20.0, 0.0)
}

fn hits_on(tape: &Tape, squad: &str) -> usize {
    let members = Vec::from_iter(tape.squad(squad, 0.0).iter().map(|pose| pose.id));
    tape.deeds
        .iter()
        .filter(|(_, deed)| matches!(deed, ArenaEvent::Combat(Outcome::Hit { target, .. }) if members.contains(target)))
        .count()
}

fn middle(pose: &Pose) -> Location {
    Location::new(pose.at, pose.height.unwrap() + 0.3)
}

#[test]
fn a_flyer_gets_through_any_clutter_and_never_through_a_surface() {
    for seed in 0..12 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut building = yard().floor(0.0..40.0, 0.0..20.0, 7.0);
        for _ in 0..14 {
            let (x, y) = (rng.random_range(6.0..28.0), rng.random_range(-2.0..17.0));
            let (x, y) = (x..x + rng.random_range(0.2..5.0), y..y + rng.random_range(0.2..9.0));
            let height = rng.random_range(0.6..5.5);
            building = if rng.random() { building.block(x, y, 0.0..height) } else { building.floor(x, y, height) };
        }
        let fields = format!(
            r#"species: {{{BATS}}}, squads: [(name: "all", team: "a", species: "bat", count: 4, at: (3, 10, 0), script: [Move(to: (37, 10, 0))])]"#
        );
        let tape = Tape::of(&building.load(&fields), seed, 25.0);
        assert_eq!(tape.ends(), ["done"]);
        for (before, after) in tape.frames.iter().flatten().zip(tape.frames[1..].iter().flatten()) {
            assert!(tape.arena.terrain().can_see(Line::new(middle(before), middle(after))), "{before:?} {after:?}");
            assert!(after.speed.hypot(30.0 * (after.height.unwrap() - before.height.unwrap())) < 4.01);
        }
    }
}

#[test]
fn a_flyer_finds_a_window_a_balcony_and_the_floor_under_it() {
    let wall = yard().floor(0.0..40.0, 0.0..20.0, 8.0).block(20.0..20.4, 0.0..14.0, 0.0..8.0).block(
        20.0..20.4,
        16.0..20.0,
        0.0..8.0,
    );
    let window = wall.block(20.0..20.4, 14.0..16.0, 0.0..5.0).block(20.0..20.4, 14.0..16.0, 6.2..8.0);
    window.floor(30.0..40.0, 0.0..8.0, 3.2).meets(&format!(
        r#"species: {{{BATS}}},
        squads: [(name: "all", team: "a", species: "bat", count: 3, at: (5, 4, 0), script: [Move(to: (36, 3, 3.2)), Move(to: (36, 3, 0))])],
        expect: [Visits(squad: "all", route: [(36, 3, 3.2), (36, 3, 0)], by: 35), NeverStuck(for: 35)]"#
    ));
}

#[test]
fn a_flyer_under_a_deck_goes_out_past_its_rim_before_it_rises() {
    let text = r#"Scenario(map: File("maps/depot.gltf"),
        species: {"bat": (speed: 5.5, radius: 0.3, height: 0.5, wander: 0.7, flies: 2)},
        squads: [(name: "bat", team: "a", species: "bat", at: (22, 5, 0), script: [Move(to: "gallery")])],
        expect: [Arrives(squad: "bat", at: "gallery", by: 6)])"#;
    let scenario = Loader::embedded().add("case.ron", text).scenario("case.ron").unwrap();
    for seed in 1..=80 {
        assert!(Arena::new(&scenario, seed).unwrap().judge()[0].is_ok(), "on seed {seed}");
    }
}

#[test]
fn a_flyer_leaves_a_pen_of_buildings_but_not_a_room_whose_door_is_closed() {
    let fields = format!(
        r#"species: {{{BATS}}}, doors: {{"door": (from: (20, 9, 0), to: (20.4, 11, 2.5))}},
        squads: [(name: "bat", team: "a", species: "bat", at: (5, 10, 0), script: [Wait(0.2), Move(to: (14, 10, 0)), Signal("out"), Move(to: (30, 10, 0))])]"#
    );
    let wall = yard().floor(0.0..40.0, 0.0..20.0, 6.0).block(20.0..20.4, 0.0..9.0, 0.0..6.0).block(
        20.0..20.4,
        11.0..20.0,
        0.0..6.0,
    );
    for mut tape in wall.block(20.0..20.4, 9.0..11.0, 2.5..6.0).tapes(0.0, &fields).take(3) {
        tape.arena
            .apply(Command::obstacle("pen", Some(Obstacle::new(at(9.0, -1.0, 0.0), at(10.0, 21.0, 4.0)))))
            .unwrap();
        tape.play(12.0);
        assert_in(tape.when("out"), 2.0..=5.0);
        assert!(
            tape.track("bat")
                .all(|pose| pose.at[0] < 20.0 && (!(9.0..10.0).contains(&pose.at[0]) || pose.height > Some(3.9)))
        );
        assert_eq!(tape.ends(), ["unreachable"]);
    }
}

#[test]
fn flyers_and_walkers_share_a_squad_its_formation_and_its_patrol() {
    let pond = rows(40, 20, |x, y| if (16..22).contains(&x) && y > 5 { '~' } else { '.' });
    let fields = |to: &str| {
        format!(
            r#"species: {{{BATS}, "roc": (extends: "bat", radius: 0.6)}},
            squads: [(name: "all", team: "a", species: {{"roc": 2, "walker": 3}}, at: (5, 12), script: [Move(to: {to}, formation: Line, together: true)])],
            expect: [Arrives(squad: "all", at: {to}, within: 5, by: 20), NeverStuck(for: 20), NoDithering(for: 20)]"#
        )
    };
    meets(&format!("{pond}, {}", fields("(23, 14)")));
    yard().block(16.0..22.0, 6.0..20.0, 0.0..2.0).meets(&fields("(30, 14)"));
}

#[test]
fn flyers_keep_apart_and_weave_in_height() {
    let fields = format!(
        r#"map: Open(60, 20), species: {{{BATS}}}, squads: [
            (name: "all", team: "a", species: "bat", count: 8, at: (6, 10), script: [Move(to: (54, 10))]),
            (name: "back", team: "a", species: "bat", count: 8, at: (54, 10), script: [Move(to: (6, 10))])]"#
    );
    for tape in tapes(22.0, &fields) {
        let collides =
            |a: &Pose, b: &Pose| distance(a.at, b.at) < 0.5 && (a.height.unwrap() - b.height.unwrap()).abs() < 0.3;
        let poses = tape.frames.iter().flat_map(|frame| frame.iter().map(move |pose| (frame, pose)));
        let colliding = poses.filter(|(frame, a)| frame.iter().any(|b| a.id < b.id && collides(a, b))).count();
        assert!(colliding < 30, "{colliding}");
        let heights = || tape.track("all").filter_map(|pose| pose.height);
        assert_in(heights().fold(0.0, f32::max) - heights().fold(f32::MAX, f32::min), 0.6..=4.0);
        assert!(
            tape.ends() == ["done", "done"]
                && tape.squad("all", 22.0).iter().all(|it| (it.height.unwrap() - 3.0).abs() < 0.01)
        );
    }
}

#[test]
fn a_flyer_dives_for_a_bite_and_an_item_and_keeps_its_leash() {
    let fields = format!(
        r#"species: {{{BATS}}}, items: [(at: (12, 6), effect: Heal(50))], squads: [
            (name: "bat", team: "a", species: "vampire", at: (8, 10), health_share: 0.5, script: [Run("guard", {{"post": (8, 10), "leash": 7}})]),
            (name: "near", team: "b", species: "stump", at: (13, 12)), (name: "far", team: "b", species: "stump", at: (18, 10))]"#
    );
    for tape in tapes(12.0, &format!("map: Open(40, 20), {fields}")).chain(yard().tapes(12.0, &fields)) {
        assert_eq!((tape.pickups().len(), hits_on(&tape, "near"), hits_on(&tape, "far")), (1, 3, 0));
        let end = tape.one("bat", 12.0);
        assert!(distance(end.at, [8.0, 10.0]) < 1.0 && end.height > Some(2.9));
    }
}

#[test]
fn a_flyer_takes_fewer_of_a_marksmans_hits_than_a_walker_of_its_size_and_speed() {
    let hits = |body: &str| {
        let fields = format!(
            r#"species: {{"it": ({body} height: 0.8, health: 10000, sight: 20),
                "gun": (speed: 0, height: 1.8, sight: 20, weapon: (damage: 1, cooldown: 0.2, range: 16, lag: 0.2, scatter: 1))}},
            squads: [(name: "it", team: "a", species: "it", at: (2, 4), script: [Move(to: (38, 4))]), (name: "gun", team: "b", species: "gun", at: (20, 14))]"#
        );
        let count = |tape: Tape| {
            let crossed = tape.first("it", |pose| pose.at[0] > 35.0).time;
            tape.deeds
                .iter()
                .filter(|(time, deed)| *time < crossed && matches!(deed, ArenaEvent::Combat(Outcome::Hit { .. })))
                .count()
        };
        yard().tapes(25.0, &fields).map(count).sum::<usize>() as f32
    };
    assert_in(hits("flies: 3,") / hits(""), 0.1..=0.9);
}

#[test]
fn biters_leave_a_flyer_that_shoots_and_an_order_to_attack_it_fails() {
    let fields = r#"map: Open(60, 30), species: {"gunship": (extends: "shooter", flies: 4)}, squads: [
        (name: "ship", team: "a", species: "gunship", at: (20, 15), stance: HoldGround),
        (name: "dog", team: "b", species: "biter", at: (28, 15), script: [Attack(squad: "ship")])]"#;
    for tape in tapes(15.0, fields) {
        assert!(hits_on(&tape, "ship") == 0 && (1..=9).contains(&hits_on(&tape, "dog")), "{}", hits_on(&tape, "dog"));
        assert_eq!(tape.ends(), ["unreachable"]);
    }
}

#[test]
fn on_a_grid_a_flyer_rises_over_a_wall_and_is_seen_and_shot_above_it() {
    let map = rows(40, 20, |x, _| if (18..22).contains(&x) { '#' } else { '.' });
    let fields = r#"species: {"moth": (flies: 0.5, health: 1000), "bat": (flies: 5), "flak": (extends: "turret", weapon: (range: 14, projectile_speed: 60))}, squads: [
        (name: "moth", team: "b", species: "moth", at: (10, 3), script: [Move(to: (30, 3))]),
        (name: "bat", team: "a", species: "bat", at: (23, 15), stance: Passive), (name: "flak", team: "b", species: "flak", at: (13, 15))]"#;
    for tape in tapes(9.0, &format!("{map}, {fields}")) {
        assert!(tape.track("moth").all(|pose| !(18.0..22.0).contains(&pose.at[0]) || pose.height > Some(1.85)));
        assert!(tape.one("moth", 9.0).at[0] > 29.0 && hits_on(&tape, "bat") > 10);
    }
}

#[test]
fn a_game_may_report_a_flyer_with_its_height_or_without() {
    let grid = Grid::new(30, 10, |x, _| if x == 15 { Cell::Wall } else { Cell::Ground }).unwrap();
    let mesh = yard().block(15.0..16.0, 0.0..20.0, 0.0..1.9).mesh();
    for has_height in [false, true] {
        let mut ai = Ai::new(r#"Bestiary(species: {"moth": (flies: 1)})"#.parse().unwrap(), 1);
        let (mut position, mut height) = ([5.0, 5.0], 4.0);
        let place = |position: [f32; 2], height: f32| {
            if has_height { Location::new(position, height) } else { position.into() }
        };
        let id = ai.add_creature("moth", Team::new(0), place(position, height)).unwrap();
        let mut over_the_wall = f32::MAX;
        for tick in 0..400 {
            if tick == 60 {
                assert_eq!((ai.goal(id).unwrap(), position), ("idle", [5.0, 5.0]));
                ai.order(&[id], Order::move_to([25.0, 5.0])).unwrap();
            }
            if has_height {
                ai.tick(&mesh)
            } else {
                ai.tick(&grid)
            }
            let intent = ai.intent(id).unwrap();
            position = [0, 1].map(|axis| position[axis] + intent.velocity()[axis] / 30.0);
            height = if has_height { height + intent.climb() / 30.0 } else { ai.altitude(id).unwrap() };
            ai.set_body(id, Body::at(place(position, height))).unwrap();
            over_the_wall = if (15.0..16.0).contains(&position[0]) { over_the_wall.min(height) } else { over_the_wall };
        }
        assert!(
            position[0] > 24.5 && (height - 1.0).abs() < 0.01 && over_the_wall > 1.85,
            "{position:?} {height} {over_the_wall}"
        );
    }
}

#[test]
fn a_player_flies_up_to_the_roof_and_not_through_a_wall() {
    let fields = format!(r#"species: {{{BATS}}}, squads: [(name: "bat", team: "a", species: "bat", at: (15, 10, 0))]"#);
    let mut tape =
        Tape::new(&yard().floor(0.0..40.0, 0.0..20.0, 5.0).block(20.0..21.0, 0.0..20.0, 0.0..5.0).load(&fields), 1);
    let bat = tape.one("bat", 0.0).id;
    tape.arena.apply(Command::control(bat, Controls::new([1.0, 0.0], [1.0, 0.0]).jumping(true))).unwrap();
    tape.play(3.0);
    assert_in(tape.one("bat", 3.0).at[0], 19.4..=19.9);
    assert_in(tape.one("bat", 3.0).height.unwrap(), 4.3..=4.41);
}

#[test]
fn a_stunned_flyer_is_lifted_out_of_what_is_built_on_it() {
    let fields = r#"map: Open(20, 20), species: {"bat": (flies: 1, height: 0.6)},
        squads: [(name: "bat", team: "a", species: "bat", at: (10, 10))]"#;
    let mut tape = tapes(1.0, fields).next().unwrap();
    let bat = tape.one("bat", 0.0).id;
    tape.arena.apply(Command::inflict(bat, &[AbilityEffect::Stun(5.0)])).unwrap();
    tape.arena.apply(Command::obstacle("hut", Some(Obstacle::new([8.0, 8.0], [12.0, 12.0])))).unwrap();
    tape.play(0.5);
    assert_eq!(tape.arena.fighter(bat).unwrap().location(), at(10.0, 10.0, Grid::WALL_HEIGHT));
}

/// Sends a flyer over a wall, on a grid and on a level, at several speeds. `at_the_foot` makes the fields that put something
/// at an x just beyond the wall.
fn flights_over_a_wall(script: &str, at_the_foot: impl Fn(f32, &str) -> String) -> Vec<(String, Tape)> {
    let grid = rows(40, 20, |x, _| if (10..13).contains(&x) { '#' } else { '.' });
    let mut flights = Vec::new();
    for (speed, x) in [3, 6, 12].into_iter().flat_map(|speed| [0.05, 0.3, 0.7].map(|gap| (speed, 13.0 + gap))) {
        let bat = format!(r#"(name: "bat", team: "a", species: "swift", at: (6, 10), script: [{script}])"#);
        let fields =
            format!(r#"species: {{{BATS}, "swift": (extends: "vampire", speed: {speed})}}, {}"#, at_the_foot(x, &bat));
        let on_levels =
            [0.9, 2.0].map(|top| yard().block(10.0..13.0, 0.0..20.0, 0.0..top).tapes(10.0, &fields).take(3));
        let all = tapes(10.0, &format!("{grid}, {fields}")).take(3).chain(on_levels.into_iter().flatten());
        flights.extend(all.enumerate().map(|(nth, tape)| (format!("speed {speed}, x {x}, tape {nth}"), tape)));
    }
    flights
}

#[test]
fn a_flyer_that_comes_over_a_wall_gets_down_to_an_item_at_its_foot() {
    let egg = |x: f32, bat: &str| format!(r#"items: [(name: "egg", at: ({x}, 10), effect: Carry)], squads: [{bat}]"#);
    let mut failed = flights_over_a_wall(r#"Get(item: "egg")"#, egg);
    failed.retain(|(_, tape)| tape.pickups().is_empty());
    assert_eq!(Vec::from_iter(failed.iter().map(|(case, _)| case)), [""; 0]);
}

#[test]
fn a_flyer_that_comes_over_a_wall_gets_down_to_an_enemy_at_its_foot() {
    let prey = |x: f32, bat: &str| {
        format!(r#"squads: [{bat}, (name: "prey", team: "b", species: "stump", at: ({}, 10))]"#, x + 0.35)
    };
    let mut failed = flights_over_a_wall(r#"Attack(squad: "prey")"#, prey);
    failed.retain(|(_, tape)| hits_on(tape, "prey") == 0);
    assert_eq!(Vec::from_iter(failed.iter().map(|(case, _)| case)), [""; 0]);
}

#[test]
fn a_flyer_gives_up_an_item_that_has_been_built_over() {
    let fields = format!(
        r#"species: {{{BATS}}}, items: [(name: "egg", at: (20, 10), effect: Carry)],
        squads: [(name: "bat", team: "a", species: "bat", at: (6, 10), script: [Get(item: "egg")])]"#
    );
    for mut tape in
        tapes(0.5, &format!("map: Open(40, 20), {fields}")).take(3).chain(yard().tapes(0.5, &fields).take(3))
    {
        let hut = Obstacle::new(at(18.0, 8.0, 0.0), at(22.0, 12.0, 2.0));
        tape.arena.apply(Command::obstacle("hut", Some(hut))).unwrap();
        tape.play(40.0);
        assert_eq!((tape.pickups().len(), tape.ends().len()), (0, 1));
    }
}

#[test]
fn a_flyer_whose_species_loses_its_flight_in_a_reload_comes_down() {
    let fields = |bat: &str| {
        format!(r#"species: {{"bat": ({bat})}}, squads: [(name: "bat", team: "a", species: "bat", at: (8, 8))]"#)
    };
    let on_a_grid = |bat: &str| load(&format!("map: Open(20, 20), {}", fields(bat)));
    let on_a_level = |bat: &str| yard().load(&fields(bat));
    for (scenario, floor) in [(&on_a_grid as &dyn Fn(&str) -> _, None), (&on_a_level, Some(0.0))] {
        let mut arena = Arena::new(&scenario("flies: 3"), 1).unwrap();
        arena.apply(Command::reload(scenario(""))).unwrap();
        assert_eq!(arena.fighters().next().unwrap().location().height(), floor);
    }
}

#[test]
fn height_never_makes_a_follower_stuck() {
    for (leader, follower) in [("kite", "walker"), ("walker", "kite")] {
        let fields = format!(
            r#"species: {{"kite": (flies: 7, height: 0.6)}}, squads: [
                (name: "leader", team: "a", species: "{leader}", at: (20, 10, 0)),
                (name: "us", team: "a", species: "{follower}", at: (3, 10, 0), script: [Follow(squad: "leader", distance: 2)])]"#
        );
        let tape = Tape::of(&yard().load(&fields), 1, 40.0);
        assert_eq!(tape.ends(), [""; 0]);
        assert_in(distance(tape.squad("us", 40.0)[0].at, tape.squad("leader", 40.0)[0].at), 0.0..=2.5);
    }
}
