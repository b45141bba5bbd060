//! The search for a place to flee to: far from the threats, and not in a dead end.

use super::spots::{SearchControlFlow, SpotSearch};
use crate::base::Location;
use crate::terrain::Navigator;

/// How far the search for a refuge goes on open ground, in cells of walking.
const LOOK_AHEAD: f32 = 10.0;
/// How far the search follows a narrow passage to see where it leads, in cells of walking.
const FOLLOW_PASSAGES: f32 = 40.0;
const SPOT_SPACING: f32 = 1.3;
const MAX_SPOTS: u32 = 400;
/// Ground counts as open if a body of this radius would fit on it.
const OPEN_RADIUS: f32 = 3.0;
/// The rating that a refuge gains for each cell walked to it. Ratings are measured in cells of distance from the
/// threats.
const WALK_BONUS: f32 = 0.3;
/// The rating that a refuge gains by lying on open ground.
const OPEN_GROUND_BONUS: f32 = 24.0;
/// The rating that a refuge gains by lying in a passage that goes on farther than the search follows it.
const LONG_PASSAGE_BONUS: f32 = 12.0;
/// The rating that a refuge gains by lying near the previous refuge.
const SAME_REFUGE_BONUS: f32 = 1.0;

/// A search for the best place for one creature to flee to.
pub(crate) struct RefugeSearch<'a> {
    pub navigator: Navigator<'a>,
    pub start: Location,
    /// The refuge that the previous search chose.
    pub old: Option<Location>,
    /// Whether an enemy is chasing the creature. If none is, only the distance counts: a dead end is as good as any other
    /// place, and there is no gain in keeping on the move.
    pub is_pursued: bool,
}

/// Whether a point has room all around it, and so is not in a passage or a corner.
pub(crate) fn is_open_ground(navigator: Navigator, point: Location) -> bool {
    navigator.fits(point, point, OPEN_RADIUS)
}

impl RefugeSearch<'_> {
    /// Finds the best refuge, or `None` if no spot is better than the start. `from_threats` gives a point's distance
    /// from the threats. `is_safe` says whether the creature, after walking the given distance, gets to a point before
    /// they do.
    pub fn find(
        &self,
        from_threats: impl Fn(Location) -> f32,
        is_safe: impl Fn(Location, f32) -> bool,
    ) -> Option<Location> {
        let Self { navigator, start, old, is_pursued } = *self;
        let here = from_threats(start);
        let spots = SpotSearch { navigator, start, spacing: SPOT_SPACING, cramped_cost: 0.0, is_taken: &|_| false };
        let (best, _) = spots.best(1, MAX_SPOTS, |point, walked, best| {
            if !is_safe(point, walked) {
                return (None, SearchControlFlow::Skip);
            }
            let distance = from_threats(point);
            let is_far = walked > LOOK_AHEAD - SPOT_SPACING;
            // The search stops spreading at the first open spots, so all spots on open ground are about equally far
            // away and compare fairly.
            let has_room = is_pursued && is_far && distance > here && is_open_ground(navigator, point);
            let goes_on = walked > FOLLOW_PASSAGES;
            let is_planned = old.is_some_and(|old| old.distance(point) < LOOK_AHEAD / 3.0)
                && (!is_pursued || walked > LOOK_AHEAD / 2.0);
            let rating = distance.min(here + LOOK_AHEAD)
                + WALK_BONUS * walked.min(LOOK_AHEAD) * f32::from(is_pursued)
                + OPEN_GROUND_BONUS * f32::from(has_room)
                + LONG_PASSAGE_BONUS * f32::from(goes_on)
                + SAME_REFUGE_BONUS * f32::from(is_planned);
            // Once open ground has been found, no passage is worth following further.
            let is_found = rating.max(best.threshold()) > here + OPEN_GROUND_BONUS;
            let is_enough = has_room || goes_on || (is_far && (!is_pursued || is_found));
            let worth: f32 = if is_pursued { rating } else { distance };
            let is_better = worth > here + WALK_BONUS * SPOT_SPACING;
            (is_better.then_some(rating), if is_enough { SearchControlFlow::Skip } else { SearchControlFlow::Spread })
        });
        best.spots().next()
    }
}
