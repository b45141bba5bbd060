//! Evaluates conditions and places, by what a group senses.

use super::bindings::ParamBindings;
use super::execution::RunningScript;
use super::questions::{GroupQuestion, ResolvedEnemyFilter, SquadMemo};
use super::syntax::ConditionExpr;
use super::values::{DynamicPlace, EnemyFilter, PlaceOwner, ScriptValue, ScriptValueKind};
use crate::base::{Id, Location, Name, TickClock};
use glam::Vec2;
use std::cell::Cell;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A living creature or actor.
#[derive(Clone, Copy)]
pub(crate) struct GroupMember {
    pub at: Location,
    pub health_share: f32,
    /// The body is a creature, and not an actor that the game or a player controls.
    pub is_steered: bool,
}

/// An enemy, as one member knows it.
#[derive(Clone, Copy)]
pub(crate) struct Enemy {
    pub id: Id,
    /// Where the enemy was last seen.
    pub at: Location,
    /// Where the member is.
    pub seen_from: Location,
    pub in_sight: bool,
}

/// A place of a script, looked up on the map.
#[derive(Clone, Copy)]
pub(super) struct ResolvedPlace {
    pub at: Location,
    /// The place is a named one or a point of a named route, so the game can move it.
    pub is_named: bool,
}

/// What the members of a group know, and the names that their game has defined.
pub(crate) trait GroupKnowledge {
    fn clock(&self) -> TickClock;
    /// The group's living members.
    fn members(&self) -> &[Id];
    /// Looks up any living creature or actor, in the group or not.
    fn body(&self, id: Id) -> Option<GroupMember>;
    fn has_tag(&self, id: Id, tag: &str) -> bool;
    /// Whether a body has no friend this near.
    fn is_alone(&self, id: Id, distance: f32) -> bool;
    /// Where a body looks, as a unit vector.
    fn facing(&self, id: Id) -> Option<Vec2>;
    /// A view of another squad, and how many of its members have died.
    fn squad<'s>(&'s self, named: &'s ScriptValueKind) -> Option<(impl GroupKnowledge, u32)>;
    /// Each enemy that each member knows of, so an enemy may come several times. One that has just died may be
    /// included.
    fn enemies(&self) -> impl Iterator<Item = Enemy>;
    /// The highest suspicion among the members, and where that one last glimpsed an enemy.
    fn suspicion(&self) -> (f32, Option<Location>);
    /// Whether a fact passes a test. A per-creature fact passes if any member's value does.
    fn fact_passes(&self, fact: &str, test: impl Fn(f32) -> bool) -> bool;
    /// Where the killer stood when a member of a squad was last killed.
    fn killer(&self, squad: &str) -> Option<Location>;
    /// Where the sender stood when a signal was last raised.
    fn sender(&self, signal: &str) -> Option<Location>;
    /// The latest noise that a member heard, and its tick.
    fn noise(&self) -> Option<(Location, u32)>;
    /// The last tick on which a member was hit.
    fn last_hit(&self) -> Option<u32>;
    /// The last tick on which a member fought, fled or was hit.
    fn last_disturbed(&self) -> Option<u32>;
    /// Whether a member is under a fire that it can neither return nor go and stop.
    fn cannot_answer(&self) -> bool;
    fn is_carrying(&self) -> bool;
    fn has_status(&self, id: Id, status: &str) -> bool;
    /// Where the items are that a value names.
    fn items(&self, named: Option<&ScriptValueKind>) -> impl Iterator<Item = Location>;
    /// The points of a named place or route.
    fn route(&self, name: &str) -> Option<&[Location]>;
    /// The serial number with which a signal was last raised, or 0 if it never was.
    fn last_raised(&self, signal: &str) -> u64;
    /// Where to remember what is worked out about the group, and the group's number there, if it is a named squad.
    fn memo(&self) -> Option<(&SquadMemo, u32)>;

    fn bodies(&self) -> impl Iterator<Item = GroupMember> {
        self.members().iter().filter_map(|id| self.body(*id))
    }

