//! How a party carries out the steps of a script.

use super::blackboard::owners;
use super::formations::{FormationSlots, SlotLayout};
use super::news::{PendingEvent, StepReport};
use super::party::{NO_TARGET, PartyRunner, ScriptContext};
use super::reservations::ReservedGround;
use crate::base::plane::in_disc;
use crate::base::{Failure, Id, Location, Name, Origin, sort_by_number};
use crate::creature::KindId;
use crate::creature::assignment::{Assignment, Task};
use crate::creature::locomotion::WayCosts;
use crate::creature::perception::Perception;
use crate::creature::world::BodyState;
use crate::script::{
    ActiveMembers, ActiveStep, COMMANDED, Formation, FormationStep, GoalStep, GroupKnowledge, Progress,
    ResolvedPositionQuery, RunningScript, ScriptOverrides, ScriptValue, Stance, StatusChange, StepOutcome,
    StepPerformer, StepState, YIELDING,
};
use glam::Vec2;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg32;
use std::task::Poll;

const UNREACHABLE: StepOutcome = Poll::Ready(Err(Failure::Unreachable));

impl StepPerformer for PartyRunner<'_, '_> {
    type Assignments = Vec<Assignment>;

    fn observer(&self) -> impl GroupKnowledge {
        self.view()
    }

    fn is_member(&self, id: Id) -> bool {
        self.members.binary_search(&id).is_ok()
    }

    fn has_looked(&self) -> bool {
        self.members.iter().any(|id| self.context.minds.get::<Perception>(*id).next_look > 0)
    }

