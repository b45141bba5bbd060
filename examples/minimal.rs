//! A pack finds its way round a wall. The game owns the positions, and the minds say where to go.

use critters::{Ai, Body, Cell, Grid, Order, Team};
use std::collections::BTreeMap;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bestiary = r#"Bestiary(species: {"wolf": (speed: 5, wander: 0.6)})"#.parse()?;
    let terrain = Grid::new(30, 12, |x, y| if x == 15 && y < 8 { Cell::Wall } else { Cell::Ground })?;
    let mut ai = Ai::new(bestiary, 7);

    let mut positions = BTreeMap::new();
    for at in [[2.0, 2.0], [2.0, 3.0], [2.0, 4.0]] {
        positions.insert(ai.add_creature("wolf", Team::new(0), at)?, at);
    }
    let pack: Vec<_> = positions.keys().copied().collect();
    ai.order(&pack, Order::move_to([27.0, 3.0]))?;

    // Ten seconds, at 30 ticks a second.
    for _ in 0..300 {
        ai.tick(&terrain);
        for (&wolf, at) in &mut positions {
            let [x, y] = ai.intent(wolf)?.velocity();
            *at = [at[0] + x / 30.0, at[1] + y / 30.0];
            ai.set_body(wolf, Body::at(*at))?;
        }
    }
    assert!(positions.values().all(|[x, y]| (x - 27.0).abs() < 2.0 && (y - 3.0).abs() < 2.0));
    println!("The pack stands at {:.1?}", positions.values());
    Ok(())
}
