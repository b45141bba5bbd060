//! Works out what is on screen, without a graphics card: sprites for the commander and 3D capsules for the gunner.

mod draw_list;
mod effects;
mod first_person;
mod fixtures;
mod orders;
mod overhead;
pub mod overlays;
pub mod scenery;
pub mod sprites;
mod statuses;
mod telegraphs;

pub use draw_list::{DrawList, MapLabel};

use super::game::Game;
use glam::Vec2;

/// Clears `frame`, and fills it with the view of the side that is being played. `window` is the window's size in
/// points.
pub fn build(frame: &mut DrawList, game: &Game, window: Vec2) {
    frame.clear();
    frame.eye = game.eye(window);
    match frame.eye {
        Some(eye) => first_person::draw(frame, game, &eye),
        None => overhead::draw(frame, game),
    }
}
