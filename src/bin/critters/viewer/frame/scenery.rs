//! The ground, walls and sky around the gunner, as triangles with their light baked in.

use crate::viewer::art::{Colour, DOOR, GROUND, INK, WALL, WATER, floor_colour};
use crate::viewer::space::{cell_at, to_vec2, to_vec3};
use critters::{Arena, Cell, Id, Location, NavMesh};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

/// The distance at which the haze hides everything, in cells.
pub const HORIZON: f32 = 38.0;
/// The width of a block, in cells. Scenery is built around the gunner's block, and rebuilt when the gunner leaves it.
const BLOCK: i32 = 8;
const WALL_HEIGHT: f32 = critters::Grid::WALL_HEIGHT;
const SKY_DISTANCE: f32 = 200.0;
const SKY_HEIGHT: f32 = 400.0;
/// The four directions in which a cell can have a wall, each with how much that wall is darkened.
const SIDES: [(IVec2, f32); 4] = [(IVec2::X, 0.3), (IVec2::Y, 0.42), (IVec2::NEG_X, 0.12), (IVec2::NEG_Y, 0.0)];
/// The colour of the sky at the horizon, which distant things fade to.
pub const HAZE: Colour = Colour::hex(0x9fb0b8);
/// The colour of the sky straight above.
pub const ZENITH: Colour = Colour::hex(0x3d6596);

/// The pattern that `scenery.wgsl` paints on a face.
#[derive(Clone, Copy)]
pub enum SurfacePattern {
    Grass = 0,
    Water = 1,
    Stone = 2,
    Sky = 3,
    Paving = 4,
}

/// A face of the scenery: four corners with their colours, anticlockwise as seen from the front.
pub struct Quad(pub [(Vec3, Colour); 4], pub SurfacePattern);

/// The column and row of the block that a point is in.
pub fn block_of(at: Vec2) -> IVec2 {
    at.as_ivec2() / BLOCK
}

/// Builds all scenery that can be seen from a block, including the sky.
pub fn around(arena: &Arena, block: IVec2) -> Vec<Quad> {
    let middle = block * BLOCK + BLOCK / 2;
    let mut faces = arena.navmesh().map_or_else(|| cells(arena, middle), |mesh| level(mesh, middle.as_vec2()));
    faces.extend(fixtures(arena, middle.as_vec2()));
    for (side, _) in SIDES {
        let out = side.as_vec2() * SKY_DISTANCE;
        let middle = middle.as_vec2();
        let [left, right] = [middle + out - out.perp(), middle + out + out.perp()];
        faces.push(upright(left, right, SKY_HEIGHT, [HAZE; 2], SurfacePattern::Sky));
    }
    let lid = SIDES
        .map(|(side, _)| (middle + side + side.perp()).as_vec2())
        .map(|at| at + (at - middle.as_vec2()) * SKY_DISTANCE);
    faces.push(Quad(lid.map(|at| (at.extend(SKY_HEIGHT), ZENITH)), SurfacePattern::Sky));
    faces
}

/// Builds both sides of each triangle of a level near `middle`, and of each closed door.
fn level(mesh: &NavMesh, middle: Vec2) -> Vec<Quad> {
    const SUN: Vec3 = Vec3::new(0.48, 0.28, 0.83);
    let lowest = mesh.storeys()[0];
    let reach = HORIZON + 2.0 * BLOCK as f32;
    let mut faces = Vec::new();
    let mut add = |corners: [Vec3; 4], paint: Option<Colour>| {
        for corners @ [a, b, c, _] in [corners, [0, 3, 2, 1].map(|nth| corners[nth])] {
            let normal = (c - a).cross(b - corners[3]).normalize_or_zero();
            let is_floor = normal.z > 0.5;
            let colour = |at: Vec3| paint.unwrap_or(if is_floor { floor_colour(at.z - lowest) } else { WALL });
            let pattern = if normal.z.abs() > 0.5 { SurfacePattern::Paving } else { SurfacePattern::Stone };
            faces.push(Quad(corners.map(|at| (at, colour(at).mixed(INK, 0.3 * (1.0 - normal.dot(SUN))))), pattern));
        }
    };
    for [a, b, c] in mesh.level().triangles().map(|corners| corners.map(|corner| Vec3::from(corner).xzy())) {
        if middle.clamp(a.min(b).min(c).xy(), a.max(b).max(c).xy()).distance(middle) < reach {
            add([a, b, c, c], None);
        }
    }
    for (_, corners, _) in mesh.doors().filter(|(.., open)| !open) {
        let [low, high] = corners.map(to_vec3);
        for (axis, far) in [0, 1, 2].into_iter().flat_map(|axis| [(axis, false), (axis, true)]) {
            let corner = |(along, across)| {
                let mut is_high = [far, along, across];
                is_high.rotate_right(axis);
                Vec3::select(is_high.into(), high, low)
            };
            add([(false, false), (true, false), (true, true), (false, true)].map(corner), Some(DOOR));
        }
    }
    faces
}

