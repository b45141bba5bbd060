//! The convex polygons on which the centre of a body of one size can be.

use super::bake::{MAX_CORNERS, RecastOutput};
use super::heights::FloorHeights;
use crate::base::Location;
use crate::base::plane::{at_least, nearest_on_segment, share_along};
use crate::terrain::BodySize;
use arrayvec::ArrayVec;
use glam::{IVec2, Vec2};

/// The width of a bucket, in metres. Buckets are the squares of the spatial index that lists the polygons.
const BUCKET: f32 = 2.0;
/// A body within this distance of a polygon counts as standing on it. A game's physics keeps bodies out of walls, but
/// does not keep them on the mesh.
pub(super) const OFF_MESH: f32 = 0.35;
/// A point that is moved onto the mesh is put this far inside the polygon's edge.
const INSET: f32 = 0.02;

/// The navmesh for one size of body: its polygons, their heights and a spatial index.
pub(super) struct MeshLayer {
    pub size: BodySize,
    pub polygons: Vec<Polygon>,
    heights: FloorHeights,
    origin: Vec2,
    /// The number of columns and rows of buckets.
    extent: IVec2,
    /// For each bucket, the indices of the polygons in or near it.
    buckets: Vec<Vec<u32>>,
}

pub(super) struct Polygon {
    pub edges: ArrayVec<PolygonEdge, MAX_CORNERS>,
    pub centre: Vec2,
    /// The low corner of the polygon's bounding box. `high` is the opposite corner.
    pub low: Vec2,
    pub high: Vec2,
    /// Whether the polygon was baked from the voxels of a door, so that closing the door can close it.
    pub is_doorway: bool,
    region: u16,
}

#[derive(Clone, Copy)]
pub(super) struct PolygonEdge {
    pub from: Vec2,
    pub to: Vec2,
    /// The unit normal that points out of the polygon.
    outward: Vec2,
    /// The heights of the edge's two ends, `from` and `to`.
    heights: [f32; 2],
    /// The polygon on the other side of the edge, or `None` at a wall or a ledge.
    pub beyond: Option<u32>,
}

/// A point on the navmesh, and the polygon that contains it.
#[derive(Clone, Copy, Debug)]
pub(super) struct MeshPoint {
    pub polygon: u32,
    pub at: Location,
}

impl PolygonEdge {
    /// The signed distance of a point from the edge's line, which is positive outside the polygon.
    #[inline]
    pub fn outside(&self, point: Vec2) -> f32 {
        self.outward.dot(point - self.from)
    }
}

impl Polygon {
    /// The polygon's area, in square metres. It is negative if baking has flipped the polygon.
    pub fn area(&self) -> f32 {
        self.edges.iter().map(|edge| (edge.to - self.centre).perp_dot(edge.from - self.centre)).sum::<f32>() / 2.0
    }

    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        self.edges.iter().all(|edge| edge.outside(point) <= 0.0)
    }

    /// A lower bound on the squared distance from a point to the polygon, taken from its bounding box.
    #[inline]
    pub fn least_distance_squared(&self, point: Vec2) -> f32 {
        (self.low - point).max(point - self.high).max(Vec2::ZERO).length_squared()
    }

    /// Estimates the polygon's height at a point from the heights of its edges. Nearer edges count more.
    fn estimate(&self, point: Vec2) -> f32 {
        const NEAR: f32 = 1e-4;
        let weighed = self.edges.iter().map(|&PolygonEdge { from, to, heights: [start, end], .. }| {
            let share = share_along(point, from, to);
            Vec2::new(start + (end - start) * share, 1.0) / (from.lerp(to, share).distance_squared(point) + NEAR)
        });
        let Vec2 { x: sum, y: weight } = weighed.sum();
        sum / weight
    }

    fn nearest(&self, point: Vec2) -> Vec2 {
        if self.contains(point) {
            return point;
        }
        let on_edges = self.edges.iter().map(|edge| nearest_on_segment(point, edge.from, edge.to));
        let nearest = on_edges.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
        nearest.unwrap_or(self.centre).move_towards(self.centre, INSET)
    }
}

impl MeshLayer {
    pub fn new(size: BodySize, RecastOutput { polygons: mesh, voxels }: &RecastOutput) -> Self {
        let heights = FloorHeights::new(voxels);
        let polygon = |nth: usize| {
            let slots = nth * MAX_CORNERS..(nth + 1) * MAX_CORNERS;
            let numbers =
                mesh.polygons[slots.clone()].iter().map_while(|number| mesh.vertices.get(usize::from(*number)));
            let corners: Vec<(Vec2, f32)> = numbers.map(|corner| heights.corner(corner.to_array())).collect();
            let edge = |(side, beyond): (usize, &u16)| {
                let (from, start) = corners[side];
                let (to, end) = corners[(side + 1) % corners.len()];
                let beyond = (usize::from(*beyond) < mesh.polygon_count()).then_some(u32::from(*beyond));
                PolygonEdge { from, to, outward: (to - from).perp().normalize_or_zero(), heights: [start, end], beyond }
            };
            let points = corners.iter().map(|(at, _)| *at);
            let count = corners.len() as f32;
            Polygon {
                edges: mesh.polygon_neighbors[slots].iter().take(corners.len()).enumerate().map(edge).collect(),
                centre: points.clone().sum::<Vec2>() / count,
                low: points.clone().fold(Vec2::MAX, Vec2::min),
                high: points.fold(Vec2::MIN, Vec2::max),
                is_doorway: mesh.areas[nth] != rerecast::AreaType::DEFAULT_WALKABLE,
                region: mesh.regions[nth].bits(),
            }
        };
        let polygons: Vec<Polygon> = (0..mesh.polygon_count()).map(polygon).collect();
        let origin = heights.corner([0; 3]).0;
        let far = heights.corner([voxels.width, 0, voxels.height]).0;
        let extent = ((far - origin) / BUCKET).as_ivec2() + 1;
        let mut layer = Self { size, polygons, heights, origin, extent, buckets: Vec::new() };
        let mut buckets = vec![Vec::new(); extent.element_product() as usize];
        for (number, polygon) in (0..).zip(&layer.polygons) {
            for bucket in layer.buckets_over(polygon.low - OFF_MESH, polygon.high + OFF_MESH) {
                buckets[bucket].push(number);
            }
        }
        layer.buckets = buckets;
        layer
    }

