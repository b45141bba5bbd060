//! Where the members of a squad start.

use super::scenario::SquadPlan;
use crate::base::plane::in_disc;
use crate::terrain::positions::{Next, Spots};
use crate::terrain::{Grid, Passage, Terrain, room};
use glam::Vec2;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

/// Packed bodies stand this many radii apart, which leaves a little air between them.
const PACKED: f32 = 2.25;
/// A spread squad picks from about this many spots for each member.
const CHOICE: f32 = 2.0;

fn spots(grid: &Grid, at: Vec2, radius: f32, spacing: f32) -> Option<Spots<'_>> {
    Some(Spots { terrain: grid, start: room(grid, at, at, radius)?, radius, spacing, cramped_cost: 0.0 })
}

/// `count` places as close around `at` as bodies can stand, or fewer if the connected ground is too small.
pub(crate) fn packed(grid: &Grid, at: Vec2, radius: f32, count: usize) -> Vec<Vec2> {
    let mut places = Vec::new();
    spots(grid, at, radius, PACKED * radius).iter().for_each(|spots| spots.take(count, &mut places));
    places
}

/// Places for `count` members of a squad, or fewer if the connected ground is too small.
pub(super) fn places(grid: &Grid, squad: &SquadPlan, radius: f32, count: usize, rng: &mut Pcg32) -> Vec<Vec2> {
    if count == 1 {
        return vec![squad.at];
    }
    let roomy = squad.spread * (std::f32::consts::PI / (CHOICE * count as f32)).sqrt();
    let spacing = roomy.min(squad.spread / 2.0);
    let mut inside = Vec::new();
    if spacing > PACKED * radius
        && let Some(spots) = spots(grid, squad.at, radius, spacing)
    {
        let play = (spacing - PACKED * radius) / 2.0;
        spots.visit(|at, _| {
            if at.distance(squad.at) > squad.spread {
                return Next::Skip;
            }
            let shifted = at + in_disc(rng) * play;
            let fits = shifted.distance(squad.at) <= squad.spread && grid.can_move(Passage::of(at, shifted, radius));
            inside.push(if fits { shifted } else { at });
            Next::Spread
        });
    }
    if inside.len() < count {
        // Tight or broken ground: pick among packed spots, and spill over the radius if need be.
        inside = packed(grid, squad.at, radius, (CHOICE * count as f32) as usize);
        let mut nth = 0;
        inside.retain(|at| {
            nth += 1;
            nth <= count || at.distance(squad.at) <= squad.spread
        });
    }
    if inside.len() > count {
        inside.shuffle(rng);
        inside.truncate(count);
    }
    inside
}
