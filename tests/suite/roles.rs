//! Members who act apart, facts, actions, directors, and the conditions about enemies.

use crate::tape::{Tape, assert_in, distance, load, loader, meets, tapes};
use critters::{Arena, Command, Event, Loader, Settings};

fn squad(species: &str, count: u32, script: &str) -> String {
    format!(r#"(name: "us", team: "a", species: {species}, count: {count}, at: (6, 15), script: [{script}])"#)
}

fn field(squads: &str, rest: &str) -> String {
    format!("map: Open(50, 30), squads: [{squads}], {rest}")
}

fn near(tape: &Tape, time: f32, at: [f32; 2]) -> usize {
    tape.squad("us", time).iter().filter(|pose| distance(pose.at, at) < 2.5).count()
}

#[test]
fn a_role_is_filled_again_when_its_holder_dies() {
    let script = "Split([(count: 1, steps: [Move(to: (30, 5)), Hold]), (steps: [Move(to: (30, 25)), Hold])])";
    for mut tape in tapes(10.0, &field(&squad(r#""walker""#, 4, script), "")) {
        assert_eq!([near(&tape, 10.0, [30.0, 5.0]), near(&tape, 10.0, [30.0, 25.0])], [1, 3]);
        let holder = tape.squad("us", 10.0).iter().find(|pose| pose.at[1] < 10.0).unwrap().id;
        tape.arena.apply(Command::kill(holder)).unwrap();
        tape.play(10.0);
        assert_eq!([near(&tape, 20.0, [30.0, 5.0]), near(&tape, 20.0, [30.0, 25.0])], [1, 2]);
    }
}

#[test]
fn a_part_picks_by_tag_whatever_its_place_in_the_list() {
    let squads = r#"(name: "us", team: "a", species: {"walker": 3, "biter": 2}, at: (6, 15), script: [
        Split([(steps: [Move(to: (30, 25))]), (tag: "biter", steps: [Move(to: (30, 5))])]),
    ])"#;
    for tape in tapes(10.0, &field(squads, "")) {
        for fighter in tape.arena.fighters() {
            assert_eq!(tape.arena.species_of(fighter).unwrap().0 == "biter", fighter.location().position()[1] < 10.0);
        }
    }
}

#[test]
fn everyone_has_a_turn_before_anyone_has_two() {
    let script = r#"Repeat(8, [Split([(count: 1, pick: InTurn, steps: [Signal("me"), Wait(0.1)])])])"#;
    for tape in tapes(2.0, &field(&squad(r#""walker""#, 4, script), "")) {
        let sender = |(_, event): &(f32, Event)| if let Event::Signal { from, .. } = event { *from } else { None };
        let senders = Vec::from_iter(tape.events.iter().filter_map(sender));
        let members = tape.arena.ai().squad("us");
        assert_eq!(senders, [members, members].concat());
    }
}

#[test]
fn each_creature_counts_in_a_fact_of_its_own() {
    let script = r#"Each([While(Below("laps", 3), [Add("laps", 1), Add("all", 1), Wait(0.1, 0.5)])])"#;
    for tape in tapes(3.0, &field(&squad(r#""walker""#, 4, script), r#"facts: {"all": 10}, own_facts: {"laps": 0}"#)) {
        let ai = tape.arena.ai();
        assert_eq!(ai.fact("all").unwrap(), 22.0);
        assert!(ai.squad("us").iter().all(|id| ai.own_fact(*id, "laps").unwrap() == 3.0));
        assert!(ai.fact("laps").is_err() && ai.fact("lap").unwrap_err().to_string().contains("laps"));
    }
}

#[test]
fn an_action_waits_for_the_games_answer_and_fails_if_that_says_so() {
    let scenario = load(r#"map: Open(9, 9), actions: {"dig": 1}"#);
    let (mut ai, ground) = (critters::Ai::new(scenario.bestiary().clone(), 1), Arena::new(&scenario, 1).unwrap());
    let id = ai.add_creature("walker", critters::Team::new(0), [4.0, 4.0]).unwrap();
    ai.order(&[id], r#"[Action("dig"), If(Failed, [Say("too hard")])]"#.parse().unwrap()).unwrap();
    ai.tick(ground.terrain());
    assert!(ai.events().iter().any(|it| matches!(it, Event::ActionAsked { name, .. } if &**name == "dig")));
    (0..100).for_each(|_| ai.tick(ground.terrain()));
    assert_eq!(Vec::from_iter(ai.actions().map(|action| action.id)), [id]);
    assert!(ai.answer(id, false) && !ai.answer(id, true));
    ai.tick(ground.terrain());
    assert!(ai.events().iter().any(|it| matches!(it, Event::Said { text, .. } if &**text == "too hard")));
}

#[test]
fn a_director_spawns_a_wave_whenever_the_last_is_dead() {
    let squads = r#"(name: "us", team: "a", species: "stump", count: 0, at: (6, 15)),
        (name: "gun", team: "b", species: "shooter", at: (9, 15))"#;
    let director =
        r#"director: [Repeat(3, [WaitUntil(Of("us", AtMost(0))), Spawn(squad: "us", count: 2), Signal("wave")])]"#;
    for tape in tapes(30.0, &field(squads, director)) {
        assert_eq!(tape.words(), "wave wave wave");
        assert_eq!(tape.frames.iter().map(|frame| frame.len() - 1).max(), Some(2));
    }
}

#[test]
fn seeing_ends_with_the_line_of_sight_and_knowing_does_not() {
    meets(
        r#"map: Open(30, 12), doors: {"wall": (from: (8, 0), to: (8, 11), open: true)},
        squads: [(name: "us", team: "a", species: "stump", at: (5, 5)), (name: "foe", team: "b", species: "stump", at: (11, 5))],
        timeline: [(time: 2, close: "wall")],
        expect: [
            Eventually(squad: "us", that: All([Sees(tag: "stump", alone: 3), Not(Sees(within: 5))]), by: 1),
            Eventually(squad: "us", that: All([Knows(), Not(Sees())]), after: 2, by: 3),
        ]"#,
    );
}

#[test]
fn a_creature_is_watched_only_from_in_front() {
    for (toward, verdict) in [("(0, 5)", "Eventually"), ("(20, 5)", "Never")] {
        meets(&format!(
            r#"map: Open(30, 12), species: {{"blind": (speed: 0, sight: 1)}}, squads: [
                (name: "us", team: "a", species: "stump", at: (5, 5)),
                (name: "foe", team: "b", species: "blind", at: (11, 5), facing: {toward}),
            ], expect: [{verdict}(squad: "us", that: Watched())]"#
        ));
    }
}

#[test]
fn suspicion_takes_its_time_to_rise_and_to_fade() {
    let script = r#"WaitUntil(Suspects(0.5)), Signal("half"), WaitUntil(Not(Suspects(0.01))), Signal("calm")"#;
    let fields = format!(
        r#"map: Open(50, 30), doors: {{"wall": (from: (9, 0), to: (9, 29), open: true)}},
        species: {{"wary": (sight: 10, suspicion_rise: 4, suspicion_fade: 10)}}, timeline: [(time: 2.6, close: "wall")],
        squads: [{}, (name: "foe", team: "b", species: "stump", at: (15.9, 15))]"#,
        squad(r#""wary""#, 1, script)
    );
    for tape in tapes(12.0, &fields) {
        assert_in(tape.when("half"), 1.5..=2.3);
        assert_in(tape.when("calm"), 8.0..=10.0);
        assert!(
            !tape.events.iter().any(|(_, it)| matches!(it, Event::Spotted { id, .. } if *id == tape.one("us", 0.0).id))
        );
    }
}

#[test]
fn chance_and_a_ranged_wait_keep_to_their_numbers() {
    let script = r#"Repeat(400, [If(Chance(0.25), [Signal("won")]), Wait(0.1, 0.3)]), Signal("end")"#;
    for tape in tapes(90.0, &field(&squad(r#""walker""#, 1, script), "")) {
        assert_in(tape.signals().count() as f32, 70.0..=130.0);
        assert_in(tape.when("end"), 75.0..=86.0);
    }
}

#[test]
fn no_script_of_parts_and_queries_hangs_a_tick() {
    let inner = r#"Loop([Repeat(1000000, [Add("n", 1), Move(to: Spot([OutOfView(Here), Random], radius: 1000))])])"#;
    let script = (0..12).fold(inner.to_owned(), |steps, _| format!("Each([Split([(steps: [{steps}])])])"));
    let tape = Tape::of(&load(&field(&squad(r#""walker""#, 50, &script), r#"facts: {"n": 0}"#)), 1, 1.0);
    assert_in(tape.arena.ai().fact("n").unwrap(), 50.0..=(30.0 * 50.0 * 256.0));
}

#[test]
fn check_warns_of_a_wait_that_cannot_end() {
    let mut loader = loader(&field(&squad(r#""walker""#, 2, "WaitUntil(AtMost(0))"), ""));
    loader.scenario("case.ron").unwrap();
    assert!(loader.warnings().to_string().contains("can never be"));
}

#[test]
fn where_no_name_is_near_the_choices_are_listed() {
    for script in ["WaitUntil(Dead)", r#"Patrol("x")"#] {
        let message =
            loader(&field(&squad(r#""walker""#, 1, script), "")).scenario("case.ron").unwrap_err().to_string();
        assert!(!message.contains("did you mean `Heard`") && !message.contains("did you mean `Drop`"), "{message}");
        assert!(message.contains("HealthBelow") || message.contains("`Run`"), "{message}");
    }
}

const ENCOUNTERS: [&str; 10] =
    ["panic", "pincer", "director", "sentry", "raptors", "column", "raid", "stampede", "hive", "workers"];

#[test]
fn every_encounter_goes_on_alike_from_a_save_at_any_moment() {
    for name in ENCOUNTERS {
        let mut arena = Arena::new(&Loader::embedded().scenario(format!("scenarios/{name}.ron")).unwrap(), 3).unwrap();
        for _ in 0..12 {
            let mut loaded = Arena::from_bytes(&arena.to_bytes(), &Settings::default()).unwrap();
            (0..97).for_each(|_| [&mut arena, &mut loaded].into_iter().for_each(Arena::tick));
            assert_eq!(loaded.hash(), arena.hash(), "{name} at tick {}", arena.ticks());
        }
    }
}

#[test]
fn every_encounter_survives_being_reloaded_as_any_other() {
    let scenarios = ENCOUNTERS.map(|name| Loader::embedded().scenario(format!("scenarios/{name}.ron")).unwrap());
    for (nth, scenario) in scenarios.iter().enumerate() {
        let mut arena = Arena::new(scenario, 1).unwrap();
        for next in [scenario, scenario, &scenarios[(nth + 1) % scenarios.len()], scenario] {
            (0..150).for_each(|_| arena.tick());
            arena.apply(Command::reload(next.clone())).unwrap();
            assert!(arena.fighters().all(|it| arena.ai().explain(it.id(), arena.terrain()).is_ok()));
            assert_eq!(Arena::from_bytes(&arena.to_bytes(), &Settings::default()).unwrap().hash(), arena.hash());
        }
    }
}

#[test]
fn an_edit_inside_a_part_applies_at_once() {
    let text = |y: u32| field(&squad(r#""walker""#, 3, &format!("Each([Move(to: (40, {y})), Hold])")), "");
    let mut tape = Tape::of(&load(&text(5)), 1, 2.0);
    tape.arena.apply(Command::reload(load(&text(25)))).unwrap();
    tape.play(13.0);
    assert_eq!(near(&tape, 15.0, [40.0, 25.0]), 3);
}

#[test]
fn a_squad_that_has_had_no_members_has_not_died_and_a_miss_gives_its_facts() {
    let expect =
        r#"facts: {"n": 2}, expect: [Dies(squad: "us", by: 1), Eventually(squad: "us", that: Above("n", 2), by: 1)]"#;
    let verdicts = Arena::new(&load(&field(&squad(r#""walker""#, 0, ""), expect)), 1).unwrap().judge();
    let misses = Vec::from_iter(verdicts.into_iter().map(|verdict| verdict.unwrap_err().to_string()));
    assert_eq!(misses, ["`us` has had no members", "the condition has not held, and `n` is 2"]);
}

#[test]
fn one_that_holds_its_ground_does_not_flicker_at_an_enemy_on_the_edge_of_its_range() {
    meets(
        r#"map: Open(30, 12), squads: [
            (name: "us", team: "a", species: "shooter", at: (5, 5), stance: HoldGround),
            (name: "foe", team: "b", species: "runner", at: (11, 5), stance: Passive, script: [Loop([Move(to: (12.4, 5)), Move(to: (11, 5))])]),
        ], expect: [NoDithering(squad: "us", for: 10), StaysIn(squad: "us", around: (5, 5), radius: 0.1, for: 10)]"#,
    );
}
