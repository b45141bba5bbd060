//! Which parts of a map count as walls and as water.

use crate::base::{Name, Origin};
use crate::files::report::Report;

/// The layers or properties that a scenario names as walls and as water.
#[derive(Default)]
pub(in crate::files) struct Marks {
    /// Without any, the usual names stand for walls.
    pub walls: Option<Vec<(Name, Origin)>>,
    pub water: Vec<(Name, Origin)>,
}

impl Marks {
    pub fn all(&self) -> impl Iterator<Item = &(Name, Origin)> {
        self.walls.iter().flatten().chain(&self.water)
    }

    /// Reports each of them, for a map that has neither layers nor properties.
    pub fn refuse(&self, report: &Report) {
        for (_, at) in self.all() {
            report.error::<()>(at, "only a Tiled map has layers and properties", None);
        }
    }
}
