//! Evaluates conditions and places, by what a group senses.

use super::bindings::Bindings;
use super::execution::Execution;
use super::syntax::{Datum, Landmark, Test, Value};
use crate::base::{Clock, Id, Location, Name};

/// A hit or a noise counts for this many seconds, so that an `If` need not catch the very tick.
const LATELY: f32 = 0.5;

/// What the members of a group know, and the names that their game has defined.
pub(crate) trait Observer {
    fn clock(&self) -> Clock;
    /// Of each living member.
    fn positions(&self) -> impl ExactSizeIterator<Item = Location>;
    fn health_shares(&self) -> impl Iterator<Item = f32>;
    /// For each enemy that each member knows of: where the member is, and where the enemy was last seen.
    fn sightings(&self) -> impl Iterator<Item = (Location, Location)>;
    /// The living known enemy that is nearest to a member, and where it was last seen.
    fn nearest_enemy(&self) -> Option<(Id, Location)>;
    /// The latest noise that a member heard, and its tick.
    fn noise(&self) -> Option<(Location, u32)>;
    /// The last tick on which a member was hit.
    fn last_hit(&self) -> Option<u32>;
    /// The last tick on which a member fought, fled or was hit.
    fn last_disturbed(&self) -> Option<u32>;
    fn is_carrying(&self) -> bool;
    /// Where the items are that a value names.
    fn items(&self, named: Option<&Datum>) -> impl Iterator<Item = Location>;
    /// The points of a named place or route.
    fn route(&self, name: &str) -> Option<&[Location]>;
    /// Signals are counted as they are raised. This is the count at which one was last raised, or 0.
    fn last_raised(&self, signal: &str) -> u64;

    fn centre(&self) -> Location {
        Location::centre(self.positions())
    }
}

/// Works values out for one run of a script, at one of its steps.
pub(crate) struct Evaluator<'a, O> {
    pub group: O,
    pub execution: &'a Execution,
    pub bindings: Bindings<'a>,
}

impl<O: Observer> Evaluator<'_, O> {
    /// `elapsed` is the ticks that `After` and `Calm` count.
    pub fn holds(&self, test: &Test, elapsed: u32) -> bool {
        let Self { group, execution, bindings } = self;
        let (clock, members) = (group.clock(), group.positions().len());
        let number = |value: &Value| bindings.number(value);
        let is_recent = |tick: u32| clock.since(tick) < LATELY;
        match test {
            Test::All(tests) => tests.iter().all(|test| self.holds(test, elapsed)),
            Test::Any(tests) => tests.iter().any(|test| self.holds(test, elapsed)),
            Test::Not(test) => !self.holds(test, elapsed),
            Test::Is(flag) => bindings.flag(flag),
            Test::HealthBelow(share) => group.health_shares().sum::<f32>() < number(share) * members as f32,
            Test::AtMost(count) => members as f32 <= number(count),
            Test::Lost(share) => (execution.muster - members as u32) as f32 / execution.muster as f32 >= number(share),
            Test::EnemyWithin(distance) => {
                let distance = number(distance);
                group.sightings().any(|(member, enemy)| member.distance(enemy) <= distance)
            }
            Test::EnemyIn { around, radius } => {
                let (centre, radius) = (self.place(around), number(radius));
                centre.is_some_and(|centre| group.sightings().any(|(_, enemy)| enemy.is_near(centre, radius)))
            }
            Test::ItemWithin { item, radius } => {
                let (centre, radius) = (group.centre(), number(radius));
                group.items(bindings.datum(item)).any(|item| item.distance(centre) <= radius)
            }
            Test::At { around, radius } => {
                self.place(around).is_some_and(|place| group.centre().is_near(place, number(radius)))
            }
            Test::Hit => group.last_hit().is_some_and(is_recent),
            Test::Heard => group.noise().is_some_and(|(_, tick)| is_recent(tick)),
            Test::Carrying => group.is_carrying(),
            Test::Failed => execution.failed,
            Test::After(seconds) => elapsed >= clock.ticks(number(seconds)),
            Test::Clock(seconds) => clock.now >= clock.ticks(number(seconds)),
            Test::Calm(seconds) => {
                let ticks = clock.ticks(number(seconds));
                elapsed >= ticks && group.last_disturbed().is_none_or(|tick| clock.now.saturating_sub(tick) >= ticks)
            }
            Test::Signalled(name) => bindings.name(name).is_some_and(|name| {
                let taken = execution.signals_taken.iter().find(|(each, _)| each == name).map(|(_, count)| *count);
                group.last_raised(name) > taken.unwrap_or(execution.signals_before)
            }),
        }
    }

    pub fn place(&self, value: &Value) -> Option<Location> {
        self.nth_place(value, 0)
    }

    /// One of a list of places. A single place is a list of one.
    pub fn nth_place(&self, value: &Value, nth: usize) -> Option<Location> {
        self.nth_place_in(self.bindings, value, nth)
    }

    fn nth_place_in(&self, bindings: Bindings, value: &Value, nth: usize) -> Option<Location> {
        let (mut resolved, mut there_and_back) = (bindings.resolve(&value.it)?, false);
        while let (Datum::ThereAndBack(inner), bindings) = resolved {
            (resolved, there_and_back) = (bindings.resolve(&inner.it)?, true);
        }
        let fold = |count: usize| match (nth < count, there_and_back) {
            (true, _) => Some(nth),
            (false, true) => (2 * count).checked_sub(nth + 2).filter(|back| *back > 0),
            (false, false) => None,
        };
        let (datum, bindings) = resolved;
        match datum {
            Datum::List(places) => self.nth_place_in(bindings, &places[fold(places.len())?], 0),
            Datum::Name(name) => self.group.route(name).and_then(|route| Some(route[fold(route.len())?])),
            Datum::Point(point) => (nth == 0).then_some(*point),
            Datum::Landmark(landmark) => (nth == 0).then(|| self.landmark(*landmark))?,
            Datum::Number(_) | Datum::Flag(_) | Datum::Id(_) | Datum::Param(_) | Datum::ThereAndBack(_) => None,
        }
    }

    fn landmark(&self, landmark: Landmark) -> Option<Location> {
        match landmark {
            Landmark::Here => Some(self.group.centre()),
            Landmark::Start => Some(self.execution.start),
            Landmark::Enemy => self.group.nearest_enemy().map(|(_, at)| at),
            Landmark::Noise => self.group.noise().map(|(at, _)| at),
        }
    }
}

/// Visits the signals that a condition uses up by holding.
pub(super) fn for_each_signal(test: &Test, bindings: Bindings, visit: &mut impl FnMut(&Name)) {
    match test {
        Test::All(tests) | Test::Any(tests) => tests.iter().for_each(|test| for_each_signal(test, bindings, visit)),
        Test::Signalled(name) => bindings.name(name).into_iter().for_each(visit),
        Test::Not(_)
        | Test::Is(_)
        | Test::HealthBelow(_)
        | Test::AtMost(_)
        | Test::Lost(_)
        | Test::EnemyWithin(_)
        | Test::EnemyIn { .. }
        | Test::ItemWithin { .. }
        | Test::At { .. }
        | Test::Hit
        | Test::Heard
        | Test::Carrying
        | Test::Failed
        | Test::After(_)
        | Test::Clock(_)
        | Test::Calm(_) => {}
    }
}
