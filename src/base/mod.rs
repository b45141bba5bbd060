//! What every layer needs: ids, errors, plane geometry, hashing and threads.

pub(crate) mod archive;
pub(crate) mod cache;
mod digest;
mod error;
mod id;
pub(crate) mod index;
pub(crate) mod parallel;
pub(crate) mod plane;

pub(crate) use digest::{Aside, Shared, digest};
pub use error::Error;
pub(crate) use error::{did_you_mean, require};
pub use id::{Id, Team};

/// The name of a species, squad, place, behaviour, signal, item or goal kind.
pub(crate) type Name = std::sync::Arc<str>;
