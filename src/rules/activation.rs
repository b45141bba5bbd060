//! Uses of weapons and abilities that have gone off.

use crate::base::{Id, Location, Team};
use crate::creature::Region;
use crate::creature::world::{AbilityKey, BodyState, CompiledAbility, CompiledSpecies, WorldState};
use glam::Vec2;

/// One firing of a weapon or use of an ability. It is kept with the bolt or area that results, and can outlive its
/// user.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Activation {
    pub by: Id,
    pub team: Team,
    /// Which ability was used. A bolt from a version 1 save has no source, and simply does `strength` damage.
    pub source: Option<ActivationSource>,
    /// The factor on the ability's damage, from the user's statuses.
    pub strength: f32,
}

/// Identifies the ability behind an [`Activation`], and the squad and species of its user.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ActivationSource {
    /// The number of the user's squad, or 0 if it is in none.
    pub squad: u32,
    pub species: u16,
    pub ability: AbilityKey,
}

impl Activation {
    pub fn new(world: &WorldState, user: &BodyState, ability: &CompiledAbility) -> Self {
        let source = Some(ActivationSource { squad: user.squad, species: user.species, ability: ability.key });
        Self { by: user.id, team: user.team, source, strength: world.damage_dealt(user) }
    }

    /// Stands for a body that suffers effects from a status or from the game. It finds no ability.
    pub fn without_ability(body: &BodyState) -> Self {
        let source = Some(ActivationSource { squad: body.squad, species: body.species, ability: AbilityKey::of("$") });
        Self { by: body.id, team: body.team, source, strength: 1.0 }
    }

    /// Looks up the user's species and the ability. Returns `None` if a reload has removed either.
    #[inline]
    pub fn find<'a>(&self, all: &'a [CompiledSpecies]) -> Option<(&'a CompiledSpecies, &'a CompiledAbility)> {
        let source = self.source?;
        let species = all.get(usize::from(source.species))?;
        Some((species, species.find(source.ability)?))
    }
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
    /// The ground that the ability covers, if it has a shape.
    pub region: Option<Region>,
    /// The index of the first effect that has yet to be applied.
    pub next: u8,
}

impl Impact {
    pub fn new(activation: Activation, target: Option<Id>, at: Location, from: Vec2) -> Self {
        Self { activation, target, at, from, region: None, next: 0 }
    }
}
