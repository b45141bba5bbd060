//! The bar along the top, and the timeline.

use super::format;
use super::widgets::{IconTextures, action_button, legend_entry};
use crate::viewer::art::icons::Icon;
use crate::viewer::art::{Colour, WARNING};
use crate::viewer::game::{Dialog, Game};
use crate::viewer::input::keys::InputAction;
use crate::viewer::playback::SPEEDS;
use egui::{Align, Button, Label, Layout, RichText, Slider, Ui};

/// The most teams whose counts the top bar shows.
const MAX_TEAMS: usize = 4;

pub fn top(ui: &mut Ui, game: &mut Game) {
    ui.horizontal(|ui| {
        let key_name = RichText::new(game.keys.name(InputAction::Menu)).small().weak();
        if ui.button(("Menu", key_name)).clicked() {
            game.dialog = Some(Dialog::Menu);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            action_button(ui, game, InputAction::Help, "Help", false);
            action_button(ui, game, InputAction::Debugger, "Debugger", game.debugger.open);
            if game.arena().scenario().gunner().is_some() {
                let other = if game.gunner.is_some() { "Commander" } else { "Gunner" };
                action_button(ui, game, InputAction::SwitchSide, other, false);
            }
            ui.add_space(6.0);
            ui.label(RichText::new(format::clock(game.arena().ticks())).monospace().size(13.0));
            ui.label(RichText::new(state(game)).color(WARNING));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| score(ui, game));
        });
    });
}

fn state(game: &Game) -> String {
    let playback = &game.playback;
    let timeline = &game.playback.timeline;
    let states = [
        playback.is_paused().then(|| "Paused".to_owned()),
        (timeline.now() < timeline.end()).then(|| "Replay".to_owned()),
        (playback.speed != 1.0).then(|| format!("{}×", playback.speed)),
        game.peer.as_ref().map(|_| "Two players".to_owned()),
        game.reveals().then(|| "Revealed".to_owned()),
    ];
    states.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn score(ui: &mut Ui, game: &Game) {
    let arena = game.arena();
    ui.set_clip_rect(ui.max_rect().expand2(egui::vec2(0.0, 4.0)));
    for (team, name) in arena.scenario().teams().take(MAX_TEAMS) {
        let alive = arena.fighters().filter(|fighter| fighter.team() == team).count();
        let you = if team == game.team() { " (you)" } else { "" };
        let delivered = Some(arena.deliveries(team)).filter(|count| *count > 0);
        let delivered = delivered.map_or(String::new(), |count| format!(", {count} delivered"));
        ui.add_space(8.0);
        legend_entry(ui, Colour::of(team), format!("{name}{you}  {alive}{delivered}"));
    }
    ui.add_space(12.0);
    ui.add(Label::new(RichText::new(arena.scenario().title()).weak()).truncate());
}

pub fn timeline(ui: &mut Ui, game: &mut Game, icons: &IconTextures) {
    ui.horizontal(|ui| {
        let play = if game.playback.is_paused() { Icon::Play } else { Icon::Pause };
        for (icon, action) in
            [(Icon::Rewind, InputAction::Rewind), (play, InputAction::Pause), (Icon::Step, InputAction::Step)]
        {
            let tip = format!("{} ({})", action.label(), game.keys.name(action));
            if ui.add(Button::image(icons.image(icon, 15.0))).on_hover_text(tip).clicked() {
                game.act(action);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            for (speed, name) in SPEEDS.into_iter().zip(["¼", "½", "1×", "2×", "4×", "8×"]).rev() {
                ui.selectable_value(&mut game.playback.speed, speed, name);
            }
            let mut tick = game.playback.playhead();
            let timeline = &game.playback.timeline;
            ui.add_space(8.0);
            ui.label(RichText::new(format!("{} / {}", format::clock(tick), format::clock(timeline.end()))).monospace());
            ui.add_space(8.0);
            ui.spacing_mut().slider_width = ui.available_width();
            let slider = Slider::new(&mut tick, timeline.start()..=timeline.end().max(timeline.start() + 1));
            if ui.add(slider.show_value(false).smart_aim(false).trailing_fill(true)).changed() {
                game.playback.seek(tick);
            }
        });
    });
}
