//! Warns of what is legal but surely wrong. It runs only on files without errors, whose calls are known to end.
//!
//! No match over the language has a wildcard arm, so that a new step or condition must be given its place here.

use super::ground::{obstacle, on_floor};
use super::node::{Node, spelling};
use crate::arena::scenario::{Action, Plan, SquadPlan};
use crate::base::{Name, Origin, did_you_mean};
use crate::bestiary::Definitions;
use crate::creature::decision::Kinds;
use crate::files::report::Report;
use crate::script::{Datum, Op, Step, Target, Test, Value};
use crate::terrain::{Agent, Navigator};
use std::collections::{BTreeMap, BTreeSet};

/// Warns of each step that follows one that never ends.
pub(super) fn dead_steps<'a>(scripts: impl Iterator<Item = &'a [Step]>, definitions: &'a Definitions, report: &Report) {
    let mut search = DeadSteps { definitions, report, endless: BTreeMap::new() };
    scripts.filter(|_| !report.has_errors()).for_each(|steps| _ = search.never_end(steps));
}

struct DeadSteps<'a> {
    definitions: &'a Definitions,
    report: &'a Report,
    endless: BTreeMap<&'a str, bool>,
}

impl<'a> DeadSteps<'a> {
    fn never_end(&mut self, steps: &'a [Step]) -> bool {
        let Some(nth) = steps.iter().position(|step| self.never_ends(step)) else { return false };
        if let (Some(endless), Some(dead)) =
            (&steps[nth].origin, steps.get(nth + 1).and_then(|step| step.origin.as_ref()))
        {
            let help = format!("the step at line {} never ends; `Timeout` or `Until` can cut it short", endless.line);
            self.report.warn(dead, "this step is never reached", help);
        }
        true
    }

    fn never_ends(&mut self, step: &'a Step) -> bool {
        let bodies: Vec<bool> = step.it.bodies().into_iter().map(|steps| self.never_end(steps)).collect();
        match &step.it {
            Op::While(Test::All(tests), _) | Op::WaitUntil(Test::Any(tests)) => tests.is_empty(),
            Op::Wander { .. } => true,
            Op::If(..) | Op::ForEach(..) | Op::Choose(_) => !bodies.is_empty() && !bodies.contains(&false),
            Op::With(..) => bodies.last() == Some(&true),
            Op::Run(name, _) => self.endless.get(&*name.it).copied().unwrap_or_else(|| {
                let endless = self.never_end(&self.definitions.behaviours[&name.it].steps);
                *self.endless.entry(&name.it).or_insert(endless)
            }),
            Op::Travel(_)
            | Op::Goal(_)
            | Op::Scatter(_)
            | Op::Hide { .. }
            | Op::Stop
            | Op::Drop
            | Op::Stance(_)
            | Op::Leash { .. }
            | Op::Speed(_)
            | Op::Signal(_)
            | Op::WaitUntil(_)
            | Op::Until(..)
            | Op::While(..)
            | Op::Repeat(..)
            | Op::Only(..) => false,
        }
    }
}

