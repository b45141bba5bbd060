//! Reads a scenario: its ground, squads, items, timeline and expectations.

mod squads;
mod timeline;

use super::document::{RonDocument, top_level_fields};
use super::field_reader::FieldReader;
use super::node::RonNode;
use super::points::why_blocked;
use super::symbols::SymbolTable;
use super::syntax::{RonTree, TreeKind};
use super::{bestiary, effect, expect, ground, lint, script, zones};
use crate::arena::Scenario;
use crate::arena::scenario::{ItemSetup, MAX_BODIES, MAX_ROUTE_BUDGET, ScenarioData, ScenarioNotes, SquadSetup};
use crate::base::{CowArc, Name, Team, WithOrigin, sort_by_number};
use crate::bestiary::Bestiary;
use crate::creature::Relation;
use crate::files::opener::FileOpener;
use crate::script::{Order, Step, check};
use crate::terrain::Agent;
use litemap::LiteMap;
use squads::check_room;
use std::collections::BTreeSet;

pub(super) fn read(document: &RonDocument, files: &mut FileOpener<'_>) -> Option<Scenario> {
    let report = files.report;
    let mut fields = top_level_fields(&document.tree, "Scenario", report)?;
    let bestiary = bestiary::read(document, &mut fields);
    let agents = agents(fields.node, &bestiary);
    let (map, source) = ground::read(&mut fields, &agents, &document.source, files);
    let mut symbols = SymbolTable::read(&mut fields, map);
    symbols.items.extend(bestiary.0.items_left().map(|name| (name.into(), document.tree.origin.clone())));
    zones::read(&mut fields, &mut symbols, source.as_ref(), &bestiary.0, files);
    let mut reader = ScenarioReader { symbols, bestiary: &bestiary, creatures: 0, scripts: Vec::new() };

    let squads: Vec<_> = fields.items("squads").filter_map(|squad| reader.squad(squad)).collect();
    let items = fields.items("items").filter_map(|item| reader.item(item)).collect();
    let mut timeline: Vec<_> = fields.items("timeline").filter_map(|entry| reader.timeline_entry(entry)).collect();
    sort_by_number(&mut timeline, |entry| entry.time);
    let director = fields.get("director").map(|script| reader.order(Some(script)));
    let ScenarioReader { symbols, creatures, scripts, .. } = reader;
    // Check all scripts as one, so that a behaviour that several of them call is checked only once.
    for fault in check::script(&scripts, &*bestiary.0, &symbols) {
        report.fault(fault, &document.tree.origin);
    }
    let in_play = bestiary.0.with_offspring(squads.iter().flat_map(SquadSetup::species));
    for when in in_play.iter().flat_map(|(_, species)| species.abilities.values()).filter_map(|it| it.when.as_ref()) {
        for fault in check::test(&when.0, &*bestiary.0, &symbols) {
            report.fault(fault, &document.tree.origin);
        }
    }
    if let Some(ground) = symbols.starting_ground.as_ref().filter(|_| creatures <= MAX_BODIES) {
        for squad in &squads {
            check_room(squad, ground, &bestiary, &symbols);
        }
    }

    let relations = relations(&mut fields, &symbols);
    let [title, about] =
        ["title", "about"].map(|name| fields.get(name).and_then(RonNode::text).unwrap_or_default().to_string());
    let commander = fields.get("commander").and_then(|team| symbols.team(team));
    let gunner = fields.get("gunner").and_then(|squad| symbols.squad(squad));
    let build_limit = |(squad, most): (WithOrigin<Name>, RonNode<'_>)| {
        if !symbols.squads.contains_key(&squad.it) {
            report.unknown_name::<()>(&most.head(), "squad", &squad.it, symbols.squads.keys().map(|name| &**name));
        }
        Some((squad.it, most.whole(1..=MAX_BODIES)?))
    };
    let builds: Vec<(Name, u32)> = fields.entries("builds").into_iter().filter_map(build_limit).collect();
    let route_budget = fields.get("route_budget").and_then(|budget| budget.whole(1..=MAX_ROUTE_BUDGET));
    let expectations = expect::read(&mut fields, &symbols, &bestiary.0);
    let links = Vec::from_iter(fields.items("links"));
    drop(fields);

    let mut teams: Vec<Name> = symbols.teams.keys().cloned().collect();
    sort_by_number(&mut teams, |name| symbols.teams[name].number().into());
    let scenario = ScenarioData {
        bestiary: bestiary.clone(),
        ground: symbols.ground?,
        places: symbols.places,
        teams,
        relations,
        squads,
        items,
        doors: symbols.doors.into_iter().filter_map(|(_, door)| door).collect(),
        timeline,
        route_budget,
        notes: ScenarioNotes { title, about, commander, gunner, builds, expectations },
        director,
    };
    lint::scenario(&scenario, report);
    for kind in links.iter().filter_map(|link| link.peek("kind")) {
        lint::link_kind(kind, &scenario);
    }
    Some(Scenario(CowArc::new(scenario)))
}

