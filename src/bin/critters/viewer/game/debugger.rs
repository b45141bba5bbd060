//! The debugger's settings.

use critters::Inspector;

/// Whether the debugger is open, and which of its overlays and tools are on.
#[derive(Clone, Default)]
pub struct DebuggerState {
    pub open: bool,
    pub heat: bool,
    pub mesh: bool,
    pub reveal: bool,
    pub inspector: Inspector,
    pub poke: Option<Poke>,
}

/// A debugger cheat that is waiting for a click to say where it applies.
#[derive(Clone, Debug, PartialEq)]
pub enum Poke {
    /// Spawns one more creature of the named squad.
    Spawn(String),
    /// Teleports the inspected creature.
    Move,
    Noise,
}
