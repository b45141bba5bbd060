//! The ways in which units let their player down in shipped games: orders and movement.

use crate::tape::{assert_in, distance, meets, rows, tapes};

#[test]
fn a_guard_baited_five_times_never_creeps_and_comes_home() {
    let world = r#"map: Open(50, 11), squads: [
        (name: "guard", team: "a", species: "biter", at: (5, 5), script: [Run("guard", {"post": (5, 5), "leash": 6})]),
        (name: "bait", team: "b", species: "runner", at: (40, 5), stance: Passive,
         script: [Repeat(5, [Move(to: (9, 5)), Move(to: (13, 5)), Wait(0.3), Move(to: (30, 5))])]),
    ]"#;
    for tape in tapes(40.0, world) {
        assert_eq!(tape.goals("guard").iter().filter(|(goal, _)| *goal == "attack").count(), 5);
        assert!(tape.track("guard").all(|pose| distance(pose.at, [5.0, 5.0]) < 6.5));
        assert_in(distance(tape.one("guard", 40.0).at, [5.0, 5.0]), 0.0..=0.5);
    }
}

#[test]
fn a_guard_that_flees_in_mid_chase_comes_home() {
    // The sniper hits it from beyond its leash while it chases the bait, and then leaves.
    meets(
        r#"map: Open(60, 21), species: {"sniper": (extends: "runner", sight: 20, weapon: (damage: 5, cooldown: 0.5, range: 18))}, squads: [
        (name: "guard", team: "a", species: "biter", at: (15, 10), script: [Run("guard", {"post": (15, 10), "leash": 6})]),
        (name: "bait", team: "b", species: "runner", at: (20, 10), stance: Passive, script: [Wait(1), Move(to: (58, 2))]),
        (name: "sniper", team: "b", species: "sniper", at: (32, 10), stance: Passive,
         script: [Wait(1), Timeout(2, [Attack(squad: "guard")]), Move(to: (58, 18))]),
    ], expect: [
        Pursues(squad: "guard", goal: "attack", by: 1),
        Pursues(squad: "guard", goal: "avoid", after: 1, by: 4),
        StaysIn(squad: "guard", around: (15, 10), radius: 0.5, after: 20, for: 2),
    ]"#,
    );
}

#[test]
fn a_patrol_goes_on_to_its_next_stop_after_a_fight() {
    let world = r#"map: Open(40, 40), squads: [
        (name: "patrol", team: "a", species: "biter", count: 3, at: (3, 3), script: [Run("patrol", {"route": [(3, 3), (30, 3), (30, 36)]})]),
        (name: "foe", team: "b", species: "stump", at: (34, 20)),
    ]"#;
    for tape in tapes(25.0, world) {
        let killed = tape.track("foe").last().unwrap().time;
        let arrived = tape.first("patrol", |pose| distance(pose.at, [30.0, 36.0]) < 1.0).time;
        assert!(killed < arrived);
        assert!(tape.track("patrol").all(|pose| !(killed..arrived).contains(&pose.time) || pose.at[1] > 16.0));
    }
}

#[test]
fn an_escort_rejoins_its_ward() {
    meets(
        r#"map: Open(60, 15), species: {"ward": (speed: 2.5)}, squads: [
        (name: "escort", team: "a", species: "biter", count: 2, at: (3, 5), script: [Run("escort", {"ward": "ward"})]),
        (name: "ward", team: "a", species: "ward", at: (4, 7), script: [Move(to: (55, 7))]),
        (name: "near", team: "b", species: "stump", at: (20, 11)),
        (name: "far", team: "b", species: "stump", at: (40, 14.5)),
    ], expect: [
        Dies(squad: "near", by: 15),
        Survives(squad: "far", for: 35),
        Arrives(squad: "escort", at: (55, 7), within: 3.5, by: 35),
    ]"#,
    );
}

