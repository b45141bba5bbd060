//! What a goal has a creature do.

use crate::base::Failure;
use crate::base::plane::{MAX_MAGNITUDE, at_least, at_most, is_sane};
use glam::Vec2;

/// A ring around a point, within which a goal wants the creature.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Band {
    pub centre: Vec2,
    pub near: f32,
    pub far: f32,
}

impl Band {
    pub fn at(centre: Vec2) -> Self {
        Self { centre, near: 0.0, far: 0.0 }
    }

    /// How far a point lies outside.
    #[inline]
    pub fn miss(&self, point: Vec2) -> f32 {
        let distance = point.distance(self.centre);
        at_least(at_least(distance - self.far, self.near - distance), 0.0)
    }

    /// The nearest point that is well inside.
    pub fn entry(&self, from: Vec2) -> Vec2 {
        const DEPTH: f32 = 0.12;
        let (outward, distance) = (from - self.centre).normalize_and_length();
        let inner = if self.near > 0.0 { self.near + DEPTH } else { 0.0 };
        let inner = at_most(inner, self.near / 2.0 + self.far / 2.0);
        self.centre + outward * at_least(at_most(distance, self.far - DEPTH), inner)
    }
}

/// What the top goal has the creature do on this tick.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Act {
    pub(crate) band: Option<Band>,
    /// It keeps walking about inside the band.
    pub(crate) restless: bool,
    pub(crate) acting: bool,
    /// Where it acts, if not at the goal's position.
    pub(crate) acts_at: Option<Vec2>,
    pub(crate) holds_fire: bool,
    pub(crate) face: Option<Vec2>,
    pub(crate) end: Option<Result<(), Failure>>,
}

impl Act {
    /// How near a point [`go_to`](Self::go_to) takes a creature.
    pub(crate) const ARRIVAL: f32 = 0.12;

    /// Stand still.
    pub fn stay() -> Self {
        Self { band: None, restless: false, acting: false, acts_at: None, holds_fire: false, face: None, end: None }
    }

    /// Walk to a point, by a route if need be.
    pub fn go_to(point: impl Into<[f32; 2]>) -> Self {
        Self::keep(point, 0.0, Self::ARRIVAL)
    }

    /// Be between `near` and `far` from a point. Numbers that make no sense are taken as [`stay`](Self::stay).
    #[inline]
    pub fn keep(point: impl Into<[f32; 2]>, near: f32, far: f32) -> Self {
        let band = Band { centre: point.into().into(), near, far: at_most(far, f32::MAX) };
        let sensible = is_sane(band.centre) && near.abs() <= MAX_MAGNITUDE && near <= far;
        Self { band: sensible.then_some(band), ..Self::stay() }
    }

    /// The goal is met, which ends the step that handed it out.
    pub fn done() -> Self {
        Self { end: Some(Ok(())), ..Self::stay() }
    }

    /// The goal cannot be met.
    pub fn failed(why: Failure) -> Self {
        Self { end: Some(Err(why)), ..Self::stay() }
    }

    /// Whether the game should apply the goal's effect now: see [`Intent::acts_on`](crate::Intent::acts_on) for a
    /// target, and [`Intent::acts_at`](crate::Intent::acts_at) for a place.
    pub fn acting(self, acting: bool) -> Self {
        Self { acting, ..self }
    }

    /// Have the game apply the goal's effect now, at a point other than the goal's position.
    pub fn acting_at(self, point: impl Into<[f32; 2]>) -> Self {
        let acts_at = Some(Vec2::from(point.into())).filter(|point| is_sane(*point));
        Self { acting: acts_at.is_some(), acts_at, ..self }
    }

    /// Whether to start no shot on this tick, at anyone.
    pub fn holding_fire(self, holds_fire: bool) -> Self {
        Self { holds_fire, ..self }
    }

    /// Look toward a point, and not where it is going.
    pub fn facing(self, point: impl Into<[f32; 2]>) -> Self {
        Self { face: Some(Vec2::from(point.into())).filter(|point| is_sane(*point)), ..self }
    }

    pub(crate) fn restless(self, restless: bool) -> Self {
        Self { restless, ..self }
    }
}
