//! Finds standing room and routes on a grid, taking into account the off-mesh links that the body can use.

use super::layer::{BodySquare, ClearanceLayer};
use super::link_graph::{IslandPoint, LinkGraph, LinkGraphCache};
use super::mask::ObstacleMask;
use super::routing::WalkRouter;
use crate::base::Location;
use crate::terrain::{Link, Passage, Route, RouteCorner, RouteHints, RouteStatus};
use glam::Vec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::Arc;

/// The most walks that are searched toward any one link. The most promising starting points are tried first.
const MAX_TRIES: u8 = 3;
/// What each hop adds to the weight on the A* heuristic. Among many links there are many routes of nearly the same length,
/// so the search settles for one that may be a little longer.
const EXTRA_WEIGHT_PER_HOP: f32 = 1.0 / 4000.0;
/// The most that hops add to the weight on the A* heuristic.
const MAX_EXTRA_WEIGHT: f32 = 0.5;
/// Weighing this many hops counts as one unit of the route budget.
const HOPS_PER_UNIT: usize = 16;

/// Answers one query for standing room or a route on a grid, by joining walks with links.
pub(super) struct LinkRouter<'a> {
    pub layer: &'a ClearanceLayer,
    pub walkable: &'a ObstacleMask,
    pub links: &'a [Link],
    pub graphs: &'a LinkGraphCache,
    pub passage: Passage,
}

/// The cheapest path found so far from the start to the far end of a hop, or to the goal.
#[derive(Clone)]
struct BestPath {
    cost: f32,
    /// The index of the previous hop on the path.
    before: usize,
    /// The corners of the walk from the previous hop to this one.
    walk: Vec<RouteCorner>,
    /// How many walks toward this hop have been searched.
    tries: u8,
}

