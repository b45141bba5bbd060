//! Tags and abilities, as a designer meets them.

use crate::tape::{Tape, assert_in, distance, load, loader, meets, meets_on, rows, tapes};
use critters::{AbilityEffect, Arena, ArenaEvent, Command, Id, Loader, Order, Outcome, Settings};

/// `me` is a species' fields, and stands at (5, 10) in the team `a`.
fn duel(me: &str, script: &str, others: &str) -> String {
    format!(
        r#"map: Open(40, 20), species: {{"me": ({me}), "bird": (extends: "rock", tags: ["air"]), "ox": (health: 1000)}},
        squads: [(name: "me", team: "a", species: "me", at: (5, 10), script: [{script}]), {others}]"#
    )
}

fn one(name: &str, team: &str, species: &str, at: (f32, f32)) -> String {
    format!(r#"(name: "{name}", team: "{team}", species: "{species}", at: {at:?}, stance: Passive),"#)
}

impl Tape {
    fn uses(&self) -> Vec<(f32, Option<Id>)> {
        let used = |(time, event): &(f32, ArenaEvent)| match event {
            ArenaEvent::Combat(Outcome::Used { target, .. }) => Some((*time, *target)),
            _ => None,
        };
        self.deeds.iter().filter_map(used).collect()
    }

    /// When each hit on a squad landed, and its damage.
    fn hits_on(&self, squad: &str) -> Vec<(f32, f32)> {
        self.hits(squad).into_iter().map(|(time, _, damage)| (time, damage)).collect()
    }
}

#[test]
fn the_examples_in_the_docs_load_and_play() {
    let blocks: Vec<_> =
        include_str!("../../docs/abilities.md").split("```").filter_map(|it| it.strip_prefix("ron")).collect();
    let [bestiary, scenario] = blocks[..] else { panic!("{} examples", blocks.len()) };
    let mut loader = Loader::in_memory();
    loader.without_a_game().add("a.ron", bestiary).bestiary("a.ron").unwrap();
    assert_eq!(loader.warnings().to_string(), "");
    meets_on(&scenario.parse().unwrap(), scenario);
}

#[test]
fn a_preferred_target_is_found_behind_a_row_of_threats() {
    let guns: String = (0..6).map(|n| one(&format!("gun{n}"), "b", "turret", (9.0, 7.5 + n as f32))).collect();
    let me = r#"health: 1000, prefers: {"air": 3}, weapon: (damage: 5, cooldown: 0.5, range: 9)"#;
    for tape in tapes(4.0, &duel(me, "", &(guns + &one("bird", "b", "bird", (13.0, 10.0))))) {
        let bird = tape.one("bird", 0.0).id;
        assert_eq!(tape.goals("me"), [("idle", None), ("attack", Some(bird))]);
        assert_in(tape.hits_on("bird").len() as f32, 3.0..=8.0);
    }
}

#[test]
fn what_it_cannot_harm_neither_fills_its_mind_nor_stops_its_bolts() {
    let birds: String = (0..6).map(|n| one(&format!("bird{n}"), "b", "bird", (7.0 + n as f32, 10.0))).collect();
    let me = r#"speed: 0, against: {"air": 0, "ox": 2}, weapon: (damage: 5, cooldown: 0.5, range: 11, projectile_speed: 30)"#;
    for tape in tapes(3.0, &duel(me, "", &(birds + &one("ox", "b", "ox", (15.0, 10.0))))) {
        assert!(tape.hits_on("ox").len() >= 4 && tape.hits_on("ox").iter().all(|hit| hit.1 == 10.0));
        assert_eq!(tape.hits_on("bird0"), []);
    }
}

#[test]
fn nobody_flees_from_what_cannot_harm_it() {
    let fields = |prey: &str| {
        format!(
            r#"map: Open(40, 20), species: {{"fly": (tags: ["air"]), "dog": (extends: "biter", against: {{"air": 0}})}},
            squads: [(name: "prey", team: "a", species: "{prey}", at: (20, 10)), {}]"#,
            one("dog", "b", "dog", (17.0, 10.0))
        )
    };
    for (prey, flees) in [("fly", false), ("walker", true)] {
        tapes(2.0, &fields(prey)).for_each(|tape| assert_eq!(tape.track("prey").any(|it| it.goal == "avoid"), flees));
    }
}

#[test]
fn an_attack_on_what_it_cannot_harm_fails() {
    let me = r#"against: {"air": 0}, weapon: (damage: 5, cooldown: 0.5, range: 6)"#;
    let script = r#"Attack(squad: "bird"), If(Failed, [Signal("no")])"#;
    tapes(1.0, &duel(me, script, &one("bird", "b", "bird", (9.0, 10.0))))
        .for_each(|tape| assert_eq!(tape.words(), "no"));
}

#[test]
fn friends_repeat_nothing_that_one_has_begun() {
    for (delay, target, team, effect, wanted) in [
        ("windup: 0", "Friend", "a", "Heal(200)", 3),
        ("windup: 0.6", "Friend", "a", "Heal(200)", 3),
        ("projectile_speed: 8", "Friend", "a", "Heal(200)", 3),
        ("windup: 0.6", "Enemy", "b", "Stun(30)", 1),
        ("projectile_speed: 8", "Enemy", "b", "Slow(speed: 0.5, seconds: 30)", 1),
        ("windup: 0.6", "Enemy", "b", "Damage(300)", 2),
    ] {
        let fields = format!(
            r#"map: Open(40, 20), species: {{"ox": (health: 1000), "me": (speed: 0,
                abilities: {{"it": (target: {target}, range: 9, cooldown: 1, {delay}, effects: [{effect}])}})}},
            squads: [(name: "me", team: "a", species: "me", count: 5, at: (5, 10)),
                (name: "ox", team: "{team}", species: "ox", at: (11, 10), health_share: 0.5, stance: Passive)]"#
        );
        tapes(5.0, &fields).for_each(|tape| assert_eq!(tape.uses().len(), wanted, "{delay} {effect}"));
    }
}

