//! Runs a script: on each tick it walks down from the top, following the party's frames, to the step that is under way.

use super::labels;
use super::orders::News;
use super::party::{Frame, Scope, Turn};
use super::values::Bindings;
use crate::base::Id;
use crate::bestiary::script::{Datum, Op, Step, Test, Value};
use crate::creature::Failure;
use crate::creature::brief::Leash;
use rand::RngExt;
use std::sync::Arc;
use std::task::Poll;

/// The most steps that one party starts in a tick, so that no script can hang it.
pub(super) const STEP_BUDGET: u32 = 256;

impl Turn<'_, '_> {
    /// Runs a list of steps on the frame at `depth`, until one has to wait.
    pub fn steps(&mut self, steps: &[Step], bindings: Bindings, depth: usize) -> Poll<()> {
        if self.party.frames.len() <= depth {
            self.party.frames.resize_with(depth + 1, Frame::default);
        }
        loop {
            let Frame { index, step: started, .. } = self.party.frames[depth];
            let Some(step) = steps.get(index as usize) else {
                self.unwind(depth);
                return Poll::Ready(());
            };
            let mark = labels::mark(&step.it);
            let starting = started != mark;
            if starting {
                if !self.spend() {
                    return Poll::Pending;
                }
                self.restart_frame(depth, Frame { index, step: mark, ..Frame::default() });
            }
            if self.step(&step.it, bindings, depth, starting).is_pending() {
                self.party.frames[depth].elapsed += 1;
                self.watchful |= matches!(step.it, Op::Errand(_) | Op::Wander { .. } | Op::Until(..) | Op::With(..));
                return Poll::Pending;
            }
            self.restart_frame(depth, Frame { index: index + 1, ..Frame::default() });
        }
    }

    fn restart_frame(&mut self, depth: usize, frame: Frame) {
        self.unwind(depth);
        self.party.frames.push(frame);
    }

    /// Whether the budget allows one more step.
    fn spend(&mut self) -> bool {
        self.budget = self.budget.saturating_sub(1);
        self.budget > 0
    }

    fn step(&mut self, op: &Op, bindings: Bindings, depth: usize, starting: bool) -> Poll<()> {
        let (elapsed, age) = (self.party.frames[depth].elapsed, self.stage.scene.clock.now - self.party.began);
        let outcome = match op {
            Op::Travel(travel) => self.travel(travel, bindings, depth),
            Op::Errand(errand) => self.errand(errand, bindings, depth),
            Op::Wander { around, radius, every } => self.wander([around, radius, every], bindings, depth),
            Op::Scatter(distance) => self.scatter(bindings.number(distance), depth),
            Op::Hide { near, from } => self.hide([near, from], bindings, depth),
            Op::Stop | Op::Drop | Op::Stance(_) | Op::Leash { .. } | Op::Speed(_) | Op::Signal(_) => {
                self.set(op, bindings);
                return Poll::Ready(());
            }
            Op::WaitUntil(test) => {
                return if self.passes(test, bindings, elapsed) { Poll::Ready(()) } else { Poll::Pending };
            }
            Op::Until(test, _) if self.passes(test, bindings, elapsed) => return Poll::Ready(()),
            Op::Until(_, steps) => return self.steps(steps, bindings, depth + 1),
            Op::While(test, steps) => return self.endlessly(test, steps, bindings, depth),
            Op::Repeat(count, steps) => {
                return self.rounds(depth, |turn, round| {
                    (round < bindings.number(count) as u32).then(|| turn.steps(steps, bindings, depth + 1))
                });
            }
            Op::ForEach(name, places, steps) => {
                return self.rounds(depth, |turn, round| {
                    let place = Datum::Point(turn.outlook().nth_place(places, bindings, round as usize)?.into());
                    Some(turn.steps(steps, Bindings::Each { name, place: &place, outer: &bindings }, depth + 1))
                });
            }
            Op::If(test, then, otherwise) => {
                if starting {
                    self.party.frames[depth].count = self.passes(test, bindings, age).into();
                }
                return self.steps(
                    if self.party.frames[depth].count == 1 { then } else { otherwise },
                    bindings,
                    depth + 1,
                );
            }
            Op::Choose(choices) => {
                if starting {
                    self.party.frames[depth].count = self.draw(choices, bindings);
                }
                let chosen = choices.get(self.party.frames[depth].count as usize);
                return chosen.map_or(Poll::Ready(()), |(_, steps)| self.steps(steps, bindings, depth + 1));
            }
            Op::Run(name, arguments) => match self.stage.definitions.behaviours.get(&name.it) {
                Some(behaviour) => {
                    self.open_scope(depth);
                    let bindings = Bindings::Call { params: &behaviour.params, arguments, caller: &bindings };
                    return self.steps(&behaviour.steps, bindings, depth + 1);
                }
                None => Poll::Ready(Err(Failure::Unable)),
            },
            Op::With(rules, steps) => return self.with(rules, steps, bindings, depth),
            Op::Only(count, steps) => {
                if starting {
                    self.open_scope(depth);
                    self.party.scope.cast = Some(self.fittest(bindings.number(count) as usize));
                }
                if self.party.cast(self.stage.scene).next().is_some() {
                    return self.steps(steps, bindings, depth + 1);
                }
                Poll::Ready(Err(Failure::Died))
            }
        };
        // A failed step does not stop the script: a patrol goes on past a stop that it cannot reach.
        outcome.map(|outcome| {
            self.party.failed = outcome.is_err();
            self.party.failure = self.party.failure.or(outcome.err());
        })
    }

