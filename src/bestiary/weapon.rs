//! Weapons: the short way to write an ability that does damage.

use super::effect::AbilityEffect;
use serde::{Deserialize, Serialize};

/// What a creature fights with. Ranges run from the edge of one body to the edge of the other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Weapon {
    /// The health that one hit takes: 0 to 10⁹.
    pub damage: f32,
    /// Seconds from one shot to the next, including the windup: 0 to 3,600.
    pub cooldown: f32,
    /// The farthest that the weapon reaches, in cells: 0 to 1,000.
    pub range: f32,
    /// The nearest and farthest distances from which the creature prefers to fight. By default it is the outer part of
    /// `range`.
    pub best_range: Option<(f32, f32)>,
    /// The speed of the weapon's projectile, in cells a second: 0.1 to 10,000. With `None` a shot hits at once.
    pub projectile_speed: Option<f32>,
    /// Seconds for which the creature stands still before each shot: 0 to `cooldown`.
    pub windup: f32,
    /// How the shooter's aim allows for the target's motion.
    pub aim: Aim,
    /// The shooter aims by what it saw this many seconds ago, as a person does: 0 to 1.
    #[serde(default)]
    pub lag: f32,
    /// How far a shot strays, as a standard deviation in degrees: 0 to 45.
    #[serde(default)]
    pub scatter: f32,
    /// How many shots the weapon holds: 1 to 1,000,000. With `None` it never runs out.
    #[serde(default)]
    pub charges: Option<u32>,
    /// Seconds from the last shot until all charges are back: 0 to 3,600. With `None` they never come back.
    #[serde(default)]
    pub reload: Option<f32>,
    /// What a hit does after its damage: at most 16 effects.
    #[serde(default)]
    pub effects: Vec<AbilityEffect>,
}

impl Weapon {
    /// Creates a weapon that hits at once, with no windup.
    pub fn new(damage: f32, cooldown: f32, range: f32) -> Self {
        Self {
            damage,
            cooldown,
            range,
            best_range: None,
            projectile_speed: None,
            windup: 0.0,
            aim: Aim::Lead,
            lag: 0.0,
            scatter: 0.0,
            charges: None,
            reload: None,
            effects: Vec::new(),
        }
    }
}

/// How a shooter allows for its target's motion, when the shot takes time to arrive or the shooter lags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Aim {
    /// Aims at where the target is.
    Direct,
    /// Aims ahead of the target, by its current velocity.
    Lead,
    /// Aims ahead of the target, by its average velocity over the last second.
    LeadAverage,
}
