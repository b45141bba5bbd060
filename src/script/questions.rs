//! The conditions that take a pass over a group's members, and the memory that spares a large squad repeated passes.

use super::group::{Enemy, GroupKnowledge};
use super::numbers::{GroupNumber, Spread};
use crate::base::plane::direction;
use crate::base::{Location, Name};
use arrayvec::ArrayVec;
use std::cell::RefCell;

/// A hit or a noise counts for this many seconds, so that an `If` need not catch the very tick.
const LATELY: f32 = 0.5;
/// The number of answers of each kind that are remembered.
const REMEMBERED: usize = 16;

/// A condition about a group's members, with its parameters filled in. Its answer does not depend on who asks.
#[derive(Clone, PartialEq)]
pub(super) enum GroupQuestion {
    HealthBelow(f32),
    EnemyWithin(f32),
    EnemyIn(Location, f32),
    Hit,
    Heard,
    CannotAnswer,
    Carrying,
    Has(Name),
    /// Whether no member has been disturbed for this many ticks.
    Calm(u32),
    Knows(ResolvedEnemyFilter),
    Watched(f32),
    Suspects(f32),
}

/// An [`EnemyFilter`](super::EnemyFilter) with its parameters filled in.
#[derive(Clone, PartialEq)]
pub(super) struct ResolvedEnemyFilter {
    pub in_sight: bool,
    pub within: Option<f32>,
    pub tag: Option<Name>,
    pub alone: Option<f32>,
}

/// What has been worked out about named squads on this tick. In an `Each`, every member of a squad may ask the same
/// thing about the whole of it.
#[derive(Default)]
pub(crate) struct SquadMemo {
    answers: Recent<(u32, GroupQuestion), bool>,
    numbers: Recent<(u32, GroupNumber), Spread>,
    middles: Recent<u32, Option<Location>>,
}

/// The last few values that were worked out, each with its key.
struct Recent<K, V>(RefCell<ArrayVec<(K, V), REMEMBERED>>);

impl GroupQuestion {
    pub fn answer(self, group: &impl GroupKnowledge) -> bool {
        match group.memo() {
            Some((memo, squad)) => memo.answers.get_or((squad, self.clone()), || self.work_out(group)),
            None => self.work_out(group),
        }
    }

    fn work_out(&self, group: &impl GroupKnowledge) -> bool {
        let is_recent = |tick: u32| group.clock().since(tick) < LATELY;
        match self {
            Self::HealthBelow(share) => {
                group.bodies().map(|it| it.health_share).sum::<f32>() < share * group.members().len() as f32
            }
            Self::EnemyWithin(distance) => group.enemies().any(|it| it.seen_from.distance(it.at) <= *distance),
            Self::EnemyIn(centre, radius) => group.enemies().any(|enemy| enemy.at.is_near(*centre, *radius)),
            Self::Hit => group.last_hit().is_some_and(is_recent),
            Self::Heard => group.noise().is_some_and(|(_, tick)| is_recent(tick)),
            Self::CannotAnswer => group.cannot_answer(),
            Self::Carrying => group.is_carrying(),
            Self::Has(status) => group.members().iter().any(|id| group.has_status(*id, status)),
            Self::Calm(ticks) => group.last_disturbed().is_none_or(|it| group.clock().now.saturating_sub(it) >= *ticks),
            Self::Knows(filter) => group.enemies().any(|enemy| filter.accepts(group, &enemy)),
            Self::Watched(angle) => {
                let edge: f32 = direction(angle.to_radians() / 2.0).x;
                group.enemies().filter(|enemy| enemy.in_sight).any(|enemy| {
                    let toward = (enemy.seen_from.xy - enemy.at.xy).normalize_or_zero();
                    group.facing(enemy.id).is_some_and(|facing| facing.dot(toward).max(-1.0) >= edge)
                })
            }
            Self::Suspects(level) => group.suspicion().0 >= *level,
        }
    }
}

impl ResolvedEnemyFilter {
    /// Whether an enemy that a group knows of is alive and passes the filter.
    pub fn accepts(&self, group: &impl GroupKnowledge, enemy: &Enemy) -> bool {
        (enemy.in_sight || !self.in_sight)
            && self.within.is_none_or(|within| enemy.seen_from.distance(enemy.at) <= within)
            && group.body(enemy.id).is_some()
            && self.tag.as_ref().is_none_or(|tag| group.has_tag(enemy.id, tag))
            && self.alone.is_none_or(|distance| group.is_alone(enemy.id, distance))
    }
}

impl SquadMemo {
    /// Forgets the answers, because a script has changed something that they may depend on.
    pub fn forget(&mut self) {
        self.answers.0.get_mut().clear();
        self.numbers.0.get_mut().clear();
    }

    pub(super) fn number(&self, squad: u32, number: &GroupNumber, work_out: impl FnOnce() -> Spread) -> Spread {
        self.numbers.get_or((squad, number.clone()), work_out)
    }

    pub(super) fn middle(&self, squad: u32, work_out: impl FnOnce() -> Option<Location>) -> Option<Location> {
        self.middles.get_or(squad, work_out)
    }
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: PartialEq, V: Copy> Recent<K, V> {
    fn get_or(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        if let Some((_, value)) = self.0.borrow().iter().find(|(each, _)| *each == key) {
            return *value;
        }
        let value: V = work_out();
        let mut entries = self.0.borrow_mut();
        if entries.is_full() {
            entries.clear();
        }
        entries.push((key, value));
        value
    }
}
