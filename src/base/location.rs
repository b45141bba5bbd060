//! Points on the plane that may have a height.

use super::error::Error;
use super::plane::{self, FARTHEST, MAX_MAGNITUDE, at_least};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// A point on the ground plane, with or without a height. Every `[x, y]` converts to one without.
///
/// A location without a height lies on whichever floor is there, so a flat game never needs to name this type.
///
/// ```
/// use critters::{Location, Order};
///
/// let upstairs = Order::move_to(Location::new([25.0, 6.0], 4.0));
/// let anywhere = Order::move_to([25.0, 6.0]);
/// ```
#[derive(Clone, Copy)]
pub struct Location {
    pub(crate) xy: Vec2,
    /// NaN if it has none. Every comparison with that is false, so a flat game takes no branch for it.
    z: f32,
}

impl Location {
    /// Heights that differ by no more than this are on one floor.
    pub(crate) const SAME_FLOOR: f32 = 1.0;

    /// With a height, which for a body is that of its feet. An engine with y up passes `[x, z]` and `y`.
    #[inline]
    pub fn new(position: impl Into<[f32; 2]>, height: f32) -> Self {
        // A height that is no number must be refused later, and not pass for none.
        Self { xy: position.into().into(), z: if height.is_nan() { f32::INFINITY } else { height } }
    }

    /// Where it is on the plane.
    #[inline]
    pub fn position(&self) -> [f32; 2] {
        self.xy.into()
    }

    /// How high it is.
    #[inline]
    pub fn height(&self) -> Option<f32> {
        (!self.z.is_nan()).then_some(self.z)
    }

    /// Takes a location from outside, refusing one that is not finite or is too large.
    #[inline]
    pub(crate) fn checked(field: &str, location: impl Into<Self>) -> Result<Self, Error> {
        #[cold]
        fn refusal(field: &str, height: f32) -> Error {
            Error::Invalid(format!("the height of `{field}` must be a number within {FARTHEST} of 0, not {height}"))
        }
        let location = location.into();
        plane::checked(field, location.xy)?;
        if location.z.abs() > FARTHEST { Err(refusal(field, location.z)) } else { Ok(location) }
    }

    /// Whether one that a game's terrain or goal came up with can be computed with.
    #[inline]
    pub(crate) fn is_sane(self) -> bool {
        plane::is_sane(self.xy) && at_least(self.z.abs(), 0.0) <= MAX_MAGNITUDE
    }

    /// The same height over another point.
    #[inline]
    pub(crate) fn with_xy(self, xy: Vec2) -> Self {
        Self { xy, ..self }
    }

    #[inline]
    pub(crate) fn of(xy: Vec2, height: Option<f32>) -> Self {
        height.map_or(xy.into(), |height| Self::new(xy, height))
    }

    /// With another's height, unless it has one.
    #[inline]
    pub(crate) fn or_height_of(self, other: Self) -> Self {
        if self.z.is_nan() { other.with_xy(self.xy) } else { self }
    }

    #[inline]
    pub(crate) fn raised(self, by: f32) -> Self {
        Self { z: self.z + by, ..self }
    }

    /// With a missing height taken for 0.
    pub(crate) fn in_space(self) -> Vec3 {
        self.xy.extend(self.height().unwrap_or(0.0))
    }

    /// The vertical gap between something this `tall` that stands here, and something that stands at `other`.
    #[inline(always)]
    pub(crate) fn gap_to(self, tall: f32, other: Self, other_tall: f32) -> f32 {
        let above = other.z - self.z;
        at_least(at_least(above - tall, -above - other_tall), 0.0)
    }

    /// By how much their heights differ, beyond what one floor allows.
    #[inline(always)]
    pub(crate) fn rise(self, other: Self) -> f32 {
        at_least((other.z - self.z).abs() - Self::SAME_FLOOR, 0.0)
    }

    #[inline(always)]
    pub(crate) fn distance_squared(self, other: Self) -> f32 {
        let rise = self.rise(other);
        self.xy.distance_squared(other.xy) + rise * rise
    }

    /// On one floor, it is the distance on the plane.
    #[inline(always)]
    pub(crate) fn distance(self, other: Self) -> f32 {
        self.distance_squared(other).sqrt()
    }

    /// Whether it lies in a circle on the other's floor, which may slope.
    #[inline]
    pub(crate) fn is_near(self, other: Self, radius: f32) -> bool {
        const SLOPE: f32 = 0.5;
        let across = self.xy.distance(other.xy);
        across <= radius && self.rise(other) <= SLOPE * across
    }

    /// The location on the straight line from `a` to `b` that is nearest on the plane.
    #[inline]
    pub(crate) fn nearest_on(self, a: Self, b: Self) -> Self {
        let share = plane::share_along(self.xy, a.xy, b.xy);
        Self { xy: a.xy + (b.xy - a.xy) * share, z: a.z + (b.z - a.z) * share }
    }

    /// The mean, or the origin if there are none. It has a height if all have.
    pub(crate) fn centre(all: impl IntoIterator<Item = Self>) -> Self {
        let (mut heights, mut count) = (0.0, 0.0);
        let xy = plane::centre(all.into_iter().map(|each| {
            (heights, count) = (heights + f64::from(each.z), count + 1.0);
            each.xy
        }));
        Self { xy, z: (heights / count) as f32 }
    }
}

impl<P: Into<[f32; 2]>> From<P> for Location {
    #[inline]
    fn from(position: P) -> Self {
        Self { xy: position.into().into(), z: f32::NAN }
    }
}

impl Default for Location {
    fn default() -> Self {
        Vec2::ZERO.into()
    }
}

impl PartialEq for Location {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.xy == other.xy && self.height() == other.height()
    }
}

/// As a file has it: `(x, y)` or `(x, y, height)`.
impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (lead, number) in ["(", ", ", ", "].into_iter().zip(self.position().into_iter().chain(self.height())) {
            out.write_str(lead)?;
            number.fmt(out)?;
        }
        out.write_str(")")
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl Serialize for Location {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (self.xy, self.height()).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Location {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(input).map(|(xy, height)| Self::of(xy, height))
    }
}
