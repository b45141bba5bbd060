//! Handles that a game holds.

use serde::{Deserialize, Serialize};
use std::fmt;

/// Names one creature, actor or item. An id is never given out twice, so a stale one is always detected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(u32, u32);

impl Id {
    pub(crate) const fn new(slot: u32, generation: u32) -> Self {
        Self(slot, generation)
    }

    /// The row of this id in tables. A later id may take the row over.
    pub(crate) const fn slot(self) -> usize {
        self.0 as usize
    }

    /// The id that takes this one's row over.
    pub(crate) const fn successor(self) -> Self {
        Self(self.0, self.1.wrapping_add(1))
    }

    /// The id as one integer, for a trace or a network message.
    pub const fn to_bits(self) -> u64 {
        (self.1 as u64) << 32 | self.0 as u64
    }

    /// The inverse of [`to_bits`](Self::to_bits).
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits as u32, (bits >> 32) as u32)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_bits().fmt(out)
    }
}

/// A side. Different teams are enemies unless told otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Team(u8);

impl Team {
    /// The team with this number.
    pub const fn new(number: u8) -> Self {
        Self(number)
    }

    /// The number given to [`new`](Self::new).
    pub const fn number(self) -> u8 {
        self.0
    }

    pub(crate) const fn row(self) -> usize {
        self.0 as usize
    }
}
