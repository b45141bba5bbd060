//! Shows a recording in the window. `playhead` follows it through time, `map` draws it from above, and `panels` shows
//! the timeline and what a creature thought.

mod map;
mod panels;
mod playhead;

use super::input::InputEvent;
use super::input::camera::CommanderCamera;
use super::input::keys::{InputAction, KeyBindings, KeyCode, PlayerSide};
use super::panels::theme;
use super::panels::widgets::IconTextures;
use super::playback::{REWIND_SECONDS, faster, slower};
use super::window::{Screen, WindowState};
use crate::floor_plan::recorded_corners;
use critters::recording::RecordedBody;
use critters::{Id, Recording};
use egui::{Panel, Ui};
use glam::Vec2;
use playhead::Playhead;
use serde_json::{Value, json};

/// How fast a held key pans the map, in points a second.
const PAN_SPEED: f32 = 700.0;

/// The screen that plays a recording of any game, and shows what its creatures thought.
pub struct RecordingScreen {
    playhead: Playhead,
    /// The corners of the recorded ground.
    corners: [Vec2; 2],
    /// The camera, once the size of the view is known.
    camera: Option<CommanderCamera>,
    /// The heights of the recorded floors, lowest first.
    storeys: Vec<f32>,
    /// The index in `storeys` of the highest floor that is shown.
    storey: usize,
    selected: Option<Id>,
    keys: KeyBindings,
    /// The keys that are down.
    held: Vec<KeyCode>,
    icons: IconTextures,
    notice: String,
    wants_screenshot: bool,
}

impl RecordingScreen {
    pub fn new(recording: Recording, keys: KeyBindings, is_paused: bool, egui: &egui::Context) -> Self {
        theme::apply(egui);
        let mut storeys: Vec<f32> = recording.ground(0).iter().filter_map(|patch| patch.corner().height()).collect();
        storeys.dedup();
        Self {
            corners: recorded_corners(&recording),
            camera: None,
            storey: storeys.len().saturating_sub(1),
            storeys,
            selected: None,
            keys,
            held: Vec::new(),
            icons: IconTextures::new(egui),
            notice: if recording.is_cut_short() { "The file is cut short, and ends early" } else { "" }.to_owned(),
            wants_screenshot: false,
            playhead: Playhead::new(recording, is_paused),
        }
    }

    fn press_key(&mut self, key: KeyCode) {
        let is_repeat: bool = self.held.contains(&key);
        if !is_repeat {
            self.held.push(key);
        }
        if let Some(action) = self.keys.action(key, PlayerSide::Commander)
            && (!is_repeat || action.repeats())
        {
            self.act(action);
        }
    }

    fn act(&mut self, action: InputAction) {
        let playhead: &mut Playhead = &mut self.playhead;

        let subject: Option<Vec2> =
            playhead.bodies().find(|(body, _)| Some(body.id) == self.selected).map(|(_, at)| at);
        match (action, &mut self.camera) {
            (InputAction::Pause, _) => playhead.toggle_pause(),
            (InputAction::Step, _) => playhead.seek(playhead.time().floor() + 1.0),
            (InputAction::Rewind, _) => {
                playhead.seek(playhead.time() - f64::from(REWIND_SECONDS) * playhead.tick_rate())
            }
            (InputAction::Restart | InputAction::PlayReplay, _) => playhead.seek(0.0),
            (InputAction::Slower, _) => playhead.speed = slower(playhead.speed),
            (InputAction::Faster, _) => playhead.speed = faster(playhead.speed),
            (InputAction::FloorUp, _) => self.storey = (self.storey + 1).min(self.storeys.len().saturating_sub(1)),
            (InputAction::FloorDown, _) => self.storey = self.storey.saturating_sub(1),
            (InputAction::WholeMap, Some(camera)) => camera.show_whole_map(),
            (InputAction::Centre, Some(camera)) if let Some(at) = subject => camera.look_at(at),
            (InputAction::Menu, _) => self.selected = None,
            (InputAction::Screenshot, _) => self.wants_screenshot = true,
            _ => {}
        }
    }

