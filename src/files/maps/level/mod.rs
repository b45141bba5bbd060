//! Reads 3D levels from OBJ and glTF files, and bakes them into navmeshes.

mod gltf;
mod gltf_json;
mod obj;

use super::map::{MapFile, MapGround};
use crate::base::{Error, Location, Name, Origin};
use crate::files::source::whole_file;
use crate::files::store::FileOpener;
use crate::terrain::{Agent, Level, NavMesh};
use std::collections::BTreeMap;
use std::path::Path;

pub(super) fn read_obj(path: &Path, named_at: Option<&Origin>, files: &mut FileOpener<'_>) -> Option<MapFile> {
    let triangles = obj::read(&files.open_lossy(path, named_at)?, files.report)?;
    map(triangles, BTreeMap::new(), path, files)
}

pub(super) fn read_gltf(path: &Path, named_at: Option<&Origin>, files: &mut FileOpener<'_>) -> Option<MapFile> {
    let scene = gltf::read(path, named_at, files)?;
    map(scene.triangles, scene.places, path, files)
}

fn map(
    triangles: Vec<[[f32; 3]; 3]>,
    places: BTreeMap<Name, Location>,
    path: &Path,
    files: &FileOpener<'_>,
) -> Option<MapFile> {
    let level = Level::new(triangles).map_or_else(|error| files.refuse(path, &error.to_string()), Some)?;
    if level.looks_like_centimetres() {
        let help = "a level has a metre to the unit, so scale it by 0.01 when you export it";
        let message = "this level is so tall and coarse that its units look like centimetres";
        files.report.warn(&whole_file(path), message, help);
    }
    let as_routes = places.iter().map(|(name, at)| (name.clone(), vec![*at])).collect();
    Some(MapFile { layout: MapGround::Level(level.with_places(places)), places: as_routes })
}

/// Bakes a level for some agents. The latest navmesh is cached, so a reload that changes neither the level nor a body's
/// size bakes nothing.
pub(in crate::files) fn bake(level: &Level, agents: &[Agent], files: &mut FileOpener<'_>) -> Result<NavMesh, Error> {
    if let Some(mesh) = files.baking.latest.as_ref().filter(|mesh| mesh.is_baked_from(level, agents)) {
        return Ok(mesh.clone());
    }
    let report = |share: f32| {
        if let Some(progress) = &files.baking.progress {
            progress.call(share);
        }
    };
    let mesh = NavMesh::bake_with_progress(level, agents.iter().copied(), report)?;
    Ok(files.baking.latest.insert(mesh).clone())
}
