//! The values in each step and condition, and what each must be: for the checks, and to find the position queries.

use super::syntax::{COMMANDED, ConditionExpr, GoalDistance, GoalTarget, SplitPartSize, StepKind};
use super::values::{EnemyFilter, Measure, ParamType, Pick, PlaceOwner, PositionQuery, ScriptValue, ScriptValueKind};

/// The largest number in a script, and the largest fact.
pub(crate) const MAX_NUMBER: f32 = 1e6;
/// The widest search of a position query.
const MAX_RADIUS: f32 = 1000.0;

/// A value, in its place in a step or a condition.
#[derive(Clone, Copy)]
pub(crate) struct StepOperand<'a> {
    pub field: &'static str,
    pub value: &'a ScriptValue,
    pub of: ParamType,
    /// The least and the greatest that the value may be, if it is a number.
    pub limits: (f32, f32),
}

struct OperandVisitor<'a, 'v>(&'v mut dyn FnMut(StepOperand<'a>));

impl<'a> OperandVisitor<'a, '_> {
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
        let mut it = OperandVisitor(visit);
        match self {
            Self::Travel(travel) => {
                it.place("to", &travel.to);
                it.place("end", &travel.end);
                it.typed("together", &travel.together, ParamType::Flag);
                it.number("within", &travel.within);
            }
            Self::Goal(goal) => {
                it.target(&goal.target, &goal.distance);
                it.up_to("priority", &goal.priority, COMMANDED);
            }
            Self::Wander { around, radius, every } => {
                it.circle(around, radius);
                it.number("every", every);
            }
            Self::Scatter(distance) => it.number("distance", distance),
            Self::Hide { near, from } => {
                it.place("near", near);
                it.place("from", from);
            }
            Self::Stop | Self::Drop | Self::Stance(_) | Self::Run(..) | Self::Each(_) | Self::Finally(..) => {}
            Self::Let(_, place, _) => it.place("place", place),
            Self::Leash { around, radius } => {
                it.typed("around", around, ParamType::Places);
                it.number("radius", radius);
            }
            Self::Speed(share) => it.up_to("speed", share, 1.0),
            Self::Signal(name) => it.typed("signal", name, ParamType::Signal),
            Self::WaitUntil(test) | Self::Until(test, _) | Self::While(test, _) | Self::If(test, ..) => {
                test.operands(it.0)
            }
            Self::Repeat(count, _) | Self::Only(count, _) => it.number("count", count),
            Self::Choose(choices) => choices.iter().for_each(|(weight, _)| it.number("weight", weight)),
            Self::ForEach(_, places, _) => it.typed("places", places, ParamType::Places),
            Self::With(rules, _) => rules.iter().for_each(|rule| rule.test.it.operands(it.0)),
            Self::Split(parts) => {
                for part in parts {
                    match &part.size {
                        SplitPartSize::Rest => {}
                        SplitPartSize::Count(count) => it.number("count", count),
                        SplitPartSize::Share(share) => it.up_to("share", share, 1.0),
                    }
                    it.typed("tag", &part.tag, ParamType::Tag);
                    it.pick(&part.pick);
                }
            }
            Self::Set(fact, value) | Self::Add(fact, value) => {
                it.typed("fact", fact, ParamType::Fact);
                it.signed(value);
            }
            Self::Say(text) => it.typed("text", text, ParamType::Text),
            Self::Apply(status, seconds) => {
                it.typed("status", status, ParamType::Status);
                it.number("seconds", seconds);
            }
            Self::Remove(status) => it.typed("status", status, ParamType::Status),
            Self::Action { name, place, priority } => {
                it.typed("action", name, ParamType::Action);
                it.place("place", place);
                it.up_to("priority", priority, COMMANDED);
            }
            Self::Spawn { squad, count, at } => {
                it.typed("squad", squad, ParamType::Squad);
                it.number("count", count);
                it.place("at", at);
            }
            Self::WaitBetween(least, most) => {
                it.number("seconds", least);
                it.number("seconds", most);
            }
        }
    }
}

impl ConditionExpr {
    /// Visits the values of the condition and of all the conditions inside it.
    pub fn operands<'a>(&'a self, visit: &mut dyn FnMut(StepOperand<'a>)) {
        let mut it = OperandVisitor(visit);
        match self {
            Self::All(tests) | Self::Any(tests) => tests.iter().for_each(|test| test.operands(it.0)),
            Self::Not(test) => test.operands(it.0),
            Self::Of(squad, test) => {
                it.typed("squad", squad, ParamType::Squad);
                test.operands(it.0);
            }
            Self::Is(flag) => it.typed("flag", flag, ParamType::Flag),
            Self::HealthBelow(share) | Self::Lost(share) | Self::Chance(share) | Self::Suspects(share) => {
                it.up_to("share", share, 1.0)
            }
            Self::AtMost(count) => it.number("count", count),
            Self::EnemyWithin(distance) => it.number("distance", distance),
            Self::EnemyIn { around, radius } | Self::At { around, radius } => it.circle(around, radius),
            Self::ItemWithin { item, radius } => {
                it.typed("item", item, ParamType::Item);
                it.number("radius", radius);
            }
            Self::Hit | Self::Heard | Self::CannotAnswer | Self::Carrying | Self::Failed => {}
            Self::After(time) | Self::Clock(time) | Self::Calm(time) => it.number("seconds", time),
            Self::Has(status) => it.typed("status", status, ParamType::Status),
            Self::Signalled(name) => it.typed("signal", name, ParamType::Signal),
            Self::Above(number, bar) | Self::Below(number, bar) => {
                it.signed(number);
                it.signed(bar);
            }
            Self::Knows(filter) => it.filter(filter),
            Self::Watched(angle) => it.up_to("angle", angle, 360.0),
        }
    }
}

impl ScriptValueKind {
    /// Visits the values directly inside this one.
    pub fn operands<'a>(&'a self, visit: &mut dyn FnMut(StepOperand<'a>)) {
        let mut it = OperandVisitor(visit);
        match self {
            Self::List(places) => places.iter().for_each(|place| it.place("place", place)),
            Self::ThereAndBack(places) => it.typed("places", &**places, ParamType::Places),
            Self::Whereabouts(PlaceOwner::Squad | PlaceOwner::Killer, squad) => {
                it.typed("squad", &**squad, ParamType::Squad)
            }
            Self::Whereabouts(PlaceOwner::Sender, signal) => it.typed("signal", &**signal, ParamType::Signal),
            Self::Query(query) => {
                it.place("around", &query.around);
                if let Some(radius) = &query.radius {
                    it.up_to("radius", radius, MAX_RADIUS);
                }
                it.typed("among", &query.among, ParamType::Places);
                for criterion in &query.criteria {
                    it.place("place", &criterion.place);
                    it.number("distance", &criterion.distance);
                    it.place("front", &criterion.front);
                }
            }
            Self::EnemyAmong(filter) => it.filter(filter),
            Self::Measure(measure) => it.measure(measure),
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
