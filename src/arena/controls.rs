//! How a player steers a body.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// One of a body's two weapons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Gun {
    /// Its species' `weapon`.
    Weapon,
    /// Its species' `sidearm`.
    Sidearm,
}

/// How a player steers a body. It holds until the next controls come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Controls {
    pub(crate) walk: Vec2,
    pub(crate) facing: Vec2,
    pub(crate) trigger: Option<Gun>,
}

impl Controls {
    /// Walks along `walk`, at full speed if that is 1 long or more, and looks along `facing`.
    pub fn new(walk: impl Into<[f32; 2]>, facing: impl Into<[f32; 2]>) -> Self {
        Self { walk: walk.into().into(), facing: facing.into().into(), trigger: None }
    }

    /// Fires a gun along `facing` whenever it is ready.
    pub fn firing(self, gun: Option<Gun>) -> Self {
        Self { trigger: gun, ..self }
    }
}
