//! The steps that hand every member one goal about one target, and wait for it to end.

use super::following::MAX_DRIFT;
use super::party::{NO_TARGET, PartyRunner};
use super::view::items;
use crate::base::{Failure, Id, Location};
use crate::creature::assignment::{Subject, Task};
use crate::creature::world::{AbilityKey, BodyState, WorldState};
use crate::creature::{Conduct, Relation};
use crate::script::{
    ActiveStep, COMMANDED, EnemyFilter, GoalDistance, GoalStep, GoalTarget, ParamBindings, ScriptValue,
    ScriptValueKind, StepOutcome, StepPerformer, StepState,
};
use std::task::Poll;

/// A member that has failed at a lasting goal, such as following, tries again this often, in seconds.
const RETRY_EVERY: f32 = 3.0;

/// What a step's goal is about just now: a creature, an item, or only a place.
#[derive(Clone, Copy)]
pub(super) struct FoundTarget {
    pub id: Option<Id>,
    pub at: Location,
}

/// What has become of a step's target since the step last handed out its goals.
#[derive(Clone, Copy)]
pub(super) struct TargetStatus {
    /// The number of the squad that the step is about, if it is about one.
    squad: Option<u32>,
    /// How many members the target squad has now.
    pub left: u32,
    /// The creature or item that the goals were handed out about.
    previous: Option<Id>,
    /// The previous target has died or been taken.
    is_gone: bool,
    /// The previous target is gone, or its squad has gained or lost a member.
    pub has_changed: bool,
}

impl PartyRunner<'_, '_> {
    /// Runs a goal step, such as `Attack` or `Follow`, for one tick.
    pub(super) fn assign_goal(&mut self, goal: &GoalStep, mut step: ActiveStep) -> StepOutcome {
        let world: &WorldState = self.context.world;
        let is_new: bool = step.start_assigning();
        let Some(kind) = self.context.kinds.find(&goal.kind.it) else { return Poll::Ready(Err(Failure::Unable)) };
        let conduct: Conduct = self.context.kinds.conduct(kind);
        let priority: f32 = step.number(&goal.priority, self.view()).min(COMMANDED);
        let task: Task = Task {
            band: band(&goal.distance, |value| step.number(value, self.view())),
            lasting: goal.lasting,
            ability: goal.ability.as_ref().map(|ability| AbilityKey::of(&ability.it)),
            ..self.task(kind, Location::default(), priority, &step)
        };
        let named: Option<&ScriptValueKind> = named_target(goal, step.bindings);
        if conduct.collects {
            return self.fetch(task, named, &step, is_new);
        }
        let has_jumped: bool = step.drift() > MAX_DRIFT;
        if let GoalTarget::Place(place) = &goal.target {
            self.follow_place(place, &mut step);
        }
        if task.ability.is_some() {
            return self.use_ability(goal, task, step, is_new);
        }

        let status: TargetStatus = self.target_status(goal, &mut step);
        let elapsed: u32 = step.frame().elapsed;
        let is_unchanged: bool = !is_new && !status.has_changed;
        let is_retrying: bool = goal.lasting && (elapsed + 1).is_multiple_of(world.clock.ticks(RETRY_EVERY).max(1));
        if is_unchanged && !is_retrying && !has_jumped {
            if let Some(target) = status.previous.filter(|_| conduct.fights) {
                let subject: Subject = status.squad.map_or(Subject::Thing(target), Subject::Squad);
                self.search(Task { subject, ..task }, &mut step);
            }
            return self.all_finished(step.cast());
        }

        let Some(found) = self.find_target(goal, status, &step) else {
            // A step that fights, flees or follows a target has succeeded once that target is gone.
            let outlived: bool = (elapsed > 0 || named.is_some()) && (goal.lasting || conduct.is_combat());
            return if outlived { Poll::Ready(Ok(())) } else { NO_TARGET };
        };
        step.frame().state = StepState::Pursuing { target: found.id, left: status.left, search: None };
        for body in self.cast(step.cast()) {
            let task: Task = Task { subject: self.subject_for(body, found, status), point: found.at, ..task };
            let mut assignment = self.context.minds.assignment_mut(body.id);
            if !is_unchanged || assignment.task.is_none() {
                assignment.assign((found.id != Some(body.id)).then_some(task));
            }
        }
        Poll::Pending
    }

    /// Compares a step's target with what it was when the step last handed out its goals.
    pub(super) fn target_status(&self, goal: &GoalStep, step: &mut ActiveStep) -> TargetStatus {
        let squad: Option<(u32, &[Id])> = self.target_squad(goal, step.bindings);
        let left: u32 = squad.map_or(0, |(_, members)| members.len() as u32);
        let (previous, left_before) =
            if let StepState::Pursuing { target, left, .. } = step.frame().state { (target, left) } else { (None, 0) };
        let is_gone: bool = previous.is_some_and(|target| self.context.world.get(target).is_none());
        let has_changed: bool = is_gone || left != left_before;
        TargetStatus { squad: squad.map(|(number, _)| number), left, previous, is_gone, has_changed }
    }

