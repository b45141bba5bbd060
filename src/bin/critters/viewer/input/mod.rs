//! Keys, clicks and cameras. Nothing here draws, so all of it is tested without a window.

pub mod building;
pub mod camera;
pub mod commander;
pub mod first_person_camera;
mod first_view;
pub mod gunner;
pub mod keys;
pub mod player_order;
pub mod pointer;

use glam::Vec2;
use keys::KeyCode;

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
    Middle,
}

/// An input event from the window. Positions are in points, which are pixels divided by the scale factor.
#[derive(Clone, Copy, Debug)]
pub enum InputEvent {
    KeyDown(KeyCode),
    /// A key that was pressed before the window got the focus. It counts as held, but triggers no action.
    KeyAlreadyDown(KeyCode),
    KeyUp(KeyCode),
    Moved(Vec2),
    /// Raw mouse movement, which is reported even when the pointer cannot move.
    Turned(Vec2),
    Pressed(Button),
    Released(Button),
    /// The mouse wheel turned by this many notches.
    Scrolled(f32),
    PointerLeft,
    FocusLost,
}
