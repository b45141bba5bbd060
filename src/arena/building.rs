//! What is built on the map while a match runs: the bodies of `solid` species, and the obstacles and zones of commands.

use super::{Arena, Fighter};
use crate::base::{DefinitionFault, Error, Location, Name};
use crate::bestiary::Species;
use crate::terrain::{Fixtures, Line, Navigator, Obstacle, Zone};
use glam::Vec2;

impl Arena {
    /// The map's obstacles, zones and buildings, as they are now.
    pub fn fixtures(&self) -> &Fixtures {
        self.world.ground.fixtures()
    }

    /// Puts the buildings that have come on the map, and takes those off that have gone.
    pub(super) fn place_buildings(&mut self) {
        if self.ai.has_solid_species() && !self.ai.buildings().eq(self.fixtures().buildings().map(|(id, it)| (id, *it)))
        {
            let buildings = Vec::from_iter(self.ai.buildings());
            // The map takes as many obstacles as an arena has bodies, so only a game's own on top of those can be too many.
            _ = self.build(|fixtures| fixtures.set_buildings(buildings));
        }
    }

    pub(super) fn set_obstacle(&mut self, name: &Name, obstacle: Option<Obstacle>) -> Result<(), Error> {
        if obstacle.is_none() && self.world.built.obstacles().all(|(other, _)| other != &**name) {
            return Err(
                DefinitionFault::unknown("obstacle", name, self.world.built.obstacles().map(|(name, _)| name)).into()
            );
        }
        self.build_by_command(|fixtures| {
            fixtures.remove_obstacle(name);
            obstacle.map_or(Ok(()), |obstacle| fixtures.set_obstacle(name, obstacle))
        })
    }

    pub(super) fn set_zone(&mut self, name: &Name, zone: Option<Zone>) -> Result<(), Error> {
        if zone.is_none() && self.world.built.zones().all(|(other, _)| other != &**name) {
            return Err(DefinitionFault::unknown("zone", name, self.world.built.zones().map(|(name, _)| name)).into());
        }
        self.build_by_command(|fixtures| match &zone {
            Some(zone) => fixtures.set_zone(name, zone.clone()),
            None => Ok(_ = fixtures.remove_zone(name)),
        })
    }

    /// Makes a change to the map, and notes it for saves and reloads. Nothing changes if it fails.
    fn build_by_command(&mut self, change: impl Fn(&mut Fixtures) -> Result<(), Error>) -> Result<(), Error> {
        let mut changed: Fixtures = self.fixtures().clone();
        change(&mut changed)?;
        change(&mut self.world.built)?;
        self.build(|fixtures| {
            *fixtures = changed;
            Ok(())
        })
    }

    /// Makes a change to the map, and moves bodies out of what has been put on them.
    fn build(&mut self, change: impl FnOnce(&mut Fixtures) -> Result<(), Error>) -> Result<(), Error> {
        let before: Fixtures = self.fixtures().clone();
        self.world.ground.edit(change)?;
        let areas = self.fixtures().changes_since(&before);
        self.move_out_of_walls(|arena, &Fighter { at, radius, species, .. }| {
            let navigator = Navigator { terrain: arena.terrain(), agent: &arena.species[usize::from(species)].agent };
            areas.iter().any(|area| area.grown(radius + 1.0).distance_squared(at.xy) == 0.0)
                && !navigator.can_move(at, at)
        })
    }

    /// Where a body of a species stands that is put at a place. On a grid, a building is moved to fill whole cells.
    pub(super) fn site_for(&self, species: &Species, at: Location) -> Location {
        if !species.solid || !self.world.ground.is_flat() {
            return self.world.ground.settle(at);
        }
        let half: f32 = (2.0 * species.radius).round().max(1.0) / 2.0;
        ((at.xy - half + 0.5).floor() + half).into()
    }

    /// The radius of a body, if it is a building.
    #[inline]
    pub(super) fn radius_if_solid(&self, body: &Fighter) -> Option<f32> {
        self.species[body.species_row()].def.solid.then_some(body.radius)
    }

    /// Whether nothing stops a shot along a line, apart from the bodies that it starts and ends in.
    pub(super) fn has_a_shot(&self, line: Line, ends: [Option<&Fighter>; 2]) -> bool {
        self.is_clear(line.between_buildings(ends.map(|body| self.radius_if_solid(body?))))
    }

    /// Whether a shot that a wall has stopped at a point has hit this body.
    pub(super) fn is_a_wall_of(&self, body: &Fighter, at: Location) -> bool {
        /// A building's cells may reach this far beyond its square.
        const EAVES: f32 = 0.3;
        let half: f32 = body.radius + if self.world.ground.is_flat() { EAVES } else { EAVES / 10.0 };
        self.radius_if_solid(body).is_some()
            && (at.xy - body.at.xy).abs().cmple(Vec2::splat(half)).all()
            && body.at.gap_to(self.agent(body).height(), at, 0.0) <= EAVES
    }
}
