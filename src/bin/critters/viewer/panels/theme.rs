//! The colours and spacing of the panels.

use crate::viewer::art::{Colour, GREY, WHITE};
use egui::{Color32, FontId, Frame, Margin, TextStyle};

pub const PANEL: Colour = Colour::hex(0x171c23);
pub const INSET_BACKGROUND: Colour = Colour::hex(0x0e1217);
const BUTTON: Colour = Colour::hex(0x2a323d);
const ACCENT: Colour = Colour::hex(0x35688c);
/// The width of the debugger's panel, beside a match or a recording.
pub const DEBUGGER_WIDTH: f32 = 330.0;

/// The background and margins of the panels along the window's edges.
pub fn panel_frame() -> Frame {
    Frame::new().fill(PANEL.into()).inner_margin(Margin::symmetric(10, 6))
}

pub fn apply(egui: &egui::Context) {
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
        visuals.panel_fill = PANEL.into();
        visuals.window_fill = PANEL.into();
        visuals.extreme_bg_color = INSET_BACKGROUND.into();
        visuals.selection.bg_fill = ACCENT.into();
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.weak_text_color = Some(GREY.into());
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = BUTTON.into();
        for (widget, glow) in
            [(&mut widgets.noninteractive, 0.0), (&mut widgets.inactive, 0.0), (&mut widgets.hovered, 0.12)]
        {
            let fill = BUTTON.mixed(WHITE, glow).into();
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.fg_stroke.color = WHITE.mixed(GREY, 0.25).into();
        }
    });
}
