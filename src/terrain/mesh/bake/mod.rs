//! Bakes a level's triangles into the patches on which a body of one size can walk, tile by tile.
//!
//! A tile of open ground, however large, is one patch for each floor. Any other tile goes through these steps:
//!
//! 1. `columns` lists the triangles above each cell of a lattice.
//! 2. `samples` finds the floors in each cell that have headroom, and which of them a body can step between.
//! 3. `clearance` measures how far each of those is from the true walls and ledges.
//! 4. `sheets` groups those with room for the body into sheets, none of which lies over itself.
//! 5. `outlines` traces each sheet at the body's radius from the walls, between the cells' middles.
//! 6. `patches` cuts the outlines into convex patches.

mod clearance;
mod columns;
mod open_ground;
mod outlines;
mod patches;
mod samples;
mod sheets;
mod tiling;

pub(crate) use tiling::Square;
pub(super) use tiling::{PlannedTile, check_squares, plan};

use super::geometry::{Face, Geometry};
use super::patch::Patch;
use crate::base::{Error, require};
use crate::bestiary::Species;
use crate::terrain::BodySize;
use clearance::Clearances;
use columns::{Columns, Lattice};
use samples::Samples;
use sheets::Sheets;

/// Heights that differ by no more than this count as equal, in metres.
const SAME_HEIGHT: f32 = 0.01;

impl BodySize {
    pub(super) fn check(&self) -> Result<(), Error> {
        require("radius", self.radius, Species::MIN_RADIUS..=Species::MAX_RADIUS)?;
        require("height", self.height, Species::HEIGHTS)?;
        require("climb", self.climb, Species::CLIMBS)?;
        require("slope", self.slope, Species::SLOPES).map(drop)
    }

    /// How far outside a tile a triangle can still matter to it, in metres.
    pub(super) fn tile_margin(&self) -> f32 {
        Lattice::margin_for(*self) as f32 * Lattice::spacing_for(*self)
    }

    /// The test of whether a triangle is level enough to walk on.
    fn floor_test(&self) -> impl Fn(&Face) -> bool + use<> {
        /// A tolerance, so that ground of exactly the steepest slope is not lost to rounding.
        const LENIENCE: f32 = 1e-4;
        let steepest: f32 = libm::cosf(self.slope.to_radians()) - LENIENCE;
        move |face| face.normal().y >= steepest
    }
}

impl PlannedTile {
    /// Bakes the tile, unless planning has found its patches already.
    pub fn bake(&mut self, geometry: &Geometry, size: BodySize) {
        self.patches.get_or_insert_with(|| bake_tile(geometry, self.square, size));
    }
}

fn bake_tile(geometry: &Geometry, square: Square, size: BodySize) -> Vec<Patch> {
    let lattice = Lattice::new(square, size);
    let faces: Vec<Face> = geometry.faces_over(square.area().grown(size.tile_margin()), usize::MAX).unwrap_or_default();
    let columns = Columns::new(lattice, &faces, size);
    let samples = Samples::new(&columns, size);
    let clearances = Clearances::new(&columns, &samples, size);
    let sheets = Sheets::new(lattice, &samples, &clearances);
    patches::of_sheets(&faces, &sheets)
}
