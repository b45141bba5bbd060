//! The steps that wait, repeat, choose and call.

use super::bindings::ParamBindings;
use super::conditions::{for_each_signal, polled_chance_key};
use super::execution::{ScriptFrame, StepState};
use super::interpreter::Interpreter;
use super::performer::StepPerformer;
use super::places::ResolvedPlace;
use super::syntax::{Behaviour, ConditionExpr, Step};
use super::values::{ScriptValue, ScriptValueKind};
use crate::base::{Failure, Location, Name, WithOrigin};
use rand::RngExt;
use std::task::Poll;

impl<P: StepPerformer> Interpreter<'_, P> {
    /// Tests the condition of an `If` or a `While`. If it holds, the signals in it are used up.
    pub(super) fn passes(&mut self, test: &ConditionExpr, bindings: ParamBindings) -> bool {
        let now = self.clock().now;
        let began = self.execution.began;
        let holds = self
            .evaluator(bindings)
            .with_chance_key([now, self.budget, u32::MAX])
            .with_step_luck(self.fresh_luck())
            .holds(test, now.saturating_sub(began));
        if holds {
            self.take_signals(test, bindings);
        }
        holds
    }

    /// Tests the condition of a `WaitUntil` or an `Until`. If it holds, the signals in it are used up.
    pub(super) fn comes_true(&mut self, test: &ConditionExpr, bindings: ParamBindings, depth: usize) -> bool {
        if let ConditionExpr::After(seconds) = test {
            let seconds: f32 = self.step_length(seconds, bindings, depth);
            return self.frame(depth).elapsed >= self.clock().ticks(seconds);
        }
        let holds = self.holds(test, bindings, depth, 0);
        if holds {
            self.take_signals(test, bindings);
        }
        holds
    }

    /// Whether the `nth` of the conditions that a step tests on every tick holds. This uses no signal up.
    pub(super) fn holds(&self, test: &ConditionExpr, bindings: ParamBindings, depth: usize, nth: u32) -> bool {
        let ScriptFrame { elapsed, luck, .. } = self.execution.frames[depth];
        self.evaluator(bindings)
            .with_step_luck(luck)
            .with_chance_key(polled_chance_key(self.clock(), elapsed, depth, nth))
            .holds(test, elapsed)
    }

    /// Uses up the signals in a condition that has passed, so that they do not make it pass again.
    pub(super) fn take_signals(&mut self, test: &ConditionExpr, bindings: ParamBindings) {
        for_each_signal(test, bindings, &mut |name| self.execution.take_signal(name, self.group.signals_raised()));
    }

    /// The seconds or the rounds that a step lasts. A number that can change is worked out once, when the step starts.
    fn step_length(&mut self, value: &ScriptValue, bindings: ParamBindings, depth: usize) -> f32 {
        if let Some(ScriptValueKind::Number(literal)) = bindings.datum(value) {
            return *literal;
        }
        let length: f32 = self.frame(depth).length.unwrap_or_else(|| self.number(value, bindings));
        self.frame(depth).length = Some(length);
        length
    }

    /// Runs a `Wait` of a random length, which is drawn when the step starts.
    pub(super) fn wait_between(
        &mut self,
        least: &ScriptValue,
        most: &ScriptValue,
        bindings: ParamBindings,
        depth: usize,
    ) -> Poll<()> {
        let ticks = if let StepState::Waiting(ticks) = self.frame(depth).state {
            ticks
        } else {
            let [least, most] = [least, most].map(|bound| self.number(bound, bindings));
            self.clock().ticks(least + (most - least) * self.execution.rng.random::<f32>())
        };
        self.frame(depth).state = StepState::Waiting(ticks);
        if self.frame(depth).elapsed >= ticks { Poll::Ready(()) } else { Poll::Pending }
    }

    pub(super) fn repeat(
        &mut self,
        count: &ScriptValue,
        steps: &[Step],
        bindings: ParamBindings,
        depth: usize,
    ) -> Poll<()> {
        let count: u32 = self.step_length(count, bindings, depth) as u32;
        self.rounds(depth, |this, round| (round < count).then(|| this.steps(steps, bindings, depth + 1)))
    }

    pub(super) fn for_each(
        &mut self,
        name: &str,
        places: &ScriptValue,
        steps: &[Step],
        bindings: ParamBindings,
        depth: usize,
    ) -> Poll<()> {
        self.rounds(depth, |this, round| {
            let ResolvedPlace { at, is_named } = this.evaluator(bindings).locate(places, round as usize)?;
            let place: &ScriptValueKind = &ScriptValueKind::Point(at);
            Some(this.steps(steps, ParamBindings::Place { name, place, is_named, outer: &bindings }, depth + 1))
        })
    }

    /// Runs a `Let`. If its place is missing, it fails and runs none of its steps.
    pub(super) fn run_let(
        &mut self,
        name: &str,
        place: &ScriptValue,
        steps: &[Step],
        bindings: ParamBindings,
        depth: usize,
    ) -> Poll<()> {
        let kept: Option<Location> = if let StepState::Bound(at) = self.frame(depth).state { Some(at) } else { None };
        let found: Option<Location> = kept.or_else(|| self.evaluator(bindings).place(place));
        if kept.is_none() {
            self.record_outcome(found.map(drop).ok_or(Failure::NoTarget));
        }
        let Some(at) = found else { return Poll::Ready(()) };
        self.frame(depth).state = StepState::Bound(at);
        let place: &ScriptValueKind = &ScriptValueKind::Point(at);
        self.steps(steps, ParamBindings::Place { name, place, is_named: false, outer: &bindings }, depth + 1)
    }

    /// Runs the rounds of a `Repeat` or a `ForEach`. `run` runs the round with a given number, or returns `None` if
    /// that is past the last.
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
    pub(super) fn repeat_while(
        &mut self,
        test: &ConditionExpr,
        steps: &[Step],
        bindings: ParamBindings,
        depth: usize,
    ) -> Poll<()> {
        let is_in_a_round: bool = self.execution.frames.len() > depth + 1;
        if is_in_a_round && self.steps(steps, bindings, depth + 1).is_pending() {
            return Poll::Pending;
        }
        if !self.passes(test, bindings) {
            return Poll::Ready(());
        }
        let _ = self.steps(steps, bindings, depth + 1);
        Poll::Pending
    }

    /// The branch that an `If` or a `Choose` has taken. `decide` is called only when the step starts.
    pub(super) fn branch(&mut self, depth: usize, decide: impl FnOnce(&mut Self) -> u32) -> u32 {
        let branch = if let StepState::Branch(taken) = self.frame(depth).state { taken } else { decide(self) };
        self.frame(depth).state = StepState::Branch(branch);
        branch
    }

    /// Draws one of the choices of a `Choose` by weight. Returns its index, or one past the last if all weights are 0.
    pub(super) fn draw_choice(&mut self, choices: &[(ScriptValue, Vec<Step>)], bindings: ParamBindings) -> u32 {
        let weights: Vec<f64> = choices.iter().map(|(weight, _)| self.number(weight, bindings).into()).collect();
        let mut left = self.execution.rng.random::<f64>() * weights.iter().sum::<f64>();
        let passed = weights.iter().take_while(|weight| {
            left -= *weight;
            left >= 0.0
        });
        passed.count() as u32
    }

    /// Runs a `Run` step. It fails if a reload has removed the behaviour.
    pub(super) fn call(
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

    /// Runs an `Only` step for the healthiest members, who are chosen when it starts. It fails once none of them is
    /// left.
    pub(super) fn only(
        &mut self,
        count: &ScriptValue,
        steps: &[Step],
        bindings: ParamBindings,
        depth: usize,
    ) -> Poll<()> {
        if self.frame(depth).outer.is_none() {
            let count: usize = self.number(count, bindings) as usize;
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
