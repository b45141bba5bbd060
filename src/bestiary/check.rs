//! Checks scripts, whether they came from a file or from code, so that running one cannot go wrong.

use super::Definitions;
use super::script::{Behaviour, COMMANDED, Datum, Distance, Located, Op, Origin, Step, Target, Test, Type, Value};
use crate::base::{Error, Name, did_you_mean, plane, require};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// How deep steps may nest, counting those of the behaviours that they call.
pub(crate) const DEEPEST: usize = 64;
/// The most rules in one `With`.
pub(crate) const MOST_RULES: usize = 32;
/// The largest number in a script.
const LARGEST: f32 = 1e6;

/// One thing that is wrong.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub origin: Option<Origin>,
    pub message: String,
    pub help: Option<String>,
}

impl Fault {
    pub fn new(message: String) -> Self {
        Self { origin: None, message, help: None }
    }

    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self { help: did_you_mean(name, known), ..Self::new(format!("there is no {what} `{name}`")) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.origin.iter().try_for_each(|origin| write!(out, "{origin}: "))?;
        out.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(out, "; {help}"))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Invalid(fault.to_string())
    }
}

/// The first fault, as an error.
pub(crate) fn first(faults: Vec<Fault>) -> Result<(), Error> {
    faults.into_iter().next().map_or(Ok(()), |fault| Err(fault.into()))
}

/// The names that the world of a script defines.
pub(crate) trait World {
    /// What is wrong with using `name` as a value of this type, if anything.
    fn objects_to(&self, of: Type, name: &str) -> Option<Fault>;
}

/// Checks every behaviour by itself, and the calls between them. Names of places and squads are left for [`script`].
pub(crate) fn behaviours(definitions: &Definitions) -> Vec<Fault> {
    let mut checker = Checker::new(definitions, None);
    for name in definitions.behaviours.keys() {
        checker.behaviour(name, &None, 0);
    }
    checker.faults
}

/// Checks steps that are about to run in a world, and every behaviour that they call.
pub(crate) fn script(steps: &[Step], definitions: &Definitions, world: &dyn World) -> Vec<Fault> {
    let mut checker = Checker::new(definitions, Some(world));
    checker.steps(steps, 0);
    checker.faults
}

/// Checks a condition that stands outside any script.
pub(crate) fn test(test: &Test, definitions: &Definitions, world: &dyn World) -> Vec<Fault> {
    let mut checker = Checker::new(definitions, Some(world));
    checker.test(test);
    checker.faults
}

struct Checker<'a> {
    definitions: &'a Definitions,
    world: Option<&'a dyn World>,
    params: Vec<(&'a str, Type)>,
    /// The behaviours being checked, outermost first.
    calls: Vec<&'a str>,
    /// How deep each finished behaviour nests.
    heights: BTreeMap<&'a str, usize>,
    too_deep: bool,
    faults: Vec<Fault>,
}

impl<'a> Checker<'a> {
    fn new(definitions: &'a Definitions, world: Option<&'a dyn World>) -> Self {
        let (params, calls, heights, faults) = Default::default();
        Self { definitions, world, params, calls, heights, too_deep: false, faults }
    }

    fn fault<T>(&mut self, at: &Located<T>, fault: Fault) {
        self.faults.push(Fault { origin: at.origin.0.clone(), ..fault });
    }

