//! The outlines of Tiled objects.

use super::element::TiledElement;
use super::projection::TileProjection;
use crate::base::plane::FARTHEST;
use glam::{DAffine2, DVec2};
use std::f64::consts::FRAC_PI_2;

/// The outline of a Tiled object, as a list of points.
#[derive(Clone)]
pub(super) struct ObjectShape {
    pub kind: ShapeKind,
    pub points: Vec<DVec2>,
}

#[derive(Clone, Copy)]
pub(super) enum ShapeKind {
    Point,
    Polyline,
    Polygon,
    /// A rectangle, ellipse or capsule, with the transform from the unit square to its bounding box.
    Boxed(DAffine2),
    /// A text object, which has no points.
    Label,
}

impl ObjectShape {
    /// The shape of a Tiled object, in screen coordinates.
    pub fn of(object: &TiledElement, projection: TileProjection) -> Result<Self, String> {
        let size = object.vector(["width", "height"])?;
        let shape = if let Some(list) = object.get("polyline") {
            Self { kind: ShapeKind::Polyline, points: points(list)? }
        } else if let Some(list) = object.get("polygon") {
            Self { kind: ShapeKind::Polygon, points: points(list)? }
        } else if object.is("point") || size == DVec2::ZERO {
            Self { kind: ShapeKind::Point, points: vec![DVec2::ZERO] }
        } else if object.is("text") {
            Self { kind: ShapeKind::Label, points: Vec::new() }
        } else if object.is("ellipse") {
            Self::rounded(DVec2::splat(0.5)).moved(DAffine2::from_scale(size))
        } else if object.is("capsule") && size.element_product() != 0.0 {
            Self::rounded(size.abs().min_element() / 2.0 / size.abs()).moved(DAffine2::from_scale(size))
        } else {
            Self::square().moved(DAffine2::from_scale(size))
        };
        Ok(shape.moved(projection.pose(object)? * projection.screen_from_pixels()))
    }

    /// The unit square.
    pub fn square() -> Self {
        Self { kind: ShapeKind::Boxed(DAffine2::IDENTITY), points: vec![DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y] }
    }

    /// The unit square with its corners rounded, each by a quarter of an ellipse with these radii.
    fn rounded(radii: DVec2) -> Self {
        const STEPS: u8 = 12;
        let mut points = Vec::new();
        for (quarter, corner) in (0_u8..).zip([DVec2::ONE, DVec2::Y, DVec2::ZERO, DVec2::X]) {
            let centre = radii + corner * (1.0 - 2.0 * radii);
            for step in 0..=STEPS {
                let (sine, cosine) = libm::sincos(FRAC_PI_2 * f64::from(quarter * STEPS + step) / f64::from(STEPS));
                points.push(centre + radii * DVec2::new(cosine, sine));
            }
        }
        Self { points, ..Self::square() }
    }

    pub fn moved(&self, by: DAffine2) -> Self {
        /// Coordinates are rounded to this many steps in a unit, so that a point that was drawn on a cell's border
        /// stays exactly on it.
        const STEPS: f64 = (1_u64 << 32) as f64;
        let kind = if let ShapeKind::Boxed(to_box) = self.kind { ShapeKind::Boxed(by * to_box) } else { self.kind };
        Self { kind, points: self.points.iter().map(|at| (by.transform_point2(*at) * STEPS).round() / STEPS).collect() }
    }

    /// Transforms the shape into cell coordinates. Fails if a point then lies too far outside the map.
    pub fn in_cells(&self, by: DAffine2) -> Result<Self, String> {
        let shape = self.moved(by);
        let is_near = |point: &DVec2| point.abs().cmple(DVec2::splat(FARTHEST.into())).all();
        if shape.points.iter().all(is_near) { Ok(shape) } else { Err("it lies too far outside the map".to_owned()) }
    }

    pub fn covers_nothing(&self) -> bool {
        matches!(self.kind, ShapeKind::Point | ShapeKind::Label)
    }
}

fn points(list: &str) -> Result<Vec<DVec2>, String> {
    let point = |text: &str| text.split_once(',').and_then(|(x, y)| Some(DVec2::new(x.parse().ok()?, y.parse().ok()?)));
    let points: Option<Vec<_>> = list.split_whitespace().map(point).collect();
    points.filter(|points| !points.is_empty()).ok_or_else(|| "its points are malformed".to_owned())
}
