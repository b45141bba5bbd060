//! The bodies in the arena.

use crate::base::{Id, Location, Team};
use crate::creature::Body;
use crate::terrain::{Agent, BodySize};
use glam::Vec2;

pub(crate) const TICK_RATE: u32 = 30;

/// A body in an [`Arena`](super::Arena).
#[derive(Clone, Debug)]
pub struct Fighter {
    pub(crate) id: Id,
    pub(crate) team: Team,
    /// The index of the fighter's squad in the scenario.
    pub(crate) squad: u32,
    /// The row of the fighter's species in the table of species.
    pub(crate) species: u16,
    pub(crate) radius: f32,
    pub(crate) at: Location,
    /// The fighter's downward speed while it jumps or falls, in cells a second. It is 0 on a floor.
    pub(crate) fall: f32,
    /// The share of its link that the fighter has behind it.
    pub(crate) progress: f32,
    /// Where a leap puts the fighter on this tick.
    pub(crate) leaps_to: Option<Location>,
    pub(crate) is_crouching: bool,
    /// The velocity at which the fighter moved on the last tick.
    pub(crate) velocity: Vec2,
    /// The velocity at which the fighter wants to move on this tick.
    pub(crate) wanted: Vec2,
    /// The upward speed at which a flyer wants to move on this tick.
    pub(crate) climb: f32,
    pub(crate) facing: Vec2,
    pub(crate) health: f32,
    pub(crate) load: u32,
}

impl Fighter {
    /// Makes a fighter that stands still.
    pub(crate) fn new(id: Id, team: Team, squad: u32, species: u16, radius: f32, at: Location, health: f32) -> Self {
        Self {
            id,
            team,
            squad,
            species,
            radius,
            at,
            fall: 0.0,
            progress: 0.0,
            leaps_to: None,
            is_crouching: false,
            climb: 0.0,
            velocity: Vec2::ZERO,
            wanted: Vec2::ZERO,
            facing: Vec2::X,
            health,
            load: 0,
        }
    }

    /// The fighter's id, by which the [`Ai`](crate::Ai) knows it too.
    pub fn id(&self) -> Id {
        self.id
    }

    /// The fighter's team.
    pub fn team(&self) -> Team {
        self.team
    }

    /// Where the fighter is. On a level, and for a flyer, the height is that of its feet.
    pub fn location(&self) -> Location {
        self.at
    }

    /// The fighter's velocity on the last tick, in cells a second.
    pub fn velocity(&self) -> [f32; 2] {
        self.velocity.into()
    }

    /// The direction in which the fighter looks, as a unit vector.
    pub fn facing(&self) -> [f32; 2] {
        self.facing.into()
    }

    /// The fighter's radius, in cells.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The fighter's current health.
    pub fn health(&self) -> f32 {
        self.health
    }

    /// Whether the fighter jumps, falls or is on its way along a link.
    pub fn is_in_the_air(&self) -> bool {
        self.fall != 0.0 || self.progress > 0.0 || self.leaps_to.is_some()
    }

    /// Has the fighter look for its footing on its next step. The ground may have changed while a link, a leap or a player
    /// moved it.
    pub(super) fn let_fall(&mut self) {
        if self.fall == 0.0 {
            self.fall = f32::EPSILON;
        }
    }

    /// Whether the fighter's player has it crouch.
    pub fn is_crouching(&self) -> bool {
        self.is_crouching
    }

    /// How tall the fighter is just now, given the agent of its species.
    pub fn height(&self, agent: &Agent) -> f32 {
        /// A body that crouches has this share of its height.
        const CROUCHED: f32 = 0.6;
        agent.height() * if self.is_crouching { CROUCHED } else { 1.0 }
    }

    /// Where the fighter looks and shoots from, given the agent of its species.
    pub(super) fn eyes(&self, agent: &Agent) -> Location {
        self.at.raised(BodySize::EYES * self.height(agent))
    }

    /// How many items the fighter carries.
    pub fn load(&self) -> u32 {
        self.load
    }

    #[inline]
    pub(crate) fn body(&self) -> Body {
        Body::at(self.at).moving(self.velocity).with_health(self.health).carrying(self.load > 0)
    }

    /// The row of the fighter's species in the table of species.
    #[inline]
    pub(crate) fn species_row(&self) -> usize {
        usize::from(self.species)
    }
}

/// All living fighters, indexed by the row of their id.
#[derive(Clone, Debug, Default)]
pub(crate) struct FighterTable(pub Vec<Option<Fighter>>);

impl FighterTable {
    pub fn insert(&mut self, fighter: Fighter) {
        let row = fighter.id.row();
        self.0.resize(self.0.len().max(row + 1), None);
        self.0[row] = Some(fighter);
    }

    pub fn remove(&mut self, id: Id) -> Option<Fighter> {
        self.0.get_mut(id.row())?.take_if(|fighter| fighter.id == id)
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&Fighter> {
        self.0.get(id.row())?.as_ref().filter(|fighter| fighter.id == id)
    }

    #[inline]
    pub fn get_mut(&mut self, id: Id) -> Option<&mut Fighter> {
        self.0.get_mut(id.row())?.as_mut().filter(|fighter| fighter.id == id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Fighter> {
        self.0.iter().flatten()
    }
}
