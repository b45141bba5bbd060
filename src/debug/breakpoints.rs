//! Breakpoints: the script lines, signals and goal changes that a debugger pauses on.

use crate::ai::{Ai, Event};
use crate::base::Id;
use crate::script::Progress;
use crate::squad::StepReport;
use std::collections::BTreeSet;
use std::fmt;

/// The script lines, signals and goal changes that a game should pause on. Call [`hit`](Self::hit) after each tick.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Breakpoints {
    /// Pauses when a step that is written on one of these lines starts. Each is a file, as
    /// [`Origin::file`](crate::Origin::file) names it, and a line number.
    pub lines: BTreeSet<(String, u32)>,
    /// Pauses when one of these signals is raised.
    pub signals: BTreeSet<String>,
    /// Pauses when this creature's top goal changes.
    pub goal_of: Option<Id>,
}

/// A breakpoint that was reached on a tick. It prints as a description of what happened.
#[derive(Clone, Debug)]
pub struct BreakpointHit {
    /// The creature that reached the breakpoint, if any.
    pub id: Option<Id>,
    what: String,
}

impl Breakpoints {
    /// The first breakpoint that was reached on the last tick, if any.
    pub fn hit(&self, ai: &Ai) -> Option<BreakpointHit> {
        let has_breakpoint = |file: &str, line: u32| self.lines.iter().any(|it| it.1 == line && it.0 == file);
        if let Some(StepReport { origin, member, progress }) =
            ai.step_reports().iter().find(|it| has_breakpoint(it.origin.file(), it.origin.line()))
        {
            let what: String = match progress {
                Progress::Started => format!("The step at {origin} has started"),
                Progress::Failed(failure) => format!("The step at {origin} has failed as {failure}"),
                Progress::Fired => format!("The rule at {origin} has fired"),
            };
            return Some(BreakpointHit { id: *member, what });
        }
        if let Some(signal) = ai.new_signals().find(|name| self.signals.contains(*name)) {
            let sender = ai.events().iter().find_map(|event| match event {
                Event::Signal { name, from } if &**name == signal => *from,
                _ => None,
            });
            return Some(BreakpointHit { id: sender, what: format!("The signal {signal:?} has been raised") });
        }
        ai.events().iter().find_map(|event| match event {
            Event::GoalChanged { id, to, .. } if self.goal_of == Some(*id) => Some(BreakpointHit {
                id: Some(*id),
                what: format!("The goal of {} has changed to {to}", ai.label(*id)),
            }),
            _ => None,
        })
    }
}

impl fmt::Display for BreakpointHit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.what)
    }
}
