//! Finds the ground that searchers have not looked at.

use super::exposure::sees;
use super::spots::{SPACING, SearchControlFlow, SpotSearch};
use crate::base::{Location, parameters};
use crate::terrain::Navigator;

parameters! {
    /// Where a lost target is looked for. Distances are shares of the searcher's sight.
    const SEARCH: SearchParameters {
        /// A search covers the ground within this distance, measured as the mean of the walk and the straight line.
        reach: f32 = 2.0,
        /// Ground counts as seen within this distance, since a target at the edge of sight may have moved on.
        sure_sight: f32 = 0.9,
        /// Open ground counts as this much farther than ground behind something, since the target would have shown on its way.
        openness: f32 = 0.5,
        /// The spots lie at least this far apart.
        spacing: f32 = 0.075,
        /// Each cell that the searcher must go to a spot counts as this many cells that the target must have gone.
        own_way: f32 = 0.4,
    }
}
const MAX_SPOTS: u32 = 2000;
/// The ground within this many cells of a spot that a searcher was sent to counts as searched, whatever the searcher
/// saw.
const TRIED: f32 = 1.5;

/// What searchers have covered so far.
pub(crate) struct Searched<'a> {
    /// Where the target was lost.
    pub centre: Location,
    /// The places from which a searcher has looked, or for which one is bound.
    pub vantages: &'a [Location],
    /// The spots to which searchers have been sent.
    pub tried: &'a [Location],
}

impl Searched<'_> {
    /// The spot that is likeliest to hide the target, among those that cannot be seen from any vantage. The searcher
    /// stands at `from`. Also returns how many spots were looked at.
    pub fn find_unseen(&self, navigator: Navigator, from: Location, sight: f32) -> (Option<Location>, u32) {
        let Some(start) = navigator.standing_room(from, self.centre) else { return (None, 0) };
        let spacing: f32 = (SPACING * navigator.radius()).max(SEARCH.spacing * sight);
        let spots = SpotSearch { navigator, start, spacing, cramped_cost: 0.0, is_taken: &|_| false };
        let is_covered = |spot: Location| {
            let shows =
                |from: &Location| from.distance(spot) < SEARCH.sure_sight * sight && sees(navigator, *from, spot);
            self.tried.iter().any(|tried| tried.distance(spot) < TRIED) || self.vantages.iter().any(shows)
        };
        let (best, work) = spots.best(1, MAX_SPOTS, |spot, walked, best| {
            let remoteness: f32 = walked.midpoint(spot.distance(start));
            if remoteness > SEARCH.reach * sight || -remoteness <= best.threshold() {
                return (None, SearchControlFlow::Skip);
            }
            let rating: f32 = -remoteness - SEARCH.own_way * spot.distance(from);
            let penalty = || SEARCH.openness * sight * f32::from(sees(navigator, start, spot));
            ((rating > best.threshold() && !is_covered(spot)).then(|| rating - penalty()), SearchControlFlow::Spread)
        });
        (best.spots().next(), work)
    }
}
