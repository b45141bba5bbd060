//! Draws the gunner's view, except for the ground and walls, which `scenery` builds. Lengths are in cells.

use super::draw_list::DrawList;
use super::scenery::HORIZON;
use super::sprites::SpriteStyle;
use super::{effects, overlays, statuses, telegraphs};
use crate::viewer::art::icons::Icon;
use crate::viewer::art::silhouettes::Capsule;
use crate::viewer::art::{Colour, DANGER, GROUND, INK, STEEL, WARNING, WHITE};
use crate::viewer::drawn_body::{DrawnBody, flash_strength};
use crate::viewer::game::Game;
use crate::viewer::input::first_person_camera::FirstPersonCamera;
use crate::viewer::input::gunner::GunnerInput;
use crate::viewer::space::{can_see, to_vec2, to_vec3};
use critters::Relation;
use glam::{Vec2, Vec3, Vec3Swizzles, vec3};

/// The most bodies that are drawn. The nearest are chosen.
const MAX_BODIES: usize = 300;

pub(super) fn draw(frame: &mut DrawList, game: &Game, eye: &FirstPersonCamera) {
    let Some(GunnerInput { body: Some(me), is_alive, .. }) = &game.gunner else { return };
    let in_range = |at: Vec2| at.distance(me.at) < HORIZON;
    let ahead = |body: &&DrawnBody| body.id != me.id && (body.at - me.at).dot(eye.ahead.xy()) > -2.0 * body.radius;
    let mut bodies: Vec<_> = game.bodies.iter().filter(ahead).filter(|body| in_range(body.at)).collect();
    bodies.sort_by(|a, b| a.at.distance_squared(me.at).total_cmp(&b.at.distance_squared(me.at)));
    for body in bodies.into_iter().take(MAX_BODIES).rev() {
        body.parts(|part| frame.solids.push(part));
        statuses::in_first_person(frame, body);
        frame.solids.push(Capsule::stain(body.at.extend(body.ground), body.radius, INK.mixed(GROUND, 0.7)));
        let top = body.at.extend(body.feet + body.height);
        if let Some((at, side)) = eye.on_screen(top).zip(eye.on_screen(top + eye.right * body.radius))
            && can_see(game.arena(), me.at.extend(eye.at.z), top)
        {
            frame.annotate(game, body, at, at.distance(side), body.health < 1.0);
        }
    }
    for item in game.arena().pickups().iter().filter(|item| item.id().is_some() && in_range(to_vec2(item.location()))) {
        pickup(frame, to_vec3(item.location()), Icon::of_item(item.effect()), game.playback.time());
    }
    for bolt in game.arena().rules().bolts() {
        effects::bolt_in_first_person(frame, game, bolt, me);
    }
    for area in game.arena().rules().areas().iter().filter(|area| in_range(to_vec2(area.location()))) {
        effects::area_in_first_person(frame, game, area);
    }
    telegraphs::in_first_person(frame, game);
    let muzzle = if *is_alive { gun(frame, eye, me) } else { eye.at };
    for effect in game.playback.visuals.effects.iter().filter(|effect| in_range(effect.at)) {
        effects::effect_in_first_person(frame, game, eye, effect, me, muzzle);
    }
    overlays::in_first_person(frame, game, eye);
    if *is_alive && let Some(middle) = eye.on_screen(eye.at + eye.ahead) {
        crosshair(frame, game, eye, me, middle);
        enemies_out_of_view(frame, game, eye, me, middle);
    }
}

/// Shows enemies that are close enough to bite but out of view. Each is drawn from above, at the screen edge nearest to
/// it.
fn enemies_out_of_view(frame: &mut DrawList, game: &Game, eye: &FirstPersonCamera, me: &DrawnBody, middle: Vec2) {
    /// The widest gap between two bodies that counts as close, in cells.
    const CLOSE: f32 = 1.2;
    /// The radius at which an enemy is drawn, in points.
    const RADIUS: f32 = 20.0;
    const INSET: Vec2 = Vec2::new(50.0, 55.0);
    const MAX_SHOWN: usize = 12;
    let is_close = |body: &&DrawnBody| {
        body.at.distance(me.at) < CLOSE + body.radius + me.radius && (body.feet - me.feet).abs() < me.height
    };
    let is_enemy = |body: &&DrawnBody| game.arena().ai().relation(me.team, body.team) == Relation::Enemy;
    let is_unseen = |body: &&DrawnBody| eye.on_screen(body.at.extend(body.feet + body.height * 0.6)).is_none();
    let turned = |way: Vec2| Vec2::new(way.dot(eye.right.xy()), way.dot(eye.right.xy().perp()));
    for body in game.bodies.iter().filter(is_close).filter(is_enemy).filter(is_unseen).take(MAX_SHOWN) {
        // Enemies ahead go along the bottom edge, and enemies behind go up the sides.
        let bearing = turned(body.at - me.at).normalize_or(Vec2::NEG_Y);
        let across = if bearing.y < 0.0 { bearing.x } else { bearing.x.signum() };
        let at = middle + (middle - INSET) * Vec2::new(across, 1.0 - bearing.y.max(0.0));
        let scale = RADIUS / body.radius;
        let sprites = &mut frame.sprites;
        sprites.disc(SpriteStyle::Soft, at, RADIUS * 3.0, DANGER.faded(0.35 + 0.5 * body.pose.strike));
        body.parts(|part| {
            let ends = part.ends.map(|end| at + turned(end.xy() - body.at) * scale);
            sprites.capsule(SpriteStyle::Solid, ends, part.radii.map(|radius| radius * scale), part.colour);
        });
    }
}

