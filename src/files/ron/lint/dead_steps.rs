//! Warns of script steps that are never reached. The check runs only on files without errors, in which no behaviour
//! calls itself.

use crate::bestiary::BestiaryData;
use crate::files::report::DiagnosticCollector;
use crate::script::{ConditionExpr, Step, StepKind};
use std::collections::HashMap;

/// Warns of each step that comes after a step that never ends.
pub(in crate::files::ron) fn warn<'a>(
    scripts: impl Iterator<Item = &'a [Step]>,
    definitions: &'a BestiaryData,
    report: &DiagnosticCollector,
) {
    let mut search = DeadStepFinder { definitions, report, endless: HashMap::new() };
    if !report.has_errors() {
        for steps in scripts {
            search.check_steps(steps);
        }
    }
}

/// A search through scripts for steps that are never reached.
struct DeadStepFinder<'a> {
    definitions: &'a BestiaryData,
    report: &'a DiagnosticCollector,
    /// For each behaviour that has been searched, whether it never ends.
    endless: HashMap<&'a str, bool>,
}

impl<'a> DeadStepFinder<'a> {
    /// Warns of the first step in a list that is never reached. Returns whether the list never ends.
    fn check_steps(&mut self, steps: &'a [Step]) -> bool {
        let Some(nth) = steps.iter().position(|step| self.check_step(step)) else { return false };
        if let (Some(endless), Some(dead)) =
            (&steps[nth].origin, steps.get(nth + 1).and_then(|step| step.origin.as_ref()))
        {
            let help = format!("the step at line {} never ends; `Timeout` or `Until` can cut it short", endless.line);
            self.report.warn(dead, "this step is never reached", help);
        }
        true
    }

    /// Checks the steps inside a step, and those that it calls. Returns whether the step never ends.
    fn check_step(&mut self, step: &'a Step) -> bool {
        let bodies: Vec<bool> = step.it.bodies().into_iter().map(|steps| self.check_steps(steps)).collect();
        match &step.it {
            StepKind::While(ConditionExpr::All(tests), _) | StepKind::WaitUntil(ConditionExpr::Any(tests)) => {
                tests.is_empty()
            }
            StepKind::Wander { .. } => true,
            StepKind::If(..) | StepKind::ForEach(..) | StepKind::Choose(_) => {
                !bodies.is_empty() && !bodies.contains(&false)
            }
            StepKind::With(..) | StepKind::Each(_) | StepKind::Finally(..) => bodies.last() == Some(&true),
            StepKind::Run(name, _) => self.endless.get(&*name.it).copied().unwrap_or_else(|| {
                let endless = self.check_steps(&self.definitions.behaviours[&name.it].steps);
                self.endless.insert(&name.it, endless);
                endless
            }),
            StepKind::Travel(_)
            | StepKind::Goal(_)
            | StepKind::Scatter(_)
            | StepKind::Hide { .. }
            | StepKind::Stop
            | StepKind::Drop
            | StepKind::Stance(_)
            | StepKind::Leash { .. }
            | StepKind::Speed(_)
            | StepKind::Signal(_)
            | StepKind::WaitUntil(_)
            | StepKind::Until(..)
            | StepKind::While(..)
            | StepKind::Repeat(..)
            | StepKind::Only(..)
            | StepKind::Let(..)
            | StepKind::Split(_)
            | StepKind::Set(..)
            | StepKind::Add(..)
            | StepKind::Say(_)
            | StepKind::Apply(..)
            | StepKind::Remove(_)
            | StepKind::Action { .. }
            | StepKind::Spawn { .. }
            | StepKind::WaitBetween(..) => false,
        }
    }
}
