//! Reads a scenario: its squads, items and timeline.

use super::document::{RonDocument, top_level_fields};
use super::field_reader::FieldReader;
use super::ground::{self, obstacle};
use super::node::{RonNode, key_text};
use super::symbols::SymbolTable;
use super::syntax::TreeKind;
use super::{bestiary, expect, lint, script, zones};
use crate::arena::Scenario;
use crate::arena::ground::ArenaTerrain;
use crate::arena::scenario::{
    ItemSetup, MAX_BODIES, MAX_LOUDNESS, MAX_ROUTE_BUDGET, ScenarioData, ScenarioNotes, SquadSetup, TimelineAction,
    TimelineEntry,
};
use crate::base::{CowArc, Location, Name, Team, WithOrigin, sort_by_number};
use crate::bestiary::{Bestiary, Species};
use crate::creature::Relation;
use crate::files::store::FileOpener;
use crate::script::check::{self, ScriptVocabulary};
use crate::script::{MAX_NUMBER, Order, ParamType, Step};
use crate::terrain::positions::SpotSearch;
use crate::terrain::{Agent, Grid, Navigator};
use std::collections::{BTreeMap, BTreeSet};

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
    let mut timeline: Vec<_> = fields.items("timeline").filter_map(|cue| reader.cue(cue)).collect();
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
    let build = |(squad, most): (WithOrigin<Name>, RonNode<'_>)| {
        if !symbols.squads.contains_key(&squad.it) {
            report.fault(report.unknown("squad", &squad.it, symbols.squads.keys().map(|name| &**name)), &most.head());
        }
        Some((squad.it, most.whole(1..=MAX_BODIES)?))
    };
    let builds: Vec<(Name, u32)> = fields.entries("builds").into_iter().filter_map(build).collect();
    let route_budget = fields.get("route_budget").and_then(|budget| budget.whole(1..=MAX_ROUTE_BUDGET));
    let expectations = expect::read(&mut fields, &symbols, &bestiary.0);
    let links = Vec::from_iter(fields.items("links"));
    drop(fields);

    let mut teams: Vec<Name> = symbols.teams.keys().cloned().collect();
    sort_by_number(&mut teams, |name| symbols.teams[name].number().into());
    let plan = ScenarioData {
        bestiary: bestiary.clone(),
        ground: symbols.ground?,
        places: symbols.places,
        teams,
        relations,
        squads,
        items,
        doors: symbols.doors.into_values().flatten().collect(),
        timeline,
        route_budget,
        notes: ScenarioNotes { title, about, commander, gunner, builds, expectations },
        director,
    };
    lint::scenario(&plan, report);
    for kind in links.iter().filter_map(|link| link.peek("kind")) {
        lint::link_kind(kind, &plan);
    }
    Some(Scenario(CowArc::new(plan)))
}

/// The agents to bake a level for: the squads' species and all that they spawn, leaving out species with mistakes.
fn agents(scenario: RonNode<'_>, bestiary: &Bestiary) -> Vec<Agent> {
    let squads = scenario.peek("squads").filter(|squads| squads.is_list()).into_iter().flat_map(RonNode::items);
    let written = squads.filter_map(|squad| squad.peek("species")).flat_map(|species| match &species.tree.kind {
        TreeKind::Map(mix) => mix.iter().filter_map(|entry| entry.key.as_deref()).collect(),
        _ => vec![species.tree],
    });
    let names: BTreeSet<&str> = written.filter_map(key_text).collect();
    let sound = |name: &str| bestiary.species(name).filter(|species| bestiary.0.faults_of(species).is_empty());
    let names = bestiary.0.with_offspring(names).into_iter().map(|(name, _)| name);
    names.into_iter().filter_map(|name| Some(Agent::new(name, sound(name)?))).collect()
}

