//! Statuses: the one way in which a body is changed for a time.

use super::effect::AbilityEffect;
use super::faults::{FieldFaults, MAX_FACTOR, MAX_HEALTH, MAX_SECONDS};
use serde::{Deserialize, Serialize};

/// A change to a body that lasts for a time or until it is removed, such as a poison, a shield or a cloak. Start from
/// `Status::default()`, which changes nothing, and set what differs.
///
/// A body has each status at most once, and the factors of different ones multiply. A status's name is a tag of the body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Status {
    /// The factor on the body's speed: 0 to 100. At 0 the body is rooted.
    pub speed: f32,
    /// The factor on the damage of the body's weapons and abilities: 0 to 100.
    pub damage_dealt: f32,
    /// The factor on the damage that the body takes: 0 to 100.
    pub damage_taken: f32,
    /// `damage_taken` and `absorbs` apply only to what comes from within a cone of this many degrees ahead: 1 to 360.
    pub arc: Option<f32>,
    /// The damage that the status takes in the body's place, and then ends: 0.001 to 10⁹.
    pub absorbs: Option<f32>,
    /// Seconds from one time that the `effects` apply to the next: 0 to 3,600. They first apply after one such interval.
    pub every: Option<f32>,
    /// What the status does to the body each time: at most 16 effects, and no dash.
    pub effects: Vec<AbilityEffect>,
    /// Whether enemies see the body only while it is near to one of them that [detects](crate::Species::detects).
    pub hidden: bool,
    /// Whether the body can do nothing.
    pub stunned: bool,
    /// Whether the body can use no weapon, and no ability on an enemy.
    pub disarmed: bool,
    /// Whether the status ends when the body is harmed, as sleep does.
    pub ends_on_hit: bool,
    /// Whether the status ends when the body starts an attack, as a cloak may.
    pub ends_on_attack: bool,
}

impl Default for Status {
    fn default() -> Self {
        Self {
            speed: 1.0,
            damage_dealt: 1.0,
            damage_taken: 1.0,
            arc: None,
            absorbs: None,
            every: None,
            effects: Vec::new(),
            hidden: false,
            stunned: false,
            disarmed: false,
            ends_on_hit: false,
            ends_on_attack: false,
        }
    }
}

impl Status {
    /// The name of the built-in status that a `Stun` gives.
    pub const STUNNED: &str = "stunned";
    /// The name of the built-in status that a `Slow` gives.
    pub const SLOWED: &str = "slowed";
    /// The name of the built-in status that a `Boost` gives.
    pub const BOOSTED: &str = "boosted";

    /// The statuses that every bestiary has, unless it has its own of those names.
    pub(super) fn built_in() -> [(&'static str, Self); 3] {
        [
            (Self::BOOSTED, Self { speed: 1.5, ..Self::default() }),
            (Self::SLOWED, Self { speed: 0.5, ..Self::default() }),
            (Self::STUNNED, Self { stunned: true, ..Self::default() }),
        ]
    }

    /// Every mistake in the status's values.
    pub(super) fn faults(&self) -> FieldFaults {
        let mut faults = FieldFaults::default();
        faults.number("speed", self.speed, 0.0..=MAX_FACTOR);
        faults.number("damage_dealt", self.damage_dealt, 0.0..=MAX_FACTOR);
        faults.number("damage_taken", self.damage_taken, 0.0..=MAX_FACTOR);
        faults.number("arc", self.arc, 1.0..=360.0);
        faults.number("absorbs", self.absorbs, 0.001..=MAX_HEALTH);
        faults.number("every", self.every, 0.0..=MAX_SECONDS);
        if self.arc.is_some() && self.damage_taken == 1.0 && self.absorbs.is_none() {
            faults.add("arc", "needs a `damage_taken` or an `absorbs`");
        }
        match (self.every, self.effects.is_empty()) {
            (Some(_), true) => faults.add("every", "needs `effects`"),
            (None, false) => faults.add("effects", "needs an `every`"),
            _ => {}
        }
        AbilityEffect::check_all_in_place(&self.effects, "effects", &mut faults);
        faults
    }
}
