//! Connects the library's locations and terrain to the viewer's vectors, whose x and y are the map's and whose z is
//! height.

pub use crate::floor_plan::map_corners;
use critters::{Arena, Cell, Line, Location};
use glam::{IVec2, UVec2, Vec2, Vec3};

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

/// Whether the terrain leaves a line of sight between two 3D points.
pub fn can_see(arena: &Arena, from: Vec3, to: Vec3) -> bool {
    let [from, to] = [from, to].map(|point| Location::new(point.truncate(), point.z));
    arena.terrain().can_see(Line::new(from, to))
}

/// Whether a point is within two opposite corners.
pub fn is_within(point: Vec2, [a, b]: [Vec2; 2]) -> bool {
    point.cmpge(a.min(b)).all() && point.cmple(a.max(b)).all()
}

/// The cell of an arena's grid at a column and row. Everything outside the grid counts as wall.
pub fn cell_at(arena: &Arena, at: IVec2) -> Cell {
    arena.grid().zip(UVec2::try_from(at).ok()).map_or(Cell::Wall, |(grid, at)| grid.cell(at.x, at.y))
}
