//! Warns of steps that wait for what cannot happen, and of expectations about what nothing does.

use super::{PossibleValues, ScriptLinter};
use crate::arena::expectation::{Assertion, Happening};
use crate::base::did_you_mean;
use crate::script::{ConditionExpr, ScriptValue, ScriptValueKind, Step, StepKind};

impl<'a> ScriptLinter<'a> {
    /// Warns of a step that waits for something that cannot happen while its script runs.
    pub(super) fn check_wait(&mut self, step: &'a Step, bound: &PossibleValues<'a>) {
        let Some(at) = &step.origin else { return };
        let awaited = match &step.it {
            StepKind::WaitUntil(test) | StepKind::Until(test, _) => vec![test],
            StepKind::With(rules, _) => rules.iter().map(|rule| &rule.test.it).collect(),
            _ => Vec::new(),
        };
        for test in awaited {
            self.note_comparisons(test, bound);
            if let Some(help) = self.why_never(test, self.squad.is_some(), bound) {
                self.report.warn(at, "this waits for something that can never be", help);
            }
        }
    }

    /// Explains why a condition can never hold, or returns `None` if it might. `is_own` says that the condition is
    /// about the group that runs the script, which therefore has living members.
    fn why_never(&mut self, test: &'a ConditionExpr, is_own: bool, bound: &PossibleValues<'a>) -> Option<&'static str> {
        const DEAD: &str =
            "a script ends with its last member; another squad or the director can wait for that with `Of`";
        let own = self.squad.map(|squad| ScriptValueKind::Name(squad.name.clone()));
        let facts = &self.scenario.bestiary.0.facts;
        let limits = |value: &ScriptValue| match &value.it {
            ScriptValueKind::Name(name) => facts.get(name).map(|fact| (fact.min, fact.max)),
            _ => None,
        };
        let mut always = |value: &'a ScriptValue, is_so: &dyn Fn(&ScriptValueKind) -> bool| {
            let values = self.resolve(value, bound);
            !values.is_empty() && values.iter().all(|value| is_so(&value.it))
        };
        match test {
            ConditionExpr::All(tests) => tests.iter().find_map(|test| self.why_never(test, is_own, bound)),
            ConditionExpr::Any(tests) => {
                tests.iter().map(|test| self.why_never(test, is_own, bound)).reduce(Option::and)?
            }
            ConditionExpr::Of(squad, test) => {
                let is_own = always(squad, &|squad| Some(squad) == own.as_ref());
                self.why_never(test, is_own, bound)
            }
            ConditionExpr::AtMost(count) if is_own => {
                always(count, &|it| matches!(it, ScriptValueKind::Number(..1.0))).then_some(DEAD)
            }
            ConditionExpr::Lost(share) if is_own => {
                always(share, &|it| *it == ScriptValueKind::Number(1.0)).then_some(DEAD)
            }
            ConditionExpr::HealthBelow(share) => always(share, &|it| *it == ScriptValueKind::Number(0.0))
                .then_some("the dead have no health; `AtMost` counts the living"),
            ConditionExpr::Above(fact, bar) => {
                let (_, max) = limits(fact)?;
                always(bar, &|it| matches!(it, ScriptValueKind::Number(bar) if *bar >= max))
                    .then_some("the fact never goes above its `max`; `Not(Below(..))` holds when it is there")
            }
            ConditionExpr::Below(fact, bar) => {
                let (min, _) = limits(fact)?;
                always(bar, &|it| matches!(it, ScriptValueKind::Number(bar) if *bar <= min))
                    .then_some("the fact never goes below its `min`; `Not(Above(..))` holds when it is there")
            }
            ConditionExpr::Chance(share) => {
                always(share, &|it| *it == ScriptValueKind::Number(0.0)).then_some("its chance is 0")
            }
            _ => None,
        }
    }

    /// Notes the comparisons in an awaited condition that only a change of a fact could make true.
    fn note_comparisons(&mut self, test: &'a ConditionExpr, bound: &PossibleValues<'a>) {
        match test {
            ConditionExpr::All(tests) | ConditionExpr::Any(tests) => {
                tests.iter().for_each(|test| self.note_comparisons(test, bound))
            }
            ConditionExpr::Not(test) | ConditionExpr::Of(_, test) => self.note_comparisons(test, bound),
            ConditionExpr::Above(number, bar) | ConditionExpr::Below(number, bar) => {
                let values: Vec<&ScriptValue> = [self.resolve(number, bound), self.resolve(bar, bound)].concat();
                if !values.iter().any(|value| matches!(value.it, ScriptValueKind::Measure(_))) {
                    let facts = [self.names(number, bound), self.names(bar, bound)].concat();
                    self.compared.push(facts);
                }
            }
            _ => {}
        }
    }

    /// Warns of each signal that a script or an expectation waits for, and that nothing sends.
    pub(super) fn warn_of_unsent_signals(&self) {
        let unsent = self.awaited.iter().filter(|(name, _)| !self.sent.contains(&***name));
        for (name, at) in unsent.take_while(|_| self.report.takes_warnings()) {
            let help: Option<String> = did_you_mean(name, self.sent.iter().copied());
            let help: String = help.unwrap_or_else(|| "a `Signal` step or a timeline entry sends one".to_owned());
            self.report.warn(at, format!("nobody sends the signal `{name}`"), help);
        }
    }

    /// Warns of each awaited comparison in which no fact ever changes.
    pub(super) fn warn_of_unwritten_facts(&self) {
        let changes = |name: &str| self.written.contains(name) || self.scenario.bestiary.fact_rate(name) != Some(0.0);
        for facts in self.compared.iter().take_while(|_| self.report.takes_warnings()) {
            if let Some((name, at)) = facts.first().filter(|_| !facts.iter().any(|(name, _)| changes(name))) {
                let help = "a `Set`, an `Add`, a timeline entry, a `rate` or a game changes one";
                self.report.warn(at, format!("this waits on the fact `{name}`, which nobody writes"), help);
            }
        }
    }

    /// Warns of an expectation about a bark that no step gives, and notes the signals that expectations are about.
    pub(super) fn check_expectations(&mut self) {
        for expectation in &self.scenario.notes.expectations {
            let events: &[Happening] = match &expectation.fact {
                Assertion::Counted { what, .. } => std::slice::from_ref(what),
                Assertion::InOrder(all) => all,
                _ => &[],
            };
            for event in events {
                match event {
                    Happening::Signal(name) => {
                        self.awaited.entry(name.clone()).or_insert(expectation.origin.clone());
                    }
                    Happening::Say(text) if !self.said.contains(&**text) => {
                        let help = did_you_mean(text, self.said.iter().copied());
                        let help: String = help.unwrap_or_else(|| "a `Say` step gives a bark".to_owned());
                        self.report.warn(&expectation.origin, format!("nobody says `{text}`"), help);
                    }
                    _ => {}
                }
            }
        }
    }
}
