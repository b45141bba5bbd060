//! What all minds read on a tick: bodies, items, hazards and noises, sorted by place.

mod ability;
mod fixed;
mod presence;
mod proximity;
mod reports;
mod response;
mod species;
mod tables;
mod tags;
mod timers;
mod uses;

pub(crate) use ability::{AbilityKey, CompiledAbility};
pub(crate) use presence::{Alarm, Item, LOOK_EVERY, Noise, Pledge, Presence, PublicState, Role, Status, Traversal};
pub(crate) use proximity::Neighbour;
pub use reports::{Body, Hazard, ItemKind, Relation};
pub(crate) use species::{CompiledSpecies, GoalWeights, Lead};
pub(crate) use tables::Snapshot;
pub(crate) use timers::Timer;
pub(crate) use uses::Use;
