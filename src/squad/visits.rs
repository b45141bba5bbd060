//! Where the members of a party have been, for the criterion `Unvisited`.

use crate::base::plane::floor;
use crate::base::{Location, TickClock};
use std::collections::BTreeMap;

/// A member has been at a place once it has been within this many cells of it, along each axis of the ground plane.
const REACH: i32 = 2;
/// A visit counts for a place whose height differs by at most this many cells.
const HEIGHT_REACH: u32 = 1;
/// The most cells that are remembered. Beyond that, the older half is forgotten.
const MAX_CELLS: usize = 50_000;
/// The members' places are noted this often, in seconds.
const INTERVAL: f32 = 0.2;

/// The last tick on which a member stood in each cell, by the cell's x, y and height.
#[derive(Clone, Debug, Default)]
pub(crate) struct Visits(pub BTreeMap<[i32; 3], u32>);

impl Visits {
    /// Whether the members' places should be noted on this tick.
    pub fn is_due(&self, clock: TickClock) -> bool {
        self.0.is_empty() || clock.now.is_multiple_of(clock.ticks(INTERVAL).max(1))
    }

    /// Notes that members stand at these places on the tick `now`.
    pub fn note(&mut self, places: impl Iterator<Item = Location>, now: u32) {
        self.0.extend(places.map(|place| (cell(place), now)));
        if self.0.len() > MAX_CELLS {
            let mut ticks: Vec<u32> = self.0.values().copied().collect();
            let (_, median, _) = ticks.select_nth_unstable(MAX_CELLS / 2);
            self.0.retain(|_, tick| tick > median || *tick == now);
        }
    }

    /// The last tick on which a member was at a place. A place without a height is on every floor.
    pub fn last_at(&self, place: Location) -> Option<u32> {
        let [x, y, height] = cell(place);
        let column = |x: i32| self.0.range([x, y - REACH, i32::MIN]..=[x, y + REACH, i32::MAX]);
        let is_on_floor = |cell: &[i32; 3]| place.height().is_none() || cell[2].abs_diff(height) <= HEIGHT_REACH;
        (x - REACH..=x + REACH).flat_map(column).filter(|(cell, _)| is_on_floor(cell)).map(|(_, tick)| *tick).max()
    }
}

fn cell(place: Location) -> [i32; 3] {
    [place.xy.x, place.xy.y, place.height().unwrap_or(0.0)].map(floor)
}
