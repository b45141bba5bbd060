//! `Origin`: the place in a source file where something was written.

use super::id::Name;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The file, line and column at which something was written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Origin {
    pub(crate) file: Name,
    pub(crate) line: u32,
    pub(crate) column: u32,
    /// The length of the written text, in characters.
    pub(crate) length: u32,
}

impl Origin {
    /// The file's path, or the name given to a text. After a save is loaded, it is relative to the scenario's folder.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line number, counted from 1.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// The column, counted from 1, in characters.
    pub fn column(&self) -> u32 {
        self.column
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// Part of a script, with its origin if it came from a file.
#[derive(Clone, Debug)]
pub(crate) struct WithOrigin<T> {
    pub it: T,
    pub origin: Option<Origin>,
}

impl<T> From<T> for WithOrigin<T> {
    fn from(it: T) -> Self {
        Self { it, origin: None }
    }
}

/// Equality ignores the origin, so that moving a step to another line does not count as a change.
impl<T: PartialEq> PartialEq for WithOrigin<T> {
    fn eq(&self, other: &Self) -> bool {
        self.it == other.it
    }
}
