//! Limits the memory that loading a file may take, in proportion to the file's size.

use super::error::LoadError;
use crate::base::Error;

const MEBIBYTE: u64 = 1 << 20;
/// Loading any file may take this much memory, however small the file is.
const ALLOWANCE: u64 = 256 * MEBIBYTE;
/// Beyond the [`ALLOWANCE`], loading may take this many times the file's size. A match takes 40 to 90 times its size.
const MAX_GROWTH: u64 = 128;

/// Estimated bytes for one item of a list, or one key or value of a map.
pub const ITEM: u64 = 24;
/// Estimated bytes for a list or map itself.
pub const CONTAINER: u64 = 40;

/// Estimated bytes for what a text of this length is loaded into. A text may name a whole condition, which is large.
pub const fn text(length: usize) -> u64 {
    200 + 2 * length as u64
}

/// The memory that is left for loading one file.
pub struct MemoryBudget {
    limit: u64,
    left: u64,
}

impl MemoryBudget {
    pub fn for_file_of(bytes: usize) -> Self {
        let limit: u64 = ALLOWANCE + MAX_GROWTH * bytes as u64;
        Self { limit, left: limit }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// Takes bytes from the budget. Call this before allocating them.
    pub fn spend(&mut self, bytes: u64) -> Result<(), LoadError> {
        self.left = self.left.checked_sub(bytes).ok_or_else(|| {
            let limit: u64 = self.limit / MEBIBYTE;
            LoadError::refused(Error::Unreadable(format!(
                "it would take over {limit} MiB of memory, which is the limit for a file of its size"
            )))
        })?;
        Ok(())
    }
}
