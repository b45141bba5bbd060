//! Watching a match, to tell whether it goes as expected.

mod judge;
mod lookout;
mod tally;

pub use judge::Miss;
pub use lookout::{Lookout, Trouble};
