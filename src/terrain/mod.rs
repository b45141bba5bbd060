//! The ground: the `Terrain` trait through which creatures query it, a grid and a navmesh that implement that trait,
//! and searches for places to stand.

mod agent;
mod cheapest;
mod cost_search;
mod course;
mod danger;
mod fixtures;
mod grid;
mod line;
mod link;
mod lob;
#[cfg(feature = "navmesh")]
mod mesh;
mod navigator;
mod obstacle;
mod open_list;
mod passage;
pub(crate) mod positions;
mod prism;
mod questions;
mod route;
mod shortcuts;
mod zone;

pub use agent::Agent;
pub(crate) use agent::BodySize;
pub(crate) use cheapest::NEGLIGIBLE_COST;
pub(crate) use course::{Course, GRAVITY};
pub use danger::Danger;
pub(crate) use danger::Muzzle;
pub(crate) use fixtures::FixtureLists;
pub use fixtures::Fixtures;
pub use grid::{Cell, Grid};
pub use line::Line;
pub use link::Link;
pub(crate) use lob::Lob;
#[cfg(feature = "navmesh")]
pub(crate) use mesh::{
    BakedTile, Bounds, FloorTriangle, MeshRecipe, Patch, PatchSide, Seam, Square, Surface, TriangleGrid,
};
#[cfg(feature = "navmesh")]
pub use mesh::{Level, NavMesh};
pub(crate) use navigator::Navigator;
pub use obstacle::Obstacle;
pub(crate) use obstacle::ObstacleKey;
pub use passage::Passage;
pub(crate) use prism::Prism;
pub use questions::Terrain;
pub(crate) use route::{Disc, RouteCorner, RouteStatus};
pub use route::{Route, RouteHints};
pub use zone::Zone;

/// A navmesh lies at most this many metres above or below the floor that it was baked from.
pub(crate) const NAVMESH_SLACK: f32 = 0.3;
