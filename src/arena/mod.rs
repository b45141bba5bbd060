//! A ready-made game world.

pub(crate) mod expect;
pub(crate) mod placing;
pub(crate) mod scenario;

pub use expect::Expectation;
pub use scenario::{Effect, Scenario};
