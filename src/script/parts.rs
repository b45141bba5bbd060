//! `Each` and `Split`: a group in parts, which run their steps at once.

use super::bindings::Bindings;
use super::conditions::Observer;
use super::execution::{Cast, Execution, RunningPart, Scope, StepState};
use super::interpreter::{Interpreter, Status};
use super::performer::Performer;
use super::syntax::{Part, PartSize, Pick, Step};
use crate::base::{Id, Location};
use rand::RngExt;
use rand_pcg::Pcg32;
use std::collections::BTreeSet;
use std::task::Poll;

impl<P: Performer> Interpreter<'_, P> {
    pub(super) fn each(&mut self, steps: &[Step], bindings: Bindings, depth: usize) -> Poll<()> {
        let recast = |this: &mut Self, parts: &mut Vec<RunningPart>, is_new: bool| {
            parts.retain(|part| !part.members.is_empty());
            if is_new {
                *parts = this.cast().into_iter().map(|id| this.begin_part(vec![id])).collect();
            }
        };
        self.run_parts(recast, |_| steps, bindings, depth)
    }

    pub(super) fn split(&mut self, plan: &[Part], bindings: Bindings, depth: usize) -> Poll<()> {
        let recast = |this: &mut Self, parts: &mut Vec<RunningPart>, _| this.share_out(plan, parts, bindings);
        self.run_parts(recast, |nth| plan.get(nth).map_or(&[], |part| &part.steps), bindings, depth)
    }

    /// `recast` is called when the step starts or resumes, and when a part has lost a member.
    fn run_parts<'s>(
        &mut self,
        recast: impl FnOnce(&mut Self, &mut Vec<RunningPart>, bool),
        steps: impl Fn(usize) -> &'s [Step],
        bindings: Bindings,
        depth: usize,
    ) -> Poll<()> {
        self.open_scope(depth);
        let resumes = self.execution.dealer.replace(depth as u32) != Some(depth as u32);
        let state = std::mem::take(&mut self.frame(depth).state);
        let (mut parts, is_new) = if let StepState::Parts(parts) = state { (parts, false) } else { (Vec::new(), true) };
        let mut is_thinned = false;
        for RunningPart { members, .. } in &mut parts {
            let count = members.len();
            members.retain(|id| self.group.is_member(*id));
            is_thinned |= members.len() < count;
        }
        if resumes || is_new || is_thinned {
            recast(self, &mut parts, is_new);
        }

        // Each part has what is left of the budget, and the group goes on with the least that any has left.
        let (budget, mut is_pending) = (self.budget, false);
        for (nth, part) in parts.iter_mut().enumerate().filter(|(_, part)| !part.is_done) {
            let group = self.group.part(&part.members);
            if !group.has_anyone(&Cast::default()) {
                continue;
            }
            let mut interpreter = Interpreter::new(group, &mut part.execution, self.behaviours);
            interpreter.budget = budget;
            if resumes {
                interpreter.resume(self.execution);
            }
            let status = interpreter.proceed(steps(nth), bindings);
            if status == Status::Finished {
                interpreter.set_scope(Scope { cast: Cast::default(), ..self.execution.scope.clone() });
            }
            self.budget = self.budget.min(interpreter.budget);
            drop(interpreter);
            part.is_done = status == Status::Finished;
            is_pending |= !part.is_done;
            self.watchful |= status == Status::Watching;
            self.execution.failure = self.execution.failure.or(part.execution.failure);
        }
        if !is_pending {
            let manned = || parts.iter().filter(|part| !part.members.is_empty());
            self.execution.failed = manned().next().is_none() || manned().any(|part| part.execution.failed);
        }
        self.frame(depth).state = StepState::Parts(parts);
        if is_pending { Poll::Pending } else { Poll::Ready(()) }
    }

    /// Of a part, after a rule or a reload has interrupted the whole group.
    fn resume(&mut self, whole: &Execution) {
        let new = Vec::from_iter(whole.answers.iter().filter(|it| self.execution.answer(&it.query).is_none()).cloned());
        self.execution.answers.extend(new);
        self.set_scope(self.execution.scope.clone());
        self.revise();
    }

    fn cast(&self) -> Vec<Id> {
        self.group.observer().members().iter().copied().filter(|id| self.execution.scope.cast.includes(*id)).collect()
    }

    /// It starts from what the whole group has set, found and acted on.
    fn begin_part(&mut self, members: Vec<Id>) -> RunningPart {
        self.dismiss(&members);
        let start = self.group.part(&members).observer().middle().unwrap_or(self.execution.start);
        let (now, whole) = (self.clock().now, &mut *self.execution);
        let rng = Pcg32::new(whole.rng.random(), whole.rng.random());
        let execution = Execution {
            scope: Scope { overrides: whole.scope.overrides.clone(), cast: Cast::default() },
            signals_taken: whole.signals_taken.clone(),
            answers: whole.answers.clone(),
            is_part: true,
            ..Execution::new(members.len() as u32, start, now, whole.signals_before, rng)
        };
        RunningPart { members, execution, is_done: false }
    }

    /// Takes from some members whatever a part had given them.
    fn dismiss(&mut self, members: &[Id]) {
        let (mut group, overrides) = (self.group.part(members), &self.execution.scope.overrides);
        group.abandon_tasks();
        group.change_overrides(&Cast::default(), &|theirs| theirs.clone_from(overrides));
    }

    /// Parts with a size or a tag choose first, in the order in which they are written. One with a size keeps those whom
    /// it has. A part that gains a member starts again, so that the newcomer misses no step.
    fn share_out(&mut self, plan: &[Part], parts: &mut Vec<RunningPart>, bindings: Bindings) {
        let (cast, before) = (self.cast(), BTreeSet::from_iter(parts.iter().flat_map(|part| part.members.clone())));
        parts.resize_with(plan.len(), || self.begin_part(Vec::new()));
        let size = |part: &Part| match &part.size {
            PartSize::Rest => None,
            PartSize::Count(count) => Some(bindings.number(count) as usize),
            PartSize::Share(share) => Some((bindings.number(share) * cast.len() as f32).ceil() as usize),
        };
        let group = self.group.observer();
        let fitting = |part: &Part| {
            let tag = part.tag.as_ref().and_then(|tag| bindings.name(tag));
            BTreeSet::from_iter(cast.iter().copied().filter(|id| tag.is_none_or(|tag| group.has_tag(*id, tag))))
        };
        let fitting: Vec<BTreeSet<Id>> = plan.iter().map(fitting).collect();
        drop(group);

        let mut free = BTreeSet::from_iter(cast.iter().copied());
        let mut chosen: Vec<Vec<Id>> = vec![Vec::new(); plan.len()];
        for (nth, part) in plan.iter().enumerate() {
            let holders = parts[nth].members.iter().copied().filter(|id| fitting[nth].contains(id) && free.remove(id));
            chosen[nth].extend(holders.take(size(part).unwrap_or(0)));
        }
        let mut in_turn = Vec::from_iter(plan.iter().enumerate());
        in_turn.sort_by_key(|(_, part)| part.size == PartSize::Rest && part.tag.is_none());
        for (nth, part) in in_turn {
            let mut joining = Vec::from_iter(fitting[nth].intersection(&free).copied());
            if let Some(size) = size(part) {
                let vacancies = if parts[nth].is_done { 0 } else { size - chosen[nth].len() };
                self.pick(&part.pick, &mut joining, vacancies, bindings);
            }
            joining.iter().for_each(|id| _ = free.remove(id));
            chosen[nth].extend(joining);
        }

        self.dismiss(&Vec::from_iter(free.intersection(&before).copied()));
        for (part, mut members) in parts.iter_mut().zip(chosen) {
            members.sort_unstable();
            if members.iter().any(|id| part.members.binary_search(id).is_err()) {
                *part = self.begin_part(members);
            } else {
                // Being called away is no loss.
                let called_away = (part.members.len() - members.len()) as u32;
                (part.members, part.execution.muster) = (members, part.execution.muster.saturating_sub(called_away));
            }
        }
    }

    /// Leaves so many of the candidates. One that a player has taken over is passed by.
    fn pick(&mut self, pick: &Pick, candidates: &mut Vec<Id>, count: usize, bindings: Bindings) {
        let evaluator = self.evaluator(bindings);
        let place = if let Pick::Nearest(place) | Pick::Farthest(place) = pick { evaluator.place(place) } else { None };
        let distance = |at: Location| place.map_or(0.0, |place| place.distance(at));
        let rank = |id: &Id| {
            let body = evaluator.group.body(*id).filter(|body| body.is_steered)?;
            let rank = match pick {
                Pick::Healthiest => -body.health_share,
                Pick::Weakest => body.health_share,
                Pick::Nearest(_) => distance(body.at),
                Pick::Farthest(_) => -distance(body.at),
                Pick::InTurn => f32::from(Some(*id) <= evaluator.execution.last_turn),
            };
            Some((rank, *id))
        };
        let mut ranked: Vec<(f32, Id)> = candidates.iter().filter_map(rank).collect();
        drop(evaluator);
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        *candidates = ranked.into_iter().take(count).map(|(_, id)| id).collect();
        if *pick == Pick::InTurn {
            self.execution.last_turn = candidates.last().copied().or(self.execution.last_turn);
        }
    }
}
