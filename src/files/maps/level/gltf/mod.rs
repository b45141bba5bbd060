//! Reads glTF files. Only geometry is read, so that a mistake in a texture, a camera or an animation cannot stop the load.

mod accessors;
mod colliders;
mod container;
mod json;
mod scene;

use super::model::Model;
use super::names::SkipList;
use crate::base::Origin;
use crate::files::opener::FileOpener;
use crate::files::source::whole_file;
use accessors::AccessorReader;
use json::Document;
use scene::SceneReader;
use std::path::Path;

/// The starts of the names of the extensions that are read, or that have nothing to do with geometry.
const UNDERSTOOD: [&str; 17] = [
    "EXT_mesh_gpu_instancing",
    "EXT_mesh_primitive_restart",
    "KHR_mesh_quantization",
    "KHR_node_",
    "OMI_physics_",
    "GODOT_single_root",
    "EXT_lights_",
    "EXT_materials_",
    "EXT_texture_",
    "KHR_animation_",
    "KHR_audio",
    "KHR_lights_",
    "KHR_materials_",
    "KHR_techniques_",
    "KHR_texture_",
    "MSFT_packing_",
    "MSFT_texture_",
];
/// The extensions that compress meshes. A file that requires one is refused.
const COMPRESSIONS: [&str; 3] = ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];
/// The extensions for colliders that are not read. A file that uses one gets a warning.
const OTHER_COLLIDERS: [&str; 4] =
    ["KHR_physics_rigid_bodies", "KHR_collision_shapes", "MSFT_collision_primitives", "OMI_collider"];

pub(super) fn read(
    path: &Path,
    named_at: Option<&Origin>,
    skips: &mut SkipList,
    files: &mut FileOpener<'_>,
) -> Option<Model> {
    let (document, embedded) = container::open(path, named_at, files)?;
    files.ok_or_refuse(path, check_requirements(&document))?;
    let buffers: Vec<Vec<u8>> = container::buffers(&document, embedded, path, files)?;
    let scene = SceneReader::new(&document, AccessorReader::new(&document, buffers)).read(skips);
    let (model, ambiguous) = files.ok_or_refuse(path, scene)?;

    let file: Origin = whole_file(path);
    for name in ambiguous {
        let message: String = format!("several nodes in different places are named `{name:.80}`");
        files.report.warn(
            &file,
            message,
            format!("the name stands for the one at {} in the file", model.places[&name]),
        );
    }
    for name in document.extensions_used.iter().filter(|name| OTHER_COLLIDERS.contains(&name.as_str())) {
        let help = "only meshes and the colliders of OMI_physics_body are solid, so give invisible walls a mesh";
        files.report.warn(&file, format!("the colliders of {name} are not read"), help);
    }
    Some(model)
}

/// Refuses a file that says that it cannot be read without something that this reader lacks.
fn check_requirements(document: &Document) -> Result<(), String> {
    if let Some(version) = document.asset.min_version.as_ref().filter(|version| *version != "2.0") {
        return Err(format!("it needs glTF {version:.20}; export it as glTF 2.0"));
    }
    let is_understood = |name: &str| UNDERSTOOD.iter().any(|start| name.starts_with(start));
    match document.extensions_required.iter().find(|name| !is_understood(name)) {
        Some(name) if COMPRESSIONS.contains(&name.as_str()) => {
            Err(format!("its meshes are compressed, with {name}; export it without compression"))
        }
        Some(name) => {
            Err(format!("it needs the extension {name:.80}, which is not known here; export it without that"))
        }
        None => Ok(()),
    }
}

fn invalid(why: impl std::fmt::Display) -> String {
    format!("this is not valid glTF: {why}")
}

/// Follows one of the file's references by number.
fn lookup<'a, T>(all: &'a [T], number: usize, what: &str) -> Result<&'a T, String> {
    all.get(number).ok_or_else(|| invalid(format_args!("there is no {what} {number}")))
}
