//! The cover search: places that cannot be seen from a zone.

use super::spots::{Next, Spots};
use crate::base::Location;
use crate::terrain::{Line, Navigator};

/// Cover is looked for this far from the hiding place.
const COVER_RANGE: f32 = 5.0;

/// Fills `slots` with up to `count` places: one that overlooks the zone, and the nearest that cannot be seen from it.
pub(crate) fn find_cover(spots: &Spots, zone: Location, sight: f32, count: usize, slots: &mut Vec<Location>) {
    /// The zone is taken to be this wide to either side.
    const FLANK: f32 = 1.5;
    let Navigator { terrain, agent } = spots.navigator;
    let eyes = |feet: Location| feet.raised(agent.eye_height());
    let sees = |from: Location, point: Location| terrain.can_see(Line::new(eyes(from), eyes(point)).by(*agent));
    let mut lookout = None;
    Spots { cramped_cost: 0.0, ..*spots }.visit(|point, walked| {
        let across = (point.xy - zone.xy).normalize_or_zero().perp();
        let beside = |at: Location, side: f32, by: f32| at.with_xy(at.xy + across * side * by);
        if sees(zone, point) {
            lookout = lookout.or(Some(point).filter(|point| point.distance(zone) < sight));
        } else if slots.len() < count
            && [-1.0, 1.0].iter().all(|side| !sees(beside(zone, *side, FLANK), beside(point, *side, agent.radius())))
        {
            slots.push(point);
        }
        let enough = slots.len() == count && lookout.is_some();
        if enough || walked > COVER_RANGE + spots.spacing * (count as f32).sqrt() { Next::Stop } else { Next::Spread }
    });
    if let Some(lookout) = lookout {
        slots.truncate(count - 1);
        slots.push(lookout);
    }
}
