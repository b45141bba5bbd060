//! Stuck detection, and hopeless chases. A random walk always moves, so both go by ground gained.

use crate::base::{Failure, Location, TickClock};
use crate::creature::perception::{Contact, Situation, is_friend};
use crate::creature::world::BodyState;
use glam::Vec2;

/// A detour keeps this far from the jam that caused it.
pub(super) const JAM_RADIUS: f32 = 1.4;
/// Seconds without headway before a creature tries another way: alone, pressed among friends, and in a queue that moves.
const PATIENCE: f32 = 2.0;
const IN_A_CRUSH: f32 = 7.0;
const IN_A_MOVING_QUEUE: f32 = 600.0;
/// A queue moves if anyone in it has made progress within this many seconds.
const QUEUE_MOVES: f32 = 3.0;
/// Everyone in a queue gives up when it has stood for this many seconds more.
const QUEUE_IS_BLOCKED: f32 = 13.0;
/// Without getting nearer, a creature tries this many other ways round a jam, and this many routes that it cannot follow.
const MAX_ATTEMPTS: u8 = 5;
const MAX_WRONG_ROUTES: u8 = 40;
/// A stride, the unit of headway and progress, is this many seconds' walk, but no more than this many cells.
const STRIDE_SECONDS: f32 = 0.25;
const MAX_STRIDE: f32 = 0.5;
/// This many strides of new ground are progress. The count falls by so many a second, so that creeping adds up to none.
const PROGRESS_STRIDES: f32 = 4.0;
const CREEPING: f32 = 0.5;
/// A creature in a standing queue looks this many strides around it for a friend who has got through.
const WATCHED_STRIDES: f32 = 6.0;
/// The strides at the start of a way round a jam that are not progress, since they may only lead to the same jam.
const DETOUR_STRIDES: f32 = 6.0;
/// However far a creature has been pushed back, it has to make up at most this many strides.
const MAX_LOST_STRIDES: f32 = 16.0;
/// A creature waits for a friend who is on a link within this many cells of its edge, unless it goes faster than this
/// share of its speed.
const BEHIND_A_LINK: f32 = 0.5;
const WALKING: f32 = 0.5;

/// What a creature knows of the friends right around it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Queue {
    /// The creature is hemmed in by friends who are on their way too.
    pub is_pressed: bool,
    /// The last tick on which any of them made progress, or 0. Each passes this on, so it reaches the back of any queue.
    pub advanced: u32,
}

impl Queue {
    pub fn is_moving(self, clock: TickClock) -> bool {
        self.advanced > 0 && clock.since(self.advanced) < QUEUE_MOVES
    }

    /// Whether the queue moves, or stands behind friends who are fighting.
    fn is_worth_waiting_in(self, clock: TickClock) -> bool {
        self.advanced > 0 && clock.since(self.advanced) < 2.0 * QUEUE_MOVES
    }

    /// The `advanced` that a fighter tells its neighbours. It is recent enough that they do not give up, and too old to
    /// keep them from looking for a way round.
    pub fn behind_a_fight(clock: TickClock) -> u32 {
        clock.now.saturating_sub(clock.ticks(QUEUE_MOVES) + 1)
    }
}

/// The stuck detector of one creature.
///
/// *Headway* is any stride toward the next point of the way, and a creature that makes none tries another way.
/// *Progress* is a brisk run of ground that the creature has not gained before. Only progress keeps a queue waiting,
/// because the members of a blocked crowd shuffle, and so make headway for ever.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StuckDetector {
    /// Cells gained along the way since the last headway.
    pub gained: f32,
    /// Cells by which the creature is behind the farthest that it has got along its way.
    pub lost_ground: f32,
    /// Cells by which the creature has lately got farther than ever, since the last progress.
    pub new_ground: f32,
    /// The last tick on which the creature made progress, or saw a friend ahead of it do so.
    pub advanced: u32,
    /// The share of its patience that the creature has used up since the last headway.
    pub waited: f32,
    /// Seconds for which neither the creature nor its queue has made progress.
    pub blocked_for: f32,
    /// Since the creature last got nearer: the other ways that it has tried, and the routes that it could not follow.
    pub attempts: u8,
    pub wrong_routes: u8,
    /// The nearest that the creature has been to its destination at such a setback.
    pub stuck_at: f32,
}

impl StuckDetector {
    /// Whether the creature has made progress on the last tick, as it does all the time while it waits its turn at a link.
    pub fn is_advancing(&self, clock: TickClock) -> bool {
        self.advanced > 0 && self.advanced + 1 >= clock.now
    }

    /// Stops counting the time without headway or progress, for a creature that has a reason to stand.
    pub(super) fn reset_wait(&mut self) {
        self.gained = 0.0;
        self.waited = 0.0;
        self.blocked_for = 0.0;
    }

