//! The cells of a map while its layers are painted onto them, within a budget of work.

use super::element::Element;
use super::legend::stronger;
use super::shape::Shape;
use super::tiles;
use super::tilesets::{self, Tilesets};
use crate::terrain::{Cell, Grid};
use glam::{I64Vec2, IVec2};

/// The most cells in all layers and wall objects together: eight full layers of the largest map.
const MAX_CELLS: i64 = 8 * (Grid::LONGEST_SIDE as i64).pow(2);

/// A rectangle of tiles: a whole layer, or one chunk of an infinite map.
pub(super) struct Block<'e> {
    pub layer: &'e Element,
    pub data: &'e Element,
    pub corner: I64Vec2,
    pub size: I64Vec2,
}

pub(super) fn size_of(element: &Element) -> Result<I64Vec2, String> {
    Ok(I64Vec2::new(element.need::<u32>("width")?.into(), element.need::<u32>("height")?.into()))
}

pub(super) struct Canvas {
    size: I64Vec2,
    /// Added to Tiled's coordinates, so that none is negative.
    pub shift: I64Vec2,
    cells: Vec<Cell>,
    /// Toward [`MAX_CELLS`].
    work: i64,
}

impl Canvas {
    pub fn new(root: &Element, blocks: &[Block<'_>]) -> Result<Self, String> {
        let (mut low, mut high) = (I64Vec2::ZERO, size_of(root)?);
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
            canvas.charge(block.size.element_product())?;
        }
        canvas.cells = vec![Cell::Ground; size.element_product() as usize];
        Ok(canvas)
    }

    pub fn charge(&mut self, cells: i64) -> Result<(), String> {
        self.work += cells;
        if self.work > MAX_CELLS {
            Err(format!("layers and objects cover more than {MAX_CELLS} cells together"))
        } else {
            Ok(())
        }
    }

    fn paint(&mut self, at: I64Vec2, cell: Cell) {
        if at.cmpge(I64Vec2::ZERO).all() && at.cmplt(self.size).all() {
            let slot = &mut self.cells[(at.y * self.size.x + at.x) as usize];
            *slot = stronger(*slot, cell);
        }
    }

    pub fn paint_tiles(&mut self, block: &Block<'_>, marked: Option<Cell>, tilesets: &Tilesets) -> Result<(), String> {
        let tiles = tiles::decode(block.layer, block.data, block.size.element_product() as usize)?;
        for (nth, tile) in (0..).zip(tiles).filter(|(_, tile)| !tilesets::is_empty(*tile)) {
            if let Some(cell) = marked.into_iter().chain(tilesets.cell(tile)).reduce(stronger) {
                self.paint(block.corner + self.shift + I64Vec2::new(nth % block.size.x, nth / block.size.x), cell);
            }
        }
        Ok(())
    }

    pub fn paint_shape(&mut self, shape: &Shape, cell: Cell) -> Result<(), String> {
        shape.cover(self.size.as_ivec2(), &mut |at: Option<IVec2>| {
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
