//! What is built on the map while a match runs: the bodies of `solid` species, and the obstacles and zones of commands.

use super::{Arena, Fighter};
use crate::base::{DefinitionFault, Error, Location, Name};
use crate::bestiary::Species;
use crate::terrain::{Fixtures, Obstacle, Zone};

impl Arena {
    /// The map's obstacles, zones and buildings, as they are now.
    pub fn fixtures(&self) -> &Fixtures {
        self.world.ground.fixtures()
    }

    /// Puts the buildings that have come on the map, and takes those off that have gone.
    pub(super) fn place_buildings(&mut self) {
        if self.species.iter().any(|it| it.def.solid)
            && !self.ai.buildings().eq(self.fixtures().buildings().map(|(id, it)| (id, *it)))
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
        self.move_out_of_walls(|_, &Fighter { at, radius, .. }| {
            areas.iter().any(|area| area.grown(radius + 1.0).distance_squared(at.xy) == 0.0)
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
}
