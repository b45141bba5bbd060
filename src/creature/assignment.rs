//! What a creature has been told: its task, stance, post and leash.

use super::goal_key::{Conduct, KindId, Source};
use super::world::AbilityKey;
use crate::base::{Failure, Id, Location, TickClock};
use crate::script::{COMMANDED, Leash, ScriptOverrides, Stance};
use glam::Vec2;

/// Kept from its post by other bodies, it tries again after this many seconds.
const RETRY_HOME: f32 = 10.0;
/// Back at its post, it does not set off for it again for this many seconds.
const RESTS_FOR: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Subject {
    Place,
    Thing(Id),
    /// Whichever members of a hostile squad the creature knows of.
    Squad(u32),
}

/// A goal that was handed to a creature. It has at most one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Task {
    pub kind: KindId,
    pub subject: Subject,
    /// Where the subject is, or was last known to be.
    pub point: Location,
    /// The nearest and farthest that it should be from the point.
    pub band: Option<(f32, f32)>,
    pub priority: f32,
    /// Being within the band does not end it.
    pub lasting: bool,
    /// The fastest that it may go, to stay with a group.
    pub pace: f32,
    /// It travels, and leaves room for reactions, whose leash is therefore measured from the way there.
    pub is_march: bool,
    /// The point is its slot, which other orders leave free.
    pub reserves: bool,
    /// It stands for an action, which the game ends.
    pub is_action: bool,
    pub source: Source,
    /// Creatures with the same number go the same way, and the lower number has right of way.
    pub convoy: u32,
    /// The ability that the creature is to use once.
    pub ability: Option<AbilityKey>,
    /// Once the creature has begun to use the ability: the tick by which its effects should be over.
    pub effects_end: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub stance: Stance,
    pub overrides: ScriptOverrides,
    pub task: Option<Task>,
    /// The task has changed since the last tick.
    pub fresh: bool,
    /// How the last task failed, if it did.
    pub failure: Option<Failure>,
    /// Where it belongs. On the way somewhere, this slides along the route and never after a chase.
    pub post: Location,
    /// Where it last came to rest, which is beside its post if that was taken.
    pub rest: Location,
    /// It is on its way back to its post.
    pub homing: bool,
    /// Having just got back, it puts up with being jostled until this tick.
    pub rests_until: u32,
    pub shut_out: Option<ShutOut>,
    /// What it looks toward when there is nothing else to look at.
    pub watch: Option<Vec2>,
    /// It is to put down what it carries.
    pub drop: bool,
}

/// It could not get back to its post, and tries again when the terrain is past this revision, or at this tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShutOut {
    pub revision: u64,
    pub until: u32,
}

/// What a tick has shown about a creature's assignment.
pub(super) struct Progress {
    pub pursued: Pursued,
    pub at: Location,
    /// Where the task's subject is now known to be.
    pub subject: Option<Location>,
    /// The point that the way leads to next.
    pub guide: Option<Location>,
    pub end: Option<Result<(), Failure>>,
}

/// What its top goal was.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pursued {
    Task,
    WayHome,
    Other,
}

/// All that those outside a mind can do to its assignment.
pub(crate) struct AssignmentMut<'a>(pub(super) &'a mut Assignment);

impl Task {
    /// Whether a task of such a kind and priority is a march.
    pub fn marches(conduct: Conduct, priority: f32) -> bool {
        conduct.travels && priority < COMMANDED
    }

    #[inline]
    pub fn is_about_a_place(&self) -> bool {
        self.subject == Subject::Place
    }

    pub fn is_commanded(&self) -> bool {
        self.priority >= COMMANDED
    }
}

impl AssignmentMut<'_> {
    /// Gives it a task, or takes its task away.
    pub fn assign(&mut self, task: Option<Task>) {
        (self.0.task, self.0.failure, self.0.fresh) = (task, None, task.is_some());
        if task.is_some() {
            self.0.watch = None;
        }
    }

    /// Moves the point of its task and sets its pace, without its having to set out anew.
    pub fn steer(&mut self, point: Location, pace: f32) {
        self.0.task.iter_mut().for_each(|task| (task.point, task.pace) = (point, pace));
    }

    /// Records that the creature has begun to use its task's ability, whose effects should be over by this tick.
    pub fn await_effects(&mut self, until: u32) {
        if let Some(task) = &mut self.0.task {
            task.effects_end = Some(until);
        }
    }

    /// Goes back to an earlier copy of the assignment. An order to drop items stands.
    pub fn restore(&mut self, earlier: Assignment) {
        *self.0 = Assignment { drop: self.0.drop, ..earlier };
    }

    /// Takes its task away as if it had failed at it.
    pub fn fail(&mut self, why: Failure) {
        self.assign(None);
        self.0.failure = Some(why);
    }

    /// Takes its task away, and makes this its post.
    pub fn halt(&mut self, at: Location) {
        self.assign(None);
        self.settle(at);
    }

    /// Makes this its post.
    pub fn settle(&mut self, at: Location) {
        (self.0.post, self.0.rest, self.0.homing, self.0.shut_out) = (at, at, false, None);
    }

    pub fn watch(&mut self, point: Option<Vec2>) {
        self.0.watch = point;
    }

    pub fn set_stance(&mut self, stance: Stance) {
        self.0.stance = stance;
    }

    pub fn change_overrides(&mut self, change: impl FnOnce(&mut ScriptOverrides)) {
        change(&mut self.0.overrides);
    }

    pub fn drop_items(&mut self, drop: bool) {
        self.0.drop = drop;
    }
}

