//! Utility scoring: every goal gets a score on every tick, and the best one acts.

mod act;
mod attention;
mod claims;
mod goal;
mod kind;
mod ratings;
mod registry;
pub(crate) mod scoring;
mod selection;

pub use act::Act;
pub(crate) use act::{Band, Bearing};
pub(crate) use attention::Attention;
pub(crate) use claims::{Bid, settle_claims};
pub use goal::Goal;
pub use kind::{GoalKind, Interest, Score};
pub(crate) use ratings::LANES;
pub use ratings::Ratings;
pub(crate) use registry::{GoalKinds, OwnGoalKinds};
pub(crate) use scoring::KeptReactions;
pub(crate) use selection::{Choice, Decision, GoalSwitch};
