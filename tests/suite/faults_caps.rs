//! Each limit on a search or a list, tried at ten times its value. docs/limits.md lists them.

use crate::embedding_game::{BLUE, Game, RED};
use crate::tape::{distance, list, meets, tapes};
use critters::{Body, Cell, Grid, Hazard, Order, Passage, Route, Terrain};
use glam::Vec2;
use std::sync::atomic::{AtomicU32, Ordering};

#[test]
fn with_room_for_four_enemies_it_kills_forty() {
    meets(
        r#"map: Open(24, 24), species: {"fly": (health: 5, speed: 0, radius: 0.2)}, squads: [
            (name: "it", team: "a", species: "shooter", at: (6, 12), stance: Aggressive),
            (name: "flies", team: "b", species: "fly", count: 40, spread: 4, at: (13, 12)),
        ], expect: [Dies(squad: "flies", by: 30)]"#,
    );
}

#[test]
fn with_room_for_two_items_twenty_find_one_each() {
    let items = list(20, |n| format!("(at: ({}, {}), effect: Heal(100))", 13 + n % 4, 7 + n / 4));
    meets(&format!(
        r#"map: Open(24, 18), items: [{items}],
        squads: [(name: "it", team: "a", species: "walker", count: 20, at: (9, 9), health_share: 0.3)],
        expect: [PicksUp(squad: "it", count: 20, by: 15)]"#
    ));
}

#[test]
fn the_one_threat_among_four_thousand_is_noticed() {
    for tape in tapes(
        4.0,
        r#"map: Open(40, 40), species: {
            "gnat": (speed: 0, radius: 0.08, sight: 0), "scout": (sight: 20, weapon: (damage: 1, cooldown: 1, range: 18)),
            "brute": (sight: 0, hearing: 0, weapon: (damage: 50, cooldown: 1, range: 0.3)),
        }, squads: [
            (name: "it", team: "a", species: "scout", at: (20, 10), stance: HoldGround),
            (name: "gnats", team: "b", species: "gnat", count: 4000, at: (20, 19)),
            (name: "brute", team: "b", species: "brute", at: (20, 27), stance: Passive),
        ]"#,
    ) {
        assert_eq!(tape.one("it", 4.0).target, Some(tape.one("brute", 4.0).id));
    }
}

