//! The `Use` step: each member uses an ability once, and is done when the effects of that use are over.

use super::goals::{FoundTarget, TargetStatus};
use super::party::{NO_TARGET, PartyRunner};
use crate::base::Failure;
use crate::bestiary::Side;
use crate::creature::assignment::{Subject, Task};
use crate::creature::world::{BodyState, WorldState};
use crate::script::{ActiveMembers, ActiveStep, GoalStep, GoalTarget, StepOutcome, StepState};
use std::task::Poll;

impl PartyRunner<'_, '_> {
    /// Runs a `Use` step for one tick. `is_new` is true when the step starts or resumes.
    pub(super) fn use_ability(
        &mut self,
        goal: &GoalStep,
        task: Task,
        mut step: ActiveStep,
        is_new: bool,
    ) -> StepOutcome {
        let world: &WorldState = self.context.world;
        let cast: ActiveMembers = step.cast().clone();
        // The side on which a member would use the ability, if it has that ability.
        let side = |body: &BodyState| Some(world.species(body).find(task.ability?)?.def.target);
        if is_new {
            if self.cast(&cast).all(|body| side(body).is_none()) {
                return Poll::Ready(Err(Failure::Unable));
            }
            for body in self.cast(&cast) {
                self.context.minds.assignment_mut(body.id).assign(None);
            }
        }
        self.end_uses(&cast);
        let status: TargetStatus = self.target_status(goal, &mut step);
        if !is_new && !status.has_changed {
            return self.all_finished(&cast);
        }

        let has_yet_to_use = |body: &&BodyState| {
            let is_under_way = || self.assignment(body.id).has_work_left();
            side(body).is_some() && if is_new { !step.has_finished(body.id) } else { is_under_way() }
        };
        let users: Vec<&BodyState> = self.cast(&cast).filter(has_yet_to_use).collect();
        if users.is_empty() {
            return self.all_finished(&cast);
        }
        let is_for_itself = |body: &BodyState| {
            let names_nobody: bool = matches!(goal.target, GoalTarget::Enemy | GoalTarget::EnemyAmong(_));
            side(body).is_some_and(|side| side == Side::Own || (side == Side::Friend && names_nobody))
        };
        let found: Option<FoundTarget> = self.find_target(goal, status, &step);
        if is_new && found.is_none() && !users.iter().any(|body| is_for_itself(body)) {
            return NO_TARGET;
        }
        step.frame().state =
            StepState::Pursuing { target: found.and_then(|found| found.id), left: status.left, search: None };
        for body in users {
            if is_for_itself(body) || found.is_some_and(|found| found.id == Some(body.id)) {
                let task: Task = Task { subject: Subject::Place, point: body.at, ..task };
                self.context.minds.assignment_mut(body.id).assign(Some(task));
            } else if let Some(found) = found {
                let task: Task = Task { subject: self.subject_for(body, found, status), point: found.at, ..task };
                self.context.minds.assignment_mut(body.id).assign(Some(task));
            } else {
                self.context.minds.assignment_mut(body.id).fail(Failure::NoTarget);
            }
        }
        self.all_finished(&cast)
    }

    /// Ends the task of each member whose use has taken effect. The place where the member then stands becomes its post.
    fn end_uses(&mut self, cast: &ActiveMembers) {
        let world: &WorldState = self.context.world;
        for body in self.cast(cast) {
            let task: Option<Task> = self.assignment(body.id).task;
            let Some(Task { effects_end: Some(end), ability: Some(ability), .. }) = task else { continue };
            let dashes: bool = world.species(body).find(ability).is_some_and(|ability| ability.dash.is_some());
            // A dash can outlast its estimate. In a game without the rules, a body that is reported as stunned or moves
            // faster than it can walk is taken to be still dashing.
            let is_carried: bool =
                body.is_carried || body.is_reported_stunned || body.velocity.length() > self.top_speed(body);
            if world.clock.now >= end && !(dashes && is_carried) {
                self.context.minds.assignment_mut(body.id).halt(body.at);
            }
        }
    }
}
