//! Position queries, and moving together.

use crate::tape::{Pose, assert_in, distance, rows, tapes};
use critters::Line;

fn yard(count: u32, script: &str) -> String {
    format!(
        r#"{}, squads: [
            (name: "us", team: "a", species: "walker", count: {count}, at: (6, 15), stance: Passive, script: [{script}]),
            (name: "foe", team: "b", species: "stump", at: (24, 15), facing: (0, 15)),
        ]"#,
        rows(40, 30, |x, y| if (12..14).contains(&x) && (6..12).contains(&y) { '#' } else { '.' })
    )
}

fn extent(poses: &[&Pose], axis: usize) -> f32 {
    let all = || poses.iter().map(|pose| pose.at[axis]);
    all().fold(f32::MIN, f32::max) - all().fold(f32::MAX, f32::min)
}

#[test]
fn each_member_gets_a_spot_of_its_own_that_meets_the_criteria() {
    for tape in tapes(8.0, &yard(4, r#"Each([Move(to: Spot([OutOfView(Squad("foe"))], radius: 12))])"#)) {
        let ends = tape.squad("us", 8.0);
        assert!(ends.iter().all(|end| !tape.arena.terrain().can_see(Line::new([24.0, 15.0], end.at))));
        assert!(ends.iter().all(|a| ends.iter().all(|b| a.id == b.id || distance(a.at, b.at) > 0.6)));
        assert_eq!(tape.ends(), ["done"]);
    }
}

#[test]
fn behind_and_beside_go_by_the_way_that_the_enemy_faces() {
    for (criterion, ahead) in [("Behind", 1.9..=7.0), ("Beside", -3.6..=3.6)] {
        let spot = format!(
            r#"Spot([{criterion}(Squad("foe")), Beyond(4, of: Squad("foe"))], around: Squad("foe"), radius: 7)"#
        );
        for tape in tapes(12.0, &yard(1, &format!("Move(to: {spot})"))) {
            assert_in(tape.one("us", 12.0).at[0] - 24.0, ahead.clone());
            assert_in(distance(tape.one("us", 12.0).at, [24.0, 15.0]), 3.8..=7.2);
        }
    }
}

#[test]
fn a_query_that_finds_nothing_fails_and_a_preference_does_not() {
    for (criterion, end) in
        [(r#"OutOfView(Squad("foe"))"#, "no_target"), (r#"Prefer(OutOfView(Squad("foe")))"#, "done")]
    {
        for tape in tapes(3.0, &yard(1, &format!("Move(to: Spot([{criterion}], radius: 2))"))) {
            assert_eq!(tape.ends(), [end]);
        }
    }
}

#[test]
fn a_block_marches_with_the_tough_in_front_and_narrows_for_a_gap() {
    let fields = format!(
        r#"{}, species: {{"tank": (health: 500, speed: 2.5), "medic": (health: 10, speed: 6)}},
        squads: [(name: "us", team: "a", species: {{"medic": 3, "walker": 3, "tank": 3}}, at: (5, 10),
            script: [Move(to: (65, 10), formation: Block, together: true)])]"#,
        rows(70, 20, |x, y| if (28..40).contains(&x) && !(9..11).contains(&y) { '#' } else { '.' })
    );
    for tape in tapes(45.0, &fields) {
        let is =
            |pose: &Pose, name: &str| tape.arena.species_of(tape.arena.fighter(pose.id).unwrap()).unwrap().0 == name;
        let passing = |x: f32| tape.squad("us", tape.first("us", |pose| is(pose, "walker") && pose.at[0] > x).time);
        for frame in [passing(18.0), passing(35.0), passing(56.0)] {
            let xs = |name| Vec::from_iter(frame.iter().filter(|pose| is(pose, name)).map(|pose| pose.at[0]));
            assert!(xs("tank").iter().all(|tank| xs("medic").iter().all(|medic| tank > medic)));
            assert!(extent(&frame, 0) < 10.0);
        }
        assert!(extent(&passing(56.0), 1) > extent(&passing(35.0), 1) + 0.4);
        assert_eq!(tape.ends(), ["done"]);
    }
}

#[test]
fn a_block_stays_a_block_between_corners_on_either_hand() {
    let is_wall = |x, y| matches!((x, y), (20..22, ..16) | (30..32, 14..) | (40..42, ..16));
    let fields = format!(
        r#"{}, squads: [(name: "us", team: "a", species: "walker", count: 30, at: (6, 15),
            script: [Move(to: (62, 15), formation: Block, together: true)])]"#,
        rows(70, 30, |x, y| if is_wall(x, y) { '#' } else { '.' })
    );
    for tape in tapes(30.0, &fields) {
        let longest = (0..60).map(|nth| extent(&tape.squad("us", nth as f32 / 2.0), 0)).fold(0.0, f32::max);
        assert_in(longest, 0.0..=10.0);
        assert_eq!(tape.ends(), ["done"]);
    }
}

#[test]
fn a_herd_flees_as_one() {
    let fields = r#"map: Open(90, 60), squads: [
        (name: "us", team: "a", species: "walker", count: 12, at: (45, 30), spread: 3, script: [Run("herd", {"pasture": (45, 30)})]),
        (name: "foe", team: "b", species: "biter", at: (52, 30), stance: Passive, script: [Follow(squad: "us", distance: 1)]),
    ]"#;
    for tape in tapes(6.0, fields) {
        let herd = tape.squad("us", 6.0);
        assert!(herd.iter().all(|pose| distance(pose.at, [45.0, 30.0]) > 9.0));
        assert!(extent(&herd, 0).max(extent(&herd, 1)) < 9.0);
    }
}

#[test]
fn a_squad_that_dies_between_queued_clicks_leaves_the_others_be() {
    let fields = r#"map: Open(40, 20), squads: [
            (name: "us", team: "a", species: "walker", count: 3, at: (5, 5)),
            (name: "doomed", team: "a", species: "walker", at: (5, 15), script: [Loop([Move(to: (30, 15)), Wait(1)])]),
        ], timeline: [(time: 0, squad: "us", order: Move(to: (30, 5))), (time: 0, squad: "us", order: Move(to: (5, 5)), queue: true)]"#;
    for mut tape in tapes(1.0, fields) {
        tape.arena.apply(critters::Command::kill(tape.one("doomed", 1.0).id)).unwrap();
        tape.play(20.0);
        assert_eq!(tape.ends(), ["died", "done", "done"]);
    }
}

#[test]
fn a_healers_line_of_fire_is_within_the_range_of_its_ability() {
    let fields = yard(1, r#"Move(to: Spot([LineOfFire(Squad("foe"))], radius: 20))"#)
        .replace(r#""walker""#, r#""medic""#)
        + r#", species: {"medic": (abilities: {"mend": (target: Friend, range: 5, cooldown: 1, effects: [Heal(1)])})}"#;
    tapes(8.0, &fields).for_each(|tape| assert_in(distance(tape.one("us", 8.0).at, [24.0, 15.0]), 3.0..=5.1));
}