    /// The mean position of the members. `None` if there are none.
    fn middle(&self) -> Option<Location> {
        let work_out = || (!self.members().is_empty()).then(|| Location::centre(self.bodies().map(|body| body.at)));
        self.memo().map_or_else(work_out, |(memo, squad)| memo.middle(squad, work_out))
    }
}

/// Evaluates the conditions and places of one step in one running script.
pub(crate) struct ConditionEvaluator<'a, O> {
    pub(super) group: O,
    pub(super) execution: &'a RunningScript,
    pub(super) bindings: ParamBindings<'a>,
    /// How many members the group had at first.
    initial_count: u32,
    /// The random state that the next `Chance` draws from.
    chance_state: Cell<u64>,
}

impl<'a, O: GroupKnowledge> ConditionEvaluator<'a, O> {
    pub fn new(group: O, execution: &'a RunningScript, bindings: ParamBindings<'a>) -> Self {
        Self {
            group,
            execution,
            bindings,
            initial_count: execution.initial_count,
            chance_state: Cell::new(execution.luck),
        }
    }

    /// Seeds `Chance` with a key. The same key gives the same draws, and another key gives independent ones.
    pub fn with_chance_key(self, key: [u32; 3]) -> Self {
        self.roll(key.map(u32::to_le_bytes).as_flattened());
        self
    }

    /// Mixes a key into the random state, and draws a number from 0 up to 1.
    fn roll(&self, key: &[u8]) -> f32 {
        self.chance_state.set(xxh3_64_with_seed(key, self.chance_state.get()));
        (self.chance_state.get() >> 40) as f32 / (1 << 24) as f32
    }

    /// Whether a condition holds. `elapsed` is the ticks that `After` and `Calm` count.
    pub fn holds(&self, test: &ConditionExpr, elapsed: u32) -> bool {
        let Self { group, execution, bindings, initial_count, .. } = self;
        let clock = group.clock();
        let members = group.members().len();
        let number = |value: &ScriptValue| bindings.number(value);
        let ask = |question: GroupQuestion| question.answer(group);
        match test {
            ConditionExpr::All(tests) => tests.iter().all(|test| self.holds(test, elapsed)),
            ConditionExpr::Any(tests) => tests.iter().any(|test| self.holds(test, elapsed)),
            ConditionExpr::Not(test) => !self.holds(test, elapsed),
            ConditionExpr::Is(flag) => bindings.flag(flag),
            ConditionExpr::HealthBelow(share) => ask(GroupQuestion::HealthBelow(number(share))),
            ConditionExpr::AtMost(count) => members as f32 <= number(count),
            ConditionExpr::Lost(share) => {
                initial_count.saturating_sub(members as u32) as f32 / *initial_count as f32 >= number(share)
            }
            ConditionExpr::EnemyWithin(distance) => ask(GroupQuestion::EnemyWithin(number(distance))),
            ConditionExpr::EnemyIn { around, radius } => {
                self.place(around).is_some_and(|centre| ask(GroupQuestion::EnemyIn(centre, number(radius))))
            }
            ConditionExpr::ItemWithin { item, radius } => {
                let is_by =
                    |at: Location| group.items(bindings.datum(item)).any(|it| it.distance(at) <= number(radius));
                group.middle().is_some_and(is_by)
            }
            ConditionExpr::At { around, radius } => {
                self.place(around).zip(group.middle()).is_some_and(|(place, at)| at.is_near(place, number(radius)))
            }
            ConditionExpr::Hit => ask(GroupQuestion::Hit),
            ConditionExpr::Heard => ask(GroupQuestion::Heard),
            ConditionExpr::CannotAnswer => ask(GroupQuestion::CannotAnswer),
            ConditionExpr::Carrying => ask(GroupQuestion::Carrying),
            ConditionExpr::Has(status) => bindings.name(status).is_some_and(|it| ask(GroupQuestion::Has(it.clone()))),
            ConditionExpr::Failed => execution.failed,
            ConditionExpr::After(seconds) => elapsed >= clock.ticks(number(seconds)),
            ConditionExpr::Clock(seconds) => clock.now >= clock.ticks(number(seconds)),
            ConditionExpr::Calm(seconds) => {
                let ticks = clock.ticks(number(seconds));
                elapsed >= ticks && ask(GroupQuestion::Calm(ticks))
            }
            ConditionExpr::Signalled(name) => {
                bindings.name(name).is_some_and(|it| execution.is_pending(it, group.last_raised(it)))
            }
            ConditionExpr::Above(fact, bar) => {
                bindings.name(fact).is_some_and(|fact| ask(GroupQuestion::Above(fact.clone(), number(bar))))
            }
            ConditionExpr::Below(fact, bar) => {
                bindings.name(fact).is_some_and(|fact| ask(GroupQuestion::Below(fact.clone(), number(bar))))
            }
            ConditionExpr::Of(squad, test) => {
                bindings.datum(squad).and_then(|it| group.squad(it)).is_some_and(|(group, dead)| {
                    let initial_count = dead.saturating_add(group.members().len() as u32);
                    self.roll(&[]);
                    ConditionEvaluator {
                        group,
                        execution,
                        bindings: *bindings,
                        initial_count,
                        chance_state: self.chance_state.clone(),
                    }
                    .holds(test, elapsed)
                })
            }
            ConditionExpr::Knows(filter) => ask(GroupQuestion::Knows(self.resolve(filter))),
            ConditionExpr::Watched(angle) => ask(GroupQuestion::Watched(number(angle))),
            ConditionExpr::Chance(share) => self.roll(&[]) < number(share),
            ConditionExpr::Suspects(level) => ask(GroupQuestion::Suspects(number(level))),
        }
    }

