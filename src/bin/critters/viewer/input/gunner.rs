//! The gunner's input: turns keys and mouse movement into the controls of one body, in first person.

use super::first_person_camera::FirstPersonCamera;
use super::first_view;
use crate::viewer::drawn_body::DrawnBody;
use crate::viewer::playback::timeline::RewindableMatch;
use critters::{Arena, Command, Controls, Error, Fighter, Gun, Id, Team};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// The radians turned for each count of mouse movement.
const MOUSE_TURN: f32 = 0.0025;
/// The radians turned per second while a turn key is held.
const KEY_TURN: f32 = 2.4;
/// The steepest angle at which the gunner can look up or down, in radians.
const MAX_PITCH: f32 = 1.45;
/// The pitch with which the view starts, in radians: a little below level.
const RESTING_PITCH: f32 = -0.06;
/// The camera is this share of the body's radius behind the eyes, so that more of what is at its feet shows.
const SET_BACK: f32 = 0.8;
/// The height of the camera above the floor after the gunner has died.
const DEAD_EYE_HEIGHT: f32 = 0.3;

/// The first-person controls and view direction of the body that the player steers.
pub struct GunnerInput {
    pub id: Id,
    pub team: Team,
    /// The gunner's body as it was last drawn.
    pub body: Option<DrawnBody>,
    pub is_alive: bool,
    /// The walking input: x is forward and y is to the right.
    pub walk: Vec2,
    pub holds_jump: bool,
    pub holds_crouch: bool,
    /// Whether the key to jump has been pressed since the last tick.
    has_pressed_jump: bool,
    yaw: f32,
    pitch: f32,
    /// The gun whose trigger is held down.
    held: Option<Gun>,
    /// A pull of the trigger that no tick has seen yet.
    pulled: Option<Gun>,
    /// The ability whose key has been pressed since the last tick.
    ability: Option<u8>,
    /// The controls last sent to the arena, and the tick that follows them. On that tick, the same controls are not
    /// sent again.
    sent: Option<(Controls, u32)>,
}

impl GunnerInput {
    /// The first living member of the scenario's gunner squad, which is the body that the player would take over.
    pub fn next_body(arena: &Arena) -> Option<&Fighter> {
        arena.fighter(*arena.ai().squad(arena.scenario().gunner()?).first()?)
    }

    /// Takes over the [next body](Self::next_body), looking at an enemy or else into open space.
    pub fn take_over(arena: &Arena) -> Option<Self> {
        let me: &Fighter = Self::next_body(arena)?;
        Some(Self {
            id: me.id(),
            team: me.team(),
            body: None,
            is_alive: true,
            walk: Vec2::ZERO,
            holds_jump: false,
            holds_crouch: false,
            has_pressed_jump: false,
            yaw: first_view::yaw(arena, me),
            pitch: RESTING_PITCH,
            held: None,
            pulled: None,
            ability: None,
            sent: None,
        })
    }

    pub fn facing(&self) -> Vec2 {
        Vec2::from_angle(self.yaw)
    }

    pub fn pitch(&self) -> f32 {
        self.pitch
    }

    /// Turns the view by a movement of the mouse.
    pub fn look(&mut self, counts: Vec2) {
        self.yaw = (self.yaw + counts.x * MOUSE_TURN) % TAU;
        self.pitch = (self.pitch - counts.y * MOUSE_TURN).clamp(-MAX_PITCH, MAX_PITCH);
    }

    /// Turns as far as holding the right turn key for `seconds` would. A negative time turns left.
    pub fn turn(&mut self, seconds: f32) {
        self.yaw = (self.yaw + seconds * KEY_TURN) % TAU;
    }

    pub fn jump(&mut self) {
        self.has_pressed_jump = true;
    }

    pub fn use_ability(&mut self, nth: u8) {
        self.ability = Some(nth);
    }

    pub fn pull_trigger(&mut self, gun: Gun) {
        self.held = Some(gun);
        self.pulled = Some(gun);
    }

    pub fn release_trigger(&mut self, gun: Gun) {
        if self.held == Some(gun) {
            self.held = None;
        }
    }

    /// Returns the controls for the next tick, and uses up a pending jump, ability and pull of the trigger.
    pub fn controls(&mut self) -> Controls {
        let walk = self.facing().rotate(self.walk.normalize_or_zero());
        let jumps: bool = std::mem::take(&mut self.has_pressed_jump) || self.holds_jump;
        let moving: Controls = Controls::new(walk, self.facing()).jumping(jumps).crouching(self.holds_crouch);
        moving.pitched(self.pitch).firing(self.pulled.take().or(self.held)).using(self.ability.take())
    }

    /// Sends the controls for the next tick to the arena, unless they are unchanged.
    pub fn steer(&mut self, timeline: &mut RewindableMatch) -> Result<(), Error> {
        let controls = self.controls();
        let now = timeline.now();
        let is_unchanged: bool = self.sent == Some((controls, now)) && now == timeline.end();
        self.sent = Some((controls, now + 1));
        if is_unchanged || timeline.arena().fighter(self.id).is_none() {
            return Ok(());
        }
        timeline.command(Command::control(self.id, controls))
    }

    /// The camera at the gunner's eyes, or `None` until the body has been drawn once.
    pub fn eye(&self, window: Vec2) -> Option<FirstPersonCamera> {
        let body = self.body.as_ref()?;
        let eyes = body.at.extend(body.feet + if self.is_alive { body.eye_height } else { DEAD_EYE_HEIGHT });
        Some(self.eye_at(eyes - self.ahead() * SET_BACK * body.radius, window))
    }

    fn ahead(&self) -> Vec3 {
        (self.facing() * self.pitch.cos()).extend(self.pitch.sin())
    }

    fn eye_at(&self, at: Vec3, window: Vec2) -> FirstPersonCamera {
        FirstPersonCamera::new(at, self.ahead(), self.facing().perp().extend(0.0), window)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::viewer::playback::testing::{FIELD, scenario};
    use glam::{vec2, vec3};

    fn facing_east() -> GunnerInput {
        GunnerInput {
            yaw: 0.0,
            pitch: 0.0,
            ..GunnerInput::take_over(&Arena::new(&scenario(FIELD), 1).unwrap()).unwrap()
        }
    }

    #[test]
    fn right_is_right_for_the_mouse_the_keys_and_the_eye() {
        let mut gunner = facing_east();
        let eye = gunner.eye_at(Vec3::Z, vec2(800.0, 600.0));
        assert!(eye.on_screen(vec3(5.0, 0.0, 1.0)).unwrap().distance(vec2(400.0, 300.0)) < 0.1);
        assert!(eye.on_screen(vec3(5.0, 1.0, 0.0)).unwrap().cmpgt(vec2(400.0, 300.0)).all());
        assert_eq!(eye.on_screen(vec3(-5.0, 0.0, 1.0)), None);
        gunner.walk = Vec2::Y;
        assert_eq!(gunner.controls(), Controls::new(Vec2::Y, Vec2::X).pitched(0.0));
        gunner.look(vec2(100.0, 1e6));
        assert!(gunner.facing().y > 0.0 && gunner.pitch == -MAX_PITCH);
    }

    #[test]
    fn a_click_between_two_ticks_fires_once() {
        let mut gunner = facing_east();
        let still = Controls::new(Vec2::ZERO, Vec2::X).pitched(0.0);
        gunner.pull_trigger(Gun::Sidearm);
        gunner.release_trigger(Gun::Sidearm);
        assert_eq!([gunner.controls(), gunner.controls()], [still.firing(Some(Gun::Sidearm)), still]);
    }
}
