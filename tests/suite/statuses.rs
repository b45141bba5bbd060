//! What statuses do to bodies, and how creatures reckon with them.

use crate::tape::{SEEDS, Tape, assert_in, distance, load, loader, meets, tapes};
use critters::{AbilityEffect, Arena, Command, Settings};

/// A turret at (5, 5) with this weapon, and a rock at (9, 5) with this script.
fn duel(statuses: &str, weapon: &str, script: &str) -> String {
    format!(
        r#"map: Open(20, 10), statuses: {{{statuses}}},
        species: {{"gun": (speed: 0, weapon: ({weapon}))}},
        squads: [
            (name: "gun", team: "a", species: "gun", at: (5, 5), script: [Stance(HoldFire), Wait(0.2), Stance(Defensive), Hold]),
            (name: "rock", team: "b", species: "rock", at: (9, 5), facing: (5, 5), script: [{script}]),
        ]"#
    )
}

fn first_tape(seconds: f32, fields: &str) -> Tape {
    tapes(seconds, fields).next().unwrap()
}

fn names(tape: &Tape, squad: &str) -> Vec<String> {
    tape.arena.ai().statuses(tape.arena.ai().squad(squad)[0]).map(|it| it.name.to_owned()).collect()
}

#[test]
fn a_poison_hits_once_for_each_whole_interval_and_counts_as_its_givers() {
    for (seconds, pulses) in [(0.9, 0), (1.0, 1), (3.0, 3), (3.9, 3)] {
        let weapon = format!(r#"damage: 1, cooldown: 60, range: 6, effects: [Apply("poisoned", {seconds})]"#);
        let tape = first_tape(6.0, &duel(r#""poisoned": (every: 1, effects: [Damage(4)])"#, &weapon, ""));
        let hits = tape.hits("rock");
        assert_eq!((hits.len(), tape.harm("rock")), (1 + pulses, 1.0 + 4.0 * pulses as f32), "{seconds}");
        assert!(hits.iter().all(|(_, by, _)| *by == tape.one("gun", 0.0).id));
    }
}

#[test]
fn a_status_that_is_renewed_faster_than_its_interval_keeps_its_beat() {
    let weapon = r#"damage: 0, cooldown: 0.3, range: 6, effects: [Apply("poisoned", 0.5)]"#;
    assert_eq!(
        first_tape(5.5, &duel(r#""poisoned": (every: 1, effects: [Damage(4)])"#, weapon, "")).harm("rock"),
        20.0
    );
}

#[test]
fn factors_multiply_and_barriers_take_what_is_left() {
    let statuses =
        r#""soft": (damage_taken: 3), "hard": (damage_taken: 0.5), "thin": (absorbs: 10), "thick": (absorbs: 12)"#;
    let script = r#"Apply("soft"), Apply("hard"), Apply("thin"), Apply("thick")"#;
    let tape = first_tape(2.5, &duel(statuses, "damage: 10, cooldown: 1, range: 6", script));
    assert_eq!(Vec::from_iter(tape.hits("rock").iter().map(|hit| hit.2)), [8.0, 15.0]);
    assert_eq!(names(&tape, "rock"), ["hard", "soft"]);
}

#[test]
fn a_script_sees_its_own_changes_at_once() {
    let script = r#"Apply("a"), If(Has("a"), [Signal("on")]), Remove("a"), If(Not(Has("a")), [Signal("off")]),
        Apply("a", 1), WaitUntil(Not(Has("a"))), Signal("over")"#;
    let tape = first_tape(2.0, &duel(r#""a": ()"#, "damage: 0, cooldown: 9, range: 1", script));
    assert_eq!(tape.words(), "on off over");
    assert_in(tape.when("over") - tape.when("on"), 0.99..=1.01);
}

#[test]
fn sleep_ends_on_a_later_hit_and_not_on_the_one_that_brings_it() {
    let weapon = r#"damage: 1, cooldown: 60, range: 6, effects: [Apply("asleep")]"#;
    let mut tape = first_tape(2.0, &duel(r#""asleep": (stunned: true, ends_on_hit: true)"#, weapon, ""));
    assert_eq!(names(&tape, "rock"), ["asleep"]);
    tape.arena.apply(Command::inflict(tape.one("rock", 0.0).id, &[AbilityEffect::Damage(1.0)])).unwrap();
    tape.play(0.1);
    assert!(names(&tape, "rock").is_empty());
}

#[test]
fn a_root_holds_an_order_up_and_does_not_fail_it() {
    let fields = r#"map: Open(30, 10), statuses: {"rooted": (speed: 0)},
        squads: [(name: "me", team: "a", species: "walker", at: (3, 5), script: [Apply("rooted", 8), Move(to: (15, 5)), Signal("there")])]"#;
    for tape in tapes(14.0, fields) {
        assert_eq!(tape.one("me", 7.9).at, [3.0, 5.0]);
        assert!(tape.when("there") > 10.0 && distance(tape.one("me", 13.9).at, [15.0, 5.0]) < 0.5);
    }
}

#[test]
fn a_status_is_a_tag() {
    meets(
        r#"map: Open(20, 10), statuses: {"marked": ()},
        species: {"hunter": (extends: "turret", prefers: {"marked": 5}, against: {"marked": 10})},
        squads: [
            (name: "hunter", team: "a", species: "hunter", at: (5, 5)),
            (name: "near", team: "b", species: "stump", at: (7, 5)),
            (name: "far", team: "b", species: "stump", at: (10, 7), script: [Apply("marked")]),
        ],
        expect: [Dies(squad: "far", by: 2), Never(squad: "near", that: HealthBelow(1), for: 1), Eventually(squad: "hunter", that: Sees(tag: "marked"), by: 1)]"#,
    );
}

#[test]
fn a_healer_removes_a_poison_only_from_one_who_has_it() {
    let fields = r#"map: Open(20, 10), statuses: {"poisoned": (every: 1, effects: [Damage(1)])},
        species: {"priest": (abilities: {"cure": (target: Friend, range: 2, cooldown: 0.1, effects: [Remove("poisoned")])})},
        squads: [
            (name: "priest", team: "a", species: "priest", at: (5, 5)),
            (name: "well", team: "a", species: "rock", at: (6, 5)),
            (name: "ill", team: "a", species: "rock", at: (12, 5), script: [Apply("poisoned")]),
        ]"#;
    for tape in tapes(6.0, fields) {
        assert!(tape.uses_of("cure").len() == 1 && names(&tape, "ill").is_empty());
    }
}

#[test]
fn nobody_poisons_the_poisoned() {
    let fields = |snake: &str| {
        format!(
            r#"map: Open(20, 10), statuses: {{"poisoned": (every: 1, effects: [Damage(4)])}}, species: {{"snake": (speed: 0, {snake})}},
            squads: [
                (name: "snakes", team: "a", species: "snake", count: 2, at: (5, 5)),
                (name: "rocks", team: "b", species: "rock", count: 4, spread: 2, at: (9, 5)),
            ]"#
        )
    };
    let by_ability = r#"abilities: {"spit": (target: Enemy, range: 8, cooldown: 0.5, windup: 0.2, effects: [Apply("poisoned", 20)])}"#;
    let by_weapon = r#"weapon: (damage: 1, cooldown: 0.5, range: 8, effects: [Apply("poisoned", 20)])"#;
    for (snake, uses) in [(by_ability, 4), (by_weapon, 0)] {
        for tape in tapes(4.0, &fields(snake)) {
            let ai = tape.arena.ai();
            assert!(ai.squad("rocks").iter().all(|id| ai.statuses(*id).count() == 1), "{snake}");
            assert_eq!(tape.uses_of("spit").len(), uses);
        }
    }
}

#[test]
fn a_barrier_that_cannot_be_broken_in_time_is_waited_out() {
    for (status, waits) in [("absorbs: 500", true), ("damage_taken: 0", true), ("absorbs: 20", false)] {
        let fields =
            duel(&format!(r#""ward": ({status})"#), "damage: 10, cooldown: 0.5, range: 6", r#"Apply("ward", 3)"#);
        let first_shot = first_tape(4.0, &fields).shots("gun")[0];
        assert_in(first_shot, if waits { 3.0..=3.2 } else { 0.0..=0.5 });
    }
}

#[test]
fn a_shield_is_gone_round_by_biters_and_shooters_from_any_side() {
    for species in ["biter", "shooter"] {
        for (arc, at) in [(90, "(8, 15)"), (200, "(9, 11)"), (280, "(10, 19)")] {
            let fields = format!(
                r#"map: Open(40, 30), statuses: {{"guarding": (damage_taken: 0, arc: {arc})}},
                squads: [
                    (name: "me", team: "a", species: "{species}", at: {at}, script: [Attack(squad: "bearer")]),
                    (name: "bearer", team: "b", species: "rock", at: (20, 15), facing: (0, 15), stance: Passive, script: [Apply("guarding")]),
                ]"#
            );
            for tape in tapes(12.0, &fields) {
                assert!(tape.harm("bearer") >= 50.0, "{species} does {} past {arc} degrees", tape.harm("bearer"));
                assert_eq!(tape.shots("me").len(), tape.hits("bearer").len(), "no shot is wasted");
            }
        }
    }
}

#[test]
fn a_cloak_can_end_on_an_attack() {
    let fields = r#"map: Open(20, 10), statuses: {"cloaked": (hidden: true, ends_on_attack: true)},
        squads: [
            (name: "gun", team: "a", species: "turret", at: (15, 5)),
            (name: "sneak", team: "b", species: "biter", at: (3, 5), script: [Apply("cloaked"), Attack(squad: "gun")]),
        ]"#;
    for tape in tapes(6.0, fields) {
        assert_in(tape.shots("gun")[0] - tape.shots("sneak")[0], 0.0..=0.5);
    }
}

#[test]
fn a_corpse_can_be_fetched_and_rots() {
    let fields = r#"map: Open(20, 10),
        species: {"hare": (speed: 0, health: 1, on_death: (effects: [Leave("corpse", seconds: 4), Leave("bones", seconds: 4)]))},
        squads: [
            (name: "hare", team: "b", species: "hare", at: (8, 5)),
            (name: "me", team: "a", species: "shooter", at: (3, 5), script: [Attack(squad: "hare"), Get(item: "corpse"), If(Carrying, [Signal("has")])]),
        ]"#;
    let mut tape = first_tape(3.5, fields);
    assert_eq!(
        (tape.words(), Vec::from_iter(tape.arena.pickups().iter().map(|it| it.name()))),
        ("has".to_owned(), vec!["bones"])
    );
    tape.play(2.0);
    assert!(tape.arena.pickups().is_empty());
}

#[test]
fn a_walker_can_become_a_flyer_and_a_building_and_back() {
    let change = |into: &str, at: u32| {
        format!(
            r#"abilities: {{"change": (target: Own, cooldown: 0.5, when: Clock({at}), effects: [Become("{into}")])}}"#
        )
    };
    let fields = format!(
        r#"map: Open(20, 10), species: {{"grub": ({}), "moth": (flies: 2, {}), "cocoon": (speed: 0, solid: true, radius: 1, {})}},
        squads: [(name: "me", team: "a", species: "grub", at: (5, 5), script: [Wait(7), Move(to: (15, 5))])]"#,
        change("moth", 1),
        change("cocoon", 4),
        change("plodder", 6)
    );
    let mut tape = first_tape(5.0, &fields);
    assert!(tape.one("me", 3.9).height > Some(1.0) && tape.one("me", 5.0).height.is_none());
    assert_eq!(tape.arena.fixtures().buildings().count(), 1);
    tape.play(7.0);
    assert!(tape.arena.fixtures().buildings().count() == 0 && distance(tape.one("me", 12.0).at, [15.0, 5.0]) < 0.5);
}

#[test]
fn a_body_that_grows_as_it_runs_at_a_wall_stays_out_of_it() {
    for time in [0.4, 0.45, 0.5] {
        let fields = format!(
            r#"map: Open(20, 10), species: {{"ox": (radius: 1.5), "grub": (radius: 0.2, speed: 8, wander: 0,
                abilities: {{"grow": (target: Own, cooldown: 9, when: Clock({time}), effects: [Become("ox")])}})}},
            squads: [(name: "me", team: "a", species: "grub", at: (5, 4), script: [Move(to: (5, 0.3))])]"#
        );
        let tape = first_tape(1.0, &fields);
        assert_in(tape.one("me", tape.uses_of("grow")[0] + 1.0 / 30.0).at[1], 1.4..=1.6);
    }
}

#[test]
fn statuses_that_give_each_other_stay_within_bounds() {
    let fields = r#"map: Open(30, 30),
        statuses: {
            "a": (every: 0, effects: [Apply("b"), Apply("a"), Remove("a"), Apply("a"), Leave("mess"), Leave("mess"), Leave("mess")]),
            "b": (every: 0, speed: 100, effects: [Apply("a"), Apply("c"), Spawn("stump", up_to: 20)]),
            "c": (every: 0, speed: 100, damage_dealt: 100, effects: [Apply("b", 0), Become("walker"), Become("plodder")]),
        },
        squads: [(name: "me", team: "a", species: "rock", at: (15, 15), script: [Apply("a")])]"#;
    let mut arena = Arena::new(&load(fields), 1).unwrap();
    (0..250).for_each(|_| arena.tick());
    assert!(arena.fighters().all(|body| arena.ai().statuses(body.id()).count() <= 3));
    assert_eq!((arena.fighters().count(), arena.pickups().len()), (20, 10_000));
}

#[test]
fn mistakes_are_reported_with_their_places() {
    let error = |statuses: &str, weapon: &str, script: &str| {
        let fields = duel(statuses, &format!("damage: 1, cooldown: 1, range: 1, {weapon}"), script);
        loader(&fields).scenario("case.ron").unwrap_err().to_string()
    };
    let poisoned = r#""poisoned": ()"#;
    for (text, parts) in [
        (error(poisoned, r#"effects: [Apply("poisned")]"#, ""), ["case.ron:2:", "status `poisned`", "`poisoned`"]),
        (error(poisoned, "", r#"Remove("poisned")"#), ["case.ron:5:", "status `poisned`", "`poisoned`"]),
        (error(poisoned, "", r#"WaitUntil(Has("x"))"#), ["case.ron:5:", "status `x`", "help"]),
        (
            error(r#""a": (every: 1, effects: [Apply("stuned")])"#, "", ""),
            ["case.ron:1:", "status `stuned`", "`stunned`"],
        ),
        (error(r#""a": (every: 1, effects: [Become("rok")])"#, "", ""), ["case.ron:1:", "species `rok`", "`rock`"]),
        (error(r#""a": (effects: [Damage(1)])"#, "", ""), ["case.ron:1:", "`effects`", "`every`"]),
        (error(r#""a": (every: 1, effects: [Dash(speed: 1)])"#, "", ""), ["case.ron:1:", "`Dash`", "target"]),
        (error(r#""a": (speed: -1)"#, "", ""), ["case.ron:1:", "`speed`", "-1"]),
    ] {
        assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} in {text}");
    }
}

#[test]
fn a_reload_changes_a_status_in_use_and_ends_one_that_is_gone() {
    let fields = |statuses: &str, script: &str| duel(statuses, "damage: 10, cooldown: 1, range: 6", script);
    let mut tape = first_tape(0.5, &fields(r#""a": (damage_taken: 2), "b": ()"#, r#"Apply("a"), Apply("b"), Hold"#));
    tape.arena.apply(Command::reload(load(&fields(r#""a": (damage_taken: 3)"#, "Hold")))).unwrap();
    tape.play(1.0);
    assert_eq!((tape.harm("rock"), names(&tape, "rock")), (50.0, vec!["a".to_owned()]));
}

#[test]
fn a_save_on_any_tick_of_the_shipped_encounters_goes_on_to_the_same_hash() {
    for (name, seed) in ["boss", "shields", "burrowers", "banner", "mob"].into_iter().zip(SEEDS) {
        let scenario =
            critters::load_scenario(format!("{}/data/scenarios/{name}.ron", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let mut unbroken = Arena::new(&scenario, seed).unwrap();
        let mut resumed = unbroken.clone();
        for tick in 0..1200 {
            unbroken.tick();
            resumed.tick();
            if tick % 7 == 0 {
                resumed = Arena::from_bytes(&resumed.to_bytes(), &Settings::default()).unwrap();
                assert_eq!(resumed.hash(), unbroken.hash(), "{name} on tick {tick}");
            }
        }
    }
}
