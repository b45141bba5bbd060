//! Reads 3D levels from OBJ and glTF files, and bakes them into navmeshes.

mod doubts;
mod gltf;
mod model;
mod names;
mod obj;

use super::map::{MapFile, MapGround};
use super::{LevelOptions, MapFormat};
use crate::base::{Error, Name, Origin, require};
use crate::files::opener::FileOpener;
use crate::files::source::whole_file;
use crate::terrain::{Agent, Level, NavMesh};
use model::Model;
use names::SkipList;
use std::collections::BTreeSet;
use std::path::Path;
use wildmatch::WildMatch;

/// Reads a level with its named places, and warns of anything that looks misread.
pub(super) fn read(
    path: &Path,
    format: MapFormat,
    named_at: Option<&Origin>,
    options: &LevelOptions,
    files: &mut FileOpener<'_>,
) -> Option<MapFile> {
    let (model, skips) = read_model(path, format, named_at, options, files)?;
    let file: Origin = whole_file(path);
    doubts::warn_of_unused_skips(&skips, named_at.unwrap_or(&file), files.report);
    if skips.has_matched() && model.triangles().next().is_none() {
        let message: &str = "this level has no triangles besides those that `skip` leaves out";
        let help: &str = "narrow its patterns; a node or an object is left out with all that it holds";
        return files.report.error(named_at.unwrap_or(&file), message, Some(help.to_owned()));
    }
    doubts::warn_of_misreadings(&model, options, &file, files.report);
    let level = Level::new(model.triangles().map(|corners| corners.map(Into::into)));
    let level: Level = files.ok_or_refuse(path, level)?;
    let places = model.locations();
    let as_routes = places.iter().map(|(name, at)| (name.clone(), vec![*at])).collect();
    Some(MapFile { ground: MapGround::Level(level.with_places(places)), places: as_routes })
}

/// The triangles of the meshes whose names match a pattern. It is an error if there are none.
pub(super) fn named_triangles(
    path: &Path,
    format: MapFormat,
    (pattern, at): &(Name, Origin),
    options: &LevelOptions,
    files: &mut FileOpener<'_>,
) -> Option<Vec<[[f32; 3]; 3]>> {
    let (model, _) = read_model(path, format, Some(at), options, files)?;
    let wanted = WildMatch::new(pattern);
    let parts = model.parts.iter().filter(|part| part.names.iter().any(|name| wanted.matches(name)));
    let triangles = Vec::from_iter(parts.flat_map(|part| &part.triangles).map(|corners| corners.map(Into::into)));
    if triangles.is_empty() {
        let names: BTreeSet<&str> = model.parts.iter().flat_map(|part| &part.names).map(|name| &**name).collect();
        return files.report.unknown_name(at, "mesh", pattern, names);
    }
    Some(triangles)
}

/// Reads the meshes that are part of a level, with y up and in metres.
fn read_model(
    path: &Path,
    format: MapFormat,
    named_at: Option<&Origin>,
    options: &LevelOptions,
    files: &mut FileOpener<'_>,
) -> Option<(Model, SkipList)> {
    let mut skips: SkipList = files.ok_or_refuse(path, check_options(options))?;
    let mut model: Model = match format {
        MapFormat::Obj => obj::read(&files.open_lossy(path, named_at)?, &mut skips, files.report)?,
        _ => gltf::read(path, named_at, &mut skips, files)?,
    };
    model.convert(options);
    model.drop_replaced_art();
    model.turn_floors_up();
    Some((model, skips))
}

/// Checks that the options are in range, and compiles the patterns of `skip`.
fn check_options(options: &LevelOptions) -> Result<SkipList, Error> {
    const MAX_SKIPS: usize = 100;
    let patterns: &[String] = options.skip.as_deref().unwrap_or_default();
    require("scale", options.scale.unwrap_or(1.0), LevelOptions::SCALES)?;
    if patterns.len() > MAX_SKIPS {
        return Err(Error::Invalid(format!("`skip` has at most {MAX_SKIPS} patterns")));
    }
    Ok(SkipList::new(patterns))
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
