//! How a creature bends its velocity for one neighbour.
//!
//! Of two friends in each other's way, the one of lower rank gives way and takes on the other's rank. Those behind it
//! then give way in turn, so no jam can lock.

use super::obstacle_avoidance::{Bound, Steering, clear_of_walls};
use super::parameters::AVOIDANCE;
use super::right_of_way::{Precedence, is_single_file};
use crate::base::plane::{at_least, at_most, between, direction};
use crate::creature::perception::{Contact, Neighbour, Situation};
use crate::creature::world::PublicState;
use glam::Vec2;

/// A creature and one neighbour.
pub(super) struct Encounter<'a> {
    me: &'a Situation<'a>,
    other: &'a Neighbour<'a>,
    /// The unit vector from the neighbour toward the creature.
    normal: Vec2,
    distance: f32,
    /// The distance at which the two touch.
    touch: f32,
    /// The neighbour as a contact, if the creature is attacking it and has yet to get in range.
    prey: Option<&'a Contact<'a>>,
}

impl<'a> Encounter<'a> {
    #[inline]
    pub fn new(me: &'a Situation<'a>, other: &'a Neighbour<'a>) -> Self {
        const ON_ONE_SPOT: f32 = 1e-4;
        let distance: f32 = other.at.distance(me.at.xy);
        let is_attacked: bool = me.top.target == Some(other.id) && me.top_conduct().fights;
        let is_prey = |enemy: &&Contact| enemy.id() == other.id && !enemy.is_in_range();
        Self {
            me,
            other,
            normal: if distance > ON_ONE_SPOT {
                (me.at.xy - other.at) / distance
            } else {
                apart(me.id().row(), other.id.row())
            },
            distance,
            touch: me.radius() + other.radius,
            prey: if is_attacked { me.enemies().iter().find(is_prey) } else { None },
        }
    }

    /// How fast the creature may close in on the neighbour: by half the gap in a tick. That would never catch prey that
    /// runs, so the creature may also close by as much as its prey moves away.
    #[inline]
    pub fn bound(&self) -> Bound {
        let least: f32 = self.touch * if self.other.is_friend { AVOIDANCE.squeeze } else { 1.0 };
        let half_the_gap: f32 = at_least(self.distance - least, 0.0) * self.me.world.clock.rate / 2.0;
        let head_start: f32 = self.prey.map_or(0.0, |prey| at_least(prey.receding_speed(self.me.at.xy), 0.0));
        let limit: f32 = if self.spacing() < AVOIDANCE.inside { f32::MAX } else { half_the_gap + head_start };
        Bound { normal: self.normal, limit }
    }

    /// Bends the `velocity` of a creature that wants to go along `heading` with this `rank`, and notes in `steering` what
    /// it takes on from the neighbour.
    #[inline]
    pub fn bend(&self, heading: Vec2, rank: u32, velocity: &mut Vec2, steering: &mut Steering) {
        let Self { me, normal, other: &Neighbour { public: theirs, is_friend, .. }, .. } = *self;
        let is_crossing: bool = self.is_crossing(heading, rank);
        if heading.dot(normal) < 0.0 {
            *velocity += self.sidestep(heading, rank, is_crossing, *velocity);
        }
        if is_friend {
            steering.queue.is_pressed |= self.overlaps() && theirs.heading != Vec2::ZERO;
            steering.queue.advanced = steering.queue.advanced.max(theirs.advanced);
        }

        let is_in_its_way: bool = is_friend && theirs.heading.dot(normal) > 0.0;
        let lets_pass: bool = is_in_its_way && Precedence::Passing.has(theirs.rank) && is_shooting(me, rank);
        let yielding_spacing: f32 = if is_crossing { AVOIDANCE.make_way } else { AVOIDANCE.crush };
        if lets_pass {
            self.let_a_biter_pass(velocity, steering);
        } else if is_in_its_way
            && theirs.rank > rank
            && self.spacing() < yielding_spacing
            && let Some(taken_on) = Precedence::passed_on(theirs.rank)
        {
            self.give_way(taken_on, velocity, steering);
        }

        // Of two that go the same way only the one behind keeps its distance, or they would wedge each other in a doorway.
        // Nobody keeps away from a friend who is giving way to them, since that friend would then stop doing so.
        let squeezes_by = || {
            let is_leading: bool = !is_crossing && (heading + theirs.heading).dot(normal) > 0.0;
            (heading != Vec2::ZERO && is_crossing) || is_leading || theirs.rank + 1 == rank || lets_pass
        };
        if self.overlaps() && !(is_friend && self.spacing() > AVOIDANCE.squeeze && squeezes_by()) {
            *velocity += normal * at_most((self.touch - self.distance) * me.world.clock.rate / 2.0, me.speed);
        }
    }

    /// The distance between the two, as a share of the distance at which they touch.
    #[inline]
    fn spacing(&self) -> f32 {
        self.distance / self.touch
    }

    #[inline]
    fn overlaps(&self) -> bool {
        self.spacing() < AVOIDANCE.overlap
    }

