//! The parts of a glTF file's JSON that describe geometry, under the names of the specification.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// Declares structs in which every field may be missing.
macro_rules! objects {
    ($($object:item)+) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        $object
    )+};
}

objects! {
    pub struct Document {
        pub asset: Asset,
        pub accessors: Vec<Accessor>,
        pub buffers: Vec<Buffer>,
        pub buffer_views: Vec<BufferView>,
        pub materials: Vec<Material>,
        pub meshes: Vec<Mesh>,
        pub nodes: Vec<Node>,
        #[serde(deserialize_with = "whole")]
        pub scene: usize,
        pub scenes: Vec<Scene>,
        pub extensions: DocumentExtensions,
        pub extensions_required: Vec<String>,
        pub extensions_used: Vec<String>,
    }

    pub struct Asset {
        pub min_version: Option<String>,
    }

    pub struct Scene {
        #[serde(deserialize_with = "whole")]
        pub nodes: Vec<usize>,
    }

    pub struct Node {
        pub name: String,
        #[serde(deserialize_with = "whole")]
        pub children: Vec<usize>,
        #[serde(deserialize_with = "whole")]
        pub mesh: Option<usize>,
        #[serde(deserialize_with = "whole")]
        pub skin: Option<usize>,
        pub weights: Option<Vec<f32>>,
        pub matrix: Option<[f32; 16]>,
        pub translation: [f32; 3],
        pub rotation: Option<[f32; 4]>,
        pub scale: Option<[f32; 3]>,
        pub extensions: NodeExtensions,
    }

    pub struct Mesh {
        pub name: String,
        pub primitives: Vec<Primitive>,
        pub weights: Vec<f32>,
    }

    pub struct Primitive {
        pub attributes: Attributes,
        #[serde(deserialize_with = "whole")]
        pub indices: Option<usize>,
        #[serde(deserialize_with = "whole")]
        pub material: Option<usize>,
        #[serde(deserialize_with = "whole")]
        pub mode: Option<u32>,
        pub targets: Vec<Attributes>,
    }

    pub struct Material {
        pub double_sided: bool,
        pub alpha_mode: String,
    }

    pub struct Buffer {
        pub uri: Option<String>,
        #[serde(deserialize_with = "whole")]
        pub byte_length: usize,
    }

    pub struct BufferView {
        #[serde(deserialize_with = "whole")]
        pub buffer: usize,
        #[serde(deserialize_with = "whole")]
        pub byte_offset: usize,
        #[serde(deserialize_with = "whole")]
        pub byte_length: usize,
        #[serde(deserialize_with = "whole")]
        pub byte_stride: Option<usize>,
    }

    pub struct Accessor {
        #[serde(deserialize_with = "whole")]
        pub buffer_view: Option<usize>,
        #[serde(deserialize_with = "whole")]
        pub byte_offset: usize,
        #[serde(deserialize_with = "whole")]
        pub component_type: u32,
        pub normalized: bool,
        #[serde(deserialize_with = "whole")]
        pub count: usize,
        pub r#type: String,
        pub sparse: Option<Sparse>,
    }

    /// The elements of an accessor that differ from those in its buffer view.
    pub struct Sparse {
        #[serde(deserialize_with = "whole")]
        pub count: usize,
        pub indices: SparseData,
        pub values: SparseData,
    }

    pub struct SparseData {
        #[serde(deserialize_with = "whole")]
        pub buffer_view: usize,
        #[serde(deserialize_with = "whole")]
        pub byte_offset: usize,
        #[serde(deserialize_with = "whole")]
        pub component_type: u32,
    }

    pub struct DocumentExtensions {
        #[serde(rename = "OMI_physics_shape")]
        pub physics: Shapes,
    }

    pub struct NodeExtensions {
        #[serde(rename = "KHR_node_visibility")]
        pub visibility: Visibility,
        #[serde(rename = "EXT_mesh_gpu_instancing")]
        pub instancing: Option<Instancing>,
        #[serde(rename = "OMI_physics_body")]
        pub body: PhysicsBody,
    }

    pub struct Visibility {
        pub visible: Option<bool>,
    }

    pub struct Instancing {
        pub attributes: Attributes,
    }

    pub struct PhysicsBody {
        pub collider: Collider,
    }

    pub struct Collider {
        /// The index of the collider's shape. It is missing or -1 for a node that only groups the colliders below it.
        #[serde(deserialize_with = "whole")]
        pub shape: Option<i64>,
    }

    pub struct Shapes {
        pub shapes: Vec<Shape>,
    }

    pub struct Shape {
        pub r#type: String,
        #[serde(alias = "box", alias = "sphere", alias = "capsule", alias = "cylinder", alias = "convex", alias = "trimesh")]
        pub measures: Measures,
    }

    pub struct Measures {
        pub size: Option<[f32; 3]>,
        pub radius: Option<f32>,
        pub radius_bottom: Option<f32>,
        pub radius_top: Option<f32>,
        pub height: Option<f32>,
        #[serde(deserialize_with = "whole")]
        pub mesh: Option<i64>,
    }
}

/// The accessors of a primitive's or a morph target's corners, or of a node's instances.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "UPPERCASE")]
pub struct Attributes {
    #[serde(deserialize_with = "whole")]
    pub position: Option<usize>,
    #[serde(deserialize_with = "whole")]
    pub translation: Option<usize>,
    #[serde(deserialize_with = "whole")]
    pub rotation: Option<usize>,
    #[serde(deserialize_with = "whole")]
    pub scale: Option<usize>,
}

/// Reads a whole number or a list of them. glTF lets a file write 100 as `100.0` or `1e2`, which serde takes for fractions.
fn whole<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> Result<T, D::Error> {
    let mut value: Value = Value::deserialize(deserializer)?;
    let numbers: &mut [Value] = match &mut value {
        Value::Array(list) => list,
        one => std::slice::from_mut(one),
    };
    for number in numbers {
        if let Some(float) = number.as_f64().filter(|float| float.fract() == 0.0) {
            *number = Value::from(float as i64);
        }
    }
    serde_json::from_value(value).map_err(D::Error::custom)
}
