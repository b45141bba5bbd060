//! Whether creatures know what they can get at, and from where.

use crate::building::Building;
use crate::tape::{Tape, assert_in, rows, tapes};
use critters::{ArenaEvent, Outcome};

fn yard() -> Building {
    Building::default().floor(0.0..44.0, 0.0..30.0, 0.0)
}

fn hits_by(tape: &Tape, squad: &str) -> Vec<f32> {
    let members = Vec::from_iter(tape.squad(squad, 0.0).iter().map(|pose| pose.id));
    let hits = tape
        .deeds
        .iter()
        .filter(|(_, deed)| matches!(deed, ArenaEvent::Combat(Outcome::Hit { by, .. }) if members.contains(by)));
    hits.map(|(time, _)| *time).collect()
}

#[test]
fn biters_hide_at_once_from_a_shooter_they_cannot_reach_and_their_script_knows() {
    let fields = |top: &str, steps: &str| {
        format!(
            r#"species: {{"sniper": (extends: "turret", weapon: (range: 16), sight: 16)}}, squads: [
            (name: "pack", team: "a", species: "biter", count: 4, at: (14, 15), script: [{steps} WaitUntil(CannotAnswer), Signal("pinned")]),
            (name: "sniper", team: "b", species: "sniper", at: (22.5, 15.5{top}))]"#
        )
    };
    let level = yard().block(21.0..24.0, 14.0..17.0, 0.0..2.0).block(12.0..13.0, 17.0..23.0, 0.0..4.0);
    let moat = rows(44, 30, |x, y| match (x, y) {
        (22, 15) => '.',
        (20..=24, 13..=17) => '~',
        (12, 17..=22) => '#',
        _ => '.',
    });
    for steps in ["", r#"Attack(squad: "sniper"),"#] {
        for tape in
            level.tapes(18.0, &fields(", 2", steps)).chain(tapes(18.0, &format!("{moat}, {}", fields("", steps))))
        {
            assert_in(tape.when("pinned"), 0.0..=1.0);
            assert!(hits_by(&tape, "sniper").iter().all(|time| *time < 4.0), "{:?}", hits_by(&tape, "sniper"));
            assert!(tape.squad("pack", 18.0).iter().all(|pose| pose.at[0] > 7.0), "they run instead of hiding");
        }
    }
}

#[test]
fn a_gunner_finds_a_place_with_a_shot_at_a_target_that_it_cannot_walk_to() {
    let gun = r#"species: {"gun": (extends: "shooter", sight: 16, weapon: (range: 12))}"#;
    let squads = |from: &str, to: &str| {
        format!(
            r#"{gun}, squads: [(name: "gun", team: "a", species: "gun", at: {from}, script: [Attack(squad: "foe")]), (name: "foe", team: "b", species: "rock", at: {to})]"#
        )
    };
    let cliff = yard().block(24.0..44.0, 0.0..30.0, 0.0..3.0);
    let bunker = rows(44, 30, |x, y| match (x, y) {
        (24, 15) => '.',
        (24, 16) => '~',
        (23..=25, 14..=16) => '#',
        _ => '.',
    });
    for tape in cliff
        .tapes(10.0, &squads("(23, 15, 0)", "(25.5, 15, 3)"))
        .chain(tapes(10.0, &format!("{bunker}, {}", squads("(24, 10)", "(24.5, 15.5)"))))
    {
        assert!(hits_by(&tape, "gun").len() >= 6);
    }
}

#[test]
fn a_guard_stays_out_of_a_pit_that_it_cannot_leave() {
    for (up, bites) in [(1.0, false), (3.0, true)] {
        let fields = format!(
            r#"species: {{"cat": (extends: "biter", jump: (up: {up}, down: 5))}},
            squads: [(name: "cat", team: "a", species: "cat", at: (18, 15, 2.5), stance: Aggressive), (name: "bait", team: "b", species: "rock", at: (26, 15, 0))]"#
        );
        for tape in yard().block(0.0..20.0, 0.0..30.0, 0.0..2.5).tapes(8.0, &fields) {
            assert_eq!(!hits_by(&tape, "cat").is_empty(), bites);
        }
    }
}

