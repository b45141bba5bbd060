//! The bodies around a creature, and who among them has right of way.

use super::appraisal::size_up;
use super::contact::Contact;
use super::memory::{ContactKind, Memory};
use super::situation::Situation;
use crate::base::SpatialHash;
use crate::creature::world::{BodyState, Neighbour, Relation};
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

    /// Whether a rank is one of this precedence.
    pub fn has(self, rank: u32) -> bool {
        rank >> 28 == self as u32
    }

    fn is_idling(rank: u32) -> bool {
        rank >> 28 <= Self::Returning as u32
    }

    /// Whether one who stands with this rank would let a friend through.
    pub fn makes_way(rank: u32) -> bool {
        rank == 0 || Self::MakingRoom.has(rank)
    }

    pub fn is_one_convoy(a: u32, b: u32) -> bool {
        a >> 28 == Self::Ordered as u32 && a >> 16 == b >> 16
    }
}

impl<'a> Situation<'a> {
    /// Visits the members of its own and allied teams that it can see within a distance.
    pub fn for_each_friend(&self, within: f32, mut visit: impl FnMut(&Contact<'a>)) {
        let is_near = |friend: &BodyState| friend.at.distance_squared(self.at) <= within * within;
        let middle = |friend: &BodyState| friend.at.raised(self.world.species(friend).agent.height() / 2.0);
        for team in self.world.teams(self.body.team, Relation::Allied) {
            team.members.all_near(self.at.xy, within.min(self.species.give_up), |_, slot| {
                let friend = &self.world.rows[*slot as usize];
                if friend.is_body() && friend.id != self.id() && is_near(friend) && self.can_see(middle(friend)) {
                    visit(&size_up(self, &Memory::of(friend, ContactKind::Friend, self.world.clock.now)));
                }
            });
        }
    }

    /// Visits the things around it. In a dense crowd it takes several looks to get to them all, and so costs no more.
    /// `visit` returns whether the thing took up any of its attention.
    #[inline(always)]
    pub(crate) fn look_over<T: Copy>(&self, things: &SpatialHash<T>, radius: f32, visit: impl FnMut(Vec2, &T) -> bool) {
        const MAX_VISITS: usize = 400;
        let looks = self.world.clock.now / self.world.look_period();
        things.some_near(self.at.xy, radius, MAX_VISITS, looks, visit);
    }

    /// Visits the other bodies on its floor whose edges are within `gap` of a point.
    #[inline(always)]
    pub(crate) fn for_each_body_near(&self, point: Vec2, gap: f32, mut visit: impl FnMut(Vec2, &'a Neighbour)) {
        /// Bodies cannot stand this densely unless they were put on one spot, and then any of them will do.
        const MAX_TOUCHING: usize = 1000;
        let (bodies, mut visits) = (&self.world.proximity.bodies, 0);
        let is_abreast = |other: &Neighbour| {
            self.at.height().is_none() || self.world.are_abreast(self.body, &self.world.rows[other.id.row()])
        };
        _ = bodies.all.near(point, gap + bodies.widest, |at, other| {
            if other.id != self.body.id
                && at.distance_squared(point) < (gap + other.radius) * (gap + other.radius)
                && is_abreast(other)
            {
                visit(at, other);
                visits += 1;
            }
            if visits < MAX_TOUCHING { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    }

    /// The nearest few of them.
    #[inline]
    pub(crate) fn bodies_near<const N: usize>(&self, point: Vec2, gap: f32) -> ArrayVec<(Vec2, &'a Neighbour), N> {
        let mut found = ArrayVec::<(Vec2, &Neighbour), N>::new();
        self.for_each_body_near(point, gap, |at, other| {
            if found.try_push((at, other)).is_err() {
                replace_farthest(&mut found, point, (at, other));
            }
        });
        found
    }
}

#[inline(never)]
fn replace_farthest<'a>(found: &mut [(Vec2, &'a Neighbour)], point: Vec2, body: (Vec2, &'a Neighbour)) {
    let edge = |(at, other): &(Vec2, &Neighbour)| at.distance(point) - other.radius;
    let farthest = found.iter_mut().map(|each| (edge(each), each)).max_by(|a, b| a.0.total_cmp(&b.0));
    if let Some((_, farthest)) = farthest.filter(|(farthest, _)| edge(&body) < *farthest) {
        *farthest = body;
    }
}

/// Whether it has come up against a friend who stands between it and a point, and has nothing to do but be at its post.
pub(crate) fn is_behind_an_idler(me: &Situation, point: Vec2) -> bool {
    let ahead = |at: Vec2| (at - me.at.xy).dot(point - me.at.xy) > 0.0;
    let touching = me.bodies_near::<4>(me.at.xy, me.radius());
    touching.iter().any(|(at, other)| is_friend(me, other) && Precedence::is_idling(other.rank) && ahead(*at))
}

/// Whether two of its size could not squeeze past each other at a point, going along `way`.
pub(crate) fn is_single_file(me: &Situation, at: Vec2, way: Vec2) -> bool {
    let abreast = way.normalize_or_zero().perp() * CRUSH * 2.0 * me.radius();
    [-1.0, -0.5, 0.0].into_iter().all(|share| !me.can_step(at + abreast * share, at + abreast * (share + 1.0)))
}

pub(crate) fn is_friend(me: &Situation, other: &Neighbour) -> bool {
    !other.fixed && me.world.relation(me.body.team, other.team) != Relation::Enemy
}
