//! Uses of weapons and abilities that are under way, and what they leave behind.

use crate::base::{Id, Location, Team};
use crate::creature::world::{AbilityKey, CompiledAbility, CompiledSpecies};
use crate::terrain::Link;
use glam::Vec2;

/// One firing of a weapon or use of an ability. It is kept with the bolt or area that results, and can outlive its
/// user.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Activation {
    pub by: Id,
    pub team: Team,
    /// Which ability was used. A bolt from a version 1 save has no source, and simply does `strength` damage.
    pub source: Option<ActivationSource>,
    /// The factor on the ability's damage, from the user's boost.
    pub strength: f32,
}

/// Identifies the ability behind an [`Activation`], and the squad and species of its user.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ActivationSource {
    /// The index of the user's squad in the scenario.
    pub squad: u32,
    pub species: u16,
    pub ability: AbilityKey,
}

impl Activation {
    /// Looks up the user's species and the ability. Returns `None` if a reload has removed either.
    #[inline]
    pub fn find<'a>(&self, all: &'a [CompiledSpecies]) -> Option<(&'a CompiledSpecies, &'a CompiledAbility)> {
        let source = self.source?;
        let species = all.get(usize::from(source.species))?;
        Some((species, species.find(source.ability)?))
    }
}

/// A shot or ability that has been started, and goes off on the tick `due`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Windup {
    pub due: u32,
    pub by: Id,
    pub ability: AbilityKey,
    pub target: Option<Id>,
    /// The place to aim at if the target is gone or out of sight by then.
    pub at: Location,
}

/// A shot or ability that has arrived, and whose effects are about to be applied.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub activation: Activation,
    /// The body that was struck, if any.
    pub target: Option<Id>,
    pub at: Location,
    /// A point on the side from which the attack came, which a knock-back pushes away from.
    pub from: Vec2,
    /// The index of the first effect that has yet to be applied.
    pub next: u8,
}

/// A dash or a knock-back in progress, which moves a body whatever its AI wants.
#[derive(Clone, Debug)]
pub(crate) struct ForcedMove {
    pub to: Vec2,
    pub speed: f32,
    /// The tick on which the move ends, wherever the body has got to.
    pub until: u32,
    /// For a dash, the effects to apply on arrival. The dash follows this impact's target.
    pub then: Option<Impact>,
    /// The jump that a dash takes, if its way cannot be walked.
    pub leap: Option<Link>,
}

/// A circle of ground on which an ability goes on taking effect once a second, such as a fire.
#[derive(Clone, Copy, Debug)]
pub struct EffectArea {
    pub(crate) activation: Activation,
    pub(crate) at: Location,
    pub(crate) radius: f32,
    pub(crate) is_harmful: bool,
    /// The tick on which the area appeared.
    pub(crate) began: u32,
    /// The tick on which the area ends.
    pub(crate) until: u32,
}

impl EffectArea {
    /// The centre of the area.
    pub fn location(&self) -> Location {
        self.at
    }

    /// The area's radius, in cells.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The team of the creature that made the area.
    pub fn team(&self) -> Team {
        self.activation.team
    }

    /// Whether the area affects the enemies of its [`team`](Self::team). If not, it affects that team's friends.
    pub fn is_harmful(&self) -> bool {
        self.is_harmful
    }
}
