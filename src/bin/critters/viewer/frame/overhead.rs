//! The commander's view. Sizes of things on the map are in cells, and widths of lines in points.

use super::draw_list::DrawList;
use super::sprites::{SpriteList, SpriteStyle};
use super::{effects, fixtures, orders, overlays, statuses, telegraphs};
use crate::viewer::art::icons::Icon;
use crate::viewer::art::silhouettes::Silhouette;
use crate::viewer::art::{Colour, DOOR, GOOD, INK, VIOLET, WHITE};
use crate::viewer::drawn_body::DrawnBody;
use crate::viewer::game::Game;
use crate::viewer::playback::cutaway::StoreyVisibility;
use crate::viewer::playback::visuals::VisualEffectKind;
use crate::viewer::space::{is_within, to_vec2};
use critters::{Form, Location, Shape};
use glam::{Vec2, Vec3Swizzles, vec2};

/// A body whose radius is fewer points than this is drawn as a pointed dot.
const DETAILED_FROM: f32 = 3.5;
/// With more bodies than this in view, all of them are drawn as dots.
const MAX_DETAILED: usize = 700;
/// The smallest radius at which a body is drawn, in points.
const MIN_DOT_RADIUS: f32 = 2.2;
/// Footprints are drawn only at this zoom or closer, in points per cell.
const FOOTPRINTS_FROM: f32 = 5.0;
/// Things up to this many cells outside the view are still drawn, since they may reach into it.
const MARGIN: f32 = 3.0;

pub(super) fn draw(frame: &mut DrawList, game: &Game) {
    let camera = &game.camera;
    let visuals = &game.playback.visuals;
    let ground = camera.ground(MARGIN);
    let zoom = camera.zoom();
    let team = game.team();
    let shows = |at: Location, owner| {
        let is_known = || owner == team || game.reveals() || game.playback.fog.sees(game.arena(), at);
        is_within(to_vec2(at), ground) && game.is_on_shown_storey(at) && is_known()
    };
    let in_view = |body: &&DrawnBody| is_within(body.at, [ground[0] - body.radius, ground[1] + body.radius]);
    let (bodies, elsewhere): (Vec<&DrawnBody>, Vec<&DrawnBody>) =
        game.bodies.iter().filter(in_view).partition(|body| game.is_on_shown_storey(body.location()));
    let effects =
        || visuals.effects.iter().filter(|effect| effect.ends().into_iter().any(|end| shows(end, effect.team)));

    fixtures::draw(frame, game);
    let sprites = &mut frame.sprites;
    overlays::heat(sprites, game);
    overlays::mesh(sprites, game);
    doors(sprites, game);
    links(sprites, game);
    for death in effects().filter(|effect| effect.kind == VisualEffectKind::Death) {
        effects::effect_from_above(sprites, game, death);
    }
    if zoom >= FOOTPRINTS_FROM {
        for (owner, Shape { form, at, colour, .. }) in visuals.footprints.shapes(game.arena().ai()) {
            if let Form::Line(toe) = form
                && shows(at, owner)
            {
                let [heel, toe] = [at, toe].map(|end| camera.on_screen(to_vec2(end)));
                sprites.line(heel, toe, (0.09 * zoom).max(1.4), Colour(colour));
            }
        }
    }
    let areas = game.arena().rules().areas().iter().filter(|area| shows(area.location(), area.team()));
    for area in areas {
        effects::area_from_above(sprites, game, area);
    }
    telegraphs::from_above(sprites, game);
    items(sprites, game);
    last_known_places(sprites, game);
    orders::draw(sprites, game);
    overlays::from_above(frame, game);
    let sprites = &mut frame.sprites;
    for body in elsewhere {
        hint_at_body(sprites, game, body);
    }
    let hovered = game
        .pointer_context()
        .filter(|_| !game.input_state.over_panel)
        .and_then(|context| Some(context.pointed_body()?.id));
    for body in &bodies {
        let at = camera.on_screen(body.at);
        let radius = body.radius * zoom;
        if game.commander.is_selected(body.id) || hovered == Some(body.id) {
            let opacity = if game.commander.is_selected(body.id) { 0.7 } else { 0.25 };
            sprites.ring(at, radius * 1.25 + 2.0, 1.3, WHITE.faded(opacity));
        }
        draw_body(sprites, game, body, radius >= DETAILED_FROM && bodies.len() <= MAX_DETAILED);
    }
    for effect in effects().filter(|effect| effect.kind != VisualEffectKind::Death) {
        effects::effect_from_above(sprites, game, effect);
    }
    for bolt in game.arena().rules().bolts().iter().filter(|bolt| shows(bolt.location_in(0.0), bolt.team())) {
        effects::bolt_from_above(sprites, game, bolt);
    }
    for body in &bodies {
        let radius = body.radius * zoom;
        let with_health = radius >= DETAILED_FROM && (body.health < 1.0 || game.commander.is_selected(body.id));
        frame.annotate(game, body, camera.on_screen(body.at) - Vec2::Y * (radius * 1.25 + 4.0), radius, with_health);
    }
    orders::preview(&mut frame.sprites, game);
    if let Some(corners) = game.pointer_context().and_then(|context| game.commander.selection_box(&context)) {
        frame.sprites.block(corners, GOOD.faded(0.05));
        frame.sprites.outline(corners, 1.2, GOOD);
    }
}

