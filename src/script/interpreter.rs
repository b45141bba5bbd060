//! Runs a script: on each tick it walks down from the top, following the frames, to the step that is under way.

use super::bindings::Bindings;
use super::conditions::{Evaluator, Observer, for_each_signal};
use super::execution::{Execution, Frame, Leash, Overrides, RunningRule, Scope, StepState};
use super::labels;
use super::performer::{ActiveStep, Outcome, Performer};
use super::syntax::{Behaviour, Datum, Op, Stance, Step, Test, Value};
use crate::base::{Failure, Located, Name};
use rand::RngExt;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::task::Poll;

/// The most steps that one group starts in a tick, so that no script can hang it.
const STEP_BUDGET: u32 = 256;

/// Where a tick has left a script.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Finished,
    /// It has to be run on the next tick.
    Watching,
    /// Nothing but the end of a member's task can move it on.
    AwaitingTasks,
}

/// One group's script, on one tick.
pub(crate) struct Interpreter<'a, P> {
    group: P,
    execution: &'a mut Execution,
    behaviours: &'a BTreeMap<Name, Behaviour>,
    /// How many more steps may start or loops go round.
    budget: u32,
    /// A step that is under way has to be looked at on every tick.
    watchful: bool,
}

impl<'a, P: Performer> Interpreter<'a, P> {
    pub fn new(group: P, execution: &'a mut Execution, behaviours: &'a BTreeMap<Name, Behaviour>) -> Self {
        Self { group, execution, behaviours, budget: STEP_BUDGET, watchful: false }
    }

    /// Runs the script as far as it goes on this tick.
    pub fn run(mut self, script: &[Step]) -> Status {
        match self.steps(script, Bindings::None, 0) {
            Poll::Ready(()) => Status::Finished,
            Poll::Pending if self.watchful || self.execution.dealer.is_none() => Status::Watching,
            Poll::Pending => Status::AwaitingTasks,
        }
    }

    /// Takes back the tasks that were handed out. The step hands them out again if it goes on.
    pub fn abandon_tasks(&mut self) {
        if self.execution.dealer.take().is_some() {
            self.group.abandon_tasks();
        }
    }

    /// Runs a list of steps on the frame at `depth`, until one has to wait.
    fn steps(&mut self, steps: &[Step], bindings: Bindings, depth: usize) -> Poll<()> {
        if self.execution.frames.len() <= depth {
            self.execution.frames.resize_with(depth + 1, Frame::default);
        }
        loop {
            let index = self.frame(depth).index;
            let Some(step) = steps.get(index as usize) else {
                self.unwind(depth);
                return Poll::Ready(());
            };
            let mark = labels::mark(&step.it);
            if self.frame(depth).mark != mark {
                if !self.spend() {
                    return Poll::Pending;
                }
                self.restart_frame(depth, Frame { index, mark, ..Frame::default() });
            }
            if self.step(&step.it, bindings, depth).is_pending() {
                self.frame(depth).elapsed += 1;
                return Poll::Pending;
            }
            self.restart_frame(depth, Frame { index: index + 1, ..Frame::default() });
        }
    }

    fn step(&mut self, op: &Op, bindings: Bindings, depth: usize) -> Poll<()> {
        let (elapsed, inner) = (self.frame(depth).elapsed, depth + 1);
        let number = |value: &Value| bindings.number(value);
        match op {
            Op::Travel(travel) => self.perform(bindings, depth, |group, step| group.travel(travel, step)),
            Op::Goal(goal) => {
                let progress = self.perform(bindings, depth, |group, step| group.pursue(goal, step));
                self.watch(progress)
            }
            Op::Wander { around, radius, every } => {
                let (radius, every) = (number(radius), number(every));
                let progress = self.perform(bindings, depth, |group, step| group.wander(around, radius, every, step));
                self.watch(progress)
            }
            Op::Scatter(distance) => self.perform(bindings, depth, |group, step| group.scatter(number(distance), step)),
            Op::Hide { near, from } => self.perform(bindings, depth, |group, step| group.hide(near, from, step)),

            Op::Stop => at_once(|| self.group.stop(&self.execution.scope.cast)),
            Op::Drop => at_once(|| self.group.drop_items(&self.execution.scope.cast)),
            Op::Stance(stance) => at_once(|| self.take_stance(*stance)),
            Op::Leash { around, radius } => at_once(|| self.tie_leash(around.as_ref(), number(radius), bindings)),
            Op::Speed(share) => at_once(|| self.set(&|overrides| overrides.speed = Some(number(share).min(1.0)))),
            Op::Signal(name) => at_once(|| bindings.name(name).into_iter().for_each(|name| self.group.raise(name))),

            Op::WaitUntil(test) | Op::Until(test, _) if self.passes(test, bindings, elapsed) => Poll::Ready(()),
            Op::WaitUntil(_) => Poll::Pending,
            Op::Until(_, steps) => {
                let progress = self.steps(steps, bindings, inner);
                self.watch(progress)
            }
            Op::While(test, steps) => self.repeat_while(test, steps, bindings, depth),
            Op::Repeat(count, steps) => self.rounds(depth, |this, round| {
                (round < number(count) as u32).then(|| this.steps(steps, bindings, inner))
            }),
            Op::ForEach(name, places, steps) => self.rounds(depth, |this, round| {
                let place = Datum::Point(this.evaluator(bindings).nth_place(places, round as usize)?);
                Some(this.steps(steps, Bindings::Each { name, place: &place, outer: &bindings }, inner))
            }),
            Op::If(test, then, otherwise) => {
                let branch = self.branch(depth, |this| u32::from(!this.passes(test, bindings, this.age())));
                self.steps(if branch == 0 { then } else { otherwise }, bindings, inner)
            }
            Op::Choose(choices) => {
                let chosen = choices.get(self.branch(depth, |this| this.draw(choices, bindings)) as usize);
                chosen.map_or(Poll::Ready(()), |(_, steps)| self.steps(steps, bindings, inner))
            }
            Op::Run(name, arguments) => self.call(&name.it, arguments, bindings, depth),
            Op::With(rules, steps) => {
                let progress = self.with(rules, steps, bindings, depth);
                self.watch(progress)
            }
            Op::Only(count, steps) => self.only(number(count) as usize, steps, bindings, depth),
        }
    }