    /// From 0 where the two start to mind each other, to 1 where they touch.
    fn closeness(&self) -> f32 {
        between((AVOIDANCE.anticipate - self.spacing()) / (AVOIDANCE.anticipate - 1.0), 0.0, 1.0)
    }

    /// The unit vector across a line of travel, toward the creature's own side of the neighbour. Dead on, it is always the
    /// same side.
    fn aside_from(&self, line: Vec2) -> Vec2 {
        if line.perp().dot(self.normal) >= 0.0 { line.perp() } else { -line.perp() }
    }

    /// Whether the two go different ways. Members of one convoy who close in on a door from either side do not.
    #[inline]
    fn is_crossing(&self, heading: Vec2, rank: u32) -> bool {
        let Self { me, other, normal, .. } = *self;
        let agreement: f32 = heading.dot(other.public.heading);
        let is_merging = || {
            agreement > -AVOIDANCE.aligned
                && Precedence::is_one_convoy(rank, other.public.rank)
                && !(is_single_file(me, me.at.xy, normal) && is_single_file(me, other.at, normal))
        };
        agreement <= 0.0 && !is_merging()
    }

    /// The sideways velocity with which the creature goes round a neighbour that is in its way.
    fn sidestep(&self, heading: Vec2, rank: u32, is_crossing: bool, velocity: Vec2) -> Vec2 {
        let me: &Situation = self.me;
        if self.other.is_friend && Precedence::Passing.has(rank) && is_narrow(me, heading) {
            -heading.perp() * (AVOIDANCE.sidestep * me.speed * self.closeness())
        } else if is_crossing && self.prey.is_none() {
            let head_on: f32 = heading.dot(self.normal) * heading.dot(self.normal);
            self.aside_from(heading) * (AVOIDANCE.sidestep * head_on * self.closeness() * velocity.length())
        } else {
            Vec2::ZERO
        }
    }

    /// Steps aside for a biter. In a narrow passage all shooters keep to one wall and biters to the other, or they would
    /// block it in a zig-zag.
    fn let_a_biter_pass(&self, velocity: &mut Vec2, steering: &mut Steering) {
        let me: &Situation = self.me;
        let PublicState { heading, rank, .. } = *self.other.public;
        let side: Vec2 = if is_narrow(me, heading) { heading.perp() } else { self.aside_from(heading) };
        *velocity += side * (AVOIDANCE.sidestep * me.speed * self.closeness());
        let is_in_line: bool = self.spacing() * self.normal.dot(side) < AVOIDANCE.in_line;
        if let Some(taken_on) = Precedence::passed_on(rank).filter(|_| is_in_line && self.overlaps()) {
            *velocity += heading * me.speed;
            steering.rank = taken_on;
            steering.heading = heading;
        }
    }

    /// Gives way to a friend of higher rank. With no room aside the creature backs away at once, so that the friend is not
    /// held up.
    fn give_way(&self, taken_on: u32, velocity: &mut Vec2, steering: &mut Steering) {
        let Self { me, normal, .. } = *self;
        let side: Vec2 = self.aside_from(self.other.public.heading);
        let lacking: f32 = AVOIDANCE.crush * self.touch - self.distance * normal.dot(side);
        let is_hemmed_in: bool = lacking > 0.0 && !me.can_step_to(me.at.xy + side * lacking);
        let crush: f32 =
            between((AVOIDANCE.crush - self.spacing()) / (AVOIDANCE.crush - AVOIDANCE.squeeze) * 2.0, 0.0, 1.0);
        let mut away: Vec2 = normal;
        if is_hemmed_in {
            let back: Vec2 = (normal + self.other.public.heading).normalize_or(normal);
            away = clear_of_walls(me, back * me.speed).normalize_or(back);
            *velocity = away * me.speed;
        } else if self.overlaps() {
            let backing: f32 = crush * at_least(me.speed - velocity.dot(away), 0.0);
            *velocity += away * backing + side * (AVOIDANCE.sidestep * me.speed);
        }
        if taken_on > steering.rank && (is_hemmed_in || crush > 0.0) {
            steering.rank = taken_on;
            steering.heading = away;
            steering.queue.is_pressed = true;
        }
    }
}

/// Whether the creature is a shooter that has got in range, whether it stands or steps about.
fn is_shooting(me: &Situation, rank: u32) -> bool {
    me.species.shoots() && (Precedence::MakingRoom.has(rank) || Precedence::Reacting.has(rank))
}

/// Whether walls keep the creature from stepping its own width to either side of a way.
fn is_narrow(me: &Situation, way: Vec2) -> bool {
    let step: Vec2 = way.perp() * 2.0 * me.radius();
    !me.can_step_to(me.at.xy + step) && !me.can_step_to(me.at.xy - step)
}

/// The way apart for two bodies on one spot, given their rows. It is as if each stood a hair off the spot, in a direction
/// of its own.
#[cold]
fn apart(mine: usize, other: usize) -> Vec2 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let [mine, other] = [mine, other].map(|row| direction((row % 4096) as f32 * GOLDEN_ANGLE));
    (mine - other).normalize_or(mine)
}
