//! The inspector: an egui panel that shows why a creature does what it does.

mod goals;
mod script;
mod widgets;

use super::breakpoints::Breakpoints;
use super::overlays::{Overlays, RANGES};
use super::palette::{RED, YELLOW};
use super::switches::SwitchLog;
use super::team_view::TeamView;
use crate::ai::Ai;
use crate::base::Id;
use crate::terrain::Terrain;
use egui::{Button, RichText, Ui};
use script::ScriptPane;
use widgets::{colour, heading, light, note, toggle};

/// The debugger's panel, for any game that has egui. It shows one creature's script, goals, abilities and changes of
/// goal, with the game's facts and signals. It remembers which overlays and breakpoints the user has chosen.
#[derive(Clone, Debug, Default)]
pub struct Inspector {
    /// The overlays that the user has switched on. Pass them to [`TeamView::overlay`].
    pub overlays: Overlays,
    /// The breakpoints that the user has set. The game should check them after each tick.
    pub breakpoints: Breakpoints,
    script: ScriptPane,
}

impl Inspector {
    /// Shows the panel for the creature `subject`, or for the directors if there is none. Give it a width of 300 points
    /// inside a scroll area. If the user clicked a change of goal, this returns its tick, for a game that can rewind.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: TeamView,
        terrain: &dyn Terrain,
        subject: Option<Id>,
        switches: &SwitchLog,
    ) -> Option<u32> {
        let ai = view.ai;
        let width = ui.available_width();
        let mut clicked = None;
        self.overlay_checkboxes(ui);
        ui.separator();
        let body = subject.and_then(|id| ai.body(id).ok());
        if let Some(body) = body {
            ui.label(RichText::new(ai.label(body.id)).size(16.0).color(colour(body.team.colour())));
            statuses(ui, ai, body.id);
        }
        let why = subject.and_then(|id| view.explain(id, terrain));
        match subject.zip(why.as_ref()) {
            Some((id, why)) => {
                let mut is_watched = self.breakpoints.goal_of == Some(id);
                if ui.checkbox(&mut is_watched, "Pause when its goal changes").changed() {
                    self.breakpoints.goal_of = is_watched.then_some(id);
                }
                heading(ui, &format!("Script · stance {:?}", why.stance));
                self.script.show(ui, ai, &why.script, &mut self.breakpoints);
                ui.set_max_width(width); // A long line of source may have stretched it.
                goals::goals(ui, ai, why);
                goals::abilities(ui, ai, why);
                clicked = goals::switches(ui, ai, switches.of(ai, id));
            }
            None if body.is_some() => note(ui, "Another team's goals are hidden."),
            None => {
                note(ui, "Choose a creature to see why it does what it does.");
                for director in ai.orders.directors.iter().filter(|_| view.team.is_none()) {
                    heading(ui, "Director");
                    let steps = ai.running_steps(Some(director), None, Some(terrain));
                    self.script.show(ui, ai, &steps, &mut self.breakpoints);
                }
            }
        }
        facts(ui, ai, subject.zip(why.as_ref().map(|why| why.suspicion)));
        self.signals(ui, ai, why.as_ref().map_or(&[], |why| &why.signals));
        script::line_breakpoints(ui, &mut self.breakpoints);
        clicked
    }

    fn overlay_checkboxes(&mut self, ui: &mut Ui) {
        let overlays = &mut self.overlays;
        egui::Grid::new("overlays").spacing([10.0, 2.0]).show(ui, |ui| {
            ui.checkbox(&mut overlays.samples, "Samples");
            ui.checkbox(&mut overlays.ranges, "Ranges");
            ui.checkbox(&mut overlays.enemies, "Known enemies");
            ui.end_row();
            ui.checkbox(&mut overlays.route, "Route");
            ui.checkbox(&mut overlays.query, "Query");
            ui.checkbox(&mut overlays.places, "Places");
            ui.end_row();
            ui.checkbox(&mut overlays.dangers, "Dangers");
        });
        ui.horizontal(|ui| {
            for (ring, name) in RANGES {
                light(ui, ring, overlays.ranges);
                ui.label(RichText::new(name).small().weak());
            }
        });
    }

    /// Lists every signal with its state. A click on one sets or clears a breakpoint. `pending` are the signals that
    /// the creature's group has yet to act on.
    fn signals(&mut self, ui: &mut Ui, ai: &Ai, pending: &[String]) {
        let names = ai.signal_names();
        if !names.is_empty() {
            heading(ui, "Signals (click to pause on one)");
        }
        for name in names {
            let is_pending = pending.iter().any(|each| each == name);
            let state = match ai.orders.names.signals.contains_key(name) {
                _ if is_pending => "raised, and it has yet to act on it",
                true => "raised earlier",
                false => "never raised",
            };
            ui.horizontal(|ui| {
                let has_breakpoint = self.breakpoints.signals.contains(name);
                light(ui, if has_breakpoint { RED } else { YELLOW }, has_breakpoint || is_pending);
                if ui.add(Button::new(name).frame(false).truncate()).clicked() {
                    toggle(&mut self.breakpoints.signals, name.to_owned());
                }
                note(ui, state);
            });
        }
    }
}

/// Lists a body's statuses, and the attackers whose turn it is to attack it.
fn statuses(ui: &mut Ui, ai: &Ai, id: Id) {
    for state in ai.statuses(id) {
        let time: String = state.seconds_left.map_or("until removed".to_owned(), |left| format!("{left:.1} s left"));
        let barrier: String = state.absorbs.map(|left| format!(", absorbs {left:.0} more")).unwrap_or_default();
        ui.horizontal(|ui| {
            ui.add(egui::Label::new(state.name).truncate());
            note(ui, &format!("{time}{barrier}"));
        });
    }
    let attackers: Vec<String> = ai.attackers(id).map(|attacker| ai.label(attacker)).collect();
    if !attackers.is_empty() {
        note(ui, &format!("It is the turn of {}", attackers.join(", ")));
    }
}

/// Lists the shared facts, and the own facts of the selected creature. `subject` is that creature with its level of
/// suspicion.
fn facts(ui: &mut Ui, ai: &Ai, subject: Option<(Id, f32)>) {
    let own = subject.into_iter().flat_map(|(id, _)| ai.facts(Some(id))).map(|(name, value)| (name, value, "its own"));
    let wary = subject.filter(|(id, _)| ai.body(*id).is_ok_and(|body| ai.world.species(body).def.suspicion_rise > 0.0));
    let suspicion = wary.map(|(_, level)| ("suspicion", (level * 100.0).round() / 100.0, "from 0 to 1"));
    let all = ai.facts(None).map(|(name, value)| (name, value, "shared")).chain(own).chain(suspicion);
    for (nth, (name, value, whose)) in all.enumerate() {
        if nth == 0 {
            heading(ui, "Facts");
        }
        ui.horizontal(|ui| {
            ui.add(egui::Label::new(format!("{name} = {value}")).truncate());
            note(ui, whose);
        });
    }
}
