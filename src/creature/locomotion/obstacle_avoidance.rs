//! Obstacle avoidance: from the velocity that the walk wants to one that is safe to add to the position.
//!
//! Two rules keep bodies apart without any physics. Each body closes at most half the gap to a neighbour in a tick, so
//! no two can ever cross. And of two friends in each other's way, one gives way, as `yielding` describes.

use super::lag::Lag;
use super::parameters::AVOIDANCE;
use super::right_of_way::Precedence;
use super::stuck::Queue;
use super::walk::Stride;
use super::yielding::Encounter;
use crate::base::plane::{at_least, at_most, turn};
use crate::creature::decision::Goal;
use crate::creature::perception::{Neighbour, Neighbours, Situation};
use arrayvec::ArrayVec;
use glam::Vec2;

/// A creature steers among this many of the nearest bodies, and runs into none of the others either.
const MAX_NEIGHBOURS: usize = 10;

/// How a creature is moving.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    pub velocity: Vec2,
    /// The direction of travel, which outlasts a stop.
    pub course: Vec2,
    pub queue: Queue,
    pub lag: Lag,
}

/// What a creature's neighbours will learn of its steering.
pub(crate) struct Steering {
    /// Where the creature is trying to go, or is being pushed.
    pub heading: Vec2,
    pub rank: u32,
    pub queue: Queue,
}

/// A limit that one neighbour sets: the creature may move along `-normal` no faster than `limit`.
#[derive(Clone, Copy)]
pub(super) struct Bound {
    pub normal: Vec2,
    pub limit: f32,
}

impl Motion {
    pub fn at_rest(course: Vec2) -> Self {
        Self { velocity: Vec2::ZERO, course, queue: Queue::default(), lag: Lag::default() }
    }

    /// Sets the velocity. `convoy` is that of the creature's task, if the task is on top.
    #[inline]
    pub(in crate::creature) fn steer(
        &mut self,
        me: &Situation,
        stride: &Stride,
        goal: Option<&Goal>,
        convoy: u32,
    ) -> Steering {
        let rank: u32 = Precedence::of(me, goal, stride.speed > 0.0).rank(convoy, me.id().row());
        let mut steering = Steering { heading: stride.heading, rank, queue: Queue::default() };
        self.velocity = if me.speed == 0.0 { Vec2::ZERO } else { self.avoid(me, stride, &mut steering) };
        debug_assert!(self.velocity.is_finite(), "{} is steered by {}", me.id(), self.velocity);
        self.queue = steering.queue;
        steering
    }

    #[inline]
    fn avoid(&mut self, me: &Situation, stride: &Stride, steering: &mut Steering) -> Vec2 {
        let wanted: Vec2 = if stride.speed > 0.0 { self.turn_toward(me, stride) } else { Vec2::ZERO };
        let sidestep_gap: f32 = (AVOIDANCE.anticipate - 1.0) * 2.0 * me.radius();
        let reach: f32 = me.radius() + at_least(sidestep_gap, 2.0 * me.speed / me.world.clock.rate);
        let mut neighbours = Neighbours::<MAX_NEIGHBOURS>::new();
        me.find_neighbours(reach, &mut neighbours);
        if neighbours.is_empty() {
            clear_of_walls(me, self.accelerate_toward(me, wanted))
        } else {
            self.avoid_neighbours(me, wanted, &neighbours, reach, steering)
        }
    }

    /// Turns the course toward the stride's heading, and gives the velocity along the new course.
    #[inline]
    fn turn_toward(&mut self, me: &Situation, stride: &Stride) -> Vec2 {
        self.course = turn(self.course, stride.heading, me.species.travel_turn);
        let alignment: f32 = at_least(self.course.dot(stride.heading), 0.0);
        let velocity: Vec2 = self.course * (stride.speed * alignment);
        // The creature turns on the spot if the arc would take it past the gap that it is turning into.
        let misses_the_gap = || {
            let next: Vec2 = me.at.xy + velocity / me.world.clock.rate;
            !me.can_step(next, next + stride.heading * me.radius())
        };
        if alignment < AVOIDANCE.aligned && misses_the_gap() { Vec2::ZERO } else { velocity }
    }

    /// The velocity nearest to a wanted one that the creature can reach on this tick.
    #[inline]
    fn accelerate_toward(&self, me: &Situation, wanted: Vec2) -> Vec2 {
        self.velocity.move_towards(wanted, me.species.acceleration / me.world.clock.rate)
    }

