//! Reads a scenario's `expect` list.

use super::field_reader::FieldReader;
use super::node::RonNode;
use super::script;
use super::symbols::SymbolTable;
use crate::arena::expectation::{Assertion, Expectation, Happening};
use crate::arena::scenario::MAX_SECONDS;
use crate::base::plane::FARTHEST;
use crate::base::{Name, Origin};
use crate::bestiary::BestiaryData;
use crate::script::check::ScriptVocabulary;
use crate::script::{Condition, check};
use std::collections::BTreeSet;

const MAX_EXPECTATIONS: usize = 1000;
/// The seconds that an expectation runs for if it gives no `by` or `for`.
const DEFAULT_SECONDS: f32 = 60.0;
/// The default `within` of an expectation, in cells.
const DEFAULT_WITHIN: f32 = 3.0;

/// A function that reads the fields of one kind of expectation, or of event.
type ExpectationReader<T = Assertion> = fn(&mut FieldReader<'_>, &ExpectationScope<'_>) -> Option<T>;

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
    ("NoDithering(squad: \"name\", for: 60)", |parts, scope| Some(Assertion::Steady(scope.optional_squad(parts)))),
    ("NeverStuck(squad: \"name\", for: 60)", |parts, scope| Some(Assertion::Unstuck(scope.optional_squad(parts)))),
    ("Happens(event, at_least: 1, at_most: 3, by: 60)", |parts, scope| {
        let what = parts.take().and_then(|event| scope.event(event));
        counted(what, parts)
    }),
    ("Uses(squad: \"name\", ability: \"name\", at_least: 1, by: 60)", |parts, scope| {
        let squad = scope.squad(parts);
        let ability = parts.need("ability").and_then(|ability| scope.ability(ability));
        counted(squad.zip(ability).map(|(squad, ability)| Happening::Use { squad, ability }), parts)
    }),
    ("InOrder([events], by: 60)", |parts, scope| {
        const MAX_EVENTS: usize = 64;
        let list = parts.take()?;
        let events: Vec<Option<Happening>> =
            list.items().take(MAX_EVENTS + 1).map(|event| scope.event(event)).collect();
        if !(1..=MAX_EVENTS).contains(&events.len()) {
            return list.must_be(&format!("given 1 to {MAX_EVENTS} events"));
        }
        events.into_iter().collect::<Option<_>>().map(Assertion::InOrder)
    }),
];

const EVENTS: &[(&str, ExpectationReader<Happening>)] = &[
    ("Signal(\"name\")", |parts, _| parts.take()?.name().map(Happening::Signal)),
    ("Say(\"text\")", |parts, _| parts.take()?.name().map(Happening::Say)),
    ("Shot(\"squad\")", |parts, scope| scope.symbols.squad(parts.take()?).map(Happening::Shot)),
    ("Hit(\"squad\")", |parts, scope| scope.symbols.squad(parts.take()?).map(Happening::Hit)),
    ("Death(\"squad\")", |parts, scope| scope.symbols.squad(parts.take()?).map(Happening::Death)),
    ("PickUp(\"squad\")", |parts, scope| scope.symbols.squad(parts.take()?).map(Happening::PickUp)),
    ("Failure(\"squad\")", |parts, scope| scope.symbols.squad(parts.take()?).map(Happening::Failure)),
    ("Use(\"squad\", \"ability\")", |parts, scope| {
        let squad = parts.take().and_then(|squad| scope.symbols.squad(squad));
        Some(Happening::Use { ability: scope.ability(parts.take()?)?, squad: squad? })
    }),
    ("Holds(\"squad\", condition)", |parts, scope| {
        let squad = parts.take().and_then(|squad| scope.symbols.squad(squad));
        Some(Happening::Holds { condition: scope.condition(parts.take()?)?, squad: squad? })
    }),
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
    let (read, mut parts) = node.find_form("kind of expectation", FORMS)?;
    let lasting = parts.example.is_some_and(|example| example.contains(" for: "));
    let after = parts.get("after").and_then(RonNode::seconds).unwrap_or(0.0);
    let end = parts.get(if lasting { "for" } else { "by" });
    let end = match end {
        Some(time) if lasting => after + time.seconds().unwrap_or(0.0),
        Some(time) => time.within(after..=MAX_SECONDS).unwrap_or(after),
        None => after + DEFAULT_SECONDS,
    };
    let (rate, highest_rate) = parts.get("rate").and_then(rates).unwrap_or((1.0, 1.0));
    let fact = read(&mut parts, scope)?;
    let text: String = node.tree.to_string();
    let origin: Origin = node.origin().clone();
    Some(Expectation { text, origin, rate, highest_rate, after, end, lasting, fact })
}

/// Reads a `rate`: the least share of seeds on which an expectation must hold, or the least and the greatest.
fn rates(node: RonNode<'_>) -> Option<(f32, f32)> {
    if node.word().is_none() {
        return Some((node.within(0.0..=1.0)?, 1.0));
    }
    let [least, most] = node.pair("a share, or a range like `(0.4, 0.6)`")?;
    let least: f32 = least.within(0.0..=1.0)?;
    Some((least, most.within(least..=1.0)?))
}

/// Reads how often something must happen. With only `at_most`, it need not happen at all.
fn counted(what: Option<Happening>, parts: &mut FieldReader<'_>) -> Option<Assertion> {
    let least: Option<u32> = parts.get("at_least").and_then(|count| count.whole(0..=u32::MAX));
    let at_most: Option<u32> = parts.get("at_most").and_then(|count| count.whole(least.unwrap_or(0)..=u32::MAX));
    Some(Assertion::Counted { what: what?, at_least: least.unwrap_or(at_most.is_none().into()), at_most })
}

fn count(parts: &mut FieldReader<'_>, field: &'static str) -> u32 {
    parts.get(field).and_then(|count| count.whole(1..=u32::MAX)).unwrap_or(1)
}

/// Reads the optional `within` of an expectation, in cells.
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

    fn optional_squad(&self, parts: &mut FieldReader<'_>) -> Option<Name> {
        self.symbols.squad(parts.get("squad")?)
    }

    fn goal(&self, node: RonNode<'_>) -> Option<Name> {
        let name: Name = node.text()?;
        let known: BTreeSet<&str> = self.definitions.kinds().chain(["idle"]).collect();
        if !known.contains(&*name) {
            return node.report.unknown_name(node.origin(), "goal kind", &name, known);
        }
        Some(name)
    }

    fn ability(&self, node: RonNode<'_>) -> Option<Name> {
        let name: Name = node.text()?;
        if !self.definitions.abilities().any(|each| each == &*name) {
            return node.report.unknown_name(node.origin(), "ability", &name, self.definitions.abilities());
        }
        Some(name)
    }

    fn event(&self, node: RonNode<'_>) -> Option<Happening> {
        let (read, mut parts) = node.find_form("kind of event", EVENTS)?;
        read(&mut parts, self)
    }

    fn condition(&self, node: RonNode<'_>) -> Option<Condition> {
        let Condition(test) = script::condition(node)?;
        for fault in check::test(&test, self.definitions, self.symbols) {
            node.report.fault(fault, node.origin());
        }
        Some(Condition(test))
    }

    /// Reads an `Eventually`, or a `Never` if `wanted` is false.
    fn holds(&self, parts: &mut FieldReader<'_>, wanted: bool) -> Option<Assertion> {
        let squad = self.squad(parts);
        let condition = parts.need("that").and_then(|that| self.condition(that));
        Some(Assertion::Holds { squad: squad?, condition: condition?, wanted })
    }
}
