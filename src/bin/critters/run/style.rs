//! The sizes, colours and marks of a picture.

use crate::output::plain;
use critters::Zone;

/// The width of the picture. All lengths in this file are in pixels.
pub const WIDTH: f32 = 1000.0;
pub const MARGIN: f32 = 20.0;
pub const LINE: f32 = 20.0;
/// The approximate width of a letter, in pixels.
pub const LETTER: f32 = 7.0;
pub const MAX_LABEL_LENGTH: usize = 14;
pub const MAX_STRIPS: usize = 48;

pub const INK: &str = "#222222";
pub const BUILDING: &str = "#9a8570";

/// The colour of a goal kind, from Okabe and Ito's palette for colour-blind readers.
pub fn colour(goal: &str, nth: usize) -> &'static str {
    const OTHERS: [&str; 4] = ["#cc79a7", "#56b4e9", "#7a5195", "#b5a800"];
    match goal {
        "idle" => "#b8b8b8",
        "move" => "#0072b2",
        "attack" => "#d52e00",
        "avoid" => "#e69f00",
        "get_item" => "#009e73",
        _ => OTHERS[nth % OTHERS.len()],
    }
}

/// Escapes a user's text for use inside an SVG element, and cuts it to `most` characters.
pub fn escaped(text: &str, most: usize) -> String {
    let mut text = plain(text).replace(['\u{fffe}', '\u{ffff}'], "");
    if let Some((cut, _)) = text.char_indices().nth(most) {
        text.replace_range(cut.., "…");
    }
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub fn start_mark([x, y]: [f32; 2]) -> String {
    format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="4" fill="white" stroke="{INK}"/>"#)
}

pub fn end_mark([x, y]: [f32; 2]) -> String {
    format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="4" stroke="white"/>"#)
}

pub fn hit_mark([x, y]: [f32; 2]) -> String {
    format!(r#"<path d="M{x:.1} {y:.1}m-3 0h6m-3 -3v6" stroke="{INK}" opacity="0.6"/>"#)
}

pub fn death_mark([x, y]: [f32; 2]) -> String {
    let cross = format!(r#"<path d="M{x:.1} {y:.1}m-4 -4l8 8m0 -8l-8 8" stroke-linecap="round""#);
    format!(r#"{cross} stroke="white" stroke-width="5"/>{cross} stroke="{INK}" stroke-width="2.5"/>"#)
}

pub fn danger_mark([x, y]: [f32; 2], radius: f32) -> String {
    format!(
        r##"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="#d52e00" fill-opacity="0.05" stroke="#d52e00" stroke-dasharray="3"/>"##
    )
}

/// The colour of a zone, made pale enough for footprints to show on it.
pub fn zone_colour(zone: &Zone) -> String {
    let [red, green, blue, _] = zone.colour().map(|channel| u8::MAX - (u8::MAX - channel) / 2);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
