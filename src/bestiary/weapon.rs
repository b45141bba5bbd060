//! Weapons: the short way to write an ability that only does damage.

use serde::{Deserialize, Serialize};

/// What a creature fights with. Ranges run from the edge of one body to the edge of the other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Weapon {
    /// Health taken by one hit: 0 to 10⁹.
    pub damage: f32,
    /// From one shot to the next, windup included: 0 to 3,600.
    pub cooldown: f32,
    /// 0 to 1,000.
    pub range: f32,
    /// The nearest and farthest that it likes to fight at. By default the outer part of `range`.
    pub best_range: Option<(f32, f32)>,
    /// Cells a second: 0.1 to 10,000. Without one, a shot hits at once.
    pub projectile_speed: Option<f32>,
    /// How long it stands still before each shot: 0 to `cooldown`.
    pub windup: f32,
    /// How it allows for the target's motion.
    pub aim: Aim,
    /// It aims by what it saw this long ago, as a person does: 0 to 1.
    #[serde(default)]
    pub lag: f32,
    /// How far a shot strays, as a standard deviation in degrees: 0 to 45.
    #[serde(default)]
    pub scatter: f32,
    /// The shots that it holds: 1 to 1,000,000. Without a number, it never runs out.
    #[serde(default)]
    pub charges: Option<u32>,
    /// From its last shot until it has all of them back: 0 to 3,600. Without a time, it never does.
    #[serde(default)]
    pub reload: Option<f32>,
}

impl Weapon {
    /// A weapon that hits at once, with no windup.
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
        }
    }
}

/// Where a shot is aimed, when it takes time to arrive or the shooter lags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Aim {
    /// At where the target is.
    Direct,
    /// Ahead of the target, by its present velocity.
    Lead,
    /// Ahead of the target, by its velocity over the last second.
    LeadAverage,
}
