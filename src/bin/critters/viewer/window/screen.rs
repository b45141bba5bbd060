//! `Screen`: what a window shows, which is a match or a recording.

use crate::viewer::frame::DrawList;
use crate::viewer::game::Game;
use crate::viewer::input::InputEvent;
use crate::viewer::input::keys::KeyBindings;
use ggez::winit::keyboard::ModifiersState;
use glam::Vec2;
use serde_json::Value;

/// The state of the window that a screen may read.
pub struct WindowState<'a> {
    /// The window's size, in points.
    pub size: Vec2,
    /// The number of pixels in a point.
    pub scale: f32,
    pub modifiers: ModifiersState,
    pub egui: &'a egui::Context,
}

/// What a window shows and sends its input to: a match or a recording.
pub trait Screen {
    /// The key bindings, which the window labels from the player's keyboard layout.
    fn keys(&mut self) -> &mut KeyBindings;
    fn input(&mut self, input: InputEvent, window: &WindowState);
    /// Advances by some seconds of real time.
    fn update(&mut self, seconds: f32, window: &WindowState);
    /// Lays out one frame.
    fn show(&mut self, ui: &mut egui::Ui, window: &WindowState);
    /// Describes what is on screen, for `--status`.
    fn status(&mut self, window: &WindowState) -> Value;
    /// Shows a short message to the player.
    fn notify(&mut self, notice: String);
    /// Whether a screenshot has been asked for since the last call.
    fn wants_screenshot(&mut self) -> bool;

    /// What the graphics card is to draw under the panels, if anything.
    fn scene(&self) -> Option<(&Game, &DrawList)> {
        None
    }

    /// Whether the mouse turns a body, in which case the pointer is hidden.
    fn is_aiming(&self) -> bool {
        false
    }

    fn wants_quit(&self) -> bool {
        false
    }
}
