//! What a release stored must open in every later one, so the samples in tests/formats are never written again.

use crate::tape::distance;
use critters::{Ai, Arena, Cell, Event, Grid, Replay, Settings, Stance, Terrain, load_bestiary, load_scenario};

const SAVED_AT: u32 = 270;

pub fn sample(name: &str) -> String {
    format!("{}/tests/formats/{name}", env!("CARGO_MANIFEST_DIR"))
}

pub fn run(mut arena: Arena, ticks: u32) -> Arena {
    (0..ticks).for_each(|_| arena.tick());
    arena
}

#[test]
fn ron_files_of_version_1_open() {
    let bestiary = load_bestiary(sample("bestiary_v1.ron")).unwrap();
    let spitter = bestiary.species("spitter").unwrap();
    assert_eq!(
        (spitter.health, spitter.speed, spitter.weapon.as_ref().unwrap().best_range),
        (60.0, 3.5, Some((4.0, 5.5)))
    );
    let arena = Arena::new(&load_scenario(sample("scenario_v1.ron")).unwrap(), 1).unwrap();
    assert_eq!((arena.fighters().count(), arena.pickups().len(), arena.doors().count()), (10, 3, 1));
}

#[test]
fn a_save_of_version_1_opens_whole_and_plays_on() {
    let arena = Arena::load(sample("match_v1.save"), &Settings::default()).unwrap();
    assert_eq!((arena.ticks(), arena.scenario().title(), arena.terrain().revision() > 0), (SAVED_AT, "Sample", true));
    assert_is_mid_script(arena.ai(), &arena);
    let reinforced = run(arena, 200);
    assert!(reinforced.fighters().any(|fighter| fighter.id().to_bits() > 12), "the timeline goes on");
}

#[test]
fn saved_minds_of_version_1_open_whole_and_think_on() {
    let arena = Arena::load(sample("match_v1.save"), &Settings::default()).unwrap();
    let mut ai = Ai::load(sample("minds_v1.save"), &Settings::default()).unwrap();
    assert_is_mid_script(&ai, &arena);
    ai.tick(arena.terrain());
    assert!(ai.intents().any(|(_, intent)| intent.velocity() != [0.0; 2]));
}

