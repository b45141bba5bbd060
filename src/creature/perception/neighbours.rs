//! The bodies around a creature, and who among them has right of way.

use super::appraisal::size_up;
use super::contact::Contact;
use super::memory::{MAX_VISITS, Memory, Sort};
use super::situation::Situation;
use crate::creature::snapshot::{Neighbour, Relation};
use arrayvec::ArrayVec;
use glam::Vec2;
use std::ops::ControlFlow;

/// The one of two friends that gives way starts to back off at this share of the distance at which they touch.
pub(crate) const CRUSH: f32 = 0.62;

/// Who has right of way, from least to most.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precedence {
    Resting,
    Returning,
    Reacting,
    /// Fighting from where it stands.
    Holding,
    Fleeing,
    Ordered,
}

impl Precedence {
    /// A rank is passed along at most this many times, as counted down in its lowest bits.
    pub const INHERITANCE: u32 = 15;
    /// Every rank is below this.
    pub const RANKS: u32 = (Self::Ordered as u32 + 1) << 28;

    /// Within one precedence, an earlier convoy comes first, and within a convoy the slot decides.
    pub fn rank(self, convoy: u32, slot: usize) -> u32 {
        const TWELVE_BITS: u32 = 0xfff;
        if self == Self::Resting {
            return 0;
        }
        (self as u32) << 28 | (!convoy & TWELVE_BITS) << 16 | (slot as u32 & TWELVE_BITS) << 4 | Self::INHERITANCE
    }

    fn is_idling(rank: u32) -> bool {
        rank >> 28 <= Self::Returning as u32
    }

    pub fn is_one_convoy(a: u32, b: u32) -> bool {
        a >> 28 == Self::Ordered as u32 && a >> 16 == b >> 16
    }
}

impl<'a> Situation<'a> {
    /// Visits the members of its own and allied teams that it can see within a distance. In a crowd it stops after 400.
    pub fn for_each_friend(&self, within: f32, mut visit: impl FnMut(&Contact<'a>)) {
        let mut visits = 0;
        for team in self.snapshot.teams(self.body.team, Relation::Allied) {
            team.members.near(self.at, within.min(self.species.give_up), |at, slot| {
                let friend = &self.snapshot.rows[*slot as usize];
                if friend.is_body() && friend.id != self.id() && self.can_see(at) {
                    visit(&size_up(self, &Memory::of(friend, Sort::Friend, self.snapshot.clock.now)));
                }
                visits += 1;
                if visits < MAX_VISITS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
    }

    /// The nearest few other bodies whose edges are within `gap` of a point.
    #[inline]
    pub(crate) fn bodies_near<const N: usize>(&self, point: Vec2, gap: f32) -> ArrayVec<(Vec2, &'a Neighbour), N> {
        /// Bodies cannot stand this densely unless they were put on one spot, and then any of them will do.
        const MAX_LOOKED_OVER: usize = 96;
        let (mut found, mut visits) = (ArrayVec::<(Vec2, &Neighbour), N>::new(), 0);
        let edge = |(at, other): &(Vec2, &Neighbour)| at.distance(point) - other.radius;
        self.snapshot.proximity.bodies.all.near(point, gap + self.snapshot.proximity.bodies.widest, |at, other| {
            let near = (at, other);
            let is_near = at.distance_squared(point) < (gap + other.radius) * (gap + other.radius);
            if is_near
                && other.id != self.body.id
                && found.try_push(near).is_err()
                && let Some((_, farthest)) =
                    found.iter_mut().map(|each| (edge(each), each)).max_by(|a, b| a.0.total_cmp(&b.0))
                && edge(&near) < edge(farthest)
            {
                *farthest = near;
            }
            visits += 1;
            if visits < MAX_LOOKED_OVER { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        found
    }
}

/// Whether it has come up against a friend who stands between it and a point, and has nothing to do but be at its post.
pub(crate) fn is_behind_an_idler(me: &Situation, point: Vec2) -> bool {
    let ahead = |at: Vec2| (at - me.at).dot(point - me.at) > 0.0;
    let touching = me.bodies_near::<4>(me.at, me.radius());
    touching.iter().any(|(at, other)| is_friend(me, other) && Precedence::is_idling(other.rank) && ahead(*at))
}

/// Whether two of its size could not squeeze past each other at a point, going along `way`.
pub(crate) fn is_single_file(me: &Situation, at: Vec2, way: Vec2) -> bool {
    let abreast = way.normalize_or_zero().perp() * CRUSH * 2.0 * me.radius();
    [-1.0, -0.5, 0.0].into_iter().all(|share| !me.can_walk(at + abreast * share, at + abreast * (share + 1.0)))
}

pub(crate) fn is_friend(me: &Situation, other: &Neighbour) -> bool {
    !other.fixed && me.snapshot.relation(me.body.team, other.team) != Relation::Enemy
}
