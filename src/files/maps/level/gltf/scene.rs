//! Walks a glTF scene, and gathers its triangles where its nodes put them, and its named nodes as places.

use super::accessors::AccessorReader;
use super::json::{Attributes, Document, Material, Mesh, Node, Primitive, Shape};
use super::{colliders, invalid, lookup};
use crate::base::Name;
use crate::files::maps::level::model::{Model, Part, Triangle};
use crate::files::maps::level::names::{self, SkipList};
use glam::{Mat4, Quat, Vec3, Vec4Swizzles};
use std::collections::{BTreeSet, VecDeque};

/// The modes of a primitive that draw triangles.
const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

pub(super) struct SceneReader<'a> {
    document: &'a Document,
    accessors: AccessorReader<'a>,
    model: Model,
    /// The names of empty nodes that are hidden by an earlier node of the same name in another place.
    ambiguous: BTreeSet<Name>,
}

/// What a node passes on to its children.
#[derive(Clone, Copy)]
struct Inherited {
    /// The number of the node itself. It is `None` for the scene.
    node: Option<usize>,
    transform: Mat4,
    is_hidden: bool,
    is_left_out: bool,
}

impl<'a> SceneReader<'a> {
    pub fn new(document: &'a Document, accessors: AccessorReader<'a>) -> Self {
        Self { document, accessors, model: Model::default(), ambiguous: BTreeSet::new() }
    }

    /// Returns the default scene, and the names of its places that are ambiguous.
    pub fn read(mut self, skips: &mut SkipList) -> Result<(Model, BTreeSet<Name>), String> {
        let Document { scenes, scene, nodes, .. } = self.document;
        if scenes.is_empty() {
            return Err("it has no scene, so nothing places its meshes".to_owned());
        }
        let root = Inherited { node: None, transform: Mat4::IDENTITY, is_hidden: false, is_left_out: false };
        let mut open: VecDeque<_> = lookup(scenes, *scene, "scene")?.nodes.iter().map(|node| (*node, root)).collect();
        let mut is_placed: Vec<bool> = vec![false; nodes.len()];
        while let Some((number, parent)) = open.pop_front() {
            let node: &Node = lookup(nodes, number, "node")?;
            if is_placed[number] {
                return Err(format!("node {number} is its own ancestor, or has two parents"));
            }
            is_placed[number] = true;
            let own = Inherited {
                node: Some(number),
                transform: parent.transform * local_transform(node),
                is_hidden: parent.is_hidden || node.extensions.visibility.visible == Some(false),
                is_left_out: skips.leaves_out(self.name_of(node)) || parent.is_left_out,
            };
            self.add_place(node, own.transform.w_axis.xyz());
            if !own.is_left_out {
                let blank = Part { node: number, parent: parent.node, ..Part::default() };
                self.add_mesh(node, own, &blank).map_err(|why| format!("{why}, in the mesh of node {number}"))?;
                self.add_collider(node, own.transform, blank)
                    .map_err(|why| format!("{why}, in the collider of node {number}"))?;
            }
            open.extend(node.children.iter().map(|child| (*child, own)));
        }
        Ok((self.model, self.ambiguous))
    }

