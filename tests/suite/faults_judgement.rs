//! Faults of judgement: the wrong enemy, the hopeless effort, the wasted shot, and ground that is safe from only one.

use crate::tape::{Tape, assert_in, distance, meets, tapes};
use critters::{ArenaEvent, Outcome};

/// When members of one squad hit members of another.
fn hits(tape: &Tape, by_squad: &str, on_squad: &str) -> Vec<f32> {
    let ids = |squad| tape.squad(squad, 0.0).iter().map(|pose| pose.id).collect::<Vec<_>>();
    let (ours, theirs) = (ids(by_squad), ids(on_squad));
    let counts = |deed: &ArenaEvent| matches!(deed, ArenaEvent::Combat(Outcome::Hit { by, target, .. }) if ours.contains(by) && theirs.contains(target));
    tape.deeds.iter().filter(|(_, deed)| counts(deed)).map(|(time, _)| *time).collect()
}

fn map(width: u32, height: u32, cell: impl Fn(u32, u32) -> char) -> String {
    let rows: Vec<String> = (0..height).map(|y| (0..width).map(|x| cell(x, y)).collect()).collect();
    format!("Rows({rows:?})")
}

#[test]
fn it_leaves_a_building_for_whoever_shoots_it() {
    // The second place is outside the leash.
    for place in ["(19, 8)", "(22, 9)"] {
        meets(&format!(
            r#"map: Open(44, 24), species: {{
            "pest": (health: 50, wander: 0, tactics: [], weapon: (damage: 3, cooldown: 0.4, range: 9)),
        }}, squads: [
            (name: "pack", team: "a", species: "biter", count: 3, at: (8, 12), script: [AttackMove(to: (36, 12))]),
            (name: "barn", team: "b", species: "rock", at: (14, 12)),
            (name: "pest", team: "b", species: "pest", at: (40, 4), stance: HoldFire,
             script: [Move(to: {place}), Stance(HoldGround), Hold]),
        ], expect: [Dies(squad: "pest", by: 14), Survives(squad: "pack", at_least: 3, for: 14)]"#
        ));
    }
}

#[test]
fn harmless_things_close_by_hide_no_attacker() {
    for count in [4, 9, 40] {
        let world = format!(
            r#"map: Open(44, 30), species: {{"ogre": (extends: "biter", speed: 2, sight: 40, wander: 0)}}, squads: [
                (name: "it", team: "a", species: "shooter", at: (15, 15), stance: HoldGround),
                (name: "barns", team: "b", species: "rock", count: {count}, at: (11, 15)),
                (name: "ogre", team: "b", species: "ogre", at: (32, 15), script: [Attack(squad: "it")]),
            ]"#
        );
        for tape in tapes(8.0, &world) {
            let first = hits(&tape, "it", "ogre")[0];
            assert_in(distance(tape.one("it", first).at, tape.one("ogre", first).at), 5.3..=7.0);
        }
    }
}

#[test]
fn a_crowd_behind_a_wall_hides_nobody_in_plain_view() {
    for count in [6, 30, 300] {
        let walls = map(50, 40, |x, _| if x == 30 { '#' } else { '.' });
        let world = format!(
            r#"map: {walls}, squads: [
                (name: "it", team: "a", species: "turret", at: (31.5, 20)),
                (name: "crowd", team: "b", species: "biter", count: {count}, at: (28, 20), stance: Passive),
                (name: "stump", team: "b", species: "rock", at: (37.5, 20)),
            ]"#
        );
        for tape in tapes(1.0, &world) {
            assert!(!hits(&tape, "it", "stump").is_empty(), "behind {count}");
        }
    }
}

#[test]
fn an_escort_answers_whoever_hits_its_ward() {
    for range in [6.0, 10.0, 14.0] {
        let x = 20.0 + range;
        meets(&format!(
            r#"map: Open(50, 30), species: {{
                "ward": (health: 250, speed: 0),
                "sniper": (health: 40, speed: 0, sight: 20, weapon: (damage: 5, cooldown: 0.5, range: {range})),
            }}, squads: [
                (name: "ward", team: "a", species: "ward", at: (20, 15)),
                (name: "guards", team: "a", species: "biter", count: 3, at: (18, 15),
                 script: [Run("escort", {{"ward": "ward"}})]),
                (name: "sniper", team: "b", species: "sniper", at: ({x}, 15), script: [Attack(squad: "ward")]),
            ], expect: [Dies(squad: "sniper", by: 12), Survives(squad: "ward", for: 12)]"#
        ));
    }
}

#[test]
fn it_drops_a_chase_that_gains_no_ground_and_keeps_one_that_does() {
    let world = |speed: f32| {
        format!(
            r#"map: Open(120, 20), species: {{"tease": (health: 10, speed: {speed}, wander: 0, tactics: [])}}, squads: [
                (name: "it", team: "a", species: "biter", at: (5, 10), stance: Aggressive),
                (name: "tease", team: "b", species: "tease", at: (9, 10), stance: Passive, script: [Move(to: (115, 10))]),
            ]"#
        )
    };
    for tape in tapes(12.0, &world(4.1)) {
        assert_in(tape.track("it").filter(|pose| pose.goal == "attack").count() as f32 / 30.0, 2.5..=7.0);
    }
    for tape in tapes(12.0, &world(3.3)) {
        assert!(tape.squad("tease", 12.0).is_empty());
    }
}

