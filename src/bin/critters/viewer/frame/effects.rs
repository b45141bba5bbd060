//! Draws the effects of shots and abilities in both views: bolts, tracers, sparks, beams, bursts, areas and icons.

use super::draw_list::DrawList;
use super::scenery::HORIZON;
use super::sprites::{SpriteList, SpriteStyle};
use super::telegraphs::{region_from_above, region_in_first_person};
use crate::viewer::art::silhouettes::Capsule;
use crate::viewer::art::{Colour, DANGER, GOOD, GROUND, INK, WARNING, WHITE};
use crate::viewer::drawn_body::DrawnBody;
use crate::viewer::game::Game;
use crate::viewer::input::first_person_camera::FirstPersonCamera;
use crate::viewer::playback::visuals::{SHOT_HEIGHT, VisualEffect, VisualEffectKind};
use crate::viewer::space::{can_see, to_vec2, to_vec3};
use critters::{Arena, Bolt, EffectArea};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;

/// The radius of the icon that shows an ability's effect on a body, in points.
const ICON_SIZE: f32 = 7.0;
/// A bolt's tail is as long as the distance that the bolt flies in this many seconds.
const TAIL_SECONDS: f32 = 0.045;
/// The share of a death effect's lifetime that its opening burst takes.
const DEATH_BURST_SHARE: f32 = 0.04;
/// A bolt or a tracer that ends within this many cells of the gunner is not drawn, since it would fill the view.
const TOO_NEAR: f32 = 1.1;
/// The angle, in radians, by which successive sparks or bubbles are turned so that they spread evenly.
const GOLDEN_ANGLE: f32 = 2.4;

/// The positions of a bolt's head and tail, interpolated between two ticks.
fn bolt_ends(game: &Game, bolt: &Bolt) -> [Vec3; 2] {
    let ago = (1.0 - game.playback.blend()) / Arena::TICK_RATE as f32;
    let ends = [-ago, -ago - TAIL_SECONDS].map(|seconds| bolt.location_in(seconds));
    let [head, tail] = ends.map(|at| to_vec2(at).extend(at.height().unwrap_or(SHOT_HEIGHT) + bolt.arc()));
    [head, head.move_towards(tail, 1.5)]
}

pub(super) fn bolt_from_above(sprites: &mut SpriteList, game: &Game, bolt: &Bolt) {
    let camera = &game.camera;
    let zoom: f32 = camera.zoom();
    let ends = bolt_ends(game, bolt).map(|end| camera.on_screen(end.xy()));
    let colour = Colour::of(bolt.team());
    let radius = (0.11 * (1.0 + 0.4 * bolt.arc()) * zoom).max(1.5);
    // A lobbed shot rises from its shadow.
    if bolt.arc() > 0.0 {
        sprites.disc(SpriteStyle::Soft, ends[0], radius * 1.5, INK.faded(0.7));
    }
    let [head, tail] = ends.map(|end| end - Vec2::Y * 0.6 * bolt.arc() * zoom);
    sprites.capsule(SpriteStyle::Soft, [tail, head], [radius, radius * 3.0], colour.faded(0.7));
    sprites.capsule(SpriteStyle::Flat, [tail, head], [radius * 0.2, radius], colour.mixed(WHITE, 0.7));
}

pub(super) fn bolt_in_first_person(frame: &mut DrawList, game: &Game, bolt: &Bolt, me: &DrawnBody) {
    let [head, tail] = bolt_ends(game, bolt);
    let distance: f32 = head.xy().distance(me.at);
    if distance > TOO_NEAR && distance < HORIZON {
        let head_radius: f32 = if bolt.arc() > 0.0 { 0.16 } else { 0.07 };
        let colour: Colour = Colour::of(bolt.team()).mixed(WHITE, 0.45);
        frame.lights.push(Capsule::rod(tail, head, [0.015, head_radius], colour));
    }
}

/// Directions for an effect's sparks. They differ between effects, and stay the same from frame to frame.
fn spray(effect: &VisualEffect, count: u8) -> impl Iterator<Item = Vec2> {
    let first = effect.at.element_sum() * 37.0;
    (0..count)
        .map(f32::from)
        .map(move |nth| Vec2::from_angle(first + nth * GOLDEN_ANGLE) * (0.5 + 0.5 * (nth + 1.0) / f32::from(count)))
}

/// The colour of an area, a burst or a telegraph: orange if it harms, and green if it helps.
pub(super) fn tint(is_harmful: bool) -> Colour {
    if is_harmful { DANGER.mixed(WARNING, 0.35) } else { GOOD }
}

/// The share of its full radius that a burst has at `age`. It reaches 1 after a third of the burst's lifetime.
fn spread(age: f32) -> f32 {
    (3.0 * age).min(1.0).sqrt()
}

