//! Lints a scenario that has no errors: follows its scripts, and warns of what is legal but almost certainly a mistake.

pub(super) mod dead_steps;
mod members;
mod waits;

use super::node::RonNode;
use super::points::{on_floor, why_blocked};
use crate::arena::scenario::{ScenarioData, SquadSetup, TimelineAction};
use crate::base::{Name, Origin, did_you_mean};
use crate::creature::decision::GoalKinds;
use crate::files::report::DiagnosticCollector;
use crate::script::{GoalTarget, ParamType, ScriptValue, ScriptValueKind, Step, StepKind, StepOperand};
use crate::terrain::{Agent, Navigator};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};

/// Follows each script through its calls, to find places out of a squad's reach and waits that never end.
pub(super) fn scenario(scenario: &ScenarioData, report: &DiagnosticCollector) {
    /// The most steps and values that the lint visits. A limit is needed because nested calls multiply the work without
    /// bound.
    const MAX_VISITS: usize = 5_000_000;
    if report.has_errors() {
        return;
    }
    let numbers = scenario.squad_numbers();
    let mut scripts: Vec<_> = scenario.squads.iter().map(|squad| (Some(squad), &squad.script.steps[..])).collect();
    scripts.extend(scenario.director.iter().map(|script| (None, &script.steps[..])));
    let mut linter = ScriptLinter {
        scenario,
        report,
        squad: None,
        visits_left: MAX_VISITS,
        stops: Vec::new(),
        checked_points: FxHashSet::default(),
        sent: BTreeSet::new(),
        said: BTreeSet::new(),
        awaited: BTreeMap::new(),
        written: BTreeSet::new(),
        compared: Vec::new(),
    };
    for entry in &scenario.timeline {
        match &entry.action {
            TimelineAction::Order { squad, order, .. } => {
                scripts.push((Some(&scenario.squads[numbers[&**squad]]), &order.steps))
            }
            TimelineAction::Signal(name) => _ = linter.sent.insert(name),
            TimelineAction::Set { fact, .. } => _ = linter.written.insert(fact),
            _ => {}
        }
    }
    dead_steps::warn(scripts.iter().map(|(_, steps)| *steps), &scenario.bestiary.0, report);
    for (squad, steps) in scripts {
        linter.squad = squad;
        linter.steps(steps, &mut Vec::new());
        let stops = std::mem::take(&mut linter.stops);
        if let Some(squad) = squad {
            for stop in stops {
                linter.check_reach(squad, stop);
            }
        }
    }
    // A lint that ran out of visits may have missed the step that sends a signal or writes a fact.
    if linter.visits_left == 0 {
        return;
    }
    linter.check_expectations();
    linter.warn_of_unsent_signals();
    // A game may write any fact.
    if report.is_without_a_game {
        linter.warn_of_unwritten_facts();
    }
}

/// Warns if no species can take links of this kind.
pub(super) fn link_kind(kind: RonNode<'_>, scenario: &ScenarioData) {
    let taken = || scenario.bestiary.0.species.values().flat_map(|species| &species.links).map(String::as_str);
    if let Some(name) = kind.tree.as_name().filter(|name| !taken().any(|each| each == *name)) {
        let help = did_you_mean(name, taken()).unwrap_or_else(|| format!("give a species `links: [{name:?}]`"));
        kind.report.warn(kind.origin(), format!("no species takes links of the kind `{name}`"), help);
    }
}

/// For each parameter in scope, the literal values that it can have.
type PossibleValues<'a> = Vec<(&'a Name, Vec<&'a ScriptValue>)>;

