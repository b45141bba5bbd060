//! The ways in which units let their player down in shipped games: choosing, fighting and fleeing.

use crate::tape::{assert_in, distance, meets, rows, tapes};

#[test]
fn between_two_equal_enemies_it_switches_at_most_once_before_a_kill() {
    for species in ["biter", "shooter"] {
        let world = format!(
            r#"map: Open(30, 20), squads: [
                (name: "it", team: "a", species: "{species}", at: (15, 10)),
                (name: "left", team: "b", species: "stump", at: (7, 10)),
                (name: "right", team: "b", species: "stump", at: (23, 10)),
            ]"#
        );
        for tape in tapes(8.0, &world) {
            let killed = tape.frames.iter().find(|frame| frame.len() < 3).expect("a kill")[0].time;
            let mut targets: Vec<_> =
                tape.track("it").filter(|pose| pose.time < killed).filter_map(|pose| pose.target).collect();
            targets.dedup();
            assert!(targets.len() <= 2, "{targets:?}");
        }
    }
}

#[test]
fn an_enemy_on_the_edge_of_a_range_causes_no_flicker() {
    // The edges of sight, of the leash, and of the weapon.
    for (species, script, edge) in [
        ("turret", "", 17.0),
        ("walker", "", 17.0),
        ("biter", "", 17.0),
        ("biter", "Leash(radius: 5), Hold", 11.0),
        ("shooter", "Leash(radius: 3), Hold", 14.7),
        ("shooter", "", 11.7),
    ] {
        let (near, far) = (edge - 0.3, edge + 0.3);
        meets(&format!(
            r#"map: Open(40, 11), species: {{"tease": (extends: "turret", speed: 2, wander: 0)}}, squads: [
                (name: "it", team: "a", species: "{species}", at: (5, 5), script: [{script}]),
                (name: "tease", team: "b", species: "tease", at: ({far}, 5), stance: Passive,
                 script: [Loop([Move(to: ({near}, 5)), Move(to: ({far}, 5))])]),
            ], expect: [NoDithering(squad: "it", for: 15)]"#
        ));
    }
}

#[test]
fn it_switches_to_a_far_better_item_that_appears() {
    // The thief takes the herb at once, and it grows back while the hurt creature is on its way to the boost.
    let world = r#"map: Open(30, 11), neutral: [("a", "b")], species: {"slow": (speed: 2)},
        items: [(at: (16, 5), effect: Boost(speed: 1.5, seconds: 5)), (at: (5, 9), effect: Heal(50), respawn: 2)],
        squads: [
            (name: "it", team: "a", species: "slow", at: (5, 5), health_share: 0.2),
            (name: "thief", team: "b", species: "runner", at: (5, 9), stance: Passive, script: [Get(item: "heal"), Move(to: (29, 10))]),
        ]"#;
    for tape in tapes(8.0, world) {
        assert_eq!(tape.one("it", 1.5).goal, "get_item");
        assert_ne!(tape.one("it", 1.5).target, tape.one("it", 2.8).target);
        let healed = tape.first("it", |pose| pose.health > 20.0).time;
        assert!(tape.track("it").all(|pose| pose.time > healed || pose.at[0] < 12.0));
    }
}

#[test]
fn two_hundred_biters_ordered_across_water_fail_once_and_rest() {
    let row = r#""..............................~~~.......","#;
    for order in [r#"Attack(squad: "foe")"#, "AttackMove(to: (36, 12))", "Move(to: (36, 12))"] {
        let world = format!(
            r#"map: Rows([{}]), squads: [
                (name: "biters", team: "a", species: "biter", count: 200, at: (12, 12), script: [{order}]),
                (name: "foe", team: "b", species: "stump", at: (36, 12)),
            ]"#,
            row.repeat(24)
        );
        for tape in tapes(40.0, &world) {
            assert_eq!(tape.ends(), ["unreachable"], "{order}");
            let restless = tape.squad("biters", 40.0).iter().filter(|pose| pose.goal != "idle").count();
            assert_eq!(restless, 0, "{order}");
        }
    }
}

#[test]
fn an_exposed_enemy_beats_a_nearer_one_behind_a_wall() {
    // It has seen the nearer one go behind the wall.
    let world = r#"map: Rows([
        "................", "................", "......#.........", "......#.........", "......#.........", "................",
    ]), squads: [
        (name: "it", team: "a", species: "shooter", at: (4.5, 3.5), script: [Stance(Passive), Wait(1.5), Stance(Defensive)]),
        (name: "hidden", team: "b", species: "runner", at: (5.5, 0.5), stance: Passive, script: [Wait(0.4), Move(to: (7.5, 3.5))]),
        (name: "exposed", team: "b", species: "rock", at: (0.5, 0.5)),
    ]"#;
    for tape in tapes(4.0, world) {
        assert!(tape.track("it").all(|pose| pose.time < 1.6 || pose.target == Some(tape.one("exposed", 0.0).id)));
    }
}

