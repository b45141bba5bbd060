//! Reads map files.

mod map;
mod marks;
mod moving_ai;
#[cfg(feature = "tiled")]
mod tiled;

pub(super) use map::Map;
pub(super) use marks::Marks;

use super::source::Files;
use crate::base::Origin;
use std::path::Path;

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
            marks.refuse(files.report);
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
