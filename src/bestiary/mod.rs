//! Validated definitions of species and behaviours. They are plain data, and know nothing of a running game.

mod ability;
mod character;
mod data;
mod definitions;
mod effect;
mod faults;
mod item_effect;
mod jump;
mod species;
mod status;
mod tuning;
mod weapon;

pub use ability::{Ability, AreaShape, Side};
pub use character::Character;
pub(crate) use data::{BestiaryData, DeclaredFact};
pub use definitions::Bestiary;
pub use effect::AbilityEffect;
pub(crate) use faults::MAX_FACTOR;
pub use item_effect::Effect;
pub use jump::Jump;
pub use species::{Species, Tactic, Variation};
pub use status::Status;
pub use tuning::Tuning;
pub use weapon::{Aim, Weapon};

/// The folder in the origins of the standard behaviours. The angle brackets keep it apart from those of users' files.
pub(crate) const STANDARD_FOLDER: &str = "<standard>/";
