//! A grid as the search for the cheapest way sees it: a step leads to a neighbouring node, or along a link.

use super::Grid;
use super::bits::BitGrid;
use super::layer::ClearanceLayer;
use super::link_graph::IslandPoint;
use super::link_routing::LinkRouter;
use super::routing::WalkRouter;
use crate::base::{Id, Location, cells_between};
use crate::terrain::cheapest::WayCosts;
use crate::terrain::cost_search::{CostGraph, Move, Step};
use crate::terrain::link::LinkHop;
use crate::terrain::{Disc, Passage, Route};
use glam::IVec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A grid's nodes and links, with what each step between them costs to one body.
struct GridCostGraph<'a> {
    grid: &'a Grid,
    costs: WayCosts<'a>,
    router: &'a WalkRouter<'a>,
    /// The discs that the route goes round.
    closed: &'a [Disc],
    /// The nodes that are open, and outside all the `closed` discs.
    board: &'a BitGrid,
    /// The nodes that would be open without any buildings, if the body may break some.
    without_buildings: Option<&'a ClearanceLayer>,
    /// The links that the body can take, by the node at which they start.
    hops: FxHashMap<IVec2, Vec<&'a LinkHop<IslandPoint>>>,
}

impl Grid {
    /// The cheapest route, given the `shortest` that `router` has found.
    #[inline(never)]
    pub(super) fn cheapest(&self, router: &LinkRouter, costs: WayCosts, shortest: Route) -> Route {
        let &LinkRouter { layer, walkable, passage, .. } = router;
        let mut walks = WalkRouter { layer, walkable, passage, work: 0 };
        let closed: Vec<Disc> = walks.closed_by(costs.hints.obstacles);
        let board = walks.board_without(&closed, [passage.from, passage.to].map(|end| layer.node(end.xy)));
        let may_break: bool = !costs.hints.breakable.is_empty();
        let breaking: Option<LinkRouter> =
            if may_break { self.router(Passage { breaks: true, ..passage }) } else { None };
        let links = router.graph();
        let mut graph = GridCostGraph {
            grid: self,
            costs,
            router: &walks,
            closed: &closed,
            board: &board,
            without_buildings: breaking.map(|router| router.layer),
            hops: FxHashMap::default(),
        };
        for hop in links.iter().flat_map(|links| &links.hops) {
            graph.hops.entry(layer.node(hop.from.at)).or_default().push(hop);
        }
        costs.cheapest(&graph, passage.from.xy.into(), passage.to.xy.into(), shortest)
    }
}

impl GridCostGraph<'_> {
    fn is_open(&self, node: IVec2) -> bool {
        self.board.rows.get(node.x, node.y)
    }

    /// The buildings that close a node. Returns `None` if something else closes it.
    fn buildings_on(&self, node: IVec2) -> Option<SmallVec<[Id; 4]>> {
        if self.is_open(node) {
            return Some(SmallVec::new());
        }
        let layer: &ClearanceLayer = self.without_buildings.filter(|layer| layer.board.rows.get(node.x, node.y))?;
        let obstacles = cells_between(node, node + layer.size - 1).flat_map(|cell| self.grid.obstacles_on(cell));
        let mut buildings: SmallVec<[Id; 4]> = obstacles.filter_map(|obstacle| obstacle.building).collect();
        buildings.sort_unstable();
        buildings.dedup();
        (!buildings.is_empty()).then_some(buildings)
    }

    /// What each cell of walking costs at a place.
    fn rate_at(&self, at: Location) -> f32 {
        let WayCosts { navigator, hints } = self.costs;
        let fixtures = &self.grid.fixtures;
        let delay: f32 = if fixtures.has_zones() { navigator.agent.speeds.delay(fixtures.kind_at(at)) } else { 0.0 };
        let dangers = hints.dangers.iter().filter(|danger| danger.threatens(navigator, at));
        1.0 + delay + dangers.map(|danger| danger.cost).sum::<f32>()
    }
}

impl CostGraph for GridCostGraph<'_> {
    type Node = IVec2;

    fn node_at(&self, at: Location) -> Option<(IVec2, Location)> {
        let node: IVec2 = self.router.layer.node(at.xy);
        self.board.rows.contains(node.x, node.y).then(|| (node, self.router.layer.centre(node).into()))
    }

    fn steps(&self, node: IVec2, _: Location, _: IVec2, visit: &mut dyn FnMut(Step<IVec2>)) {
        let layer: &ClearanceLayer = self.router.layer;
        let rate: f32 = self.rate_at(layer.centre(node).into());
        let left = self.buildings_on(node).unwrap_or_default();
        for heading in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            let (ahead, aside) = (node + heading, node + heading.perp());
            if let Some((cost, how)) =
                self.buildings_on(ahead).and_then(|entered| self.costs.cost_of_entering(&left, &entered))
            {
                visit(Step { to: ahead, at: layer.centre(ahead).into(), cost: rate + cost, how });
            }
            let across: IVec2 = ahead + heading.perp();
            if self.is_open(ahead) && self.is_open(aside) && self.is_open(across) {
                let cost: f32 = rate * std::f32::consts::SQRT_2;
                visit(Step { to: across, at: layer.centre(across).into(), cost, how: Move::Walk });
            }
        }
        for hop in self.hops.get(&node).into_iter().flatten() {
            let cost: f32 = hop.cost(self.costs.navigator.agent);
            let how = Move::Link(hop.link.clone());
            visit(Step { to: layer.node(hop.to.at), at: hop.to.at.into(), cost, how });
        }
    }

    fn is_clear(&self, from: Location, to: Location) -> bool {
        self.router.can_skip(from.xy, to.xy, self.closed)
    }
}
