//! The sizes, colours and marks of a run's picture.

use super::viewport::GROUND;
use crate::svg::INK;
use critters::Zone;

/// The approximate width of a letter, in pixels.
pub const LETTER: f32 = 7.0;
/// A name in a picture is cut to this many characters.
pub const MAX_LABEL_LENGTH: usize = 14;
/// The most creatures that get a strip in the chart, and the most squads or kinds of zone that get a label.
pub const MAX_STRIPS: usize = 48;

pub const BUILDING: &str = "#9a8570";

/// The colour of attacks, dangers and failed steps.
pub const ALARM: &str = "#d52e00";
/// The colour of coordinates and named places.
pub const FAINT: &str = "#777777";

/// The colour of a goal kind, which is the same in every picture. Most are from Okabe and Ito's palette for colour-blind readers.
pub fn goal_colour(goal: &str) -> &'static str {
    const OTHERS: [&str; 4] = ["#b5a800", "#8c564b", "#004949", "#ff6db6"];
    match goal {
        "idle" => "#b8b8b8",
        "move" => "#0072b2",
        "attack" => ALARM,
        "avoid" => "#e69f00",
        "get_item" => "#009e73",
        "use_ability" => "#cc79a7",
        "face" => "#56b4e9",
        "orbit" => "#7a5195",
        _ => OTHERS[goal.bytes().map(usize::from).sum::<usize>() % OTHERS.len()],
    }
}

/// Text with a pale edge, so that it can be read on anything. `attributes` place and style it.
pub fn outlined(text: &str, attributes: &str) -> String {
    format!(r#"<text {attributes} stroke="{GROUND}" stroke-width="3">{text}</text><text {attributes}>{text}</text>"#)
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
        r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{ALARM}" fill-opacity="0.05" stroke="{ALARM}" stroke-dasharray="3"/>"#
    )
}

/// The ground that a harmful ability has covered, by the corners of its outline.
pub fn hazard_mark(corners: &str) -> String {
    format!(
        r##"<polygon points="{corners}" fill="#e69f00" fill-opacity="0.08" stroke="#e69f00" stroke-opacity="0.5"/>"##
    )
}

/// The colour of a zone, made pale enough for footprints to show on it.
pub fn zone_colour(zone: &Zone) -> String {
    let [red, green, blue, _] = zone.colour().map(|channel| u8::MAX - (u8::MAX - channel) / 2);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
