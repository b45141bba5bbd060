//! Critters behind a C interface. `include/critters.h` and `include/Critters.cs` are generated from this crate, and the
//! README has the rules that every function follows.

#![allow(clippy::missing_safety_doc, reason = "all functions have the same contract, which opens the header")]
#![allow(unsafe_op_in_unsafe_fn, reason = "all that is unsafe in them is that contract")]

mod abilities;
mod axes;
mod bodies;
mod boundary;
mod changes;
mod events;
mod explanations;
mod fairness;
mod files;
mod ids;
mod intents;
mod knowledge;
mod loans;
mod minds;
mod names;
mod orders;
mod outcomes;
mod own_terrain;
mod queries;
mod recorder;
mod referee;
mod regions;
mod reports;
mod rules;
mod shapes;
mod statuses;
mod terrain;
mod threads;

pub(crate) use loans::{Loans, Texts};
pub use {
    abilities::*, axes::*, bodies::*, boundary::*, changes::*, events::*, explanations::*, fairness::*, files::*,
    ids::*, intents::*, knowledge::*, minds::*, names::*, orders::*, outcomes::*, own_terrain::*, queries::*,
    recorder::*, referee::*, regions::*, reports::*, rules::*, shapes::*, statuses::*, terrain::*, threads::*,
};