    fn part<'p>(&'p mut self, members: &'p [Id]) -> impl StepPerformer {
        let Self { convoy, context, names, news, actions, slots, reservations, is_starting, visits, .. } = self;
        // Parts go their own ways, so each is a convoy of its own.
        let convoy = convoy.wrapping_add(members.first().map_or(0, |first| 1 + first.row() as u32));
        let shared = PartyRunner::without_members(context, names, news, actions, slots, reservations);
        PartyRunner { convoy, members, is_starting: *is_starting, visits: *visits, ..shared }
    }

    fn travel(&mut self, travel: &FormationStep, mut step: ActiveStep) -> StepOutcome {
        let was_marching = matches!(step.frame().state, StepState::Marching(_));
        if self.march(travel, &mut step).is_pending() {
            return Poll::Pending;
        }
        // A move that falls short is handed out again if a door may have opened the way.
        let revision = self.context.terrain.revision();
        let fell_short = if let StepState::FellShort { revision } = step.frame().state { Some(revision) } else { None };
        let is_new: bool = !step.has_assigned() || was_marching || fell_short.is_some_and(|then| then != revision);
        if !is_new && !self.needs_new_slots(&step) {
            let outcome = self.all_finished(step.cast());
            return if outcome.is_ready() && fell_short.is_some() { UNREACHABLE } else { outcome };
        }
        if self.must_wait_for_slots(&step) {
            return Poll::Pending;
        }
        step.start_assigning();
        let marched_to = if let StepState::Marching(march) = &step.frame().state { Some(march.to) } else { None };
        let Some(to) = self.place_or_kept(&travel.to, marched_to, &step) else { return NO_TARGET };
        step.catch_up();
        let end = travel.end.as_ref().and_then(|end| step.place(end, self.view()));
        let spots = step.evaluator(self.view()).spots(&travel.to).filter(|_| travel.formation == Formation::Pack);
        let layout = end.map(|end| SlotLayout::LineTo(end.xy)).or(spots.map(SlotLayout::Given));
        let layout = layout.unwrap_or(SlotLayout::Formation(travel.formation));
        let Some(reached) = self.arrange(to, layout, &step) else { return UNREACHABLE };
        step.frame().state = if reached { StepState::Blank } else { StepState::FellShort { revision } };

        let pace = if step.bindings.flag(&travel.together) { self.slowest_pace(step.cast()) } else { f32::MAX };
        let task = self.task(KindId::MOVE, to, travel.priority(), &step);
        let within: f32 = step.number(&travel.within, self.view());
        self.send_to_slots(Task { band: Some((0.0, within)), pace, ..task }, None, is_new);
        Poll::Pending
    }

    fn pursue(&mut self, goal: &GoalStep, step: ActiveStep) -> StepOutcome {
        self.assign_goal(goal, step)
    }

    fn wander(&mut self, around: &ScriptValue, radius: f32, every: f32, mut step: ActiveStep) -> StepOutcome {
        let kept = if let StepState::Wandering { centre } = step.frame().state { Some(centre) } else { None };
        let centre: Option<Location> = step.named_place(around, self.view()).or(kept);
        step.catch_up();
        let Some(centre) = centre.or_else(|| step.place(around, self.view())) else { return NO_TARGET };
        step.frame().state = StepState::Wandering { centre };
        let is_new: bool = step.start_assigning();
        let elapsed = u64::from(step.frame().elapsed);
        let period = u64::from(self.context.world.clock.ticks(every).max(1));
        let task = self.task(KindId::MOVE, centre, YIELDING, &step);
        let RunningScript { scope, rng, .. } = step.execution;
        let count = self.cast(&scope.cast).count() as u64;
        for (nth, body) in (0..).zip(self.cast(&scope.cast)) {
            // The members pick their new points in turn, and not all at once.
            if is_new || (elapsed + nth * period / count).is_multiple_of(period) {
                self.send_toward(body, centre.with_xy(centre.xy + in_disc(rng) * radius), task);
            }
        }
        Poll::Pending
    }

    fn scatter(&mut self, distance: f32, mut step: ActiveStep) -> StepOutcome {
        if !step.start_assigning() {
            return self.all_finished(step.cast()).map(|_| Ok(()));
        }
        let centre = self.view().centre();
        let task = self.task(KindId::MOVE, centre, COMMANDED, &step);
        let cast: ActiveMembers = step.cast().clone();
        for body in self.cast(&cast) {
            if step.has_finished(body.id) {
                self.context.minds.assignment_mut(body.id).assign(None);
                continue;
            }
            let rng: &mut Pcg32 = &mut step.execution.rng;
            let outward = (body.at.xy - centre.xy).normalize_or_zero() + in_disc(rng) / 2.0;
            self.send_toward(body, body.at.with_xy(body.at.xy + outward.normalize_or(Vec2::X) * distance), task);
        }
        Poll::Pending
    }

    fn hide(&mut self, near: &ScriptValue, from: &ScriptValue, mut step: ActiveStep) -> StepOutcome {
        if step.has_assigned() && !self.needs_new_slots(&step) {
            return self.all_finished(step.cast());
        }
        if self.must_wait_for_slots(&step) {
            return Poll::Pending;
        }
        let is_new: bool = step.start_assigning();
        step.catch_up();
        let [Some(near), Some(from)] = [near, from].map(|place| step.place(place, self.view())) else {
            return NO_TARGET;
        };
        if self.arrange(near, SlotLayout::HiddenFrom(from), &step).is_none() {
            return UNREACHABLE;
        }
        self.send_to_slots(self.task(KindId::MOVE, near, YIELDING, &step), Some(from.xy), is_new);
        Poll::Pending
    }

    fn act(
        &mut self,
        action: &ScriptValue,
        place: Option<&ScriptValue>,
        priority: f32,
        step: ActiveStep,
    ) -> StepOutcome {
        self.request_action(action, place, priority, step)
    }

    fn may_search(&self) -> bool {
        self.context.search_budget > 0
    }

    fn find_spots(&mut self, question: &mut ResolvedPositionQuery, cast: &ActiveMembers) -> Vec<Location> {
        self.answer_query(question, cast)
    }

    fn report(&mut self, origin: &Option<Origin>, progress: Progress) {
        if let Some(origin) = origin.clone() {
            self.context.reports.push(StepReport { origin, member: self.members.first().copied(), progress });
        }
    }

    fn stop(&mut self, cast: &ActiveMembers) {
        for body in self.cast(cast) {
            self.context.minds.assignment_mut(body.id).settle(body.at);
        }
    }

    fn drop_items(&mut self, cast: &ActiveMembers) {
        for body in self.cast(cast) {
            self.context.minds.assignment_mut(body.id).drop_items(body.carrying);
        }
        self.context.memo.forget();
    }

    fn take_stance(&mut self, cast: &ActiveMembers, stance: Stance) {
        for body in self.cast(cast) {
            self.context.minds.assignment_mut(body.id).set_stance(stance);
        }
    }

    fn change_overrides(&mut self, cast: &ActiveMembers, change: &dyn Fn(&mut ScriptOverrides)) {
        for body in self.cast(cast) {
            self.context.minds.assignment_mut(body.id).change_overrides(change);
        }
    }

    fn write(&mut self, name: &Name, cast: &ActiveMembers, change: &dyn Fn(f32) -> f32) {
        let Some(&fact) = self.context.definitions.facts.get(name) else { return };
        for owner in owners(fact, self.members.iter().copied().filter(|id| cast.includes(*id))) {
            let old: f32 = self.names.facts.read(name, fact, owner);
            self.names.facts.write(name, fact, owner, change(old));
        }
        self.context.memo.forget();
    }

    fn change_status(&mut self, status: &Name, cast: &ActiveMembers, change: StatusChange) {
        for body in self.cast(cast) {
            self.names.status_changes.insert((body.id, status.clone()), change);
        }
        self.context.memo.forget();
    }

    fn say(&mut self, text: &Name, cast: &ActiveMembers) {
        let rng = &mut Pcg32::new(self.context.world.clock.now.into(), 0);
        let speaker: Option<Id> = self.cast(cast).choose(rng).map(|body| body.id);
        self.news.push(PendingEvent::Said(text.clone(), speaker));
    }

    fn spawn(&mut self, squad: &Name, count: u32, at: Option<Location>) {
        if count > 0 {
            self.news.push(PendingEvent::SpawnAsked(squad.clone(), count, at));
        }
    }

    fn raise(&mut self, signal: &Name, cast: &ActiveMembers) {
        let sender = self.cast(cast).next();
        self.names.raise(signal, sender.map(|body| body.at));
        self.news.push(PendingEvent::Signal(signal.clone(), sender.map(|body| body.id)));
    }

    fn signals_raised(&self) -> u64 {
        self.names.raised
    }

    fn abandon_tasks(&mut self) {
        for id in self.members {
            let mut assignment = self.context.minds.assignment_mut(*id);
            if assignment.task.is_some() {
                assignment.halt(self.context.world.rows[id.row()].at);
            }
        }
    }

    fn copy_assignments(&self) -> Vec<Assignment> {
        self.members.iter().map(|id| Assignment::clone(&self.assignment(*id))).collect()
    }

    fn restore_assignments(&mut self, assignments: Vec<Assignment>) {
        for (id, assignment) in self.members.iter().zip(assignments) {
            self.context.minds.assignment_mut(*id).restore(assignment);
        }
    }

    fn finished_members(&self) -> Vec<Id> {
        let has_finished = |id: &Id| {
            let assignment = self.assignment(*id);
            !assignment.has_work_left() && assignment.failure.is_none()
        };
        self.members.iter().copied().filter(has_finished).collect()
    }

    fn posts(&self) -> Vec<(Id, Location)> {
        let assignments = self.members.iter().map(|id| (*id, self.assignment(*id)));
        assignments.filter(|(_, it)| it.task.is_none()).map(|(id, it)| (id, it.post)).collect()
    }

    fn restore_posts(&mut self, posts: &[(Id, Location)]) {
        for &(id, post) in posts {
            if self.is_member(id) {
                self.context.minds.assignment_mut(id).settle(post);
            }
        }
    }

    fn healthiest(&self, cast: &ActiveMembers, count: usize) -> ActiveMembers {
        let mut bodies: Vec<&BodyState> = self.cast(cast).collect();
        sort_by_number(&mut bodies, |body| -body.health);
        let mut ids: Vec<Id> = bodies.iter().take(count).map(|body| body.id).collect();
        ids.sort_unstable();
        ActiveMembers(Some(ids.into()))
    }

    fn has_anyone(&self, cast: &ActiveMembers) -> bool {
        self.cast(cast).next().is_some()
    }
}

