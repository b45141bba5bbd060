//! The description of every stored type: its stored names, ranges and defaults, and the checks that loading makes.
//!
//! To store a new field, add a line for it with a default, which older files get. `codec/macros.rs` has the syntax.

mod bestiary;
mod body;
mod common;
mod ground;
mod minds;
mod old_combat;
mod orders;
mod resume;
mod rules;
mod scenario;
mod script;
mod statuses;
mod world;

pub use common::MAX_TICKS;
pub use minds::read_ai;
pub use resume::ResumeState;
pub(super) use rules::read_rules;
pub use world::read_arena;
