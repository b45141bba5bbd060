//! Pins what creatures do, by what a game can see of them, so that a refactor is known to change nothing.

use critters::{Arena, Loader, Scenario};
use xxhash_rust::xxh3::Xxh3;

const SECONDS: u32 = 60;

/// A change that is meant to alter behaviour updates these, and then the engine's `REVISION`.
const PINNED: &str = include_str!("trajectories.txt");

fn trajectory(scenario: &Scenario) -> u64 {
    let mut hash = Xxh3::new();
    for seed in [1, 2] {
        let mut arena = Arena::new(scenario, seed).unwrap();
        for _ in 0..SECONDS * Arena::TICK_RATE {
            arena.tick();
            for fighter in arena.fighters() {
                let (id, [x, y], [dx, dy]) = (fighter.id(), fighter.position(), fighter.facing());
                let target = arena.ai().intent(id).unwrap().target().unwrap_or(id);
                hash.update([id, target].map(|id| id.to_bits().to_le_bytes()).as_flattened());
                hash.update([x, y, dx, dy, fighter.health()].map(f32::to_le_bytes).as_flattened());
                hash.update(arena.ai().goal(id).unwrap().as_bytes());
            }
        }
    }
    hash.digest()
}

/// The hash of a whole state, which also moves with what a save holds.
fn state() -> u64 {
    let scenario =
        critters::load_scenario(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/scenario_v1.ron")).unwrap();
    let mut arena = Arena::new(&scenario, 1).unwrap();
    (0..300).for_each(|_| arena.tick());
    arena.hash()
}

/// CI runs this in a debug and in a release build.
#[test]
#[cfg_attr(not(all(feature = "tiled", feature = "navmesh")), ignore = "scenarios have a Tiled map and a level")]
fn every_shipped_scenario_plays_as_pinned() {
    let shipped = Loader::embedded_scenarios().map(|name| format!("data/{name}"));
    let others = ["data/template/scenario.ron", "tests/formats/scenario_v1.ron", "tests/formats/positions_v1.ron"];
    let line = |path: String| {
        let scenario = critters::load_scenario(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        format!("{:016x} {path}\n", trajectory(&scenario))
    };
    let mut found: String = shipped.chain(others.map(String::from)).map(line).collect();
    found += &format!("{:016x} state\n", state());
    assert!(found.lines().eq(PINNED.lines()), "tests/suite/trajectories.txt would be:\n{found}");
}
