//! The components that a game gives its creatures and items.

use crate::intent::Intent;
use crate::space::{ParentSpace, Plane};
use bevy::prelude::*;
use critters::{Body, Id, Location};

/// Makes an entity a creature of the bestiary's species of this name. Change it for an upgrade.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[require(Transform, Team, BodyState, Intent, ParentSpace)]
pub struct Species(pub String);

impl Species {
    /// Makes the component for the species of this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self(name.into())
    }
}

/// The team that a creature is on. Different teams are enemies until [`Ai::set_relation`](critters::Ai::set_relation)
/// says otherwise.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[reflect(Component, Default)]
pub struct Team(pub u8);

impl From<Team> for critters::Team {
    fn from(team: Team) -> Self {
        Self::new(team.0)
    }
}

impl From<critters::Team> for Team {
    fn from(team: critters::Team) -> Self {
        Self(team.number())
    }
}

/// Puts a creature in the squad that scripts know by this name, until it is put in another.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
pub struct Squad(pub String);

/// Marks a creature that the game controls instead of the AI, such as a player. Other creatures still see, fight and
/// avoid it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
pub struct Actor;

/// Makes an entity something to pick up. Despawn it when an [`Intent`] has done so.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform, ParentSpace)]
#[non_exhaustive]
pub struct Item {
    /// The name by which scripts refer to items of this sort.
    pub name: String,
    /// Why a creature would want the item.
    pub kind: ItemKind,
}

impl Item {
    /// An item of this name and kind.
    pub fn new(name: impl Into<String>, kind: impl Into<ItemKind>) -> Self {
        Self { name: name.into(), kind: kind.into() }
    }
}

/// Why a creature would want an item. This is [`critters::ItemKind`] with reflection.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ItemKind {
    /// Creatures fetch the item while they are hurt.
    Heal,
    /// Creatures fetch the item while they have no boost.
    Boost,
    /// Creatures fetch the item only when a script or an order says so.
    #[default]
    Carry,
}

impl From<ItemKind> for critters::ItemKind {
    fn from(kind: ItemKind) -> Self {
        match kind {
            ItemKind::Heal => Self::Heal,
            ItemKind::Boost => Self::Boost,
            ItemKind::Carry => Self::Carry,
        }
    }
}

impl From<critters::ItemKind> for ItemKind {
    fn from(kind: critters::ItemKind) -> Self {
        [Self::Heal, Self::Boost].into_iter().find(|own| kind == (*own).into()).unwrap_or_default()
    }
}

/// What the AI should know of a body, besides where it is. The game keeps it up to date, and [`Body`] explains each
/// field.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct BodyState {
    /// How far the entity's translation lies above its feet, as for a capsule.
    pub lift: f32,
    /// The way that the model looks before it is turned. `None` means Bevy's forward, which is -Z, or +Y in a 2D game. A glTF
    /// model looks along +Z.
    pub front: Option<Dir3>,
    /// How tall the body is just now, as when it crouches. `None` means its species' height.
    pub height: Option<f32>,
    /// The body's health. If it is `None`, the plugin sets it to the species' full health.
    pub health: Option<f32>,
    /// The factor on the body's speed while it has a boost.
    pub boost: Option<f32>,
    /// The factor on the body's speed from anything but a boost: 0.5 for a slow, 0 for a root, and 1 for neither.
    pub speed_factor: f32,
    /// Whether the body carries an item.
    pub carrying: bool,
    /// Whether the body is stunned, and can do nothing.
    pub stunned: bool,
    /// Whether the body is disarmed, and can harm nobody.
    pub disarmed: bool,
    /// How visible the body is, from 0, cloaked, to 1, in plain view.
    pub visibility: f32,
    /// Where an [`Actor`] points its weapon.
    pub aim: Option<Dir3>,
}

impl Default for BodyState {
    fn default() -> Self {
        Self {
            lift: 0.0,
            front: None,
            height: None,
            health: None,
            boost: None,
            speed_factor: 1.0,
            carrying: false,
            stunned: false,
            disarmed: false,
            visibility: 1.0,
            aim: None,
        }
    }
}

impl BodyState {
    /// Where the body's feet are in the world.
    pub(crate) fn feet(&self, transform: &Transform, space: &ParentSpace, plane: Plane) -> Vec3 {
        space.transform_point3(transform.translation) - plane.up() * self.lift
    }

    pub(crate) fn front(&self, plane: Plane) -> Vec3 {
        self.front.map_or(plane.usual_front(), Vec3::from)
    }

    pub(crate) fn body(&self, at: Location, plane: Plane) -> Body {
        let body = Body::at(at).boosted(self.boost).carrying(self.carrying).with_visibility(self.visibility);
        let body = body.stunned(self.stunned).disarmed(self.disarmed).with_speed_factor(self.speed_factor);
        let body = body.aiming(self.aim.map_or(Vec2::ZERO, |aim| plane.flat(*aim)));
        self.health.map_or(body, |health| body.with_health(health))
    }
}

/// The library's id of a creature or an item. The plugin adds it on the entity's first tick.
#[derive(Component, Debug, Deref)]
#[component(immutable)]
pub struct Mind(pub(crate) Id);
