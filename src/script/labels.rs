//! Names for steps: to show where a script stands, and to notice that an edit has put another step in a frame's place.

use super::execution::{Frame, StepState};
use super::syntax::{Behaviour, Op, Step, Test};
use crate::base::{Name, Origin};
use std::collections::BTreeMap;

/// A step that is under way.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunningStep {
    /// What it is, such as `AttackMove` or `Run("patrol")`.
    pub label: String,
    /// Where it was written, unless it was built in code.
    pub origin: Option<Origin>,
}

/// What a step is called, and what it names.
fn name(op: &Op) -> (&'static str, &str) {
    match op {
        Op::Travel(travel) => (if travel.fighting { "AttackMove" } else { "Move" }, ""),
        Op::Goal(goal) => goal.ability.as_ref().map_or(("Goal", &goal.kind.it), |ability| ("Use", &ability.it)),
        Op::Wander { .. } => ("Wander", ""),
        Op::Scatter(_) => ("Scatter", ""),
        Op::Hide { .. } => ("Hide", ""),
        Op::Stop => ("Stop", ""),
        Op::Drop => ("Drop", ""),
        Op::Stance(_) => ("Stance", ""),
        Op::Leash { .. } => ("Leash", ""),
        Op::Speed(_) => ("Speed", ""),
        Op::Signal(_) => ("Signal", ""),
        Op::WaitUntil(Test::After(_)) => ("Wait", ""),
        Op::WaitUntil(Test::Any(tests)) if tests.is_empty() => ("Hold", ""),
        Op::WaitUntil(_) => ("WaitUntil", ""),
        Op::Until(Test::After(_), _) => ("Timeout", ""),
        Op::Until(..) => ("Until", ""),
        Op::While(Test::All(tests), _) if tests.is_empty() => ("Loop", ""),
        Op::While(..) => ("While", ""),
        Op::Repeat(..) => ("Repeat", ""),
        Op::If(..) => ("If", ""),
        Op::Choose(_) => ("Choose", ""),
        Op::ForEach(name, ..) => ("ForEach", name),
        Op::Run(name, _) => ("Run", &name.it),
        Op::With(..) => ("With", ""),
        Op::Only(..) => ("Only", ""),
    }
}

/// A number that is never 0, and differs between steps of different names. Saves hold it, so it must not change.
pub(super) fn mark(op: &Op) -> u32 {
    let (step, named) = name(op);
    mark_of(step, named)
}

pub(crate) fn mark_of(step: &str, named: &str) -> u32 {
    step.bytes().chain(named.bytes()).fold(0_u32, |mark, byte| mark.wrapping_mul(31).wrapping_add(byte.into()))
        | 1 << 31
}

/// The steps that are under way, from the outermost in.
pub(crate) fn running<'a>(
    mut steps: &'a [Step],
    frames: &[Frame],
    behaviours: &'a BTreeMap<Name, Behaviour>,
) -> Vec<RunningStep> {
    let (mut running, mut depth) = (Vec::new(), 0);
    while let Some(frame) = frames.get(depth)
        && let Some(step) = steps.get(frame.index as usize)
    {
        let label = match name(&step.it) {
            (step, "") => step.to_owned(),
            (step, named) => format!("{step}({named:?})"),
        };
        running.push(RunningStep { label, origin: step.origin.clone() });
        let bodies = step.it.bodies();
        let rule = if let StepState::Rules(rules) = &frame.state { rules.running.as_ref() } else { None };
        let body = match (&step.it, &frame.state, rule) {
            (Op::Run(name, _), ..) => behaviours.get(&name.it).map(|behaviour| &behaviour.steps[..]),
            (_, StepState::Branch(taken), _) => bodies.get(*taken as usize).copied(),
            (.., Some(rule)) => bodies.get(rule.number as usize).copied(),
            (.., None) => bodies.last().copied(),
        };
        (steps, depth) = (body.unwrap_or_default(), rule.map_or(depth + 1, |rule| rule.base as usize));
    }
    running
}
