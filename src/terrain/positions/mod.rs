//! Position queries: searches for places to stand.

mod cover;
mod spots;

pub(crate) use cover::find_cover;
pub(crate) use spots::{Next, Spots};
