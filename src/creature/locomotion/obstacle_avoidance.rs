//! Obstacle avoidance: from the velocity that the walk wants to one that is safe to add to the position.
//!
//! Two rules keep bodies apart without any physics. Each body closes at most half the gap to a neighbour in a tick, so
//! no two can ever cross. And of two friends in each other's way, the one of lower rank gives way and takes on the
//! other's rank, so that those behind it give way in turn and no jam can lock.

use super::lag::Lag;
use super::stuck::Queue;
use crate::base::plane::{at_least, at_most, direction, turn};
use crate::creature::decision::Goal;
use crate::creature::goal_key::Source;
use crate::creature::perception::{CRUSH, Contact, Precedence, Situation, is_friend, is_single_file};
use crate::creature::world::Neighbour;
use arrayvec::ArrayVec;
use glam::Vec2;

const MAX_NEIGHBOURS: usize = 10;
/// As shares of the distance at which two bodies touch: how near friends may squeeze, where they count as overlapping,
/// where one with no room aside backs off, and where they start to sidestep each other.
const SQUEEZE: f32 = 0.5;
const OVERLAP: f32 = 0.97;
const MAKE_WAY: f32 = 1.15;
const ANTICIPATE: f32 = 1.4;
/// Only a game puts bodies this near. They then push each other and bar nothing, or a heap could never part.
const INSIDE: f32 = 0.4;
/// The cosines between two headings that are as good as the same, and as good as opposite.
const ALIGNED: f32 = 0.99;
const HEAD_ON: f32 = -ALIGNED;
/// A sidestep, as a share of full speed.
const SIDESTEP: f32 = 0.7;
/// A shooter is in the line of a biter that wants to pass within this share of the distance at which the two touch.
const IN_LINE: f32 = 0.4;
/// Slower than this share of full speed, an idle body stays still, so that a crowd comes fully to rest.
const CREEP: f32 = 0.03;
/// A shooter makes room for those behind until it is this near its target.
const ROOM_IN_FRONT: f32 = 1.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    pub velocity: Vec2,
    /// The direction of travel, which outlasts a stop.
    pub course: Vec2,
    pub queue: Queue,
    pub lag: Lag,
}

pub(crate) struct Steering {
    /// Where it is trying to go, or is being pushed.
    pub heading: Vec2,
    pub rank: u32,
    pub queue: Queue,
}

/// It may move along `-normal` no faster than `limit`.
#[derive(Clone, Copy)]
struct Bound {
    normal: Vec2,
    limit: f32,
}

impl Motion {
    pub fn at_rest(course: Vec2) -> Self {
        Self { velocity: Vec2::ZERO, course, queue: Queue::default(), lag: Lag::default() }
    }

    /// Sets the velocity. `convoy` is that of its task, if it pursues that.
    #[inline(always)]
    pub(in crate::creature) fn steer(
        &mut self,
        me: &Situation,
        wanted: Vec2,
        goal: Option<&Goal>,
        convoy: u32,
    ) -> Steering {
        let steering = self.avoid(me, wanted, precedence(me, goal, wanted).rank(convoy, me.id().row()));
        debug_assert!(self.velocity.is_finite(), "{} is steered by {}", me.id(), self.velocity);
        self.queue = steering.queue;
        steering
    }

