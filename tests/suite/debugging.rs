//! What the debugger is told: conditions, breakpoints, switches and shapes. And the commands that poke a match.

use crate::tape::{Tape, distance, load};
use critters::{
    Arena, ArenaEvent, Breakpoints, Command, Controls, Footprints, Form, Gun, Id, Outcome, Overlays, Replay, Settings,
    SwitchLog, Team,
};

const WAITING: &str = r#"map: Open(30, 20), places: {"den": (3, 3)}, facts: {"night": 0}, own_facts: {"fear": 0},
    species: {"sentry": (field_of_view: 90, sight: 6)},
    behaviours: {"wait": (params: {"time": Number}, rules: [(when: Hit, then: [Stop])], steps: [
        WaitUntil(All([After("$time"), Above("night", 0), Of("foe", Not(AtMost(0)))])),
        Move(to: Spot([FarFrom(Squad("foe")), Within(4, of: Here)], radius: 6)),
        Signal("safe"),
    ])},
    squads: [
        (name: "us", team: "a", species: "sentry", at: (10, 10), facing: (0, 10), script: [Run("wait", {"time": 1})]),
        (name: "foe", team: "b", species: "stump", at: (25, 10)),
    ]"#;

fn waiting() -> (Arena, Id) {
    let arena = Tape::of(&load(WAITING), 1, 2.0).arena;
    let id = arena.ai().squad("us")[0];
    (arena, id)
}

