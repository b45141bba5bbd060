//! The terms of a point's rating: the goal, the pack, danger, the leash and bodies in the way.

use super::danger::rate_danger;
use super::legs::{DIRECT, SAMPLES};
use super::parameters::WALK;
use super::request::WalkRequest;
use super::right_of_way::Precedence;
use super::way_costs::WayCosts;
use crate::base::plane::{at_least, between};
use crate::base::{Id, Location};
use crate::creature::decision::{Band, Goal, LANES, Ratings};
use crate::creature::perception::{Contact, Neighbour, Situation};
use crate::creature::{leash, tactics};
use glam::Vec2;

/// Rates points as the top goal sees them. `band` is the goal's own, or the next corner of the route to that.
#[inline]
pub(crate) fn rate(me: &Situation, goal: &Goal, band: &Band, neighbours: &[Neighbour], ratings: &mut Ratings) {
    let band_from_here = Band { centre: (band.centre.xy - ratings.origin).into(), ..*band };
    ratings.charge(|offset| band_from_here.miss(offset));
    me.context.kinds.get(goal.kind).rate(me, goal, ratings);
    if goal.conduct().fights {
        tactics::rate_spacing(me, neighbours, ratings);
    }
    rate_danger(me, goal, band, ratings);
    leash::rate(me, goal, ratings);
}

/// Lowers the rating of each heading by as much as its ground costs more than that of the way straight ahead, in legs of
/// progress. So the walk keeps to a road and out of a swamp, and does not stall in one that it has to cross.
#[inline(never)]
pub(super) fn rate_ground(costs: &WayCosts, length: f32, direct_length: f32, headings: &mut Ratings) {
    let at: Location = costs.body.at;
    let rate =
        |lane: usize, length: f32| costs.surcharge(at, at.with_xy(at.xy + headings.offset(lane) * length)) / length;
    let rates: [f32; SAMPLES] = std::array::from_fn(|lane| rate(lane, length));
    let least: f32 = rates.into_iter().fold(f32::MAX, f32::min);
    let usual: f32 = if direct_length > 0.0 { rate(DIRECT, direct_length) } else { least };
    for (value, rate) in headings.values.iter_mut().zip(rates) {
        *value -= at_least(rate - usual, 0.0) / (1.0 + usual) * WALK.onto_costly_ground;
    }
}

/// What stands in the way of each leg, in legs of progress. A body on the move is taken to go as far meanwhile.
#[inline]
pub(super) fn obstruction(request: &WalkRequest, neighbours: &[Neighbour], legs: &Ratings) -> [f32; LANES] {
    let me: &Situation = request.me;
    let target: Option<Id> = request.goal.target.map(Contact::id);
    let mut worst: [f32; LANES] = [0.0; LANES];
    for other in neighbours.iter().filter(|other| Some(other.id) != target) {
        let heading: Vec2 = other.public.heading;
        let holds_its_place: bool = !Precedence::makes_way(other.public.rank) && heading == Vec2::ZERO;
        let cost: f32 = if !other.is_friend || holds_its_place {
            WALK.into_an_obstacle
        } else if heading.dot(request.motion.velocity) > 0.0 {
            WALK.into_a_companion
        } else {
            WALK.into_a_friend
        };
        let at: Vec2 = other.at - me.at.xy;
        let drift: Vec2 = heading * legs.extent;
        let steepness: f32 = 2.0 / (me.radius() + other.radius);
        for (lane, worst) in worst.iter_mut().enumerate() {
            let closing: Vec2 = legs.offset(lane) - drift;
            let nearest: f32 = between(at.dot(closing) / at_least(closing.length_squared(), f32::EPSILON), 0.0, 1.0);
            let depth: f32 = between(2.0 - steepness * at.distance(closing * nearest), 0.0, 1.0);
            *worst = at_least(*worst, if at.dot(legs.offset(lane)) > 0.0 { depth * cost } else { 0.0 });
        }
    }
    worst
}
