//! The geometry of the line that a marching formation follows.

use crate::base::Location;
use crate::terrain::Navigator;

/// A polyline with points added wherever its floor bends, so that a straight line between two points stays on that floor.
pub(super) fn along_the_floor(way: &[Location], navigator: Navigator) -> Vec<Location> {
    /// The floor is measured at points that are this many cells apart.
    const STEP: f32 = 1.0;
    /// The floor may lie this many cells off the line between two points.
    const STRAY: f32 = 0.25;
    const MAX_STEPS: usize = 2000;
    let mut points: Vec<Location> = way[..1].to_vec();
    for leg in way.windows(2) {
        let step = |at: &Location| {
            navigator.walk(*at, at.xy.move_towards(leg[1].xy, STEP).into()).filter(|it| it.xy != leg[1].xy)
        };
        let floor = std::iter::successors(leg[0].height().map(|_| leg[0]), step).skip(1).take(MAX_STEPS);
        points.extend(floor.filter(|at| at.gap_to(0.0, at.nearest_on(leg[0], leg[1]), 0.0) > STRAY));
        points.push(leg[1]);
    }
    points
}

/// The length of a polyline, in cells.
pub(super) fn length(way: &[Location]) -> f32 {
    way.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// The point at a distance along a polyline, clamped to its ends.
pub(super) fn along(way: &[Location], mut distance: f32) -> Location {
    for leg in way.windows(2) {
        let length = leg[0].distance(leg[1]);
        if distance < length {
            let point = leg[0].xy.lerp(leg[1].xy, (distance / length).max(0.0));
            return Location::from(point).nearest_on(leg[0], leg[1]);
        }
        distance -= length;
    }
    way.last().copied().unwrap_or_default()
}
