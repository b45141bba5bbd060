//! The arguments of `critters play` that are about the window.

use super::input::keys::PlayerSide;
use std::net::IpAddr;
use std::path::PathBuf;

/// The smallest window in which all panels fit, in points.
pub const MIN_SIZE: [u32; 2] = [900, 560];
/// The longest side of a window that every graphics card supports.
const MAX_SIDE: u32 = 4096;

/// How the window opens.
#[derive(clap::Args, Default)]
#[group(id = "window")]
pub struct ViewerOptions {
    /// Wait for a second player, on an address such as 0.0.0.0:7777. Both need TCP and UDP to that port
    #[arg(long, value_name = "ADDRESS", conflicts_with = "paused")]
    pub host: Option<String>,
    /// The side that the host plays [default: commander]
    #[arg(long, requires = "host")]
    pub side: Option<PlayerSide>,
    /// For tests: treat a guest on loopback as coming from this address, so that the host is asked about it
    #[arg(long, value_name = "IP", hide = true, requires = "host")]
    pub stand_in_address: Option<IpAddr>,
    /// Play the other side of a host's match. It needs no files
    #[arg(long, value_name = "ADDRESS", conflicts_with_all = ["host", "file", "seed", "paused"])]
    pub join: Option<String>,
    /// Start paused
    #[arg(long)]
    pub paused: bool,
    /// A RON file of keys that replace the usual ones
    #[arg(long, value_name = "FILE")]
    pub keys: Option<PathBuf>,
    /// The window's size [default: 1280x800]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// Keep this file filled with what is on screen, as JSON, for a script that drives the window
    #[arg(long, value_name = "FILE")]
    pub status: Option<PathBuf>,
    /// Open no window, and print the CPU time that a frame takes in several views. For `cargo bench --bench frame`
    #[arg(long, hide = true, conflicts_with_all = ["host", "join"])]
    pub time_frames: bool,
}

/// Parses the value of `--size`, such as `1280x800`.
fn size(text: &str) -> Result<[u32; 2], String> {
    let [width, height] = MIN_SIZE;
    text.split_once('x')
        .and_then(|(across, down)| Some([across.parse().ok()?, down.parse().ok()?]))
        .filter(|[across, down]| (width..=MAX_SIDE).contains(across) && (height..=MAX_SIDE).contains(down))
        .ok_or_else(|| format!("expected a size from {width}x{height} to {MAX_SIDE}x{MAX_SIDE}"))
}