    /// The column and the row of the bucket that is nearest to a point.
    #[inline]
    fn bucket_of(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) / BUCKET).as_ivec2().clamp(IVec2::ZERO, self.extent - 1)
    }

    #[inline]
    fn bucket_index(&self, bucket: IVec2) -> usize {
        (bucket.y * self.extent.x + bucket.x) as usize
    }

    fn buckets_over(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = usize> + use<> {
        let across = self.extent.x;
        let [low, high] = [low, high].map(|at| self.bucket_of(at));
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| (y * across + x) as usize))
    }

    /// The indices of all polygons within a distance of a point. Farther polygons and duplicates may be among them.
    pub fn around(&self, point: Vec2, distance: f32) -> impl Iterator<Item = u32> {
        let reach = at_least(distance - OFF_MESH, 0.0);
        self.buckets_over(point - reach, point + reach).flat_map(|bucket| self.buckets[bucket].iter().copied())
    }

    /// Looks up the height of a point that lies in a polygon.
    #[inline]
    pub fn site(&self, polygon: u32, point: Vec2) -> MeshPoint {
        let shape = &self.polygons[polygon as usize];
        MeshPoint { polygon, at: Location::new(point, self.heights.at(point, shape.region, || shape.estimate(point))) }
    }

    pub fn nearest_in(&self, polygon: u32, point: Vec2) -> MeshPoint {
        self.site(polygon, self.polygons[polygon as usize].nearest(point))
    }

    /// The mesh point nearest to a location, on the same floor and no farther than `within`, in a polygon that
    /// `is_wanted` accepts.
    pub fn locate(&self, at: Location, within: f32, is_wanted: impl Fn(u32) -> bool) -> Option<MeshPoint> {
        let is_level = |site: &MeshPoint| site.at.floor_gap(at) == 0.0;
        let miss = |site: &MeshPoint| site.at.to_3d().distance_squared(at.or_height_of(site.at).to_3d());
        let nearer = |a: &MeshPoint, b: &MeshPoint| miss(a).total_cmp(&miss(b));
        let mut under: Option<MeshPoint> = None;
        for &polygon in &self.buckets[self.bucket_index(self.bucket_of(at.xy))] {
            if self.polygons[polygon as usize].contains(at.xy) && is_wanted(polygon) {
                let site: MeshPoint = self.site(polygon, at.xy);
                if is_level(&site) && under.is_none_or(|best| miss(&site) < miss(&best)) {
                    under = Some(site);
                }
            }
        }
        under.or_else(|| {
            let candidates = self.around(at.xy, within).filter(|polygon| is_wanted(*polygon));
            let is_close = |it: &u32| self.polygons[*it as usize].least_distance_squared(at.xy) <= within * within;
            let beside = candidates.filter(is_close).map(|polygon| self.nearest_in(polygon, at.xy));
            beside.filter(|site| is_level(site) && site.at.xy.distance(at.xy) <= within).min_by(nearer)
        })
    }

    /// The mesh point nearest to a location, on any floor, in a polygon that `is_wanted` accepts. A tie goes to the
    /// point nearest in height to the location, or to `from` if the location has no height.
    pub fn nearest(&self, at: Location, from: Location, is_wanted: impl Fn(u32) -> bool) -> Option<MeshPoint> {
        /// A metre of height between floors counts as this many metres on the plane.
        const RISE: f32 = 2.0;
        /// The tiny weight of the difference in height that breaks ties.
        const TIE: f32 = 1e-4;
        let mut least = f32::MAX;
        let mut best = None;
        for number in self.around(at.xy, OFF_MESH).chain(0..self.polygons.len() as u32) {
            if self.polygons[number as usize].least_distance_squared(at.xy) < least && is_wanted(number) {
                let site = self.nearest_in(number, at.xy);
                let rise = RISE * site.at.floor_gap(at);
                let tie = site.at.gap_to(0.0, at.or_height_of(from), 0.0);
                let miss = site.at.xy.distance_squared(at.xy) + rise * rise + TIE * tie;
                if miss < least {
                    least = miss;
                    best = Some(site);
                }
            }
        }
        best
    }
}
