//! Queries on one layer of a navmesh, with its doors and links as they are now: snapping to it, and walking straight
//! along it.

use super::bake::doorway;
use super::layer::{MeshLayer, MeshPoint, OFF_MESH};
use super::level::{Bounds, point_of};
use crate::base::Location;
use crate::base::plane::nearest_on_segment;
use crate::terrain::link::{LinkHop, reachable};
use crate::terrain::{Agent, Link};
use glam::{Vec2, Vec3};
use smallvec::SmallVec;

/// The island number that marks a polygon as blocked by a closed door.
const CLOSED: u32 = u32::MAX;

/// Which polygons of a layer are connected, given the closed doors and the links.
pub(super) struct PolygonConnectivity {
    /// For each polygon, the number of its island. A body can walk between any two polygons of one island.
    islands: Vec<u32>,
    /// The links snapped to the layer, sorted by the polygon that they start in.
    hops: Vec<LinkHop<MeshPoint>>,
}

/// One layer of a navmesh together with its connectivity, which is all that a query needs.
#[derive(Clone, Copy)]
pub(super) struct ConnectedMeshLayer<'a> {
    pub layer: &'a MeshLayer,
    pub connectivity: &'a PolygonConnectivity,
}

impl PolygonConnectivity {
    pub fn new(layer: &MeshLayer, closed_doors: &[Bounds], links: &[Link]) -> Self {
        /// A door's polygons follow voxels, and may lie this far outside it.
        const PLAY: Vec3 = Vec3::new(0.1, 0.3, 0.1);
        const UNSEEN: u32 = CLOSED - 1;
        let first_state = |number: u32| {
            let polygon = &layer.polygons[number as usize];
            let covers = |Bounds { low, high }: Bounds| {
                let centre = point_of(layer.site(number, polygon.centre).at);
                centre.cmpge(low - PLAY).all() && centre.cmple(high + PLAY).all()
            };
            let is_closed = polygon.is_doorway && closed_doors.iter().any(|door| covers(doorway(*door, layer.size)));
            if is_closed { CLOSED } else { UNSEEN }
        };
        let mut islands: Vec<u32> = (0..layer.polygons.len() as u32).map(first_state).collect();
        let mut open: Vec<u32> = Vec::new();
        for first in 0..islands.len() as u32 {
            open.push(first);
            while let Some(polygon) = open.pop() {
                if islands[polygon as usize] == UNSEEN {
                    islands[polygon as usize] = first;
                    open.extend(layer.polygons[polygon as usize].edges.iter().filter_map(|edge| edge.beyond));
                }
            }
        }
        // A link that ends inside a closed door is dropped. Its end is not moved to either side of the door.
        let snap = |end: Location| {
            layer
                .locate(end, layer.size.radius + Link::SNAP, |_| true)
                .filter(|it| islands[it.polygon as usize] != CLOSED)
        };
        let mut hops: Vec<LinkHop<MeshPoint>> = links.iter().flat_map(|link| link.hops(snap)).collect();
        hops.sort_by_key(|hop| hop.from.polygon);
        Self { islands, hops }
    }
}

impl<'a> ConnectedMeshLayer<'a> {
    #[inline]
    pub fn island(self, polygon: u32) -> u32 {
        self.connectivity.islands[polygon as usize]
    }

    #[inline]
    pub fn is_open(self, polygon: u32) -> bool {
        self.island(polygon) != CLOSED
    }

    pub fn hop(self, number: usize) -> &'a LinkHop<MeshPoint> {
        &self.connectivity.hops[number]
    }

    /// The indices of the link hops that start in a polygon.
    pub fn hops_from(self, polygon: u32) -> std::ops::Range<usize> {
        let before = |polygon: u32| self.connectivity.hops.partition_point(|hop| hop.from.polygon < polygon);
        before(polygon)..before(polygon + 1)
    }

    /// The mesh point on which a body at this location stands, or `None` if the body is off the mesh.
    #[inline]
    pub fn locate(self, at: Location) -> Option<MeshPoint> {
        self.layer.locate(at, OFF_MESH, |polygon| self.is_open(polygon))
    }

    /// The mesh point nearest to `to` among those that the agent can reach from `from`.
    pub fn snap(self, from: Location, to: Location, agent: &Agent) -> Option<MeshPoint> {
        let start = self.locate(from).or_else(|| self.layer.nearest(from, from, |polygon| self.is_open(polygon)))?;
        let home = self.island(start.polygon);
        let at_home = self.layer.locate(to.or_height_of(start.at), OFF_MESH, |polygon| self.island(polygon) == home);
        at_home.filter(|site| to.height().is_some() || site.at.xy == to.xy).or_else(|| {
            let hops = self.connectivity.hops.iter().filter(|hop| agent.takes(hop.key));
            let islands = reachable(home, hops.map(|hop| (self.island(hop.from.polygon), self.island(hop.to.polygon))));
            self.layer.nearest(to, start.at, |polygon| islands.contains(&self.island(polygon)))
        })
    }

    /// Follows a straight line from polygon to polygon, and returns its end. Returns `None` if the line meets a wall, a
    /// ledge or a closed door.
    pub fn walk(self, start: MeshPoint, to: Vec2) -> Option<MeshPoint> {
        const ROUNDING: f32 = 1e-4;
        let from = start.at.xy;
        let mut polygon = start.polygon;
        for _ in 0..self.layer.polygons.len() {
            // The line leaves the polygon by the first edge that it meets, among the edges that `to` lies beyond.
            let mut first = f32::MAX;
            let mut exit = None;
            for edge in &self.layer.polygons[polygon as usize].edges {
                let beyond = edge.outside(to);
                if beyond > ROUNDING {
                    let within = (-edge.outside(from)).max(0.0);
                    let share = within / (within + beyond);
                    if share < first {
                        first = share;
                        exit = Some(edge);
                    }
                }
            }
            let Some(edge) = exit else { return Some(self.layer.site(polygon, to)) };
            polygon = edge.beyond.filter(|next| self.is_open(*next))?;
        }
        None
    }

    /// Whether no wall, ledge or closed door is within `distance` of a mesh point.
    pub fn has_room(self, site: MeshPoint, distance: f32) -> bool {
        let point = site.at.xy;
        let mut reached = SmallVec::<[u32; 32]>::from_slice(&[site.polygon]);
        let mut nth = 0;
        while let Some(&polygon) = reached.get(nth) {
            let edges = self.layer.polygons[polygon as usize].edges.iter();
            for edge in edges.filter(|edge| nearest_on_segment(point, edge.from, edge.to).distance(point) < distance) {
                let Some(next) = edge.beyond.filter(|next| self.is_open(*next)) else { return false };
                if !reached.contains(&next) {
                    reached.push(next);
                }
            }
            nth += 1;
        }
        true
    }
}
