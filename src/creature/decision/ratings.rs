//! A batch of points and how good each is. Every term is one pass over the batch, which the compiler vectorises.

use crate::base::Location;
use crate::base::plane::at_least;
use glam::Vec2;

/// The points in a batch.
pub(crate) const LANES: usize = 16;

/// The ratings of the points that a creature could walk to next. [`GoalKind::rate`](crate::GoalKind::rate) adds its
/// terms to them.
///
/// Ratings are in cells: a difference of 1 is worth a cell of distance to where the goal wants to be.
#[derive(Clone, Debug)]
pub struct Ratings {
    /// The points are offsets from here, none longer than `extent`.
    pub(crate) origin: Vec2,
    pub(crate) extent: f32,
    pub(crate) x: [f32; LANES],
    pub(crate) y: [f32; LANES],
    pub(crate) values: [f32; LANES],
}

impl Ratings {
    #[inline(always)]
    pub(crate) fn new(origin: Vec2, extent: f32, offset: impl Fn(usize) -> Vec2) -> Self {
        let (x, y) = (std::array::from_fn(|lane| offset(lane).x), std::array::from_fn(|lane| offset(lane).y));
        Self { origin, extent, x, y, values: [0.0; LANES] }
    }

    #[inline(always)]
    pub(crate) fn offset(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x[lane], self.y[lane])
    }

    /// Takes the cost of each offset from its rating.
    #[inline(always)]
    pub(crate) fn charge(&mut self, cost: impl Fn(Vec2) -> f32) {
        for lane in 0..LANES {
            self.values[lane] -= cost(self.offset(lane));
        }
    }

    /// Adds the result of `rate` to each point's rating. A result that is not finite counts as 0.
    pub fn add(&mut self, rate: impl Fn([f32; 2]) -> f32) {
        let origin = self.origin;
        self.charge(|offset| Some(-rate((origin + offset).into())).filter(|cost| cost.is_finite()).unwrap_or(0.0));
    }

    /// Lowers each point's rating by `cost` for each cell by which it lies inside a circle on the ground plane.
    #[inline]
    pub fn repel(&mut self, centre: impl Into<Location>, radius: f32, cost: f32) {
        let centre = centre.into().xy - self.origin;
        if centre.length_squared() < (radius + self.extent) * (radius + self.extent) && (radius * cost).is_normal() {
            self.charge(|offset| cost * at_least(radius - offset.distance(centre), 0.0));
        }
    }

    /// Lowers each point's rating by `cost` for each cell by which it lies outside a circle on the ground plane.
    #[inline]
    pub fn attract(&mut self, centre: impl Into<Location>, radius: f32, cost: f32) {
        let centre = centre.into().xy - self.origin;
        let farthest = centre.length() + self.extent;
        if farthest > radius && (farthest * cost).is_normal() {
            self.charge(|offset| cost * at_least(offset.distance(centre) - radius, 0.0));
        }
    }
}
