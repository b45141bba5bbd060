//! The steps that move creatures, the standard behaviours' parameters, and items.

use crate::tape::{Tape, assert_in, distance, meets, tapes};

/// A creature at (10, 15), and a friend who walks from (20, 15) to (40, 15) after 4 seconds.
fn with_friend(seconds: f32, script: &str) -> impl Iterator<Item = Tape> + use<> {
    let world = format!(
        r#"map: Open(60, 30), species: {{"slow": (speed: 2, wander: 0)}}, items: [(name: "egg", at: (10, 25), effect: Carry)], squads: [
            (name: "it", team: "a", species: "walker", at: (10, 15), script: [{script}]),
            (name: "friend", team: "a", species: "slow", at: (20, 15), script: [Wait(4), Move(to: (40, 15)), Hold]),
        ]"#
    );
    tapes(seconds, &world)
}

fn gap(tape: &Tape, time: f32) -> f32 {
    distance(tape.one("it", time).at, tape.one("friend", time).at)
}

#[test]
fn a_follower_stops_at_its_distance_and_sets_off_again() {
    for tape in with_friend(17.0, r#"Follow(squad: "friend", distance: 4)"#) {
        for time in [4.0, 9.0, 17.0] {
            assert_in(gap(&tape, time), 2.5..=5.0);
        }
        assert_eq!(tape.one("it", 17.0).speed, 0.0);
        assert!(tape.ends().is_empty());
    }
}

#[test]
fn keep_backs_off_and_closes_in_to_stay_within_its_tolerance() {
    for tape in with_friend(17.0, r#"Keep(squad: "friend", distance: 14, tolerance: 0.5)"#) {
        assert_in(gap(&tape, 4.0), 13.5..=14.5);
        assert_in(gap(&tape, 9.0), 13.0..=15.5);
        assert_in(gap(&tape, 17.0), 13.5..=14.5);
    }
}

