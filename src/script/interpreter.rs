//! Runs a script: on each tick it walks down from the top, following the frames, to the step that is under way.

use super::bindings::ParamBindings;
use super::conditions::ConditionEvaluator;
use super::execution::{OverrideScope, RunningScript, ScriptFrame, ScriptOverrides, StepState};
use super::group::GroupKnowledge;
use super::labels;
use super::performer::{ActiveStep, Progress, StepOutcome, StepPerformer};
use super::syntax::{Behaviour, GoalTarget, Step, StepKind};
use super::values::{ParamType, ScriptValue};
use crate::base::{Failure, Location, Name, TickClock};
use smallvec::SmallVec;
use std::collections::BTreeMap;
use std::task::{Poll, ready};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The most steps that one group starts in a tick, so that no script can hang the game.
const STEP_BUDGET: u32 = 256;

/// Whether a script has finished after a tick, and if not, when it has to run again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScriptStatus {
    Finished,
    /// The script has to be run again on the next tick.
    Polling,
    /// Only the end of a member's task can move the script on, so it need not run until then.
    AwaitingTasks,
}

/// Runs one group's script for one tick.
pub(crate) struct Interpreter<'a, P> {
    pub(super) group: P,
    pub(super) execution: &'a mut RunningScript,
    pub(super) behaviours: &'a BTreeMap<Name, Behaviour>,
    /// How many more steps or rounds of a loop may start on this tick.
    pub(super) budget: u32,
    /// Whether a step that is under way has to run on every tick, and not only when a task ends.
    pub(super) must_poll: bool,
    /// Whether the script or its members may have changed since the last tick.
    pub(super) is_revised: bool,
    /// Whether the script has stopped for this tick only to let a `Spawn` take effect.
    pub(super) is_spawning: bool,
    /// Whether signals, barks, spawns and changes of shared facts are passed over. That is so in a `finally` that runs
    /// for members who leave while others remain.
    pub(super) changes_members_only: bool,
    /// The failure of the step that has just run, which has yet to be reported.
    failure: Option<Failure>,
}

impl<'a, P: StepPerformer> Interpreter<'a, P> {
    pub fn new(group: P, execution: &'a mut RunningScript, behaviours: &'a BTreeMap<Name, Behaviour>) -> Self {
        Self {
            group,
            execution,
            behaviours,
            budget: STEP_BUDGET,
            must_poll: false,
            is_revised: false,
            is_spawning: false,
            changes_members_only: false,
            failure: None,
        }
    }

    /// Runs the script as far as it goes on this tick.
    pub fn run(mut self, script: &[Step]) -> ScriptStatus {
        self.run_with_bindings(script, ParamBindings::None)
    }

    /// Runs some steps as a whole script, with parameters in scope, as far as they go on this tick.
    pub(super) fn run_with_bindings(&mut self, steps: &[Step], bindings: ParamBindings) -> ScriptStatus {
        match self.steps(steps, bindings, 0) {
            Poll::Ready(()) => ScriptStatus::Finished,
            Poll::Pending if self.must_poll || self.execution.assigning_frame.is_none() => ScriptStatus::Polling,
            Poll::Pending => ScriptStatus::AwaitingTasks,
        }
    }

    /// Makes the step that is under way hand out its goals again, because the script or the members have changed.
    pub fn revise(&mut self) {
        self.is_revised = true;
        self.execution.note_interruption(self.execution.assigning_frame, &self.group.finished_members());
        self.abandon_tasks();
    }

    /// Takes back the tasks that were handed out. The step hands them out again if it goes on.
    pub(super) fn abandon_tasks(&mut self) {
        if self.execution.assigning_frame.take().is_some() {
            self.group.abandon_tasks();
        }
    }

    /// Runs a list of steps on the frame at `depth`, until one has to wait.
    pub(super) fn steps(&mut self, steps: &[Step], bindings: ParamBindings, depth: usize) -> Poll<()> {
        if self.execution.frames.len() <= depth {
            self.execution.frames.resize_with(depth + 1, ScriptFrame::default);
        }
        loop {
            let index = self.frame(depth).index;
            let Some(step) = steps.get(index as usize) else {
                self.unwind(depth);
                return Poll::Ready(());
            };
            let label_hash = labels::label_hash(&step.it);
            if self.frame(depth).label_hash != label_hash {
                if self.awaits_first_look(&step.it) {
                    return Poll::Pending;
                }
                if !self.spend_budget() {
                    return Poll::Pending;
                }
                if !self.answer_queries(&step.it, bindings) {
                    return Poll::Pending;
                }
                let luck: u64 = self.fresh_luck();
                self.restart_frame(depth, ScriptFrame { index, label_hash, luck, ..ScriptFrame::default() });
                self.group.report(&step.origin, Progress::Started);
            } else if self.is_revised {
                self.answer_new_queries(&step.it, bindings);
            }
            let progress: Poll<()> = self.step(&step.it, bindings, depth);
            if let Some(failure) = self.failure.take() {
                self.group.report(&step.origin, Progress::Failed(failure));
            }
            if progress.is_pending() {
                self.frame(depth).elapsed += 1;
                return Poll::Pending;
            }
            self.restart_frame(depth, ScriptFrame { index: index + 1, ..ScriptFrame::default() });
        }
    }

