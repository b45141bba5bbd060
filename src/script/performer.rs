//! What the interpreter asks of the group that runs a script.

use super::bindings::ParamBindings;
use super::conditions::ConditionEvaluator;
use super::execution::{ActiveMembers, RunningScript, ScriptFrame, ScriptOverrides};
use super::group::GroupKnowledge;
use super::syntax::{FormationStep, GoalStep, Stance};
use super::values::{ResolvedPositionQuery, ScriptValue};
use crate::base::{Failure, Id, Location, Name, Origin};
use std::task::Poll;

/// How a step that can fail stands after a tick.
pub(crate) type StepOutcome = Poll<Result<(), Failure>>;

/// What has become of a step or a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// A step has started.
    Started,
    /// A step has failed.
    Failed(Failure),
    /// A rule has fired.
    Fired,
}

/// What a step does to a status of its members.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StatusChange {
    /// Gives the status for so many seconds, or until it is removed.
    Apply(Option<f32>),
    Remove,
}

/// A group of creatures, which carries out the steps that act on the world. The interpreter runs all other steps
/// itself.
pub(crate) trait StepPerformer {
    /// A copy of what each member has been told: its task, post, stance and leash.
    type Assignments;

    /// A view of what the members know.
    fn observer(&self) -> impl GroupKnowledge;
    fn is_member(&self, id: Id) -> bool;
    /// Whether any member has looked around since it was added.
    fn has_looked(&self) -> bool;
    /// A group made of some of these members, which must be sorted.
    fn part<'p>(&'p mut self, members: &'p [Id]) -> impl StepPerformer;

    fn travel(&mut self, travel: &FormationStep, step: ActiveStep) -> StepOutcome;
    fn pursue(&mut self, goal: &GoalStep, step: ActiveStep) -> StepOutcome;
    fn wander(&mut self, around: &ScriptValue, radius: f32, every: f32, step: ActiveStep) -> StepOutcome;
    fn scatter(&mut self, distance: f32, step: ActiveStep) -> StepOutcome;
    fn hide(&mut self, near: &ScriptValue, from: &ScriptValue, step: ActiveStep) -> StepOutcome;
    /// Has each member perform an action of the game's, as the `Action` step asks.
    fn act(
        &mut self,
        action: &ScriptValue,
        place: Option<&ScriptValue>,
        priority: f32,
        step: ActiveStep,
    ) -> StepOutcome;

    /// Whether any of this tick's budget for searches is left.
    fn may_search(&self) -> bool;
    /// Answers a position query with the best free spots, at most one for each member of `cast`. It writes the range of
    /// the members' weapons into the query's `LineOfFire` criteria.
    fn find_spots(&mut self, question: &mut ResolvedPositionQuery, cast: &ActiveMembers) -> Vec<Location>;

    /// Records what has become of the step or the rule that is written at `origin`, for debuggers.
    fn report(&mut self, origin: &Option<Origin>, progress: Progress);
    /// Makes the place where each member stands its post.
    fn stop(&mut self, cast: &ActiveMembers);
    fn drop_items(&mut self, cast: &ActiveMembers);
    /// Sets a stance that outlasts the script.
    fn take_stance(&mut self, cast: &ActiveMembers, stance: Stance);
    fn change_overrides(&mut self, cast: &ActiveMembers, change: &dyn Fn(&mut ScriptOverrides));
    /// Replaces a fact's value by `change` of it. For an own fact, that is done for each member of `cast`.
    fn write(&mut self, fact: &Name, cast: &ActiveMembers, change: &dyn Fn(f32) -> f32);
    fn change_status(&mut self, status: &Name, cast: &ActiveMembers, change: StatusChange);
    fn say(&mut self, text: &Name, cast: &ActiveMembers);
    fn spawn(&mut self, squad: &Name, count: u32, at: Option<Location>);
    /// Raises a signal.
    fn raise(&mut self, signal: &Name, cast: &ActiveMembers);
    /// How many signals have been raised in all.
    fn signals_raised(&self) -> u64;

    /// Takes the members' tasks away, so that they stay where they are.
    fn abandon_tasks(&mut self);
    fn copy_assignments(&self) -> Self::Assignments;
    /// Undoes what the script has told the members since the copy was made, except to drop their items.
    fn restore_assignments(&mut self, assignments: Self::Assignments);
    /// The members who have nothing left to do for the present step and have not failed at it, sorted.
    fn finished_members(&self) -> Vec<Id>;
    /// The posts of the members that have no task.
    fn posts(&self) -> Vec<(Id, Location)>;
    fn restore_posts(&mut self, posts: &[(Id, Location)]);
    /// The `count` healthiest members of `cast`.
    fn healthiest(&self, cast: &ActiveMembers, count: usize) -> ActiveMembers;
    fn has_anyone(&self, cast: &ActiveMembers) -> bool;
}

/// The step that a performer is asked to carry out, on one tick.
pub(crate) struct ActiveStep<'a> {
    pub execution: &'a mut RunningScript,
    pub bindings: ParamBindings<'a>,
    pub(super) depth: usize,
    /// Where the named places that the step uses are now.
    pub(super) places: &'a [Location],
}

impl ActiveStep<'_> {
    /// Whether the step has to hand out its goals now, because it is new or resumes after a rule or a reload. Asking
    /// marks the goals as handed out, so this is true only once.
    pub fn start_assigning(&mut self) -> bool {
        if self.has_assigned() {
            return false;
        }
        self.execution.assigning_frame = Some(self.depth as u32);
        self.catch_up();
        true
    }

    /// How far the game has moved the step's named places since the members were last sent there, in cells.
    pub fn drift(&self) -> f32 {
        let before: &[Location] = &self.execution.frames[self.depth].places;
        if before.len() != self.places.len() {
            return f32::MAX;
        }
        before.iter().zip(self.places).map(|(before, now)| before.distance(*now)).fold(0.0, f32::max)
    }

    /// Records that the members have been sent to where the step's named places are now.
    pub fn catch_up(&mut self) {
        self.places.clone_into(&mut self.execution.frames[self.depth].places);
    }

    /// Whether a member had done its share of the step before an interruption, and so need not do it again.
    pub fn has_finished(&self, member: Id) -> bool {
        self.execution.frames[self.depth].finished.binary_search(&member).is_ok()
    }

    /// Whether the step has handed out its goals.
    pub fn has_assigned(&self) -> bool {
        self.execution.assigning_frame == Some(self.depth as u32)
    }

    pub fn frame(&mut self) -> &mut ScriptFrame {
        &mut self.execution.frames[self.depth]
    }

    /// The members whom the step applies to.
    pub fn cast(&self) -> &ActiveMembers {
        &self.execution.scope.cast
    }

    pub fn evaluator<O: GroupKnowledge>(&self, group: O) -> ConditionEvaluator<'_, O> {
        ConditionEvaluator::new(group, self.execution, self.bindings)
    }

    pub fn number(&self, value: &ScriptValue, group: impl GroupKnowledge) -> f32 {
        self.evaluator(group).number(value)
    }

    pub fn place(&self, value: &ScriptValue, group: impl GroupKnowledge) -> Option<Location> {
        self.evaluator(group).place(value)
    }

    /// Where a place is now, if it is one that the game has named.
    pub fn named_place(&self, value: &ScriptValue, group: impl GroupKnowledge) -> Option<Location> {
        self.evaluator(group).named_place(value)
    }
}
