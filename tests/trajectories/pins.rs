//! The hashes that are pinned. `tests/platforms` works them out on other platforms.

use critters::{Arena, Scenario};
use xxhash_rust::xxh3::Xxh3;

const SECONDS: u32 = 60;

/// A change that is meant to alter behaviour updates these, and then the engine's `REVISION`.
pub const PINNED: &str = include_str!("pinned.txt");

/// A hash of all that a game can see of two matches, tick by tick.
pub fn trajectory(scenario: &Scenario) -> u64 {
    let mut hash = Xxh3::new();
    for seed in [1, 2] {
        let mut arena = Arena::new(scenario, seed).unwrap();
        for _ in 0..SECONDS * Arena::TICK_RATE {
            arena.tick();
            for fighter in arena.fighters() {
                let (id, [x, y], [dx, dy]) = (fighter.id(), fighter.location().position(), fighter.facing());
                let target = arena.ai().intent(id).unwrap().target().unwrap_or(id);
                hash.update([id, target].map(|id| id.to_bits().to_le_bytes()).as_flattened());
                hash.update([x, y, dx, dy, fighter.health()].map(f32::to_le_bytes).as_flattened());
                hash.update(arena.ai().goal(id).unwrap().as_bytes());
            }
        }
    }
    hash.digest()
}

/// The hash of a whole state, which also changes with what a save holds.
pub fn state(scenario: &Scenario) -> u64 {
    let mut arena = Arena::new(scenario, 1).unwrap();
    (0..300).for_each(|_| arena.tick());
    arena.hash()
}
