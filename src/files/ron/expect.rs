//! Reads a scenario's `expect` list.

use super::field_reader::FieldReader;
use super::node::RonNode;
use super::script;
use super::symbols::SymbolTable;
use crate::arena::expectation::{Assertion, Expectation};
use crate::arena::scenario::MAX_SECONDS;
use crate::base::Name;
use crate::base::plane::FARTHEST;
use crate::bestiary::BestiaryData;
use crate::script::{Condition, check};
use std::collections::BTreeSet;

const MAX_EXPECTATIONS: usize = 1000;
/// The seconds that an expectation runs for if it gives no `by` or `for`.
const DEFAULT_SECONDS: f32 = 60.0;
/// The default `within` of an expectation, in cells.
const DEFAULT_WITHIN: f32 = 3.0;

/// A function that reads the fields of one kind of expectation.
type ExpectationReader = fn(&mut FieldReader<'_>, &ExpectationScope<'_>) -> Option<Assertion>;

/// The syntax of each kind of expectation. A kind whose example has `by` must come true in time, and one with `for`
/// must stay true.
const FORMS: &[(&str, ExpectationReader)] = &[
    ("Wins(team: \"name\", by: 60)", |parts, scope| scope.symbols.team(parts.need("team")?).map(Assertion::Wins)),
    ("Survives(squad: \"name\", at_least: 1, for: 60)", |parts, scope| {
        let squad = scope.squad(parts);
        let at_least = count(parts, "at_least");
        Some(Assertion::Lives { squad: squad?, at_least })
    }),
    ("Dies(squad: \"name\", by: 60)", |parts, scope| scope.squad(parts).map(Assertion::Dead)),
    ("Arrives(squad: \"name\", at: place, within: 3, by: 60)", |parts, scope| {
        let squad = scope.squad(parts);
        let at = parts.need("at").and_then(|at| scope.symbols.place(at));
        let within = nearness(parts);
        Some(Assertion::Near { squad: squad?, at: at?, within })
    }),
    ("Visits(squad: \"name\", route: places, within: 3, by: 60)", |parts, scope| {
        let squad = scope.squad(parts);
        let route = parts.need("route").and_then(|at| scope.symbols.route(at));
        let within = nearness(parts);
        Some(Assertion::Visited { squad: squad?, route: route?, within })
    }),
    ("StaysIn(squad: \"name\", around: places, radius: 8, for: 60)", |parts, scope| {
        let squad = scope.squad(parts);
        let route = parts.need("around").and_then(|at| scope.symbols.route(at));
        let within = parts.need("radius")?.within(0.0..=FARTHEST)?;
        Some(Assertion::Inside { squad: squad?, route: route?, within })
    }),
    ("HoldsFire(squad: \"name\", until: condition, for: 60)", |parts, scope| {
        let squad = scope.squad(parts);
        let until = parts.get("until").and_then(|until| scope.condition(until));
        Some(Assertion::HeldFire { squad: squad?, until })
    }),
    ("Pursues(squad: \"name\", goal: \"avoid\", by: 60)", |parts, scope| {
        let squad = scope.squad(parts);
        let goal = parts.need("goal").and_then(|goal| scope.goal(goal));
        Some(Assertion::Pursues { squad: squad?, goal: goal? })
    }),
    ("PicksUp(squad: \"name\", count: 1, by: 60)", |parts, scope| {
        let squad = scope.squad(parts);
        let count = count(parts, "count");
        Some(Assertion::PickedUp { squad: squad?, count })
    }),
    ("Eventually(squad: \"name\", that: condition, by: 60)", |parts, scope| scope.holds(parts, true)),
    ("Never(squad: \"name\", that: condition, for: 60)", |parts, scope| scope.holds(parts, false)),
    ("NoDithering(squad: \"name\", for: 60)", |parts, scope| Some(Assertion::Steady(scope.any_squad(parts)))),
    ("NeverStuck(squad: \"name\", for: 60)", |parts, scope| Some(Assertion::Unstuck(scope.any_squad(parts)))),
];

pub(super) fn read(
    fields: &mut FieldReader<'_>,
    symbols: &SymbolTable<'_>,
    definitions: &BestiaryData,
) -> Vec<Expectation> {
    let scope = ExpectationScope { symbols, definitions };
    let mut written = fields.items("expect");
    let expectations = written.by_ref().take(MAX_EXPECTATIONS).filter_map(|node| expectation(node, &scope)).collect();
    if let Some(extra) = written.next() {
        extra.error::<()>(format!("a scenario has at most {MAX_EXPECTATIONS} expectations"), None);
    }
    expectations
}

fn expectation(node: RonNode<'_>, scope: &ExpectationScope<'_>) -> Option<Expectation> {
    let (read, mut parts) = node.pick("kind of expectation", FORMS)?;
    let lasting = parts.example.is_some_and(|example| example.contains(" for: "));
    let after = parts.get("after").and_then(RonNode::seconds).unwrap_or(0.0);
    let end = parts.get(if lasting { "for" } else { "by" });
    let end = match end {
        Some(time) if lasting => after + time.seconds().unwrap_or(0.0),
        Some(time) => time.within(after..=MAX_SECONDS).unwrap_or(after),
        None => after + DEFAULT_SECONDS,
    };
    let rate = parts.get("rate").and_then(|rate| rate.within(0.0..=1.0)).unwrap_or(1.0);
    let fact = read(&mut parts, scope)?;
    Some(Expectation { text: node.tree.to_string(), origin: node.origin().clone(), rate, after, end, lasting, fact })
}

fn count(parts: &mut FieldReader<'_>, field: &'static str) -> u32 {
    parts.get(field).and_then(|count| count.whole(1..=u32::MAX)).unwrap_or(1)
}

fn nearness(parts: &mut FieldReader<'_>) -> f32 {
    parts.get("within").and_then(|within| within.within(0.0..=FARTHEST)).unwrap_or(DEFAULT_WITHIN)
}

/// The names that an expectation can refer to: those of the scenario and of its bestiary.
struct ExpectationScope<'a> {
    symbols: &'a SymbolTable<'a>,
    definitions: &'a BestiaryData,
}

impl ExpectationScope<'_> {
    fn squad(&self, parts: &mut FieldReader<'_>) -> Option<Name> {
        self.symbols.squad(parts.need("squad")?)
    }

    fn any_squad(&self, parts: &mut FieldReader<'_>) -> Option<Name> {
        self.symbols.squad(parts.get("squad")?)
    }

    fn goal(&self, node: RonNode<'_>) -> Option<Name> {
        let name: Name = node.text()?;
        let known: BTreeSet<&str> = self.definitions.kinds().chain(["idle"]).collect();
        if !known.contains(&*name) {
            node.report.fault(node.report.unknown("goal kind", &name, known), node.origin());
            return None;
        }
        Some(name)
    }

    fn condition(&self, node: RonNode<'_>) -> Option<Condition> {
        let Condition(test) = script::condition(node)?;
        for fault in check::test(&test, self.definitions, self.symbols) {
            node.report.fault(fault, node.origin());
        }
        Some(Condition(test))
    }

    fn holds(&self, parts: &mut FieldReader<'_>, wanted: bool) -> Option<Assertion> {
        let squad = self.squad(parts);
        let condition = parts.need("that").and_then(|that| self.condition(that));
        Some(Assertion::Holds { squad: squad?, condition: condition?, wanted })
    }
}
