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

    /// Gives the members new posts where they stand, in place of those to which a rule would send them back.
    pub(super) fn stop(&mut self) {
        let RunningScript { scope, frames, .. } = &mut *self.execution;
        self.group.stop(&scope.cast);
        for frame in frames {
            if let StepState::Rules(RuleStates { running: Some(rule), .. }) = &mut frame.state {
                rule.posts.retain(|(id, _)| !scope.cast.includes(*id));
            }
        }
    }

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

    /// Writes a fact. `combine` makes its new value of the old one and the number. For an own fact, each member works the
    /// number out for itself.
    pub(super) fn write(
        &mut self,
        fact: &ScriptValue,
        value: &ScriptValue,
        bindings: ParamBindings,
        combine: fn(f32, f32) -> f32,
    ) {
        let Some(fact) = bindings.name(fact) else { return };
        let is_shared: bool = self.group.observer().shared_fact(fact).is_some();
        if is_shared && self.is_personal {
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
        let at = at.map_or(Some(None), |at| self.evaluator(bindings).place(at).map(Some));
        let asked = bindings.name(squad).zip(at).map(|(squad, at)| self.group.spawn(squad, count, at));
        self.record_outcome(asked.ok_or(Failure::NoTarget));
        self.is_spawning = true;
        Poll::Pending
    }
}