#[test]
fn a_shooter_in_a_chase_fires_whenever_it_can() {
    let world = r#"map: Open(60, 9), species: {"prey": (extends: "runner", speed: 2.5)}, squads: [
        (name: "it", team: "a", species: "shooter", at: (2, 4), script: [Attack(squad: "prey")]),
        (name: "prey", team: "b", species: "prey", at: (7, 4), stance: Passive, script: [Move(to: (58, 4))]),
    ]"#;
    tapes(15.0, world).for_each(|tape| assert_in(tape.shots("it").len() as f32, 25.0..=30.0));
}

#[test]
fn flight_takes_the_side_exit_and_not_the_corner() {
    meets(
        r#"map: Rows([
        "..........................",
        "..........................",
        "..........................",
        "..........................",
        "..........................",
        "..........................",
        "~###############..########",
        "~###############..########",
        "......................####",
        "......................####",
    ]), species: {"slow": (extends: "biter", speed: 3)}, squads: [
        (name: "prey", team: "a", species: "walker", at: (14, 9)),
        (name: "hunter", team: "b", species: "slow", at: (6, 9), stance: Aggressive),
    ], expect: [Visits(squad: "prey", route: [(17, 6)], within: 1.5, by: 5), Never(squad: "prey", that: Hit, for: 4)]"#,
    );
}

#[test]
fn flight_does_not_lead_through_another_threat() {
    meets(
        r#"map: Open(50, 40), species: {"slow": (extends: "biter", speed: 3)}, squads: [
        (name: "prey", team: "a", species: "walker", at: (25, 20)),
        (name: "hunter", team: "b", species: "slow", at: (19, 20), stance: Aggressive),
        (name: "guns", team: "b", species: "turret", at: (35, 20)),
    ], expect: [Pursues(squad: "prey", goal: "avoid", by: 1), Never(squad: "prey", that: Hit, for: 4)]"#,
    );
}

#[test]
fn sealed_in_it_fights() {
    let world = r#"map: Open(3, 3), species: {"coward": (extends: "biter", boldness: 0), "ox": (extends: "biter", health: 1000, weapon: (damage: 3))}, squads: [
        (name: "it", team: "a", species: "coward", at: (0.5, 0.5), health_share: 0.4),
        (name: "ox", team: "b", species: "ox", at: (2, 2)),
    ]"#;
    tapes(6.0, world).for_each(|tape| assert_in(tape.shots("it").len() as f32, 4.0..=12.0));
}

#[test]
fn shot_from_beyond_its_sight_it_responds() {
    for (species, stance, goal) in
        [("walker", "Defensive", "avoid"), ("biter", "Aggressive", "attack"), ("biter", "Defensive", "avoid")]
    {
        meets(&format!(
            r#"map: Open(60, 21), species: {{"sniper": (extends: "turret", sight: 25, weapon: (range: 24))}}, squads: [
                (name: "it", team: "a", species: "{species}", at: (30, 10), stance: {stance}),
                (name: "sniper", team: "b", species: "sniper", at: (52, 10)),
            ], expect: [
                Pursues(squad: "it", goal: "{goal}", by: 1),
                Eventually(squad: "it", that: Not(At(around: (30, 10), radius: 2)), by: 2),
            ]"#
        ));
    }
}

#[test]
fn hold_fire_stops_the_shooting_and_an_explicit_attack_still_works() {
    let world = r#"map: Open(20, 10), squads: [
        (name: "it", team: "a", species: "shooter", count: 3, at: (5, 5)),
        (name: "foe", team: "b", species: "rock", at: (10, 5)),
    ], timeline: [(time: 2, squad: "it", order: Stance(HoldFire)), (time: 5, squad: "it", order: Attack(squad: "foe"))]"#;
    for tape in tapes(7.0, world) {
        let fired = |from: f32, to: f32| tape.shots("it").iter().any(|time| (from..to).contains(time));
        assert_eq!([fired(0.0, 2.0), fired(2.0, 5.0), fired(5.0, 7.0)], [true, false, true]);
    }
}

#[test]
fn a_pursuer_goes_to_the_last_seen_point_whichever_way_the_target_turned() {
    let world = |y: f32| {
        // A hunter gives up a place that it cannot reach, so there is a way round the door.
        let map = rows(24, 30, |x, y| if x == 14 && y != 9 && y != 29 { '#' } else { '.' });
        format!(
            r#"{map},
            doors: {{"door": (from: (14, 9), open: true)}}, timeline: [(time: 0.7, close: "door")], squads: [
                (name: "it", team: "a", species: "biter", at: (3, 9.5), stance: Aggressive),
                (name: "prey", team: "b", species: "runner", at: (12, 9.5), stance: Passive, script: [Move(to: (17, 9.5)), Wait(0.3), Move(to: (15.5, {y}))]),
            ]"#
        )
    };
    for (north, south) in tapes(4.0, &world(0.5)).zip(tapes(4.0, &world(18.5))) {
        assert!(north.track("it").zip(south.track("it")).all(|(a, b)| a.at == b.at));
        assert!(north.track("it").any(|pose| pose.at[1] > 18.0));
    }
}