/// Follows each squad's steps through their calls, to find places out of its reach and signals that never come.
pub(super) fn scenario(plan: &Plan, report: &Report) {
    /// Calls can multiply without bound, so the search ends after this many steps and values.
    const MAX_VISITS: usize = 5_000_000;
    if report.has_errors() {
        return;
    }
    let squads: BTreeMap<_, _> = plan.squads.iter().map(|squad| (&squad.name, squad)).collect();
    let mut scripts: Vec<_> = plan.squads.iter().map(|squad| (squad, &squad.script.steps[..])).collect();
    let mut tour = Tour {
        plan,
        report,
        visits: MAX_VISITS,
        stops: Vec::new(),
        placed: BTreeSet::new(),
        sent: BTreeSet::new(),
        awaited: BTreeMap::new(),
    };
    for cue in &plan.timeline {
        match &cue.action {
            Action::Order { squad, order, .. } => scripts.push((squads[squad], &order.steps)),
            Action::Signal(name) => _ = tour.sent.insert(name),
            _ => {}
        }
    }
    dead_steps(scripts.iter().map(|(_, steps)| *steps), &plan.bestiary.0, report);
    for (squad, steps) in scripts {
        tour.steps(steps, &mut Vec::new());
        std::mem::take(&mut tour.stops).into_iter().for_each(|stop| tour.check_reach(squad, stop));
    }
    let unsent = tour.awaited.iter().filter(|(name, _)| tour.visits > 0 && !tour.sent.contains(*name));
    for (name, at) in unsent.take_while(|_| report.takes_warnings()) {
        let help = did_you_mean(name, tour.sent.iter().map(|sent| &***sent));
        let help = help.unwrap_or_else(|| "a `Signal` step or a timeline entry sends one".to_owned());
        report.warn(at, format!("nobody sends the signal `{name}`"), help);
    }
}

/// Warns of a link that nobody can take.
pub(super) fn link_kind(kind: Node<'_>, plan: &Plan) {
    let taken = || plan.bestiary.0.species.values().flat_map(|species| &species.links).map(String::as_str);
    if let Some(name) = spelling(kind.tree).filter(|name| !taken().any(|each| each == *name)) {
        let help = did_you_mean(name, taken()).unwrap_or_else(|| format!("give a species `links: [{name:?}]`"));
        kind.report.warn(kind.origin(), format!("no species takes links of the kind `{name}`"), help);
    }
}

/// What each parameter can be, as plain values.
type PossibleValues<'a> = Vec<(&'a Name, Vec<&'a Value>)>;

struct Tour<'a> {
    plan: &'a Plan,
    report: &'a Report,
    /// How many are left.
    visits: usize,
    /// Where the present script sends its squad.
    stops: Vec<&'a Value>,
    /// The points whose floor has been checked.
    placed: BTreeSet<*const Value>,
    sent: BTreeSet<&'a Name>,
    awaited: BTreeMap<&'a Name, &'a Origin>,
}

