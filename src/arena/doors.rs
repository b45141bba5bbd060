//! Opening and closing doors.

use super::scenario::Door;
use super::{Arena, Fighter};
use crate::base::{Error, Fault};
use crate::terrain::Cell;

impl Arena {
    /// Builds the map afresh, with its doors as they are.
    pub(crate) fn hang_doors(&mut self) -> Result<(), Error> {
        let plan = &self.world.scenario.0;
        let mut grid = plan.grid.clone();
        let closed = plan.doors.iter().zip(&self.world.doors).filter(|(_, open)| !**open);
        closed.flat_map(|(door, _)| door.cells()).try_for_each(|[x, y]| grid.set_cell(x, y, Cell::Wall))?;
        self.world.grid.replace(grid);
        Ok(())
    }

    /// A cell under two doors is open only if both are.
    pub(super) fn set_door(&mut self, name: &str, open: bool) -> Result<(), Error> {
        let scenario = self.world.scenario.clone();
        let (plan, names) = (&scenario.0, || scenario.0.doors.iter().map(|door| &*door.name));
        let number = names().position(|each| each == name).ok_or_else(|| Fault::unknown("door", name, names()))?;
        if std::mem::replace(&mut self.world.doors[number], open) == open {
            return Ok(());
        }
        let door = &plan.doors[number];
        let closed = plan.doors.iter().zip(&self.world.doors).filter(|(_, open)| !**open).map(|(door, _)| door);
        let closed: Vec<&Door> = closed.filter(|other| other.meets(door.from, door.to)).collect();
        for at @ [x, y] in door.cells() {
            let is_closed = closed.iter().any(|door| door.meets(at, at));
            self.world.grid.set_cell(x, y, if is_closed { Cell::Wall } else { plan.grid.cell(x, y) })?;
        }
        let is_under = |&Fighter { at, radius, .. }: &Fighter| {
            door.meets((at - radius).as_uvec2().into(), (at + radius).as_uvec2().into())
        };
        if open { Ok(()) } else { self.dig_out(is_under) }
    }
}
