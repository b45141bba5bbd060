//! The funnel algorithm, which pulls a path through a row of polygons taut.

use super::layer::MeshLayer;
use super::locate::MeshPoint;
use super::tile::PolygonId;
use crate::terrain::RouteCorner;
use glam::Vec2;

/// An edge that a path crosses, for the funnel algorithm. Its `ends` are always in the same left-right order as seen
/// along the path, and `polygon` is the one on the goal's side.
#[derive(Clone, Copy)]
pub(super) struct FunnelPortal {
    pub ends: [Vec2; 2],
    pub polygon: PolygonId,
}

/// The funnel algorithm: appends the corners of the shortest path from the last of `corners` through the portals to
/// `end`. Leaves `portals` empty.
pub(super) fn funnel(
    layer: &MeshLayer,
    portals: &mut Vec<FunnelPortal>,
    end: MeshPoint,
    corners: &mut Vec<RouteCorner>,
) {
    portals.push(FunnelPortal { ends: [end.at.xy; 2], polygon: end.polygon });
    let mut apex = corners.last().map_or(end.at.xy, |corner| corner.at.xy);
    // Each of the funnel's two sides is a point and the index of the portal that it belongs to.
    let mut sides = [(apex, 0); 2];
    let mut nth = 0;
    while let Some(portal) = portals.get(nth) {
        for (side, sign) in [(0, 1.0), (1, -1.0)] {
            let point = portal.ends[side];
            let (own, _) = sides[side];
            let (other, number) = sides[1 - side];
            if sign * (own - apex).perp_dot(point - apex) < 0.0 {
                continue;
            }
            if sign * (other - apex).perp_dot(point - apex) <= 0.0 {
                sides[side] = (point, nth);
            } else {
                corners.push(RouteCorner::at(layer.point_in(portals[number].polygon, other).at));
                apex = other;
                sides = [(other, number); 2];
                nth = number;
                break;
            }
        }
        nth += 1;
    }
    corners.push(RouteCorner::at(end.at));
    portals.clear();
}
