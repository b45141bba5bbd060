//! What abilities do, as both views draw it: beams, bursts, lasting areas, and a sign over each who is affected.

use super::draw_list::DrawList;
use super::sprites::{Sprites, Style};
use crate::viewer::art::looks::Capsule;
use crate::viewer::art::{Colour, DANGER, GOOD, GROUND, WARNING, WHITE};
use crate::viewer::game::Game;
use crate::viewer::input::gunner::Eye;
use crate::viewer::playback::traces::{Mark, MarkKind, SHOT_HEIGHT};
use critters::{Area, Line, Location};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;

/// Points from the middle of a sign to its edge.
const SIGN: f32 = 7.0;

fn tint(is_harmful: bool) -> Colour {
    if is_harmful { DANGER.mixed(WARNING, 0.35) } else { GOOD }
}

/// A burst is soon at its full size.
fn spread(age: f32) -> f32 {
    (3.0 * age).min(1.0).sqrt()
}

/// Points all over an area, each with how far it has risen, from 0 to 1.
fn bubbles(area: &Area, ticks: f32) -> impl Iterator<Item = (Vec2, f32)> {
    const COUNT: u8 = 16;
    const GOLDEN_ANGLE: f32 = 2.4;
    (0..COUNT).map(f32::from).map(move |nth| {
        let out = Vec2::from_angle(nth * GOLDEN_ANGLE) * ((nth + 0.5) / f32::from(COUNT)).sqrt() * area.radius();
        (Vec2::from(area.location().position()) + out * 0.92, (ticks / 35.0 + nth * 0.37).fract())
    })
}

pub(super) fn area_from_above(sprites: &mut Sprites, game: &Game, area: &Area) {
    let (camera, colour) = (&game.camera, tint(area.is_harmful()));
    let (at, radius) = (camera.on_screen(area.location().position().into()), area.radius() * camera.zoom());
    sprites.disc(Style::Flat, at, radius, colour.faded(0.16));
    sprites.ring(at, radius, 1.5, Colour::of(area.team()).faded(0.7));
    for (at, risen) in bubbles(area, game.playback.time()) {
        sprites.ring(camera.on_screen(at), 0.16 * risen * camera.zoom(), 1.0, colour.faded(0.8 * (1.0 - risen)));
    }
}

pub(super) fn mark_from_above(sprites: &mut Sprites, game: &Game, mark: &Mark, age: f32) {
    let (camera, left) = (&game.camera, 1.0 - age);
    let (at, to, zoom) = (camera.on_screen(mark.at), camera.on_screen(mark.to), camera.zoom());
    match mark.kind {
        MarkKind::Beam(icon) => {
            sprites.capsule(Style::Soft, [at, to], [0.12 * zoom, 0.3 * zoom], icon.colour().faded(0.7 * left));
            sprites.line(at, to, 1.3, icon.colour().mixed(WHITE, 0.5).faded(left));
        }
        MarkKind::Burst(is_harmful) => {
            let radius = at.distance(to) * spread(age);
            sprites.disc(Style::Flat, at, radius, tint(is_harmful).faded(0.35 * left));
            sprites.disc(Style::Soft, at, radius * 0.7, WHITE.faded(0.7 * left * left));
            sprites.ring(at, radius, 2.5, tint(is_harmful).faded(left));
        }
        MarkKind::Effect(icon) => {
            sprites.ring(at, (0.4 + 0.4 * age) * zoom, 1.5, icon.colour().faded(0.7 * left));
            sprites.icon(icon, at + Vec2::new(-0.6, -0.7 * age) * zoom, SIGN, icon.colour().faded(left));
        }
        _ => {}
    }
}

fn glow(from: Vec3, to: Vec3, radius: f32, colour: Colour) -> Capsule {
    Capsule { ends: [from, to], radii: [radius; 2], colour }
}

fn hoop(frame: &mut DrawList, middle: Vec3, radius: f32, thickness: f32, colour: Colour) {
    const SIDES: u8 = 24;
    let corner = |nth: u8| middle + Vec2::from_angle(TAU * f32::from(nth) / f32::from(SIDES)).extend(0.0) * radius;
    frame.lights.extend((0..SIDES).map(|nth| glow(corner(nth), corner(nth + 1), thickness, colour)));
}

pub(super) fn area_in_the_round(frame: &mut DrawList, game: &Game, area: &Area) {
    let (floor, colour) = (area.location().height().unwrap_or(0.0), tint(area.is_harmful()));
    let middle = Vec2::from(area.location().position()).extend(floor + 0.02);
    frame.solids.push(Capsule { ends: [middle; 2], radii: [area.radius(), 0.0], colour: colour.mixed(GROUND, 0.6) });
    hoop(frame, middle, area.radius(), 0.02, Colour::of(area.team()));
    for (at, risen) in bubbles(area, game.playback.time()) {
        let at = at.extend(floor + 0.5 * risen);
        frame.lights.push(glow(at, at, 0.05 * (1.0 - risen), colour));
    }
}

pub(super) fn mark_in_the_round(frame: &mut DrawList, game: &Game, eye: &Eye, mark: &Mark, age: f32) {
    /// A beam stops this far short of the eye, which it would otherwise cover.
    const CLEAR: f32 = 0.8;
    let ([at, to], left) = ([mark.at.extend(mark.heights[0]), mark.to.extend(mark.heights[1])], 1.0 - age);
    let chest = Vec3::Z * SHOT_HEIGHT;
    match mark.kind {
        MarkKind::Beam(icon) => {
            let to = if to.xy().distance(eye.at.xy()) < CLEAR { to.move_towards(at, CLEAR) } else { to };
            frame.lights.push(glow(at + chest, to + chest, 0.03 * left, icon.colour()));
        }
        MarkKind::Burst(is_harmful) => {
            // Three hoops of a dome.
            for rise in [0.1_f32, 0.55, 1.0] {
                let (radius, colour) = (at.distance(to) * spread(age), tint(is_harmful).mixed(WHITE, 0.5 * left));
                hoop(frame, at + Vec3::Z * 0.5 * radius * rise.sin(), radius * rise.cos(), 0.07 * left, colour);
            }
        }
        MarkKind::Effect(icon) => {
            let sign = at + chest + Vec3::Z * 0.6 * age;
            hoop(frame, at + Vec3::Z * 0.8 * age, 0.5, 0.015 * left, icon.colour());
            let [from, to] = [eye.at, sign].map(|point| Location::new(point.xy(), point.z));
            if let Some(on_screen) = eye.on_screen(sign).filter(|_| game.arena().terrain().can_see(Line::new(from, to)))
            {
                frame.sprites.icon(icon, on_screen, 1.4 * SIGN, icon.colour().faded(left));
            }
        }
        _ => {}
    }
}
