//! Right of way: which of two friends gives way to the other, and when a creature is as near to a place as it can get.

use super::parameters::AVOIDANCE;
use crate::base::Location;
use crate::creature::decision::Goal;
use crate::creature::goal_key::{Conduct, Source};
use crate::creature::perception::{Contact, Neighbour, Situation};
use crate::creature::tactics;
use glam::Vec2;

/// What a creature is doing, from the least right of way to the most.
///
/// Creatures compare *ranks*. From its highest bits down, a rank holds the precedence, the convoy, the creature's row,
/// and how often the rank may still be passed on to a friend who gives way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precedence {
    Resting,
    Returning,
    Reacting,
    /// A biter that has yet to get in range. Shooters step aside for it, but do not back away, or it would herd them all
    /// the way to the enemy.
    Passing,
    /// Shooting from where it stands, with room in front.
    MakingRoom,
    /// A shooter that has yet to get in range.
    Closing,
    /// Fighting from a place that it cannot leave.
    Holding,
    Fleeing,
    Ordered,
}

impl Precedence {
    /// Every rank is below this.
    pub const RANKS: u32 = (Self::Ordered as u32 + 1) << 28;
    /// A rank is passed on at most this many times.
    const INHERITANCE: u32 = 15;

    #[inline]
    pub(super) fn of(me: &Situation, goal: Option<&Goal>, wants_to_move: bool) -> Self {
        let Some(goal) = goal else { return Self::Resting };
        let conduct: Conduct = goal.conduct();
        let has_room = |enemy: &Contact| {
            enemy.is_in_range() && enemy.distance() > enemy.touching_distance() + AVOIDANCE.room_in_front
        };
        if !wants_to_move && !conduct.fights {
            Self::Resting
        } else if !wants_to_move {
            let can_make_room: bool = goal.target.is_some_and(has_room) && me.may_roam() && tactics::has_footwork(me);
            if can_make_room { Self::MakingRoom } else { Self::Holding }
        } else if conduct.flees {
            Self::Fleeing
        } else if conduct.fights && goal.target.is_some_and(|enemy| !enemy.is_in_range()) {
            if me.species.shoots() { Self::Closing } else { Self::Passing }
        } else if conduct.fights || (goal.source == Source::Reaction && goal.target.is_some()) {
            Self::Reacting
        } else if goal.source == Source::Reaction {
            Self::Returning
        } else {
            Self::Ordered
        }
    }

    /// Within one precedence an earlier convoy comes first, and within a convoy the creature's row decides.
    #[inline]
    pub(super) fn rank(self, convoy: u32, row: usize) -> u32 {
        const TWELVE_BITS: u32 = 0xfff;
        if self == Self::Resting {
            return 0;
        }
        (self as u32) << 28 | (!convoy & TWELVE_BITS) << 16 | (row as u32 & TWELVE_BITS) << 4 | Self::INHERITANCE
    }

    /// Whether a rank is one of this precedence.
    pub(super) fn has(self, rank: u32) -> bool {
        rank >> 28 == self as u32
    }

    /// The rank that a creature takes on when it gives way to one of this rank, unless that has been passed on too often.
    pub(super) fn passed_on(rank: u32) -> Option<u32> {
        (rank & Self::INHERITANCE > 0).then(|| rank - 1)
    }

    /// Whether a creature that stands with this rank would let a friend through.
    pub(super) fn makes_way(rank: u32) -> bool {
        Self::Resting.has(rank) || Self::MakingRoom.has(rank)
    }

    pub(super) fn is_one_convoy(a: u32, b: u32) -> bool {
        Self::Ordered.has(a) && a >> 16 == b >> 16
    }
}

impl Situation<'_> {
    /// Whether the creature has come up against a body that rests on a place, and so can get no nearer to it.
    #[inline]
    pub fn touches_one_who_rests_at(&self, place: Location) -> bool {
        let around: f32 = 2.0 * (self.radius() + self.world.indexes.bodies.widest) + AVOIDANCE.touching;
        let is_touched =
            |other: &Neighbour| other.at.distance(self.at.xy) < self.radius() + other.radius + AVOIDANCE.touching;
        place.distance_squared(self.at) < around * around
            && self.has_neighbour(place.xy, self.radius() / 2.0, |it| it.public.heading == Vec2::ZERO && is_touched(it))
    }

    /// Whether a place lies beyond an idle friend that the creature touches, in a passage too narrow to pass in.
    pub fn is_in_single_file_for(&self, place: Location) -> bool {
        let way: Vec2 = place.xy - self.at.xy;
        is_single_file(self, self.at.xy, way)
            && is_single_file(self, place.xy, way)
            && is_behind_an_idler(self, place.xy)
    }
}

/// Whether the creature has come up against a friend who stands between it and a point, and who has nothing to do but be
/// at its post.
pub(super) fn is_behind_an_idler(me: &Situation, point: Vec2) -> bool {
    me.has_neighbour(me.at.xy, me.radius(), |other| {
        let is_idling: bool =
            Precedence::Resting.has(other.public.rank) || Precedence::Returning.has(other.public.rank);
        other.is_friend && is_idling && (other.at - me.at.xy).dot(point - me.at.xy) > 0.0
    })
}

/// Whether two bodies of the creature's size could not squeeze past each other at a point, going along `way`.
pub(super) fn is_single_file(me: &Situation, at: Vec2, way: Vec2) -> bool {
    let abreast: Vec2 = way.normalize_or_zero().perp() * AVOIDANCE.crush * 2.0 * me.radius();
    [-1.0, -0.5, 0.0].into_iter().all(|share| !me.can_step(at + abreast * share, at + abreast * (share + 1.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn precedence_comes_before_the_convoy_and_that_before_the_row() {
        assert!(Precedence::Ordered.rank(9, 0) > Precedence::Fleeing.rank(0, 4000));
        assert!(Precedence::Ordered.rank(1, 0) > Precedence::Ordered.rank(2, 4000));
        assert!(Precedence::Ordered.rank(1, 7) > Precedence::Ordered.rank(1, 6));
    }

    #[test]
    fn a_rank_is_passed_down_a_queue_of_fifteen_and_stays_above_the_next() {
        let ranks = std::iter::successors(Some(Precedence::Ordered.rank(1, 7)), |rank| Precedence::passed_on(*rank));
        assert_eq!(ranks.take_while(|rank| *rank > Precedence::Ordered.rank(1, 6)).skip(1).count(), 15);
    }
}
