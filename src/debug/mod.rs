//! Looking into minds: explanations, and what one team's player may see of them. Nothing here changes anything.

mod explain;
mod explanation;
mod team_view;

pub use explanation::{Explanation, KnownEnemy, ScoredAbility, ScoredGoal, Switch};
pub use team_view::TeamView;
