//! Times Critters beside the libraries that do parts of its job, on one thread, taking turns in one run.
//!
//! `cargo run --release --manifest-path benches/peers/Cargo.toml [-- MAP | LEVEL...]`
//!
//! `MAP`, or else `CRITTERS_MAP`, is a Moving AI map with its `.scen` file beside it. Without one, routes are found on
//! a generated map. Given OBJ or glTF files, it only finds routes on those: the ones in a `.routes` file beside each,
//! or else random ones.

mod choosing;
mod crowd;
mod levels;
mod routes;
mod walking;

use crowd::{AGENTS, CELLS_EACH, Crowd, TICK_RATE};
use std::path::PathBuf;
use std::time::{Duration, Instant};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// In seconds of play. The warm-up lets everyone reach full speed.
const WARM_UP: u32 = 2;
const ROUNDS: u32 = 11;

struct Entrant {
    name: &'static str,
    does: &'static str,
    leaves_out: &'static str,
    crowd: Box<dyn Crowd>,
    /// Nanoseconds for each agent and tick, by round.
    rounds: Vec<f64>,
}

impl Entrant {
    fn new(name: &'static str, does: &'static str, leaves_out: &'static str, crowd: impl Crowd + 'static) -> Self {
        Self { name, does, leaves_out, crowd: Box::new(crowd), rounds: Vec::new() }
    }

    /// Plays a second. A tick that passed some agents over is not counted.
    fn play_round(&mut self) -> Option<f64> {
        let (mut time, mut ticks) = (Duration::ZERO, 0);
        for _ in 0..TICK_RATE {
            let began = Instant::now();
            self.crowd.tick();
            let took = began.elapsed();
            if self.crowd.served_all() {
                (time, ticks) = (time + took, ticks + 1);
            }
        }
        (ticks > 0).then(|| time.as_secs_f64() * 1e9 / (ticks * AGENTS) as f64)
    }

    /// Prints its row, and gives the median round.
    fn report(&mut self) -> Result<f64> {
        let proof = self.crowd.prove().map_err(|why| format!("{} did not do its work: {why}", self.name))?;
        self.rounds.sort_by(f64::total_cmp);
        let [least, .., most] = self.rounds[..] else { return Err(format!("{} kept running late", self.name).into()) };
        let median = self.rounds[self.rounds.len() / 2];
        println!("{:<28}{median:>7.0} ns   ({least:.0} to {most:.0})", self.name);
        println!("    does:       {}\n    leaves out: {}\n    checked:    {proof}", self.does, self.leaves_out);
        Ok(median)
    }
}

fn main() -> Result<()> {
    let files: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    if files.iter().any(|file| file.extension().is_some_and(|kind| kind == "obj" || kind == "glb" || kind == "gltf")) {
        return files.iter().try_for_each(|level| levels::compare(level));
    }
    levels::compare(concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/maps/depot.gltf").as_ref())?;
    routes::compare(files.into_iter().next().or_else(|| Some(std::env::var_os("CRITTERS_MAP")?.into())).as_deref())?;

    let trips = crowd::trips();
    let mut entrants = [
        Entrant::new(
            "big-brain 0.22",
            "finds the 4 nearest enemies five times a second, scores them by distance on every tick, and starts and cancels actions",
            "line of sight, hearing, memory, threat, hysteresis, aiming, routes, avoidance",
            choosing::BigBrain::new(&trips),
        ),
        Entrant::new(
            "dodgy_2d 0.5",
            "avoids neighbours, found with a plain grid that this benchmark supplies and times",
            "senses, choices, routes, walls",
            walking::Dodgy::new(&trips),
        ),
        Entrant::new(
            "landmass 0.9",
            "walks across a navmesh of one polygon, and avoids neighbours and edges",
            "senses, choices",
            walking::Landmass::new(&trips)?,
        ),
        Entrant::new(
            "Critters",
            "set_body, the whole tick and reading intents: senses, goals, an order each, walk, avoidance",
            "routes, since no wall is in the way; avoiding from afar, since friends squeeze past each other; and one team has no enemy to score",
            walking::Critters::new(&trips, 1)?,
        ),
        Entrant::new(
            "Critters, among enemies",
            "the same in two mixed teams, so that each also watches enemies, scores goals about them and aims",
            "routes; avoiding from afar; and no shot is made",
            walking::Critters::new(&trips, 2)?,
        ),
    ];
    for round in 0..WARM_UP + ROUNDS {
        for entrant in &mut entrants {
            let time = entrant.play_round();
            entrant.rounds.extend(time.filter(|_| round >= WARM_UP));
        }
    }

    println!("\n{AGENTS} agents with {CELLS_EACH} cells each walk in the open, on one thread.");
    println!("Time for each agent and tick: the median of {ROUNDS} rounds of {TICK_RATE} ticks, and their range.\n");
    let [big_brain, dodgy, landmass, ours, among_enemies] = entrants.each_mut().map(Entrant::report);
    let (both, ours) = (big_brain? + dodgy?, ours?);
    println!("\nCritters / landmass: {:.3}", ours / landmass?);
    println!("Critters / (big-brain + dodgy_2d): {:.3}", ours / both);
    println!("Critters among enemies / (big-brain + dodgy_2d): {:.3}", among_enemies? / both);
    Ok(())
}
