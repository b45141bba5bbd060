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

/// The spots around `at`, as close together as bodies can stand.
pub(crate) fn packed<'a>(
    grid: &'a Grid,
    at: Vec2,
    radius: f32,
    is_taken: &'a dyn Fn(Vec2) -> bool,
) -> Option<Spots<'a>> {
    let start = room(grid, at, at, radius)?;
    Some(Spots { terrain: grid, start, radius, spacing: PACKED * radius, cramped_cost: 0.0, is_taken })
}

/// Places for `count` members of a squad, or fewer if the connected ground has no room for them.
pub(super) fn places(
    grid: &Grid,
    squad: &SquadPlan,
    radius: f32,
    count: usize,
    is_taken: &dyn Fn(Vec2) -> bool,
    rng: &mut Pcg32,
) -> Vec<Vec2> {
    if count == 1 && !is_taken(squad.at) {
        return vec![squad.at];
    }
    let Some(packed) = packed(grid, squad.at, radius, is_taken) else { return Vec::new() };
    let roomy = squad.spread * (std::f32::consts::PI / (CHOICE * count as f32)).sqrt();
    let spacing = roomy.min(squad.spread / 2.0);
    let mut inside = Vec::new();
    if spacing > packed.spacing {
        let play = (spacing - PACKED * radius) / 2.0;
        Spots { spacing, ..packed }.visit(|at, _| {
            if at.distance(squad.at) > squad.spread {
                return Next::Skip;
            }
            let shifted = at + in_disc(rng) * play;
            let fits = shifted.distance(squad.at) <= squad.spread && grid.can_move(Passage::of(at, shifted, radius));
            inside.push(if fits && !is_taken(shifted) { shifted } else { at });
            Next::Spread
        });
    }
    if inside.len() < count {
        // Tight or broken ground: pick among packed spots, and spill over the radius if need be.
        inside.clear();
        packed.take((CHOICE * count as f32) as usize, &mut inside);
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
