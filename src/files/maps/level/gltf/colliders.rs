//! The simple shapes of `OMI_physics_shape`, in which Godot exports colliders, as triangles.

use super::json::{Measures, Shape};
use crate::base::plane::direction;
use crate::files::maps::level::model::Triangle;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// The number of sides of the prism that stands in for a round shape.
const SIDES: usize = 12;

/// The triangles of a box, or of the upright prism around a sphere, a capsule or a cylinder. `None` for any other shape.
pub(super) fn triangles(shape: &Shape) -> Option<Vec<Triangle>> {
    let Measures { size, radius, radius_bottom, radius_top, height, .. } = shape.measures;
    let [bottom, top] = [radius_bottom, radius_top].map(|end| end.or(radius).unwrap_or(0.5));
    let circle =
        std::array::from_fn::<Vec2, SIDES, _>(|nth| direction(TAU * nth as f32 / SIDES as f32) * bottom.max(top));
    Some(match shape.r#type.as_str() {
        "box" => {
            let [x, height, z] = size.unwrap_or([1.0; 3]);
            prism(&[[x, z], [-x, z], [-x, -z], [x, -z]].map(|corner| Vec2::from(corner) / 2.0), height)
        }
        "sphere" => prism(&circle, bottom + top),
        // A capsule that has one `radius` gives its whole height, and one that has two gives that of its middle part.
        "capsule" if radius.is_none() => prism(&circle, height.unwrap_or(1.0) + bottom + top),
        "capsule" | "cylinder" => prism(&circle, height.unwrap_or(2.0)),
        _ => return None,
    })
}

/// A closed prism around the origin. Its outline runs from the x axis toward the z axis.
fn prism(outline: &[Vec2], height: f32) -> Vec<Triangle> {
    let low = |corner: Vec2| Vec3::new(corner.x, -height / 2.0, corner.y);
    let high = |corner: Vec2| Vec3::new(corner.x, height / 2.0, corner.y);
    let slice = |(&a, &b): (&Vec2, &Vec2)| {
        let lids: [Triangle; 2] = [[Vec2::ZERO, b, a].map(high), [Vec2::ZERO, a, b].map(low)];
        lids.into_iter().chain([[low(a), high(a), high(b)], [low(a), high(b), low(b)]])
    };
    outline.iter().zip(outline.iter().cycle().skip(1)).flat_map(slice).collect()
}
