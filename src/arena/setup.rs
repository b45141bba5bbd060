//! From a scenario to a match at its first tick.

use super::fighter::Fighter;
use super::marksmanship::hindsight;
use super::scenario::MAX_BODIES;
use super::world::World;
use super::{Arena, Scenario, placing};
use crate::ai::{Ai, Settings};
use crate::base::{Clock, Error, Fault, Id};
use crate::bestiary::Species;
use crate::script::Order;
use crate::terrain::Cell;
use glam::Vec2;
use std::sync::Arc;

impl Arena {
    /// Starts a match.
    ///
    /// # Errors
    /// If a squad has no room to stand.
    pub fn new(scenario: &Scenario, seed: u64) -> Result<Self, Error> {
        Self::with_settings(scenario, seed, &Settings::default())
    }

    /// Starts a match with goal kinds of the game's own. The tick rate is always [`TICK_RATE`](Self::TICK_RATE).
    ///
    /// # Errors
    /// As for [`new`](Self::new) and [`Ai::with_settings`].
    pub fn with_settings(scenario: &Scenario, seed: u64, settings: &Settings) -> Result<Self, Error> {
        let plan = &scenario.0;
        let ai = Ai::with_settings(plan.bestiary.clone(), seed, &settings.clone().tick_rate(Self::TICK_RATE))?;
        let world = World::new(scenario, seed);
        let mut arena = Self::assemble(ai, world)?;
        arena.lay_out()?;
        for (squad, plan) in plan.squads.iter().enumerate() {
            arena.muster(squad, plan.count)?;
        }
        arena.lay_items()?;
        Ok(arena)
    }

    /// Works out what follows from the world's scenario.
    pub(crate) fn assemble(ai: Ai, world: World) -> Result<Self, Error> {
        let species = species_by_squad(&world.scenario)?;
        let hindsight = hindsight(&species, Clock { now: 0, rate: Self::TICK_RATE as f32 });
        Ok(Self { ai, world, species, hindsight })
    }

    /// Builds the map with its doors, and tells the minds the scenario's names and relations.
    pub(super) fn lay_out(&mut self) -> Result<(), Error> {
        self.hang_doors()?;
        let plan = &self.world.scenario.0;
        plan.places.iter().try_for_each(|(name, points)| self.ai.set_place(name, points.iter().copied()))?;
        plan.relations.iter().for_each(|(a, b, relation)| self.ai.set_relation(*a, *b, *relation));
        plan.squads.iter().try_for_each(|squad| self.ai.add_to_squad(&squad.name, &[]))
    }

    pub(crate) fn hang_doors(&mut self) -> Result<(), Error> {
        let plan = &self.world.scenario.0;
        let mut grid = plan.grid.clone();
        for (door, _) in plan.doors.iter().zip(&self.world.doors).filter(|(_, open)| !**open) {
            let mut cells = (door.from[1]..=door.to[1]).flat_map(|y| (door.from[0]..=door.to[0]).map(move |x| (x, y)));
            cells.try_for_each(|(x, y)| grid.set_cell(x, y, Cell::Wall))?;
        }
        self.world.grid.replace(grid);
        Ok(())
    }

    pub(super) fn set_door(&mut self, name: &str, open: bool) -> Result<(), Error> {
        let names = || self.world.scenario.0.doors.iter().map(|door| &*door.name);
        let door = names().position(|each| each == name).ok_or_else(|| Fault::unknown("door", name, names()))?;
        if std::mem::replace(&mut self.world.doors[door], open) == open {
            return Ok(());
        }
        self.hang_doors()?;
        self.dig_out()
    }

    pub(super) fn reinforce(&mut self, name: &str, count: u32) -> Result<(), Error> {
        let names = || self.world.scenario.0.squads.iter().map(|squad| &*squad.name);
        let squad = names().position(|each| each == name).ok_or_else(|| Fault::unknown("squad", name, names()))?;
        if self.fighters().count() + count as usize > MAX_BODIES as usize {
            return Err(Error::Invalid(format!("an arena holds at most {MAX_BODIES} bodies")));
        }
        self.muster(squad, count)
    }

    /// Adds members to a squad where it starts, and sets them off on its script.
    pub(super) fn muster(&mut self, squad: usize, count: u32) -> Result<(), Error> {
        let scenario = self.world.scenario.clone();
        let (plan, radius) = (&scenario.0.squads[squad], self.species[squad].radius);
        let mut rng = self.world.rng.clone();
        let places = placing::places(&self.world.grid, plan, radius, count as usize, &mut rng);
        if places.len() < count as usize {
            return Err(Error::Invalid(format!("squad `{}` has room for {} of {count}", plan.name, places.len())));
        }
        self.world.rng = rng;
        let members: Vec<Id> =
            places.into_iter().map(|at| self.enlist(squad, at, plan.health_share)).collect::<Result<_, _>>()?;
        self.start_script(squad, &members)
    }

    pub(super) fn enlist(&mut self, squad: usize, at: Vec2, health_share: f32) -> Result<Id, Error> {
        let (plan, species) = (&self.world.scenario.0.squads[squad], &self.species[squad]);
        let id = self.ai.add_creature(&plan.species, plan.team, at)?;
        let mut fighter = Fighter::new(id, plan.team, squad as u32, species.radius, at, species.health * health_share);
        fighter.facing = self.ai.intent(id)?.facing().into();
        self.ai.add_to_squad(&plan.name, &[id])?;
        self.ai.set_body(id, fighter.body())?;
        self.world.fighters.insert(fighter);
        Ok(id)
    }

    pub(super) fn start_script(&mut self, squad: usize, members: &[Id]) -> Result<(), Error> {
        let plan = &self.world.scenario.0.squads[squad];
        if !members.is_empty() {
            self.ai.order(members, Order::stance(plan.stance))?;
            self.world.scripts.insert(self.ai.order(members, plan.script.clone())?, plan.name.clone());
        }
        Ok(())
    }
}

fn species_by_squad(scenario: &Scenario) -> Result<Arc<[Species]>, Error> {
    let unknown = |name: &str| Error::Invalid(format!("there is no species `{name}`"));
    let species = |name: &str| scenario.bestiary().species(name).cloned().ok_or_else(|| unknown(name));
    scenario.0.squads.iter().map(|squad| species(&squad.species)).collect()
}
