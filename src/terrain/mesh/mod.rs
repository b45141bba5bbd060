//! `NavMesh`: a terrain baked from a 3D level, which can have floors above floors.

mod air;
mod answers;
mod bake;
mod bypass;
mod carve;
mod carved_tile;
mod changes;
mod clipping;
mod connectivity;
mod cost_graph;
mod crossings;
mod disjoint_sets;
mod floors;
mod funnel;
mod geometry;
mod layer;
mod ledges;
mod level;
mod locate;
mod patch;
mod query;
mod rays;
mod recipe;
mod search;
mod solids;
mod surface;
mod tile;
mod tile_map;

pub(crate) use bake::{BakedTile, Square};
pub(crate) use level::Bounds;
pub use level::Level;
pub(crate) use patch::{Patch, PatchSide, Seam};
pub(crate) use recipe::MeshRecipe;
pub(crate) use surface::{FloorTriangle, Surface, TriangleGrid};

use super::agent::KindKey;
use super::{Agent, BodySize, Fixtures, Link};
use crate::base::{Error, LazyList};
use crate::bestiary::Species;
use air::Air;
use bake::{Threads, bake_tiles};
use connectivity::Connectivity;
use crossings::Crossings;
use geometry::Geometry;
use layer::MeshLayer;
use ledges::Ledges;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

/// A [`Terrain`](crate::Terrain) made from the triangles of a [`Level`]. Cloning is cheap, and the same level bakes to
/// the same mesh on every platform.
///
/// A navmesh's serde form is for sending it between copies of one build, and the mesh is baked again when it is read.
/// That form has no version, so store a navmesh with [`to_bytes`](Self::to_bytes) instead.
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
#[serde(into = "MeshRecipe", try_from = "MeshRecipe")]
pub struct NavMesh {
    geometry: Geometry,
    fixtures: Fixtures,
    links: Arc<[Link]>,
    revision: u64,
    /// A layer for each size of body that the mesh was baked for, the narrowest first.
    layers: Vec<Arc<MeshLayer>>,
    /// The layers that were first needed after baking: for other sizes, and for bodies that cannot enter some kinds of
    /// ground.
    later_layers: LazyList<Arc<MeshLayer>>,
}

impl NavMesh {
    /// The most sizes of body that a navmesh can be baked for.
    const MAX_SIZES: usize = 16;

