//! The snapshot that every mind decides from. Minds only read it, so they can think in any order.

use super::breed::{Breed, Clock};
use super::facts::{Hazard, ItemKind, Relation};
use super::intent::Bearing;
use crate::base::cache::fetch_ahead;
use crate::base::index::Index;
use crate::base::{Id, Name, Team, parallel};
use crate::bestiary::Tactic;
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

/// What steering needs of a nearby body, copied so that a search touches no other memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbour {
    pub id: Id,
    pub radius: f32,
    pub heading: Vec2,
    pub rank: u32,
    pub team: Team,
    /// It makes no way for anyone: a turret or an actor.
    pub fixed: bool,
}

/// Derived from the rest of the scene at the start of every tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surroundings {
    pub bodies: Index<Neighbour>,
    pub widest_body: f32,
    pub teams: Vec<TeamIndex>,
    pub items: Index<Id>,
    /// The number of each hazard, spread over the ground that it threatens.
    pub hazards: Index<u32>,
    pub noises: Index<f32>,
    pub loudest: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TeamIndex {
    /// Slots.
    pub members: Index<u32>,
    pub alarmed: bool,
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

    /// The teams that stand in this relation to `team`.
    pub fn teams(&self, team: Team, relation: Relation) -> impl Iterator<Item = &TeamIndex> {
        let all = (0..=u8::MAX).map(Team::new).zip(&self.around.teams);
        all.filter(move |(other, _)| self.relation(team, *other) == relation).map(|(_, index)| index)
    }

    /// Sorts everything by place, for the searches of this tick.
    pub fn survey(&mut self) {
        /// Cell widths: about the distance that each index is searched over.
        const TOUCH: f32 = 2.5;
        const SIGHT: f32 = 6.0;

        let Surroundings { bodies, widest_body, teams, items, hazards, noises, loudest } = &mut self.around;
        let all = || self.rows.iter().inspect(|row| fetch_ahead(*row)).filter(|row| row.is_body());
        let by_touch = || {
            bodies.begin(TOUCH, 2 * self.head_counts.iter().sum::<u32>() as usize);
            *widest_body = 0.0;
            for row in all() {
                let species = &self.breeds[usize::from(row.breed)].species;
                let Bearing { heading, rank, .. } = row.bearing;
                let (radius, fixed) = (species.radius, species.speed == 0.0 || row.role == Role::Actor);
                *widest_body = widest_body.max(radius);
                bodies.push(row.at, Neighbour { id: row.id, radius, heading, rank, team: row.team, fixed });
            }
            bodies.finish();
        };
        let by_sight = || {
            teams.resize_with(self.head_counts.len(), TeamIndex::default);
            for (team, count) in teams.iter_mut().zip(&self.head_counts) {
                team.members.begin(SIGHT, *count as usize);
                team.alarmed = false;
            }
            for row in all() {
                let team = &mut teams[row.team.row()];
                team.members.push(row.at, row.id.slot() as u32);
                team.alarmed |= row.bearing.alarm.is_some();
            }
            teams.iter_mut().for_each(|team| team.members.finish());

            spread_hazards(hazards, &self.hazards, &self.breeds);

            items.begin(SIGHT, self.items.len());
            self.items.keys().for_each(|id| items.push(self.rows[id.slot()].at, *id));
            items.finish();

            noises.begin(SIGHT, self.noises.len());
            self.noises.iter().for_each(|noise| noises.push(noise.at, noise.loudness));
            noises.finish();
            *loudest = self.noises.iter().fold(0.0, |most, noise| noise.loudness.max(most));
        };
        parallel::both(self.rows.len(), by_touch, by_sight);
    }
}

/// Leaves out the many that are too new for anyone to have reacted to.
fn spread_hazards(index: &mut Index<u32>, hazards: &[Hazard], breeds: &[Breed]) {
    /// The cells' width, and the length of the pieces in which a path is spread, unless it is wider than that.
    const PIECE: f32 = 4.0;
    const MOST_PIECES: u32 = 24;
    let dodgers = || breeds.iter().filter(|breed| breed.uses(Tactic::Dodge)).map(|breed| &breed.species);
    let quickest = dodgers().fold(f32::INFINITY, |least, species| species.reaction_time.min(least));
    let widest = dodgers().fold(0.0, |most, species| species.radius.max(most));
    index.begin(PIECE, 4 * hazards.len());
    for (number, hazard) in (0..).zip(hazards).filter(|(_, hazard)| hazard.age >= quickest) {
        let (path, width) = (hazard.path(), hazard.breadth() + widest);
        let pieces = ((path.length() / width.max(PIECE)) as u32 + 1).min(MOST_PIECES);
        let piece = path / pieces as f32;
        for from in (0..pieces).map(|nth| hazard.position + piece * nth as f32) {
            index.spread(from.min(from + piece) - width, from.max(from + piece) + width, number);
        }
    }
    index.finish();
}
