//! How goals and orders fail.

use serde::{Deserialize, Serialize};

/// Why a goal or an order failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Failure {
    /// No route leads there.
    Unreachable,
    /// Other bodies blocked every way that it tried.
    Stuck,
    /// The target was not where it was last known.
    Lost,
    /// The target is dead or taken, or there never was one.
    NoTarget,
    /// The creature cannot do it: it has no weapon, say, or no legs.
    Unable,
    /// Everyone who had the order died.
    Died,
}

impl std::fmt::Display for Failure {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self {
            Self::Unreachable => "unreachable",
            Self::Stuck => "stuck",
            Self::Lost => "lost",
            Self::NoTarget => "no_target",
            Self::Unable => "unable",
            Self::Died => "died",
        })
    }
}
