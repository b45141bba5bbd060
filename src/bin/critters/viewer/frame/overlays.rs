//! Draws the debugger's overlays on the map. Most of them come from the library as shapes.

use super::draw_list::{DrawList, MapLabel};
use super::sprites::{SpriteList, SpriteStyle};
use crate::viewer::art::icons::Icon;
use crate::viewer::art::{Colour, WARNING, WHITE};
use crate::viewer::game::Game;
use crate::viewer::input::first_person_camera::FirstPersonCamera;
use crate::viewer::space::{cell_at, to_vec2, to_vec3};
use critters::{Cell, Form, Location, Shape};
use glam::{IVec2, Vec2, Vec3, vec2};

/// The heat map's colour for ground that is better than where the creature stands.
pub const BETTER: Colour = Colour::hex(0xffe95c);
const MESH: Colour = Colour::hex(0x5fc8d8);
/// The heat map's colour for ground that is worse than where the creature stands.
pub const WORSE: Colour = Colour::hex(0x8a2a8c);

/// The width of one tile of the heat map, in cells.
const TILE: f32 = 0.5;
/// The radius of the heat map, in tiles.
const RADIUS_IN_TILES: i32 = 16;
/// Ground that is rated this many cells better or worse gets half the full colour.
const HALF_HEAT: f32 = 2.5;

/// Draws the heat map: how the inspected creature's top goal rates the ground around it.
pub(super) fn heat(sprites: &mut SpriteList, game: &Game) {
    let is_shown = game.debugger.open && game.debugger.heat;
    let Some(body) = game.subject().filter(|body| is_shown && body.goal.is_some()) else { return };
    let arena = game.arena();
    let middle = (body.at / TILE).floor() + 0.5;
    let is_ground = |at: &Vec2| match &game.cutaway {
        Some(cutaway) => cutaway
            .drawn_at(*at)
            .and_then(|floor| floor.height())
            .is_some_and(|floor| (floor - body.feet).abs() <= 0.5 + 0.5 * at.distance(body.at)),
        None => cell_at(arena, at.floor().as_ivec2()) == Cell::Ground,
    };
    let points: Vec<[f32; 2]> = (-RADIUS_IN_TILES..=RADIUS_IN_TILES)
        .flat_map(|y| (-RADIUS_IN_TILES..=RADIUS_IN_TILES).map(move |x| IVec2::new(x, y)))
        .filter(|tile| tile.length_squared() < RADIUS_IN_TILES * RADIUS_IN_TILES)
        .map(|tile| (middle + tile.as_vec2()) * TILE)
        .filter(is_ground)
        .map(Into::into)
        .collect();
    for (at, rating) in points.iter().zip(arena.ai().rate_ground(body.id, arena.terrain(), &points).unwrap_or_default())
    {
        let strength = 1.0 - HALF_HEAT / (rating.abs() + HALF_HEAT);
        let colour = if rating > 0.0 { BETTER.faded(0.6 * strength) } else { WORSE.faded(0.4 * strength) };
        sprites.block([-0.5, 0.5].map(|side| game.camera.on_screen(Vec2::from(*at) + side * TILE)), colour);
    }
}

/// Draws the visible polygons of a level's navmesh, and the links that are found on it, for the inspected
/// creature's species or else the first body's.
pub(super) fn mesh(sprites: &mut SpriteList, game: &Game) {
    let arena = game.arena();
    if !(game.debugger.open && game.debugger.mesh) {
        return;
    }
    let Some(mesh) = arena.navmesh() else { return };
    let body = game.subject().and_then(|body| arena.fighter(body.id)).or_else(|| arena.fighters().next());
    let Some(agent) = body.and_then(|body| arena.agent_of(body)) else { return };
    for ends in mesh.links_found_by(agent).map(|link| [link.from(), link.to()]) {
        if ends.iter().any(|end| game.is_on_shown_storey(*end)) {
            let ends = ends.map(|end| game.camera.on_screen(to_vec2(end)));
            sprites.capsule(SpriteStyle::Flat, ends, [2.0, 0.4], WARNING.faded(0.7));
        }
    }
    for corners in mesh.polygons(agent) {
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            if [from, to].iter().all(|end| game.is_on_shown_storey(**end)) {
                let [from, to] = [*from, *to].map(|end| game.camera.on_screen(to_vec2(end)));
                sprites.line(from, to, 1.0, MESH);
            }
        }
    }
}

