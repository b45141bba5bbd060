//! A ready-made game world: bodies, items and doors. It drives an [`Ai`] and the [`Rules`] through their public calls, as any game would.

mod building;
mod combat;
pub(crate) mod command;
mod controls;
mod doors;
mod event;
pub(crate) mod expectation;
pub(crate) mod fighter;
pub(crate) mod ground;
pub(crate) mod items;
#[cfg(feature = "navmesh")]
mod level_walker;
mod links;
mod movement;
mod pickup;
mod placing;
mod players;
mod reload;
pub(crate) mod scenario;
mod setup;
mod walls;
mod waves;
pub(crate) mod world;

pub use command::Command;
pub use controls::{Controls, Gun};
pub use event::ArenaEvent;
pub use expectation::Expectation;
pub use fighter::Fighter;
pub use pickup::Pickup;
pub use scenario::Scenario;

use crate::ai::{Ai, Event};
use crate::base::{Id, Location, Name, Team, TickClock};
use crate::bestiary::Species;
use crate::creature::Relation;
use crate::rules::Rules;
use crate::terrain::{Agent, Grid, Link, Terrain};
use scenario::TimelineAction;
use std::sync::Arc;
use world::ArenaWorld;

/// A running match. A clone is a full snapshot, cheap enough for rollback.
#[derive(Clone, Debug)]
pub struct Arena {
    pub(crate) ai: Ai,
    pub(crate) rules: Rules,
    pub(crate) world: ArenaWorld,
    /// Every species, in the order of their names.
    pub(crate) species: Arc<[ArenaSpecies]>,
}

#[derive(Debug)]
pub(crate) struct ArenaSpecies {
    pub name: Name,
    pub def: Species,
    pub agent: Agent,
}

impl Arena {
    /// The arena's ticks per second.
    pub const TICK_RATE: u32 = fighter::TICK_RATE;

    /// Runs one tick.
    pub fn tick(&mut self) {
        let clock = self.clock();
        self.world.events.clear();

        self.retry_waves(clock);
        self.serve_scripts();
        self.play_timeline(clock);
        self.place_buildings();
        self.tick_minds();
        self.report_orders();
        self.take_intents();
        self.take_controls(clock);
        self.fight(clock);
        self.handle_items(clock);
        self.move_bodies(clock);
        self.perform_links(clock);
        // A save does not hold the map, which is rebuilt from the bodies. So the two have to agree between ticks.
        self.place_buildings();
    }

    pub(crate) fn clock(&self) -> TickClock {
        TickClock { now: self.ai.ticks(), rate: Self::TICK_RATE as f32 }
    }

    /// Ticks the AI with the scenario's route budget, if it has one. The AI's own budget is put back afterwards, in
    /// case a reload removes the scenario's.
    fn tick_minds(&mut self) {
        let own: u32 = self.ai.route_budget();
        self.ai.set_route_budget(self.world.scenario.0.route_budget.unwrap_or(own));
        self.ai.tick(self.world.ground.terrain());
        self.ai.set_route_budget(own);
    }

    fn play_timeline(&mut self, clock: TickClock) {
        let scenario = self.world.scenario.clone();
        let timeline = &scenario.0.timeline;
        let due = timeline.iter().skip(timeline.partition_point(|cue| clock.ticks(cue.time) < clock.now));
        for cue in due.take_while(|cue| clock.ticks(cue.time) == clock.now) {
            // The scenario was checked when it was loaded, so all that can go wrong is that a squad is dead.
            let _ = match &cue.action {
                TimelineAction::Order { squad, order, queue } => {
                    let members = self.ai.squad(squad).to_vec();
                    let order = order.clone();
                    let given = if *queue { self.ai.queue(&members, order) } else { self.ai.order(&members, order) };
                    given.map(|order| drop(self.world.timeline_orders.insert(order, squad.clone())))
                }
                TimelineAction::Door { name, open } => self.set_door(name, *open),
                TimelineAction::Noise { at, loudness } => self.ai.report_noise(*at, *loudness),
                TimelineAction::Reinforce { squad, count } => self.reinforce(squad, *count, None),
                TimelineAction::Set { fact, to } => self.ai.set_fact(fact, *to),
                TimelineAction::Signal(name) => {
                    self.ai.signal(name);
                    Ok(())
                }
            };
        }
    }

    /// Spawns the creatures that script steps asked for on the last tick, and completes each requested action whose
    /// time is up.
    fn serve_scripts(&mut self) {
        self.spawn_waves();
        let seconds = |name: &str| self.ai.bestiary().action_time(name).unwrap_or(0.0);
        let due = Vec::from_iter(self.ai.actions().filter(|it| it.elapsed >= seconds(it.name)).map(|it| it.id));
        for id in due {
            self.ai.answer(id, true);
        }
    }

