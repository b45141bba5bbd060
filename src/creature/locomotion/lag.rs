//! How far a body's velocity lags its intent, as under a character controller. It is learnt from what the game reports.
//!
//! Such a body still owes the distance that it was told to go and has not gone. That is its lag times the velocity that
//! it has gained, and it will coast as far again. So the walk steers the point that the body is coasting to.

use crate::base::plane::between;
use crate::creature::perception::Situation;
use glam::Vec2;

/// In seconds: the longest lag that it allows for, and how long it takes to forget a change of velocity.
const MAX_LAG: f32 = 1.0;
const MEMORY: f32 = 0.4;
/// Changes below this share of its speed teach it little.
const SLIGHT: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lag {
    pub seconds: f32,
    /// The body's velocity on the last tick.
    pub velocity: Vec2,
    /// Of late: the velocity that it has gained, and the distance that it has fallen behind.
    pub gained: Vec2,
    pub owed: Vec2,
}

impl Lag {
    /// Compares the last tick's intent with what the body did.
    #[inline(always)]
    pub(in crate::creature) fn observe(&mut self, me: &Situation, intended: Vec2) {
        if me.body.velocity != intended || self.seconds > 0.0 {
            self.learn(me, intended);
        }
        self.velocity = me.body.velocity;
    }

    #[inline(never)]
    fn learn(&mut self, me: &Situation, intended: Vec2) {
        let (velocity, tick) = (me.body.velocity, me.world.clock.rate.recip());
        let (rate, top_speed) = (tick / (tick + MEMORY), me.species.def.speed * me.body.total_speed_factor());
        // A body that is flung or carried off says nothing of how it answers.
        if velocity.length() >= 2.0 * top_speed || self.velocity.length() >= 2.0 * top_speed {
            return (self.gained, self.owed) = (Vec2::ZERO, Vec2::ZERO);
        }
        self.gained = (self.gained + velocity - self.velocity) * (1.0 - rate);
        self.owed = (self.owed + (intended - velocity) * tick) * (1.0 - rate);
        let weight = self.gained.length_squared() + (SLIGHT * top_speed) * (SLIGHT * top_speed);
        let error = (self.owed - self.gained * self.seconds).dot(self.gained) / weight;
        self.seconds = between(self.seconds + 3.0 * rate * error, 0.0, MAX_LAG);
        if self.seconds < tick / 100.0 && velocity == intended {
            *self = Self::default();
        }
    }

    /// Where the body would come to rest, if it were told to stop.
    #[inline(always)]
    pub(in crate::creature) fn coasts_to(&self, me: &Situation) -> Vec2 {
        me.at.xy + me.body.velocity * self.seconds
    }
}
