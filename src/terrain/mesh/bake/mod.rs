//! Bakes a level's triangles into the patches on which a body of one size can walk, tile by tile.
//!
//! A tile of open ground, however large, is one patch for each floor. Any other tile goes through these steps:
//!
//! 1. `columns` lists the triangles above each cell of a lattice.
//! 2. `samples` finds the floors in each cell that have headroom, and which of them a body can step between.
//! 3. `clearance` measures how far each sample is from the true walls and ledges.
//! 4. `sheets` groups the samples with room for the body into sheets, none of which lies over itself.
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
use crate::base::{Error, parallel, require};
use crate::bestiary::Species;
use crate::terrain::BodySize;
use clearance::Clearances;
use columns::{Columns, Lattice};
use samples::Samples;
use sheets::Sheets;
use std::sync::Arc;

/// Heights that differ by no more than this count as equal, in metres.
const SAME_HEIGHT: f32 = 0.01;

/// A tile as it was baked.
#[derive(Clone)]
pub(crate) struct BakedTile {
    pub square: Square,
    pub patches: Arc<[Patch]>,
}

/// Whether baking may use the thread pool.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Threads {
    /// Baking runs on the whole thread pool.
    All,
    /// Baking runs on the calling thread alone, because in the middle of a tick the others may be waiting for it.
    OnlyThis,
}

impl BodySize {
    /// Fails if a measurement is outside the range that a species may have.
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

/// Bakes all the tiles of some geometry. `progress` is called now and then with the share that is done.
pub(super) fn bake_tiles(
    geometry: &Geometry,
    size: BodySize,
    threads: Threads,
    progress: &mut dyn FnMut(f32),
) -> Result<Vec<BakedTile>, Error> {
    size.check()?;
    let planned: Vec<PlannedTile> =
        plan(geometry, size, geometry.bounds.on_plane().grown(size.tile_margin()), |_| true)?;
    Ok(bake_planned(planned, geometry, size, threads, progress))
}

/// Bakes each planned tile whose patches planning has not found already.
pub(super) fn bake_planned(
    mut tiles: Vec<PlannedTile>,
    geometry: &Geometry,
    size: BodySize,
    threads: Threads,
    progress: &mut dyn FnMut(f32),
) -> Vec<BakedTile> {
    /// The number of tiles that are baked between two reports of progress.
    const BATCH: usize = 64;
    let bake = |tile: &mut PlannedTile| {
        tile.patches.get_or_insert_with(|| bake_tile(geometry, tile.square, size));
    };
    let count: usize = tiles.len();
    for (nth, batch) in tiles.chunks_mut(BATCH).enumerate() {
        progress((nth * BATCH) as f32 / count as f32);
        match threads {
            Threads::All => parallel::for_each_job(batch, bake),
            Threads::OnlyThis => batch.iter_mut().for_each(bake),
        }
    }
    let finish =
        |tile: PlannedTile| BakedTile { square: tile.square, patches: tile.patches.unwrap_or_default().into() };
    tiles.into_iter().map(finish).collect()
}

/// Bakes one tile that is not open ground, by the steps that this module lists.
fn bake_tile(geometry: &Geometry, square: Square, size: BodySize) -> Vec<Patch> {
    let lattice = Lattice::new(square, size);
    let faces: Vec<Face> = geometry.faces_over(square.area().grown(size.tile_margin()), usize::MAX).unwrap_or_default();
    let columns = Columns::new(lattice, &faces, size);
    let samples = Samples::new(&columns, size);
    let clearances = Clearances::new(&columns, &samples, size);
    let sheets = Sheets::new(lattice, &samples, &clearances);
    patches::of_sheets(&faces, &sheets)
}