    /// Picks the step's target. Of a squad or of several items, that is the one nearest to the middle of the party.
    pub(super) fn find_target(&self, goal: &GoalStep, status: TargetStatus, step: &ActiveStep) -> Option<FoundTarget> {
        let world: &WorldState = self.context.world;
        let named: Option<&ScriptValueKind> = named_target(goal, step.bindings);
        let enemy = |filter: &EnemyFilter| {
            step.evaluator(self.view()).enemy(filter).map(|enemy| FoundTarget { id: Some(enemy.id), at: enemy.at })
        };
        match (&goal.target, named, self.target_squad(goal, step.bindings)) {
            (GoalTarget::Place(place), ..) => step.place(place, self.view()).map(|at| FoundTarget { id: None, at }),
            (_, Some(ScriptValueKind::Id(id)), _) => world.get(*id).map(FoundTarget::of),
            (_, _, Some((_, members))) => self.nearest_of_squad(members),
            _ if status.is_gone && !goal.lasting => None,
            (GoalTarget::Enemy, ..) => enemy(&EnemyFilter::default()),
            (GoalTarget::EnemyAmong(filter), ..) => enemy(filter),
            (GoalTarget::Squad(_) | GoalTarget::Item(_), ..) => self.nearest(items(world, named)),
        }
    }

    /// What a member's task is about. Against a hostile squad, the member picks its own target.
    pub(super) fn subject_for(&self, member: &BodyState, found: FoundTarget, status: TargetStatus) -> Subject {
        let world: &WorldState = self.context.world;
        let is_hostile = |id: Id| world.relation(member.team, world.rows[id.row()].team) == Relation::Enemy;
        match (found.id, status.squad) {
            (Some(target), Some(number)) if is_hostile(target) => Subject::Squad(number),
            (Some(target), _) => Subject::Thing(target),
            (None, _) => Subject::Place,
        }
    }

    /// The number and the members of the named squad that a step is about.
    fn target_squad(&self, goal: &GoalStep, bindings: ParamBindings) -> Option<(u32, &[Id])> {
        let GoalTarget::Squad(squad) = &goal.target else { return None };
        self.names.squad(bindings.name(squad)?)
    }

    /// The member of another squad that is nearest to the party. Of a squad that is far larger than the party, only an
    /// even sample is measured, because there may be as many such parties as the squad has members.
    fn nearest_of_squad(&self, squad: &[Id]) -> Option<FoundTarget> {
        const MEASURED_PER_MEMBER: usize = 32;
        let nearest = |stride: usize| {
            let others = squad.iter().step_by(stride).filter(|id| !self.is_member(**id));
            self.nearest(others.filter_map(|id| self.context.world.get(*id)))
        };
        let stride: usize = 1 + squad.len() / (1 + MEASURED_PER_MEMBER * self.members.len());
        nearest(stride).or_else(|| nearest(1))
    }

    /// The thing that is nearest to the middle of the party.
    fn nearest<'a>(&self, things: impl Iterator<Item = &'a BodyState>) -> Option<FoundTarget> {
        let centre: Location = self.view().centre();
        things.min_by(|a, b| a.at.distance(centre).total_cmp(&b.at.distance(centre))).map(FoundTarget::of)
    }
}

impl FoundTarget {
    fn of(thing: &BodyState) -> Self {
        Self { id: Some(thing.id), at: thing.at }
    }
}

/// The name or id of the squad or item that a step is about.
fn named_target<'a>(goal: &'a GoalStep, bindings: ParamBindings<'a>) -> Option<&'a ScriptValueKind> {
    match &goal.target {
        GoalTarget::Squad(value) | GoalTarget::Item(value) => bindings.datum(value),
        GoalTarget::Enemy | GoalTarget::EnemyAmong(_) | GoalTarget::Place(_) => None,
    }
}

/// The least and the greatest distance from its target that a step allows.
fn band(distance: &GoalDistance, number: impl Fn(&ScriptValue) -> f32) -> Option<(f32, f32)> {
    match distance {
        GoalDistance::Any => None,
        GoalDistance::Within(far) => Some((0.0, number(far))),
        GoalDistance::Beyond(near) => Some((number(near), f32::MAX)),
        GoalDistance::About(distance, tolerance) => {
            let distance: f32 = number(distance);
            let tolerance: f32 = number(tolerance);
            Some(((distance - tolerance).max(0.0), distance + tolerance))
        }
    }
}