    fn avoid(&mut self, me: &Situation, wanted: Vec2, rank: u32) -> Steering {
        let rate = me.world.clock.rate;
        let (heading, speed) = if wanted == Vec2::ZERO { (wanted, 0.0) } else { wanted.normalize_and_length() };
        let mut steering = Steering { heading, rank, queue: Queue::default() };
        if me.speed == 0.0 {
            self.velocity = Vec2::ZERO;
            return steering;
        }
        let mut velocity = Vec2::ZERO;
        if speed > 0.0 {
            self.course = turn(self.course, heading, me.species.turn);
            let aligned = at_least(self.course.dot(heading), 0.0);
            velocity = self.course * speed * aligned;
            // It turns on the spot if the arc would take it past the gap that it is turning into.
            let next = me.at.xy + velocity / rate;
            if aligned < ALIGNED && !me.can_step(next, next + heading * me.radius()) {
                velocity = Vec2::ZERO;
            }
        }
        let mut bounds = ArrayVec::<Bound, MAX_NEIGHBOURS>::new();
        let reach = me.radius() + at_least((ANTICIPATE - 1.0) * 2.0 * me.radius(), 2.0 * me.speed / rate);
        for (at, other) in &me.bodies_near::<MAX_NEIGHBOURS>(me.at.xy, reach) {
            bounds.push(meet(me, *at, other, heading, rank, &mut velocity, &mut steering));
        }
        if speed == 0.0 && velocity.length_squared() < (CREEP * me.speed) * (CREEP * me.speed) {
            velocity = Vec2::ZERO;
        }
        velocity = self.velocity.move_towards(velocity.clamp_length_max(me.speed), me.species.acceleration / rate);
        for bound in bounds.iter().chain(&bounds) {
            velocity += bound.normal * at_least(-velocity.dot(bound.normal) - bound.limit, 0.0);
        }
        velocity = clear_of_walls(me, velocity);
        // Sliding along one thing can lead into another, and slowing down never does.
        let mut allowed = bounds.iter().map(|bound| bound.allows(velocity)).fold(1.0, at_most);
        if bounds.is_full() {
            allowed = at_most(allowed_by_all(me, reach, velocity), allowed);
        }
        self.velocity = velocity * allowed;
        steering
    }
}

impl Bound {
    /// Toward a neighbour, and the distance to it.
    #[inline(always)]
    fn new(me: &Situation, at: Vec2, other: &Neighbour) -> (Self, f32) {
        let distance = at.distance(me.at.xy);
        let normal = if distance > 1e-4 { (me.at.xy - at) / distance } else { apart(me.id().row(), other.id.row()) };
        let spacing = me.radius() + other.radius;
        let gap = at_least(distance - spacing * if is_friend(me, other) { SQUEEZE } else { 1.0 }, 0.0);
        let head_start: f32 = prey(me, other).map_or(0.0, |prey| at_least(prey.receding_from(me.at.xy), 0.0));
        let limit = if distance < INSIDE * spacing { f32::MAX } else { gap * me.world.clock.rate / 2.0 + head_start };
        (Self { normal, limit }, distance)
    }

    /// The share of a velocity that keeps within it.
    #[inline(always)]
    fn allows(&self, velocity: Vec2) -> f32 {
        const ROUNDING: f32 = 1e-3;
        let closing = -velocity.dot(self.normal);
        if closing > self.limit + ROUNDING { self.limit / closing } else { 1.0 }
    }
}

/// A neighbour as a contact, if the creature is attacking it and has yet to get in range. Half the gap in a tick would
/// never catch one that runs, so the creature may also close by as much as its prey moves away.
#[inline]
fn prey<'a>(me: &'a Situation, other: &Neighbour) -> Option<&'a Contact<'a>> {
    if me.top.target != Some(other.id) || !me.top_conduct().fights {
        return None;
    }
    me.enemies().iter().find(|enemy| enemy.id() == other.id && !enemy.in_range)
}

/// It steers among the nearest few, and runs into none of the others either.
#[inline(never)]
fn allowed_by_all(me: &Situation, reach: f32, velocity: Vec2) -> f32 {
    let mut least = 1.0;
    me.for_each_body_near(me.at.xy, reach, |at, other| {
        least = at_most(Bound::new(me, at, other).0.allows(velocity), least)
    });
    least
}

