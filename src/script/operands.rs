//! Visits the values in each step and condition, with the type and the limits that each must have.

use super::syntax::{COMMANDED, ConditionExpr, GoalDistance, GoalTarget, SplitPartSize, StepKind};
use super::values::{EnemyFilter, Measure, ParamType, Pick, PlaceOwner, PositionQuery, ScriptValue, ScriptValueKind};

/// The largest number in a script, and the largest fact.
pub(crate) const MAX_NUMBER: f32 = 1e6;
/// The largest radius of a position query, in cells.
const MAX_RADIUS: f32 = 1000.0;

/// A value of a step or a condition, with the name of its field and the type that it must have.
#[derive(Clone, Copy)]
pub(crate) struct StepOperand<'a> {
    pub field: &'static str,
    pub value: &'a ScriptValue,
    pub of: ParamType,
    /// The least and the greatest that the value may be, if it is a number.
    pub limits: (f32, f32),
}

/// Wraps a callback with a shorthand for each common type of operand.
struct OperandVisitor<'a, 'v>(&'v mut dyn FnMut(StepOperand<'a>));

impl<'a> OperandVisitor<'a, '_> {
    /// Visits a value of any type. An optional value that is absent is passed over.
    fn typed(&mut self, field: &'static str, value: impl Into<Option<&'a ScriptValue>>, of: ParamType) {
        if let Some(value) = value.into() {
            self.0(StepOperand { field, value, of, limits: (0.0, MAX_NUMBER) });
        }
    }

    fn place(&mut self, field: &'static str, value: impl Into<Option<&'a ScriptValue>>) {
        self.typed(field, value, ParamType::Place);
    }

    fn number(&mut self, field: &'static str, value: impl Into<Option<&'a ScriptValue>>) {
        self.typed(field, value, ParamType::Number);
    }

    fn up_to(&mut self, field: &'static str, value: &'a ScriptValue, largest: f32) {
        self.0(StepOperand { field, value, of: ParamType::Number, limits: (0.0, largest) });
    }

    fn circle(&mut self, around: &'a ScriptValue, radius: &'a ScriptValue) {
        self.place("around", around);
        self.number("radius", radius);
    }

    /// Visits a number that may be negative.
    fn signed(&mut self, value: &'a ScriptValue) {
        self.0(StepOperand { field: "number", value, of: ParamType::Number, limits: (-MAX_NUMBER, MAX_NUMBER) });
    }

    fn filter(&mut self, filter: &'a EnemyFilter) {
        self.number("within", &filter.within);
        self.typed("tag", &filter.tag, ParamType::Tag);
        self.number("alone", &filter.alone);
        if let Some(pick) = &filter.pick {
            self.pick(pick);
        }
    }

    fn pick(&mut self, pick: &'a Pick) {
        if let Pick::Nearest(place) | Pick::Farthest(place) = pick {
            self.place("pick", place);
        }
    }

    fn measure(&mut self, measure: &'a Measure) {
        match measure {
            Measure::Health | Measure::Ammo(_) | Measure::Members => {}
            Measure::Enemies(census) | Measure::Friends(census) => {
                self.place("around", &census.around);
                self.number("radius", &census.radius);
                self.typed("tag", &census.tag, ParamType::Tag);
            }
            Measure::Distance { from, to } => {
                self.place("from", from);
                self.place("to", to);
            }
            Measure::Still(filter) => self.filter(filter),
            Measure::Between(first, second) | Measure::Times(first, second) => {
                self.signed(first);
                self.signed(second);
            }
            Measure::PerSecond(amount) => self.signed(amount),
            Measure::Of(squad, number) => {
                self.typed("squad", squad, ParamType::Squad);
                self.signed(number);
            }
        }
    }

    fn target(&mut self, target: &'a GoalTarget, distance: &'a GoalDistance) {
        match target {
            GoalTarget::Enemy => {}
            GoalTarget::EnemyAmong(filter) => self.filter(filter),
            GoalTarget::Squad(squad) => self.typed("squad", squad, ParamType::Squad),
            GoalTarget::Item(item) => self.typed("item", item, ParamType::Item),
            GoalTarget::Place(place) => self.place("place", place),
        }
        if let GoalDistance::Within(length) | GoalDistance::Beyond(length) | GoalDistance::About(length, _) = distance {
            self.number("distance", length);
        }
        if let GoalDistance::About(_, tolerance) = distance {
            self.number("tolerance", tolerance);
        }
    }
}