#[test]
fn one_move_in_a_melee_is_everyones_top_goal_on_the_next_tick() {
    let world = r#"map: Open(40, 20), species: {"ox": (extends: "biter", health: 5000)}, squads: [
        (name: "ours", team: "a", species: "ox", count: 8, at: (20, 10)),
        (name: "theirs", team: "b", species: "ox", count: 8, at: (26, 10)),
    ], timeline: [(time: 4, squad: "ours", order: Move(to: (3, 10)))]"#;
    for tape in tapes(6.0, world) {
        assert!(tape.squad("ours", 4.0).iter().all(|pose| pose.goal == "attack"));
        assert!(tape.track("ours").all(|pose| pose.time <= 4.0 || pose.goal == "move"));
        for id in tape.arena.ai().squad("ours") {
            let shown = tape.arena.ai().explain(*id, tape.arena.terrain()).unwrap();
            assert_in(distance(shown.route.last().unwrap().position(), [3.0, 10.0]), 0.0..=2.5);
        }
    }
}

#[test]
fn a_crowd_sent_to_one_point_comes_to_rest() {
    for (count, radius, speed) in [(30, 0.35, 4.0), (12, 0.9, 3.0), (80, 0.15, 9.0), (25, 0.5, 2.0)] {
        let world = format!(
            r#"map: Open(40, 20), species: {{"it": (radius: {radius}, speed: {speed})}},
            squads: [(name: "all", team: "a", species: "it", count: {count}, at: (8, 10), script: [Move(to: (28, 10))])]"#
        );
        for tape in tapes(24.0, &world) {
            assert_eq!(tape.ends(), ["done"], "{world}");
            assert!(tape.track("all").all(|pose| pose.time < 22.0 || pose.speed == 0.0), "{world}");
            let reach = 2.0 * radius * (count as f32).sqrt() + 0.5;
            assert!(tape.squad("all", 24.0).iter().all(|pose| distance(pose.at, [28.0, 10.0]) < reach), "{world}");
        }
    }
}

#[test]
fn two_squads_that_cross_all_arrive() {
    meets(
        r#"map: Open(40, 12), species: {"big": (radius: 0.7, speed: 3)}, squads: [
        (name: "east", team: "a", species: "walker", count: 20, at: (5, 6), script: [Move(to: (35, 6))]),
        (name: "west", team: "a", species: "big", count: 9, at: (35, 6), script: [Move(to: (5, 6))]),
    ], expect: [
        Arrives(squad: "east", at: (35, 6), within: 3.5, by: 20),
        Arrives(squad: "west", at: (5, 6), within: 4.5, by: 20),
        NeverStuck(for: 20),
    ]"#,
    );
}

#[test]
fn a_body_that_moves_two_cells_a_tick_hits_each_waypoint_once() {
    let world = r#"map: Open(40, 40), species: {"dart": (speed: 60)}, squads: [(name: "it", team: "a", species: "dart", at: (2, 2),
        script: [ForEach("stop", [(37, 2), (37, 37), (2, 37), (20, 20)], [Move(to: "$stop"), Signal("there")])])]"#;
    for tape in tapes(6.0, world) {
        assert_eq!(tape.ends(), ["done"]);
        for stop in [[37.0, 2.0], [37.0, 37.0], [2.0, 37.0], [20.0, 20.0]] {
            assert!(tape.track("it").any(|pose| distance(pose.at, stop) <= 0.5), "{stop:?}");
            let mut near: Vec<bool> = tape.track("it").map(|pose| distance(pose.at, stop) <= 3.0).collect();
            near.dedup();
            assert_eq!(near.iter().filter(|near| **near).count(), 1, "{stop:?}");
        }
    }
}

const TWO_ROOMS: &str = r#"map: Rows([
    ".........########.........",
    ".........########.........",
    ".........########.........",
    ".........########.........",
    "..........................",
    ".........########.........",
    ".........########.........",
    ".........########.........",
    ".........########.........",
])"#;

