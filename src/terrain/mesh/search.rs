//! Pathfinding on a navmesh: A* over polygons and links, and then the funnel algorithm to straighten the path.

use super::layer::{MeshPoint, PolygonEdge};
use super::query::ConnectedMeshLayer;
use crate::base::plane::between;
use crate::terrain::{Agent, Obstacle, RouteCorner};
use glam::Vec2;
use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A path keeps this far from the ends of each edge that it crosses, so that a body which strays a little can still
/// head straight for the next corner.
const CORNER_CLEARANCE: f32 = 0.15;
/// Expanding this many polygons counts as one unit of the route budget.
const NODES_PER_UNIT: u32 = 12;

/// What the A* search knows about one polygon.
#[derive(Clone, Copy)]
struct SearchNode {
    /// The number of the search that wrote this node. A node left by an earlier search counts as unvisited.
    search: u32,
    /// The point at which the path enters the polygon.
    at: Vec2,
    /// The cost of the path from the start to `at`.
    cost: f32,
    estimate: f32,
    before: u32,
    via: WayIntoPolygon,
    is_done: bool,
}

/// How a path enters a polygon.
#[derive(Clone, Copy)]
enum WayIntoPolygon {
    Start,
    /// Across the edge with this index in the previous polygon.
    Edge(u8),
    /// Along the link hop with this index.
    Hop(u16),
}

/// The memory that navmesh searches on one thread reuse.
#[derive(Default)]
struct SearchBuffers {
    searches: u32,
    nodes: Vec<SearchNode>,
    /// The open list. An entry has the bits of the estimated cost in its high half, where they sort as the cost does,
    /// and the polygon's index in its low half.
    open: BinaryHeap<Reverse<u64>>,
    portals: Vec<FunnelPortal>,
}

thread_local! {
    static SCRATCH: RefCell<SearchBuffers> = RefCell::default();
}

/// An edge that a path crosses, for the funnel algorithm. Its `ends` are always in the same left-right order as seen
/// along the path, and `polygon` is the one on the goal's side.
#[derive(Clone, Copy)]
struct FunnelPortal {
    ends: [Vec2; 2],
    polygon: u32,
}

/// One A* search over a navmesh's polygons, and the work that it has taken.
pub(super) struct PolygonSearch<'a> {
    pub query: ConnectedMeshLayer<'a>,
    pub agent: &'a Agent,
    /// Discs that the path must avoid. An edge that lies wholly inside one cannot be crossed.
    pub obstacles: &'a [Obstacle],
    pub work: u32,
}

