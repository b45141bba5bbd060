//! What the interpreter asks of the group that runs a script.

use super::bindings::Bindings;
use super::conditions::{Evaluator, Observer};
use super::execution::{Cast, Execution, Frame, Overrides};
use super::syntax::{GoalStep, Stance, Travel};
use super::values::{Question, Value};
use crate::base::{Failure, Id, Location, Name, Origin};
use std::task::Poll;

/// How a step that can fail stands after a tick.
pub(crate) type Outcome = Poll<Result<(), Failure>>;

/// A group of creatures. It carries out the steps that act on the world, and the interpreter does all the others.
pub(crate) trait Performer {
    fn observer(&self) -> impl Observer;
    fn is_member(&self, id: Id) -> bool;
    /// Some of its members, sorted, as a group.
    fn part<'p>(&'p mut self, members: &'p [Id]) -> impl Performer;

    fn travel(&mut self, travel: &Travel, step: ActiveStep) -> Outcome;
    fn pursue(&mut self, goal: &GoalStep, step: ActiveStep) -> Outcome;
    fn wander(&mut self, around: &Value, radius: f32, every: f32, step: ActiveStep) -> Outcome;
    fn scatter(&mut self, distance: f32, step: ActiveStep) -> Outcome;
    fn hide(&mut self, near: &Value, from: &Value, step: ActiveStep) -> Outcome;
    fn act(&mut self, action: &Value, place: Option<&Value>, priority: f32, step: ActiveStep) -> Outcome;

    /// Whether any of this tick's budget for searches is left.
    fn may_search(&self) -> bool;
    /// The best free spots, at most one for each of a cast. It adds the range of their weapons to the question.
    fn find_spots(&mut self, question: &mut Question, cast: &Cast) -> Vec<Location>;

    /// A step that was written there starts.
    fn note_start(&mut self, origin: &Origin);
    /// Makes the place where each stands its post.
    fn stop(&mut self, cast: &Cast);
    fn drop_items(&mut self, cast: &Cast);
    /// Sets a stance that outlasts the script.
    fn take_stance(&mut self, cast: &Cast, stance: Stance);
    fn change_overrides(&mut self, cast: &Cast, change: &dyn Fn(&mut Overrides));
    fn write(&mut self, fact: &Name, cast: &Cast, change: &dyn Fn(f32) -> f32);
    fn say(&mut self, text: &Name, cast: &Cast);
    fn spawn(&mut self, squad: &Name, count: u32, at: Option<Location>);
    fn raise(&mut self, signal: &Name, cast: &Cast);
    /// How many signals have been raised in all.
    fn signals_raised(&self) -> u64;

    /// Takes the members' tasks away, so that they stay where they are.
    fn abandon_tasks(&mut self);
    /// The posts of the members that have no task.
    fn posts(&self) -> Vec<(Id, Location)>;
    fn restore_posts(&mut self, posts: &[(Id, Location)]);
    /// So many of the healthiest of a cast.
    fn fittest(&self, cast: &Cast, count: usize) -> Cast;
    fn has_anyone(&self, cast: &Cast) -> bool;
}

/// The step that a performer is asked to carry out, on one tick.
pub(crate) struct ActiveStep<'a> {
    pub execution: &'a mut Execution,
    pub bindings: Bindings<'a>,
    pub(super) depth: usize,
}

impl ActiveStep<'_> {
    /// Whether it has to hand out its goals: it is new, or resumes after a rule or a reload. It is true only once.
    pub fn must_deal(&mut self) -> bool {
        self.execution.dealer.replace(self.depth as u32) != Some(self.depth as u32)
    }

    /// Whether its goals are out.
    pub fn has_dealt(&self) -> bool {
        self.execution.dealer == Some(self.depth as u32)
    }

    pub fn frame(&mut self) -> &mut Frame {
        &mut self.execution.frames[self.depth]
    }

    pub fn cast(&self) -> &Cast {
        &self.execution.scope.cast
    }

    pub fn evaluator<O: Observer>(&self, group: O) -> Evaluator<'_, O> {
        Evaluator::new(group, self.execution, self.bindings)
    }

    pub fn place(&self, value: &Value, group: impl Observer) -> Option<Location> {
        self.evaluator(group).place(value)
    }
}
