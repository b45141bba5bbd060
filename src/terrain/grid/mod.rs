//! `Grid`: a terrain of square cells, with line of sight and pathfinding.

mod bits;
mod chunk;
mod layer;
mod link_graph;
mod link_routing;
mod mask;
mod portals;
mod routing;
mod search;
mod serialization;

use super::{Line, Link, Passage, Route, RouteHints, Terrain};
use crate::base::{CowArc, Error};
use bits::{BitGrid, BitRows};
use glam::{IVec2, Vec2};
use layer::{BodySquare, ClearanceLayer};
use link_graph::LinkGraphs;
use link_routing::LinkRouter;
use mask::ObstacleMask;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// The widest gap that a body can need, in cells.
const MAX_BODY: usize = 16;

/// What one cell of a [`Grid`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cell {
    /// Open ground, which stops nothing.
    Ground,
    /// A wall, which stops bodies, sight and shots.
    Wall,
    /// Water, which stops bodies but not sight or shots.
    Water,
}

impl Cell {
    /// The cell written as `.`, `#` or `~`.
    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        match letter {
            b'.' => Some(Self::Ground),
            b'#' => Some(Self::Wall),
            b'~' => Some(Self::Water),
            _ => None,
        }
    }

    const fn letter(self) -> u8 {
        match self {
            Self::Ground => b'.',
            Self::Wall => b'#',
            Self::Water => b'~',
        }
    }
}

/// A [`Terrain`] of square cells, each one unit wide. Everything outside the grid counts as wall. Cloning is cheap.
///
/// A grid prints as rows of `.#~`. Its serde form is stable, so a game can store it.
///
/// ```
/// use critters::{Grid, Line, Passage, Terrain};
///
/// let grid = Grid::from_rows([".....", ".#~..", "....."])?;
/// assert!(!grid.can_see(Line::new([0.5, 1.5], [4.5, 1.5])));
/// assert!(grid.route(Passage::new([0.5, 1.5], [4.5, 1.5], 0.3)).is_found());
/// # Ok::<(), critters::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grid {
    cells: CowArc<GridCells>,
    revision: u64,
    links: Arc<[Link]>,
    /// Lookup tables, which are built from the cells when first needed.
    tables: Arc<OnceLock<LookupTables>>,
    link_graphs: Arc<LinkGraphs>,
}

/// The size of a grid and what each of its cells is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct GridCells {
    width: u32,
    height: u32,
    /// One of the letters `.#~` for each cell, row by row.
    letters: String,
}

/// The bitmaps and pathfinding data that are derived from a grid's cells.
#[derive(Clone, Debug)]
struct LookupTables {
    walkable: ObstacleMask,
    walkable_columns: BitRows,
    transparent: ObstacleMask,
    /// A layer for each width of body from 1 cell up, built when first needed.
    layers: [OnceLock<ClearanceLayer>; MAX_BODY],
}

impl LookupTables {
    fn set(&mut self, at: IVec2, cell: Cell) {
        self.walkable.set(at, cell == Cell::Ground);
        self.walkable_columns.set(at.y, at.x, cell == Cell::Ground);
        self.transparent.set(at, cell != Cell::Wall);
        for layer in self.layers.iter_mut().filter_map(OnceLock::get_mut) {
            layer.update(&self.walkable.bits, at);
        }
    }
}

impl Grid {
    /// The largest width or height of a grid, in cells.
    pub const LONGEST_SIDE: u32 = 4096;

    /// A grid whose cell at (x, y) is `cell(x, y)`.
    ///
    /// # Errors
    /// If a side is 0 or over [`LONGEST_SIDE`](Self::LONGEST_SIDE).
    pub fn new(width: u32, height: u32, mut cell: impl FnMut(u32, u32) -> Cell) -> Result<Self, Error> {
        if [width, height].iter().any(|side| !(1..=Self::LONGEST_SIDE).contains(side)) {
            let most = Self::LONGEST_SIDE;
            return Err(Error::Invalid(format!("a map's sides must be 1 to {most} cells, not {width} x {height}")));
        }
        let letters = (0..width * height).map(|n| char::from(cell(n % width, n / width).letter())).collect();
        let cells = CowArc::new(GridCells { width, height, letters });
        Ok(Self { cells, revision: 0, links: Arc::default(), tables: Arc::default(), link_graphs: Arc::default() })
    }

    /// A grid from rows of `.` for ground, `#` for wall and `~` for water.
    ///
    /// # Errors
    /// If the rows differ in length, hold another character, or are too few or too many.
    pub fn from_rows<S: AsRef<str>>(rows: impl IntoIterator<Item = S>) -> Result<Self, Error> {
        let rows: Vec<S> = rows.into_iter().collect();
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let is_bad =
            |row: &S| row.as_ref().len() != width || row.as_ref().bytes().any(|c| Cell::from_letter(c).is_none());
        if let Some(y) = rows.iter().position(is_bad) {
            return Err(Error::Invalid(format!("row {y} must be {width} of the characters `.#~`")));
        }
        let [width, height] = [width, rows.len()].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        Self::new(width, height, |x, y| {
            Cell::from_letter(rows[y as usize].as_ref().as_bytes()[x as usize]).unwrap_or(Cell::Wall)
        })
    }

