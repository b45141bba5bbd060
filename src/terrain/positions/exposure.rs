//! Tests of whether a body at a spot is seen, hidden or covered from another place.

use crate::base::Location;
use crate::terrain::{Line, Navigator};

/// A spot is hidden only if it also cannot be seen from this far to either side of the watcher.
const WATCHER_HALF_WIDTH: f32 = 1.5;

/// The line from the eyes of a body at `from` to a body at `to`, where it ends at `share` times the height of the eyes.
pub(super) fn line(Navigator { agent, .. }: Navigator, from: Location, to: Location, share: f32) -> Line {
    Line::new(from.raised(agent.eye_height()), to.raised(share * agent.eye_height())).by(*agent)
}

/// The point that lies `by` to one side of `spot`, at right angles to the line from `from` to `spot`.
pub(super) fn aside(from: Location, spot: Location, by: f32) -> Location {
    spot.with_xy(spot.xy + (spot.xy - from.xy).normalize_or_zero().perp() * by)
}

/// Whether a body at `from` can see the eyes of a body at `spot`.
pub(super) fn sees(navigator: Navigator, from: Location, spot: Location) -> bool {
    navigator.terrain.can_see(line(navigator, from, spot, 1.0))
}

/// Whether a body at `spot` is hidden from a watcher at or beside `from`. Both its middle and its sides are tested.
pub(super) fn is_hidden(navigator: Navigator, from: Location, spot: Location) -> bool {
    let shows = |side: f32| {
        // A watcher cannot lean through a wall.
        let leant: Location = aside(spot, from, -side * WATCHER_HALF_WIDTH);
        let watcher: Location = if sees(navigator, from, leant) { leant } else { from };
        sees(navigator, watcher, aside(from, spot, side * navigator.radius()))
    };
    !sees(navigator, from, spot) && !shows(-1.0) && !shows(1.0)
}

/// Whether the terrain stops a shot from `from` at the middle of a body at `spot`.
pub(super) fn is_covered(navigator: Navigator, from: Location, spot: Location) -> bool {
    !navigator.terrain.can_shoot(line(navigator, from, spot, 0.5))
}
