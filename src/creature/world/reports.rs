//! What a game tells the minds about its world.

use crate::base::{Error, Location, Team, plane, require};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The game's report on a creature's or actor's body, for [`Ai::set_body`](crate::Ai::set_body). Whatever the report
/// leaves out keeps its last value.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Body {
    pub(crate) position: Location,
    pub(crate) velocity: Option<Vec2>,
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

    #[inline(always)]
    pub(crate) fn check(&self) -> Result<(), Error> {
        Location::checked("position", self.position)?;
        plane::checked("velocity", self.velocity.unwrap_or_default())?;
        plane::checked("aim", self.aim.unwrap_or_default())?;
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

/// Something to step out of the way of, such as a bolt, a grenade or a fire.
///
/// One that moves harms what it touches. One that lies still does its harm at the end, unless it is [`lasting`](Self::lasting).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Hazard {
    pub(crate) position: Location,
    pub(crate) velocity: Vec2,
    pub(crate) radius: f32,
    pub(crate) age: f32,
    pub(crate) left: f32,
    pub(crate) team: Option<Team>,
    pub(crate) lasting: bool,
    pub(crate) climb: f32,
}

impl Hazard {
    /// Creatures look this many seconds along its path.
    pub(crate) const HORIZON: f32 = 0.7;
    /// They mind one that they would touch after a step this long.
    const BESIDE: f32 = 0.9;
    /// They plan their way round an area from this far off.
    const AHEAD: f32 = 4.0;

    /// A hazard that harms everyone, has been in view for long, and lasts a second more.
    pub fn new(position: impl Into<Location>, velocity: impl Into<[f32; 2]>, radius: f32) -> Self {
        let (position, velocity) = (position.into(), velocity.into().into());
        Self { position, velocity, radius, age: f32::MAX, left: 1.0, team: None, lasting: false, climb: 0.0 }
    }

    /// Sets the seconds since the hazard appeared, which a creature's reaction time is measured against, and the
    /// seconds until it ends.
    pub fn timed(self, age: f32, left: f32) -> Self {
        Self { age, left, ..self }
    }

    /// Makes the hazard harm whoever is inside it for as long as it lasts, as fire does. Creatures walk round it.
    pub fn lasting(self) -> Self {
        Self { lasting: true, ..self }
    }

    /// Sets how fast the hazard's height changes, in cells a second.
    pub fn climbing(self, climb: f32) -> Self {
        Self { climb, ..self }
    }

    /// Where it will be after some seconds.
    #[inline]
    pub(crate) fn after(&self, seconds: f32) -> Location {
        self.position.with_xy(self.position.xy + self.velocity * seconds).raised(self.climb * seconds)
    }

    /// Whether it is ground to keep off, and not a path to step out of.
    #[inline]
    pub(crate) fn is_area(&self) -> bool {
        self.lasting || self.velocity == Vec2::ZERO
    }

    /// Makes the hazard harm only the enemies of this team.
    pub fn fired_by(self, team: Team) -> Self {
        Self { team: Some(team), ..self }
    }

    /// The part of its way that creatures look along, from where it is.
    #[inline]
    pub(crate) fn path(&self) -> Vec2 {
        self.velocity * plane::at_most(self.left, Self::HORIZON)
    }

    /// How near to that path the edge of a creature must be to mind it.
    #[inline]
    pub(crate) fn breadth(&self) -> f32 {
        self.radius + if self.is_area() { Self::AHEAD } else { Self::BESIDE }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        Location::checked("position", self.position)?;
        plane::checked("velocity", self.velocity)?;
        require("climb", self.climb, -plane::FARTHEST..=plane::FARTHEST)?;
        require("radius", self.radius, 0.0..=100.0)?;
        require("age", self.age, 0.0..=f32::MAX)?;
        require("left", self.left, 0.0..=f32::MAX).map(drop)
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