    /// Checks a known behaviour once, and returns how deep it nests.
    fn behaviour(&mut self, name: &'a str, caller: &Option<Origin>, depth: usize) -> usize {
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
        let Behaviour { params, steps } = &self.definitions.behaviours[name];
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
        const MOST_FAULTS: usize = 200;
        let mut height = 0;
        for step in steps {
            if self.faults.len() > MOST_FAULTS {
                break;
            }
            let below = if depth < DEEPEST { self.step(step, depth + 1) } else { 0 };
            height = height.max(below + 1);
            if depth + height > DEEPEST && !std::mem::replace(&mut self.too_deep, true) {
                self.fault(step, Fault::new(format!("steps and calls nest more than {DEEPEST} deep")));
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
                self.number("within", &travel.within, LARGEST);
            }
            Op::Errand(errand) => {
                if !self.definitions.kinds().any(|kind| kind == &*errand.kind.it) {
                    self.fault(&errand.kind, Fault::unknown("goal kind", &errand.kind.it, self.definitions.kinds()));
                }
                self.target(&errand.target, &errand.distance);
                self.number("priority", &errand.priority, COMMANDED);
            }
            Op::Wander { around, radius, every } => {
                self.circle(around, radius);
                self.number("every", every, LARGEST);
            }
            Op::Scatter(distance) => self.number("distance", distance, LARGEST),
            Op::Hide { near, from } => {
                self.value("near", near, Type::Place);
                self.value("from", from, Type::Place);
            }
            Op::Stop | Op::Drop | Op::Stance(_) => {}
            Op::Leash { around, radius } => {
                around.iter().for_each(|around| self.value("around", around, Type::Places));
                self.number("radius", radius, LARGEST);
            }
            Op::Speed(share) => self.number("speed", share, 1.0),
            Op::Signal(name) => self.value("signal", name, Type::Signal),
            Op::WaitUntil(test) | Op::Until(test, _) | Op::While(test, _) | Op::If(test, ..) => self.test(test),
            Op::Repeat(count, _) | Op::Only(count, _) => self.number("count", count, LARGEST),
            Op::Choose(choices) => choices.iter().for_each(|(weight, _)| self.number("weight", weight, LARGEST)),
            Op::ForEach(name, places, _) => {
                self.value("places", places, Type::Places);
                self.params.push((name, Type::Place));
            }
            Op::Run(name, arguments) => return self.call(name, arguments, depth),
            Op::With(rules, _) => {
                if rules.len() > MOST_RULES {
                    self.fault(step, Fault::new(format!("one list holds at most {MOST_RULES} rules")));
                }
                rules.iter().for_each(|(test, _)| self.test(test));
            }
        }
        let height = step.it.bodies().into_iter().map(|steps| self.steps(steps, depth)).max();
        self.params.truncate(outer);
        height.unwrap_or(0)
    }

    fn call(&mut self, name: &'a Located<Name>, arguments: &[(Located<Name>, Value)], depth: usize) -> usize {
        let behaviours = &self.definitions.behaviours;
        let Some(Behaviour { params, .. }) = behaviours.get(&name.it) else {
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
        self.behaviour(&name.it, &name.origin.0, depth)
    }

    fn target(&mut self, target: &Target, distance: &Distance) {
        match target {
            Target::Enemy => {}
            Target::Squad(squad) => self.value("squad", squad, Type::Squad),
            Target::Item(item) => self.value("item", item, Type::Item),
            Target::Place(place) => self.value("place", place, Type::Place),
        }
        if let Distance::Within(length) | Distance::Beyond(length) | Distance::About(length, _) = distance {
            self.number("distance", length, LARGEST);
        }
        if let Distance::About(_, tolerance) = distance {
            self.number("tolerance", tolerance, LARGEST);
        }
    }

    fn test(&mut self, test: &Test) {
        match test {
            Test::All(tests) | Test::Any(tests) => tests.iter().for_each(|test| self.test(test)),
            Test::Not(test) => self.test(test),
            Test::Is(flag) => self.value("flag", flag, Type::Flag),
            Test::HealthBelow(share) | Test::Lost(share) => self.number("share", share, 1.0),
            Test::AtMost(count) => self.number("count", count, LARGEST),
            Test::EnemyWithin(distance) => self.number("distance", distance, LARGEST),
            Test::EnemyIn { around, radius } | Test::At { around, radius } => self.circle(around, radius),
            Test::ItemWithin { item, radius } => {
                self.value("item", item, Type::Item);
                self.number("radius", radius, LARGEST);
            }
            Test::Hit | Test::Heard | Test::Carrying | Test::Failed => {}
            Test::After(time) | Test::Clock(time) | Test::Calm(time) => self.number("seconds", time, LARGEST),
            Test::Signalled(name) => self.value("signal", name, Type::Signal),
        }
    }

    fn circle(&mut self, around: &Value, radius: &Value) {
        self.value("around", around, Type::Place);
        self.number("radius", radius, LARGEST);
    }

    fn number(&mut self, field: &str, value: &Value, largest: f32) {
        match value.it {
            Datum::Number(number) => self.verdict(value, require(field, number, 0.0..=largest)),
            _ => self.value(field, value, Type::Number),
        }
    }

    fn verdict<T>(&mut self, value: &Value, verdict: Result<T, Error>) {
        if let Err(error) = verdict {
            self.fault(value, Fault::new(error.to_string()));
        }
    }

    fn value(&mut self, field: &str, value: &Value, of: Type) {
        match (&value.it, of) {
            (Datum::Number(_), Type::Number) => self.number(field, value, LARGEST),
            (Datum::Point(point), Type::Place | Type::Places) => self.verdict(value, plane::checked(field, *point)),
            (Datum::Flag(_), Type::Flag)
            | (Datum::Landmark(_), Type::Place | Type::Places)
            | (Datum::Id(_), Type::Squad | Type::Item) => {}
            (Datum::Name(name), Type::Place | Type::Places | Type::Squad | Type::Item | Type::Signal) => {
                if let Some(fault) = self.world.and_then(|world| world.objects_to(of, name)) {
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
