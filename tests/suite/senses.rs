//! What creatures notice, remember and pass on, and how species and individuals differ.

use crate::tape::{assert_in, distance, meets, tapes};

#[test]
fn a_chase_begins_at_sight_and_ends_at_the_give_up_range() {
    for count in [1, 3] {
        for wait in [0.0, 0.04, 0.07, 0.1, 0.14, 0.17] {
            let world = format!(
                r#"map: Open(90, 9), species: {{"wolf": (extends: "biter", sight: 6, give_up: 15, speed: 3)}}, squads: [
                    (name: "wolf", team: "a", species: "wolf", count: {count}, at: (4, 4), stance: Aggressive),
                    (name: "prey", team: "b", species: "runner", at: (13, 4), stance: Passive,
                     script: [Wait(1), Move(to: (9, 4)), Wait(0.3), Wait({wait}), Move(to: (88, 4))]),
                ]"#
            );
            for tape in tapes(10.0, &world) {
                let gap = |time: f32| {
                    let gaps =
                        tape.squad("wolf", time).into_iter().map(|wolf| distance(wolf.at, tape.one("prey", time).at));
                    gaps.fold(f32::MAX, f32::min)
                };
                let mut chase = tape.track("wolf").filter(|pose| pose.goal == "attack").map(|pose| pose.time);
                assert_in(gap(chase.next().unwrap()), 3.5..=6.0);
                assert_in(gap(chase.last().unwrap()), 14.5..=16.5);
            }
        }
    }
}

#[test]
fn a_wall_hides_an_enemy_and_water_does_not() {
    let world = |cell: char| {
        format!(
            r#"map: Rows(["....{cell}....", "....{cell}...."]), squads: [
                (name: "it", team: "a", species: "turret", at: (2, 1), script: [WaitUntil(EnemyWithin(20)), Signal("seen")]),
                (name: "foe", team: "b", species: "rock", at: (7, 1)),
            ]"#
        )
    };
    tapes(2.0, &world('#')).for_each(|tape| assert_eq!(tape.words(), ""));
    tapes(2.0, &world('~')).for_each(|tape| assert_in(tape.when("seen"), 0.0..=0.3));
}

#[test]
fn an_enemy_outside_the_field_of_view_goes_unnoticed() {
    // It comes up from behind, and crosses the edge of the cone at (19, 6).
    let world = r#"map: Open(40, 21), species: {"owl": (speed: 0, field_of_view: 90)}, squads: [
        (name: "it", team: "a", species: "owl", at: (15, 10), script: [Face(place: (30, 10)), WaitUntil(EnemyWithin(20)), Signal("seen")]),
        (name: "foe", team: "b", species: "plodder", at: (1, 6), script: [Move(to: (35, 6))]),
    ]"#;
    tapes(7.0, world).for_each(|tape| assert_in(tape.one("foe", tape.when("seen")).at[0], 19.0..=20.3));
}

#[test]
fn a_shot_is_heard_through_a_wall_within_hearing() {
    for (hearing, words) in [(12, "heard known"), (7, "")] {
        let world = format!(
            r#"map: Rows([".....#..........", ".....#.........."]), species: {{"ears": (hearing: {hearing}, alert_range: 0)}}, squads: [
                (name: "it", team: "a", species: "ears", at: (1, 1), stance: Passive,
                 script: [WaitUntil(Heard), Signal("heard"), If(EnemyIn(around: (10, 1), radius: 1), [Signal("known")])]),
                (name: "gun", team: "b", species: "turret", at: (10, 1)),
                (name: "mark", team: "c", species: "rock", at: (15, 1)),
            ]"#
        );
        tapes(2.0, &world).for_each(|tape| assert_eq!(tape.words(), words));
    }
}

#[test]
fn a_noise_carries_by_its_loudness() {
    let world = r#"map: Open(40, 5),
        squads: [(name: "it", team: "a", species: "walker", at: (2, 2), script: [Loop([WaitUntil(Heard), Signal("heard"), Wait(0.9)])])],
        timeline: [(time: 1, noise: (20, 2)), (time: 2, noise: (20, 2), loudness: 2), (time: 4, noise: (10, 2), loudness: 0.5), (time: 5, noise: (10, 2))]"#;
    for tape in tapes(7.0, world) {
        assert_eq!(tape.signals().map(|(time, _)| time.floor()).collect::<Vec<_>>(), [2.0, 5.0]);
    }
}