impl StepKind {
    /// Visits the values of the step and of its conditions, but not the values of the steps inside it or the arguments
    /// of a call.
    pub fn operands<'a>(&'a self, visit: &mut dyn FnMut(StepOperand<'a>)) {
        let mut visitor = OperandVisitor(visit);
        match self {
            Self::Travel(travel) => {
                visitor.place("to", &travel.to);
                visitor.place("end", &travel.end);
                visitor.typed("together", &travel.together, ParamType::Flag);
                visitor.number("within", &travel.within);
            }
            Self::Goal(goal) => {
                visitor.target(&goal.target, &goal.distance);
                visitor.up_to("priority", &goal.priority, COMMANDED);
            }
            Self::Wander { around, radius, every } => {
                visitor.circle(around, radius);
                visitor.number("every", every);
            }
            Self::Scatter(distance) => visitor.number("distance", distance),
            Self::Hide { near, from } => {
                visitor.place("near", near);
                visitor.place("from", from);
            }
            Self::Stop | Self::Drop | Self::Stance(_) | Self::Run(..) | Self::Each(_) | Self::Finally(..) => {}
            Self::Let(_, place, _) => visitor.place("place", place),
            Self::Leash { around, radius } => {
                visitor.typed("around", around, ParamType::Places);
                visitor.number("radius", radius);
            }
            Self::Speed(share) => visitor.up_to("speed", share, 1.0),
            Self::Signal(name) => visitor.typed("signal", name, ParamType::Signal),
            Self::WaitUntil(test) | Self::Until(test, _) | Self::While(test, _) | Self::If(test, ..) => {
                test.operands(visitor.0)
            }
            Self::Repeat(count, _) | Self::Only(count, _) => visitor.number("count", count),
            Self::Choose(choices) => choices.iter().for_each(|(weight, _)| visitor.number("weight", weight)),
            Self::ForEach(_, places, _) => visitor.typed("places", places, ParamType::Places),
            Self::With(rules, _) => rules.iter().for_each(|rule| rule.test.it.operands(visitor.0)),
            Self::Split(parts) => {
                for part in parts {
                    match &part.size {
                        SplitPartSize::Rest => {}
                        SplitPartSize::Count(count) => visitor.number("count", count),
                        SplitPartSize::Share(share) => visitor.up_to("share", share, 1.0),
                    }
                    visitor.typed("tag", &part.tag, ParamType::Tag);
                    visitor.pick(&part.pick);
                }
            }
            Self::Set(fact, value) | Self::Add(fact, value) => {
                visitor.typed("fact", fact, ParamType::Fact);
                visitor.signed(value);
            }
            Self::Say(text) => visitor.typed("text", text, ParamType::Text),
            Self::Apply(status, seconds) => {
                visitor.typed("status", status, ParamType::Status);
                visitor.number("seconds", seconds);
            }
            Self::Remove(status) => visitor.typed("status", status, ParamType::Status),
            Self::Action { name, place, priority } => {
                visitor.typed("action", name, ParamType::Action);
                visitor.place("place", place);
                visitor.up_to("priority", priority, COMMANDED);
            }
            Self::Spawn { squad, count, at } => {
                visitor.typed("squad", squad, ParamType::Squad);
                visitor.number("count", count);
                visitor.place("at", at);
            }
            Self::WaitBetween(least, most) => {
                visitor.number("seconds", least);
                visitor.number("seconds", most);
            }
        }
    }
}

