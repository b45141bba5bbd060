//! The step that starts over: moving places, rules, reloads, and the end of a `Use`.

use crate::host::{Host, RATE, ground};
use crate::tape::{SEEDS, Tape, assert_in, distance, load, tapes};
use critters::{Arena, Body, Event, Id, Settings};

const WOLVES: &str = r#"Bestiary(
    actions: {"howl": 3}, facts: {"beats": 0}, own_facts: {"fleas": 0},
    behaviours: {"sing": (steps: [Action("howl")]), "other": (steps: [Wait(1)])},
    species: {"wolf": (speed: 5, abilities: {
        "pounce": (target: Enemy, range: 20, windup: 0.6, cooldown: 1, weight: 0, effects: [Dash(speed: 10)]),
        "bristle": (target: Own, windup: 0.8, cooldown: 1, weight: 0, effects: [Heal(1)]),
    })},
)"#;

fn pack(count: u32, seed: u64) -> Host {
    let mut host = Host::new(WOLVES, ground(160, 40, |_, _| false), count, [4.0, 18.0], seed);
    host.ai.set_place("lure", [[24.0, 20.0]]).unwrap();
    host.ai.add_to_squad("cubs", &[]).unwrap();
    host
}

fn asked(host: &Host) -> usize {
    host.count(|event| matches!(event, Event::ActionAsked { .. }))
}

/// Steps that would take longer, or end elsewhere, if they started over.
const STEPS: [&str; 7] = [
    "Move(to: (30, 12))",
    "Move(to: (40, 12), formation: Wedge, together: true)",
    "Move(to: Spot([Random], radius: 9))",
    "Scatter(5)",
    r#"Action("howl")"#,
    r#"Each([Wait(0, 1), Action("howl"), Scatter(2)])"#,
    "Split([(count: 2, steps: [Speed(0.4), Move(to: (14, 30))]), (steps: [Flee(place: (2, 20), distance: 15)])])",
];

/// When an order is done, where that leaves the pack, and how many actions it has asked for.
fn outcome(order: &str, seed: u64, disturb: impl Fn(&mut Host)) -> (f32, Vec<[f32; 2]>, usize) {
    let mut host = pack(7, seed);
    host.order(order);
    let end = host.play(25.0, |host| {
        host.answer_actions(|_| 3.0);
        disturb(host);
    });
    assert_eq!(end, "done", "{order}");
    (host.now(), host.pack.values().copied().collect(), asked(&host))
}

#[test]
fn a_moving_place_changes_nothing_for_steps_that_do_not_use_it() {
    let creep = |host: &mut Host| host.ai.set_place("lure", [[host.now(), 3.0]]).unwrap();
    for seed in SEEDS {
        for step in STEPS {
            assert_eq!(outcome(step, seed, creep), outcome(step, seed, |_| ()), "{step}");
        }
    }
}

