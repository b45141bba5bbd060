//! `critters play`: the game and the debugger.
//!
//! `playback` runs and remembers a match, and `figure` gives its bodies `art`'s shapes. `input` turns keys and clicks
//! into commands, and `game` joins all that. `frame` says what is on screen, and `panels` what is around it. `net` adds a
//! second player. Only `gpu`, `layout` and `window` need a display.

mod art;
mod error;
mod figure;
pub mod frame;
pub mod game;
mod gpu;
pub mod input;
mod layout;
pub mod net;
mod options;
pub mod panels;
pub mod playback;
mod space;
mod status;
mod window;

pub use options::Options;

use error::ViewerResult;
use game::Game;
use input::keys::{Keys, Side};
use playback::opening::Opened;
use std::path::Path;

/// Opens a scenario, save or replay, or else the built-in match, and returns when the window is closed.
pub fn play(file: Option<&Path>, seed: u64, options: &Options) -> ViewerResult {
    let keys = options.keys.as_deref().map_or_else(|| Ok(Keys::standard()), Keys::load)?;
    if let Some(address) = &options.join {
        return window::run(Game::join(address, keys)?, options);
    }
    let opened = file.map_or_else(|| Opened::default_match(seed), |file| Opened::file(file, seed))?;
    let mut game = Game::new(opened, keys);
    game.playback.set_paused(options.paused);
    if let Some(address) = &options.host {
        let address = game.host(address, options.side.unwrap_or(Side::Commander))?;
        eprintln!("Waiting for the other player on {address}");
    }
    window::run(game, options)
}
