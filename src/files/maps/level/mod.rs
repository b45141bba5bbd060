//! Reads 3D levels, and bakes them.

mod gltf;
mod obj;

use crate::base::{Error, Origin};
use crate::files::diagnostics::whole;
use crate::files::source::{Files, tidy};
use crate::terrain::{Agent, Level, NavMesh};
use std::path::Path;

pub(super) fn read(path: &Path, named_at: Option<&Origin>, is_obj: bool, files: &mut Files<'_>) -> Option<Level> {
    let file = whole(tidy(path).into());
    let level = if is_obj {
        Level::new(obj::read(&files.open(path, named_at)?, files.report)?)
    } else {
        gltf::read(path, named_at, files)?
    };
    let level = level.map_or_else(|error| files.report.error(&file, error.to_string(), None), Some)?;
    if level.looks_like_centimetres() {
        let help = "a level has a metre to the unit, so scale it by 0.01 when you export it";
        files.report.warn(&file, "this level is so tall and coarse that its units look like centimetres", help);
    }
    Some(level)
}

/// The latest mesh is kept, so that a reload which changes neither the level nor a body's size bakes nothing.
pub(in crate::files) fn bake(level: &Level, agents: &[Agent], files: &mut Files<'_>) -> Result<NavMesh, Error> {
    if let Some(mesh) = files.baking.latest.as_ref().filter(|mesh| mesh.is_baked_from(level, agents)) {
        return Ok(mesh.clone());
    }
    let mesh = NavMesh::bake_with_progress(level, agents.iter().copied(), files.baking.progress.unwrap_or(drop))?;
    Ok(files.baking.latest.insert(mesh).clone())
}
