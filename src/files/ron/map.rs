//! Reads a scenario's `map`: its size, its rows, or the name of a map file.

use super::field_reader::ValueSyntax;
use super::node::RonNode;
use crate::base::{Name, Origin};
use crate::files::maps::{self, LevelOptions, MapFile, MarkerNames};
use crate::files::opener::FileOpener;
use crate::files::source::SourceFile;
use crate::terrain::{Cell, Grid};
use std::path::PathBuf;

/// Returns the map, and the path of its file if it names one.
pub(super) fn read(
    node: RonNode<'_>,
    marks: &MarkerNames,
    options: &LevelOptions,
    source: &SourceFile,
    files: &mut FileOpener<'_>,
) -> (Option<MapFile>, Option<PathBuf>) {
    enum WrittenMap {
        Grid(Grid),
        File(Name, Origin),
    }
    const FORMS: &[ValueSyntax<WrittenMap>] = &[
        ("Open(width, height)", |parts| {
            let [width, height] = [parts.take(), parts.take()].map(|side| side?.whole(1..=Grid::LONGEST_SIDE));
            Grid::new(width?, height?, |_, _| Cell::Ground).ok().map(WrittenMap::Grid)
        }),
        ("Rows([\"..#..\", \"..~..\"])", |parts| rows(parts.take()?).map(WrittenMap::Grid)),
        ("File(\"path\")", |parts| {
            parts.take().and_then(|path| Some(WrittenMap::File(path.text()?, path.origin().clone())))
        }),
    ];
    match node.form("kind of map", FORMS) {
        None => (None, None),
        Some(WrittenMap::Grid(grid)) => {
            marks.refuse(files.report);
            (Some(grid.into()), None)
        }
        Some(WrittenMap::File(path, at)) => {
            let path: PathBuf = source.beside(&path);
            (maps::file(&path, Some(&at), marks, options, files), Some(path))
        }
    }
}

pub(super) fn level_options(node: RonNode<'_>) -> Option<LevelOptions> {
    let mut fields = node.fields("a level")?;
    let pattern = |node: RonNode<'_>| node.text().map(|text| text.to_string());
    Some(LevelOptions {
        up: fields.get("up").and_then(|axis| axis.choice("axis")),
        scale: fields.get("scale").and_then(|scale| scale.within(LevelOptions::SCALES)),
        skip: fields.get("skip").map(|patterns| patterns.one_or_more(pattern)),
    })
}

/// Reads the rows of letters of a `Rows` map, and reports each row that has a mistake.
fn rows(node: RonNode<'_>) -> Option<Grid> {
    let rows: Vec<(RonNode<'_>, Name)> = node.items().map(|row| Some((row, row.text()?))).collect::<Option<_>>()?;
    // Take the median width as the right one, so that the odd row is blamed even if it comes first.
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
    node.ok_or_report(grid)
}
