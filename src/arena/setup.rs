//! Sets a match up from its scenario: the map, the squads and the items.

use super::fighter::Fighter;
use super::marksmanship::trail_length;
use super::scenario::SquadSetup;
use super::world::ArenaWorld;
use super::{Arena, Scenario, placing};
use crate::ai::{Ai, Settings};
use crate::base::{Error, Id, Location, TickClock};
use crate::script::Order;
use crate::terrain::Navigator;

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
        let world = ArenaWorld::new(scenario, seed);
        let mut arena = Self::assemble(ai, world)?;
        arena.apply_scenario()?;
        arena.ai.reserve(plan.squads.iter().map(|squad| squad.count as usize).sum());
        (0..plan.squads.len()).try_for_each(|squad| arena.add_squad(squad))?;
        arena.place_items()?;
        plan.director.iter().try_for_each(|script| arena.ai.direct(script.clone()).map(drop))?;
        Ok(arena)
    }

    /// Joins an AI and a world into an arena, and computes the tables that follow from the scenario.
    pub(crate) fn assemble(mut ai: Ai, world: ArenaWorld) -> Result<Self, Error> {
        let plan = &world.scenario.0;
        let species = ai.world.species.clone();
        if ai.bestiary.0.sources.is_empty() {
            ai.bestiary.0.edit().sources = plan.bestiary.0.sources.clone();
        }
        let named = || plan.squads.iter().flat_map(SquadSetup::species);
        named().try_for_each(|species| ai.world.find_species(species).map(drop))?;
        let in_play = ai.bestiary().0.with_offspring(named());
        let trail_length = trail_length(
            in_play.into_iter().map(|(_, species)| species),
            TickClock { now: 0, rate: Self::TICK_RATE as f32 },
        );
        Ok(Self { ai, world, species, trail_length })
    }

    /// The row of a squad's species in the table of species.
    pub(super) fn species_in(&self, squad: usize) -> Result<usize, Error> {
        Ok(self.ai.world.find_species(&self.world.scenario.0.squads[squad].species)?.into())
    }

    /// Builds the map with its doors, and tells the minds the scenario's names and relations.
    pub(super) fn apply_scenario(&mut self) -> Result<(), Error> {
        self.rebuild_ground()?;
        let plan = &self.world.scenario.0;
        plan.places.iter().try_for_each(|(name, points)| self.ai.set_place(name, points.iter().copied()))?;
        plan.relations.iter().for_each(|(a, b, relation)| self.ai.set_relation(*a, *b, *relation));
        plan.squads.iter().try_for_each(|squad| self.ai.add_to_squad(&squad.name, &[]))
    }

    /// Adds the members that a squad starts with. Fails if they do not all find room.
    pub(super) fn add_squad(&mut self, squad: usize) -> Result<(), Error> {
        let count = self.world.scenario.0.squads[squad].count;
        let found = self.add_members(squad, count, None, &|_| false)?;
        let plan = &self.world.scenario.0.squads[squad];
        if found < count {
            return Err(Error::Invalid(format!("squad `{}` has room for {found} of {count}", plan.name)));
        }
        Ok(())
    }

    /// Adds members to a squad at a place or where it starts, and sets them off on its script. Returns how many found room.
    pub(super) fn add_members(
        &mut self,
        squad: usize,
        count: u32,
        at: Option<Location>,
        is_taken: &dyn Fn(Location) -> bool,
    ) -> Result<u32, Error> {
        let scenario = self.world.scenario.clone();
        let plan = &scenario.0.squads[squad];
        let navigator =
            Navigator { terrain: self.world.ground.terrain(), agent: &self.species[self.species_in(squad)?].agent };
        let at = at.and_then(|at| navigator.standing_room(at, at)).unwrap_or(plan.at);
        let places = placing::places(navigator, at, plan.spread, count as usize, is_taken, &mut self.world.rng);
        let members: Vec<Id> = places
            .iter()
            .enumerate()
            .map(|(nth, at)| self.add_member(squad, plan.species_of(nth, places.len()), *at, plan.health_share))
            .collect::<Result<_, _>>()?;
        self.place_buildings();
        self.start_script(squad, &members).map(|()| members.len() as u32)
    }

    pub(super) fn add_member(
        &mut self,
        squad: usize,
        species: &str,
        at: Location,
        health_share: f32,
    ) -> Result<Id, Error> {
        let plan = &self.world.scenario.0.squads[squad];
        let at = self.site_for(&self.species[usize::from(self.ai.world.find_species(species)?)].def, at);
        let id = self.ai.add_creature(species, plan.team, at)?;
        let body = self.ai.body(id)?;
        let species = &self.species[usize::from(body.species)].def;
        let at: Location = self.aloft(&self.species[usize::from(body.species)].agent, at);
        let mut fighter = Fighter::new(body, squad as u32, species.radius, at, species.health * health_share);
        if let Some(direction) = plan.facing.and_then(|toward| (toward.xy - at.xy).try_normalize()) {
            self.ai.set_facing(id, direction)?;
        }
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
