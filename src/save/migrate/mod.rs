//! From the records of version 1 to those of version 2.

mod state;
mod unchanged;

pub use state::{upgrade_match, upgrade_minds, upgrade_replay};