    fn resolve(&self, filter: &EnemyFilter) -> ResolvedEnemyFilter {
        let number = |value: &Option<ScriptValue>| value.as_ref().map(|value| self.bindings.number(value));
        ResolvedEnemyFilter {
            in_sight: filter.in_sight,
            within: number(&filter.within),
            tag: filter.tag.as_ref().and_then(|tag| self.bindings.name(tag)).cloned(),
            alone: number(&filter.alone),
        }
    }

    /// The known enemy that passes a filter and is nearest to a member.
    pub fn nearest_enemy(&self, filter: &EnemyFilter) -> Option<Enemy> {
        let distance = |enemy: &Enemy| enemy.at.distance(enemy.seen_from);
        self.resolve(filter).enemies(&self.group).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The spots of a place that is a position query.
    pub fn spots(&self, value: &ScriptValue) -> Option<&'a [Location]> {
        let ScriptValueKind::Query(query) = self.bindings.datum(value)? else { return None };
        Some(&self.execution.answer(query)?.spots)
    }

    pub fn place(&self, value: &ScriptValue) -> Option<Location> {
        self.nth_place(value, 0)
    }

    /// One of a list of places. A single place is a list of one.
    pub fn nth_place(&self, value: &ScriptValue, nth: usize) -> Option<Location> {
        self.locate(value, nth).map(|place| place.at)
    }

    /// Where a place is, if the game has named it. A step follows such a place, and looks any other up only once.
    pub fn named_place(&self, value: &ScriptValue) -> Option<Location> {
        self.locate(value, 0).filter(|place| place.is_named).map(|place| place.at)
    }

    /// One of a list of places, and whether the game has named it.
    pub(super) fn locate(&self, value: &ScriptValue, nth: usize) -> Option<ResolvedPlace> {
        self.locate_in(self.bindings, value, nth)
    }

