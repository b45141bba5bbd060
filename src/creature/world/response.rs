//! How much a goal matters at each distance.

use crate::base::plane::{at_least, between};

/// A species' curve, worked out in cells so that reading it takes no division and no search.
#[derive(Clone, Debug)]
pub(crate) struct ResponseCurve {
    nearest: f32,
    ramps: Vec<Ramp>,
}

/// The stretch from one point of the curve to the next.
#[derive(Clone, Copy, Debug)]
struct Ramp {
    end: f32,
    per_cell: f32,
    factor: f32,
}

impl ResponseCurve {
    /// `curve` has at least one point, each a share of `sight` and a factor.
    pub fn new(curve: &[(f32, f32)], sight: f32) -> Self {
        /// Stands for the width of a sheer step.
        const SHEER: f32 = 1e-9;
        let ramp = |pair: &[(f32, f32)]| {
            let per_cell = at_least((pair[1].0 - pair[0].0) * sight, SHEER).recip();
            Ramp { end: pair[1].0 * sight, per_cell, factor: pair[1].1 }
        };
        Self { nearest: curve[0].1, ramps: curve.windows(2).map(ramp).collect() }
    }

    /// It is level beyond the curve's ends.
    #[inline]
    pub fn at(&self, distance: f32) -> f32 {
        self.ramps.iter().fold(self.nearest, |before, ramp| {
            ramp.factor + (before - ramp.factor) * between((ramp.end - distance) * ramp.per_cell, 0.0, 1.0)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joins_points_by_lines_and_takes_a_step_at_once() {
        let response = ResponseCurve::new(&[(0.25, 1.0), (0.5, 0.5), (1.0, 0.5), (1.0, 0.75), (2.0, 0.0)], 8.0);
        let found = [0.0, 2.0, 3.0, 7.9, 8.0, 12.0, 16.0, 99.0].map(|distance| response.at(distance));
        assert_eq!(found, [1.0, 1.0, 0.75, 0.5, 0.75, 0.375, 0.0, 0.0]);
    }
}
