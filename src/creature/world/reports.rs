//! What a game tells the minds about its bodies, items and teams.

use crate::base::{Error, Location, plane, require};
use crate::bestiary::Effect;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The game's report on a creature's or actor's body, for [`Ai::set_body`](crate::Ai::set_body). Whatever the report
/// leaves out keeps its last value.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Body {
    pub(crate) position: Location,
    pub(crate) velocity: Option<Vec2>,
    pub(crate) height: Option<f32>,
    pub(crate) health: Option<f32>,
    pub(crate) boost: Option<Option<f32>>,
    pub(crate) speed_factor: Option<f32>,
    pub(crate) carrying: Option<bool>,
    pub(crate) aim: Option<Vec2>,
    pub(crate) stunned: Option<bool>,
    pub(crate) disarmed: Option<bool>,
    pub(crate) visibility: Option<f32>,
}

impl Body {
    /// Starts a report on a body at this position, or with its feet at this [`Location`].
    #[inline]
    pub fn at(position: impl Into<Location>) -> Self {
        Self {
            position: position.into(),
            velocity: None,
            height: None,
            health: None,
            boost: None,
            speed_factor: None,
            carrying: None,
            aim: None,
            stunned: None,
            disarmed: None,
            visibility: None,
        }
    }

    /// Sets the body's velocity in cells a second. Without it, the velocity is worked out from the change of position
    /// over one tick.
    #[inline]
    pub fn moving(self, velocity: impl Into<[f32; 2]>) -> Self {
        Self { velocity: Some(velocity.into().into()), ..self }
    }

    /// Sets how tall the body is, from 0.01 to 100 cells, as when it crouches or stands up again. It starts with its species'
    /// `height`. This decides what hides it and what reaches it, and not where it can walk.
    #[inline]
    pub fn with_height(self, height: f32) -> Self {
        Self { height: Some(height), ..self }
    }

    /// Sets the body's health, in the units of its species' `health`.
    #[inline]
    pub fn with_health(self, health: f32) -> Self {
        Self { health: Some(health), ..self }
    }

    /// Sets the factor on the body's speed while a boost lasts, or `None` for no boost. A boosted creature fetches no
    /// other boost.
    #[inline]
    pub fn boosted(self, speed: Option<f32>) -> Self {
        Self { boost: Some(speed), ..self }
    }

    /// Sets the factor on the body's speed from anything but a boost, from 0 to 100: 0.5 for a slow, and 1 for none. At
    /// 0 the creature is rooted, and its orders wait. A boost multiplies this.
    #[inline]
    pub fn with_speed_factor(self, factor: f32) -> Self {
        Self { speed_factor: Some(factor), ..self }
    }

    /// Sets whether the body carries an item.
    #[inline]
    pub fn carrying(self, carrying: bool) -> Self {
        Self { carrying: Some(carrying), ..self }
    }

    /// Sets the direction in which an actor looks and points its weapon. Creatures then slip out of its crosshair, and
    /// hurry while it points elsewhere. `[0, 0]` clears the direction. It is ignored for a creature that the AI
    /// controls.
    #[inline]
    pub fn aiming(self, direction: impl Into<[f32; 2]>) -> Self {
        Self { aim: Some(direction.into().into()), ..self }
    }

    /// Sets whether the body is stunned. A stunned creature does nothing, and afterwards goes on with its order.
    #[inline]
    pub fn stunned(self, stunned: bool) -> Self {
        Self { stunned: Some(stunned), ..self }
    }

    /// Sets whether the body is disarmed. A disarmed body uses no weapon, and no ability on an enemy. It is no threat,
    /// and an order to attack waits.
    #[inline]
    pub fn disarmed(self, disarmed: bool) -> Self {
        Self { disarmed: Some(disarmed), ..self }
    }

    /// Sets how visible the body is, from 0, cloaked, to 1, in plain view. This scales the distances at which enemies
    /// notice it and lose sight of it. They remember a body that fades, and search for it.
    #[inline]
    pub fn with_visibility(self, visibility: f32) -> Self {
        Self { visibility: Some(visibility), ..self }
    }

    /// Validates the report. It is always inlined, so that a game pays only for the values that it reports.
    #[inline(always)]
    pub(crate) fn check(&self) -> Result<(), Error> {
        Location::checked("position", self.position)?;
        plane::checked("velocity", self.velocity.unwrap_or_default())?;
        plane::checked("aim", self.aim.unwrap_or_default())?;
        self.height.map(|height| require("height", height, 0.01..=100.0)).transpose()?;
        require("health", self.health.unwrap_or_default(), f32::MIN..=f32::MAX)?;
        require("visibility", self.visibility.unwrap_or_default(), 0.0..=1.0)?;
        require("speed_factor", self.speed_factor.unwrap_or_default(), 0.0..=100.0)?;
        require("boost", self.boost.flatten().unwrap_or_default(), 0.0..=100.0).map(drop)
    }
}

/// Why a creature would want an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ItemKind {
    /// An item that heals. Creatures fetch it while they are hurt.
    Heal,
    /// An item that boosts. Creatures fetch it while they have no boost.
    Boost,
    /// An item to carry. Creatures fetch it only when a script or an order says so.
    Carry,
}

impl From<Effect> for ItemKind {
    fn from(effect: Effect) -> Self {
        match effect {
            Effect::Heal(_) => Self::Heal,
            Effect::Boost { .. } => Self::Boost,
            Effect::Carry => Self::Carry,
        }
    }
}

/// How two teams treat each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Relation {
    /// The teams fight each other.
    Enemy,
    /// The teams leave each other alone.
    Neutral,
    /// The teams pass on alerts to each other, like one team.
    Allied,
}
