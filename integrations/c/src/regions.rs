//! The circles, cones and lines that abilities cover.

use crate::*;
use critters::{AreaShape, Region};

/// The shape of a region.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrittersShapeKind {
    /// A circle, whose radius is the reach.
    Circle = 0,
    /// A cone, whose `spread` is its angle in degrees.
    Cone = 1,
    /// A strip, whose `spread` is its width.
    Line = 2,
}

/// A piece of ground that an ability covers.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersRegion {
    /// A `CrittersShapeKind`.
    pub shape_kind: u32,
    /// A circle's centre, or where a cone or a line starts.
    pub origin: CrittersVec3,
    /// The way that a cone or a line points.
    pub direction: CrittersVec3,
    /// How far it reaches from its origin.
    pub reach: f32,
    /// A cone's angle or a line's width.
    pub spread: f32,
}

impl CrittersRegion {
    pub(crate) fn read(self, minds: &CrittersMinds) -> Checked<Region> {
        let shapes = [AreaShape::Circle, AreaShape::Cone(self.spread), AreaShape::Line(metres(self.spread))];
        Ok(Region::new(
            choice("shape_kind", self.shape_kind, &shapes)?,
            minds.locate(self.origin),
            self.direction.flat(),
            metres(self.reach),
        ))
    }
}

impl From<Option<Region>> for CrittersRegion {
    fn from(region: Option<Region>) -> Self {
        let region: Region = region.unwrap_or(Region::circle([0.0; 2], 0.0));
        let (kind, spread) = match region.shape() {
            AreaShape::Cone(degrees) => (CrittersShapeKind::Cone, degrees),
            AreaShape::Line(width) => (CrittersShapeKind::Line, units(width)),
            _ => (CrittersShapeKind::Circle, 0.0),
        };
        Self {
            shape_kind: kind as u32,
            origin: region.origin().into(),
            direction: CrittersVec3::direction(region.direction()),
            reach: units(region.reach()),
            spread,
        }
    }
}

/// Gives the corners of a region's outline, to draw it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_region_outline(
    minds: *mut CrittersMinds,
    region: CrittersRegion,
    first: *mut *const CrittersVec3,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let minds = unique("minds", minds)?;
        let outline: Vec<[f32; 2]> = region.read(minds)?.outline();
        minds.loans.list("region_outline", (first, count), |_| {
            outline.into_iter().map(|corner| CrittersVec3::new(corner, region.origin.up())).collect()
        })
    })
}