#[test]
fn a_pack_splits_up_to_catch_one_who_hops_between_floors_and_follows_it_up_a_ladder() {
    let terrace = yard().block(0.0..44.0, 0.0..10.0, 0.0..3.0).ramp(0.0..4.0, 10.0..18.0, [3.0, 0.0]);
    let fields = |links: &str| {
        format!(
            r#"links: [(from: (34, 9.3, 3), to: (34, 11, 0), kind: "ladder", both_ways: true)],
            species: {{"hopper": (extends: "turret", speed: 4, wander: 0, tactics: [], links: ["ladder"]), "dog": (extends: "biter", sight: 20, links: [{links}])}},
            squads: [(name: "pack", team: "a", species: "dog", count: 4, at: (20, 20, 0), script: [Attack(squad: "hopper")]),
                (name: "hopper", team: "b", species: "hopper", at: (34, 8, 3), stance: HoldGround,
                 script: [Loop([Wait(2), Move(to: (34, 12.5, 0)), Wait(2), Move(to: (34, 8, 3))])])]"#
        )
    };
    for tape in terrace.tapes(50.0, &fields("")).take(3).chain(terrace.tapes(50.0, &fields(r#""ladder""#)).take(3)) {
        assert!(hits_by(&tape, "pack").len() > 30);
    }
}

#[test]
fn a_shell_goes_over_a_wall_and_through_no_roof() {
    let fields = r#"species: {"mortar": (speed: 0, abilities: {"shell": (target: Enemy, range: 18, cooldown: 1, area: 1, projectile_speed: 12, lobbed: true, effects: [Damage(1)])})},
        squads: [(name: "mortar", team: "a", species: "mortar", at: (10, 15, 0), script: [Loop([Use(ability: "shell", place: (22, 15, 0)), Wait(0.1)])], stance: HoldGround),
            (name: "foe", team: "b", species: "rock", at: (22, 15, 0))]"#;
    let wall = || yard().block(16.0..16.4, 0.0..30.0, 0.0..5.0);
    for (building, hits) in [(wall(), true), (wall().floor(16.0..30.0, 0.0..30.0, 5.0), false)] {
        assert!(building.tapes(5.0, fields).take(2).all(|tape| hits_by(&tape, "mortar").is_empty() != hits));
    }
}

#[test]
fn the_item_with_the_shortest_way_is_fetched() {
    let map = rows(44, 30, |x, y| if x == 12 && y < 20 { '~' } else { '.' });
    for script in [r#"Get(item: "kit")"#, "Stance(Aggressive)"] {
        let fields = format!(
            r#"{map}, items: [(name: "kit", at: (14, 10), effect: Heal(100)), (name: "kit", at: (3, 10), effect: Heal(100))],
            squads: [(name: "me", team: "a", species: "walker", at: (10, 10), health_share: 0.3, script: [{script}])]"#
        );
        assert!(tapes(4.0, &fields).all(|tape| tape.pickups().len() == 1));
    }
}

#[test]
fn a_line_goes_up_a_ramp_once() {
    let building = yard().ramp(20.0..23.0, 8.0..16.0, [0.0, 4.0]).floor(20.0..23.0, 16.0..22.0, 4.0).floor(
        12.0..32.0,
        22.0..30.0,
        4.0,
    );
    let fields = r#"squads: [(name: "all", team: "a", species: "walker", count: 7, at: (21.5, 2, 0), script: [Move(to: (21.5, 27, 4), formation: Line, together: true)])]"#;
    for tape in building.tapes(20.0, fields) {
        for member in tape.squad("all", 0.0) {
            let mut heights = tape.track("all").filter(|pose| pose.id == member.id).filter_map(|pose| pose.height);
            assert!(heights.any(|height| height > 1.0) && heights.all(|height| height > 0.2));
        }
        assert_eq!(tape.ends(), ["done"]);
    }
}