/// Draws an item that floats and turns above the point `at`. `ticks` is the time that is drawn.
fn pickup(frame: &mut DrawList, at: Vec3, icon: Icon, ticks: f32) {
    let middle = at + Vec3::Z * (0.5 + 0.05 * (ticks / 10.0).sin());
    let colour = icon.colour();
    let across = Vec2::from_angle(ticks / 20.0).extend(0.0) * 0.17;
    let up = Vec3::Z * 0.17;
    frame.solids.push(Capsule::stain(at, 0.35, colour.mixed(INK, 0.5)));
    frame.lights.extend(match icon {
        Icon::Heal => [across, up].map(|arm| Capsule::rod(middle - arm, middle + arm, [0.06; 2], colour)),
        Icon::Boost => [1.0, -1.0]
            .map(|way| Capsule::rod(middle + across * 0.3 * way, middle + up * 1.7 * -way, [0.07, 0.01], colour)),
        _ => [up, -up].map(|tip| Capsule::rod(middle, middle + tip * 1.5, [0.14, 0.01], colour)),
    });
}

/// Draws the gunner's gun, so small and near that it never pokes into a wall. Returns the position of the muzzle.
fn gun(frame: &mut DrawList, eye: &FirstPersonCamera, me: &DrawnBody) -> Vec3 {
    const SCALE: f32 = 0.01;
    let kick = me.pose.strike * me.pose.strike;
    let sway = (me.pose.phase / 2.0).sin() * me.pose.stride;
    let grip = vec3(3.0 - 1.5 * kick, 6.4 + 0.2 * sway, -6.4 + 0.15 * sway.abs());
    let up = eye.ahead.cross(eye.right);
    let place = |[ahead, right, above]: [f32; 3]| {
        let at = (grip + vec3(ahead, right, above)) * SCALE;
        eye.at + eye.ahead * at.x + eye.right * at.y + up * at.z
    };
    let coat = Colour::of(me.team);
    let pale = STEEL.mixed(WHITE, 0.3);
    let parts = [
        ([7.0, 0.0, -0.2], [14.0, 0.0, 0.0], [1.15, 0.95], STEEL),
        ([14.0, 0.0, 0.3], [22.0, 0.0, 0.3], [0.45, 0.36], pale),
        ([21.0, 0.0, 0.3], [22.5, 0.0, 0.3], [0.52, 0.52], STEEL),
        ([13.0, -0.5, -0.8], [18.5, -0.5, -0.8], [0.7, 0.7], coat),
        ([10.5, 0.0, 1.2], [13.5, 0.0, 1.2], [0.3, 0.36], INK.mixed(STEEL, 0.5)),
        ([8.0, -4.0, -5.0], [15.0, -1.0, -1.7], [1.4, 0.9], coat.mixed(INK, 0.45)),
    ];
    let solid = |(from, to, radii, colour): (_, _, [f32; 2], _)| {
        Capsule::rod(place(from), place(to), radii.map(|radius| radius * SCALE), colour)
    };
    frame.solids.extend(parts.map(solid));
    if kick > 0.4 {
        frame.lights.push(solid(([24.0, 0.0, 0.3], [31.0, 0.0, 0.3], [1.2 * kick, 0.1], WARNING.mixed(WHITE, 0.5))));
    }
    place([23.0, 0.0, 0.3])
}

/// Draws the crosshair, its hit marker, and an indicator of the direction that damage came from.
fn crosshair(frame: &mut DrawList, game: &Game, eye: &FirstPersonCamera, me: &DrawnBody, middle: Vec2) {
    let Some(motion) = game.playback.visuals.motion(me.id) else { return };
    let sprites = &mut frame.sprites;
    let now = game.playback.time();
    let gap = 5.0 + 5.0 * me.pose.strike;
    let landed_hit = flash_strength(motion.landed_hit, now);
    let hurt = flash_strength(motion.hit, now);
    for out in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        sprites.line(middle + out * gap, middle + out * (gap + 7.0), 3.6, INK.faded(0.7));
        sprites.line(middle + out * gap, middle + out * (gap + 7.0), 1.6, WHITE);
        sprites.line(
            middle + (out + out.perp()) * 7.0,
            middle + (out + out.perp()) * 13.0,
            2.4,
            DANGER.faded(landed_hit),
        );
    }
    if hurt > 0.0
        && let Some(from) = motion.hit_from
    {
        let toward = (from - me.at).extend(0.0);
        let out = Vec2::new(toward.dot(eye.right), -toward.dot(eye.ahead)).normalize_or(Vec2::Y) * middle.y;
        let ends = [-0.14, 0.14].map(|side| middle + out * 0.55 + out.perp() * side);
        sprites.capsule(SpriteStyle::Soft, ends, [16.0; 2], DANGER.faded(hurt));
    }
}
