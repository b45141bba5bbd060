//! Which layers and properties stand for walls and water.

use super::element::Element;
use crate::base::{Name, Origin};
use crate::files::maps::Marks;
use crate::files::report::Report;
use crate::terrain::Cell;
use std::collections::{BTreeMap, BTreeSet};

const WALL_LAYERS: [&str; 3] = ["collision", "collisions", "walls"];
const WALL_PROPERTY: &str = "collides";
/// The most classes that a warning names.
const MAX_CLASSES: usize = 5;

/// What the properties of one layer, object or tile say.
#[derive(Clone, Default)]
pub(super) struct Properties {
    /// What each one that is a mark makes of a cell: ground, if it is false.
    marks: BTreeMap<String, Cell>,
    /// A class, whose defaults might hold more.
    pub class: Option<Name>,
}

impl Properties {
    /// These, with what they leave open taken from `inherited`.
    pub fn over(&self, inherited: &Self) -> Self {
        let mut marks = inherited.marks.clone();
        marks.extend(self.marks.clone());
        Self { marks, class: self.class.clone().or_else(|| inherited.class.clone()) }
    }

    /// What they make of a cell, with what they leave open taken from `inherited`.
    fn cell(&self, inherited: &Self) -> Cell {
        let open = inherited.marks.iter().filter(|(name, _)| !self.marks.contains_key(*name));
        self.marks.iter().chain(open).map(|(_, cell)| *cell).fold(Cell::Ground, stronger)
    }
}

pub(super) struct Legend<'a> {
    marks: &'a Marks,
    /// The layers and true properties met so far, in lower case.
    met: BTreeSet<String>,
    /// The classes of what was taken for ground because no property said anything.
    doubted: BTreeSet<Name>,
}

impl<'a> Legend<'a> {
    pub fn new(marks: &'a Marks) -> Self {
        Self { marks, met: BTreeSet::new(), doubted: BTreeSet::new() }
    }

    /// What a layer's name makes of all that is on it.
    pub fn layer(&mut self, layer: &Element) -> Cell {
        let name = layer.get("name").unwrap_or_default().to_lowercase();
        let cell = self.look_up(&name, &WALL_LAYERS);
        self.met.insert(name);
        cell
    }

    pub fn properties(&mut self, element: &Element) -> Properties {
        let mut marks = BTreeMap::new();
        for (name, is_true) in element.properties.iter().chain(&element.members) {
            let name = name.to_lowercase();
            let cell = self.look_up(&name, &[WALL_PROPERTY]);
            if cell != Cell::Ground {
                marks.entry(name.clone()).or_insert(if *is_true { cell } else { Cell::Ground });
            }
            self.met.extend(is_true.then_some(name));
        }
        Properties { marks, class: element.class().map(Name::from) }
    }

    /// What goes without saying for a shape from the Tile Collision Editor: it is a wall, unless it is water.
    pub fn collision_shape(&self, own: &Properties) -> Properties {
        let is_wall = self.marks.walls.is_none() && own.cell(&Properties::default()) == Cell::Ground;
        Properties { marks: is_wall.then(|| (WALL_PROPERTY.to_owned(), Cell::Wall)).into_iter().collect(), class: None }
    }

    /// What something is that has the properties `own` over `inherited`, on a layer whose name makes it `named`.
    pub fn cell(&mut self, named: Cell, own: &Properties, inherited: &Properties) -> Cell {
        let is_open = named == Cell::Ground && own.marks.is_empty() && inherited.marks.is_empty();
        if is_open && self.doubted.len() < MAX_CLASSES {
            self.doubted.extend(own.class.as_ref().or(inherited.class.as_ref()).cloned());
        }
        stronger(named, own.cell(inherited))
    }

    fn look_up(&self, name: &str, usual_walls: &[&str]) -> Cell {
        let names = |marks: &[(Name, _)]| marks.iter().any(|(mark, _)| mark.to_lowercase() == name);
        if names(&self.marks.water) {
            Cell::Water
        } else if self.marks.walls.as_deref().map_or(usual_walls.contains(&name), names) {
            Cell::Wall
        } else {
            Cell::Ground
        }
    }

    /// Reports each name in the scenario that the map does not have, and what the map leaves in doubt.
    pub fn check(&self, map: &Origin, has_walls: bool, report: &Report) {
        for (name, at) in self.marks.all().filter(|(name, _)| !self.met.contains(&name.to_lowercase())) {
            report.fault(report.unknown("layer or true property", name, self.met.iter().map(|each| &**each)), at);
        }
        if self.marks.walls.is_some() {
            return;
        }
        if !has_walls {
            let help = "name a layer `walls` or `collision`, give tiles a true `collides` property, or set the scenario's `walls`";
            report.warn(map, "this map marks no walls", help);
        }
        if !self.doubted.is_empty() {
            let classes = Vec::from_iter(self.doubted.iter().map(|class| format!("`{class:.40}`"))).join(", ");
            let message = format!("the defaults of classes are not in the map, so these count as ground: {classes}");
            let help = "export with \"Resolve object types and properties\", set `collides` on them, or set the scenario's `walls`";
            report.warn(map, message, help);
        }
    }
}

/// A wall stands in water, and water lies on ground.
pub(super) fn stronger(a: Cell, b: Cell) -> Cell {
    if a == Cell::Wall || b == Cell::Ground { a } else { b }
}
