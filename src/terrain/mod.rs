//! The ground: the questions that minds ask of it, a grid that answers them, and searches for places to stand.

mod grid;
pub(crate) mod positions;
mod questions;

pub use grid::{Cell, Grid};
pub(crate) use questions::{Answer, Obstacle, can_reach, reaches, room};
pub use questions::{Line, Passage, Route, RouteHints, Terrain};
