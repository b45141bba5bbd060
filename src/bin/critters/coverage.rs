//! `critters test --coverage`: which steps never ran.

use crate::output::{counted, plain};
use crate::step_names::StepNames;
use critters::{Origin, Scenario};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};

/// Each step that a tested scenario can reach, with its name and whether it has run. Scenarios may share a file.
#[derive(Default)]
pub struct Coverage(BTreeMap<Origin, (String, bool)>);

impl Coverage {
    /// Adds a scenario's steps, of which those in `started` have run.
    pub fn add(&mut self, scenario: &Scenario, started: &BTreeSet<Origin>) {
        let mut names = StepNames::default();
        for step in scenario.steps() {
            let unrun = || (names.at(step, scenario.bestiary()).to_owned(), false);
            let (_, has_run) = self.0.entry(step.clone()).or_insert_with(unrun);
            *has_run |= started.contains(step);
        }
    }

    fn unrun(&self) -> impl Iterator<Item = (&Origin, &str)> {
        self.0.iter().filter(|(_, (_, has_run))| !has_run).map(|(origin, (name, _))| (origin, &**name))
    }

    pub fn as_json(&self) -> Value {
        let step = |(at, name): (&Origin, &str)| json!({"file": at.file(), "line": at.line(), "column": at.column(), "step": name});
        json!({"steps": self.0.len(), "never_ran": Vec::from_iter(self.unrun().map(step))})
    }
}

impl Display for Coverage {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for (origin, name) in self.unrun() {
            writeln!(out, "{}: `{name}` never ran", plain(origin))?;
        }
        writeln!(out, "{} of {} ran", self.0.len() - self.unrun().count(), counted(self.0.len(), "step"))
    }
}
