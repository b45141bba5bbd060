//! Works out the numbers in a script: literals, facts and measures.

use super::bindings::ParamBindings;
use super::conditions::ConditionEvaluator;
use super::group::GroupKnowledge;
use super::operands::MAX_NUMBER;
use super::values::{Census, Measure, ScriptValue, ScriptValueKind};
use crate::base::{Id, Location, Name};
use std::collections::BTreeSet;

/// A number of which each member has its own.
#[derive(Clone, PartialEq)]
pub(crate) enum MemberNumber {
    Fact(Name),
    Health,
    /// The uses left of an ability, or else of the weapon.
    Ammo(Option<Name>),
}

/// A number that takes a pass over a group's members. Its value does not depend on who asks.
#[derive(Clone, PartialEq)]
pub(super) enum GroupNumber {
    OfEach(MemberNumber),
    Enemies(ResolvedCensus),
    Friends(ResolvedCensus),
}

/// A [`Census`] with its values worked out.
#[derive(Clone, PartialEq)]
pub(super) struct ResolvedCensus {
    centre: Location,
    radius: f32,
    tag: Option<Name>,
}

/// The values that a number has among a group's members. For a number that is the same for all, the three are equal.
#[derive(Clone, Copy)]
pub(super) struct Spread {
    pub lowest: f32,
    pub mean: f32,
    pub highest: f32,
}

impl From<f32> for Spread {
    fn from(number: f32) -> Self {
        Self { lowest: number, mean: number, highest: number }
    }
}

impl Spread {
    fn times(self, factor: f32) -> Self {
        let [lowest, mean, highest] =
            [self.lowest, self.mean, self.highest].map(|number| (number * factor).clamp(-MAX_NUMBER, MAX_NUMBER));
        Self { lowest: lowest.min(highest), mean, highest: lowest.max(highest) }
    }
}