/// The library's overlays for the inspected creature. There are none while the debugger is closed.
fn shapes(game: &Game) -> Vec<Shape> {
    let subject = game.subject().map(|body| body.id);
    let wanted = &game.debugger.inspector.overlays;
    if game.debugger.open { game.view().overlay(subject, game.arena().terrain(), wanted) } else { Vec::new() }
}

/// Draws the debugger's shapes from above, with a glow on the inspected creature and the coordinates of the pointer.
pub(super) fn from_above(frame: &mut DrawList, game: &Game) {
    let camera = &game.camera;
    let zoom = game.camera.zoom();
    let on_screen = |at: Location| camera.on_screen(to_vec2(at));
    if let Some(body) = game.subject().filter(|body| game.debugger.open && body.goal.is_some()) {
        frame.sprites.disc(
            SpriteStyle::Soft,
            camera.on_screen(body.at),
            body.radius * zoom * 3.0 + 6.0,
            WHITE.faded(0.25),
        );
    }
    for Shape { form, at, colour, .. } in shapes(game) {
        let colour = Colour(colour).faded(if game.is_on_shown_storey(at) { 1.0 } else { 0.35 });
        match form {
            Form::Circle(radius) => frame.sprites.ring(on_screen(at), radius * zoom, 1.3, colour),
            Form::Line(to) => frame.sprites.line(on_screen(at), on_screen(to), 1.6, colour),
            mark => draw_mark(frame, mark, on_screen(at), colour),
        }
    }
    if game.debugger.open
        && !game.input_state.over_panel
        && let Some(context) = game.pointer_context()
    {
        let [x, y] = context.ground().position();
        let height = context.ground().height();
        let words = format!("({x:.1}, {y:.1}{})", height.map(|height| format!(", {height:.1}")).unwrap_or_default());
        frame.labels.push(MapLabel::plain(words, context.pointer - vec2(0.0, 6.0), WHITE));
    }
}

/// Draws the debugger's shapes in first person. They are drawn over everything, so they show through walls.
pub(super) fn in_first_person(frame: &mut DrawList, game: &Game, eye: &FirstPersonCamera) {
    /// The number of line segments in a circle.
    const SIDES: u8 = 48;
    for Shape { form, at, colour, .. } in shapes(game) {
        let at = to_vec3(at);
        let colour = Colour(colour);
        let mut line = |ends: [Vec3; 2]| {
            if let Some([from, to]) = eye.line_on_screen(ends) {
                frame.sprites.line(from, to, 1.6, colour);
            }
        };
        match form {
            Form::Circle(radius) => {
                let angle = |nth: u8| std::f32::consts::TAU * f32::from(nth) / f32::from(SIDES);
                for side in 0..SIDES {
                    line([side, side + 1].map(|nth| at + Vec2::from_angle(angle(nth)).extend(0.0) * radius));
                }
            }
            Form::Line(to) => line([at, to_vec3(to)]),
            mark => {
                if let Some(at) = eye.on_screen(at) {
                    draw_mark(frame, mark, at, colour);
                }
            }
        }
    }
}

/// Draws a shape that has a fixed size on screen: a dot, a cross, an icon or a label.
fn draw_mark(frame: &mut DrawList, form: Form, at: Vec2, colour: Colour) {
    match form {
        Form::Dot => frame.sprites.disc(SpriteStyle::Flat, at, 3.0, colour),
        Form::Cross => {
            for arm in [vec2(2.5, 2.5), vec2(2.5, -2.5)] {
                frame.sprites.line(at - arm, at + arm, 1.2, colour);
            }
        }
        Form::Icon(icon, _) => frame.sprites.icon(Icon::of_goal(icon.kind()), at, 8.0, colour),
        Form::Label(words, _) => frame.labels.push(MapLabel::plain(words, at - vec2(0.0, 6.0), colour)),
        _ => {}
    }
}
