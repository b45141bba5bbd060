//! The debugger: explanations of what creatures do, shapes to draw, and an egui panel. Nothing here changes the
//! simulation.

mod breakpoints;
mod explain;
mod explanation;
mod footprints;
mod icons;
#[cfg(feature = "inspector")]
mod inspector;
mod overlays;
mod palette;
mod scripts;
mod shapes;
mod switches;
mod team_view;
mod text;

pub use breakpoints::{BreakpointHit, Breakpoints};
pub use explanation::{Explanation, KnownEnemy, ScoredAbility, ScoredGoal, Switch};
pub use footprints::Footprints;
pub use icons::{GoalIcon, Stroke};
#[cfg(feature = "inspector")]
pub use inspector::Inspector;
pub use overlays::Overlays;
pub use shapes::{Form, Shape};
pub use switches::{LoggedSwitch, SwitchLog};
pub use team_view::TeamView;
#[cfg(feature = "recording")]
pub(crate) use text::reason as reason_in_words;
