//! Lends the index of bodies to a game, for its own hit tests and for the bodies that it moves itself.

use super::Ai;
use crate::base::{Error, Id};
use crate::creature::world::{BodyState, WorldState};
use glam::Vec2;

impl Ai {
    /// Visits the creatures and actors whose bodies reached into a circle when the last tick began, on every floor and
    /// in a fixed order. A game can use this to find what its shots hit, and keep no spatial index of its own. Call it
    /// right after [`tick`](Self::tick): it still visits bodies that have been removed since, and after a load it uses
    /// the bodies' present positions.
    #[inline]
    pub fn for_each_near(&self, centre: impl Into<[f32; 2]>, radius: f32, visit: impl FnMut(Id)) {
        self.world.indexes.bodies.for_each_near(centre.into().into(), radius, visit);
    }

    /// Limits a velocity so that a body closes at most half of its gap to any other in a tick, as creatures do by themselves.
    /// `along_walls` limits a velocity by the game's own walls. It is asked twice, because each limit can upset the other.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn keep_clear(
        &self,
        id: Id,
        velocity: impl Into<[f32; 2]>,
        along_walls: impl Fn([f32; 2]) -> [f32; 2],
    ) -> Result<[f32; 2], Error> {
        const ROUNDING: f32 = 1e-3;
        let body: &BodyState = self.body(id)?;
        let world: &WorldState = &self.world;
        let radius: f32 = world.radius_of(body);
        let rate: f32 = world.clock.rate;
        let mut velocity: Vec2 = velocity.into().into();
        let reach: f32 = radius + 2.0 * velocity.length() / rate;
        for is_sliding in [true, false] {
            world.for_each_near(body.at.xy, reach, |other| {
                let (toward, distance) = (other.at.xy - body.at.xy).normalize_and_length();
                let limit: f32 = (distance - radius - world.radius_of(other)).max(0.0) * rate / 2.0;
                let closing: f32 = velocity.dot(toward);
                let is_in_the_way = || body.gap_to(other, other.at) == 0.0 && !world.steps_over(body, other);
                if other.id != id && closing > limit + ROUNDING && is_in_the_way() {
                    velocity =
                        if is_sliding { velocity - toward * (closing - limit) } else { velocity * limit / closing };
                }
            });
            velocity = along_walls(velocity.into()).into();
        }
        Ok(velocity.into())
    }
}