    fn frame(&mut self, depth: usize) -> &mut Frame {
        &mut self.execution.frames[depth]
    }

    fn restart_frame(&mut self, depth: usize, frame: Frame) {
        self.unwind(depth);
        self.execution.frames.push(frame);
    }

    /// Ends the steps of all frames from `depth` up, and drops the frames.
    fn unwind(&mut self, depth: usize) {
        if self.execution.dealer.is_some_and(|dealer| dealer as usize >= depth) {
            self.abandon_tasks();
        }
        while self.execution.frames.len() > depth {
            if let Some(outer) = self.execution.frames.pop().and_then(|frame| frame.outer) {
                self.set_scope(outer);
            }
        }
    }

    /// Whether the budget allows one more step.
    fn spend(&mut self) -> bool {
        self.budget = self.budget.saturating_sub(1);
        self.budget > 0
    }

    /// For a step that can move on without any task ending.
    fn watch(&mut self, progress: Poll<()>) -> Poll<()> {
        self.watchful |= progress.is_pending();
        progress
    }

    /// Ticks since the order began.
    fn age(&self) -> u32 {
        self.group.observer().clock().now.saturating_sub(self.execution.began)
    }

    fn evaluator<'b>(&'b self, bindings: Bindings<'b>) -> Evaluator<'b, impl Observer> {
        Evaluator { group: self.group.observer(), execution: self.execution, bindings }
    }

    /// Whether a condition holds. If it does, the signals in it are used up.
    fn passes(&mut self, test: &Test, bindings: Bindings, elapsed: u32) -> bool {
        let holds = self.evaluator(bindings).holds(test, elapsed);
        if holds {
            self.take_signals(test, bindings);
        }
        holds
    }

    fn take_signals(&mut self, test: &Test, bindings: Bindings) {
        let (taken, raised) = (&mut self.execution.signals_taken, self.group.signals_raised());
        for_each_signal(test, bindings, &mut |name| {
            taken.retain(|(each, _)| each != name);
            taken.push((name.clone(), raised));
        });
    }

    fn perform(
        &mut self,
        bindings: Bindings,
        depth: usize,
        act: impl FnOnce(&mut P, ActiveStep) -> Outcome,
    ) -> Poll<()> {
        let outcome = act(&mut self.group, ActiveStep { execution: self.execution, bindings, depth });
        outcome.map(|outcome| self.note(outcome))
    }

    /// A failed step does not stop the script: a patrol goes on past a stop that it cannot reach.
    fn note(&mut self, outcome: Result<(), Failure>) {
        self.execution.failed = outcome.is_err();
        self.execution.failure = self.execution.failure.or(outcome.err());
    }

    /// Changes the overrides of the cast, until the scope ends.
    fn set(&mut self, change: &dyn Fn(&mut Overrides)) {
        let Scope { overrides, cast } = &mut self.execution.scope;
        change(overrides);
        self.group.change_overrides(cast, change);
    }

    fn open_scope(&mut self, depth: usize) {
        self.execution.frames[depth].outer.get_or_insert_with(|| self.execution.scope.clone());
    }

    fn set_scope(&mut self, scope: Scope) {
        self.execution.scope.cast = scope.cast;
        self.set(&|overrides| overrides.clone_from(&scope.overrides));
    }

    fn take_stance(&mut self, stance: Stance) {
        if self.execution.is_scoped() {
            self.set(&|overrides| overrides.stance = Some(stance));
        } else {
            self.group.take_stance(&self.execution.scope.cast, stance);
        }
    }

