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

use super::diagnostics::whole;
use super::source::{Files, tidy};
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

pub(super) fn is_level(path: &Path) -> bool {
    matches!(format(path), Some(Format::Obj | Format::Gltf))
}

/// Reads a map file.
pub(super) fn file(path: &Path, named_at: Option<&Origin>, marks: &Marks, files: &mut Files<'_>) -> Option<Map> {
    #[cfg(feature = "navmesh")]
    if is_level(path) {
        marks.refuse(files.report);
        let level = level::read(path, named_at, format(path) == Some(Format::Obj), files)?;
        let places = level.places.iter().map(|(name, at)| (name.clone(), vec![*at])).collect();
        return Some(Map { layout: Layout::Level(level), places });
    }
    if is_level(path) {
        let (file, help) = (whole(tidy(path).into()), "turn on the `navmesh` feature of critters".to_owned());
        return files.report.error(named_at.unwrap_or(&file), "this build cannot read levels", Some(help));
    }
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
        _ => refuse(
            "this is not a map file",
            "a map's name ends in .map (Moving AI), or .tmx, .tmj or .json (Tiled), or .obj, .gltf or .glb (a level)",
        ),
    }
}
