//! The modal dialogs, such as the menu, the help and the screen after the gunner's death.

use super::stats;
use super::theme::PANEL;
use super::widgets::{IconTextures, action_button, heading};
use crate::viewer::art::icons::Icon;
use crate::viewer::art::{DANGER, WARNING};
use crate::viewer::game::{Dialog, Game};
use crate::viewer::input::gunner::GunnerInput;
use crate::viewer::input::keys::{InputAction, PlayerSide};
use crate::viewer::playback::loading::{self, LoadedMatch};
use critters::Scenario;
use egui::{Button, Color32, Frame, Grid, Label, Modal, RichText, ScrollArea, Ui, vec2};
use std::net::SocketAddr;

const MENU_WIDTH: f32 = 640.0;
const JOIN_REQUEST_WIDTH: f32 = 380.0;
/// A dialog leaves this much of the window's height free.
const VERTICAL_MARGIN: f32 = 90.0;
/// The seconds for which a dialog that opens by itself ignores clicks, since the player may be clicking already.
const CLICK_DELAY: f64 = 1.0;

const COMMANDER_MOUSE: [(&str, &str); 10] = [
    ("Click, drag", "Select; with Shift, add"),
    ("Double-click", "Select the species"),
    ("Right-click", "Move, attack, fetch, escort"),
    ("Right-drag", "Form a line"),
    ("Shift + order", "Queue it"),
    ("Ctrl + digit", "Make a group"),
    ("Digit", "Select it; again, look at it"),
    ("Wheel", "Zoom"),
    ("Middle-drag", "Pan"),
    ("Window's edge", "Pan"),
];
const GUNNER_MOUSE: [(&str, &str); 3] = [("Mouse", "Look"), ("Left button", "Weapon"), ("Right button", "Sidearm")];
const GOALS: [(Icon, &str); 9] = [
    (Icon::Idle, "idle"),
    (Icon::Move, "move"),
    (Icon::Attack, "attack"),
    (Icon::Avoid, "avoid"),
    (Icon::GetItem, "get item"),
    (Icon::Face, "face"),
    (Icon::Ability, "use an ability"),
    (Icon::Orbit, "orbit"),
    (Icon::Other, "a game's own"),
];
const ITEMS: [(Icon, &str); 3] = [(Icon::Heal, "heals"), (Icon::Boost, "boosts"), (Icon::GetItem, "is carried")];

/// The state that the dialogs keep between frames.
#[derive(Default)]
pub struct DialogState {
    /// The built-in scenarios, once the menu has been opened.
    scenarios: Option<Vec<Scenario>>,
}

impl DialogState {
    pub(super) fn show(&mut self, ui: &Ui, game: &mut Game, icons: &IconTextures) {
        let Some(dialog) = game.dialog.clone() else { return };
        let frame = Frame::new().fill(PANEL.into()).corner_radius(8).inner_margin(18);
        let height = ui.ctx().content_rect().height() - VERTICAL_MARGIN;
        let has_died = matches!(dialog, Dialog::GunnerDied(_));
        let needs_answer: bool = has_died || matches!(dialog, Dialog::JoinRequest { .. });
        let shade =
            if has_died { Color32::from_rgba_unmultiplied(70, 0, 0, 150) } else { Color32::from_black_alpha(190) };
        let modal = Modal::new(egui::Id::new(std::mem::discriminant(&dialog))).frame(frame).backdrop_color(shade);
        let shown = modal.show(ui.ctx(), |ui| match dialog {
            Dialog::GunnerDied(time) => {
                _ = ui.add_enabled_ui(game.time > time + CLICK_DELAY, |ui| gunner_died(ui, game))
            }
            Dialog::PeerLost(why) => {
                ui.label(RichText::new(format!("{why}.")).size(18.0).color(WARNING));
                ui.label("The scripts take that side over.");
                ui.horizontal(|ui| {
                    action_button(ui, game, InputAction::Menu, "Play on", false);
                    action_button(ui, game, InputAction::SaveReplay, "Save a replay", false);
                });
            }
            Dialog::JoinRequest { from, since } => {
                ui.add_enabled_ui(game.time > since + CLICK_DELAY, |ui| join_request(ui, game, from));
            }
            Dialog::Menu => self.menu(ui, game, height),
            Dialog::Help => {
                ScrollArea::vertical()
                    .max_height(height)
                    .min_scrolled_height(height)
                    .show(ui, |ui| help(ui, game, icons));
            }
        });
        if shown.backdrop_response.clicked() && !needs_answer {
            game.dialog = None;
        }
    }

