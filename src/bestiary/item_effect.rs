//! `Effect`: what an item does.

use super::faults::{FieldFaults, MAX_FACTOR, MAX_HEALTH, MAX_SECONDS};
use serde::{Deserialize, Serialize};

/// What an item does to whoever picks it up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Effect {
    /// Restores this much health.
    Heal(f32),
    /// Multiplies speed and damage for a while.
    #[non_exhaustive]
    Boost {
        /// The factor on speed.
        speed: f32,
        /// The factor on damage.
        damage: f32,
        /// How many seconds the boost lasts.
        seconds: f32,
    },
    /// The item is carried until a `Drop` step delivers it.
    Carry,
}

impl Effect {
    /// Creates a [`Boost`](Self::Boost) effect.
    pub fn boost(speed: f32, damage: f32, seconds: f32) -> Self {
        Self::Boost { speed, damage, seconds }
    }

    pub(super) fn check(self, path: &str, faults: &mut FieldFaults) {
        match self {
            Self::Heal(health) => faults.number(path, health, 0.0..=MAX_HEALTH),
            Self::Boost { speed, damage, seconds } => {
                faults.number(&format!("{path}.speed"), speed, 0.0..=MAX_FACTOR);
                faults.number(&format!("{path}.damage"), damage, 0.0..=MAX_FACTOR);
                faults.number(&format!("{path}.seconds"), seconds, 0.0..=MAX_SECONDS);
            }
            Self::Carry => {}
        }
    }
}
