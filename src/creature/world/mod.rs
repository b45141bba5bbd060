//! The state of the world that all minds read on a tick: bodies, items, hazards and noises, and their indexes.

mod ability;
mod body;
mod commotion;
mod dangers;
mod effects;
mod fixed;
mod hazard;
mod indexes;
mod parameters;
mod reports;
mod response;
mod species;
mod state;
mod tags;
mod timers;
mod warnings;

pub(crate) use ability::{AbilityKey, CompiledAbility};
pub(crate) use body::{Alarm, BodyState, Item, LOOK_EVERY, Noise, PublicState, Role, Traversal};
pub(crate) use dangers::{DangerSource, KnownDanger};
pub(crate) use effects::{Application, PendingEffects};
pub use hazard::Hazard;
pub use reports::{Body, ItemKind, Relation};
pub(crate) use species::{CompiledSpecies, GoalWeights, ShotDelay};
pub(crate) use state::WorldState;
pub(crate) use timers::{Timer, Timers};
