//! Moves the bodies, as the creatures' intents and the players' controls have asked.

use super::fighter::Fighter;
use super::ground::ArenaTerrain;
#[cfg(feature = "navmesh")]
use super::level_walker::LevelWalker;
use super::world::ArenaWorld;
use super::{Arena, ArenaSpecies};
use crate::base::{Error, Id, Location, TickClock, parallel};
use crate::terrain::{Agent, NAVMESH_SLACK, Navigator};
use glam::Vec2;

impl Arena {
    pub(super) fn take_intents(&mut self) {
        let ArenaWorld { fighters, buffers, .. } = &mut self.world;
        for (id, intent) in self.ai.intents() {
            let Some(fighter) = fighters.get_mut(id) else { continue };
            fighter.wanted = intent.velocity().into();
            fighter.climb = intent.climb();
            fighter.facing = intent.facing().into();
            fighter.leaps_to = None;
            if intent.takes_link() {
                buffers.on_links.push(id);
            }
            if let Some(item) = intent.pick_up() {
                buffers.grabs.push((id, item));
            }
            if intent.drops() {
                buffers.drops.push(id);
            }
        }
    }

    pub(super) fn move_bodies(&mut self, clock: TickClock) {
        let ArenaWorld { fighters, ground, controls, .. } = &mut self.world;
        parallel::for_each(&mut fighters.0, |fighter| {
            if let Some(fighter) = fighter {
                let agent: &Agent = &self.species[fighter.species_row()].agent;
                fighter.step(ground, agent, controls.contains_key(&fighter.id), clock);
            }
        });
        // The AI refuses a body that moves too fast, and learns where it is once it has slowed down.
        _ = self.ai.set_bodies(|id| self.world.fighters.get(id).map(Fighter::body));
        for player in self.world.controls.keys().filter_map(|id| self.world.fighters.get(*id)) {
            let height: f32 = player.height(&self.species[player.species_row()].agent);
            _ = self.ai.set_body(player.id, player.body().aiming(player.facing).with_height(height));
        }
    }

    pub(super) fn teleport(&mut self, id: Id, to: Location) -> Result<(), Error> {
        let room = self.navigator(self.fighter(id).ok_or(Error::StaleId(id))?).standing_room(to, to);
        let room = room.ok_or_else(|| Error::Invalid("there is no room to stand".to_owned()))?;
        let species: &ArenaSpecies = &self.species[self.species_row_of(id)?];
        let to: Location = self.world.ground.aloft(&species.agent, self.site_for(&species.def, room));
        self.ai.teleport(id, to)?;
        self.rules.interrupt(&mut self.ai, id);
        if let Some(fighter) = self.world.fighters.get_mut(id) {
            fighter.at = to;
            fighter.velocity = Vec2::ZERO;
            fighter.fall = 0.0;
            fighter.progress = 0.0;
        }
        Ok(())
    }

    /// Gives footing to each body that a closed door, a building or a new map may have put inside a wall.
    pub(super) fn move_out_of_walls(&mut self, may_be_buried: impl Fn(&Self, &Fighter) -> bool) -> Result<(), Error> {
        let buried = self.fighters().filter(|it| self.ai.link(it.id).is_none() && may_be_buried(self, it));
        for id in Vec::from_iter(buried.map(Fighter::id)) {
            let Some(fighter) = self.world.fighters.get_mut(id) else { continue };
            fighter.find_footing(&self.world.ground, &self.species[fighter.species_row()].agent);
            self.ai.set_body(id, fighter.body())?;
        }
        Ok(())
    }

    /// The ground that a body stands on or flies over.
    pub(crate) fn ground_under(&self, fighter: &Fighter) -> Location {
        if self.agent(fighter).flies().is_some() { self.terrain().ground_under(fighter.at) } else { fighter.at }
    }

    #[inline]
    pub(super) fn agent(&self, fighter: &Fighter) -> &Agent {
        &self.species[fighter.species_row()].agent
    }

    pub(super) fn navigator(&self, fighter: &Fighter) -> Navigator<'_> {
        Navigator { terrain: self.terrain(), agent: self.agent(fighter) }
    }
}

impl Fighter {
    /// Moves the fighter for one tick, as it wants to or as a leap carries it.
    #[inline]
    fn step(&mut self, ground: &ArenaTerrain, agent: &Agent, is_player: bool, clock: TickClock) {
        if let Some(next) = self.leaps_to {
            self.at = next;
            self.velocity = self.wanted;
            return self.let_fall();
        }
        let to: Vec2 = self.at.xy + self.wanted / clock.rate;
        let was_falling: bool = self.fall != 0.0;
        (self.at, self.fall) = match ground {
            _ if agent.flies().is_some() => (Location::new(to, self.at.to_3d().z + self.climb / clock.rate), 0.0),
            // Minds and controls have kept the whole body clear of walls. As a backstop, no centre enters one.
            ArenaTerrain::Grid(grid) if to != self.at.xy && !grid.is_ground(to) && grid.is_ground(self.at.xy) => {
                (self.at, 0.0)
            }
            ArenaTerrain::Grid(_) => (self.at.with_xy(to), 0.0),
            #[cfg(feature = "navmesh")]
            ArenaTerrain::Level(mesh) => LevelWalker { mesh, agent }.step(self, to, is_player),
        };
        self.velocity = if self.at.xy == to { self.wanted } else { Vec2::ZERO };
        if was_falling && self.fall == 0.0 && !is_player {
            self.find_footing(ground, agent);
        }
    }

    /// Moves the fighter to the nearest standing room if it is where it cannot be, such as inside a wall or on top of a
    /// fence. A flyer that has free air above or below it goes there. One that has no speed stays where it is.
    #[cold]
    fn find_footing(&mut self, ground: &ArenaTerrain, agent: &Agent) {
        let navigator = Navigator { terrain: ground.terrain(), agent };
        let flies: bool = agent.flies().is_some();
        let feet: Location = if flies { navigator.ground_under(self.at) } else { self.at };
        let Some(room) = agent.moves.then(|| navigator.standing_room(feet, feet)).flatten() else { return };
        // To the terrain, the top of a low block and the ground inside it are one floor.
        let rise: f32 = feet.rise_to(room);
        let is_misplaced: bool = if flies {
            // The inside of a hollow block has air for a flyer, but no way out.
            let is_under_a_lid = || rise > NAVMESH_SLACK && !navigator.can_fly_at(feet, feet, room.height_or_zero());
            !navigator.can_move(feet, room) || is_under_a_lid()
        } else if ground.is_flat() {
            // On a grid only flyers have a height, and this body's species may have been one.
            self.at.height().is_some()
        } else {
            rise.abs() > NAVMESH_SLACK && self.fall == 0.0
        };
        if is_misplaced || !navigator.can_move(feet, feet) {
            self.at = ground.aloft(agent, ground.settle(room));
        } else if flies && let Some(height) = navigator.altitude(feet, feet, self.at.height_or_zero()) {
            self.at = Location::new(self.at.xy, height);
        }
    }
}
