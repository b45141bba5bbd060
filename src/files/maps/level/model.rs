//! `Model`: what a level's file holds, whatever its format, and the steps from that to a level.

use super::names;
use crate::base::{Location, Name};
use crate::files::maps::{LevelOptions, UpAxis};
use glam::{Vec3, Vec3Swizzles};
use std::collections::{BTreeMap, BTreeSet};

pub(super) type Triangle = [Vec3; 3];

/// The triangles and the named places of a level's file.
#[derive(Default)]
pub(super) struct Model {
    pub parts: Vec<Part>,
    pub places: BTreeMap<Name, Vec3>,
}

/// Triangles that share a node and a material. In an OBJ file each group of faces is a node.
#[derive(Clone, Default)]
pub(super) struct Part {
    /// The name of the node. An OBJ file may give two, those of the object and of the group. A collider has none.
    pub names: Vec<Name>,
    /// The numbers of the node and of its parent.
    pub node: usize,
    pub parent: Option<usize>,
    pub triangles: Vec<Triangle>,
    /// Whether an editor draws the triangles from behind too, so that it does not show which way they face.
    pub is_double_sided: bool,
    /// Whether the material has holes cut in it, as that of grass or a wire fence has.
    pub is_cut_out: bool,
}

/// A triangle's normal, as long as twice its area.
pub(super) fn normal([a, b, c]: Triangle) -> Vec3 {
    (b - a).cross(c - a)
}

impl Model {
    pub fn triangles(&self) -> impl Iterator<Item = Triangle> + Clone {
        self.parts.iter().flat_map(|part| part.triangles.iter().copied())
    }

    /// The named places that lie within the bounds of any world.
    pub fn locations(&self) -> BTreeMap<Name, Location> {
        let location = |point: &Vec3| Location::checked("", Location::new(point.xz(), point.y)).ok();
        self.places.iter().filter_map(|(name, point)| Some((name.clone(), location(point)?))).collect()
    }

    /// Converts the model to metres, with y up.
    pub fn convert(&mut self, options: &LevelOptions) {
        let corners = self.parts.iter_mut().flat_map(|part| part.triangles.as_flattened_mut());
        for point in corners.chain(self.places.values_mut()) {
            if options.up == Some(UpAxis::Z) {
                // Subtracting from 0 never gives -0, which would show in messages.
                *point = Vec3::new(point.x, point.z, 0.0 - point.y);
            }
            *point *= options.scale.unwrap_or(1.0);
        }
    }

    /// Drops occluders, and the art that has a collision mesh to stand in for it. That art is the collision mesh's parent
    /// or sibling, or else the only node of its name.
    pub fn drop_replaced_art(&mut self) {
        let mut anywhere: BTreeMap<&str, BTreeSet<usize>> = BTreeMap::new();
        let mut in_family: BTreeMap<(Name, Option<usize>), BTreeSet<usize>> = BTreeMap::new();
        let mut hulls: BTreeSet<(&str, Option<usize>)> = BTreeSet::new();
        for part in &self.parts {
            for name in &part.names {
                anywhere.entry(name).or_default().insert(part.node);
                for head in [part.parent, Some(part.node)] {
                    in_family.entry((name.clone(), head)).or_default().insert(part.node);
                }
                if names::is_a_collision_mesh(name) {
                    hulls.insert((name, part.parent));
                }
            }
        }
        let mut replaced: BTreeSet<usize> = BTreeSet::new();
        for (hull, parent) in hulls {
            // The art's nodes are taken out of `in_family`, so that they are visited once however many hulls the art has.
            let nodes = |art: &String| {
                let family = in_family.get_mut(&(art.as_str().into(), parent)).map(std::mem::take);
                family.or_else(|| anywhere.get(art.as_str()).filter(|nodes| nodes.len() == 1).cloned())
            };
            replaced.extend(names::replaced_art(hull).iter().find_map(nodes).unwrap_or_default());
        }
        let is_replaced = |part: &Part| replaced.contains(&part.node) && !part.names.is_empty();
        let is_an_occluder = |part: &Part| part.names.iter().any(|name| names::is_an_occluder(name));
        self.parts.retain(|part| !is_replaced(part) && !is_an_occluder(part));
    }

    /// Makes the double-sided triangles face upward, so that they can be floors. The underside of a solid stays as it is.
    pub fn turn_floors_up(&mut self) {
        for mesh in self.parts.chunk_by_mut(|a, b| a.node == b.node) {
            if is_a_solid(mesh) {
                continue;
            }
            let triangles = mesh.iter_mut().filter(|part| part.is_double_sided).flat_map(|part| &mut part.triangles);
            for triangle in triangles.filter(|triangle| normal(**triangle).y < 0.0) {
                triangle.swap(1, 2);
            }
        }
    }
}

/// Whether a mesh is a closed body: as much of its area faces down as faces up, and what faces down lies lower.
fn is_a_solid(mesh: &[Part]) -> bool {
    /// The share by which the two areas may differ.
    const ROUNDING: f64 = 1e-3;
    let mut area: f64 = 0.0;
    let mut excess: f64 = 0.0;
    let mut volume: f64 = 0.0;
    for &triangle @ [a, b, c] in mesh.iter().flat_map(|part| &part.triangles) {
        let seen_from_above = f64::from(normal(triangle).y);
        area += seen_from_above.abs();
        excess += seen_from_above;
        volume += seen_from_above * f64::from(a.y + b.y + c.y);
    }
    excess.abs() <= ROUNDING * area && volume > 0.0
}
