//! `Location`: a point on the ground plane that may have a height.

use super::error::Error;
use super::plane::{self, FARTHEST, MAX_MAGNITUDE, at_least};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// A point on the ground plane, with or without a height. Every `[x, y]` converts to a location without a height.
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
    /// The height, or NaN if there is none. Every comparison with NaN is false, so a flat game needs no extra branch.
    z: f32,
}

impl Location {
    /// Two heights that differ by no more than this count as being on the same floor.
    pub(crate) const SAME_FLOOR: f32 = 1.0;

    /// The origin of the ground plane, without a height.
    pub(crate) const ORIGIN: Self = Self { xy: Vec2::ZERO, z: f32::NAN };

    /// Creates a location with a height. For a body, that is the height of its feet. An engine with y up passes `[x,
    /// z]` and `y`.
    #[inline]
    pub fn new(position: impl Into<[f32; 2]>, height: f32) -> Self {
        // A NaN height becomes infinity, so that validation refuses it and does not take it for a missing height.
        Self { xy: position.into().into(), z: if height.is_nan() { f32::INFINITY } else { height } }
    }

    /// The location's position on the ground plane.
    #[inline]
    pub fn position(&self) -> [f32; 2] {
        self.xy.into()
    }

    /// The location's height, if it has one.
    #[inline]
    pub fn height(&self) -> Option<f32> {
        (!self.z.is_nan()).then_some(self.z)
    }

    /// The location moved along the ground plane by `[dx, dy]`. It keeps its height, and so stays on its floor.
    ///
    /// ```
    /// use critters::Location;
    ///
    /// assert_eq!(Location::new([25.0, 6.0], 4.0).offset([1.0, -2.0]), Location::new([26.0, 4.0], 4.0));
    /// ```
    #[inline]
    #[must_use]
    pub fn offset(&self, by: impl Into<[f32; 2]>) -> Self {
        self.with_xy(self.xy + Vec2::from(by.into()))
    }

    /// The distance to another location, in cells. Heights count only as far as they differ by more than one cell, so on
    /// one floor this is the distance on the ground plane.
    #[inline]
    pub fn distance_to(&self, other: Self) -> f32 {
        self.distance(other)
    }

    /// Validates a location that comes from a game or a file. The error names `field` if the location is not finite or
    /// is too far out.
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

    /// Whether the location is finite and small enough to compute with. Answers from a game's own terrain or goals are
    /// tested with this.
    #[inline]
    pub(crate) fn is_sane(self) -> bool {
        plane::is_sane(self.xy) && at_least(self.z.abs(), 0.0) <= MAX_MAGNITUDE
    }

    /// The location at `xy` that has this location's height.
    #[inline]
    pub(crate) fn with_xy(self, xy: Vec2) -> Self {
        Self { xy, ..self }
    }

    /// The location at `xy`, with a height if one is given.
    #[inline]
    pub(crate) fn of(xy: Vec2, height: Option<f32>) -> Self {
        height.map_or(xy.into(), |height| Self::new(xy, height))
    }

    /// This location, with the height of `other` if it has none of its own.
    #[inline]
    pub(crate) fn or_height_of(self, other: Self) -> Self {
        if self.z.is_nan() { other.with_xy(self.xy) } else { self }
    }

    /// The location moved up by a distance. One without a height stays without.
    #[inline]
    pub(crate) fn raised(self, by: f32) -> Self {
        Self { z: self.z + by, ..self }
    }

    /// The location as a 3D point with z up. A missing height becomes 0.
    pub(crate) fn to_3d(self) -> Vec3 {
        self.xy.extend(self.height_or_zero())
    }

    /// The location of a 3D point with z up.
    pub(crate) fn from_3d(point: Vec3) -> Self {
        Self::new(point.truncate(), point.z)
    }

    /// The location's height, or 0 if it has none.
    #[inline]
    pub(crate) fn height_or_zero(self) -> f32 {
        self.height().unwrap_or(0.0)
    }

    /// The vertical gap between a body of height `tall` that stands here and one of height `other_tall` at `other`. It
    /// is 0 if they overlap in height, or either location has no height.
    #[inline]
    pub(crate) fn gap_to(self, tall: f32, other: Self, other_tall: f32) -> f32 {
        let above = other.z - self.z;
        at_least(at_least(above - tall, -above - other_tall), 0.0)
    }

    /// How far another location lies above this one. It is 0 if either has no height.
    #[inline]
    pub(crate) fn rise_to(self, other: Self) -> f32 {
        let rise: f32 = other.z - self.z;
        if rise.is_nan() { 0.0 } else { rise }
    }

    /// How much the heights of two locations differ beyond [`Self::SAME_FLOOR`]. It is 0 if they are on the same floor,
    /// or either has no height.
    #[inline]
    pub(crate) fn floor_gap(self, other: Self) -> f32 {
        at_least((other.z - self.z).abs() - Self::SAME_FLOOR, 0.0)
    }

    /// The square of [`distance`](Self::distance).
    #[inline]
    pub(crate) fn distance_squared(self, other: Self) -> f32 {
        let rise = self.floor_gap(other);
        self.xy.distance_squared(other.xy) + rise * rise
    }

    /// The distance between two locations. Differences of height count only beyond the same floor, so on one floor this
    /// is the distance on the plane.
    #[inline]
    pub(crate) fn distance(self, other: Self) -> f32 {
        self.distance_squared(other).sqrt()
    }

    /// Whether this location is within `radius` of `other` on the plane, and on its floor, allowing for a slope.
    #[inline]
    pub(crate) fn is_near(self, other: Self, radius: f32) -> bool {
        self.xy.distance(other.xy) <= radius && self.is_on_floor_of(other)
    }

    /// Whether two locations can lie on one floor, allowing for a slope between them.
    #[inline]
    pub(crate) fn is_on_floor_of(self, other: Self) -> bool {
        /// The steepest rise of one floor, for each cell on the plane.
        const SLOPE: f32 = 0.5;
        let rise: f32 = self.floor_gap(other);
        rise == 0.0 || rise <= SLOPE * self.xy.distance(other.xy)
    }

    /// The point of the segment from `a` to `b` that is nearest to this location on the plane. Its height is
    /// interpolated.
    #[inline]
    pub(crate) fn nearest_on(self, a: Self, b: Self) -> Self {
        let share = plane::share_along(self.xy, a.xy, b.xy);
        Self { xy: a.xy + (b.xy - a.xy) * share, z: a.z + (b.z - a.z) * share }
    }

    /// The mean of some locations, or the origin if there are none. The mean has a height only if all of them do.
    pub(crate) fn centre(all: impl IntoIterator<Item = Self>) -> Self {
        let mut heights = 0.0;
        let mut count = 0.0;
        let xy = plane::centre(all.into_iter().map(|each| {
            heights += f64::from(each.z);
            count += 1.0;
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
        Self::ORIGIN
    }
}

impl PartialEq for Location {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.xy == other.xy && self.height() == other.height()
    }
}

/// Prints a location as a RON file writes it: `(x, y)` or `(x, y, height)`.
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
