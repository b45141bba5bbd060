//! The control steps and conditions of the behaviour language. A script shows where it has got to by raising signals.

use crate::tape::{Tape, assert_in, distance, load, meets, tapes};
use critters::Command;

/// A lone squad, whom the game signals `a` at 1 s, `b` at 2 s and `a` again at 5 s.
fn alone(seconds: f32, script: &str) -> impl Iterator<Item = Tape> + use<> {
    let world = format!(
        r#"map: Open(30, 30), places: {{"den": (5, 5), "rounds": [(5, 5), (15, 5), (15, 15)]}},
        behaviours: {{
            "say": (params: {{"word": Signal, "delay": Number, "twice": Flag}}, defaults: {{"delay": 1, "twice": false}},
                    steps: [Wait("$delay"), Signal("$word"), If(Is("$twice"), [Signal("$word")])]),
            "relay": (params: {{"delay": Signal}}, steps: [Run("say", {{"word": "$delay", "delay": 0.5}})]),
            "alert": (rules: [(when: Signalled("a"), then: [Signal("rule")])], steps: [Wait(2)]),
        }},
        squads: [(name: "it", team: "a", species: "plodder", at: "den", script: [{script}])],
        timeline: [(time: 1, signal: "a"), (time: 2, signal: "b"), (time: 5, signal: "a"), (time: 3, noise: (9, 5))]"#
    );
    tapes(seconds, &world)
}

/// In these scripts `!x` is short for `Signal("x")`.
#[track_caller]
fn says(script: &str, expected: &str) {
    let mut parts = script.split('!');
    let head = parts.next().unwrap().to_owned();
    let script = parts.fold(head, |all, part| format!("{all}Signal(\"{}\"){}", &part[..1], &part[1..]));
    for tape in alone(8.0, &script) {
        assert_eq!(tape.said(), expected, "{script}");
    }
}

#[test]
fn steps_run_in_sequence() {
    says("!x, !y, Wait(1.5), Do([!z, Wait(1)]), !x", "x@0 y@0 z@1.5 x@2.5");
}

