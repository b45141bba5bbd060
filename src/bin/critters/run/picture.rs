//! Draws a run as SVG: the map with footprints, a legend, and a strip of each creature's goals.

use super::footage::{Footage, Track};
use super::viewport::{GROUND, Viewport, WALL, WATER};
use crate::output::plain;
use critters::{Arena, Id};
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

/// In pixels.
const WIDTH: f32 = 1000.0;
const MARGIN: f32 = 20.0;
const LINE: f32 = 20.0;
const STRIP: f32 = 13.0;
const LABEL_WIDTH: f32 = 130.0;
/// About the width of a letter.
const LETTER: f32 = 7.0;
const MAX_LABEL_LENGTH: usize = 14;
const MAX_STRIPS: usize = 48;
const TICK_RATE: f32 = Arena::TICK_RATE as f32;

const INK: &str = "#222222";

/// From Okabe and Ito's palette for colour-blind readers.
fn colour(goal: &str, nth: usize) -> &'static str {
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

/// A user's text as the content of an element.
fn escaped(text: &str, most: usize) -> String {
    let mut text = plain(text).replace(['\u{fffe}', '\u{ffff}'], "");
    if let Some((cut, _)) = text.char_indices().nth(most) {
        text.replace_range(cut.., "…");
    }
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub struct Picture<'a> {
    pub footage: &'a Footage,
    pub arena: &'a Arena,
    pub title: &'a str,
}

