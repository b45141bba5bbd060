//! A batch of points and how good each is. Every term is one pass over the batch, which the compiler vectorises.

use crate::base::plane::at_least;
use crate::base::{Id, Location};
use crate::creature::perception::Contact;
use glam::{Vec2, Vec4};

/// The number of points in a batch. Each point's place in the batch is its lane.
pub(crate) const LANES: usize = 16;

/// The ratings of the points that a creature could walk to next. [`GoalKind::rate`](crate::GoalKind::rate) adds its
/// terms to them.
///
/// Ratings are in cells: a difference of 1 is worth a cell of distance to where the goal wants to be.
#[derive(Clone, Debug)]
#[repr(C, align(16))]
pub struct Ratings {
    /// The points, as offsets from `origin`. None is longer than `extent`.
    pub(crate) x: [f32; LANES],
    pub(crate) y: [f32; LANES],
    pub(crate) values: [f32; LANES],
    pub(crate) origin: Vec2,
    pub(crate) extent: f32,
    /// The body that the creature wants to be able to shoot, and the cost of a point from which it cannot.
    pub(crate) line_of_fire: Option<(Id, f32)>,
}

impl Ratings {
    #[inline]
    pub(crate) fn new(origin: Vec2, extent: f32, offset: impl Fn(usize) -> Vec2) -> Self {
        let x: [f32; LANES] = std::array::from_fn(|lane| offset(lane).x);
        let y: [f32; LANES] = std::array::from_fn(|lane| offset(lane).y);
        Self { x, y, values: [0.0; LANES], origin, extent, line_of_fire: None }
    }

    /// Adds the result of `rate` to each point's rating. A result that is not finite counts as 0.
    pub fn add(&mut self, rate: impl Fn([f32; 2]) -> f32) {
        let origin: Vec2 = self.origin;
        self.charge(|offset| Some(-rate((origin + offset).into())).filter(|cost| cost.is_finite()).unwrap_or(0.0));
    }

    /// Lowers each point's rating by `cost` for each cell by which it lies inside a circle on the ground plane.
    #[inline]
    pub fn repel(&mut self, centre: impl Into<Location>, radius: f32, cost: f32) {
        let centre: Vec2 = centre.into().xy - self.origin;
        if centre.length_squared() < (radius + self.extent) * (radius + self.extent) && is_a_cost(radius * cost) {
            self.charge(|offset| cost * at_least(radius - offset.distance(centre), 0.0));
        }
    }

    /// Lowers each point's rating by `cost` for each cell by which it lies outside a circle on the ground plane.
    #[inline]
    pub fn attract(&mut self, centre: impl Into<Location>, radius: f32, cost: f32) {
        let centre: Vec2 = centre.into().xy - self.origin;
        let farthest: f32 = centre.length() + self.extent;
        if farthest > radius && is_a_cost(farthest * cost) {
            self.charge(|offset| cost * at_least(offset.distance(centre) - radius, 0.0));
        }
    }

    /// Lowers by `cost` the rating of each point from which the creature could not shoot a contact that it can shoot
    /// now. This is cheap, because only the points that would otherwise win are tested. A later call replaces an
    /// earlier one.
    #[inline]
    pub fn keep_line_of_fire(&mut self, contact: &Contact, cost: f32) {
        let applies: bool = contact.is_in_line_of_fire() && contact.body().is_body() && cost > 0.0 && is_a_cost(cost);
        self.line_of_fire = applies.then_some((contact.id(), cost));
    }

    #[inline]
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

    /// A bit for each lane that is rated above a threshold.
    #[inline]
    pub(crate) fn lanes_above(&self, threshold: f32) -> u16 {
        self.lanes_where(|values| values.cmpgt(Vec4::splat(threshold)).bitmask())
    }

    /// The lane with the highest rating. Of equals, it is the first.
    #[inline]
    pub(crate) fn best_lane(&self) -> usize {
        let [a, b, c, d] = self.quarters();
        let most: f32 = a.max(b).max(c.max(d)).max_element();
        self.lanes_where(|values| values.cmpeq(Vec4::splat(most)).bitmask()).trailing_zeros() as usize % LANES
    }

    #[inline]
    fn lanes_where(&self, test: impl Fn(Vec4) -> u32) -> u16 {
        let [a, b, c, d] = self.quarters().map(test);
        (a | b << 4 | c << 8 | d << 12) as u16
    }

    #[inline]
    fn quarters(&self) -> [Vec4; 4] {
        std::array::from_fn(|nth| Vec4::from_slice(&self.values[4 * nth..]))
    }
}

/// Whether a cost is finite and not 0, and so worth a pass over the batch.
#[inline]
fn is_a_cost(cost: f32) -> bool {
    cost.abs() > 0.0 && cost.abs() < f32::INFINITY
}

#[cfg(test)]
mod tests {
    use super::*;

    fn along_a_line() -> Ratings {
        Ratings::new(Vec2::new(100.0, 0.0), 15.0, |lane| Vec2::new(lane as f32, 0.0))
    }

    #[test]
    fn the_best_point_lies_between_what_attracts_and_what_repels() {
        let mut ratings = along_a_line();
        ratings.attract([120.0, 0.0], 0.0, 1.0);
        ratings.repel([120.0, 0.0], 9.0, 2.0);
        assert_eq!(ratings.best_lane(), 11);
        assert_eq!(ratings.lanes_above(-10.5), 0b111 << 10);
    }

    #[test]
    fn terms_that_are_not_finite_change_nothing() {
        let mut ratings = along_a_line();
        for bad in [f32::NAN, f32::INFINITY] {
            ratings.add(|_| bad);
            ratings.repel([100.0, 0.0], 5.0, bad);
            ratings.repel([100.0, 0.0], bad, 1.0);
            ratings.attract([bad, 0.0], 1.0, 1.0);
        }
        assert_eq!(ratings.values, [0.0; LANES]);
    }
}
