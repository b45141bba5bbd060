//! Converts between the library's locations and the viewer's vectors, whose x and y are the map's and whose z is
//! height.

pub use crate::floor_plan::map_corners;
use critters::{Arena, Line, Location};
use glam::{Vec2, Vec3};

pub fn to_vec2(at: Location) -> Vec2 {
    at.position().into()
}

/// Converts a location to a 3D point. A location on a grid gets height 0.
pub fn to_vec3(at: Location) -> Vec3 {
    to_vec2(at).extend(at.height().unwrap_or(0.0))
}

pub fn to_location(position: [f32; 2], height: Option<f32>) -> Location {
    height.map_or(position.into(), |height| Location::new(position, height))
}

pub fn can_see(arena: &Arena, from: Vec3, to: Vec3) -> bool {
    let [from, to] = [from, to].map(|point| Location::new(point.truncate(), point.z));
    arena.terrain().can_see(Line::new(from, to))
}
