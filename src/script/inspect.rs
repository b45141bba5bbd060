//! Where a script stands, and what it is waiting for. Nothing here changes anything.

use super::bindings::ParamBindings;
use super::conditions::{ConditionEvaluator, polled_chance_key};
use super::execution::{RunningScript, ScriptFrame, StepState};
use super::group::GroupKnowledge;
use super::labels;
use super::syntax::{Behaviour, ConditionExpr, Step, StepKind};
use super::values::{ScriptValue, ScriptValueKind};
use crate::base::{Id, Name, Origin, TickClock};
use std::collections::BTreeMap;

/// A step that is under way.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunningStep {
    /// The step's name, such as `AttackMove` or `Run("patrol")`.
    pub label: String,
    /// Where the step is written in a file. `None` if it was built in code.
    pub origin: Option<Origin>,
    /// The step's progress as text, such as the creature's part in a `Split` or the round of a `Repeat`. It may be
    /// empty.
    pub state: String,
    /// The step's conditions, each followed by the conditions inside it. A `With` has one for each rule.
    pub terms: Vec<Term>,
}

/// A condition or a part of one, as it stands now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Term {
    /// How many other conditions this one is nested in.
    pub depth: usize,
    /// The condition as text with the values of its parameters, such as `EnemyWithin(5)`.
    pub text: String,
    /// Whether the condition is true now.
    pub holds: bool,
    /// A note on the condition, such as a timer's seconds or whether its rule has fired. It may be empty.
    pub state: String,
}

/// A step that is under way, with everything needed to evaluate its values.
#[derive(Clone, Copy)]
pub(crate) struct StepView<'a> {
    pub step: &'a Step,
    pub execution: &'a RunningScript,
    /// The members of the party or part that runs the step. Some may have left it.
    pub members: &'a [Id],
    depth: usize,
    bindings: ParamBindings<'a>,
}

/// Follows the frames of a script down to the step that one member is at. `member` is `None` for a director.
#[derive(Clone, Copy)]
pub(crate) struct ScriptCursor<'a, O> {
    pub member: Option<Id>,
    pub members: &'a [Id],
    pub execution: &'a RunningScript,
    pub behaviours: &'a BTreeMap<Name, Behaviour>,
    /// Looks up the names of places.
    pub game: O,
}

impl<O: GroupKnowledge + Copy> ScriptCursor<'_, O> {
    /// Visits the steps under way, from the outermost in.
    pub fn walk(self, script: &[Step], visit: &mut dyn FnMut(StepView)) {
        self.descend(script, ParamBindings::None, 0, visit);
    }

    fn descend(
        self,
        steps: &[Step],
        bindings: ParamBindings,
        depth: usize,
        visit: &mut dyn FnMut(StepView),
    ) -> Option<()> {
        let Self { members, execution, .. } = self;
        let frame = execution.frames.get(depth)?;
        let step = steps.get(frame.index as usize)?;
        visit(StepView { step, execution, members, depth, bindings });
        let bodies = step.it.bodies();
        match (&step.it, &frame.state) {
            (StepKind::Run(name, arguments), _) => {
                let Behaviour { params, steps } = self.behaviours.get(&name.it)?;
                self.descend(steps, ParamBindings::Call { params, arguments, caller: &bindings }, depth + 1, visit)
            }
            (_, StepState::Parts(parts)) => {
                let nth = part_of(self.member?, frame)?;
                let part = ScriptCursor { members: &parts[nth].members, execution: &parts[nth].execution, ..self };
                part.descend(bodies.get(nth).or(bodies.last())?, bindings, 0, visit)
            }
            (_, StepState::Branch(taken)) => self.descend(bodies.get(*taken as usize)?, bindings, depth + 1, visit),
            (_, StepState::Rules(rules)) if let Some(rule) = &rules.running => {
                self.descend(bodies.get(rule.number as usize)?, bindings, rule.base as usize, visit)
            }
            (StepKind::ForEach(name, places, steps), state) => {
                let round = if let StepState::Round(round) = state { *round } else { 0 };
                let stop = ConditionEvaluator::new(self.game, execution, bindings).nth_place(places, round as usize);
                let place = &ScriptValueKind::Point(stop.unwrap_or(execution.start));
                let inner = ParamBindings::Place { name, place, is_named: false, outer: &bindings };
                self.descend(steps, inner, depth + 1, visit)
            }
            (StepKind::Let(name, _, steps), StepState::Bound(at)) => {
                let place = &ScriptValueKind::Point(*at);
                let inner = ParamBindings::Place { name, place, is_named: false, outer: &bindings };
                self.descend(steps, inner, depth + 1, visit)
            }
            _ => self.descend(bodies.last()?, bindings, depth + 1, visit),
        }
    }
}

/// The index of the part that a member is in, if a frame is at an `Each` or a `Split`.
fn part_of(member: Id, frame: &ScriptFrame) -> Option<usize> {
    let StepState::Parts(parts) = &frame.state else { return None };
    parts.iter().position(|part| part.members.binary_search(&member).is_ok())
}

