//! Everything around and over the map, in egui. Lengths are in points.

mod bars;
mod console;
mod debugger;
mod dialogs;
mod hud;
mod minimap;
mod theme;
mod widgets;
mod words;

use super::game::Game;
use egui::{Frame, Margin, Panel, Ui};
use theme::PANEL;

pub struct Panels {
    icons: widgets::Icons,
    minimap: minimap::Minimap,
    debugger: debugger::DebuggerPanel,
    dialogs: dialogs::Dialogs,
}

impl Panels {
    pub fn new(egui: &egui::Context) -> Self {
        theme::apply(egui);
        Self {
            icons: widgets::Icons::new(egui),
            minimap: minimap::Minimap::default(),
            debugger: debugger::DebuggerPanel::default(),
            dialogs: dialogs::Dialogs::default(),
        }
    }

    /// Lays the panels out, carries out what is clicked in them, and leaves the rest of the window to the map.
    pub fn show(&mut self, ui: &mut Ui, game: &mut Game) {
        let outlook = |game: &Game| (game.edition, game.arena().ticks(), game.side(), game.reveals());
        let before = outlook(game);
        let frame = Frame::new().fill(PANEL.into()).inner_margin(Margin::symmetric(10, 6));
        Panel::top("top").frame(frame).resizable(false).show(ui, |ui| bars::top(ui, game));

        if game.gunner.is_none() {
            let console = Panel::bottom("console").frame(frame).resizable(false).exact_size(console::HEIGHT);
            if game.debugger.open {
                let debugger = Panel::right("debugger").frame(frame).resizable(false).exact_size(debugger::WIDTH);
                debugger.show(ui, |ui| self.debugger.show(ui, game, &self.icons));
            }
            console.show(ui, |ui| console::show(ui, game, &self.icons, &mut self.minimap));

            Panel::bottom("timeline")
                .frame(frame)
                .resizable(false)
                .show(ui, |ui| bars::timeline(ui, game, &self.icons));
            let view = ui.available_rect_before_wrap();
            game.set_view([view.min, view.max].map(|corner| glam::vec2(corner.x, corner.y)));
        }
        hud::show(ui, game, ui.available_rect_before_wrap(), &self.icons, &mut self.minimap);
        self.dialogs.show(ui, game, &self.icons);
        // Or this frame would be drawn with what the player could see before the click.
        if outlook(game) != before {
            game.look_around();
        }
    }
}
