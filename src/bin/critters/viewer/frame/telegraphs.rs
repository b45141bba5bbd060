//! Draws the ground that abilities are about to cover, in both views. A bright front moves out from the user, and reaches the
//! far edge as the ability goes off.

use super::draw_list::DrawList;
use super::effects::tint;
use super::sprites::{SpriteList, SpriteStyle};
use crate::viewer::art::silhouettes::Capsule;
use crate::viewer::art::{Colour, WHITE};
use crate::viewer::game::Game;
use crate::viewer::space::{to_vec2, to_vec3};
use critters::{AreaShape, Region, Telegraph};
use glam::Vec2;

/// The telegraphs whose users the player can see.
fn visible(game: &Game) -> impl Iterator<Item = Telegraph<'_>> {
    let all = game.arena().rules().telegraphs(game.arena().ai());
    all.filter(|telegraph| game.bodies.iter().any(|body| body.id == telegraph.by))
}

/// The part of a telegraph's region that its front has passed.
fn passed(telegraph: &Telegraph) -> Region {
    let share: f32 = telegraph.elapsed / (telegraph.elapsed + telegraph.left).max(f32::EPSILON);
    let region: Region = telegraph.region;
    Region::new(region.shape(), region.origin(), region.direction(), region.reach() * share)
}

/// The straight pieces of a region's outline.
fn sides(region: &Region) -> impl Iterator<Item = [Vec2; 2]> + use<> {
    let corners: Vec<[f32; 2]> = region.outline();
    (0..corners.len()).map(move |nth| [corners[nth], corners[(nth + 1) % corners.len()]].map(Vec2::from))
}

pub(super) fn from_above(sprites: &mut SpriteList, game: &Game) {
    for telegraph in visible(game) {
        let colour: Colour = tint(telegraph.is_harmful);
        region_from_above(sprites, game, &telegraph.region, colour.faded(0.14), colour.faded(0.9));
        region_from_above(sprites, game, &passed(&telegraph), colour.faded(0.22), colour.mixed(WHITE, 0.4).faded(0.5));
    }
}

/// Fills a region with one colour, and draws its edge in another.
pub(super) fn region_from_above(sprites: &mut SpriteList, game: &Game, region: &Region, fill: Colour, edge: Colour) {
    let camera = &game.camera;
    let origin: Vec2 = to_vec2(region.origin());
    match region.shape() {
        AreaShape::Line(width) => {
            let ends: [Vec2; 2] = [origin, origin + Vec2::from(region.direction()) * region.reach()];
            sprites.strip(ends.map(|end| camera.on_screen(end)), width * camera.zoom(), fill);
        }
        // A cone is filled by one tapering ray for each piece of its arc.
        AreaShape::Cone(_) => {
            for [a, b] in
                sides(region).filter(|ends| ends.iter().all(|end| end.distance(origin) > region.reach() / 2.0))
            {
                let radius: f32 = a.distance(b) / 2.0 * region.reach() / (region.reach() + a.distance(b) / 2.0);
                let ends: [Vec2; 2] =
                    [origin, a.midpoint(b).move_towards(origin, radius)].map(|end| camera.on_screen(end));
                sprites.capsule(SpriteStyle::Flat, ends, [0.0, radius * camera.zoom()], fill);
            }
        }
        _ => sprites.disc(SpriteStyle::Flat, camera.on_screen(origin), region.reach() * camera.zoom(), fill),
    }
    for [a, b] in sides(region) {
        sprites.line(camera.on_screen(a), camera.on_screen(b), 1.6, edge);
    }
}

pub(super) fn in_first_person(frame: &mut DrawList, game: &Game) {
    for telegraph in visible(game) {
        let colour: Colour = tint(telegraph.is_harmful);
        region_in_first_person(frame, &telegraph.region, 0.04, colour);
        region_in_first_person(frame, &passed(&telegraph), 0.02, colour.mixed(WHITE, 0.5));
    }
}

/// Draws the edge of a region as a glowing line just above the floor.
pub(super) fn region_in_first_person(frame: &mut DrawList, region: &Region, thickness: f32, colour: Colour) {
    let height: f32 = to_vec3(region.origin()).z + thickness;
    frame
        .lights
        .extend(sides(region).map(|[a, b]| Capsule::rod(a.extend(height), b.extend(height), [thickness; 2], colour)));
}
