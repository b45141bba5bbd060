//! The parts of a glTF file's JSON that describe geometry, under the names of the specification.

use serde::Deserialize;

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
        pub nodes: Vec<usize>,
    }

    pub struct Node {
        pub name: String,
        pub children: Vec<usize>,
        pub mesh: Option<usize>,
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
        pub indices: Option<usize>,
        pub material: Option<usize>,
        pub mode: Option<u32>,
        pub targets: Vec<Attributes>,
    }

    pub struct Material {
        pub double_sided: bool,
        pub alpha_mode: String,
    }

    pub struct Buffer {
        pub uri: Option<String>,
        pub byte_length: usize,
    }

    pub struct BufferView {
        pub buffer: usize,
        pub byte_offset: usize,
        pub byte_length: usize,
        pub byte_stride: Option<usize>,
    }

    pub struct Accessor {
        pub buffer_view: Option<usize>,
        pub byte_offset: usize,
        pub component_type: u32,
        pub normalized: bool,
        pub count: usize,
        pub r#type: String,
        pub sparse: Option<Sparse>,
    }

    /// The elements of an accessor that differ from those in its buffer view.
    pub struct Sparse {
        pub count: usize,
        pub indices: SparseData,
        pub values: SparseData,
    }

    pub struct SparseData {
        pub buffer_view: usize,
        pub byte_offset: usize,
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
        pub mesh: Option<i64>,
    }
}

/// The accessors of a primitive's or a morph target's corners, or of a node's instances.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "UPPERCASE")]
pub struct Attributes {
    pub position: Option<usize>,
    pub translation: Option<usize>,
    pub rotation: Option<usize>,
    pub scale: Option<usize>,
}