impl std::ops::Deref for AssignmentMut<'_> {
    type Target = Assignment;

    fn deref(&self) -> &Assignment {
        self.0
    }
}

impl Assignment {
    pub fn new(post: Location) -> Self {
        let (stance, overrides) = Default::default();
        Self {
            stance,
            overrides,
            task: None,
            fresh: false,
            failure: None,
            post,
            rest: post,
            homing: false,
            rests_until: 0,
            shut_out: None,
            watch: None,
            drop: false,
        }
    }

    pub fn stance(&self) -> Stance {
        self.overrides.stance.unwrap_or(self.stance)
    }

    /// Whether the creature has a task, other than one whose ability it has already used.
    pub fn has_work_left(&self) -> bool {
        self.task.is_some_and(|task| task.effects_end.is_none())
    }

    /// Keeps the task, the post and the resting place up to date, at the end of a tick.
    #[inline]
    pub(super) fn review(&mut self, progress: &Progress, clock: TickClock, revision: impl Fn() -> u64) {
        let Progress { pursued, at, end, .. } = *progress;
        (self.fresh, self.drop) = (false, false);
        self.carry_post(progress);
        let may_retry = |shut_out: &mut ShutOut| shut_out.revision != revision() || clock.now >= shut_out.until;
        self.homing = self.shut_out.take_if(may_retry).is_some() || (pursued == Pursued::WayHome && end.is_none());
        match (pursued, end) {
            (Pursued::Task, Some(end)) => {
                AssignmentMut(self).halt(at);
                self.failure = end.err();
            }
            (Pursued::WayHome, Some(end)) => {
                let until = |why: Failure| if why == Failure::Stuck { clock.after(RETRY_HOME) } else { u32::MAX };
                (self.rest, self.rests_until) = (at, clock.after(RESTS_FOR));
                self.shut_out = end.err().map(|why| ShutOut { revision: revision(), until: until(why) });
            }
            (Pursued::Other, _) | (_, None) => {}
        }
    }

    /// The post goes along with a task: behind a leader, along the way of a march, or else with the creature.
    #[inline]
    fn carry_post(&mut self, &Progress { pursued, at, subject, guide, .. }: &Progress) {
        let Some(task) = &mut self.task else { return };
        task.point = subject.unwrap_or(task.point);
        if task.is_march && !task.is_about_a_place() {
            self.post = task.point;
        } else if pursued == Pursued::Task && task.is_march {
            self.post = guide.map_or(self.post, |guide| at.with_xy(at.nearest_on(self.post, guide).xy));
        } else if pursued == Pursued::Task {
            self.post = at;
        }
        self.rest = self.post;
    }

    /// How far it may go from its anchor to chase or fetch.
    pub fn leash_radius(&self, sight: f32) -> Option<f32> {
        let by_stance = || (self.stance() != Stance::Aggressive).then_some(sight);
        self.overrides.leash.as_ref().map(|leash| leash.radius).or_else(by_stance)
    }

    /// The point nearest to `point` that the leash is tied to.
    pub fn anchor(&self, point: Location) -> Location {
        let Some(Leash { around: Some(around), radius }) = &self.overrides.leash else { return self.post };
        let (Some(first), Some(last)) = (around.first(), around.last()) else { return self.post };
        let nearer = |to: Location, a: Location, b: Location| {
            if a.distance_squared(to) <= b.distance_squared(to) { a } else { b }
        };
        let on_loop = |to: Location| {
            let closing = to.nearest_on(*last, *first);
            around.windows(2).fold(closing, |best, edge| nearer(to, best, to.nearest_on(edge[0], edge[1])))
        };
        // Walls can take a route far from the straight lines between its stops, and the leash has to go with it.
        let strayed =
            self.task.is_some_and(|task| task.is_march) && on_loop(self.post).distance(self.post) > radius / 2.0;
        if strayed { nearer(point, on_loop(point), self.post) } else { on_loop(point) }
    }
}
