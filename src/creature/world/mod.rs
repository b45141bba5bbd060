//! What all minds read on a tick: bodies, items, hazards and noises, sorted by place.

mod ability;
mod body;
mod effects;
mod fixed;
mod proximity;
mod reports;
mod response;
mod species;
mod state;
mod tags;
mod timers;

pub(crate) use ability::{AbilityKey, CompiledAbility};
pub(crate) use body::{
    Alarm, BodyState, Item, LOOK_EVERY, Noise, PendingEffects, PublicState, Role, Status, Traversal,
};
pub(crate) use effects::Use;
pub(crate) use proximity::Neighbour;
pub use reports::{Body, Hazard, ItemKind, Relation};
pub(crate) use species::{CompiledSpecies, GoalWeights, Lead};
pub(crate) use state::WorldState;
pub(crate) use timers::Timer;
