//! Validated definitions of species and behaviours. They are plain data, and know nothing of a running game.

mod ability;
mod character;
mod definitions;
mod effect;
mod faults;
mod jump;
mod species;
mod status;
mod weapon;

pub use ability::{Ability, AreaShape, Side};
pub use character::Character;
pub use definitions::Bestiary;
pub(crate) use definitions::{BestiaryData, DeclaredFact};
pub use effect::{AbilityEffect, Effect};
pub(crate) use faults::MAX_FACTOR;
pub use jump::Jump;
pub use species::{Species, Tactic, Tuning, Variation};
pub use status::Status;
pub use weapon::{Aim, Weapon};

/// The folder in the origins of the standard behaviours. The angle brackets keep it apart from those of users' files.
pub(crate) const STANDARD_FOLDER: &str = "<standard>/";