/// The agents to bake a level for: the squads' species and all that they spawn, leaving out species with mistakes.
fn agents(scenario: RonNode<'_>, bestiary: &Bestiary) -> Vec<Agent> {
    let squads = scenario.peek("squads").filter(|squads| squads.is_list()).into_iter().flat_map(RonNode::items);
    let written = squads.filter_map(|squad| squad.peek("species")).flat_map(|species| match &species.tree.kind {
        TreeKind::Map(mix) => mix.iter().filter_map(|entry| entry.key.as_deref()).collect(),
        _ => vec![species.tree],
    });
    let names: BTreeSet<&str> = written.filter_map(RonTree::as_name).collect();
    let sound = |name: &str| bestiary.species(name).filter(|species| bestiary.0.faults_of(species).is_empty());
    let names = bestiary.0.with_offspring(names).into_iter().map(|(name, _)| name);
    names.filter_map(|name| Some(Agent::new(name, sound(name)?))).collect()
}

/// Reads the pairs of teams under `allies` and `neutral`.
fn relations(fields: &mut FieldReader<'_>, symbols: &SymbolTable<'_>) -> Vec<(Team, Team, Relation)> {
    let mut relations = LiteMap::new_vec();
    for (field, relation) in [("allies", Relation::Allied), ("neutral", Relation::Neutral)] {
        for pair in fields.items(field) {
            let teams =
                pair.pair("pairs of teams, like `(\"a\", \"b\")`").map(|teams| teams.map(|team| symbols.team(team)));
            let Some([Some(a), Some(b)]) = teams else { continue };
            if a == b {
                pair.must_be::<()>("pairs of different teams");
            } else if relations.insert((a.min(b), a.max(b)), relation).is_some_and(|before| before != relation) {
                pair.error::<()>("these teams are both allied and neutral", None);
            }
        }
    }
    relations.into_iter().map(|((a, b), relation)| (a, b, relation)).collect()
}

/// Reads the squads, items and timeline of a scenario, and records the names that they define.
struct ScenarioReader<'a> {
    symbols: SymbolTable<'a>,
    bestiary: &'a Bestiary,
    /// The creatures in the squads and reinforcements so far, toward [`MAX_BODIES`].
    creatures: u32,
    /// The steps of every script and order, which are checked once all names are known.
    scripts: Vec<Step>,
}

impl ScenarioReader<'_> {
    /// Reads a script or an order, and keeps its steps to be checked later. One that is left out has no steps.
    fn order(&mut self, node: Option<RonNode<'_>>) -> Order {
        let steps = node.map(|node| script::order(node).steps).unwrap_or_default();
        self.scripts.extend_from_slice(&steps);
        Order { steps }
    }

    /// Counts creatures toward a scenario's limit, and reports an error at the node that goes over it.
    fn count_creatures(&mut self, count: u32, node: RonNode<'_>) -> Option<u32> {
        let before = self.creatures;
        self.creatures = before.saturating_add(count);
        if before <= MAX_BODIES && self.creatures > MAX_BODIES {
            return node.error(format!("a scenario has at most {MAX_BODIES} creatures"), None);
        }
        Some(count)
    }

    fn item(&mut self, node: RonNode<'_>) -> Option<ItemSetup> {
        let mut fields = node.fields("an item")?;
        let written = fields.need("effect");
        let effect = written.and_then(effect::of_item);
        let name = fields.get("name").map_or_else(|| Some(written?.word()?.to_lowercase().into()), RonNode::name);
        if let Some(name) = &name {
            self.symbols.items.insert(name.clone(), node.origin().clone());
        }
        let at = fields.need("at").and_then(|written| {
            let at = self.symbols.place(written)?;
            if let Some(why) = why_blocked(self.symbols.ground.as_ref()?, at) {
                node.report.warn(written.origin(), format!("this item lies {why}"), "nobody can pick it up there");
            }
            Some(at)
        });
        let respawn = fields.get("respawn").and_then(RonNode::seconds);
        Some(ItemSetup { name: name?, at: at?, effect: effect?, respawn })
    }
}