fn assert_is_mid_script(ai: &Ai, arena: &Arena) {
    let why = ai.explain(ai.squad("pack")[0], arena.terrain()).unwrap();
    assert_eq!((ai.ticks(), why.stance), (SAVED_AT, Stance::Aggressive));
    assert_eq!(why.script[0].label, r#"Run("rounds")"#);
    assert_eq!(why.script[0].origin.as_ref().unwrap().to_string(), "scenario_v1.ron:23:19");
}

pub fn play(replay: &Replay) -> Arena {
    let mut arena = replay.start().clone();
    while replay.advance(&mut arena).unwrap() {}
    arena
}

#[test]
fn a_replay_of_version_1_plays_to_its_end_and_says_that_it_may_differ() {
    let replay = Replay::load(sample("match_v1.replay"), &Settings::default()).unwrap();
    assert_eq!((replay.start().ticks(), replay.start().fighters().count(), replay.end()), (0, 10, SAVED_AT));
    let saved_again = Replay::from_bytes(&replay.to_bytes(), &Settings::default()).unwrap();
    for replay in [replay, saved_again] {
        assert_eq!((play(&replay).ticks(), replay.is_exact()), (SAVED_AT, false));
    }
}

#[test]
fn every_command_of_version_1_has_its_effect() {
    let replay = Replay::load(sample("commands_v1.replay"), &Settings::default()).unwrap();
    let mut arena = replay.start().clone();
    let [gun, ant, marcher, ruled] = ["guns", "askers", "few", "ruled"].map(|squad| arena.ai().squad(squad)[0]);
    // A command comes every second.
    let mut after_the_next = || {
        (0..30).for_each(|_| assert!(replay.advance(&mut arena).unwrap()));
        arena.clone()
    };
    let is_steered = |arena: &Arena, id| arena.ai().intents().any(|(each, _)| each == id);
    let holds = |arena: &Arena, text: &str| arena.ai().holds(&[ruled, marcher], &text.parse().unwrap()).unwrap();

    let now = after_the_next();
    assert!(!is_steered(&now, gun) && !now.rules().bolts().is_empty());
    assert!(distance(after_the_next().fighter(ant).unwrap().location().position(), [3.0, 4.2]) < 0.2);
    assert!(is_steered(&after_the_next(), ant));
    let now = after_the_next();
    assert!(
        distance(now.ai().explain(marcher, now.terrain()).unwrap().route.last().unwrap().position(), [20.0, 6.0]) < 2.0
    );
    assert!(after_the_next().ai().orders(marcher).last() > now.ai().orders(marcher).last());
    assert!(after_the_next().doors().any(|(name, _, open)| name == "hatch" && !open));
    assert!(holds(&after_the_next(), r#"Signalled("alarm")"#));
    after_the_next();
    assert_eq!(after_the_next().ai().squad("choosers").len(), 3);
    assert_eq!(after_the_next().scenario().title(), "Edited");
}

#[test]
fn every_kind_of_step_goes_on_from_where_version_1_left_it() {
    /// With the ticks on which the release that saved them raised them.
    const TIMED: [(&str, u32); 9] = [
        ("early", 181),
        ("agreed", 181),
        ("second", 211),
        ("counted", 241),
        ("called", 271),
        ("returned", 271),
        ("queued", 271),
        ("ruled", 262),
        ("roamed", 331),
    ];
    const WALKED: [&str; 7] = ["stopped", "stopped", "sent_one", "fetched", "resumed", "let_in", "travelled"];
    let mut arena = Arena::load(sample("positions_v1.save"), &Settings::default()).unwrap();
    assert_eq!((arena.rules().bolts().len(), arena.scenario().expectations().len()), (2, 13));
    let mut raised = Vec::new();
    while arena.ticks() < 900 {
        arena.tick();
        raised.extend(arena.ai().events().iter().filter_map(|event| match event {
            Event::Signal { name, .. } => Some((name.to_string(), arena.ticks())),
            _ => None,
        }));
    }
    let (timed, walked): (Vec<_>, Vec<_>) =
        raised.iter().partition(|(name, _)| TIMED.iter().any(|(each, _)| each == name));
    assert!(TIMED.iter().all(|(name, tick)| timed.contains(&&(name.to_string(), *tick))), "{timed:?}");
    let (mut walked, mut wanted) = (Vec::from_iter(walked.iter().map(|(name, _)| &**name)), WALKED);
    walked.sort_unstable();
    wanted.sort_unstable();
    assert_eq!((timed.len(), &walked[..]), (TIMED.len(), &wanted[..]));
    let at = |squad: &str| arena.ai().squad(squad).iter().map(|id| arena.fighter(*id).unwrap().location().position());
    assert!(at("travellers").chain(at("followers")).all(|at| at[0] > 31.0));
    assert!(at("ruled").all(|at| distance(at, [17.0, 8.0]) < 0.5), "it goes back to the post that it had");
    assert_eq!(at("few").filter(|at| at[1] < 2.0).count(), 1);
}

#[test]
fn events_of_version_1_are_neither_lost_nor_repeated() {
    let mut ai = Ai::load(sample("events_v1.save"), &Settings::default()).unwrap();
    let events = |ai: &Ai| Vec::from_iter(ai.events().iter().map(|event| format!("{event:?}")));
    assert_eq!((ai.tick_rate(), ai.intents().count()), (20, 6));
    assert_eq!(
        events(&ai),
        [
            r#"GoalChanged { id: Id(2), from: "idle", to: "move", target: None, reason: Ordered }"#,
            "OrderCancelled { order: OrderId(2) }",
            r#"Signal { name: "hello", from: None }"#,
            "OrderDone { order: OrderId(0) }",
            "OrderFailed { order: OrderId(1), reason: NoTarget }",
        ]
    );
    ai.tick(&Grid::new(30, 10, |_, _| Cell::Ground).unwrap());
    assert_eq!(
        events(&ai),
        [
            r#"GoalChanged { id: Id(3), from: "idle", to: "move", target: Some(Id(2)), reason: Ordered }"#,
            "OrderCancelled { order: OrderId(4) }",
            "OrderFailed { order: OrderId(5), reason: Died }",
            "OrderDone { order: OrderId(7) }",
        ]
    );
}

/// postcard, like bincode, stores fields by position.
#[test]
fn a_grid_that_a_game_stored_through_serde_loads() {
    let bytes = b"\x03\x02\x06.#~...\x05";
    let json = r#"{"cells":{"width":3,"height":2,"letters":".#~..."},"revision":5}"#;
    for grid in [postcard::from_bytes::<Grid>(bytes).unwrap(), serde_json::from_str(json).unwrap()] {
        assert_eq!((grid.to_string().trim(), grid.revision()), (".#~\n...", 5));
        assert_eq!(postcard::to_extend(&grid, Vec::new()).unwrap(), bytes);
    }
    assert!(serde_json::from_str::<Grid>(&json.replace(":2", ":3")).unwrap_err().to_string().contains("3 x 3"));

    let mut linked = Grid::from_rows([".~.", ".~."]).unwrap();
    linked.set_links([critters::Link::new([0.5, 0.5], [2.5, 0.5], "jump")]).unwrap();
    let loaded: Grid = postcard::from_bytes(&postcard::to_extend(&linked, Vec::new()).unwrap()).unwrap();
    assert_eq!((loaded.links(), loaded.to_string()), (linked.links(), linked.to_string()));
}

#[test]
fn a_grid_that_was_stored_with_its_links_after_its_letters_loads() {
    let stored = r#"(cells:(width:3,height:2,letters:".~..~.[(from:((0.5,0.5),None),to:((2.5,0.5),None),kind:\"jump\",both_ways:false),(from:((0.5,1.5),None),to:((2.5,1.5),None),kind:\"lift\",both_ways:true)]"),revision:1)"#;
    let grid: Grid = ron::from_str(stored).unwrap();
    let jump = critters::Link::new([0.5, 0.5], [2.5, 0.5], "jump");
    let lift = critters::Link::new([0.5, 1.5], [2.5, 1.5], "lift").both_ways();
    assert_eq!((grid.to_string().trim(), grid.links()), (".~.\n.~.", &[jump, lift][..]));
    let corrupt = ron::from_str::<Grid>(&stored.replace("kind", "king")).unwrap_err();
    assert!(corrupt.to_string().contains("links are corrupt"), "{corrupt}");
}