    /// Whether a step needs a known enemy, and its members are so new that they have yet to look around.
    fn awaits_first_look(&self, kind: &StepKind) -> bool {
        let StepKind::Goal(goal) = kind else { return false };
        matches!(goal.target, GoalTarget::Enemy | GoalTarget::EnemyAmong(_))
            && self.execution.began == self.clock().now
            && !self.group.has_looked()
    }

    /// Runs the step of the frame at `depth` for one tick.
    fn step(&mut self, kind: &StepKind, bindings: ParamBindings, depth: usize) -> Poll<()> {
        let inner: usize = depth + 1;
        match kind {
            StepKind::Travel(travel) => {
                let progress = self.perform(kind, bindings, depth, |group, step| group.travel(travel, step));
                self.must_poll |= matches!(self.frame(depth).state, StepState::Marching(_));
                progress
            }
            StepKind::Goal(goal) => {
                let progress = self.perform(kind, bindings, depth, |group, step| group.pursue(goal, step));
                self.poll_while_pending(progress)
            }
            StepKind::Wander { around, radius, every } => {
                let [radius, every] = [radius, every].map(|value| self.number(value, bindings));
                let progress =
                    self.perform(kind, bindings, depth, |group, step| group.wander(around, radius, every, step));
                self.poll_while_pending(progress)
            }
            StepKind::Scatter(distance) => {
                let distance: f32 = self.number(distance, bindings);
                self.perform(kind, bindings, depth, |group, step| group.scatter(distance, step))
            }
            StepKind::Hide { near, from } => {
                self.perform(kind, bindings, depth, |group, step| group.hide(near, from, step))
            }
            StepKind::Action { name, place, priority } => {
                let priority: f32 = self.number(priority, bindings);
                self.perform(kind, bindings, depth, |group, step| group.act(name, place.as_ref(), priority, step))
            }

            StepKind::Signal(_) | StepKind::Say(_) | StepKind::Spawn { .. } if self.changes_members_only => {
                Poll::Ready(())
            }
            StepKind::Spawn { squad, count, at } => self.spawn(squad, count, at.as_ref(), bindings, depth),
            StepKind::Stop => at_once(|| self.stop()),
            StepKind::Drop => at_once(|| self.group.drop_items(&self.execution.scope.cast)),
            StepKind::Stance(stance) => at_once(|| self.take_stance(*stance)),
            StepKind::Leash { around, radius } => at_once(|| self.set_leash(around.as_ref(), radius, bindings)),
            StepKind::Speed(share) => at_once(|| self.set_speed(share, bindings)),
            StepKind::Signal(name) => self.with_name(name, bindings, |group, name, cast| group.raise(name, cast)),
            StepKind::Say(text) => self.with_name(text, bindings, |group, text, cast| group.say(text, cast)),
            StepKind::Apply(status, seconds) => self.apply(status, seconds.as_ref(), bindings),
            StepKind::Remove(status) => self.remove(status, bindings),
            StepKind::Set(fact, to) => at_once(|| self.write(fact, to, bindings, |_, to| to)),
            StepKind::Add(fact, more) => at_once(|| self.write(fact, more, bindings, |old, more| old + more)),

            StepKind::WaitUntil(test) | StepKind::Until(test, _) if self.comes_true(test, bindings, depth) => {
                Poll::Ready(())
            }
            StepKind::WaitUntil(_) => Poll::Pending,
            StepKind::WaitBetween(least, most) => self.wait_between(least, most, bindings, depth),
            StepKind::Until(_, steps) => {
                let progress = self.steps(steps, bindings, inner);
                self.poll_while_pending(progress)
            }
            StepKind::While(test, steps) => self.repeat_while(test, steps, bindings, depth),
            StepKind::Repeat(count, steps) => self.repeat(count, steps, bindings, depth),
            StepKind::ForEach(name, places, steps) => self.for_each(name, places, steps, bindings, depth),
            StepKind::Let(name, place, steps) => self.run_let(name, place, steps, bindings, depth),
            StepKind::If(test, then, otherwise) => {
                let branch = self.branch(depth, |this| u32::from(!this.passes(test, bindings)));
                self.steps(if branch == 0 { then } else { otherwise }, bindings, inner)
            }
            StepKind::Choose(choices) => {
                let branch: u32 = self.branch(depth, |this| this.draw_choice(choices, bindings));
                choices.get(branch as usize).map_or(Poll::Ready(()), |(_, steps)| self.steps(steps, bindings, inner))
            }
            StepKind::Run(name, arguments) => self.call(&name.it, arguments, bindings, depth),
            StepKind::With(rules, steps) => {
                let progress = self.run_with_rules(rules, steps, bindings, depth);
                self.poll_while_pending(progress)
            }
            StepKind::Finally(steps, last) => self.run_with_finally(steps, last, bindings, depth),
            StepKind::Only(count, steps) => self.only(count, steps, bindings, depth),
            StepKind::Each(steps) => self.each(steps, bindings, depth),
            StepKind::Split(parts) => self.split(parts, bindings, depth),
        }
    }