/// Walks through a scenario's scripts and the behaviours that they call, and collects what the lints need.
struct ScriptLinter<'a> {
    scenario: &'a ScenarioData,
    report: &'a DiagnosticCollector,
    /// The squad whose script is being linted, or `None` for the director's script.
    squad: Option<&'a SquadSetup>,
    /// How many more steps and values the lint may visit.
    visits_left: usize,
    /// The places to which the current script sends its squad.
    stops: Vec<&'a ScriptValue>,
    /// The points whose floor has been checked.
    checked_points: FxHashSet<*const ScriptValue>,
    /// The signals that some script or timeline entry sends.
    sent: BTreeSet<&'a str>,
    /// The barks that some script gives.
    said: BTreeSet<&'a str>,
    /// The signals that some script waits for, each with the first place that does.
    awaited: BTreeMap<Name, Origin>,
    /// The facts that some script or timeline entry writes.
    written: BTreeSet<&'a str>,
    /// For each comparison that a script waits for, the facts in it, if all else in it is a literal.
    compared: Vec<Vec<(&'a Name, &'a Origin)>>,
}

impl<'a> ScriptLinter<'a> {
    /// The literal values that a value can stand for, with parameters and lists expanded.
    fn resolve(&mut self, value: &'a ScriptValue, bound: &PossibleValues<'a>) -> Vec<&'a ScriptValue> {
        if self.visits_left == 0 {
            return Vec::new();
        }
        let plain = match &value.it {
            ScriptValueKind::Param(name) => {
                bound.iter().rfind(|(each, _)| *each == name).map(|(_, values)| values.clone()).unwrap_or_default()
            }
            ScriptValueKind::List(values) => values.iter().flat_map(|value| self.resolve(value, bound)).collect(),
            ScriptValueKind::ThereAndBack(values) => self.resolve(values, bound),
            ScriptValueKind::Number(_)
            | ScriptValueKind::Flag(_)
            | ScriptValueKind::Point(_)
            | ScriptValueKind::Landmark(_)
            | ScriptValueKind::Name(_)
            | ScriptValueKind::Id(_)
            | ScriptValueKind::Whereabouts(..)
            | ScriptValueKind::EnemyAmong(_)
            | ScriptValueKind::Measure(_)
            | ScriptValueKind::Query(_) => vec![value],
        };
        self.visits_left = self.visits_left.saturating_sub(plain.len());
        plain
    }

    /// The names that a value can stand for, and where each is written.
    fn names(&mut self, value: &'a ScriptValue, bound: &PossibleValues<'a>) -> Vec<(&'a Name, &'a Origin)> {
        let named = |value: &'a ScriptValue| {
            if let ScriptValueKind::Name(name) = &value.it { Some(name).zip(value.origin.as_ref()) } else { None }
        };
        self.resolve(value, bound).into_iter().filter_map(named).collect()
    }

    /// Lints a list of steps, the steps inside them and the behaviours that they call.
    fn steps(&mut self, steps: &'a [Step], bound: &mut PossibleValues<'a>) {
        for step in steps {
            let Some(left) = self.visits_left.checked_sub(1) else { return };
            self.visits_left = left;
            let outer = bound.len();
            let mut stop = None;
            match &step.it {
                StepKind::Travel(travel) => stop = Some(&travel.to),
                StepKind::Goal(goal) => match &goal.target {
                    GoalTarget::Place(place) => {
                        let travels = GoalKinds::built_in_conduct(&goal.kind.it).is_some_and(|conduct| conduct.travels);
                        stop = travels.then_some(place);
                    }
                    GoalTarget::Enemy | GoalTarget::EnemyAmong(_) | GoalTarget::Squad(_) | GoalTarget::Item(_) => {}
                },
                StepKind::Signal(signal) => {
                    for (name, _) in self.names(signal, bound) {
                        self.sent.insert(name);
                    }
                }
                StepKind::Say(text) => {
                    for (text, _) in self.names(text, bound) {
                        self.said.insert(text);
                    }
                }
                StepKind::Set(fact, _) | StepKind::Add(fact, _) => {
                    for (name, at) in self.names(fact, bound) {
                        self.written.insert(name);
                        self.check_owner(name, at);
                    }
                }
                StepKind::ForEach(name, places, _) | StepKind::Let(name, places, _) => {
                    bound.push((name, self.resolve(places, bound)))
                }
                StepKind::Run(name, arguments) => {
                    let behaviour = &self.scenario.bestiary.0.behaviours[&name.it];
                    let mut inner = Vec::new();
                    for param in &behaviour.params {
                        let given = arguments.iter().find(|(name, _)| name.it == param.name).map(|(_, value)| value);
                        if let Some(value) = given.or(param.default.as_ref()) {
                            inner.push((&param.name, self.resolve(value, bound)));
                        }
                    }
                    self.steps(&behaviour.steps, &mut inner);
                }
                _ => step.it.operands(&mut |operand| self.operand(operand, bound)),
            }
            self.check_wait(step, bound);
            self.check_members(step, bound);
            if let Some(stop) = stop {
                self.check_floors(stop, bound);
                let stops = self.resolve(stop, bound);
                self.stops.extend(stops);
            }
            for steps in step.it.bodies() {
                self.steps(steps, bound);
            }
            bound.truncate(outer);
        }
    }

    /// Checks the floor of an operand that is a place, and notes one that is an awaited signal.
    fn operand(&mut self, StepOperand { value, of, .. }: StepOperand<'a>, bound: &PossibleValues<'a>) {
        self.visits_left = self.visits_left.saturating_sub(1);
        if matches!(of, ParamType::Place | ParamType::Places) {
            self.check_floors(value, bound);
        } else if of == ParamType::Signal {
            for (name, at) in self.names(value, bound) {
                self.awaited.entry(name.clone()).or_insert_with(|| at.clone());
            }
        }
    }

    /// Reports each point that could mean several floors, or that has a height on a flat map.
    fn check_floors(&mut self, places: &'a ScriptValue, bound: &PossibleValues<'a>) {
        for place in self.resolve(places, bound) {
            if let (ScriptValueKind::Point(point), Some(at)) = (&place.it, &place.origin)
                && self.checked_points.insert(std::ptr::from_ref(place))
                && let Err(fault) = on_floor(&self.scenario.ground, *point)
            {
                self.report.fault(fault, at);
            }
        }
    }

    /// Warns of each point of a stop that a squad cannot get to from where it starts.
    fn check_reach(&mut self, squad: &SquadSetup, stop: &ScriptValue) {
        /// How many visits an unreachable place counts as, since the search for the nearest ground may cross the whole
        /// map.
        const SEARCH_VISITS: usize = 25_000;
        let ground = &self.scenario.ground;
        let agent = &Agent::new(&squad.species, &self.scenario.bestiary.0.species[&squad.species]);
        let navigator = Navigator { terrain: ground.terrain(), agent };
        let points = match &stop.it {
            ScriptValueKind::Point(point) => std::slice::from_ref(point),
            ScriptValueKind::Name(name) => self.scenario.places.get(name).map_or(&[][..], |points| points),
            ScriptValueKind::Number(_)
            | ScriptValueKind::Flag(_)
            | ScriptValueKind::Landmark(_)
            | ScriptValueKind::Id(_)
            | ScriptValueKind::Param(_)
            | ScriptValueKind::List(_)
            | ScriptValueKind::ThereAndBack(_)
            | ScriptValueKind::Whereabouts(..)
            | ScriptValueKind::EnemyAmong(_)
            | ScriptValueKind::Measure(_)
            | ScriptValueKind::Query(_) => &[],
        };
        for &point in points {
            let Some((left, at)) = self.visits_left.checked_sub(1).zip(stop.origin.as_ref()) else { return };
            self.visits_left = left;
            let Ok(on_floor) = on_floor(ground, point) else { continue };
            let cause = why_blocked(ground, point).or_else(|| {
                let reached = navigator.can_reach(squad.at, on_floor);
                (!reached).then(|| "cut off, or behind a gap too narrow for its body".to_owned())
            });
            if let Some(cause) = cause {
                self.visits_left = self.visits_left.saturating_sub(SEARCH_VISITS);
                let message = format!("squad `{}` cannot reach {point}, which is {cause}", squad.name);
                self.report.warn(at, message, "it will go as near as it can");
            }
        }
    }
}
