//! Version 1 of saves and replays, frozen. These records are only ever read, and know no runtime type.
//!
//! They leave out the legs, paths and timers of the engine that wrote them, which creatures plan anew.

mod bestiary;
mod minds;
mod scenario;
mod script;
mod world;

pub use bestiary::*;
pub use minds::*;
pub use scenario::*;
pub use script::*;
pub use world::*;
