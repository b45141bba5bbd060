//! One mind, which flows one way: it perceives, decides, fights and moves. Knows no squad or file.
//!
//! Start at `thinking`, which is the order of a mind's tick.

pub(crate) mod assignment;
pub(crate) mod combat;
pub(crate) mod decision;
mod goal_key;
mod goals;
mod hysteresis;
mod intent;
pub(crate) mod leash;
pub(crate) mod locomotion;
mod mind;
mod minds;
mod outbox;
pub(crate) mod perception;
pub(crate) mod sleep;
pub(crate) mod tactics;
mod temperament;
#[cfg(test)]
mod testing;
mod thinking;
pub(crate) mod world;

pub use decision::{Act, Goal, GoalKind, Interest, Ratings, Score};
pub use goal_key::{Conduct, Reason, Source};
pub(crate) use goal_key::{GoalKey, KindId};
pub(crate) use intent::IntentState;
pub(crate) use mind::{Mind, MindView};
pub(crate) use minds::Minds;
pub(crate) use outbox::Notice;
pub(crate) use perception::TickContext;
pub use perception::{AbilityPlan, Contact, Situation};
pub(crate) use temperament::{Quirks, Temperament};
pub use world::{Body, Difficulty, Hazard, ItemKind, Region, Relation};