#[test]
fn a_giant_with_a_hundred_neighbours_walks_through_none() {
    let posts = list(110, |n| {
        let (sin, cos) = (n as f32 * std::f32::consts::TAU / 110.0).sin_cos();
        format!(r#"(name: "p{n}", team: "b", species: "post", at: ({}, {}))"#, 15.0 + 4.4 * cos, 15.0 + 4.4 * sin)
    });
    let world = format!(
        r#"map: Open(50, 30), species: {{"giant": (radius: 4, speed: 8), "post": (speed: 0, radius: 0.1)}},
        squads: [(name: "it", team: "a", species: "giant", at: (15, 15), script: [Move(to: (40, 15))]), {posts}]"#
    );
    for tape in tapes(5.0, &world) {
        assert!(tape.track("it").all(|pose| distance(pose.at, [15.0, 15.0]) < 0.35));
    }
}

fn heap(count: usize, ticks: u32) -> Vec<[f32; 2]> {
    let mut game = Game::open(60, 60);
    for _ in 0..count {
        game.add("hare", RED, [30.0, 30.0]);
    }
    game.run(ticks);
    game.bodies.values().map(|body| body.at).collect()
}

#[test]
fn a_heap_of_a_hundred_parts() {
    let all = heap(110, 240);
    assert!(all.iter().enumerate().all(|(nth, a)| all[..nth].iter().all(|b| distance(*a, *b) > 0.24)));
}

#[test]
fn a_quarter_of_a_heap_of_ten_thousand_have_left_its_middle_after_half_a_second() {
    let all = heap(10_000, 15);
    let left = all.iter().filter(|at| distance(**at, [30.0, 30.0]) > 0.5).count();
    assert!(left > 2500, "{left}");
}

#[test]
fn in_a_hail_of_thirty_bolts_it_dodges_the_one_that_would_hit() {
    for deadly in [0, 15, 29] {
        let mut game = Game::open(30, 20);
        let hare = game.add("hare", RED, [10.0, 10.0]);
        for tick in 0..30 {
            let age = tick as f32 / 30.0;
            let x = 19.0 - 12.0 * age;
            for nth in 0..30 {
                let y = if nth == deadly { 10.0 } else { 10.7 + nth as f32 / 100.0 };
                let bolt = Hazard::new([x, y], [-12.0, 0.0], 0.1).timed(age, 1.2 - age);
                game.ai.report_hazard(bolt.fired_by(BLUE)).unwrap();
            }
            game.tick();
            assert!(distance(game.bodies[&hare].at, [x, 10.0]) > 0.35, "bolt {deadly} hits on tick {tick}");
        }
    }
}

#[test]
fn among_a_hundred_and_twenty_fires_it_leaves_the_one_underfoot() {
    let mut game = Game::open(30, 20);
    let hare = game.add("hare", RED, [10.0, 10.0]);
    for _ in 0..60 {
        let around = (0..119).map(|nth| ([13.0 + (nth % 4) as f32 / 4.0, 8.5 + (nth / 4) as f32 / 10.0], 0.2));
        for (at, radius) in around.chain([([10.2, 10.0], 1.0)]) {
            game.ai.report_hazard(Hazard::new(at, [0.0; 2], radius).lasting()).unwrap();
        }
        game.tick();
    }
    assert!(distance(game.bodies[&hare].at, [10.2, 10.0]) > 1.25);
}

#[test]
fn a_path_of_a_thousand_cells_is_minded_at_its_far_end() {
    let mut game = Game::new(Grid::new(1200, 20, |_, _| Cell::Ground).unwrap(), 1, 30);
    let mut seer = game.ai.bestiary().clone();
    let mut hare = seer.species("hare").unwrap().clone();
    hare.sight = 1000.0;
    seer.add_species("hare", hare).unwrap();
    game.ai.set_bestiary(seer).unwrap();
    let hare = game.add("hare", RED, [1100.0, 10.0]);
    game.ai.report_hazard(Hazard::new([390.0, 10.0], [1200.0, 0.0], 0.1)).unwrap();
    game.tick();
    assert_ne!(game.ai.intent(hare).unwrap().velocity(), [0.0; 2]);
}

#[test]
fn six_hundred_and_forty_each_get_a_slot_and_a_pack_of_that_size_brings_a_shooter_down() {
    let world = r#"map: Open(90, 40), squads: [
        (name: "it", team: "a", species: "biter", count: 640, at: (15, 20), script: [AttackMove(to: (70, 20))]),
        (name: "foe", team: "b", species: "shooter", at: (42, 20), stance: HoldGround),
    ]"#;
    for tape in tapes(40.0, world) {
        assert_eq!(tape.ends(), ["done"]);
        assert!(tape.squad("foe", 40.0).is_empty());
        let all = tape.squad("it", 40.0);
        assert!(all.iter().enumerate().all(|(nth, a)| all[..nth].iter().all(|b| distance(a.at, b.at) > 0.6)));
    }
}

