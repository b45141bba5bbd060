//! Opening and closing doors.

use super::scenario::Door;
use super::{Arena, Fighter};
use crate::base::{DefinitionFault, Error};
use crate::terrain::{Cell, Navigator};

impl Arena {
    /// Rebuilds the map from the scenario, with each door open or closed as it is now, and with what has been built.
    pub(crate) fn rebuild_ground(&mut self) -> Result<(), Error> {
        let plan = &self.world.scenario.0;
        let mut ground = plan.ground.clone();
        let mut closed = plan.doors.iter().zip(&self.world.doors).filter(|(_, open)| !**open);
        closed.try_for_each(|(door, _)| door.close(&mut ground))?;
        ground.edit(|fixtures| {
            fixtures.extend(self.world.built.clone().into())?;
            fixtures.set_buildings(self.ai.buildings())
        })?;
        self.world.ground.replace(ground);
        Ok(())
    }

    /// Opens or closes a door, and moves bodies out of a door that closes. A cell under two doors is open only if both
    /// are.
    pub(super) fn set_door(&mut self, name: &str, open: bool) -> Result<(), Error> {
        let scenario = self.world.scenario.clone();
        let plan = &scenario.0;
        let names = || scenario.0.doors.iter().map(|door| &*door.name);
        let number =
            names().position(|each| each == name).ok_or_else(|| DefinitionFault::unknown("door", name, names()))?;
        if std::mem::replace(&mut self.world.doors[number], open) == open {
            return Ok(());
        }
        let door = &plan.doors[number];
        let closed = plan.doors.iter().zip(&self.world.doors).filter(|(_, open)| !**open).map(|(door, _)| door);
        let closed: Vec<&Door> = closed.filter(|other| door.block.is_some_and(|block| other.meets(block))).collect();
        let cell = |at @ [x, y]: [u32; 2]| {
            let is_open: bool = !closed.iter().any(|door| door.meets([at; 2]));
            (at, plan.ground.grid().filter(|_| is_open).map_or(Cell::Wall, |grid| grid.cell(x, y)))
        };
        let before = (!self.world.ground.is_flat()).then(|| self.world.ground.clone());
        self.world.ground.set_door(name, open, door.cells().map(cell))?;
        let is_under = |arena: &Self, fighter @ &Fighter { at, radius, .. }: &Fighter| match &before {
            None => door.meets([at.xy - radius, at.xy + radius].map(|corner| corner.as_uvec2().into())),
            Some(before) => {
                let navigator = arena.navigator(fighter);
                !navigator.can_move(at, at) && Navigator { terrain: before.terrain(), ..navigator }.can_move(at, at)
            }
        };
        if open { Ok(()) } else { self.move_out_of_walls(is_under) }
    }
}
