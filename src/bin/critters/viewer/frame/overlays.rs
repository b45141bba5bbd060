//! What the debugger draws on the map, about the creature that it looks into.

use super::sprites::{Sprites, Style};
use crate::viewer::art::icons::Icon;
use crate::viewer::art::{Colour, DANGER, GOOD, GREY, VIOLET, WARNING, WHITE};
use crate::viewer::figure::Figure;
use crate::viewer::game::Game;
use crate::viewer::playback::cutaway::Showing;
use crate::viewer::playback::fog::located;
use critters::{Cell, Explanation, Location};
use glam::{IVec2, Vec2};

pub const SIGHT: Colour = WHITE;
pub const GIVE_UP: Colour = GREY;
pub const BEST_RANGE: Colour = DANGER;
pub const LEASH: Colour = VIOLET;
pub const KEPT: Colour = GOOD;
pub const REJECTED: Colour = DANGER;
pub const BETTER: Colour = Colour::hex(0xffe95c);
const MESH: Colour = Colour::hex(0x5fc8d8);
pub const WORSE: Colour = Colour::hex(0x8a2a8c);

/// The heat map's tiles are this many cells wide, and it reaches this many tiles from the creature.
const TILE: f32 = 0.5;
const TILES: i32 = 16;
/// Ground that is rated this many cells better or worse gets half the full colour.
const HALF_HEAT: f32 = 2.5;

fn subject(game: &Game) -> Option<(&Figure, Explanation)> {
    let figure = game.subject().filter(|_| game.debugger.open)?;
    Some((figure, game.explain(figure.id)?))
}

/// How the top goal rates the ground.
pub(super) fn heat(sprites: &mut Sprites, game: &Game) {
    let Some((figure, _)) = game.debugger.heat.then(|| subject(game)).flatten() else { return };
    let (arena, middle) = (game.arena(), (figure.at / TILE).floor() + 0.5);
    let is_ground = |at: &Vec2| match &game.cutaway {
        Some(cutaway) => cutaway
            .drawn_at(*at)
            .and_then(|floor| floor.height())
            .is_some_and(|floor| (floor - figure.feet).abs() <= 0.5 + 0.5 * at.distance(figure.at)),
        None => at.min_element() >= 0.0 && arena.grid().cell(at.x as u32, at.y as u32) == Cell::Ground,
    };
    let points: Vec<[f32; 2]> = (-TILES..=TILES)
        .flat_map(|y| (-TILES..=TILES).map(move |x| IVec2::new(x, y)))
        .filter(|tile| tile.length_squared() < TILES * TILES)
        .map(|tile| (middle + tile.as_vec2()) * TILE)
        .filter(is_ground)
        .map(Into::into)
        .collect();
    for (at, rating) in
        points.iter().zip(arena.ai().rate_ground(figure.id, arena.terrain(), &points).unwrap_or_default())
    {
        let strength = 1.0 - HALF_HEAT / (rating.abs() + HALF_HEAT);
        let colour = if rating > 0.0 { BETTER.faded(0.6 * strength) } else { WORSE.faded(0.4 * strength) };
        sprites.block([-0.5, 0.5].map(|side| game.camera.on_screen(Vec2::from(*at) + side * TILE)), colour);
    }
}

/// The polygons of a level's mesh that are in plain view: that of the subject's size, or else of the first body's.
pub(super) fn mesh(sprites: &mut Sprites, game: &Game) {
    let arena = game.arena();
    let Some(mesh) = arena.navmesh().filter(|_| game.debugger.open && game.debugger.mesh) else { return };
    let body = game.subject().and_then(|figure| arena.fighter(figure.id)).or_else(|| arena.fighters().next());
    for corners in body.and_then(|body| arena.agent_of(body)).into_iter().flat_map(|agent| mesh.polygons(agent)) {
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            if [from, to].iter().all(|end| game.shows(**end) == Showing::Plain) {
                let [from, to] = [from, to].map(|end| game.camera.on_screen(end.position().into()));
                sprites.line(from, to, 1.0, MESH);
            }
        }
    }
}

pub(super) fn draw(sprites: &mut Sprites, game: &Game) {
    let Some((figure, why)) = subject(game) else { return };
    let (switches, zoom, here) = (game.debugger, game.camera.zoom(), game.camera.on_screen(figure.at));
    let on_screen = |at: [f32; 2]| game.camera.on_screen(at.into());
    let opacity = |at: Location| if game.shows(at) == Showing::Plain { 1.0 } else { 0.35 };
    sprites.disc(Style::Soft, here, figure.radius * zoom * 3.0 + 6.0, WHITE.faded(0.25));
    if switches.rings {
        let species = game.arena().fighter(figure.id).and_then(|fighter| game.arena().species_of(fighter));
        species.into_iter().for_each(|(_, it)| sprites.ring(here, it.sight * zoom, 3.5, SIGHT.faded(0.3)));
        sprites.ring(here, why.give_up * zoom, 1.0, GIVE_UP.faded(0.45));
        if let Some((near, far)) = why.best_range {
            let [near, far] = [near, far].map(|range| (range + figure.radius) * zoom);
            sprites.ring(here, near.midpoint(far), far - near, BEST_RANGE.faded(0.025));
            [near, far].into_iter().for_each(|radius| sprites.ring(here, radius, 1.0, BEST_RANGE.faded(0.6)));
        }
        if let Some((anchor, length)) = why.leash {
            sprites.ring(on_screen(anchor), length * zoom, 1.5, LEASH);
            sprites.icon(Icon::Hold, on_screen(anchor), 6.0, LEASH);
        }
    }
    if switches.route {
        let mut from = here;
        for corner in &why.way {
            let to = on_screen(corner.position());
            sprites.line(from, to, 2.0, WARNING.faded(0.6 * opacity(*corner)));
            sprites.disc(Style::Flat, to, 3.0, WARNING.faded(opacity(*corner)));
            from = to;
        }
    }
    if switches.samples {
        why.leg.into_iter().for_each(|end| sprites.line(here, on_screen(end), 2.0, KEPT));
        for &(at, kept) in &why.samples {
            // Kept and rejected differ in shape too.
            if kept {
                sprites.disc(Style::Solid, on_screen(at), 3.5, KEPT);
            } else {
                sprites.ring(on_screen(at), 2.5, 1.3, REJECTED);
            }
        }
    }
    if switches.memory {
        for enemy in &why.enemies {
            let (at, opacity) = (on_screen(enemy.position), opacity(located(enemy.position, enemy.height)));
            sprites.line(here, at, 1.0, DANGER.faded(0.25));
            if enemy.visible {
                sprites.ring(at, 0.7 * zoom + 2.0, 1.3, DANGER.faded(0.8 * opacity));
            } else {
                sprites.icon(Icon::Face, at, 8.0, DANGER.faded(0.8 * opacity));
            }
        }
    }
}
