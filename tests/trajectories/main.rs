//! Pins what creatures do, by what a game can see of them, so that a refactor is known to change nothing.

mod pins;

use critters::Loader;
use pins::{PINNED, state, trajectory};

/// CI runs this in a debug and in a release build.
#[test]
#[cfg_attr(not(all(feature = "tiled", feature = "navmesh")), ignore = "scenarios have a Tiled map and a level")]
fn every_shipped_scenario_plays_as_pinned() {
    let shipped = Loader::embedded_scenarios().map(|name| format!("data/{name}"));
    let others = ["data/template/scenario.ron", "tests/formats/scenario_v1.ron", "tests/formats/positions_v1.ron"];
    let load = |path: &str| critters::load_scenario(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let line = |path: String| format!("{:016x} {path}\n", trajectory(&load(&path)));
    let mut found: String = shipped.chain(others.map(String::from)).map(line).collect();
    found += &format!("{:016x} state\n", state(&load("tests/formats/scenario_v1.ron")));
    assert!(found.lines().eq(PINNED.lines()), "tests/trajectories/pinned.txt would be:\n{found}");
}
