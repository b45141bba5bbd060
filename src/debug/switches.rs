//! The changes of goal that lie behind.

use super::words;
use crate::ai::{Ai, Event};
use crate::base::{Id, Name};
use crate::creature::Reason;
use crate::script::RunningStep;
use std::collections::VecDeque;
use std::fmt;

const MAX_SWITCHES: usize = 50_000;

/// The latest 50,000 changes of top goal, of all creatures together.
#[derive(Clone, Debug, Default)]
pub struct SwitchLog(VecDeque<LoggedSwitch>);

/// One change of a creature's top goal. It displays as what it changed to, and why.
#[derive(Clone, Debug)]
pub struct LoggedSwitch {
    /// What [`Ai::ticks`] was just after it.
    pub tick: u32,
    id: Id,
    /// The step that handed the goal out, if one did. It has no state and no terms.
    step: Option<RunningStep>,
    pub(super) to: Name,
    from: Name,
    target: Option<String>,
    reason: Reason,
}

impl SwitchLog {
    /// Takes in the tick that has just run, in place of whatever it holds from that tick on.
    pub fn observe(&mut self, ai: &Ai) {
        let tick = ai.ticks();
        self.0.truncate(self.0.partition_point(|switch| switch.tick < tick));
        for event in ai.events() {
            if let Event::GoalChanged { id, from, to, target, reason } = event.clone() {
                let step = (reason == Reason::Ordered).then(|| ai.innermost(id, |step| step.outline())).flatten();
                let target = target.map(|target| ai.label(target));
                self.0.push_back(LoggedSwitch { tick, id, step, to, from, target, reason });
            }
        }
        self.0.drain(..self.0.len().saturating_sub(MAX_SWITCHES));
    }

    /// One creature's, up to the present tick. The latest is first.
    pub fn of<'a>(&'a self, ai: &'a Ai, id: Id) -> impl Iterator<Item = &'a LoggedSwitch> {
        self.0.iter().rev().filter(move |switch| switch.id == id && switch.tick <= ai.ticks())
    }
}

impl fmt::Display for LoggedSwitch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let target = self.target.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
        write!(out, "{}{target}: {}", self.to, words::reason(self.reason, &self.from, self.step.as_ref()))
    }
}
