//! What a picture shows of a scenario for finding one's way about: coordinates, named places and links.

use super::backdrop::Backdrop;
use super::style::*;
use super::viewport::PictureViewport;
use crate::svg::round_step;
use std::fmt::{self, Formatter};

/// The most places, and the most links, that are drawn.
const MAX_DRAWN: usize = 200;
const LINK: &str = "#7a5195";

pub fn place_mark([x, y]: [f32; 2]) -> String {
    format!(r#"<path d="M{x:.1} {y:.1}m0 -5l5 5l-5 5l-5 -5z" fill="none" stroke="{FAINT}" stroke-width="1.5"/>"#)
}

/// An arrow from one end of a link to the other.
pub fn link_mark([x, y]: [f32; 2], [to_x, to_y]: [f32; 2]) -> String {
    let angle: f32 = (to_y - y).atan2(to_x - x).to_degrees();
    format!(
        r#"<path d="M{x:.1} {y:.1}L{to_x:.1} {to_y:.1}" stroke="{LINK}" stroke-width="1.5"/><path transform="translate({to_x:.1} {to_y:.1}) rotate({angle:.0})" d="M0 0l-7 -3v6z" fill="{LINK}"/>"#
    )
}

impl PictureViewport {
    /// Writes x along the top edge and y along the left one.
    pub fn draw_coordinates(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let [from, to] = self.corners;
        let step: f32 = round_step((to - from).max_element().into()).max(1.0) as f32;
        let marks = |axis: usize| {
            ((from[axis] / step).ceil() as i32..=(to[axis] / step).floor() as i32).map(|nth| nth as f32 * step)
        };
        let style = format!(r#"font-size="10" fill="{FAINT}""#);
        for value in marks(0) {
            let x: f32 = (value - from.x) * self.scale;
            writeln!(
                out,
                r#"<path d="M{x:.1} 0v-3" stroke="{FAINT}"/><text x="{x:.1}" y="-5" text-anchor="middle" {style}>{value}</text>"#
            )?;
        }
        for value in marks(1) {
            let y: f32 = (value - from.y) * self.scale;
            writeln!(
                out,
                r#"<path d="M0 {y:.1}h-3" stroke="{FAINT}"/><text x="-5" y="{:.1}" text-anchor="end" {style}>{value}</text>"#,
                y + 3.0
            )?;
        }
        Ok(())
    }

    pub fn draw_places_and_links(&self, backdrop: &Backdrop, out: &mut Formatter<'_>) -> fmt::Result {
        for link in
            backdrop.links().iter().filter(|link| self.shows(link.from()) || self.shows(link.to())).take(MAX_DRAWN)
        {
            let from: [f32; 2] = self.pixel(link.from());
            let to: [f32; 2] = self.pixel(link.to());
            writeln!(
                out,
                "{}{}",
                link_mark(from, to),
                if link.is_both_ways() { link_mark(to, from) } else { String::new() }
            )?;
        }
        for (label, at) in backdrop.places().into_iter().filter(|(_, at)| self.shows(*at)).take(MAX_DRAWN) {
            let [x, y] = self.pixel(at);
            let place = format!(r#"x="{:.1}" y="{:.1}" font-size="10" fill="{FAINT}""#, x + 7.0, y + 12.0);
            writeln!(out, "{}{}", place_mark([x, y]), outlined(&label, &place))?;
        }
        Ok(())
    }
}
