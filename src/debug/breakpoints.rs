//! What a game should pause on.

use crate::ai::{Ai, Event};
use crate::base::Id;
use std::collections::BTreeSet;

/// What to pause on. Ask [`hit`](Self::hit) after each tick.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Breakpoints {
    /// Files, as [`Origin::file`](crate::Origin::file) names them, and lines: a step that is written there starts.
    pub lines: BTreeSet<(String, u32)>,
    /// One of these signals is raised.
    pub signals: BTreeSet<String>,
    /// This creature's top goal changes.
    pub goal_of: Option<Id>,
}

impl Breakpoints {
    /// The first that the last tick met: what happened, and to which creature if any.
    pub fn hit(&self, ai: &Ai) -> Option<(String, Option<Id>)> {
        let is_marked = |file: &str, line: u32| self.lines.iter().any(|it| it.1 == line && it.0 == file);
        if let Some((origin, id)) = ai.started.iter().find(|(origin, _)| is_marked(origin.file(), origin.line())) {
            return Some((format!("The step at {origin} has started"), *id));
        }
        if let Some(signal) = ai.new_signals().find(|name| self.signals.contains(*name)) {
            let sender = ai.events().iter().find_map(|event| match event {
                Event::Signal { name, from } if &**name == signal => *from,
                _ => None,
            });
            return Some((format!("The signal {signal:?} has been raised"), sender));
        }
        ai.events().iter().find_map(|event| match event {
            Event::GoalChanged { id, to, .. } if self.goal_of == Some(*id) => {
                Some((format!("The goal of {} has changed to {to}", ai.label(*id)), Some(*id)))
            }
            _ => None,
        })
    }
}
