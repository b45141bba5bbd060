//! Validated definitions: species and behaviours. Plain data, which knows nothing of a running game.

mod definitions;
mod species;

pub use definitions::Bestiary;
pub(crate) use definitions::Definitions;
pub use species::{Aim, Species, Tactic, Tuning, Variation, Weapon};
