//! The inspector's view of a script: the steps under way, their conditions, and their source with its breakpoints.

use super::widgets::{colour, heading, light, note, toggle};
use crate::ai::Ai;
use crate::base::Origin;
use crate::debug::breakpoints::Breakpoints;
use crate::debug::palette::{GREEN, RED};
use crate::debug::text::file_name;
use crate::script::RunningStep;
use egui::{Button, Frame, Label, RichText, Sense, Ui, vec2};

/// How many lines of source are shown on each side of the running step.
const CONTEXT: usize = 3;
/// How many lines of source are shown on each side of the running step when the user asks for more.
const WIDE_CONTEXT: usize = 200;
/// The most characters that are shown of a line of source.
const MAX_LINE_LENGTH: usize = 200;
/// The indentation for each level of a nested condition, in egui points.
const INDENT: f32 = 12.0;

#[derive(Clone, Debug, Default)]
pub(super) struct ScriptPane {
    /// The index of the step whose source is shown, or `None` for the innermost step.
    step: Option<usize>,
    shows_more: bool,
}

impl ScriptPane {
    /// Shows the running steps from the outermost inward, and the source of the one that the user clicked.
    pub fn show(&mut self, ui: &mut Ui, ai: &Ai, steps: &[RunningStep], breakpoints: &mut Breakpoints) {
        if steps.is_empty() {
            note(ui, "No order is running.");
        }
        let is_written = |nth: &usize| steps.get(*nth).is_some_and(|step| step.origin.is_some());
        let shown = self.step.filter(is_written).or_else(|| (0..steps.len()).rfind(is_written));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding = vec2(4.0, 1.0);
            ui.spacing_mut().item_spacing = vec2(3.0, 2.0);
            for (nth, step) in steps.iter().enumerate() {
                if ui.add(Button::new(RichText::new(&step.label).monospace()).selected(shown == Some(nth))).clicked() {
                    self.step = Some(nth).filter(|nth| nth + 1 < steps.len());
                }
            }
        });
        if let Some(origin) = shown.and_then(|nth| steps[nth].origin.as_ref()) {
            Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(3).inner_margin(5).show(ui, |ui| {
                self.source(ui, origin, ai.bestiary().source(origin.file()).unwrap_or_default(), breakpoints);
            });
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 15.0;
            for step in steps.iter().filter(|step| !step.state.is_empty() || !step.terms.is_empty()) {
                terms(ui, step);
            }
        });
    }

    /// Shows the source around a step. A click on a line sets a breakpoint there, or removes it.
    fn source(&mut self, ui: &mut Ui, origin: &Origin, text: &str, breakpoints: &mut Breakpoints) {
        let running = origin.line() as usize;
        let context = if self.shows_more { WIDE_CONTEXT } else { CONTEXT };
        let lines = (1_usize..).zip(text.lines()).skip(running.saturating_sub(context + 1));
        let lines: Vec<(usize, &str)> = lines.take_while(|(number, _)| *number <= running + context).collect();
        let indents = lines.iter().filter_map(|(_, line)| line.chars().position(|letter| !letter.is_whitespace()));
        let indent = indents.min().unwrap_or(0);
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.shows_more, RichText::new("more").small());
            let place = format!("{}:{running}. Click a line to pause there", file_name(origin));
            ui.add(Label::new(RichText::new(place).small()).truncate()).on_hover_text(origin.to_string());
        });
        for (number, line) in lines {
            let key = (origin.file().to_owned(), number as u32);
            let line = line.chars().skip(indent).take(MAX_LINE_LENGTH);
            let text = RichText::new(format!("{number:4} {}", String::from_iter(line))).monospace();
            let label = match number == running {
                true => Label::new(text.strong().background_color(ui.visuals().selection.bg_fill)).wrap(),
                false => Label::new(text.weak()).truncate().show_tooltip_when_elided(false),
            };
            let row = ui.add(label.sense(Sense::click()));
            if breakpoints.lines.contains(&key) {
                ui.painter().circle_filled(row.rect.left_top() + vec2(3.0, 6.5), 3.5, colour(RED));
            }
            if row.clicked() {
                toggle(&mut breakpoints.lines, key);
            }
        }
    }
}

/// Shows a step's state and the terms of its condition, with a green dot for a term that holds and a ring for one that
/// does not.
fn terms(ui: &mut Ui, step: &RunningStep) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(&step.label).monospace().weak());
        note(ui, &step.state);
    });
    for term in &step.terms {
        ui.horizontal(|ui| {
            ui.add_space(INDENT * (term.depth as f32 + 0.5));
            light(ui, GREEN, term.holds);
            let text = RichText::new(&term.text).monospace();
            ui.add(Label::new(if term.holds { text.color(colour(GREEN)) } else { text }).truncate());
            note(ui, &term.state);
        });
    }
}

/// Lists the breakpoints on source lines. A click removes one.
pub(super) fn line_breakpoints(ui: &mut Ui, breakpoints: &mut Breakpoints) {
    if !breakpoints.lines.is_empty() {
        heading(ui, "Breakpoints (click to remove one)");
    }
    breakpoints
        .lines
        .retain(|(file, line)| !ui.add(Button::new(format!("{file}:{line}")).frame(false).wrap()).clicked());
}