/// From a radius of 0.34 up, two bodies cannot squeeze past each other in the corridor.
#[test]
fn friends_swap_rooms_through_a_one_wide_corridor() {
    for (count, radius, speed) in
        [(6, 0.3, 4.0), (1, 0.45, 4.0), (5, 0.45, 4.0), (10, 0.45, 7.0), (4, 0.5, 2.0), (20, 0.2, 5.0)]
    {
        let world = format!(
            r#"{TWO_ROOMS}, species: {{"it": (radius: {radius}, speed: {speed})}}, squads: [
                (name: "east", team: "a", species: "it", count: {count}, at: (4, 4.5), script: [Move(to: (22, 4.5))]),
                (name: "west", team: "a", species: "it", count: {count}, at: (22, 4.5), script: [Move(to: (4, 4.5))]),
            ]"#
        );
        for tape in tapes(45.0, &world) {
            assert_eq!(tape.ends(), ["done", "done"], "{world}");
            assert!(tape.squad("east", 45.0).iter().all(|pose| pose.at[0] > 17.0), "{world}");
            assert!(tape.squad("west", 45.0).iter().all(|pose| pose.at[0] < 9.0), "{world}");
        }
    }
}

#[test]
fn a_guard_in_a_corridor_makes_way_and_returns() {
    for radius in [0.3, 0.45] {
        meets(&format!(
            r#"{TWO_ROOMS}, species: {{"it": (radius: {radius})}}, squads: [
                (name: "guard", team: "a", species: "it", at: (13, 4.5), script: [Run("guard", {{"post": (13, 4.5)}})]),
                (name: "crowd", team: "a", species: "it", count: 6, at: (4, 4.5), script: [Move(to: (22, 4.5))]),
            ], expect: [
                Arrives(squad: "crowd", at: (22, 4.5), by: 25),
                StaysIn(squad: "guard", around: (13, 4.5), radius: 0.75, after: 30, for: 2),
            ]"#
        ));
    }
}

#[test]
fn a_group_sent_into_a_corridor_comes_to_rest() {
    for (count, radius) in [(3, 0.35), (7, 0.35), (5, 0.48)] {
        let world = format!(
            r#"{TWO_ROOMS}, species: {{"it": (radius: {radius})}},
            squads: [(name: "it", team: "a", species: "it", count: {count}, at: (4, 1.5), script: [Move(to: (13, 4.5))])]"#
        );
        for tape in tapes(25.0, &world) {
            assert_eq!(tape.ends(), ["done"], "{count}");
            assert!(tape.track("it").all(|pose| pose.time < 20.0 || pose.speed == 0.0), "{count}");
        }
    }
}

#[test]
fn with_one_member_walled_in_the_rest_arrive_and_the_order_fails_once() {
    let world = r####"map: Rows(["###.................", "#.#.................", "###.................", "...................."]), squads: [
        (name: "jailed", team: "a", species: "walker", at: (1.5, 1.5)),
        (name: "free", team: "a", species: "walker", count: 4, at: (5, 2)),
    ]"####;
    for mut tape in tapes(0.0, world) {
        let all: Vec<_> = tape.arena.fighters().map(critters::Fighter::id).collect();
        tape.arena.apply(critters::Command::order(&all, critters::Order::move_to([17.0, 2.0]))).unwrap();
        tape.play(10.0);
        assert_eq!(tape.ends(), ["unreachable"]);
        assert!(tape.squad("free", 10.0).iter().all(|pose| distance(pose.at, [17.0, 2.0]) < 2.0));
    }
}

#[test]
fn a_pack_leaves_a_u_trap() {
    meets(
        r#"map: Rows([
        "......................",
        "...##########.........",
        "............#.........",
        "............#.........",
        "............#.........",
        "............#.........",
        "...##########.........",
        "......................",
    ]), species: {"drunk": (wander: 1)},
    squads: [(name: "it", team: "a", species: "drunk", count: 4, at: (10, 4), script: [Move(to: (15, 4))])],
    expect: [Arrives(squad: "it", at: (15, 4), within: 1.5, by: 12), NeverStuck(for: 12)]"#,
    );
}

#[test]
fn a_pack_winds_out_of_a_spiral() {
    for (radius, speed) in [(0.35, 4.0), (0.5, 12.0), (0.1, 4.0)] {
        meets(&format!(
            r#"map: Rows([
                ".............",
                ".###########.",
                ".#.........#.",
                ".#.#######.#.",
                ".#.#.....#.#.",
                ".#.#.....#.#.",
                ".#.#.#####.#.",
                ".#.#.......#.",
                ".#.#########.",
                ".............",
            ]), species: {{"it": (radius: {radius}, speed: {speed})}},
            squads: [(name: "it", team: "a", species: "it", count: 3, at: (7, 5), script: [Move(to: (12.5, 4.5))])],
            expect: [Arrives(squad: "it", at: (12.5, 4.5), within: 3, by: 22), NeverStuck(for: 22)]"#
        ));
    }
}

