//! The ground, walls and sky around the gunner, as triangles with their light baked in.

use crate::viewer::art::{Colour, DOOR, GROUND, INK, WALL, WATER};
use critters::{Arena, Cell};
use glam::{IVec2, UVec2, Vec2, Vec3};

/// Cells to where the haze hides everything.
pub const HORIZON: f32 = 38.0;
/// Scenery is built around a block of this many cells, and serves while the gunner is in it.
const BLOCK: i32 = 8;
const WALL_HEIGHT: f32 = 1.9;
const SKY_DISTANCE: f32 = 200.0;
pub const HAZE: Colour = Colour::hex(0x9fb0b8);
pub const ZENITH: Colour = Colour::hex(0x3d6596);

/// How `solid.wgsl` patterns a face.
#[derive(Clone, Copy)]
pub enum Surface {
    Grass = 0,
    Water = 1,
    Stone = 2,
    Sky = 3,
}

/// Four corners with their colours, anticlockwise as seen from the front.
pub struct Quad(pub [(Vec3, Colour); 4], pub Surface);

pub fn block_of(at: Vec2) -> IVec2 {
    at.as_ivec2() / BLOCK
}

pub fn around(arena: &Arena, block: IVec2) -> Vec<Quad> {
    const SIDES: [(IVec2, f32); 4] = [(IVec2::X, 0.3), (IVec2::Y, 0.42), (IVec2::NEG_X, 0.12), (IVec2::NEG_Y, 0.0)];
    let cell = |at: IVec2| UVec2::try_from(at).map_or(Cell::Wall, |at| arena.grid().cell(at.x, at.y));
    let is_door = |at: IVec2| {
        let covers = |[from, to]: [IVec2; 2]| at.cmpge(from).all() && at.cmple(to).all();
        arena.doors().any(|(_, corners, _)| covers(corners.map(|corner| UVec2::from(corner).as_ivec2())))
    };
    let (middle, reach) = (block * BLOCK + BLOCK / 2, HORIZON as i32 + BLOCK / 2);
    let mut faces = Vec::new();
    for at in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| middle + IVec2::new(x, y))) {
        let (colour, surface) = match cell(at) {
            Cell::Wall => continue,
            Cell::Water => (WATER, Surface::Water),
            _ => (GROUND, Surface::Grass),
        };
        // A corner is darker for each wall that touches it.
        let corners = [IVec2::ZERO, IVec2::Y, IVec2::ONE, IVec2::X];
        let shaded = |corner: IVec2| {
            let walls = corners.iter().filter(|back| cell(corner - **back) == Cell::Wall).count();
            (corner.as_vec2().extend(0.0), colour.mixed(INK, 0.2 * walls as f32))
        };
        faces.push(Quad(corners.map(|corner| shaded(at + corner)), surface));
        for (side, shade) in SIDES.into_iter().filter(|(side, _)| cell(at + *side) == Cell::Wall) {
            let colour = if is_door(at + side) { DOOR } else { WALL }.mixed(INK, shade);
            let (foot, half) = (at.as_vec2() + 0.5 + side.as_vec2() / 2.0, side.perp().as_vec2() / 2.0);
            faces.push(upright(
                foot - half,
                foot + half,
                WALL_HEIGHT,
                [colour.mixed(INK, 0.35), colour],
                Surface::Stone,
            ));
        }
    }
    for (side, _) in SIDES {
        let (out, middle) = (side.as_vec2() * SKY_DISTANCE, middle.as_vec2());
        let [left, right] = [middle + out - out.perp(), middle + out + out.perp()];
        faces.push(upright(left, right, SKY_DISTANCE * 2.5, [HAZE; 2], Surface::Sky));
    }
    faces
}

fn upright(left: Vec2, right: Vec2, height: f32, [low, high]: [Colour; 2], surface: Surface) -> Quad {
    let corners = [(left, 0.0, low), (right, 0.0, low), (right, height, high), (left, height, high)];
    Quad(corners.map(|(at, z, colour)| (at.extend(z), colour)), surface)
}
