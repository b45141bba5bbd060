//! The symbol table of a scenario: its named places, doors, teams, squads and items.

use super::field_reader::FieldReader;
use super::ground::ScenarioMap;
use super::node::RonNode;
use super::points::{self, on_floor, why_blocked};
use super::syntax::TreeKind;
use crate::arena::ground::ArenaTerrain;
use crate::arena::scenario::Door;
use crate::base::{DefinitionFault, Location, Name, Origin, Team};
use crate::files::report::DiagnosticCollector;
use crate::script::ParamType;
use crate::script::check::{ScenarioNames, squad_for_place};
use crate::terrain::Link;
use litemap::LiteMap;
use std::collections::BTreeMap;

/// The names that a scenario defines. A name is listed even if its definition has a mistake, so that its uses are not
/// reported as well.
pub(super) struct SymbolTable<'a> {
    pub report: &'a DiagnosticCollector,
    /// The ground with every door open, or `None` if the map has a mistake.
    pub ground: Option<ArenaTerrain>,
    /// The ground with its doors as they are when the scenario starts.
    pub starting_ground: Option<ArenaTerrain>,
    /// The points of each named place or route. One whose definition has a mistake has no points.
    pub places: BTreeMap<Name, Vec<Location>>,
    /// Whether `places` has all of the map's named places. It is false if a map file could not be read.
    places_are_complete: bool,
    pub doors: LiteMap<Name, Option<Door>>,
    pub teams: LiteMap<Name, Team>,
    pub squads: BTreeMap<Name, Origin>,
    pub items: BTreeMap<Name, Origin>,
}

impl<'a> SymbolTable<'a> {
    /// Reads a scenario's `places` and `links`, and starts a symbol table from them and the map.
    pub fn read(
        fields: &mut FieldReader<'a>,
        ScenarioMap { ground, places, places_are_complete, doors }: ScenarioMap,
    ) -> Self {
        let mut symbols = Self {
            report: fields.node.report,
            ground,
            starting_ground: None,
            places,
            places_are_complete,
            doors,
            teams: LiteMap::new(),
            squads: BTreeMap::new(),
            items: BTreeMap::new(),
        };
        if let Some(ground) = &symbols.ground {
            for at in symbols.places.values_mut().flatten() {
                *at = on_floor(ground, *at).unwrap_or(*at);
            }
        }
        for (name, node) in fields.entries("places") {
            if matches!(&node.tree.kind, TreeKind::List(points) if points.is_empty()) {
                node.must_be::<()>("at least one point");
            }
            let points: Option<Vec<Location>> = node.all_or_none(|node| symbols.point(node));
            symbols.places.insert(name.it, points.unwrap_or_default());
        }
        if let Some(written) = fields.get("links") {
            let links = written.items().take(Link::MAX + 1).filter_map(|link| symbols.link(link)).collect();
            if let Some(ground) = &mut symbols.ground {
                written.ok_or_report(ground.set_links(links));
            }
        }
        symbols.starting_ground = symbols.ground.clone().and_then(|mut ground| {
            let mut closed = symbols.doors.values().flatten().filter(|door| !door.open);
            closed.try_for_each(|door| door.close(&mut ground)).ok().map(|()| ground)
        });
        symbols
    }

    fn link(&self, node: RonNode<'_>) -> Option<Link> {
        let mut fields = node.fields("a link")?;
        let [from, to] = ["from", "to"].map(|end| {
            let written = fields.need(end)?;
            let at = self.place(written)?;
            match why_blocked(self.ground.as_ref()?, at) {
                Some(why) => written.error(format!("this end of a link lies {why}"), None),
                None => Some(at),
            }
        });
        let kind = fields.need("kind").and_then(RonNode::name);
        let both_ways = fields.get("both_ways").and_then(RonNode::flag);
        let capacity: Option<u32> = fields.get("capacity").and_then(|node| node.whole(Link::CAPACITIES));
        let duration: Option<f32> = fields.get("duration").and_then(|node| node.within(Link::DURATIONS));
        Some(Link { both_ways: both_ways.unwrap_or(false), capacity, duration, ..Link::new(from?, to?, &kind?) })
    }

    /// Reads a point, and moves it onto the floor that it refers to.
    fn point(&self, node: RonNode<'_>) -> Option<Location> {
        let at = points::point(node)?;
        let found = self.ground.as_ref().map_or(Ok(at), |ground| on_floor(ground, at));
        found.map_err(|fault| self.report.fault(fault, node.origin())).ok()
    }

    /// Reads a place, which is written as a point or as the name of one.
    pub fn place(&self, node: RonNode<'_>) -> Option<Location> {
        if matches!(&node.tree.kind, TreeKind::Form(word, _) if word.starts_with(char::is_uppercase)) {
            return node.must_be("a point or the name of a place; only steps and conditions take landmarks");
        }
        let TreeKind::Text(name) = &node.tree.kind else { return self.point(node) };
        if let Some(fault) = self.check_name(ParamType::Place, name) {
            self.report.fault(fault, node.origin());
            return None;
        }
        self.places.get(name)?.first().copied()
    }

    /// Reads a corner of a box. Unlike a place, a point there stays as it is written, with or without a height.
    pub fn corner(&self, node: RonNode<'_>) -> Option<Location> {
        if matches!(node.tree.kind, TreeKind::Text(_)) { self.place(node) } else { points::point(node) }
    }

    /// Reads a route, which is written as one or more places or as the name of a route.
    pub fn route(&self, node: RonNode<'_>) -> Option<Vec<Location>> {
        match &node.tree.kind {
            TreeKind::Text(name) if self.places.contains_key(name) => self.places.get(name).cloned(),
            TreeKind::List(points) if points.is_empty() => node.must_be("at least one place"),
            _ => node.all_or_none(|node| self.place(node)),
        }
    }

    pub fn squad(&self, node: RonNode<'_>) -> Option<Name> {
        node.one_of("squad", self.squads.keys(), |name| self.squads.get(name)).map(|(name, _)| name)
    }

    pub fn team(&self, node: RonNode<'_>) -> Option<Team> {
        node.one_of("team", self.teams.keys(), |name| self.teams.get(name)).map(|(_, team)| *team)
    }

    pub fn door(&self, node: RonNode<'_>) -> Option<Name> {
        node.one_of("door", self.doors.keys(), |name| self.doors.get(name)).map(|(name, _)| name)
    }
}

impl ScenarioNames for SymbolTable<'_> {
    fn check_name(&self, of: ParamType, name: &str) -> Option<DefinitionFault> {
        fn missing<T>(
            report: &DiagnosticCollector,
            what: &str,
            name: &str,
            known: &BTreeMap<Name, T>,
        ) -> Option<DefinitionFault> {
            (!known.contains_key(name)).then(|| report.unknown_name_fault(what, name, known.keys().map(|each| &**each)))
        }
        match of {
            ParamType::Place if self.places.get(name).is_some_and(|points| points.len() > 1) => {
                Some(DefinitionFault::new(format!("`{name}` is a route, and this needs one place")))
            }
            ParamType::Place | ParamType::Places if !self.places_are_complete || self.places.contains_key(name) => None,
            ParamType::Place | ParamType::Places if self.squads.contains_key(name) => Some(squad_for_place(name)),
            ParamType::Place | ParamType::Places => missing(self.report, "place", name, &self.places),
            ParamType::Squad => missing(self.report, "squad", name, &self.squads),
            ParamType::Item => missing(self.report, "item", name, &self.items),
            _ => None,
        }
    }
}
