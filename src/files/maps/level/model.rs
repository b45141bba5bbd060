//! `Model`: what a level's file holds, whatever its format, and the steps from that to a level.

use super::names;
use crate::base::{Location, Name};
use crate::files::maps::{LevelOptions, UpAxis};
use glam::{Vec3, Vec3Swizzles};
use std::collections::{BTreeMap, BTreeSet};

pub(super) type Triangle = [Vec3; 3];

#[derive(Default)]
pub(super) struct Model {
    pub parts: Vec<Part>,
    pub places: BTreeMap<Name, Vec3>,
}

/// Triangles that share a name and a material.
#[derive(Clone, Default)]
pub(super) struct Part {
    pub name: Name,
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

    /// Drops occluders, and the art that has a collision mesh to stand in for it.
    pub fn drop_replaced_art(&mut self) {
        let present: BTreeSet<&str> = self.parts.iter().map(|part| &*part.name).collect();
        let art_of =
            |name: &&str| names::replaced_art(name)?.into_iter().find(|art| present.contains(art)).map(Name::from);
        let replaced: BTreeSet<Name> = present.iter().filter_map(art_of).filter(|art| !art.is_empty()).collect();
        self.parts.retain(|part| !replaced.contains(&part.name) && !names::is_an_occluder(&part.name));
    }

    /// Makes the double-sided triangles face upward, so that they can be floors. The underside of a solid stays as it is.
    pub fn turn_floors_up(&mut self) {
        for mesh in self.parts.chunk_by_mut(|a, b| a.name == b.name) {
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

/// Whether as much of a mesh faces down as faces up, and lies below that.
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
