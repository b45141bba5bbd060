//! Checks scripts, whether they came from a file or from code, so that running one cannot go wrong.

use super::operands::{MAX_NUMBER, StepOperand};
use super::syntax::{Behaviour, ConditionExpr, GoalStep, Step, StepKind};
use super::values::{Measure, ParamType, ScriptValue, ScriptValueKind};
use crate::base::{DefinitionFault, Error, Location, Name, Origin, WithOrigin, require};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// How deep steps may nest, counting those of the behaviours that they call.
const MAX_DEPTH: usize = 64;
/// The most rules in one `With`, parts in one `Split` and criteria in one position query.
const MAX_LISTED: usize = 32;
/// The most position queries in one step.
const MAX_QUERIES: usize = 8;

/// The definitions that scripts can refer to: behaviours, goal kinds, abilities, facts, actions, tags and statuses.
pub(crate) trait ScriptVocabulary {
    fn behaviours(&self) -> &BTreeMap<Name, Behaviour>;
    fn goal_kinds(&self) -> Vec<&str>;
    /// The names of the abilities of all species.
    fn abilities(&self) -> Box<dyn Iterator<Item = &str> + '_>;
    /// What is wrong with using `name` as a fact, an action, a tag or a status, if anything.
    fn check_name(&self, of: ParamType, name: &str) -> Option<DefinitionFault>;
}

/// The places, squads and items that scripts can name.
pub(crate) trait ScenarioNames {
    /// What is wrong with using `name` as a value of this type, if anything.
    fn check_name(&self, of: ParamType, name: &str) -> Option<DefinitionFault>;
}

/// The error for a squad's name that is used where a place is needed.
pub(crate) fn squad_for_place(name: &str) -> DefinitionFault {
    let help = Some(format!("in a step, the middle of that squad is `Squad({name:?})`"));
    DefinitionFault { help, ..DefinitionFault::new(format!("there is no place `{name}`")) }
}

/// Checks every behaviour by itself, and the calls between them. Names of places and squads are left for [`script`].
pub(crate) fn behaviours(vocabulary: &dyn ScriptVocabulary) -> Vec<DefinitionFault> {
    let mut checker = ScriptChecker { vocabulary: Some(vocabulary), ..ScriptChecker::default() };
    for (name, behaviour) in vocabulary.behaviours() {
        checker.behaviour(name, behaviour, &None, 0);
    }
    checker.faults
}

/// Checks steps that are about to run, and every behaviour that they call.
pub(crate) fn script(
    steps: &[Step],
    vocabulary: &dyn ScriptVocabulary,
    names: &dyn ScenarioNames,
) -> Vec<DefinitionFault> {
    let mut checker = ScriptChecker::knowing(vocabulary, names);
    checker.steps(steps, 0);
    checker.faults
}

/// Checks the values in steps that are already running, but none of their names, since a reload may have removed those.
pub(crate) fn values(steps: &[Step]) -> Vec<DefinitionFault> {
    let mut checker = ScriptChecker::default();
    checker.steps(steps, 0);
    checker.faults
}

/// Checks the steps of a `finally` that a running script keeps, and the `arguments` that it keeps for their parameters.
/// The types of those parameters are no longer known, so any type passes.
pub(crate) fn finale(steps: &[Step], arguments: &[(WithOrigin<Name>, ScriptValue)]) -> Vec<DefinitionFault> {
    let mut checker = ScriptChecker { takes_any_param: true, ..ScriptChecker::default() };
    for (name, value) in arguments {
        checker.any_value(&name.it, value);
    }
    checker.finally_steps(steps);
    checker.steps(steps, 0);
    checker.faults
}

/// Checks a condition that stands outside any script.
pub(crate) fn test(
    test: &ConditionExpr,
    vocabulary: &dyn ScriptVocabulary,
    names: &dyn ScenarioNames,
) -> Vec<DefinitionFault> {
    let mut checker = ScriptChecker::knowing(vocabulary, names);
    checker.test(test);
    checker.faults
}

/// Checks the values in a condition, and none of its names.
pub(crate) fn test_values(test: &ConditionExpr) -> Vec<DefinitionFault> {
    let mut checker = ScriptChecker::default();
    checker.test(test);
    checker.faults
}

/// Walks through steps and conditions, and collects their faults.
#[derive(Default)]
struct ScriptChecker<'a> {
    /// The definitions to check names against. With `None`, their names are not checked and calls are not followed.
    vocabulary: Option<&'a dyn ScriptVocabulary>,
    /// The places, squads and items to check names against. With `None`, their names are not checked.
    names: Option<&'a dyn ScenarioNames>,
    /// The parameters in scope, with their types. A later one hides an earlier one of the same name.
    params: Vec<(&'a str, ParamType)>,
    /// Whether every parameter counts as declared, with the type that is needed.
    takes_any_param: bool,
    /// The behaviours being checked, outermost first.
    calls: Vec<&'a str>,
    /// How many levels deep the steps nest in each behaviour that has been checked.
    nesting: HashMap<&'a str, usize>,
    has_reported_depth: bool,
    faults: Vec<DefinitionFault>,
}

