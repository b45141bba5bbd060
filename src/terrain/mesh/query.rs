//! Queries on one layer of a navmesh: snapping to it, and walking straight along it.

use super::connectivity::Connectivity;
use super::layer::MeshLayer;
use super::locate::{MeshPoint, OFF_MESH, rounding_at};
use super::tile::{PolygonEdge, PolygonId};
use crate::base::Location;
use crate::terrain::Passage;
use glam::Vec2;
use smallvec::SmallVec;

impl MeshLayer {
    /// The mesh point on which a body at this location stands, or `None` if the body is off the mesh.
    #[inline]
    pub fn standing_at(&self, at: Location) -> Option<MeshPoint> {
        self.locate(at, OFF_MESH, |_| true)
    }

    /// The mesh point nearest to a passage's end, among those that its body can reach from `start`.
    pub fn snap(&self, connectivity: &Connectivity, start: MeshPoint, passage: &Passage) -> Option<MeshPoint> {
        let &Passage { to, ref agent, breaks, .. } = passage;
        let island = |polygon: PolygonId| connectivity.island(self, polygon, breaks);
        let home: u32 = island(start.polygon);
        let at_home = self.locate(to.or_height_of(start.at), OFF_MESH, |polygon| island(polygon) == home);
        at_home.filter(|on_mesh| to.height().is_some() || on_mesh.at.xy == to.xy).or_else(|| {
            let islands = connectivity.islands_from(self, home, agent, breaks);
            self.nearest(to, start.at, |polygon| islands.contains(&island(polygon)))
        })
    }

    /// Follows a straight line from polygon to polygon, and returns its end. Returns `None` if the line meets a wall, a
    /// ledge or an obstacle.
    #[inline]
    pub fn walk(&self, start: MeshPoint, to: Vec2) -> Option<MeshPoint> {
        /// No straight line crosses this many polygons, but rounding could send one round and round a corner.
        const MAX_POLYGONS: u32 = 20_000;
        let rounding: f32 = rounding_at(to);
        let from: Vec2 = start.at.xy;
        let way: Vec2 = to - from;
        let graze: f32 = rounding * way.length();
        let mut polygon: PolygonId = start.polygon;
        // A line that runs along an edge is in the polygons on both its sides. If one side ends at a wall, the other may
        // lead on. Each change of side is made farther along the line than the last.
        let mut other_side: Option<PolygonId> = None;
        let mut farthest: f32 = f32::MIN;
        for _ in 0..MAX_POLYGONS {
            // Of the edges that `to` lies beyond, the line leaves by the one whose ends lie on its two sides.
            let mut least_miss: f32 = f32::MAX;
            let mut exit: Option<&PolygonEdge> = None;
            for edge in self.edges(polygon).iter().filter(|edge| edge.outside(to) > rounding) {
                let miss: f32 = way.perp_dot(edge.to - from).max(-way.perp_dot(edge.from - from));
                // A line that grazes the end of a wall goes past it.
                let miss: f32 = if edge.floor_beyond().is_some() { miss } else { miss + graze };
                if miss < least_miss {
                    least_miss = miss;
                    exit = Some(edge);
                }
            }
            let Some(edge) = exit else { return Some(self.point_in(polygon, to)) };
            if least_miss >= -graze
                && let Some((reach, beside)) =
                    self.beside_line(polygon, from, to).filter(|(reach, _)| *reach > farthest)
            {
                farthest = reach;
                other_side = Some(beside);
            }
            polygon = edge.floor_beyond().or_else(|| other_side.take())?;
        }
        None
    }

    /// The polygon on the other side of a line that runs along an edge of `polygon`. It comes with a number that grows
    /// with how far along the line that edge reaches. Of several such edges, the farthest counts.
    #[inline(never)]
    fn beside_line(&self, polygon: PolygonId, from: Vec2, to: Vec2) -> Option<(f32, PolygonId)> {
        let is_along = |edge: &&PolygonEdge| edge.outside(from).abs().max(edge.outside(to).abs()) <= rounding_at(to);
        let reach = |edge: &PolygonEdge| (to - from).dot(edge.from - from).max((to - from).dot(edge.to - from));
        let along = self.edges(polygon).iter().filter(is_along);
        along.filter_map(|edge| Some((reach(edge), edge.floor_beyond()?))).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Whether no wall, ledge or obstacle is within `distance` of a mesh point.
    pub fn has_room(&self, on_mesh: MeshPoint, distance: f32) -> bool {
        let point: Vec2 = on_mesh.at.xy;
        let is_near = |edge: &&PolygonEdge| {
            edge.outside(point).abs() < distance && edge.nearest(point).distance_squared(point) < distance * distance
        };
        let mut reached = SmallVec::<[PolygonId; 16]>::from_slice(&[on_mesh.polygon]);
        let mut nth: usize = 0;
        while let Some(&polygon) = reached.get(nth) {
            for edge in self.edges(polygon).iter().filter(is_near) {
                let Some(next) = edge.floor_beyond() else { return false };
                if !reached.contains(&next) {
                    reached.push(next);
                }
            }
            nth += 1;
        }
        true
    }
}
