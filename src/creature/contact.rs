//! What goals can know of the things that a creature has in mind.

use super::breed::Breed;
use super::lanes::{GROUP, Lanes, Mask};
use super::scene::Presence;
use super::senses::Memory;
use crate::base::Id;
use crate::bestiary::Species;
use arrayvec::ArrayVec;

/// A creature's enemies, or its friends and items.
#[derive(Clone, Default)]
pub(crate) struct Group<'a> {
    pub contacts: ArrayVec<Contact<'a>, GROUP>,
    pub figures: Figures,
}

/// What scoring needs of a group, with a lane for each contact. Spare lanes hold numbers that mean nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Figures {
    pub at: [Lanes; 2],
    pub distance: Lanes,
    /// The distance between centres over which the creature can shoot it.
    pub range: Lanes,
    /// Its damage a second.
    pub power: Lanes,
    /// What it costs to be rid of it, for each unit of harm that this saves.
    pub effort: Lanes,
    /// The lane holds a contact.
    pub filled: Mask,
    pub visible: Mask,
    pub shunned: Mask,
    /// The damage that is on its way will kill it.
    pub doomed: Mask,
    /// It is after the creature.
    pub hunting: Mask,
    /// The last tick's top goal was about it.
    pub targeted: Mask,
    /// The creature could shoot it from here, and could after a short step.
    pub in_reach: Mask,
    pub within_a_step: Mask,
}

/// A creature, actor or item that a creature has in mind.
#[derive(Clone, Copy)]
pub struct Contact<'a> {
    pub(crate) memory: Memory,
    pub(crate) body: &'a Presence,
    /// An item has none.
    pub(crate) breed: Option<&'a Breed>,
    pub(crate) distance: f32,
    /// The distance at which the two bodies touch.
    pub(crate) touch: f32,
    /// The creature could shoot it from here.
    pub(crate) in_reach: bool,
    /// It is after the creature.
    pub(crate) hunting: bool,
    /// Its place in its group.
    pub(crate) lane: u8,
}

impl Contact<'_> {
    /// Who or what it is.
    pub fn id(&self) -> Id {
        self.memory.id
    }

    /// Where it is, or was last known to be.
    pub fn position(&self) -> [f32; 2] {
        self.memory.at.into()
    }

    /// From the creature's centre to that position.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// Whether it is in sight now.
    pub fn is_visible(&self) -> bool {
        self.memory.visible
    }

    /// Its share of full health. An item's is 1.
    pub fn health_share(&self) -> f32 {
        self.breed.map_or(1.0, |breed| self.body.health / breed.species.health)
    }

    /// Its species, unless it is an item.
    pub fn species(&self) -> Option<&Species> {
        self.breed.map(|breed| &breed.species)
    }

    /// Its damage a second.
    #[inline]
    pub(crate) fn power(&self) -> f32 {
        self.breed.map_or(0.0, |breed| breed.power)
    }

    /// The distance between centres over which it can harm the creature.
    #[inline]
    pub(crate) fn reach(&self) -> f32 {
        self.breed.filter(|breed| breed.power > 0.0).map_or(0.0, |breed| breed.range + self.touch)
    }

    #[inline]
    pub(crate) fn shoots_bolts(&self) -> bool {
        self.breed.is_some_and(|breed| breed.shoots_bolts)
    }

    #[inline]
    pub(crate) fn speed(&self) -> f32 {
        self.breed.map_or(0.0, |breed| breed.species.speed)
    }
}
