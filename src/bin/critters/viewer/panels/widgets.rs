//! Small parts that several panels use.

use super::format::clock;
use super::theme::INSET_BACKGROUND;
use crate::viewer::art::Colour;
use crate::viewer::art::icons::{Icon, REACH};
use crate::viewer::game::Game;
use crate::viewer::input::keys::{InputAction, KeyBindings};
use crate::viewer::playback::SPEEDS;
use egui::{
    Align, Button, Color32, ColorImage, Image, Layout, Rect, Response, RichText, Sense, Slider, TextureHandle, Ui,
    Vec2, pos2,
};
use std::ops::RangeInclusive;

/// The width of one icon in the texture, in pixels.
const SIDE: usize = 40;

/// All icons in one egui texture.
pub struct IconTextures(TextureHandle);

impl IconTextures {
    pub fn new(egui: &egui::Context) -> Self {
        let covered =
            |distance: f32| Color32::from_white_alpha(((0.5 - distance * SIDE as f32 / REACH / 3.0) * 255.0) as u8);
        let sheet = ColorImage::new([SIDE * Icon::ALL.len(), SIDE], Icon::sheet(SIDE).map(covered).collect());
        Self(egui.load_texture("icons", sheet, egui::TextureOptions::LINEAR))
    }

    pub fn image(&self, icon: Icon, size: f32) -> Image<'static> {
        let [from, to] = [0.0, 1.0].map(|edge| (icon as usize as f32 + edge) / Icon::ALL.len() as f32);
        let image = Image::new((self.0.id(), Vec2::splat(size)));
        image.uv(Rect::from_min_max(pos2(from, 0.0), pos2(to, 1.0))).tint(icon.colour())
    }
}

/// Shows a button that triggers an action and names its key. It is left out if the action is disabled for two players.
pub fn action_button(ui: &mut Ui, game: &mut Game, action: InputAction, text: &str, selected: bool) {
    if game.peer.is_some() && action.is_for_one_player() {
        return;
    }
    let key = RichText::new(game.keys.name(action)).small().weak();
    if ui.add(Button::new((text, key)).selected(selected)).clicked() {
        game.act(action);
    }
}

/// Shows a bar that is `share` full, from 0 to 1.
pub fn bar(ui: &mut Ui, size: Vec2, share: f32, colour: Colour) {
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().rect_filled(rect, 2.0, INSET_BACKGROUND);
    ui.painter().rect_filled(rect.with_max_x(rect.lerp_inside(Vec2::splat(share.clamp(0.0, 1.0))).x), 2.0, colour);
}

/// Shows a coloured dot with a label that says what the colour means.
pub fn legend_entry(ui: &mut Ui, colour: Colour, text: impl Into<RichText>) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(8.0), Sense::hover());
    ui.painter().circle_filled(rect.center(), 4.0, colour);
    ui.label(text.into());
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(7.0);
    ui.label(RichText::new(text.to_uppercase()).small().weak().extra_letter_spacing(1.0));
}

/// The times that a timeline shows, in ticks.
pub struct TimelineTicks {
    pub now: u32,
    pub range: RangeInclusive<u32>,
    pub per_second: u32,
}

/// What the player did on a timeline, and where its slider is on screen.
pub struct TimelineResponse {
    pub action: Option<InputAction>,
    /// The tick to which the slider was moved.
    pub tick: Option<u32>,
    pub slider: Rect,
}

/// Shows a timeline: the buttons to rewind, pause and step, a slider, the clock and the choice of speed.
pub fn timeline_controls(
    ui: &mut Ui,
    icons: &IconTextures,
    keys: &KeyBindings,
    is_paused: bool,
    speed: &mut f32,
    ticks: TimelineTicks,
) -> TimelineResponse {
    let mut response = TimelineResponse { action: None, tick: None, slider: Rect::NOTHING };
    ui.horizontal(|ui| {
        let play = if is_paused { Icon::Play } else { Icon::Pause };
        for (icon, action) in
            [(Icon::Rewind, InputAction::Rewind), (play, InputAction::Pause), (Icon::Step, InputAction::Step)]
        {
            let tip = format!("{} ({})", action.label(), keys.name(action));
            if ui.add(Button::image(icons.image(icon, 15.0))).on_hover_text(tip).clicked() {
                response.action = Some(action);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            for (choice, name) in SPEEDS.into_iter().zip(["¼", "½", "1×", "2×", "4×", "8×"]).rev() {
                ui.selectable_value(speed, choice, name);
            }
            let (start, end) = ticks.range.into_inner();
            let mut tick: u32 = ticks.now;
            ui.add_space(8.0);
            ui.label(
                RichText::new(format!("{} / {}", clock(tick, ticks.per_second), clock(end, ticks.per_second)))
                    .monospace(),
            );
            ui.add_space(8.0);
            ui.spacing_mut().slider_width = ui.available_width();
            let slider = Slider::new(&mut tick, start..=end.max(start + 1));
            let slider: Response = ui.add(slider.show_value(false).smart_aim(false).trailing_fill(true));
            response.tick = slider.changed().then_some(tick);
            response.slider = slider.rect;
        });
    });
    response
}
