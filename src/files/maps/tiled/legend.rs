//! Which layers and properties stand for walls and water.

use super::element::TiledElement;
use crate::base::{Name, Origin};
use crate::files::maps::MarkerNames;
use crate::files::report::DiagnosticCollector;
use crate::terrain::Cell;
use std::collections::{BTreeMap, BTreeSet};

const WALL_LAYERS: [&str; 3] = ["collision", "collisions", "walls"];
const WALL_PROPERTY: &str = "collides";
/// The most classes that the warning about unknown class defaults lists.
const MAX_CLASSES: usize = 5;

/// What the custom properties of one Tiled layer, object or tile say about walls and water.
#[derive(Clone, Default)]
pub(super) struct CellProperties {
    /// The kind of cell that each wall or water property stands for. A property that is false stands for ground.
    marks: BTreeMap<String, Cell>,
    /// The element's Tiled class. Its default properties are not in the map, and might mark a wall too.
    pub class: Option<Name>,
}

impl CellProperties {
    /// Merges these properties over `inherited`, which fills in whatever they do not set.
    pub fn over(&self, inherited: &Self) -> Self {
        let mut marks = inherited.marks.clone();
        marks.extend(self.marks.clone());
        Self { marks, class: self.class.clone().or_else(|| inherited.class.clone()) }
    }

    /// The kind of cell that these properties stand for, with `inherited` filling in whatever they do not set.
    fn cell(&self, inherited: &Self) -> Cell {
        let open = inherited.marks.iter().filter(|(name, _)| !self.marks.contains_key(*name));
        self.marks.iter().chain(open).map(|(_, cell)| *cell).fold(Cell::Ground, stronger)
    }
}

/// Decides which layers and properties of a Tiled map mean wall or water, and records what it met for later warnings.
pub(super) struct CellLegend<'a> {
    marks: &'a MarkerNames,
    /// The names of the layers and true properties met so far, in lower case.
    met: BTreeSet<String>,
    /// The classes of the tiles and objects that were taken for ground only because no property said otherwise.
    unresolved_classes: BTreeSet<Name>,
}

impl<'a> CellLegend<'a> {
    pub fn new(marks: &'a MarkerNames) -> Self {
        Self { marks, met: BTreeSet::new(), unresolved_classes: BTreeSet::new() }
    }

    /// The kind of cell that a layer's name gives to everything on it.
    pub fn layer(&mut self, layer: &TiledElement) -> Cell {
        let name = layer.get("name").unwrap_or_default().to_lowercase();
        let cell = self.look_up(&name, &WALL_LAYERS);
        self.met.insert(name);
        cell
    }

    /// What an element's custom properties say about walls and water.
    pub fn properties(&mut self, element: &TiledElement) -> CellProperties {
        let mut marks = BTreeMap::new();
        for (name, is_true) in element.properties.iter().chain(&element.members) {
            let name = name.to_lowercase();
            let cell = self.look_up(&name, &[WALL_PROPERTY]);
            if cell != Cell::Ground {
                marks.entry(name.clone()).or_insert(if *is_true { cell } else { Cell::Ground });
            }
            if *is_true {
                self.met.insert(name);
            }
        }
        CellProperties { marks, class: element.class().map(Name::from) }
    }

    /// The default properties of a shape from the Tile Collision Editor. The shape is a wall, unless its `own`
    /// properties mark it otherwise or the scenario names the walls itself.
    pub fn collision_shape(&self, own: &CellProperties) -> CellProperties {
        let is_wall = self.marks.walls.is_none() && own.cell(&CellProperties::default()) == Cell::Ground;
        CellProperties {
            marks: is_wall.then(|| (WALL_PROPERTY.to_owned(), Cell::Wall)).into_iter().collect(),
            class: None,
        }
    }

    /// The kind of cell for a tile or object that has the properties `own` over `inherited`, on a layer whose name
    /// stands for `named`.
    pub fn cell(&mut self, named: Cell, own: &CellProperties, inherited: &CellProperties) -> Cell {
        let is_open = named == Cell::Ground && own.marks.is_empty() && inherited.marks.is_empty();
        if is_open && self.unresolved_classes.len() < MAX_CLASSES {
            self.unresolved_classes.extend(own.class.as_ref().or(inherited.class.as_ref()).cloned());
        }
        stronger(named, own.cell(inherited))
    }

    /// The kind of cell that a lower-case name stands for. `usual_walls` apply unless the scenario names the walls.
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

    /// Reports each wall or water name in the scenario that the map does not have. Also warns if the map marks no
    /// walls, or has classes whose defaults are unknown.
    pub fn check(&self, map: &Origin, has_walls: bool, report: &DiagnosticCollector) {
        for (name, at) in self.marks.all().filter(|(name, _)| !self.met.contains(&name.to_lowercase())) {
            report.unknown_name::<()>(at, "layer or true property", name, self.met.iter().map(|each| &**each));
        }
        if self.marks.walls.is_some() {
            return;
        }
        if !has_walls {
            let help = "name a layer `walls` or `collision`, give tiles a true `collides` property, or set the scenario's `walls`";
            report.warn(map, "this map marks no walls", help);
        }
        if !self.unresolved_classes.is_empty() {
            let classes =
                Vec::from_iter(self.unresolved_classes.iter().map(|class| format!("`{class:.40}`"))).join(", ");
            let message = format!("the defaults of classes are not in the map, so these count as ground: {classes}");
            let help = "export with \"Resolve object types and properties\", set `collides` on them, or set the scenario's `walls`";
            report.warn(map, message, help);
        }
    }
}

/// The kind of cell that wins where two overlap: wall over water, and water over ground.
pub(super) fn stronger(a: Cell, b: Cell) -> Cell {
    if a == Cell::Wall || b == Cell::Ground { a } else { b }
}
