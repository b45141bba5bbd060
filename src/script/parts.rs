//! `Each` and `Split`: a group in parts, which run their steps at once.

use super::bindings::ParamBindings;
use super::execution::{ActiveMembers, OverrideScope, RunningScript, RunningSubgroup, StepState};
use super::group::GroupKnowledge;
use super::interpreter::{Interpreter, ScriptStatus};
use super::performer::StepPerformer;
use super::syntax::{SplitPart, SplitPartSize, Step};
use super::values::Pick;
use crate::base::{Id, sort_by_number};
use rand::RngExt;
use rand_pcg::Pcg32;
use std::collections::BTreeSet;
use std::task::Poll;

impl<P: StepPerformer> Interpreter<'_, P> {
    /// Runs an `Each` step, in which every member is a part of its own.
    pub(super) fn each(&mut self, steps: &[Step], bindings: ParamBindings, depth: usize) -> Poll<()> {
        let share_out = |this: &mut Self, parts: &mut Vec<RunningSubgroup>, is_new: bool| {
            parts.retain(|part| !part.members.is_empty());
            if is_new {
                *parts = this.cast().into_iter().map(|id| this.begin_part(vec![id])).collect();
            }
        };
        self.run_parts(share_out, |_| steps, bindings, depth)
    }

    /// Runs a `Split` step, whose parts are written in `plan`.
    pub(super) fn split(&mut self, plan: &[SplitPart], bindings: ParamBindings, depth: usize) -> Poll<()> {
        let share_out = |this: &mut Self, parts: &mut Vec<RunningSubgroup>, _| this.assign_parts(plan, parts, bindings);
        self.run_parts(share_out, |nth| plan.get(nth).map_or(&[], |part| &part.steps), bindings, depth)
    }

    /// Runs each part's steps for one tick. `recast` shares the members out among the parts. It is called when the step
    /// starts or resumes, and when a part has lost a member.
    fn run_parts<'s>(
        &mut self,
        share_out: impl FnOnce(&mut Self, &mut Vec<RunningSubgroup>, bool),
        steps: impl Fn(usize) -> &'s [Step],
        bindings: ParamBindings,
        depth: usize,
    ) -> Poll<()> {
        self.open_scope(depth);
        let resumes: bool = self.execution.assigning_frame != Some(depth as u32);
        self.execution.assigning_frame = Some(depth as u32);
        let state = std::mem::take(&mut self.frame(depth).state);
        let (mut parts, is_new) = if let StepState::Parts(parts) = state { (parts, false) } else { (Vec::new(), true) };
        let mut has_lost_members = false;
        for RunningSubgroup { members, .. } in &mut parts {
            let count = members.len();
            members.retain(|id| self.group.is_member(*id));
            has_lost_members |= members.len() < count;
        }
        if resumes || is_new || has_lost_members {
            share_out(self, &mut parts, is_new);
        }

        // Every part starts with the same budget of steps. The group goes on with the least that any part has left.
        let budget = self.budget;
        let mut is_pending = false;
        for (nth, part) in parts.iter_mut().enumerate().filter(|(_, part)| !part.is_done) {
            let group = self.group.part(&part.members);
            if !group.has_anyone(&ActiveMembers::default()) {
                continue;
            }
            let mut interpreter = Interpreter::new(group, &mut part.execution, self.behaviours);
            interpreter.budget = budget;
            if resumes {
                interpreter.resume(self.execution);
            }
            let status = interpreter.run_with_bindings(steps(nth), bindings);
            if status == ScriptStatus::Finished {
                interpreter.set_scope(OverrideScope { cast: ActiveMembers::default(), ..self.execution.scope.clone() });
            }
            self.budget = self.budget.min(interpreter.budget);
            drop(interpreter);
            part.is_done = status == ScriptStatus::Finished;
            is_pending |= !part.is_done;
            self.must_poll |= status == ScriptStatus::Polling;
            self.execution.failure = self.execution.failure.or(part.execution.failure);
        }
        if !is_pending {
            let with_members = || parts.iter().filter(|part| !part.members.is_empty());
            self.execution.failed = with_members().next().is_none() || with_members().any(|part| part.execution.failed);
        }
        self.frame(depth).state = StepState::Parts(parts);
        if is_pending { Poll::Pending } else { Poll::Ready(()) }
    }

    /// Resumes a part, after a rule or a reload has interrupted the whole group.
    fn resume(&mut self, whole: &RunningScript) {
        let new = Vec::from_iter(whole.answers.iter().filter(|it| self.execution.answer(&it.query).is_none()).cloned());
        self.execution.answers.extend(new);
        self.set_scope(self.execution.scope.clone());
        self.revise();
    }

    /// The members whom steps apply to, sorted.
    pub(super) fn cast(&self) -> Vec<Id> {
        self.group.observer().members().iter().copied().filter(|id| self.execution.scope.cast.includes(*id)).collect()
    }

    /// Starts a part. It inherits the whole group's overrides, query results and used-up signals.
    fn begin_part(&mut self, members: Vec<Id>) -> RunningSubgroup {
        self.reset_members(&members);
        let start = self.group.part(&members).observer().middle().unwrap_or(self.execution.start);
        let now = self.clock().now;
        let whole = &mut *self.execution;
        let rng = Pcg32::new(whole.rng.random(), whole.rng.random());
        let execution = RunningScript {
            scope: OverrideScope { overrides: whole.scope.overrides.clone(), cast: ActiveMembers::default() },
            signals_taken: whole.signals_taken.clone(),
            answers: whole.answers.clone(),
            is_part: true,
            ..RunningScript::new(members.len() as u32, start, now, whole.signals_before, rng)
        };
        RunningSubgroup { members, execution, is_done: false }
    }

    /// Takes back the tasks and overrides that a part had given to some members.
    fn reset_members(&mut self, members: &[Id]) {
        let mut group = self.group.part(members);
        let overrides = &self.execution.scope.overrides;
        group.abandon_tasks();
        group.change_overrides(&ActiveMembers::default(), &|theirs| theirs.clone_from(overrides));
    }

    /// Shares the members out among the parts of a `Split`. Parts with a size or a tag choose first, in the order in
    /// which they are written. A part with a size keeps the members that it has.
    fn assign_parts(&mut self, plan: &[SplitPart], parts: &mut Vec<RunningSubgroup>, bindings: ParamBindings) {
        let cast = self.cast();
        let before = BTreeSet::from_iter(parts.iter().flat_map(|part| part.members.clone()));
        for dropped in parts.drain(plan.len().min(parts.len())..) {
            self.run_all_finales(&dropped.execution);
        }
        parts.resize_with(plan.len(), || self.begin_part(Vec::new()));
        let size = |part: &SplitPart| match &part.size {
            SplitPartSize::Rest => None,
            SplitPartSize::Count(count) => Some(self.number(count, bindings) as usize),
            SplitPartSize::Share(share) => Some((self.number(share, bindings) * cast.len() as f32).ceil() as usize),
        };
        let sizes: Vec<Option<usize>> = plan.iter().map(size).collect();
        let group = self.group.observer();
        let fitting = |part: &SplitPart| {
            let tag = part.tag.as_ref().and_then(|tag| bindings.name(tag));
            BTreeSet::from_iter(cast.iter().copied().filter(|id| tag.is_none_or(|tag| group.has_tag(*id, tag))))
        };
        let fitting: Vec<BTreeSet<Id>> = plan.iter().map(fitting).collect();
        drop(group);

        let mut free = BTreeSet::from_iter(cast.iter().copied());
        let mut chosen: Vec<Vec<Id>> = vec![Vec::new(); plan.len()];
        for nth in 0..plan.len() {
            let holders =
                parts[nth].members.iter().copied().filter(|id| fitting[nth].contains(id) && free.contains(id));
            chosen[nth].extend(holders.take(sizes[nth].unwrap_or(0)));
            for id in &chosen[nth] {
                free.remove(id);
            }
        }
        let mut choosing_order = Vec::from_iter(plan.iter().enumerate());
        sort_by_number(&mut choosing_order, |(_, part)| {
            f32::from(part.size == SplitPartSize::Rest && part.tag.is_none())
        });
        for (nth, part) in choosing_order {
            let mut joining = Vec::from_iter(fitting[nth].intersection(&free).copied());
            if let Some(size) = sizes[nth] {
                let vacancies = if parts[nth].is_done { 0 } else { size - chosen[nth].len() };
                self.pick(&part.pick, &mut joining, vacancies, bindings);
            }
            for id in &joining {
                free.remove(id);
            }
            chosen[nth].extend(joining);
        }

        self.reset_members(&Vec::from_iter(free.intersection(&before).copied()));
        self.set_members(parts, chosen);
    }

    /// Gives each part of a `Split` its chosen members. A part that gains a member starts again, so that the newcomer
    /// misses no step.
    fn set_members(&mut self, parts: &mut [RunningSubgroup], chosen: Vec<Vec<Id>>) {
        for (part, mut members) in parts.iter_mut().zip(chosen) {
            members.sort_unstable();
            if members.iter().any(|id| part.members.binary_search(id).is_err()) {
                self.run_all_finales(&part.execution);
                *part = self.begin_part(members);
            } else {
                // A member who moves to another part does not count as a casualty for `Lost`.
                let called_away = (part.members.len() - members.len()) as u32;
                self.run_finales_for_all_but(&members, &mut part.execution.frames);
                part.members = members;
                part.execution.initial_count = part.execution.initial_count.saturating_sub(called_away);
            }
        }
    }

    /// Keeps the `count` candidates that come first by a pick. A creature that a player has taken over is never kept.
    fn pick(&mut self, pick: &Pick, candidates: &mut Vec<Id>, count: usize, bindings: ParamBindings) {
        let mut ranked: Vec<(f32, Id)> = {
            let evaluator = self.evaluator(bindings);
            let rank = evaluator.ranking(bindings, pick);
            let steered = |id: &Id| evaluator.group.body(*id).filter(|body| body.is_steered);
            candidates.iter().filter_map(|id| Some((rank(*id, steered(id)?.at), *id))).collect()
        };
        sort_by_number(&mut ranked, |(rank, _)| *rank);
        *candidates = ranked.into_iter().take(count).map(|(_, id)| id).collect();
        if *pick == Pick::InTurn {
            self.execution.last_turn = candidates.last().copied().or(self.execution.last_turn);
        }
    }
}