    /// The name of a node, or that of its mesh if the node has none.
    fn name_of(&self, node: &'a Node) -> &'a str {
        let mesh: Option<&Mesh> = node.mesh.and_then(|mesh| self.document.meshes.get(mesh));
        mesh.filter(|_| node.name.is_empty()).map_or(&node.name, |mesh| &mesh.name)
    }

    /// Records a named node as a place. If several share a name, the first keeps it.
    fn add_place(&mut self, node: &Node, at: Vec3) {
        if !node.name.is_empty() {
            let is_taken: bool = *self.model.places.entry(node.name.as_str().into()).or_insert(at) != at;
            if is_taken && node.mesh.is_none() && node.children.is_empty() && collider_shape(node).is_none() {
                self.ambiguous.insert(node.name.as_str().into());
            }
        }
    }

    /// Adds a part for each primitive of a node's mesh. `blank` is an empty part that holds the numbers of the node and
    /// its parent.
    fn add_mesh(&mut self, node: &'a Node, inherited: Inherited, blank: &Part) -> Result<(), String> {
        let name: &str = self.name_of(node);
        // A collision mesh is meant to be unseen.
        let is_solid: bool = !inherited.is_hidden || names::is_a_collision_mesh(name);
        let Some(mesh) = node.mesh.filter(|_| is_solid) else { return Ok(()) };
        let mesh: &Mesh = lookup(&self.document.meshes, mesh, "mesh")?;
        // Only its joints place a skinned mesh, and they are taken to be at rest.
        let transform: Mat4 = if node.skin.is_some() { Mat4::IDENTITY } else { inherited.transform };
        let transforms: Vec<Mat4> = match &node.extensions.instancing {
            Some(instancing) => self.instances(&instancing.attributes, transform)?,
            None => vec![transform],
        };
        let names: Vec<Name> = Vec::from_iter((!name.is_empty()).then(|| name.into()));
        for primitive in &mesh.primitives {
            let material: Option<&Material> = primitive.material.and_then(|number| self.document.materials.get(number));
            let triangles: Vec<Triangle> = self.triangles(primitive, node.weights.as_ref().unwrap_or(&mesh.weights))?;
            let part = Part {
                names: names.clone(),
                triangles,
                is_double_sided: material.is_some_and(|material| material.double_sided),
                is_cut_out: material.is_some_and(|material| material.alpha_mode == "MASK"),
                ..blank.clone()
            };
            self.place(part, &transforms)?;
        }
        Ok(())
    }

    /// Adds a part for a node's `OMI_physics_body` collider, if it has one.
    fn add_collider(&mut self, node: &Node, transform: Mat4, blank: Part) -> Result<(), String> {
        let Some(shape) = collider_shape(node) else { return Ok(()) };
        let shape: &Shape = lookup(&self.document.extensions.physics.shapes, shape, "shape")?;
        let mut triangles: Vec<Triangle> = Vec::new();
        if let Some(mesh) = shape.measures.mesh.and_then(|mesh| usize::try_from(mesh).ok()) {
            for primitive in &lookup(&self.document.meshes, mesh, "mesh")?.primitives {
                triangles.extend(self.triangles(primitive, &[])?);
            }
        } else {
            triangles =
                colliders::triangles(shape).ok_or_else(|| format!("a `{:.40}` cannot be read", shape.r#type))?;
        }
        // Nobody sees which way a collider's triangles face.
        self.place(Part { triangles, is_double_sided: true, ..blank }, &[transform])
    }

    /// Adds a copy of a part for each transform. A scale of 0 is a way to hide a mesh, so a copy that has shrunk to a
    /// point is left out.
    fn place(&mut self, part: Part, transforms: &[Mat4]) -> Result<(), String> {
        self.accessors.charge(transforms.len().saturating_mul(3 * part.triangles.len() + 1))?;
        let mut triangles: Vec<Triangle> = Vec::new();
        for transform in transforms {
            let is_mirrored: bool = transform.determinant() < 0.0;
            let placed = part.triangles.iter().map(|corners| corners.map(|corner| transform.transform_point3(corner)));
            let with_area = placed.filter(|[a, b, c]| a != b || b != c);
            triangles.extend(with_area.map(|[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] }));
        }
        if !triangles.is_empty() {
            self.model.parts.push(Part { triangles, ..part });
        }
        Ok(())
    }

    /// The transform of each instance of a node's mesh.
    fn instances(&mut self, attributes: &Attributes, node: Mat4) -> Result<Vec<Mat4>, String> {
        let places: Vec<[f32; 3]> = attributes.translation.map_or(Ok(Vec::new()), |it| self.accessors.vectors(it))?;
        let turns: Vec<[f32; 4]> = attributes.rotation.map_or(Ok(Vec::new()), |it| self.accessors.vectors(it))?;
        let scales: Vec<[f32; 3]> = attributes.scale.map_or(Ok(Vec::new()), |it| self.accessors.vectors(it))?;
        let count: usize = places.len().max(turns.len()).max(scales.len()).max(1);
        // A transform takes as much room as five corners.
        self.accessors.charge(5 * count)?;
        let instance =
            |nth: usize| compose(places.get(nth).copied(), turns.get(nth).copied(), scales.get(nth).copied());
        Ok((0..count).map(|nth| node * instance(nth)).collect())
    }

    /// The triangles of a primitive, with its morph targets at these weights.
    fn triangles(&mut self, primitive: &Primitive, weights: &[f32]) -> Result<Vec<Triangle>, String> {
        self.accessors.charge(primitive.targets.len())?;
        let mode: u32 = primitive.mode.unwrap_or(TRIANGLES);
        let Some(positions) = primitive.attributes.position.filter(|_| mode >= TRIANGLES) else {
            return Ok(Vec::new());
        };
        let mut corners: Vec<Vec3> = self.accessors.vectors::<3>(positions)?.into_iter().map(Vec3::from).collect();
        for (target, weight) in primitive.targets.iter().zip(weights) {
            if let Some(offsets) = target.position.filter(|_| *weight != 0.0) {
                for (corner, offset) in corners.iter_mut().zip(self.accessors.vectors::<3>(offsets)?) {
                    *corner += *weight * Vec3::from(offset);
                }
            }
        }
        let Some(indices) = primitive.indices else { return assemble(&corners, mode) };
        let mut triangles: Vec<Triangle> = Vec::new();
        for run in self.accessors.indices(indices)?.split(Option::is_none) {
            let run = run.iter().flatten().map(|index| lookup(&corners, *index as usize, "corner").copied());
            triangles.extend(assemble(&run.collect::<Result<Vec<Vec3>, String>>()?, mode)?);
        }
        Ok(triangles)
    }
}

fn collider_shape(node: &Node) -> Option<usize> {
    usize::try_from(node.extensions.body.collider.shape?).ok()
}

fn local_transform(node: &Node) -> Mat4 {
    node.matrix
        .as_ref()
        .map_or_else(|| compose(Some(node.translation), node.rotation, node.scale), Mat4::from_cols_array)
}

fn compose(translation: Option<[f32; 3]>, rotation: Option<[f32; 4]>, scale: Option<[f32; 3]>) -> Mat4 {
    let rotation: Quat = rotation.map_or(Quat::IDENTITY, Quat::from_array);
    Mat4::from_scale_rotation_translation(
        scale.unwrap_or([1.0; 3]).into(),
        rotation,
        translation.unwrap_or_default().into(),
    )
}

/// Joins a run of corners into triangles.
fn assemble(corners: &[Vec3], mode: u32) -> Result<Vec<Triangle>, String> {
    let threes = corners.array_windows().copied();
    match mode {
        TRIANGLES => Ok(corners.as_chunks().0.to_vec()),
        STRIP => {
            Ok(threes.enumerate().map(|(nth, [a, b, c])| if nth % 2 == 0 { [a, b, c] } else { [a, c, b] }).collect())
        }
        FAN => Ok(threes.map(|[_, b, c]| [b, c, corners[0]]).collect()),
        _ => Err(invalid(format_args!("there is no mode {mode}"))),
    }
}
