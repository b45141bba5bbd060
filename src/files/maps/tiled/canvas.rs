//! The cells of a map while its layers are painted onto them, within a budget of work.

use super::element::Element;
use super::layers::Block;
use super::legend::stronger;
use super::raster::{self, Window};
use super::shape::Shape;
use crate::terrain::{Cell, Grid};
use glam::{I64Vec2, IVec2};

/// The most cells in all layers and wall objects together: eight full layers of the largest map.
const MAX_CELLS: usize = 8 * (Grid::LONGEST_SIDE as usize).pow(2);

pub(super) struct Canvas {
    size: I64Vec2,
    /// Added to Tiled's coordinates, so that none is negative.
    pub shift: I64Vec2,
    cells: Vec<Cell>,
    /// Toward [`MAX_CELLS`].
    work: usize,
}

impl Canvas {
    pub fn new(root: &Element, blocks: &[&Block<'_>]) -> Result<Self, String> {
        let (mut low, mut high) = (I64Vec2::ZERO, root.size()?);
        if root.is("infinite") && !blocks.is_empty() {
            (low, high) = blocks
                .iter()
                .fold((low, low), |(low, high), block| (low.min(block.corner), high.max(block.corner + block.size)));
        }
        let (size, most) = (high - low, Grid::LONGEST_SIDE);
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

    /// All of it.
    pub fn window(&self) -> Window {
        Window { low: IVec2::ZERO, high: self.size.as_ivec2() }
    }

    pub fn paint_shape(&mut self, shape: &Shape, window: Window, cell: Cell) -> Result<(), String> {
        if cell == Cell::Ground {
            return Ok(());
        }
        raster::cover(shape, window, &mut |at| {
            at.into_iter().for_each(|at| self.paint(at.into(), cell));
            self.charge(1)
        })
    }

    pub fn has_walls(&self) -> bool {
        self.cells.contains(&Cell::Wall)
    }

    pub fn grid(&self) -> Result<Grid, String> {
        let (width, height) = (self.size.x as u32, self.size.y as u32);
        Grid::new(width, height, |x, y| self.cells[(y * width + x) as usize]).map_err(|error| error.to_string())
    }
}
