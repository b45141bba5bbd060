//! What a goal has a creature do.

use crate::base::plane::{MAX_MAGNITUDE, at_least, at_most, between, is_sane};
use crate::base::{Failure, Location};
use glam::Vec2;

/// A ring around a point, within which a goal wants the creature.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Band {
    pub centre: Location,
    pub near: f32,
    pub far: f32,
}

/// Where a point lies in relation to a [`Band`], on the ground plane.
#[derive(Clone, Copy)]
pub(crate) struct Bearing {
    /// The point, as an offset from the band's centre.
    pub offset: Vec2,
    /// The length of `offset`.
    pub distance: f32,
    /// How far the point lies outside the band, on either side of it.
    pub miss: f32,
}

impl Band {
    pub fn at(centre: Location) -> Self {
        Self { centre, near: 0.0, far: 0.0 }
    }

    /// A band around the same centre that holds no point of the plane, for a creature that is on another floor.
    pub fn out_of_reach(self) -> Self {
        Self { near: 0.0, far: -f32::EPSILON, ..self }
    }

    /// The part of the band that is within `far` of the centre for a creature this many cells above or below it. If no
    /// part is, walking cannot help, and the band stays whole.
    #[inline]
    pub fn narrowed_by(self, rise: f32) -> Self {
        let far_squared: f32 = self.far * self.far - rise * rise;
        let is_narrower: bool = rise > 0.0 && far_squared > self.near * self.near;
        if is_narrower { Self { far: at_most(far_squared.sqrt(), self.far), ..self } } else { self }
    }

    /// The same band, this many cells further from a point.
    pub fn moved_from(self, point: Vec2, cells: f32) -> Self {
        let shift: Vec2 = (self.centre.xy - point).normalize_or_zero() * cells;
        Self { centre: self.centre.offset(shift), ..self }
    }

    #[inline]
    pub fn bearing(&self, point: Vec2) -> Bearing {
        let offset: Vec2 = point - self.centre.xy;
        let distance: f32 = offset.length();
        Bearing { offset, distance, miss: at_least(at_least(distance - self.far, self.near - distance), 0.0) }
    }

    /// How far a point lies outside the band.
    #[inline]
    pub fn miss(&self, point: Vec2) -> f32 {
        self.bearing(point).miss
    }

    /// The point well inside the band that is nearest to a point with this bearing.
    #[inline]
    pub fn entry(&self, from: Bearing) -> Vec2 {
        let outward: Vec2 = if from.distance > 0.0 { from.offset / from.distance } else { Vec2::X };
        let inner: f32 = if self.near > 0.0 { self.near + Act::ARRIVAL } else { 0.0 };
        let inner: f32 = at_most(inner, self.near / 2.0 + self.far / 2.0);
        self.centre.xy + outward * at_least(at_most(from.distance, self.far - Act::ARRIVAL), inner)
    }
}

/// What a goal tells its creature to do on this tick: where to be, where to look, and whether to apply its effect.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Act {
    pub(crate) band: Option<Band>,
    /// Whether the creature keeps walking about inside the band.
    pub(crate) restless: bool,
    /// Whether any floor will do, although the band is around the goal's position.
    pub(crate) on_any_floor: bool,
    /// The share of its speed that the creature may use.
    pub(crate) pace: f32,
    pub(crate) acting: bool,
    /// Where the goal acts, if not at the goal's position.
    pub(crate) acts_at: Option<Location>,
    pub(crate) holds_fire: bool,
    pub(crate) face: Option<Vec2>,
    pub(crate) end: Option<Result<(), Failure>>,
}

impl Act {
    /// How near a point [`go_to`](Self::go_to) takes a creature, in cells.
    pub const ARRIVAL: f32 = 0.12;

    /// Tells the creature to stand still.
    #[inline]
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
    #[inline]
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
    #[inline]
    pub fn facing(self, point: impl Into<Location>) -> Self {
        Self { face: Some(point.into().xy).filter(|point| is_sane(*point)), ..self }
    }

    /// Tells the creature to go no faster than this share of its speed, from 0 to 1.
    pub fn at_pace(self, share: f32) -> Self {
        Self { pace: between(share, 0.0, 1.0), ..self }
    }

    /// Lets the creature keep its distance from the goal's position on whichever floor it is, and not on the goal's own.
    #[inline]
    pub fn on_any_floor(self) -> Self {
        Self { on_any_floor: true, ..self }
    }

    /// Tells the creature to keep walking about once it is at the right distance, as it does when it searches.
    pub fn restless(self) -> Self {
        Self { restless: true, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_is_entered_at_its_nearer_edge() {
        let band = Band { centre: [10.0, 0.0].into(), near: 2.0, far: 4.0 };
        for (from, miss, entry) in [(0.0, 6.0, 6.12), (7.0, 0.0, 7.0), (9.0, 1.0, 7.88)] {
            let bearing = band.bearing(Vec2::new(from, 0.0));
            assert!(bearing.miss == miss && (band.entry(bearing).x - entry).abs() < 1e-5);
        }
    }

    #[test]
    fn numbers_that_make_no_sense_mean_staying() {
        for (near, far) in [(f32::NAN, 1.0), (2.0, 1.0), (0.0, f32::NAN), (f32::INFINITY, f32::INFINITY)] {
            assert!(Act::keep([0.0, 0.0], near, far).band.is_none());
        }
    }
}
