//! Faults of pursuit: the chase that never closes, the windup that cannot be dodged, and circling.

use crate::tape::{Tape, assert_in, distance, load, rows, tapes};
use critters::{ArenaEvent, Outcome};

fn hit_times(tape: &Tape, squad: &str) -> Vec<f32> {
    let id = tape.one(squad, 0.0).id;
    let is_its = |deed: &ArenaEvent| matches!(deed, ArenaEvent::Combat(Outcome::Hit { by, .. }) if *by == id);
    tape.deeds.iter().filter(|(_, deed)| is_its(deed)).map(|(time, _)| *time).collect()
}

#[test]
fn a_biter_catches_prey_of_any_lower_speed_within_twice_the_time_of_a_straight_run() {
    const LEAD: f32 = 6.0;
    for (speed, range) in [(3.0, 0.1), (6.0, 0.3), (8.0, 0.5), (12.0, 0.2)] {
        for arms in [
            "",
            "weapon: (damage: 1, cooldown: 0.4, range: 15, lag: 0.25)",
            "weapon: (damage: 1, cooldown: 0.6, range: 15, projectile_speed: 60)",
        ] {
            for step in 1..=19 {
                let prey_speed = speed * step as f32 / 20.0;
                let scenario = load(&format!(
                    r#"map: Open(300, 16), species: {{
                        "hunter": (health: 1e6, speed: {speed}, sight: 20, weapon: (damage: 1, cooldown: 0.5, range: {range})),
                        "prey": (extends: "runner", speed: {prey_speed}, sight: 20, {arms}),
                    }}, squads: [
                        (name: "hunter", team: "a", species: "hunter", at: (3, 8), script: [Attack(squad: "prey")]),
                        (name: "prey", team: "b", species: "prey", at: ({}, 8), script: [Move(to: (297, 8))]),
                    ]"#,
                    3.0 + LEAD
                ));
                let tape = Tape::of(&scenario, step, 2.0 * LEAD / (speed - prey_speed));
                assert!(!hit_times(&tape, "hunter").is_empty(), "{speed} after {prey_speed}, range {range}, {arms}");
            }
        }
    }
}

fn ogre_and_man(attack: &str, mans_script: &str) -> impl Iterator<Item = Tape> + use<> {
    let world = format!(
        r#"map: Open(40, 12), species: {{"ogre": (speed: 0, {attack})}}, squads: [
            (name: "ogre", team: "a", species: "ogre", at: (6, 6), facing: (9, 6)),
            (name: "man", team: "b", species: "plodder", at: (7.2, 6), stance: Passive, script: [{mans_script}]),
        ]"#
    );
    tapes(3.0, &world)
}

#[test]
fn a_blow_misses_one_who_has_got_well_out_of_range_during_the_windup() {
    let slam = |more: &str| {
        format!(
            r#"abilities: {{"slam": (target: Enemy, range: 1, windup: 1.5, cooldown: 8, effects: [Damage(9)], {more})}}"#
        )
    };
    for attack in ["weapon: (damage: 9, range: 1, windup: 1.5, cooldown: 8)".to_owned(), slam(""), slam("area: 1")] {
        // The gap between the bodies starts at 0.5, and a blow still lands up to 3.
        for (x, blows) in [(7.2, 1), (9.4, 1), (10.0, 0), (30.0, 0)] {
            for tape in ogre_and_man(&attack, &format!("Wait(0.3), Move(to: ({x}, 6))")) {
                assert_eq!(hit_times(&tape, "ogre").len(), blows, "{attack}, with the man at {x}");
            }
        }
    }
}

#[test]
fn a_biter_starts_no_windup_that_its_prey_would_outrun() {
    let world = r#"map: Open(60, 10), species: {"ogre": (speed: 6, weapon: (damage: 1, range: 0.4, windup: 1, cooldown: 3))},
        squads: [
            (name: "ogre", team: "a", species: "ogre", at: (3, 5), script: [Attack(squad: "man")]),
            (name: "man", team: "b", species: "plodder", at: (7, 5), stance: Passive, script: [Move(to: (31, 5))]),
        ]"#;
    for tape in tapes(9.0, world) {
        assert_eq!(tape.shots("ogre"), hit_times(&tape, "ogre"));
        assert_in(hit_times(&tape, "ogre")[0], 6.0..=8.0);
    }
}

