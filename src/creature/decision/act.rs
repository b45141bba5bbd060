//! What a goal has a creature do.

use crate::base::plane::{MAX_MAGNITUDE, at_least, at_most, is_sane};
use crate::base::{Failure, Location};
use glam::Vec2;

/// A ring around a point, within which a goal wants the creature.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Band {
    pub centre: Location,
    pub near: f32,
    pub far: f32,
}

impl Band {
    pub fn at(centre: Location) -> Self {
        Self { centre, near: 0.0, far: 0.0 }
    }

    /// Around the same centre, with no point of the plane inside. So it is for a creature on another floor.
    pub fn out_of_reach(self) -> Self {
        Self { near: 0.0, far: -f32::EPSILON, ..self }
    }

    /// The same band, this many cells further from a point.
    #[inline]
    pub fn moved_from(self, point: Vec2, cells: f32) -> Self {
        Self {
            centre: self.centre.with_xy(self.centre.xy + (self.centre.xy - point).normalize_or_zero() * cells),
            ..self
        }
    }

    /// How far a point lies outside.
    #[inline]
    pub fn miss(&self, point: Vec2) -> f32 {
        let distance = point.distance(self.centre.xy);
        at_least(at_least(distance - self.far, self.near - distance), 0.0)
    }

    /// The nearest point that is well inside.
    pub fn entry(&self, from: Vec2) -> Vec2 {
        const DEPTH: f32 = 0.12;
        let (outward, distance) = (from - self.centre.xy).normalize_and_length();
        let inner = if self.near > 0.0 { self.near + DEPTH } else { 0.0 };
        let inner = at_most(inner, self.near / 2.0 + self.far / 2.0);
        self.centre.xy + outward * at_least(at_most(distance, self.far - DEPTH), inner)
    }
}

/// What a goal tells its creature to do on this tick: where to be, where to look, and whether to apply its effect.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Act {
    pub(crate) band: Option<Band>,
    /// It keeps walking about inside the band.
    pub(crate) restless: bool,
    /// Any floor will do, although the band is around the goal's position.
    pub(crate) on_any_floor: bool,
    /// The share of its speed that the creature may use.
    pub(crate) pace: f32,
    pub(crate) acting: bool,
    /// Where it acts, if not at the goal's position.
    pub(crate) acts_at: Option<Location>,
    pub(crate) holds_fire: bool,
    pub(crate) face: Option<Vec2>,
    pub(crate) end: Option<Result<(), Failure>>,
}

impl Act {
    /// How near a point [`go_to`](Self::go_to) takes a creature.
    pub(crate) const ARRIVAL: f32 = 0.12;

    /// Tells the creature to stand still.
    pub fn stay() -> Self {
        Self {
            band: None,
            restless: false,
            on_any_floor: false,
            pace: 1.0,
            acting: false,
            acts_at: None,
            holds_fire: false,
            face: None,
            end: None,
        }
    }

    /// Tells the creature to walk to a point, by a route if need be.
    pub fn go_to(point: impl Into<Location>) -> Self {
        Self::keep(point, 0.0, Self::ARRIVAL)
    }

    /// Tells the creature to stay between `near` and `far` cells from a point, and on that point's floor if it has a
    /// height. The goal's own position counts as having the goal's height. Numbers that make no sense are taken as
    /// [`stay`](Self::stay).
    #[inline(always)]
    pub fn keep(point: impl Into<Location>, near: f32, far: f32) -> Self {
        let band = Band { centre: point.into(), near, far: at_most(far, f32::MAX) };
        let sensible = band.centre.is_sane() && near.abs() <= MAX_MAGNITUDE && near <= far;
        Self { band: sensible.then_some(band), ..Self::stay() }
    }

    /// Reports that the goal is met, which ends the script step that assigned it.
    pub fn done() -> Self {
        Self { end: Some(Ok(())), ..Self::stay() }
    }

    /// Reports that the goal cannot be met, and why.
    pub fn failed(why: Failure) -> Self {
        Self { end: Some(Err(why)), ..Self::stay() }
    }

    /// Whether the game should apply the goal's effect now: see [`Intent::acts_on`](crate::Intent::acts_on) for a
    /// target, and [`Intent::acts_at`](crate::Intent::acts_at) for a place.
    pub fn acting(self, acting: bool) -> Self {
        Self { acting, ..self }
    }

    /// Asks the game to apply the goal's effect now, at a point other than the goal's own.
    pub fn acting_at(self, point: impl Into<Location>) -> Self {
        let acts_at = Some(point.into()).filter(|point| point.is_sane());
        Self { acting: acts_at.is_some(), acts_at, ..self }
    }

    /// Sets whether the creature starts no shot on this tick, at anyone.
    pub fn holding_fire(self, holds_fire: bool) -> Self {
        Self { holds_fire, ..self }
    }

    /// Tells the creature to look toward a point, instead of where it is going.
    #[inline(always)]
    pub fn facing(self, point: impl Into<Location>) -> Self {
        Self { face: Some(point.into().xy).filter(|point| is_sane(*point)), ..self }
    }

    /// Go no faster than this share of the creature's speed.
    pub(crate) fn at_pace(self, pace: f32) -> Self {
        Self { pace, ..self }
    }

    pub(crate) fn on_any_floor(self) -> Self {
        Self { on_any_floor: true, ..self }
    }

    pub(crate) fn restless(self, restless: bool) -> Self {
        Self { restless, ..self }
    }
}
