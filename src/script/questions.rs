//! The conditions that take a pass over a group's members.

use super::group::{Enemy, GroupKnowledge};
use crate::base::plane::direction;
use crate::base::{Location, Name};

/// A hit or a noise counts for this many seconds, so that an `If` need not catch the very tick.
const RECENT_SECONDS: f32 = 0.5;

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

impl GroupQuestion {
    /// Answers the question for a group, from the memo if the group is a named squad.
    pub fn answer(self, group: &impl GroupKnowledge) -> bool {
        match group.memo() {
            Some((memo, squad)) => memo.answer(squad, &self, || self.work_out(group)),
            None => self.work_out(group),
        }
    }

    fn work_out(&self, group: &impl GroupKnowledge) -> bool {
        let is_recent = |tick: u32| group.clock().since(tick) < RECENT_SECONDS;
        match self {
            Self::HealthBelow(share) => {
                group.bodies().map(|it| it.health_share).sum::<f32>() < share * group.members().len() as f32
            }
            Self::EnemyWithin(distance) => group.has_enemy(&|it| it.seen_from.distance(it.at) <= *distance),
            Self::EnemyIn(centre, radius) => group.has_enemy(&|enemy| enemy.at.is_near(*centre, *radius)),
            Self::Hit => group.last_hit().is_some_and(is_recent),
            Self::Heard => group.noise().is_some_and(|(_, tick)| is_recent(tick)),
            Self::CannotAnswer => group.cannot_answer(),
            Self::Carrying => group.is_carrying(),
            Self::Has(status) => group.members().iter().any(|id| group.has_status(*id, status)),
            Self::Calm(ticks) => group.last_disturbed().is_none_or(|it| group.clock().now.saturating_sub(it) >= *ticks),
            Self::Knows(filter) => group.has_enemy(&|enemy| filter.accepts(group, enemy)),
            Self::Watched(angle) => {
                let edge: f32 = direction(angle.to_radians() / 2.0).x;
                group.has_enemy(&|enemy| {
                    let toward = (enemy.seen_from.xy - enemy.at.xy).normalize_or_zero();
                    enemy.in_sight && group.facing(enemy.id).is_some_and(|facing| facing.dot(toward).max(-1.0) >= edge)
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
