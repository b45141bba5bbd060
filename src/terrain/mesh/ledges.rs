//! Generates the links that a species finds by itself, from the open edges of a navmesh and the sides of its obstacles.

use super::bake::Square;
use super::crossings::Crossings;
use super::layer::MeshLayer;
use super::tile::{PolygonEdge, PolygonId};
use crate::base::{Location, Rect, sort_by_number};
use crate::terrain::agent::Mobility;
use crate::terrain::{Fixtures, Link, Prism};
use glam::Vec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

/// One link stands for at most this long a stretch of a ledge, in metres.
const WIDEST_LINK: f32 = 5.0;
/// An edge is tried at points that are at most this far apart.
const SPACING: f32 = 0.7;
/// A link starts and ends this far inside the edges of the mesh.
const INSET: f32 = 0.04;
/// From one point, links lead to at most this many floors.
const MAX_FLOORS: usize = 4;

/// The links from the ledges of one layer, for one mobility. They depend on the level alone, and not on its fixtures.
#[derive(Clone)]
pub(super) struct Ledges {
    pub mobility: Mobility,
    /// The links that were found from the edges of each tile, row by row.
    tiles: Vec<(Square, Arc<[Arc<Link>]>)>,
}

/// A link that has been found at one point of an edge.
struct LinkAtPoint {
    /// The point's number along the edge.
    nth: usize,
    landing: PolygonId,
    is_the_way_back: bool,
    link: Link,
}

impl Ledges {
    /// Finds the links from all the ledges of a layer. `crossings` must have no fixtures.
    pub fn new(layer: &MeshLayer, crossings: Crossings) -> Self {
        Self { mobility: crossings.mobility, tiles: Vec::new() }.renewed(layer, crossings, &[])
    }

    /// These ledges after the level has changed within some areas. Only the tiles within reach of a changed area are
    /// searched again.
    pub fn renewed(&self, layer: &MeshLayer, crossings: Crossings, changed: &[Rect]) -> Self {
        let is_untouched =
            |square: &Square| changed.iter().all(|it| !it.grown(crossings.reach()).overlaps(square.area()));
        let kept: FxHashMap<Square, _> = self.tiles.iter().filter(|(it, _)| is_untouched(it)).cloned().collect();
        let bare = MeshLayer::new(layer.size, &[], layer.baked_tiles(), &Fixtures::default());
        let of_tile = |tile: u32| {
            let square: Square = bare.tiles[tile as usize].carved.square;
            (square, kept.get(&square).cloned().unwrap_or_else(|| links_from_tile(&bare, tile, crossings)))
        };
        Self { mobility: self.mobility, tiles: bare.all_tiles().map(of_tile).collect() }
    }

    /// The links that are open among the fixtures of `crossings`, and those that lead over its obstacles.
    pub fn links(&self, layer: &MeshLayer, crossings: Crossings) -> Vec<Arc<Link>> {
        let fixtures: &Fixtures = crossings.air.fixtures;
        let among_fixtures = |link: &Arc<Link>| {
            let ends = link.ledge.iter().flat_map(|ledge| ledge.as_flattened()).chain([&link.from, &link.to]);
            let area: Rect = Rect::around(ends.map(|end| end.xy)).grown(layer.size.radius);
            let is_alone: bool = !fixtures.has_obstacles() || fixtures.obstacles_over(area).next().is_none();
            if is_alone { Some(link.clone()) } else { crossings.find(link.from, link.to).map(Arc::new) }
        };
        let mut links =
            Vec::from_iter(self.tiles.iter().flat_map(|(_, links)| links.iter()).filter_map(among_fixtures));
        for obstacle in fixtures.obstacles_over(layer.area()).filter(|it| it.shape.heights().is_some()) {
            links.extend(links_over(&obstacle.shape, layer, crossings).map(Arc::new));
        }
        links
    }
}

/// The links from all the edges of a tile that have no floor beyond them.
fn links_from_tile(layer: &MeshLayer, tile: u32, crossings: Crossings) -> Arc<[Arc<Link>]> {
    let mut links: Vec<Arc<Link>> = Vec::new();
    for polygon in (0..layer.tiles[tile as usize].polygons.len() as u32).map(|index| PolygonId { tile, index }) {
        for edge in layer.edges(polygon).iter().filter(|edge| edge.floor_beyond().is_none()) {
            let parts: u32 = (edge.from.distance(edge.to) / WIDEST_LINK).ceil() as u32;
            for part in 0..parts {
                let [from, to] = [part, part + 1].map(|nth| edge.from.lerp(edge.to, nth as f32 / parts as f32));
                links.extend(
                    links_from_edge(layer, polygon, PolygonEdge { from, to, ..*edge }, crossings).map(Arc::new),
                );
            }
        }
    }
    links.into()
}