    fn tie_leash(&mut self, around: Option<&Value>, radius: f32, bindings: Bindings) {
        let points = |around: &Value| (0..).map_while(|nth| self.evaluator(bindings).nth_place(around, nth)).collect();
        let around: Option<Arc<[_]>> = around.map(points);
        let leash = Leash { around: around.filter(|points| !points.is_empty()), radius };
        self.set(&|overrides| overrides.leash = Some(leash.clone()));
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
            if !self.spend() {
                return Poll::Pending;
            }
        }
    }

    /// Starts at most one round in a tick, so a loop of steps that take no time costs little.
    fn repeat_while(&mut self, test: &Test, steps: &[Step], bindings: Bindings, depth: usize) -> Poll<()> {
        if self.execution.frames.len() > depth + 1 && self.steps(steps, bindings, depth + 1).is_pending() {
            return Poll::Pending;
        }
        if !self.passes(test, bindings, self.age()) {
            return Poll::Ready(());
        }
        let _ = self.steps(steps, bindings, depth + 1);
        Poll::Pending
    }

    /// The branch that a step has taken. It decides when it starts.
    fn branch(&mut self, depth: usize, decide: impl FnOnce(&mut Self) -> u32) -> u32 {
        let branch = if let StepState::Branch(taken) = self.frame(depth).state { taken } else { decide(self) };
        self.frame(depth).state = StepState::Branch(branch);
        branch
    }

    /// The number of a choice drawn by weight, or one past the last if all weigh nothing.
    fn draw(&mut self, choices: &[(Value, Vec<Step>)], bindings: Bindings) -> u32 {
        let weights = || choices.iter().map(|(weight, _)| f64::from(bindings.number(weight)));
        let mut left = self.execution.rng.random::<f64>() * weights().sum::<f64>();
        let passed = weights().take_while(|weight| {
            left -= weight;
            left >= 0.0
        });
        passed.count() as u32
    }

    fn call(&mut self, name: &str, arguments: &[(Located<Name>, Value)], caller: Bindings, depth: usize) -> Poll<()> {
        let Some(Behaviour { params, steps }) = self.behaviours.get(name) else {
            self.note(Err(Failure::Unable));
            return Poll::Ready(());
        };
        self.open_scope(depth);
        self.steps(steps, Bindings::Call { params, arguments, caller: &caller }, depth + 1)
    }

    fn only(&mut self, count: usize, steps: &[Step], bindings: Bindings, depth: usize) -> Poll<()> {
        if self.frame(depth).outer.is_none() {
            self.open_scope(depth);
            self.execution.scope.cast = self.group.fittest(&self.execution.scope.cast, count);
        }
        if !self.group.has_anyone(&self.execution.scope.cast) {
            self.note(Err(Failure::Died));
            return Poll::Ready(());
        }
        self.steps(steps, bindings, depth + 1)
    }

    /// A rule fires when its condition comes true, and not again until it has been false. An earlier rule cuts a later
    /// one short.
    fn with(&mut self, rules: &[(Test, Vec<Step>)], steps: &[Step], bindings: Bindings, depth: usize) -> Poll<()> {
        let elapsed = self.frame(depth).elapsed;
        for (number, (test, _)) in (0..).zip(rules) {
            let holds = self.evaluator(bindings).holds(test, elapsed);
            let state = self.frame(depth).rules();
            let has_fired = state.fired >> number & 1 == 1;
            if !holds {
                state.fired &= !(1 << number);
            } else if !has_fired && state.running.as_ref().is_none_or(|running| number < running.number) {
                self.take_signals(test, bindings);
                self.end_rule(depth);
                self.begin_rule(depth, number);
                // A signal that has been used up is false already, so one on the very next tick fires the rule again.
                let still_holds = self.evaluator(bindings).holds(test, elapsed);
                self.frame(depth).rules().fired |= u32::from(still_holds) << number;
            }
        }
        if let Some(RunningRule { number, base, .. }) = self.frame(depth).rules().running {
            let then = rules.get(number as usize).map_or(&[][..], |(_, then)| then);
            if self.steps(then, bindings, base as usize).is_pending() {
                return Poll::Pending;
            }
            self.end_rule(depth);
        }
        self.steps(steps, bindings, depth + 1)
    }

    /// A rule starts with the overrides that its own behaviour set, and not those of one which that has called.
    fn begin_rule(&mut self, depth: usize, number: u32) {
        let (posts, base) = (self.group.posts(), self.execution.frames.len() as u32);
        self.abandon_tasks();
        self.open_scope(depth);
        self.frame(depth).rules().running = Some(RunningRule { number, base, posts });
        if let Some(own) = self.execution.frames[depth + 1..].iter().find_map(|frame| frame.outer.clone()) {
            self.set_scope(own);
        }
    }

    /// A step that was waiting hands out no goal when it resumes, so those who stood somewhere get their posts back.
    fn end_rule(&mut self, depth: usize) {
        let Some(RunningRule { base, posts, .. }) = self.frame(depth).rules().running.take() else { return };
        self.unwind(base as usize);
        if let Some(outer) = self.frame(depth).outer.take() {
            self.set_scope(outer);
        }
        self.group.restore_posts(&posts);
    }
}

/// A step that takes no time.
fn at_once(step: impl FnOnce()) -> Poll<()> {
    step();
    Poll::Ready(())
}
