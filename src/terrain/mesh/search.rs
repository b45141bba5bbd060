//! A* over polygons and links, and the funnel that pulls a way through them taut.

use super::layer::{Edge, Site};
use super::surface::Surface;
use crate::base::plane::between;
use crate::terrain::{Agent, Corner, Obstacle};
use glam::Vec2;
use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A way passes this far from the ends of an edge, so that a body which strays a little still sees the next corner.
const BERTH: f32 = 0.15;
/// Polygons expanded to a unit of work.
const NODES_PER_UNIT: u32 = 12;

#[derive(Clone, Copy)]
struct Node {
    /// The number of the search that this is about.
    search: u32,
    /// Where the way enters the polygon, and what it has cost up to there.
    at: Vec2,
    cost: f32,
    estimate: f32,
    before: u32,
    via: Via,
    is_done: bool,
}

#[derive(Clone, Copy)]
enum Via {
    Start,
    /// The number of an edge of the polygon before, or of a hop.
    Edge(u8),
    Hop(u16),
}

#[derive(Default)]
struct Scratch {
    searches: u32,
    nodes: Vec<Node>,
    /// The estimate's bits, which sort as it does, above the polygon's number.
    open: BinaryHeap<Reverse<u64>>,
    portals: Vec<Portal>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// What a way crosses, with the polygon before it. Its ends are as seen by one who crosses it.
#[derive(Clone, Copy)]
struct Portal {
    ends: [Vec2; 2],
    polygon: u32,
}

pub(super) struct Search<'a> {
    pub surface: Surface<'a>,
    pub agent: &'a Agent,
    /// An edge that lies wholly in one of these is closed.
    pub obstacles: &'a [Obstacle],
    pub work: u32,
}

