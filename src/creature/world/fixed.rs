//! The bodies whose species has no speed, such as turrets and buildings. Routes go round them, be they creatures or actors.

use super::body::BodyState;
use crate::base::plane::floor;
use crate::base::{Id, Location, SpatialHash};
use crate::terrain::Disc;

/// A straight way is tested for this many cells. A body that stands further along is noticed on the way there.
const LOOK_AHEAD: f32 = 24.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct FixedBodies {
    pub all: Vec<Disc>,
    /// The bodies of `solid` species, in the order of their rows. Those that the terrain holds are not in `all`.
    pub buildings: Vec<Id>,
    by_place: SpatialHash<Disc>,
    widest: f32,
    /// A hash that changes when a fixed body comes, goes or is moved to another cell. It is 0 if there are none.
    pub revision: u64,
}

impl FixedBodies {
    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.buildings.clear();
        self.widest = 0.0;
        self.revision = 0;
    }

    #[cold]
    pub(super) fn push(&mut self, body: &BodyState, radius: f32) {
        self.all.push(Disc { at: body.at, radius });
        self.widest = self.widest.max(radius);
        let cell: [[u8; 4]; 2] = body.at.xy.to_array().map(|along| floor(along).to_le_bytes());
        self.revision ^= xxhash_rust::xxh3::xxh3_64_with_seed(cell.as_flattened(), body.id.to_bits());
    }

    pub(super) fn finish(&mut self) {
        self.by_place.begin(LOOK_AHEAD / 4.0, self.all.len());
        for obstacle in &self.all {
            self.by_place.push(obstacle.at.xy, *obstacle);
        }
        self.by_place.finish();
    }

    /// Whether a fixed body stands in the straight way of a body.
    #[inline]
    pub fn bar(&self, from: Location, to: Location, radius: f32) -> bool {
        !self.all.is_empty() && self.any_bars(from, to, radius)
    }

    fn any_bars(&self, from: Location, to: Location, radius: f32) -> bool {
        let end = from.xy.move_towards(to.xy, LOOK_AHEAD);
        let end = Location::from(end).or_height_of(Location::from(end).nearest_on(from, to));
        let bars = |it: &Disc| Disc { radius: it.radius + radius, ..*it }.bars(from, end);
        let reach = from.xy.distance(end.xy) / 2.0 + radius + self.widest;
        self.by_place.any_near(from.xy.midpoint(end.xy), reach, |_, obstacle| bars(obstacle))
    }
}
