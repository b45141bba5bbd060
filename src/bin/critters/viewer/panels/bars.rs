//! The bar along the top, and the timeline.

use super::format;
use super::widgets::{IconTextures, TimelineTicks, action_button, legend_entry, timeline_controls};
use crate::viewer::art::{Colour, WARNING};
use crate::viewer::game::{Dialog, Game};
use crate::viewer::input::keys::InputAction;
use critters::Arena;
use egui::{Align, Label, Layout, RichText, Ui};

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
            ui.label(RichText::new(format::clock(game.arena().ticks(), Arena::TICK_RATE)).monospace().size(13.0));
            ui.label(RichText::new(state(game)).color(WARNING));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| score(ui, game));
        });
    });
}

/// The words beside the clock, such as "Paused" or "Replay".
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

/// Shows each team's living bodies and deliveries, and then the scenario's title.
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
    let playback = &mut game.playback;
    let ticks = TimelineTicks {
        now: playback.playhead(),
        range: playback.timeline.start()..=playback.timeline.end(),
        per_second: Arena::TICK_RATE,
    };
    let response = timeline_controls(ui, icons, &game.keys, playback.is_paused(), &mut playback.speed, ticks);
    if let Some(tick) = response.tick {
        playback.seek(tick);
    }
    if let Some(action) = response.action {
        game.act(action);
    }
}