#[test]
fn steps_follow_a_moving_place_and_still_end() {
    let steps = [
        (r#"Move(to: "lure")"#, 4.0),
        (r#"AttackMove(to: "lure", formation: Line, together: true)"#, 4.0),
        (r#"ForEach("stop", ["lure"], [Move(to: "$stop")])"#, 4.0),
        (r#"GoTo(place: "lure", distance: 3)"#, 3.5),
        (r#"Hide(near: "lure", from: (0, 0))"#, 4.0),
    ];
    for seed in 1..=3 {
        for (step, near) in steps {
            for (count, speed) in [(1, 0.3), (1, 3.5), (6, 0.3), (6, 1.5), (6, 3.0), (20, 0.7), (20, 2.0)] {
                let mut host = pack(count, seed);
                host.order(step);
                let lure = |host: &Host| [24.0 + speed * host.now(), 20.0];
                let end = host.play(35.0, |host| host.ai.set_place("lure", [lure(host)]).unwrap());
                assert_eq!(end, "done", "{count} on {step} after a place at {speed}");
                let nearest = host.pack.values().map(|at| distance(*at, lure(&host))).fold(f32::MAX, f32::min);
                assert!(nearest <= near + 0.5, "{count} on {step} ended {nearest} from a place at {speed}");
            }
        }
    }
}

#[test]
fn a_move_ends_at_a_place_that_was_nudged_or_moved_far_on_the_way() {
    for seed in SEEDS {
        for (time, to) in [(0.5, [24.0, 21.0]), (2.0, [26.0, 20.0]), (3.5, [5.0, 35.0])] {
            let mut host = pack(1, seed);
            host.order(r#"Move(to: "lure")"#);
            assert_eq!(host.play(time, |_| ()), "running");
            host.ai.set_place("lure", [to]).unwrap();
            assert_eq!(host.play(15.0, |_| ()), "done");
            assert_in(distance(host.pack[&host.ids()[0]], to), 0.0..=0.3);
        }
    }
}

#[test]
fn an_action_turns_to_a_moving_place_and_is_asked_for_once() {
    for seed in SEEDS {
        let mut host = pack(1, seed);
        host.order(r#"Action("howl", place: "lure")"#);
        let end = host.play(9.0, |host| {
            host.answer_actions(|_| 3.0);
            host.ai.set_place("lure", [[4.0 + (10.0 - 5.0 * host.now()).max(0.0), 30.0]]).unwrap();
        });
        assert_eq!((&*end, asked(&host)), ("done", 1));
        assert_in(host.now(), 3.0..=3.2);
        assert_in(host.ai.intent(host.ids()[0]).unwrap().facing()[1], 0.99..=1.01);
    }
}

#[test]
fn a_rule_that_takes_no_time_changes_nothing_for_the_steps() {
    let rules = [
        r#"Add("beats", 1), Say("Oo")"#,
        r#"Stance(Passive), Speed(0.1), Stop"#,
        r#"If(Below("beats", 0), [Move(to: (1, 1))]), Wait(0)"#,
        r#"Each([Add("fleas", 1)])"#,
        r#"Spawn(squad: "cubs")"#,
    ];
    let beat = |host: &mut Host| {
        if host.ai.ticks() % 11 == 5 {
            host.ai.signal("beat");
        }
    };
    for seed in 1..=3 {
        for step in STEPS {
            for rule in rules {
                let order = format!(r#"With(rules: [(when: Signalled("beat"), then: [{rule}])], steps: [{step}])"#);
                let (time, places, actions) = outcome(&order, seed, beat);
                let calm = outcome(&order, seed, |_| ());
                assert_eq!(actions, calm.2, "{order}");
                if rule.starts_with("Spawn") || rule.starts_with("Each") {
                    // The one holds the script up for a tick, and the other draws random numbers.
                    assert_in(time, calm.0 - 0.6..=calm.0 * 1.1 + 0.6);
                } else {
                    assert_eq!((time, places), (calm.0, calm.1), "{order}");
                }
            }
        }
    }
}

/// A lone walker under some rules. The game signals `a` at 1 s and `b` at 2 s, and `need` is 1 until 6 s.
fn ruled(rules: &str) -> String {
    format!(
        r#"map: Open(30, 10), facts: {{"need": 1}}, actions: {{"dig": 2.5}},
        timeline: [(time: 1, signal: "a"), (time: 2, signal: "b"), (time: 6, set: "need", to: 0)],
        squads: [(name: "it", team: "a", species: "plodder", at: (3, 5), script: [With(rules: [{rules}], steps: [Hold])]),
                 (name: "more", team: "a", species: "plodder", count: 0, at: (20, 5))]"#
    )
}

const NEED: &str = r#"(when: Above("need", 0), then: [Signal("start"), Action("dig"), Signal("end")])"#;

#[test]
fn a_rule_that_is_cut_short_runs_again_if_its_condition_still_holds() {
    for (wait, expected) in [(1.5, "start@0 over@2.5 start@2.5 end@5"), (5.5, "start@0 over@6.5")] {
        let rules = format!(r#"(when: Signalled("a"), then: [Wait({wait}), Signal("over")]), {NEED}"#);
        for tape in tapes(10.0, &ruled(&rules)) {
            assert_eq!(tape.said(), expected);
        }
    }
}

#[test]
fn a_rule_that_takes_no_time_cuts_no_other_rule_short() {
    for then in [r#"Signal("x")"#, r#"Spawn(squad: "more"), Signal("x")"#] {
        for tape in tapes(5.0, &ruled(&format!(r#"(when: Signalled("a"), then: [{then}]), {NEED}"#))) {
            assert_eq!(tape.said(), "start@0 x@1 end@2.5");
        }
    }
}

#[test]
fn rules_that_cut_each_other_short_resume_from_a_save_on_any_tick() {
    let rules = format!(
        r#"(when: Signalled("b"), then: [Spawn(squad: "more"), Speed(0.5), Move(to: (5, 5)), Signal("b done")]),
        (when: Signalled("a"), then: [Spawn(squad: "more"), With(rules: [(when: After(0), then: [Wait(3)])], steps: [Hold])]),
        {NEED}"#
    );
    let scenario = load(&ruled(&rules));
    for seed in 1..=2 {
        let tape = Tape::of(&scenario, seed, 7.0);
        assert_eq!(tape.words(), "start b done start end");
        let mut arena = Arena::new(&scenario, seed).unwrap();
        while arena.ticks() < tape.arena.ticks() {
            arena.tick();
            arena = Arena::from_bytes(&arena.to_bytes(), &Settings::default()).unwrap();
        }
        assert_eq!(arena.hash(), tape.arena.hash());
    }
}

#[test]
fn a_rule_that_fires_on_every_tick_keeps_no_later_rule_waiting() {
    let rules = r#"(when: Signalled("go"), then: [Signal("go")]),
        (when: Clock(0), then: [Signal("go")]), (when: Signalled("b"), then: [Signal("seen")])"#;
    for tape in tapes(3.0, &ruled(rules)) {
        assert_eq!(tape.when("seen"), 2.0);
    }
}

#[test]
fn members_who_have_done_an_action_do_not_repeat_it_after_a_rule() {
    for seed in SEEDS {
        for steps in [r#"Action("howl")"#, r#"Split([(steps: [Action("howl")])])"#] {
            let mut host = pack(4, seed);
            let quick = host.ids()[..3].to_vec();
            host.order(&format!(r#"With(rules: [(when: Signalled("twig"), then: [Wait(1)])], steps: [{steps}])"#));
            let end = host.play(12.0, |host| {
                let before = host.ai.actions().count();
                host.answer_actions(|id| if quick.contains(&id) { 1.0 } else { 2.0 });
                if before - host.ai.actions().count() == 3 {
                    host.ai.signal("twig");
                }
            });
            assert_eq!((&*end, asked(&host)), ("done", 5));
            assert_in(host.now(), 4.0..=4.3);
        }
    }
}

#[test]
fn a_reload_restarts_no_action_and_no_script_that_it_has_not_changed() {
    let edit = |behaviour: &'static str, edited: &'static str| {
        move |host: &mut Host| {
            if host.ai.ticks() == 20 {
                host.ai.set_bestiary(WOLVES.replace(behaviour, edited).parse().unwrap()).unwrap();
            }
        }
    };
    for seed in SEEDS {
        for step in STEPS {
            assert_eq!(outcome(step, seed, edit("Wait(1)", "Wait(2)")), outcome(step, seed, |_| ()), "{step}");
        }
        let (time, _, actions) = outcome(r#"Run("sing")"#, seed, edit(r#"("howl")]"#, r#"("howl"), Wait(1)]"#));
        assert_eq!(actions, 7);
        assert_in(time, 4.0..=4.2);
    }
}

#[test]
fn a_creature_that_is_handed_back_still_does_its_action() {
    let mut host = pack(2, 1);
    let taken = host.ids()[0];
    host.order(r#"Action("howl")"#);
    let end = host.play(9.0, |host| {
        host.answer_actions(|_| 3.0);
        host.ai.set_steered(taken, !(1.0..2.0).contains(&host.now())).unwrap();
    });
    assert_eq!((&*end, asked(&host)), ("done", 3));
    assert_in(host.now(), 5.0..=5.2);
}

#[test]
fn use_ends_with_its_effects_and_the_user_stays_where_a_dash_took_it() {
    let cases = [
        ("windup: 1.5, effects: [Damage(1)]", 1.5, 4.0),
        ("windup: 0.5, projectile_speed: 8, effects: [Damage(1)]", 2.5, 4.0),
        ("effects: [Dash(speed: 20)]", 0.8, 20.0),
        ("windup: 0.7, effects: [Dash(speed: 3)]", 6.0, 20.0),
        ("windup: 2, effects: [Dash(speed: 32), Knockback(1)]", 2.5, 20.0),
    ];
    for (ability, seconds, x) in cases {
        let world = format!(
            r#"map: Open(30, 10),
            species: {{"ram": (abilities: {{"it": (target: Enemy, range: 18, cooldown: 1, weight: 0, {ability})}})}},
            squads: [(name: "ram", team: "a", species: "ram", at: (4, 5), facing: (9, 5),
                      script: [Use(ability: "it", place: (20, 5)), Signal("over")])]"#
        );
        for tape in tapes(12.0, &world) {
            assert_in(tape.when("over"), seconds..=seconds + 0.3);
            assert_in(tape.one("ram", 12.0).at[0], x - 0.5..=x + 0.5);
            assert_eq!(tape.ends(), ["done"]);
        }
    }
}

#[test]
fn use_waits_for_a_dash_that_a_game_performs_more_slowly() {
    for (seed, speed, is_stunned) in [(1, 10.0, false), (2, 7.0, false), (3, 10.0, true), (4, 2.0, true)] {
        let mut host = pack(1, seed);
        let wolf: Id = host.ids()[0];
        host.order(r#"Use(ability: "pounce", place: (16, 18))"#);
        let mut began = None;
        let mut game = |host: &mut Host| {
            if host.ai.ability_use(wolf).is_some() {
                assert_eq!(began.replace(host.now()), None, "it asked twice");
                host.ai.report_use(wolf, "pounce", None).unwrap();
            }
            let dashed = began.map_or(0.0, |began| (host.now() - began - 0.6) * speed);
            if dashed > 0.0 && dashed < 12.0 + speed / RATE as f32 {
                let at = [4.0 + dashed.min(12.0), 18.0];
                host.pack.insert(wolf, at);
                host.ai.set_body(wolf, Body::at(at).moving([speed, 0.0]).stunned(is_stunned && dashed < 12.0)).unwrap();
            }
        };
        assert_eq!(host.play(12.0, &mut game), "done");
        assert_in(host.now(), 0.6 + 12.0 / speed..=1.2 + 12.0 / speed);
        host.play(15.0, &mut game);
        assert_in(host.pack[&wolf][0], 15.7..=16.3);
    }
}

#[test]
fn an_ability_that_has_begun_is_not_used_again_after_a_rule() {
    for seed in SEEDS {
        let mut host = pack(1, seed);
        let wolf = host.ids()[0];
        host.order(r#"With(rules: [(when: Clock(0.4), then: [Wait(2)])], steps: [Use(ability: "bristle")])"#);
        let mut uses = 0;
        let end = host.play(9.0, |host| {
            if host.ai.ability_use(wolf).is_some() {
                uses += 1;
                host.ai.report_use(wolf, "bristle", Some(wolf)).unwrap();
            }
        });
        assert_eq!((&*end, uses), ("done", 1));
    }
}
