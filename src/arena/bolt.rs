//! Shots that are under way.

use crate::base::{Id, Team};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A projectile in flight.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bolt {
    pub(crate) by: Id,
    pub(crate) team: Team,
    /// Whom it was aimed at, who can be hit without being an enemy.
    pub(crate) target: Option<Id>,
    pub(crate) at: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) damage: f32,
    /// Ticks flown, and seconds to go.
    pub(crate) age: u32,
    pub(crate) left: f32,
    pub(crate) struck: Option<Id>,
}

impl Bolt {
    /// Where it is.
    pub fn position(&self) -> [f32; 2] {
        self.at.into()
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