#[inline]
fn precedence(me: &Situation, goal: Option<&Goal>, wanted: Vec2) -> Precedence {
    let Some(goal) = goal else { return Precedence::Resting };
    let (conduct, is_reaction) = (goal.conduct(), goal.source == Source::Reaction);
    if wanted == Vec2::ZERO && !conduct.fights {
        Precedence::Resting
    } else if wanted == Vec2::ZERO {
        let has_room = goal.target.is_some_and(|enemy| enemy.in_range && enemy.distance > enemy.touch + ROOM_IN_FRONT);
        if has_room && me.may_roam() && me.species.has_footwork { Precedence::MakingRoom } else { Precedence::Holding }
    } else if conduct.flees {
        Precedence::Fleeing
    } else if conduct.fights && goal.target.is_some_and(|enemy| !enemy.in_range) {
        if me.species.shoots() { Precedence::Closing } else { Precedence::Passing }
    } else if conduct.fights || (is_reaction && goal.target.is_some()) {
        Precedence::Reacting
    } else if is_reaction {
        Precedence::Returning
    } else {
        Precedence::Ordered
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
    let rate = me.world.clock.rate;
    let (bound @ Bound { normal, .. }, distance) = Bound::new(me, at, other);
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
            && !(is_single_file(me, me.at.xy, normal) && is_single_file(me, at, normal))
    };
    let crossing = agreement <= 0.0 && !merging();

    if friend && in_my_way && Precedence::Passing.has(rank) && is_narrow(me, heading) {
        *velocity -= heading.perp() * SIDESTEP * me.speed * closeness;
    } else if in_my_way && crossing && prey(me, other).is_none() {
        let head_on = heading.dot(normal) * heading.dot(normal);
        let side = if heading.perp().dot(normal) == 0.0 { heading.perp() } else { aside(heading) };
        *velocity += side * SIDESTEP * head_on * closeness * velocity.length();
    }
    let overlapping = distance < spacing * OVERLAP;
    if friend {
        steering.queue.is_pressed |= overlapping && other.heading != Vec2::ZERO;
        steering.queue.advanced = steering.queue.advanced.max(other.advanced);
    }
    let outranked = friend && in_its_way && other.rank > rank && other.rank & Precedence::INHERITANCE > 0;
    let lets_pass: bool = friend && in_its_way && Precedence::Passing.has(other.rank) && is_shooting(me, rank);
    if lets_pass {
        // In a narrow passage all shooters keep to one wall and biters to the other, or they would block it in a zig-zag.
        let side: Vec2 = if is_narrow(me, other.heading) { other.heading.perp() } else { aside(other.heading) };
        *velocity += side * SIDESTEP * me.speed * closeness;
        let is_in_line: bool = distance * normal.dot(side) < IN_LINE * spacing;
        if is_in_line && overlapping && other.rank & Precedence::INHERITANCE > 0 {
            *velocity += other.heading * me.speed;
            steering.rank = other.rank - 1;
            steering.heading = other.heading;
        }
    } else if outranked && distance < spacing * if crossing { MAKE_WAY } else { CRUSH } {
        let side = if other.heading.perp().dot(normal) == 0.0 { other.heading.perp() } else { aside(other.heading) };
        let lacking = CRUSH * spacing - distance * normal.dot(side);
        // With no room aside it backs away at once, so that the other is not held up.
        let hemmed_in = lacking > 0.0 && !me.can_step_to(me.at.xy + side * lacking);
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
            (steering.rank, steering.heading, steering.queue.is_pressed) = (other.rank - 1, away, true);
        }
    }
    // Of two that go the same way only the one behind keeps its distance, or they would wedge each other in a doorway.
    // Nobody keeps away from a friend who is giving way to them, since that friend would then stop doing so.
    let leading = !crossing && (heading + other.heading).dot(normal) > 0.0;
    let squeezing = (heading != Vec2::ZERO && crossing) || leading || other.rank + 1 == rank || lets_pass;
    if overlapping && !(squeezing && friend && distance > spacing * SQUEEZE) {
        *velocity += normal * ((spacing - distance) * rate / 2.0).min(me.speed);
    }
    bound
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
    let rate = me.world.clock.rate;
    let is_clear = |velocity: &Vec2| me.can_step_to(me.at.xy + *velocity / rate);
    if is_clear(&velocity) {
        return velocity;
    }
    if !me.can_step_to(me.at.xy) {
        // The game has put it against a wall, or a door has closed on it.
        let out = me.navigator().standing_room(me.at, me.at).map_or(Vec2::ZERO, |room| room.xy - me.at.xy);
        return (out * rate).clamp_length_max(me.speed);
    }
    let turned = TURNS.into_iter().flat_map(|turn| [turn, turn * Vec2::new(1.0, -1.0)]);
    let slides = turned.map(|turn| turn.rotate(velocity) * turn.x).chain([velocity.with_x(0.0), velocity.with_y(0.0)]);
    let better = |best: Vec2, slide: Vec2| {
        if slide.length_squared() > best.length_squared() && is_clear(&slide) { slide } else { best }
    };
    slides.fold(Vec2::ZERO, better)
}
