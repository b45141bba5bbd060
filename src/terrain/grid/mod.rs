//! `Grid`: a terrain of square cells, with line of sight and pathfinding.

mod bits;
mod chunk;
mod cost_graph;
mod layer;
mod link_graph;
mod link_routing;
mod mask;
mod portals;
mod routing;
mod search;
mod serialization;
mod tables;

use super::agent::KindKey;
use super::cheapest::WayCosts;
use super::shortcuts::{ShortcutRouter, may_beat_the_straight_way};
use super::{Fixtures, Line, Link, Navigator, Passage, Route, RouteHints, Terrain};
use crate::base::{CowArc, Error, LazyList, Rect};
use glam::{UVec2, Vec2};
use layer::BodySquare;
use link_graph::LinkGraphCache;
use link_routing::LinkRouter;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::{Arc, OnceLock};
use tables::{LookupTables, Passability};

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
    fixtures: Fixtures,
    /// The lookup tables for most bodies, which are built when first needed.
    tables: Arc<OnceLock<LookupTables>>,
    /// The tables for bodies that cannot enter some kinds of ground, or that will break buildings.
    other_tables: Arc<LazyList<LookupTables>>,
    link_graphs: Arc<LinkGraphCache>,
}

/// The size of a grid and what each of its cells is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct GridCells {
    width: u32,
    height: u32,
    /// One of the letters `.#~` for each cell, row by row.
    letters: String,
}

impl Grid {
    /// The largest width or height of a grid, in cells.
    pub const LONGEST_SIDE: u32 = 4096;

    /// How high a grid's walls are to a flyer and to a shot that has a height, in cells. The ground is at 0.
    pub const WALL_HEIGHT: f32 = 1.9;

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
        Ok(Self {
            cells,
            revision: 0,
            links: Arc::default(),
            fixtures: Fixtures::default(),
            tables: Arc::default(),
            other_tables: Arc::default(),
            link_graphs: Arc::default(),
        })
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

    /// The cell in column `x` of row `y`. Outside the grid it is a wall. An obstacle does not change it.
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
            self.update(&[Rect::square(UVec2::new(x, y).as_vec2() + 0.5, 0.0)]);
        }
        Ok(())
    }

    /// The grid's obstacles and zones.
    pub fn fixtures(&self) -> &Fixtures {
        &self.fixtures
    }

    /// Changes the grid's obstacles and zones, and returns what `change` does. Only the pathfinding data near the
    /// changes is updated. Creatures find new routes by themselves.
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut Fixtures) -> R) -> R {
        let old: Fixtures = self.fixtures.clone();
        let result: R = change(&mut self.fixtures);
        self.update(&self.fixtures.changes_since(&old));
        result
    }

    /// Brings the lookup tables up to date after a change in some areas.
    fn update(&mut self, areas: &[Rect]) {
        if areas.is_empty() {
            return;
        }
        self.revision += 1;
        self.link_graphs = Arc::default();
        let mut usual: Arc<OnceLock<LookupTables>> = std::mem::take(&mut self.tables);
        let mut others: Arc<LazyList<LookupTables>> = std::mem::take(&mut self.other_tables);
        for tables in Arc::make_mut(&mut usual).get_mut().into_iter().chain(Arc::make_mut(&mut others).iter_mut()) {
            for area in areas {
                tables.update(self, *area);
            }
        }
        self.tables = usual;
        self.other_tables = others;
    }

    /// Replaces the grid's links. Creatures find new routes by themselves.
    ///
    /// # Errors
    /// If there are over 1,000 links, an end of one is not finite, or its capacity or duration is out of range.
    pub fn set_links(&mut self, links: impl IntoIterator<Item = Link>) -> Result<(), Error> {
        let links = Link::checked(links)?;
        if links != self.links {
            self.revision += 1;
        }
        self.links = links;
        self.link_graphs = Arc::default();
        Ok(())
    }

    /// The grid's links.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// Whether two grids have the same cells, links and fixtures, whatever their revisions.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        *self.cells == *other.cells && self.links == other.links && self.fixtures == other.fixtures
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
        self.tables.get_or_init(|| LookupTables::new(self, Passability::default()))
    }

    /// The tables for the body of a query.
    #[inline]
    fn tables_for(&self, Passage { agent, breaks, .. }: &Passage) -> &LookupTables {
        let barred: &[KindKey] = agent.speeds.barred();
        let flies: bool = agent.mobility.flies;
        if barred.is_empty() && !(*breaks || flies) {
            return self.tables();
        }
        let is_wanted = |LookupTables { passability: it, .. }: &LookupTables| {
            it.barred == barred && (it.ignores_buildings, it.flies) == (*breaks, flies)
        };
        let build =
            || LookupTables::new(self, Passability { barred: barred.to_vec(), ignores_buildings: *breaks, flies });
        self.other_tables.find_or_build(is_wanted, build)
    }

    /// A router for the body of a query. Returns `None` if the body is too wide for any layer, or an end is not finite.
    fn router(&self, passage: Passage) -> Option<LinkRouter<'_>> {
        let tables: &LookupTables = self.tables_for(&passage);
        let layer = tables.layer(BodySquare::of(passage.radius).size)?;
        let router =
            LinkRouter { layer, walkable: &tables.walkable, links: &self.links, graphs: &self.link_graphs, passage };
        (passage.from.xy + passage.to.xy).is_finite().then_some(router)
    }
}

impl Terrain for Grid {
    #[inline]
    fn can_move(&self, passage: Passage) -> bool {
        self.tables_for(&passage).walkable.is_clear(passage.from.xy, passage.to.xy, BodySquare::of(passage.radius).half)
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
        let costs = WayCosts { navigator: Navigator { terrain: self, agent: &passage.agent }, hints };
        let search = &|passage: Passage| {
            let Some(router) = self.router(passage) else { return Route::none() };
            let shortest: Route = router.route(hints);
            if costs.can_matter() { self.cheapest(&router, costs, shortest) } else { shortest }
        };
        ShortcutRouter { links: &self.links, costs, search }.route(passage)
    }

    fn may_have_a_shortcut(&self, passage: Passage) -> bool {
        may_beat_the_straight_way(&self.links, passage)
    }

    fn speed_factor(&self, passage: Passage) -> f32 {
        self.fixtures.speed_factor(passage.from.xy.into(), &passage.agent)
    }

    fn delay(&self, passage: Passage) -> f32 {
        self.fixtures.delay(passage.from.xy.into(), passage.to.xy.into(), &passage.agent)
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    fn is_open(&self, area: Passage) -> bool {
        let tables: &LookupTables = if area.agent.mobility.flies { self.tables() } else { self.tables_for(&area) };
        tables.walkable.is_open(area.from.xy, area.radius)
    }

    fn altitude(&self, passage: Passage, wanted: f32) -> Option<f32> {
        let half: f32 = BodySquare::of(passage.radius).half;
        let is_over_the_ground: bool = self.tables().transparent.is_clear(passage.from.xy, passage.to.xy, half);
        Some(wanted.max(if is_over_the_ground { 0.0 } else { Self::WALL_HEIGHT }))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.width() as usize;
        (0..self.height() as usize).try_for_each(|y| writeln!(out, "{}", &self.cells.letters[y * width..][..width]))
    }
}
