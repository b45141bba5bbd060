//! Checks scripts, whether they came from a file or from code, so that running one cannot go wrong.

use super::syntax::{Behaviour, COMMANDED, Datum, Distance, Op, Step, Target, Test, Type, Value};
use crate::base::{Error, Fault, Located, Location, Name, Origin, did_you_mean, require};
use std::collections::{BTreeMap, BTreeSet};

/// How deep steps may nest, counting those of the behaviours that they call.
const MAX_DEPTH: usize = 64;
/// The most rules in one `With`.
const MAX_RULES: usize = 32;
/// The largest number in a script.
const MAX_NUMBER: f32 = 1e6;

/// What scripts can call and hand out.
pub(crate) trait Library {
    fn behaviours(&self) -> &BTreeMap<Name, Behaviour>;
    fn goal_kinds(&self) -> Vec<&str>;
    /// Those of all species.
    fn abilities(&self) -> Box<dyn Iterator<Item = &str> + '_>;
}

/// The places, squads and items that scripts can name.
pub(crate) trait Namespace {
    /// What is wrong with using `name` as a value of this type, if anything.
    fn objects_to(&self, of: Type, name: &str) -> Option<Fault>;
}

/// Checks every behaviour by itself, and the calls between them. Names of places and squads are left for [`script`].
pub(crate) fn behaviours(library: &dyn Library) -> Vec<Fault> {
    let mut checker = Checker { library: Some(library), ..Checker::default() };
    for (name, behaviour) in library.behaviours() {
        checker.behaviour(name, behaviour, &None, 0);
    }
    checker.faults
}

/// Checks steps that are about to run, and every behaviour that they call.
pub(crate) fn script(steps: &[Step], library: &dyn Library, names: &dyn Namespace) -> Vec<Fault> {
    let mut checker = Checker { library: Some(library), names: Some(names), ..Checker::default() };
    checker.steps(steps, 0);
    checker.faults
}

/// Checks the values in steps that are already running. A reload may have taken away anything that they name.
pub(crate) fn values(steps: &[Step]) -> Vec<Fault> {
    let mut checker = Checker::default();
    checker.steps(steps, 0);
    checker.faults
}

/// Checks a condition that stands outside any script.
pub(crate) fn test(test: &Test, library: &dyn Library, names: &dyn Namespace) -> Vec<Fault> {
    let mut checker = Checker { library: Some(library), names: Some(names), ..Checker::default() };
    checker.test(test);
    checker.faults
}

/// Checks the values in a condition, and none of its names.
pub(crate) fn test_values(test: &Test) -> Vec<Fault> {
    let mut checker = Checker::default();
    checker.test(test);
    checker.faults
}

#[derive(Default)]
struct Checker<'a> {
    library: Option<&'a dyn Library>,
    names: Option<&'a dyn Namespace>,
    params: Vec<(&'a str, Type)>,
    /// The behaviours being checked, outermost first.
    calls: Vec<&'a str>,
    /// How deep each finished behaviour nests.
    heights: BTreeMap<&'a str, usize>,
    too_deep: bool,
    faults: Vec<Fault>,
}

impl<'a> Checker<'a> {
    fn fault<T>(&mut self, at: &Located<T>, fault: Fault) {
        self.faults.push(Fault { origin: at.origin.clone(), ..fault });
    }

    /// Checks a known behaviour once, and returns how deep it nests.
    fn behaviour(&mut self, name: &'a str, behaviour: &'a Behaviour, caller: &Option<Origin>, depth: usize) -> usize {
        if let Some(height) = self.heights.get(name) {
            return *height;
        }
        if let Some(first) = self.calls.iter().position(|each| *each == name) {
            self.faults.push(Fault {
                origin: caller.clone(),
                message: format!(
                    "behaviours call each other in a cycle: {} -> {name}",
                    self.calls[first..].join(" -> ")
                ),
                help: Some("use `Loop` to repeat steps".to_owned()),
            });
            return 0;
        }
        let Behaviour { params, steps } = behaviour;
        let outer = std::mem::take(&mut self.params);
        for param in params {
            param.default.iter().for_each(|value| self.value(&param.name, value, param.of));
        }
        self.params.extend(params.iter().map(|param| (&*param.name, param.of)));
        self.calls.push(name);
        let height = self.steps(steps, depth);
        self.calls.pop();
        self.params = outer;
        self.heights.insert(name, height);
        height
    }

