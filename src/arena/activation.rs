//! Uses of weapons and abilities that are under way, and what they leave behind.

use crate::base::{Id, Location, Team};
use crate::creature::snapshot::{AbilityKey, CompiledAbility, CompiledSpecies};
use glam::Vec2;

/// One use of a weapon or an ability. It outlives its user.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Activation {
    pub by: Id,
    pub team: Team,
    /// A bolt from a save of version 1 has none, and does `strength` damage.
    pub source: Option<ActivationSource>,
    /// The factor on its damage.
    pub strength: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ActivationSource {
    /// The numbers of the user's squad and species.
    pub squad: u32,
    pub species: u16,
    pub ability: AbilityKey,
}

impl Activation {
    /// The user's species and the ability, unless a reload has taken that away.
    #[inline]
    pub fn find<'a>(&self, all: &'a [CompiledSpecies]) -> Option<(&'a CompiledSpecies, &'a CompiledAbility)> {
        let source = self.source?;
        let species = all.get(usize::from(source.species))?;
        Some((species, species.find(source.ability)?))
    }
}

/// A use that has begun.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Windup {
    pub due: u32,
    pub by: Id,
    pub ability: AbilityKey,
    pub target: Option<Id>,
    /// Where it is meant for, should the target be gone or out of sight.
    pub at: Location,
}

/// A use that has got to where it takes effect.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub activation: Activation,
    /// The body that it has struck, and the middle of its area.
    pub target: Option<Id>,
    pub at: Location,
    /// The side from which it came.
    pub from: Vec2,
    /// The first effect that has yet to apply.
    pub next: u8,
}

/// A dash or a knock-back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ForcedMove {
    pub to: Vec2,
    pub speed: f32,
    /// It ends on this tick, wherever the body has got to.
    pub until: u32,
    /// What a dash brings with it. It follows the target of that.
    pub then: Option<Impact>,
}

/// Ground on which an ability goes on taking effect, once a second.
#[derive(Clone, Copy, Debug)]
pub struct EffectArea {
    pub(crate) activation: Activation,
    pub(crate) at: Location,
    pub(crate) radius: f32,
    pub(crate) is_harmful: bool,
    /// Ticks.
    pub(crate) began: u32,
    pub(crate) until: u32,
}

impl EffectArea {
    /// Its middle.
    pub fn location(&self) -> Location {
        self.at
    }

    /// Its radius.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The team of whoever made it.
    pub fn team(&self) -> Team {
        self.activation.team
    }

    /// Whether it is for that team's enemies, and not for its friends.
    pub fn is_harmful(&self) -> bool {
        self.is_harmful
    }
}
