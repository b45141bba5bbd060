//! Shots that are under way.

use crate::base::{Id, Location, Team};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A projectile in flight.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bolt {
    pub(crate) by: Id,
    pub(crate) team: Team,
    /// Whom it was aimed at, who can be hit without being an enemy.
    pub(crate) target: Option<Id>,
    pub(crate) at: Location,
    pub(crate) velocity: Vec2,
    /// How fast it rises.
    pub(crate) climb: f32,
    pub(crate) damage: f32,
    /// Ticks flown, and seconds to go.
    pub(crate) age: u32,
    pub(crate) left: f32,
    pub(crate) struck: Option<Id>,
}

impl Bolt {
    /// Where it is.
    pub fn position(&self) -> [f32; 2] {
        self.at.position()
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
        self.team
    }
}

/// A shot that has begun.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Windup {
    pub(crate) due: u32,
    pub(crate) by: Id,
    pub(crate) target: Id,
}
