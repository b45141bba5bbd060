//! Reads a glTF scene: its triangles, transformed by their nodes, and its named nodes as places.

use super::gltf_json;
use crate::base::{Location, Name, Origin};
use crate::files::source::{beside, whole_file};
use crate::files::store::FileOpener;
use crate::terrain::Level;
use base64::Engine;
use glam::{Mat4, Vec3, Vec3Swizzles, Vec4Swizzles};
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::Mode;
use gltf::{Accessor, Document, Primitive, Semantic, buffer};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The most vertices and indices that are read in all. A mesh counts again each time that a node places it.
const MAX_CORNERS: usize = 12 * Level::MAX_TRIANGLES;

type Triangle = [[f32; 3]; 3];

pub(super) fn read(path: &Path, named_at: Option<&Origin>, files: &mut FileOpener<'_>) -> Option<GltfScene> {
    let file = whole_file(path);
    let (document, mut blob) = gltf_json::open(path, named_at, files)?;
    let mut buffers = Vec::new();
    for buffer in document.buffers() {
        let data = match buffer.source() {
            buffer::Source::Bin => blob.take(),
            buffer::Source::Uri(uri) if uri.starts_with("data:") => {
                uri.split_once(";base64,").and_then(|(_, text)| base64::prelude::BASE64_STANDARD.decode(text).ok())
            }
            buffer::Source::Uri(uri) => {
                let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
                Some(files.open_bytes(&beside(path, &name), Some(&file))?.into_owned())
            }
        };
        let missing = || files.refuse(path, &format!("buffer {} is missing or cut short", buffer.index()));
        buffers.push(data.filter(|data| data.len() >= buffer.length()).or_else(missing)?);
    }
    let mut scene = GltfScene { buffers, ..GltfScene::default() };
    scene.gather(&document).map_or_else(|why| files.refuse(path, &why), Some)?;
    for name in &scene.ambiguous {
        let message = format!("several nodes in different places are named `{name:.80}`");
        files.report.warn(&file, message, format!("the name stands for the one at {}", scene.places[name]));
    }
    Some(scene)
}

/// The triangles and named places that have been collected from a glTF scene.
#[derive(Default)]
pub(super) struct GltfScene {
    buffers: Vec<Vec<u8>>,
    pub triangles: Vec<Triangle>,
    pub places: BTreeMap<Name, Location>,
    /// The names of empty nodes that are hidden by an earlier node of the same name in another place.
    ambiguous: BTreeSet<Name>,
    /// How many vertices and indices have been read, toward `MAX_CORNERS`.
    corners: usize,
}

impl GltfScene {
    fn gather(&mut self, document: &Document) -> Result<(), String> {
        let roots = document.default_scene().or_else(|| document.scenes().next()).into_iter().flat_map(|it| it.nodes());
        let mut open: std::collections::VecDeque<_> = roots.map(|node| (node, Mat4::IDENTITY)).collect();
        let mut is_placed = vec![false; document.nodes().len()];
        while let Some((node, parent)) = open.pop_front().filter(|_| self.triangles.len() <= Level::MAX_TRIANGLES) {
            if std::mem::replace(&mut is_placed[node.index()], true) {
                return Err(format!("node {} is its own ancestor, or has two parents", node.index()));
            }
            let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
            let origin = transform.w_axis.xyz();
            if let Some((name, at)) = node.name().zip(Location::checked("", Location::new(origin.xz(), origin.y)).ok())
            {
                let is_hidden = *self.places.entry(name.into()).or_insert(at) != at;
                let is_empty = node.mesh().is_none() && node.children().len() == 0;
                if is_hidden && is_empty && !name.is_empty() {
                    self.ambiguous.insert(name.into());
                }
            }
            for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
                self.add(&primitive, transform).map_err(|why| format!("a mesh of node {} {why}", node.index()))?;
            }
            open.extend(node.children().map(|child| (child, transform)));
        }
        Ok(())
    }

    fn add(&mut self, primitive: &Primitive, transform: Mat4) -> Result<(), &'static str> {
        const BROKEN: &str = "lies outside its buffer, is sparse, or has numbers of a wrong type";
        let mode = primitive.mode();
        let positions = primitive.get(&Semantic::Positions);
        let numbers = primitive.indices();
        self.corners =
            positions.iter().chain(&numbers).map(Accessor::count).fold(self.corners + 1, usize::saturating_add);
        if self.corners > MAX_CORNERS {
            return Err("takes the level over its limit of a million triangles");
        }
        let whole = [DataType::U8, DataType::U16, DataType::U32];
        if !positions.is_some_and(|it| self.is_readable(&it, Dimensions::Vec3, &[DataType::F32]))
            || numbers.as_ref().is_some_and(|it| !self.is_readable(it, Dimensions::Scalar, &whole))
        {
            return Err(BROKEN);
        }
        let reader = primitive.reader(|buffer| self.buffers.get(buffer.index()).map(Vec::as_slice));
        let place = |corner: [f32; 3]| transform.transform_point3(Vec3::from(corner)).to_array();
        let mut corners: Vec<[f32; 3]> = reader.read_positions().ok_or(BROKEN)?.map(place).collect();
        if numbers.is_some() {
            let numbers = reader.read_indices().ok_or(BROKEN)?.into_u32();
            corners =
                numbers.map(|number| corners.get(number as usize).copied()).collect::<Option<_>>().ok_or(BROKEN)?;
        }
        let (count, triangle): (usize, fn(usize) -> [usize; 3]) = match mode {
            Mode::Triangles => (corners.len() / 3, |nth| [3 * nth, 3 * nth + 1, 3 * nth + 2]),
            Mode::TriangleStrip => (corners.len().saturating_sub(2), |nth| [nth, nth + 1 + nth % 2, nth + 2 - nth % 2]),
            Mode::TriangleFan => (corners.len().saturating_sub(2), |nth| [nth + 1, nth + 2, 0]),
            Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => return Ok(()),
        };
        let is_mirrored = transform.determinant() < 0.0;
        let faces = (0..count).map(triangle).map(|[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] });
        self.triangles.extend(faces.map(|face| face.map(|number| corners[number])));
        Ok(())
    }

    /// Whether an accessor meets the assumptions that the `gltf` crate's reader makes without checking. Sparse
    /// accessors are refused: they are for morph targets, which no level has.
    fn is_readable(&self, accessor: &Accessor, dimensions: Dimensions, types: &[DataType]) -> bool {
        let lies_within = |view: buffer::View| {
            let length = self.buffers[view.buffer().index()].len();
            [view.offset(), view.length(), accessor.offset()].iter().all(|number| *number <= length)
                && view.stride().is_none_or(|stride| stride >= accessor.size())
        };
        (accessor.dimensions() == dimensions && types.contains(&accessor.data_type()) && accessor.count() > 0)
            && accessor.sparse().is_none()
            && accessor.view().is_some_and(lies_within)
    }
}