#[test]
fn an_alert_spreads_from_friend_to_friend_after_a_delay() {
    let world = r#"map: Open(50, 5), allies: [("a", "ally")], neutral: [("a", "stranger")],
        species: {"post": (speed: 0, sight: 5, give_up: 40, alert_delay: 1, alert_range: 7)},
        behaviours: {"cry": (params: {"word": Signal}, steps: [WaitUntil(EnemyWithin(50)), Signal("$word")])},
        squads: [
            (name: "foe", team: "b", species: "rock", at: (1, 2)),
            (name: "first", team: "a", species: "post", at: (5, 2), script: [Run("cry", {"word": "first"})]),
            (name: "second", team: "a", species: "post", at: (11, 2), script: [Run("cry", {"word": "second"})]),
            (name: "third", team: "ally", species: "post", at: (17, 2), script: [Run("cry", {"word": "third"})]),
            (name: "far", team: "a", species: "post", at: (30, 2), script: [Run("cry", {"word": "far"})]),
            (name: "stranger", team: "stranger", species: "post", at: (10, 4), script: [Run("cry", {"word": "stranger"})]),
        ]"#;
    for tape in tapes(5.0, world) {
        assert_eq!(tape.words(), "first second third");
        assert_in(tape.when("second") - tape.when("first"), 0.9..=1.35);
        assert_in(tape.when("third") - tape.when("second"), 0.9..=1.35);
    }
}

#[test]
fn it_searches_the_last_seen_place_until_it_forgets_and_goes_home() {
    // The prey runs round the corner and behind a door, which closes.
    let world = r#"map: Rows([
        "................",
        "................",
        "................",
        "................",
        "............#..#",
        "............#..#",
        "............#..#",
        "............#..#",
        "............#..#",
        "............#..#",
    ]), doors: {"door": (from: (13, 7), to: (14, 7), open: true)}, timeline: [(time: 2, close: "door")], squads: [
        (name: "it", team: "a", species: "biter", at: (3, 2), stance: Aggressive),
        (name: "prey", team: "b", species: "runner", at: (13, 2), stance: Passive, script: [Wait(0.4), Move(to: (14, 9.5))]),
    ]"#;
    for tape in tapes(13.0, world) {
        let searching: Vec<_> = tape.track("it").filter(|pose| (4.0..6.5).contains(&pose.time)).collect();
        for pose in &searching {
            assert!(pose.goal == "attack" && distance(pose.at, [13.5, 4.5]) < 5.0, "{} at {:?}", pose.goal, pose.at);
        }
        assert!(searching.iter().map(|pose| pose.speed / 30.0).sum::<f32>() > 3.0, "it stands still");
        assert_in(distance(tape.one("it", 13.0).at, [3.0, 2.0]), 0.0..=0.5);
    }
}

#[test]
fn members_differ_in_speed_by_their_variation() {
    for (variation, spread) in [(0.0, 0.0..=0.01), (0.25, 1.0..=2.0)] {
        let world = format!(
            r#"map: Open(60, 40), species: {{"it": (extends: "plodder", variation: (speed: {variation}))}},
            squads: [(name: "it", team: "a", species: "it", count: 16, at: (8, 20), spread: 7, script: [Move(to: (55, 20))])]"#
        );
        for tape in tapes(2.0, &world) {
            let top = |id| tape.track("it").filter(|pose| pose.id == id).map(|pose| pose.speed).fold(0.0, f32::max);
            let speeds = || tape.squad("it", 0.0).into_iter().map(|pose| top(pose.id));
            assert_in(speeds().fold(0.0, f32::max) - speeds().fold(f32::MAX, f32::min), spread.clone());
            speeds().for_each(|speed| assert_in(speed, 2.99..=5.01));
        }
    }
}

#[test]
fn members_differ_in_wander_by_their_variation() {
    let world = r#"map: Open(60, 90), species: {"it": (wander: 0, variation: (wander: 1))}, squads: [
        (name: "it", team: "a", species: "it", count: 20, at: (8, 45), spread: 6, script: [Move(to: (55, 5), end: (55, 85))])]"#;
    for tape in tapes(9.0, world) {
        let straightness =
            |(from, to): (&&crate::tape::Pose, &crate::tape::Pose)| distance(from.at, to.at) / (4.0 * 5.0);
        let all: Vec<f32> = tape.squad("it", 4.0).iter().zip(tape.squad("it", 9.0)).map(straightness).collect();
        assert!(all.iter().any(|it| *it > 0.99) && all.iter().any(|it| *it < 0.93), "{all:?}");
    }
}

