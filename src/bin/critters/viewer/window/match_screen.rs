//! A match in the window.

use super::screen::{Screen, WindowState};
use crate::viewer::frame::{self, DrawList};
use crate::viewer::game::Game;
use crate::viewer::input::InputEvent;
use crate::viewer::input::keys::KeyBindings;
use crate::viewer::panels::PanelState;
use crate::viewer::space::is_within;
use crate::viewer::status_file;
use glam::Vec2;
use serde_json::Value;

/// The map pans while the pointer is within this many points of the window's edge.
const EDGE: f32 = 3.0;

pub struct MatchScreen {
    game: Game,
    frame: DrawList,
    /// Whether `frame` shows the game as it is now.
    is_frame_fresh: bool,
    panels: PanelState,
}

impl MatchScreen {
    pub fn new(game: Game, egui: &egui::Context) -> Self {
        Self { game, frame: DrawList::default(), is_frame_fresh: false, panels: PanelState::new(egui) }
    }

    fn update_input_state(&mut self, WindowState { modifiers, egui, .. }: &WindowState) {
        let input_state = &mut self.game.input_state;
        input_state.shift = modifiers.shift_key();
        input_state.control = modifiers.control_key() || modifiers.super_key();
        input_state.alt = modifiers.alt_key();
        input_state.over_panel = input_state.pointer.is_some_and(|at| {
            let layer = egui.layer_id_at(at.to_array().into());
            !is_within(at, self.game.camera.view()) || layer.is_some_and(|layer| layer.order != egui::Order::Background)
        });
    }

    fn build_frame(&mut self, size: Vec2) {
        frame::build(&mut self.frame, &self.game, size);
        self.is_frame_fresh = true;
    }
}

impl Screen for MatchScreen {
    fn keys(&mut self) -> &mut KeyBindings {
        &mut self.game.keys
    }

    fn input(&mut self, input: InputEvent, window: &WindowState) {
        self.update_input_state(window);
        self.game.input(input);
    }

    fn update(&mut self, seconds: f32, window: &WindowState) {
        if self.game.gunner.is_none()
            && self.game.dialog.is_none()
            && let Some(at) = self.game.input_state.pointer
        {
            self.game.pan(Vec2::from(at.cmpge(window.size - EDGE)) - Vec2::from(at.cmplt(Vec2::splat(EDGE))), seconds);
        }
        self.update_input_state(window);
        self.game.update(seconds);
        self.is_frame_fresh = false;
    }

    fn show(&mut self, ui: &mut egui::Ui, window: &WindowState) {
        self.panels.show(ui, &mut self.game);
        self.build_frame(window.size);
        PanelState::draw_labels(ui, &self.frame.labels);
    }

    fn status(&mut self, window: &WindowState) -> Value {
        if !self.is_frame_fresh {
            self.build_frame(window.size);
        }
        status_file::of_match(&self.game, &self.frame, window.scale)
    }

    fn notify(&mut self, notice: String) {
        self.game.notify(notice);
    }

    fn wants_screenshot(&mut self) -> bool {
        std::mem::take(&mut self.game.wants_screenshot)
    }

    fn scene(&self) -> Option<(&Game, &DrawList)> {
        Some((&self.game, &self.frame))
    }

    fn is_aiming(&self) -> bool {
        self.game.is_aiming()
    }

    fn wants_quit(&self) -> bool {
        self.game.wants_quit
    }
}
