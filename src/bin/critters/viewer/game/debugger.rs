//! What has been chosen in the debugger.

use critters::Inspector;

#[derive(Clone, Default)]
pub struct Debugger {
    pub open: bool,
    pub heat: bool,
    pub mesh: bool,
    pub reveal: bool,
    pub inspector: Inspector,
    pub poke: Option<Poke>,
}

/// A tool that waits for a click to say where.
#[derive(Clone, Debug, PartialEq)]
pub enum Poke {
    /// One more of this squad.
    Spawn(String),
    /// The creature that the debugger looks into.
    Move,
    Noise,
}
