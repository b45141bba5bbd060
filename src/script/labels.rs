//! Names for steps and conditions: to show where a script stands, and to notice that an edit has put another step in a frame's place.

use super::bindings::Bindings;
use super::syntax::{Op, Test};
use super::values::{Datum, Value};

/// What a step is called, and what it names.
fn name(op: &Op) -> (&'static str, &str) {
    match op {
        Op::Travel(travel) => (if travel.fighting { "AttackMove" } else { "Move" }, ""),
        Op::Goal(goal) => goal.ability.as_ref().map_or(("Goal", &goal.kind.it), |ability| ("Use", &ability.it)),
        Op::Wander { .. } => ("Wander", ""),
        Op::Scatter(_) => ("Scatter", ""),
        Op::Hide { .. } => ("Hide", ""),
        Op::Stop => ("Stop", ""),
        Op::Drop => ("Drop", ""),
        Op::Stance(_) => ("Stance", ""),
        Op::Leash { .. } => ("Leash", ""),
        Op::Speed(_) => ("Speed", ""),
        Op::Signal(_) => ("Signal", ""),
        Op::WaitUntil(Test::After(_)) => ("Wait", ""),
        Op::WaitUntil(Test::Any(tests)) if tests.is_empty() => ("Hold", ""),
        Op::WaitUntil(_) => ("WaitUntil", ""),
        Op::Until(Test::After(_), _) => ("Timeout", ""),
        Op::Until(..) => ("Until", ""),
        Op::While(Test::All(tests), _) if tests.is_empty() => ("Loop", ""),
        Op::While(..) => ("While", ""),
        Op::Repeat(..) => ("Repeat", ""),
        Op::If(..) => ("If", ""),
        Op::Choose(_) => ("Choose", ""),
        Op::ForEach(name, ..) => ("ForEach", name),
        Op::Run(name, _) => ("Run", &name.it),
        Op::With(..) => ("With", ""),
        Op::Only(..) => ("Only", ""),
        Op::Each(_) => ("Each", ""),
        Op::Split(_) => ("Split", ""),
        Op::Set(fact, _) => ("Set", spelling(fact)),
        Op::Add(fact, _) => ("Add", spelling(fact)),
        Op::Say(_) => ("Say", ""),
        Op::Action { name, .. } => ("Action", spelling(name)),
        Op::Spawn { squad, .. } => ("Spawn", spelling(squad)),
        Op::WaitBetween(..) => ("Wait", ""),
    }
}

/// The text of a value that is a literal name, and otherwise the empty string.
fn spelling(value: &Value) -> &str {
    if let Datum::Name(name) = &value.it { name } else { "" }
}

/// A hash of a step's label, which is never 0. Saves hold it, so it must not change.
pub(super) fn label_hash(op: &Op) -> u32 {
    let (step, named) = name(op);
    mark_of(step, named)
}

pub(crate) fn mark_of(step: &str, named: &str) -> u32 {
    step.bytes()
        .chain(named.bytes())
        .fold(0_u32, |label_hash, byte| label_hash.wrapping_mul(31).wrapping_add(byte.into()))
        | 1 << 31
}

/// A step's name for the debugger, such as `Run("patrol")`.
pub(super) fn label(op: &Op) -> String {
    match name(op) {
        (step, "") => step.to_owned(),
        (step, named) => format!("{step}({named:?})"),
    }
}

/// A condition with its values, and without the conditions inside it.
pub(super) fn heading(test: &Test, bindings: Bindings) -> String {
    let name = match test {
        Test::All(_) => return "All".to_owned(),
        Test::Any(_) => return "Any".to_owned(),
        Test::Not(_) => return "Not".to_owned(),
        Test::Of(squad, _) => return format!("Of({})", written(squad, bindings)),
        Test::Is(_) => "Is",
        Test::HealthBelow(_) => "HealthBelow",
        Test::AtMost(_) => "AtMost",
        Test::Lost(_) => "Lost",
        Test::EnemyWithin(_) => "EnemyWithin",
        Test::EnemyIn { .. } => "EnemyIn",
        Test::ItemWithin { .. } => "ItemWithin",
        Test::At { .. } => "At",
        Test::Hit => "Hit",
        Test::Heard => "Heard",
        Test::Carrying => "Carrying",
        Test::Failed => "Failed",
        Test::After(_) => "After",
        Test::Clock(_) => "Clock",
        Test::Calm(_) => "Calm",
        Test::Signalled(_) => "Signalled",
        Test::Above(..) => "Above",
        Test::Below(..) => "Below",
        Test::Knows(filter) if filter.in_sight => "Sees",
        Test::Knows(_) => "Knows",
        Test::Watched(_) => "Watched",
        Test::Chance(_) => "Chance",
        Test::Suspects(_) => "Suspects",
    };
    let mut values = Vec::new();
    test.operands(&mut |operand| {
        let field = if let Test::Knows(_) = test { format!("{}: ", operand.field) } else { String::new() };
        values.push(field + &written(operand.value, bindings));
    });
    if values.is_empty() { name.to_owned() } else { format!("{name}({})", values.join(", ")) }
}

fn written(value: &Value, bindings: Bindings) -> String {
    let Some((datum, bindings)) = bindings.resolve(&value.it) else { return "?".to_owned() };
    match datum {
        Datum::Number(number) => number.to_string(),
        Datum::Flag(flag) => flag.to_string(),
        Datum::Point(point) => format!("({:.1}, {:.1})", point.xy.x, point.xy.y),
        Datum::Landmark(landmark) => format!("{landmark:?}"),
        Datum::Name(name) | Datum::Param(name) => format!("{name:?}"),
        Datum::Id(id) => format!("{id:#}"),
        Datum::Whereabouts(who, name) => format!("{who:?}({})", written(name, bindings)),
        Datum::List(_) | Datum::ThereAndBack(_) => "[..]".to_owned(),
        Datum::Query(_) => "Spot(..)".to_owned(),
    }
}
