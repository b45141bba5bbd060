//! `finally`: steps that run on the way out of others, whether those end, are cut short or lose their members.
//!
//! By then the script may have been edited or dropped, so the step's frame keeps a copy of what is to run.

use super::bindings::ParamBindings;
use super::calls::for_each_step;
use super::execution::{Finale, RunningScript, ScriptFrame, StepState};
use super::group::GroupKnowledge;
use super::interpreter::{Interpreter, ScriptStatus};
use super::operands::StepOperand;
use super::performer::StepPerformer;
use super::syntax::Step;
use super::values::{ParamType, ScriptValue, ScriptValueKind};
use crate::base::{Id, Name, WithOrigin};
use rand::RngExt;
use rand_pcg::Pcg32;
use std::task::Poll;

impl<P: StepPerformer> Interpreter<'_, P> {
    /// Runs `steps`, and stores `last` in their frame, to be run when the frame is dropped.
    pub(super) fn run_with_finally(
        &mut self,
        steps: &[Step],
        last: &[Step],
        bindings: ParamBindings,
        depth: usize,
    ) -> Poll<()> {
        let is_revised: bool = self.is_revised;
        // The copy is made when the step starts, and again after an edit unless it has already run.
        let members: Option<Vec<Id>> = if let StepState::Guarded(finale) = &self.frame(depth).state {
            (is_revised && !finale.steps.is_empty()).then(|| finale.members.clone())
        } else {
            Some(self.cast())
        };
        if let Some(members) = members {
            let finale = Finale { steps: last.to_vec(), arguments: self.capture_arguments(last, bindings), members };
            self.frame(depth).state = StepState::Guarded(Box::new(finale));
        }
        self.steps(steps, bindings, depth + 1)
    }

    /// The present values of the parameters that some steps use.
    fn capture_arguments(&self, steps: &[Step], bindings: ParamBindings) -> Vec<(WithOrigin<Name>, ScriptValue)> {
        let evaluator = self.evaluator(bindings);
        let mut arguments: Vec<(WithOrigin<Name>, ScriptValue)> = Vec::new();
        let mut note = |StepOperand { value, of, .. }: StepOperand| {
            let (ScriptValueKind::Param(name), Some(datum)) = (&value.it, bindings.datum(value)) else { return };
            let present: Option<ScriptValueKind> = match (datum, of) {
                (ScriptValueKind::Name(_), _) => Some(datum.clone()),
                (_, ParamType::Number) => Some(ScriptValueKind::Number(evaluator.spread(value).mean)),
                (_, ParamType::Place) => evaluator.place(value).map(ScriptValueKind::Point),
                _ => Some(datum.clone()),
            };
            if let Some(present) = present.filter(|_| arguments.iter().all(|(known, _)| known.it != *name)) {
                arguments.push((name.clone().into(), present.into()));
            }
        };
        for_each_step([steps], self.behaviours, &mut |step| step.it.operands(&mut |it| it.for_each_within(&mut note)));
        arguments
    }

    /// Ends a script that has been dropped, and runs the `finally` steps that it has left.
    pub fn end(mut self) {
        self.unwind(0);
    }

    /// Runs the `finally` steps of a frame that has been dropped, and those of its parts.
    pub(super) fn run_finales_of(&mut self, frame: &ScriptFrame) {
        if let StepState::Guarded(finale) = &frame.state {
            self.run_finale(finale, &finale.members, false);
        } else if let StepState::Parts(parts) = &frame.state {
            for part in parts {
                self.run_all_finales(&part.execution);
            }
        }
    }

    /// Runs the `finally` steps of a part that has been dropped, the innermost first.
    pub(super) fn run_all_finales(&mut self, execution: &RunningScript) {
        for frame in execution.frames.iter().rev() {
            self.run_finales_of(frame);
        }
    }

    /// Runs the `finally` steps for the members who have died or been given other orders.
    pub fn see_off(&mut self) {
        if self.execution.has_a_finale() {
            let remaining: Vec<Id> = self.group.observer().members().to_vec();
            let mut frames: Vec<ScriptFrame> = std::mem::take(&mut self.execution.frames);
            self.run_finales_for_all_but(&remaining, &mut frames);
            self.execution.frames = frames;
        }
    }

    /// Runs the `finally` steps in some frames for the members who are not among the sorted `remaining`. While any
    /// member remains, it runs only the steps that change the leaving members themselves.
    pub(super) fn run_finales_for_all_but(&mut self, remaining: &[Id], frames: &mut [ScriptFrame]) {
        let remains = |id: &Id| remaining.binary_search(id).is_ok();
        for frame in frames.iter_mut().rev() {
            if let StepState::Parts(parts) = &mut frame.state {
                for part in parts {
                    let remaining: Vec<Id> = part.members.iter().copied().filter(remains).collect();
                    self.run_finales_for_all_but(&remaining, &mut part.execution.frames);
                }
            } else if let StepState::Guarded(finale) = &mut frame.state
                && !finale.members.iter().all(remains)
            {
                let leaving: Vec<Id> = finale.members.extract_if(.., |id| !remains(id)).collect();
                self.run_finale(finale, &leaving, !finale.members.is_empty());
                if finale.members.is_empty() {
                    finale.steps.clear();
                }
            }
        }
    }

    /// Runs the steps of one `finally` for some members, as a script of its own that ends on this tick.
    fn run_finale(&mut self, finale: &Finale, members: &[Id], changes_members_only: bool) {
        let living: Vec<Id> = members.iter().copied().filter(|id| self.group.observer().body(*id).is_some()).collect();
        let whole: &mut RunningScript = self.execution;
        let rng = Pcg32::new(whole.rng.random(), 0);
        let mut execution = RunningScript {
            failed: whole.failed,
            signals_taken: whole.signals_taken.clone(),
            ..RunningScript::new(members.len() as u32, whole.start, whole.began, whole.signals_before, rng)
        };
        let mut interpreter = Interpreter::new(self.group.part(&living), &mut execution, self.behaviours);
        interpreter.changes_members_only = changes_members_only;
        let bindings = ParamBindings::Call { params: &[], arguments: &finale.arguments, caller: &ParamBindings::None };
        // Each `Spawn` pauses the steps as if for a tick, so they are run again until they finish or the budget is spent.
        while interpreter.run_with_bindings(&finale.steps, bindings) != ScriptStatus::Finished && interpreter.budget > 0
        {
        }
    }
}
