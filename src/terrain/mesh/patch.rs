//! `Patch`: a convex part of a floor, before it is joined to its neighbours.

use super::surface::Surface;
use crate::base::{Id, Rect, plane};
use crate::terrain::agent::KindKey;
use crate::terrain::prism::HalfPlane;
use glam::Vec2;
use smallvec::SmallVec;

/// A cut that would take no more than this many metres off a patch is not made.
const THINNEST_PART: f32 = 0.01;
/// A corner within this many metres of a cut counts as lying on it. Any more would turn the new side away from its normal,
/// and leave points along it that are in neither part.
const ON_THE_CUT: f32 = 2e-5;

/// A convex part of a floor, on which the centre of a body can be.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    /// The sides in their order round the patch. Each ends where the next begins.
    pub sides: SmallVec<[PatchSide; 6]>,
    pub surface: Surface,
    /// The kind of the zone that the patch lies in.
    pub kind: Option<KindKey>,
    /// The buildings that keep bodies off the patch.
    pub buildings: SmallVec<[Id; 2]>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PatchSide {
    pub from: Vec2,
    /// The unit normal that points out of the patch. It is kept through cuts, since a short side would give a poor one.
    pub outward: Vec2,
    pub seam: Seam,
}

/// What a side of a patch can be joined to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Seam {
    /// The side lies along a wall or a ledge, and joins nothing.
    Wall,
    /// The side lies on the tile's border, and joins the next tile's sides that lie along it on the same floor.
    Border,
    /// The side joins the sides of its own tile that lie along it and have the same number.
    Inner(u32),
}

impl Patch {
    pub fn new(sides: impl IntoIterator<Item = PatchSide>, surface: Surface) -> Self {
        Self { sides: sides.into_iter().collect(), surface, kind: None, buildings: SmallVec::new() }
    }

    pub(super) fn corners(&self) -> impl Iterator<Item = Vec2> + Clone {
        self.sides.iter().map(|side| side.from)
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect::around(self.corners())
    }

    pub(super) fn centre(&self) -> Vec2 {
        plane::centre(self.corners())
    }

    /// The area, in square metres.
    pub(super) fn area(&self) -> f32 {
        let first: Vec2 = self.sides[0].from;
        self.sides.windows(2).map(|pair| (pair[1].from - first).perp_dot(pair[0].from - first)).sum::<f32>() / 2.0
    }

    /// The corner at which a side ends.
    #[inline]
    pub(super) fn end_of(&self, side: usize) -> Vec2 {
        self.sides.get(side + 1).unwrap_or(&self.sides[0]).from
    }

    /// Whether any of the patch lies in a half-plane.
    pub(super) fn reaches_into(&self, half: &HalfPlane) -> bool {
        self.corners().any(|corner| half.outside(corner) < -THINNEST_PART)
    }

    /// Cuts the patch along the edge of a half-plane. Returns the part inside the half-plane and the part outside,
    /// which `seam` joins.
    pub(super) fn cut(self, half: HalfPlane, seam: Seam) -> (Option<Self>, Option<Self>) {
        let other = HalfPlane { outward: -half.outward, ..half };
        match (self.reaches_into(&half), self.reaches_into(&other)) {
            (true, true) => (Some(self.part_in(half, seam)), Some(self.part_in(other, seam))),
            (true, false) => (Some(self), None),
            (false, _) => (None, Some(self)),
        }
    }

    /// The part of the patch inside a half-plane whose edge crosses it. The new side gets `seam`.
    fn part_in(&self, half: HalfPlane, seam: Seam) -> Self {
        let along_the_cut = |from: Vec2| PatchSide { from, outward: half.outward, seam };
        let outside = |point: Vec2| Some(half.outside(point)).filter(|it| it.abs() > ON_THE_CUT).unwrap_or(0.0);
        let mut sides: SmallVec<[PatchSide; 6]> = SmallVec::new();
        for (nth, side) in self.sides.iter().enumerate() {
            let (start, end) = (outside(side.from), outside(self.end_of(nth)));
            let crossing = || side.from + (self.end_of(nth) - side.from) * (start / (start - end));
            if start == 0.0 && end > 0.0 {
                sides.push(along_the_cut(side.from));
            } else if start <= 0.0 {
                sides.push(*side);
            }
            if start < 0.0 && end > 0.0 {
                sides.push(along_the_cut(crossing()));
            } else if start > 0.0 && end < 0.0 {
                sides.push(PatchSide { from: crossing(), ..*side });
            }
        }
        Self { sides, surface: self.surface.clone(), kind: self.kind, buildings: self.buildings.clone() }
    }
}
