//! The plain data in which a snapshot keeps entities, and its conversions from and to components.
//!
//! These types are a part of the stored format, whose encoding goes by position. So no field or variant may be added, moved or
//! changed without a new version in `stored`. They mirror the components, so that those are free to change.

use crate::body::{BodyState, ItemKind};
use bevy::prelude::*;
use critters::{Id, Order};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The bits of an entity in the world that was saved. In another world they only tell the saved entities apart.
pub(crate) type EntityBits = u64;

/// The part of a snapshot that the library has no format for.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedScene {
    /// The creatures and items that have a mind, by their ids, and then those that wait for one, in the order of their coming.
    pub entities: Vec<SavedEntity>,
    pub orders: Vec<SavedOrder>,
    pub doors: Vec<SavedDoor>,
    /// For each creature that the plugin carries along a link, the share of the link that it has crossed.
    pub crossings: BTreeMap<Id, f32>,
    /// Whether the minds have yet to be told of the ground.
    pub is_ground_new: bool,
}

/// A creature or an item.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedEntity {
    pub entity: EntityBits,
    /// The id of the entity's mind, if it has one yet.
    pub id: Option<Id>,
    /// The entity's transform as of the last tick, in its parent's space.
    pub transform: SavedTransform,
    /// The same in world space, for when the parent is not found again.
    pub world_transform: SavedTransform,
    pub parent: Option<SavedParent>,
    pub components: SavedComponents,
}

/// What the parent of a creature or an item is found again by.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedParent {
    pub entity: EntityBits,
    pub name: Option<String>,
}

/// The components that make an entity a creature or an item.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum SavedComponents {
    Creature { species: String, team: u8, squad: Option<String>, is_actor: bool, state: SavedBodyState },
    Item { name: String, kind: SavedItemKind },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct SavedDoor {
    pub entity: EntityBits,
    /// Where the door stands in the world.
    pub place: [f32; 3],
    pub is_open: bool,
}

/// The entity of a `GroupOrder`.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedOrder {
    pub entity: EntityBits,
    pub creatures: Vec<EntityBits>,
    pub state: SavedOrderState,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum SavedOrderState {
    /// The minds have the order, under the `OrderId` of these bits.
    Running(u64),
    /// The order is to be given on the next tick. Its serde form is the library's save records of version 3, with no header.
    Waiting { order: Order, is_queued: bool },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct SavedTransform {
    translation: [f32; 3],
    rotation: [f32; 4],
    scale: [f32; 3],
}

impl From<Transform> for SavedTransform {
    fn from(Transform { translation, rotation, scale }: Transform) -> Self {
        Self { translation: translation.into(), rotation: rotation.into(), scale: scale.into() }
    }
}

impl From<SavedTransform> for Transform {
    fn from(SavedTransform { translation, rotation, scale }: SavedTransform) -> Self {
        Self { translation: translation.into(), rotation: Quat::from_array(rotation), scale: scale.into() }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum SavedItemKind {
    Heal,
    Boost,
    Carry,
}

impl From<ItemKind> for SavedItemKind {
    fn from(kind: ItemKind) -> Self {
        match kind {
            ItemKind::Heal => Self::Heal,
            ItemKind::Boost => Self::Boost,
            ItemKind::Carry => Self::Carry,
        }
    }
}

impl From<SavedItemKind> for ItemKind {
    fn from(kind: SavedItemKind) -> Self {
        match kind {
            SavedItemKind::Heal => Self::Heal,
            SavedItemKind::Boost => Self::Boost,
            SavedItemKind::Carry => Self::Carry,
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct SavedBodyState {
    lift: f32,
    front: Option<[f32; 3]>,
    height: Option<f32>,
    health: Option<f32>,
    boost: Option<f32>,
    speed_factor: f32,
    carrying: bool,
    stunned: bool,
    disarmed: bool,
    visibility: f32,
    aim: Option<[f32; 3]>,
}

impl From<BodyState> for SavedBodyState {
    fn from(state: BodyState) -> Self {
        Self {
            lift: state.lift,
            front: state.front.map(|direction| direction.to_array()),
            height: state.height,
            health: state.health,
            boost: state.boost,
            speed_factor: state.speed_factor,
            carrying: state.carrying,
            stunned: state.stunned,
            disarmed: state.disarmed,
            visibility: state.visibility,
            aim: state.aim.map(|direction| direction.to_array()),
        }
    }
}

impl From<SavedBodyState> for BodyState {
    fn from(saved: SavedBodyState) -> Self {
        Self {
            lift: saved.lift,
            front: saved.front.and_then(direction),
            height: saved.height,
            health: saved.health,
            boost: saved.boost,
            speed_factor: saved.speed_factor,
            carrying: saved.carrying,
            stunned: saved.stunned,
            disarmed: saved.disarmed,
            visibility: saved.visibility,
            aim: saved.aim.and_then(direction),
        }
    }
}

/// A saved direction, unless its length is not 1. It is not normalised again, which could change its last bit.
fn direction(saved: [f32; 3]) -> Option<Dir3> {
    let vector: Vec3 = saved.into();
    vector.is_normalized().then(|| Dir3::new_unchecked(vector))
}