impl<'a> ScriptChecker<'a> {
    /// A checker that checks every name, as well as the values.
    fn knowing(vocabulary: &'a dyn ScriptVocabulary, names: &'a dyn ScenarioNames) -> Self {
        Self { vocabulary: Some(vocabulary), names: Some(names), ..Self::default() }
    }

    fn fault<T>(&mut self, at: &WithOrigin<T>, fault: DefinitionFault) {
        self.faults.push(DefinitionFault { origin: at.origin.clone(), ..fault });
    }

    /// Checks a known behaviour once, and returns how deep it nests.
    fn behaviour(&mut self, name: &'a str, behaviour: &'a Behaviour, caller: &Option<Origin>, depth: usize) -> usize {
        if let Some(levels) = self.nesting.get(name) {
            return *levels;
        }
        if let Some(first) = self.calls.iter().position(|each| *each == name) {
            let message =
                format!("behaviours call each other in a cycle: {} -> {name}", self.calls[first..].join(" -> "));
            let help = Some("use `Loop` to repeat steps".to_owned());
            self.faults.push(DefinitionFault { origin: caller.clone(), help, ..DefinitionFault::new(message) });
            return 0;
        }
        let Behaviour { params, steps } = behaviour;
        let outer = std::mem::take(&mut self.params);
        for param in params {
            if let Some(value) = &param.default {
                self.value(&param.name, value, param.of);
            }
        }
        self.params.extend(params.iter().map(|param| (&*param.name, param.of)));
        self.calls.push(name);
        let levels = self.steps(steps, depth);
        self.calls.pop();
        self.params = outer;
        self.nesting.insert(name, levels);
        levels
    }

    /// Checks a list of steps, and returns how deep they nest.
    fn steps(&mut self, steps: &'a [Step], depth: usize) -> usize {
        /// The number of faults after which checking stops. Each can cost a search through the known names, for advice.
        const MAX_FAULTS: usize = 200;
        let mut levels = 0;
        for step in steps {
            if self.faults.len() > MAX_FAULTS {
                break;
            }
            let below = if depth < MAX_DEPTH { self.step(step, depth + 1) } else { 0 };
            levels = levels.max(below + 1);
            if depth + levels > MAX_DEPTH && !self.has_reported_depth {
                self.has_reported_depth = true;
                self.fault(step, DefinitionFault::new(format!("steps and calls nest more than {MAX_DEPTH} deep")));
            }
        }
        levels
    }

    /// Checks one step, and returns how deep the steps inside it nest.
    fn step(&mut self, step: &'a Step, depth: usize) -> usize {
        let outer = self.params.len();
        let mut queries = 0;
        step.it.operands(&mut |operand| {
            self.operand(operand);
            operand.value.it.queries(&mut |_| queries += 1);
        });
        if let StepKind::Run(_, arguments) = &step.it {
            arguments.iter().for_each(|(_, value)| value.it.queries(&mut |_| queries += 1));
        }
        if queries > MAX_QUERIES {
            self.fault(step, DefinitionFault::new(format!("one step holds at most {MAX_QUERIES} `Spot`s")));
        }
        if let StepKind::Goal(goal) = &step.it {
            self.goal(goal);
        } else if let StepKind::With(rules, _) = &step.it {
            self.limit_list(step, rules.len(), "rules");
        } else if let StepKind::Split(parts) = &step.it {
            self.limit_list(step, parts.len(), "parts");
        } else if let StepKind::Finally(_, last) = &step.it {
            self.finally_steps(last);
        } else if let StepKind::ForEach(name, ..) | StepKind::Let(name, ..) = &step.it {
            self.params.push((name, ParamType::Place));
        } else if let StepKind::Run(name, arguments) = &step.it {
            return self.call(name, arguments, depth);
        }
        let levels = step.it.bodies().into_iter().map(|steps| self.steps(steps, depth)).max();
        self.params.truncate(outer);
        levels.unwrap_or(0)
    }

    /// Checks that the steps of a `finally` can all be run at once, and with no member left.
    fn finally_steps(&mut self, steps: &[Step]) {
        for step in steps {
            let mut has_a_query: bool = false;
            step.it.operands(&mut |operand| operand.value.it.queries(&mut |_| has_a_query = true));
            if has_a_query || !step.it.can_be_in_finally() {
                let help = "it takes `Set`, `Add`, `Signal`, `Say`, `Apply`, `Remove`, `Drop`, `Spawn`, `If` and `Choose`, \
                    with no `Spot`; to do more, raise a signal";
                let fault = DefinitionFault::new("`finally` runs at once, and cannot hold this step".to_owned());
                self.fault(step, DefinitionFault { help: Some(help.to_owned()), ..fault });
            } else {
                for body in step.it.bodies() {
                    self.finally_steps(body);
                }
            }
        }
    }