    /// Returns how deep the steps nest.
    fn steps(&mut self, steps: &'a [Step], depth: usize) -> usize {
        /// Advice costs a search through the known names, and nobody reads more of it than this.
        const MAX_FAULTS: usize = 200;
        let mut height = 0;
        for step in steps {
            if self.faults.len() > MAX_FAULTS {
                break;
            }
            let below = if depth < MAX_DEPTH { self.step(step, depth + 1) } else { 0 };
            height = height.max(below + 1);
            if depth + height > MAX_DEPTH && !std::mem::replace(&mut self.too_deep, true) {
                self.fault(step, Fault::new(format!("steps and calls nest more than {MAX_DEPTH} deep")));
            }
        }
        height
    }

    fn step(&mut self, step: &'a Step, depth: usize) -> usize {
        let outer = self.params.len();
        match &step.it {
            Op::Travel(travel) => {
                self.value("to", &travel.to, Type::Place);
                travel.end.iter().for_each(|end| self.value("end", end, Type::Place));
                self.value("together", &travel.together, Type::Flag);
                self.number("within", &travel.within, MAX_NUMBER);
            }
            Op::Goal(goal) => {
                if let Some(kinds) = self.library.map(Library::goal_kinds)
                    && !kinds.contains(&&*goal.kind.it)
                {
                    self.fault(&goal.kind, Fault::unknown("goal kind", &goal.kind.it, kinds));
                }
                if let Some((library, ability)) = self.library.zip(goal.ability.as_ref())
                    && !library.abilities().any(|each| each == &*ability.it)
                {
                    self.fault(
                        ability,
                        Fault::unknown("ability", &ability.it, BTreeSet::from_iter(library.abilities())),
                    );
                }
                self.target(&goal.target, &goal.distance);
                self.number("priority", &goal.priority, COMMANDED);
            }
            Op::Wander { around, radius, every } => {
                self.circle(around, radius);
                self.number("every", every, MAX_NUMBER);
            }
            Op::Scatter(distance) => self.number("distance", distance, MAX_NUMBER),
            Op::Hide { near, from } => {
                self.value("near", near, Type::Place);
                self.value("from", from, Type::Place);
            }
            Op::Stop | Op::Drop | Op::Stance(_) => {}
            Op::Leash { around, radius } => {
                around.iter().for_each(|around| self.value("around", around, Type::Places));
                self.number("radius", radius, MAX_NUMBER);
            }
            Op::Speed(share) => self.number("speed", share, 1.0),
            Op::Signal(name) => self.value("signal", name, Type::Signal),
            Op::WaitUntil(test) | Op::Until(test, _) | Op::While(test, _) | Op::If(test, ..) => self.test(test),
            Op::Repeat(count, _) | Op::Only(count, _) => self.number("count", count, MAX_NUMBER),
            Op::Choose(choices) => choices.iter().for_each(|(weight, _)| self.number("weight", weight, MAX_NUMBER)),
            Op::ForEach(name, places, _) => {
                self.value("places", places, Type::Places);
                self.params.push((name, Type::Place));
            }
            Op::Run(name, arguments) => return self.call(name, arguments, depth),
            Op::With(rules, _) => {
                if rules.len() > MAX_RULES {
                    self.fault(step, Fault::new(format!("one list holds at most {MAX_RULES} rules")));
                }
                rules.iter().for_each(|(test, _)| self.test(test));
            }
        }
        let height = step.it.bodies().into_iter().map(|steps| self.steps(steps, depth)).max();
        self.params.truncate(outer);
        height.unwrap_or(0)
    }

    fn call(&mut self, name: &'a Located<Name>, arguments: &[(Located<Name>, Value)], depth: usize) -> usize {
        let Some(behaviours) = self.library.map(Library::behaviours) else {
            arguments.iter().for_each(|(given, value)| self.any_value(&given.it, value));
            return 0;
        };
        let Some(behaviour @ Behaviour { params, .. }) = behaviours.get(&name.it) else {
            self.fault(name, Fault::unknown("behaviour", &name.it, behaviours.keys().map(|each| &**each)));
            return 0;
        };
        for (given, value) in arguments {
            if let Some(param) = params.iter().find(|param| param.name == given.it) {
                self.value(&param.name, value, param.of);
            } else {
                let help = did_you_mean(&given.it, params.iter().map(|param| &*param.name));
                let message = format!("`{}` has no parameter `{}`", name.it, given.it);
                self.fault(given, Fault { help, ..Fault::new(message) });
            }
        }
        let given: BTreeSet<&Name> = arguments.iter().map(|(given, _)| &given.it).collect();
        for param in params.iter().filter(|param| param.default.is_none() && !given.contains(&param.name)) {
            let message = format!("`{}` needs the argument `{}`, {}", name.it, param.name, described(param.of));
            self.fault(name, Fault::new(message));
        }
        self.behaviour(&name.it, behaviour, &name.origin, depth)
    }

