//! Warns of script steps that are never reached. The check runs only on files without errors, in which no behaviour
//! calls itself.

use crate::bestiary::Definitions;
use crate::files::report::Report;
use crate::script::{Op, Step, Test};
use std::collections::HashMap;

/// Warns of each step that comes after a step that never ends.
pub(super) fn warn<'a>(scripts: impl Iterator<Item = &'a [Step]>, definitions: &'a Definitions, report: &Report) {
    let mut search = DeadStepFinder { definitions, report, endless: HashMap::new() };
    if !report.has_errors() {
        for steps in scripts {
            search.never_end(steps);
        }
    }
}

/// A search through scripts for steps that are never reached.
struct DeadStepFinder<'a> {
    definitions: &'a Definitions,
    report: &'a Report,
    /// For each behaviour that has been searched, whether it never ends.
    endless: HashMap<&'a str, bool>,
}

impl<'a> DeadStepFinder<'a> {
    fn never_end(&mut self, steps: &'a [Step]) -> bool {
        let Some(nth) = steps.iter().position(|step| self.never_ends(step)) else { return false };
        if let (Some(endless), Some(dead)) =
            (&steps[nth].origin, steps.get(nth + 1).and_then(|step| step.origin.as_ref()))
        {
            let help = format!("the step at line {} never ends; `Timeout` or `Until` can cut it short", endless.line);
            self.report.warn(dead, "this step is never reached", help);
        }
        true
    }

    fn never_ends(&mut self, step: &'a Step) -> bool {
        let bodies: Vec<bool> = step.it.bodies().into_iter().map(|steps| self.never_end(steps)).collect();
        match &step.it {
            Op::While(Test::All(tests), _) | Op::WaitUntil(Test::Any(tests)) => tests.is_empty(),
            Op::Wander { .. } => true,
            Op::If(..) | Op::ForEach(..) | Op::Choose(_) => !bodies.is_empty() && !bodies.contains(&false),
            Op::With(..) | Op::Each(_) => bodies.last() == Some(&true),
            Op::Run(name, _) => self.endless.get(&*name.it).copied().unwrap_or_else(|| {
                let endless = self.never_end(&self.definitions.behaviours[&name.it].steps);
                *self.endless.entry(&name.it).or_insert(endless)
            }),
            Op::Travel(_)
            | Op::Goal(_)
            | Op::Scatter(_)
            | Op::Hide { .. }
            | Op::Stop
            | Op::Drop
            | Op::Stance(_)
            | Op::Leash { .. }
            | Op::Speed(_)
            | Op::Signal(_)
            | Op::WaitUntil(_)
            | Op::Until(..)
            | Op::While(..)
            | Op::Repeat(..)
            | Op::Only(..)
            | Op::Split(_)
            | Op::Set(..)
            | Op::Add(..)
            | Op::Say(_)
            | Op::Action { .. }
            | Op::Spawn { .. }
            | Op::WaitBetween(..) => false,
        }
    }
}
