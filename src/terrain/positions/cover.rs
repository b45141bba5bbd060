//! The cover search: places that cannot be seen from a zone.

use super::spots::{Next, Spots};
use crate::terrain::Line;
use glam::Vec2;

/// Cover is looked for this far from the hiding place.
const COVER_RANGE: f32 = 5.0;

/// Fills `slots` with up to `count` places: one that overlooks the zone, and the nearest that cannot be seen from it.
pub(crate) fn find_cover(spots: &Spots, zone: Vec2, sight: f32, count: usize, slots: &mut Vec<Vec2>) {
    /// The zone is taken to be this wide to either side.
    const FLANK: f32 = 1.5;
    let sees = |from: Vec2, point: Vec2| spots.terrain.can_see(Line::new(from, point));
    let mut lookout = None;
    Spots { cramped_cost: 0.0, ..*spots }.visit(|point, walked| {
        let across = (point - zone).normalize_or_zero().perp();
        if sees(zone, point) {
            lookout = lookout.or(Some(point).filter(|point| point.distance(zone) < sight));
        } else if slots.len() < count
            && [-1.0, 1.0]
                .iter()
                .all(|side| !sees(zone + across * *side * FLANK, point + across * *side * spots.radius))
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
