//! The state of the world that all minds read on a tick: bodies, items, hazards and noises, and their indexes.

mod ability;
mod body;
mod commotion;
mod dangers;
mod difficulty;
mod effects;
mod fixed;
mod hazard;
mod indexes;
mod parameters;
mod region;
mod reports;
mod response;
mod species;
mod state;
mod status_table;
mod statuses;
mod tags;
mod timers;
mod trails;
mod turns;
mod warnings;

pub(crate) use ability::{AbilityKey, CompiledAbility};
pub(crate) use body::{Alarm, BodyState, Item, LOOK_EVERY, Noise, PublicState, Role, Traversal};
pub(crate) use dangers::{DangerSource, KnownDanger};
pub use difficulty::Difficulty;
pub(crate) use effects::{Application, PendingEffects};
pub use hazard::Hazard;
pub use region::Region;
pub use reports::{Body, ItemKind, Relation};
pub(crate) use species::{CompiledSpecies, GoalWeights, ShotDelay};
pub(crate) use state::WorldState;
pub(crate) use status_table::{StatusTable, status_bit};
pub(crate) use statuses::{ActiveStatus, BodyStatuses, StatusFactors, StatusSummary};
pub(crate) use timers::Timer;
pub(crate) use turns::{Turn, TurnRequest, Turns};