    /// Counts one tick. Returns the jam to find a way round, if it is time for that, or that it is time to give up.
    pub(super) fn watch(
        &mut self,
        me: &Situation,
        destination: Location,
        guide: Vec2,
        queue: Queue,
    ) -> Result<Option<Location>, Failure> {
        let clock: TickClock = me.world.clock;
        if is_behind_a_link(me) {
            self.advanced = clock.now;
            self.reset_wait();
            return Ok(None);
        }
        let toward: Vec2 = (guide - me.at.xy).normalize_or_zero();
        let stride: f32 = (STRIDE_SECONDS * me.speed).min(MAX_STRIDE);
        let step: f32 = me.body.velocity.dot(toward) / clock.rate;
        self.count_headway(me, step, stride, queue);
        self.count_progress(me, step, stride, queue);
        if self.blocked_for >= QUEUE_IS_BLOCKED + f32::from(MAX_ATTEMPTS) * me.species.about_turn {
            return Err(Failure::Stuck);
        }
        if self.waited < 1.0 {
            return Ok(None);
        }

        self.note_setback(me.at.distance(destination));
        self.attempts = self.attempts.saturating_add(1);
        self.gained = 0.0;
        self.waited = 0.0;
        self.lost_ground = self.lost_ground.max(DETOUR_STRIDES * stride);
        // A creature that is after a target has others to turn to, so it does not wait for a fight ahead to end.
        let waits_on: bool = me.top.target.is_none() && queue.is_worth_waiting_in(clock) && !queue.is_moving(clock);
        if self.attempts >= MAX_ATTEMPTS && !waits_on {
            return Err(Failure::Stuck);
        }
        Ok(Some(me.at.with_xy(me.at.xy + toward * (JAM_RADIUS + me.radius()))))
    }

    /// `step` is the cells that the creature has gained on this tick.
    fn count_headway(&mut self, me: &Situation, step: f32, stride: f32, queue: Queue) {
        let clock: TickClock = me.world.clock;
        let alone: f32 = if queue.is_pressed { IN_A_CRUSH } else { PATIENCE };
        let patience: f32 = if queue.is_moving(clock) { IN_A_MOVING_QUEUE } else { alone } + me.species.about_turn;
        self.gained += step;
        self.waited += (patience * clock.rate).recip();
        if self.gained >= stride {
            self.gained = 0.0;
            self.waited = 0.0;
        }
    }

    fn count_progress(&mut self, me: &Situation, step: f32, stride: f32, queue: Queue) {
        let clock: TickClock = me.world.clock;
        let past_the_best: f32 = (step - self.lost_ground).max(0.0);
        self.lost_ground = (self.lost_ground - step).max(0.0).min(MAX_LOST_STRIDES * stride);
        self.new_ground = (self.new_ground + past_the_best - CREEPING * stride / clock.rate).max(0.0);
        self.blocked_for += clock.rate.recip();
        if self.new_ground >= PROGRESS_STRIDES * stride {
            self.new_ground = 0.0;
            self.advanced = clock.now;
        } else if queue.is_pressed && me.is_looking && clock.since(queue.advanced) > QUEUE_MOVES / 2.0 {
            // By the time that a friend has made progress out of a door, it is out of touch with the queue.
            self.advanced = self.advanced.max(latest_progress_near(me, WATCHED_STRIDES * stride, queue.advanced));
        }
        // Everyone who has heard of the same last progress gives up on the same tick.
        let latest: u32 = self.advanced.max(queue.advanced);
        if latest > 0 {
            self.blocked_for = self.blocked_for.min((clock.since(latest) - QUEUE_MOVES).max(0.0));
        }
    }

    /// Counts a route that it cannot follow, and fails once there have been too many.
    pub(super) fn lose_route(&mut self, distance: f32) -> Result<(), Failure> {
        self.note_setback(distance);
        self.wrong_routes = self.wrong_routes.saturating_add(1);
        if self.wrong_routes < MAX_WRONG_ROUTES { Ok(()) } else { Err(Failure::Unreachable) }
    }

    /// Has the next route that it loses be the last.
    pub(super) fn use_up_retries(&mut self) {
        (self.wrong_routes, self.stuck_at) = (MAX_WRONG_ROUTES, 0.0);
    }

    fn note_setback(&mut self, distance: f32) {
        if (self.attempts, self.wrong_routes) == (0, 0) || distance < self.stuck_at - JAM_RADIUS {
            (self.attempts, self.wrong_routes, self.stuck_at) = (0, 0, distance);
        }
    }
}

/// The last tick of progress among the friends that the creature could walk straight to, within `gap` cells of its edge.
/// It is `known` if none has later news.
fn latest_progress_near(me: &Situation, gap: f32, known: u32) -> u32 {
    let mut latest: u32 = known;
    me.for_each_body_near(me.at.xy, me.radius() + gap, |at, other| {
        if other.advanced > latest && is_friend(me, other) && me.can_step(me.at.xy, at) {
            latest = other.advanced;
        }
    });
    latest
}

/// Whether the creature stands right behind a friend who is on a link, such as a lift that has yet to come. That wait
/// has a deadline of its own.
fn is_behind_a_link(me: &Situation) -> bool {
    if me.world.traversals.is_empty() || me.body.velocity.length() > WALKING * me.speed {
        return false;
    }
    let mut is_behind: bool = false;
    me.for_each_body_near(me.at.xy, me.radius() + BEHIND_A_LINK, |_, other| {
        let other: &BodyState = &me.world.rows[other.id.row()];
        is_behind |= other.on_link && !me.is_enemy(other);
    });
    is_behind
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
        self.ticks >= me.world.clock.ticks(SECONDS)
    }
}
