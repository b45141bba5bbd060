//! One mind, which flows one way: it perceives, decides, fights and moves. Knows no squad or file.

pub(crate) mod assignment;
pub(crate) mod combat;
pub(crate) mod decision;
mod goal_key;
mod intent;
pub(crate) mod locomotion;
mod mind;
mod minds;
pub(crate) mod perception;
pub(crate) mod sleep;
mod temperament;
mod thinking;
pub(crate) mod world;

pub use decision::{Act, Goal, GoalKind, Interest, Ratings, Score};
pub use goal_key::{Conduct, Reason, Source};
pub(crate) use goal_key::{GoalKey, KindId};
pub(crate) use intent::IntentState;
pub(crate) use mind::{Mind, MindView};
pub(crate) use minds::Minds;
pub use perception::{Contact, Situation};
pub(crate) use temperament::{Quirks, Temperament};
pub use world::{Body, Hazard, ItemKind, Relation};
