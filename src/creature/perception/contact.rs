//! What goals can know of the things that a creature has in mind.

use super::memory::Memory;
use crate::base::plane::at_least;
use crate::base::{Id, Location};
use crate::bestiary::Species;
use crate::creature::world::{BodyState, CompiledSpecies};
use glam::Vec2;

/// A creature, actor or item that a creature sees, remembers or has been told of.
#[derive(Clone, Copy)]
pub struct Contact<'a> {
    pub(crate) memory: Memory,
    pub(crate) body: &'a BodyState,
    /// An item has none.
    pub(crate) species: Option<&'a CompiledSpecies>,
    pub(crate) distance: f32,
    /// The part of that which is height.
    pub(crate) gap: f32,
    /// The range that a shot at it needs, which is more if a bolt has to catch it up.
    pub(crate) shot: f32,
    /// The distance at which the two bodies touch.
    pub(crate) touch: f32,
    /// The distance between centres at which the creature's weapon reaches it.
    pub(crate) range: f32,
    /// The number of what the creature would fight it with.
    pub(crate) arms: Option<u8>,
    pub(crate) opening: Option<Opening>,
    /// Its damage a second on the creature, and the distance between centres over which it can do that.
    pub(crate) power: f32,
    pub(crate) reach: f32,
    /// The damage a second that it can bring to bear on the creature.
    pub(crate) threat: f32,
    /// What it costs to be rid of it, for each unit of that.
    pub(crate) effort: f32,
    /// The creature could shoot it from here.
    pub(crate) in_range: bool,
    /// It is after the creature.
    pub(crate) hunting: bool,
    /// The creature could shoot it after a short step.
    pub(crate) within_a_step: bool,
}

/// The ability that would do most to a contact, wherever the creature has to stand for that.
#[derive(Clone, Copy)]
pub(crate) struct Opening {
    pub ability: u8,
    /// In health, times the ability's weight.
    pub worth: f32,
}

impl Contact<'_> {
    /// The contact's id.
    pub fn id(&self) -> Id {
        self.memory.id
    }

    /// Where the contact is, or was last known to be.
    pub fn location(&self) -> Location {
        self.memory.at
    }

    /// The distance from the creature's centre to the contact's location. Height counts only as far as one body is
    /// wholly above the other.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// Whether the contact is in sight now.
    pub fn is_visible(&self) -> bool {
        self.memory.visible
    }

    /// The contact's health as a share of its full health. An item's is 1.
    pub fn health_share(&self) -> f32 {
        self.species.map_or(1.0, |species| self.body.health / species.def.health)
    }

    /// The contact's species, or `None` for an item.
    pub fn species(&self) -> Option<&Species> {
        self.species.map(|species| &species.def)
    }

    /// The contact's velocity in cells a second. It is zero while the contact is out of sight.
    pub fn velocity(&self) -> [f32; 2] {
        if self.memory.visible { self.body.velocity.into() } else { [0.0; 2] }
    }

    /// Whether the creature could shoot the contact from where it stands.
    pub fn is_in_range(&self) -> bool {
        self.in_range
    }

    /// Whether the contact has this creature as its target.
    pub fn is_hunting_me(&self) -> bool {
        self.hunting
    }

    /// Whether it is after anyone, or has just hit the creature.
    #[inline]
    pub(crate) fn is_engaged(&self, now: u32) -> bool {
        self.body.public.target.is_some() || now < self.memory.revealed_until
    }

    /// The part of its distance that lies on the plane.
    #[inline]
    pub(crate) fn across(&self) -> f32 {
        if self.gap == 0.0 { self.distance } else { self.on_plane(self.distance) }
    }

    /// How far off on the plane it is at a distance, as high as it is now.
    #[inline]
    pub(crate) fn on_plane(&self, distance: f32) -> f32 {
        at_least(distance * distance - self.gap * self.gap, 0.0).sqrt()
    }

    /// How fast it moves away from a point.
    #[inline]
    pub(crate) fn receding_from(&self, point: Vec2) -> f32 {
        Vec2::from(self.velocity()).dot(self.memory.at.xy - point) / at_least(self.distance, f32::EPSILON)
    }

    #[inline]
    pub(crate) fn shoots_bolts(&self) -> bool {
        self.species.is_some_and(|species| species.shoots_bolts)
    }

    #[inline]
    pub(crate) fn speed(&self) -> f32 {
        self.species.map_or(0.0, |species| species.def.speed)
    }
}