/// Builds the zones, obstacles and buildings near `middle`.
fn fixtures(arena: &Arena, middle: Vec2) -> Vec<Quad> {
    /// Each zone lies this much above the one before, so that none flickers.
    const LIFT: f32 = 0.004;
    const FENCE_HEIGHT: f32 = 0.7;
    let is_near = |outline: &[Location; 4]| {
        let corners: [Vec2; 4] = outline.map(to_vec2);
        let [low, high] = [Vec2::min, Vec2::max].map(|pick| corners.into_iter().fold(corners[0], pick));
        middle.clamp(low, high).distance(middle) < HORIZON + 2.0 * BLOCK as f32
    };
    let on_floor = |corner: Location| {
        let floor = || arena.navmesh()?.floors(corner.position()).first().copied();
        to_vec2(corner).extend(corner.height().or_else(floor).unwrap_or(0.0))
    };
    let mut faces: Vec<Quad> = Vec::new();
    for (nth, (_, zone)) in arena.fixtures().zones().enumerate() {
        let lift: Vec3 = Vec3::Z * LIFT * (nth.min(10) + 2) as f32;
        let colour: Colour = Colour(zone.colour()).mixed(GROUND, 0.3);
        let quad =
            |outline: [Location; 4]| Quad(outline.map(|at| (on_floor(at) + lift, colour)), SurfacePattern::Grass);
        faces.extend(zone.outlines().filter(is_near).map(quad));
    }
    let colour_of = |id: Id| arena.fighter(id).map_or(WALL, |body| Colour::of(body.team()).mixed(WALL, 0.6));
    let buildings = arena.fixtures().buildings().map(|(id, building)| {
        let height = arena.fighter(id).and_then(|body| arena.agent_of(body)).map(|agent| agent.height());
        (building, colour_of(id), height)
    });
    let obstacles = arena
        .fixtures()
        .obstacles()
        .map(|(_, it)| if it.stops_sight() { (it, WALL, None) } else { (it, DOOR, Some(FENCE_HEIGHT)) });
    for (obstacle, colour, usual_height) in buildings.chain(obstacles).filter(|(it, ..)| is_near(&it.outline())) {
        let up: Vec3 = Vec3::Z * obstacle.height().or(usual_height).unwrap_or(WALL_HEIGHT);
        let feet: [Vec3; 4] = obstacle.outline().map(on_floor);
        faces.push(Quad(feet.map(|foot| (foot + up, colour)), SurfacePattern::Paving));
        for (nth, (_, shade)) in SIDES.into_iter().enumerate() {
            let left: Vec3 = feet[nth];
            let right: Vec3 = feet[(nth + 1) % 4];
            let high: Colour = colour.mixed(INK, shade);
            let low: Colour = high.mixed(INK, 0.35);
            faces.push(Quad([(left, low), (right, low), (right + up, high), (left + up, high)], SurfacePattern::Stone));
        }
    }
    faces
}

/// Builds the ground, water and walls of a grid's cells near `middle`.
fn cells(arena: &Arena, middle: IVec2) -> Vec<Quad> {
    let cell = |at: IVec2| cell_at(arena, at);
    let is_door = |at: IVec2| {
        let covers = |[from, to]: [IVec2; 2]| at.cmpge(from).all() && at.cmplt(to).all();
        arena.doors().any(|(_, corners, _)| covers(corners.map(|corner| to_vec2(corner).as_ivec2())))
    };
    let reach = HORIZON as i32 + BLOCK / 2;
    let mut faces = Vec::new();
    for at in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| middle + IVec2::new(x, y))) {
        let (colour, pattern) = match cell(at) {
            Cell::Wall => continue,
            Cell::Water => (WATER, SurfacePattern::Water),
            _ => (GROUND, SurfacePattern::Grass),
        };
        // A corner is darker for each wall that touches it.
        let corners = [IVec2::ZERO, IVec2::Y, IVec2::ONE, IVec2::X];
        let shaded = |corner: IVec2| {
            let walls = corners.iter().filter(|back| cell(corner - **back) == Cell::Wall).count();
            (corner.as_vec2().extend(0.0), colour.mixed(INK, 0.2 * walls as f32))
        };
        faces.push(Quad(corners.map(|corner| shaded(at + corner)), pattern));
        for (side, shade) in SIDES.into_iter().filter(|(side, _)| cell(at + *side) == Cell::Wall) {
            let colour = if is_door(at + side) { DOOR } else { WALL }.mixed(INK, shade);
            let foot = at.as_vec2() + 0.5 + side.as_vec2() / 2.0;
            let half = side.perp().as_vec2() / 2.0;
            faces.push(upright(
                foot - half,
                foot + half,
                WALL_HEIGHT,
                [colour.mixed(INK, 0.35), colour],
                SurfacePattern::Stone,
            ));
        }
    }
    faces
}

/// A vertical face that stands at height 0 between two points, with one colour at its foot and another at its top.
fn upright(left: Vec2, right: Vec2, height: f32, [low, high]: [Colour; 2], pattern: SurfacePattern) -> Quad {
    let corners = [(left, 0.0, low), (right, 0.0, low), (right, height, high), (left, height, high)];
    Quad(corners.map(|(at, z, colour)| (at.extend(z), colour)), pattern)
}
