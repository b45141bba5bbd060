//! The bitmaps and pathfinding data that are derived from a grid's cells, obstacles and zones.

use super::bits::{BitGrid, BitRows};
use super::layer::ClearanceLayer;
use super::mask::ObstacleMask;
use super::{Cell, Grid};
use crate::base::plane::cell_of;
use crate::base::{Location, Rect, cells_between};
use crate::terrain::agent::KindKey;
use crate::terrain::fixtures::PlacedObstacle;
use glam::{IVec2, Vec2};
use std::sync::OnceLock;

/// The widest gap that a body can need, in cells.
const MAX_BODY: usize = 16;

/// How a body differs from the usual one in what stops it. By default walls, water, obstacles and buildings do.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Passability {
    /// The kinds of ground that the body cannot enter.
    pub barred: Vec<KindKey>,
    /// Whether the body will break the buildings in its way.
    pub ignores_buildings: bool,
    /// Whether the body flies, so that nothing is in its way but the map's edge.
    pub flies: bool,
}

/// The bitmaps and pathfinding data of a grid, for all bodies of one [`Passability`].
#[derive(Clone, Debug)]
pub(super) struct LookupTables {
    pub passability: Passability,
    pub walkable: ObstacleMask,
    walkable_columns: BitRows,
    pub transparent: ObstacleMask,
    /// A layer for each width of body from 1 cell up, built when first needed.
    layers: [OnceLock<ClearanceLayer>; MAX_BODY],
}

impl LookupTables {
    pub fn new(grid: &Grid, passability: Passability) -> Self {
        let (width, height) = (grid.width() as i32, grid.height() as i32);
        let letters: &[u8] = grid.cells.letters.as_bytes();
        let flies: bool = passability.flies;
        let letter = |x: i32, y: i32| if flies { Cell::Ground.letter() } else { letters[(y * width + x) as usize] };
        let is = |cell: Cell, x: i32, y: i32| letter(x, y) == cell.letter();
        let mut tables = Self {
            passability,
            walkable: ObstacleMask::new(BitRows::new(width, height, |x, y| is(Cell::Ground, x, y))),
            walkable_columns: BitRows::new(height, width, |y, x| is(Cell::Ground, x, y)),
            transparent: ObstacleMask::new(BitRows::new(width, height, |x, y| !is(Cell::Wall, x, y))),
            layers: Default::default(),
        };
        let everywhere = Rect { low: Vec2::ZERO, high: IVec2::new(width, height).as_vec2() };
        for obstacle in grid.fixtures.obstacles_over(everywhere) {
            tables.update(grid, obstacle.shape.bounds());
        }
        for part in grid.fixtures.zones_over(everywhere) {
            if tables.passability.barred.contains(&part.kind) {
                tables.update(grid, part.shape.bounds());
            }
        }
        tables
    }

    /// Brings the cells in an area up to date, and the pathfinding data near those that have changed.
    pub fn update(&mut self, grid: &Grid, area: Rect) {
        let last = IVec2::new(grid.width() as i32, grid.height() as i32) - 1;
        for at in cells_between((cell_of(area.low) - 1).max(IVec2::ZERO), (cell_of(area.high) + 1).min(last)) {
            let cell: Cell = self.passability.cell(grid, at);
            if self.transparent.bits.get(at.x, at.y) != (cell != Cell::Wall) {
                self.transparent.set(at, cell != Cell::Wall);
            }
            if self.walkable.bits.get(at.x, at.y) != (cell == Cell::Ground) {
                self.walkable.set(at, cell == Cell::Ground);
                self.walkable_columns.set(at.y, at.x, cell == Cell::Ground);
                for layer in self.layers.iter_mut().filter_map(OnceLock::get_mut) {
                    layer.update(&self.walkable.bits, at);
                }
            }
        }
    }

    /// The layer for bodies that are `size` cells wide, or `None` if that is too wide.
    pub fn layer(&self, size: i32) -> Option<&ClearanceLayer> {
        let board = || BitGrid { rows: self.walkable.bits.eroded(size), columns: self.walkable_columns.eroded(size) };
        Some(self.layers.get(size as usize - 1)?.get_or_init(|| ClearanceLayer::new(board(), size)))
    }
}

impl Passability {
    /// What a cell of the grid amounts to, with the obstacles and the zone on it.
    fn cell(&self, grid: &Grid, at: IVec2) -> Cell {
        if self.flies {
            return Cell::Ground;
        }
        let mut cell: Cell = grid.cell(at.x as u32, at.y as u32);
        for obstacle in grid.obstacles_on(at).filter(|it| !(self.ignores_buildings && it.building.is_some())) {
            cell = if obstacle.stops_sight || cell == Cell::Wall { Cell::Wall } else { Cell::Water };
        }
        let is_barred = |kind: KindKey| self.barred.contains(&kind);
        if cell == Cell::Ground
            && !self.barred.is_empty()
            && grid.fixtures.kind_at(middle_of(at)).is_some_and(is_barred)
        {
            return Cell::Water;
        }
        cell
    }
}

fn middle_of(cell: IVec2) -> Location {
    (cell.as_vec2() + 0.5).into()
}

impl Grid {
    /// The obstacles that fill a cell.
    pub(super) fn obstacles_on(&self, cell: IVec2) -> impl Iterator<Item = &PlacedObstacle> {
        self.fixtures.obstacles_over(Rect::square(middle_of(cell).xy, 1.0)).filter(move |it| fills(it, cell))
    }
}

/// Whether an obstacle covers the middle of a cell. One that is under a cell thick counts as being a cell thick, so that
/// it leaves no gap.
fn fills(obstacle: &PlacedObstacle, cell: IVec2) -> bool {
    /// The middle is taken to be a little off, so that an edge through it fills the cell on one side only.
    const NUDGE: Vec2 = Vec2::new(1.0 / 256.0, 1.0 / 512.0);
    let [a, b, c, _] = obstacle.shape.corners;
    let offset: Vec2 = middle_of(cell).xy + NUDGE - a.midpoint(c);
    [b - a, c - b].into_iter().all(|side| {
        let (along, length) = side.normalize_and_length();
        offset.dot(along).abs() <= length.max(along.abs().max_element()) / 2.0
    })
}