    /// The grid's width, in cells.
    pub fn width(&self) -> u32 {
        self.cells.width
    }

    /// The grid's height, in cells.
    pub fn height(&self) -> u32 {
        self.cells.height
    }

    /// The cell in column `x` of row `y`. Outside the grid it is a wall.
    pub fn cell(&self, x: u32, y: u32) -> Cell {
        self.position(x, y).and_then(|at| Cell::from_letter(self.cells.letters.as_bytes()[at])).unwrap_or(Cell::Wall)
    }

    /// Changes a cell, for example when a door opens or closes. Creatures find new routes by themselves.
    ///
    /// Only the pathfinding data near the cell is updated. If a clone shares the grid's data, that data is copied
    /// first.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    pub fn set_cell(&mut self, x: u32, y: u32, cell: Cell) -> Result<(), Error> {
        let at = self.position(x, y).ok_or_else(|| Error::Invalid(format!("cell ({x}, {y}) is outside the map")))?;
        if self.cell(x, y) != cell {
            self.cells.edit().letters.replace_range(at..=at, char::from(cell.letter()).encode_utf8(&mut [0]));
            self.revision += 1;
            self.link_graphs = Arc::default();
            if let Some(tables) = Arc::make_mut(&mut self.tables).get_mut() {
                tables.set(IVec2::new(x as i32, y as i32), cell);
            }
        }
        Ok(())
    }

    /// Replaces the grid's links. Creatures find new routes by themselves.
    ///
    /// # Errors
    /// If there are over 1,000 links, or an end of one is not finite.
    pub fn set_links(&mut self, links: impl IntoIterator<Item = Link>) -> Result<(), Error> {
        let links = Link::checked(links)?;
        self.revision += u64::from(links != self.links);
        self.links = links;
        self.link_graphs = Arc::default();
        Ok(())
    }

    /// The grid's links.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// Whether two grids have the same cells and links, whatever their revisions.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        *self.cells == *other.cells && self.links == other.links
    }

    /// This grid with its revision set to one that was saved.
    pub(crate) fn at_revision(self, revision: u64) -> Self {
        Self { revision, ..self }
    }

    /// Whether a point lies on a ground cell. This reads the bitmap, which fits the CPU's cache where the letters do
    /// not.
    #[inline]
    pub(crate) fn is_ground(&self, point: Vec2) -> bool {
        self.tables().walkable.is_free(point)
    }

    fn position(&self, x: u32, y: u32) -> Option<usize> {
        (x < self.width() && y < self.height()).then(|| (y * self.width() + x) as usize)
    }

    #[inline]
    fn tables(&self) -> &LookupTables {
        self.tables.get_or_init(|| {
            let width = self.width() as i32;
            let height = self.height() as i32;
            let letters = self.cells.letters.as_bytes();
            let is = |cell: Cell, x: i32, y: i32| letters[(y * width + x) as usize] == cell.letter();
            LookupTables {
                walkable: ObstacleMask::new(BitRows::new(width, height, |x, y| is(Cell::Ground, x, y))),
                walkable_columns: BitRows::new(height, width, |y, x| is(Cell::Ground, x, y)),
                transparent: ObstacleMask::new(BitRows::new(width, height, |x, y| !is(Cell::Wall, x, y))),
                layers: Default::default(),
            }
        })
    }

    /// A router for the body of a query. Returns `None` if the body is too wide for any layer, or an end is not finite.
    fn router(&self, passage: Passage) -> Option<LinkRouter<'_>> {
        let tables = self.tables();
        let BodySquare { size, .. } = BodySquare::of(passage.radius);
        let board =
            || BitGrid { rows: tables.walkable.bits.eroded(size), columns: tables.walkable_columns.eroded(size) };
        let layer = tables.layers.get(size as usize - 1)?.get_or_init(|| ClearanceLayer::new(board(), size));
        let router =
            LinkRouter { layer, walkable: &tables.walkable, links: &self.links, graphs: &self.link_graphs, passage };
        (passage.from.xy + passage.to.xy).is_finite().then_some(router)
    }
}

impl Terrain for Grid {
    #[inline]
    fn can_move(&self, passage: Passage) -> bool {
        self.tables().walkable.is_clear(passage.from.xy, passage.to.xy, BodySquare::of(passage.radius).half)
    }

    #[inline]
    fn can_see(&self, line: Line) -> bool {
        self.tables().transparent.is_clear(line.from.xy, line.to.xy, BodySquare::THINNEST)
    }

    fn standing_room(&self, passage: Passage) -> Option<[f32; 2]> {
        self.router(passage)?.standing_room().map(Into::into)
    }

    fn route(&self, passage: Passage) -> Route {
        self.route_with(passage, &RouteHints::NONE)
    }

    fn route_with(&self, passage: Passage, hints: &RouteHints) -> Route {
        self.router(passage).map_or_else(Route::none, |router| router.route(hints))
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    fn is_open(&self, area: Passage) -> bool {
        self.tables().walkable.is_open(area.from.xy, area.radius)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.width() as usize;
        (0..self.height() as usize).try_for_each(|y| writeln!(out, "{}", &self.cells.letters[y * width..][..width]))
    }
}
