//! A navmesh as the search for the cheapest way sees it. A step crosses one polygon, to a point on one of its edges or
//! beside a danger.

use super::connectivity::Connectivity;
use super::layer::MeshLayer;
use super::locate::MeshPoint;
use super::patch::Patch;
use super::tile::{Beyond, PolygonEdge, PolygonId};
use crate::base::{Location, Rect, plane};
use crate::terrain::cheapest::WayCosts;
use crate::terrain::cost_search::{CostGraph, Move, Step};
use crate::terrain::{Danger, Fixtures};
use glam::Vec2;
use smallvec::SmallVec;

/// The points on an edge are about this far apart, in metres.
const EDGE_POINT_SPACING: f32 = 2.0;
const MAX_EDGE_POINTS: u8 = 6;
/// The outermost points of an edge keep this far from its ends, in metres.
const CORNER_CLEARANCE: f32 = 0.15;
/// The number of points in the ring by which a way goes round a danger.
const RING_POINTS: u8 = 8;
/// The radius of the ring round a danger, as a multiple of the danger's. The lines between its points stay outside the danger.
const RING_RADIUS: f32 = 1.1;

/// A layer's polygons and links, with what each step across them costs to one body.
pub(super) struct MeshCostGraph<'a> {
    pub layer: &'a MeshLayer,
    pub connectivity: &'a Connectivity,
    pub fixtures: &'a Fixtures,
    pub costs: WayCosts<'a>,
}

/// A point of a polygon, from which steps lead across that polygon.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct MeshNode {
    polygon: PolygonId,
    /// The bits of the point's coordinates.
    point: [u32; 2],
}

impl MeshNode {
    fn new(polygon: PolygonId, point: Vec2) -> Self {
        Self { polygon, point: point.to_array().map(f32::to_bits) }
    }

    fn point(self) -> Vec2 {
        self.point.map(f32::from_bits).into()
    }
}

impl CostGraph for MeshCostGraph<'_> {
    type Node = MeshNode;

    fn node_at(&self, at: Location) -> Option<(MeshNode, Location)> {
        self.layer.standing_at(at).map(|on_mesh| (MeshNode::new(on_mesh.polygon, on_mesh.at.xy), on_mesh.at))
    }

    fn steps(&self, node: MeshNode, at: Location, goal: MeshNode, visit: &mut dyn FnMut(Step<MeshNode>)) {
        let WayCosts { navigator, hints } = self.costs;
        let here: PolygonId = node.polygon;
        let patch: &Patch = self.layer.patch(here);
        let bounds: Rect = self.layer.polygon(here).bounds;
        let is_near =
            |danger: &&Danger| danger.bounds().grown(RING_RADIUS * danger.radius - danger.radius).overlaps(bounds);
        let dangers: SmallVec<[&Danger; 8]> = hints.dangers.iter().filter(is_near).collect();
        let rate: f32 = if self.fixtures.has_zones() { 1.0 + navigator.agent.speeds.delay(patch.kind) } else { 1.0 };
        let walk_to = |polygon: PolygonId, point: Vec2| {
            let end: Location = self.layer.point_in(here, point).at;
            let harm: f32 = dangers.iter().map(|danger| danger.cost_along(navigator, at, end)).sum();
            Step {
                to: MeshNode::new(polygon, point),
                at: end,
                cost: rate * at.xy.distance(point) + harm,
                how: Move::Walk,
            }
        };

        if goal.polygon == here {
            visit(walk_to(here, goal.point()));
        }
        let edges: &[PolygonEdge] = self.layer.edges(here);
        for edge in edges {
            let (Beyond::Floor(next) | Beyond::Building(next)) = edge.beyond else { continue };
            let Some((breach, how)) = self.costs.cost_of_entering(&patch.buildings, &self.layer.patch(next).buildings)
            else {
                continue;
            };
            for point in points_on(edge) {
                let step: Step<MeshNode> = walk_to(next, point);
                if how == Move::Walk {
                    visit(step);
                } else if point == at.xy {
                    visit(Step { cost: breach, how: how.clone(), ..step });
                } else {
                    // The route ends before a breach, so the walk up to the building is a step of its own.
                    visit(Step { to: MeshNode::new(here, point), ..step });
                }
            }
        }
        for point in dangers.iter().flat_map(|danger| ring_round(danger)) {
            if edges.iter().all(|edge| edge.outside(point) <= 0.0) {
                visit(walk_to(here, point));
            }
        }
        let hops = &self.connectivity.hops[self.connectivity.hops_from(here)];
        for hop in hops.iter().filter(|hop| hop.is_open_to(navigator.agent)) {
            let MeshPoint { polygon, at: end } = hop.to;
            if hop.from.at.xy == at.xy {
                visit(Step {
                    to: MeshNode::new(polygon, end.xy),
                    at: end,
                    cost: hop.cost(navigator.agent),
                    how: hop.link_for(navigator.agent).map_or(Move::Walk, Move::Link),
                });
            } else {
                visit(walk_to(here, hop.from.at.xy));
            }
        }
    }

    fn is_clear(&self, from: Location, to: Location) -> bool {
        self.costs.navigator.can_move(from, to)
    }
}

/// The points at which a way may cross an edge.
fn points_on(edge: &PolygonEdge) -> impl Iterator<Item = Vec2> {
    // Both polygons of an edge must find the same points.
    let (from, to) =
        if edge.from.to_array() < edge.to.to_array() { (edge.from, edge.to) } else { (edge.to, edge.from) };
    let length: f32 = from.distance(to);
    let count: u8 = (((length / EDGE_POINT_SPACING).round() as u8).saturating_add(1)).min(MAX_EDGE_POINTS);
    let inset: f32 = if count == 1 { 0.5 } else { CORNER_CLEARANCE / length };
    (0..count).map(move |nth| from.lerp(to, inset + (1.0 - 2.0 * inset) * f32::from(nth) / f32::from(count.max(2) - 1)))
}

/// The points by which a way may go round a danger.
fn ring_round(danger: &Danger) -> impl Iterator<Item = Vec2> {
    let turn: Vec2 = plane::direction(std::f32::consts::TAU / f32::from(RING_POINTS));
    let offsets =
        std::iter::successors(Some(Vec2::X * RING_RADIUS * danger.radius), move |offset| Some(turn.rotate(*offset)));
    offsets.take(RING_POINTS.into()).map(|offset| danger.at.xy + offset)
}
