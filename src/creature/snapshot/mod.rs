//! What all minds read on a tick: bodies, items, hazards and noises, sorted by place.

mod fixed;
mod presence;
mod proximity;
mod reports;
mod response;
mod species;
mod tables;

pub(crate) use presence::{Alarm, Item, Noise, Presence, PublicState, Role, Traversal};
pub(crate) use proximity::Neighbour;
pub use reports::{Body, Hazard, ItemKind, Relation};
pub(crate) use species::{Arms, CompiledSpecies, GoalWeights, Lead};
pub(crate) use tables::{LOOK_EVERY, Snapshot};
