//! "Why did it do that?": one creature's goals, switches and script, and the switches of the overlays.

use super::theme::{ACCENT, WELL};
use super::widgets::{Icons, action_button, bar, heading, key};
use super::words;
use crate::viewer::art::icons::Icon;
use crate::viewer::art::{Colour, GREY};
use crate::viewer::frame::overlays;
use crate::viewer::game::Game;
use crate::viewer::input::keys::InputAction;
use critters::{Explanation, Id, Origin, ScoredGoal};
use egui::{Align, AtomExt, Button, CollapsingHeader, Frame, Label, Layout, RichText, ScrollArea, Ui, vec2};

pub const WIDTH: f32 = 330.0;
/// Further goals are folded away, so that the switches stay in view.
const GOALS_SHOWN: usize = 5;
const SWITCHES_SHOWN: usize = 6;
/// Lines of source on either side of the running step, and the most letters of each.
const CONTEXT: usize = 3;
const MAX_LINE_LENGTH: usize = 200;
/// A bar is half full at this score, so that both reactions and orders can be read from it.
const HALF_SCORE: f32 = 1.0;

#[derive(Default)]
pub struct DebuggerPanel {
    /// Which step of a script has its source shown, if not the innermost.
    step: Option<usize>,
}

impl DebuggerPanel {
    pub(super) fn show(&mut self, ui: &mut Ui, game: &mut Game, icons: &Icons) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            switches(ui, game);
            ui.separator();
            let Some(&subject) = game.subject() else {
                ui.label(RichText::new("Click a creature to see why it does what it does.").weak());
                return;
            };
            ui.label(RichText::new(words::name(game.arena(), subject.id)).size(16.0).color(Colour::of(subject.team)));
            let Some(why) = game.explain(subject.id) else {
                return action_button(ui, game, InputAction::Reveal, "Reveal its team's goals", false);
            };
            ui.checkbox(&mut game.debugger.pause_on_switch, "Pause when its goal changes");
            let width = ui.available_width();
            self.script(ui, game, &why);
            ui.set_max_width(width); // A long line of source may have stretched it.
            goals(ui, game, icons, &why);
            abilities(ui, game, &why);
            history(ui, game, icons, subject.id);
        });
    }

    /// The steps under way, from the outermost in. A click on one shows its source.
    fn script(&mut self, ui: &mut Ui, game: &Game, why: &Explanation) {
        heading(ui, &format!("Script · stance {:?}", why.stance));
        if why.script.is_empty() {
            ui.label(RichText::new("No order is running.").weak());
        }
        let written = |nth: &usize| why.script.get(*nth).is_some_and(|step| step.origin.is_some());
        let shown = self.step.filter(written).or_else(|| (0..why.script.len()).rfind(written));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding = vec2(4.0, 1.0);
            ui.spacing_mut().item_spacing = vec2(3.0, 2.0);
            for (nth, step) in why.script.iter().enumerate() {
                let button = Button::new(RichText::new(&step.label).monospace()).selected(shown == Some(nth));
                if ui.add(button).clicked() {
                    self.step = Some(nth).filter(|nth| nth + 1 < why.script.len());
                }
            }
        });
        if let Some(origin) = shown.and_then(|nth| why.script[nth].origin.as_ref()) {
            source(ui, origin, game.arena().scenario().source(origin.file()).unwrap_or_default());
        }
    }
}

fn goals(ui: &mut Ui, game: &Game, icons: &Icons, why: &Explanation) {
    heading(ui, "Goals");
    if why.goals.is_empty() {
        ui.label(RichText::new("None. It stands still, and watches.").weak());
    }
    let (shown, rest): (Vec<_>, Vec<_>) =
        why.goals.iter().enumerate().partition(|(nth, goal)| *nth < GOALS_SHOWN || goal.is_top);
    shown.iter().for_each(|(_, goal)| goal_row(ui, game, icons, goal));
    if !rest.is_empty() {
        let more = CollapsingHeader::new(format!("{} more, scoring less", rest.len())).id_salt("more goals");
        more.show_unindented(ui, |ui| rest.iter().for_each(|(_, goal)| goal_row(ui, game, icons, goal)));
    }
}

fn goal_row(ui: &mut Ui, game: &Game, icons: &Icons, goal: &ScoredGoal) {
    let icon = Icon::of_goal(&goal.kind);
    let fill = if goal.is_top { ACCENT.faded(0.35) } else { ACCENT.faded(0.0) };
    Frame::new().fill(fill.into()).corner_radius(3).inner_margin(3).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.horizontal(|ui| {
            ui.add(icons.image(icon, 16.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.monospace(format!("{:>6}", words::number(goal.score)));
                bar(ui, vec2(84.0, 8.0), goal.score / (goal.score + HALF_SCORE), icon.colour());
                let name = Label::new(words::goal(game.arena(), goal)).truncate();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
            });
        });
        let terms: Vec<_> =
            goal.terms.iter().map(|(name, factor)| format!("{name}\u{a0}{}", words::number(*factor))).collect();
        ui.label(RichText::new(format!("{}:  {}", words::source(goal.source), terms.join(" × "))).small().weak());
    });
}

