//! Everything around and over the map, in egui. Lengths are in points.

mod bars;
mod console;
mod debugger;
mod dialogs;
pub mod format;
mod hud;
mod minimap;
mod stats;
pub mod theme;
pub mod widgets;

use super::art::{INK, WHITE};
use super::frame::MapLabel;
use super::game::Game;
use egui::{Align2, FontId, Panel, Ui};

/// The state that the egui panels keep between frames.
pub struct PanelState {
    icons: widgets::IconTextures,
    minimap: minimap::Minimap,
    debugger: debugger::DebuggerPanel,
    dialogs: dialogs::DialogState,
}

impl PanelState {
    pub fn new(egui: &egui::Context) -> Self {
        theme::apply(egui);
        Self {
            icons: widgets::IconTextures::new(egui),
            minimap: minimap::Minimap::default(),
            debugger: debugger::DebuggerPanel::default(),
            dialogs: dialogs::DialogState::default(),
        }
    }

    /// Lays the panels out, carries out what is clicked in them, and leaves the rest of the window to the map.
    pub fn show(&mut self, ui: &mut Ui, game: &mut Game) {
        let view_key = |game: &Game| (game.map_version, game.arena().ticks(), game.side(), game.reveals());
        let before = view_key(game);
        let frame = theme::panel_frame();
        Panel::top("top").frame(frame).resizable(false).show(ui, |ui| bars::top(ui, game));

        if game.debugger.open {
            let debugger = Panel::right("debugger").frame(frame).resizable(false).exact_size(theme::DEBUGGER_WIDTH);
            debugger.show(ui, |ui| self.debugger.show(ui, game));
        }
        if game.gunner.is_none() {
            let console = Panel::bottom("console").frame(frame).resizable(false).exact_size(console::HEIGHT);
            console.show(ui, |ui| console::show(ui, game, &self.icons, &mut self.minimap));
            if game.peer.is_none() {
                let timeline = Panel::bottom("timeline").frame(frame).resizable(false);
                timeline.show(ui, |ui| bars::timeline(ui, game, &self.icons));
            }
            let view = ui.available_rect_before_wrap();
            game.set_view([view.min, view.max].map(|corner| glam::vec2(corner.x, corner.y)));
        }
        hud::show(ui, game, ui.available_rect_before_wrap(), &self.icons, &mut self.minimap);
        self.dialogs.show(ui, game, &self.icons);
        // A click may have changed what the player is allowed to see, and this frame must already respect that.
        if view_key(game) != before {
            game.update_visibility();
        }
    }

    /// Draws a frame's labels in the part of the window that the panels leave free.
    pub fn draw_labels(ui: &Ui, labels: &[MapLabel]) {
        const MAX_LABELS: usize = 200;
        const BUBBLE_WIDTH: f32 = 220.0;
        let painter = ui.painter_at(ui.available_rect_before_wrap());
        for MapLabel { words, at, colour, is_spoken } in labels.iter().take(MAX_LABELS) {
            let (size, ink, paper) =
                if *is_spoken { (13.0, INK, colour.mixed(WHITE, 0.7)) } else { (11.0, *colour, INK.faded(0.6)) };
            let lines = painter.layout(words.clone(), FontId::proportional(size), ink.into(), BUBBLE_WIDTH);
            let rect = Align2::CENTER_BOTTOM.anchor_size(at.to_array().into(), lines.size());
            painter.rect_filled(rect.expand2(if *is_spoken { [6.0, 3.0] } else { [2.0, 0.0] }.into()), 5.0, paper);
            painter.galley(rect.min, lines, ink.into());
        }
    }
}
