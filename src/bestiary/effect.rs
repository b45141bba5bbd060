//! `AbilityEffect`: what abilities, weapons and statuses do.

use super::faults::{FieldFaults, MAX_HEALTH, MAX_SECONDS};
use super::item_effect::Effect;
use super::status::Status;
use crate::base::{DefinitionFault, Error};
use serde::{Deserialize, Serialize};

/// One thing that an [`Ability`](crate::Ability), a weapon or a [`Status`](crate::Status) does. Creatures take it into
/// account when they choose an ability, and the [`Rules`](crate::Rules) or the game apply it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum AbilityEffect {
    /// Takes this much health from each body that the ability reaches: 0 to 10⁹.
    Damage(f32),
    /// Gives this much health back to each body that the ability reaches: 0 to 10⁹.
    Heal(f32),
    /// The bodies that the ability reaches can do nothing for this many seconds: 0 to 3,600.
    Stun(f32),
    /// The bodies that the ability reaches move more slowly for a while.
    #[non_exhaustive]
    Slow {
        /// The factor on the speed of a slowed body: 0 to 1.
        speed: f32,
        /// How many seconds the slowing lasts: 0 to 3,600.
        seconds: f32,
    },
    /// Throws the bodies that the ability reaches back by this many cells: 0 to 100.
    Knockback(f32),
    /// Carries the user up to the target, but never through a wall. Later effects wait until the user has arrived. In an
    /// ability whose shape is a line, the user runs that line's whole length, and later effects apply to those in its way.
    #[non_exhaustive]
    Dash {
        /// The speed of the dash, in cells a second: 0.1 to 100.
        speed: f32,
        /// The effects on the user, if a wall stops it: at most 16, and no dash.
        #[serde(default)]
        on_wall: Vec<AbilityEffect>,
    },
    /// Puts a new creature beside the user, in the user's team and squad.
    #[non_exhaustive]
    Spawn {
        /// The name of the new creature's species.
        species: String,
        /// No creature is spawned while the user's squad has this many members: 1 to 10,000.
        up_to: u32,
    },
    /// Gives a [`Status`](crate::Status) to the bodies that the ability reaches, or renews it.
    #[non_exhaustive]
    Apply {
        /// The status's name.
        status: String,
        /// How many seconds the status lasts: 0 to 3,600. With `None` it lasts until it is removed.
        seconds: Option<f32>,
    },
    /// Takes the status of this name from the bodies that the ability reaches.
    Remove(String),
    /// Makes the user one of this species. It keeps its id, its orders and its share of health.
    Become(String),
    /// Leaves an item where the user is, such as a corpse.
    #[non_exhaustive]
    Leave {
        /// The name by which scripts refer to the item.
        item: String,
        /// What the item does to whoever picks it up.
        effect: Effect,
        /// How many seconds the item lies there: 0 to 3,600. With `None` it stays until it is taken.
        seconds: Option<f32>,
    },
    /// Kills the user.
    Die,
    /// An effect of the game's own, on the bodies that the ability reaches. `help` and `harm` tell creatures what it is
    /// worth.
    #[non_exhaustive]
    Custom {
        /// The name by which the game recognises the effect.
        name: String,
        /// What the effect is worth on a friend or on the user, in health: 0 to 10⁹.
        help: f32,
        /// What the effect is worth against an enemy, in health: 0 to 10⁹.
        harm: f32,
    },
}

impl AbilityEffect {
    /// Creates a [`Slow`](Self::Slow) effect.
    pub fn slow(speed: f32, seconds: f32) -> Self {
        Self::Slow { speed, seconds }
    }

    /// Creates a [`Dash`](Self::Dash) effect.
    pub fn dash(speed: f32) -> Self {
        Self::Dash { speed, on_wall: Vec::new() }
    }

    /// Creates a [`Dash`](Self::Dash) effect that does something to its user if a wall stops it.
    pub fn charge(speed: f32, on_wall: impl IntoIterator<Item = Self>) -> Self {
        Self::Dash { speed, on_wall: on_wall.into_iter().collect() }
    }

    /// Creates an [`Apply`](Self::Apply) effect.
    pub fn apply(status: &str, seconds: Option<f32>) -> Self {
        Self::Apply { status: status.to_owned(), seconds }
    }

    /// Creates a [`Leave`](Self::Leave) effect.
    pub fn leave(item: &str, effect: Effect, seconds: Option<f32>) -> Self {
        Self::Leave { item: item.to_owned(), effect, seconds }
    }

    /// Creates a [`Spawn`](Self::Spawn) effect.
    pub fn spawn(species: &str, up_to: u32) -> Self {
        Self::Spawn { species: species.to_owned(), up_to }
    }

