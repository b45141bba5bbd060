//! `Region`: the ground that an ability covers.

use crate::base::Location;
use crate::base::plane::direction;
use crate::bestiary::AreaShape;
use glam::Vec2;

/// A circle, a cone or a strip of ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub(crate) shape: AreaShape,
    pub(crate) origin: Location,
    pub(crate) direction: Vec2,
    pub(crate) reach: f32,
}

impl Region {
    /// A shape that starts at `origin`, and extends `reach` cells along a direction.
    pub fn new(shape: AreaShape, origin: impl Into<Location>, direction: impl Into<[f32; 2]>, reach: f32) -> Self {
        Self { shape, origin: origin.into(), direction: Vec2::from(direction.into()).normalize_or(Vec2::X), reach }
    }

    /// A circle.
    pub fn circle(centre: impl Into<Location>, radius: f32) -> Self {
        Self { shape: AreaShape::Circle, origin: centre.into(), direction: Vec2::X, reach: radius }
    }

    /// The region's shape.
    pub fn shape(&self) -> AreaShape {
        self.shape
    }

    /// The centre of a circle, the tip of a cone, or the middle of the near end of a strip.
    pub fn origin(&self) -> Location {
        self.origin
    }

    /// The unit vector along which a cone or a strip points.
    pub fn direction(&self) -> [f32; 2] {
        self.direction.into()
    }

    /// The radius of a circle or a cone, or the length of a strip, in cells.
    pub fn reach(&self) -> f32 {
        self.reach
    }

    /// Whether a body of this radius overlaps the region on the ground plane.
    pub fn touches(&self, position: impl Into<[f32; 2]>, radius: f32) -> bool {
        self.depth(position.into().into()) >= -radius
    }

    /// The corners of a polygon to draw the region by. It can be filled as a fan of triangles from its first corner.
    pub fn outline(&self) -> Vec<[f32; 2]> {
        /// An arc is drawn in pieces of at most this many degrees.
        const PIECE: f32 = 7.5;
        let arc = |degrees: f32| {
            let pieces: f32 = (degrees / PIECE).ceil().clamp(1.0, 360.0);
            (0..=pieces as u32)
                .map(move |nth| direction((degrees * (nth as f32 / pieces - 0.5)).to_radians()) * self.reach)
        };
        let corners: Vec<Vec2> = match self.shape {
            AreaShape::Cone(degrees) if degrees < 360.0 => [Vec2::ZERO].into_iter().chain(arc(degrees)).collect(),
            AreaShape::Cone(_) | AreaShape::Circle => arc(360.0).skip(1).collect(),
            AreaShape::Line(width) => {
                let corner = |(along, side): (f32, f32)| Vec2::new(along * self.reach, side * width);
                [(0.0, -0.5), (1.0, -0.5), (1.0, 0.5), (0.0, 0.5)].map(corner).into()
            }
        };
        corners.into_iter().map(|corner| (self.origin.xy + self.direction.rotate(corner)).into()).collect()
    }

    /// How far inside the region a point lies. It is negative outside.
    #[inline]
    pub(crate) fn depth(&self, point: Vec2) -> f32 {
        let offset: Vec2 = point - self.origin.xy;
        if matches!(self.shape, AreaShape::Circle) { self.reach - offset.length() } else { self.depth_in_shape(offset) }
    }

    /// The [`depth`](Self::depth) of the point at an offset from the origin, in a region of any shape.
    fn depth_in_shape(&self, offset: Vec2) -> f32 {
        let folded = || Vec2::new(self.direction.dot(offset), self.direction.perp_dot(offset).abs());
        match self.shape {
            AreaShape::Cone(degrees) if degrees < 360.0 => {
                depth_in_wedge(folded(), degrees).min(self.reach - offset.length())
            }
            AreaShape::Cone(_) | AreaShape::Circle => self.reach - offset.length(),
            AreaShape::Line(width) => (width / 2.0 - folded().y).min(self.reach - folded().x).min(folded().x),
        }
    }

    /// The farthest that any point of the region lies from its origin.
    pub(crate) fn extent(&self) -> f32 {
        if let AreaShape::Line(width) = self.shape { Vec2::new(self.reach, width / 2.0).length() } else { self.reach }
    }
}

/// How far a point with a positive y lies inside a wedge of this angle, whose middle is the x axis.
fn depth_in_wedge(point: Vec2, degrees: f32) -> f32 {
    let edge: Vec2 = direction(degrees.to_radians() / 2.0);
    let from_the_edge: f32 = point.perp_dot(edge);
    if point.dot(edge) >= 0.0 { from_the_edge } else { point.length().copysign(from_the_edge) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::plane::{in_disc, nearest_on_segment};

    #[test]
    fn a_region_holds_the_points_that_its_outline_does() {
        let mut rng = rand_pcg::Pcg32::new(1, 1);
        let cones = [10.0, 60.0, 180.0, 300.0, 360.0].map(AreaShape::Cone);
        for shape in cones.into_iter().chain([AreaShape::Line(1.5), AreaShape::Circle]) {
            let region = Region::new(shape, [3.0, -2.0], in_disc(&mut rng), 6.0);
            let corners = Vec::from_iter(region.outline().into_iter().map(Vec2::from));
            let sides = || corners.iter().copied().zip(corners.iter().copied().cycle().skip(1));
            for _ in 0..2000 {
                let at = region.origin.xy + in_disc(&mut rng) * 8.0;
                let crosses = |(a, b): &(Vec2, Vec2)| {
                    (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)
                };
                let is_inside = sides().filter(crosses).count() % 2 == 1;
                let distance = sides().map(|(a, b)| nearest_on_segment(at, a, b).distance(at)).fold(f32::MAX, f32::min);
                assert!(distance < 0.02 || region.touches(at, 0.0) == is_inside, "{shape:?} at {at}");
                assert!(!is_inside || (region.depth(at) - distance).abs() < 0.02, "{shape:?} at {at}");
            }
        }
    }
}
