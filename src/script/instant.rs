//! The steps that take no time, and `Spawn`.

use super::bindings::ParamBindings;
use super::conditions::ConditionEvaluator;
use super::execution::{ActiveMembers, Leash, RuleStates, RunningScript, StepState};
use super::group::GroupKnowledge;
use super::interpreter::Interpreter;
use super::performer::{StatusChange, StepPerformer};
use super::syntax::Stance;
use super::values::{ScriptValue, ScriptValueKind};
use crate::base::{Failure, Location, Name};
use std::sync::Arc;
use std::task::Poll;

impl<P: StepPerformer> Interpreter<'_, P> {
    /// Runs a step that takes no time and needs a name, such as that of a signal or a fact.
    pub(super) fn with_name(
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

    /// Runs a `Stop` step. Each member's post becomes the place where it stands, and a running rule forgets the old
    /// one.
    pub(super) fn stop(&mut self) {
        let RunningScript { scope, frames, .. } = &mut *self.execution;
        self.group.stop(&scope.cast);
        for frame in frames {
            if let StepState::Rules(RuleStates { running: Some(rule), .. }) = &mut frame.state {
                rule.posts.retain(|(id, _)| !scope.cast.includes(*id));
            }
        }
    }

    /// Runs a `Stance` step. Inside a behaviour, a rule, a part or an `Only` it lasts until that ends, and otherwise
    /// for good.
    pub(super) fn take_stance(&mut self, stance: Stance) {
        if self.execution.is_scoped() {
            self.change_overrides(&|overrides| overrides.stance = Some(stance));
        } else {
            self.group.take_stance(&self.execution.scope.cast, stance);
        }
    }

    pub(super) fn set_leash(&mut self, around: Option<&ScriptValue>, radius: &ScriptValue, bindings: ParamBindings) {
        let around: Option<Arc<[Location]>> = around.map(|around| self.evaluator(bindings).places(around).into());
        let leash = Leash { around: around.filter(|points| !points.is_empty()), radius: self.number(radius, bindings) };
        self.change_overrides(&|overrides| overrides.leash = Some(leash.clone()));
    }

    pub(super) fn set_speed(&mut self, share: &ScriptValue, bindings: ParamBindings) {
        let share: f32 = self.number(share, bindings).min(1.0);
        self.change_overrides(&|overrides| overrides.speed = Some(share));
    }

    pub(super) fn apply(
        &mut self,
        status: &ScriptValue,
        seconds: Option<&ScriptValue>,
        bindings: ParamBindings,
    ) -> Poll<()> {
        let change = StatusChange::Apply(seconds.map(|seconds| self.number(seconds, bindings)));
        self.with_name(status, bindings, |group, status, cast| group.change_status(status, cast, change))
    }

    pub(super) fn remove(&mut self, status: &ScriptValue, bindings: ParamBindings) -> Poll<()> {
        self.with_name(status, bindings, |group, status, cast| group.change_status(status, cast, StatusChange::Remove))
    }

    /// Runs a `Set` or an `Add`. `combine` makes the fact's new value from its old value and the step's number. For an
    /// own fact, each member works that number out for itself.
    pub(super) fn write(
        &mut self,
        fact: &ScriptValue,
        value: &ScriptValue,
        bindings: ParamBindings,
        combine: fn(f32, f32) -> f32,
    ) {
        let Some(fact) = bindings.name(fact) else { return };
        let is_shared: bool = self.group.observer().shared_fact(fact).is_some();
        if is_shared && self.changes_members_only {
            return;
        }
        if is_shared || matches!(bindings.datum(value), Some(ScriptValueKind::Number(_))) {
            let number: f32 = self.evaluator(bindings).spread(value).mean;
            return self.group.write(fact, &self.execution.scope.cast, &|old| combine(old, number));
        }
        for member in self.cast().chunks(1) {
            let mut alone = self.group.part(member);
            let number: f32 = ConditionEvaluator::new(alone.observer(), self.execution, bindings).spread(value).mean;
            alone.write(fact, &ActiveMembers::default(), &|old| combine(old, number));
        }
    }

    /// Asks the game for new members. The step takes a tick, so that the next step finds them there.
    pub(super) fn spawn(
        &mut self,
        squad: &ScriptValue,
        count: &ScriptValue,
        at: Option<&ScriptValue>,
        bindings: ParamBindings,
        depth: usize,
    ) -> Poll<()> {
        if self.frame(depth).elapsed > 0 {
            return Poll::Ready(());
        }
        let count: u32 = self.number(count, bindings) as u32;
        // The outer `None` is a place that is given but missing. The inner one is a step that gives no place.
        let at: Option<Option<Location>> = at.map_or(Some(None), |at| self.evaluator(bindings).place(at).map(Some));
        if let Some((squad, at)) = bindings.name(squad).zip(at) {
            self.group.spawn(squad, count, at);
            self.record_outcome(Ok(()));
        } else {
            self.record_outcome(Err(Failure::NoTarget));
        }
        self.is_spawning = true;
        Poll::Pending
    }
}