    /// `neighbours` are the nearest of the bodies whose edges are within `reach`.
    #[inline(never)]
    fn avoid_neighbours(
        &self,
        me: &Situation,
        wanted: Vec2,
        neighbours: &[Neighbour],
        reach: f32,
        steering: &mut Steering,
    ) -> Vec2 {
        let Steering { heading, rank, .. } = *steering;
        let mut velocity: Vec2 = wanted;
        let mut bounds = ArrayVec::<Bound, MAX_NEIGHBOURS>::new();
        for other in neighbours {
            let encounter = Encounter::new(me, other);
            encounter.bend(heading, rank, &mut velocity, steering);
            bounds.push(encounter.bound());
        }
        let creep: f32 = AVOIDANCE.creep * me.speed;
        if heading == Vec2::ZERO && velocity.length_squared() < creep * creep {
            velocity = Vec2::ZERO;
        }
        velocity = self.accelerate_toward(me, velocity.clamp_length_max(me.speed));
        // Sliding along one bound can lead into another, so there are two rounds, and then the creature slows down.
        for _ in 0..2 {
            for bound in &bounds {
                velocity += bound.normal * at_least(-velocity.dot(bound.normal) - bound.limit, 0.0);
            }
        }
        velocity = clear_of_walls(me, velocity);
        let mut allowed: f32 = bounds.iter().map(|bound| bound.allows(velocity)).fold(1.0, at_most);
        if bounds.is_full() {
            me.for_each_neighbour(me.at.xy, reach, |other| {
                allowed = at_most(Encounter::new(me, &other).bound().allows(velocity), allowed);
            });
        }
        velocity * allowed
    }
}

impl Bound {
    /// The share of a velocity that keeps within the bound.
    #[inline]
    fn allows(&self, velocity: Vec2) -> f32 {
        const ROUNDING: f32 = 1e-3;
        let closing: f32 = -velocity.dot(self.normal);
        if closing > self.limit + ROUNDING { self.limit / closing } else { 1.0 }
    }
}

/// The velocity itself if the whole step is clear of walls, and otherwise the best slide.
#[inline]
pub(super) fn clear_of_walls(me: &Situation, velocity: Vec2) -> Vec2 {
    if is_clear(me, velocity) { velocity } else { slide(me, velocity) }
}

#[inline]
fn is_clear(me: &Situation, velocity: Vec2) -> bool {
    me.can_step_to(me.at.xy + velocity / me.world.clock.rate)
}

#[inline(never)]
fn slide(me: &Situation, velocity: Vec2) -> Vec2 {
    /// Turns of 30, 60 and 80 degrees, for walls that do not run along an axis.
    const TURNS: [Vec2; 3] = [Vec2::new(0.866, 0.5), Vec2::new(0.5, 0.866), Vec2::new(0.174, 0.985)];
    if !me.can_step_to(me.at.xy) {
        if me.is_off_the_ground() {
            return Vec2::ZERO;
        }
        // The game has put the creature against a wall, or a door has closed on it.
        let out: Vec2 = me.navigator().standing_room(me.at, me.at).map_or(Vec2::ZERO, |room| room.xy - me.at.xy);
        return (out * me.world.clock.rate).clamp_length_max(me.speed);
    }
    let turned = TURNS.into_iter().flat_map(|turn| [turn, turn * Vec2::new(1.0, -1.0)]);
    let slides = turned.map(|turn| turn.rotate(velocity) * turn.x).chain([velocity.with_x(0.0), velocity.with_y(0.0)]);
    let better = |best: Vec2, slide: Vec2| {
        if slide.length_squared() > best.length_squared() && is_clear(me, slide) { slide } else { best }
    };
    slides.fold(Vec2::ZERO, better)
}

#[cfg(test)]
mod tests {
    use crate::Order;
    use crate::creature::testing::Scene;

    #[test]
    fn enemies_that_run_head_on_never_overlap_and_both_get_past() {
        let mut scene = Scene::new(r#""robot": (wander: 0, speed: 9, goals: {"avoid": (weight: 0)})"#);
        let [a, b] = [(0, 10.0), (1, 30.0)].map(|(team, x)| scene.add("robot", team, [x, 20.0]));
        scene.ai.order(&[a], Order::move_to([32.0, 20.0])).unwrap();
        scene.ai.order(&[b], Order::move_to([8.0, 20.0])).unwrap();
        for _ in 0..120 {
            scene.play(1);
            assert!(scene.position(a).distance(scene.position(b)) > 0.699);
        }
        assert!(scene.position(a).x > 31.0 && scene.position(b).x < 9.0);
    }
}
