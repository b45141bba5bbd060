//! Orders, and the parties that run them: formations, and the handing out of goals.

mod dealing;
mod fetching;
mod formations;
mod names;
mod news;
mod orders;
mod party;
mod performing;
mod reservations;
mod searching;
mod view;

pub(crate) use news::News;
pub use news::OrderId;
pub(crate) use orders::{OrderRecord, Orders};
pub(crate) use party::{Party, ScriptContext};
