//! An RTS and a shooter in one: a commander sends packs and places buildings, and a ranger fights them in first person.
//!
//! `game` has the logic, `input` the keys and the mouse, and `view` all that is drawn.

#![allow(clippy::type_complexity, reason = "queries")]

mod game;
mod input;
mod view;

use bevy::prelude::*;

fn main() {
    App::new().add_plugins((DefaultPlugins, game::plugin, input::plugin, view::plugin)).run();
}
