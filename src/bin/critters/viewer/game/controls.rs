//! Routes each input to the commander or the gunner, whichever is being played.

use super::{Game, InputState};
use crate::viewer::input::commander::CommanderInput;
use crate::viewer::input::keys::{self, HeldActions, InputAction, KeyCode};
use crate::viewer::input::player_order::PlayerOrder;
use crate::viewer::input::pointer::PointerContext;
use crate::viewer::input::{Button, InputEvent};
use critters::Gun;
use glam::Vec2;

/// How fast the keys and the window's edge pan the map, in points per second.
const PAN_SPEED: f32 = 900.0;
/// The zoom factor for one notch of the mouse wheel.
const ZOOM_STEP: f32 = 1.15;

impl Game {
    /// Handles one input event from the window.
    pub fn input(&mut self, input: InputEvent) {
        let is_on_map = !self.input_state.over_panel && self.dialog.is_none();
        let is_aiming = self.is_aiming();
        if !self.input_state.shift {
            self.commander.release_shift();
        }
        match (input, &mut self.gunner) {
            (InputEvent::KeyDown(key), _) => self.press_key(key),
            (InputEvent::KeyAlreadyDown(key), _) => self.hold_key(key),
            (InputEvent::KeyUp(key), _) => self.input_state.keys.retain(|held| *held != key),
            (InputEvent::PointerLeft, _) => self.input_state.pointer = None,
            (InputEvent::FocusLost, gunner) => {
                if let Some(gunner) = gunner {
                    gunner.release_trigger(Gun::Weapon);
                    gunner.release_trigger(Gun::Sidearm);
                }
                self.input_state = InputState::default();
            }
            (InputEvent::Moved(to), _) => {
                if let Some(from) = self.input_state.pointer.replace(to)
                    && self.input_state.panning
                {
                    self.camera.pan(from - to);
                }
            }
            (InputEvent::Pressed(Button::Middle), _) => self.input_state.panning = is_on_map,
            (InputEvent::Released(Button::Middle), _) => self.input_state.panning = false,
            (InputEvent::Turned(counts), Some(gunner)) if is_aiming => gunner.look(counts),
            (InputEvent::Pressed(button), Some(gunner)) if is_aiming => gunner.pull_trigger(gun(button)),
            (InputEvent::Released(button), Some(gunner)) => gunner.release_trigger(gun(button)),
            (InputEvent::Pressed(button), None) if is_on_map && let Some(poke) = self.debugger.poke.take() => {
                if button == Button::Left
                    && let Some(at) = self.pointer_context().map(|context| context.ground())
                {
                    self.attempt(|game| game.poke_at(poke, at));
                }
            }
            (InputEvent::Pressed(button), None) if is_on_map => {
                self.click(|commander, context| commander.press(button, context))
            }
            (InputEvent::Released(button), None) => self.click(|commander, context| commander.release(button, context)),
            (InputEvent::Scrolled(notches), None) if is_on_map => {
                let factor = ZOOM_STEP.powf(notches);
                if let Some(pointer) = self.input_state.pointer {
                    self.camera.zoom_at(pointer, factor);
                }
            }
            _ => {}
        }
    }

    /// Passes a press or release to the commander's input, and gives the order that results, if any.
    fn click(&mut self, click: impl FnOnce(&mut CommanderInput, &PointerContext) -> Option<(PlayerOrder, bool)>) {
        let mut commander = std::mem::take(&mut self.commander);
        let given = self.pointer_context().and_then(|context| click(&mut commander, &context));
        self.commander = commander;
        if let Some((order, queue)) = given {
            self.attempt(|game| game.give(order, queue));
        }
    }

    fn hold_key(&mut self, key: KeyCode) {
        if !self.input_state.keys.contains(&key) {
            self.input_state.keys.push(key);
        }
    }

    /// Whether a key press is part of a shortcut such as Ctrl+S or Alt+Tab, and so is not meant for an action. A modifier
    /// that the player has bound to an action is an ordinary key.
    fn is_shortcut(&self) -> bool {
        let is_bound_modifier =
            |key: &KeyCode| keys::is_shortcut_modifier(*key) && self.keys.action(*key, self.side()).is_some();
        (self.input_state.control || self.input_state.alt) && !self.input_state.keys.iter().any(is_bound_modifier)
    }

    fn press_key(&mut self, key: KeyCode) {
        let repeated: bool = self.input_state.keys.contains(&key);
        self.hold_key(key);
        let action: Option<InputAction> = if self.is_shortcut() { None } else { self.keys.action(key, self.side()) };
        match (action, keys::digit(key)) {
            (Some(action), _) if action.repeats() => self.act(action),
            _ if repeated => {}
            (Some(action), _) => self.act(action),
            (None, Some(number)) if self.gunner.is_none() && !self.input_state.alt => self.use_group(number),
            _ => {}
        }
    }

    /// Selects a control group, or sets it if Ctrl is held. If the group is already selected, centres the view on it.
    pub fn use_group(&mut self, number: usize) {
        if self.input_state.control {
            self.commander.store_group(number);
            self.notify(format!("Group {number} set"));
        } else if self.commander.recall_group(number, self.input_state.shift) {
            self.act(InputAction::Centre);
        }
    }

    /// Carries out the actions that last while their keys are down.
    pub(super) fn follow_keys(&mut self, seconds: f32) {
        let held: HeldActions = self.keys.held(&self.input_state.keys, self.side());
        self.pan(held.pan(), seconds);
        if !self.input_state.shift {
            self.commander.release_shift();
        }
        if let Some(gunner) = &mut self.gunner {
            let walk = Vec2::new(
                held.axis(InputAction::Back, InputAction::Forward),
                held.axis(InputAction::Left, InputAction::Right),
            );
            let can_move: bool = self.dialog.is_none();
            gunner.walk = if can_move { walk } else { Vec2::ZERO };
            gunner.holds_jump = can_move && held.contains(InputAction::Jump);
            gunner.holds_crouch = can_move && held.contains(InputAction::Crouch);
            gunner.turn(held.axis(InputAction::TurnLeft, InputAction::TurnRight) * seconds);
        }
    }

    /// Pans the map in a direction for some seconds.
    pub fn pan(&mut self, direction: Vec2, seconds: f32) {
        self.camera.pan(direction * PAN_SPEED * seconds);
    }
}

fn gun(button: Button) -> Gun {
    if button == Button::Left { Gun::Weapon } else { Gun::Sidearm }
}