/// The links from an edge to the floors ahead of it and below it, and back. Links that lie side by side become one wide
/// link.
fn links_from_edge(
    layer: &MeshLayer,
    polygon: PolygonId,
    edge: PolygonEdge,
    crossings: Crossings,
) -> impl Iterator<Item = Link> {
    let reach: Vec2 = edge.outward * crossings.reach();
    let ahead: Vec<PolygonId> =
        layer.over(Rect::around([edge.from, edge.to, edge.from + reach, edge.to + reach])).collect();
    let count: usize = (edge.from.distance(edge.to) / SPACING).ceil() as usize;
    let mut runs: Vec<Vec<LinkAtPoint>> = Vec::new();
    for nth in 0..count {
        let point: Vec2 = edge.from.lerp(edge.to, (nth as f32 + 0.5) / count as f32) - edge.outward * INSET;
        let start: Location = layer.point_in(polygon, point).at;
        for (landing, end) in landings(layer, &ahead, start, edge.outward, crossings) {
            for (is_the_way_back, from, to) in [(false, start, end), (true, end, start)] {
                let Some(link) = crossings.find(from, to) else { continue };
                let found = LinkAtPoint { nth, landing, is_the_way_back, link };
                match runs.iter_mut().find(|run| run.last().is_some_and(|last| last.lies_beside(&found))) {
                    Some(run) => run.push(found),
                    None => runs.push(vec![found]),
                }
            }
        }
    }
    runs.into_iter().map(|run| {
        let ends = [0, run.len() - 1].map(|nth| [run[nth].link.from, run[nth].link.to]);
        Link { ledge: (run.len() > 1).then(|| Box::new(ends)), ..run[run.len() / 2].link.clone() }
    })
}

impl LinkAtPoint {
    /// Whether the next link along the edge is so like this one that a body may take any line between them.
    fn lies_beside(&self, next: &Self) -> bool {
        const ALIKE: f32 = 0.1;
        let extra = |link: &Link| link.course.length(link.from, link.to) - link.from.to_3d().distance(link.to.to_3d());
        (self.nth + 1, self.landing, self.is_the_way_back) == (next.nth, next.landing, next.is_the_way_back)
            && self.link.kind == next.link.kind
            && (extra(&self.link) - extra(&next.link)).abs() < ALIKE
    }
}

/// The nearest point of each floor that lies along `heading` from `start` and is no higher, with its polygon. Only the
/// polygons `among` are tried.
fn landings(
    layer: &MeshLayer,
    among: &[PolygonId],
    start: Location,
    heading: Vec2,
    crossings: Crossings,
) -> SmallVec<[(PolygonId, Location); MAX_FLOORS]> {
    /// A floor may be this much higher, so that two edges that are about level find each other.
    const HIGHER: f32 = 0.3;
    /// Two landings whose heights differ by less than this lie on one floor.
    const ONE_FLOOR: f32 = 0.45;
    let within = [2.0 * layer.size.radius + INSET, crossings.reach()];
    let landing = |id: &PolygonId| {
        let distance: f32 = entry_distance(layer.edges(*id), start.xy, heading, within)?;
        let end: Location = layer.point_in(*id, start.xy + heading * distance).at;
        (end.height_or_zero() <= start.height_or_zero() + HIGHER).then_some((*id, end))
    };
    let mut all: Vec<(PolygonId, Location)> = among.iter().filter_map(landing).collect();
    sort_by_number(&mut all, |(_, end)| -end.height_or_zero());
    sort_by_number(&mut all, |(_, end)| end.xy.distance(start.xy));
    let mut nearest: SmallVec<[(PolygonId, Location); MAX_FLOORS]> = SmallVec::new();
    for (id, end) in all {
        if nearest.len() < MAX_FLOORS && nearest.iter().all(|(_, other)| other.rise_to(end).abs() >= ONE_FLOOR) {
            nearest.push((id, end));
        }
    }
    nearest
}

/// The least distance along a ray, between `enter` and `leave`, at which the ray is well inside the polygon with these
/// edges.
fn entry_distance(edges: &[PolygonEdge], start: Vec2, heading: Vec2, [mut enter, mut leave]: [f32; 2]) -> Option<f32> {
    for edge in edges {
        let margin: f32 = if edge.floor_beyond().is_some() { 0.0 } else { INSET };
        let outside: f32 = edge.outside(start) + margin;
        let leaving: f32 = edge.outward.dot(heading);
        if leaving < 0.0 {
            enter = enter.max(outside / -leaving);
        } else if outside + leaving * leave > 0.0 {
            leave = -outside / leaving.max(f32::EPSILON);
        }
    }
    (enter <= leave).then_some(enter)
}

/// The links that lead straight over an obstacle from each of its sides, and over any others that stand right behind it.
fn links_over<'a>(shape: &'a Prism, layer: &'a MeshLayer, crossings: Crossings<'a>) -> impl Iterator<Item = Link> {
    /// How many metres of further obstacles a link may cross.
    const MAX_BEHIND: u8 = 6;
    let floor = move |point: Vec2| Some(layer.locate(Location::new(point, shape.bottom + 0.25), INSET, |_| true)?.at);
    (0..4).flat_map(move |side: usize| {
        let [a, b, c] = [0, 1, 2].map(|nth| shape.corners[(side + nth) % 4]);
        let margin: Vec2 = (c - b).normalize_or_zero() * (layer.size.radius + INSET);
        let count: u32 = (a.distance(b) / WIDEST_LINK * 2.0).ceil() as u32;
        (0..count).filter_map(move |nth| {
            let foot: Vec2 = a.lerp(b, (nth as f32 + 0.5) / count as f32);
            let start: Location = floor(foot - margin)?;
            let mut behind =
                (0..=MAX_BEHIND).map(|metres| foot + c - b + margin + margin.normalize_or_zero() * f32::from(metres));
            crossings.find(start, behind.find_map(floor)?)
        })
    })
}
