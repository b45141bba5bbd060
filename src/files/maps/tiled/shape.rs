//! The outline of an object, and the cells that it covers.

use super::element::Element;
use crate::base::plane::{FARTHEST, direction};
use glam::{IVec2, Vec2};
use std::f32::consts::TAU;

/// In cells.
pub(super) enum Shape {
    Point(Vec2),
    Polyline(Vec<Vec2>),
    Polygon(Vec<Vec2>),
    /// A rectangle, ellipse or tile: its outline, and the line along its middle if it is thinner than a cell.
    Area(Vec<Vec2>, Option<[Vec2; 2]>),
}

impl Shape {
    /// `anchor` is the share of its size at which the object's position lies. `unit` is a cell in pixels.
    pub fn of(object: &Element, anchor: Vec2, unit: Vec2, shift: Vec2) -> Result<Self, String> {
        const ELLIPSE_CORNERS: u8 = 48;
        let at = Vec2::new(object.number("x")?, object.number("y")?);
        let size = Vec2::new(object.number("width")?, object.number("height")?);
        let turn = direction(object.number("rotation")?.to_radians());
        let place = |local: Vec2| (at + turn.rotate(local)) / unit + shift;
        let share = |share: Vec2| place((share - anchor) * size);
        let points = |list: &str| -> Result<Vec<Vec2>, String> {
            let point = |text: &str| {
                text.split_once(',').and_then(|(x, y)| Some(place(Vec2::new(x.parse().ok()?, y.parse().ok()?))))
            };
            let points: Option<Vec<_>> = list.split_whitespace().map(point).collect();
            points.filter(|points| !points.is_empty()).ok_or_else(|| "its points are malformed".to_owned())
        };
        let shape = if let Some(list) = object.get("polyline") {
            Self::Polyline(points(list)?)
        } else if let Some(list) = object.get("polygon") {
            Self::Polygon(points(list)?)
        } else if object.is("point") || size == Vec2::ZERO {
            Self::Point(place(Vec2::ZERO))
        } else {
            let outline = if object.is("ellipse") {
                let corner = |nth| share(direction(TAU * f32::from(nth) / f32::from(ELLIPSE_CORNERS)) / 2.0 + 0.5);
                (0..ELLIPSE_CORNERS).map(corner).collect()
            } else {
                [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(share).to_vec()
            };
            let cells = size / unit;
            // It stops just short of the ends, which may lie on the border of the next cell.
            let half = if cells.x > cells.y { Vec2::X } else { Vec2::Y } * (0.5 - 0.01 / cells.max_element().max(1.0));
            Self::Area(outline, (cells.min_element() < 1.0).then(|| [share(0.5 - half), share(0.5 + half)]))
        };
        let is_near = |point: &Vec2| point.abs().cmple(Vec2::splat(FARTHEST)).all();
        if shape.points().iter().all(is_near) { Ok(shape) } else { Err("it lies too far outside the map".to_owned()) }
    }

    pub fn points(&self) -> &[Vec2] {
        match self {
            Self::Point(point) => std::slice::from_ref(point),
            Self::Polyline(points) | Self::Polygon(points) | Self::Area(points, _) => points,
        }
    }

    /// Visits the cells whose centres are inside, and those along it if it is thin. Some lie outside `size`.
    /// It stops when `visit` refuses, and tells that of every step of work, with or without a cell.
    pub fn cover<E>(&self, size: IVec2, visit: &mut impl FnMut(Option<IVec2>) -> Result<(), E>) -> Result<(), E> {
        match self {
            Self::Point(_) => Ok(()),
            Self::Polyline(points) => trace(points, visit),
            Self::Polygon(outline) if fill(outline, size, visit)? => Ok(()),
            Self::Polygon(outline) => trace(outline, visit),
            Self::Area(outline, middle) => {
                fill(outline, size, visit).and_then(|_| middle.iter().try_for_each(|line| trace(line, visit)))
            }
        }
    }
}

/// Says whether any centre was inside.
fn fill<E>(outline: &[Vec2], size: IVec2, visit: &mut impl FnMut(Option<IVec2>) -> Result<(), E>) -> Result<bool, E> {
    let centres =
        |from: f32, to: f32, side: i32| ((from - 0.5).ceil() as i32).max(0)..((to - 0.5).ceil() as i32).min(side);
    let (top, bottom) =
        outline.iter().fold((f32::MAX, f32::MIN), |(top, bottom), at| (top.min(at.y), bottom.max(at.y)));
    let (mut any, mut crossings) = (false, Vec::new());
    for y in centres(top, bottom, size.y) {
        let level = y as f32 + 0.5;
        crossings.clear();
        for (a, b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            visit(None)?;
            crossings
                .extend(((a.y <= level) != (b.y <= level)).then(|| a.x + (b.x - a.x) * (level - a.y) / (b.y - a.y)));
        }
        crossings.sort_by(f32::total_cmp);
        for x in crossings.as_chunks().0.iter().flat_map(|&[from, to]| centres(from, to, size.x)) {
            any = true;
            visit(Some(IVec2::new(x, y)))?;
        }
    }
    Ok(any)
}

/// Cells that touch at a corner let nothing through, so samples along the line are enough.
fn trace<E>(points: &[Vec2], visit: &mut impl FnMut(Option<IVec2>) -> Result<(), E>) -> Result<(), E> {
    const SAMPLES_PER_CELL: f32 = 4.0;
    for line in points.windows(2) {
        let samples = (line[0].distance(line[1]) * SAMPLES_PER_CELL) as u32 + 1;
        for nth in 0..=samples {
            visit(Some((line[0] + (line[1] - line[0]) * (nth as f32 / samples as f32)).floor().as_ivec2()))?;
        }
    }
    Ok(())
}