/// Hints at a body on another storey: by a ring if it is below the shown one, and by a shadow if it is above.
fn hint_at_body(sprites: &mut SpriteList, game: &Game, body: &DrawnBody) {
    let camera = &game.camera;
    let at = camera.on_screen(body.at);
    let radius = (body.radius * camera.zoom()).max(MIN_DOT_RADIUS);
    let colour = if game.commander.is_selected(body.id) { WHITE } else { body.colour };
    match game.cutaway.as_ref().map(|cutaway| cutaway.visibility(body.location())) {
        Some(StoreyVisibility::Covered) => sprites.ring(at, radius, 1.5, colour.faded(0.55)),
        _ => sprites.disc(SpriteStyle::Soft, at, radius * 1.5, colour.faded(0.35)),
    }
}

/// Draws a body as its silhouette if `detailed`, and otherwise as a pointed dot.
fn draw_body(sprites: &mut SpriteList, game: &Game, body: &DrawnBody, detailed: bool) {
    const MAX_DRAWN_ALTITUDE: f32 = 5.0;
    const GROWTH_WITH_ALTITUDE: f32 = 0.1;
    let camera = &game.camera;
    let at = camera.on_screen(body.at);
    let radius = (body.radius * camera.zoom()).max(MIN_DOT_RADIUS);
    statuses::from_above(sprites, body, at, radius);
    if body.is_solid {
        fixtures::building(sprites, game, body);
    }
    if body.silhouette == Silhouette::Wall {
        return;
    }
    if detailed {
        // A body in the air is drawn larger, and its shadow falls farther off.
        let altitude: f32 = body.altitude().min(MAX_DRAWN_ALTITUDE);
        let shadow: Vec2 = at + vec2(0.2, 0.35) * (radius + altitude * camera.zoom());
        let scale: f32 = 1.0 + GROWTH_WITH_ALTITUDE * altitude;
        sprites.disc(SpriteStyle::Soft, shadow, radius * 1.7, INK.faded(0.75));
        body.parts(|part| {
            let ends = part.ends.map(|end| at + (camera.on_screen(end.xy()) - at) * scale);
            let radii = part.radii.map(|radius| radius * scale * camera.zoom());
            sprites.capsule(
                SpriteStyle::Solid,
                ends,
                radii,
                part.colour.faded(if body.statuses.is_hidden { 0.45 } else { 1.0 }),
            );
        });
    } else {
        sprites.capsule(SpriteStyle::Solid, [at, at + body.facing * radius * 1.2], [radius, radius * 0.3], body.colour);
    }
    if body.carrying {
        sprites.icon(Icon::GetItem, at - body.facing * radius * 0.4, radius * 0.6, VIOLET);
    }
}

/// Draws a ring at the last known place of each enemy that is out of sight.
fn last_known_places(sprites: &mut SpriteList, game: &Game) {
    let size: f32 = (0.35 * game.camera.zoom()).max(3.0);
    for sighting in game.playback.fog.sightings().filter(|sighting| !sighting.is_in_view && !game.reveals()) {
        if game.is_on_shown_storey(sighting.location) {
            let at: Vec2 = game.camera.on_screen(to_vec2(sighting.location));
            let colour: Colour = Colour::of(sighting.team);
            sprites.ring(at, size, 1.3, colour.faded(0.55));
            sprites.disc(SpriteStyle::Flat, at, size / 4.0, colour.faded(0.55));
        }
    }
}

fn doors(sprites: &mut SpriteList, game: &Game) {
    for (_, corners, open) in game.arena().doors().filter(|(_, [low, _], _)| game.is_on_shown_storey(*low)) {
        let corners = corners.map(|corner| game.camera.on_screen(to_vec2(corner)));
        sprites.block(corners, DOOR.faded(if open { 0.12 } else { 1.0 }));
        sprites.outline(corners, 1.5, DOOR.mixed(INK, 0.4));
    }
}

/// Draws each off-mesh link as a line. A one-way link narrows toward its far end.
fn links(sprites: &mut SpriteList, game: &Game) {
    for link in game.arena().links() {
        let ends = [link.from(), link.to()];
        if ends.iter().any(|end| game.is_on_shown_storey(*end)) {
            let ends = ends.map(|end| game.camera.on_screen(to_vec2(end)));
            let wide = (0.14 * game.camera.zoom()).max(2.0);
            sprites.capsule(
                SpriteStyle::Flat,
                ends,
                [wide, if link.is_both_ways() { wide } else { 0.5 }],
                VIOLET.faded(0.45),
            );
            for end in ends {
                sprites.ring(end, 2.0 * wide, 1.2, VIOLET.faded(0.6));
            }
        }
    }
}

/// Draws the items. The fog does not hide them, as in most RTS games.
fn items(sprites: &mut SpriteList, game: &Game) {
    let size = (0.36 * game.camera.zoom()).max(4.0);
    let ground = game.camera.ground(MARGIN);
    let shown = game.arena().pickups().iter().filter(|item| game.is_on_shown_storey(item.location()));
    for item in shown.filter(|item| is_within(to_vec2(item.location()), ground)) {
        let at = game.camera.on_screen(to_vec2(item.location()));
        let icon = Icon::of_item(item.effect());
        sprites.ring(at, size * 1.5, 1.2, icon.colour().faded(0.3));
        if item.id().is_some() {
            sprites.disc(SpriteStyle::Soft, at, size * 2.4, icon.colour().faded(0.22));
            sprites.icon(icon, at, size, icon.colour());
        }
    }
}
