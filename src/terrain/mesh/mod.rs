//! `NavMesh`: a terrain baked from a 3D level, which can have floors above floors.

mod bake;
mod bypass;
mod floors;
mod heights;
mod layer;
mod level;
mod query;
mod rays;
mod search;
mod steps;

pub(crate) use level::Bounds;
pub use level::Level;

use super::{Agent, BodySize, Line, Link, Obstacle, Passage, Route, RouteHints, RouteStatus, Terrain};
use crate::base::{DefinitionFault, Error, Location, Name};
use bypass::ObstacleBypass;
use layer::MeshLayer;
use level::point_of;
use query::{ConnectedMeshLayer, PolygonConnectivity};
use rays::{RayCaster, intersect_box};
use search::PolygonSearch;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// A [`Terrain`] made from the triangles of a [`Level`]. Cloning is cheap, and the same level bakes to the same mesh on
/// every platform.
///
/// A navmesh's serde form is for sending it between copies of one build, and the mesh is baked again when it is read.
/// That form has no version, so do not use it for storage: keep the level's own file.
///
/// ```
/// use critters::{Agent, Level, Line, Location, NavMesh, Species, Terrain};
///
/// let floor = |y| [[[0.0, y, 0.0], [0.0, y, 9.0], [9.0, y, 9.0]], [[0.0, y, 0.0], [9.0, y, 9.0], [9.0, y, 0.0]]];
/// let level = Level::new([floor(0.0), floor(3.0)].concat())?;
/// let mesh = NavMesh::bake(&level, [Agent::new("wolf", &Species::default())])?;
/// assert_eq!(mesh.floors([4.0, 4.0]).len(), 2);
/// assert!(!mesh.can_see(Line::new(Location::new([4.0, 4.0], 1.0), Location::new([5.0, 4.0], 4.0))));
/// # Ok::<(), critters::Error>(())
/// ```
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "SerializedNavMesh", try_from = "SerializedNavMesh")]
pub struct NavMesh {
    baked: Arc<BakedLevel>,
    links: Arc<[Link]>,
    /// The names of the closed doors.
    shut: BTreeSet<Name>,
    /// The boxes of the closed doors.
    closed: Arc<[Bounds]>,
    revision: u64,
    /// The connectivity of each layer. It is computed when first needed, and again after a door or the links change.
    connectivity: Arc<[OnceLock<PolygonConnectivity>]>,
}

/// The part of a navmesh that never changes after baking, and that its clones share.
struct BakedLevel {
    level: Level,
    rays: RayCaster,
    /// A layer for each size of body, the narrowest first.
    layers: Vec<MeshLayer>,
}

/// The serde form of a navmesh: everything that is needed to bake it again.
#[derive(Serialize, Deserialize)]
struct SerializedNavMesh {
    level: Level,
    sizes: Vec<BodySize>,
    links: Vec<Link>,
    shut: BTreeSet<Name>,
    revision: u64,
}

impl NavMesh {
    /// The most sizes of body that a navmesh can be baked for.
    const MAX_SIZES: usize = 16;

    /// Bakes a mesh for each different body size among the agents. A body of any other size uses the narrowest mesh
    /// that it fits. The level's doors start open.
    ///
    /// # Errors
    /// If no floor can be walked on, there are no sizes or over 16, or the level is too intricate.
    pub fn bake(level: &Level, agents: impl IntoIterator<Item = Agent>) -> Result<Self, Error> {
        Self::bake_with_progress(level, agents, |_| {})
    }

    /// Bakes a navmesh as [`bake`](Self::bake) does, and calls `progress` now and then with the share that is done,
    /// from 0 to 1.
    ///
    /// # Errors
    /// In the same cases as [`bake`](Self::bake).
    pub fn bake_with_progress(
        level: &Level,
        agents: impl IntoIterator<Item = Agent>,
        mut progress: impl FnMut(f32),
    ) -> Result<Self, Error> {
        Self::bake_sizes(level, &distinct_sizes(agents), &mut progress)
    }

