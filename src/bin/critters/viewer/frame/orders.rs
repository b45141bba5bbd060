//! Draws order lines, formation slots, and a preview of the order under the pointer.

use super::sprites::{SpriteList, SpriteStyle};
use crate::viewer::art::{Colour, DANGER, GOOD};
use crate::viewer::game::Game;
use crate::viewer::input::building::BuildingSite;
use crate::viewer::input::commander::mean_position;
use crate::viewer::input::player_order::{AMBUSH_RADIUS, PlayerOrder};
use crate::viewer::space::to_vec2;
use critters::{Id, Location, OrderId, Source};
use glam::Vec2;
use std::collections::BTreeMap;

/// The most selected creatures for which order lines and formation slots are drawn.
const MAX_DRAWN: usize = 100;
/// Seconds for which a new order flashes.
const FLASH_SECONDS: f64 = 0.45;
/// The radius of an order's icon, in points.
const ICON_SIZE: f32 = 7.0;
/// The offset of a preview's icon from the pointer, in points.
const BESIDE_POINTER: Vec2 = Vec2::new(22.0, 20.0);

/// Draws the slots and the queued orders of the selected creatures, and the flash of a new order.
pub(super) fn draw(sprites: &mut SpriteList, game: &Game) {
    let arena = game.arena();
    let camera = &game.camera;
    let troops = game.troops();
    let mut parties = BTreeMap::<Vec<OrderId>, Vec<Id>>::new();
    for &id in troops.iter().take(MAX_DRAWN) {
        parties.entry(arena.ai().orders(id).collect()).or_default().push(id);
        let goals = game.explain(id).map_or(Vec::new(), |why| why.goals);
        if let Some(slot) = goals.iter().find(|goal| goal.kind == "move" && goal.source != Source::Reaction) {
            sprites.ring(
                camera.on_screen(to_vec2(slot.location)),
                (0.25 * camera.zoom()).max(2.0),
                1.2,
                GOOD.faded(0.6),
            );
        }
    }
    for (orders, members) in parties {
        let mut from = mean_position(arena, &members).unwrap_or_default();
        for (_, order) in orders.iter().filter_map(|id| game.orders.get(id)) {
            let Some(to) = place(game, order) else { continue };
            let icon = order.icon();
            sprites.line(camera.on_screen(from), camera.on_screen(to), 1.3, icon.colour().faded(0.4));
            shape(sprites, game, order, 0, icon.colour().faded(0.4));
            sprites.icon(icon, camera.on_screen(to), ICON_SIZE, icon.colour());
            from = to;
        }
    }
    if let Some((order, given)) = game.flash.as_ref().filter(|(_, given)| game.time - given < FLASH_SECONDS)
        && let Some(at) = place(game, order)
    {
        let left = 1.0 - ((game.time - given) / FLASH_SECONDS) as f32;
        sprites.ring(camera.on_screen(at), ICON_SIZE * (1.0 + 3.0 * left), 2.0, order.icon().colour().faded(left));
    }
}

/// Draws the order that the next click would give, with its icon beside the pointer.
pub(super) fn preview(sprites: &mut SpriteList, game: &Game) {
    if let Some((order, pointer)) = game.preview().zip(game.input_state.pointer) {
        let icon = order.icon();
        shape(sprites, game, &order, game.troops().len().min(MAX_DRAWN), icon.colour().faded(0.7));
        sprites.icon(icon, pointer + BESIDE_POINTER, ICON_SIZE + 1.0, icon.colour());
    }
}

/// The destination or target of an order, if it has one that the player can see.
fn place(game: &Game, order: &PlayerOrder) -> Option<Vec2> {
    match *order {
        PlayerOrder::Move(at)
        | PlayerOrder::AttackMove(at)
        | PlayerOrder::Fetch(_, at)
        | PlayerOrder::Guard(at)
        | PlayerOrder::Build(_, at)
        | PlayerOrder::UseAt(_, at) => Some(to_vec2(at)),
        PlayerOrder::Ambush { hide, .. } => Some(to_vec2(hide)),
        PlayerOrder::Line(from, to) => Some(to_vec2(from).midpoint(to_vec2(to))),
        PlayerOrder::Attack(id) | PlayerOrder::Escort(id) | PlayerOrder::UseOn(_, id) => {
            game.bodies.iter().find(|body| body.id == id).map(|body| body.at)
        }
        PlayerOrder::Patrol(ref route) => route.first().copied().map(to_vec2),
        PlayerOrder::Use(_) | PlayerOrder::Hold | PlayerOrder::Stop | PlayerOrder::Stance(_) => None,
    }
}

/// Draws the ground that an order covers. For a line formation, `places` is the number of dots along the line.
fn shape(sprites: &mut SpriteList, game: &Game, order: &PlayerOrder, places: usize, colour: Colour) {
    let on_screen = |at: Location| game.camera.on_screen(to_vec2(at));
    match *order {
        PlayerOrder::Line(from, to) => {
            sprites.line(on_screen(from), on_screen(to), 1.3, colour);
            for nth in 0..places {
                sprites.disc(
                    SpriteStyle::Flat,
                    on_screen(from).lerp(on_screen(to), nth as f32 / (places - 1).max(1) as f32),
                    3.0,
                    colour,
                );
            }
        }
        PlayerOrder::Build(nth, place) => {
            if let Some(BuildingSite { at, radius, objection, .. }) = BuildingSite::near(game.arena(), nth, place) {
                let corners: [Vec2; 2] = [-radius, radius].map(|offset| on_screen(at.offset([offset; 2])));
                let colour: Colour = if objection.is_some() { DANGER } else { GOOD };
                sprites.block(corners, colour.faded(0.25));
                sprites.outline(corners, 1.3, colour);
            }
        }
        PlayerOrder::Patrol(ref route) => {
            for (from, to) in route.iter().zip(route.iter().cycle().skip(1)) {
                sprites.line(on_screen(*from), on_screen(*to), 1.3, colour);
                sprites.disc(SpriteStyle::Flat, on_screen(*from), 3.5, colour);
            }
        }
        PlayerOrder::Ambush { hide, zone } if hide != zone => {
            sprites.line(on_screen(hide), on_screen(zone), 1.3, colour);
            sprites.ring(on_screen(zone), AMBUSH_RADIUS * game.camera.zoom(), 1.3, colour);
        }
        PlayerOrder::UseOn(ref name, _) | PlayerOrder::UseAt(ref name, _) => {
            let area = game.abilities().iter().find(|state| state.name == name).and_then(|state| state.ability.area);
            let radius = area.unwrap_or(0.7) * game.camera.zoom();
            if let Some(at) = place(game, order) {
                sprites.ring(on_screen(at.into()), radius, 1.5, colour);
            }
        }
        PlayerOrder::Attack(_) | PlayerOrder::Escort(_) | PlayerOrder::Fetch(..) => {
            if let Some(at) = place(game, order) {
                sprites.ring(on_screen(at.into()), game.camera.zoom() * 0.7 + 4.0, 2.0, colour);
            }
        }
        _ => {}
    }
}
