//! Labels of steps and conditions. The debugger shows them, and the interpreter compares them to notice that an edit has
//! replaced a running step.

use super::bindings::ParamBindings;
use super::syntax::{ConditionExpr, StepKind};
use super::values::{Measure, ScriptValue, ScriptValueKind};

/// The two parts of a step's label: its own name, such as `Run`, and the name that it refers to, which may be empty.
fn label_parts(kind: &StepKind) -> (&'static str, &str) {
    match kind {
        StepKind::Travel(travel) => (if travel.fighting { "AttackMove" } else { "Move" }, ""),
        StepKind::Goal(goal) => goal.ability.as_ref().map_or(("Goal", &goal.kind.it), |ability| ("Use", &ability.it)),
        StepKind::Wander { .. } => ("Wander", ""),
        StepKind::Scatter(_) => ("Scatter", ""),
        StepKind::Hide { .. } => ("Hide", ""),
        StepKind::Stop => ("Stop", ""),
        StepKind::Drop => ("Drop", ""),
        StepKind::Stance(_) => ("Stance", ""),
        StepKind::Leash { .. } => ("Leash", ""),
        StepKind::Speed(_) => ("Speed", ""),
        StepKind::Signal(_) => ("Signal", ""),
        StepKind::WaitUntil(ConditionExpr::After(_)) => ("Wait", ""),
        StepKind::WaitUntil(ConditionExpr::Any(tests)) if tests.is_empty() => ("Hold", ""),
        StepKind::WaitUntil(_) => ("WaitUntil", ""),
        StepKind::Until(ConditionExpr::After(_), _) => ("Timeout", ""),
        StepKind::Until(..) => ("Until", ""),
        StepKind::While(ConditionExpr::All(tests), _) if tests.is_empty() => ("Loop", ""),
        StepKind::While(..) => ("While", ""),
        StepKind::Repeat(..) => ("Repeat", ""),
        StepKind::If(..) => ("If", ""),
        StepKind::Choose(_) => ("Choose", ""),
        StepKind::ForEach(name, ..) => ("ForEach", name),
        StepKind::Run(name, _) => ("Run", &name.it),
        StepKind::With(..) => ("With", ""),
        StepKind::Finally(..) => ("Do", ""),
        StepKind::Let(name, ..) => ("Let", name),
        StepKind::Only(..) => ("Only", ""),
        StepKind::Each(_) => ("Each", ""),
        StepKind::Split(_) => ("Split", ""),
        StepKind::Set(fact, _) => ("Set", literal_name(fact)),
        StepKind::Add(fact, _) => ("Add", literal_name(fact)),
        StepKind::Say(_) => ("Say", ""),
        StepKind::Apply(status, _) => ("Apply", literal_name(status)),
        StepKind::Remove(status) => ("Remove", literal_name(status)),
        StepKind::Action { name, .. } => ("Action", literal_name(name)),
        StepKind::Spawn { squad, .. } => ("Spawn", literal_name(squad)),
        StepKind::WaitBetween(..) => ("Wait", ""),
    }
}

/// The text of a value that is a literal name, and otherwise the empty string.
fn literal_name(value: &ScriptValue) -> &str {
    if let ScriptValueKind::Name(name) = &value.it { name } else { "" }
}

/// A hash of a step's label, which is never 0. Saves hold it, so it must not change.
pub(super) fn label_hash(kind: &StepKind) -> u32 {
    let (step, named) = label_parts(kind);
    mark_of(step, named)
}

/// Hashes the two parts of a step's label. The top bit is set, so that the hash is never 0.
pub(crate) fn mark_of(step: &str, named: &str) -> u32 {
    let bytes = step.bytes().chain(named.bytes());
    let hash: u32 = bytes.fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    hash | 1 << 31
}

/// A step's name for the debugger, such as `Run("patrol")`.
pub(super) fn label(kind: &StepKind) -> String {
    match label_parts(kind) {
        (step, "") => step.to_owned(),
        (step, named) => format!("{step}({named:?})"),
    }
}

