//! The CPU time that the viewer takes to build a frame, with 5,000 creatures on a 768 x 768 map. It needs no display.
//!
//! `cargo bench --bench frame`

use std::error::Error;
use std::process::Command;

const SIDE: usize = 768;

/// Two armies of 25 squads of 100 that wander and fight among pillars, in the middle of the map.
fn scenario() -> String {
    let cell = |x: usize, y: usize| if x % 16 < 2 && y % 16 < 2 { '#' } else { '.' };
    let rows: Vec<String> = (0..SIDE).map(|y| (0..SIDE).map(|x| cell(x, y)).collect()).collect();
    let squads = (0..50).map(|nth| {
        let team = nth % 2;
        let at = (232 + nth % 10 * 32, 312 + nth / 10 * 32);
        format!(
            r#"(name: "{nth}", team: "{team}", species: "spitter", count: 100, spread: 14, at: {at:?},
                script: [Wander(around: {at:?}, radius: 14, every: 2)]),"#
        )
    });
    format!(
        r#"Scenario(map: Rows({rows:?}), gunner: "25", squads: [{}], species: {{
            "spitter": (health: 10000, weapon: (damage: 5, cooldown: 1, range: 7, projectile_speed: 14)),
        }})"#,
        squads.collect::<String>()
    )
}

/// The viewer is part of the `critters` binary, so that binary does the timing.
fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("armies.ron");
    std::fs::write(&path, scenario())?;
    let status = Command::new(env!("CARGO_BIN_EXE_critters")).args(["play", "--time-frames"]).arg(path).status()?;
    if status.success() { Ok(()) } else { Err(format!("critters ended with {status}").into()) }
}
