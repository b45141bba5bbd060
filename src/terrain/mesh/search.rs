//! Pathfinding on a navmesh: A* over polygons and links, and then the funnel algorithm to straighten the path.

use super::connectivity::Connectivity;
use super::funnel::{FunnelPortal, funnel};
use super::layer::MeshLayer;
use super::locate::MeshPoint;
use super::tile::{PolygonEdge, PolygonId};
use crate::base::plane::between;
use crate::terrain::open_list::OpenList;
use crate::terrain::{Agent, Disc, RouteCorner};
use glam::Vec2;
use std::cell::RefCell;

/// A path keeps this far from the ends of each edge that it crosses, so that a body which strays a little can still
/// head straight for the next corner.
const CORNER_CLEARANCE: f32 = 0.15;
/// Reaching this many polygons counts as one unit of the route budget.
const NODES_PER_UNIT: u32 = 16;

/// What the A* search knows about one polygon.
#[derive(Clone, Copy)]
struct SearchNode {
    polygon: PolygonId,
    /// The point at which the path enters the polygon.
    at: Vec2,
    /// The cost of the path from the start to `at`.
    cost: f32,
    estimate: f32,
    /// The node that the path comes from.
    before: u32,
    via: WayIntoPolygon,
    is_done: bool,
}

/// How a path enters a polygon.
#[derive(Clone, Copy)]
enum WayIntoPolygon {
    Start,
    /// Across the edge with this index in the previous polygon.
    Edge(u16),
    /// Along the link hop with this index.
    Hop(u32),
}

/// The memory that navmesh searches on one thread reuse.
#[derive(Default)]
struct SearchBuffers {
    /// The nodes in the order in which they were reached.
    nodes: Vec<SearchNode>,
    /// For each polygon of the layer, the index of its node. An entry counts only if that node is of this polygon, so the
    /// list is never cleared.
    node_of: Vec<u32>,
    open: OpenList,
    portals: Vec<FunnelPortal>,
}

thread_local! {
    static BUFFERS: RefCell<SearchBuffers> = RefCell::default();
}

/// One A* search over a navmesh's polygons, and the work that it has taken.
pub(super) struct PolygonSearch<'a> {
    pub layer: &'a MeshLayer,
    pub connectivity: &'a Connectivity,
    pub agent: &'a Agent,
    /// Discs that the path must avoid. An edge that lies wholly inside one cannot be crossed.
    pub obstacles: &'a [Disc],
    pub work: u32,
}

