//! Numbers in scripts: facts, measures, and rules that hold.

use crate::tape::{Tape, assert_in, list, load, loader, meets, tapes};
use std::collections::BTreeSet;

/// `me` stands at (10, 10), beside a squad `foes`, which the other fields may give.
fn alone(me: &str, script: &str, others: &str) -> String {
    format!(
        r#"map: Open(40, 20), facts: {{"a": 2, "b": 0}}, own_facts: {{"own": 0}},
        squads: [(name: "me", team: "a", at: (10, 10), stance: Passive, {me}, script: [{script}]), {others}]"#
    )
}

fn value_of(number: &str, me: &str, others: &str) -> f32 {
    let fields = alone(me, &format!(r#"Wait(1), Set("b", {number})"#), others);
    Tape::of(&load(&fields), 1, 1.2).arena.ai().fact("b").unwrap()
}

#[test]
fn each_measure_has_its_value() {
    let others = r#"(name: "foes", team: "b", species: {"stump": 5, "rock": 2}, at: (16, 10)),
        (name: "far", team: "b", species: "stump", at: (38, 10)),
        (name: "pals", team: "a", species: "stump", count: 2, at: (5, 10))"#;
    for (number, wanted) in [
        (r#""a""#, 2.0),
        ("Health", 0.25),
        ("Members", 1.0),
        (r#"Times("a", 1.5)"#, 3.0),
        ("PerSecond(60)", 2.0),
        (r#"Of("foes", Members)"#, 7.0),
        ("Ammo", 1e6),
        // One creature has only four of them in mind.
        ("Count()", 7.0),
        (r#"Count(tag: "rock")"#, 2.0),
        ("Count(around: (2, 2), radius: 3)", 0.0),
        ("Friends()", 3.0),
        ("Friends(radius: 2)", 1.0),
        ("Distance(to: (13, 14))", 5.0),
        ("Distance(from: (0, 0), to: Noise)", 1e6),
        ("Still", 1.0),
        ("Between(-3, -3)", -3.0),
    ] {
        assert_eq!(value_of(number, r#"species: "shooter", health_share: 0.25"#, others), wanted, "{number}");
    }
}

#[test]
fn ammunition_is_nothing_during_a_reload_and_whole_after_it() {
    let fields = r#"map: Open(20, 10), species: {"gun": (extends: "turret", weapon: (charges: 3, reload: 2))}, squads: [
        (name: "gun", team: "a", species: "gun", at: (5, 5), script: [
            WaitUntil(Below(Ammo, 3)), Signal("two"), WaitUntil(Below(Ammo, 1)), Signal("empty"), WaitUntil(Above(Ammo, 2)), Signal("full"),
        ]),
        (name: "rock", team: "b", species: "rock", at: (9, 5)),
    ]"#;
    let tape = Tape::of(&load(fields), 1, 4.0);
    let shots = tape.shots("gun");
    for (signal, shot) in [("two", 0), ("empty", 2), ("full", 3)] {
        assert_in(tape.when(signal) - shots[shot], 0.0..=0.1);
    }
}

#[test]
fn an_enemy_is_still_from_when_it_stops() {
    let foe = r#"(name: "foes", team: "b", species: "plodder", at: (14, 2), stance: Passive, script: [Move(to: (14, 14)), Signal("stopped")])"#;
    for tape in tapes(7.0, &alone(r#"species: "stump""#, r#"WaitUntil(Above(Still, 2)), Signal("camping")"#, foe)) {
        assert_in(tape.when("camping") - tape.when("stopped"), 1.7..=2.3);
    }
}

#[test]
fn a_wait_and_a_repeat_keep_the_number_that_they_started_with() {
    let script =
        r#"Timeout("a", [Loop([Add("a", 1)])]), Signal("over"), Set("a", 3), Repeat("a", [Add("a", 1), Add("b", 1)])"#;
    let tape = Tape::of(&load(&alone(r#"species: "stump""#, script, "")), 1, 3.0);
    assert_eq!((tape.said(), tape.arena.ai().fact("b").unwrap()), ("over@2".to_owned(), 3.0));
}

#[test]
fn a_random_number_holds_for_its_step_and_differs_for_each_member_and_round() {
    let script =
        r#"Set("own", Between(0, 1)), Repeat(6, [WaitUntil(Not(Not(After(Between(0.2, 1.2))))), Signal("tick")])"#;
    let mut gaps = Vec::new();
    for tape in tapes(8.0, &alone(r#"species: "stump", count: 5"#, script, "")) {
        let ai = tape.arena.ai();
        let own = ai.squad("me").iter().map(|id| ai.own_fact(*id, "own").unwrap().to_bits());
        assert_eq!(BTreeSet::from_iter(own).len(), 5);
        gaps.extend(Vec::from_iter(tape.signals()).windows(2).map(|pair| pair[1].0 - pair[0].0));
    }
    // Drawn anew on each tick, the waits would be about 0.4 long.
    assert_in(gaps.iter().sum::<f32>() / gaps.len() as f32, 0.58..=0.85);
    assert!(gaps.iter().any(|gap| *gap < 0.4) && gaps.iter().any(|gap| *gap > 1.0));
}

#[test]
fn a_test_passes_by_any_member_and_other_uses_take_the_mean() {
    let script = r#"Only(1, [Set("own", 8)]), If(Above("own", 7), [Signal("above")]), If(Below("own", 1), [Signal("below")]), Set("b", "own")"#;
    let tape = Tape::of(&load(&alone(r#"species: "stump", count: 4"#, script, "")), 1, 0.2);
    assert_eq!((tape.words(), tape.arena.ai().fact("b").unwrap()), ("above below".to_owned(), 2.0));
}

#[test]
fn facts_change_at_their_rates_and_stay_within_their_limits() {
    let fields = r#"map: Open(9, 9),
        facts: {"up": (rate: 0.5, max: 2), "down": (start: 3, rate: -1), "large": (start: 100000, rate: 0.05), "held": (min: 1, max: 4)},
        own_facts: {"age": (rate: 1)},
        squads: [(name: "me", team: "a", species: "stump", at: (4, 4), script: [Add("held", 50)])],
        timeline: [(time: 4, squad: "me", reinforce: 1)]"#;
    let tape = Tape::of(&load(fields), 1, 10.0);
    let ai = tape.arena.ai();
    assert_eq!(["up", "down", "large", "held"].map(|name| ai.fact(name).unwrap()), [2.0, 0.0, 100_000.5, 4.0]);
    for (id, age) in ai.squad("me").iter().zip([10.0, 6.0]) {
        assert_in(ai.own_fact(*id, "age").unwrap(), age - 0.001..=age + 0.001);
    }
}

#[test]
fn a_while_rule_goes_round_until_its_condition_ends_and_is_cut_short_then() {
    let script = r#"With(
        rules: [(while: All([Clock(1), Not(Clock(3.5))]), then: [Signal("round"), Wait(1)], finally: [Signal("left")])],
        steps: [Wait(1.5), Signal("done")],
    )"#;
    let tape = Tape::of(&load(&alone(r#"species: "stump""#, script, "")), 1, 5.0);
    assert_eq!(tape.said(), "round@1 left@2 round@2 left@3 round@3.1 left@3.5 done@4");
}

#[test]
fn a_target_is_picked_from_all_in_sight() {
    let foes = list(7, |nth| {
        let health = [0.9, 0.2, 1.0, 0.8, 0.7, 0.6, 0.5][nth as usize];
        format!(r#"(name: "{nth}", team: "b", species: "stump", at: ({}, 13), health_share: {health})"#, 10 + nth)
    });
    for (pick, wanted) in [("Weakest", 1), ("Healthiest", 2), ("Farthest(Here)", 6), ("Nearest((15, 19))", 5)] {
        let fields = alone(r#"species: "biter""#, &format!("Wait(0.5), Attack(pick: {pick})"), &foes);
        let spared =
            list(7, |nth| format!(r#"Happens(Hit("{nth}"), at_most: {}, by: 6)"#, if nth == wanted { 3 } else { 0 }));
        meets(&format!(r#"{fields}, expect: [Dies(squad: "{wanted}", by: 6), {spared}]"#));
    }
}

#[test]
fn arguments_that_each_use_the_last_twice_cannot_hang_a_tick() {
    let call = |nth: u32| {
        format!(r#""b{nth}": (params: {{"n": Number}}, steps: [Run("b{}", {{"n": Between("$n", "$n")}})])"#, nth + 1)
    };
    let behaviours =
        format!(r#"{}, "b50": (params: {{"n": Number}}, steps: [Wait("$n"), Signal("end")])"#, list(50, call));
    let fields = alone(r#"species: "stump""#, r#"Run("b0", {"n": 0})"#, "");
    assert_eq!(Tape::of(&load(&format!("{fields}, behaviours: {{{behaviours}}}")), 1, 0.2).words(), "end");
}

#[test]
fn mistakes_and_pointless_waits_are_named() {
    let report = |fields: &str| {
        let mut loader = loader(fields);
        loader.without_a_game().scenario("case.ron").err().unwrap_or_else(|| loader.warnings().clone()).to_string()
    };
    for (script, wanted) in [
        (r#"Wait("onw")"#, "did you mean `own`?"),
        ("Wait(Members * 2)", "`Times(a, b)`"),
        (r#"Wait("5")"#, "must be a number"),
        ("Move(to: Health)", "`to` must be a place"),
        (r#"Wait(Ammo("gun"))"#, "there is no ability `gun`"),
        ("Wait(Count(around: (1, 1)))", "needs the field `radius`"),
        ("Attack(pick: InTurn)", "only members are picked"),
        ("Attack(pick: Sideways)", "choose from `Farthest`, `Healthiest`, `InTurn`, `Nearest`, `Random`, `Weakest`"),
        ("With(rules: [(when: Hit, while: Hit, then: [])], steps: [])", "a rule has one condition"),
        ("Do([], finally: [If(Hit, [Wait(1)])])", "`finally` runs at once"),
        (r#"WaitUntil(Above("a", 3))"#, "the fact `a`, which nobody writes"),
        (r#"Split([(tag: "rock", steps: [])])"#, "nobody in squad `me` has the tag `rock`"),
    ] {
        let found = report(&alone(r#"species: "stump""#, script, ""));
        assert!(found.contains(wanted), "{script}: {found}");
    }
    let quiet = r#"WaitUntil(Above("b", "a")), Add("b", 1), WaitUntil(Above(Members, "a"))"#;
    let fields = alone(r#"species: "stump""#, quiet, "");
    assert_eq!(report(&format!(r#"{fields}, director: [If(Of("me", Above("own", 0)), [])]"#)), "");
    assert!(report(&format!(r#"{fields}, director: [Wait("own")]"#)).contains("a director has no members"));
}

#[test]
fn a_wait_past_a_facts_limit_and_an_expected_typo_get_warnings() {
    let fields = r#"map: Open(9, 9), facts: {"heat": (rate: 1, max: 10)},
        squads: [(name: "me", team: "a", species: "stump", at: (2, 2), script: [
            Say("hot"), WaitUntil(Above("heat", 10)), WaitUntil(Below("heat", 0)), WaitUntil(Above("heat", 9)),
        ])],
        expect: [Happens(Say("hto"), at_most: 1), InOrder([Say("hot"), Signal("cool")])]"#;
    let mut loader = loader(fields);
    loader.scenario("case.ron").unwrap();
    let warnings = loader.warnings().to_string();
    for wanted in ["above its `max`", "below its `min`", "nobody says `hto`", "nobody sends the signal `cool`"] {
        assert_eq!(warnings.matches(wanted).count(), 1, "{wanted}: {warnings}");
    }
}

#[test]
fn a_stop_in_a_rule_keeps_the_ground_gained_and_a_first_attack_waits_for_a_look() {
    let scenario = |text: &str| critters::Loader::in_memory().add("case.ron", text).scenario("case.ron").unwrap();
    let advance = r#"Scenario(map: Open(20, 4), species: {"a": ()},
        squads: [(name: "a", team: "a", species: "a", at: (2, 2), script: [
            With(rules: [(when: After(1), then: [Move(to: (15, 2)), Stop])], steps: [Hold]),
        ])],
        expect: [StaysIn(squad: "a", around: (15, 2), radius: 2, after: 10, for: 10)])"#;
    let attack = r#"Scenario(map: Open(12, 4),
        species: {"a": (weapon: (damage: 50, cooldown: 1, range: 8)), "b": (speed: 0)},
        squads: [
            (name: "a", team: "a", species: "a", at: (2, 2), stance: Passive, script: [Attack()]),
            (name: "b", team: "b", species: "b", at: (5, 2)),
        ],
        expect: [Dies(squad: "b", by: 10)])"#;
    for text in [advance, attack] {
        assert_eq!(critters::Arena::new(&scenario(text), 1).unwrap().judge(), [Ok(())]);
    }
}

#[test]
fn above_mirrors_below() {
    crate::tape::meets(
        r#"map: Open(20, 10), species: {"ant": (), "gun": (speed: 0, weapon: (damage: 70, cooldown: 100, range: 9))},
        squads: [(name: "ants", team: "a", species: "ant", count: 2, at: (3, 5), stance: Passive),
            (name: "gun", team: "b", species: "gun", at: (8, 5))],
        expect: [Eventually(squad: "ants", that: Below(Health, 0.5), by: 5),
            Eventually(squad: "ants", that: Above(0.5, Health), by: 5)]"#,
    );
}