    /// Checks a `Run` step's arguments and the behaviour that it calls. Returns how deep that behaviour nests.
    fn call(
        &mut self,
        name: &'a WithOrigin<Name>,
        arguments: &[(WithOrigin<Name>, ScriptValue)],
        depth: usize,
    ) -> usize {
        let Some(behaviours) = self.vocabulary.map(ScriptVocabulary::behaviours) else {
            for (given, value) in arguments {
                self.any_value(&given.it, value);
            }
            return 0;
        };
        let Some(behaviour @ Behaviour { params, .. }) = behaviours.get(&name.it) else {
            self.fault(name, DefinitionFault::unknown("behaviour", &name.it, behaviours.keys().map(|each| &**each)));
            return 0;
        };
        for (given, value) in arguments {
            if let Some(param) = params.iter().find(|param| param.name == given.it) {
                self.value(&param.name, value, param.of);
            } else {
                let fault = DefinitionFault::unknown("parameter", &given.it, params.iter().map(|param| &*param.name));
                let message = format!("`{}` has no parameter `{}`", name.it, given.it);
                self.fault(given, DefinitionFault { message, ..fault });
            }
        }
        let given: BTreeSet<&str> = arguments.iter().map(|(given, _)| &*given.it).collect();
        for param in params.iter().filter(|param| param.default.is_none() && !given.contains(&*param.name)) {
            let message = format!("`{}` needs the argument `{}`, {}", name.it, param.name, described(param.of));
            self.fault(name, DefinitionFault::new(message));
        }
        self.behaviour(&name.it, behaviour, &name.origin, depth)
    }

    fn goal(&mut self, goal: &GoalStep) {
        let Some(vocabulary) = self.vocabulary else { return };
        if !vocabulary.goal_kinds().contains(&&*goal.kind.it) {
            self.fault(&goal.kind, DefinitionFault::unknown("goal kind", &goal.kind.it, vocabulary.goal_kinds()));
        }
        if let Some(ability) = &goal.ability {
            self.ability(ability);
        }
    }

    fn ability(&mut self, name: &WithOrigin<Name>) {
        if let Some(vocabulary) =
            self.vocabulary.filter(|vocabulary| !vocabulary.abilities().any(|each| each == &*name.it))
        {
            self.fault(name, DefinitionFault::unknown("ability", &name.it, vocabulary.abilities()));
        }
    }

    /// Reports a list of `what`, such as "rules", that is longer than [`MAX_LISTED`].
    fn limit_list<T>(&mut self, at: &WithOrigin<T>, count: usize, what: &str) {
        if count > MAX_LISTED {
            self.fault(at, DefinitionFault::new(format!("one list holds at most {MAX_LISTED} {what}")));
        }
    }

    /// Checks a condition that stands outside any step. Nothing would answer a position query there, so one is an
    /// error.
    fn test(&mut self, test: &ConditionExpr) {
        test.operands(&mut |operand| {
            self.operand(operand);
            operand.value.it.queries(&mut |_| {
                self.fault(
                    operand.value,
                    DefinitionFault::new("a `Spot` is found only for a step of a script".to_owned()),
                );
            });
        });
    }

    /// Checks a value's type and, if it is a literal number, the limits that its step or condition sets.
    fn operand(&mut self, StepOperand { field, value, of, limits: (least, most) }: StepOperand) {
        if let (ScriptValueKind::Number(number), ParamType::Number) = (&value.it, of) {
            self.check_result(value, require(field, *number, least..=most));
        } else {
            self.value(field, value, of);
        }
    }

    /// Checks an argument whose parameter's type is not known, by the type that its form suggests.
    fn any_value(&mut self, field: &str, value: &ScriptValue) {
        match value.it {
            ScriptValueKind::Number(number) => {
                self.check_result(value, require(field, number, -MAX_NUMBER..=MAX_NUMBER))
            }
            ScriptValueKind::Measure(_) => self.value(field, value, ParamType::Number),
            ScriptValueKind::Point(_)
            | ScriptValueKind::List(_)
            | ScriptValueKind::ThereAndBack(_)
            | ScriptValueKind::Whereabouts(..)
            | ScriptValueKind::EnemyAmong(_)
            | ScriptValueKind::Query(_) => self.value(field, value, ParamType::Places),
            ScriptValueKind::Flag(_)
            | ScriptValueKind::Landmark(_)
            | ScriptValueKind::Name(_)
            | ScriptValueKind::Id(_)
            | ScriptValueKind::Param(_) => {}
        }
    }

