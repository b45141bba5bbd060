//! How good a point is to walk to. Routes, crowding, danger and tactics are all terms here.

use super::facts::{Hazard, Relation};
use super::goal::{Band, Goal, GoalKind, Source};
use super::goals::{ATTACK, AVOID};
use super::knob;
use super::scene::{HAZARD_HORIZON, HAZARD_MARKS, Neighbour};
use super::situation::Situation;
use crate::base::plane::nearest_on_segment;
use crate::bestiary::{Stance, Tactic};
use arrayvec::ArrayVec;
use glam::Vec2;
use std::ops::ControlFlow;

/// What a cell of each costs, against a cell of distance.
const BEYOND_LEASH: f32 = 4.0;
const IN_AN_ENEMYS_REACH: f32 = 0.25;
/// What each costs, against a whole leg of progress.
const THROUGH_A_FRIEND: f32 = 0.35;
const INTO_AN_OBSTACLE: f32 = 1.5;
const INTO_A_HAZARD: f32 = 4.0;
/// It tries to let a hazard pass by this much.
const HAZARD_MARGIN: f32 = 0.2;

pub(super) type Hazards<'a> = ArrayVec<&'a Hazard, 4>;

/// The top goal's view of the ground.
pub(super) struct Rater<'a> {
    pub me: &'a Situation<'a>,
    pub kind: &'a dyn GoalKind,
    pub goal: &'a Goal<'a>,
    /// Where it should be: the goal's own band, or the next corner of the route to that.
    pub band: Band,
    pub neighbours: &'a [(Vec2, Neighbour)],
}

impl Rater<'_> {
    /// In cells: higher is better.
    pub fn point(&self, point: Vec2) -> f32 {
        let (me, goal) = (self.me, self.goal);
        let own = self.kind.rate(me, goal, point.into());
        let mut rating = if own.is_finite() { own } else { 0.0 } - self.band.miss(point);
        match goal.kind {
            ATTACK => rating -= self.bunching(point),
            AVOID => return rating,
            // The goals below the top one still bend the walk.
            _ if me.wander > 0.0 && me.stance != Stance::Passive => {
                let depths = me.enemies().iter().map(|enemy| enemy.reach - enemy.memory.at.distance(point));
                rating -= knob(20, IN_AN_ENEMYS_REACH) * depths.fold(0.0, f32::max);
            }
            _ => {}
        }
        if goal.source == Source::Reaction && goal.target.is_some() {
            rating -= BEYOND_LEASH * me.beyond_leash(point).max(0.0);
        }
        rating
    }

    /// How much a point crowds the friends who fight beside it: shooters fan out, and biters work round their prey.
    fn bunching(&self, point: Vec2) -> f32 {
        let me = self.me;
        let melee = me.breed.arms.as_ref().is_some_and(|arms| arms.is_melee());
        if !me.breed.uses(if melee { Tactic::Surround } else { Tactic::Spread }) {
            return 0.0;
        }
        let (room, cost) = if melee { (knob(8, 0.6), knob(9, 0.4)) } else { (knob(10, 0.4), knob(11, 0.4)) };
        let friends = self.neighbours.iter().filter(|(_, other)| other.team == me.body.team);
        cost * friends.map(|(at, other)| (me.radius() + other.radius + room - at.distance(point)).max(0.0)).sum::<f32>()
    }

    /// What stands in the way of a leg, as a share of a whole leg's progress.
    pub fn obstruction(&self, to: Vec2) -> f32 {
        let me = self.me;
        let target = self.goal.target.map(|target| target.id().slot() as u32);
        let cost = |(at, other): &(Vec2, Neighbour)| {
            let solid = other.fixed || me.scene.relation(me.body.team, other.team) == Relation::Enemy;
            let spacing = me.radius() + other.radius;
            let ahead = (*at - me.at).dot(to - me.at) > 0.0;
            if !ahead || Some(other.slot) == target || (!solid && other.heading != Vec2::ZERO) {
                return 0.0;
            }
            let depth = (1.0 - nearest_on_segment(*at, me.at, to).distance(*at) / spacing).max(0.0);
            (2.0 * depth).min(1.0) * if solid || other.rank > 0 { INTO_AN_OBSTACLE } else { THROUGH_A_FRIEND }
        };
        self.neighbours.iter().map(cost).fold(0.0, f32::max)
    }
}

/// The hazards that it has had time to see, and that will pass close by.
pub(super) fn hazards<'a>(me: &Situation<'a>) -> Hazards<'a> {
    /// It could step into one that passes this near.
    const CLOSE: f32 = 1.0;
    let (mut found, around) = (Hazards::new(), &me.scene.around);
    let willing = me.wander > 0.0 && me.breed.uses(Tactic::Dodge) && (me.may_roam() || me.brief.task.is_some());
    if around.hazards.is_empty() || !willing || me.stance == Stance::Passive {
        return found;
    }
    let reaction = me.breed.species.reaction_time;
    let margin = me.radius() + CLOSE + me.body.velocity.length() * HAZARD_HORIZON / 2.0;
    around.hazards.near(me.at, HAZARD_MARKS / 2.0 + around.widest_hazard + margin, |_, number| {
        let Some(hazard) = me.scene.hazards.get(*number as usize) else { return ControlFlow::Continue(()) };
        if hazard.age >= reaction
            && hazard.team.is_none_or(|team| me.scene.relation(me.body.team, team) == Relation::Enemy)
            && (hazard.velocity.dot(me.at - hazard.position) > 0.0
                || hazard.position.distance(me.at) < hazard.radius + margin)
            && !found.iter().any(|known| std::ptr::eq(*known, hazard))
            && me.notices(hazard.position - hazard.velocity * reaction)
        {
            found.push(hazard);
        }
        if found.is_full() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    found
}

/// What it risks by changing from one velocity to another and keeping that, as a share of a leg's progress.
pub(super) fn peril(me: &Situation, hazards: &Hazards, present: Vec2, wanted: Vec2) -> f32 {
    /// Turning takes up the rest.
    const USABLE_ACCELERATION: f32 = 0.8;
    let risk = |hazard: &&Hazard| {
        let (change, size) = (wanted - present).normalize_and_length();
        let acceleration = knob(29, USABLE_ACCELERATION) * me.breed.acceleration;
        let closing = hazard.velocity - wanted;
        let meeting = (me.at - hazard.position).dot(closing) / closing.length_squared().max(f32::EPSILON);
        let time = if hazard.velocity == Vec2::ZERO { hazard.left } else { meeting.clamp(0.0, hazard.left) };
        let changing = (size / acceleration).min(time);
        let then = me.at + present * time + change * acceleration * changing * (time - changing / 2.0);
        let end = hazard.position + hazard.velocity * hazard.left.min(2.0 * HAZARD_HORIZON);
        let miss = nearest_on_segment(then, hazard.position, end).distance(then);
        let clearance = me.radius() + hazard.radius + knob(21, HAZARD_MARGIN);
        ((clearance - miss) / clearance * 2.0).clamp(0.0, 1.0 + hazard.radius)
    };
    knob(28, INTO_A_HAZARD) * hazards.iter().map(risk).sum::<f32>()
}