    pub(crate) fn bake_sizes(level: &Level, sizes: &[BodySize], progress: &mut dyn FnMut(f32)) -> Result<Self, Error> {
        if !(1..=Self::MAX_SIZES).contains(&sizes.len()) {
            let most = Self::MAX_SIZES;
            let count = sizes.len();
            return Err(Error::Invalid(format!("a level is baked for 1 to {most} sizes of body, not {count}")));
        }
        let mut layer = |(nth, size): (usize, &BodySize)| {
            let baked = bake::bake(level, *size, &mut |share| progress((nth as f32 + share) / sizes.len() as f32))?;
            Ok(MeshLayer::new(*size, &baked))
        };
        let layers: Result<Vec<MeshLayer>, Error> = sizes.iter().enumerate().map(&mut layer).collect();
        progress(1.0);
        let layers = layers?;
        if layers.iter().all(|layer| layer.polygons.is_empty()) {
            let BodySize { radius, height, slope, .. } = sizes[0];
            return Err(Error::Invalid(format!(
                "this level has no walkable floor for a body of radius {radius} and height {height}, on slopes of up to \
                 {slope} degrees; floors must face upward, and a level needs `up` or `scale` unless it has y up and a \
                 metre to the unit"
            )));
        }
        let baked = Arc::new(BakedLevel { level: level.clone(), rays: RayCaster::new(&level.triangles), layers });
        let mut mesh = Self {
            baked,
            links: Arc::default(),
            shut: BTreeSet::new(),
            closed: Arc::default(),
            revision: 0,
            connectivity: Arc::default(),
        };
        mesh.start_revision();
        Ok(mesh)
    }

    /// The level that the navmesh was baked from.
    pub fn level(&self) -> &Level {
        &self.baked.level
    }

    /// Replaces the navmesh's links. Creatures find new routes by themselves.
    ///
    /// # Errors
    /// If there are over 1,000 links, or an end of one is not finite.
    pub fn set_links(&mut self, links: impl IntoIterator<Item = Link>) -> Result<(), Error> {
        self.links = Link::checked(links)?;
        self.start_revision();
        Ok(())
    }

    /// The navmesh's links.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// Opens or closes one of the level's doors. Creatures find new routes by themselves.
    ///
    /// # Errors
    /// If there is no such door.
    pub fn set_door(&mut self, name: &str, open: bool) -> Result<(), Error> {
        let doors = &self.baked.level.doors;
        let unknown = || DefinitionFault::unknown("door", name, doors.keys().map(|name| &**name));
        let (name, _) = doors.get_key_value(name).ok_or_else(unknown)?;
        let has_changed = if open { self.shut.remove(name) } else { self.shut.insert(name.clone()) };
        if has_changed {
            self.start_revision();
        }
        Ok(())
    }

    /// Each door's name, its lowest and highest corners, and whether it is open.
    pub fn doors(&self) -> impl Iterator<Item = (&str, [Location; 2], bool)> {
        self.baked.level.doors.iter().map(|(name, door)| (&**name, door.corners(), !self.shut.contains(name)))
    }

    pub(crate) fn sizes(&self) -> Vec<BodySize> {
        self.baked.layers.iter().map(|layer| layer.size).collect()
    }

    /// Whether baking `level` for `agents` would give this mesh.
    pub(crate) fn is_baked_from(&self, level: &Level, agents: &[Agent]) -> bool {
        self.sizes() == distinct_sizes(agents.iter().copied()) && self.level() == level
    }

    pub(crate) fn at_revision(self, revision: u64) -> Self {
        Self { revision, ..self }
    }

    /// Starts a new revision after a door or the links have changed, and drops what was derived from them.
    fn start_revision(&mut self) {
        self.revision += 1;
        self.closed = self.shut.iter().map(|name| self.baked.level.doors[name]).collect();
        self.connectivity = self.baked.layers.iter().map(|_| OnceLock::new()).collect();
    }

    /// The layer to query for a body: the one baked for its size, or else the narrowest that it fits, or else the
    /// widest.
    #[inline]
    fn query(&self, &Agent { size, .. }: &Agent) -> ConnectedMeshLayer<'_> {
        let layers = &self.baked.layers;
        let fits = |layer: &MeshLayer| layer.size.radius >= size.radius && layer.size.height >= size.height;
        let own = layers.iter().position(|layer| layer.size == size);
        let nth = own.or_else(|| layers.iter().position(fits)).unwrap_or(layers.len() - 1);
        let connectivity =
            self.connectivity[nth].get_or_init(|| PolygonConnectivity::new(&layers[nth], &self.closed, &self.links));
        ConnectedMeshLayer { layer: &layers[nth], connectivity }
    }

    /// The layer to query for a passage, or `None` if an end of the passage is not finite or is too large.
    #[inline]
    fn query_for_passage(&self, passage: &Passage) -> Option<ConnectedMeshLayer<'_>> {
        (passage.from.is_sane() && passage.to.is_sane()).then(|| self.query(&passage.agent))
    }
}

/// The different body sizes among some agents, the narrowest first.
fn distinct_sizes(agents: impl IntoIterator<Item = Agent>) -> Vec<BodySize> {
    let mut sizes: Vec<BodySize> = agents.into_iter().map(|agent| agent.size).collect();
    sizes.sort_by_key(|size| [size.radius, size.height, size.climb, size.slope].map(f32::to_bits));
    sizes.dedup();
    sizes
}

