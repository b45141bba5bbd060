//! How much a goal matters at each distance.

use crate::base::plane::{at_least, between};

/// A species' response curve for one goal kind, worked out in cells so that reading it takes no division.
#[derive(Clone, Debug)]
pub(crate) struct ResponseCurve {
    /// The first stretch. Most curves have no other.
    first: Ramp,
    further: Vec<Ramp>,
}

/// The stretch from one point of the curve to the next.
#[derive(Clone, Copy, Debug)]
struct Ramp {
    /// The distance at which the stretch ends, and the factor there.
    end: f32,
    factor: f32,
    /// How much higher the factor is at the start of the stretch.
    fall: f32,
    /// One over the length of the stretch.
    per_cell: f32,
}

impl Ramp {
    #[inline]
    fn at(&self, distance: f32) -> f32 {
        self.factor + self.fall * between((self.end - distance) * self.per_cell, 0.0, 1.0)
    }
}

impl ResponseCurve {
    /// `curve` has at least one point, each a share of `sight` and a factor.
    pub fn new(curve: &[(f32, f32)], sight: f32) -> Self {
        /// Stands for the width of a sheer step.
        const SHEER: f32 = 1e-9;
        let ramp = |(start, before): (f32, f32), (end, factor): (f32, f32)| {
            let per_cell: f32 = at_least((end - start) * sight, SHEER).recip();
            Ramp { end: end * sight, factor, fall: before - factor, per_cell }
        };
        let mut ramps = curve.windows(2).map(|pair| ramp(pair[0], pair[1]));
        Self { first: ramps.next().unwrap_or(ramp(curve[0], curve[0])), further: ramps.collect() }
    }

    /// The factor at a distance. The curve is level beyond its ends.
    #[inline]
    pub fn at(&self, distance: f32) -> f32 {
        if distance < self.first.end { self.first.at(distance) } else { self.beyond_the_first_stretch(distance) }
    }

    #[cold]
    fn beyond_the_first_stretch(&self, distance: f32) -> f32 {
        let ramp: Option<&Ramp> = self.further.iter().find(|ramp| distance < ramp.end).or(self.further.last());
        ramp.unwrap_or(&self.first).at(distance)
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
