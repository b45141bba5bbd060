//! Lints a scenario that has no errors: follows its scripts, and warns of what is legal but almost certainly a mistake.

mod waits;

use super::dead_steps;
use super::ground::{obstacle, on_floor};
use super::node::{RonNode, key_text};
use crate::arena::scenario::{ScenarioData, SquadSetup, TimelineAction};
use crate::base::{Name, Origin, did_you_mean};
use crate::creature::decision::GoalKinds;
use crate::files::report::DiagnosticCollector;
use crate::script::{GoalTarget, ParamType, ScriptValue, ScriptValueKind, Step, StepKind, StepOperand};
use crate::terrain::{Agent, Navigator};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};

/// Follows each script through its calls, to find places out of a squad's reach and waits that never end.
pub(super) fn scenario(plan: &ScenarioData, report: &DiagnosticCollector) {
    /// The most steps and values that the lint visits. A limit is needed because nested calls multiply the work without
    /// bound.
    const MAX_VISITS: usize = 5_000_000;
    if report.has_errors() {
        return;
    }
    let numbers = plan.squad_numbers();
    let mut scripts: Vec<_> = plan.squads.iter().map(|squad| (Some(squad), &squad.script.steps[..])).collect();
    scripts.extend(plan.director.iter().map(|script| (None, &script.steps[..])));
    let mut linter = ScriptLinter {
        plan,
        report,
        squad: None,
        visits: MAX_VISITS,
        stops: Vec::new(),
        placed: FxHashSet::default(),
        sent: BTreeSet::new(),
        said: BTreeSet::new(),
        awaited: BTreeMap::new(),
        written: BTreeSet::new(),
        compared: Vec::new(),
    };
    for cue in &plan.timeline {
        match &cue.action {
            TimelineAction::Order { squad, order, .. } => {
                scripts.push((Some(&plan.squads[numbers[&**squad]]), &order.steps))
            }
            TimelineAction::Signal(name) => _ = linter.sent.insert(name),
            TimelineAction::Set { fact, .. } => _ = linter.written.insert(fact),
            _ => {}
        }
    }
    dead_steps::warn(scripts.iter().map(|(_, steps)| *steps), &plan.bestiary.0, report);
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
    if linter.visits > 0 {
        linter.check_expectations();
    }
    let unsent = linter.awaited.iter().filter(|(name, _)| linter.visits > 0 && !linter.sent.contains(&***name));
    for (name, at) in unsent.take_while(|_| report.takes_warnings()) {
        let help = did_you_mean(name, linter.sent.iter().copied());
        let help = help.unwrap_or_else(|| "a `Signal` step or a timeline entry sends one".to_owned());
        report.warn(at, format!("nobody sends the signal `{name}`"), help);
    }
    // A game may write any fact.
    if report.is_without_a_game && linter.visits > 0 {
        linter.warn_of_unwritten_facts();
    }
}

/// Warns if no species can take links of this kind.
pub(super) fn link_kind(kind: RonNode<'_>, plan: &ScenarioData) {
    let taken = || plan.bestiary.0.species.values().flat_map(|species| &species.links).map(String::as_str);
    if let Some(name) = key_text(kind.tree).filter(|name| !taken().any(|each| each == *name)) {
        let help = did_you_mean(name, taken()).unwrap_or_else(|| format!("give a species `links: [{name:?}]`"));
        kind.report.warn(kind.origin(), format!("no species takes links of the kind `{name}`"), help);
    }
}

/// For each parameter in scope, the literal values that it can have.
type PossibleValues<'a> = Vec<(&'a Name, Vec<&'a ScriptValue>)>;

/// Walks through a scenario's scripts and the behaviours that they call, and collects what the lints need.
struct ScriptLinter<'a> {
    plan: &'a ScenarioData,
    report: &'a DiagnosticCollector,
    /// The squad whose script is being linted, or `None` for the director's script.
    squad: Option<&'a SquadSetup>,
    /// How many more steps and values the lint may visit.
    visits: usize,
    /// The places to which the current script sends its squad.
    stops: Vec<&'a ScriptValue>,
    /// The points whose floor has been checked.
    placed: FxHashSet<*const ScriptValue>,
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
        if self.visits == 0 {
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
        self.visits = self.visits.saturating_sub(plain.len());
        plain
    }

    /// The names that a value can stand for, and where each is written.
    fn names(&mut self, value: &'a ScriptValue, bound: &PossibleValues<'a>) -> Vec<(&'a Name, &'a Origin)> {
        let named = |value: &'a ScriptValue| {
            if let ScriptValueKind::Name(name) = &value.it { Some(name).zip(value.origin.as_ref()) } else { None }
        };
        self.resolve(value, bound).into_iter().filter_map(named).collect()
    }

    fn steps(&mut self, steps: &'a [Step], bound: &mut PossibleValues<'a>) {
        for step in steps {
            let Some(left) = self.visits.checked_sub(1) else { return };
            self.visits = left;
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
                    let behaviour = &self.plan.bestiary.0.behaviours[&name.it];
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

    fn operand(&mut self, StepOperand { value, of, .. }: StepOperand<'a>, bound: &PossibleValues<'a>) {
        self.visits = self.visits.saturating_sub(1);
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
                && self.placed.insert(std::ptr::from_ref(place))
                && let Err(fault) = on_floor(&self.plan.ground, *point)
            {
                self.report.fault(fault, at);
            }
        }
    }

    fn check_reach(&mut self, squad: &SquadSetup, stop: &ScriptValue) {
        /// How many visits an unreachable place counts as, since the search for the nearest ground may cross the whole
        /// map.
        const SEARCH: usize = 25_000;
        let ground = &self.plan.ground;
        let agent = &Agent::new(&squad.species, &self.plan.bestiary.0.species[&squad.species]);
        let navigator = Navigator { terrain: ground.terrain(), agent };
        let points = match &stop.it {
            ScriptValueKind::Point(point) => std::slice::from_ref(point),
            ScriptValueKind::Name(name) => self.plan.places.get(name).map_or(&[][..], |points| points),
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
            let Some((left, at)) = self.visits.checked_sub(1).zip(stop.origin.as_ref()) else { return };
            self.visits = left;
            let Ok(on_floor) = on_floor(ground, point) else { continue };
            let cause = obstacle(ground, point).or_else(|| {
                let reached = navigator.can_reach(squad.at, on_floor);
                (!reached).then(|| "cut off, or behind a gap too narrow for its body".to_owned())
            });
            if let Some(cause) = cause {
                self.visits = self.visits.saturating_sub(SEARCH);
                let message = format!("squad `{}` cannot reach {point}, which is {cause}", squad.name);
                self.report.warn(at, message, "it will go as near as it can");
            }
        }
    }
}
