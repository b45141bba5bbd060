//! Saves, replays and hashes.
//!
//! `records` describes each stored type once, and `codec` writes, hashes and reads by those descriptions. `container`
//! adds the header and the compression, and `upgrade` rearranges the content of version 1. `serialized`
//! offers the same encoding to serde.

mod codec;
mod container;
mod file;
#[cfg(feature = "navmesh")]
mod navmesh;
mod records;
mod replay;
mod serialized;
mod state;
mod tree_edits;
mod upgrade;

pub(crate) use container::FileKind;
pub use file::replace_file;
pub use replay::Replay;
pub(crate) use serialized::Opaque;
#[cfg(feature = "recording")]
pub(crate) use {
    codec::RedactedRonFiles,
    container::{read as read_file, write_error},
};
