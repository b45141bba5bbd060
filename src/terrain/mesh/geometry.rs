//! All the triangles of a navmesh: those of its level, and of the pieces that a game has added.

use super::level::{Bounds, Level, point_of};
use super::rays::{RayCaster, TriangleHit};
use super::solids::solid_bottoms;
use crate::base::{Error, Location, Name, Rect};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::sync::Arc;

/// A navmesh's level and its pieces. Cloning is cheap.
#[derive(Clone)]
pub(super) struct Geometry {
    /// The level, which has no name, and then the pieces in the order of their names.
    pieces: Arc<[(Option<Name>, Arc<Piece>)]>,
    pub bounds: Bounds,
}

/// A level or an added piece, with what has been worked out from its triangles.
struct Piece {
    level: Level,
    rays: RayCaster,
    /// For each triangle that is part of a closed solid, the height of that solid's bottom.
    solid_bottoms: Vec<Option<f32>>,
}

/// A triangle of the geometry, with y up.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub corners: [Vec3; 3],
    /// The height of the bottom of the closed solid that the triangle is part of, if there is one.
    pub solid_bottom: Option<f32>,
}

impl Piece {
    fn new(level: &Level) -> Arc<Self> {
        let triangles: &[[Vec3; 3]] = &level.triangles;
        Arc::new(Self {
            level: level.clone(),
            rays: RayCaster::new(triangles),
            solid_bottoms: solid_bottoms(triangles),
        })
    }
}

impl Geometry {
    const MAX_PIECES: usize = 1000;

    pub fn new(level: &Level) -> Self {
        Self { pieces: Arc::new([(None, Piece::new(level))]), bounds: level.bounds }
    }

    pub fn level(&self) -> &Level {
        &self.pieces[0].1.level
    }

    pub fn pieces(&self) -> impl Iterator<Item = (&str, &Level)> {
        self.pieces.iter().filter_map(|(name, piece)| Some((name.as_deref()?, &piece.level)))
    }

    /// This geometry with a piece added, replaced or removed.
    pub fn with_piece(&self, name: &str, level: Option<&Level>) -> Result<Self, Error> {
        let mut pieces =
            Vec::from_iter(self.pieces.iter().filter(|(other, _)| other.as_deref() != Some(name)).cloned());
        pieces.extend(level.map(|level| (Some(name.into()), Piece::new(level))));
        pieces.sort_by(|a, b| a.0.cmp(&b.0));
        let bounds: Bounds =
            Bounds::around(pieces.iter().flat_map(|(_, it)| [it.level.bounds.low, it.level.bounds.high]));
        if pieces.len() > 1 + Self::MAX_PIECES {
            return Err(Error::Invalid(format!("a navmesh has at most {} pieces", Self::MAX_PIECES)));
        }
        if bounds.size().max_element() > Level::MAX_EXTENT {
            let most: f32 = Level::MAX_EXTENT;
            return Err(Error::Invalid(format!(
                "with the piece `{name}`, the level would be over {most} metres across"
            )));
        }
        Ok(Self { pieces: pieces.into(), bounds })
    }

    /// The triangles above and below an area, always in the same order, or `None` if there are over `most`.
    pub fn faces_over(&self, area: Rect, most: usize) -> Option<Vec<Face>> {
        let mut faces: Vec<Face> = Vec::new();
        for (_, piece) in self.pieces.iter().filter(|(_, piece)| piece.level.bounds.on_plane().overlaps(area)) {
            let mut numbers: Vec<usize> = Vec::new();
            piece.rays.for_each_near(area, |number| {
                if touches(piece.level.triangles[number].map(Vec3Swizzles::xz), area) {
                    numbers.push(number);
                }
                faces.len() + numbers.len() <= most
            });
            numbers.sort_unstable();
            let face =
                |nth: usize| Face { corners: piece.level.triangles[nth], solid_bottom: piece.solid_bottoms[nth] };
            faces.extend(numbers.into_iter().map(face));
        }
        (faces.len() <= most).then_some(faces)
    }

    /// Calls `visit` with the corners of each triangle that may reach into a box, in no fixed order.
    pub fn for_each_in(&self, bounds: Bounds, mut visit: impl FnMut([Vec3; 3])) {
        self.pieces_near(bounds.low, bounds.high).for_each(|piece| piece.rays.for_each_in(bounds, &mut visit));
    }

    /// Whether the line between two points meets no triangle.
    #[inline]
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        match &*self.pieces {
            [(_, level)] => level.rays.is_clear(from, to),
            _ => self.pieces_near(from, to).all(|piece| piece.rays.is_clear(from, to)),
        }
    }

    /// Where the line between two points first meets a triangle.
    pub fn first_hit(&self, from: Vec3, to: Vec3) -> Option<TriangleHit> {
        let hits = self.pieces_near(from, to).filter_map(|piece| piece.rays.first_hit(from, to));
        hits.reduce(|first, hit| if hit.comes_before(&first) { hit } else { first })
    }

    /// The first surface straight under a point. Where there is none, the ground counts as being at the level's bottom.
    pub fn ground_under(&self, at: Location) -> Location {
        /// The ray starts this far above the point, so that a point on a floor finds that floor.
        const SLACK: f32 = 0.05;
        let start: Vec3 = point_of(at.raised(SLACK));
        let depth: f32 = (start.y - self.bounds.low.y).max(0.0) + SLACK;
        let hit: Option<TriangleHit> = self.first_hit(start, start - Vec3::Y * depth);
        // Adding zero turns -0 into 0.
        let bottom: f32 = self.bounds.low.y + 0.0;
        Location::new(at.xy, hit.map_or(bottom, |hit| rounded_height(start.y - depth * hit.share)))
    }

    /// The pieces that the line between two points may meet.
    #[inline]
    fn pieces_near(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = &Piece> {
        /// A ray can hit the seam of a triangle this far outside it, in metres.
        const SLACK: f32 = 1.0;
        let area: Rect = Rect::around([from.xz(), to.xz()]).grown(SLACK);
        self.pieces.iter().map(|(_, piece)| &**piece).filter(move |piece| piece.level.bounds.on_plane().overlaps(area))
    }
}

impl Face {
    /// The unit normal on the triangle's front side, or zero if the triangle has no area.
    pub fn normal(&self) -> Vec3 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a).normalize_or_zero()
    }
}

/// Rounds the height of a ray's hit to the millimetre, so that a flat floor has the same height wherever the ray starts.
pub(super) fn rounded_height(height: f32) -> f32 {
    // Adding zero turns -0 into 0.
    (height * 1000.0).round() / 1000.0 + 0.0
}

/// Whether a triangle on the plane, which may be as thin as a line, has a point in common with a rectangle.
pub(super) fn touches(corners: [Vec2; 3], area: Rect) -> bool {
    let [a, b, c] = corners.map(|corner| corner - area.centre());
    let half: Vec2 = (area.high - area.low) / 2.0;
    let separates = |axis: Vec2| {
        let along = Vec3::new(axis.dot(a), axis.dot(b), axis.dot(c));
        along.min_element().max(-along.max_element()) > axis.abs().dot(half)
    };
    ![Vec2::X, Vec2::Y, (b - a).perp(), (c - b).perp(), (a - c).perp()].into_iter().any(separates)
}
