//! Finds the ground that searchers have not looked at.

use super::query::sees;
use super::spots::{SPACING, SearchControlFlow, SpotSearch};
use crate::base::Location;
use crate::terrain::Navigator;

/// A search covers the ground within this many times a searcher's sight, by walking.
const REACH: f32 = 2.0;
/// Ground counts as seen within this share of the sight, since a target at its edge may have moved on.
const SURE_SIGHT: f32 = 0.9;
/// The most spots along the search's reach.
const SPOTS_ACROSS: f32 = 16.0;
const MAX_SPOTS: u32 = 900;
/// A cell of the searcher's own way counts as this many of the target's.
const OWN_WAY: f32 = 0.5;

/// The spot that is likeliest to hide a target that was lost at `centre`, among those that no vantage has in view, for a
/// searcher that stands at `from`. Also returns how many spots were looked at.
pub(crate) fn find_unseen(
    navigator: Navigator,
    centre: Location,
    from: Location,
    vantages: &[Location],
    sight: f32,
) -> (Option<Location>, u32) {
    let Some(start) = navigator.standing_room(from, centre) else { return (None, 0) };
    let spacing: f32 = (SPACING * navigator.radius()).max(REACH * sight / SPOTS_ACROSS);
    let spots = SpotSearch { navigator, start, spacing, cramped_cost: 0.0, is_taken: &|_| false };
    let (best, work) = spots.best(1, MAX_SPOTS, |spot, walked, best| {
        let rating: f32 = -walked - OWN_WAY * spot.distance(from);
        let is_in_view =
            |vantage: &Location| vantage.distance(spot) < SURE_SIGHT * sight && sees(navigator, *vantage, spot);
        if walked > REACH * sight || -walked <= best.threshold() {
            return (None, SearchControlFlow::Skip);
        }
        ((rating > best.threshold() && !vantages.iter().any(is_in_view)).then_some(rating), SearchControlFlow::Spread)
    });
    (best.spots().next(), work)
}
