//! Names for steps: to show where a script stands, and to notice that an edit has put another step in a frame's place.

use super::party::Frame;
use crate::bestiary::Definitions;
use crate::bestiary::script::{Op, Step, Test};
use crate::creature::RunningStep;

/// What a step is called, and what it names.
fn name(op: &Op) -> (&'static str, &str) {
    match op {
        Op::Travel(travel) => (if travel.fighting { "AttackMove" } else { "Move" }, ""),
        Op::Errand(errand) => ("Goal", &errand.kind.it),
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

/// A number that is never 0, and differs between steps of different names.
pub(super) fn mark(op: &Op) -> u32 {
    let (step, named) = name(op);
    step.bytes().chain(named.bytes()).fold(0_u32, |mark, byte| mark.wrapping_mul(31).wrapping_add(byte.into()))
        | 1 << 31
}

/// The steps that are under way, from the outermost in.
pub(super) fn running<'a>(mut steps: &'a [Step], frames: &[Frame], definitions: &'a Definitions) -> Vec<RunningStep> {
    let (mut running, mut depth) = (Vec::new(), 0);
    while let Some(frame) = frames.get(depth)
        && let Some(step) = steps.get(frame.index as usize)
    {
        let label = match name(&step.it) {
            (step, "") => step.to_owned(),
            (step, named) => format!("{step}({named:?})"),
        };
        running.push(RunningStep { label, origin: step.origin.0.clone() });
        let bodies = step.it.bodies();
        let body = match (&step.it, frame.rule) {
            (Op::Run(name, _), _) => definitions.behaviours.get(&name.it).map(|behaviour| &behaviour.steps[..]),
            (Op::If(..), _) => bodies.get(usize::from(frame.count == 0)).copied(),
            (Op::Choose(_), _) => bodies.get(frame.count as usize).copied(),
            (_, Some((rule, _))) => bodies.get(rule as usize).copied(),
            (_, None) => bodies.last().copied(),
        };
        (steps, depth) = (body.unwrap_or_default(), frame.rule.map_or(depth + 1, |(_, base)| base as usize));
    }
    running
}