impl Terrain for NavMesh {
    fn can_move(&self, passage: Passage) -> bool {
        self.walk(passage).is_some()
    }

    fn walk(&self, passage: Passage) -> Option<Location> {
        let query = self.query_for_passage(&passage)?;
        let end = query.walk(query.locate(passage.from)?, passage.to.xy)?;
        let extra = passage.radius - query.layer.size.radius;
        (end.at.floor_gap(passage.to) == 0.0 && (extra <= 0.0 || query.has_room(end, extra))).then_some(end.at)
    }

    fn can_see(&self, Line { from, to, agent, .. }: Line) -> bool {
        /// An end without a height is taken to be at least this far above its floor.
        const LOWEST: f32 = 0.5;
        let lifted = |end: Location, other: Location| {
            let floor = || Some(self.query(&agent).layer.nearest(end, other, |_| true)?.at);
            let on_floor = || floor().map_or(end, |floor| floor.with_xy(end.xy).raised(agent.eye_height().max(LOWEST)));
            point_of(if end.height().is_some() { end } else { on_floor() })
        };
        from.is_sane() && to.is_sane() && {
            let (from, to) = (lifted(from, to), lifted(to, from));
            self.closed.iter().all(|door| intersect_box(*door, from, to).is_none())
                && self.baked.rays.is_clear(from, to)
        }
    }

    fn standing_room(&self, passage: Passage) -> Option<[f32; 2]> {
        self.snap(passage).map(|room| room.position())
    }

    fn snap(&self, passage: Passage) -> Option<Location> {
        Some(self.query_for_passage(&passage)?.snap(passage.from, passage.to, &passage.agent)?.at)
    }

    fn route(&self, passage: Passage) -> Route {
        self.route_with(passage, &RouteHints::NONE)
    }

    fn route_with(&self, passage: Passage, hints: &RouteHints) -> Route {
        let Passage { from, to, radius, jam, agent } = passage;
        let Some(query) = self.query_for_passage(&passage) else { return Route::none() };
        let goal = if to.height().is_some() { to } else { self.snap(passage).map_or(to, |room| room.with_xy(to.xy)) };
        let Some((start, goal)) = query.locate(from).zip(query.locate(goal)) else { return Route::none() };
        if !agent.takes_links() && query.island(start.polygon) != query.island(goal.polygon) {
            return Route::none();
        }
        // An obstacle that stands on the destination is the body's target, and is left out.
        let in_the_way = hints.obstacles.iter().filter(|it| it.at.distance(to) > it.radius);
        let jam = jam.map(|at| Obstacle { at, radius: Obstacle::JAM_RADIUS });
        let obstacles = &Vec::from_iter(in_the_way.map(|it| Obstacle { radius: it.radius + radius, ..*it }).chain(jam));
        let mut search = PolygonSearch { query, agent: &agent, obstacles, work: 0 };
        let mut bypass = ObstacleBypass { query, obstacles, work: 0 };
        let found = search.run(start, goal);
        let found = if obstacles.is_empty() { found } else { found.and_then(|corners| bypass.apply(corners)) };
        found
            .map_or_else(Route::none, |corners| Route::new(RouteStatus::Found, corners))
            .costing(search.work + bypass.work)
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn has_room(&self, area: Passage) -> bool {
        let Some(query) = self.query_for_passage(&area) else { return false };
        query
            .locate(area.from)
            .is_some_and(|site| site.at.xy == area.from.xy && query.has_room(site, area.radius - area.agent.radius()))
    }
}

impl fmt::Debug for NavMesh {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let triangles = self.level().triangles.len();
        out.debug_struct("NavMesh").field("triangles", &triangles).field("sizes", &self.sizes()).finish_non_exhaustive()
    }
}

impl From<NavMesh> for SerializedNavMesh {
    fn from(mesh: NavMesh) -> Self {
        let level = mesh.level().clone();
        let sizes = mesh.sizes();
        let links = mesh.links.to_vec();
        Self { level, sizes, links, shut: mesh.shut, revision: mesh.revision }
    }
}

impl TryFrom<SerializedNavMesh> for NavMesh {
    type Error = Error;

    fn try_from(SerializedNavMesh { level, sizes, links, shut, revision }: SerializedNavMesh) -> Result<Self, Error> {
        let mut mesh = Self::bake_sizes(&level, &sizes, &mut |_| {})?;
        mesh.set_links(links)?;
        shut.iter().try_for_each(|door| mesh.set_door(door, false))?;
        Ok(mesh.at_revision(revision))
    }
}
