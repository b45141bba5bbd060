//! `critters play`: the game and the debugger.
//!
//! `world` runs and remembers a match, `input` turns keys and clicks into commands, and `game` joins the two. `frame`
//! says what is on screen, in `art`'s shapes, and `panels` what is around it. Only `gpu` and `window` need a display.

mod art;
mod error;
mod figure;
pub mod frame;
pub mod game;
mod gpu;
pub mod input;
mod options;
pub mod panels;
mod status;
mod window;
pub mod world;

pub use options::Options;

use error::Outcome;
use game::Game;
use input::keys::Keys;
use std::path::Path;
use world::opening::Opened;

/// Opens a scenario, save or replay, or else the built-in match, and returns when the window is closed.
pub fn play(file: Option<&Path>, seed: u64, options: &Options) -> Outcome {
    let keys = options.keys.as_deref().map_or_else(|| Ok(Keys::standard()), Keys::load)?;
    let opened = file.map_or_else(|| Opened::default_match(seed), |file| Opened::file(file, seed))?;
    let mut game = Game::new(opened, keys);
    game.world.set_paused(options.paused);
    window::run(game, options)
}