#[test]
fn a_row_of_turrets_far_beyond_the_look_ahead_is_walked_round() {
    let turrets = list(13, |n| format!(r#"(name: "t{n}", team: "a", species: "rock", at: (245.5, {}.5))"#, n + 6));
    meets(&format!(
        r#"map: Open(260, 25), squads: [
            (name: "it", team: "a", species: "runner", at: (4, 12.5), script: [Move(to: (255, 12.5))]), {turrets}
        ], expect: [Arrives(squad: "it", at: (255, 12.5), within: 0.5, by: 34)]"#
    ));
}

#[test]
fn forty_corners_in_plain_view_are_all_passed() {
    struct Fussy(Grid);
    impl Terrain for Fussy {
        fn can_move(&self, passage: Passage) -> bool {
            self.0.can_move(passage)
        }
        fn standing_room(&self, passage: Passage) -> Option<[f32; 2]> {
            self.0.standing_room(passage)
        }
        fn route(&self, passage: Passage) -> Route {
            let corners: Vec<Vec2> = self.0.route(passage).locations().map(|at| at.position().into()).collect();
            Route::found(
                corners.windows(2).flat_map(|ends| (1..=40).map(|nth| ends[0].lerp(ends[1], nth as f32 / 40.0))),
            )
        }
    }

    let mut game = Game::new(Grid::from_rows(["....#....", "....#....", "....#....", "........."]).unwrap(), 1, 30);
    let (hare, mut at) = (game.add("hare", RED, [0.5, 0.5]), Vec2::splat(0.5));
    game.ai.order(&[hare], Order::move_to([8.5, 0.5])).unwrap();
    for _ in 0..120 {
        game.ai.tick(&Fussy(game.grid.clone()));
        at += Vec2::from(game.ai.intent(hare).unwrap().velocity()) / 30.0;
        game.ai.set_body(hare, Body::at(at)).unwrap();
    }
    assert!(distance(at.into(), [8.5, 0.5]) < 0.5, "{at}");
}

#[test]
fn separate_orders_to_one_point_do_not_each_search_the_whole_crowd() {
    struct Counting(Grid, AtomicU32);
    impl Terrain for Counting {
        fn can_move(&self, passage: Passage) -> bool {
            self.1.fetch_add(1, Ordering::Relaxed);
            self.0.can_move(passage)
        }
        fn standing_room(&self, passage: Passage) -> Option<[f32; 2]> {
            self.0.standing_room(passage)
        }
        fn route(&self, passage: Passage) -> Route {
            self.0.route(passage)
        }
    }

    let mut game = Game::open(120, 120);
    for nth in 0..900 {
        let hare = game.add("hare", RED, [2.0 + (nth % 30) as f32, 2.0 + (nth / 30) as f32]);
        game.ai.order(&[hare], Order::move_to([80.0, 80.0])).unwrap();
    }
    let terrain = Counting(game.grid.clone(), AtomicU32::new(0));
    game.ai.tick(&terrain);
    // The crowd is of 450 on average.
    let each = terrain.1.into_inner() / 900;
    assert!((1..150).contains(&each), "{each} questions for each order");
}

#[test]
fn a_script_of_thousands_of_instant_steps_only_takes_more_ticks() {
    let world = r#"map: Open(9, 9),
        squads: [(name: "it", team: "a", species: "walker", at: (4, 4), script: [Repeat(2560, [Speed(1)]), Signal("end")])]"#;
    assert!(tapes(2.0, world).all(|tape| (0.1..1.5).contains(&tape.when("end"))));
}

#[test]
fn with_room_for_four_enemies_conditions_see_a_seventh() {
    crate::tape::meets(
        r#"map: Open(30, 20),
        species: {"scout": (), "soldier": (weapon: (damage: 5, cooldown: 1, range: 1)), "medic": ()},
        squads: [(name: "scout", team: "a", species: "scout", at: (10, 10), stance: Passive),
                 (name: "soldiers", team: "b", species: "soldier", count: 6, at: (14, 7), stance: Passive),
                 (name: "medic", team: "b", species: "medic", at: (17, 13), stance: Passive)],
        expect: [Eventually(squad: "scout", that: Sees(tag: "medic"), by: 5),
                 Eventually(squad: "scout", that: EnemyIn(around: (17, 13), radius: 2), by: 5)]"#,
    );
}

#[test]
fn with_room_for_four_enemies_a_turret_shoots_the_sixth_that_it_is_told_to() {
    crate::tape::meets(
        r#"map: Open(30, 20), species: {"gun": (speed: 0, weapon: (damage: 20, cooldown: 1, range: 11)), "prey": (speed: 0)},
        squads: [(name: "gun", team: "a", species: "gun", at: (10, 10), script: [Wait(1), Attack(squad: "hurt")]),
                 (name: "fit", team: "b", species: "prey", count: 5, at: (14, 7)), (name: "hurt", team: "b", species: "prey", health_share: 0.1, at: (17, 13))],
        expect: [Dies(squad: "hurt", by: 4)]"#,
    );
}

#[test]
fn a_query_finds_the_nearest_by_the_way_past_forty_that_look_nearer() {
    let map = crate::tape::rows(30, 5, |x, y| if y == 2 && x < 27 { '#' } else { '.' });
    let behind_the_wall = list(40, |n| format!("({}, 1.5)", 3.0 + n as f32 / 8.0));
    meets(&format!(
        r#"{map}, places: {{"spots": [(12, 3.5), {behind_the_wall}]}},
        squads: [(name: "it", team: "a", species: "walker", at: (5, 3.5), script: [Move(to: Spot([], among: "spots"))])],
        expect: [Arrives(squad: "it", at: (12, 3.5), by: 4), StaysIn(squad: "it", around: (9, 3.5), radius: 6, for: 8)]"#
    ));
}