/// Reports a squad whose creatures do not all fit on the ground where it starts.
fn check_room(squad: &SquadSetup, ground: &ArenaTerrain, bestiary: &Bestiary, symbols: &SymbolTable<'_>) {
    let SquadSetup { name, count, .. } = squad;
    let Some(agent) = &bestiary.species(&squad.species).map(|species| Agent::new(&squad.species, species)) else {
        return;
    };
    // A wrong radius has been reported with its species.
    if symbols.report.is_full() || !(Species::MIN_RADIUS..=Species::MAX_RADIUS).contains(&agent.radius()) {
        return;
    }
    if *count == 1 && !agent.moves {
        return;
    }
    let mut places = Vec::new();
    let navigator = Navigator { terrain: ground.terrain(), agent };
    let is_near = |spots: &SpotSearch| ground.is_flat() || navigator.reaches(spots.start, squad.at);
    if let Some(spots) = SpotSearch::packed(navigator, squad.at, &|_| false).filter(is_near) {
        spots.take(*count as usize, &mut places);
    }
    let room = places.len();
    if room < *count as usize {
        let message = format!("squad `{name}` has {count} creatures, but there is room for {room} where it starts");
        symbols.report.error::<()>(
            &symbols.squads[name],
            message,
            Some("move it, or lower `count` or the species' `radius`".into()),
        );
    }
}

fn relations(fields: &mut FieldReader<'_>, symbols: &SymbolTable<'_>) -> Vec<(Team, Team, Relation)> {
    let mut relations = BTreeMap::new();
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
    creatures: u32,
    /// The steps of every script and order, which are checked once all names are known.
    scripts: Vec<Step>,
}

