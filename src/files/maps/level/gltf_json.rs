//! Opens a glTF file, as JSON or binary. Only its geometry is kept, so that a mistake in a material, camera or skin
//! cannot stop the load.

use crate::base::Origin;
use crate::files::source::{SourceFile, tidy};
use crate::files::store::FileOpener;
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use gltf::{Document, Glb, Semantic};
use serde::Deserialize;
use std::path::Path;

const COMPRESSIONS: [&str; 4] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_mesh_quantization"];
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// The parts of a glTF file's JSON that describe geometry.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct GltfGeometry {
    accessors: Vec<json::Accessor>,
    buffers: Vec<json::Buffer>,
    buffer_views: Vec<json::buffer::View>,
    meshes: Vec<json::Mesh>,
    nodes: Vec<json::Node>,
    scene: Option<Index<json::Scene>>,
    scenes: Vec<SceneRoots>,
    extensions_required: Vec<String>,
    extensions_used: Vec<String>,
}

/// The root nodes of a glTF scene. This replaces the `gltf` crate's own type, which refuses an empty scene.
#[derive(Deserialize)]
struct SceneRoots {
    #[serde(default)]
    nodes: Vec<Index<json::Node>>,
}

/// Opens a glTF file. Returns its document and, for a binary file, the buffer that it embeds.
pub(super) fn open(
    path: &Path,
    named_at: Option<&Origin>,
    files: &mut FileOpener<'_>,
) -> Option<(Document, Option<Vec<u8>>)> {
    let bytes = files.open_bytes(path, named_at)?;
    let report = files.report;
    let (source, buffer) = if bytes.starts_with(b"glTF") {
        let Glb { json, bin, .. } = unpack(&bytes).map_or_else(|why| files.refuse(path, &invalid(why)), Some)?;
        // Some exporters pad the JSON chunk with zeros.
        let text = String::from_utf8_lossy(&json);
        (SourceFile::new(&tidy(path), text.trim_end_matches('\0'), report), bin.map(Vec::from))
    } else {
        (files.text(path, &bytes)?, None)
    };
    let geometry: GltfGeometry = json::deserialize::from_str(&source.text).map_or_else(
        |error| {
            let (at, cause) = source.locate_json(&error, error.line(), error.column());
            report.error(&at, invalid(cause), Some("export the level as glTF 2.0".to_owned()))
        },
        Some,
    )?;
    Some((geometry.document().map_or_else(|why| files.refuse(path, &why), Some)?, buffer))
}

fn invalid(why: impl std::fmt::Display) -> String {
    format!("this is not valid glTF: {why}")
}

fn unpack(bytes: &[u8]) -> Result<Glb<'_>, String> {
    const HEADER: u32 = 12;
    match bytes.as_chunks().0.get(2).copied().map(u32::from_le_bytes) {
        Some(..HEADER) => Err("its header gives no length".to_owned()),
        Some(length) if length as usize <= bytes.len() => Glb::from_slice(bytes).map_err(|error| error.to_string()),
        _ => Err(format!("the file is cut short, after {} bytes", bytes.len())),
    }
}

impl GltfGeometry {
    fn document(self) -> Result<Document, String> {
        let Self { accessors, buffers, buffer_views, mut meshes, mut nodes, scene, scenes, .. } = self;
        // Only compression and instancing matter here: the other extensions are about appearance.
        if let Some(name) = self.extensions_required.iter().find(|name| COMPRESSIONS.contains(&name.as_str())) {
            return Err(format!("its meshes are compressed, with {name}; export it without compression"));
        }
        if self.extensions_used.iter().any(|name| name == INSTANCING) {
            return Err(format!("its meshes are placed with {INSTANCING}; export it without GPU instances"));
        }
        for node in &mut nodes {
            node.camera = None;
            node.skin = None;
        }
        for mesh in &mut meshes {
            for primitive in &mut mesh.primitives {
                primitive.material = None;
                primitive.targets = None;
                primitive.attributes.retain(|name, _| *name == Checked::Valid(Semantic::Positions));
                // The `gltf` crate's validation looks these accessors up without checking that they exist.
                if primitive.attributes.values().any(|accessor| accessor.value() >= accessors.len()) {
                    return Err(invalid("a mesh names an accessor that is not there"));
                }
            }
            mesh.primitives.retain(|primitive| !primitive.attributes.is_empty());
        }
        let scene_of =
            |SceneRoots { nodes }| json::Scene { nodes, name: None, extensions: None, extras: Default::default() };
        let scenes: Vec<json::Scene> = scenes.into_iter().map(scene_of).collect();
        if scenes.is_empty() {
            return Err("it has no scene, so nothing places its meshes".to_owned());
        }
        let root = json::Root { accessors, buffers, buffer_views, meshes, nodes, scene, scenes, ..Default::default() };
        Document::from_json(root).map_err(|error| invalid(error.to_string().trim_start_matches("invalid glTF: ")))
    }
}
