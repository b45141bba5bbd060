//! Sets a match up from its scenario: the map, the squads and the items.

use super::fighter::Fighter;
use super::scenario::SquadSetup;
use super::world::ArenaWorld;
use super::{Arena, ArenaSpecies, Scenario, placing};
use crate::ai::{Ai, Settings};
use crate::base::{DefinitionFault, Error, Id, Location};
use crate::rules::Rules;
use crate::script::Order;
use crate::terrain::{Agent, Navigator};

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
        let mut arena = Self::assemble(ai, Rules::new(), world)?;
        arena.apply_scenario()?;
        arena.ai.reserve(plan.squads.iter().map(|squad| squad.count as usize).sum());
        (0..plan.squads.len()).try_for_each(|squad| arena.add_squad(squad))?;
        arena.place_items(0)?;
        plan.director.iter().try_for_each(|script| arena.ai.direct(script.clone()).map(drop))?;
        Ok(arena)
    }

    /// Joins the parts of an arena, and makes its table of species.
    pub(crate) fn assemble(ai: Ai, rules: Rules, world: ArenaWorld) -> Result<Self, Error> {
        let all = ai.bestiary().all_species();
        let species =
            all.map(|(name, def)| ArenaSpecies { name: name.into(), def: def.clone(), agent: Agent::new(name, def) });
        let arena = Self { species: species.collect(), ai, rules, world };
        for name in arena.world.scenario.0.squads.iter().flat_map(SquadSetup::species) {
            arena.species_row(name)?;
        }
        Ok(arena)
    }

    /// The row of a species in the table of species.
    pub(crate) fn species_row(&self, name: &str) -> Result<usize, Error> {
        let unknown = |_| DefinitionFault::unknown("species", name, self.species.iter().map(|it| &*it.name)).into();
        self.species.binary_search_by(|species| (*species.name).cmp(name)).map_err(unknown)
    }

    /// The row of the species that the minds take a body to be of.
    pub(crate) fn species_row_of(&self, id: Id) -> Result<usize, Error> {
        self.species_row(self.ai.body_info(id)?.species)
    }

    /// The row of a squad's species in the table of species.
    pub(super) fn species_in(&self, squad: usize) -> Result<usize, Error> {
        self.species_row(&self.world.scenario.0.squads[squad].species)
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
        let at: Location = self.site_for(&self.species[self.species_row(species)?].def, at);
        let id: Id = self.ai.add_creature(species, plan.team, at)?;
        self.ai.add_to_squad(&plan.name, &[id])?;
        self.add_fighter(id, squad, at, health_share).map(|()| id)
    }

    /// Gives a body to a creature that the minds have, on or over a place on the ground.
    pub(super) fn add_fighter(
        &mut self,
        id: Id,
        squad: usize,
        ground: Location,
        health_share: f32,
    ) -> Result<(), Error> {
        let (plan, row) = (&self.world.scenario.0.squads[squad], self.species_row_of(id)?);
        let ArenaSpecies { def, agent, .. } = &self.species[row];
        let at: Location = self.world.ground.aloft(agent, ground);
        let mut fighter =
            Fighter::new(id, plan.team, squad as u32, row as u16, def.radius, at, def.health * health_share);
        if let Some(direction) = plan.facing.and_then(|toward| (toward.xy - at.xy).try_normalize()) {
            self.ai.set_facing(id, direction)?;
        }
        fighter.facing = self.ai.intent(id)?.facing().into();
        self.ai.set_body(id, fighter.body())?;
        self.world.fighters.insert(fighter);
        Ok(())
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
