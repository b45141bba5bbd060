//! Each kind of expectation can be met and can be missed, and the shipped scenarios meet theirs.

use critters::{Arena, Loader};

/// The ant walks east over a crumb. The wolf lies still for three seconds, and then kills the lamb beside it.
const WORLD: &str = r#"
    map: Rows(["....................", "....................", "~###################", "....................", "...................."]),
    species: {"meek": (health: 10, wander: 0), "wolf": (weapon: (damage: 10, cooldown: 1, range: 1))},
    items: [(at: (6, 1), effect: Carry)],
    allies: [("ants", "wolves")],
    squads: [
        (name: "ant", team: "ants", species: "meek", at: (1, 1), script: [Get(item: "carry"), Move(to: (18, 1))]),
        (name: "wolf", team: "wolves", species: "wolf", at: (2, 4), stance: Passive, script: [Wait(3), Attack(squad: "lamb")]),
        (name: "lamb", team: "lambs", species: "meek", at: (3.5, 4), stance: Passive),
    ],"#;

fn judge(world: &str, expectation: &str) -> Result<(), critters::Miss> {
    let scenario =
        Loader::in_memory().add("a.ron", format!("({world} expect: [{expectation}])")).scenario("a.ron").unwrap();
    Arena::new(&scenario, 1).unwrap().judge().remove(0)
}

