//! Reads maps: rows in a scenario, and map files.

mod moving_ai;
#[cfg(feature = "tiled")]
mod tiled;

use super::node::{Form, Node};
use super::source::{Files, Source};
use crate::base::Name;
use crate::bestiary::Origin;
use crate::terrain::{Cell, Grid};
use glam::Vec2;
use std::collections::BTreeMap;
use std::path::Path;

/// The ground, and the places and routes that are drawn on it.
pub(super) struct Map {
    pub grid: Grid,
    pub places: BTreeMap<Name, Vec<Vec2>>,
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        Self { grid, places: BTreeMap::new() }
    }
}

/// The layers or properties that a scenario names as walls and as water.
#[derive(Default)]
pub(super) struct Marks {
    /// Without any, the usual names stand for walls.
    pub walls: Option<Vec<(Name, Origin)>>,
    pub water: Vec<(Name, Origin)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    MovingAi,
    Tiled,
}

fn format(path: &Path) -> Option<Format> {
    match &*path.extension()?.to_str()?.to_lowercase() {
        "map" => Some(Format::MovingAi),
        "tmx" | "tmj" | "json" => Some(Format::Tiled),
        _ => None,
    }
}

pub(super) fn is_map(path: &Path) -> bool {
    format(path).is_some()
}

/// Reads a map file.
pub(super) fn file(path: &Path, named_at: Option<&Origin>, marks: &Marks, files: &mut Files<'_>) -> Option<Map> {
    let source = files.open(path, named_at)?;
    let refuse = |message: &str, help: &str| {
        files.report.error(named_at.unwrap_or(&source.at(0, 0, 0)), message, Some(help.into()))
    };
    match format(path) {
        Some(Format::MovingAi) => {
            marks.refuse(files);
            moving_ai::read(&source, files.report).map(Map::from)
        }
        #[cfg(feature = "tiled")]
        Some(Format::Tiled) => tiled::read(&source, marks, files),
        #[cfg(not(feature = "tiled"))]
        Some(Format::Tiled) => refuse("this build cannot read Tiled maps", "turn on the `tiled` feature of critters"),
        None => {
            refuse("this is not a map file", "a map's name ends in .map (Moving AI), or .tmx, .tmj or .json (Tiled)")
        }
    }
}

impl Marks {
    fn all(&self) -> impl Iterator<Item = &(Name, Origin)> {
        self.walls.iter().flatten().chain(&self.water)
    }

    fn refuse(&self, files: &Files<'_>) {
        for (_, at) in self.all() {
            files.report.error::<()>(at, "only a Tiled map has layers and properties", None);
        }
    }
}

/// Reads the `map` of a scenario.
pub(super) fn read(node: Node<'_>, marks: &Marks, source: &Source, files: &mut Files<'_>) -> Option<Map> {
    enum Written {
        Grid(Grid),
        File(Name, Origin),
    }
    const FORMS: &[Form<Written>] = &[
        ("Open(width, height)", |parts| {
            let [width, height] = [parts.take(), parts.take()].map(|side| side?.whole(1..=Grid::LONGEST_SIDE));
            Grid::new(width?, height?, |_, _| Cell::Ground).ok().map(Written::Grid)
        }),
        ("Rows([\"..#..\", \"..~..\"])", |parts| rows(parts.take()?).map(Written::Grid)),
        ("File(\"path\")", |parts| {
            parts.take().and_then(|path| Some(Written::File(path.text()?, path.origin().clone())))
        }),
    ];
    match node.form("kind of map", FORMS)? {
        Written::Grid(grid) => {
            marks.refuse(files);
            Some(grid.into())
        }
        Written::File(path, at) => file(&source.beside(&path), Some(&at), marks, files),
    }
}

fn rows(node: Node<'_>) -> Option<Grid> {
    let rows: Vec<(Node<'_>, Name)> = node.items().map(|row| Some((row, row.text()?))).collect::<Option<_>>()?;
    // The odd one out is blamed, even if it comes first.
    let mut widths: Vec<usize> = rows.iter().map(|(_, row)| row.chars().count()).collect();
    widths.sort_unstable();
    let width = widths.get(widths.len() / 2).copied().unwrap_or(0);
    let mut sound = true;
    for (node, row) in &rows {
        let is_cell = |letter: char| u8::try_from(letter).ok().and_then(Cell::from_letter).is_some();
        let checked = if let Some((x, letter)) = (1..).zip(row.chars()).find(|(_, letter)| !is_cell(*letter)) {
            let at = Origin { column: node.origin().column + x, length: 1, ..node.origin().clone() };
            let help = "write `.` for ground, `#` for wall and `~` for water".to_owned();
            node.report.error(&at, format!("`{letter}` is not a cell"), Some(help))
        } else if row.len() != width {
            node.error(format!("this row has {} cells, where others have {width}", row.len()), None)
        } else {
            Some(())
        };
        sound &= checked.is_some();
    }
    let grid = sound.then(|| Grid::from_rows(rows.iter().map(|(_, row)| row)))?;
    grid.map_or_else(|error| node.error(error.to_string(), None), Some)
}
