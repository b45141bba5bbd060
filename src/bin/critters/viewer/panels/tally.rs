//! The tally of a match, for its end and for the gunner's death.

use super::widgets::key;
use super::words;
use crate::viewer::art::Colour;
use crate::viewer::game::Game;
use egui::{Grid, RichText, Ui};

const MAX_TEAMS: usize = 8;

pub(super) fn show(ui: &mut Ui, game: &Game) {
    let (arena, tally) = (game.arena(), &game.playback.timeline.moment().tally);
    let teams = || arena.scenario().teams().take(MAX_TEAMS);
    let has_deliveries = teams().any(|(team, _)| arena.deliveries(team) > 0);
    Grid::new("tally").spacing([18.0, 2.0]).show(ui, |ui| {
        ui.label(RichText::new(words::clock(game.playback.ended_at.unwrap_or(arena.ticks()))).monospace().weak());
        ["alive", "lost"].into_iter().chain(has_deliveries.then_some("delivered")).for_each(|it| _ = ui.weak(it));
        ui.end_row();
        for (team, name) in teams() {
            ui.horizontal(|ui| key(ui, Colour::of(team), name));
            ui.label(arena.fighters().filter(|fighter| fighter.team() == team).count().to_string());
            ui.label(tally.losses.get(&team).unwrap_or(&0).to_string());
            has_deliveries.then(|| ui.label(arena.deliveries(team).to_string()));
            ui.end_row();
        }
    });
    if let Some(accuracy) = tally.accuracy() {
        let (percent, hits) = (100.0 * accuracy, tally.hits.min(tally.shots));
        ui.label(format!("The gunner's accuracy: {percent:.0}%, or {hits} of {} shots", tally.shots));
        ui.label(format!("Damage dealt: {:.0}. Kills: {}", tally.damage, tally.kills));
    }
}
