//! The table of match statistics, shown when the match ends or the gunner dies.

use super::format;
use super::widgets::legend_entry;
use crate::viewer::art::Colour;
use crate::viewer::game::Game;
use egui::{Grid, RichText, Ui};

const MAX_TEAMS: usize = 8;

pub(super) fn show(ui: &mut Ui, game: &Game) {
    let arena = game.arena();
    let stats = &game.playback.timeline.snapshot().stats;
    let teams = || arena.scenario().teams().take(MAX_TEAMS);
    let has_deliveries = teams().any(|(team, _)| arena.deliveries(team) > 0);
    Grid::new("tally").spacing([18.0, 2.0]).show(ui, |ui| {
        ui.label(
            RichText::new(format::clock(game.playback.ended_at.unwrap_or(arena.ticks()), critters::Arena::TICK_RATE))
                .monospace()
                .weak(),
        );
        ui.weak("alive");
        ui.weak("lost");
        if has_deliveries {
            ui.weak("delivered");
        }
        ui.end_row();
        for (team, name) in teams() {
            ui.horizontal(|ui| legend_entry(ui, Colour::of(team), name));
            ui.label(arena.fighters().filter(|fighter| fighter.team() == team).count().to_string());
            ui.label(stats.losses.get(&team).unwrap_or(&0).to_string());
            if has_deliveries {
                ui.label(arena.deliveries(team).to_string());
            }
            ui.end_row();
        }
    });
    if let Some(accuracy) = stats.accuracy() {
        let percent = 100.0 * accuracy;
        let hits = stats.hits.min(stats.shots);
        ui.label(format!("The gunner's accuracy: {percent:.0}%, or {hits} of {} shots", stats.shots));
        ui.label(format!("Damage dealt: {:.0}. Kills: {}", stats.damage, stats.kills));
    }
}