impl PartyRunner<'_, '_> {
    /// Whether a step that has yet to send anyone off has to wait for a later tick's budget.
    fn must_wait_for_slots(&self, step: &ActiveStep) -> bool {
        !step.has_assigned() && !self.may_search()
    }

    /// Finds a slot for each member. Returns whether `to` is within reach, or `None` if there is no ground at all.
    fn arrange(&mut self, to: Location, layout: SlotLayout, step: &ActiveStep) -> Option<bool> {
        let cast = step.cast();
        let bodies = self.cast(cast);
        let team = bodies.clone().next()?.team;
        // The slots are taken out of the runner, so that the search can ask the runner who is leaving.
        let mut slots: FormationSlots = std::mem::take(self.slots);
        let ScriptContext { world, minds, terrain, .. } = &*self.context;
        let is_leaving = &|id: Id| self.is_leaving(id, cast);
        let reserved = ReservedGround { reservations: self.reservations, world, minds, team, is_leaving };
        let reached: Option<bool> = slots.arrange(bodies, to, layout, &reserved, *terrain);
        self.context.charge(slots.work);
        *self.slots = slots;
        reached
    }

    /// Sends each member to the slot that was arranged for it. Unless the step `is_new`, the slots have only moved: members
    /// on their way just change course, and those who have given up are left alone.
    fn send_to_slots(&mut self, task: Task, watch: Option<Vec2>, is_new: bool) {
        for (id, point) in self.slots.assigned() {
            let mut assignment = self.context.minds.assignment_mut(id);
            if !is_new && assignment.failure == Some(Failure::Stuck) {
                continue;
            }
            if !is_new && assignment.task.is_some() {
                assignment.steer(point, task.pace);
            } else {
                assignment.assign(Some(Task { point, reserves: true, ..task }));
            }
            assignment.watch(watch);
            self.reservations.reserve(id, point);
        }
    }

    /// Sends a member as near to a point as it can get.
    fn send_toward(&mut self, body: &BodyState, point: Location, task: Task) {
        let ScriptContext { world, minds, terrain, .. } = &*self.context;
        let point = WayCosts::when_sent(world, minds, body, *terrain).standing_room(body.at, point);
        self.context.minds.assignment_mut(body.id).assign(point.map(|point| Task { point, ..task }));
    }
}
