//! Hands each input to whichever side is being played.

use super::Game;
use crate::viewer::input::commander::{Commander, Field};
use crate::viewer::input::keys::{self, InputAction, KeyCode};
use crate::viewer::input::player_order::PlayerOrder;
use crate::viewer::input::{Button, Input};
use critters::Gun;
use glam::Vec2;

/// Points a second.
const PAN_SPEED: f32 = 900.0;
/// The factor for one notch of the wheel.
const ZOOM_STEP: f32 = 1.15;

impl Game {
    pub fn input(&mut self, input: Input) {
        let on_field = !self.hands.over_panel && self.dialog.is_none();
        let aims = self.aims();
        if !self.hands.shift {
            self.commander.release_shift();
        }
        match (input, &mut self.gunner) {
            (Input::KeyDown(key), _) => self.press_key(key),
            (Input::KeyUp(key), _) => self.hands.keys.retain(|held| *held != key),
            (Input::PointerLeft, _) => self.hands.pointer = None,
            (Input::FocusLost, gunner) => {
                gunner
                    .iter_mut()
                    .for_each(|gunner| [Gun::Weapon, Gun::Sidearm].into_iter().for_each(|gun| gunner.let_go(gun)));
                self.hands = Default::default();
            }
            (Input::Moved(to), _) => {
                if let Some(from) = self.hands.pointer.replace(to).filter(|_| self.hands.panning) {
                    self.camera.pan(from - to);
                }
            }
            (Input::Pressed(Button::Middle), _) => self.hands.panning = on_field,
            (Input::Released(Button::Middle), _) => self.hands.panning = false,
            (Input::Turned(counts), Some(gunner)) if aims => gunner.look(counts),
            (Input::Pressed(button), Some(gunner)) if aims => gunner.pull(gun(button)),
            (Input::Released(button), Some(gunner)) => gunner.let_go(gun(button)),
            (Input::Pressed(button), None) if on_field && let Some(poke) = self.debugger.poke.take() => {
                if let Some(at) = self.field().map(|field| field.ground()).filter(|_| button == Button::Left) {
                    self.attempt(|game| game.poke_at(poke, at));
                }
            }
            (Input::Pressed(button), None) if on_field => self.click(|commander, field| commander.press(button, field)),
            (Input::Released(button), None) => self.click(|commander, field| commander.release(button, field)),
            (Input::Scrolled(notches), None) if on_field => {
                let factor = ZOOM_STEP.powf(notches);
                self.hands.pointer.into_iter().for_each(|pointer| self.camera.zoom_at(pointer, factor));
            }
            _ => {}
        }
    }

    fn click(&mut self, click: impl FnOnce(&mut Commander, &Field) -> Option<(PlayerOrder, bool)>) {
        let mut commander = std::mem::take(&mut self.commander);
        let given = self.field().and_then(|field| click(&mut commander, &field));
        self.commander = commander;
        if let Some((order, queue)) = given {
            self.attempt(|game| game.give(order, queue));
        }
    }

    fn press_key(&mut self, key: KeyCode) {
        let repeated = self.hands.keys.contains(&key);
        self.hands.keys.extend(Some(key).filter(|_| !repeated));
        match (self.keys.action(key, self.side()), keys::digit(key)) {
            (Some(action @ (InputAction::Step | InputAction::Rewind)), _) => self.act(action),
            _ if repeated => {}
            (Some(action), _) => self.act(action),
            (None, Some(number)) if self.gunner.is_none() => self.use_group(number),
            _ => {}
        }
    }

    /// Selects a control group, or with Ctrl sets it. If it is the selection already, looks at it.
    pub fn use_group(&mut self, number: usize) {
        if self.hands.control {
            self.commander.store_group(number);
            self.say(format!("Group {number} set"));
        } else if self.commander.recall_group(number, self.hands.shift) {
            self.act(InputAction::Centre);
        }
    }

    /// Carries out the actions that last while their keys are down.
    pub(super) fn follow_keys(&mut self, seconds: f32) {
        let held = |action| self.hands.keys.iter().any(|key| self.keys.action(*key, self.side()) == Some(action));
        let axis = |less, more| f32::from(held(more)) - f32::from(held(less));
        let pan = Vec2::new(
            axis(InputAction::PanLeft, InputAction::PanRight),
            axis(InputAction::PanUp, InputAction::PanDown),
        );
        let walk =
            Vec2::new(axis(InputAction::Back, InputAction::Forward), axis(InputAction::Left, InputAction::Right));
        let turn = axis(InputAction::TurnLeft, InputAction::TurnRight);
        self.pan(pan, seconds);
        if !self.hands.shift {
            self.commander.release_shift();
        }
        if let Some(gunner) = &mut self.gunner {
            gunner.walk = if self.dialog.is_some() { Vec2::ZERO } else { walk };
            gunner.turn(turn * seconds);
        }
    }

    pub fn pan(&mut self, direction: Vec2, seconds: f32) {
        self.camera.pan(direction * PAN_SPEED * seconds);
    }
}

fn gun(button: Button) -> Gun {
    if button == Button::Left { Gun::Weapon } else { Gun::Sidearm }
}
