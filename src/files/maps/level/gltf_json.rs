//! Opens a glTF file, as JSON or binary, and keeps only its geometry, so that no fault in its looks can stop it.

use crate::base::Origin;
use crate::files::source::{SourceFile, tidy};
use crate::files::store::Files;
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use gltf::{Document, Glb, Semantic};
use serde::Deserialize;
use std::path::Path;

const COMPRESSIONS: [&str; 4] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_mesh_quantization"];
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Geometry {
    accessors: Vec<json::Accessor>,
    buffers: Vec<json::Buffer>,
    buffer_views: Vec<json::buffer::View>,
    meshes: Vec<json::Mesh>,
    nodes: Vec<json::Node>,
    scene: Option<Index<json::Scene>>,
    scenes: Vec<Roots>,
    extensions_required: Vec<String>,
    extensions_used: Vec<String>,
}

/// A scene. The `gltf` crate refuses an empty one.
#[derive(Deserialize)]
struct Roots {
    #[serde(default)]
    nodes: Vec<Index<json::Node>>,
}

/// The document, and the buffer that a binary file holds.
pub(super) fn open(
    path: &Path,
    named_at: Option<&Origin>,
    files: &mut Files<'_>,
) -> Option<(Document, Option<Vec<u8>>)> {
    let (bytes, report) = (files.open_bytes(path, named_at)?, files.report);
    let (source, buffer) = if bytes.starts_with(b"glTF") {
        let Glb { json, bin, .. } = unpack(&bytes).map_or_else(|why| files.refuse(path, &invalid(why)), Some)?;
        // Some exporters pad it with zeros.
        let text = String::from_utf8_lossy(&json);
        (SourceFile::new(&tidy(path), text.trim_end_matches('\0'), report), bin.map(Vec::from))
    } else {
        (files.text(path, &bytes)?, None)
    };
    let geometry: Geometry = json::deserialize::from_str(&source.text).map_or_else(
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

impl Geometry {
    fn document(self) -> Result<Document, String> {
        let Self { accessors, buffers, buffer_views, mut meshes, mut nodes, scene, scenes, .. } = self;
        // Any other extension is about looks.
        if let Some(name) = self.extensions_required.iter().find(|name| COMPRESSIONS.contains(&name.as_str())) {
            return Err(format!("its meshes are compressed, with {name}; export it without compression"));
        }
        if self.extensions_used.iter().any(|name| name == INSTANCING) {
            return Err(format!("its meshes are placed with {INSTANCING}; export it without GPU instances"));
        }
        nodes.iter_mut().for_each(|node| (node.camera, node.skin) = (None, None));
        for mesh in &mut meshes {
            for primitive in &mut mesh.primitives {
                (primitive.material, primitive.targets) = (None, None);
                primitive.attributes.retain(|name, _| *name == Checked::Valid(Semantic::Positions));
                // Validation itself looks these up.
                if primitive.attributes.values().any(|accessor| accessor.value() >= accessors.len()) {
                    return Err(invalid("a mesh names an accessor that is not there"));
                }
            }
            mesh.primitives.retain(|primitive| !primitive.attributes.is_empty());
        }
        let scene_of =
            |Roots { nodes }| json::Scene { nodes, name: None, extensions: None, extras: Default::default() };
        let scenes: Vec<json::Scene> = scenes.into_iter().map(scene_of).collect();
        if scenes.is_empty() {
            return Err("it has no scene, so nothing places its meshes".to_owned());
        }
        let root = json::Root { accessors, buffers, buffer_views, meshes, nodes, scene, scenes, ..Default::default() };
        Document::from_json(root).map_err(|error| invalid(error.to_string().trim_start_matches("invalid glTF: ")))
    }
}
