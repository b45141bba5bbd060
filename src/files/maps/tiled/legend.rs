//! Which layers and tile properties stand for walls and water.

use crate::base::Name;
use crate::files::maps::Marks;
use crate::files::report::Report;
use crate::terrain::Cell;
use std::collections::BTreeSet;

const WALL_LAYERS: [&str; 3] = ["collision", "collisions", "walls"];
const WALL_PROPERTY: &str = "collides";

pub(super) struct Legend<'a> {
    marks: &'a Marks,
    /// The layers and true properties met so far, in lower case.
    met: BTreeSet<String>,
}

impl<'a> Legend<'a> {
    pub fn new(marks: &'a Marks) -> Self {
        Self { marks, met: BTreeSet::new() }
    }

    pub fn layer(&mut self, name: &str) -> Option<Cell> {
        self.look_up(name, &WALL_LAYERS)
    }

    /// `flags` are the tile's true properties.
    pub fn tile(&mut self, flags: &[String]) -> Option<Cell> {
        flags.iter().filter_map(|flag| self.look_up(flag, &[WALL_PROPERTY])).reduce(stronger)
    }

    fn look_up(&mut self, name: &str, usual_walls: &[&str]) -> Option<Cell> {
        let name = name.to_lowercase();
        let names = |marks: &[(Name, _)]| marks.iter().any(|(mark, _)| mark.to_lowercase() == name);
        let is_wall = self.marks.walls.as_deref().map_or(usual_walls.contains(&&*name), names);
        let cell = if names(&self.marks.water) { Some(Cell::Water) } else { is_wall.then_some(Cell::Wall) };
        self.met.insert(name);
        cell
    }

    /// Reports each name in the scenario that the map does not have.
    pub fn check(&self, report: &Report) {
        for (name, at) in self.marks.all().filter(|(name, _)| !self.met.contains(&name.to_lowercase())) {
            report.fault(report.unknown("layer or true tile property", name, self.met.iter().map(|each| &**each)), at);
        }
    }
}

/// A wall stands in water, and water lies on ground.
pub(super) fn stronger(a: Cell, b: Cell) -> Cell {
    if a == Cell::Wall || b == Cell::Ground { a } else { b }
}