impl<O: GroupKnowledge> ConditionEvaluator<'_, O> {
    /// A number that cannot be negative, such as a distance. Where each member has its own, this is their mean.
    pub fn number(&self, value: &ScriptValue) -> f32 {
        self.spread(value).mean.max(0.0)
    }

    /// The lowest, mean and highest value of a number among the members. It may be negative.
    pub(super) fn spread(&self, value: &ScriptValue) -> Spread {
        self.begin_value();
        self.spread_in(self.bindings, value)
    }

    /// Works out a number that cannot be negative, as part of another value and with that value's bindings.
    pub(super) fn number_in(&self, bindings: ParamBindings, value: &ScriptValue) -> f32 {
        self.spread_in(bindings, value).mean.max(0.0)
    }

    fn spread_in(&self, bindings: ParamBindings, value: &ScriptValue) -> Spread {
        match self.spend_work().and_then(|()| bindings.resolve(&value.it)) {
            Some((ScriptValueKind::Number(number), _)) => (*number).into(),
            Some((ScriptValueKind::Name(fact), _)) => match self.group.shared_fact(fact) {
                Some(value) => value.into(),
                None => self.ask(GroupNumber::OfEach(MemberNumber::Fact(fact.clone()))),
            },
            Some((ScriptValueKind::Measure(measure), bindings)) => self.measure(bindings, measure),
            _ => 0.0.into(),
        }
    }

    fn measure(&self, bindings: ParamBindings, measure: &Measure) -> Spread {
        let count = |census: &Census, number: fn(ResolvedCensus) -> GroupNumber| {
            self.resolve_census(bindings, census).map_or(0.0.into(), |census| self.ask(number(census)))
        };
        match measure {
            Measure::Health => self.ask(GroupNumber::OfEach(MemberNumber::Health)),
            Measure::Ammo(ability) => {
                self.ask(GroupNumber::OfEach(MemberNumber::Ammo(ability.as_ref().map(|name| name.it.clone()))))
            }
            Measure::Members => (self.group.members().len() as f32).into(),
            Measure::Enemies(census) => count(census, GroupNumber::Enemies),
            Measure::Friends(census) => count(census, GroupNumber::Friends),
            Measure::Distance { from, to } => {
                let ends: Option<(Location, Location)> = self.place_in(bindings, from).zip(self.place_in(bindings, to));
                ends.map_or(MAX_NUMBER, |(from, to)| from.distance(to)).into()
            }
            Measure::Still(filter) => {
                self.enemy_in(bindings, filter).map_or(0.0, |enemy| self.group.clock().since(enemy.still_since)).into()
            }
            Measure::Between(least, most) => {
                // Only literal bounds go into the key, so that the draw stays the same when a fact or a measure changes.
                let key =
                    |bound: &ScriptValue| if let ScriptValueKind::Number(it) = bound.it { it.to_bits() } else { 0 };
                let member: u64 = if let [only] = self.group.members() { only.to_bits() } else { 0 };
                let share: f32 = self.steady_draw([u64::from(key(least)) << 32 | u64::from(key(most)), member]);
                let [least, most] = [least, most].map(|bound| self.spread_in(bindings, bound).mean);
                (least + (most - least) * share).into()
            }
            Measure::Times(number, factor) => {
                self.spread_in(bindings, number).times(self.spread_in(bindings, factor).mean)
            }
            Measure::PerSecond(amount) => self.spread_in(bindings, amount).times(self.group.clock().rate.recip()),
            Measure::Of(squad, number) => {
                let Some(other) = self.for_squad(bindings, squad) else { return 0.0.into() };
                let spread: Spread = other.spread_in(bindings, number);
                self.work_left.set(other.work_left.get());
                if other.group.members().is_empty() { spread.mean.into() } else { spread }
            }
        }
    }

    fn resolve_census(&self, bindings: ParamBindings, census: &Census) -> Option<ResolvedCensus> {
        Some(ResolvedCensus {
            centre: self.place_in(bindings, &census.around)?,
            radius: census.radius.as_ref().map_or(MAX_NUMBER, |radius| self.number_in(bindings, radius)),
            tag: census.tag.as_ref().and_then(|tag| bindings.name(tag)).cloned(),
        })
    }

    /// Works out a number about the group, or takes it from the memo if the group is a named squad.
    fn ask(&self, number: GroupNumber) -> Spread {
        match self.group.memo() {
            Some((memo, squad)) => memo.number(squad, &number, || number.work_out(&self.group)),
            None => number.work_out(&self.group),
        }
    }
}

impl GroupNumber {
    fn work_out(&self, group: &impl GroupKnowledge) -> Spread {
        match self {
            Self::OfEach(number) => {
                let each = || group.members().iter().map(|id| group.number_of(*id, number));
                let mean: f64 = each().map(f64::from).sum::<f64>() / group.members().len().max(1) as f64;
                Spread {
                    lowest: each().fold(f32::MAX, f32::min),
                    mean: mean as f32,
                    highest: each().fold(f32::MIN, f32::max),
                }
            }
            Self::Enemies(census) => {
                let known = group.enemies().chain(group.enemies_overlooked(&|_| true));
                census.count(group, known.filter(|enemy| group.body(enemy.id).is_some()).map(|it| (it.id, it.at)))
            }
            Self::Friends(census) => {
                let near = group.friends_near(census.centre, census.radius).into_iter();
                census.count(group, near.filter_map(|id| Some((id, group.body(id)?.at))))
            }
        }
    }
}

impl ResolvedCensus {
    /// Counts the bodies that are within the census's circle and have its tag. A body that is listed twice counts once.
    fn count(&self, group: &impl GroupKnowledge, bodies: impl Iterator<Item = (Id, Location)>) -> Spread {
        let counts = |(id, at): &(Id, Location)| {
            at.is_near(self.centre, self.radius) && self.tag.as_ref().is_none_or(|tag| group.has_tag(*id, tag))
        };
        (BTreeSet::from_iter(bodies.filter(counts).map(|(id, _)| id)).len() as f32).into()
    }
}
