//! What a creature has been told: its task, its stance and its post.

use super::goal_key::{Conduct, KindId, Source};
use super::perception::TickContext;
use super::world::{AbilityKey, BodyState, WorldState};
use crate::base::{Failure, Id, Location, TickClock, parameters};
use crate::script::{COMMANDED, ScriptOverrides, Stance};
use glam::Vec2;

parameters! {
    /// How a creature keeps to its post. Times are in seconds.
    const HOMING: HomingParameters {
        /// A creature that other bodies have kept from its post tries again after this long.
        retry_time: f32 = 10.0,
        /// A creature that is back at its post does not set off for it again for this long.
        rest_time: f32 = 1.0,
    }
}

/// A task fails once enemies or hazards have kept the creature from it for this many seconds, with no blow landing.
const STALEMATE_TIME: f32 = 60.0;

/// What has come of a tick on which an enemy or a hazard has kept a creature from its task.
#[derive(Clone, Copy)]
pub(super) enum Diversion {
    /// A blow has landed on the creature or on its enemy.
    Blows,
    /// The creature waits behind friends who fight. A crowd that only mills about seems to do so for a moment now and then.
    Waiting,
    Nothing,
}

/// What a task is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Subject {
    Place,
    Thing(Id),
    /// Whichever members of a hostile squad the creature knows of.
    Squad(u32),
}

/// A goal that was handed to a creature. A creature has at most one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Task {
    pub kind: KindId,
    pub subject: Subject,
    /// Where the subject is, or was last known to be.
    pub point: Location,
    /// The least and the greatest distance that the creature should keep from the point.
    pub band: Option<(f32, f32)>,
    pub priority: f32,
    /// Whether the task goes on when the creature has got within the band.
    pub lasting: bool,
    /// The fastest that the creature may go, to stay with a group.
    pub pace: f32,
    /// Whether the task travels and leaves room for reactions. Their leash is then measured from the way there.
    pub is_march: bool,
    /// Whether the point is a slot in a formation, which other orders leave free.
    pub reserves: bool,
    /// Whether the task stands for an action, which the game ends.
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
    /// The building that the creature is breaking, to get on with its task.
    pub breach: Option<Breach>,
    /// Whether the task has been assigned since the last tick.
    pub fresh: bool,
    /// Whether the task, the stance, the post or the overrides have changed since the last tick.
    pub has_changed: bool,
    /// The ticks for which enemies or hazards have kept the creature from its task, since the last blow.
    pub stalemate: u32,
    /// How the last task failed, if it did.
    pub failure: Option<Failure>,
    /// Where the creature belongs. On the way somewhere, the post slides along the route and never after a chase.
    pub post: Location,
    /// Where the creature last came to rest, which is beside its post if that was taken.
    pub rest: Location,
    /// Whether the creature is on its way back to its post.
    pub homing: bool,
    /// Having just got back, the creature puts up with being jostled until this tick.
    pub rests_until: u32,
    pub shut_out: Option<ShutOut>,
    /// What the creature looks toward when there is nothing else to look at.
    pub watch: Option<Vec2>,
    /// Whether the creature is to put down what it carries.
    pub drop: bool,
}

/// A building that bars the way of a creature's task, and that the creature attacks in the task's place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Breach {
    pub building: Id,
    /// The building's health and the terrain's revision, when the attack began.
    pub health: f32,
    pub revision: u64,
}

/// A creature that could not get back to its post tries again when the terrain is past this revision, or at this tick.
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
    /// How the top goal has ended, if it has.
    pub end: Option<Result<(), Failure>>,
}

/// What a creature's top goal was on a tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pursued {
    Task,
    WayHome,
    Other,
}

/// The changes that code outside a mind can make to its assignment.
pub(crate) struct AssignmentMut<'a>(pub(super) &'a mut Assignment);

impl Task {
    /// Whether a task of such a kind and priority is a march.
    pub fn marches(conduct: Conduct, priority: f32) -> bool {
        conduct.travels && priority < COMMANDED
    }

    #[inline]
    pub fn is_about_a_place(&self) -> bool {
        matches!(self.subject, Subject::Place)
    }

    pub fn is_commanded(&self) -> bool {
        self.priority >= COMMANDED
    }
}

