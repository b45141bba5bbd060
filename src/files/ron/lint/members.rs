//! Warns of steps that need members who are not there.

use super::{PossibleValues, ScriptLinter};
use crate::arena::scenario::SquadSetup;
use crate::base::{Name, Origin};
use crate::bestiary::{BestiaryData, Species};
use crate::script::{ConditionExpr, ParamType, ScriptValue, SplitPart, Step, StepKind};
use rustc_hash::FxHashSet;

impl<'a> ScriptLinter<'a> {
    /// Warns of a step that needs members which the present script does not have.
    pub(super) fn check_members(&mut self, step: &'a Step, bound: &PossibleValues<'a>) {
        match (&step.it, self.squad) {
            (StepKind::Split(parts), Some(squad)) => self.check_parts(parts, squad, bound),
            (_, None) => self.check_directors_step(step, bound),
            _ => {}
        }
    }

    /// Warns of each part of a `Split` whose tag no member of the squad can have.
    fn check_parts(&mut self, parts: &'a [SplitPart], squad: &'a SquadSetup, bound: &PossibleValues<'a>) {
        let bestiary: &BestiaryData = &self.scenario.bestiary.0;
        let fits =
            |tag: &str, (name, species): &(&str, &Species)| *name == tag || species.tags.iter().any(|it| it == tag);
        let kinds: Vec<(&str, &Species)> = bestiary.with_offspring(squad.species()).into_iter().collect();
        for written in parts.iter().flat_map(|part| &part.tag) {
            for (tag, at) in self.names(written, bound) {
                if bestiary.check_status(tag).is_err() && !kinds.iter().any(|kind| fits(tag, kind)) {
                    let message: String = format!("nobody in squad `{}` has the tag `{tag}`", squad.name);
                    self.report.warn(at, message, "this part will have no members");
                }
            }
        }
    }

    /// Warns of a director's step that only creatures can carry out, or that reads an own fact.
    fn check_directors_step(&mut self, step: &'a Step, bound: &PossibleValues<'a>) {
        if let Some(at) = step.origin.as_ref().filter(|_| needs_members(&step.it)) {
            let help: &str = "give the step to a squad, and start it with a signal or a fact";
            self.report.warn(at, "a director has no members to do this", help);
        }
        // Under an `Of`, an own fact is that of the other squad's members.
        let mut of_others: FxHashSet<*const ScriptValue> = FxHashSet::default();
        for test in step.it.conditions() {
            values_under_of(test, &mut of_others);
        }
        step.it.operands(&mut |operand| {
            if operand.of == ParamType::Number && !of_others.contains(&std::ptr::from_ref(operand.value)) {
                for (name, at) in self.names(operand.value, bound) {
                    self.check_owner(name, at);
                }
            }
        });
    }

    /// Warns of a fact in a director's script, if each creature has its own.
    pub(super) fn check_owner(&self, fact: &Name, at: &Origin) {
        if self.squad.is_none() && self.scenario.bestiary.0.facts.get(fact).is_some_and(|fact| fact.is_own) {
            let help = "test a squad's with `Of`, or declare it under `facts`";
            self.report.warn(at, format!("each creature has its own `{fact}`, and a director has no members"), help);
        }
    }
}

fn needs_members(step: &StepKind) -> bool {
    matches!(
        step,
        StepKind::Travel(_)
            | StepKind::Goal(_)
            | StepKind::Wander { .. }
            | StepKind::Hide { .. }
            | StepKind::Each(_)
            | StepKind::Split(_)
            | StepKind::Action { .. }
    )
}

/// Collects the addresses of the values in a condition that stand under an `Of`.
fn values_under_of(test: &ConditionExpr, values: &mut FxHashSet<*const ScriptValue>) {
    match test {
        ConditionExpr::All(tests) | ConditionExpr::Any(tests) => {
            tests.iter().for_each(|it| values_under_of(it, values))
        }
        ConditionExpr::Not(test) => values_under_of(test, values),
        ConditionExpr::Of(_, test) => test.operands(&mut |operand| _ = values.insert(operand.value)),
        _ => {}
    }
}
