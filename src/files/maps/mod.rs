//! Reads map files.

#[cfg(feature = "navmesh")]
pub(super) mod level;
mod level_options;
mod map;
mod marker_names;
mod moving_ai;
#[cfg(feature = "tiled")]
mod tiled;
mod zones;

pub use level_options::{LevelOptions, UpAxis};
pub(super) use map::{MapFile, MapGround};
pub(super) use marker_names::MarkerNames;
pub(super) use zones::zone;

use super::opener::FileOpener;
use super::source::whole_file;
use crate::base::Origin;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
enum MapFormat {
    MovingAi,
    Tiled,
    Obj,
    Gltf,
}

fn format(path: &Path) -> Option<MapFormat> {
    match &*path.extension()?.to_str()?.to_lowercase() {
        "map" => Some(MapFormat::MovingAi),
        "tmx" | "tmj" | "json" => Some(MapFormat::Tiled),
        "obj" => Some(MapFormat::Obj),
        "gltf" | "glb" => Some(MapFormat::Gltf),
        _ => None,
    }
}

pub(super) fn is_map(path: &Path) -> bool {
    format(path).is_some()
}

#[cfg(feature = "navmesh")]
pub(super) fn is_level(path: &Path) -> bool {
    matches!(format(path), Some(MapFormat::Obj | MapFormat::Gltf))
}

/// Reads a map file in the format that its extension names.
pub(super) fn file(
    path: &Path,
    named_at: Option<&Origin>,
    marks: &MarkerNames,
    #[cfg_attr(not(feature = "navmesh"), expect(unused_variables))] options: &LevelOptions,
    files: &mut FileOpener<'_>,
) -> Option<MapFile> {
    let report = files.report;
    let format = format(path);
    let refuse =
        |message: &str, help: &str| report.error(named_at.unwrap_or(&whole_file(path)), message, Some(help.to_owned()));
    if format.is_some_and(|format| format != MapFormat::Tiled) {
        marks.refuse(report);
    }
    match format {
        Some(MapFormat::MovingAi) => moving_ai::read(&files.open(path, named_at)?, report).map(MapFile::from),
        #[cfg(feature = "tiled")]
        Some(MapFormat::Tiled) => tiled::read(&files.open(path, named_at)?, marks, files),
        #[cfg(not(feature = "tiled"))]
        Some(MapFormat::Tiled) => {
            refuse("this build cannot read Tiled maps", "turn on the `tiled` feature of critters")
        }
        #[cfg(feature = "navmesh")]
        Some(format @ (MapFormat::Obj | MapFormat::Gltf)) => level::read(path, format, named_at, options, files),
        #[cfg(not(feature = "navmesh"))]
        Some(MapFormat::Obj | MapFormat::Gltf) => {
            refuse("this build cannot read levels", "turn on the `navmesh` feature of critters")
        }
        None => {
            files.open(path, named_at)?;
            let help = "a map's name ends in .map (Moving AI), or .tmx, .tmj or .json (Tiled), or .obj, .gltf or .glb (a level)";
            refuse("this is not a map file", help)
        }
    }
}
