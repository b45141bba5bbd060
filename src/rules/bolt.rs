//! Projectiles.

use super::activation::Activation;
use crate::base::{Id, Location, Team};
use glam::Vec2;

/// A projectile in flight.
#[derive(Clone, Debug)]
pub struct Bolt {
    pub(crate) activation: Activation,
    /// The body that the bolt was aimed at. The bolt can hit that body even if it is not an enemy.
    pub(crate) target: Option<Id>,
    pub(crate) at: Location,
    pub(crate) velocity: Vec2,
    /// The bolt's vertical speed, in cells a second.
    pub(crate) climb: f32,
    /// Whether the bolt flies in an arc that was clear when it was fired, and lands when its time is up.
    pub(crate) is_lobbed: bool,
    /// The top of that arc, as a share of its length.
    pub(crate) loft: f32,
    /// The seconds for which the bolt has flown.
    pub(crate) flown: f32,
    /// The seconds for which the bolt has yet to fly.
    pub(crate) left: f32,
    pub(crate) struck: Option<Id>,
}

impl Bolt {
    /// The radius of every bolt, in cells.
    pub const RADIUS: f32 = 0.1;

    /// Where the bolt is.
    pub fn location(&self) -> Location {
        self.at
    }

    /// Where the bolt will be after some seconds, or was if they are negative. Over flat ground, only a player's bolt has a
    /// height, and one from or at a flyer.
    pub fn location_in(&self, seconds: f32) -> Location {
        self.at.with_xy(self.at.xy + self.velocity * seconds).raised(self.climb * seconds)
    }

    /// The bolt's velocity on the ground plane, in cells a second.
    pub fn velocity(&self) -> [f32; 2] {
        self.velocity.into()
    }

    /// The shooter, who may be dead by now.
    pub fn by(&self) -> Id {
        self.activation.by
    }

    /// The body that the bolt was aimed at, if any. The bolt should hit that one even if it is no enemy.
    pub fn target(&self) -> Option<Id> {
        self.target
    }

    /// The shooter's team.
    pub fn team(&self) -> Team {
        self.activation.team
    }

    /// How far a lobbed bolt is above its [straight line](Self::location_in). For any other bolt this is 0.
    pub fn arc(&self) -> f32 {
        let flown: f32 = self.flown;
        let height =
            4.0 * self.loft * self.velocity.length() * flown * self.left / (flown + self.left).max(f32::EPSILON);
        if self.is_lobbed { height } else { 0.0 }
    }
}
