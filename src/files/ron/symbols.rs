//! The symbol table: the things that a scenario names, against which the rest of it is read.

use super::map;
use super::node::Node;
use super::parts::Parts;
use super::syntax::TreeKind;
use crate::arena::scenario::{Door, MAX_DOOR_CELLS, MAX_DOORS};
use crate::base::{Fault, Name, Origin, Team, plane};
use crate::files::maps::Marks;
use crate::files::report::Report;
use crate::files::source::{Files, SourceFile};
use crate::script::Type;
use crate::script::check::Namespace;
use crate::terrain::{Cell, Grid};
use glam::Vec2;
use std::collections::BTreeMap;

/// A name is known here even if its definition has a mistake, so that its uses are not reported as well.
pub(super) struct SymbolTable<'a> {
    pub report: &'a Report,
    /// With every door open. It is missing if the map has a mistake.
    pub grid: Option<Grid>,
    /// As it is at the start.
    pub starting_grid: Option<Grid>,
    /// One with a mistake has no points.
    pub places: BTreeMap<Name, Vec<Vec2>>,
    /// Whether a map that could not be read might have had more.
    places_are_complete: bool,
    pub doors: BTreeMap<Name, Option<Door>>,
    pub teams: BTreeMap<Name, Team>,
    pub squads: BTreeMap<Name, Origin>,
    pub items: BTreeMap<Name, ()>,
}

impl<'a> SymbolTable<'a> {
    /// Reads the map, places and doors.
    pub fn read(fields: &mut Parts<'a>, source: &SourceFile, files: &mut Files<'_>) -> Self {
        let mark = |node: Node<'_>| Some((node.name()?, node.origin().clone()));
        let [walls, water] = ["walls", "water"].map(|name| fields.get(name).map(|names| names.one_or_more(mark)));
        let marks = Marks { walls, water: water.unwrap_or_default() };
        let written = fields.need("map");
        let (grid, places) =
            written.and_then(|node| map::read(node, &marks, source, files)).map(|map| (map.grid, map.places)).unzip();
        let mut symbols = Self {
            report: fields.node.report,
            starting_grid: grid.clone(),
            places_are_complete: grid.is_some() || written.and_then(Node::word) != Some("File"),
            grid,
            places: places.unwrap_or_default(),
            doors: BTreeMap::new(),
            teams: BTreeMap::new(),
            squads: BTreeMap::new(),
            items: BTreeMap::new(),
        };
        for (name, node) in fields.entries("places") {
            if matches!(&node.tree.kind, TreeKind::List(points) if points.is_empty()) {
                node.must_be::<()>("at least one point");
            }
            let points: Option<_> = node.one_or_more(|node| Some(point(node))).into_iter().collect();
            symbols.places.insert(name.it, points.unwrap_or_default());
        }
        for (name, node) in fields.get("doors").map(|doors| doors.few_entries(MAX_DOORS)).unwrap_or_default() {
            let door = symbols.door(name.it.clone(), node);
            symbols.doors.insert(name.it, door);
        }
        symbols
    }

    fn door(&mut self, name: Name, node: Node<'_>) -> Option<Door> {
        let mut fields = node.fields("a door")?;
        let size = self.grid.as_ref().map_or([Grid::LONGEST_SIDE; 2], |grid| [grid.width(), grid.height()]);
        let cell = |node: Node<'_>| {
            let [x, y] = node.pair("a cell, like `(3, 4)`")?;
            x.whole(0..=size[0] - 1).zip(y.whole(0..=size[1] - 1))
        };
        let (a, b, open) =
            (fields.need("from").and_then(cell), fields.get("to").map(cell), fields.get("open").and_then(Node::flag));
        let (a, b, open) = (a?, b.unwrap_or(a)?, open.unwrap_or(false));
        let (from, to) = ([a.0.min(b.0), a.1.min(b.1)], [a.0.max(b.0), a.1.max(b.1)]);
        if (to[0] - from[0] + 1) * (to[1] - from[1] + 1) > MAX_DOOR_CELLS {
            return node.error(format!("a door covers at most {MAX_DOOR_CELLS} cells"), None);
        }
        for (x, y) in (from[1]..=to[1]).flat_map(|y| (from[0]..=to[0]).map(move |x| (x, y))) {
            self.grid.as_mut()?.set_cell(x, y, Cell::Ground).ok()?;
            self.starting_grid.as_mut()?.set_cell(x, y, if open { Cell::Ground } else { Cell::Wall }).ok()?;
        }
        Some(Door { name, from, to, open })
    }

    /// A point, or the name of one.
    pub fn place(&self, node: Node<'_>) -> Option<Vec2> {
        let TreeKind::Text(name) = &node.tree.kind else { return point(node) };
        if let Some(fault) = self.objects_to(Type::Place, name) {
            self.report.fault(fault, node.origin());
            return None;
        }
        self.places.get(name)?.first().copied()
    }

    /// Points, or the name of a place or route.
    pub fn route(&self, node: Node<'_>) -> Option<Vec<Vec2>> {
        match &node.tree.kind {
            TreeKind::Text(name) if self.places.contains_key(name) => self.places.get(name).cloned(),
            TreeKind::List(points) if points.is_empty() => node.must_be("at least one place"),
            _ => node.one_or_more(|node| Some(self.place(node))).into_iter().collect(),
        }
    }

    pub fn squad(&self, node: Node<'_>) -> Option<Name> {
        node.one_of("squad", &self.squads).map(|(name, _)| name.clone())
    }

    pub fn team(&self, node: Node<'_>) -> Option<Team> {
        node.one_of("team", &self.teams).map(|(_, team)| *team)
    }
}

fn point(node: Node<'_>) -> Option<Vec2> {
    let [x, y] = node.pair("a point, like `(3.5, 4.5)`")?.map(|each| each.within(-plane::FARTHEST..=plane::FARTHEST));
    Some(Vec2::new(x?, y?))
}

/// Where a point is, unless it is on open ground.
pub(super) fn obstacle(grid: &Grid, at: Vec2) -> Option<String> {
    let (x, y) = (plane::floor(at.x), plane::floor(at.y));
    if !(0..grid.width() as i32).contains(&x) || !(0..grid.height() as i32).contains(&y) {
        return Some(format!("outside the map, which is {} x {}", grid.width(), grid.height()));
    }
    match grid.cell(x as u32, y as u32) {
        Cell::Ground => None,
        Cell::Wall => Some(format!("in a wall, at cell ({x}, {y})")),
        Cell::Water => Some(format!("in water, at cell ({x}, {y})")),
    }
}

impl Namespace for SymbolTable<'_> {
    fn objects_to(&self, of: Type, name: &str) -> Option<Fault> {
        fn missing<T>(report: &Report, what: &str, name: &str, known: &BTreeMap<Name, T>) -> Option<Fault> {
            (!known.contains_key(name)).then(|| report.unknown(what, name, known.keys().map(|each| &**each)))
        }
        match of {
            Type::Place if self.places.get(name).is_some_and(|points| points.len() > 1) => {
                Some(Fault::new(format!("`{name}` is a route, and this needs one place")))
            }
            Type::Place | Type::Places if self.places_are_complete => missing(self.report, "place", name, &self.places),
            Type::Squad => missing(self.report, "squad", name, &self.squads),
            Type::Item => missing(self.report, "item", name, &self.items),
            _ => None,
        }
    }
}
