//! `Failure`: the reasons for which goals and orders fail.

/// Why a goal or an order failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// No route leads to the destination.
    Unreachable,
    /// Other bodies blocked every way that the creature tried.
    Stuck,
    /// The target was not found where the creature last knew it to be.
    Lost,
    /// The target has died or been picked up, or there never was a target.
    NoTarget,
    /// The creature lacks the means: for example, it has no weapon or cannot move.
    Unable,
    /// Every creature that had the order died.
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
