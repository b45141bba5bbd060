//! Stuck detection. A random walk always moves, so being stuck goes by ground gained.

use super::parameters::STUCK;
use crate::base::{Failure, Location, TickClock};
use crate::creature::perception::Situation;
use crate::creature::world::BodyState;
use glam::Vec2;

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
        self.advanced > 0 && clock.since(self.advanced) < STUCK.queue_moves
    }

    /// Whether the queue stands still behind friends who are fighting.
    pub fn is_behind_a_fight(self, clock: TickClock) -> bool {
        self.advanced > 0 && (STUCK.queue_moves..2.0 * STUCK.queue_moves).contains(&clock.since(self.advanced))
    }

    /// The `advanced` that a fighter tells its neighbours. It is recent enough that they do not give up, and too old to
    /// keep them from looking for a way round.
    #[inline]
    pub fn behind_a_fight(clock: TickClock) -> u32 {
        clock.now.saturating_sub(clock.ticks(STUCK.queue_moves) + 1)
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
    #[inline]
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
        let stride: f32 = (STUCK.stride_time * me.speed).min(STUCK.max_stride);
        let step: f32 = me.body.velocity.dot(toward) / clock.rate;
        self.count_headway(me, step, stride, queue);
        self.count_progress(me, step, stride, queue);
        if self.blocked_for >= STUCK.queue_is_blocked + f32::from(STUCK.max_attempts) * me.species.about_turn {
            return Err(Failure::Stuck);
        }
        if self.waited < 1.0 {
            return Ok(None);
        }

        self.note_setback(me.at.distance(destination));
        self.attempts = self.attempts.saturating_add(1);
        self.gained = 0.0;
        self.waited = 0.0;
        self.lost_ground = self.lost_ground.max(STUCK.detour_strides * stride);
        // A creature that is after a target has others to turn to, so it does not wait for a fight ahead to end.
        let waits_on: bool = me.top.target.is_none() && queue.is_behind_a_fight(clock);
        if self.attempts >= STUCK.max_attempts && !waits_on {
            return Err(Failure::Stuck);
        }
        Ok(Some(me.at.with_xy(me.at.xy + toward * (STUCK.jam_radius + me.radius()))))
    }

    /// `step` is the cells that the creature has gained on this tick.
    fn count_headway(&mut self, me: &Situation, step: f32, stride: f32, queue: Queue) {
        let clock: TickClock = me.world.clock;
        let alone: f32 = if queue.is_pressed { STUCK.patience_in_a_crush } else { me.species.def.character.patience };
        let patience: f32 =
            if queue.is_moving(clock) { STUCK.patience_in_a_queue } else { alone } + me.species.about_turn;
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
        self.lost_ground = (self.lost_ground - step).max(0.0).min(STUCK.max_lost_strides * stride);
        self.new_ground = (self.new_ground + past_the_best - STUCK.creeping * stride / clock.rate).max(0.0);
        self.blocked_for += clock.rate.recip();
        if self.new_ground >= STUCK.progress_strides * stride {
            self.new_ground = 0.0;
            self.advanced = clock.now;
        } else if queue.is_pressed && me.is_looking && clock.since(queue.advanced) > STUCK.queue_moves / 2.0 {
            // By the time that a friend has made progress out of a door, it is out of touch with the queue.
            self.advanced = self.advanced.max(latest_progress_near(me, STUCK.watched_strides * stride, queue.advanced));
        }
        // Everyone who has heard of the same last progress gives up on the same tick.
        let latest: u32 = self.advanced.max(queue.advanced);
        if latest > 0 {
            self.blocked_for = self.blocked_for.min((clock.since(latest) - STUCK.queue_moves).max(0.0));
        }
    }

    /// Counts a route that the creature cannot follow, and fails once there have been too many.
    pub(super) fn lose_route(&mut self, distance: f32) -> Result<(), Failure> {
        self.note_setback(distance);
        self.wrong_routes = self.wrong_routes.saturating_add(1);
        if self.wrong_routes < STUCK.max_wrong_routes { Ok(()) } else { Err(Failure::Unreachable) }
    }

    /// Uses up the retries, so that the next route that the creature cannot follow fails its goal.
    pub(super) fn use_up_retries(&mut self) {
        self.wrong_routes = STUCK.max_wrong_routes;
        self.stuck_at = 0.0;
    }

    fn note_setback(&mut self, distance: f32) {
        if (self.attempts, self.wrong_routes) == (0, 0) || distance < self.stuck_at - STUCK.jam_radius {
            self.attempts = 0;
            self.wrong_routes = 0;
            self.stuck_at = distance;
        }
    }
}

/// The last tick of progress among the friends that the creature could walk straight to, within `gap` cells of its edge.
/// It is `known` if none has later news.
fn latest_progress_near(me: &Situation, gap: f32, known: u32) -> u32 {
    let mut latest: u32 = known;
    me.for_each_neighbour(me.at.xy, me.radius() + gap, |other| {
        if other.public.advanced > latest && other.is_friend && me.can_step_to(other.at) {
            latest = other.public.advanced;
        }
    });
    latest
}

/// Whether the creature stands right behind a friend who is on a link, such as a lift that has yet to come. That wait
/// has a deadline of its own.
fn is_behind_a_link(me: &Situation) -> bool {
    if me.world.traversals.is_empty() || me.body.velocity.length() > STUCK.walking * me.speed {
        return false;
    }
    me.has_neighbour(me.at.xy, me.radius() + STUCK.behind_a_link, |other| {
        let other: &BodyState = &me.world.rows[other.id.row()];
        other.on_link && !me.is_enemy(other)
    })
}

#[cfg(test)]
mod tests {
    use crate::creature::testing::Scene;
    use crate::{Event, Order};

    /// The seconds until a creature whose body the game never moves gives its order up.
    fn seconds_until_stuck(character: &str) -> f32 {
        let mut scene = Scene::new(&format!(r#""ant": (character: ({character}))"#));
        let ant = scene.add("ant", 0, [5.0, 20.0]);
        scene.ai.order(&[ant], Order::move_to([35.0, 20.0])).unwrap();
        let ticks = (0..900).position(|_| {
            scene.tick();
            scene.ai.events().iter().any(|event| matches!(event, Event::Stuck { .. }))
        });
        ticks.unwrap() as f32 / 30.0
    }

    #[test]
    fn a_creature_that_gains_no_ground_tries_five_ways_with_its_own_patience() {
        assert!((10.0..12.0).contains(&seconds_until_stuck("")));
        assert!((2.5..4.0).contains(&seconds_until_stuck("patience: 0.5")));
    }
}
