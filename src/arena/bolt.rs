//! Projectiles.

use super::activation::Activation;
use super::fighter::TICK_RATE;
use crate::base::{Id, Location, Team};
use glam::Vec2;

/// A projectile in flight.
#[derive(Clone, Debug)]
pub struct Bolt {
    pub(crate) activation: Activation,
    /// Whom it was aimed at, who can be hit without being an enemy.
    pub(crate) target: Option<Id>,
    pub(crate) at: Location,
    pub(crate) velocity: Vec2,
    /// How fast it rises.
    pub(crate) climb: f32,
    /// It flies over everything, and lands when its time is up.
    pub(crate) is_lobbed: bool,
    /// Ticks flown, and seconds to go.
    pub(crate) age: u32,
    pub(crate) left: f32,
    pub(crate) struck: Option<Id>,
}

impl Bolt {
    /// Where it is.
    pub fn location(&self) -> Location {
        self.at
    }

    /// Where it will be after some seconds, or was. On a grid, only a player's bolt has a height.
    pub fn location_in(&self, seconds: f32) -> Location {
        self.at.with_xy(self.at.xy + self.velocity * seconds).raised(self.climb * seconds)
    }

    /// In cells a second.
    pub fn velocity(&self) -> [f32; 2] {
        self.velocity.into()
    }

    /// The shooter's team.
    pub fn team(&self) -> Team {
        self.activation.team
    }

    /// How far above its [straight line](Self::location_in) a lobbed shot is. For any other it is 0.
    pub fn arc(&self) -> f32 {
        /// The top of the arc, as a share of its length.
        const LOFT: f32 = 0.25;
        let flown = self.age as f32 / TICK_RATE as f32;
        let height = 4.0 * LOFT * self.velocity.length() * flown * self.left / (flown + self.left).max(f32::EPSILON);
        if self.is_lobbed { height } else { 0.0 }
    }
}