#[test]
fn a_crowd_squeezes_nobody_between_walls_that_touch_at_a_corner_or_past_its_speed() {
    let world = r##"map: Rows([
        ".......#..", "......#...", ".....#....", "....#.....", "...#......", "..#.......", ".#........", "#.........",
    ]), species: {"tiny": (radius: 0.12, speed: 9)}, squads: [
        (name: "tiny", team: "a", species: "tiny", count: 15, at: (3, 3), script: [Move(to: (8, 6))]),
        (name: "crowd", team: "a", species: "walker", count: 14, at: (1.5, 1.5), script: [Move(to: (8, 6))]),
    ]"##;
    for tape in tapes(15.0, world) {
        assert_eq!(tape.ends(), ["unreachable", "unreachable"]);
        for (before, after) in tape.frames.iter().flatten().zip(tape.frames[1..].iter().flatten()) {
            assert!(after.at[0].floor() + after.at[1].floor() < 7.0, "{after:?}");
            let speed = if after.squad == "tiny" { 9.0 } else { 4.0 };
            assert_in(distance(before.at, after.at) * 30.0, 0.0..=1.5 * speed + 0.01);
        }
    }
}

#[test]
fn scripts_that_take_no_time_do_not_hang_a_tick() {
    for script in [
        "Loop([])",
        "Loop([Wait(0)])",
        "Loop([Loop([Loop([Stop])])])",
        "Loop([Move(to: (5, 5))])",
        r#"Run("patrol", {"route": [(5, 5), (5, 5)]})"#,
        "Repeat(1000000, [Repeat(1000000, [Repeat(1000000, [])])])",
        "While(Not(Hit), [Choose([]), Attack()])",
        r#"With(rules: [(when: Signalled("a"), then: [Signal("a")])], steps: [Loop([Signal("a")])])"#,
    ] {
        let world = format!(
            r#"map: Open(10, 10), squads: [(name: "it", team: "a", species: "walker", at: (5, 5), script: [{script}])],
            timeline: [(time: 2, squad: "it", order: Move(to: (8, 8)))]"#
        );
        for tape in tapes(5.0, &world) {
            assert_eq!(tape.ends(), ["cancelled", "done"], "{script}");
            assert_eq!(tape.one("it", 2.0).at, [5.0, 5.0], "{script}");
        }
    }
}

#[test]
fn a_false_condition_runs_its_body_zero_times() {
    let world = r#"map: Open(5, 5), squads: [(name: "it", team: "a", species: "walker", at: (2, 2), script: [
        While(Hit, [Signal("while")]), If(Hit, [Signal("if")]), Until(Not(Hit), [Signal("until")]),
        Repeat(0, [Signal("repeat")]), Timeout(0, [Signal("timeout")]), Signal("end"),
    ])]"#;
    tapes(1.0, world).for_each(|tape| assert_eq!(tape.said(), "end@0"));
}

#[test]
fn a_cycle_of_calls_is_refused_at_load_with_its_position() {
    let text = "Bestiary(behaviours: {\n\"a\": (steps: [Run(\"b\")]),\n\"b\": (steps: [If(Hit, [Run(\"a\")])])})";
    let error = critters::Loader::in_memory().add("a.ron", text).bestiary("a.ron").unwrap_err().to_string();
    assert!(error.contains("a.ron:3:28") && error.contains("a -> b -> a"), "{error}");
}