/// The bubbles that cover a lasting area: each one's position, and how far it has risen from 0 to 1.
fn bubbles(area: &EffectArea, ticks: f32) -> impl Iterator<Item = (Vec2, f32)> {
    const COUNT: u8 = 16;
    (0..COUNT).map(f32::from).map(move |nth| {
        let out = Vec2::from_angle(nth * GOLDEN_ANGLE) * ((nth + 0.5) / f32::from(COUNT)).sqrt() * area.radius();
        (to_vec2(area.location()) + out * 0.92, (ticks / 35.0 + nth * 0.37).fract())
    })
}

pub(super) fn area_from_above(sprites: &mut SpriteList, game: &Game, area: &EffectArea) {
    let camera = &game.camera;
    let colour = tint(area.is_harmful());
    let at = camera.on_screen(to_vec2(area.location()));
    let radius = area.radius() * camera.zoom();
    sprites.disc(SpriteStyle::Flat, at, radius, colour.faded(0.16));
    sprites.ring(at, radius, 1.5, Colour::of(area.team()).faded(0.7));
    for (at, risen) in bubbles(area, game.playback.time()) {
        sprites.ring(camera.on_screen(at), 0.16 * risen * camera.zoom(), 1.0, colour.faded(0.8 * (1.0 - risen)));
    }
}

pub(super) fn effect_from_above(sprites: &mut SpriteList, game: &Game, effect: &VisualEffect) {
    let camera = &game.camera;
    let age = effect.age(game.playback.time());
    let colour = Colour::of(effect.team);
    let left = 1.0 - age;
    let at = camera.on_screen(effect.at);
    let to = camera.on_screen(effect.to);
    let zoom = camera.zoom();
    match effect.kind {
        _ if left <= 0.0 => {}
        VisualEffectKind::Tracer => {
            sprites.capsule(SpriteStyle::Flat, [at, to], [0.4, 1.3], colour.mixed(WHITE, 0.6).faded(left));
            sprites.disc(SpriteStyle::Soft, to, 0.35 * zoom, WHITE.faded(0.5 * left));
        }
        VisualEffectKind::Hit => {
            for out in spray(effect, 5) {
                let [from, to] = [0.2 + 0.6 * age, 0.45 + 0.5 * age].map(|cells| at + out * cells * zoom);
                sprites.line(from, to, 1.6, WARNING.mixed(WHITE, 0.5).faded(left));
            }
        }
        VisualEffectKind::Death => {
            let burst = (age / DEATH_BURST_SHARE).min(1.0);
            let stain = colour.mixed(INK, 0.55).faded(0.8 * left);
            sprites.disc(SpriteStyle::Soft, at, 0.7 * zoom, stain);
            for out in spray(effect, 7) {
                sprites.disc(SpriteStyle::Flat, at + out * burst * 0.75 * zoom, 0.08 * zoom, stain);
            }
            if burst < 1.0 {
                sprites.ring(at, (0.4 + burst) * zoom, 3.0, colour.mixed(WHITE, 0.4).faded(1.0 - burst));
            }
        }
        VisualEffectKind::Pickup => sprites.ring(at, (0.3 + age) * zoom, 2.0, GOOD.faded(left)),
        VisualEffectKind::Beam(icon) => {
            sprites.capsule(SpriteStyle::Soft, [at, to], [0.12 * zoom, 0.3 * zoom], icon.colour().faded(0.7 * left));
            sprites.line(at, to, 1.3, icon.colour().mixed(WHITE, 0.5).faded(left));
        }
        VisualEffectKind::Burst(is_harmful) => {
            let radius = at.distance(to) * spread(age);
            sprites.disc(SpriteStyle::Flat, at, radius, tint(is_harmful).faded(0.35 * left));
            sprites.disc(SpriteStyle::Soft, at, radius * 0.7, WHITE.faded(0.7 * left * left));
            sprites.ring(at, radius, 2.5, tint(is_harmful).faded(left));
        }
        VisualEffectKind::Sweep(region, is_harmful) => {
            let colour = tint(is_harmful).mixed(WHITE, 0.6 * left);
            region_from_above(sprites, game, &region, colour.faded(0.6 * left), colour.faded(left));
        }
        VisualEffectKind::Effect(icon) => {
            sprites.ring(at, (0.4 + 0.4 * age) * zoom, 1.5, icon.colour().faded(0.7 * left));
            sprites.icon(icon, at + Vec2::new(-0.6, -0.7 * age) * zoom, ICON_SIZE, icon.colour().faded(left));
        }
    }
}

/// Draws a horizontal ring that glows, in first person.
pub(super) fn hoop(frame: &mut DrawList, middle: Vec3, radius: f32, thickness: f32, colour: Colour) {
    const SIDES: u8 = 24;
    let corner = |nth: u8| middle + Vec2::from_angle(TAU * f32::from(nth) / f32::from(SIDES)).extend(0.0) * radius;
    frame.lights.extend((0..SIDES).map(|nth| Capsule::rod(corner(nth), corner(nth + 1), [thickness; 2], colour)));
}

