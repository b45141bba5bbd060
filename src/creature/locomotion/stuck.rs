//! Stuck detection, and hopeless chases. A random walk always moves, so both go by ground gained.

use crate::base::{Clock, Failure, Location};
use crate::creature::perception::{Contact, Situation};
use glam::Vec2;

/// A detour keeps this far from the jam that caused it.
pub(super) const JAM_RADIUS: f32 = 1.4;
/// Seconds without headway before it tries another way: alone, pressed among friends, and in a queue that moves.
const PATIENCE: f32 = 2.0;
const IN_A_CRUSH: f32 = 10.0;
const IN_A_MOVING_QUEUE: f32 = 600.0;
/// A queue moves if anyone in it has made headway within this many seconds.
const QUEUE_MOVES: f32 = 3.0;
/// Without getting nearer, it tries this many other ways round a jam, and this many routes that it cannot follow.
const MAX_ATTEMPTS: u8 = 5;
const MAX_WRONG_ROUTES: u8 = 40;
/// Headway is this many seconds' walk, but no more than this many cells.
const HEADWAY_SECONDS: f32 = 0.25;
const MAX_HEADWAY: f32 = 0.5;

/// What a creature feels of the friends right around it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Queue {
    /// It is hemmed in by some who are on their way too.
    pub is_pressed: bool,
    /// The last tick on which any made headway, or 0. Each passes this on, so it reaches the back of any queue.
    pub advanced: u32,
}

impl Queue {
    pub fn is_moving(self, clock: Clock) -> bool {
        self.advanced > 0 && clock.since(self.advanced) < QUEUE_MOVES
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Headway {
    /// Cells gained along the way since it last made headway, and the tick on which it did.
    pub gained: f32,
    pub advanced: u32,
    /// The share of its patience that it has used up since.
    pub waited: f32,
    /// Since it last got nearer: the other ways that it has tried, and the routes that it could not follow.
    pub attempts: u8,
    pub wrong_routes: u8,
    /// The nearest that it has been to the destination at such a setback.
    pub stuck_at: f32,
}

impl Headway {
    /// Stops counting the time that it has gone without headway.
    pub(super) fn forgive(&mut self) {
        (self.gained, self.waited) = (0.0, 0.0);
    }

    /// Counts one tick. Returns the jam to find a way round, if it is time for that, or that it is time to give up.
    pub(super) fn watch(
        &mut self,
        me: &Situation,
        destination: Location,
        guide: Vec2,
        queue: Queue,
    ) -> Result<Option<Location>, Failure> {
        let (clock, toward) = (me.snapshot.clock, (guide - me.at.xy).normalize_or_zero());
        let alone = if queue.is_pressed { IN_A_CRUSH } else { PATIENCE };
        let patience = if queue.is_moving(clock) { IN_A_MOVING_QUEUE } else { alone } + me.species.about_turn;
        self.gained += me.body.velocity.dot(toward) / clock.rate;
        self.waited += (patience * clock.rate).recip();
        if self.gained >= (HEADWAY_SECONDS * me.speed).min(MAX_HEADWAY) {
            self.advanced = clock.now;
            self.forgive();
        }
        if self.waited < 1.0 {
            return Ok(None);
        }
        self.note_setback(me.at.distance(destination));
        self.attempts = self.attempts.saturating_add(1);
        self.forgive();
        if self.attempts >= MAX_ATTEMPTS {
            return Err(Failure::Stuck);
        }
        Ok(Some(me.at.with_xy(me.at.xy + toward * (JAM_RADIUS + me.radius()))))
    }

    /// Counts a route that it cannot follow, and fails once there have been too many.
    pub(super) fn lose_route(&mut self, distance: f32) -> Result<(), Failure> {
        self.note_setback(distance);
        self.wrong_routes = self.wrong_routes.saturating_add(1);
        if self.wrong_routes < MAX_WRONG_ROUTES { Ok(()) } else { Err(Failure::Unreachable) }
    }

    /// Has the next route that it loses be the last.
    pub(super) fn despair(&mut self) {
        (self.wrong_routes, self.stuck_at) = (MAX_WRONG_ROUTES, 0.0);
    }

    fn note_setback(&mut self, distance: f32) {
        if (self.attempts, self.wrong_routes) == (0, 0) || distance < self.stuck_at - JAM_RADIUS {
            (self.attempts, self.wrong_routes, self.stuck_at) = (0, 0, distance);
        }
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
        let closing = me.body.velocity.dot((target.memory.at.xy - me.at.xy).normalize_or_zero());
        let has_begun = self.ticks > 0 || target.receding_from(me.at.xy) > RUNNING * me.speed;
        self.ticks += u32::from(has_begun && closing > RUNNING * me.speed);
        self.ticks >= me.snapshot.clock.ticks(SECONDS)
    }
}