#[test]
fn an_ability_with_no_range_is_used_by_touch() {
    for (target, team, effect) in [("Enemy", "b", "Damage(1)"), ("Friend", "a", "Heal(1)")] {
        for style in ["", "wander: 0, tactics: [],"] {
            let me = format!(r#"{style} abilities: {{"it": (target: {target}, cooldown: 60, effects: [{effect}])}}"#);
            let ox = one("ox", team, "ox", (10.0, 11.0)).replace("stance", "health_share: 0.5, stance");
            tapes(5.0, &duel(&me, "", &ox)).for_each(|tape| assert_eq!(tape.uses().len(), 1, "{target} {style}"));
        }
    }
}

#[test]
fn charges_run_out_and_a_reload_brings_them_back() {
    let ox = one("ox", "b", "rock", (9.0, 10.0));
    for (reload, gaps) in [("reload: 2", &[0.2, 0.2, 2.0, 0.2, 0.2][..]), ("reload: None", &[0.2, 0.2])] {
        let weapon = format!("weapon: (damage: 1, cooldown: 0.2, range: 6, charges: 3, {reload})");
        let ability = format!(
            r#"abilities: {{"it": (target: Enemy, cooldown: 0.2, range: 6, charges: 3, {reload}, effects: Damage(1))}}"#
        );
        for tape in [weapon, ability].iter().flat_map(|me| tapes(4.0, &duel(me, "", &ox))) {
            let found: Vec<f32> =
                tape.hits_on("ox").windows(2).map(|it| ((it[1].0 - it[0].0) * 10.0).round() / 10.0).collect();
            assert_eq!(found, gaps);
            assert_eq!(tape.one("me", 4.0).goal == "attack", gaps.len() > 2);
        }
    }
}

#[test]
fn a_gunner_closes_in_for_a_shorter_ability_even_under_orders() {
    let me = r#"weapon: (damage: 1, cooldown: 0.5, range: 9),
        abilities: {"it": (target: Enemy, range: 1.5, cooldown: 60, effects: [Stun(5)])}"#;
    for style in ["", "wander: 0, tactics: [],"] {
        for script in ["", r#"Attack(squad: "ox")"#, "AttackMove(to: (30, 10))"] {
            let fields = duel(&format!("{style} {me}"), script, &one("ox", "b", "ox", (15.0, 10.0)));
            tapes(5.0, &fields).for_each(|tape| assert_eq!(tape.uses().len(), 1, "{style} {script}"));
        }
    }
}

#[test]
fn stances_and_move_orders_hold_abilities_back() {
    let me = r#"weapon: (damage: 1, cooldown: 1, range: 0.3),
        abilities: {"it": (target: Enemy, min_range: 2, range: 8, cooldown: 60, effects: [Dash(speed: 12)])}"#;
    for (script, leaps) in
        [("", 1), ("Stance(HoldGround)", 0), ("Stance(HoldFire)", 0), ("Stance(Passive)", 0), ("Move(to: (35, 10))", 0)]
    {
        let fields = duel(me, script, &one("ox", "b", "ox", (12.0, 13.0)));
        tapes(4.0, &fields).for_each(|tape| assert_eq!(tape.uses().len(), leaps, "{script}"));
    }
}

#[test]
fn effects_after_a_dash_wait_for_it() {
    let me = r#"abilities: {"it": (target: Enemy, range: 8, cooldown: 60, effects: [Damage(1), Dash(speed: 10), Damage(2)])}"#;
    for tape in tapes(2.0, &duel(me, "", &one("ox", "b", "rock", (13.0, 10.0)))) {
        let [(first, 1.0), (second, 2.0)] = tape.hits_on("ox")[..] else { panic!("{:?}", tape.hits_on("ox")) };
        assert_in(second - first, 0.65..=0.95);
        assert_in(distance(tape.one("me", second).at, [13.0, 10.0]), 0.79..=1.0);
    }
}

#[test]
fn a_knockback_throws_as_far_as_it_says_and_stops_at_a_wall() {
    for (wall, reached) in [(39, 11.8..=12.05), (10, 9.15..=9.66)] {
        let me = r#"speed: 0, abilities: {"it": (target: Enemy, range: 4, cooldown: 60, effects: [Knockback(4)])}"#;
        let map = rows(40, 20, |x, _| if x == wall { '#' } else { '.' });
        for tape in tapes(2.0, &duel(me, "", &one("ox", "b", "ox", (8.0, 10.0))).replace("map: Open(40, 20)", &map)) {
            assert_in(tape.track("ox").map(|it| it.at[0]).fold(0.0, f32::max), reached.clone());
        }
    }
}

#[test]
fn a_slow_lasts_its_time() {
    let me = r#"speed: 0, abilities: {"it": (target: Enemy, range: 9, cooldown: 60, effects: [Slow(speed: 0.25, seconds: 2)])}"#;
    let runner = r#"(name: "runner", team: "b", species: "plodder", at: (8, 12), script: [Move(to: (38, 12))])"#;
    for tape in tapes(4.0, &duel(me, "", runner)) {
        assert_in(tape.one("runner", 1.5).speed, 0.95..=1.05);
        assert_in(tape.one("runner", 3.0).speed, 3.9..=4.1);
    }
}

#[test]
fn a_lob_clears_a_wall_and_its_blast_does_not_pass_one() {
    let map = rows(40, 20, |x, _| if x == 8 || x == 14 { '#' } else { '.' });
    let others = one("in", "b", "ox", (13.0, 10.0))
        + &one("behind", "b", "ox", (15.5, 10.0))
        + &one("own", "a", "ox", (12.0, 11.0));
    let me = r#"abilities: {"it": (target: Enemy, range: 9, area: 4, projectile_speed: 7, lobbed: true, cooldown: 9, weight: 0,
        effects: [Damage(7)])}"#;
    for tape in
        tapes(3.0, &duel(me, r#"Use(ability: "it", place: (12, 10))"#, &others).replace("map: Open(40, 20)", &map))
    {
        let [(landed, 7.0)] = tape.hits_on("in")[..] else { panic!("{:?}", tape.hits_on("in")) };
        assert_in(landed - tape.uses()[0].0, 0.9..=1.1);
        assert!(tape.hits_on("behind").is_empty() && tape.hits_on("own").is_empty());
    }
}

#[test]
fn a_lasting_area_harms_once_a_second_and_is_walked_round() {
    let me = r#"speed: 0, abilities: {"it": (target: Enemy, range: 30, area: 2.5, lasts: 6, cooldown: 60, weight: 0, effects: [Damage(1)])}"#;
    let walker = r#"(name: "walker", team: "b", species: "walker", at: (28, 10.3), script: [Move(to: (12, 10.3))])"#;
    let others = one("rock", "b", "rock", (20.0, 11.5)) + walker;
    for tape in tapes(9.0, &duel(me, r#"Use(ability: "it", place: (20, 10))"#, &others)) {
        assert_eq!((tape.hits_on("rock").len(), tape.hits_on("walker").len()), (6, 0));
        assert!(tape.one("walker", 9.0).at[0] < 13.0 && tape.arena.rules().areas().is_empty());
    }
}

#[test]
fn deaths_set_each_other_off() {
    meets(
        r#"map: Open(30, 20), species: {"keg": (health: 5, speed: 0, on_death: (target: Friend, area: 2, effects: [Damage(9)]))},
        squads: [(name: "kegs", team: "a", species: "keg", count: 30, at: (15, 10)),
            (name: "gun", team: "b", species: "shooter", at: (8, 10))],
        expect: [Dies(squad: "kegs", by: 1)]"#,
    );
}

#[test]
fn when_and_filters_decide_whether_it_is_used() {
    let others = one("ox", "b", "ox", (9.0, 10.0)) + &one("bird", "b", "bird", (10.0, 13.0));
    for (filter, target) in [(r#"only: ["air"]"#, "bird"), (r#"except: ["air"]"#, "ox")] {
        let me = format!(
            r#"abilities: {{"it": (target: Enemy, range: 9, area: 9, cooldown: 9, when: Clock(2), {filter}, effects: [Damage(1)])}}"#
        );
        for tape in tapes(3.0, &duel(&me, "", &others)) {
            assert_in(tape.hits_on(target)[0].0, 2.0..=2.2);
            assert_eq!(tape.hits_on("ox").len() + tape.hits_on("bird").len(), 1);
        }
    }
}

#[test]
fn the_explanation_gives_a_score_or_the_reason_for_none() {
    let ability = |name: &str, fields: &str| format!(r#""{name}": (cooldown: 9, effects: [Damage(7)], {fields}),"#);
    let cases = [
        ("a", "target: Enemy, range: 9, weight: 2", Ok(14)),
        ("b", "target: Enemy, range: 1", Err("out of range")),
        ("c", "target: Enemy, min_range: 7, range: 9", Err("too near")),
        ("d", "target: Enemy, range: 9, weight: 0", Err("used only by order")),
        ("e", "target: Enemy, range: 9, when: Hit", Err("its `when` does not hold")),
        ("f", r#"target: Enemy, range: 9, only: ["air"]"#, Err("no target with the right tags")),
        ("g", "target: Friend, range: 9", Err("no target")),
        ("h", "target: Own", Err("it would have no effect")),
    ];
    let all: String = cases.iter().map(|(name, fields, _)| ability(name, fields)).collect();
    // It never gets to face its target.
    let me = format!("speed: 0, retarget_speed: 1, abilities: {{{all}}}");
    let fields =
        duel(&me, "", &one("ox", "b", "ox", (10.0, 10.0))).replace("at: (5, 10),", "at: (5, 10), facing: (0, 10),");
    let tape = Tape::of(&load(&fields), 1, 1.0);
    assert!(tape.one("me", 0.0).facing == [-1.0, 0.0] && tape.uses().is_empty());
    let why = tape.arena.ai().explain(tape.one("me", 0.0).id, tape.arena.terrain()).unwrap();
    let found: Vec<_> = why.abilities.iter().map(|it| it.score.map(|score| score.round() as u32)).collect();
    assert_eq!(found, cases.map(|case| case.2));
}

#[test]
fn an_order_has_each_who_can_use_it_once() {
    let fields = r#"map: Open(40, 20), species: {"ox": (health: 7),
        "me": (abilities: {"it": (target: Enemy, range: 3, cooldown: 0.1, weight: 0, effects: [Damage(7)])})},
        squads: [(name: "me", team: "a", species: "me", count: 2, at: (5, 10)), (name: "other", team: "a", species: "walker", at: (5, 14)),
            (name: "oxen", team: "b", species: "ox", count: 5, at: (25, 10), stance: Passive)]"#;
    for mut tape in tapes(0.0, fields) {
        let ai = tape.arena.ai();
        let (all, others) = ([ai.squad("me"), ai.squad("other")].concat(), ai.squad("other").to_vec());
        let order = || r#"Use(ability: "it", squad: "oxen")"#.parse::<Order>().unwrap();
        tape.arena.apply(Command::order(&all, order())).unwrap();
        tape.play(10.0);
        tape.arena.apply(Command::order(&others, order())).unwrap();
        tape.play(1.0);
        assert_eq!(tape.uses().len(), 2);
        assert!(tape.one("other", 11.0).at == [5.0, 14.0] && tape.ends() == ["done", "unable"], "{:?}", tape.ends());
    }
}

#[test]
fn breeders_of_breeders_stop_at_the_limit_of_their_squad() {
    for (limit, most) in [("", 200), ("up_to: 9", 9)] {
        let me = format!(
            r#"radius: 0.1, abilities: {{"it": (target: Own, cooldown: 0, effects: [Spawn("me", {limit}), Spawn("me", {limit})])}}"#
        );
        let tape = Tape::of(&load(&duel(&me, "", "")), 1, 2.0);
        assert_eq!(tape.frames.iter().map(Vec::len).max(), Some(most));
        let last = &tape.frames[60];
        assert!((0..most).all(|a| (0..a).all(|b| distance(last[a].at, last[b].at) > 0.15)));
    }
}

const MENAGERIE: &str = r#"include: ["bestiary.ron"], map: Open(34, 20), squads: [
    (name: "brood", team: "a", species: "queen", at: (8, 10), stance: Aggressive),
    (name: "cats", team: "a", species: "pouncer", count: 3, at: (5, 5), script: [AttackMove(to: (25, 10))]),
    (name: "bombs", team: "a", species: "bomber", count: 3, at: (3, 15), script: [AttackMove(to: (25, 10))]),
    (name: "men", team: "b", species: "ranger", count: 12, at: (24, 10), script: [AttackMove(to: (8, 10))]),
    (name: "medics", team: "b", species: "medic", count: 3, at: (29, 10), script: [Follow(squad: "men")]),
]"#;

pub fn menagerie(change: impl Fn(&str) -> String) -> critters::Scenario {
    let mut loader = Loader::in_memory();
    loader
        .add("bestiary.ron", change(include_str!("../../data/bestiary.ron")))
        .add("it.ron", format!("Scenario({MENAGERIE})"));
    loader.scenario("it.ron").unwrap()
}

#[test]
fn a_save_on_any_tick_goes_on_the_same() {
    let (mut arena, mut seen) = (Arena::new(&menagerie(str::to_owned), 1).unwrap(), Vec::new());
    for _ in 0..300 {
        let mut loaded = Arena::from_bytes(&arena.to_bytes(), &Settings::default()).unwrap();
        for _ in 0..2 {
            arena.tick();
            loaded.tick();
            seen.extend(arena.events().iter().filter_map(|event| match event {
                ArenaEvent::Combat(Outcome::Affected { effect, .. }) => {
                    Some(std::mem::discriminant::<AbilityEffect>(effect))
                }
                _ => None,
            }));
        }
        assert_eq!(loaded.hash(), arena.hash(), "at tick {}", arena.ticks());
    }
    assert!(seen.into_iter().collect::<std::collections::HashSet<_>>().len() >= 5);
}

#[test]
fn a_reload_keeps_cooldowns_and_the_spawned() {
    let mut tape = Tape::of(&menagerie(str::to_owned), 1, 5.0);
    let state = |arena: &Arena| {
        let brood = arena.ai().squad("brood");
        let species: Vec<_> =
            brood.iter().map(|id| arena.species_of(arena.fighter(*id).unwrap()).unwrap().0.to_owned()).collect();
        (species, arena.ai().abilities(brood[0]).find(|it| it.name == "breed").unwrap().ready_in.unwrap())
    };
    let before = state(&tape.arena);
    // These move the numbers of every species, and of the queen's abilities.
    let added = r#""a": (target: Own, cooldown: 1, effects: [Heal(1)]), "breed":"#;
    let edited =
        menagerie(|text| text.replace(r#""breed":"#, added).replace(r#""wolf": ("#, r#""ant": (), "wolf": ("#));
    tape.arena.apply(Command::reload(edited)).unwrap();
    assert!(before.0.contains(&"grub".to_owned()) && before.1 > 1.0 && state(&tape.arena) == before, "{before:?}");
    tape.play(5.0);
}

#[test]
fn mistakes_are_named_with_their_place() {
    let able = |fields: &str| format!(r#"abilities: {{"it": (target: Enemy, cooldown: 1, {fields})}}"#);
    for (me, script, marked, advice) in [
        (r#"prefers: {"aer": 2}"#.to_owned(), "", r#""aer""#, "no tag `aer`\n.*did you mean `air`"),
        (r#"against: {"air": -2}"#.to_owned(), "", "-2", "from 0 to 100"),
        (able(r#"only: ["brid"], effects: [Die]"#), "", r#""brid""#, "did you mean `bird`"),
        (able("effects: [Die, Damge(3)]"), "", "Damge", "no effect `Damge`\n.*did you mean `Damage`"),
        (able(r#"effects: [Spawn("oxx")]"#), "", r#""oxx""#, "no species `oxx`\n.*did you mean `ox`"),
        (able(r#"effects: [Spawn("ox", up_to: 99999)]"#), "", "99999", "from 1 to 10000"),
        (able("effects: [Die, Stun(-1)]"), "", "Stun(-1)", "from 0 to 3600"),
        (able(r#"effects: [Custom("hex")]"#), "", "Custom", "harm: 20"),
        (able("effects: [], range: 1"), "", "[], range", "needs at least one effect"),
        (able("effects: [Die], lasts: 77"), "", "77", "needs an `area`"),
        (able("effects: [Die], min_range: 77"), "", "77", "from 0 to 0"),
        (able("effects: [Die], when: HealthBelow(77)"), "", "77", "from 0 to 1"),
        (able(r#"effects: [Die], when: At(around: "den", radius: 1)"#), "", r#""den""#, "no place `den`"),
        (able("effects: [Die]"), r#"Use(ability: "ot")"#, r#""ot""#, "did you mean `it`"),
    ] {
        let fields = duel(&me, script, "");
        let found = loader(&fields).scenario("case.ron").unwrap_err().to_string();
        let text = format!("Scenario(include: [\"cast.ron\"], {fields})");
        let (line, column) = (1..).zip(text.lines()).find_map(|(nth, it)| Some((nth, it.find(marked)? + 1))).unwrap();
        assert!(
            found.starts_with(&format!("case.ron:{line}:{column}: error")) && found.matches("error").count() == 1,
            "{found}"
        );
        assert!(advice.split("\n.*").all(|part| found.contains(part)), "{found}");
    }
}

#[test]
fn what_only_a_game_can_perform_is_warned_of_without_one() {
    let me = r#"goals: {"dig": (), "attack": ()}, abilities: {"it": (target: Own, cooldown: 1, effects: [Custom("hex", help: 1)])}"#;
    let script = r#"Goal(kind: "dig", place: (3, 3)), Goal(kind: "face", place: (3, 3))"#;
    let mut loader = loader(&format!(r#"goal_kinds: ["dig"], {}"#, duel(me, script, "")));
    loader.scenario("case.ron").unwrap();
    assert_eq!(loader.warnings().to_string(), "");
    loader.without_a_game().scenario("case.ron").unwrap();
    let found = loader.warnings().to_string();
    let counts =
        ["warning", "perform the goal kind `dig`", "perform the effect `hex`"].map(|it| found.matches(it).count());
    assert_eq!(counts, [3, 2, 1], "{found}");
}