pub(super) fn area_in_first_person(frame: &mut DrawList, game: &Game, area: &EffectArea) {
    let floor = to_vec3(area.location());
    let colour = tint(area.is_harmful());
    // The patch is raised a little, so that it covers the shadows of the bodies that stand in it.
    frame.solids.push(Capsule::stain(floor + Vec3::Z * 0.01, area.radius(), colour.mixed(GROUND, 0.6)));
    hoop(frame, floor + Vec3::Z * 0.02, area.radius(), 0.02, Colour::of(area.team()));
    for (at, risen) in bubbles(area, game.playback.time()) {
        let at = at.extend(floor.z + 0.5 * risen);
        frame.lights.push(Capsule::ball(at, 0.05 * (1.0 - risen), colour));
    }
}

/// Draws a short-lived effect. `me` is the gunner's body, whose own tracers start at `muzzle`.
pub(super) fn effect_in_first_person(
    frame: &mut DrawList,
    game: &Game,
    eye: &FirstPersonCamera,
    effect: &VisualEffect,
    me: &DrawnBody,
    muzzle: Vec3,
) {
    /// A beam stops this many cells short of the camera, since it would otherwise fill the view.
    const CLEARANCE: f32 = 0.8;
    let at: Vec3 = effect.at.extend(effect.heights[0]);
    let to: Vec3 = effect.to.extend(effect.heights[1]);
    let age = effect.age(game.playback.time());
    let left = 1.0 - age;
    let colour = Colour::of(effect.team);
    let chest = Vec3::Z * SHOT_HEIGHT;
    let is_own: bool = effect.at.distance(me.at) < 1.5 * me.radius && effect.team == me.team;
    let mut sparks = |count, share: f32, reach: f32, size: f32, colour| {
        for way in spray(effect, count).map(|out| out.extend(out.x.abs() - share * share) * reach) {
            let radius = size * (1.0 - share);
            frame.lights.push(Capsule::rod(
                at + chest + way * share * 0.7,
                at + chest + way * (share + 0.1),
                [radius / 4.0, radius],
                colour,
            ));
        }
    };
    match effect.kind {
        _ if left <= 0.0 => {}
        VisualEffectKind::Hit if !is_own => sparks(7, age, 0.8, 0.022, WARNING),
        VisualEffectKind::Pickup if !is_own => sparks(7, age, 0.8, 0.022, GOOD),
        VisualEffectKind::Death => {
            if age < DEATH_BURST_SHARE {
                sparks(14, age / DEATH_BURST_SHARE, 1.2, 0.07, colour);
            }
            frame.solids.push(Capsule::stain(at, 0.55 * left.sqrt(), colour.mixed(INK, 0.55)));
        }
        VisualEffectKind::Tracer if is_own || effect.to.distance(me.at) > TOO_NEAR => {
            let from = if is_own { muzzle } else { at };
            let colour = colour.mixed(WHITE, 0.7);
            let near = if is_own { 0.002 } else { 0.015 };
            let far = left * (to.distance(muzzle) / 4.0).min(1.0);
            frame.lights.extend([
                Capsule::rod(from, to, [near * left, 0.02 * far], colour),
                Capsule::ball(to, 0.04 * far, colour),
            ]);
        }
        VisualEffectKind::Beam(icon) => {
            let to = if to.xy().distance(eye.at.xy()) < CLEARANCE { to.move_towards(at, CLEARANCE) } else { to };
            frame.lights.push(Capsule::rod(at + chest, to + chest, [0.03 * left; 2], icon.colour()));
        }
        VisualEffectKind::Burst(is_harmful) => {
            // A burst is drawn as three hoops that outline a dome.
            for rise in [0.1_f32, 0.55, 1.0] {
                let radius = at.distance(to) * spread(age);
                let colour = tint(is_harmful).mixed(WHITE, 0.5 * left);
                hoop(frame, at + Vec3::Z * 0.5 * radius * rise.sin(), radius * rise.cos(), 0.07 * left, colour);
            }
        }
        VisualEffectKind::Sweep(region, is_harmful) => {
            region_in_first_person(frame, &region, 0.1 * left, tint(is_harmful).mixed(WHITE, 0.6 * left))
        }
        VisualEffectKind::Effect(icon) => {
            let sign = at + chest + Vec3::Z * 0.6 * age;
            hoop(frame, at + Vec3::Z * 0.8 * age, 0.5, 0.015 * left, icon.colour());
            if let Some(on_screen) = eye.on_screen(sign)
                && can_see(game.arena(), eye.at, sign)
            {
                frame.sprites.icon(icon, on_screen, 1.4 * ICON_SIZE, icon.colour().faded(left));
            }
        }
        // At the gunner's own body these effects would fill the view, so they are left out.
        VisualEffectKind::Hit | VisualEffectKind::Pickup | VisualEffectKind::Tracer => {}
    }
}