    /// The steps that take no time.
    fn set(&mut self, op: &Op, bindings: Bindings) {
        let scoped = self.party.frames.iter().any(|frame| frame.outer.is_some());
        match op {
            Op::Stance(stance) if scoped => self.set_manner(|manner| manner.stance = Some(*stance)),
            Op::Speed(share) => self.set_manner(|manner| manner.speed = Some(bindings.number(share).min(1.0))),
            Op::Leash { around, radius } => {
                let points =
                    |around: &Value| (0..).map_while(|nth| self.outlook().nth_place(around, bindings, nth)).collect();
                let around: Option<Arc<[_]>> = around.as_ref().map(points);
                let leash =
                    Leash { around: around.filter(|points| !points.is_empty()), radius: bindings.number(radius) };
                self.set_manner(|manner| manner.leash = Some(leash.clone()));
            }
            Op::Signal(name) => {
                if let Some(name) = bindings.name(name) {
                    self.names.raise(name);
                    self.news.push(News::Signal(name.clone()));
                }
            }
            _ => {
                for id in self.party.cast(self.stage.scene) {
                    let (brief, body) = (&mut self.stage.minds.get_mut(id).brief, &self.stage.scene.rows[id.slot()]);
                    match op {
                        Op::Stance(stance) => brief.stance = *stance,
                        Op::Drop => brief.drop = body.carrying,
                        _ => brief.settle(body.at),
                    }
                }
            }
        }
    }

    fn open_scope(&mut self, depth: usize) {
        self.party.frames[depth].outer.get_or_insert_with(|| self.party.scope.clone());
    }

    /// Runs round after round, until `round` says that there is no such round.
    fn rounds(&mut self, depth: usize, round: impl Fn(&mut Self, u32) -> Option<Poll<()>>) -> Poll<()> {
        loop {
            match round(self, self.party.frames[depth].count) {
                None => return Poll::Ready(()),
                Some(Poll::Pending) => return Poll::Pending,
                Some(Poll::Ready(())) => self.party.frames[depth].count += 1,
            }
            if !self.spend() {
                return Poll::Pending;
            }
        }
    }

