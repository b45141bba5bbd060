//! What people and tools ask of a navmesh: its floors and storeys, and what a line meets.

use super::NavMesh;
use super::layer::Layer;
use super::level::{location_of, point_of};
use super::rays::entry;
use crate::base::Location;
use crate::terrain::{Agent, Link};
use glam::Vec2;

impl NavMesh {
    /// Where the line between two points first meets a triangle or a closed door.
    pub fn cast(&self, from: Location, to: Location) -> Option<Location> {
        let [from, to] = [from, to].map(|end| end.is_sane().then(|| point_of(end)));
        let (from, to) = from.zip(to).filter(|(from, to)| from != to)?;
        let doors = self.closed.iter().filter_map(|door| entry(*door, from, to));
        let share = doors.chain(self.baked.rays.first_hit(from, to).map(|hit| hit.share)).reduce(f32::min)?;
        Some(location_of(from.lerp(to, share)))
    }

    /// The first surface straight under a location and within a depth, and the cosine of its slope.
    pub(crate) fn surface_under(&self, at: Location, depth: f32) -> Option<(Location, f32)> {
        let hit = self.baked.rays.first_hit(point_of(at), point_of(at.raised(-depth)))?;
        // To the millimetre, a level floor has one height wherever it is met from.
        let height = ((at.in_space().z - depth * hit.share) * 1000.0).round() / 1000.0;
        Some((Location::new(at.xy, height + 0.0), hit.normal.y))
    }

    /// A point of the mesh, moved onto the very surface that it stands for.
    pub(crate) fn settle(&self, at: Location) -> Location {
        const PLAY: f32 = 0.3;
        self.surface_under(at.raised(PLAY), 3.0 * PLAY).map_or(at, |(surface, _)| surface)
    }

    /// The heights of the floors at a point, the lowest first. A floor is a surface on or beside which a body can stand.
    pub fn floors(&self, position: impl Into<[f32; 2]>) -> Vec<f32> {
        let top = self.level().bounds()[1].with_xy(position.into().into()).raised(1.0);
        let floors =
            std::iter::successors(self.floor_under(top), |above| self.floor_under(above.raised(-Location::SAME_FLOOR)));
        floors.filter_map(|floor| floor.height()).collect::<Vec<_>>().into_iter().rev().collect()
    }

    /// The first floor that lies straight under a location.
    pub fn floor_under(&self, mut from: Location) -> Option<Location> {
        /// Surfaces that are this near each other count as one, and the mesh lies this near to its surface.
        const THIN: f32 = 0.05;
        const FIT: f32 = 0.5;
        while from.is_sane() {
            let (at, upright) =
                self.surface_under(from, (from.height()? - self.level().bounds.low.y).max(0.0) + 1.0)?;
            let has_mesh = |layer: &Layer| {
                let site = layer.locate(at, layer.size.radius + Link::SNAP / 2.0, |_| true);
                let is_beside = |site: Location| {
                    let [from, to] = [site, at].map(|end| point_of(end.raised(FIT)));
                    site.gap_to(0.0, at, 0.0) <= FIT + site.xy.distance(at.xy) / 2.0
                        && self.baked.rays.is_clear(from, to)
                };
                site.is_some_and(|site| is_beside(site.at))
            };
            if upright > 0.0 && self.baked.layers.iter().any(has_mesh) {
                return Some(at);
            }
            from = at.raised(-THIN);
        }
        None
    }

    /// The heights at which much of its floor lies, the lowest first. There is at least one.
    pub fn storeys(&self) -> Vec<f32> {
        /// Storeys are this far apart at least, and each has this share of the largest one's floor.
        const APART: f32 = 2.0;
        const MIN_SHARE: f32 = 0.03;
        const BAND: f32 = 0.3;
        let layer = self.baked.layers.iter().find(|layer| !layer.polygons.is_empty()).expect("baking found a floor");
        let floor = |number: u32| {
            let polygon = &layer.polygons[number as usize];
            (layer.site(number, polygon.centre).at.in_space().z, polygon.area())
        };
        let mut floors: Vec<(f32, f32)> = (0..layer.polygons.len() as u32).map(floor).collect();
        floors.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut bands: Vec<(f32, f32)> = Vec::new();
        for band in floors.chunk_by(|a, b| (a.0 / BAND).round() == (b.0 / BAND).round()) {
            bands.push((band[band.len() / 2].0, band.iter().map(|(_, area)| area).sum()));
        }
        bands.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut storeys = vec![bands[0].0];
        for &(height, area) in &bands {
            if area >= MIN_SHARE * bands[0].1 && storeys.iter().all(|other| (other - height).abs() >= APART) {
                storeys.push(height);
            }
        }
        storeys.sort_by(f32::total_cmp);
        storeys
    }

    /// The corners of each polygon on which a species can walk, to draw.
    pub fn polygons(&self, agent: &Agent) -> impl Iterator<Item = Vec<Location>> {
        let surface = self.surface(agent);
        let corners = move |number: u32| {
            let corner = |at: Vec2| surface.layer.site(number, at).at;
            surface.layer.polygons[number as usize].edges.iter().map(|edge| corner(edge.from)).collect()
        };
        (0..surface.layer.polygons.len() as u32).filter(move |number| surface.is_open(*number)).map(corners)
    }
}
