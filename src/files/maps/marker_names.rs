//! The names by which a scenario says which parts of a Tiled map are walls and water.

use crate::base::{Name, Origin};
use crate::files::report::DiagnosticCollector;

/// The Tiled layers or properties that a scenario names as walls and as water, each with where it was written.
#[derive(Default)]
pub(in crate::files) struct MarkerNames {
    /// The names that mark walls. With `None` the default names apply, such as `walls` and `collides`.
    pub walls: Option<Vec<(Name, Origin)>>,
    pub water: Vec<(Name, Origin)>,
}

impl MarkerNames {
    pub fn all(&self) -> impl Iterator<Item = &(Name, Origin)> {
        self.walls.iter().flatten().chain(&self.water)
    }

    /// Reports each of the names as an error. This is for a map whose format has neither layers nor properties.
    pub fn refuse(&self, report: &DiagnosticCollector) {
        for (_, at) in self.all() {
            report.error::<()>(at, "only a Tiled map has layers and properties", None);
        }
    }
}
