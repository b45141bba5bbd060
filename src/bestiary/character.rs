//! `Character`: the habits that set a species apart, beyond its body and its senses.

use super::faults::{FieldFaults, MAX_SECONDS};
use crate::base::plane::between;
use serde::{Deserialize, Serialize};

/// How long a creature persists, how much room it keeps and how it walks. The defaults suit most species.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Character {
    /// Seconds for which a creature with [`Judgement`](super::Tactic::Judgement) keeps up a chase that gains no ground:
    /// 0.1 to 3,600.
    pub chase_time: f32,
    /// Seconds for which the creature leaves an enemy alone that has outrun it: 0 to 3,600.
    pub shun_time: f32,
    /// Seconds for which the creature knows where an enemy is that has hit it, at any distance: 0 to 3,600.
    pub grudge_time: f32,
    /// The creature searches this many cells around the place where it lost an enemy: 0.5 to 100.
    pub search_radius: f32,
    /// A creature that cannot fight stays this many cells beyond the ground that an enemy threatens: 0 to 100.
    pub safe_gap: f32,
    /// Seconds for which the creature pushes on when something blocks it, before it tries another way: 0.5 to 10.
    pub patience: f32,
    /// The shortest and the longest time that a leg of the walk takes when nobody is shooting, in seconds: 0.05 to 3.
    /// Short legs scurry, and long ones lope.
    pub leg_time: (f32, f32),
}

impl Default for Character {
    fn default() -> Self {
        Self {
            chase_time: 3.0,
            shun_time: 20.0,
            grudge_time: 3.0,
            search_radius: 3.0,
            safe_gap: 2.0,
            patience: 2.0,
            leg_time: (0.35, 0.75),
        }
    }
}

impl Character {
    pub(super) fn check(&self, faults: &mut FieldFaults) {
        let (shortest, longest) = self.leg_time;
        faults.number("character.chase_time", self.chase_time, 0.1..=MAX_SECONDS);
        faults.number("character.shun_time", self.shun_time, 0.0..=MAX_SECONDS);
        faults.number("character.grudge_time", self.grudge_time, 0.0..=MAX_SECONDS);
        faults.number("character.search_radius", self.search_radius, 0.5..=100.0);
        faults.number("character.safe_gap", self.safe_gap, 0.0..=100.0);
        faults.number("character.patience", self.patience, 0.5..=10.0);
        faults.number("character.leg_time", shortest, 0.05..=3.0);
        faults.number("character.leg_time", longest, between(shortest, 0.05, 3.0)..=3.0);
    }
}
