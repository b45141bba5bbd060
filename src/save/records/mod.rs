//! The description of every stored type: its stored names, ranges and defaults, and the checks that loading makes.
//!
//! To store a new field, add a line for it with a default, which older files get. `codec/macros.rs` has the syntax.

mod bestiary;
mod body;
mod common;
mod ground;
mod minds;
mod orders;
mod resume;
mod scenario;
mod script;
mod world;

pub use common::MAX_TICKS;
pub use minds::read_ai;
pub use resume::ResumeState;
pub use world::read_arena;
