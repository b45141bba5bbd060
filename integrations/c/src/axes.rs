//! The game's axes and unit, and the points that are written in them.

use crate::boundary::{CrittersStatus, guard, invalid};
use critters::Location;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// How the game lays out its space. Files and the text of steps are always in metres, with the height last.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrittersAxes {
    /// How many of the game's units make a metre, which is the width of a grid's cell.
    pub units_per_metre: f32,
    /// Whether z is up, and a grid's rows follow each other along y. If not, y is up.
    pub z_up: bool,
    /// Whether the axes are left-handed.
    pub left_handed: bool,
    /// Whether the corners of a triangle run clockwise, as seen from its front.
    pub clockwise: bool,
}

static UNITS_PER_METRE: AtomicU32 = AtomicU32::new(1_f32.to_bits());
static IS_Z_UP: AtomicBool = AtomicBool::new(false);
static IS_WOUND_BACKWARD: AtomicBool = AtomicBool::new(false);

/// Says how every point, length and triangle is meant, in and out, for the whole process. Call it once, before anything else. The
/// default is metres, y up, right-handed and anticlockwise.
#[unsafe(no_mangle)]
pub extern "C" fn critters_set_axes(axes: CrittersAxes) -> CrittersStatus {
    guard(|| {
        if !(0.001..=10_000.0).contains(&axes.units_per_metre) {
            return invalid(format!("`units_per_metre` must be from 0.001 to 10000, not {}", axes.units_per_metre));
        }
        UNITS_PER_METRE.store(axes.units_per_metre.to_bits(), Relaxed);
        IS_Z_UP.store(axes.z_up, Relaxed);
        // Each of the three mirrors a triangle once.
        IS_WOUND_BACKWARD.store(axes.z_up ^ axes.left_handed ^ axes.clockwise, Relaxed);
        Ok(())
    })
}

/// Converts a length of the game's to metres.
pub(crate) fn metres(length: f32) -> f32 {
    length / f32::from_bits(UNITS_PER_METRE.load(Relaxed))
}

/// Converts metres to the game's unit.
pub(crate) fn units(metres: f32) -> f32 {
    metres * f32::from_bits(UNITS_PER_METRE.load(Relaxed))
}

/// Converts a triangle to what a level is made of.
pub(crate) fn triangle([a, b, c]: [CrittersVec3; 3]) -> [[f32; 3]; 3] {
    let corners: [CrittersVec3; 3] = if IS_WOUND_BACKWARD.load(Relaxed) { [a, c, b] } else { [a, b, c] };
    corners.map(|corner| [corner.flat()[0], corner.up(), corner.flat()[1]])
}

/// A point, a velocity or a direction, in the game's axes and unit. A direction that the library gives has the length 1.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CrittersVec3 {
    /// The horizontal axis along a grid's rows.
    pub x: f32,
    /// The height, unless z is up.
    pub y: f32,
    /// The other horizontal axis, unless it is up.
    pub z: f32,
}

impl CrittersVec3 {
    /// A point or a velocity, from its part along the ground and its upward part, in metres.
    pub(crate) fn new(flat: [f32; 2], up: f32) -> Self {
        Self::unscaled(flat.map(units), units(up))
    }

    pub(crate) fn direction(flat: [f32; 2]) -> Self {
        Self::unscaled(flat, 0.0)
    }

    fn unscaled([x, across]: [f32; 2], up: f32) -> Self {
        if IS_Z_UP.load(Relaxed) { Self { x, y: across, z: up } } else { Self { x, y: up, z: across } }
    }

    /// The part along the ground, in metres.
    pub(crate) fn flat(self) -> [f32; 2] {
        [self.x, if IS_Z_UP.load(Relaxed) { self.y } else { self.z }].map(metres)
    }

    /// The upward part, in metres.
    pub(crate) fn up(self) -> f32 {
        metres(if IS_Z_UP.load(Relaxed) { self.z } else { self.y })
    }

    pub(crate) fn location(self) -> Location {
        Location::new(self.flat(), self.up())
    }
}

impl From<Location> for CrittersVec3 {
    fn from(at: Location) -> Self {
        Self::new(at.position(), at.height().unwrap_or(0.0))
    }
}

/// A point that may be missing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CrittersSpot {
    /// The point, if there is one.
    pub at: CrittersVec3,
    /// Whether there is a point.
    pub exists: bool,
}

impl From<Option<Location>> for CrittersSpot {
    fn from(at: Option<Location>) -> Self {
        Self { at: at.unwrap_or_default().into(), exists: at.is_some() }
    }
}