#[test]
fn go_to_ends_beside_a_creature_an_item_or_a_place() {
    for (target, at) in
        [(r#"squad: "friend""#, [20.0, 15.0]), (r#"item: "egg""#, [10.0, 25.0]), ("place: (3, 8)", [3.0, 8.0])]
    {
        for tape in with_friend(4.0, &format!("GoTo({target}, distance: 2)")) {
            assert_in(distance(tape.one("it", 4.0).at, at), 1.0..=2.0);
            assert_eq!((tape.ends(), tape.pickups().len()), (vec!["done".to_owned()], 0));
        }
    }
}

#[test]
fn flee_ends_at_its_distance() {
    for tape in with_friend(4.0, r#"Flee(squad: "friend", distance: 15)"#) {
        assert_in(gap(&tape, 4.0), 15.0..=17.0);
        assert_eq!(tape.ends(), ["done"]);
    }
}

#[test]
fn face_turns_on_the_spot() {
    for tape in with_friend(2.0, r#"Face(squad: "friend"), Wait(1), Face(item: "egg")"#) {
        assert!(tape.one("it", 0.9).facing[0] > 0.99 && tape.one("it", 2.0).facing[1] > 0.99);
        assert_eq!((tape.one("it", 2.0).at, tape.ends()), ([10.0, 15.0], vec!["done".to_owned()]));
    }
}

#[test]
fn wandering_stays_in_its_area_and_changes_course_at_its_interval() {
    for tape in with_friend(40.0, "Wander(around: (10, 15), radius: 4, every: 4)") {
        assert!(tape.track("it").all(|pose| distance(pose.at, [10.0, 15.0]) < 5.0));
        assert!(tape.track("it").all(|pose| pose.time % 4.0 < 3.2 || pose.speed == 0.0));
        assert!(tape.goals("it").iter().filter(|(goal, _)| *goal == "move").count() >= 8);
    }
}

#[test]
fn a_goal_yields_to_reactions_or_not_by_its_priority() {
    for (priority, first) in [(0.01, "attack"), (50.0, "move")] {
        let world = format!(
            r#"map: Open(30, 12), squads: [
                (name: "it", team: "a", species: "biter", at: (3, 3), script: [Goal(kind: "move", place: (26, 3), priority: {priority})]),
                (name: "foe", team: "b", species: "stump", at: (6, 8)),
            ]"#
        );
        for tape in tapes(14.0, &world) {
            assert_eq!(tape.one("it", 0.7).goal, first);
            assert_eq!(tape.ends(), ["done"]);
        }
    }
}

#[test]
fn a_patrol_loops_or_goes_back_and_forth() {
    let stops = [[10.0, 5.0], [20.0, 5.0], [20.0, 12.0]];
    for (back_and_forth, expected) in [(false, [0, 1, 2, 0, 1, 2]), (true, [0, 1, 2, 1, 0, 1])] {
        let script =
            format!(r#"Run("patrol", {{"route": [(10, 5), (20, 5), (20, 12)], "back_and_forth": {back_and_forth}}})"#);
        for tape in with_friend(25.0, &script) {
            let mut visits: Vec<_> = tape
                .track("it")
                .filter_map(|pose| stops.iter().position(|stop| distance(*stop, pose.at) < 0.5))
                .collect();
            visits.dedup();
            assert_eq!(visits[..6], expected);
        }
    }
}

#[test]
fn a_patrol_pauses_at_its_arrival_distance() {
    for tape in with_friend(8.0, r#"Run("patrol", {"route": [(10, 3), (10, 27)], "pause": 2, "within": 3})"#) {
        let rest = tape.first("it", |pose| pose.time > 1.0 && pose.speed == 0.0);
        assert_in(distance(rest.at, [10.0, 3.0]), 2.5..=3.0);
        assert_in(tape.first("it", |pose| pose.time > rest.time && pose.speed > 0.0).time - rest.time, 1.8..=2.1);
    }
}

#[test]
fn a_patrol_passes_over_a_stop_that_it_cannot_reach() {
    meets(
        r#"map: Rows(["..........~~~.......", "..........~.~.......", "..........~~~.......", "...................."]),
    squads: [(name: "it", team: "a", species: "walker", count: 2, at: (2, 2), script: [Run("patrol", {"route": [(2, 2), (11.5, 1.5), (18, 2)]})])],
    expect: [Visits(squad: "it", route: [(18, 2), (2, 2), (18, 2)], within: 1, by: 25)]"#,
    );
}

#[test]
fn a_heal_is_fetched_only_while_hurt_and_never_past_full_health() {
    for (share, health) in [(1.0, 100.0), (0.9, 100.0), (0.3, 70.0)] {
        let world = format!(
            r#"map: Open(20, 9), items: [(at: (10, 4), effect: Heal(40))],
            squads: [(name: "it", team: "a", species: "walker", at: (3, 4), health_share: {share})]"#
        );
        for tape in tapes(6.0, &world) {
            assert_eq!((tape.one("it", 6.0).health.round(), tape.pickups().len()), (health, usize::from(share < 1.0)));
            assert_in(distance(tape.one("it", 6.0).at, [3.0, 4.0]), 0.0..=0.5);
        }
    }
}

#[test]
fn a_boost_raises_speed_and_damage_for_its_time() {
    let world = r#"map: Open(60, 9), items: [(at: (3, 4), effect: Boost(speed: 2, damage: 3, seconds: 2))], squads: [
        (name: "it", team: "a", species: "shooter", at: (3, 4), script: [Get(item: "boost"), Move(to: (58, 4))]),
        (name: "foe", team: "b", species: "rock", at: (8, 7)),
    ]"#;
    for tape in tapes(5.0, world) {
        let fastest = |from: f32, to: f32| {
            tape.track("it").filter(|pose| (from..to).contains(&pose.time)).map(|pose| pose.speed).fold(0.0, f32::max)
        };
        assert_eq!([fastest(0.0, 2.0).round(), fastest(2.5, 5.0).round()], [8.0, 4.0]);
        assert!(tape.deeds.iter().any(|(_, deed)| matches!(
            deed,
            critters::ArenaEvent::Combat(critters::Outcome::Hit { damage: 15.0, .. })
        )));
    }
}

#[test]
fn an_item_is_carried_dropped_and_respawns() {
    let world = r#"map: Open(20, 9), items: [(name: "egg", at: (10, 4), effect: Carry, respawn: 6)], squads: [
        (name: "it", team: "a", species: "walker", at: (3, 4), script: [
            Get(item: "egg"), If(Carrying, [Signal("laden")]),
            Move(to: Start), Drop, If(Not(Carrying), [Signal("empty")]),
            WaitUntil(ItemWithin(item: "egg", radius: 8)), Signal("back"),
        ]),
    ]"#;
    for tape in tapes(10.0, world) {
        assert_eq!(tape.words(), "laden empty back");
        assert_in(tape.when("back") - tape.pickups()[0].0, 6.0..=6.1);
        assert_eq!(tape.arena.deliveries(tape.arena.scenario().commander()), 1);
    }
}

#[test]
fn a_squad_sent_for_items_takes_one_each() {
    let world = r#"map: Open(30, 20), squads: [(name: "it", team: "a", species: "walker", count: 5, at: (4, 10), script: [Get(item: "carry")])],
        items: [(at: (12, 10), effect: Carry), (at: (20, 3), effect: Carry), (at: (20, 17), effect: Carry)]"#;
    for tape in tapes(8.0, world) {
        assert_eq!(tape.squad("it", 1.0).iter().filter(|pose| pose.goal == "get_item").count(), 3);
        assert_eq!(tape.arena.fighters().filter(|fighter| fighter.load() == 1).count(), 3);
        assert_eq!(tape.ends(), ["done"]);
    }
}

#[test]
fn rivals_both_run_for_an_item_and_the_loser_fails() {
    let world = r#"map: Open(30, 9), items: [(at: (12, 4), effect: Carry)], squads: [
        (name: "near", team: "a", species: "walker", at: (4, 4), script: [Get(item: "carry")]),
        (name: "far", team: "b", species: "walker", at: (28, 4), script: [Get(item: "carry")]),
    ]"#;
    for tape in tapes(5.0, world) {
        assert_eq!(tape.one("far", 1.0).goal, "get_item");
        assert_eq!(tape.ends(), ["done", "no_target"]);
    }
}