impl PolygonSearch<'_> {
    /// Finds the corners of a route from `start` to `goal`, both included, or `None` if there is no route.
    pub fn run(&mut self, start: MeshPoint, goal: MeshPoint) -> Option<Vec<RouteCorner>> {
        SCRATCH.with_borrow_mut(|scratch| {
            let (expanded, is_found) = self.explore(scratch, start, goal);
            self.work += expanded / NODES_PER_UNIT + 1;
            is_found.then(|| self.corners(scratch, start, goal))
        })
    }

    fn explore(
        &self,
        SearchBuffers { searches, nodes, open, .. }: &mut SearchBuffers,
        start: MeshPoint,
        goal: MeshPoint,
    ) -> (u32, bool) {
        let polygons = &self.query.layer.polygons;
        let end = goal.at.xy;
        let blank = SearchNode {
            search: 0,
            at: start.at.xy,
            cost: 0.0,
            estimate: 0.0,
            before: 0,
            via: WayIntoPolygon::Start,
            is_done: false,
        };
        *searches = searches.checked_add(1).unwrap_or_else(|| {
            nodes.clear();
            1
        });
        nodes.resize(nodes.len().max(polygons.len()), blank);
        nodes[start.polygon as usize] = SearchNode { search: *searches, ..blank };
        open.clear();
        open.push(Reverse(start.polygon.into()));
        let mut expanded = 0;
        while let Some(Reverse(entry)) = open.pop() {
            let polygon = entry as u32;
            let node = nodes[entry as u32 as usize];
            if polygon == goal.polygon {
                return (expanded, true);
            }
            if node.is_done {
                continue;
            }
            nodes[polygon as usize].is_done = true;
            expanded += 1;
            let mut reach = |next: u32, via: WayIntoPolygon, arrive: &dyn Fn() -> (Vec2, f32)| {
                let known = &mut nodes[next as usize];
                let is_new = known.search != *searches;
                if is_new || !known.is_done {
                    let (at, step) = arrive();
                    let cost = node.cost + step;
                    let estimate = node.cost + step + at.distance(end);
                    if is_new || estimate < known.estimate {
                        *known =
                            SearchNode { search: *searches, at, cost, estimate, before: polygon, via, is_done: false };
                        open.push(Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(next)));
                    }
                }
            };
            for (side, edge) in (0..).zip(&polygons[polygon as usize].edges) {
                if let Some(next) =
                    edge.beyond.filter(|next| self.query.is_open(*next) && !self.is_edge_blocked(polygon, edge))
                {
                    reach(next, WayIntoPolygon::Edge(side), &|| {
                        let at = crossing(edge, node.at, end);
                        (at, at.distance(node.at))
                    });
                }
            }
            if self.agent.takes_links() {
                for (number, hop) in self.query.hops_from(polygon).map(|it| (it as u16, self.query.hop(it))) {
                    if self.agent.takes(hop.key) {
                        reach(hop.to.polygon, WayIntoPolygon::Hop(number), &|| {
                            (hop.to.at.xy, node.at.distance(hop.from.at.xy) + hop.cost)
                        });
                    }
                }
            }
        }
        (expanded, false)
    }

    #[inline]
    fn is_edge_blocked(&self, polygon: u32, edge: &PolygonEdge) -> bool {
        self.obstacles.iter().any(|it| {
            [edge.from, edge.to].iter().all(|end| end.distance_squared(it.at.xy) < it.radius * it.radius)
                && self.query.layer.site(polygon, edge.from).at.floor_gap(it.at) == 0.0
        })
    }

    /// Builds the route's corners by following the nodes back from the goal. Each walk between links is straightened by
    /// the funnel algorithm.
    fn corners(
        &self,
        SearchBuffers { nodes, portals, .. }: &mut SearchBuffers,
        start: MeshPoint,
        goal: MeshPoint,
    ) -> Vec<RouteCorner> {
        let mut corners = Vec::with_capacity(16);
        let mut polygon = goal.polygon;
        corners.push(RouteCorner::at(goal.at));
        portals.clear();
        loop {
            let SearchNode { before, via, .. } = nodes[polygon as usize];
            match via {
                WayIntoPolygon::Edge(side) => {
                    let PolygonEdge { from, to, .. } =
                        self.query.layer.polygons[before as usize].edges[usize::from(side)];
                    let inward = (to - from) * (CORNER_CLEARANCE / from.distance(to)).min(0.5);
                    portals.push(FunnelPortal { ends: [from + inward, to - inward], polygon });
                }
                WayIntoPolygon::Hop(number) => {
                    let hop = self.query.hop(number.into());
                    self.funnel(portals, hop.to, &mut corners);
                    corners.push(RouteCorner { at: hop.from.at, link: Some(hop.kind.clone()) });
                }
                WayIntoPolygon::Start => {
                    self.funnel(portals, start, &mut corners);
                    corners.reverse();
                    return corners;
                }
            }
            polygon = before;
        }
    }

    /// The funnel algorithm: appends the corners of the shortest path from the last of `corners` through the portals to
    /// `end`. Leaves `portals` empty.
    fn funnel(&self, portals: &mut Vec<FunnelPortal>, end: MeshPoint, corners: &mut Vec<RouteCorner>) {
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
                    corners.push(RouteCorner::at(self.query.layer.site(portals[number].polygon, other).at));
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