    /// Whether a name is only a number that was put in quotes by mistake, and no fact.
    fn is_a_quoted_number(&self, name: &str) -> bool {
        let is_unknown = |vocabulary: &dyn ScriptVocabulary| vocabulary.check_name(ParamType::Fact, name).is_some();
        name.parse::<f32>().is_ok() && self.vocabulary.is_some_and(is_unknown)
    }

    fn check_result<T>(&mut self, value: &ScriptValue, result: Result<T, Error>) {
        if let Err(error) = result {
            self.fault(value, DefinitionFault::new(error.to_string()));
        }
    }

    /// Checks that a value is of the type `of`, and that the names in it exist.
    fn value(&mut self, field: &str, value: &ScriptValue, of: ParamType) {
        match (&value.it, of) {
            (ScriptValueKind::Number(number), ParamType::Number) => {
                self.check_result(value, require(field, *number, 0.0..=MAX_NUMBER))
            }
            (ScriptValueKind::Point(point), ParamType::Place | ParamType::Places) => {
                self.check_result(value, Location::checked(field, *point))
            }
            (ScriptValueKind::Flag(_), ParamType::Flag)
            | (ScriptValueKind::Landmark(_), ParamType::Place | ParamType::Places)
            | (ScriptValueKind::Name(_), ParamType::Text)
            | (ScriptValueKind::Id(_), ParamType::Squad | ParamType::Item) => {}
            (ScriptValueKind::Name(name), ParamType::Fact | ParamType::Action | ParamType::Tag | ParamType::Status) => {
                if let Some(fault) = self.vocabulary.and_then(|vocabulary| vocabulary.check_name(of, name)) {
                    self.fault(value, fault);
                }
            }
            (ScriptValueKind::Name(name), ParamType::Number) if !self.is_a_quoted_number(name) => {
                self.value(field, value, ParamType::Fact)
            }
            (ScriptValueKind::Measure(measure), ParamType::Number) => {
                if let Measure::Ammo(Some(ability)) = &**measure {
                    self.ability(ability);
                }
                value.it.operands(&mut |operand| self.operand(operand));
            }
            (
                ScriptValueKind::Whereabouts(..) | ScriptValueKind::Query(_) | ScriptValueKind::EnemyAmong(_),
                ParamType::Place | ParamType::Places,
            ) => {
                if let ScriptValueKind::Query(query) = &value.it {
                    self.limit_list(value, query.criteria.len(), "criteria");
                }
                value.it.operands(&mut |operand| self.operand(operand));
            }
            (
                ScriptValueKind::Name(name),
                ParamType::Place | ParamType::Places | ParamType::Squad | ParamType::Item | ParamType::Signal,
            ) => {
                if let Some(fault) = self.names.and_then(|names| names.check_name(of, name)) {
                    self.fault(value, fault);
                }
            }
            (ScriptValueKind::List(places), ParamType::Places) => {
                if places.is_empty() {
                    self.fault(value, DefinitionFault::new(format!("`{field}` needs at least one place")));
                }
                places.iter().for_each(|place| self.value(field, place, ParamType::Place));
            }
            (ScriptValueKind::ThereAndBack(places), ParamType::Places) => self.value(field, places, of),
            (ScriptValueKind::Param(_), _) if self.takes_any_param => {}
            (ScriptValueKind::Param(name), _) => match self.params.iter().rfind(|(each, _)| *each == &**name) {
                Some(&(_, is)) if is == of => {}
                Some((_, ParamType::Place)) if of == ParamType::Places => {}
                Some((_, ParamType::Fact)) if of == ParamType::Number => {}
                Some(&(_, is)) => {
                    let message = format!("`{field}` must be {}, but `${name}` is {}", described(of), described(is));
                    self.fault(value, DefinitionFault::new(message));
                }
                None => self
                    .fault(value, DefinitionFault::unknown("parameter", name, self.params.iter().map(|each| each.0))),
            },
            _ => self.fault(value, DefinitionFault::new(format!("`{field}` must be {}", described(of)))),
        }
    }
}

/// A type in words, for error messages.
fn described(of: ParamType) -> &'static str {
    match of {
        ParamType::Number => "a number",
        ParamType::Flag => "true or false",
        ParamType::Place => "a place",
        ParamType::Places => "a list of places",
        ParamType::Squad => "the name of a squad",
        ParamType::Item => "the name of an item",
        ParamType::Signal => "the name of a signal",
        ParamType::Fact => "the name of a fact",
        ParamType::Action => "the name of an action",
        ParamType::Tag => "a tag",
        ParamType::Text => "text",
        ParamType::Status => "the name of a status",
    }
}
