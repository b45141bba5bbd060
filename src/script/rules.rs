//! `With`: steps that rules can interrupt.
//!
//! Whether a rule takes time is known only by running it. So a rule starts out tentative: the members' assignments are
//! copied first, and put back if the rule ends without having needed the members. Only a rule that hands out goals or
//! waits takes the group over, which suspends the steps and cuts later rules short.

use super::bindings::ParamBindings;
use super::execution::{OverrideScope, PausedRule, RuleStates, RunningRule};
use super::interpreter::Interpreter;
use super::performer::{Progress, StepPerformer};
use super::syntax::{Rule, Step};
use crate::base::Id;
use std::task::Poll;

impl<P: StepPerformer> Interpreter<'_, P> {
    /// Runs a `With` step. A `when` rule fires when its condition comes true, and not again until the condition has been
    /// false or the rule has been cut short. A `while` rule runs on every tick on which its condition holds.
    pub(super) fn run_with_rules(
        &mut self,
        rules: &[Rule],
        steps: &[Step],
        bindings: ParamBindings,
        depth: usize,
    ) -> Poll<()> {
        // A rule fires at most once in a tick, so one that triggers itself cannot hang the script.
        let mut fired_this_tick: u32 = 0;
        loop {
            self.end_lapsed_rules(rules, bindings, depth);
            if let Some(number) = self.rule_to_fire(rules, fired_this_tick, bindings, depth) {
                fired_this_tick |= 1 << number;
                self.begin_rule(&rules[number as usize], number, bindings, depth);
            }
            let Some(running) = &self.frame(depth).rules().running else {
                return self.steps(steps, bindings, depth + 1);
            };
            let rule: Option<&Rule> = rules.get(running.number as usize);
            let then: &[Step] = rule.map_or(&[], |rule| &rule.steps);
            let number: u32 = running.number;
            let base: usize = running.base as usize;
            let progress: Poll<()> = if running.is_tentative {
                self.try_rule(then, base, bindings, depth)
            } else if let Some(rule) = rule.filter(|rule| rule.is_while) {
                // A `while` rule keeps the group between its rounds, and starts at most one round in a tick.
                let is_over: bool =
                    self.steps(then, bindings, base).is_ready() && !self.holds(&rule.test.it, bindings, depth, number);
                if is_over { Poll::Ready(()) } else { Poll::Pending }
            } else {
                self.run_rule(then, base, bindings, depth)
            };
            if progress.is_pending() {
                return Poll::Pending;
            }
        }
    }

    /// Ends the running rule if it is a `while` rule whose condition is false, and likewise any that had paused for it.
    fn end_lapsed_rules(&mut self, rules: &[Rule], bindings: ParamBindings, depth: usize) {
        while let Some(number) = self.frame(depth).rules().running.as_ref().map(|running| running.number)
            && let Some(rule) = rules.get(number as usize).filter(|rule| rule.is_while)
            && !self.holds(&rule.test.it, bindings, depth, number)
        {
            self.end_rule(depth);
        }
    }

    /// Re-arms the rules whose conditions are false. Returns the first armed rule whose condition holds, if that comes
    /// before the running rule. `excluded` has a bit for each rule that must not fire.
    fn rule_to_fire(&mut self, rules: &[Rule], excluded: u32, bindings: ParamBindings, depth: usize) -> Option<u32> {
        let mut first: Option<u32> = None;
        for (number, rule) in (0..).zip(rules) {
            let holds: bool = self.holds(&rule.test.it, bindings, depth, number);
            let state: &mut RuleStates = self.frame(depth).rules();
            let spent: u32 = if rule.is_while { excluded } else { excluded | state.fired };
            let is_armed: bool = spent >> number & 1 == 0;
            if !holds {
                state.fired &= !(1 << number);
            } else if is_armed && state.running.as_ref().is_none_or(|running| number < running.number) {
                first.get_or_insert(number);
            }
        }
        first
    }

    /// Starts a rule as tentative, and pauses the rule that was running.
    fn begin_rule(&mut self, Rule { test, .. }: &Rule, number: u32, bindings: ParamBindings, depth: usize) {
        if self.frame(depth).rules().fired >> number & 1 == 0 {
            self.group.report(&test.origin, Progress::Fired);
        }
        self.take_signals(&test.it, bindings);
        // Using a signal up can make the condition false at once. The rule then stays armed for one on the next tick.
        let still_holds: bool = self.holds(&test.it, bindings, depth, number);
        self.open_scope(depth);
        let own_scope: OverrideScope = self.scope_of_rules(depth);
        let scope: OverrideScope = std::mem::replace(&mut self.execution.scope, own_scope);
        let base: u32 = self.execution.frames.len() as u32;
        let rule: RunningRule = RunningRule { number, base, posts: self.group.posts(), is_tentative: true };
        let state: &mut RuleStates = self.frame(depth).rules();
        state.fired |= u32::from(still_holds) << number;
        if let Some(rule) = state.running.replace(rule) {
            state.paused.push(PausedRule { rule, scope });
        }
    }

    /// The scope that a rule starts in: that of its own behaviour, without what a called behaviour or a rule has set.
    fn scope_of_rules(&mut self, depth: usize) -> OverrideScope {
        let state: &RuleStates = self.frame(depth).rules();
        let steps_end: usize = state.all().next().map_or(usize::MAX, |rule| rule.base as usize);
        let frames = &self.execution.frames;
        let inner: Option<OverrideScope> =
            frames.iter().take(steps_end).skip(depth + 1).find_map(|frame| frame.outer.clone());
        inner.or_else(|| frames[depth].outer.clone()).unwrap_or_default()
    }

    /// Runs a tentative rule. The members go on undisturbed unless the rule turns out to need them.
    fn try_rule(&mut self, then: &[Step], base: usize, bindings: ParamBindings, depth: usize) -> Poll<()> {
        let assignments: P::Assignments = self.group.copy_assignments();
        let finished: Vec<Id> = self.group.finished_members();
        let assigning_frame: Option<u32> = self.execution.assigning_frame;
        self.abandon_tasks();
        self.set_scope(self.execution.scope.clone());

        let progress: Poll<()> = self.run_rule(then, base, bindings, depth);
        if progress.is_ready() || self.is_spawning {
            self.group.restore_assignments(assignments);
            self.execution.assigning_frame = assigning_frame;
        } else {
            self.execution.note_interruption(assigning_frame, &finished);
            self.confirm_rule(depth);
        }
        progress
    }

    /// Confirms the running rule, and cuts the paused rules short. Each of those fires again if its condition still holds.
    fn confirm_rule(&mut self, depth: usize) {
        let RuleStates { fired, running: Some(running), paused } = self.frame(depth).rules() else { return };
        running.is_tentative = false;
        for PausedRule { rule, .. } in paused.iter() {
            *fired &= !1_u32.wrapping_shl(rule.number);
        }
        let Some(PausedRule { rule: oldest, .. }) = std::mem::take(paused).into_iter().next() else { return };
        let cut: std::ops::Range<u32> = oldest.base.min(running.base)..running.base;
        running.base = cut.start;
        running.posts = oldest.posts;
        for frame in self.execution.remove_frames(cut).iter().rev() {
            self.execution.merge_used_signals(frame);
            self.run_finales_of(frame);
        }
    }

    /// Runs the steps of the running rule on the frame at `base`, and ends the rule if they finish.
    fn run_rule(&mut self, then: &[Step], base: usize, bindings: ParamBindings, depth: usize) -> Poll<()> {
        let progress: Poll<()> = self.steps(then, bindings, base);
        if progress.is_ready() {
            self.end_rule(depth);
        }
        progress
    }

    /// Ends the running rule, and resumes the latest paused rule or else the main steps. Members who had no task get
    /// their posts back here, because a step that was only waiting hands out no goal when it resumes.
    fn end_rule(&mut self, depth: usize) {
        let Some(ended) = self.frame(depth).rules().running.take() else { return };
        self.unwind(ended.base as usize);
        if let Some(PausedRule { rule, scope }) = self.frame(depth).rules().paused.pop() {
            self.frame(depth).rules().running = Some(rule);
            self.set_scope(scope);
        } else if let Some(outer) = self.frame(depth).outer.take() {
            self.set_scope(outer);
        }
        self.group.restore_posts(&ended.posts);
    }
}
