//! The training set for the tactics: line-ups of made-up species, drawn from a seed, in which our side is outnumbered.
//!
//! Choose among changes by these line-ups alone, so that those of `fights` stay a fair test.

use crate::battle::{Battle, FOCUSING, KITING, ROBOT, Troop};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const LINE_UPS: u64 = 200;
const SEEDS: u64 = 5;

/// Prints the mean win rate, and that of the worst quarter of the line-ups. The last rows set the cleverer robots against
/// plain ones, because a change to a tactic that they share must not win by making them weaker.
pub fn on_training_line_ups() {
    let battles: Vec<Battle> = (0..LINE_UPS).map(draw_battle).collect();
    let mean = |rates: &[f64]| rates.iter().sum::<f64>() / rates.len() as f64;
    println!("| Match | Mean | Worst quarter |\n|---|---|---|");
    for (name, mind, opponent) in [
        ("default v plain", "", ROBOT),
        ("default v focus", "", FOCUSING),
        ("default v focus and kiting", "", KITING),
        ("focus v plain", FOCUSING, ROBOT),
        ("focus and kiting v plain", KITING, ROBOT),
    ] {
        let mut rates: Vec<f64> = battles.iter().map(|battle| battle.wins(mind, opponent, SEEDS)).collect();
        rates.sort_by(f64::total_cmp);
        println!("| {name} | {:.1}% | {:.1}% |", mean(&rates), mean(&rates[..rates.len() / 4]));
    }
}

/// Draws a line-up. Both sides have the same species: shooters, biters, or one of each. Theirs has 10 to 30% more bodies,
/// rounded to a whole number that is at least one.
fn draw_battle(seed: u64) -> Battle {
    let rng: &mut Pcg32 = &mut Pcg32::seed_from_u64(seed);
    let ours: Vec<Troop> = match rng.random_range(0..10) {
        0..6 => vec![Troop { figures: draw_shooter(rng), count: rng.random_range(4..=11) }],
        6 => vec![Troop { figures: draw_biter(rng), count: rng.random_range(6..=11) }],
        _ => vec![
            Troop { figures: draw_shooter(rng), count: rng.random_range(2..=5) },
            Troop { figures: draw_biter(rng), count: rng.random_range(3..=6) },
        ],
    };
    let bodies: u32 = ours.iter().map(|troop| troop.count).sum();
    let extra: f32 = (bodies as f32 * rng.random_range(0.1..0.3)).round().max(1.0);
    let mut theirs: Vec<Troop> = ours.clone();
    for _ in 0..extra as u32 {
        theirs[rng.random_range(0..ours.len())].count += 1;
    }
    Battle { ours, theirs, height: rng.random_range(16..=26), pillars: rng.random_bool(0.15) }
}

fn draw_shooter(rng: &mut Pcg32) -> String {
    let cooldown: f32 = rng.random_range(0.3..2.2);
    let range: f32 = rng.random_range(3.5..9.5);
    let bolts: String =
        if rng.random_bool(0.15) { format!(", projectile_speed: {}", rng.random_range(14..30)) } else { String::new() };
    draw_figures(rng, cooldown, &format!("range: {range}{bolts}"))
}

fn draw_biter(rng: &mut Pcg32) -> String {
    let cooldown: f32 = rng.random_range(0.4..1.3);
    let range: f32 = rng.random_range(0.1..0.5);
    draw_figures(rng, cooldown, &format!("range: {range}"))
}

/// Draws a body, and a weapon that takes it 3 to 12 seconds to kill its like. `reach` has the weapon's other fields.
fn draw_figures(rng: &mut Pcg32, cooldown: f32, reach: &str) -> String {
    let health: f32 = rng.random_range(40.0..160.0);
    let speed: f32 = rng.random_range(2.4..5.0);
    let radius: f32 = rng.random_range(0.3..0.6);
    let damage: f32 = health * cooldown / (3.0 * rng.random_range(1.0_f32..2.0).powi(2));
    let windup: f32 = if rng.random_bool(0.3) { 0.0 } else { cooldown * rng.random_range(0.03..0.25) };
    format!(
        "health: {health}, speed: {speed}, radius: {radius},
         weapon: (damage: {damage}, cooldown: {cooldown}, windup: {windup}, {reach})"
    )
}
