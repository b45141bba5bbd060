//! One mind: senses, then goals, then the walk, then an intent. Knows no squad, script or file.

pub(crate) mod breed;
pub(crate) mod brief;
mod browse;
mod choice;
mod contact;
mod dodge;
mod explain;
mod facts;
mod goal;
pub(crate) mod goals;
mod intent;
mod lanes;
mod legs;
mod mind;
mod minds;
pub(crate) mod path;
mod ratings;
mod response;
pub(crate) mod scene;
mod scoring;
mod senses;
mod situation;
mod sizing;
mod steer;
mod survey;
mod walk;

pub use contact::Contact;
pub use explain::{Explanation, KnownEnemy, RunningStep, ScoredGoal, Switch};
pub use facts::{Body, Hazard, ItemKind, Relation};
pub use goal::{Act, Goal, GoalKind, Interest, Score, Source};
pub use intent::{Failure, Intent, Reason};
pub(crate) use mind::Mind;
pub(crate) use minds::Minds;
pub use ratings::Ratings;
pub use situation::Situation;
