//! A log of the recent changes of creatures' top goals.

use super::text;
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

/// One change of a creature's top goal. It displays as the new goal and the reason for the change.
#[derive(Clone, Debug)]
pub struct LoggedSwitch {
    /// The value of [`Ai::ticks`] just after the change.
    pub tick: u32,
    id: Id,
    /// The script step that assigned the new goal, if one did. Its `state` and `terms` are left empty.
    step: Option<RunningStep>,
    pub(super) to: Name,
    from: Name,
    target: Option<String>,
    reason: Reason,
}

impl SwitchLog {
    /// Records the changes of goal in the tick that has just run. Any entries from that tick onward are dropped first,
    /// so the log stays right after a rewind.
    pub fn observe(&mut self, ai: &Ai) {
        let tick = ai.ticks();
        self.0.truncate(self.0.partition_point(|switch| switch.tick < tick));
        for event in ai.events() {
            if let Event::GoalChanged { id, from, to, target, reason } = event.clone() {
                let step =
                    (reason == Reason::Ordered).then(|| ai.read_innermost_step(id, |step| step.outline())).flatten();
                let target = target.map(|target| ai.label(target));
                self.0.push_back(LoggedSwitch { tick, id, step, to, from, target, reason });
            }
        }
        self.0.drain(..self.0.len().saturating_sub(MAX_SWITCHES));
    }

    /// The logged changes of one creature's goal up to the current tick, the latest first.
    pub fn of<'a>(&'a self, ai: &'a Ai, id: Id) -> impl Iterator<Item = &'a LoggedSwitch> {
        self.0.iter().rev().filter(move |switch| switch.id == id && switch.tick <= ai.ticks())
    }
}

impl fmt::Display for LoggedSwitch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let target = self.target.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
        write!(out, "{}{target}: {}", self.to, text::reason(self.reason, &self.from, self.step.as_ref()))
    }
}