impl ConditionExpr {
    /// Visits the values of the condition and of all the conditions inside it.
    pub fn operands<'a>(&'a self, visit: &mut dyn FnMut(StepOperand<'a>)) {
        let mut visitor = OperandVisitor(visit);
        match self {
            Self::All(tests) | Self::Any(tests) => tests.iter().for_each(|test| test.operands(visitor.0)),
            Self::Not(test) => test.operands(visitor.0),
            Self::Of(squad, test) => {
                visitor.typed("squad", squad, ParamType::Squad);
                test.operands(visitor.0);
            }
            Self::Is(flag) => visitor.typed("flag", flag, ParamType::Flag),
            Self::HealthBelow(share) | Self::Lost(share) | Self::Chance(share) | Self::Suspects(share) => {
                visitor.up_to("share", share, 1.0)
            }
            Self::AtMost(count) => visitor.number("count", count),
            Self::EnemyWithin(distance) => visitor.number("distance", distance),
            Self::EnemyIn { around, radius } | Self::At { around, radius } => visitor.circle(around, radius),
            Self::ItemWithin { item, radius } => {
                visitor.typed("item", item, ParamType::Item);
                visitor.number("radius", radius);
            }
            Self::Hit | Self::Heard | Self::CannotAnswer | Self::Carrying | Self::Failed => {}
            Self::After(time) | Self::Clock(time) | Self::Calm(time) => visitor.number("seconds", time),
            Self::Has(status) => visitor.typed("status", status, ParamType::Status),
            Self::Signalled(name) => visitor.typed("signal", name, ParamType::Signal),
            Self::Above(number, bar) | Self::Below(number, bar) => {
                visitor.signed(number);
                visitor.signed(bar);
            }
            Self::Knows(filter) => visitor.filter(filter),
            Self::Watched(angle) => visitor.up_to("angle", angle, 360.0),
        }
    }
}

impl ScriptValueKind {
    /// Visits the values directly inside this one.
    pub fn operands<'a>(&'a self, visit: &mut dyn FnMut(StepOperand<'a>)) {
        let mut visitor = OperandVisitor(visit);
        match self {
            Self::List(places) => places.iter().for_each(|place| visitor.place("place", place)),
            Self::ThereAndBack(places) => visitor.typed("places", &**places, ParamType::Places),
            Self::Whereabouts(PlaceOwner::Squad | PlaceOwner::Killer, squad) => {
                visitor.typed("squad", &**squad, ParamType::Squad)
            }
            Self::Whereabouts(PlaceOwner::Sender, signal) => visitor.typed("signal", &**signal, ParamType::Signal),
            Self::Query(query) => {
                visitor.place("around", &query.around);
                if let Some(radius) = &query.radius {
                    visitor.up_to("radius", radius, MAX_RADIUS);
                }
                visitor.typed("among", &query.among, ParamType::Places);
                for criterion in &query.criteria {
                    visitor.place("place", &criterion.place);
                    visitor.number("distance", &criterion.distance);
                    visitor.place("front", &criterion.front);
                }
            }
            Self::EnemyAmong(filter) => visitor.filter(filter),
            Self::Measure(measure) => visitor.measure(measure),
            Self::Number(_)
            | Self::Flag(_)
            | Self::Point(_)
            | Self::Landmark(_)
            | Self::Name(_)
            | Self::Id(_)
            | Self::Param(_) => {}
        }
    }

    /// Visits the position queries in this value, each after the queries that it depends on.
    pub fn queries<'a>(&'a self, visit: &mut dyn FnMut(&'a PositionQuery)) {
        self.operands(&mut |operand| operand.value.it.queries(visit));
        if let Self::Query(query) = self {
            visit(query);
        }
    }
}

impl<'a> StepOperand<'a> {
    /// Visits the operand, and then all those inside its value.
    pub fn for_each_within(self, visit: &mut dyn FnMut(StepOperand<'a>)) {
        visit(self);
        self.value.it.operands(&mut |inner| inner.for_each_within(visit));
    }
}
