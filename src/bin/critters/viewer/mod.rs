//! `critters play`: the game and the debugger.
//!
//! `playback` runs and records a match, and `drawn_body` gives its bodies the shapes in `art`. `input` turns keys and
//! clicks into commands, and `game` connects these parts. `frame` works out what is on the map, and `panels` draws the
//! interface around it. `net` adds a second player, and `recorded` shows a recording.
//! Only `gpu`, `keyboard_layout` and `window` need a display.

mod art;
mod drawn_body;
mod error;
mod frame;
mod frame_times;
mod game;
mod gpu;
mod input;
mod keyboard_layout;
mod net;
mod options;
mod panels;
mod playback;
mod recorded;
mod space;
mod status_file;
mod window;

pub use options::ViewerOptions;

use critters::Recording;
use error::ViewerResult;
use game::Game;
use input::keys::{KeyBindings, PlayerSide};
use playback::loading::LoadedMatch;
use recorded::RecordingScreen;
use std::path::Path;
use window::MatchScreen;

/// Opens a scenario, save, replay or recording, or else the built-in match, and returns when the window is closed.
pub fn play(file: Option<&Path>, seed: u64, options: &ViewerOptions) -> ViewerResult {
    let keys = options.keys.as_deref().map_or_else(|| Ok(KeyBindings::standard()), KeyBindings::load)?;
    if let Some(path) = &options.status {
        status_file::check_path(path)?;
    }
    if let Some(address) = &options.join {
        eprintln!("Asking {address} to let you join");
        let game = Game::join(address, keys)?;
        return window::run(|egui| MatchScreen::new(game, egui), options);
    }
    if let Some(file) = file.filter(|file| Recording::is_recording(file)) {
        if options.host.is_some() {
            return Err(format!("{}: a recording can only be watched, and not hosted", file.display()).into());
        }
        let recording = Recording::load(file)?;
        return window::run(|egui| RecordingScreen::new(recording, keys, options.paused, egui), options);
    }
    let loaded = file.map_or_else(|| LoadedMatch::default_match(seed), |file| LoadedMatch::file(file, seed))?;
    let mut game = Game::new(loaded, keys);
    if options.time_frames {
        return frame_times::print(game);
    }
    game.playback.set_paused(options.paused);
    if let Some(address) = &options.host {
        let address = game.host(address, options.side.unwrap_or(PlayerSide::Commander), options.stand_in_address)?;
        eprintln!("Waiting for the other player on {address}");
    }
    window::run(|egui| MatchScreen::new(game, egui), options)
}