    fn locate_in(&self, bindings: ParamBindings, value: &ScriptValue, nth: usize) -> Option<ResolvedPlace> {
        let mut resolved = bindings.resolve(&value.it)?;
        let mut there_and_back = false;
        while let (ScriptValueKind::ThereAndBack(inner), bindings) = resolved {
            resolved = bindings.resolve(&inner.it)?;
            there_and_back = true;
        }
        let fold = |count: usize| match (nth < count, there_and_back) {
            (true, _) => Some(nth),
            (false, true) => (2 * count).checked_sub(nth + 2).filter(|back| *back > 0),
            (false, false) => None,
        };
        let (datum, bindings) = resolved;
        let at: Option<Location> = match datum {
            ScriptValueKind::List(places) => return self.locate_in(bindings, &places[fold(places.len())?], 0),
            ScriptValueKind::Name(name) => self.group.route(name).and_then(|route| Some(route[fold(route.len())?])),
            ScriptValueKind::Point(point) => (nth == 0).then_some(*point),
            ScriptValueKind::Landmark(landmark) => (nth == 0).then(|| self.landmark(*landmark))?,
            ScriptValueKind::Whereabouts(who, name) => (nth == 0).then(|| self.whereabouts(*who, name, bindings))?,
            ScriptValueKind::Query(query) => self.execution.answer(query)?.spots.first().copied().filter(|_| nth == 0),
            ScriptValueKind::Number(_)
            | ScriptValueKind::Flag(_)
            | ScriptValueKind::Id(_)
            | ScriptValueKind::Param(_)
            | ScriptValueKind::ThereAndBack(_) => None,
        };
        let is_named: bool = matches!(
            (datum, bindings),
            (ScriptValueKind::Name(_), _) | (ScriptValueKind::Point(_), ParamBindings::Each { is_named: true, .. })
        );
        Some(ResolvedPlace { at: at?, is_named })
    }

    fn whereabouts(&self, who: PlaceOwner, name: &ScriptValue, bindings: ParamBindings) -> Option<Location> {
        match who {
            PlaceOwner::Squad => self.group.squad(bindings.datum(name)?)?.0.middle(),
            PlaceOwner::Killer => self.group.killer(bindings.name(name)?),
            PlaceOwner::Sender => self.group.sender(bindings.name(name)?),
        }
    }

    fn landmark(&self, landmark: DynamicPlace) -> Option<Location> {
        match landmark {
            DynamicPlace::Here => self.group.middle(),
            DynamicPlace::Start => Some(self.execution.start),
            DynamicPlace::Enemy => self.nearest_enemy(&EnemyFilter::default()).map(|enemy| enemy.at),
            DynamicPlace::Glimpse => self.group.suspicion().1,
            DynamicPlace::Noise => self.group.noise().map(|(at, _)| at),
        }
    }
}

/// The [key](Evaluator::with_chance_key) for the `nth` condition that a step tests on every tick. It changes once a
/// second.
pub(super) fn polled_chance_key(clock: TickClock, elapsed: u32, depth: usize, nth: u32) -> [u32; 3] {
    [clock.now.wrapping_sub(elapsed % clock.ticks(1.0).max(1)), depth as u32, nth]
}

/// Visits the signals that a condition uses up when it passes.
pub(super) fn for_each_signal(test: &ConditionExpr, bindings: ParamBindings, visit: &mut impl FnMut(&Name)) {
    match test {
        ConditionExpr::All(tests) | ConditionExpr::Any(tests) => {
            tests.iter().for_each(|test| for_each_signal(test, bindings, visit))
        }
        ConditionExpr::Of(_, test) => for_each_signal(test, bindings, visit),
        ConditionExpr::Signalled(name) => {
            if let Some(name) = bindings.name(name) {
                visit(name);
            }
        }
        ConditionExpr::Not(_)
        | ConditionExpr::Is(_)
        | ConditionExpr::HealthBelow(_)
        | ConditionExpr::AtMost(_)
        | ConditionExpr::Lost(_)
        | ConditionExpr::EnemyWithin(_)
        | ConditionExpr::EnemyIn { .. }
        | ConditionExpr::ItemWithin { .. }
        | ConditionExpr::At { .. }
        | ConditionExpr::Hit
        | ConditionExpr::Heard
        | ConditionExpr::CannotAnswer
        | ConditionExpr::Carrying
        | ConditionExpr::Has(_)
        | ConditionExpr::Failed
        | ConditionExpr::After(_)
        | ConditionExpr::Clock(_)
        | ConditionExpr::Calm(_)
        | ConditionExpr::Above(..)
        | ConditionExpr::Below(..)
        | ConditionExpr::Knows(_)
        | ConditionExpr::Watched(_)
        | ConditionExpr::Chance(_)
        | ConditionExpr::Suspects(_) => {}
    }
}
