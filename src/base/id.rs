//! The ids and teams that a game holds, and the names that definitions use.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::num::{NonZeroU32, NonZeroU64};

/// The name of a species, squad, place, behaviour, signal, item or goal kind.
pub(crate) type Name = std::sync::Arc<str>;

/// A hash that stands for the name of an ability or of a kind of link. Saves store these hashes, so the function must
/// not change.
pub(crate) fn name_key(name: &str) -> NonZeroU32 {
    NonZeroU32::new(xxhash_rust::xxh3::xxh3_64(name.as_bytes()) as u32).unwrap_or(NonZeroU32::MIN)
}

/// Identifies one creature, actor or item. An id is never given out twice, so a stale one is always detected.
///
/// An id prints as the number of [`to_bits`](Self::to_bits). With `{:#}` it prints in a short form for people: `2`, and
/// then `2a`, `2b` and so on for the ids that replace it after it has been removed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(
    /// The generation in the high 32 bits and the table row in the low 32, plus one so that an `Option<Id>` fits one
    /// word.
    NonZeroU64,
);

impl Id {
    /// The id that marks a free table row. Its own row is beyond every table, so looking it up finds nothing.
    pub(crate) const NOBODY: Self = Self::from_bits(u64::MAX);

    pub(crate) const fn new(row: u32, generation: u32) -> Self {
        Self::from_bits((generation as u64) << 32 | row as u64)
    }

    /// The index of this id's row in the tables of bodies and items. After its removal, a later id may reuse the row.
    #[inline]
    pub(crate) const fn row(self) -> usize {
        self.to_bits() as u32 as usize
    }

    /// The id that reuses this id's table row next: the same row, in the next generation.
    pub(crate) const fn successor(self) -> Self {
        Self::from_bits(self.to_bits().wrapping_add(1 << 32))
    }

    /// The id as one integer, for a trace or a network message.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.0.get() - 1
    }

    /// Rebuilds an id from the integer that [`to_bits`](Self::to_bits) gave.
    pub const fn from_bits(bits: u64) -> Self {
        Self(NonZeroU64::MIN.saturating_add(bits))
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Id({self})")
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !out.alternate() {
            return self.to_bits().fmt(out);
        }
        let counts = std::iter::successors((self.to_bits() >> 32).checked_sub(1), |count| (count / 26).checked_sub(1));
        let letters: Vec<char> = counts.map(|count| char::from(b'a' + (count % 26) as u8)).collect();
        out.pad(&format!("{}{}", self.row(), String::from_iter(letters.iter().rev())))
    }
}

/// The side that a body is on. Different teams are enemies unless the game sets another relation between them.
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

    /// The index of this team's row in tables that have one for each team.
    pub(crate) const fn row(self) -> usize {
        self.0 as usize
    }
}
