//! Steering one body in first person.

use crate::viewer::playback::timeline::Timeline;
use critters::{Arena, Command, Controls, Error, Gun, Id, Team};
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;

/// Radians for each count of the mouse, and each second of a key.
const MOUSE_TURN: f32 = 0.0025;
const KEY_TURN: f32 = 2.4;
const MAX_PITCH: f32 = 1.45;
const RESTING_PITCH: f32 = -0.06;
/// From top to bottom, in radians.
const FIELD_OF_VIEW: f32 = 1.05;
/// Cells.
const NEAR_PLANE: f32 = 0.02;
const FAR_PLANE: f32 = 600.0;

pub struct Gunner {
    pub id: Id,
    pub team: Team,
    /// Ahead and to the right.
    pub walk: Vec2,
    yaw: f32,
    pitch: f32,
    held: Option<Gun>,
    /// A pull of the trigger that no tick has seen yet.
    pulled: Option<Gun>,
    /// What the arena was last told, and the tick on which that still holds.
    sent: Option<(Controls, u32)>,
}

impl Gunner {
    /// Takes the first living member of the scenario's gunner squad.
    pub fn of(arena: &Arena) -> Option<Self> {
        let body = arena.fighter(*arena.ai().squad(arena.scenario().gunner()?).first()?)?;
        let (walk, held, pulled, sent) = Default::default();
        let yaw = Vec2::from(body.facing()).to_angle();
        Some(Self { id: body.id(), team: body.team(), walk, yaw, pitch: RESTING_PITCH, held, pulled, sent })
    }

    pub fn facing(&self) -> Vec2 {
        Vec2::from_angle(self.yaw)
    }

    pub fn pitch(&self) -> f32 {
        self.pitch
    }

    pub fn look(&mut self, counts: Vec2) {
        self.yaw = (self.yaw + counts.x * MOUSE_TURN) % TAU;
        self.pitch = (self.pitch - counts.y * MOUSE_TURN).clamp(-MAX_PITCH, MAX_PITCH);
    }

    /// Turns right for so many seconds.
    pub fn turn(&mut self, seconds: f32) {
        self.yaw = (self.yaw + seconds * KEY_TURN) % TAU;
    }

    pub fn pull(&mut self, gun: Gun) {
        (self.held, self.pulled) = (Some(gun), Some(gun));
    }

    pub fn let_go(&mut self, gun: Gun) {
        self.held.take_if(|held| *held == gun);
    }

    fn controls(&mut self) -> Controls {
        let walk = self.facing().rotate(self.walk.normalize_or_zero());
        Controls::new(walk, self.facing()).pitched(self.pitch).firing(self.pulled.take().or(self.held))
    }

    /// Tells the arena what the player wants of the next tick, unless it knows.
    pub fn steer(&mut self, timeline: &mut Timeline) -> Result<(), Error> {
        let (controls, now) = (self.controls(), timeline.now());
        let known = self.sent.replace((controls, now + 1)) == Some((controls, now)) && now == timeline.end();
        if known || timeline.arena().fighter(self.id).is_none() {
            return Ok(());
        }
        timeline.command(Command::control(self.id, controls))
    }

    pub fn eye(&self, at: Vec3, window: Vec2) -> Eye {
        let ahead = (self.facing() * self.pitch.cos()).extend(self.pitch.sin());
        // With y down the map and z up, space is left-handed.
        let lens = Mat4::perspective_lh(FIELD_OF_VIEW, window.x / window.y, NEAR_PLANE, FAR_PLANE);
        Eye {
            at,
            ahead,
            right: self.facing().perp().extend(0.0),
            window,
            matrix: lens * Mat4::look_to_lh(at, ahead, Vec3::Z),
        }
    }
}

/// The first-person camera. x and y are the map's, and z is height.
#[derive(Clone, Copy)]
pub struct Eye {
    pub at: Vec3,
    pub ahead: Vec3,
    pub right: Vec3,
    pub matrix: Mat4,
    window: Vec2,
}

impl Eye {
    /// Where a point is on screen, unless it is out of view.
    pub fn on_screen(&self, point: Vec3) -> Option<Vec2> {
        let flat = self.matrix.project_point3(point).xy();
        let seen = (point - self.at).dot(self.ahead) > NEAR_PLANE && flat.abs().max_element() <= 1.0;
        seen.then(|| (Vec2::new(flat.x, -flat.y) + 1.0) / 2.0 * self.window)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::viewer::playback::testing::{FIELD, scenario};
    use glam::{vec2, vec3};

    fn facing_east() -> Gunner {
        Gunner { yaw: 0.0, pitch: 0.0, ..Gunner::of(&Arena::new(&scenario(FIELD), 1).unwrap()).unwrap() }
    }

    #[test]
    fn right_is_right_for_the_mouse_the_keys_and_the_eye() {
        let mut gunner = facing_east();
        let eye = gunner.eye(Vec3::Z, vec2(800.0, 600.0));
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
        let (mut gunner, still) = (facing_east(), Controls::new(Vec2::ZERO, Vec2::X).pitched(0.0));
        gunner.pull(Gun::Sidearm);
        gunner.let_go(Gun::Sidearm);
        assert_eq!([gunner.controls(), gunner.controls()], [still.firing(Some(Gun::Sidearm)), still]);
    }
}
