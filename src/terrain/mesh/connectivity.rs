//! Which polygons of a layer are connected, and where its links lead.

use super::carve::{Footprint, REACH_IN_RADII};
use super::disjoint_sets::DisjointSets;
use super::layer::MeshLayer;
use super::locate::MeshPoint;
use super::tile::PolygonId;
use crate::base::{Location, Rect};
use crate::terrain::agent::{KindKey, Mobility};
use crate::terrain::link::{LinkHop, reachable};
use crate::terrain::{Agent, Fixtures, Link};
use rustc_hash::FxHashSet;
use std::ops::Range;
use std::sync::Arc;

/// A link that a species has found is dropped if an end is farther than this from the mesh, as when an obstacle covers
/// it.
const EXACTLY: f32 = 0.05;

/// The islands and links of a whole layer. They are worked out from the tiles' regions, and not polygon by polygon.
pub(super) struct Connectivity {
    /// The mobility of the bodies whose links are among the `hops`.
    pub mobility: Mobility,
    /// For each tile, how many polygons the tiles before it have.
    first_polygons: Vec<u32>,
    /// For each tile, how many regions the tiles before it have.
    first_regions: Vec<u32>,
    pub polygon_count: usize,
    /// For each region, the number of its island. A body can walk between any two polygons of one island.
    islands: Vec<u32>,
    /// For each region, the number that its island would have if there were no buildings.
    islands_without_buildings: Vec<u32>,
    /// The links snapped to the layer, sorted by the polygon that they start in.
    pub hops: Vec<LinkHop<MeshPoint>>,
    /// Each pair of islands that hops of one kind lead between, as a polygon of each.
    bridges: Vec<(Option<KindKey>, [PolygonId; 2])>,
}

impl Connectivity {
    /// Works out the connectivity of a layer. `links` are the game's, and `found` are those that bodies of this
    /// mobility have found by themselves.
    pub fn new(
        layer: &MeshLayer,
        fixtures: &Fixtures,
        links: &[Link],
        mobility: Mobility,
        found: &[Arc<Link>],
    ) -> Self {
        let mut first_polygons: Vec<u32> = Vec::new();
        let mut first_regions: Vec<u32> = Vec::new();
        let mut polygons: u32 = 0;
        let mut regions: u32 = 0;
        for tile in &layer.tiles {
            first_polygons.push(polygons);
            first_regions.push(regions);
            polygons += tile.polygons.len() as u32;
            regions += tile.region_count;
        }
        let mut sets = DisjointSets::new(regions as usize);
        // The open exits are joined first, and then those that buildings block are joined on top of them.
        let [islands, islands_without_buildings] = [false, true].map(|is_blocked: bool| {
            for (tile, first) in layer.tiles.iter().zip(&first_regions) {
                for exit in tile.exits.iter().filter(|exit| exit.is_blocked == is_blocked) {
                    sets.join(
                        first + exit.region,
                        first_regions[exit.to.tile as usize] + layer.polygon(exit.to).region,
                    );
                }
            }
            sets.roots()
        });

        // A link that ends inside an obstacle is dropped. Its end is not moved to either side of a closed door.
        let snap = |end: Location| {
            let mut near = fixtures.obstacles_over(Rect::square(end.xy, REACH_IN_RADII * layer.size.radius));
            let is_covered: bool =
                near.any(|obstacle| Footprint::of_obstacle(&obstacle.shape, layer.size).contains(end));
            layer.locate(end, layer.size.radius + Link::SNAP, |_| !is_covered)
        };
        let mut hops: Vec<LinkHop<MeshPoint>> = links.iter().flat_map(|link| link.hops(snap)).collect();
        let exactly = |end: Location| layer.locate(end, EXACTLY, |_| true);
        hops.extend(
            found.iter().filter_map(|it| Some(LinkHop::new(exactly(it.from)?, exactly(it.to)?, it.clone(), None))),
        );
        hops.sort_by_key(|hop| hop.from.polygon);

        let island = |id: PolygonId| islands[(first_regions[id.tile as usize] + layer.polygon(id).region) as usize];
        let mut known: FxHashSet<(Option<KindKey>, [u32; 2])> = FxHashSet::default();
        let all = hops.iter().map(|hop| (hop.required_kind, [hop.from.polygon, hop.to.polygon]));
        let bridges = all.filter(|(kind, ends)| known.insert((*kind, ends.map(island)))).collect();
        let polygon_count = polygons as usize;
        Self {
            mobility,
            first_polygons,
            first_regions,
            polygon_count,
            islands,
            islands_without_buildings,
            hops,
            bridges,
        }
    }

    /// The islands that an agent can reach from the island `home`, itself included.
    pub fn islands_from(&self, layer: &MeshLayer, home: u32, agent: &Agent, ignores_buildings: bool) -> FxHashSet<u32> {
        let bridges = self.bridges.iter().filter(|(kind, _)| kind.is_none_or(|kind| agent.takes(kind)));
        reachable(home, bridges.map(|(_, ends)| ends.map(|end| self.island(layer, end, ignores_buildings)).into()))
    }

    /// A polygon's number among all those of its layer.
    #[inline]
    pub fn number_of(&self, polygon: PolygonId) -> usize {
        (self.first_polygons[polygon.tile as usize] + polygon.index) as usize
    }

    /// The number of the island that a polygon lies on.
    #[inline]
    pub fn island(&self, layer: &MeshLayer, polygon: PolygonId, ignores_buildings: bool) -> u32 {
        let islands: &[u32] = if ignores_buildings { &self.islands_without_buildings } else { &self.islands };
        islands[(self.first_regions[polygon.tile as usize] + layer.polygon(polygon).region) as usize]
    }

    /// The indices of the link hops that start in a polygon.
    pub fn hops_from(&self, polygon: PolygonId) -> Range<usize> {
        let first: usize = self.hops.partition_point(|hop| hop.from.polygon < polygon);
        first..self.hops.partition_point(|hop| hop.from.polygon <= polygon)
    }
}

impl LinkHop<MeshPoint> {
    /// Whether an agent may take the hop.
    #[inline]
    pub fn is_open_to(&self, agent: &Agent) -> bool {
        self.required_kind.is_none_or(|kind| agent.takes(kind))
    }

    /// The link that a route leads along for this hop. A flyer needs none for a crossing that it has found by itself.
    pub fn link_for(&self, agent: &Agent) -> Option<Arc<Link>> {
        (self.required_kind.is_some() || !agent.mobility.flies).then(|| self.link.clone())
    }
}