/// A condition as text for the debugger, with its values but without the conditions inside it.
pub(super) fn condition_label(test: &ConditionExpr, bindings: ParamBindings) -> String {
    let name = match test {
        ConditionExpr::All(_) => return "All".to_owned(),
        ConditionExpr::Any(_) => return "Any".to_owned(),
        ConditionExpr::Not(_) => return "Not".to_owned(),
        ConditionExpr::Of(squad, _) => return format!("Of({})", value_label(squad, bindings)),
        ConditionExpr::Is(_) => "Is",
        ConditionExpr::HealthBelow(_) => "HealthBelow",
        ConditionExpr::AtMost(_) => "AtMost",
        ConditionExpr::Lost(_) => "Lost",
        ConditionExpr::EnemyWithin(_) => "EnemyWithin",
        ConditionExpr::EnemyIn { .. } => "EnemyIn",
        ConditionExpr::ItemWithin { .. } => "ItemWithin",
        ConditionExpr::At { .. } => "At",
        ConditionExpr::Hit => "Hit",
        ConditionExpr::Heard => "Heard",
        ConditionExpr::CannotAnswer => "CannotAnswer",
        ConditionExpr::Carrying => "Carrying",
        ConditionExpr::Has(_) => "Has",
        ConditionExpr::Failed => "Failed",
        ConditionExpr::After(_) => "After",
        ConditionExpr::Clock(_) => "Clock",
        ConditionExpr::Calm(_) => "Calm",
        ConditionExpr::Signalled(_) => "Signalled",
        ConditionExpr::Above(..) => "Above",
        ConditionExpr::Below(..) => "Below",
        ConditionExpr::Knows(filter) if filter.in_sight => "Sees",
        ConditionExpr::Knows(_) => "Knows",
        ConditionExpr::Watched(_) => "Watched",
        ConditionExpr::Chance(_) => "Chance",
        ConditionExpr::Suspects(_) => "Suspects",
    };
    let mut values = Vec::new();
    test.operands(&mut |operand| {
        let field = if let ConditionExpr::Knows(_) = test { format!("{}: ", operand.field) } else { String::new() };
        values.push(field + &value_label(operand.value, bindings));
    });
    if values.is_empty() { name.to_owned() } else { format!("{name}({})", values.join(", ")) }
}

/// A value as short text for the debugger. A parameter is shown as the value that it stands for.
fn value_label(value: &ScriptValue, bindings: ParamBindings) -> String {
    let Some((datum, bindings)) = bindings.resolve(&value.it) else { return "?".to_owned() };
    match datum {
        ScriptValueKind::Number(number) => number.to_string(),
        ScriptValueKind::Flag(flag) => flag.to_string(),
        ScriptValueKind::Point(point) => format!("({:.1}, {:.1})", point.xy.x, point.xy.y),
        ScriptValueKind::Landmark(landmark) => format!("{landmark:?}"),
        ScriptValueKind::Name(name) | ScriptValueKind::Param(name) => format!("{name:?}"),
        ScriptValueKind::Id(id) => format!("{id:#}"),
        ScriptValueKind::Whereabouts(who, name) => format!("{who:?}({})", value_label(name, bindings)),
        ScriptValueKind::List(_) | ScriptValueKind::ThereAndBack(_) => "[..]".to_owned(),
        ScriptValueKind::Query(_) => "Spot(..)".to_owned(),
        ScriptValueKind::EnemyAmong(_) => "Enemy(..)".to_owned(),
        ScriptValueKind::Measure(measure) => match &**measure {
            Measure::Health => "Health",
            Measure::Ammo(_) => "Ammo",
            Measure::Members => "Members",
            Measure::Enemies(_) => "Count(..)",
            Measure::Friends(_) => "Friends(..)",
            Measure::Distance { .. } => "Distance(..)",
            Measure::Still(_) => "Still",
            Measure::Between(..) => "Between(..)",
            Measure::Times(..) => "Times(..)",
            Measure::PerSecond(_) => "PerSecond(..)",
            Measure::Of(..) => "Of(..)",
        }
        .to_owned(),
    }
}