#[test]
fn a_guard_does_not_set_out_for_a_ford_beyond_its_leash() {
    let river = map(60, 24, |x, y| if (11..14).contains(&y) && x < 55 { '~' } else { '.' });
    meets(&format!(
        r#"map: {river}, squads: [
            (name: "guards", team: "a", species: "biter", count: 2, at: (8, 8)),
            (name: "foe", team: "b", species: "rock", at: (9, 16)),
        ], expect: [StaysIn(squad: "guards", around: (8, 8), radius: 4, for: 30), NoDithering(for: 30)]"#
    ));
}

#[test]
fn a_slow_turret_shoots_what_it_can_track() {
    let world = r#"map: Open(30, 30), species: {
            "slow": (extends: "turret", retarget_speed: 40, weapon: (range: 10)),
            "gnat": (extends: "runner", weapon: (damage: 1, cooldown: 0.5, range: 9)),
        }, squads: [
            (name: "it", team: "a", species: "slow", at: (15, 15)),
            (name: "ram", team: "b", species: "turret", at: (20, 18)),
            (name: "gnat", team: "b", species: "gnat", at: (18, 15), script: [Loop([
                Move(to: (15, 12), within: 0.8), Move(to: (12, 15), within: 0.8),
                Move(to: (15, 18), within: 0.8), Move(to: (18, 15), within: 0.8),
            ])]),
        ]"#;
    for tape in tapes(20.0, world) {
        assert_in(tape.shots("it").len() as f32, 24.0..=40.0);
    }
}

#[test]
fn bolts_reach_a_slower_runner() {
    for bolt in [7, 12, 25] {
        let world = format!(
            r#"map: Open(90, 12), species: {{
                "archer": (speed: 5, weapon: (damage: 1, cooldown: 0.8, range: 6, projectile_speed: {bolt})),
                "prey": (extends: "runner", speed: 3.5),
            }}, squads: [
                (name: "it", team: "a", species: "archer", at: (3, 6), script: [Attack(squad: "prey")]),
                (name: "prey", team: "b", species: "prey", at: (10, 6), stance: Passive, script: [Move(to: (88, 6))]),
            ]"#
        );
        for tape in tapes(20.0, &world) {
            let (shots, landed) = (tape.shots("it").len(), hits(&tape, "it", "prey").len());
            assert!(shots >= 12 && landed + 3 >= shots, "{landed} of {shots} at {bolt}");
        }
    }
}

#[test]
fn a_slow_gun_saves_its_shot_for_the_ordered_target() {
    meets(
        r#"map: Open(36, 16), species: {"cannon": (sight: 20, weapon: (damage: 50, cooldown: 10, range: 4))}, squads: [
            (name: "it", team: "a", species: "cannon", at: (4, 8), script: [Attack(squad: "chief")]),
            (name: "decoy", team: "b", species: "stump", at: (12, 6)),
            (name: "chief", team: "b", species: "stump", at: (22, 8)),
        ], expect: [Dies(squad: "chief", by: 5.5), Survives(squad: "decoy", for: 5)]"#,
    );
}

#[test]
fn big_guns_share_out_small_targets() {
    for bolt in ["", "projectile_speed: 6", "projectile_speed: 15, windup: 0.5"] {
        meets(&format!(
            r#"map: Open(24, 16), species: {{"gun": (speed: 0, weapon: (damage: 80, cooldown: 9, range: 11, {bolt}))}},
            squads: [
                (name: "guns", team: "a", species: "gun", count: 4, at: (6, 8)),
                (name: "first", team: "b", species: "stump", at: (13, 3)),
                (name: "second", team: "b", species: "stump", at: (14, 6)),
                (name: "third", team: "b", species: "stump", at: (14, 9)),
                (name: "fourth", team: "b", species: "stump", at: (12, 12)),
            ], expect: [Wins(team: "a", by: 6)]"#
        ));
    }
}

#[test]
fn a_kiter_keeps_clear_of_a_tower() {
    let world = r#"map: Open(56, 56), species: {
            "kiter": (extends: "shooter", health: 400, sight: 16),
            "ogre": (health: 250, speed: 2.5, sight: 40, wander: 0, tactics: [], weapon: (damage: 12, cooldown: 1, range: 0.3)),
            "tower": (extends: "turret", weapon: (damage: 15, range: 8)),
        }, squads: [
            (name: "it", team: "a", species: "kiter", at: (28, 26), stance: Aggressive),
            (name: "ogre", team: "b", species: "ogre", at: (28, 19), script: [Attack(squad: "it")]),
            (name: "tower", team: "b", species: "tower", at: (28, 39)),
        ]"#;
    for tape in tapes(15.0, world) {
        assert!(hits(&tape, "it", "ogre").len() >= 15);
        assert_in(hits(&tape, "tower", "it").len() as f32, 0.0..=1.0);
    }
}