    /// Bakes a mesh for each different body size among the agents that have any speed. The mesh for any other size is
    /// baked when a body first needs it, which holds that tick up. The level's doors start open.
    ///
    /// # Errors
    /// If no floor can be walked on, there are over 16 sizes, or the level is too intricate.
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
        let agents: Vec<Agent> = agents.into_iter().collect();
        let mesh: Self = Self::bake_sizes(level, &distinct_sizes(agents.iter().copied()), &mut progress)?;
        mesh.prepare_for(agents);
        Ok(mesh)
    }

    /// Finds the ledges for the agents that jump, climb walls or fly, as baking does. Call this after loading a navmesh.
    /// Otherwise they are found when first needed, which holds that tick up.
    pub fn prepare_for(&self, agents: impl IntoIterator<Item = Agent>) {
        for agent in agents.into_iter().filter(|agent| agent.moves && !agent.mobility.keeps_to_the_floor()) {
            self.connectivity(self.layer_for(&agent), &agent);
        }
    }

    /// Bakes a layer for each of some sizes. Fails if none of them can walk anywhere.
    pub(crate) fn bake_sizes(level: &Level, sizes: &[BodySize], progress: &mut dyn FnMut(f32)) -> Result<Self, Error> {
        let geometry = Geometry::new(level);
        let tiles: Vec<Vec<BakedTile>> = bake_all(&geometry, sizes, progress)?;
        if tiles.iter().flatten().all(|tile| tile.patches.is_empty()) {
            let BodySize { radius, height, slope, .. } = sizes[0];
            return Err(Error::Invalid(format!(
                "this level has no walkable floor for a body of radius {radius} and height {height}, on slopes of up to \
                 {slope} degrees; floors must face upward, and a level needs `up` or `scale` unless it has y up and a \
                 metre to the unit"
            )));
        }
        Ok(Self::assemble(geometry, Fixtures::default(), sizes, tiles))
    }

    fn assemble(geometry: Geometry, fixtures: Fixtures, sizes: &[BodySize], tiles: Vec<Vec<BakedTile>>) -> Self {
        let layer = |(size, tiles): (&BodySize, Vec<BakedTile>)| Arc::new(MeshLayer::new(*size, &[], tiles, &fixtures));
        let layers: Vec<Arc<MeshLayer>> = sizes.iter().zip(tiles).map(layer).collect();
        Self { geometry, fixtures, links: Arc::default(), revision: 1, layers, later_layers: LazyList::default() }
    }

    /// The level that the navmesh was baked from, without the pieces that have been added.
    pub fn level(&self) -> &Level {
        self.geometry.level()
    }

    /// The sizes of body that the mesh was baked for, the narrowest first.
    pub(crate) fn sizes(&self) -> Vec<BodySize> {
        self.layers.iter().map(|layer| layer.size).collect()
    }

    /// The tiles for each of the [`sizes`](Self::sizes), as they were baked.
    pub(crate) fn baked_tiles(&self) -> Vec<Vec<BakedTile>> {
        self.layers.iter().map(|layer| layer.baked_tiles()).collect()
    }

    /// Whether baking `level` for `agents` would give this mesh.
    pub(crate) fn is_baked_from(&self, level: &Level, agents: &[Agent]) -> bool {
        self.sizes() == distinct_sizes(agents.iter().copied()) && self.level() == level
    }

    /// This navmesh with its revision set to one that was saved.
    pub(crate) fn at_revision(self, revision: u64) -> Self {
        Self { revision, ..self }
    }

    /// The layer to query for a body.
    #[inline]
    fn layer_for(&self, agent: &Agent) -> &MeshLayer {
        match self.layers.iter().find(|layer| layer.size == agent.size) {
            Some(own) if agent.speeds.barred().is_empty() => own,
            own => self.other_layer_for(agent, own),
        }
    }

    /// The layer for a body that the mesh was not baked for. A body that moves gets one of its own. Any other uses the
    /// narrowest that it fits, or else the widest.
    #[inline(never)]
    fn other_layer_for<'a>(&'a self, agent: &Agent, same_size: Option<&'a Arc<MeshLayer>>) -> &'a MeshLayer {
        let size: BodySize = agent.size;
        let barred: &[KindKey] = agent.speeds.barred();
        let fits = |layer: &&Arc<MeshLayer>| layer.size.radius >= size.radius && layer.size.height >= size.height;
        let nearest =
            same_size.or_else(|| self.layers.iter().find(fits)).unwrap_or(&self.layers[self.layers.len() - 1]);
        if !agent.moves || size.check().is_err() {
            return nearest;
        }
        let build = || {
            let bake = || bake_tiles(&self.geometry, size, Threads::OnlyThis, &mut |_| {}).ok();
            let own: Option<Vec<BakedTile>> = if same_size.is_none() { bake() } else { None };
            Arc::new(MeshLayer::new(size, barred, own.unwrap_or_else(|| nearest.baked_tiles()), &self.fixtures))
        };
        self.later_layers.find_or_build(|layer| layer.size == size && layer.barred == barred, build)
    }

    /// The islands and links of a layer for an agent's mobility, which are worked out when first needed.
    #[inline]
    fn connectivity<'a>(&self, layer: &'a MeshLayer, agent: &Agent) -> &'a Connectivity {
        let mobility = agent.mobility;
        let found = || {
            let crossings = Crossings { air: self.air(layer.size), mobility };
            let bare = Crossings { air: Air { fixtures: &Fixtures::default(), ..crossings.air }, mobility };
            layer
                .ledges
                .find_or_build(|it| it.mobility == mobility, || Ledges::new(layer, bare))
                .links(layer, crossings)
        };
        let build = || {
            let found: Vec<Arc<Link>> = if mobility.keeps_to_the_floor() { Vec::new() } else { found() };
            Arc::new(Connectivity::new(layer, &self.fixtures, &self.links, mobility, &found))
        };
        layer.connectivity.find_or_build(|it| it.mobility == mobility, build)
    }

    fn air(&self, size: BodySize) -> Air<'_> {
        Air { geometry: &self.geometry, fixtures: &self.fixtures, size }
    }
}

/// The different body sizes among the agents that move, the narrowest first. If none moves, a mesh is still needed to tell
/// where the floors are, and it has the size of the default species.
fn distinct_sizes(agents: impl IntoIterator<Item = Agent>) -> Vec<BodySize> {
    let mut sizes: Vec<BodySize> = agents.into_iter().filter(|agent| agent.moves).map(|agent| agent.size).collect();
    if sizes.is_empty() {
        sizes.push(Agent::new("", &Species::default()).size);
    }
    sizes.sort_by_key(|size| [size.radius, size.height, size.climb, size.slope].map(f32::to_bits));
    sizes.dedup();
    sizes
}

fn check_sizes(sizes: &[BodySize]) -> Result<(), Error> {
    if !(1..=NavMesh::MAX_SIZES).contains(&sizes.len()) {
        let (most, count) = (NavMesh::MAX_SIZES, sizes.len());
        return Err(Error::Invalid(format!("a level is baked for 1 to {most} sizes of body, not {count}")));
    }
    sizes.iter().try_for_each(BodySize::check)
}

/// Bakes the tiles for each size.
fn bake_all(
    geometry: &Geometry,
    sizes: &[BodySize],
    progress: &mut dyn FnMut(f32),
) -> Result<Vec<Vec<BakedTile>>, Error> {
    check_sizes(sizes)?;
    let bake = |(nth, size): (usize, &BodySize)| {
        bake_tiles(geometry, *size, Threads::All, &mut |share| progress((nth as f32 + share) / sizes.len() as f32))
    };
    let tiles = sizes.iter().enumerate().map(bake).collect();
    progress(1.0);
    tiles
}

impl fmt::Debug for NavMesh {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let triangles = self.level().triangles.len();
        out.debug_struct("NavMesh").field("triangles", &triangles).field("sizes", &self.sizes()).finish_non_exhaustive()
    }
}