    fn menu(&mut self, ui: &mut Ui, game: &mut Game, height: f32) {
        ui.set_width(MENU_WIDTH);
        ui.label(RichText::new("Critters").size(26.0).strong());
        ui.horizontal(|ui| {
            action_button(ui, game, InputAction::Menu, "Resume", false);
            for action in
                [InputAction::Restart, InputAction::QuickSave, InputAction::QuickLoad, InputAction::SaveReplay]
            {
                action_button(ui, game, action, action.label(), false);
            }
            game.wants_quit |= ui.button("Quit").clicked();
        });
        if let Some(notice) = game.notice() {
            ui.colored_label(WARNING, notice);
        }
        if game.peer.is_some() {
            ui.weak("The match goes on meanwhile.");
            return;
        }
        heading(ui, "Scenarios");
        ScrollArea::vertical().max_height(height - VERTICAL_MARGIN).min_scrolled_height(height - VERTICAL_MARGIN).show(
            ui,
            |ui| {
                for scenario in self.scenarios.get_or_insert_with(loading::embedded).iter() {
                    ui.horizontal(|ui| {
                        if ui.add_sized(vec2(150.0, 30.0), Button::new(scenario.title()).truncate()).clicked() {
                            game.attempt(|game| {
                                LoadedMatch::scenario(scenario, game.arena().seed()).map(|loaded| game.open(loaded))
                            });
                        }
                        ui.add(Label::new(RichText::new(scenario.about()).size(12.0).weak()).wrap());
                    });
                }
            },
        );
    }
}

fn join_request(ui: &mut Ui, game: &mut Game, from: SocketAddr) {
    ui.set_width(JOIN_REQUEST_WIDTH);
    ui.label(RichText::new(format!("{} asks to join", from.ip())).size(18.0).color(WARNING));
    ui.label(
        "Nothing has been sent yet. If you accept, that machine gets the whole match: its map, species and scripts.",
    );
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        // Accepting has no key, so that a key meant for the game cannot let a stranger in.
        if ui.button("Accept").clicked() {
            game.answer_join_request(true);
        }
        action_button(ui, game, InputAction::Menu, "Refuse", false);
    });
}

fn gunner_died(ui: &mut Ui, game: &mut Game) {
    ui.label(RichText::new("You fell").size(34.0).color(DANGER));
    stats::show(ui, game);
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        let next = if GunnerInput::next_body(game.arena()).is_some() { "Be the next gunner" } else { "Look on" };
        action_button(ui, game, InputAction::Menu, next, false);
        action_button(ui, game, InputAction::SwitchSide, "Command", false);
        action_button(ui, game, InputAction::Restart, "Restart", false);
    });
}

fn help(ui: &mut Ui, game: &Game, icons: &IconTextures) {
    let bound = |side| {
        let actions = InputAction::ALL.iter().filter(move |action| action.side() == side);
        actions.map(|action| (game.keys.name(*action), action.label()))
    };
    let fixed = |rows: &'static [(&str, &str)]| rows.iter().map(|(input, what)| (input.to_string(), *what));
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 20.0;
        ui.vertical(|ui| table(ui, "Commander: mouse", fixed(&COMMANDER_MOUSE)));
        ui.vertical(|ui| table(ui, "Commander: keys", bound(Some(PlayerSide::Commander))));
        ui.vertical(|ui| table(ui, "Gunner", fixed(&GUNNER_MOUSE).chain(bound(Some(PlayerSide::Gunner)))));
        ui.vertical(|ui| table(ui, "Both", bound(None)));
    });
    for (title, legend) in [("Goals, shown over your own creatures only", &GOALS[..]), ("Items", &ITEMS)] {
        heading(ui, title);
        ui.horizontal(|ui| {
            for (icon, name) in legend {
                ui.add(icons.image(*icon, 20.0));
                ui.label(*name);
                ui.add_space(6.0);
            }
        });
    }
}

fn table(ui: &mut Ui, title: &str, rows: impl Iterator<Item = (String, &'static str)>) {
    heading(ui, title);
    Grid::new(title).spacing(vec2(8.0, 1.0)).min_col_width(0.0).show(ui, |ui| {
        for (input, what) in rows {
            ui.label(RichText::new(input).size(12.0).color(WARNING));
            ui.label(RichText::new(what).size(12.0));
            ui.end_row();
        }
    });
}