    /// Starts at most one round in a tick, so a loop of steps that take no time costs little.
    fn endlessly(&mut self, test: &Test, steps: &[Step], bindings: Bindings, depth: usize) -> Poll<()> {
        if self.party.frames.len() > depth + 1 && self.steps(steps, bindings, depth + 1).is_pending() {
            return Poll::Pending;
        }
        if !self.passes(test, bindings, self.stage.scene.clock.now - self.party.began) {
            return Poll::Ready(());
        }
        let _ = self.steps(steps, bindings, depth + 1);
        Poll::Pending
    }

    /// The number of a choice drawn by weight, or one past the last if all weigh nothing.
    fn draw(&mut self, choices: &[(Value, Vec<Step>)], bindings: Bindings) -> u32 {
        let weights = || choices.iter().map(|(weight, _)| f64::from(bindings.number(weight)));
        let mut left = self.party.rng.random::<f64>() * weights().sum::<f64>();
        let passed = weights().take_while(|weight| {
            left -= weight;
            left >= 0.0
        });
        passed.count() as u32
    }

    /// The healthiest of the cast, sorted by id.
    fn fittest(&self, count: usize) -> Arc<[Id]> {
        let scene = self.stage.scene;
        let mut cast: Vec<Id> = self.party.cast(scene).collect();
        cast.sort_by(|a, b| scene.rows[b.slot()].health.total_cmp(&scene.rows[a.slot()].health));
        cast.truncate(count);
        cast.sort_unstable();
        cast.into()
    }

    /// A rule fires when its condition comes true, and not again until it has been false. An earlier rule cuts a later
    /// one short.
    fn with(&mut self, rules: &[(Test, Vec<Step>)], steps: &[Step], bindings: Bindings, depth: usize) -> Poll<()> {
        for (number, (test, _)) in (0..).zip(rules) {
            let Frame { elapsed, count: fired, rule, .. } = self.party.frames[depth];
            if !self.outlook().holds(test, bindings, elapsed) {
                self.party.frames[depth].count &= !(1 << number);
            } else if fired >> number & 1 == 0 && rule.is_none_or(|(running, _)| number < running) {
                self.take_signals(test, bindings);
                self.end_rule(depth);
                self.begin_rule(depth, number);
                // A signal that has been used up is false already, so one on the very next tick fires the rule again.
                self.party.frames[depth].count |= u32::from(self.outlook().holds(test, bindings, elapsed)) << number;
            }
        }
        if let Some((number, base)) = self.party.frames[depth].rule {
            let then = rules.get(number as usize).map_or(&[][..], |(_, then)| then);
            if self.steps(then, bindings, base as usize).is_pending() {
                return Poll::Pending;
            }
            self.end_rule(depth);
        }
        self.steps(steps, bindings, depth + 1)
    }

    /// A rule starts in the manner that its own behaviour set, and not that of one which that has called.
    fn begin_rule(&mut self, depth: usize, number: u32) {
        let minds = self.party.members.iter().map(|id| self.stage.minds.get(*id));
        let posts = minds.filter(|mind| mind.brief.task.is_none()).map(|mind| (mind.id, mind.brief.post));
        self.party.frames[depth].posts.extend(posts);
        self.abandon_tasks();
        self.open_scope(depth);
        let frames = &mut self.party.frames;
        frames[depth].rule = Some((number, frames.len() as u32));
        let own: Option<Scope> = frames[depth + 1..].iter().find_map(|frame| frame.outer.clone());
        own.into_iter().for_each(|scope| self.set_scope(scope));
    }

    /// A step that was waiting hands out no goal when it resumes, so those who stood somewhere get their posts back.
    fn end_rule(&mut self, depth: usize) {
        if let Some((_, base)) = self.party.frames[depth].rule.take() {
            self.unwind(base as usize);
            self.party.frames[depth].outer.take().into_iter().for_each(|scope| self.set_scope(scope));
            for (id, post) in self.party.frames[depth].posts.drain(..) {
                if self.party.members.binary_search(&id).is_ok() {
                    self.stage.minds.get_mut(id).brief.settle(post);
                }
            }
        }
    }
}
