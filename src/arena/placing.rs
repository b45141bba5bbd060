//! Where the members of a squad start.

use crate::base::Location;
use crate::base::plane::in_disc;
use crate::terrain::Navigator;
use crate::terrain::positions::{SearchControlFlow, SpotSearch};
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

/// A spread squad picks from about this many spots for each member.
const CHOICE: f32 = 2.0;

/// Picks places for `count` members of a squad, or for fewer if the connected ground has no room for them.
pub(super) fn places(
    navigator: Navigator,
    around: Location,
    spread: f32,
    count: usize,
    is_taken: &dyn Fn(Location) -> bool,
    rng: &mut Pcg32,
) -> Vec<Location> {
    // A lone body starts exactly where asked. On a grid it can walk out of a wall, but on a level one that moves needs
    // a floor.
    let needs_a_floor: bool = around.height().is_some() && navigator.agent.moves;
    if count == 1 && !is_taken(around) && (!needs_a_floor || navigator.can_move(around, around)) {
        return vec![around];
    }
    let Some(packed) = SpotSearch::packed(navigator, around, is_taken) else { return Vec::new() };
    let roomy = spread * (std::f32::consts::PI / (CHOICE * count as f32)).sqrt();
    let spacing = roomy.min(spread / 2.0);
    let mut inside = Vec::new();
    if spacing > packed.spacing {
        let play = (spacing - packed.spacing) / 2.0;
        SpotSearch { spacing, ..packed }.visit(&mut |at, _| {
            if at.distance(around) > spread {
                return SearchControlFlow::Skip;
            }
            let shifted = navigator.walk(at, (at.xy + in_disc(rng) * play).into());
            inside.push(shifted.filter(|it| it.distance(around) <= spread && !is_taken(*it)).unwrap_or(at));
            SearchControlFlow::Spread
        });
    }
    if inside.len() < count {
        // Tight or broken ground: pick among packed spots, and spill over the radius if need be.
        inside.clear();
        packed.take((CHOICE * count as f32) as usize, &mut inside);
        let mut nth = 0;
        inside.retain(|at| {
            nth += 1;
            nth <= count || at.distance(around) <= spread
        });
    }
    if inside.len() > count {
        inside.shuffle(rng);
        inside.truncate(count);
    }
    inside
}
