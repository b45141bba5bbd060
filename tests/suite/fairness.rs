//! Turns at attacking, and the difficulty of a team.

use crate::tape::{SEEDS, Tape, assert_in, distance, load, rows};
use critters::{Command, Difficulty, Id, Team};
use std::collections::BTreeSet;

fn mob(map: &str, most: u32, squads: &str, seed: u64) -> Tape {
    let fields = format!(
        r#"{map}, species: {{
            "hero": (extends: "rock", max_attackers: {most}),
            "caster": (abilities: {{"zap": (target: Enemy, range: 5, cooldown: 0.5, effects: [Damage(1)])}}),
        }},
        squads: [(name: "hero", team: "b", species: "hero", at: (20, 15)), {squads}]"#
    );
    Tape::new(&load(&fields), seed)
}

/// The most attackers whose cooldowns of half a second overlap, from a time on.
fn most_at_once(tape: &Tape, from: f32) -> usize {
    let hits = tape.hits("hero");
    let within = |start: f32| {
        BTreeSet::<Id>::from_iter(hits.iter().filter(|it| (start..start + 0.49).contains(&it.0)).map(|it| it.1)).len()
    };
    hits.iter().filter(|it| it.0 >= from).map(|it| within(it.0)).max().unwrap_or(0)
}

#[test]
fn all_sorts_of_attacker_share_the_turns_and_each_gets_one() {
    let squads = r#"(name: "a", team: "a", species: "biter", count: 4, at: (12, 15), script: [Attack(squad: "hero")]),
        (name: "b", team: "c", species: "shooter", count: 2, at: (27, 15), script: [Attack(squad: "hero")]),
        (name: "c", team: "a", species: "caster", count: 2, at: (20, 22)),
        (name: "d", team: "a", species: "turret", at: (20, 10))], neutral: [("a", "c")"#;
    let pillars = rows(40, 30, |x, y| if x % 5 == 2 && y % 5 == 2 { '#' } else { '.' });
    for (map, most) in [("map: Open(40, 30)", 1), (&pillars, 3)] {
        for seed in SEEDS {
            let mut tape = mob(map, most, squads, seed);
            tape.play(45.0);
            let hits = tape.hits("hero");
            assert_eq!(most_at_once(&tape, 0.0), most as usize);
            assert_eq!(BTreeSet::<Id>::from_iter(hits.iter().map(|it| it.1)).len(), 9);
            assert!(hits.len() as u32 > 50 * most, "only {} hits", hits.len());
        }
    }
}

#[test]
fn those_who_wait_circle_and_a_game_can_change_the_limit() {
    for seed in SEEDS {
        let pack =
            r#"(name: "pack", team: "a", species: "biter", count: 8, at: (12, 15), script: [Attack(squad: "hero")])"#;
        let mut tape = mob("map: Open(40, 30)", 1, pack, seed);
        let hero = tape.one("hero", 0.0).id;
        tape.play(10.0);
        let is_circling =
            |pose: &&&crate::tape::Pose| pose.speed > 0.3 && (2.0..5.0).contains(&distance(pose.at, [20.0, 15.0]));
        assert!(tape.squad("pack", 10.0).iter().filter(is_circling).count() >= 5);
        for (most, wanted) in [(Some(4), 4), (Some(0), 0), (None, 1)] {
            tape.arena.apply(Command::max_attackers(hero, most)).unwrap();
            let from = tape.arena.ticks() as f32 / 30.0 + 0.1;
            tape.play(8.0);
            assert_eq!(most_at_once(&tape, from), wanted);
        }
    }
}

fn shooting_range(weapon: &str, difficulty: Difficulty, seconds: f32) -> Tape {
    let fields = format!(
        r#"map: Open(20, 10), species: {{"gun": (speed: 0, weapon: (damage: 1, cooldown: 0.1, {weapon}))}},
        squads: [(name: "gun", team: "a", species: "gun", at: (5, 5)), (name: "rock", team: "b", species: "rock", at: (6.5, 5))]"#
    );
    let mut tape = Tape::new(&load(&fields), 1);
    tape.arena.apply(Command::difficulty(Team::new(0), difficulty)).unwrap();
    tape.play(seconds);
    tape
}

#[test]
fn accuracy_is_the_share_of_attacks_that_hit_with_any_weapon() {
    for weapon in ["range: 1", "range: 6, projectile_speed: 20", "range: 6, lag: 0.2", "range: 6, windup: 0.1"] {
        for accuracy in [0.0, 0.3, 1.0] {
            let tape = shooting_range(weapon, Difficulty::default().with_accuracy(accuracy), 60.0);
            assert_in(tape.harm("rock") / tape.shots("gun").len() as f32, accuracy * 0.8..=accuracy * 1.2);
        }
    }
}

#[test]
fn a_reaction_time_delays_the_first_attack_and_no_other() {
    let shots = shooting_range("range: 6", Difficulty::default().with_reaction_time(1.5), 3.0).shots("gun");
    assert_in(shots[0], 1.5..=1.6);
    assert_eq!(shots.len(), 15);
}