impl Search<'_> {
    /// The corners from `start` to `goal`, both included.
    pub fn run(&mut self, start: Site, goal: Site) -> Option<Vec<Corner>> {
        SCRATCH.with_borrow_mut(|scratch| {
            let (expanded, is_found) = self.explore(scratch, start, goal);
            self.work += expanded / NODES_PER_UNIT + 1;
            is_found.then(|| self.corners(scratch, start, goal))
        })
    }

    fn explore(&self, Scratch { searches, nodes, open, .. }: &mut Scratch, start: Site, goal: Site) -> (u32, bool) {
        let (polygons, end) = (&self.surface.layer.polygons, goal.at.xy);
        let blank =
            Node { search: 0, at: start.at.xy, cost: 0.0, estimate: 0.0, before: 0, via: Via::Start, is_done: false };
        *searches = searches.checked_add(1).unwrap_or_else(|| {
            nodes.clear();
            1
        });
        nodes.resize(nodes.len().max(polygons.len()), blank);
        nodes[start.polygon as usize] = Node { search: *searches, ..blank };
        open.clear();
        open.push(Reverse(start.polygon.into()));
        let mut expanded = 0;
        while let Some(Reverse(entry)) = open.pop() {
            let (polygon, node) = (entry as u32, nodes[entry as u32 as usize]);
            if polygon == goal.polygon {
                return (expanded, true);
            }
            if node.is_done {
                continue;
            }
            (nodes[polygon as usize].is_done, expanded) = (true, expanded + 1);
            let mut reach = |next: u32, via: Via, arrive: &dyn Fn() -> (Vec2, f32)| {
                let known = &mut nodes[next as usize];
                let is_new = known.search != *searches;
                if is_new || !known.is_done {
                    let (at, step) = arrive();
                    let (cost, estimate) = (node.cost + step, node.cost + step + at.distance(end));
                    if is_new || estimate < known.estimate {
                        *known = Node { search: *searches, at, cost, estimate, before: polygon, via, is_done: false };
                        open.push(Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(next)));
                    }
                }
            };
            for (side, edge) in (0..).zip(&polygons[polygon as usize].edges) {
                if let Some(next) =
                    edge.beyond.filter(|next| self.surface.is_open(*next) && !self.is_plugged(polygon, edge))
                {
                    reach(next, Via::Edge(side), &|| {
                        let at = crossing(edge, node.at, end);
                        (at, at.distance(node.at))
                    });
                }
            }
            if self.agent.takes_links() {
                for (number, hop) in self.surface.hops_from(polygon).map(|it| (it as u16, self.surface.hop(it))) {
                    if self.agent.takes(hop.key) {
                        reach(hop.to.polygon, Via::Hop(number), &|| {
                            (hop.to.at.xy, node.at.distance(hop.from.at.xy) + hop.cost)
                        });
                    }
                }
            }
        }
        (expanded, false)
    }

    #[inline]
    fn is_plugged(&self, polygon: u32, edge: &Edge) -> bool {
        self.obstacles.iter().any(|it| {
            [edge.from, edge.to].iter().all(|end| end.distance_squared(it.at.xy) < it.radius * it.radius)
                && self.surface.layer.site(polygon, edge.from).at.rise(it.at) == 0.0
        })
    }

    /// Follows the nodes back from the goal, and pulls each walk between two hops taut.
    fn corners(&self, Scratch { nodes, portals, .. }: &mut Scratch, start: Site, goal: Site) -> Vec<Corner> {
        let (mut corners, mut polygon) = (Vec::with_capacity(16), goal.polygon);
        corners.push(Corner::at(goal.at));
        portals.clear();
        loop {
            let Node { before, via, .. } = nodes[polygon as usize];
            match via {
                Via::Edge(side) => {
                    let Edge { from, to, .. } = self.surface.layer.polygons[before as usize].edges[usize::from(side)];
                    let inward = (to - from) * (BERTH / from.distance(to)).min(0.5);
                    portals.push(Portal { ends: [from + inward, to - inward], polygon });
                }
                Via::Hop(number) => {
                    let hop = self.surface.hop(number.into());
                    self.funnel(portals, hop.to, &mut corners);
                    corners.push(Corner { at: hop.from.at, link: Some(hop.kind.clone()) });
                }
                Via::Start => {
                    self.funnel(portals, start, &mut corners);
                    corners.reverse();
                    return corners;
                }
            }
            polygon = before;
        }
    }

    /// Adds the corners of the shortest way from the last one through the portals to `end`, and uses the portals up.
    fn funnel(&self, portals: &mut Vec<Portal>, end: Site, corners: &mut Vec<Corner>) {
        portals.push(Portal { ends: [end.at.xy; 2], polygon: end.polygon });
        let mut apex = corners.last().map_or(end.at.xy, |corner| corner.at.xy);
        // The two sides of the funnel: a point, and the number of its portal.
        let (mut sides, mut nth) = ([(apex, 0); 2], 0);
        while let Some(portal) = portals.get(nth) {
            for (side, sign) in [(0, 1.0), (1, -1.0)] {
                let (point, (own, _), (other, number)) = (portal.ends[side], sides[side], sides[1 - side]);
                if sign * (own - apex).perp_dot(point - apex) < 0.0 {
                    continue;
                }
                if sign * (other - apex).perp_dot(point - apex) <= 0.0 {
                    sides[side] = (point, nth);
                } else {
                    corners.push(Corner::at(self.surface.layer.site(portals[number].polygon, other).at));
                    (apex, sides, nth) = (other, [(other, number); 2], number);
                    break;
                }
            }
            nth += 1;
        }
        corners.push(Corner::at(end.at));
        portals.clear();
    }
}

/// Where the shortest way from `from` to `to` that touches an edge does so.
#[inline]
fn crossing(edge: &Edge, from: Vec2, to: Vec2) -> Vec2 {
    /// The estimate keeps this share of the edge clear at each end, so that ways round one corner can be told apart.
    const END: f32 = 0.1;
    let along = edge.to - edge.from;
    let (before, after) = (edge.outside(from).abs(), edge.outside(to).abs());
    let meeting = from.lerp(to, between(before / (before + after), 0.0, 1.0));
    edge.from + along * between((meeting - edge.from).dot(along) / along.length_squared(), END, 1.0 - END)
}