impl ScenarioReader<'_> {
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

    fn team(&mut self, node: RonNode<'_>) -> Option<Team> {
        let name = node.name()?;
        let teams = &mut self.symbols.teams;
        if !teams.contains_key(&name) {
            let number =
                u8::try_from(teams.len()).ok().or_else(|| node.error("a scenario has at most 256 teams", None))?;
            teams.insert(name.clone(), Team::new(number));
        }
        teams.get(&name).copied()
    }

    fn squad(&mut self, node: RonNode<'_>) -> Option<SquadSetup> {
        let mut fields = node.fields("a squad")?;
        let name = fields.need("name").and_then(|node| {
            let name = node.name()?;
            if let Some(first) = self.symbols.squads.get(&name) {
                return node.repeats(&name, first);
            }
            self.symbols.squads.insert(name.clone(), node.origin().clone());
            Some(name)
        });
        let team = fields.need("team").and_then(|team| self.team(team));
        let species = fields.need("species").and_then(|species| self.species(species));
        let at = fields.need("at").and_then(|at| self.start(at, name.as_deref().unwrap_or_default()));
        let in_mix = species.iter().flat_map(|(_, mix)| mix).map(|(_, count)| *count).reduce(u32::saturating_add);
        let count = fields.get("count").map_or(in_mix.or(Some(1)), |count| count.whole(0..=MAX_BODIES));
        let count = count.and_then(|count| self.count_creatures(count, node));
        let spread =
            fields.get("spread").and_then(|spread| spread.within(0.0..=Grid::LONGEST_SIDE as f32)).unwrap_or(0.0);
        let health_share = fields.get("health_share").and_then(|share| share.within(0.000_001..=1.0)).unwrap_or(1.0);
        let stance = fields.get("stance").and_then(|stance| stance.choice("stance")).unwrap_or_default();
        let facing = fields.get("facing").and_then(|toward| self.symbols.place(toward));
        let script = self.order(fields.get("script"));
        let name = name?;
        let team = team?;
        let (species, mix) = species?;
        let at = at?;
        let count = count?;
        Some(SquadSetup { name, team, species, at, count, spread, health_share, facing, stance, script, mix })
    }

    /// Reads a squad's `species`: one name, or a map from names to counts. Returns the widest species, and the counts
    /// if there are any.
    fn species(&self, node: RonNode<'_>) -> Option<(Name, Vec<(Name, u32)>)> {
        const MAX_MIX: usize = 64;
        let known = &self.bestiary.0.species;
        if !matches!(node.tree.kind, TreeKind::Map(_)) {
            return node.one_of("species", known).map(|(name, _)| (name.clone(), Vec::new()));
        }
        let entry = |(name, count): (WithOrigin<Name>, RonNode<'_>)| {
            if !known.contains_key(&name.it) {
                let fault = node.report.unknown("species", &name.it, known.keys().map(|each| &**each));
                node.report.fault(fault, name.origin.as_ref()?);
                return None;
            }
            Some((name.it, count.whole(1..=MAX_BODIES)?))
        };
        let mix: Vec<_> = node.few_entries(MAX_MIX).into_iter().map(entry).collect();
        let mix: Vec<(Name, u32)> = mix.into_iter().collect::<Option<_>>()?;
        let widest = mix.iter().map(|(name, _)| name).max_by(|a, b| known[*a].radius.total_cmp(&known[*b].radius));
        Some((widest.cloned().or_else(|| node.must_be("at least one species"))?, mix))
    }

    /// Reads the name of a fact, which must be a shared fact and not one that each creature has its own copy of.
    fn fact(&self, node: RonNode<'_>) -> Option<Name> {
        let name = node.name()?;
        if let Some(fault) = self.bestiary.0.check_name(ParamType::Fact, &name) {
            node.report.fault(fault, node.origin());
        } else if self.bestiary.0.facts[&name].is_own {
            node.error::<()>(format!("each creature has its own `{name}`"), Some("give a squad a `Set` step".into()));
        }
        Some(name)
    }

    fn start(&self, node: RonNode<'_>, squad: &str) -> Option<Location> {
        let at = self.symbols.place(node)?;
        let ground = self.symbols.starting_ground.as_ref()?;
        let Some(obstacle) = obstacle(ground, at) else { return Some(at) };
        let help = if ground.is_flat() {
            "cell (3, 4) has its centre at (3.5, 4.5)"
        } else {
            "a place is `(x, y, height)`, which are the level file's x, z and y"
        };
        node.error(format!("squad `{squad}` starts {obstacle}"), Some(help.into()))
    }

    fn item(&mut self, node: RonNode<'_>) -> Option<ItemSetup> {
        let mut fields = node.fields("an item")?;
        let written = fields.need("effect");
        let effect = written.and_then(super::effect::of_item);
        let name = fields.get("name").map_or_else(|| Some(written?.word()?.to_lowercase().into()), RonNode::name);
        if let Some(name) = &name {
            self.symbols.items.insert(name.clone(), node.origin().clone());
        }
        let at = fields.need("at").and_then(|written| {
            let at = self.symbols.place(written)?;
            if let Some(obstacle) = obstacle(self.symbols.ground.as_ref()?, at) {
                node.report.warn(written.origin(), format!("this item lies {obstacle}"), "nobody can pick it up there");
            }
            Some(at)
        });
        let respawn = fields.get("respawn").and_then(RonNode::seconds);
        Some(ItemSetup { name: name?, at: at?, effect: effect?, respawn })
    }

    fn cue(&mut self, node: RonNode<'_>) -> Option<TimelineEntry> {
        let mut fields = node.fields("a timeline entry")?;
        let time = fields.need("time").and_then(RonNode::seconds);
        let kinds = ["order", "reinforce", "open", "close", "signal", "noise", "set"];
        let given: Vec<_> = kinds.into_iter().filter_map(|kind| Some((kind, fields.get(kind)?))).collect();
        let action = match given[..] {
            [("order", order)] => {
                let order = self.order(Some(order));
                let queue = fields.get("queue").and_then(RonNode::flag);
                TimelineAction::Order {
                    squad: self.symbols.squad(fields.need("squad")?)?,
                    order,
                    queue: queue.unwrap_or(false),
                }
            }
            [("reinforce", count)] => {
                let squad = fields.need("squad").and_then(|squad| self.symbols.squad(squad));
                TimelineAction::Reinforce {
                    count: self.count_creatures(count.whole(1..=MAX_BODIES)?, count)?,
                    squad: squad?,
                }
            }
            [(kind @ ("open" | "close"), door)] => {
                TimelineAction::Door { name: door.one_of("door", &self.symbols.doors)?.0.clone(), open: kind == "open" }
            }
            [("signal", name)] => TimelineAction::Signal(name.name()?),
            [("set", fact)] => {
                let to = fields.need("to").and_then(|to| to.within(-MAX_NUMBER..=MAX_NUMBER));
                TimelineAction::Set { fact: self.fact(fact)?, to: to? }
            }
            [("noise", at)] => {
                let loudness = fields.get("loudness").and_then(|loudness| loudness.within(0.0..=MAX_LOUDNESS));
                TimelineAction::Noise { at: self.symbols.place(at)?, loudness: loudness.unwrap_or(1.0) }
            }
            _ => {
                // Ask for the other fields, so that they are not reported as unknown too.
                for name in ["squad", "queue", "loudness", "to"] {
                    fields.get(name);
                }
                return node.error(format!("a timeline entry needs exactly one of `{}`", kinds.join("`, `")), None);
            }
        };
        Some(TimelineEntry { time: time?, action })
    }
}