    /// Creates a [`Custom`](Self::Custom) effect.
    pub fn custom(name: &str, help: f32, harm: f32) -> Self {
        Self::Custom { name: name.to_owned(), help, harm }
    }

    /// Whether the effect applies to the ability's user, and not to the bodies that the ability reaches.
    pub(crate) fn is_for_user(&self) -> bool {
        matches!(self, Self::Dash { .. } | Self::Spawn { .. } | Self::Become(_) | Self::Leave { .. } | Self::Die)
    }

    /// The name of the status that the effect gives or takes away.
    pub(crate) fn status(&self) -> Option<&str> {
        match self {
            Self::Apply { status, .. } | Self::Remove(status) => Some(status),
            Self::Stun(_) => Some(Status::STUNNED),
            Self::Slow { .. } => Some(Status::SLOWED),
            _ => None,
        }
    }

    /// The name of the species that the effect brings into the game.
    pub(crate) fn species(&self) -> Option<&str> {
        if let Self::Spawn { species, .. } | Self::Become(species) = self { Some(species) } else { None }
    }

    /// Lists effects, and the `on_wall` effects of any dash among them, each with the path of its field. `path` is the
    /// path of the list itself.
    pub(crate) fn by_path<'a>(effects: &'a [Self], path: &str) -> Vec<(String, &'a Self)> {
        let mut all: Vec<(String, &Self)> = Vec::new();
        for (nth, effect) in effects.iter().enumerate() {
            all.push((format!("{path}.{nth}"), effect));
            if let Self::Dash { on_wall, .. } = effect {
                all.extend(Self::by_path(on_wall, &format!("{path}.{nth}.on_wall")));
            }
        }
        all
    }

    /// Checks the length of a list of effects, and the values of each.
    pub(super) fn check_all(effects: &[Self], path: &str, faults: &mut FieldFaults) {
        const MAX_EFFECTS: usize = 16;
        faults.max_count(path, effects.len(), MAX_EFFECTS, "effects");
        for (nth, effect) in effects.iter().enumerate().take(MAX_EFFECTS) {
            effect.check(&format!("{path}.{nth}"), faults);
        }
    }

    /// Checks effects that a body suffers where it stands, and so cannot include a dash.
    pub(super) fn check_all_in_place(effects: &[Self], path: &str, faults: &mut FieldFaults) {
        match effects.iter().position(|effect| matches!(effect, Self::Dash { .. })) {
            Some(nth) => faults.add(&format!("{path}.{nth}"), "cannot be a `Dash`, which needs a target to go to"),
            None => Self::check_all(effects, path, faults),
        }
    }

    /// Checks the values of effects that a game applies to a body.
    pub(crate) fn check_values(effects: &[Self]) -> Result<(), Error> {
        let mut faults = FieldFaults::default();
        Self::check_all_in_place(effects, "effects", &mut faults);
        DefinitionFault::first(faults.0.into_iter().map(|(_, fault)| fault).collect())
    }

    fn check(&self, path: &str, faults: &mut FieldFaults) {
        let field = |name: &str| format!("{path}.{name}");
        match *self {
            Self::Damage(health) | Self::Heal(health) => faults.number(path, health, 0.0..=MAX_HEALTH),
            Self::Stun(seconds) => faults.number(path, seconds, 0.0..=MAX_SECONDS),
            Self::Slow { speed, seconds } => {
                faults.number(&field("speed"), speed, 0.0..=1.0);
                faults.number(&field("seconds"), seconds, 0.0..=MAX_SECONDS);
            }
            Self::Knockback(distance) => faults.number(path, distance, 0.0..=100.0),
            Self::Dash { speed, ref on_wall } => {
                faults.number(&field("speed"), speed, 0.1..=100.0);
                Self::check_all_in_place(on_wall, &field("on_wall"), faults);
            }
            Self::Apply { seconds, .. } => faults.number(&field("seconds"), seconds, 0.0..=MAX_SECONDS),
            Self::Leave { effect, seconds, .. } => {
                effect.check(&field("effect"), faults);
                faults.number(&field("seconds"), seconds, 0.0..=MAX_SECONDS);
            }
            Self::Spawn { up_to, .. } => faults.number(&field("up_to"), up_to as f32, 1.0..=10_000.0),
            Self::Remove(_) | Self::Become(_) | Self::Die => {}
            Self::Custom { help, harm, .. } => {
                faults.number(&field("help"), help, 0.0..=MAX_HEALTH);
                faults.number(&field("harm"), harm, 0.0..=MAX_HEALTH);
            }
        }
    }
}