    /// A short name for a body to show to people, such as `wolf 3`.
    fn label(&self, id: Id) -> String {
        let species = self.playhead.body(id).map(|body| &self.playhead.recording[body.species]);
        species.map_or_else(|| format!("{id:#}"), |species| format!("{species} {id:#}"))
    }
}

impl Screen for RecordingScreen {
    fn keys(&mut self) -> &mut KeyBindings {
        &mut self.keys
    }

    fn input(&mut self, input: InputEvent, _: &WindowState) {
        match input {
            InputEvent::KeyDown(key) => self.press_key(key),
            InputEvent::KeyUp(key) => self.held.retain(|held| *held != key),
            InputEvent::FocusLost => self.held.clear(),
            _ => {}
        }
    }

    fn update(&mut self, seconds: f32, _: &WindowState) {
        self.playhead.advance(seconds);
        let pan: Vec2 = self.keys.held(&self.held, PlayerSide::Commander).pan();
        if let Some(camera) = &mut self.camera {
            camera.pan(pan * PAN_SPEED * seconds);
        }
    }

    fn show(&mut self, ui: &mut Ui, _: &WindowState) {
        let frame = theme::panel_frame();
        Panel::top("top").frame(frame).resizable(false).show(ui, |ui| self.top_bar(ui));
        Panel::bottom("timeline").frame(frame).resizable(false).show(ui, |ui| self.timeline(ui));
        Panel::right("debugger")
            .frame(frame)
            .resizable(false)
            .exact_size(theme::DEBUGGER_WIDTH)
            .show(ui, |ui| self.side_panel(ui));
        self.map(ui);
    }

    fn status(&mut self, window: &WindowState) -> Value {
        let playhead: &Playhead = &self.playhead;
        let recording: &Recording = &playhead.recording;
        let camera: CommanderCamera =
            self.camera.unwrap_or(CommanderCamera::new(self.corners, self.corners, Vec2::ZERO));
        let creature = |(body, at): (&RecordedBody, Vec2)| {
            json!({
                "id": body.id.to_bits(),
                "squad": &recording[body.squad],
                "at": at,
                "height": body.at.location().height(),
                "health": body.health(),
                "selected": self.selected == Some(body.id),
                "icon": playhead.goal(body),
            })
        };
        let thought = self.selected.and_then(|id| playhead.thought(id));
        let goals = thought.iter().flat_map(|it| &it.goals).map(|goal| json!([&recording[goal.kind], goal.score]));
        let lines = thought.iter().flat_map(|it| &it.steps).filter_map(|step| Some(recording.line(step.line?)));
        json!({
            "tick": playhead.time() as u32,
            "end": recording.times().end(),
            "paused": playhead.is_paused,
            "storey": self.storey,
            "origin": camera.on_screen(Vec2::ZERO) * window.scale,
            "cell": camera.zoom() * window.scale,
            "view": camera.view().map(|corner| corner * window.scale),
            "notice": self.notice,
            "creatures": Vec::from_iter(playhead.bodies().map(creature)),
            "scores": Vec::from_iter(goals),
            "lines": Vec::from_iter(lines),
        })
    }

    fn notify(&mut self, notice: String) {
        self.notice = notice;
    }

    fn wants_screenshot(&mut self) -> bool {
        std::mem::take(&mut self.wants_screenshot)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_key_pauses_once_but_steps_again_and_again() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/siege_v1.recording");
        let recording = Recording::load(path).unwrap();
        let mut screen = RecordingScreen::new(recording, KeyBindings::standard(), false, &egui::Context::default());
        let start = screen.playhead.time();
        screen.press_key(KeyCode::Space);
        screen.press_key(KeyCode::Space);
        assert!(screen.playhead.is_paused);
        screen.press_key(KeyCode::Period);
        screen.press_key(KeyCode::Period);
        assert_eq!(screen.playhead.time(), start + 2.0);
    }
}