#[test]
fn an_explanation_says_which_term_is_false() {
    let (arena, id) = waiting();
    let script = arena.ai().explain(id, arena.terrain()).unwrap().script;
    let terms = script.iter().flat_map(|step| &step.terms).map(|it| (it.depth, &*it.text, it.holds, &*it.state));
    assert_eq!(
        Vec::from_iter(terms),
        [
            (0, "Hit", false, "rule is armed"),
            (0, "All", false, ""),
            (1, "After(1)", true, "at 2.0 s"),
            (1, r#"Above("night", 0)"#, false, "at 0.00"),
            (1, r#"Of("foe")"#, true, ""),
            (2, "Not", true, ""),
            (3, "AtMost(0)", false, ""),
        ]
    );
}

#[test]
fn breakpoints_stop_on_a_step_and_on_a_signal_and_a_switch_names_its_step() {
    let ((mut arena, id), mut log) = (waiting(), SwitchLog::default());
    let mut breakpoints = Breakpoints::default();
    breakpoints.lines.insert(("case.ron".to_owned(), 5));
    breakpoints.signals.extend(["safe", "outside"].map(String::from));
    assert_eq!(Vec::from_iter(arena.ai().signal_names()), ["safe"]);
    let mut hits = Vec::new();
    for tick in 0..200 {
        match tick {
            5 => arena.apply(Command::signal("outside")).unwrap(),
            10 => arena.apply(Command::set_fact("night", 1.0)).unwrap(),
            _ => {}
        }
        arena.tick();
        log.observe(arena.ai());
        hits.extend(breakpoints.hit(arena.ai()).map(|hit| (tick.min(11), hit.id)));
    }
    assert_eq!(hits, [(5, None), (10, Some(id)), (11, Some(id))]);
    assert_eq!(log.of(arena.ai(), id).last().unwrap().to_string(), "move: Move at case.ron:5 said so");
}

#[test]
fn overlays_show_the_cone_and_the_query_to_the_own_team_alone() {
    let (mut arena, id) = waiting();
    let shapes = |arena: &Arena, team: u8| {
        arena.ai().team_view(Team::new(team)).overlay(Some(id), arena.terrain(), &Overlays::default())
    };
    let ends = Vec::from_iter(
        shapes(&arena, 0).into_iter().filter(|it| matches!(it.form, Form::Line(_))).map(|it| it.at.position()),
    );
    assert!(ends.len() > 10 && ends.iter().all(|[x, y]| 10.0 - x + 0.01 >= (y - 10.0).abs()), "{ends:?}");

    arena.apply(Command::set_fact("night", 1.0)).unwrap();
    arena.tick();
    let all = shapes(&arena, 0);
    let best = all.iter().find(|it| it.form == Form::Circle(0.45)).unwrap().at.position();
    assert!(distance(best, arena.ai().explain(id, arena.terrain()).unwrap().goals[0].location.position()) < 0.01);
    assert!(all.iter().any(|it| it.form == Form::Cross && distance(it.at.position(), [10.0, 10.0]) > 4.0));
    assert!(shapes(&arena, 1).iter().all(|it| it.at.position() == [3.0, 3.0]), "only the place is drawn");
    assert_eq!([arena.ai().team_view(Team::new(1)), arena.ai().revealed_view()].map(|it| it.icons().count()), [1, 2]);
}

#[test]
fn footprints_follow_a_walk_and_fade() {
    let ((mut arena, _), mut footprints) = (waiting(), Footprints::default());
    arena.apply(Command::set_fact("night", 1.0)).unwrap();
    let counts = [60, 300].map(|ticks| {
        for _ in 0..ticks {
            arena.tick();
            footprints.observe(arena.ai(), |_| true);
        }
        footprints.shapes(arena.ai()).count()
    });
    assert!(matches!(counts, [7..=14, 0]), "{counts:?}");
}

#[test]
fn a_bestiary_has_its_source_without_a_scenario_and_a_match_after_a_save() {
    let bestiary = critters::Loader::in_memory().add("b.ron", "Bestiary() // mine").bestiary("b.ron").unwrap();
    assert_eq!(bestiary.source("b.ron"), Some("Bestiary() // mine"));
    let loaded = Arena::from_bytes(&waiting().0.to_bytes(), &Settings::default()).unwrap();
    assert!(loaded.ai().bestiary().source("case.ron").unwrap().contains("night"));
}

#[test]
fn pokes_change_the_match_and_replay() {
    let (mut arena, id) = waiting();
    let (mut replay, foe) = (Replay::new(&arena), arena.ai().squad("foe")[0]);
    for command in [
        Command::teleport(id, [20.0, 4.0]),
        Command::spawn("foe", 2, [4.0, 16.0]),
        Command::set_own_fact(id, "fear", 2.0),
        Command::kill(foe),
    ] {
        replay.record_command(&mut arena, command).unwrap();
    }
    let mut saved = Arena::from_bytes(&arena.to_bytes(), &Settings::default()).unwrap();
    replay.record_tick(&mut arena);
    assert!(
        arena.events().iter().any(|event| matches!(event, ArenaEvent::Combat(Outcome::Died { id, .. }) if *id == foe))
    );
    (0..60).for_each(|_| replay.record_tick(&mut arena));
    assert!(distance(arena.fighter(id).unwrap().location().position(), [20.0, 4.0]) < 0.1, "it does not walk back");
    assert!(
        arena
            .ai()
            .squad("foe")
            .iter()
            .all(|it| distance(arena.fighter(*it).unwrap().location().position(), [4.0, 16.0]) < 1.5)
    );
    assert_eq!((arena.ai().squad("foe").len(), arena.ai().own_fact(id, "fear").unwrap()), (2, 2.0));

    let replay = Replay::from_bytes(&replay.to_bytes(), &Settings::default()).unwrap();
    let mut again = replay.start().clone();
    while replay.advance(&mut again).unwrap() {
        saved.tick();
    }
    assert_eq!([again.hash(), saved.hash()], [arena.hash(); 2]);
    for bad in [Command::kill(foe), Command::teleport(id, [f32::NAN; 2]), Command::spawn("nobody", 1, [1.0, 1.0])] {
        assert!(arena.apply(bad).is_err() && arena.hash() == again.hash());
    }
}

#[test]
fn a_gun_and_an_ability_that_have_run_out_are_never_ready() {
    let text = r#"Scenario(map: Open(12, 8), species: {"cadet": (
        sidearm: (damage: 1, cooldown: 1, range: 5, charges: 2),
        abilities: {"rest": (target: Own, cooldown: 1, charges: 1, weight: 0, effects: [Heal(1)])},
    )}, squads: [(name: "cadets", team: "a", species: "cadet", at: (3, 3), script: [Use(ability: "rest")])])"#;
    let mut arena = Arena::new(&text.parse().unwrap(), 1).unwrap();
    let id = arena.ai().squad("cadets")[0];
    (0..30).for_each(|_| arena.tick());
    assert_eq!(arena.ai().explain(id, arena.terrain()).unwrap().abilities[0].ready_in, None);

    let state = |arena: &Arena, gun: Gun| {
        arena.ai().ability(id, gun.name()).map(|it| (it.name.to_owned(), it.ready_in, it.charges))
    };
    assert_eq!(state(&arena, Gun::Weapon), None);
    assert_eq!(state(&arena, Gun::Sidearm), Some(("$sidearm".to_owned(), Some(0.0), Some(2))));
    arena.apply(Command::control(id, Controls::new([0.0; 2], [1.0, 0.0]).firing(Some(Gun::Sidearm)))).unwrap();
    (0..90).for_each(|_| arena.tick());
    assert_eq!(state(&arena, Gun::Sidearm), Some(("$sidearm".to_owned(), None, Some(0))));
}
