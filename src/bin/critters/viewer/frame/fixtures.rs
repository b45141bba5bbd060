//! Draws the map's zones, obstacles and buildings from above.

use super::draw_list::{DrawList, MapLabel};
use super::sprites::SpriteList;
use crate::viewer::art::{Colour, DOOR, INK, WALL, WHITE};
use crate::viewer::drawn_body::DrawnBody;
use crate::viewer::game::Game;
use crate::viewer::space::to_vec2;
use critters::Location;
use glam::Vec2;

pub(super) fn draw(frame: &mut DrawList, game: &Game) {
    let fixtures = game.arena().fixtures();
    let [low, high] = game.camera.ground(0.0);
    let is_shown = |outline: &[Location; 4]| {
        let corners: [Vec2; 4] = outline.map(to_vec2);
        let is_in_view = |axis: usize| {
            corners.iter().any(|it| it[axis] >= low[axis]) && corners.iter().any(|it| it[axis] <= high[axis])
        };
        is_in_view(0) && is_in_view(1) && outline.iter().any(|corner| game.is_on_shown_storey(*corner))
    };
    let on_screen = |outline: [Location; 4]| outline.map(|corner| game.camera.on_screen(to_vec2(corner)));
    for (_, zone) in fixtures.zones() {
        let colour = Colour(zone.colour());
        let mut parts = zone.outlines().filter(is_shown).map(on_screen).peekable();
        if let Some([a, _, c, _]) = parts.peek().filter(|_| game.debugger.open) {
            frame.labels.push(MapLabel::plain(zone.kind().to_owned(), a.midpoint(*c), colour.mixed(WHITE, 0.6)));
        }
        for corners in parts {
            fill(&mut frame.sprites, corners, colour.faded(0.5));
        }
    }
    for (_, obstacle) in fixtures.obstacles().filter(|(_, obstacle)| is_shown(&obstacle.outline())) {
        let colour: Colour = if obstacle.stops_sight() { WALL } else { DOOR.faded(0.5) };
        fill(&mut frame.sprites, on_screen(obstacle.outline()), colour);
        trace(&mut frame.sprites, on_screen(obstacle.outline()), INK.faded(0.7));
    }
}

/// Draws the square of a building, which its silhouette then stands on.
pub(super) fn building(sprites: &mut SpriteList, game: &Game, body: &DrawnBody) {
    let corners = |radius: f32| [-radius, radius].map(|offset| game.camera.on_screen(body.at + offset));
    sprites.block(corners(body.radius), body.colour.mixed(INK, 0.55));
    sprites.block(corners(0.8 * body.radius), body.colour.mixed(WALL, 0.55));
}

/// Fills a rectangle, given by its corners on screen. A triangle, which has its last corner twice, is hatched instead.
fn fill(sprites: &mut SpriteList, [a, b, c, d]: [Vec2; 4], colour: Colour) {
    /// The distance between the lines of a hatching, in points.
    const LINE_SPACING: f32 = 5.0;
    const MAX_LINES: f32 = 60.0;
    if c != d {
        return sprites.strip([a.midpoint(b), d.midpoint(c)], a.distance(b), colour);
    }
    let lines: f32 = (a.distance(b).max(a.distance(c)) / LINE_SPACING).ceil().min(MAX_LINES);
    for share in (1..=lines as u8).map(|nth| f32::from(nth) / lines) {
        sprites.line(a.lerp(b, share), a.lerp(c, share), 2.0, colour);
    }
}

/// Draws the four sides of a shape, given by its corners on screen.
fn trace(sprites: &mut SpriteList, corners: [Vec2; 4], colour: Colour) {
    for nth in 0..4 {
        sprites.line(corners[nth], corners[(nth + 1) % 4], 1.2, colour);
    }
}
