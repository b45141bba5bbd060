//! Assembles the source text of a shader.

use crate::viewer::art::icons::{Icon, REACH};
use crate::viewer::art::{GROUND, INK, WALL, WATER};
use crate::viewer::frame::scenery::{HAZE, HORIZON, ZENITH};
use ggez::graphics::GraphicsContext;

/// Joins the constants shared with Rust, the common functions and `parts` into the source of one shader.
pub fn source(gfx: &GraphicsContext, parts: &[&str]) -> String {
    let colours =
        [("GROUND", GROUND), ("WALL", WALL), ("WATER", WATER), ("INK", INK), ("HAZE", HAZE), ("ZENITH", ZENITH)];
    let colours = colours.map(|(name, colour)| {
        let [red, green, blue, _] = colour.to_floats();
        format!("const {name} = vec3f({red:?}, {green:?}, {blue:?});\n")
    });
    let numbers = [("HORIZON", HORIZON), ("ICON_REACH", REACH), ("ICON_COUNT", Icon::ALL.len() as f32)];
    let numbers = numbers.map(|(name, number)| format!("const {name} = {number:?};\n"));
    let target = format!("const SRGB_TARGET = {};\n", gfx.frame().format().is_srgb());
    colours.concat() + &numbers.concat() + &target + include_str!("common.wgsl") + &parts.concat()
}
