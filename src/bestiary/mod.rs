//! Validated definitions of species and behaviours. They are plain data, and know nothing of a running game.

mod ability;
mod character;
mod definitions;
mod faults;
mod jump;
mod species;
mod weapon;

pub use ability::{Ability, AbilityEffect, Side};
pub use character::Character;
pub use definitions::Bestiary;
pub(crate) use definitions::{BestiaryData, DeclaredFact};
pub use jump::Jump;
pub use species::{Species, Tactic, Tuning, Variation};
pub use weapon::{Aim, Weapon};
