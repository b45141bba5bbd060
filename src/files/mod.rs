//! Reads RON and map files into bestiaries and scenarios, or reports their mistakes. No other module reads these files.

mod bake_cache;
mod diagnostics;
mod embedded;
mod loader;
mod maps;
mod opener;
mod report;
mod ron;
mod source;
mod watched;

pub use diagnostics::{Diagnostic, Diagnostics};
pub use loader::Loader;
pub use maps::{LevelOptions, UpAxis};
pub use watched::Watched;

use crate::arena::Scenario;
use crate::bestiary::Bestiary;
use crate::script::{Condition, Order};
use crate::terrain::Grid;
use std::path::Path;
use std::str::FromStr;

/// Loads a `Bestiary(...)` file, on top of the standard behaviours. A [`Loader`] also gives the warnings.
///
/// # Errors
/// Every mistake in the file and in those that it includes.
pub fn load_bestiary(path: impl AsRef<Path>) -> Result<Bestiary, Diagnostics> {
    Loader::new().bestiary(path)
}

/// Loads a `Scenario(...)` file. A [`Loader`] also gives the warnings.
///
/// # Errors
/// Every mistake in the file, its map and its includes.
pub fn load_scenario(path: impl AsRef<Path>) -> Result<Scenario, Diagnostics> {
    Loader::new().scenario(path)
}

/// Loads a Moving AI map or, with the `tiled` feature, a Tiled map. A [`Loader`] also gives the warnings.
///
/// # Errors
/// If it is malformed, too large, or not a square grid.
pub fn load_map(path: impl AsRef<Path>) -> Result<Grid, Diagnostics> {
    Loader::new().map(path)
}

/// Loads an OBJ or glTF file. A [`Loader`] also gives the warnings.
///
/// # Errors
/// If it is malformed, compressed or too large, or a buffer is missing.
#[cfg(feature = "navmesh")]
pub fn load_level(path: impl AsRef<Path>) -> Result<crate::terrain::Level, Diagnostics> {
    Loader::new().level(path)
}

/// Parses an order from RON: one step, or a list of steps.
impl FromStr for Order {
    type Err = Diagnostics;

    fn from_str(text: &str) -> Result<Self, Diagnostics> {
        ron::read_order(text)
    }
}

/// Parses a condition from RON.
impl FromStr for Condition {
    type Err = Diagnostics;

    fn from_str(text: &str) -> Result<Self, Diagnostics> {
        ron::read_condition(text)
    }
}

/// Parses the text of a `Bestiary(...)` file that includes no other file.
impl FromStr for Bestiary {
    type Err = Diagnostics;

    fn from_str(text: &str) -> Result<Self, Diagnostics> {
        Loader::in_memory().add("<bestiary>", text).bestiary("<bestiary>")
    }
}

/// Parses the text of a `Scenario(...)` file that names no other file.
impl FromStr for Scenario {
    type Err = Diagnostics;

    fn from_str(text: &str) -> Result<Self, Diagnostics> {
        Loader::in_memory().add("<scenario>", text).scenario("<scenario>")
    }
}