/// The bearings of a squad's members from a point, in degrees and in rising order.
fn bearings(tape: &Tape, time: f32, [x, y]: [f32; 2]) -> Vec<f32> {
    let mut all: Vec<f32> =
        tape.squad("pack", time).iter().map(|pose| (pose.at[1] - y).atan2(pose.at[0] - x).to_degrees()).collect();
    all.sort_by(f32::total_cmp);
    all
}

fn orbit(map: &str, others: &str, count: u32, radius: f32, [x, y]: [f32; 2]) -> impl Iterator<Item = Tape> + use<> {
    let world = format!(
        r#"{map}, squads: [
            (name: "pack", team: "a", species: "walker", count: {count}, at: (9, 12),
             script: [Orbit(squad: "prey", distance: {radius})]),
            (name: "prey", team: "b", species: "rock", at: ({x}, {y})), {others}
        ]"#
    );
    tapes(40.0, &world)
}

#[test]
fn those_who_orbit_spread_round_the_whole_circle() {
    for (count, radius) in [(3, 4.0), (7, 3.0), (12, 6.0), (20, 7.0)] {
        for tape in orbit("map: Open(32, 32)", "", count, radius, [16.0; 2]) {
            let all = bearings(&tape, 25.0, [16.0; 2]);
            let widest =
                all.windows(2).map(|pair| pair[1] - pair[0]).fold(all[0] + 360.0 - all[all.len() - 1], f32::max);
            assert!(widest < 2.0 * 360.0 / count as f32, "a gap of {widest} degrees among {count}");
        }
    }
}

#[test]
fn those_who_orbit_get_past_whatever_stands_on_the_circle() {
    let is_crate = |x: u32, y: u32| (15..17).contains(&x) && ((9..12).contains(&y) || (20..23).contains(&y));
    let crates = rows(32, 32, |x, y| if is_crate(x, y) { '#' } else { '.' });
    let rocks = r#"(name: "north", team: "a", species: "rock", at: (16, 11), count: 3),
                   (name: "south", team: "a", species: "rock", at: (16, 21), count: 3)"#;
    // The last circle is cut short by the map's corner.
    let cases = [(&*crates, "", [16.0; 2], 4), ("map: Open(32, 32)", rocks, [16.0; 2], 4), (&*crates, "", [1.0; 2], 1)];
    for (map, others, centre, quarters) in cases {
        for tape in orbit(map, others, 8, 5.0, centre) {
            for member in tape.squad("pack", 0.0) {
                let late = tape.track("pack").filter(|pose| pose.id == member.id && pose.time > 15.0);
                let on_circle = late.filter(|pose| (distance(pose.at, centre) - 5.0).abs() < 1.5);
                let eighth =
                    |[x, y]: [f32; 2]| ((y - centre[1]).atan2(x - centre[0]).to_degrees() / 45.0).floor() as i32;
                let visited: std::collections::BTreeSet<i32> = on_circle.map(|pose| eighth(pose.at)).collect();
                assert!(visited.len() >= 2 * quarters, "{visited:?} around {centre:?} {others}");
            }
            assert!(tape.ends().is_empty());
        }
    }
}

#[test]
fn keeping_away_from_a_squad_goes_by_whichever_member_comes_too_near() {
    let world = r#"map: Open(40, 30), squads: [
        (name: "shy", team: "a", species: "walker", at: (20, 15), stance: Passive, script: [Keep(squad: "two", distance: 3, tolerance: 0.5)]),
        (name: "two", team: "b", species: "walker", count: 2, at: (24, 15), stance: Passive, script: [
            Split([(count: 1, steps: [Hold]), (steps: [Wait(3), Speed(0.5), Follow(squad: "shy", distance: 0.7)])]),
        ]),
    ]"#;
    for tape in tapes(12.0, world) {
        let gap = |time: f32| {
            tape.squad("two", time).iter().map(|it| distance(it.at, tape.one("shy", time).at)).fold(9.0, f32::min)
        };
        assert!((4..12).all(|second| gap(second as f32) > 1.5));
    }
}
