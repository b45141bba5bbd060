//! Position queries: searches for places to stand.

mod cover;
mod exposure;
mod query;
mod refuge;
mod spots;
mod unseen;

pub(crate) use cover::find_cover;
pub(crate) use query::SpotRater;
pub(crate) use refuge::{RefugeSearch, is_open_ground};
pub(crate) use spots::{SPACING, SearchControlFlow, SpotSearch};
pub(crate) use unseen::Searched;
