//! The panels around a recording: the top bar, the timeline, and what a creature thought or what has happened.

use super::RecordingScreen;
use crate::viewer::art::icons::Icon;
use crate::viewer::art::{Colour, DANGER, WARNING};
use crate::viewer::input::keys::InputAction;
use crate::viewer::panels::format::clock;
use crate::viewer::panels::widgets::{TimelineTicks, bar, heading, legend_entry, timeline_controls};
use critters::recording::{Note, NoteKind, RecordedBody, SourceLine, Thought};
use critters::{Id, Team};
use egui::{Align, Button, Frame, Label, Layout, RichText, ScrollArea, Ui, vec2};
use std::collections::BTreeMap;

/// The most teams whose counts the top bar shows.
const MAX_TEAMS: usize = 6;
/// The most marks that the timeline shows.
const MAX_MARKS: usize = 500;
/// The most characters that are shown of a line of source.
const MAX_LINE_LENGTH: usize = 200;
/// The most notes that one list shows.
const NOTES_SHOWN: usize = 12;
/// The most past notes that one list searches, which bounds the work of a frame.
const NOTES_SEARCHED: usize = 200_000;
/// How many lines of source are shown on each side of the running step.
const CONTEXT: u32 = 3;

impl RecordingScreen {
    pub(super) fn top_bar(&mut self, ui: &mut Ui) {
        let mut counts: BTreeMap<Team, usize> = BTreeMap::new();
        for (body, _) in self.playhead.bodies() {
            *counts.entry(body.team).or_default() += 1;
        }
        ui.horizontal(|ui| {
            ui.label(RichText::new("Recording").strong());
            for (team, count) in counts.into_iter().take(MAX_TEAMS) {
                legend_entry(ui, Colour::of(team), format!("team {}  {count}", team.number()));
            }
            if self.storeys.len() > 1 {
                let [up, down] = [InputAction::FloorUp, InputAction::FloorDown].map(|action| self.keys.name(action));
                ui.weak(format!("floor {} of {} ({up}, {down})", self.storey + 1, self.storeys.len()));
            }
            let tick: u32 = self
                .playhead
                .past_frames()
                .next()
                .map_or(0, |it| it.tick.wrapping_add(self.playhead.time() as u32 - it.time));
            ui.weak(format!("the game's tick {tick}"));
            ui.add(Label::new(RichText::new(&self.notice).color(WARNING)).truncate());
        });
    }

    pub(super) fn timeline(&mut self, ui: &mut Ui) {
        let playhead = &mut self.playhead;
        let times = playhead.recording.times();
        let ticks = TimelineTicks {
            now: playhead.time() as u32,
            range: times.clone(),
            per_second: playhead.recording.tick_rate(),
        };
        let response = timeline_controls(ui, &self.icons, &self.keys, playhead.is_paused, &mut playhead.speed, ticks);
        for note in
            playhead.recording.notes().iter().filter(|note| matches!(note.kind, NoteKind::Mark(_))).take(MAX_MARKS)
        {
            let share: f32 =
                note.time.saturating_sub(*times.start()) as f32 / (times.end() - times.start()).max(1) as f32;
            let x: f32 = response.slider.lerp_inside(vec2(share.min(1.0), 0.0)).x;
            ui.painter().vline(x, response.slider.y_range(), (2.0, DANGER));
        }
        if let Some(tick) = response.tick {
            playhead.seek(tick.into());
        }
        if let Some(action) = response.action {
            self.act(action);
        }
    }