impl PolygonSearch<'_> {
    /// Finds the corners of a route from `start` to `goal`, both included, or `None` if there is no route.
    pub fn run(&mut self, start: MeshPoint, goal: MeshPoint) -> Option<Vec<RouteCorner>> {
        BUFFERS.with_borrow_mut(|buffers| {
            let last: Option<u32> = self.explore(buffers, start, goal);
            self.work += buffers.nodes.len() as u32 / NODES_PER_UNIT + 1;
            Some(self.corners(buffers, start, goal, last?))
        })
    }

    /// Runs A* from `start`. Returns the index of the goal's node, if the search gets there.
    fn explore(
        &self,
        SearchBuffers { nodes, node_of, open, .. }: &mut SearchBuffers,
        start: MeshPoint,
        goal: MeshPoint,
    ) -> Option<u32> {
        let end: Vec2 = goal.at.xy;
        let polygon: PolygonId = start.polygon;
        let via = WayIntoPolygon::Start;
        nodes.clear();
        nodes.push(SearchNode { polygon, at: start.at.xy, cost: 0.0, estimate: 0.0, before: 0, via, is_done: false });
        node_of.resize(node_of.len().max(self.connectivity.polygon_count), 0);
        node_of[self.connectivity.number_of(polygon)] = 0;
        open.clear();
        open.push(0, 0.0);
        while let Some(before) = open.pop() {
            let node: SearchNode = nodes[before as usize];
            if node.polygon == goal.polygon {
                return Some(before);
            }
            if node.is_done {
                continue;
            }
            nodes[before as usize].is_done = true;
            let mut reach = |polygon: PolygonId, via: WayIntoPolygon, arrive: &dyn Fn() -> (Vec2, f32)| {
                let index: &mut u32 = &mut node_of[self.connectivity.number_of(polygon)];
                let count: u32 = nodes.len() as u32;
                let known: Option<&mut SearchNode> = nodes.get_mut(*index as usize).filter(|it| it.polygon == polygon);
                if known.as_ref().is_some_and(|known| known.is_done) {
                    return;
                }
                let (at, step) = arrive();
                let cost: f32 = node.cost + step;
                let estimate: f32 = cost + at.distance(end);
                let next = SearchNode { polygon, at, cost, estimate, before, via, is_done: false };
                match known {
                    Some(known) if known.estimate <= estimate => return,
                    Some(known) => *known = next,
                    None => {
                        *index = count;
                        nodes.push(next);
                    }
                }
                open.push(*index, estimate);
            };
            for (side, edge) in (0..=u16::MAX).zip(self.layer.edges(node.polygon)) {
                if let Some(next) = edge.floor_beyond().filter(|_| !self.is_edge_blocked(node.polygon, edge)) {
                    reach(next, WayIntoPolygon::Edge(side), &|| {
                        let at: Vec2 = crossing(edge, node.at, end);
                        (at, at.distance(node.at))
                    });
                }
            }
            if !self.connectivity.hops.is_empty() {
                for number in self.connectivity.hops_from(node.polygon) {
                    let hop = &self.connectivity.hops[number];
                    if hop.is_open_to(self.agent) {
                        reach(hop.to.polygon, WayIntoPolygon::Hop(number as u32), &|| {
                            (hop.to.at.xy, node.at.distance(hop.from.at.xy) + hop.cost(self.agent))
                        });
                    }
                }
            }
        }
        None
    }

    /// Whether an edge lies wholly inside one of the obstacles.
    #[inline]
    fn is_edge_blocked(&self, polygon: PolygonId, edge: &PolygonEdge) -> bool {
        self.obstacles.iter().any(|it| {
            [edge.from, edge.to].iter().all(|end| end.distance_squared(it.at.xy) < it.radius * it.radius)
                && self.layer.point_in(polygon, edge.from).at.floor_gap(it.at) == 0.0
        })
    }

    /// Builds the route's corners by following the nodes back from the goal. Each walk between links is straightened by
    /// the funnel algorithm.
    fn corners(
        &self,
        SearchBuffers { nodes, portals, .. }: &mut SearchBuffers,
        start: MeshPoint,
        goal: MeshPoint,
        mut node: u32,
    ) -> Vec<RouteCorner> {
        let mut corners = Vec::with_capacity(16);
        corners.push(RouteCorner::at(goal.at));
        portals.clear();
        loop {
            let SearchNode { polygon, before, via, .. } = nodes[node as usize];
            match via {
                WayIntoPolygon::Edge(side) => {
                    let PolygonEdge { from, to, .. } =
                        self.layer.edges(nodes[before as usize].polygon)[usize::from(side)];
                    let inward = (to - from) * (CORNER_CLEARANCE / from.distance(to)).min(0.5);
                    portals.push(FunnelPortal { ends: [from + inward, to - inward], polygon });
                }
                WayIntoPolygon::Hop(number) => {
                    let hop = &self.connectivity.hops[number as usize];
                    funnel(self.layer, portals, hop.to, &mut corners);
                    corners.push(RouteCorner { at: hop.from.at, link: hop.link_for(self.agent) });
                }
                WayIntoPolygon::Start => {
                    funnel(self.layer, portals, start, &mut corners);
                    corners.reverse();
                    return corners;
                }
            }
            node = before;
        }
    }
}

/// The point of an edge through which the path from `from` to `to` is shortest.
#[inline]
fn crossing(edge: &PolygonEdge, from: Vec2, to: Vec2) -> Vec2 {
    /// The point stays this share of the edge's length away from each end, so that different paths round one corner get
    /// different costs.
    const END: f32 = 0.1;
    let along = edge.to - edge.from;
    let before = edge.outside(from).abs();
    let after = edge.outside(to).abs();
    let meeting = from.lerp(to, between(before / (before + after), 0.0, 1.0));
    edge.from + along * between((meeting - edge.from).dot(along) / along.length_squared(), END, 1.0 - END)
}
