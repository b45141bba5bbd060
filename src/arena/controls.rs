//! A player's input for the body that they control.

use crate::bestiary::Ability;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// One of a body's two weapons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Gun {
    /// The main gun, which is the species' `weapon`.
    Weapon,
    /// The second gun, which is the species' `sidearm`.
    Sidearm,
}

impl Gun {
    /// The name by which [`Ai::ability`](crate::Ai::ability) gives the gun's cooldown and charges.
    pub fn name(self) -> &'static str {
        if self == Self::Weapon { Ability::WEAPON } else { Ability::SIDEARM }
    }
}

/// A player's input for the body that they control: walking, aiming and firing. It stays in force until the next input.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Controls {
    pub(crate) walk: Vec2,
    pub(crate) facing: Vec2,
    pub(crate) pitch: Option<f32>,
    pub(crate) trigger: Option<Gun>,
    /// The index of the ability that the player wants to use, among those of the body.
    pub(crate) ability: Option<u8>,
    pub(crate) jumps: bool,
    pub(crate) crouches: bool,
}

impl Controls {
    /// Makes controls that walk along `walk`, at full speed if its length is 1 or more, and look along `facing`.
    pub fn new(walk: impl Into<[f32; 2]>, facing: impl Into<[f32; 2]>) -> Self {
        Self {
            walk: walk.into().into(),
            facing: facing.into().into(),
            pitch: None,
            trigger: None,
            ability: None,
            jumps: false,
            crouches: false,
        }
    }

    /// Aims up by this many radians, from -π/2 to π/2. The body's shots then leave at the height of its eyes, and can
    /// pass over another body or strike the ground.
    pub fn pitched(self, radians: f32) -> Self {
        Self { pitch: Some(radians), ..self }
    }

    /// Jumps whenever the body stands on a floor of a level: as high as its species' `jump`, or else 0.8 cells. A flyer rises,
    /// and a body that has no speed stays where it is.
    pub fn jumping(self, jumps: bool) -> Self {
        Self { jumps, ..self }
    }

    /// Crouches, to 0.6 of the body's height and half of its speed. It stands up again where there is room. A flyer sinks.
    pub fn crouching(self, crouches: bool) -> Self {
        Self { crouches, ..self }
    }

    /// Fires a gun along `facing` whenever it is ready.
    pub fn firing(self, gun: Option<Gun>) -> Self {
        Self { trigger: gun, ..self }
    }

    /// Uses an ability along `facing` whenever it is ready. The number is its index in [`Ai::abilities`](crate::Ai::abilities).
    pub fn using(self, ability: Option<u8>) -> Self {
        Self { ability, ..self }
    }
}
