//! The grid of cells onto which a Tiled map's layers are painted, with a limit on the work that this takes.

use super::element::TiledElement;
use super::layers::TileBlock;
use super::legend::stronger;
use super::raster::{self, CellRect};
use super::shape::ObjectShape;
use crate::terrain::{Cell, Grid};
use glam::{I64Vec2, IVec2};

/// The most cells in all layers and wall objects together: eight full layers of the largest map.
const MAX_CELLS: usize = 8 * (Grid::LONGEST_SIDE as usize).pow(2);

/// The cells of a Tiled map, while its layers and objects are painted onto them.
pub(super) struct CellCanvas {
    size: I64Vec2,
    /// The offset that is added to Tiled's cell coordinates, so that none is negative.
    pub shift: I64Vec2,
    cells: Vec<Cell>,
    /// The work done so far, in cells. It may not exceed [`MAX_CELLS`].
    work: usize,
}

impl CellCanvas {
    pub fn new(root: &TiledElement, blocks: &[&TileBlock<'_>]) -> Result<Self, String> {
        let mut low = I64Vec2::ZERO;
        let mut high = root.size()?;
        if root.is("infinite") && !blocks.is_empty() {
            high = I64Vec2::ZERO;
            for block in blocks {
                low = low.min(block.corner);
                high = high.max(block.corner + block.size);
            }
        }
        let size = high - low;
        let most = Grid::LONGEST_SIDE;
        if size.min_element() < 1 || size.max_element() > most.into() {
            return Err(format!("a map's sides must be 1 to {most} cells, not {} x {}", size.x, size.y));
        }
        let mut canvas = Self { size, shift: -low, cells: Vec::new(), work: 0 };
        for block in blocks {
            if block.size.max_element() > most.into() {
                return Err(format!("a layer's sides must be at most {most} cells"));
            }
            canvas.charge(block.size.element_product() as usize)?;
        }
        canvas.cells = vec![Cell::Ground; size.element_product() as usize];
        Ok(canvas)
    }

    /// Counts some cells of work, and fails if the total goes over [`MAX_CELLS`].
    pub fn charge(&mut self, cells: usize) -> Result<(), String> {
        self.work += cells;
        if self.work > MAX_CELLS {
            Err(format!("layers and objects cover more than {MAX_CELLS} cells together"))
        } else {
            Ok(())
        }
    }

    pub fn paint(&mut self, at: I64Vec2, cell: Cell) {
        if at.cmpge(I64Vec2::ZERO).all() && at.cmplt(self.size).all() {
            let slot = &mut self.cells[(at.y * self.size.x + at.x) as usize];
            *slot = stronger(*slot, cell);
        }
    }

    /// The rectangle that covers the whole canvas.
    pub fn window(&self) -> CellRect {
        CellRect { low: IVec2::ZERO, high: self.size.as_ivec2() }
    }

    pub fn paint_shape(&mut self, shape: &ObjectShape, window: CellRect, cell: Cell) -> Result<(), String> {
        if cell == Cell::Ground {
            return Ok(());
        }
        raster::cover(shape, window, &mut |at| {
            if let Some(at) = at {
                self.paint(at.into(), cell);
            }
            self.charge(1)
        })
    }

    pub fn has_walls(&self) -> bool {
        self.cells.contains(&Cell::Wall)
    }

    pub fn grid(&self) -> Result<Grid, String> {
        let width = self.size.x as u32;
        let height = self.size.y as u32;
        Grid::new(width, height, |x, y| self.cells[(y * width + x) as usize]).map_err(|error| error.to_string())
    }
}
