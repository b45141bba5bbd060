//! Everything around and over the map, in egui. Lengths are in points.

mod bars;
mod console;
mod debugger;
mod dialogs;
mod hud;
mod minimap;
mod widgets;
mod words;

use super::art::{Colour, GREY, WHITE};
use super::game::Game;
use critters::Scenario;
use egui::{Color32, FontId, Frame, Margin, Panel, TextStyle, Ui};

const PANEL: Colour = Colour::hex(0x171c23);
const WELL: Colour = Colour::hex(0x0e1217);
const BUTTON: Colour = Colour::hex(0x2a323d);
const ACCENT: Colour = Colour::hex(0x35688c);

pub struct Panels {
    icons: widgets::Icons,
    minimap: minimap::Minimap,
    /// The built-in scenarios, once the menu has been opened.
    scenarios: Option<Vec<Scenario>>,
    /// Which step of a script has its source shown, if not the innermost.
    step: Option<usize>,
}

impl Panels {
    pub fn new(egui: &egui::Context) -> Self {
        egui.set_theme(egui::Theme::Dark);
        egui.global_style_mut(|style| {
            style.animation_time = 0.0;
            style.interaction.selectable_labels = false;
            style.spacing.button_padding = egui::vec2(8.0, 3.0);
            style.spacing.scroll = egui::style::ScrollStyle::solid();
            style.spacing.item_spacing = egui::vec2(6.0, 4.0);
            style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
            style.text_styles.insert(TextStyle::Monospace, FontId::monospace(11.0));
            let visuals = &mut style.visuals;
            (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
                (PANEL.into(), PANEL.into(), WELL.into());
            (visuals.selection.bg_fill, visuals.selection.stroke.color) = (ACCENT.into(), Color32::WHITE);
            visuals.weak_text_color = Some(GREY.into());
            let widgets = &mut visuals.widgets;
            widgets.noninteractive.bg_stroke.color = BUTTON.into();
            for (widget, glow) in
                [(&mut widgets.noninteractive, 0.0), (&mut widgets.inactive, 0.0), (&mut widgets.hovered, 0.12)]
            {
                let fill = BUTTON.mixed(WHITE, glow).into();
                (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) =
                    (fill, fill, WHITE.mixed(GREY, 0.25).into());
            }
        });
        Self { icons: widgets::Icons::new(egui), minimap: minimap::Minimap::default(), scenarios: None, step: None }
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
                debugger.show(ui, |ui| self.debugger(ui, game));
            }
            console.show(ui, |ui| self.console(ui, game));

            Panel::bottom("timeline")
                .frame(frame)
                .resizable(false)
                .show(ui, |ui| bars::timeline(ui, game, &self.icons));
            let view = ui.available_rect_before_wrap();
            game.set_view([view.min, view.max].map(|corner| glam::vec2(corner.x, corner.y)));
        }
        self.hud(ui, game, ui.available_rect_before_wrap());
        self.dialog(ui, game);
        // Or this frame would be drawn with what the player could see before the click.
        if outlook(game) != before {
            game.look_around();
        }
    }
}
