//! Version 2 of saves and replays: records of their own, with their conversions from and to live state.
//!
//! The durable records hold what any engine needs to go on. `Resume` holds the rest, for the same revision alone.

mod bestiary;
mod body;
mod digest;
mod ground;
mod minds;
mod orders;
mod resume;
mod scenario;
mod script;
mod world;

pub use bestiary::*;
pub use body::*;
pub use digest::Digest;
pub use ground::*;
pub use minds::*;
pub use orders::*;
pub use resume::Resume;
pub use resume::{MindResume, Timers};
pub use scenario::*;
pub use script::*;
pub use world::*;