fn abilities(ui: &mut Ui, game: &Game, why: &Explanation) {
    if !why.abilities.is_empty() {
        heading(ui, "Abilities");
    }
    for ability in &why.abilities {
        let target = ability.target.map(|id| words::name(game.arena(), id)).unwrap_or_default();
        let verdict = ability.score.map_or_else(str::to_owned, |score| format!("{} on {target}", words::number(score)));
        ui.horizontal(|ui| {
            ui.add(Label::new(&ability.name).truncate());
            ui.add(Label::new(RichText::new(verdict).size(12.0).weak()).truncate());
        });
    }
}

/// A click on a switch rewinds to it.
fn history(ui: &mut Ui, game: &mut Game, icons: &Icons, id: Id) {
    heading(ui, "Switches (click to go back to one)");
    let mut chosen = None;
    for switch in game.playback.timeline.switches(id).take(SWITCHES_SHOWN) {
        let target = switch.target.map_or(String::new(), |id| format!(" {}", words::name(game.arena(), id)));
        let text = format!("{}{target}: {}", switch.to, words::reason(switch.reason, &switch.from));
        let time = RichText::new(words::clock(switch.tick)).monospace().weak();
        let row =
            (time, icons.image(Icon::of_goal(&switch.to), 14.0), RichText::new(&text).size(12.0).atom_shrink(true));
        if ui.add(Button::new(row).frame(false).truncate()).on_hover_text(&text).clicked() {
            chosen = Some(switch.tick);
        }
    }
    chosen.into_iter().for_each(|tick| game.playback.seek(tick));
}

fn source(ui: &mut Ui, origin: &Origin, text: &str) {
    let running = origin.line() as usize;
    let lines = (1_usize..).zip(text.lines()).skip(running.saturating_sub(CONTEXT + 1));
    let lines: Vec<_> = lines.take_while(|(number, _)| *number <= running + CONTEXT).collect();
    let indents = lines.iter().filter_map(|(_, line)| line.chars().position(|letter| !letter.is_whitespace()));
    let indent = indents.min().unwrap_or(0);
    Frame::new().fill(WELL.into()).corner_radius(3).inner_margin(5).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 1.0;
        let file = origin.file().rsplit(['/', '\\']).next().unwrap_or_default();
        ui.label(RichText::new(format!("{file}:{running}:{}", origin.column())).small())
            .on_hover_text(origin.to_string());
        for (number, line) in lines {
            let line: String = line.chars().skip(indent).take(MAX_LINE_LENGTH).collect();
            let text = RichText::new(format!("{number:3} {line}")).monospace();
            ui.add(match number == running {
                true => Label::new(text.strong().background_color(ACCENT.faded(0.6))).wrap(),
                false => Label::new(text.color(GREY)).truncate(),
            });
        }
    });
}

fn switches(ui: &mut Ui, game: &mut Game) {
    let (is_level, it) = (game.cutaway.is_some(), &mut game.debugger);
    egui::Grid::new("overlays").spacing(vec2(10.0, 2.0)).show(ui, |ui| {
        ui.checkbox(&mut it.samples, "Samples");
        ui.checkbox(&mut it.heat, "Heat map");
        ui.checkbox(&mut it.rings, "Ranges");
        ui.end_row();
        ui.checkbox(&mut it.route, "Route");
        ui.checkbox(&mut it.memory, "Known enemies");
        ui.checkbox(&mut it.reveal, "Reveal all");
        if is_level {
            ui.end_row();
            ui.checkbox(&mut it.mesh, "Navmesh");
        }
    });
    let ranges = [
        (overlays::SIGHT, "sight"),
        (overlays::GIVE_UP, "give up"),
        (overlays::BEST_RANGE, "best range"),
        (overlays::LEASH, "leash"),
    ];
    let ground = [
        (it.samples, overlays::KEPT, "kept"),
        (it.samples, overlays::REJECTED, "rejected"),
        (it.heat, overlays::BETTER, "better ground"),
        (it.heat, overlays::WORSE, "worse"),
    ];
    for row in [ranges.map(|(colour, name)| (it.rings, colour, name)), ground] {
        ui.horizontal(|ui| {
            for (on, colour, name) in row {
                key(ui, colour.faded(if on { 1.0 } else { 0.15 }), RichText::new(name).small().weak());
            }
        });
    }
}
