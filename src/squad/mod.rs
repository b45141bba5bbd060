//! Orders, slots and the script runner. Hands goals to creatures.

mod conditions;
mod dealing;
mod labels;
mod names;
mod orders;
mod party;
mod runner;
mod slots;
mod values;

pub use orders::OrderId;
pub(crate) use orders::{News, Orders};
pub(crate) use party::Stage;
