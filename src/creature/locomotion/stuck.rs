//! Stuck detection, and hopeless chases. A random walk always moves, so both go by ground gained.

use crate::base::Failure;
use crate::creature::perception::{Contact, Situation};
use glam::Vec2;

/// A detour keeps this far from the jam that caused it.
pub(super) const JAM_RADIUS: f32 = 1.4;
/// Seconds without headway before it tries another way, and how many times as long it waits in a queue of friends.
const PATIENCE: f32 = 2.0;
const IN_A_QUEUE: u32 = 5;
const MAX_ATTEMPTS: u8 = 5;
/// Headway is this many seconds' walk, but no more than this many cells.
const HEADWAY_SECONDS: f32 = 0.25;
const MAX_HEADWAY: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Headway {
    /// Cells gained along the way since it last made headway.
    pub gained: f32,
    /// How long it has waited for more, in ticks of queueing.
    pub waited: u32,
    /// The other ways that it has tried.
    pub attempts: u8,
    /// The nearest that it has been to the destination when it got stuck.
    pub stuck_at: f32,
}

impl Headway {
    /// Stops counting the time that it has gone without headway.
    pub(super) fn forgive(&mut self) {
        (self.gained, self.waited) = (0.0, 0);
    }

    /// Counts one tick. Returns the jam to find a way round, if it is time for that, or that it is time to give up.
    pub(super) fn watch(
        &mut self,
        me: &Situation,
        destination: Vec2,
        guide: Vec2,
        queueing: bool,
    ) -> Result<Option<Vec2>, Failure> {
        let (clock, toward) = (me.snapshot.clock, (guide - me.at).normalize_or_zero());
        self.gained += me.body.velocity.dot(toward) / clock.rate;
        self.waited = self.waited.saturating_add(if queueing { 1 } else { IN_A_QUEUE });
        if self.gained >= (HEADWAY_SECONDS * me.speed).min(MAX_HEADWAY) {
            self.forgive();
        }
        if self.waited < clock.ticks(PATIENCE) * IN_A_QUEUE {
            return Ok(None);
        }
        let distance = me.at.distance(destination);
        if self.attempts == 0 || distance < self.stuck_at - JAM_RADIUS {
            (self.attempts, self.stuck_at) = (0, distance);
        }
        self.attempts = self.attempts.saturating_add(1);
        self.forgive();
        if self.attempts >= MAX_ATTEMPTS {
            return Err(Failure::Stuck);
        }
        Ok(Some(me.at + toward * (JAM_RADIUS + me.radius())))
    }
}

/// Notices a chase that gains no ground.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chase {
    /// For how long it has run since the gap last changed, and the least and the greatest gap in that time.
    pub ticks: u32,
    pub nearest: f32,
    pub farthest: f32,
}

impl Chase {
    /// Counts one tick of a straight run at a target that is out of range. One that pulls away is left to `give_up`,
    /// and one that lets it catch up keeps its interest.
    pub(super) fn is_hopeless(&mut self, me: &Situation, target: &Contact) -> bool {
        /// Once both run at over this share of its speed, so many seconds have to change the gap by so many cells.
        const SECONDS: f32 = 3.0;
        const RUNNING: f32 = 0.5;
        const CHANGE: f32 = 0.3;
        /// A little ground means nothing, unless the target is the slower of the two.
        const CHANGE_ON_THE_FASTER: f32 = 1.5;
        let change = if target.speed() >= me.speed { CHANGE_ON_THE_FASTER } else { CHANGE };
        (self.nearest, self.farthest) = (self.nearest.min(target.distance), self.farthest.max(target.distance));
        if self.ticks == 0 || self.farthest - self.nearest > change {
            *self = Self { ticks: 0, nearest: target.distance, farthest: target.distance };
        }
        let closing = me.body.velocity.dot((target.memory.at - me.at).normalize_or_zero());
        let has_begun = self.ticks > 0 || target.receding_from(me.at) > RUNNING * me.speed;
        self.ticks += u32::from(has_begun && closing > RUNNING * me.speed);
        self.ticks >= me.snapshot.clock.ticks(SECONDS)
    }
}
