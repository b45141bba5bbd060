//! From the velocity that the walk wants to one that is safe to add to the position.
//!
//! Two rules keep bodies apart without any physics. Each body closes at most half the gap to a neighbour in a tick, so
//! no two can ever cross. And of two friends in each other's way, the one of lower rank gives way and takes on the
//! other's rank, so that those behind it give way in turn and no jam can lock.

use super::facts::Relation;
use super::situation::Situation;
use super::survey::Neighbour;
use crate::base::plane::{at_least, direction, turn};
use crate::terrain::room;
use arrayvec::ArrayVec;
use glam::Vec2;
use serde::{Deserialize, Serialize};

const MOST_NEIGHBOURS: usize = 10;
/// As shares of the distance at which two bodies touch: how near friends may squeeze, where the one that gives way
/// starts to back off, where they count as overlapping, where one with no room aside backs off, and where they start to
/// sidestep each other.
const SQUEEZE: f32 = 0.5;
const CRUSH: f32 = 0.62;
const OVERLAP: f32 = 0.97;
const MAKE_WAY: f32 = 1.15;
const ANTICIPATE: f32 = 1.4;
/// The cosines between two headings that are as good as the same, and as good as opposite.
const ALIGNED: f32 = 0.99;
const HEAD_ON: f32 = -ALIGNED;
/// A sidestep, as a share of full speed.
const SIDESTEP: f32 = 0.7;
/// Slower than this share of full speed, an idle body stays still, so that a crowd comes fully to rest.
const CREEP: f32 = 0.03;
/// A rank is passed along at most this many times, as counted down in its lowest bits.
const INHERITANCE: u32 = 15;

/// Who has right of way, from least to most.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Precedence {
    Resting,
    Returning,
    Reacting,
    /// Fighting from where it stands.
    Holding,
    Fleeing,
    Ordered,
}

impl Precedence {
    /// Within one precedence, an earlier convoy comes first, and within a convoy the slot decides.
    pub fn rank(self, convoy: u32, slot: usize) -> u32 {
        const TWELVE_BITS: u32 = 0xfff;
        if self == Self::Resting {
            return 0;
        }
        (self as u32) << 28 | (!convoy & TWELVE_BITS) << 16 | (slot as u32 & TWELVE_BITS) << 4 | INHERITANCE
    }

    fn is_idling(rank: u32) -> bool {
        rank >> 28 <= Self::Returning as u32
    }

