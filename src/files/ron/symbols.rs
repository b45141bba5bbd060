//! The symbol table: the things that a scenario names, against which the rest of it is read.

use super::ground::{self, Survey, on_floor};
use super::node::Node;
use super::parts::Parts;
use super::syntax::TreeKind;
use crate::arena::ground::Ground;
use crate::arena::scenario::Door;
use crate::base::{Fault, Location, Name, Origin, Team};
use crate::files::report::Report;
use crate::script::Type;
use crate::script::check::{Namespace, squad_for_place};
use crate::terrain::Link;
use std::collections::BTreeMap;

/// A name is known here even if its definition has a mistake, so that its uses are not reported as well.
pub(super) struct SymbolTable<'a> {
    pub report: &'a Report,
    /// With every door open. It is missing if the map has a mistake.
    pub ground: Option<Ground>,
    /// As it is at the start.
    pub starting_ground: Option<Ground>,
    /// One with a mistake has no points.
    pub places: BTreeMap<Name, Vec<Location>>,
    /// Whether a map that could not be read might have had more.
    places_are_complete: bool,
    pub doors: BTreeMap<Name, Option<Door>>,
    pub teams: BTreeMap<Name, Team>,
    pub squads: BTreeMap<Name, Origin>,
    pub items: BTreeMap<Name, ()>,
}

impl<'a> SymbolTable<'a> {
    /// Reads the places and links on a map.
    pub fn read(fields: &mut Parts<'a>, Survey { ground, places, places_are_complete, doors }: Survey) -> Self {
        let (report, (starting_ground, teams, squads, items)) = (fields.node.report, Default::default());
        let mut symbols =
            Self { report, ground, starting_ground, places, places_are_complete, doors, teams, squads, items };
        if let Some(ground) = &symbols.ground {
            symbols.places.values_mut().flatten().for_each(|at| *at = on_floor(ground, *at).unwrap_or(*at));
        }
        for (name, node) in fields.entries("places") {
            if matches!(&node.tree.kind, TreeKind::List(points) if points.is_empty()) {
                node.must_be::<()>("at least one point");
            }
            let points: Option<_> = node.one_or_more(|node| Some(symbols.point(node))).into_iter().collect();
            symbols.places.insert(name.it, points.unwrap_or_default());
        }
        if let Some(written) = fields.get("links") {
            let links = written.items().take(Link::MAX + 1).filter_map(|link| symbols.link(link)).collect();
            if let Some(Err(error)) = symbols.ground.as_mut().map(|ground| ground.set_links(links)) {
                written.error::<()>(error.to_string(), None);
            }
        }
        symbols.starting_ground = symbols.ground.clone().and_then(|mut ground| {
            let mut closed = symbols.doors.values().flatten().filter(|door| !door.open);
            closed.try_for_each(|door| door.close(&mut ground)).ok().map(|()| ground)
        });
        symbols
    }

    fn link(&self, node: Node<'_>) -> Option<Link> {
        let mut fields = node.fields("a link")?;
        let [from, to] = ["from", "to"].map(|end| {
            let written = fields.need(end)?;
            let at = self.place(written)?;
            let obstacle = ground::obstacle(self.ground.as_ref()?, at);
            obstacle.map_or(Some(at), |obstacle| written.error(format!("this end of a link lies {obstacle}"), None))
        });
        let (kind, both_ways) =
            (fields.need("kind").and_then(Node::name), fields.get("both_ways").and_then(Node::flag));
        Some(Link { from: from?, to: to?, kind: kind?, both_ways: both_ways.unwrap_or(false) })
    }

    /// On the floor that it means.
    fn point(&self, node: Node<'_>) -> Option<Location> {
        let at = ground::point(node)?;
        let found = self.ground.as_ref().map_or(Ok(at), |ground| on_floor(ground, at));
        found.map_err(|fault| self.report.fault(fault, node.origin())).ok()
    }

    /// A point, or the name of one.
    pub fn place(&self, node: Node<'_>) -> Option<Location> {
        if matches!(&node.tree.kind, TreeKind::Form(word, _) if word.starts_with(char::is_uppercase)) {
            return node.must_be("a point or the name of a place; only steps and conditions take landmarks");
        }
        let TreeKind::Text(name) = &node.tree.kind else { return self.point(node) };
        if let Some(fault) = self.objects_to(Type::Place, name) {
            self.report.fault(fault, node.origin());
            return None;
        }
        self.places.get(name)?.first().copied()
    }

    /// Points, or the name of a place or route.
    pub fn route(&self, node: Node<'_>) -> Option<Vec<Location>> {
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

impl Namespace for SymbolTable<'_> {
    fn objects_to(&self, of: Type, name: &str) -> Option<Fault> {
        fn missing<T>(report: &Report, what: &str, name: &str, known: &BTreeMap<Name, T>) -> Option<Fault> {
            (!known.contains_key(name)).then(|| report.unknown(what, name, known.keys().map(|each| &**each)))
        }
        match of {
            Type::Place if self.places.get(name).is_some_and(|points| points.len() > 1) => {
                Some(Fault::new(format!("`{name}` is a route, and this needs one place")))
            }
            Type::Place | Type::Places if !self.places_are_complete || self.places.contains_key(name) => None,
            Type::Place | Type::Places if self.squads.contains_key(name) => Some(squad_for_place(name)),
            Type::Place | Type::Places => missing(self.report, "place", name, &self.places),
            Type::Squad => missing(self.report, "squad", name, &self.squads),
            Type::Item => missing(self.report, "item", name, &self.items),
            _ => None,
        }
    }
}
