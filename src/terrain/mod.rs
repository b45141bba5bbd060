//! The ground: the `Terrain` trait through which creatures query it, a grid and a navmesh that implement that trait,
//! and searches for places to stand.

mod agent;
mod grid;
mod link;
#[cfg(feature = "navmesh")]
mod mesh;
mod navigator;
pub(crate) mod positions;
mod questions;
mod route;

pub use agent::Agent;
#[cfg(feature = "navmesh")]
pub(crate) use agent::BodySize;
pub use grid::{Cell, Grid};
pub use link::Link;
#[cfg(feature = "navmesh")]
pub(crate) use mesh::Bounds;
#[cfg(feature = "navmesh")]
pub use mesh::{Level, NavMesh};
pub(crate) use navigator::Navigator;
pub use questions::{Line, Passage, Terrain};
pub(crate) use route::{Obstacle, RouteCorner, RouteStatus};
pub use route::{Route, RouteHints};