#[test]
fn boldness_and_its_variation_decide_who_backs_out_of_a_fight() {
    let fled = |fields: &str| {
        let world = format!(
            r#"map: Open(40, 30), species: {{"it": (extends: "biter", {fields}), "gun": (extends: "turret", weapon: (damage: 5))}}, squads: [
                (name: "it", team: "a", species: "it", at: (17, 15)), (name: "gun", team: "b", species: "gun", at: (20, 15)),
            ]"#
        );
        let fled = |tape: crate::tape::Tape| {
            tape.track("it").find(|pose| pose.goal == "avoid").map_or(0, |pose| pose.health as u32)
        };
        tapes(12.0, &world).map(fled).collect::<std::collections::BTreeSet<_>>()
    };
    assert!(fled("boldness: 1").iter().eq(&[0]));
    assert!(fled("boldness: 0.1").first() > fled("boldness: 0.6").last());
    assert!(fled("boldness: 0.5, variation: (boldness: 0.5)").len() > fled("boldness: 0.5").len());
}

#[test]
fn it_swings_toward_a_target_at_its_retargeting_speed_and_at_once_when_very_near() {
    // A half turn at 90 degrees a second, less the 20 degrees within which it fires.
    for (x, delay) in [(5.0, 1.7..=2.0), (8.8, 0.0..=0.1)] {
        let world = format!(
            r#"map: Open(20, 9), species: {{"gun": (extends: "turret", retarget_speed: 90, snap_range: 1.5)}}, squads: [
                (name: "it", team: "a", species: "gun", at: (10, 4), stance: Passive, script: [Face(place: (19, 4)), WaitUntil(Clock(3)), Stance(Defensive)]),
                (name: "foe", team: "b", species: "rock", at: ({x}, 4)),
            ]"#
        );
        tapes(6.0, &world).for_each(|tape| assert_in(tape.shots("it")[0] - 3.0, delay.clone()));
    }
}

#[test]
fn a_shooter_keeps_to_its_best_range() {
    for start in [12, 21] {
        let world = format!(
            r#"map: Open(40, 21), species: {{"it": (weapon: (damage: 1, cooldown: 0.5, range: 8, best_range: (4, 6)))}}, squads: [
                (name: "it", team: "a", species: "it", at: ({start}, 10)), (name: "foe", team: "b", species: "rock", at: (23, 10)),
            ]"#
        );
        for tape in tapes(8.0, &world) {
            let gaps =
                tape.track("it").filter(|pose| pose.time > 3.0).map(|pose| distance(pose.at, [23.0, 10.0]) - 0.8);
            gaps.for_each(|gap| assert_in(gap, 3.7..=6.3));
        }
    }
}

#[test]
fn the_unarmed_avoid_the_armed_and_ignore_the_harmless() {
    meets(
        r#"map: Open(60, 30), squads: [
        (name: "scared", team: "a", species: "walker", count: 3, at: (12, 15)),
        (name: "gun", team: "b", species: "turret", at: (17, 15), stance: Passive),
        (name: "easy", team: "a", species: "walker", at: (50, 15)),
        (name: "stump", team: "b", species: "stump", at: (52, 15)),
    ], expect: [
        Never(squad: "scared", that: EnemyWithin(6.7), after: 2, for: 10),
        StaysIn(squad: "easy", around: (50, 15), radius: 0.01, for: 10),
        NoDithering(for: 12),
    ]"#,
    );
}

#[test]
fn a_goal_of_weight_zero_is_never_a_reaction_and_a_curve_bounds_one() {
    for (tuning, fights) in
        [("weight: 0", false), ("curve: [(0.3, 1), (0.4, 0)]", false), ("curve: [(0.6, 1), (0.7, 0)]", true)]
    {
        let world = format!(
            r#"map: Open(20, 9), species: {{"it": (extends: "biter", goals: {{"attack": ({tuning})}})}}, squads: [
                (name: "it", team: "a", species: "it", at: (4, 4)), (name: "foe", team: "b", species: "stump", at: (10, 4)),
            ]"#
        );
        tapes(4.0, &world).for_each(|tape| assert_eq!(!tape.shots("it").is_empty(), fights, "{tuning}"));
    }
}
