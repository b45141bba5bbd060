//! The snapshot that every mind decides from. Minds only read it, so they can think in any order.

use super::breed::{Breed, Clock};
use super::facts::{Hazard, ItemKind, Relation};
use super::intent::Bearing;
use super::survey::Surroundings;
use crate::base::{Id, Name, Team};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::hint::select_unpredictable;
use std::sync::Arc;

/// A creature looks for new contacts this often, in seconds. Known ones are followed on every tick.
pub(crate) const LOOK_EVERY: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    /// The row is free.
    #[default]
    Gone,
    Creature,
    /// A body that the game steers.
    Actor,
    Item,
}

/// What others can know of a creature, actor or item.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[repr(C, align(64))] // What others read of it on every tick lies in the first cache line, and the whole in two.
pub(crate) struct Presence {
    pub id: Id,
    pub at: Vec2,
    pub health: f32,
    /// Damage that is on its way, until a tick.
    pub incoming: f32,
    pub incoming_until: u32,
    pub breed: u16,
    pub team: Team,
    pub role: Role,
    /// The tick from which it can shoot again.
    pub ready_at: u32,
    pub velocity: Vec2,
    pub bearing: Bearing,
    /// The number of its named squad, or 0.
    pub squad: u32,
    /// Ticks: until its windup is over, its last shot is heard, and its last hit is fresh.
    pub still_until: u32,
    pub loud_until: u32,
    pub hurt_until: u32,
    pub hurt_by: Option<Id>,
    /// The factor on its speed.
    pub haste: f32,
    pub boosted: bool,
    pub carrying: bool,
}

const _: () = assert!(size_of::<Presence>() == 128);

impl Presence {
    pub fn new(id: Id, role: Role, at: Vec2) -> Self {
        Self {
            id,
            at,
            health: 0.0,
            incoming: 0.0,
            incoming_until: 0,
            breed: 0,
            team: Team::default(),
            role,
            bearing: Bearing::default(),
            velocity: Vec2::ZERO,
            squad: 0,
            ready_at: 0,
            still_until: 0,
            loud_until: 0,
            hurt_until: 0,
            hurt_by: None,
            haste: 1.0,
            boosted: false,
            carrying: false,
        }
    }

    pub fn is_body(&self) -> bool {
        matches!(self.role, Role::Creature | Role::Actor)
    }

    #[inline]
    pub fn incoming(&self, now: u32) -> f32 {
        f32::from_bits(select_unpredictable(now <= self.incoming_until, self.incoming.to_bits(), 0))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Item {
    pub name: Name,
    pub kind: ItemKind,
    /// Who is fetching it: at most one creature of each team.
    pub claims: Vec<(Team, Id)>,
}

impl Item {
    pub fn claimant(&self, team: Team) -> Option<Id> {
        self.claims.iter().find(|(each, _)| *each == team).map(|(_, id)| *id)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Noise {
    pub at: Vec2,
    /// A factor on the hearer's range.
    pub loudness: f32,
    pub until: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Scene {
    pub clock: Clock,
    /// By slot.
    pub rows: Vec<Presence>,
    /// The number of bodies, by team.
    pub head_counts: Vec<u32>,
    pub items: BTreeMap<Id, Item>,
    /// The lower team first. Pairs that are missing are enemies.
    pub relations: BTreeMap<(Team, Team), Relation>,
    pub hazards: Vec<Hazard>,
    pub noises: Vec<Noise>,
    #[serde(skip)]
    pub breeds: Arc<[Breed]>,
    #[serde(skip)]
    pub around: Surroundings,
}

impl Scene {
    pub fn new(clock: Clock) -> Self {
        let (rows, head_counts, items, relations, hazards, noises, breeds, around) = Default::default();
        Self { clock, rows, head_counts, items, relations, hazards, noises, breeds, around }
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&Presence> {
        self.rows.get(id.slot()).filter(|row| row.id == id)
    }

    #[inline]
    pub fn get_mut(&mut self, id: Id) -> Option<&mut Presence> {
        self.rows.get_mut(id.slot()).filter(|row| row.id == id)
    }

    /// Whether the id names a living creature that no player has taken over.
    #[inline]
    pub fn is_steered(&self, id: Id) -> bool {
        self.get(id).is_some_and(|row| row.role == Role::Creature)
    }

    #[inline]
    pub fn breed(&self, body: &Presence) -> &Breed {
        &self.breeds[usize::from(body.breed)]
    }

    #[inline]
    pub fn relation(&self, a: Team, b: Team) -> Relation {
        if a == b {
            return Relation::Allied;
        }
        if self.relations.is_empty() {
            return Relation::Enemy;
        }
        self.relations.get(&(a.min(b), a.max(b))).copied().unwrap_or(Relation::Enemy)
    }
}
