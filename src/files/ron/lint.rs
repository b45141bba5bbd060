//! Follows the scripts of a scenario without errors, and warns of what is legal but surely wrong.

use super::dead_steps;
use super::ground::{obstacle, on_floor};
use super::node::{Node, spelling};
use crate::arena::scenario::{Action, Plan, SquadPlan};
use crate::base::{Name, Origin, did_you_mean};
use crate::creature::decision::Kinds;
use crate::files::report::Report;
use crate::script::{Datum, Op, Operand, Step, Target, Test, Type, Value};
use crate::terrain::{Agent, Navigator};
use std::collections::{BTreeMap, BTreeSet};

/// Follows each script through its calls, to find places out of a squad's reach and waits that never end.
pub(super) fn scenario(plan: &Plan, report: &Report) {
    /// Calls can multiply without bound, so the search ends after this many steps and values.
    const MAX_VISITS: usize = 5_000_000;
    if report.has_errors() {
        return;
    }
    let squads: BTreeMap<_, _> = plan.squads.iter().map(|squad| (&squad.name, squad)).collect();
    let mut scripts: Vec<_> = plan.squads.iter().map(|squad| (Some(squad), &squad.script.steps[..])).collect();
    scripts.extend(plan.director.iter().map(|script| (None, &script.steps[..])));
    let mut tour = Tour {
        plan,
        report,
        squad: None,
        visits: MAX_VISITS,
        stops: Vec::new(),
        placed: BTreeSet::new(),
        sent: BTreeSet::new(),
        awaited: BTreeMap::new(),
    };
    for cue in &plan.timeline {
        match &cue.action {
            Action::Order { squad, order, .. } => scripts.push((Some(squads[squad]), &order.steps)),
            Action::Signal(name) => _ = tour.sent.insert(name),
            _ => {}
        }
    }
    dead_steps::warn(scripts.iter().map(|(_, steps)| *steps), &plan.bestiary.0, report);
    for (squad, steps) in scripts {
        tour.squad = squad;
        tour.steps(steps, &mut Vec::new());
        for (stop, squad) in std::mem::take(&mut tour.stops).into_iter().zip(squad.into_iter().cycle()) {
            tour.check_reach(squad, stop);
        }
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
    /// Whose script it follows, unless that is the director's.
    squad: Option<&'a SquadPlan>,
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
            | Datum::Id(_)
            | Datum::Whereabouts(..)
            | Datum::Query(_) => vec![value],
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
                    Target::Enemy | Target::EnemyAmong(_) | Target::Squad(_) | Target::Item(_) => {}
                },
                Op::Signal(signal) => {
                    self.signals(signal, bound).into_iter().for_each(|(name, _)| _ = self.sent.insert(name))
                }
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
                _ => step.it.operands(&mut |operand| self.operand(operand, bound)),
            }
            self.check_wait(step, bound);
            stop.into_iter().for_each(|stop| self.check_floors(stop, bound));
            let stops = stop.map(|stop| self.resolve(stop, bound));
            self.stops.extend(stops.into_iter().flatten());
            step.it.bodies().into_iter().for_each(|steps| self.steps(steps, bound));
            bound.truncate(outer);
        }
    }

    fn operand(&mut self, Operand { value, of, .. }: Operand<'a>, bound: &PossibleValues<'a>) {
        self.visits = self.visits.saturating_sub(1);
        if matches!(of, Type::Place | Type::Places) {
            self.check_floors(value, bound);
        } else if of == Type::Signal {
            self.signals(value, bound).into_iter().for_each(|(name, at)| _ = self.awaited.entry(name).or_insert(at));
        }
    }

    /// Warns of a step that waits for what cannot be while its script runs, or needs members that a director lacks.
    fn check_wait(&mut self, step: &'a Step, bound: &PossibleValues<'a>) {
        let Some(at) = &step.origin else { return };
        let awaited = match &step.it {
            Op::WaitUntil(test) | Op::Until(test, _) => vec![test],
            Op::With(rules, _) => rules.iter().map(|(test, _)| test).collect(),
            Op::Travel(_)
            | Op::Goal(_)
            | Op::Wander { .. }
            | Op::Hide { .. }
            | Op::Each(_)
            | Op::Split(_)
            | Op::Action { .. }
                if self.squad.is_none() =>
            {
                let help = "give the step to a squad, and start it with a signal or a fact";
                return self.report.warn(at, "a director has no members to do this", help);
            }
            _ => Vec::new(),
        };
        for test in awaited {
            if let Some(help) = self.why_never(test, self.squad.is_some(), bound) {
                self.report.warn(at, "this waits for something that can never be", help);
            }
        }
    }

    /// `is_own` is whether the test is about the group that makes it, some of whom therefore live.
    fn why_never(&mut self, test: &'a Test, is_own: bool, bound: &PossibleValues<'a>) -> Option<&'static str> {
        const DEAD: &str =
            "a script ends with its last member; another squad or the director can wait for that with `Of`";
        let own = self.squad.map(|squad| Datum::Name(squad.name.clone()));
        let mut always = |value: &'a Value, is_so: &dyn Fn(&Datum) -> bool| {
            let values = self.resolve(value, bound);
            !values.is_empty() && values.iter().all(|value| is_so(&value.it))
        };
        match test {
            Test::All(tests) => tests.iter().find_map(|test| self.why_never(test, is_own, bound)),
            Test::Any(tests) => tests.iter().map(|test| self.why_never(test, is_own, bound)).reduce(Option::and)?,
            Test::Of(squad, test) => {
                let is_own = always(squad, &|squad| Some(squad) == own.as_ref());
                self.why_never(test, is_own, bound)
            }
            Test::AtMost(count) if is_own => always(count, &|it| matches!(it, Datum::Number(..1.0))).then_some(DEAD),
            Test::Lost(share) if is_own => always(share, &|it| *it == Datum::Number(1.0)).then_some(DEAD),
            Test::HealthBelow(share) => always(share, &|it| *it == Datum::Number(0.0))
                .then_some("the dead have no health; `AtMost` counts the living"),
            Test::Chance(share) => always(share, &|it| *it == Datum::Number(0.0)).then_some("its chance is 0"),
            _ => None,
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
            | Datum::ThereAndBack(_)
            | Datum::Whereabouts(..)
            | Datum::Query(_) => &[],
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