    fn is_one_convoy(a: u32, b: u32) -> bool {
        a >> 28 == Self::Ordered as u32 && a >> 16 == b >> 16
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Motion {
    pub velocity: Vec2,
    /// The direction of travel, which outlasts a stop.
    pub course: Vec2,
}

pub(super) struct Steering {
    /// Where it is trying to go, or is being pushed.
    pub heading: Vec2,
    pub rank: u32,
    pub queueing: bool,
}

/// It may move along `-normal` no faster than `limit`.
struct Bound {
    normal: Vec2,
    limit: f32,
}

impl Motion {
    pub(super) fn steer(&mut self, me: &Situation, wanted: Vec2, rank: u32) -> Steering {
        let rate = me.scene.clock.rate;
        let (heading, speed) = if wanted == Vec2::ZERO { (wanted, 0.0) } else { wanted.normalize_and_length() };
        let mut steering = Steering { heading, rank, queueing: false };
        if me.speed == 0.0 {
            self.velocity = Vec2::ZERO;
            return steering;
        }
        let mut velocity = Vec2::ZERO;
        if speed > 0.0 {
            self.course = turn(self.course, heading, me.breed.turn);
            let aligned = at_least(self.course.dot(heading), 0.0);
            velocity = self.course * speed * aligned;
            // It turns on the spot if the arc would take it past the gap that it is turning into.
            let next = me.at + velocity / rate;
            if aligned < ALIGNED && !me.can_walk(next, next + heading * me.radius()) {
                velocity = Vec2::ZERO;
            }
        }
        let mut bounds = ArrayVec::<Bound, MOST_NEIGHBOURS>::new();
        let reach = me.radius() + at_least((ANTICIPATE - 1.0) * 2.0 * me.radius(), 2.0 * me.speed / rate);
        for (at, other) in &me.bodies_near::<MOST_NEIGHBOURS>(me.at, reach) {
            bounds.push(meet(me, *at, other, heading, rank, &mut velocity, &mut steering));
        }
        if speed == 0.0 && velocity.length_squared() < (CREEP * me.speed) * (CREEP * me.speed) {
            velocity = Vec2::ZERO;
        }
        velocity = self.velocity.move_towards(velocity.clamp_length_max(me.speed), me.breed.acceleration / rate);
        for bound in bounds.iter().chain(&bounds) {
            velocity += bound.normal * at_least(-velocity.dot(bound.normal) - bound.limit, 0.0);
        }
        velocity = clear_of_walls(me, velocity);
        // Sliding along one thing can lead into another, and slowing down never does.
        let allowed = |bound: &Bound| {
            const ROUNDING: f32 = 1e-3;
            let closing = -velocity.dot(bound.normal);
            if closing > bound.limit + ROUNDING { bound.limit / closing } else { 1.0 }
        };
        self.velocity = velocity * bounds.iter().map(allowed).fold(1.0, f32::min);
        steering
    }
}

/// Bends `velocity` for one neighbour, and returns how fast it may close in on it.
fn meet(
    me: &Situation,
    at: Vec2,
    other: &Neighbour,
    heading: Vec2,
    rank: u32,
    velocity: &mut Vec2,
    steering: &mut Steering,
) -> Bound {
    let rate = me.scene.clock.rate;
    let distance = at.distance(me.at);
    let normal = if distance > 1e-4 { (me.at - at) / distance } else { apart(me.id().slot(), other.id.slot()) };
    let spacing = me.radius() + other.radius;
    let friend = is_friend(me, other);
    let (in_my_way, in_its_way) = (heading.dot(normal) < 0.0, other.heading.dot(normal) > 0.0);
    // To its own side of someone's line of travel, and to the right if it is dead on.
    let aside = |line: Vec2| line.perp() * if line.perp().dot(normal) >= 0.0 { 1.0 } else { -1.0 };
    let closeness = ((ANTICIPATE - distance / spacing) / (ANTICIPATE - 1.0)).clamp(0.0, 1.0);
    let agreement = heading.dot(other.heading);
    // Members of one convoy who close in on a door from either side are still going the same way.
    let merging = || {
        agreement > HEAD_ON
            && Precedence::is_one_convoy(rank, other.rank)
            && !(is_single_file(me, me.at, normal) && is_single_file(me, at, normal))
    };
    let crossing = agreement <= 0.0 && !merging();

    if in_my_way && crossing {
        let head_on = heading.dot(normal) * heading.dot(normal);
        let side = if heading.perp().dot(normal) == 0.0 { heading.perp() } else { aside(heading) };
        *velocity += side * SIDESTEP * head_on * closeness * velocity.length();
    }
    let overlapping = distance < spacing * OVERLAP;
    steering.queueing |= friend && overlapping && other.heading != Vec2::ZERO;
    let outranked = friend && in_its_way && other.rank > rank && other.rank & INHERITANCE > 0;
    if outranked && distance < spacing * if crossing { MAKE_WAY } else { CRUSH } {
        let side = if other.heading.perp().dot(normal) == 0.0 { other.heading.perp() } else { aside(other.heading) };
        let lacking = CRUSH * spacing - distance * normal.dot(side);
        // With no room aside it backs away at once, so that the other is not held up.
        let hemmed_in = lacking > 0.0 && !me.can_walk(me.at, me.at + side * lacking);
        let crushed = ((CRUSH - distance / spacing) / (CRUSH - SQUEEZE) * 2.0).clamp(0.0, 1.0);
        let mut away = normal;
        if hemmed_in {
            let back = (normal + other.heading).normalize_or(normal);
            away = clear_of_walls(me, back * me.speed).normalize_or(back);
            *velocity = away * me.speed;
        } else if overlapping {
            *velocity += away * crushed * (me.speed - velocity.dot(away)).max(0.0) + side * SIDESTEP * me.speed;
        }
        if other.rank - 1 > steering.rank && (hemmed_in || crushed > 0.0) {
            (steering.rank, steering.heading, steering.queueing) = (other.rank - 1, away, true);
        }
    }
    // Of two that go the same way only the one behind keeps its distance, or they would wedge each other in a doorway.
    // Nobody keeps away from a friend who is giving way to them, since that friend would then stop doing so.
    let leading = !crossing && (heading + other.heading).dot(normal) > 0.0;
    let squeezing = (heading != Vec2::ZERO && crossing) || leading || other.rank + 1 == rank;
    if overlapping && !(squeezing && friend && distance > spacing * SQUEEZE) {
        *velocity += normal * ((spacing - distance) * rate / 2.0).min(me.speed);
    }
    let gap = (distance - if friend { SQUEEZE * spacing } else { spacing }).max(0.0);
    Bound { normal, limit: gap * rate / 2.0 }
}

/// Whether it has come up against a friend who stands between it and a point, and has nothing to do but be at its post.
pub(super) fn is_behind_an_idler(me: &Situation, point: Vec2) -> bool {
    let ahead = |at: Vec2| (at - me.at).dot(point - me.at) > 0.0;
    let touching = me.bodies_near::<4>(me.at, me.radius());
    touching.iter().any(|(at, other)| is_friend(me, other) && Precedence::is_idling(other.rank) && ahead(*at))
}

/// Whether two of its size could not squeeze past each other at a point, going along `way`.
pub(super) fn is_single_file(me: &Situation, at: Vec2, way: Vec2) -> bool {
    let abreast = way.normalize_or_zero().perp() * CRUSH * 2.0 * me.radius();
    [-1.0, -0.5, 0.0].into_iter().all(|share| !me.can_walk(at + abreast * share, at + abreast * (share + 1.0)))
}

fn is_friend(me: &Situation, other: &Neighbour) -> bool {
    !other.fixed && me.scene.relation(me.body.team, other.team) != Relation::Enemy
}

/// The way apart for two bodies on one spot: as if each stood a hair off it, in a direction of its own.
fn apart(mine: usize, other: usize) -> Vec2 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let [mine, other] = [mine, other].map(|slot| direction((slot % 4096) as f32 * GOLDEN_ANGLE));
    (mine - other).normalize_or(mine)
}

/// The velocity itself if the whole step is clear, and otherwise the best slide.
fn clear_of_walls(me: &Situation, velocity: Vec2) -> Vec2 {
    /// Turns of 30, 60 and 80 degrees, for walls that do not run along an axis.
    const TURNS: [Vec2; 3] = [Vec2::new(0.866, 0.5), Vec2::new(0.5, 0.866), Vec2::new(0.174, 0.985)];
    let rate = me.scene.clock.rate;
    let is_clear = |velocity: &Vec2| me.can_walk(me.at, me.at + *velocity / rate);
    if is_clear(&velocity) {
        return velocity;
    }
    if !me.can_walk(me.at, me.at) {
        // The game has put it against a wall, or a door has closed on it.
        let out = room(me.terrain, me.at, me.at, me.radius()).map_or(Vec2::ZERO, |room| room - me.at);
        return (out * rate).clamp_length_max(me.speed);
    }
    let turned = TURNS.into_iter().flat_map(|turn| [turn, turn * Vec2::new(1.0, -1.0)]);
    let slides = turned.map(|turn| turn.rotate(velocity) * turn.x).chain([velocity.with_x(0.0), velocity.with_y(0.0)]);
    let better = |best: Vec2, slide: Vec2| {
        if slide.length_squared() > best.length_squared() && is_clear(&slide) { slide } else { best }
    };
    slides.fold(Vec2::ZERO, better)
}
