//! `With`: steps that rules can suspend.

use super::bindings::Bindings;
use super::execution::RunningRule;
use super::interpreter::Interpreter;
use super::performer::Performer;
use super::syntax::{Step, Test};
use std::task::Poll;

impl<P: Performer> Interpreter<'_, P> {
    /// A rule fires when its condition comes true, and not again until it has been false. An earlier rule cuts a later
    /// one short.
    pub(super) fn with(
        &mut self,
        rules: &[(Test, Vec<Step>)],
        steps: &[Step],
        bindings: Bindings,
        depth: usize,
    ) -> Poll<()> {
        for (number, (test, _)) in (0..).zip(rules) {
            let holds = self.holds(test, bindings, depth, number);
            let state = self.frame(depth).rules();
            let has_fired = state.fired >> number & 1 == 1;
            if !holds {
                state.fired &= !(1 << number);
            } else if !has_fired && state.running.as_ref().is_none_or(|running| number < running.number) {
                self.take_signals(test, bindings);
                self.end_rule(depth);
                self.begin_rule(depth, number);
                // A signal that has been used up is false already, so one on the very next tick fires the rule again.
                let still_holds = self.holds(test, bindings, depth, number);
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
