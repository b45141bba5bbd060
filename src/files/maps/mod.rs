//! Reads map files.

#[cfg(feature = "navmesh")]
pub(super) mod level;
mod map;
mod marks;
mod moving_ai;
#[cfg(feature = "tiled")]
mod tiled;

pub(super) use map::{Layout, Map};
pub(super) use marks::Marks;

use super::source::whole_file;
use super::store::Files;
use crate::base::Origin;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    MovingAi,
    Tiled,
    Obj,
    Gltf,
}

fn format(path: &Path) -> Option<Format> {
    match &*path.extension()?.to_str()?.to_lowercase() {
        "map" => Some(Format::MovingAi),
        "tmx" | "tmj" | "json" => Some(Format::Tiled),
        "obj" => Some(Format::Obj),
        "gltf" | "glb" => Some(Format::Gltf),
        _ => None,
    }
}

pub(super) fn is_map(path: &Path) -> bool {
    format(path).is_some()
}

#[cfg(feature = "navmesh")]
pub(super) fn is_level(path: &Path) -> bool {
    matches!(format(path), Some(Format::Obj | Format::Gltf))
}

/// Reads a map file.
pub(super) fn file(path: &Path, named_at: Option<&Origin>, marks: &Marks, files: &mut Files<'_>) -> Option<Map> {
    let (report, format) = (files.report, format(path));
    let refuse =
        |message: &str, help: &str| report.error(named_at.unwrap_or(&whole_file(path)), message, Some(help.to_owned()));
    if format.is_some_and(|format| format != Format::Tiled) {
        marks.refuse(report);
    }
    match format {
        Some(Format::MovingAi) => moving_ai::read(&files.open(path, named_at)?, report).map(Map::from),
        #[cfg(feature = "tiled")]
        Some(Format::Tiled) => tiled::read(&files.open(path, named_at)?, marks, files),
        #[cfg(not(feature = "tiled"))]
        Some(Format::Tiled) => refuse("this build cannot read Tiled maps", "turn on the `tiled` feature of critters"),
        #[cfg(feature = "navmesh")]
        Some(Format::Obj) => level::read_obj(path, named_at, files),
        #[cfg(feature = "navmesh")]
        Some(Format::Gltf) => level::read_gltf(path, named_at, files),
        #[cfg(not(feature = "navmesh"))]
        Some(Format::Obj | Format::Gltf) => {
            refuse("this build cannot read levels", "turn on the `navmesh` feature of critters")
        }
        None => {
            files.open(path, named_at)?;
            let help = "a map's name ends in .map (Moving AI), or .tmx, .tmj or .json (Tiled), or .obj, .gltf or .glb (a level)";
            refuse("this is not a map file", help)
        }
    }
}