impl AssignmentMut<'_> {
    /// Gives the creature a task, or takes its task away.
    pub fn assign(&mut self, task: Option<Task>) {
        self.0.task = task;
        self.0.breach = None;
        self.0.stalemate = 0;
        self.0.failure = None;
        self.0.fresh = task.is_some();
        self.0.has_changed = true;
        if task.is_some() {
            self.0.watch = None;
        }
    }

    /// Moves the point of the creature's task and sets its pace, without its having to set out anew.
    pub fn steer(&mut self, point: Location, pace: f32) {
        if let Some(task) = &mut self.0.task {
            task.point = point;
            task.pace = pace;
        }
    }

    /// Records that the creature has begun to use its task's ability, whose effects should be over by this tick.
    pub fn await_effects(&mut self, until: u32) {
        if let Some(task) = &mut self.0.task {
            task.effects_end = Some(until);
        }
    }

    /// Goes back to an earlier copy of the assignment. An order to drop items stands.
    pub fn restore(&mut self, earlier: Assignment) {
        *self.0 = Assignment { drop: self.0.drop, has_changed: true, ..earlier };
    }

    /// Takes the creature's task away, as if it had failed at it.
    pub fn fail(&mut self, why: Failure) {
        self.assign(None);
        self.0.failure = Some(why);
    }

    /// Takes the creature's task away, and makes a location its post.
    pub fn halt(&mut self, at: Location) {
        self.assign(None);
        self.settle(at);
    }

    /// Makes a location the creature's post.
    pub fn settle(&mut self, at: Location) {
        self.0.post = at;
        self.0.rest = at;
        self.0.homing = false;
        self.0.shut_out = None;
        self.0.has_changed = true;
    }

    pub fn watch(&mut self, point: Option<Vec2>) {
        self.0.watch = point;
    }

    pub fn set_stance(&mut self, stance: Stance) {
        self.0.stance = stance;
        self.0.has_changed = true;
    }

    pub fn change_overrides(&mut self, change: impl FnOnce(&mut ScriptOverrides)) {
        change(&mut self.0.overrides);
        self.0.has_changed = true;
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
        Self {
            stance: Stance::default(),
            overrides: ScriptOverrides::default(),
            task: None,
            breach: None,
            fresh: false,
            has_changed: false,
            stalemate: 0,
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

    #[inline]
    pub fn stance(&self) -> Stance {
        self.overrides.stance.unwrap_or(self.stance)
    }

    /// The one body or item that the creature's task is about, if it is about one.
    #[inline]
    pub fn subject(&self) -> Option<Id> {
        if let Subject::Thing(id) = self.task.as_ref()?.subject { Some(id) } else { None }
    }

    /// Whether the creature has a task, other than one whose ability it has already used.
    pub fn has_work_left(&self) -> bool {
        self.task.is_some_and(|task| task.effects_end.is_none())
    }

    /// Begins to break a building that the creature has `reached`, or stops once that has fallen or the ground has changed.
    /// An attack that has `failed` fails the task too, unless the building is being worn down.
    #[cold]
    pub(super) fn review_breach(
        &mut self,
        reached: Option<Id>,
        failed: Option<Failure>,
        at: Location,
        context: &TickContext,
    ) {
        let world: &WorldState = context.world;
        let revision: u64 = context.terrain_revision;
        let Some(breach) = self.breach else {
            let building: Option<&BodyState> = reached.and_then(|id| world.get(id)).filter(|_| self.task.is_some());
            self.breach = building.map(|it| Breach { building: it.id, health: it.health, revision });
            self.has_changed = true;
            return;
        };
        let health: Option<f32> = world.get(breach.building).map(|building| building.health);
        if failed.is_some() && health.is_some_and(|health| health >= breach.health) {
            AssignmentMut(self).halt(at);
            self.failure = Some(Failure::Unreachable);
        } else if failed.is_some() || health.is_none() || revision != breach.revision {
            self.breach = None;
            self.has_changed = true;
        }
    }

    /// Counts a tick on which an enemy or a hazard has kept the creature from its task. Returns whether that has ended the
    /// task.
    #[inline]
    pub(super) fn count_stalemate(&mut self, diversion: Diversion, at: Location, clock: TickClock) -> bool {
        self.stalemate = match diversion {
            Diversion::Blows => 0,
            Diversion::Waiting => self.stalemate.saturating_sub(1),
            Diversion::Nothing => self.stalemate.saturating_add(1),
        };
        let gives_up: bool =
            self.stalemate as f32 > STALEMATE_TIME * clock.rate && self.task.is_some_and(|task| !task.lasting);
        if gives_up {
            AssignmentMut(self).halt(at);
            self.failure = Some(Failure::Stuck);
        }
        gives_up
    }

    /// Keeps the task, the post and the resting place up to date, at the end of a tick. `revision` is the terrain's.
    #[inline]
    pub(super) fn review(&mut self, progress: &Progress, clock: TickClock, revision: u64) {
        self.fresh = false;
        self.has_changed = false;
        self.drop = false;
        self.carry_post(progress);
        let tries_again: bool = self.shut_out.take_if(|it| it.revision != revision || clock.now >= it.until).is_some();
        self.homing = tries_again || (progress.pursued == Pursued::WayHome && progress.end.is_none());
        match (progress.pursued, progress.end) {
            (Pursued::Task, Some(end)) => {
                AssignmentMut(self).halt(progress.at);
                self.failure = end.err();
            }
            (Pursued::WayHome, Some(end)) => {
                let until =
                    |why: Failure| if why == Failure::Stuck { clock.after(HOMING.retry_time) } else { u32::MAX };
                self.rest = progress.at;
                self.rests_until = clock.after(HOMING.rest_time);
                self.shut_out = end.err().map(|why| ShutOut { revision, until: until(why) });
            }
            (Pursued::Other, _) | (_, None) => {}
        }
    }

    /// Moves the post along with a task: behind a leader, along the way of a march, or else with the creature.
    #[inline]
    fn carry_post(&mut self, &Progress { pursued, at, subject, guide, .. }: &Progress) {
        let Some(task) = &mut self.task else { return };
        if let Some(subject) = subject {
            task.point = subject;
        }
        if task.is_march && !task.is_about_a_place() {
            self.post = task.point;
        } else if pursued == Pursued::Task && task.is_march {
            self.post = guide.map_or(self.post, |guide| at.with_xy(at.nearest_on(self.post, guide).xy));
        } else if pursued == Pursued::Task {
            self.post = at;
        }
        self.rest = self.post;
    }
}