#[test]
fn an_ambush_hides_all_but_one_and_holds_fire_until_the_zone_is_entered() {
    use critters::Line;
    let world = r#"map: Rows([
        "..............................",
        "..............................",
        "..............................",
        "............######............",
        "..............................",
        "..............................",
        "..............................",
        "..............................",
        "..............................",
        "..............................",
    ]), squads: [
        (name: "it", team: "a", species: "shooter", count: 5, at: (4, 2), script: [Run("ambush", {"hide": (15, 2), "zone": (15, 8), "radius": 3})]),
        (name: "prey", team: "b", species: "plodder", at: (29, 8), stance: Passive, script: [Wait(7), Move(to: (15, 8))]),
    ]"#;
    for tape in tapes(30.0, world) {
        let exposed = |time: f32| {
            tape.squad("it", time)
                .iter()
                .filter(|pose| tape.arena.terrain().can_see(Line::new([15.0, 8.0], pose.at)))
                .count()
        };
        assert_eq!([exposed(7.0), exposed(30.0)], [1, 1]);
        assert!(tape.shots("it")[0] >= tape.first("prey", |pose| pose.at[0] <= 18.0).time);
        assert!(tape.squad("prey", 30.0).is_empty());
        assert!(
            tape.squad("it", 0.0)
                .iter()
                .all(|one| tape.track("it").any(|pose| pose.id == one.id && pose.goal == "attack"))
        );
    }
}

#[test]
fn a_death_between_click_and_tick_ends_the_order_once() {
    use critters::{Ai, Event, Failure, Grid, Order, Team};
    let (grid, scenario) = (Grid::from_rows(["............"; 6]).unwrap(), crate::tape::load("map: Open(1, 1)"));
    // Two recipients, and their target.
    for (killed, expected) in [(&[2][..], Some(None)), (&[0, 1], Some(Some(Failure::Died))), (&[0], None)] {
        let mut ai = Ai::new(scenario.bestiary().clone(), 1);
        let ids = [(0, 1.0), (0, 2.0), (1, 9.0)]
            .map(|(team, x)| ai.add_creature("biter", Team::new(team), [x, 3.0]).unwrap());
        ai.order(&ids[..2], Order::attack(ids[2])).unwrap();
        killed.iter().for_each(|nth| ai.remove(ids[*nth]).unwrap());
        // The newcomer may get the row of a dead one, and must not get its orders or its enemies.
        let newcomer = ai.add_creature("walker", Team::new(0), [5.0, 1.0]).unwrap();
        let mut ends = Vec::new();
        for _ in 0..10 {
            ai.tick(&grid);
            ends.extend(ai.events().iter().filter_map(|event| match event {
                Event::OrderDone { .. } => Some(None),
                Event::OrderFailed { reason, .. } => Some(Some(*reason)),
                _ => None,
            }));
            assert!(ai.intents().all(|(id, intent)| id == ids[2] || intent.target() != Some(newcomer)));
        }
        assert_eq!(ends, Vec::from_iter(expected), "{killed:?}");
        assert_eq!(ai.orders(newcomer).count(), 0);
        assert!(killed.iter().all(|nth| ai.explain(ids[*nth], &grid).is_err()));
    }
}

#[test]
fn five_want_one_item_and_one_goes_each_time() {
    let world = r#"map: Open(20, 12), items: [(at: (12, 6), effect: Heal(50), respawn: 4)],
        squads: [(name: "hurt", team: "a", species: "walker", count: 5, at: (5, 6), health_share: 0.5)]"#;
    for tape in tapes(34.0, world) {
        assert!(tape.frames.iter().all(|frame| frame.iter().filter(|pose| pose.goal == "get_item").count() <= 1));
        assert_eq!(tape.pickups().len(), 5);
        assert!(tape.squad("hurt", 34.0).iter().all(|pose| pose.health == 100.0));
    }
}

#[test]
fn a_claim_ends_when_its_holder_is_called_away() {
    let world = r#"map: Open(30, 12), items: [(at: (12, 6), effect: Heal(50))], squads: [
        (name: "near", team: "a", species: "walker", at: (6, 6), health_share: 0.5),
        (name: "far", team: "a", species: "walker", at: (22, 6), health_share: 0.5, script: [Stance(Passive), Wait(0.4), Stance(Defensive)]),
    ], timeline: [(time: 0.8, squad: "near", order: [Move(to: (1, 1)), Stance(Passive)])]"#;
    for tape in tapes(6.0, world) {
        assert_eq!((&*tape.one("near", 0.7).goal, &*tape.one("far", 0.7).goal), ("get_item", "idle"));
        assert_eq!(tape.one("far", 6.0).health, 100.0);
        assert_in(distance(tape.one("near", 6.0).at, [1.0, 1.0]), 0.0..=0.5);
    }
}