#[test]
fn siege_guns_stay_outside_a_towers_reach() {
    for theirs in [7.0, 9.0] {
        meets(&format!(
            r#"map: Open(44, 30), species: {{
                "gun": (speed: 2, sight: 14, weapon: (damage: 25, cooldown: 1.5, range: 10)),
                "tower": (health: 400, speed: 0, weapon: (damage: 20, cooldown: 1, range: {theirs})),
            }}, squads: [
                (name: "guns", team: "a", species: "gun", count: 3, at: (5, 15), script: [AttackMove(to: (40, 15))]),
                (name: "tower", team: "b", species: "tower", at: (26, 15)),
            ], expect: [Dies(squad: "tower", by: 25), Never(squad: "guns", that: Hit, for: 25)]"#
        ));
    }
}

#[test]
fn prey_leaves_a_corridor_by_the_side_passage() {
    // The corridor ends blind in the east. A passage leads south, to a field.
    let is_open = |x, y| ((1..3).contains(&y) && (1..32).contains(&x)) || ((20..22).contains(&x) && y > 0) || y >= 8;
    let walls = map(40, 40, |x, y| if is_open(x, y) { '.' } else { '#' });
    let world = format!(
        r#"map: {walls}, species: {{"hound": (extends: "biter", speed: 3, sight: 40, wander: 0)}}, squads: [
            (name: "prey", team: "a", species: "walker", at: (12, 2)),
            (name: "hound", team: "b", species: "hound", at: (4, 2), script: [Attack(squad: "prey")]),
        ]"#
    );
    for tape in tapes(14.0, &world) {
        assert!(tape.track("prey").any(|pose| pose.at[1] > 8.0));
        assert!(hits(&tape, "hound", "prey").is_empty());
    }
}

#[test]
fn an_attack_on_a_squad_searches_before_it_gives_up() {
    let walls = map(60, 40, |x, y| if x == 26 && (12..28).contains(&y) { '#' } else { '.' });
    let world = |hideout: &str| {
        format!(
            r#"map: {walls}, species: {{"seeker": (extends: "biter", sight: 7), "hider": (extends: "runner", health: 20)}},
            squads: [
                (name: "it", team: "a", species: "seeker", count: 2, at: (3, 20), script: [Attack(squad: "hider")]),
                (name: "hider", team: "b", species: "hider", at: (24, 20), stance: Passive, script: [Move(to: {hideout})]),
            ]"#
        )
    };
    for tape in tapes(40.0, &world("(30, 21)")) {
        assert!(tape.squad("hider", 40.0).is_empty());
    }
    for tape in tapes(40.0, &world("(57, 37)")) {
        assert_eq!(tape.ends(), ["done", "lost"]);
    }
}

#[test]
fn a_weapon_with_a_range_of_0_bites_what_it_touches() {
    meets(
        r#"map: Open(30, 12), species: {
        "tick": (weapon: (damage: 10, cooldown: 0.5, range: 0)), "host": (health: 30, speed: 0),
    }, squads: [
        (name: "tick", team: "a", species: "tick", at: (8, 6)),
        (name: "host", team: "b", species: "host", at: (14, 6)),
    ], expect: [Dies(squad: "host", by: 8)]"#,
    );
}

#[test]
fn footwork_and_judgement_do_not_depend_on_each_other() {
    let world = |mind: &str, others: &str| {
        format!(
            r#"map: Open(40, 20), species: {{
            "archer": (health: 1000, {mind}, weapon: (damage: 1, cooldown: 0.5, range: 9, best_range: (3, 4))),
            "hut": (health: 1000, speed: 0),
            "pest": (extends: "hut", weapon: (damage: 1, cooldown: 1, range: 9)),
        }}, squads: [
            (name: "archer", team: "a", species: "archer", at: (10, 10), stance: Aggressive),
            (name: "hut", team: "b", species: "hut", at: (17, 10)), {others}
        ]"#
        )
    };
    let minds = [("wander: 0, tactics: []", false, false), ("wander: 0.5, tactics: []", true, false)];
    let others = [
        ("wander: 0, tactics: [Judgement]", false, true),
        ("wander: 0, tactics: [Spread]", true, false),
        ("wander: 0, tactics: [Spread, Judgement]", true, true),
    ];
    for (mind, closes_in, minds_the_threat) in minds.into_iter().chain(others) {
        for tape in tapes(4.0, &world(mind, "")) {
            assert_eq!(distance(tape.one("archer", 4.0).at, [17.0, 10.0]) < 6.0, closes_in, "{mind}");
        }
        for tape in tapes(4.0, &world(mind, r#"(name: "pest", team: "b", species: "pest", at: (18, 13))"#)) {
            assert_eq!(hits(&tape, "archer", "pest").len() > 3, minds_the_threat, "{mind}");
        }
    }
}
