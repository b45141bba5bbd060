//! The lower half of a picture: each creature's goals over time, and the scripts' steps, rules, failures, facts, signals
//! and barks.

use super::history::{ChartRow, CreatureTrack, RunHistory};
use super::style::*;
use crate::svg::{INK, LINE, MARGIN, WIDTH, escaped, round_step};
use critters::Id;
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

/// The height of one strip, in pixels.
const STRIP: f32 = 13.0;
const LABEL_WIDTH: f32 = 170.0;

/// The picture's chart of goals over time, with one horizontal strip for each creature.
pub struct GoalChart<'a> {
    history: &'a RunHistory,
    strips: Vec<(Id, &'a CreatureTrack)>,
}

impl<'a> GoalChart<'a> {
    /// Chooses the creatures that get a strip, sharing the room evenly among the squads.
    pub fn of(history: &'a RunHistory) -> Self {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        // Each creature's position within its own squad.
        let mut ranks: BTreeMap<Id, usize> = BTreeMap::new();
        for (id, track) in &history.tracks {
            let count: &mut usize = counts.entry(&track.squad).or_default();
            ranks.insert(*id, *count);
            *count += 1;
        }
        let mut strips: Vec<_> = history.tracks.iter().map(|(id, track)| (*id, track)).collect();
        strips.sort_by_key(|(id, _)| ranks[id]);
        strips.truncate(MAX_STRIPS);
        strips.sort_by_key(|(id, track)| (&track.squad, *id));
        Self { history, strips }
    }

    pub fn height(&self) -> f32 {
        (self.strips.len() + self.history.script_rows.len()) as f32 * STRIP
    }

    /// Draws a mark for each thing that a script did, with its text where that fits. `x` converts a tick to
    /// a horizontal position.
    fn draw_script_rows(&self, x: impl Fn(f32) -> f32, out: &mut Formatter<'_>) -> fmt::Result {
        for (row, (kind, marks)) in (self.strips.len()..).zip(&self.history.script_rows) {
            let top = row as f32 * STRIP;
            let label = |name: &str| escaped(name, MAX_LABEL_LENGTH);
            let baseline = top + STRIP - 3.0;
            let line =
                |file: &str, number: u32| format!("{}:{number}", label(file.rsplit('/').next().unwrap_or_default()));
            let ink: &str = if matches!(kind, ChartRow::Failure(..)) { ALARM } else { INK };
            let label = match kind {
                ChartRow::Steps(squad) => format!("steps of {}", label(squad)),
                ChartRow::Rule(file, number) => format!("rule {}", line(file, *number)),
                ChartRow::Failure(file, number) => format!("failed {}", line(file, *number)),
                ChartRow::Fact(name) => format!("fact {}", label(name)),
                ChartRow::Signal(name) => format!("signal {}", label(name)),
                ChartRow::Bark(text) => format!("“{}”", label(text)),
            };
            writeln!(out, r#"<text y="{baseline}" font-size="11" font-style="italic" fill="{ink}">{label}</text>"#)?;
            for (nth, (tick, value)) in marks.iter().enumerate() {
                let from = x(*tick as f32);
                let room = marks.get(nth + 1).map_or(WIDTH - MARGIN, |(next, _)| x(*next as f32)) - from;
                writeln!(out, r#"<path d="M{from:.1} {top}v{}" stroke="{ink}" stroke-width="1.5"/>"#, STRIP - 2.0)?;
                if !value.is_empty() && room > (value.len() as f32 + 0.5) * LETTER {
                    let value: String = escaped(value, usize::MAX);
                    writeln!(out, r#"<text x="{:.1}" y="{baseline}" font-size="11">{value}</text>"#, from + 3.0)?;
                }
            }
        }
        Ok(())
    }
}

impl Display for GoalChart<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let RunHistory { ticks, goals, tracks, .. } = self.history;
        let strips = &self.strips;
        let span = ticks.len().max(1) as f32;
        let x = |tick: f32| LABEL_WIDTH + (tick - ticks.start as f32) / span * (WIDTH - LABEL_WIDTH - 2.5 * MARGIN);
        write!(out, r#"<text y="-8"><tspan font-weight="bold">Goals over time</tspan>"#)?;
        if strips.len() < self.history.creatures() {
            write!(
                out,
                ", for {} of {} creatures. The map shows {}.",
                strips.len(),
                self.history.creatures(),
                tracks.len()
            )?;
        }
        writeln!(out, "</text>")?;
        for (row, (id, track)) in strips.iter().enumerate() {
            let top = row as f32 * STRIP;
            let end = track.last_tick;
            writeln!(
                out,
                r#"<text y="{}" font-size="11">{} {id:#}</text>"#,
                top + STRIP - 3.0,
                escaped(&track.squad, MAX_LABEL_LENGTH),
            )?;
            let ends = track.spans.iter().skip(1).map(|(tick, _)| *tick).chain([end]);
            for (&(from, goal), to) in track.spans.iter().zip(ends) {
                let from = x(from as f32);
                let to = x(to as f32);
                let fill = goal_colour(&goals[goal]);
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
        self.draw_script_rows(x, out)?;
        let tick_rate: f32 = self.history.tick_rate as f32;
        let start = ticks.start as f32 / tick_rate;
        let seconds = span / tick_rate;
        let every: f32 = round_step(seconds.into()).max(1.0) as f32;
        let bottom = self.height();
        for nth in (start / every).ceil() as u32..=((start + seconds) / every) as u32 {
            let time = nth as f32 * every;
            let x = x(nth as f32 * every * tick_rate);
            writeln!(
                out,
                r#"<path d="M{x:.1} {bottom}v4" stroke="{INK}"/><text x="{x:.1}" y="{}" text-anchor="middle">{time} s</text>"#,
                bottom + LINE - 3.0
            )?;
        }
        Ok(())
    }
}
