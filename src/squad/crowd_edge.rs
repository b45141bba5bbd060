//! Where a group stands when its destination lies within a crowd.

use crate::base::{Location, Team, sort_by_number};
use crate::terrain::positions::{SearchControlFlow, SpotSearch};

/// The nearest free spots around a destination that is taken. Orders that go into the heart of the same crowd on one tick
/// use them up in turn, and do not each search through the whole crowd.
#[derive(Clone, Debug, Default)]
pub(super) struct SpotsAroundCrowd {
    key: Option<CrowdKey>,
    free: Vec<Location>,
}

/// The tick, destination and kind of body that a [`SpotsAroundCrowd`] was found for. It is of no use on a later tick, so it is
/// never saved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CrowdKey {
    pub tick: u32,
    pub at: Location,
    pub team: Team,
    pub species: u16,
}

impl SpotsAroundCrowd {
    /// Among the free spots that are about as near to the destination as any, picks the one on the side that a group
    /// comes from.
    pub fn spot_facing(&mut self, from: Location, key: CrowdKey, spots: &SpotSearch) -> Location {
        if !self.serves(key, spots) {
            self.free.clear();
        }
        sort_by_number(&mut self.free, |spot| -spot.distance(from));
        while self.free.last().is_some_and(|spot| (spots.is_taken)(*spot)) {
            self.free.pop();
        }
        if self.free.is_empty() {
            self.key = Some(key);
            let mut nearest = None;
            spots.visit(&mut |point, walked| {
                self.free.push(point);
                let shortest_walk: f32 = *nearest.get_or_insert(walked);
                if walked < shortest_walk + spots.spacing / 2.0 {
                    SearchControlFlow::Spread
                } else {
                    SearchControlFlow::Stop
                }
            });
        }
        self.free.iter().copied().min_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(spots.start)
    }

    /// Whether the spots were found for a destination that lies well inside the same crowd.
    fn serves(&self, key: CrowdKey, spots: &SpotSearch) -> bool {
        let Some((old, edge)) = self.key.zip(self.free.first()) else { return false };
        CrowdKey { at: key.at, ..old } == key
            && old.at.distance(key.at) <= old.at.distance(*edge) / 2.0
            && spots.navigator.can_move(old.at, key.at)
    }
}
