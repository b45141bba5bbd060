//! Critters behind a C interface. `include/critters.h` and `include/Critters.cs` are generated from this crate, and the
//! README has the rules that every function follows.

#![allow(clippy::missing_safety_doc, reason = "all functions have the same contract, which opens the header")]
#![allow(unsafe_op_in_unsafe_fn, reason = "all that is unsafe in them is that contract")]

mod bodies;
mod boundary;
mod events;
mod intents;
mod list;
mod minds;
mod orders;
mod reports;
mod shapes;
mod terrain;

pub use {bodies::*, boundary::*, events::*, intents::*, minds::*, orders::*, reports::*, shapes::*, terrain::*};
