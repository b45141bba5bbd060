//! Finds the points of a navmesh's layer that lie under or near a location.

use super::layer::MeshLayer;
use super::tile::{Polygon, PolygonEdge, PolygonId, Tile};
use crate::base::plane::at_least;
use crate::base::{Location, Rect};
use glam::Vec2;

/// A body within this distance of a polygon counts as standing on it. A game's physics keeps bodies out of walls, but
/// does not keep them on the mesh.
pub(super) const OFF_MESH: f32 = 0.35;
/// A point that is moved onto the mesh is put this far inside the polygon's edge.
const INSET: f32 = 0.02;

/// A point on the navmesh, and the polygon that contains it.
#[derive(Clone, Copy, Debug)]
pub(super) struct MeshPoint {
    pub polygon: PolygonId,
    pub at: Location,
}

/// How far rounding may put a point outside the polygon on whose edge it lies, in metres. This grows far from the origin.
#[inline]
pub(super) fn rounding_at(point: Vec2) -> f32 {
    at_least(4.0 * f32::EPSILON * at_least(point.x.abs(), point.y.abs()), 1e-4)
}

#[inline]
fn contains(edges: &[PolygonEdge], point: Vec2) -> bool {
    edges.iter().all(|edge| edge.outside(point) <= 0.0)
}

impl MeshLayer {
    /// The mesh point for a point that lies in a polygon, with the height of the floor there.
    #[inline]
    pub fn point_in(&self, polygon: PolygonId, point: Vec2) -> MeshPoint {
        MeshPoint { polygon, at: Location::new(point, self.polygon(polygon).surface.height_at(point)) }
    }

    /// The mesh point in a polygon that is nearest to a point on the plane.
    pub fn nearest_in(&self, polygon: PolygonId, point: Vec2) -> MeshPoint {
        // A point that lies in the seam between two polygons is left where it is.
        let seam: f32 = rounding_at(point);
        let edges: &[PolygonEdge] = self.edges(polygon);
        if edges.iter().all(|edge| edge.outside(point) <= seam)
            && self.polygon(polygon).bounds.distance_squared(point) < seam
        {
            return self.point_in(polygon, point);
        }
        let nearest =
            edges.iter().map(|edge| edge.nearest(point)).min_by_key(|it| it.distance_squared(point).to_bits());
        let centre: Vec2 = self.patch(polygon).centre();
        self.point_in(polygon, nearest.unwrap_or(centre).move_towards(centre, INSET))
    }

    /// The free polygons that may overlap an area.
    pub fn over(&self, area: Rect) -> impl Iterator<Item = PolygonId> {
        let of_tile = move |tile: u32| {
            self.tiles[tile as usize].carved.patches_over(area).into_iter().map(move |index| PolygonId { tile, index })
        };
        self.tiles_over(area).flat_map(of_tile)
    }

    /// The free polygons whose bounds are within a distance of a point.
    fn around(&self, point: Vec2, distance: f32) -> impl Iterator<Item = PolygonId> {
        let is_near = move |id: &PolygonId| self.polygon(*id).bounds.distance_squared(point) <= distance * distance;
        self.over(Rect::square(point, distance)).filter(is_near)
    }

    /// The mesh point nearest to a location, on the same floor and no farther than `within`, in a free polygon that
    /// `is_wanted` accepts.
    #[inline]
    pub fn locate(&self, at: Location, within: f32, is_wanted: impl Fn(PolygonId) -> bool) -> Option<MeshPoint> {
        /// A metre aside counts as this many metres of height, so that on a slope the nearest point is the one underneath.
        const ASIDE: f32 = 2.0;
        /// A floor within this share of the body's height is the nearest, since there is room for the body between floors.
        const UNDERFOOT: f32 = 0.5;
        let rise = |on_mesh: &MeshPoint| on_mesh.at.rise_to(at).abs();
        let miss = |on_mesh: &MeshPoint| ASIDE * on_mesh.at.xy.distance(at.xy) + rise(on_mesh);
        let number: u32 = self.tile_at(at.xy);
        let tile: &Tile = &self.tiles[number as usize];
        let mut under: Option<MeshPoint> = None;
        for &index in tile.carved.patches_at(at.xy) {
            let polygon: &Polygon = &tile.polygons[index as usize];
            let id = PolygonId { tile: number, index };
            if polygon.bounds.overlaps(Rect { low: at.xy, high: at.xy })
                && contains(tile.edges_of(polygon), at.xy)
                && is_wanted(id)
            {
                let on_mesh = MeshPoint { polygon: id, at: Location::new(at.xy, polygon.surface.height_at(at.xy)) };
                if on_mesh.at.floor_gap(at) == 0.0 && under.is_none_or(|best| rise(&on_mesh) < rise(&best)) {
                    under = Some(on_mesh);
                }
            }
        }
        under.filter(|on_mesh| rise(on_mesh) <= UNDERFOOT * self.size.height).or_else(|| {
            let beside = self.around(at.xy, within).filter(|id| is_wanted(*id)).map(|id| self.nearest_in(id, at.xy));
            let near =
                beside.filter(|on_mesh| on_mesh.at.floor_gap(at) == 0.0 && on_mesh.at.xy.distance(at.xy) <= within);
            near.min_by_key(|on_mesh| miss(on_mesh).to_bits())
        })
    }

    /// The mesh point nearest to a location, on any floor, in a free polygon that `is_wanted` accepts. A tie goes to the
    /// point nearest in height to the location, or to `from` if the location has no height.
    pub fn nearest(&self, at: Location, from: Location, is_wanted: impl Fn(PolygonId) -> bool) -> Option<MeshPoint> {
        /// A metre of height between floors counts as this many metres on the plane.
        const RISE: f32 = 2.0;
        /// The tiny weight of the difference in height that breaks ties.
        const TIE: f32 = 1e-4;
        /// The search begins within this many metres, and widens by this factor until it has found the nearest.
        const WIDENING: f32 = 3.0;
        let farthest: f32 = self.area().corners().map(|corner| corner.distance(at.xy)).into_iter().fold(0.0, f32::max);
        let mut least: f32 = f32::MAX;
        let mut best: Option<MeshPoint> = None;
        let mut reach: f32 = WIDENING;
        loop {
            for id in self.around(at.xy, reach) {
                if self.polygon(id).bounds.distance_squared(at.xy) < least && is_wanted(id) {
                    let on_mesh: MeshPoint = self.nearest_in(id, at.xy);
                    let rise: f32 = RISE * on_mesh.at.floor_gap(at);
                    let tie: f32 = on_mesh.at.rise_to(at.or_height_of(from)).abs();
                    let miss: f32 = on_mesh.at.xy.distance_squared(at.xy) + rise * rise + TIE * tie;
                    if miss < least {
                        least = miss;
                        best = Some(on_mesh);
                    }
                }
            }
            if least <= reach * reach || reach >= farthest {
                return best;
            }
            reach *= WIDENING;
        }
    }
}
