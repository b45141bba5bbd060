//! Runs a script: on each tick it walks down from the top, following the frames, to the step that is under way.

use super::bindings::ParamBindings;
use super::conditions::{ConditionEvaluator, GroupKnowledge, ResolvedPlace, for_each_signal, polled_chance_key};
use super::execution::{ActiveMembers, Leash, OverrideScope, RunningScript, ScriptFrame, ScriptOverrides, StepState};
use super::labels;
use super::performer::{ActiveStep, StatusChange, StepOutcome, StepPerformer};
use super::syntax::{Behaviour, ConditionExpr, Stance, Step, StepKind};
use super::values::{ParamType, ScriptValue, ScriptValueKind};
use crate::base::{Failure, Location, Name, TickClock, WithOrigin};
use rand::RngExt;
use smallvec::SmallVec;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::task::Poll;

/// The most steps that one group starts in a tick, so that no script can hang it.
const STEP_BUDGET: u32 = 256;

/// Where a tick has left a script.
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
    /// How many more steps may start or loops go round.
    pub(super) budget: u32,
    /// A step that is under way has to be looked at on every tick.
    pub(super) must_poll: bool,
    /// The script may have been edited since the last tick.
    is_revised: bool,
    /// The script has stopped for this tick only to let a `Spawn` take effect.
    pub(super) is_spawning: bool,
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
        }
    }

    /// Runs the script as far as it goes on this tick.
    pub fn run(mut self, script: &[Step]) -> ScriptStatus {
        self.proceed(script, ParamBindings::None)
    }

    pub(super) fn proceed(&mut self, steps: &[Step], bindings: ParamBindings) -> ScriptStatus {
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
                if !self.spend_budget() || !self.answer_queries(&step.it, bindings) {
                    return Poll::Pending;
                }
                self.restart_frame(depth, ScriptFrame { index, label_hash, ..ScriptFrame::default() });
                if let Some(origin) = &step.origin {
                    self.group.note_start(origin);
                }
            } else if self.is_revised {
                self.answer_new_queries(&step.it, bindings);
            }
            if self.step(&step.it, bindings, depth).is_pending() {
                self.frame(depth).elapsed += 1;
                return Poll::Pending;
            }
            self.restart_frame(depth, ScriptFrame { index: index + 1, ..ScriptFrame::default() });
        }
    }

    fn step(&mut self, op: &StepKind, bindings: ParamBindings, depth: usize) -> Poll<()> {
        let elapsed = self.frame(depth).elapsed;
        let inner = depth + 1;
        let number = |value: &ScriptValue| bindings.number(value);
        match op {
            StepKind::Travel(travel) => {
                let progress = self.perform(op, bindings, depth, |group, step| group.travel(travel, step));
                self.must_poll |= matches!(self.frame(depth).state, StepState::Marching(_));
                progress
            }
            StepKind::Goal(goal) => {
                let progress = self.perform(op, bindings, depth, |group, step| group.pursue(goal, step));
                self.poll_while_pending(progress)
            }
            StepKind::Wander { around, radius, every } => {
                let radius = number(radius);
                let every = number(every);
                let progress =
                    self.perform(op, bindings, depth, |group, step| group.wander(around, radius, every, step));
                self.poll_while_pending(progress)
            }
            StepKind::Scatter(distance) => {
                self.perform(op, bindings, depth, |group, step| group.scatter(number(distance), step))
            }
            StepKind::Hide { near, from } => {
                self.perform(op, bindings, depth, |group, step| group.hide(near, from, step))
            }
            StepKind::Action { name, place, priority } => {
                self.perform(op, bindings, depth, |group, step| group.act(name, place.as_ref(), number(priority), step))
            }
            StepKind::Spawn { squad, count, at } if elapsed == 0 => {
                self.spawn(squad, number(count), at.as_ref(), bindings)
            }
            StepKind::Spawn { .. } => Poll::Ready(()),

            StepKind::Stop => at_once(|| self.group.stop(&self.execution.scope.cast)),
            StepKind::Drop => at_once(|| self.group.drop_items(&self.execution.scope.cast)),
            StepKind::Stance(stance) => at_once(|| self.take_stance(*stance)),
            StepKind::Leash { around, radius } => at_once(|| self.set_leash(around.as_ref(), number(radius), bindings)),
            StepKind::Speed(share) => {
                at_once(|| self.change_overrides(&|overrides| overrides.speed = Some(number(share).min(1.0))))
            }
            StepKind::Signal(name) => self.with_name(name, bindings, |group, name, cast| group.raise(name, cast)),
            StepKind::Say(text) => self.with_name(text, bindings, |group, text, cast| group.say(text, cast)),
            StepKind::Apply(status, seconds) => {
                let change = StatusChange::Apply(seconds.as_ref().map(number));
                self.with_name(status, bindings, |group, it, cast| group.change_status(it, cast, change))
            }
            StepKind::Remove(status) => {
                self.with_name(status, bindings, |group, it, cast| group.change_status(it, cast, StatusChange::Remove))
            }
            StepKind::Set(fact, to) => {
                self.with_name(fact, bindings, |group, it, cast| group.write(it, cast, &|_| number(to)))
            }
            StepKind::Add(fact, more) => {
                self.with_name(fact, bindings, |group, it, cast| group.write(it, cast, &|old| old + number(more)))
            }

            StepKind::WaitUntil(test) | StepKind::Until(test, _) if self.comes_true(test, bindings, depth) => {
                Poll::Ready(())
            }
            StepKind::WaitUntil(_) => Poll::Pending,
            StepKind::WaitBetween(least, most) => self.wait_between(number(least), number(most), depth),
            StepKind::Until(_, steps) => {
                let progress = self.steps(steps, bindings, inner);
                self.poll_while_pending(progress)
            }
            StepKind::While(test, steps) => self.repeat_while(test, steps, bindings, depth),
            StepKind::Repeat(count, steps) => self.rounds(depth, |this, round| {
                (round < number(count) as u32).then(|| this.steps(steps, bindings, inner))
            }),
            StepKind::ForEach(name, places, steps) => self.rounds(depth, |this, round| {
                let ResolvedPlace { at, is_named } = this.evaluator(bindings).locate(places, round as usize)?;
                let place: &ScriptValueKind = &ScriptValueKind::Point(at);
                Some(this.steps(steps, ParamBindings::Each { name, place, is_named, outer: &bindings }, inner))
            }),
            StepKind::If(test, then, otherwise) => {
                let branch = self.branch(depth, |this| u32::from(!this.passes(test, bindings)));
                self.steps(if branch == 0 { then } else { otherwise }, bindings, inner)
            }
            StepKind::Choose(choices) => {
                let chosen = choices.get(self.branch(depth, |this| this.draw(choices, bindings)) as usize);
                chosen.map_or(Poll::Ready(()), |(_, steps)| self.steps(steps, bindings, inner))
            }
            StepKind::Run(name, arguments) => self.call(&name.it, arguments, bindings, depth),
            StepKind::With(rules, steps) => {
                let progress = self.with(rules, steps, bindings, depth);
                self.poll_while_pending(progress)
            }
            StepKind::Only(count, steps) => self.only(number(count) as usize, steps, bindings, depth),
            StepKind::Each(steps) => self.each(steps, bindings, depth),
            StepKind::Split(parts) => self.split(parts, bindings, depth),
        }
    }

    pub(super) fn frame(&mut self, depth: usize) -> &mut ScriptFrame {
        &mut self.execution.frames[depth]
    }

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
            if let Some(outer) = frame.outer {
                self.set_scope(outer);
            }
        }
    }

    /// Takes one step from the budget, and returns whether that step may run.
    fn spend_budget(&mut self) -> bool {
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

    /// Tests the condition of an `If` or a `While`. If it holds, the signals in it are used up.
    fn passes(&mut self, test: &ConditionExpr, bindings: ParamBindings) -> bool {
        let now = self.clock().now;
        let began = self.execution.began;
        let holds = self
            .evaluator(bindings)
            .with_chance_key([now, self.budget, u32::MAX])
            .holds(test, now.saturating_sub(began));
        if holds {
            self.take_signals(test, bindings);
        }
        holds
    }

    /// Tests the condition of a `WaitUntil` or an `Until`. If it holds, the signals in it are used up.
    fn comes_true(&mut self, test: &ConditionExpr, bindings: ParamBindings, depth: usize) -> bool {
        let holds = self.holds(test, bindings, depth, 0);
        if holds {
            self.take_signals(test, bindings);
        }
        holds
    }

    /// Whether the `nth` of the conditions that a step tests on every tick holds. This uses no signal up.
    pub(super) fn holds(&self, test: &ConditionExpr, bindings: ParamBindings, depth: usize, nth: u32) -> bool {
        let elapsed = self.execution.frames[depth].elapsed;
        self.evaluator(bindings)
            .with_chance_key(polled_chance_key(self.clock(), elapsed, depth, nth))
            .holds(test, elapsed)
    }

    pub(super) fn take_signals(&mut self, test: &ConditionExpr, bindings: ParamBindings) {
        for_each_signal(test, bindings, &mut |name| self.execution.take_signal(name, self.group.signals_raised()));
    }

    /// Runs a step that takes no time and needs a name, such as that of a signal or a fact.
    fn with_name(
        &mut self,
        name: &ScriptValue,
        bindings: ParamBindings,
        act: impl FnOnce(&mut P, &Name, &ActiveMembers),
    ) -> Poll<()> {
        if let Some(name) = bindings.name(name) {
            act(&mut self.group, name, &self.execution.scope.cast);
        }
        Poll::Ready(())
    }

    fn wait_between(&mut self, least: f32, most: f32, depth: usize) -> Poll<()> {
        let ticks = if let StepState::Waiting(ticks) = self.frame(depth).state {
            ticks
        } else {
            self.clock().ticks(least + (most - least) * self.execution.rng.random::<f32>())
        };
        self.frame(depth).state = StepState::Waiting(ticks);
        if self.frame(depth).elapsed >= ticks { Poll::Ready(()) } else { Poll::Pending }
    }

    /// Asks the game for new members. The step takes a tick, so that the next step finds them there.
    fn spawn(
        &mut self,
        squad: &ScriptValue,
        count: f32,
        at: Option<&ScriptValue>,
        bindings: ParamBindings,
    ) -> Poll<()> {
        let at = at.map_or(Some(None), |at| self.evaluator(bindings).place(at).map(Some));
        let asked = bindings.name(squad).zip(at).map(|(squad, at)| self.group.spawn(squad, count as u32, at));
        self.record_outcome(asked.ok_or(Failure::NoTarget));
        self.is_spawning = true;
        Poll::Pending
    }

    fn perform(
        &mut self,
        op: &StepKind,
        bindings: ParamBindings,
        depth: usize,
        act: impl FnOnce(&mut P, ActiveStep) -> StepOutcome,
    ) -> Poll<()> {
        let places: &[Location] = &self.named_places(op, bindings);
        let outcome = if self.group.observer().members().is_empty() {
            Poll::Ready(Err(Failure::Unable))
        } else {
            act(&mut self.group, ActiveStep { execution: self.execution, bindings, depth, places })
        };
        // A step that has put off following a moved place has to be asked again.
        self.must_poll |= outcome.is_pending() && self.frame(depth).places != places;
        outcome.map(|outcome| self.record_outcome(outcome))
    }

    /// Where the named places that a step uses are now.
    fn named_places(&self, op: &StepKind, bindings: ParamBindings) -> SmallVec<[Location; 2]> {
        let evaluator = self.evaluator(bindings);
        let mut places: SmallVec<[Location; 2]> = SmallVec::new();
        op.operands(&mut |operand| {
            if operand.of == ParamType::Place {
                places.extend(evaluator.named_place(operand.value));
            }
        });
        places
    }

    /// Records how a step ended. A failed step does not stop the script: a patrol goes on past a stop that it cannot
    /// reach.
    fn record_outcome(&mut self, outcome: Result<(), Failure>) {
        self.execution.failed = outcome.is_err();
        self.execution.failure = self.execution.failure.or(outcome.err());
    }

    /// Changes the stance, leash or speed of the members whom steps apply to, until the scope ends.
    fn change_overrides(&mut self, change: &dyn Fn(&mut ScriptOverrides)) {
        let OverrideScope { overrides, cast } = &mut self.execution.scope;
        change(overrides);
        self.group.change_overrides(cast, change);
    }

    pub(super) fn open_scope(&mut self, depth: usize) {
        self.execution.frames[depth].outer.get_or_insert_with(|| self.execution.scope.clone());
    }

    pub(super) fn set_scope(&mut self, scope: OverrideScope) {
        self.execution.scope.cast = scope.cast;
        self.change_overrides(&|overrides| overrides.clone_from(&scope.overrides));
    }

    fn take_stance(&mut self, stance: Stance) {
        if self.execution.is_scoped() {
            self.change_overrides(&|overrides| overrides.stance = Some(stance));
        } else {
            self.group.take_stance(&self.execution.scope.cast, stance);
        }
    }

    fn set_leash(&mut self, around: Option<&ScriptValue>, radius: f32, bindings: ParamBindings) {
        let points =
            |around: &ScriptValue| (0..).map_while(|nth| self.evaluator(bindings).nth_place(around, nth)).collect();
        let around: Option<Arc<[_]>> = around.map(points);
        let leash = Leash { around: around.filter(|points| !points.is_empty()), radius };
        self.change_overrides(&|overrides| overrides.leash = Some(leash.clone()));
    }

    /// Runs round after round, until `run` says that there is no such round.
    fn rounds(&mut self, depth: usize, run: impl Fn(&mut Self, u32) -> Option<Poll<()>>) -> Poll<()> {
        loop {
            let round = if let StepState::Round(done) = self.frame(depth).state { done } else { 0 };
            match run(self, round) {
                None => return Poll::Ready(()),
                Some(Poll::Pending) => return Poll::Pending,
                Some(Poll::Ready(())) => self.frame(depth).state = StepState::Round(round + 1),
            }
            if !self.spend_budget() {
                return Poll::Pending;
            }
        }
    }

    /// Runs a `While` or a `Loop`. It starts at most one round in a tick, so a loop of steps that take no time costs
    /// little.
    fn repeat_while(
        &mut self,
        test: &ConditionExpr,
        steps: &[Step],
        bindings: ParamBindings,
        depth: usize,
    ) -> Poll<()> {
        if self.execution.frames.len() > depth + 1 && self.steps(steps, bindings, depth + 1).is_pending() {
            return Poll::Pending;
        }
        if !self.passes(test, bindings) {
            return Poll::Ready(());
        }
        let _ = self.steps(steps, bindings, depth + 1);
        Poll::Pending
    }

    /// The branch that an `If` or a `Choose` has taken. `decide` is called only when the step starts.
    fn branch(&mut self, depth: usize, decide: impl FnOnce(&mut Self) -> u32) -> u32 {
        let branch = if let StepState::Branch(taken) = self.frame(depth).state { taken } else { decide(self) };
        self.frame(depth).state = StepState::Branch(branch);
        branch
    }

    /// The number of a choice drawn by weight, or one past the last if all weigh nothing.
    fn draw(&mut self, choices: &[(ScriptValue, Vec<Step>)], bindings: ParamBindings) -> u32 {
        let weights = || choices.iter().map(|(weight, _)| f64::from(bindings.number(weight)));
        let mut left = self.execution.rng.random::<f64>() * weights().sum::<f64>();
        let passed = weights().take_while(|weight| {
            left -= weight;
            left >= 0.0
        });
        passed.count() as u32
    }

    fn call(
        &mut self,
        name: &str,
        arguments: &[(WithOrigin<Name>, ScriptValue)],
        caller: ParamBindings,
        depth: usize,
    ) -> Poll<()> {
        let Some(Behaviour { params, steps }) = self.behaviours.get(name) else {
            self.record_outcome(Err(Failure::Unable));
            return Poll::Ready(());
        };
        self.open_scope(depth);
        self.steps(steps, ParamBindings::Call { params, arguments, caller: &caller }, depth + 1)
    }

    fn only(&mut self, count: usize, steps: &[Step], bindings: ParamBindings, depth: usize) -> Poll<()> {
        if self.frame(depth).outer.is_none() {
            self.open_scope(depth);
            self.execution.scope.cast = self.group.healthiest(&self.execution.scope.cast, count);
        }
        if !self.group.has_anyone(&self.execution.scope.cast) {
            self.record_outcome(Err(Failure::Died));
            return Poll::Ready(());
        }
        self.steps(steps, bindings, depth + 1)
    }
}

/// Runs a step that takes no time.
fn at_once(step: impl FnOnce()) -> Poll<()> {
    step();
    Poll::Ready(())
}