impl<'a> Tour<'a> {
    /// The plain values that a value stands for.
    fn resolve(&mut self, value: &'a Value, bound: &PossibleValues<'a>) -> Vec<&'a Value> {
        if self.visits == 0 {
            return Vec::new();
        }
        let plain = match &value.it {
            Datum::Param(name) => {
                bound.iter().rfind(|(each, _)| *each == name).map(|(_, values)| values.clone()).unwrap_or_default()
            }
            Datum::List(values) => values.iter().flat_map(|value| self.resolve(value, bound)).collect(),
            Datum::ThereAndBack(values) => self.resolve(values, bound),
            Datum::Number(_)
            | Datum::Flag(_)
            | Datum::Point(_)
            | Datum::Landmark(_)
            | Datum::Name(_)
            | Datum::Id(_) => vec![value],
        };
        self.visits = self.visits.saturating_sub(plain.len());
        plain
    }

    fn signals(&mut self, value: &'a Value, bound: &PossibleValues<'a>) -> Vec<(&'a Name, &'a Origin)> {
        let named = |value: &'a Value| {
            if let Datum::Name(name) = &value.it { Some(name).zip(value.origin.as_ref()) } else { None }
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
                Op::Travel(travel) => stop = Some(&travel.to),
                Op::Goal(goal) => match &goal.target {
                    Target::Place(place) => {
                        let travels = Kinds::built_in_conduct(&goal.kind.it).is_some_and(|conduct| conduct.travels);
                        stop = travels.then_some(place);
                    }
                    Target::Enemy | Target::Squad(_) | Target::Item(_) => {}
                },
                Op::Signal(signal) => {
                    self.signals(signal, bound).into_iter().for_each(|(name, _)| _ = self.sent.insert(name))
                }
                Op::WaitUntil(test) | Op::Until(test, _) | Op::While(test, _) | Op::If(test, ..) => {
                    self.test(test, bound)
                }
                Op::With(rules, _) => rules.iter().for_each(|(test, _)| self.test(test, bound)),
                Op::ForEach(name, places, _) => bound.push((name, self.resolve(places, bound))),
                Op::Run(name, arguments) => {
                    let behaviour = &self.plan.bestiary.0.behaviours[&name.it];
                    let mut inner = Vec::new();
                    for param in &behaviour.params {
                        let given = arguments.iter().find(|(name, _)| name.it == param.name).map(|(_, value)| value);
                        inner.extend(
                            given.or(param.default.as_ref()).map(|value| (&param.name, self.resolve(value, bound))),
                        );
                    }
                    self.steps(&behaviour.steps, &mut inner);
                }
                Op::Wander { around, .. } => self.check_floors(around, bound),
                Op::Hide { near, from } => [near, from].into_iter().for_each(|place| self.check_floors(place, bound)),
                Op::Leash { around, .. } => around.iter().for_each(|around| self.check_floors(around, bound)),
                Op::Scatter(_)
                | Op::Stop
                | Op::Drop
                | Op::Stance(_)
                | Op::Speed(_)
                | Op::Repeat(..)
                | Op::Choose(_)
                | Op::Only(..) => {}
            }
            stop.into_iter().for_each(|stop| self.check_floors(stop, bound));
            let stops = stop.map(|stop| self.resolve(stop, bound));
            self.stops.extend(stops.into_iter().flatten());
            step.it.bodies().into_iter().for_each(|steps| self.steps(steps, bound));
            bound.truncate(outer);
        }
    }

    fn test(&mut self, test: &'a Test, bound: &PossibleValues<'a>) {
        self.visits = self.visits.saturating_sub(1);
        match test {
            Test::All(tests) | Test::Any(tests) => tests.iter().for_each(|test| self.test(test, bound)),
            Test::Not(test) => self.test(test, bound),
            Test::Signalled(signal) => self
                .signals(signal, bound)
                .into_iter()
                .for_each(|(name, at)| _ = self.awaited.entry(name).or_insert(at)),
            Test::EnemyIn { around, .. } | Test::At { around, .. } => self.check_floors(around, bound),
            Test::Is(_)
            | Test::HealthBelow(_)
            | Test::AtMost(_)
            | Test::Lost(_)
            | Test::EnemyWithin(_)
            | Test::ItemWithin { .. }
            | Test::Hit
            | Test::Heard
            | Test::Carrying
            | Test::Failed
            | Test::After(_)
            | Test::Clock(_)
            | Test::Calm(_) => {}
        }
    }

    /// Reports a point that leaves in doubt which floor is meant, or has a height on a flat map.
    fn check_floors(&mut self, places: &'a Value, bound: &PossibleValues<'a>) {
        for place in self.resolve(places, bound) {
            if let (Datum::Point(point), Some(at)) = (&place.it, &place.origin)
                && self.placed.insert(std::ptr::from_ref(place))
                && let Err(fault) = on_floor(&self.plan.ground, *point)
            {
                self.report.fault(fault, at);
            }
        }
    }

    fn check_reach(&mut self, squad: &SquadPlan, stop: &Value) {
        /// What the search for the nearest ground counts as, since it may cross the whole map.
        const SEARCH: usize = 25_000;
        let (ground, agent) =
            (&self.plan.ground, &Agent::new(&squad.species, &self.plan.bestiary.0.species[&squad.species]));
        let navigator = Navigator { terrain: ground.terrain(), agent };
        let points = match &stop.it {
            Datum::Point(point) => std::slice::from_ref(point),
            Datum::Name(name) => self.plan.places.get(name).map_or(&[][..], |points| points),
            Datum::Number(_)
            | Datum::Flag(_)
            | Datum::Landmark(_)
            | Datum::Id(_)
            | Datum::Param(_)
            | Datum::List(_)
            | Datum::ThereAndBack(_) => &[],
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
