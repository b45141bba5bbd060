//! The bodies in the arena.

use crate::base::{Id, Location, Team};
use crate::creature::Body;
use crate::creature::world::BodyState;
use crate::terrain::{Agent, BodySize};
use glam::Vec2;
use std::collections::VecDeque;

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
    /// The share of its link or its leap that the fighter has behind it.
    pub(crate) progress: f32,
    pub(crate) is_crouching: bool,
    /// The velocity at which the fighter moved on the last tick.
    pub(crate) velocity: Vec2,
    /// The velocity at which the fighter wants to move on this tick.
    pub(crate) wanted: Vec2,
    /// The upward speed at which a flyer wants to move on this tick.
    pub(crate) climb: f32,
    pub(crate) facing: Vec2,
    pub(crate) health: f32,
    /// The tick from which the fighter can shoot again.
    pub(crate) ready_at: u32,
    /// The tick until which the fighter stands still for a windup.
    pub(crate) still_until: u32,
    pub(crate) boost: Option<ActiveBoost>,
    /// While the fighter is slowed: the factor on its speed, and the tick on which the slow ends.
    pub(crate) slow: Option<(f32, u32)>,
    /// While the fighter is stunned, the tick on which the stun ends.
    pub(crate) stunned_until: Option<u32>,
    /// Whether the fighter is in a dash or a knock-back.
    pub(crate) is_forced_to_move: bool,
    pub(crate) load: u32,
    /// The fighter's position on each past tick, the latest first, as far back as any weapon's aim needs.
    pub(crate) trail: VecDeque<Vec2>,
    /// The same for a flyer's height.
    pub(crate) heights: VecDeque<f32>,
}

/// A boost from an item: factors on a fighter's speed and damage, and the tick on which they end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ActiveBoost {
    pub speed: f32,
    pub damage: f32,
    pub until: u32,
}

impl Fighter {
    /// Makes the fighter for a body that has already been added to the AI.
    pub(crate) fn new(
        &BodyState { id, team, species, .. }: &BodyState,
        squad: u32,
        radius: f32,
        at: Location,
        health: f32,
    ) -> Self {
        Self {
            id,
            team,
            squad,
            species,
            slow: None,
            stunned_until: None,
            is_forced_to_move: false,
            radius,
            at,
            fall: 0.0,
            progress: 0.0,
            is_crouching: false,
            climb: 0.0,
            heights: VecDeque::new(),
            velocity: Vec2::ZERO,
            wanted: Vec2::ZERO,
            facing: Vec2::X,
            health,
            ready_at: 0,
            still_until: 0,
            boost: None,
            load: 0,
            trail: VecDeque::new(),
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

    /// Whether the fighter has a boost.
    pub fn is_boosted(&self) -> bool {
        self.boost.is_some()
    }

    /// Whether the fighter is stunned.
    pub fn is_stunned(&self) -> bool {
        self.stunned_until.is_some()
    }

    /// Whether the fighter is slowed.
    pub fn is_slowed(&self) -> bool {
        self.slow.is_some()
    }

    /// Whether the fighter jumps, falls or is on its way along a link.
    pub fn is_in_the_air(&self) -> bool {
        self.fall != 0.0 || self.progress > 0.0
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

    /// Where the fighter's feet are, with a height even on a grid, whose ground is at 0.
    #[inline]
    pub(super) fn feet(&self) -> Location {
        Location::new(self.at.xy, self.at.to_3d().z)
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
        let moving = Body::at(self.at).moving(self.velocity).stunned(self.is_stunned() || self.is_forced_to_move);
        let paced = moving.boosted(self.boost.map(|boost| boost.speed)).with_speed_factor(self.slow_factor());
        paced.with_health(self.health).carrying(self.load > 0)
    }

    /// The factor on the fighter's speed, from its boost and its slow together.
    #[inline]
    pub(super) fn speed_factor(&self) -> f32 {
        self.boost.map_or(1.0, |boost| boost.speed) * self.slow_factor()
    }

    fn slow_factor(&self) -> f32 {
        self.slow.map_or(1.0, |(speed, _)| speed)
    }

    /// Ends the fighter's boost, slow and stun when their time is up.
    #[inline]
    pub(super) fn recover(&mut self, now: u32) {
        self.boost.take_if(|boost| now >= boost.until);
        self.slow.take_if(|(_, until)| now >= *until);
        self.stunned_until.take_if(|until| now >= *until);
    }

    /// The row of the fighter's species in the table of species.
    #[inline]
    pub(crate) fn species_row(&self) -> usize {
        usize::from(self.species)
    }

    /// The height of the fighter's feet this many ticks ago, if it flies, and otherwise now.
    pub(super) fn was_at_height(&self, ticks: u32) -> f32 {
        let noted = (ticks as usize).checked_sub(1).and_then(|nth| self.heights.get(nth).or(self.heights.back()));
        noted.copied().unwrap_or(self.at.to_3d().z)
    }

    /// Where the fighter was this many ticks ago, or its oldest recorded position if the trail is shorter.
    pub(super) fn was_at(&self, ticks: u32) -> Vec2 {
        let noted = (ticks as usize).checked_sub(1).and_then(|nth| self.trail.get(nth).or(self.trail.back()));
        noted.copied().unwrap_or(self.at.xy)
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