#[test]
fn each_kind_tells_a_hit_from_a_miss() {
    for (pattern, met, missed, why) in [
        (r#"Dies(squad: "lamb", by: ?)"#, "5", "2", "1 of `lamb` live"),
        (r#"Survives(squad: "lamb", for: ?)"#, "2", "5", "0 of `lamb` live"),
        (r#"Survives(squad: "lamb", after: ?, for: 1)"#, "1", "3", "0 of `lamb` live"),
        (r#"Arrives(squad: "ant", at: (18, 1), within: 1, by: ?)"#, "9", "2", "away"),
        (r#"Arrives(squad: ?, at: (3, 4), after: 6, by: 7)"#, r#""wolf""#, r#""lamb""#, "0 of `lamb` live"),
        (r#"Visits(squad: "ant", route: ?, within: 1, by: 9)"#, "[(6, 1), (15, 1)]", "[(15, 1), (6, 1)]", "1 of 2"),
        (r#"StaysIn(squad: "ant", around: ?, radius: 2, for: 9)"#, "[(1, 1), (18, 1)]", "(1, 1)", "away"),
        (r#"HoldsFire(squad: "wolf", until: Clock(?))"#, "2", "9", "fired"),
        (r#"Pursues(squad: "wolf", goal: ?, by: 9)"#, r#""attack""#, r#""avoid""#, "`avoid`"),
        (r#"PicksUp(squad: "ant", count: ?, by: 9)"#, "1", "2", "picked up 1"),
        (r#"Eventually(squad: ?, that: Carrying, by: 9)"#, r#""ant""#, r#""wolf""#, "has not held"),
        (r#"Never(squad: ?, that: Lost(1), for: 9)"#, r#""ant""#, r#""lamb""#, "holds"),
    ] {
        assert_eq!(judge(WORLD, &pattern.replace('?', met)), Ok(()), "{pattern}");
        let miss = judge(WORLD, &pattern.replace('?', missed)).expect_err(pattern);
        assert!(miss.to_string().contains(why), "{pattern}: {miss}");
    }
    assert!((3.0..4.0).contains(&judge(WORLD, r#"Survives(squad: "lamb")"#).unwrap_err().time()));
    assert!(judge(WORLD, r#"Wins(team: "wolves", by: 2)"#).is_err());
    assert_eq!(judge(WORLD, r#"Wins(team: "wolves", by: 9)"#), Ok(()));
}

#[test]
fn a_blocked_creature_is_stuck_and_a_resting_follower_is_not() {
    let world = r#"map: Rows(["............"]), species: {"ant": (), "rock": (speed: 0, radius: 0.45)}, squads: [
        (name: "rock", team: "a", species: "rock", at: (6.5, 0.5)),
        (name: "ant", team: "a", species: "ant", at: (1.5, 0.5), script: [?]),
    ],"#;
    let miss = judge(&world.replace('?', "Move(to: (10.5, 0.5))"), "NeverStuck(for: 20)").unwrap_err();
    assert!(miss.to_string().contains("`ant` is stuck"), "{miss}");
    assert_eq!(judge(&world.replace('?', r#"Follow(squad: "rock")"#), "NeverStuck(for: 20)"), Ok(()));
}

#[test]
fn a_creature_without_margin_or_hold_dithers_between_two_circling_enemies() {
    let world = r#"map: Open(20, 20), species: {
        "gun": (speed: 0, tactics: [Judgement], ?, weapon: (damage: 0, cooldown: 1, range: 9)),
        "fly": (speed: 8, wander: 0),
    }, squads: [
        (name: "gun", team: "a", species: "gun", at: (10, 10)),
        (name: "a", team: "b", species: "fly", at: (6, 10), stance: Passive, script: [Loop([Move(to: (7, 10)), Move(to: (6, 10))])]),
        (name: "b", team: "b", species: "fly", at: (13.5, 10), stance: Passive),
    ],"#;
    let miss = judge(&world.replace('?', "margin: 0, hold: 0"), r#"NoDithering(squad: "gun", for: 10)"#).unwrap_err();
    assert!(miss.to_string().contains("two targets of `attack`"), "{miss}");
    assert_eq!(judge(&world.replace('?', "margin: 0.5"), r#"NoDithering(squad: "gun", for: 10)"#), Ok(()));
}

#[test]
#[cfg(feature = "tiled")]
fn the_shipped_scenarios_meet_their_expectations() {
    /// As `critters test` plays by default.
    const SEEDS: u16 = 20;
    let mut failures = Vec::new();
    for path in Loader::embedded_scenarios() {
        let scenario = Loader::embedded().scenario(path).unwrap();
        assert!(!scenario.expectations().is_empty(), "{path} expects nothing");
        let runs: Vec<_> =
            (1..=SEEDS).map(|seed| (seed, Arena::new(&scenario, seed.into()).unwrap().judge())).collect();
        for (nth, expectation) in scenario.expectations().iter().enumerate() {
            let misses: Vec<_> =
                runs.iter().filter_map(|(seed, verdicts)| Some((seed, verdicts[nth].as_ref().err()?))).collect();
            if f32::from(SEEDS - misses.len() as u16) / f32::from(SEEDS) < expectation.rate() {
                failures.push(format!(
                    "{}: {expectation} missed {} times, first {:?}",
                    expectation.origin(),
                    misses.len(),
                    misses[0]
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn events_are_counted_and_put_in_order() {
    let cases = [
        (r#"Happens(Signal("a"), at_least: 2, at_most: 2, by: 5)"#, ""),
        (r#"Happens(Signal("a"), at_most: 1, by: 5)"#, "it has happened 2 times"),
        (r#"Happens(Signal("a"), at_least: 2, after: 2, by: 5)"#, "it has happened 1 time"),
        (r#"Happens(Signal("bell"), at_least: 1, at_most: 1, by: 5)"#, ""),
        (r#"Happens(Hit("stump"), at_least: 3, at_most: 3, by: 9)"#, ""),
        (r#"Happens(Failure("me"), at_least: 1, at_most: 1, by: 9)"#, ""),
        (r#"Happens(Holds("me", Clock(1)), at_least: 1, at_most: 1, by: 5)"#, ""),
        (r#"Uses(squad: "me", ability: "zap", at_least: 4, by: 9)"#, "it has happened 3 times"),
        (r#"InOrder([Signal("a"), Say("b"), Signal("a"), Use("me", "zap"), Death("stump")], by: 9)"#, ""),
        (
            r#"InOrder([Say("b"), Signal("a")], by: 9)"#,
            r#"event 2 came before event 1: `Signal("a")` before `Say("b")`"#,
        ),
        (
            r#"InOrder([Signal("a"), Signal("a"), Signal("a")], by: 9)"#,
            r#"2 of 3 events have come, and `Signal("a")` is next"#,
        ),
    ];
    let scenario = crate::tape::load(&format!(
        r#"map: Open(20, 10), timeline: [(time: 1, signal: "bell")],
        species: {{"witch": (abilities: {{"zap": (target: Enemy, range: 9, cooldown: 0.5, effects: [Damage(10)])}})}},
        squads: [
            (name: "me", team: "a", species: "witch", at: (5, 5), stance: Passive, script: [
                Move(to: Noise), Signal("a"), Wait(1), Say("b"), Wait(2), Signal("a"), Stance(Aggressive), Attack(),
            ]),
            (name: "stump", team: "b", species: "stump", at: (9, 5)),
        ], expect: [{}]"#,
        cases.map(|(expectation, _)| expectation).join(", ")
    ));
    for (verdict, (expectation, wanted)) in critters::Arena::new(&scenario, 1).unwrap().judge().into_iter().zip(cases) {
        assert_eq!(verdict.err().map(|miss| miss.to_string()).unwrap_or_default(), wanted, "{expectation}");
    }
}

#[test]
fn a_team_wins_while_its_allies_live() {
    crate::tape::meets(
        r#"map: Open(20, 10), allies: [("town", "dogs")],
        species: {"biter": (weapon: (damage: 50, cooldown: 0.5, range: 0.3)), "prey": (speed: 0)},
        squads: [(name: "men", team: "town", species: "biter", at: (3, 4)), (name: "dogs", team: "dogs", species: "biter", at: (3, 6)),
                 (name: "prey", team: "wild", species: "prey", at: (8, 5))],
        expect: [Dies(squad: "prey", by: 10), Wins(team: "town", by: 10)]"#,
    );
}

#[test]
fn a_neutral_team_does_not_win_by_looking_on() {
    let scenario = crate::tape::load(
        r#"map: Open(20, 10), neutral: [("deer", "a"), ("deer", "b")], squads: [
            (name: "deer", team: "deer", species: "walker", at: (3, 3)), (name: "a", team: "a", species: "walker", at: (9, 3)),
            (name: "b", team: "b", species: "walker", at: (15, 3)),
        ], expect: [Wins(team: "deer", by: 1)]"#,
    );
    let mut arena = critters::Arena::new(&scenario, 1).unwrap();
    assert!(arena.judge()[0].is_err() && arena.winner().is_none());
}