impl Display for Picture<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        const MAX_TITLE_LENGTH: usize = 100;
        let (views, strips, legend) =
            (Viewport::all(self.arena, self.footage, WIDTH - 2.0 * MARGIN), self.strips(), self.legend());
        let mut map_top = MARGIN + LINE;
        let legend_top = map_top + views.iter().map(|view| view.size()[1] + LINE).sum::<f32>();
        let strips_top = legend_top + legend.last().map_or(0.0, |([_, y], _)| *y) + 2.0 * LINE;
        let height = (strips_top + strips.len() as f32 * STRIP + LINE + MARGIN).ceil();
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12" fill="{INK}">"#
        )?;
        writeln!(out, r#"<rect width="{WIDTH}" height="{height}" fill="white"/>"#)?;
        writeln!(
            out,
            r#"<text x="{MARGIN}" y="{}" font-size="16" font-weight="bold">{}</text>"#,
            MARGIN + LINE / 3.0,
            escaped(self.title, MAX_TITLE_LENGTH)
        )?;
        for view in &views {
            writeln!(out, r#"<g transform="translate({:.1} {map_top})">"#, (WIDTH - view.size()[0]) / 2.0)?;
            view.draw_ground(self.arena, out)?;
            self.draw_tracks(view, out)?;
            writeln!(out, "</g>")?;
            map_top += view.size()[1] + LINE;
        }
        for ([x, y], entry) in legend {
            writeln!(out, r#"<g transform="translate({} {:.1})">{entry}</g>"#, MARGIN + x, legend_top + y)?;
        }
        writeln!(out, r#"<g transform="translate({MARGIN} {strips_top:.1})">"#)?;
        self.draw_strips(&strips, out)?;
        writeln!(out, "</g>\n</svg>")
    }
}

fn start_mark([x, y]: [f32; 2]) -> String {
    format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="4" fill="white" stroke="{INK}"/>"#)
}

fn end_mark([x, y]: [f32; 2]) -> String {
    format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="4" stroke="white"/>"#)
}

fn hit_mark([x, y]: [f32; 2]) -> String {
    format!(r#"<path d="M{x:.1} {y:.1}m-3 0h6m-3 -3v6" stroke="{INK}" opacity="0.6"/>"#)
}

fn death_mark([x, y]: [f32; 2]) -> String {
    let cross = format!(r#"<path d="M{x:.1} {y:.1}m-4 -4l8 8m0 -8l-8 8" stroke-linecap="round""#);
    format!(r#"{cross} stroke="white" stroke-width="5"/>{cross} stroke="{INK}" stroke-width="2.5"/>"#)
}

impl Picture<'_> {
    fn draw_tracks(&self, view: &Viewport, out: &mut Formatter<'_>) -> fmt::Result {
        let Footage { tracks, goals, hits, .. } = self.footage;
        let dot = (view.scale / 7.0).clamp(1.5, 4.0);
        for (nth, goal) in goals.iter().enumerate() {
            write!(
                out,
                r#"<path stroke="{}" stroke-width="{dot:.1}" stroke-linecap="round" opacity="0.8" d=""#,
                colour(goal, nth)
            )?;
            for (at, _) in
                tracks.values().flat_map(|track| &track.footprints).filter(|(at, goal)| *goal == nth && view.shows(*at))
            {
                let [x, y] = view.pixel(*at);
                write!(out, "M{x:.1} {y:.1}h.01")?;
            }
            writeln!(out, r#""/>"#)?;
        }
        hits.iter().filter(|at| view.shows(**at)).try_for_each(|at| writeln!(out, "{}", hit_mark(view.pixel(*at))))?;
        let mut tops = BTreeMap::new();
        for track in tracks.values() {
            let (start, end) = (view.pixel(track.footprints[0].0), view.pixel(track.last_at));
            if view.shows(track.last_at) {
                writeln!(out, "{}", if track.died { death_mark(end) } else { end_mark(end) })?;
            }
            if !view.shows(track.footprints[0].0) {
                continue;
            }
            writeln!(out, "{}", start_mark(start))?;
            let top = tops.entry(&track.squad).or_insert(start);
            top[1] = top[1].min(start[1]);
        }
        for (squad, [x, y]) in tops.into_iter().take(MAX_STRIPS) {
            let place = format!(r#"x="{x:.1}" y="{:.1}" text-anchor="middle""#, (y - LINE / 2.0).max(LINE / 2.0));
            let name = escaped(squad, MAX_LABEL_LENGTH);
            writeln!(
                out,
                r#"<text {place} stroke="{GROUND}" stroke-width="3">{name}</text><text {place}>{name}</text>"#
            )?;
        }
        Ok(())
    }

    /// Each entry, with its offset.
    fn legend(&self) -> Vec<([f32; 2], String)> {
        const AT: [f32; 2] = [6.0, -4.0];
        let swatch = |fill: &str| format!(r#"<rect y="-10" width="12" height="12" rx="2" fill="{fill}"/>"#);
        let goals = self.footage.goals.iter().enumerate().map(|(nth, goal)| (swatch(colour(goal, nth)), &**goal));
        let marks =
            [(start_mark(AT), "start"), (end_mark(AT), "end"), (hit_mark(AT), "hit"), (death_mark(AT), "death")];
        let mut next = [0.0, 0.0];
        let place = |(mark, name): (String, &str)| {
            let width = 2.0 * LINE + name.chars().count().min(MAX_LABEL_LENGTH) as f32 * LETTER;
            let at = if next[0] + width > WIDTH - 2.0 * MARGIN { [0.0, next[1] + LINE] } else { next };
            next = [at[0] + width, at[1]];
            (at, format!(r#"{mark}<text x="17">{}</text>"#, escaped(name, MAX_LABEL_LENGTH)))
        };
        goals
            .chain(marks)
            .chain([
                (swatch(WALL), "wall"),
                (swatch(WATER), if self.arena.navmesh().is_some() { "lower floor" } else { "water" }),
            ])
            .map(place)
            .collect()
    }

    /// The creatures that get a strip: as many of each squad as there is room for.
    fn strips(&self) -> Vec<(Id, &Track)> {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        let mut strips: Vec<_> = self.footage.tracks.iter().map(|(id, track)| (*id, track)).collect();
        let ranks: BTreeMap<Id, usize> = strips
            .iter()
            .map(|(id, track)| (*id, *counts.entry(&track.squad).and_modify(|count| *count += 1).or_default()))
            .collect();
        strips.sort_by_key(|(id, _)| ranks[id]);
        strips.truncate(MAX_STRIPS);
        strips.sort_by_key(|(id, track)| (&track.squad, *id));
        strips
    }

    fn draw_strips(&self, strips: &[(Id, &Track)], out: &mut Formatter<'_>) -> fmt::Result {
        const MAX_LABELS: f32 = 12.0;
        let Footage { ticks, goals, tracks, .. } = self.footage;
        let span = ticks.len().max(1) as f32;
        let x = |tick: f32| LABEL_WIDTH + (tick - ticks.start as f32) / span * (WIDTH - LABEL_WIDTH - 2.5 * MARGIN);
        write!(out, r#"<text y="-8"><tspan font-weight="bold">Goals over time</tspan>"#)?;
        if strips.len() < self.footage.creatures() {
            write!(
                out,
                ", for {} of {} creatures. The map shows {}.",
                strips.len(),
                self.footage.creatures(),
                tracks.len()
            )?;
        }
        writeln!(out, "</text>")?;
        for (row, (id, track)) in strips.iter().enumerate() {
            let (top, end) = (row as f32 * STRIP, track.last_tick);
            writeln!(
                out,
                r#"<text y="{}" font-size="11">{} {id:#}</text>"#,
                top + STRIP - 3.0,
                escaped(&track.squad, MAX_LABEL_LENGTH),
            )?;
            let ends = track.spans.iter().skip(1).map(|(tick, _)| *tick).chain([end]);
            for (&(from, goal), to) in track.spans.iter().zip(ends) {
                let (from, to, fill) = (x(from as f32), x(to as f32), colour(&goals[goal], goal));
                writeln!(
                    out,
                    r#"<rect x="{from:.1}" y="{top}" width="{:.2}" height="{}" fill="{fill}"/>"#,
                    to - from,
                    STRIP - 2.0
                )?;
            }
            if track.died {
                writeln!(out, "{}", death_mark([x(end as f32), top + STRIP / 2.0 - 1.0]))?;
            }
        }
        let (start, seconds) = (ticks.start as f32 / TICK_RATE, span / TICK_RATE);
        let mut round_numbers = (0..9).flat_map(|power| [1, 2, 5].map(|digit| (digit * 10_u32.pow(power)) as f32));
        let every = round_numbers.find(|every| seconds / every <= MAX_LABELS).unwrap_or(seconds);
        let bottom = strips.len() as f32 * STRIP;
        for nth in (start / every).ceil() as u32..=((start + seconds) / every) as u32 {
            let (time, x) = (nth as f32 * every, x(nth as f32 * every * TICK_RATE));
            writeln!(
                out,
                r#"<path d="M{x:.1} {bottom}v4" stroke="{INK}"/><text x="{x:.1}" y="{}" text-anchor="middle">{time} s</text>"#,
                bottom + LINE - 3.0
            )?;
        }
        Ok(())
    }
}
