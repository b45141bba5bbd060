//! What the SVG pictures of `run` and `sweep` have in common.

use crate::output::plain;

/// The width of a picture, in pixels.
pub const WIDTH: f32 = 1000.0;
/// The empty space around a picture, in pixels.
pub const MARGIN: f32 = 20.0;
/// The height of a line of text, in pixels.
pub const LINE: f32 = 20.0;
/// The colour of text and axes.
pub const INK: &str = "#222222";

/// The tag that opens a picture of some height in pixels, and sets its font.
pub fn opening_tag(height: f32) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12" fill="{INK}">"#
    )
}

/// A white rectangle that fills a picture of some height in pixels.
pub fn background(height: f32) -> String {
    format!(r#"<rect width="{WIDTH}" height="{height}" fill="white"/>"#)
}

/// The round number by which to mark an axis of some length, so that it has at most 12 marks.
pub fn round_step(length: f64) -> f64 {
    let least: f64 = length / 12.0;
    let power: f64 = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|step| *step >= least).unwrap_or(10.0 * power)
}

/// Escapes a user's text for use inside an SVG element, and cuts it to `most` characters.
pub fn escaped(text: &str, most: usize) -> String {
    let mut text = plain(text).replace(['\u{fffe}', '\u{ffff}'], "");
    if let Some((cut, _)) = text.char_indices().nth(most) {
        text.replace_range(cut.., "…");
    }
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
