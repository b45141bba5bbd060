//! The query for hiding: places that cannot be seen from a zone.

use super::exposure::{is_hidden, sees};
use super::spots::{SearchControlFlow, SpotSearch};
use crate::base::Location;

/// How far from the hiding place the search for cover goes, before the allowance for the size of the group.
const COVER_RANGE: f32 = 5.0;

/// Appends up to `count` places to `slots`: the nearest that cannot be seen from `zone`, and last a lookout's place
/// with a view of it, if there is one.
pub(crate) fn find_cover(spots: &SpotSearch, zone: Location, sight: f32, count: usize, slots: &mut Vec<Location>) {
    let navigator = spots.navigator;
    let range = COVER_RANGE + spots.spacing * (count as f32).sqrt();
    let nearest = |count: usize, will_do: &dyn Fn(Location) -> bool| {
        let (found, _) = SpotSearch { cramped_cost: 0.0, ..*spots }.best(count, u32::MAX, |point, walked, best| {
            let next =
                if best.is_full() || walked > range { SearchControlFlow::Stop } else { SearchControlFlow::Spread };
            (will_do(point).then_some(0.0), next)
        });
        found.spots()
    };
    let lookout = nearest(1, &|point| point.distance(zone) < sight && sees(navigator, zone, point)).next();
    slots.extend(nearest(count - usize::from(lookout.is_some()), &|point| is_hidden(navigator, zone, point)));
    slots.extend(lookout);
}
