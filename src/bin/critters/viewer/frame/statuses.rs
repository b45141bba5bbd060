//! Draws shields and barriers around bodies, in both views.

use super::draw_list::DrawList;
use super::effects::hoop;
use super::sprites::{SpriteList, SpriteStyle};
use crate::viewer::art::silhouettes::Capsule;
use crate::viewer::art::{FROST, STEEL, WARNING, WHITE};
use crate::viewer::drawn_body::DrawnBody;
use glam::Vec2;

/// A shield or a barrier lies this many radii from the middle of its body.
const STANDOFF: f32 = 1.45;

/// The pieces of the arc that a body's shield covers, as offsets from the body in radii.
fn shield(body: &DrawnBody) -> impl Iterator<Item = [Vec2; 2]> {
    const PIECES: u8 = 12;
    let point = |degrees: f32, nth: u8| {
        Vec2::from_angle(degrees.to_radians() * (f32::from(nth) / f32::from(PIECES) - 0.5)).rotate(body.facing)
            * STANDOFF
    };
    body.statuses
        .shield
        .into_iter()
        .flat_map(move |arc| (0..PIECES).map(move |nth| [point(arc, nth), point(arc, nth + 1)]))
}

/// Draws a body's boost, barrier and shield. `at` and `radius` give the body's circle on screen.
pub(super) fn from_above(sprites: &mut SpriteList, body: &DrawnBody, at: Vec2, radius: f32) {
    if body.statuses.is_boosted {
        sprites.disc(SpriteStyle::Soft, at, radius * 2.6, WARNING.faded(0.4));
    }
    if let Some(share) = body.statuses.barrier {
        sprites.disc(SpriteStyle::Flat, at, radius * STANDOFF, FROST.faded(0.25 * share));
        sprites.ring(at, radius * STANDOFF, 1.5, FROST.faded(0.4 + 0.6 * share));
    }
    for [a, b] in shield(body) {
        sprites.line(at + a * radius, at + b * radius, (0.3 * radius).max(2.0), STEEL.mixed(WHITE, 0.7));
    }
}

/// Draws a body's barrier and shield, each as three bands.
pub(super) fn in_first_person(frame: &mut DrawList, body: &DrawnBody) {
    for height in [0.2, 0.45, 0.7].map(|share| body.feet + share * body.height) {
        if let Some(share) = body.statuses.barrier {
            hoop(frame, body.at.extend(height), body.radius * STANDOFF, 0.004 + 0.012 * share, FROST);
        }
        for ends in shield(body) {
            let [a, b] = ends.map(|end| (body.at + end * body.radius).extend(height));
            frame.solids.push(Capsule::rod(
                a,
                b,
                [(0.1 * body.height).min(0.25 * body.radius); 2],
                STEEL.mixed(WHITE, 0.4),
            ));
        }
    }
}
