//! The terms of a point's rating: the goal, the pack, enemies, the leash and bodies in the way.

use super::danger::rate_danger;
use super::request::WalkRequest;
use crate::base::plane::{at_least, between};
use crate::bestiary::Tactic;
use crate::creature::decision::{Band, Goal, GoalKind, LANES, Ratings};
use crate::creature::perception::{Contact, Precedence, Situation};
use crate::creature::world::{Neighbour, Relation};
use glam::Vec2;

/// In legs of progress: what it costs to walk into someone who goes the same way, who makes way, or who does not.
const INTO_A_COMPANION: f32 = 0.1;
const INTO_A_FRIEND: f32 = 0.35;
const INTO_AN_OBSTACLE: f32 = 1.5;
/// What a cell beyond the leash costs, against a cell of distance.
const BEYOND_THE_LEASH: f32 = 4.0;

/// The room that fighters with a tactic leave between them, and what a cell less costs.
struct Spacing {
    tactic: Tactic,
    room: f32,
    cost: f32,
}

const SHOOTERS: Spacing = Spacing { tactic: Tactic::Spread, room: 0.4, cost: 0.06 };
const BITERS: Spacing = Spacing { tactic: Tactic::Surround, room: 0.6, cost: 0.4 };

/// Rates points as the top goal sees them. `band` is the goal's own, or the next corner of the route to that.
#[inline]
pub(crate) fn rate(
    me: &Situation,
    (kind, goal): (&dyn GoalKind, &Goal),
    band: &Band,
    neighbours: &[(Vec2, &Neighbour)],
    ratings: &mut Ratings,
) {
    ratings.attract(band.centre.xy, band.far, 1.0);
    ratings.repel(band.centre.xy, band.near, 1.0);
    kind.rate(me, goal, ratings);
    if goal.conduct().fights {
        fan_out(me, neighbours, ratings);
    }
    rate_danger(me, goal, band, ratings);
    if let Some((anchor, radius)) = me.leash.filter(|_| goal.is_leashed()) {
        ratings.attract(anchor.xy, radius, BEYOND_THE_LEASH);
    }
}

/// Shooters form an arc, and biters work round their prey.
#[inline]
fn fan_out(me: &Situation, neighbours: &[(Vec2, &Neighbour)], ratings: &mut Ratings) {
    let spacing = if me.species.main_weapon().is_some_and(|arms| arms.is_melee()) { BITERS } else { SHOOTERS };
    if me.species.uses(spacing.tactic) {
        for (at, friend) in neighbours.iter().filter(|(_, other)| other.team == me.body.team) {
            ratings.repel(*at, me.radius() + friend.radius + spacing.room, spacing.cost);
        }
    }
}

/// What stands in the way of each leg, in legs of progress. One who is on the move is taken to go as far meanwhile.
#[inline]
pub(super) fn obstruction(request: &WalkRequest, neighbours: &[(Vec2, &Neighbour)], legs: &Ratings) -> [f32; LANES] {
    let (me, mut worst) = (request.me, [0.0; LANES]);
    let target = request.goal.target.map(Contact::id);
    for (at, other) in neighbours.iter().filter(|(_, other)| Some(other.id) != target) {
        let solid = other.fixed || me.world.relation(me.body.team, other.team) == Relation::Enemy;
        let holds_its_place = !Precedence::makes_way(other.rank) && other.heading == Vec2::ZERO;
        let alongside = other.heading.dot(request.present) > 0.0;
        let cost = match (solid || holds_its_place, alongside) {
            (true, _) => INTO_AN_OBSTACLE,
            (false, false) => INTO_A_FRIEND,
            (false, true) => INTO_A_COMPANION,
        };
        let (at, drift, spacing) = (*at - me.at.xy, other.heading * legs.extent, me.radius() + other.radius);
        for (lane, worst) in worst.iter_mut().enumerate() {
            let closing = legs.offset(lane) - drift;
            let nearest = between(at.dot(closing) / at_least(closing.length_squared(), f32::EPSILON), 0.0, 1.0);
            let depth = between(2.0 - 2.0 * at.distance(closing * nearest) / spacing, 0.0, 1.0);
            *worst = at_least(*worst, if at.dot(legs.offset(lane)) > 0.0 { depth * cost } else { 0.0 });
        }
    }
    worst
}
