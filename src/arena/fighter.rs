//! The bodies in the arena.

use crate::base::{Id, Location, Team};
use crate::creature::Body;
use crate::creature::snapshot::Presence;
use glam::Vec2;
use std::collections::VecDeque;

pub(crate) const TICK_RATE: u32 = 30;

/// A body in an [`Arena`](super::Arena).
#[derive(Clone, Debug)]
pub struct Fighter {
    pub(crate) id: Id,
    pub(crate) team: Team,
    /// Its position among the scenario's squads.
    pub(crate) squad: u32,
    /// Its position among the bestiary's species.
    pub(crate) species: u16,
    pub(crate) radius: f32,
    pub(crate) at: Location,
    /// How fast it falls.
    pub(crate) fall: f32,
    /// Of the last tick, and of the one that is being run.
    pub(crate) velocity: Vec2,
    pub(crate) wanted: Vec2,
    pub(crate) facing: Vec2,
    pub(crate) health: f32,
    pub(crate) ready_at: u32,
    pub(crate) still_until: u32,
    pub(crate) boost: Option<Boost>,
    /// The factor on its speed and the tick on which that ends, and the same tick for a stun.
    pub(crate) slow: Option<(f32, u32)>,
    pub(crate) stunned_until: Option<u32>,
    /// It is in a dash or a knock-back.
    pub(crate) is_forced_to_move: bool,
    pub(crate) load: u32,
    /// Its position on each past tick, the latest first, as far back as any weapon of the match looks.
    pub(crate) trail: VecDeque<Vec2>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Boost {
    pub speed: f32,
    pub damage: f32,
    pub until: u32,
}

impl Fighter {
    /// Of a body that the minds know.
    pub(crate) fn new(
        &Presence { id, team, species, .. }: &Presence,
        squad: u32,
        radius: f32,
        at: Location,
        health: f32,
    ) -> Self {
        let (velocity, wanted, ready_at, still_until, boost, load) = Default::default();
        let (facing, trail) = (Vec2::X, VecDeque::new());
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
            velocity,
            wanted,
            facing,
            health,
            ready_at,
            still_until,
            boost,
            load,
            trail,
        }
    }

    /// Its id, which is also its mind's.
    pub fn id(&self) -> Id {
        self.id
    }

    /// Its team.
    pub fn team(&self) -> Team {
        self.team
    }

    /// The same, with the height of its feet on a level.
    pub fn location(&self) -> Location {
        self.at
    }

    /// How it moved on the last tick, in cells a second.
    pub fn velocity(&self) -> [f32; 2] {
        self.velocity.into()
    }

    /// Where it looks, as a unit vector.
    pub fn facing(&self) -> [f32; 2] {
        self.facing.into()
    }

    /// Its radius.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Its health.
    pub fn health(&self) -> f32 {
        self.health
    }

    /// Whether a boost is working on it.
    pub fn is_boosted(&self) -> bool {
        self.boost.is_some()
    }

    /// Whether it is stunned.
    pub fn is_stunned(&self) -> bool {
        self.stunned_until.is_some()
    }

    /// Whether it is slowed.
    pub fn is_slowed(&self) -> bool {
        self.slow.is_some()
    }

    /// How many items it carries.
    pub fn load(&self) -> u32 {
        self.load
    }

    #[inline(always)]
    pub(crate) fn body(&self) -> Body {
        let moving = Body::at(self.at).moving(self.velocity).stunned(self.is_stunned() || self.is_forced_to_move);
        let paced = moving.boosted(self.boost.map(|boost| boost.speed)).with_speed_factor(self.slow_factor());
        paced.with_health(self.health).carrying(self.load > 0)
    }

    /// The factor on its speed.
    #[inline]
    pub(super) fn speed_factor(&self) -> f32 {
        self.boost.map_or(1.0, |boost| boost.speed) * self.slow_factor()
    }

    fn slow_factor(&self) -> f32 {
        self.slow.map_or(1.0, |(speed, _)| speed)
    }

    /// Ends what has worked on it for long enough.
    #[inline]
    pub(super) fn recover(&mut self, now: u32) {
        self.boost.take_if(|boost| now >= boost.until);
        self.slow.take_if(|(_, until)| now >= *until);
        self.stunned_until.take_if(|until| now >= *until);
    }

    /// Its row in the table of species.
    #[inline]
    pub(crate) fn species_row(&self) -> usize {
        usize::from(self.species)
    }

    /// Where it was this many ticks ago, or as long ago as it has been noted.
    pub(super) fn was_at(&self, ticks: u32) -> Vec2 {
        let noted = (ticks as usize).checked_sub(1).and_then(|nth| self.trail.get(nth).or(self.trail.back()));
        noted.copied().unwrap_or(self.at.xy)
    }
}

/// In the rows of their ids, so that looking one up is one step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fighters(pub Vec<Option<Fighter>>);

impl Fighters {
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
