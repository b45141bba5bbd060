//! The library's inspector, with what only the viewer can do: revealing, more overlays, rewinding and poking.

use super::widgets::{action_button, heading, legend_entry};
use crate::viewer::frame::overlays::{BETTER, WORSE};
use crate::viewer::game::{Game, Poke};
use crate::viewer::input::keys::InputAction;
use critters::Command;
use egui::{Button, ComboBox, DragValue, RichText, ScrollArea, Ui, vec2};

const LIST_WIDTH: f32 = 150.0;

/// The debugger's panel, which remembers what is chosen in the lists of the poke tools.
#[derive(Default)]
pub struct DebuggerPanel {
    squad: String,
    signal: String,
    fact: String,
    value: f32,
}

impl DebuggerPanel {
    pub(super) fn show(&mut self, ui: &mut Ui, game: &mut Game) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            settings(ui, game);
            let mut inspector = std::mem::take(&mut game.debugger.inspector);
            let timeline = &game.playback.timeline;
            let subject = game.subject().map(|body| body.id);
            let clicked = inspector.show(ui, game.view(), game.arena().terrain(), subject, &timeline.switches);
            game.debugger.inspector = inspector;
            if game.peer.is_none() {
                if let Some(tick) = clicked {
                    game.playback.seek(tick);
                }
                self.pokes(ui, game);
            }
        });
    }

    /// Shows the buttons that change the running match, and carries out the one that is clicked.
    fn pokes(&mut self, ui: &mut Ui, game: &mut Game) {
        heading(ui, "Poke the match");
        ui.spacing_mut().button_padding = vec2(5.0, 2.0);
        let subject = game.subject().map(|body| body.id);
        let can_point = game.gunner.is_none();
        ui.horizontal(|ui| {
            let is_armed = [Poke::Move, Poke::Noise].map(|poke| game.debugger.poke == Some(poke));
            ui.add_enabled_ui(subject.is_some(), |ui| action_button(ui, game, InputAction::PokeKill, "Kill", false));
            ui.add_enabled_ui(can_point && subject.is_some(), |ui| {
                action_button(ui, game, InputAction::PokeMove, "Move", is_armed[0])
            });
            ui.add_enabled_ui(can_point, |ui| action_button(ui, game, InputAction::PokeNoise, "Noise", is_armed[1]));
        });
        let ai = game.arena().ai();
        let own_facts = Vec::from_iter(subject.into_iter().flat_map(|id| ai.facts(Some(id))).map(|(name, _)| name));
        let facts = ai.facts(None).map(|(name, _)| name).chain(own_facts.iter().copied());
        let squads = game.arena().scenario().squads().filter(|_| can_point);
        let spawns = row(ui, "Spawn", &mut self.squad, squads.collect(), |_| ());
        let raises = row(ui, "Raise", &mut self.signal, ai.signal_names().into_iter().collect(), |_| ());
        let sets = row(ui, "Set", &mut self.fact, facts.collect(), |ui| {
            _ = ui.add(DragValue::new(&mut self.value).speed(0.1))
        });
        let command = match subject.filter(|_| own_facts.contains(&&*self.fact)) {
            _ if raises => Some(Command::signal(&self.signal)),
            Some(id) if sets => Some(Command::set_own_fact(id, &self.fact, self.value)),
            _ => sets.then(|| Command::set_fact(&self.fact, self.value)),
        };
        if let Some(command) = command {
            game.attempt(|game| game.command(command));
        }
        if spawns {
            game.arm_poke(Poke::Spawn(self.squad.clone()));
        }
    }
}

/// Shows a button beside a list of names, or nothing if there are no names. Returns whether the button was clicked.
fn row(ui: &mut Ui, verb: &str, chosen: &mut String, names: Vec<&str>, more: impl FnOnce(&mut Ui)) -> bool {
    let Some(first) = names.first() else { return false };
    if !names.contains(&&**chosen) {
        *chosen = first.to_string();
    }
    let row = ui.horizontal(|ui| {
        let button = ui.add(Button::new(verb).min_size(vec2(56.0, 0.0)));
        ComboBox::from_id_salt(verb).selected_text(&*chosen).width(LIST_WIDTH).truncate().show_ui(ui, |ui| {
            for name in names.iter() {
                ui.selectable_value(chosen, name.to_string(), *name);
            }
        });
        more(ui);
        button.clicked()
    });
    row.inner
}

/// Shows the viewer's own settings for the debugger: revealing every team, the navmesh and the heat map.
fn settings(ui: &mut Ui, game: &mut Game) {
    ui.horizontal(|ui| {
        if game.peer.is_none() {
            action_button(ui, game, InputAction::Reveal, "Reveal all", game.debugger.reveal);
        }
        if game.gunner.is_some() {
            let pause = game.keys.name(InputAction::GunnerPause);
            let hint =
                if game.peer.is_none() { format!("Aim at a creature. {pause} frees the mouse") } else { String::new() };
            ui.label(RichText::new(hint).small().weak());
            return;
        }
        if game.cutaway.is_some() {
            ui.checkbox(&mut game.debugger.mesh, "Navmesh");
        }
        ui.checkbox(&mut game.debugger.heat, "Heat map");
    });
    if game.debugger.heat && game.gunner.is_none() {
        ui.horizontal(|ui| {
            for (colour, name) in [(BETTER, "better ground"), (WORSE, "worse")] {
                legend_entry(ui, colour, RichText::new(name).small().weak());
            }
        });
    }
}
