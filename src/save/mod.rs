//! Saves, replays and hashes. What is stored is records of its own, never the structs that a tick works on.

mod cbor;
mod container;
mod convert;
mod file;
mod memory_limit;
mod migrate;
mod replay;
mod state;
mod table;
mod v1;
mod v2;

pub(crate) use container::Holds;
pub use replay::Replay;