#[test]
fn loops_go_round() {
    says("Loop([!x, Wait(3)])", "x@0 x@3 x@6");
    says("Repeat(3, [Wait(1), !x]), !y", "x@1 x@2 x@3 y@3");
    says("While(Not(Clock(2.5)), [Wait(1), !x]), !y", "x@1 x@2 x@3 y@3");
    says(r#"ForEach("stop", "rounds", [If(At(around: "$stop", radius: 1), [!x], [!y])])"#, "x@0 y@0 y@0");
    says(
        r#"ForEach("stop", ThereAndBack("rounds"), [If(At(around: "$stop", radius: 11), [!x], [!y])])"#,
        "x@0 x@0 y@0 x@0",
    );
}

#[test]
fn an_if_keeps_the_branch_that_it_took() {
    says("If(Clock(1), [!x], [Wait(2), !y]), If(Clock(1), [!x], [!y])", "y@2 x@2");
}

#[test]
fn a_time_out_cuts_its_steps_short_and_does_not_outlast_them() {
    says("Timeout(2, [Wait(5), !x]), !y, Timeout(4, [Wait(1)]), !z", "y@2 z@3");
    says(r#"Until(Signalled("b"), [Loop([Wait(0.8), !x])]), !y"#, "x@0.8 x@1.6 y@2");
    for tape in alone(4.0, "Timeout(1, [Move(to: (25, 5))])") {
        assert_in(tape.one("it", 4.0).at[0], 8.0..=9.5);
        assert_eq!(tape.ends(), ["done"]);
    }
}

#[test]
fn a_choice_follows_its_weights() {
    for tape in alone(20.0, r#"Loop([Choose([(3, [Signal("x")]), (0, [Signal("never")]), (1, [Signal("y")])])])"#) {
        let count = |word: &str| tape.signals().filter(|(_, name)| *name == word).count() as f32;
        assert_eq!(count("x") + count("y"), 600.0);
        assert_in(count("x") / 600.0, 0.68..=0.82);
    }
}

#[test]
fn calls_take_arguments_and_defaults() {
    says(r#"Run("say", {"word": "x"}), Run("say", {"word": "y", "delay": 2, "twice": true})"#, "x@1 y@3 y@3");
    says(r#"Run("relay", {"delay": "x"})"#, "x@0.5");
}

#[test]
fn a_failed_step_does_not_stop_the_script_but_fails_the_order() {
    says(
        "Attack(), If(Failed, [!x]), Wait(1), If(Failed, [!y]), Move(to: Here), If(Not(Failed), [!z])",
        "x@0 y@1 z@1.1",
    );
    alone(1.0, "Attack(), Move(to: Here)").for_each(|tape| assert_eq!(tape.ends(), ["no_target"]));
}

#[test]
fn conditions_join() {
    says("WaitUntil(All([Clock(1), Clock(2)])), !x, WaitUntil(Any([Clock(7), After(1)])), !y", "x@2 y@3");
    says("If(All([]), [!x]), If(Any([]), [!y]), If(Not(Any([])), [!z])", "x@0 z@0");
}

#[test]
fn after_and_calm_count_from_the_step_or_else_from_the_order() {
    says("Wait(1), WaitUntil(After(2)), !x, WaitUntil(Calm(1)), !y, WaitUntil(Clock(5)), !z", "x@3 y@4 z@5");
    says("Wait(2), If(After(2), [!x]), If(Calm(2), [!y]), While(Not(After(4)), [Wait(1)]), !z", "x@2 y@2 z@4");
}

#[test]
fn a_signal_latches_until_it_is_acted_on() {
    says(r#"Wait(3), WaitUntil(Signalled("a")), !x, WaitUntil(Signalled("a")), !y"#, "x@3 y@5");
    says(r#"WaitUntil(All([Signalled("a"), Signalled("b")])), !x"#, "x@2");
    says(r#"Wait(6), Loop([WaitUntil(Signalled("a")), !x])"#, "x@6");
    says(r#"Wait(3), If(Not(Signalled("a")), [!x]), If(Signalled("a"), [!y])"#, "y@3");
}

#[test]
fn a_rule_suspends_its_steps_and_they_resume() {
    says(r#"With(rules: [(when: Signalled("b"), then: [!x, Wait(2), !y])], steps: [Wait(3), !z])"#, "x@2 y@4 z@5");
    says(r#"Run("alert"), Wait(4), !x"#, "rule@1 x@6");
    let detour = r#"With(rules: [(when: Signalled("a"), then: [Move(to: (9, 12))])], steps: [Move(to: (14, 5))])"#;
    for tape in alone(12.0, &detour.replace("\"a\"", "\"b\"")) {
        assert!(tape.first("it", |pose| distance(pose.at, [9.0, 12.0]) < 0.5).time > 2.0);
        assert_in(distance(tape.one("it", 12.0).at, [14.0, 5.0]), 0.0..=0.5);
    }
}

#[test]
fn a_rule_fires_once_each_time_that_its_condition_comes_true() {
    says("With(rules: [(when: Clock(1), then: [!x])], steps: [Hold])", "x@1");
    says(r#"With(rules: [(when: Signalled("a"), then: [!x])], steps: [Hold])"#, "x@1 x@5");
    says(
        r#"With(rules: [(when: Signalled("y"), then: [!x])], steps: [!y, Wait(0.03), !y, Hold])"#,
        "y@0 x@0 y@0 x@0.1",
    );
}

#[test]
fn an_earlier_rule_cuts_a_later_one_short_and_a_later_one_waits() {
    let [a, b] = [r#"(when: Signalled("a"), then: [!x, Wait(2), !y])"#, r#"(when: Signalled("b"), then: [!z])"#];
    let slow_b = b.replace("!z", "!z, Wait(0.5)");
    says(&format!("With(rules: [{slow_b}, {a}], steps: [Wait(3)])"), "x@1 z@2");
    says(&format!("With(rules: [{a}, {b}], steps: [Wait(1.5)])"), "x@1 y@3 z@3");
}

#[test]
fn a_guard_returns_to_its_post_after_a_rule() {
    let script = r#"With(rules: [(when: Heard, then: [Move(to: Noise)])], steps: [Run("guard", {"post": (5, 8)})])"#;
    for tape in alone(8.0, script) {
        assert!(tape.first("it", |pose| distance(pose.at, [9.0, 5.0]) < 0.5).time > 3.0);
        assert_in(distance(tape.one("it", 8.0).at, [5.0, 8.0]), 0.0..=0.5);
    }
}

#[test]
fn a_stance_leash_or_speed_ends_with_the_behaviour_or_rule_that_set_it() {
    use critters::Stance::{Aggressive, Defensive, HoldFire, HoldGround, Passive};
    let world = r#"map: Open(60, 9), behaviours: {
        "inner": (steps: [Stance(Passive), Leash(radius: 2), Speed(0.25), Timeout(1, [Move(to: (59, 4))])]),
        "outer": (rules: [(when: Clock(3.5), then: [Stance(HoldGround), Wait(1)])],
                  steps: [Stance(HoldFire), Leash(radius: 4), Wait(1), Run("inner"), Timeout(3, [Move(to: (59, 4))])]),
    }, squads: [(name: "it", team: "a", species: "plodder", at: (2, 4), script: [Wait(1), Run("outer"), Wait(1), Stance(Aggressive)])]"#;
    for mut tape in tapes(0.2, world) {
        let expected = [
            (Defensive, Some(12.0), 0.0),
            (HoldFire, Some(4.0), 0.0),
            (Passive, Some(2.0), 1.0),
            (HoldFire, Some(4.0), 4.0),
            (HoldGround, Some(4.0), 0.0),
            (HoldFire, Some(4.0), 4.0),
            (HoldFire, Some(4.0), 4.0),
            (Defensive, Some(12.0), 0.0),
            (Aggressive, None, 0.0),
        ];
        for (stance, leash, speed) in expected {
            let pose = tape.frames.last().unwrap()[0].clone();
            let why = tape.arena.ai().explain(pose.id, tape.arena.terrain()).unwrap();
            assert_eq!((why.stance, pose.speed.round()), (stance, speed), "at {}", pose.time);
            assert!(why.leash.is_none_or(|(_, radius)| Some(radius) == leash), "at {}", pose.time);
            tape.play(1.0);
        }
    }
}

#[test]
fn only_sends_the_healthiest_and_the_rest_keep_their_manner() {
    let world = r#"map: Open(30, 12), squads: [
        (name: "hurt", team: "a", species: "walker", count: 3, at: (4, 4), health_share: 0.5),
        (name: "fit", team: "a", species: "walker", at: (4, 8)),
    ]"#;
    for mut tape in tapes(0.0, world) {
        let all: Vec<_> = tape.arena.fighters().map(critters::Fighter::id).collect();
        let order = "[Only(1, [Speed(0.5), Move(to: (12, 8))]), Signal(\"back\"), Move(to: (25, 6))]".parse().unwrap();
        tape.arena.apply(Command::order(&all, order)).unwrap();
        tape.play(14.0);
        let back = tape.when("back");
        assert_in(back, 3.7..=6.0);
        assert!(tape.track("hurt").all(|pose| pose.time > back || pose.goal == "idle"));
        assert!(tape.track("fit").any(|pose| pose.speed > 3.9));
        assert!(tape.frames.last().unwrap().iter().all(|pose| distance(pose.at, [25.0, 6.0]) < 2.0));
    }
}

#[test]
fn signals_pass_between_squads_and_to_and_from_the_game() {
    let scenario = load(
        r#"map: Open(9, 9), squads: [
        (name: "one", team: "a", species: "walker", at: (2, 2), script: [WaitUntil(Signalled("go")), Wait(1), Signal("ping")]),
        (name: "two", team: "a", species: "walker", at: (4, 4), script: [WaitUntil(Signalled("ping")), Signal("pong")]),
        (name: "three", team: "b", species: "walker", at: (6, 6), script: [WaitUntil(Signalled("ping")), Signal("pang")]),
    ], timeline: [(time: 3, squad: "two", order: [WaitUntil(Signalled("ping")), Signal("stale")])]"#,
    );
    let mut tape = Tape::new(&scenario, 1);
    tape.play(1.0);
    tape.arena.apply(Command::signal("go")).unwrap();
    tape.play(4.0);
    assert_eq!(tape.said(), "ping@2 pong@2 pang@2");
}

#[test]
fn conditions_follow_an_enemy_that_walks_past() {
    // At 4 cells a second from x = 40, it is at x = 20 after 5 seconds.
    let world = r#"map: Open(41, 9), squads: [
        (name: "it", team: "a", species: "stump", at: (20, 2), script: [
            WaitUntil(EnemyWithin(30)), Signal("seen"),
            WaitUntil(EnemyWithin(5)), Signal("near"),
            WaitUntil(EnemyIn(around: (16, 5), radius: 1)), Signal("zone"),
            WaitUntil(EnemyBeyond(10)), Signal("far"),
        ]),
        (name: "foe", team: "b", species: "plodder", at: (40, 5), script: [Move(to: (1, 5))]),
    ]"#;
    for tape in tapes(9.0, world) {
        for (signal, time) in [("seen", 2.1), ("near", 4.0), ("zone", 5.75), ("far", 7.4)] {
            assert_in(tape.when(signal), time..=time + 0.35);
        }
    }
}

#[test]
fn conditions_follow_a_squad_that_is_shot_down() {
    // A shot each second takes half of one member's health.
    let world = r#"map: Open(20, 9), species: {"gun": (extends: "turret", weapon: (damage: 15, cooldown: 1, range: 9))}, squads: [
        (name: "it", team: "a", species: "stump", count: 4, at: (5, 4), script: [
            WaitUntil(Hit), Signal("hit"),
            WaitUntil(AtMost(3)), Signal("three"),
            WaitUntil(Lost(0.5)), Signal("half"),
            WaitUntil(HealthBelow(0.8)), Signal("hurt"),
            WaitUntil(Calm(2)), Signal("calm"),
        ]),
        (name: "gun", team: "b", species: "gun", at: (11, 4)),
    ], timeline: [(time: 4.8, squad: "gun", order: Stance(Passive))]"#;
    for tape in tapes(9.0, world) {
        let shots = tape.shots("gun");
        for (signal, time) in
            [("hit", shots[0]), ("three", shots[1]), ("half", shots[3]), ("hurt", shots[4]), ("calm", shots[4] + 2.0)]
        {
            assert_in(tape.when(signal), time..=time + 0.15);
        }
    }
}

#[test]
fn landmarks_name_the_start_a_noise_and_an_enemy() {
    meets(
        r#"map: Open(30, 20), squads: [
        (name: "it", team: "a", species: "walker", at: (3, 3), script: [
            WaitUntil(Heard), Move(to: Noise), WaitUntil(EnemyWithin(12)), Move(to: Enemy, within: 2), Move(to: Start),
        ]),
        (name: "foe", team: "b", species: "stump", at: (18, 12)),
    ], timeline: [(time: 1, noise: (12, 3))],
    expect: [Visits(squad: "it", route: [(12, 3), (18, 12), (3, 3)], within: 2.1, by: 16)]"#,
    );
}

/// A scenario among them must also meet its expectations.
#[test]
fn the_examples_in_the_reference_load() {
    for page in [
        include_str!("../../docs/behaviours.md"),
        include_str!("../../docs/encounters.md"),
        include_str!("../../docs/species.md"),
    ] {
        let blocks: Vec<_> = page.split("```ron\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
        assert!(!blocks.is_empty());
        for block in blocks {
            let mut loader = critters::Loader::in_memory();
            let loaded = loader.add("example.ron", block).check("example.ron");
            let scenario = loaded.unwrap_or_else(|errors| panic!("{errors}"));
            assert_eq!(loader.warnings().to_string(), "");
            if let Some(scenario) = scenario {
                assert!(critters::Arena::new(&scenario, 1).unwrap().judge().iter().all(Result::is_ok), "{block}");
            }
        }
    }
}
