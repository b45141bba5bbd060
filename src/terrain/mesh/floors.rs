//! Navmesh queries for tools and user interfaces: floors, storeys, ray casts and polygons to draw.

use super::NavMesh;
use super::geometry::rounded_height;
use super::layer::MeshLayer;
use super::level::{location_of, point_of};
use super::tile::PolygonId;
use crate::base::Location;
use crate::terrain::fixtures::PlacedObstacle;
use crate::terrain::{Agent, Link, NAVMESH_SLACK};

impl NavMesh {
    /// Where the line between two points first meets a triangle, a closed door, a building or an obstacle that stops
    /// sight. A building in which the line starts does not count.
    pub fn cast(&self, from: Location, to: Location) -> Option<Location> {
        self.cast_among(from, to, |it| it.stops_sight && !(it.building.is_some() && it.shape.contains(from)))
    }

    /// Where the line between two points first meets anything that stops a body.
    pub(crate) fn cast_for_a_body(&self, from: Location, to: Location) -> Option<Location> {
        self.cast_among(from, to, |_| true)
    }

    fn cast_among(&self, from: Location, to: Location, counts: impl Fn(&PlacedObstacle) -> bool) -> Option<Location> {
        let [from, to] = [from, to].map(|end| end.is_sane().then(|| point_of(end)));
        let (from, to) = from.zip(to).filter(|(from, to)| from != to)?;
        let obstacle: Option<f32> = self.first_obstacle(location_of(from), location_of(to), counts);
        let share =
            obstacle.into_iter().chain(self.geometry.first_hit(from, to).map(|hit| hit.share)).reduce(f32::min)?;
        Some(location_of(from.lerp(to, share)))
    }

    /// The first surface straight under a location and at most `depth` below it, with the cosine of that surface's
    /// slope.
    pub(crate) fn surface_under(&self, at: Location, depth: f32) -> Option<(Location, f32)> {
        let hit = self.geometry.first_hit(point_of(at), point_of(at.raised(-depth)))?;
        let height: f32 = rounded_height(at.height_or_zero() - depth * hit.share);
        Some((Location::new(at.xy, height), hit.normal.y))
    }

    /// Moves a point of the navmesh, whose heights are approximate, onto the level's triangle at that place.
    pub(crate) fn settle(&self, at: Location) -> Location {
        self.surface_under(at.raised(NAVMESH_SLACK), 3.0 * NAVMESH_SLACK).map_or(at, |(surface, _)| surface)
    }

    /// The heights of the floors at a point, the lowest first. A floor is a surface on or beside which a body can
    /// stand.
    pub fn floors(&self, position: impl Into<[f32; 2]>) -> Vec<f32> {
        let top = self.geometry.bounds.corners()[1].with_xy(position.into().into()).raised(1.0);
        let floors =
            std::iter::successors(self.floor_under(top), |above| self.floor_under(above.raised(-Location::SAME_FLOOR)));
        let mut heights: Vec<f32> = floors.filter_map(|floor| floor.height()).collect();
        heights.reverse();
        heights
    }

    /// The first floor that lies straight under a location.
    pub fn floor_under(&self, mut from: Location) -> Option<Location> {
        /// After a surface that is no floor, the search resumes this far below it, so closer surfaces count as one.
        const THIN: f32 = 0.05;
        /// A surface is a floor if the navmesh on it or beside it is this near in height.
        const FIT: f32 = 0.5;
        while from.is_sane() {
            let (at, upright) =
                self.surface_under(from, (from.height()? - self.geometry.bounds.low.y).max(0.0) + 1.0)?;
            let has_mesh = |layer: &MeshLayer| {
                let on_mesh = layer.locate(at, layer.size.radius + Link::SNAP / 2.0, |_| true);
                let is_beside = |on_mesh: Location| {
                    let [from, to] = [on_mesh, at].map(|end| point_of(end.raised(FIT)));
                    on_mesh.rise_to(at).abs() <= FIT + on_mesh.xy.distance(at.xy) / 2.0
                        && self.geometry.is_clear(from, to)
                };
                on_mesh.is_some_and(|on_mesh| is_beside(on_mesh.at))
            };
            if upright > 0.0 && self.layers.iter().any(|layer| has_mesh(layer)) {
                return Some(at);
            }
            from = at.raised(-THIN);
        }
        None
    }

    /// The heights at which much of the level's floor lies, the lowest first. There is at least one.
    pub fn storeys(&self) -> Vec<f32> {
        /// The least difference in height between two storeys, in metres.
        const APART: f32 = 2.0;
        /// The least floor area of a storey, as a share of the largest storey's.
        const MIN_SHARE: f32 = 0.03;
        /// Floor areas are added up in bands of this height, in metres.
        const BAND: f32 = 0.3;
        let mut floors: Vec<(f32, f32)> = Vec::new();
        for layer in &self.layers {
            if floors.is_empty() {
                let tiles = layer.baked_tiles();
                let patches = tiles.iter().flat_map(|tile| tile.patches.iter());
                floors.extend(patches.map(|patch| (patch.surface.height_at(patch.centre()), patch.area())));
            }
        }
        floors.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut bands: Vec<(f32, f32)> = Vec::new();
        for band in floors.chunk_by(|a, b| (a.0 / BAND).round() == (b.0 / BAND).round()) {
            bands.push((band[band.len() / 2].0, band.iter().map(|(_, area)| area).sum()));
        }
        bands.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut storeys = vec![bands.first().map_or(self.geometry.bounds.low.y, |(height, _)| *height)];
        for &(height, area) in &bands {
            if area >= MIN_SHARE * bands[0].1 && storeys.iter().all(|other| (other - height).abs() >= APART) {
                storeys.push(height);
            }
        }
        storeys.sort_by(f32::total_cmp);
        storeys
    }

    /// The links that a species that jumps or climbs walls has found by itself, for drawing them.
    pub fn links_found_by(&self, agent: &Agent) -> impl Iterator<Item = &Link> {
        let hops = self.connectivity(self.layer_for(agent), agent).hops.iter();
        let flies: bool = agent.mobility.flies;
        hops.filter(move |hop| hop.required_kind.is_none() && !flies).map(|hop| &*hop.link)
    }

    /// The corners of each polygon on which a species can walk, for drawing the navmesh.
    pub fn polygons(&self, agent: &Agent) -> impl Iterator<Item = Vec<Location>> {
        let layer: &MeshLayer = self.layer_for(agent);
        let corners =
            move |id: PolygonId| layer.edges(id).iter().map(|edge| layer.point_in(id, edge.from).at).collect();
        layer.free_polygons().map(corners)
    }
}
