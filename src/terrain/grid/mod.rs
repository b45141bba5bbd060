//! A map of square cells.

mod bits;
mod chunk;
mod layer;
mod linked;
mod mask;
mod portals;
mod routing;
mod search;
mod serialization;

use super::{Line, Link, Passage, Route, RouteHints, Terrain};
use crate::base::{Error, Shared};
use bits::{Bits, Board};
use glam::{IVec2, Vec2};
use layer::{Layer, Square};
use linked::Linked;
use mask::Mask;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// The widest gap that a body can need, in cells.
const MAX_BODY: usize = 16;

/// What one cell of a [`Grid`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cell {
    /// Open.
    Ground,
    /// Stops bodies, sight and shots.
    Wall,
    /// Stops bodies only.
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

/// A [`Terrain`] of square cells, one unit wide. Outside it is wall. Cloning is cheap.
///
/// It prints as rows of `.#~`.
///
/// ```
/// use critters::{Grid, Line, Passage, Terrain};
///
/// let grid = Grid::from_rows([".....", ".#~..", "....."])?;
/// assert!(!grid.can_see(Line::new([0.5, 1.5], [4.5, 1.5])));
/// assert!(grid.route(Passage::new([0.5, 1.5], [4.5, 1.5], 0.3)).corners().is_some());
/// # Ok::<(), critters::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grid {
    cells: Shared<Cells>,
    revision: u64,
    links: Arc<[Link]>,
    /// Derived from the cells when first needed.
    tables: Arc<OnceLock<Tables>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Cells {
    width: u32,
    height: u32,
    /// Row by row, as `.#~`.
    letters: String,
}

#[derive(Clone, Debug)]
struct Tables {
    walkable: Mask,
    walkable_columns: Bits,
    transparent: Mask,
    layers: [OnceLock<Layer>; MAX_BODY],
}

impl Tables {
    fn set(&mut self, at: IVec2, cell: Cell) {
        self.walkable.set(at, cell == Cell::Ground);
        self.walkable_columns.set(at.y, at.x, cell == Cell::Ground);
        self.transparent.set(at, cell != Cell::Wall);
        self.layers.iter_mut().filter_map(OnceLock::get_mut).for_each(|layer| layer.update(&self.walkable.bits, at));
    }
}

impl Grid {
    /// The most cells on a side.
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
        let (revision, links, tables) = Default::default();
        Ok(Self { cells: Shared::new(Cells { width, height, letters }), revision, links, tables })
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

    /// In cells.
    pub fn width(&self) -> u32 {
        self.cells.width
    }

    /// In cells.
    pub fn height(&self) -> u32 {
        self.cells.height
    }

    /// The cell at a column and row.
    pub fn cell(&self, x: u32, y: u32) -> Cell {
        self.position(x, y).and_then(|at| Cell::from_letter(self.cells.letters.as_bytes()[at])).unwrap_or(Cell::Wall)
    }

    /// Changes a cell, as a door does. Creatures find new routes by themselves.
    ///
    /// It mends only what lies near the cell, but first copies the grid if a clone shares it.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    pub fn set_cell(&mut self, x: u32, y: u32, cell: Cell) -> Result<(), Error> {
        let at = self.position(x, y).ok_or_else(|| Error::Invalid(format!("cell ({x}, {y}) is outside the map")))?;
        if self.cell(x, y) != cell {
            self.cells.edit().letters.replace_range(at..=at, char::from(cell.letter()).encode_utf8(&mut [0]));
            self.revision += 1;
            if let Some(tables) = Arc::make_mut(&mut self.tables).get_mut() {
                tables.set(IVec2::new(x as i32, y as i32), cell);
            }
        }
        Ok(())
    }

    /// Replaces its links. Creatures find new routes by themselves.
    ///
    /// # Errors
    /// If there are over 1,000, or an end is not finite.
    pub fn set_links(&mut self, links: impl IntoIterator<Item = Link>) -> Result<(), Error> {
        let links = Link::checked(links)?;
        self.revision += u64::from(links != self.links);
        self.links = links;
        Ok(())
    }

    /// Its links.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// Whether it has the same cells and links.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        *self.cells == *other.cells && self.links == other.links
    }

    /// One cell of wall.
    #[cfg(feature = "navmesh")]
    pub(crate) fn solid() -> &'static Self {
        static SOLID: OnceLock<Grid> = OnceLock::new();
        SOLID.get_or_init(|| Self::new(1, 1, |_, _| Cell::Wall).expect("one cell is a grid"))
    }

    /// The same cells, as they were at a revision that has been saved.
    pub(crate) fn at_revision(self, revision: u64) -> Self {
        Self { revision, ..self }
    }

    /// Whether a point lies on ground. It reads the bits, which unlike the cells fit the cache.
    #[inline]
    pub(crate) fn is_ground(&self, point: Vec2) -> bool {
        self.tables().walkable.is_free(point)
    }

    fn position(&self, x: u32, y: u32) -> Option<usize> {
        (x < self.width() && y < self.height()).then(|| (y * self.width() + x) as usize)
    }

    #[inline]
    fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| {
            let (width, height) = (self.width() as i32, self.height() as i32);
            let letters = self.cells.letters.as_bytes();
            let is = |cell: Cell, x: i32, y: i32| letters[(y * width + x) as usize] == cell.letter();
            Tables {
                walkable: Mask::new(Bits::new(width, height, |x, y| is(Cell::Ground, x, y))),
                walkable_columns: Bits::new(height, width, |y, x| is(Cell::Ground, x, y)),
                transparent: Mask::new(Bits::new(width, height, |x, y| !is(Cell::Wall, x, y))),
                layers: Default::default(),
            }
        })
    }

    /// The map as the asker of a question finds it.
    fn linked(&self, passage: Passage) -> Option<Linked<'_>> {
        let (tables, Square { size, .. }) = (self.tables(), Square::of(passage.radius));
        let board = || Board { rows: tables.walkable.bits.eroded(size), columns: tables.walkable_columns.eroded(size) };
        let layer = tables.layers.get(size as usize - 1)?.get_or_init(|| Layer::new(board(), size));
        let linked = Linked { layer, walkable: &tables.walkable, links: &self.links, passage };
        (passage.from.xy + passage.to.xy).is_finite().then_some(linked)
    }
}

impl Terrain for Grid {
    #[inline]
    fn can_move(&self, passage: Passage) -> bool {
        self.tables().walkable.is_clear(passage.from.xy, passage.to.xy, Square::of(passage.radius).half)
    }

    #[inline]
    fn can_see(&self, line: Line) -> bool {
        self.tables().transparent.is_clear(line.from.xy, line.to.xy, Square::THINNEST)
    }

    fn standing_room(&self, passage: Passage) -> Option<[f32; 2]> {
        self.linked(passage)?.standing_room().map(Into::into)
    }

    fn route(&self, passage: Passage) -> Route {
        self.route_with(passage, &RouteHints::NONE)
    }

    fn route_with(&self, passage: Passage, hints: &RouteHints) -> Route {
        self.linked(passage).map_or_else(Route::none, |linked| linked.route(hints))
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