    pub(super) fn side_panel(&mut self, ui: &mut Ui) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            match self.selected.map(|id| (id, self.playhead.body(id))) {
                Some((_, Some(body))) => self.creature(ui, body),
                Some((id, None)) => _ = ui.weak(format!("{id:#} is not there at this time.")),
                None => _ = ui.weak("Click a creature to see why it did what it did."),
            }
            let recording = &self.playhead.recording;
            let is_a_switch = |note: &Note| matches!(note.kind, NoteKind::Switch(..));
            let mut clicked: Option<u32> = None;
            if self.selected.is_some() {
                clicked = self.notes(ui, "Switches", |note| note.id == self.selected && is_a_switch(note));
            }
            let is_wanted = |note: &Note| match self.selected {
                Some(_) => note.id == self.selected && !is_a_switch(note),
                None => !is_a_switch(note) && !matches!((note.kind, note.id), (NoteKind::Event(..), Some(_))),
            };
            clicked = self.notes(ui, "Events", is_wanted).or(clicked);
            let facts = &self.playhead.second().facts;
            if !facts.is_empty() {
                heading(ui, "Facts");
            }
            for (name, value) in facts {
                ui.add(Label::new(format!("{} = {value}", &recording[*name])).truncate());
            }
            if let Some(time) = clicked {
                self.playhead.seek(time.into());
            }
        });
    }

    fn creature(&self, ui: &mut Ui, body: &RecordedBody) {
        let recording = &self.playhead.recording;
        ui.label(RichText::new(self.label(body.id)).size(16.0).color(Colour::of(body.team)));
        let statuses: String = body.statuses.iter().map(|status| format!(", {}", &recording[*status])).collect();
        let squad: &str = &recording[body.squad];
        let health: f32 = body.health() * 100.0;
        ui.weak(format!("of {squad}, at {:.1}, {health:.0}% health{statuses}", body.at.location()));
        match self.playhead.thought(body.id).filter(|_| body.goal.is_some()) {
            Some(thought) => {
                self.script(ui, thought);
                self.goals(ui, thought);
            }
            None => _ = ui.weak("The game controls it."),
        }
    }

    fn script(&self, ui: &mut Ui, thought: &Thought) {
        let recording = &self.playhead.recording;
        heading(ui, "Script");
        let labels: Vec<&str> = thought.steps.iter().map(|step| &recording[step.label]).collect();
        ui.label(
            RichText::new(if labels.is_empty() { "No order is running.".to_owned() } else { labels.join(" › ") })
                .monospace(),
        );
        let Some(line) = thought.steps.iter().rev().find_map(|step| step.line) else { return };
        let numbered = (1..).zip(recording[line.source].lines());
        let lines: Vec<(u32, &str)> = numbered.filter(|(number, _)| line.number.abs_diff(*number) <= CONTEXT).collect();
        let indent: usize =
            lines.iter().filter_map(|(_, text)| text.chars().position(|it| it != ' ')).min().unwrap_or(0);
        Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(3).inner_margin(5).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add(Label::new(RichText::new(self.file_and_line(line)).small()).truncate());
            for (number, text) in lines {
                let text = RichText::new(format!(
                    "{number:4} {}",
                    String::from_iter(text.chars().skip(indent).take(MAX_LINE_LENGTH))
                ))
                .monospace();
                ui.add(match number == line.number {
                    true => Label::new(text.strong().background_color(ui.visuals().selection.bg_fill)).wrap(),
                    false => Label::new(text.weak()).truncate(),
                });
            }
        });
    }

    fn goals(&self, ui: &mut Ui, thought: &Thought) {
        let recording = &self.playhead.recording;
        heading(ui, &format!("Goals at {}", clock(thought.time, recording.tick_rate())));
        if thought.goals.is_empty() {
            ui.weak("None. It stands still, and watches.");
        }
        for goal in &thought.goals {
            let icon = Icon::of_goal(&recording[goal.kind]);
            ui.horizontal(|ui| {
                ui.add(self.icons.image(icon, 15.0));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.monospace(format!("{:>6.2}", goal.score));
                    bar(ui, vec2(84.0, 8.0), goal.score.max(0.0) / (goal.score.max(0.0) + 1.0), icon.colour());
                    let name = RichText::new(self.with_label(&recording[goal.kind], goal.target));
                    let name = Label::new(if goal.is_top { name.strong() } else { name.weak() }).truncate();
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
                });
            });
            let terms: Vec<String> =
                goal.terms.iter().map(|(name, factor)| format!("{}\u{a0}{factor:.2}", &recording[*name])).collect();
            if !terms.is_empty() {
                ui.label(RichText::new(terms.join(" × ")).small().weak());
            }
        }
    }

    /// Lists the latest notes of some kind, and returns the time of the one that was clicked.
    fn notes(&self, ui: &mut Ui, title: &str, is_wanted: impl Fn(&Note) -> bool) -> Option<u32> {
        heading(ui, title);
        let mut clicked: Option<u32> = None;
        for note in self.playhead.past_notes().take(NOTES_SEARCHED).filter(|note| is_wanted(note)).take(NOTES_SHOWN) {
            ui.horizontal(|ui| {
                ui.label(RichText::new(clock(note.time, self.playhead.recording.tick_rate())).monospace().weak());
                let words: String = self.describe(note);
                let row = ui.add(Button::new(RichText::new(&words).size(12.0)).frame(false).truncate());
                if row.on_hover_text(words).clicked() {
                    clicked = Some(note.time);
                }
            });
        }
        clicked
    }

    /// Describes a note in one line.
    fn describe(&self, note: &Note) -> String {
        let recording = &self.playhead.recording;
        match note.kind {
            NoteKind::Switch(to, target, reason) => {
                format!("{}: {}", self.with_label(&recording[to], target), &recording[reason])
            }
            NoteKind::Step(line) => format!("{}  {}", self.file_and_line(line), recording.line(line).trim()),
            NoteKind::Failure(line, reason) => format!("{} failed as {}", self.file_and_line(line), &recording[reason]),
            NoteKind::Rule(line) => format!("the rule at {} fired", self.file_and_line(line)),
            NoteKind::Signal(name) => format!("signal {}", &recording[name]),
            NoteKind::Said(text) => format!("“{}”", &recording[text]),
            NoteKind::Event(words, other) => self.with_label(&recording[words], other),
            NoteKind::Mark(words) => format!("mark: {}", &recording[words]),
            _ => String::new(),
        }
    }

    /// Appends the label of `other` to some words, as in `attack wolf 3`.
    fn with_label(&self, words: &str, other: Option<Id>) -> String {
        other.map_or_else(|| words.to_owned(), |other| format!("{words} {}", self.label(other)))
    }

    fn file_and_line(&self, line: SourceLine) -> String {
        format!("{}:{}", &self.playhead.recording[line.file], line.number)
    }
}
