//! The arcs of lobbed shots, which pass over walls but not through floors and roofs.

use super::{Line, Terrain};
use crate::base::Location;

/// The arc of a lobbed shot from one floor to another.
#[derive(Clone, Copy)]
pub(crate) struct Lob {
    pub from: Location,
    pub to: Location,
    /// How far the middle of the arc is above the straight line, as a share of the distance on the plane.
    pub loft: f32,
}

impl Lob {
    /// The `loft` that is tried first.
    pub const USUAL_LOFT: f32 = 0.25;

    /// Finds an arc that is clear of the terrain, if there is one. If an end has no height, the usual arc is always
    /// clear.
    pub fn find(terrain: &dyn Terrain, from: Location, to: Location) -> Option<Self> {
        const LOFTS: [f32; 6] = [Lob::USUAL_LOFT, 0.1, 0.5, 1.0, 2.0, 0.0];
        LOFTS.into_iter().map(|loft| Self { from, to, loft }).find(|lob| lob.stop(terrain).is_none())
    }

    /// The last point of the arc before it meets the terrain, or `None` if the arc is clear.
    pub fn stop(self, terrain: &dyn Terrain) -> Option<Location> {
        const STRETCHES: u8 = 10;
        /// Both ends of the arc are this far above their floors, in cells.
        const CLEARANCE: f32 = 0.5;
        let (start, end) = self.from.height().zip(self.to.height())?;
        let top: f32 = self.loft * self.from.xy.distance(self.to.xy);
        let point = |nth: u8| {
            let share: f32 = f32::from(nth) / f32::from(STRETCHES);
            let height: f32 = start + (end - start) * share + CLEARANCE + 4.0 * top * share * (1.0 - share);
            Location::new(self.from.xy.lerp(self.to.xy, share), height)
        };
        (0..STRETCHES).find(|nth| !terrain.can_shoot(Line::new(point(*nth), point(nth + 1)))).map(point)
    }
}