    fn report_orders(&mut self) {
        let ArenaWorld { scripts, timeline_orders, events, .. } = &mut self.world;
        for event in self.ai.events() {
            let (Event::OrderDone { order } | Event::OrderFailed { order, .. } | Event::OrderCancelled { order }) =
                event
            else {
                continue;
            };
            scripts.remove(order);
            match (timeline_orders.remove(order), event) {
                (Some(squad), Event::OrderDone { .. }) => events.push(ArenaEvent::OrderDone { squad }),
                (Some(squad), Event::OrderFailed { reason, .. }) => {
                    events.push(ArenaEvent::OrderFailed { squad, reason: *reason })
                }
                _ => {}
            }
        }
    }

    /// The AI of the match's creatures, for inspection.
    pub fn ai(&self) -> &Ai {
        &self.ai
    }

    /// The scenario that the match was started from, or last reloaded with.
    pub fn scenario(&self) -> &Scenario {
        &self.world.scenario
    }

    /// The seed that the match was started with.
    pub fn seed(&self) -> u64 {
        self.world.seed
    }

    /// How many ticks have been run.
    pub fn ticks(&self) -> u32 {
        self.ai.ticks()
    }

    /// The map, with its doors as they are now, whether it is a grid or a level.
    pub fn terrain(&self) -> &dyn Terrain {
        self.world.ground.terrain()
    }

    /// The map, if it is a grid.
    pub fn grid(&self) -> Option<&Grid> {
        self.world.ground.grid()
    }

    /// The map, if it is a level.
    #[cfg(feature = "navmesh")]
    pub fn navmesh(&self) -> Option<&crate::terrain::NavMesh> {
        if let ground::ArenaTerrain::Level(mesh) = &self.world.ground { Some(mesh) } else { None }
    }

    /// The map's links.
    pub fn links(&self) -> &[Link] {
        self.world.ground.links()
    }

    /// Each door's name, the lowest and highest corners of the space that it fills, and whether it is open. On a grid
    /// the corners have no height.
    pub fn doors(&self) -> impl Iterator<Item = (&str, [Location; 2], bool)> {
        let doors = self.world.scenario.0.doors.iter().zip(&self.world.doors);
        let doors = doors.filter_map(|(door, open)| Some((&*door.name, door.corners()?, *open)));
        #[cfg(feature = "navmesh")]
        let doors = doors.chain(self.navmesh().into_iter().flat_map(|mesh| mesh.doors()));
        doors
    }

    /// Every living body.
    pub fn fighters(&self) -> impl Iterator<Item = &Fighter> {
        self.world.fighters.iter()
    }

    /// The body with this id, if it is alive.
    pub fn fighter(&self, id: Id) -> Option<&Fighter> {
        self.world.fighters.get(id)
    }

    /// Whether a player has [taken a body over](Command::control).
    pub fn is_controlled(&self, id: Id) -> bool {
        self.world.controls.contains_key(&id)
    }

    /// The name of the squad that one of this arena's bodies started in.
    pub fn squad_of(&self, fighter: &Fighter) -> &str {
        self.world.scenario.0.squads.get(fighter.squad as usize).map_or("", |squad| &squad.name)
    }

    /// The name and definition of the species of one of this arena's bodies.
    pub fn species_of(&self, fighter: &Fighter) -> Option<(&str, &Species)> {
        self.species.get(fighter.species_row()).map(|species| (&*species.name, &species.def))
    }

    /// One of this arena's bodies as the terrain sees it, with its height.
    pub fn agent_of(&self, fighter: &Fighter) -> Option<&Agent> {
        self.species.get(fighter.species_row()).map(|species| &species.agent)
    }

    /// The rules of combat, with the bolts, areas and telegraphs that are under way.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The scenario's items, whether they are there or have been taken, and then those that effects have left.
    pub fn pickups(&self) -> &[Pickup] {
        &self.world.pickups
    }

    /// How many carried items a team has delivered.
    pub fn deliveries(&self, team: Team) -> u32 {
        self.world.deliveries.get(&team).copied().unwrap_or(0)
    }

    /// What happened in the world on the last tick. What happened in the minds is in [`Ai::events`].
    pub fn events(&self) -> &[ArenaEvent] {
        &self.world.events
    }

    /// Whether a team is alive and has outlived its enemies. One that has no enemy in the scenario has to be the last alive.
    pub fn has_won(&self, team: Team) -> bool {
        let is_enemy = |other: Team| self.ai.relation(team, other) == Relation::Enemy;
        let is_at_war: bool = self.scenario().teams().any(|(other, _)| is_enemy(other));
        let is_a_rival = |other: Team| is_enemy(other) || (!is_at_war && other != team);
        self.fighters().all(|it| !is_a_rival(it.team)) && self.fighters().any(|it| it.team == team)
    }

    /// The first team that [has won](Self::has_won), once no two living teams are enemies.
    pub fn winner(&self) -> Option<Team> {
        let is_alive = |team: &Team| self.fighters().any(|fighter| fighter.team == *team);
        let teams: Vec<Team> = self.scenario().teams().map(|(team, _)| team).filter(is_alive).collect();
        let is_at_peace = |team: &Team| teams.iter().all(|other| self.ai.relation(*team, *other) != Relation::Enemy);
        teams.iter().copied().find(|team| self.has_won(*team)).filter(|_| teams.iter().all(is_at_peace))
    }
}