    /// A seed that differs for every step that starts, and takes no number from the script's generator.
    pub(super) fn fresh_luck(&self) -> u64 {
        xxh3_64_with_seed([self.clock().now, self.budget].map(u32::to_le_bytes).as_flattened(), self.execution.luck)
    }

    pub(super) fn number(&self, value: &ScriptValue, bindings: ParamBindings) -> f32 {
        self.evaluator(bindings).number(value)
    }

    pub(super) fn frame(&mut self, depth: usize) -> &mut ScriptFrame {
        &mut self.execution.frames[depth]
    }

    /// Ends the steps from `depth` up, and puts a new frame at that depth.
    fn restart_frame(&mut self, depth: usize, frame: ScriptFrame) {
        self.unwind(depth);
        self.execution.frames.push(frame);
    }

    /// Ends the steps of all frames from `depth` up, and drops the frames.
    pub(super) fn unwind(&mut self, depth: usize) {
        if self.execution.assigning_frame.is_some_and(|assigning_frame| assigning_frame as usize >= depth) {
            self.abandon_tasks();
        }
        while self.execution.frames.len() > depth {
            let frame = self.execution.frames.pop().unwrap_or_default();
            self.execution.merge_used_signals(&frame);
            self.run_finales_of(&frame);
            if let Some(outer) = frame.outer {
                self.set_scope(outer);
            }
        }
    }

    /// Takes one step from the budget, and returns whether that step may run.
    pub(super) fn spend_budget(&mut self) -> bool {
        self.budget = self.budget.saturating_sub(1);
        self.budget > 0
    }

    /// Asks for the script to be run on every tick while a step is pending that can move on without any task ending.
    fn poll_while_pending(&mut self, progress: Poll<()>) -> Poll<()> {
        self.must_poll |= progress.is_pending();
        progress
    }

    pub(super) fn clock(&self) -> TickClock {
        self.group.observer().clock()
    }

    pub(super) fn evaluator<'b>(&'b self, bindings: ParamBindings<'b>) -> ConditionEvaluator<'b, impl GroupKnowledge> {
        ConditionEvaluator::new(self.group.observer(), self.execution, bindings)
    }

    /// Has the group carry out a step that hands out tasks, by calling `act`. The step fails if no member lives.
    fn perform(
        &mut self,
        kind: &StepKind,
        bindings: ParamBindings,
        depth: usize,
        act: impl FnOnce(&mut P, ActiveStep) -> StepOutcome,
    ) -> Poll<()> {
        let places: &[Location] = &self.named_places(kind, bindings);
        let outcome = if self.group.observer().members().is_empty() {
            Poll::Ready(Err(Failure::Unable))
        } else {
            act(&mut self.group, ActiveStep { execution: self.execution, bindings, depth, places })
        };
        // If the game has moved a named place and the step has not followed it yet, the step must run on the next tick.
        self.must_poll |= outcome.is_pending() && self.frame(depth).places != places;
        self.record_outcome(ready!(outcome));
        Poll::Ready(())
    }

    /// Where the named places that a step uses are now.
    fn named_places(&self, kind: &StepKind, bindings: ParamBindings) -> SmallVec<[Location; 2]> {
        let evaluator = self.evaluator(bindings);
        let mut places: SmallVec<[Location; 2]> = SmallVec::new();
        kind.operands(&mut |operand| {
            if operand.of == ParamType::Place {
                places.extend(evaluator.named_place(operand.value));
            }
        });
        places
    }

    /// Records how a step ended. A failed step does not stop the script: a patrol goes on past a stop that it cannot
    /// reach.
    pub(super) fn record_outcome(&mut self, outcome: Result<(), Failure>) {
        self.failure = outcome.err();
        self.execution.failed = outcome.is_err();
        self.execution.failure = self.execution.failure.or(outcome.err());
    }

    /// Changes the stance, leash or speed of the members whom steps apply to, until the scope ends.
    pub(super) fn change_overrides(&mut self, change: &dyn Fn(&mut ScriptOverrides)) {
        let OverrideScope { overrides, cast } = &mut self.execution.scope;
        change(overrides);
        self.group.change_overrides(cast, change);
    }

    /// Stores the present scope in the frame at `depth`, to be restored when the frame ends. A second call does
    /// nothing.
    pub(super) fn open_scope(&mut self, depth: usize) {
        self.execution.frames[depth].outer.get_or_insert_with(|| self.execution.scope.clone());
    }

    /// Makes a scope the present one, and gives its overrides to the members whom it covers.
    pub(super) fn set_scope(&mut self, scope: OverrideScope) {
        self.execution.scope.cast = scope.cast;
        self.change_overrides(&|overrides| overrides.clone_from(&scope.overrides));
    }
}

/// Runs a step that takes no time.
fn at_once(step: impl FnOnce()) -> Poll<()> {
    step();
    Poll::Ready(())
}