impl StepView<'_> {
    /// Describes the step without its state and its conditions, which cost more to work out.
    pub fn outline(&self) -> RunningStep {
        let label = labels::label(&self.step.it);
        let origin = self.step.origin.clone();
        RunningStep { label, origin, state: String::new(), terms: Vec::new() }
    }

    /// Describes the step with its state and its conditions. `group` is the living members who run it.
    pub fn in_full(&self, member: Option<Id>, group: impl GroupKnowledge + Copy) -> RunningStep {
        let frame = &self.execution.frames[self.depth];
        let clock = group.clock();
        let state = match (&self.step.it, &frame.state) {
            (StepKind::Split(_), StepState::Parts(parts)) => match member.and_then(|id| part_of(id, frame)) {
                Some(nth) => format!("in part {} of {}, which has {}", nth + 1, parts.len(), parts[nth].members.len()),
                None => "in no part".to_owned(),
            },
            (_, StepState::Waiting(ticks)) => {
                format!("{:.1} of {:.1} s", frame.elapsed as f32 / clock.rate, *ticks as f32 / clock.rate)
            }
            (_, StepState::Round(done)) => format!("round {}", done + 1),
            (_, StepState::Bound(at)) => format!("at {at:.1}"),
            _ => frame.length.map(|length| format!("for {length:.1}")).unwrap_or_default(),
        };
        RunningStep { state, terms: self.terms(group), ..self.outline() }
    }

    /// The step's conditions as they stand now, each followed by the conditions inside it.
    fn terms(&self, group: impl GroupKnowledge + Copy) -> Vec<Term> {
        let frame: &ScriptFrame = &self.execution.frames[self.depth];
        let clock: TickClock = group.clock();
        let mut terms: Vec<Term> = Vec::new();
        let mut list = |test: &ConditionExpr, nth: usize, elapsed: u32, state: &str| {
            let first = terms.len();
            let key = polled_chance_key(clock, frame.elapsed, self.depth, nth as u32);
            let evaluator = || ConditionEvaluator::new(group, self.execution, self.bindings).with_step_luck(frame.luck);
            let holds = |test: &ConditionExpr| evaluator().with_chance_key(key).holds(test, elapsed);
            let state_of = |test: &ConditionExpr| match (test, elapsed as f32 / clock.rate) {
                (ConditionExpr::After(_) | ConditionExpr::Calm(_), seconds) => format!("at {seconds:.1} s"),
                _ if group.members().is_empty() => String::new(),
                (ConditionExpr::Above(number, _), _) => format!("at {:.2}", evaluator().spread(number).highest),
                (ConditionExpr::Below(number, _), _) => format!("at {:.2}", evaluator().spread(number).lowest),
                _ => String::new(),
            };
            self.list_terms(test, 0, &holds, &state_of, &mut terms);
            terms[first].state.insert_str(0, state);
        };
        match (&self.step.it, &frame.state) {
            (StepKind::WaitUntil(test) | StepKind::Until(test, _), _) if *test != ConditionExpr::NEVER => {
                list(test, 0, frame.elapsed, "")
            }
            (StepKind::While(test, _) | StepKind::If(test, ..), _) if *test != ConditionExpr::ALWAYS => {
                list(test, 0, clock.now.saturating_sub(self.execution.began), "")
            }
            (StepKind::With(rules, _), StepState::Rules(state)) => {
                for (nth, test) in rules.iter().map(|rule| &rule.test.it).enumerate() {
                    let is_running = state.running.as_ref().is_some_and(|rule| rule.number as usize == nth);
                    let is_paused: bool = state.paused.iter().any(|paused| paused.rule.number as usize == nth);
                    let idle: &str = match (is_paused, state.fired >> nth & 1 == 1) {
                        (true, _) => "rule is paused ",
                        (false, true) => "rule has fired ",
                        (false, false) => "rule is armed ",
                    };
                    list(test, nth, frame.elapsed, if is_running { "rule is running " } else { idle });
                }
            }
            _ => {}
        }
        for term in &mut terms {
            term.state.truncate(term.state.trim_end().len());
        }
        terms
    }

    /// Appends the term of a condition to `all`, and then those of the conditions inside it.
    fn list_terms(
        &self,
        test: &ConditionExpr,
        depth: usize,
        holds: &dyn Fn(&ConditionExpr) -> bool,
        state_of: &dyn Fn(&ConditionExpr) -> String,
        all: &mut Vec<Term>,
    ) {
        let state: String = state_of(test);
        all.push(Term { depth, text: labels::condition_label(test, self.bindings), holds: holds(test), state });
        if let ConditionExpr::All(tests) | ConditionExpr::Any(tests) = test {
            tests.iter().for_each(|test| self.list_terms(test, depth + 1, holds, state_of, all));
        } else if let ConditionExpr::Not(test) = test {
            self.list_terms(test, depth + 1, holds, state_of, all);
        } else if let ConditionExpr::Of(squad, test) = test {
            let of =
                |test: &ConditionExpr| holds(&ConditionExpr::Of(ScriptValue::clone(squad), Box::new(test.clone())));
            // `state_of` would show this group's value of a number, so a comparison under `Of` gets no note.
            let is_a_number =
                |test: &ConditionExpr| matches!(test, ConditionExpr::Above(..) | ConditionExpr::Below(..));
            let state_of = |test: &ConditionExpr| if is_a_number(test) { String::new() } else { state_of(test) };
            self.list_terms(test, depth + 1, &of, &state_of, all);
        }
    }
}