    fn target(&mut self, target: &Target, distance: &Distance) {
        match target {
            Target::Enemy => {}
            Target::Squad(squad) => self.value("squad", squad, Type::Squad),
            Target::Item(item) => self.value("item", item, Type::Item),
            Target::Place(place) => self.value("place", place, Type::Place),
        }
        if let Distance::Within(length) | Distance::Beyond(length) | Distance::About(length, _) = distance {
            self.number("distance", length, MAX_NUMBER);
        }
        if let Distance::About(_, tolerance) = distance {
            self.number("tolerance", tolerance, MAX_NUMBER);
        }
    }

    fn test(&mut self, test: &Test) {
        match test {
            Test::All(tests) | Test::Any(tests) => tests.iter().for_each(|test| self.test(test)),
            Test::Not(test) => self.test(test),
            Test::Is(flag) => self.value("flag", flag, Type::Flag),
            Test::HealthBelow(share) | Test::Lost(share) => self.number("share", share, 1.0),
            Test::AtMost(count) => self.number("count", count, MAX_NUMBER),
            Test::EnemyWithin(distance) => self.number("distance", distance, MAX_NUMBER),
            Test::EnemyIn { around, radius } | Test::At { around, radius } => self.circle(around, radius),
            Test::ItemWithin { item, radius } => {
                self.value("item", item, Type::Item);
                self.number("radius", radius, MAX_NUMBER);
            }
            Test::Hit | Test::Heard | Test::Carrying | Test::Failed => {}
            Test::After(time) | Test::Clock(time) | Test::Calm(time) => self.number("seconds", time, MAX_NUMBER),
            Test::Signalled(name) => self.value("signal", name, Type::Signal),
        }
    }

    fn circle(&mut self, around: &Value, radius: &Value) {
        self.value("around", around, Type::Place);
        self.number("radius", radius, MAX_NUMBER);
    }

    fn number(&mut self, field: &str, value: &Value, largest: f32) {
        if let Datum::Number(number) = value.it {
            self.verdict(value, require(field, number, 0.0..=largest));
        } else {
            self.value(field, value, Type::Number);
        }
    }

    /// Checks a value as the type that it looks like.
    fn any_value(&mut self, field: &str, value: &Value) {
        match value.it {
            Datum::Number(_) => self.value(field, value, Type::Number),
            Datum::Point(_) | Datum::List(_) | Datum::ThereAndBack(_) => self.value(field, value, Type::Places),
            Datum::Flag(_) | Datum::Landmark(_) | Datum::Name(_) | Datum::Id(_) | Datum::Param(_) => {}
        }
    }

    fn verdict<T>(&mut self, value: &Value, verdict: Result<T, Error>) {
        if let Err(error) = verdict {
            self.fault(value, Fault::new(error.to_string()));
        }
    }

    fn value(&mut self, field: &str, value: &Value, of: Type) {
        match (&value.it, of) {
            (Datum::Number(_), Type::Number) => self.number(field, value, MAX_NUMBER),
            (Datum::Point(point), Type::Place | Type::Places) => self.verdict(value, Location::checked(field, *point)),
            (Datum::Flag(_), Type::Flag)
            | (Datum::Landmark(_), Type::Place | Type::Places)
            | (Datum::Id(_), Type::Squad | Type::Item) => {}
            (Datum::Name(name), Type::Place | Type::Places | Type::Squad | Type::Item | Type::Signal) => {
                if let Some(fault) = self.names.and_then(|names| names.objects_to(of, name)) {
                    self.fault(value, fault);
                }
            }
            (Datum::List(places), Type::Places) => {
                if places.is_empty() {
                    self.fault(value, Fault::new(format!("`{field}` needs at least one place")));
                }
                places.iter().for_each(|place| self.value(field, place, Type::Place));
            }
            (Datum::ThereAndBack(places), Type::Places) => self.value(field, places, of),
            (Datum::Param(name), _) => match self.params.iter().rfind(|(each, _)| *each == &**name) {
                Some(&(_, is)) if is == of || (is, of) == (Type::Place, Type::Places) => {}
                Some(&(_, is)) => {
                    let message = format!("`{field}` must be {}, but `${name}` is {}", described(of), described(is));
                    self.fault(value, Fault::new(message));
                }
                None => self.fault(value, Fault::unknown("parameter", name, self.params.iter().map(|each| each.0))),
            },
            _ => self.fault(value, Fault::new(format!("`{field}` must be {}", described(of)))),
        }
    }
}

fn described(of: Type) -> &'static str {
    match of {
        Type::Number => "a number",
        Type::Flag => "true or false",
        Type::Place => "a place",
        Type::Places => "a list of places",
        Type::Squad => "the name of a squad",
        Type::Item => "the name of an item",
        Type::Signal => "the name of a signal",
    }
}
