//! The query for a place to flee to: far from the threats, and on a way that leads on.

use super::spots::{Next, Spots};
use crate::base::Location;
use crate::terrain::Navigator;

/// How far ahead it looks in the open, and how far it follows a passage to see where that leads.
pub(crate) const LOOK_AHEAD: f32 = 10.0;
const FOLLOW_PASSAGES: f32 = 40.0;
pub(crate) const SPOT_SPACING: f32 = 1.3;
const MAX_SPOTS: u32 = 400;
/// Ground is open where this much of it lies on every side.
const OPEN: f32 = 3.0;
/// In cells of distance from the threats: what a cell walked, open ground, a passage that goes on beyond what it can
/// follow, and keeping to the last plan are worth.
const WALKED: f32 = 0.3;
const IN_THE_OPEN: f32 = 24.0;
const GOES_ON: f32 = 12.0;
const STICKS_TO_PLAN: f32 = 1.0;

pub(crate) struct RefugeSearch<'a> {
    pub navigator: Navigator<'a>,
    pub start: Location,
    /// The last refuge.
    pub old: Option<Location>,
    /// Without a pursuer, a dead end is as good as any place.
    pub is_pursued: bool,
}

pub(crate) fn is_open_ground(navigator: Navigator, point: Location) -> bool {
    navigator.fits(point, point, OPEN)
}

impl RefugeSearch<'_> {
    /// `is_safe` says whether a point can be got to, after walking so far, ahead of the threats. Returns nothing if no
    /// spot is better than the start.
    pub fn find(
        &self,
        from_threats: impl Fn(Location) -> f32,
        is_safe: impl Fn(Location, f32) -> bool,
    ) -> Option<Location> {
        let Self { navigator, start, old, is_pursued } = *self;
        let here = from_threats(start);
        let spots = Spots { navigator, start, spacing: SPOT_SPACING, cramped_cost: 0.0, is_taken: &|_| false };
        let (best, _) = spots.best(1, MAX_SPOTS, |point, walked, best| {
            if !is_safe(point, walked) {
                return (None, Next::Skip);
            }
            let (distance, is_far) = (from_threats(point), walked > LOOK_AHEAD - SPOT_SPACING);
            // The first open spots end the search there, so all who get that far compare as equals.
            let has_room = is_pursued && is_far && distance > here && is_open_ground(navigator, point);
            let goes_on = walked > FOLLOW_PASSAGES;
            let is_planned = old.is_some_and(|old| old.distance(point) < LOOK_AHEAD / 3.0 && walked > LOOK_AHEAD / 2.0);
            let rating = distance.min(here + LOOK_AHEAD)
                + WALKED * walked.min(LOOK_AHEAD)
                + IN_THE_OPEN * f32::from(has_room)
                + GOES_ON * f32::from(goes_on)
                + STICKS_TO_PLAN * f32::from(is_planned);
            // Once open ground has been found, no passage is worth following further.
            let is_found = rating.max(best.bar()) > here + IN_THE_OPEN;
            let is_enough = has_room || goes_on || (is_far && (!is_pursued || is_found));
            let is_better = rating > here + WALKED * SPOT_SPACING;
            (is_better.then_some(rating), if is_enough { Next::Skip } else { Next::Spread })
        });
        best.spots().next()
    }
}
