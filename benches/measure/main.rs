//! Every figure in docs/performance.md that involves no other library.
//!
//! `cargo bench --bench measure -- NAME...` runs the named measurements, or all of them.

mod battle;
mod dodging;
mod fights;
mod levels;
mod memory;
mod reaching;
mod soak;
mod speed;
mod tuning;

use critters::{Arena, Scenario};

const MEASUREMENTS: [(&str, fn()); 17] = [
    ("fights", fights::against_robots),
    ("opponents", fights::against_cleverer_robots),
    ("tactics", fights::without_each_tactic),
    ("tuning", tuning::on_training_line_ups),
    ("dodging", dodging::by_bolt_speed),
    ("wander", dodging::by_wander),
    ("war", speed::war),
    ("rest", speed::rest),
    ("melee", speed::dense_melee),
    ("orders", speed::mass_order),
    ("baking", levels::baking),
    ("building", levels::building),
    ("reaching", reaching::reaching),
    ("recording", speed::recording),
    ("snapshot", speed::snapshot),
    ("allocations", memory::steady_tick),
    ("soak", soak::soak),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let Some(unknown) = wanted.iter().find(|word| MEASUREMENTS.iter().all(|(name, _)| name != word)) {
        eprintln!("there is no measurement `{unknown}`; choose from {:?}", MEASUREMENTS.map(|(name, _)| name));
        std::process::exit(2);
    }
    for (name, measure) in MEASUREMENTS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            measure();
        }
    }
}

fn scenario(text: &str) -> Scenario {
    text.parse().unwrap_or_else(|mistakes| panic!("{mistakes}"))
}

fn start(scenario: &Scenario, seed: u64) -> Arena {
    Arena::new(scenario, seed).expect("the squads have room")
}

/// A `map` field, with `letter(x, y)` in each cell.
fn rows(width: u32, height: u32, letter: impl Fn(u32, u32) -> char) -> String {
    let rows: Vec<String> = (0..height).map(|y| (0..width).map(|x| letter(x, y)).collect()).collect();
    format!("Rows({rows:?})")
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start").install(work)
}