#[test]
fn an_attack_move_goes_on_toward_a_shooter_that_outranges_its_leash() {
    let world = r#"map: Open(50, 11), species: {
        "brute": (extends: "biter", health: 1000, sight: 6),
        "sniper": (speed: 0, health: 20, sight: 20, weapon: (damage: 1, cooldown: 0.5, range: 18)),
    }, squads: [
        (name: "brute", team: "a", species: "brute", at: (3, 5), script: [AttackMove(to: (40, 5))]),
        (name: "sniper", team: "b", species: "sniper", at: (42, 5)),
    ]"#;
    for tape in tapes(20.0, world) {
        assert!(tape.goals("brute").iter().all(|(goal, _)| *goal != "avoid"));
        assert!(tape.squad("sniper", 20.0).is_empty());
    }
}

#[test]
fn an_order_outranks_the_strongest_reaction_that_a_species_can_have() {
    meets(
        r#"map: Open(40, 11), species: {
        "zealot": (extends: "biter", margin: 10, hold: 60, goals: {"attack": (weight: 10)}),
        "foe": (speed: 0, health: 1000000, weapon: (damage: 0.001, cooldown: 1, range: 1)),
    }, squads: [
        (name: "zealot", team: "a", species: "zealot", at: (20, 5)),
        (name: "foe", team: "b", species: "foe", at: (22, 5)),
    ], timeline: [(time: 2, squad: "zealot", order: Move(to: (3, 5)))], expect: [
        Pursues(squad: "zealot", goal: "attack", by: 1),
        StaysIn(squad: "zealot", around: (3, 5), radius: 1, after: 9, for: 1),
    ]"#,
    );
}

#[test]
fn an_enemy_that_can_never_be_hurt_holds_an_order_up_for_a_minute() {
    let fields = r#"map: Open(40, 10), species: {"post": (speed: 0), "pest": (weapon: (damage: 0, cooldown: 1, range: 3, effects: [Stun(0.1)]))}, squads: [
        (name: "it", team: "a", species: "pest", at: (3, 5), script: [AttackMove(to: (37, 5)), If(Failed, [Signal("failed")])]),
        (name: "post", team: "b", species: "post", at: (12, 5)),
    ]"#;
    let tape = crate::tape::Tape::of(&crate::tape::load(fields), 1, 70.0);
    crate::tape::assert_in(tape.when("failed"), 60.0..=65.0);
}

#[test]
fn a_move_waits_for_a_fire_at_its_destination_but_only_for_a_minute() {
    for (lasts, end, seconds) in [(20, "done", 20.0..=23.0), (200, "failed", 60.0..=66.0)] {
        let fields = format!(
            r#"map: Open(40, 20), species: {{"torch": (speed: 0, abilities: {{
                "fire": (target: Enemy, range: 30, area: 2.5, lasts: {lasts}, cooldown: 300, weight: 0, effects: [Damage(1)]),
            }})}}, squads: [
                (name: "torch", team: "a", species: "torch", at: (5, 10), script: [Use(ability: "fire", place: (20, 10))]),
                (name: "us", team: "b", species: "walker", at: (32, 10),
                 script: [Move(to: (20, 10)), If(Failed, [Signal("failed")]), Signal("done")]),
            ]"#
        );
        let tape = crate::tape::Tape::of(&crate::tape::load(&fields), 1, 70.0);
        assert_in(tape.when(end), seconds);
        assert_eq!(tape.harm("us"), 0.0);
    }
}

#[test]
fn an_order_to_flee_ends_in_the_far_corner_of_a_pen() {
    for (width, speed) in [(7, 0), (7, 3), (12, 0), (12, 3)] {
        let pen = rows(width + 14, 9, |x, _| if (width..width + 4).contains(&x) { '~' } else { '.' });
        let world = format!(
            r#"{pen}, species: {{"wolf": (extends: "biter", speed: {speed})}}, squads: [
            (name: "deer", team: "a", species: "walker", at: ({}, 4.5), script: [Flee(squad: "wolf", distance: 30)]),
            (name: "wolf", team: "b", species: "wolf", at: ({}, 4.5))]"#,
            width - 1,
            width + 5
        );
        for tape in tapes(15.0, &world) {
            assert_eq!(tape.ends(), ["unreachable"], "{width} wide, and a speed of {speed}");
            assert_in(tape.track("deer").map(|pose| pose.at[0]).fold(f32::MAX, f32::min), 0.0..=2.0);
        }
    }
}
