//! `critters play`: the game and the debugger.
//!
//! `world` runs and remembers a match, `input` turns keys and clicks into commands, and `game` joins the two. `frame`
//! says what is on screen, in `art`'s shapes, and `panels` what is around it. Only `gpu` and `window` need a display.

mod art;
pub mod frame;
pub mod game;
mod gpu;
pub mod input;
pub mod panels;
mod status;
mod window;
pub mod world;

use game::Game;
use input::keys::Keys;
use std::error::Error;
use std::path::{Path, PathBuf};
use world::opening::Opened;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The smallest window in which all panels fit, and the largest that every graphics card takes.
const SMALLEST: [u32; 2] = [900, 560];
const LARGEST: u32 = 4096;

/// How the window opens.
#[derive(clap::Args, Default)]
#[group(id = "window")]
pub struct Options {
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// A RON file of keys that replace the usual ones
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// The window's size [default: 1280x800]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    size: Option<[u32; 2]>,
    /// Keep this file filled with what is on screen, as JSON, for a script that drives the window
    #[arg(long, value_name = "FILE")]
    status: Option<PathBuf>,
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let [width, height] = SMALLEST;
    text.split_once('x')
        .and_then(|(across, down)| Some([across.parse().ok()?, down.parse().ok()?]))
        .filter(|[across, down]| (width..=LARGEST).contains(across) && (height..=LARGEST).contains(down))
        .ok_or_else(|| format!("expected a size from {width}x{height} to {LARGEST}x{LARGEST}"))
}

/// Opens a scenario, save or replay, or else the built-in match, and returns when the window is closed.
pub fn play(file: Option<&Path>, seed: u64, options: &Options) -> Outcome {
    let keys = options.keys.as_deref().map_or_else(|| Ok(Keys::standard()), Keys::load)?;
    let opened = file.map_or_else(|| Opened::default_match(seed), |file| Opened::file(file, seed))?;
    let mut game = Game::new(opened, keys);
    game.world.set_paused(options.paused);
    window::run(game, options)
}
