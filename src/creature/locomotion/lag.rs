//! How far a body's velocity lags its intent, as under a character controller. It is learnt from what the game reports.
//!
//! Such a body still owes the distance that it was told to go and has not gone. That is its lag times the velocity that
//! it has gained, and it will coast as far again. So the walk steers the point that the body is coasting to.

use super::parameters::AVOIDANCE;
use crate::base::plane::between;
use crate::creature::perception::Situation;
use glam::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lag {
    pub seconds: f32,
    /// The body's velocity on the last tick.
    pub velocity: Vec2,
    /// The velocity that the body has lately gained, and the distance that it has lately fallen behind its intent.
    pub gained: Vec2,
    pub owed: Vec2,
}

impl Lag {
    /// Compares the last tick's intent with what the body did.
    #[inline]
    pub(in crate::creature) fn observe(&mut self, me: &Situation, intended: Vec2) {
        if me.body.velocity != intended || self.seconds > 0.0 {
            self.learn(me, intended);
        }
        self.velocity = me.body.velocity;
    }

    #[inline(never)]
    fn learn(&mut self, me: &Situation, intended: Vec2) {
        let velocity: Vec2 = me.body.velocity;
        let tick: f32 = me.world.clock.rate.recip();
        let rate: f32 = tick / (tick + AVOIDANCE.lag_memory);
        let top_speed: f32 = me.species.def.speed * me.body.total_speed_factor();
        // A body that is flung or carried off says nothing of how it answers.
        if velocity.length() >= 2.0 * top_speed || self.velocity.length() >= 2.0 * top_speed {
            self.gained = Vec2::ZERO;
            self.owed = Vec2::ZERO;
            return;
        }
        self.gained = (self.gained + velocity - self.velocity) * (1.0 - rate);
        self.owed = (self.owed + (intended - velocity) * tick) * (1.0 - rate);
        let weight = self.gained.length_squared()
            + (AVOIDANCE.slight_change * top_speed) * (AVOIDANCE.slight_change * top_speed);
        let error = (self.owed - self.gained * self.seconds).dot(self.gained) / weight;
        self.seconds = between(self.seconds + 3.0 * rate * error, 0.0, AVOIDANCE.max_lag);
        if self.seconds < tick / 100.0 && velocity == intended {
            *self = Self::default();
        }
    }

    /// Where the body would come to rest, if it were told to stop.
    #[inline]
    pub(in crate::creature) fn coasts_to(&self, me: &Situation) -> Vec2 {
        me.at.xy + me.body.velocity * self.seconds
    }
}