impl LinkRouter<'_> {
    /// The point nearest to the passage's end at which the body can stand, among those that it can reach from the
    /// start.
    pub fn standing_room(&self) -> Option<Vec2> {
        let from = self.passage.from.xy;
        let to = self.passage.to.xy;
        let start = self.island(from).or_else(|| self.island(self.nearest(from, |_| true)?))?;
        let there = self.island(to).filter(|_| self.walkable.is_clear(to, to, self.half()));
        if there == Some(start) {
            return Some(to);
        }
        let islands = self.graph().map(|graph| graph.islands_from(start)).unwrap_or_default();
        let is_reached = |island: u32| island == start || islands.contains(&island);
        if there.is_some_and(is_reached) { Some(to) } else { self.nearest(to, is_reached) }
    }

    /// The shortest route for the passage, on foot and along links.
    pub fn route(&self, hints: &RouteHints) -> Route {
        let Some(graph) = self.graph() else { return self.walk(self.passage, hints) };
        let ends = self.end_at(self.passage.from.xy).zip(self.end_at(self.passage.to.xy));
        ends.map_or_else(Route::none, |(start, goal)| self.search(&graph, start, goal, hints))
    }

    /// Half the width of the body's square.
    fn half(&self) -> f32 {
        BodySquare::of(self.passage.radius).half
    }

    fn island(&self, point: Vec2) -> Option<u32> {
        self.layer.island(self.layer.node(point))
    }

    fn end_at(&self, at: Vec2) -> Option<IslandPoint> {
        Some(IslandPoint { at, island: self.island(at)? })
    }

    fn nearest(&self, to: Vec2, is_wanted: impl Fn(u32) -> bool) -> Option<Vec2> {
        self.layer.nearest(to, self.half(), is_wanted)
    }

    fn walk(&self, passage: Passage, hints: &RouteHints) -> Route {
        WalkRouter { layer: self.layer, walkable: self.walkable, passage, work: 0 }.route(hints)
    }

    /// The links that the body can take, or `None` if there are none.
    pub fn graph(&self) -> Option<Arc<LinkGraph>> {
        let Passage { agent, radius, .. } = self.passage;
        if self.links.is_empty() || !agent.takes_links() || agent.mobility.flies {
            return None;
        }
        let snap = |Location { xy, .. }: Location| {
            let at = if self.walkable.is_clear(xy, xy, self.half()) { xy } else { self.nearest(xy, |_| true)? };
            self.end_at(at).filter(|_| at.distance(xy) <= radius + Link::SNAP)
        };
        let links = self.links.iter().filter(|link| agent.can_take(&link.kind));
        let build = || LinkGraph::new(links.flat_map(|link| link.hops(snap)).collect());
        Some(self.graphs.get_or_build(&self.passage, build)).filter(|graph| !graph.hops.is_empty())
    }

    /// Finds a route by lazy A* over the hops. The walk between two hops is searched only once a straight line between
    /// them could improve on the best path so far.
    fn search(&self, graph: &LinkGraph, start: IslandPoint, goal: IslandPoint, hints: &RouteHints) -> Route {
        let hops = &graph.hops;
        let heuristic_weight: f32 = 1.0 + (hops.len() as f32 * EXTRA_WEIGHT_PER_HOP).min(MAX_EXTRA_WEIGHT);
        // The goal and the start are numbered after the hops, as if they were hops of no length.
        let last: usize = hops.len();
        let first: usize = hops.len() + 1;
        let hints = RouteHints { budget: u32::MAX, ..*hints };
        let entry = |nth: usize| hops.get(nth).map_or((goal, 0.0), |hop| (hop.from, hop.cost(&self.passage.agent)));
        let exit = |nth: usize| hops.get(nth).map_or(if nth == first { start } else { goal }, |hop| hop.to);
        let least = |from: usize, to: usize| exit(from).at.distance(entry(to).0.at) + entry(to).1;
        let mut ways = vec![BestPath { cost: f32::MAX, before: first, walk: Vec::new(), tries: 0 }; first + 1];
        let mut open = BinaryHeap::new();
        let mut improved = Some(first);
        let mut work = (hops.len() / HOPS_PER_UNIT) as u32;
        ways[first].cost = 0.0;
        loop {
            if let Some(from) = improved.take() {
                let estimate =
                    |to: usize| ways[from].cost + least(from, to) + heuristic_weight * exit(to).at.distance(goal.at);
                let island: u32 = exit(from).island;
                let onward: Range<usize> = graph.hops_from(island);
                work = work.saturating_add((onward.len() / HOPS_PER_UNIT) as u32);
                let connected = onward.chain((goal.island == island).then_some(last));
                open.extend(connected.map(|to| Reverse((estimate(to).to_bits(), from, to))));
            }
            let Some(Reverse((_, from, to))) = open.pop().filter(|it| f32::from_bits(it.0.0) < ways[last].cost) else {
                break;
            };
            if ways[from].cost + least(from, to) >= ways[to].cost || ways[to].tries == MAX_TRIES {
                continue;
            }
            ways[to].tries += u8::from(to != last);
            let a = exit(from).at;
            let b = entry(to).0.at;
            let walk = self.walk(Passage { from: a.into(), to: b.into(), ..self.passage }, &hints);
            work = work.saturating_add(walk.work);
            let length: f32 = walk.corners.windows(2).map(|pair| pair[0].at.distance(pair[1].at)).sum();
            let cost = ways[from].cost + length.max(a.distance(b)) + entry(to).1;
            if walk.status == RouteStatus::Found && cost < ways[to].cost {
                ways[to] = BestPath { cost, before: from, walk: walk.corners, tries: ways[to].tries };
                improved = (to != last).then_some(to);
            }
        }
        if ways[last].cost == f32::MAX {
            return Route::none().costing(work);
        }
        let mut corners = Vec::new();
        let mut nth = last;
        while nth != first {
            let mut walk = std::mem::take(&mut ways[nth].walk);
            if let Some((hop, end)) = hops.get(nth).zip(walk.last_mut()) {
                end.link = Some(hop.link.clone());
                walk.push(RouteCorner::at(hop.to.at));
            }
            corners.extend(walk.into_iter().rev());
            nth = ways[nth].before;
        }
        corners.reverse();
        Route::new(RouteStatus::Found, corners).costing(work)
    }
}
