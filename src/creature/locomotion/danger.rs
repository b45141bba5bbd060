//! The map of danger: ground is rated against all threats, each by its share of the damage.

use super::request::MAX_LEG;
use crate::creature::decision::{Band, Goal, Ratings};
use crate::creature::perception::{Contact, Situation};
use crate::script::Stance;
use glam::Vec2;

/// What a cell inside the reach of all threats together costs, against a cell of distance: in flight, and on any other
/// way. Each is below 1, so that danger bends a way and never bars it.
const IN_FLIGHT: f32 = 0.4;
const IN_PASSING: f32 = 0.3;
/// A marksman hits a body that crosses in front, whatever it does, so a way past one is bent further.
const PAST_A_MARKSMAN: f32 = 0.55;
/// In flight it keeps this far beyond their reach.
const WIDE_BERTH: f32 = 2.0;
/// In a fight, for the reach of one who is not in it: once the creature is where it wants to be, and until then.
const BYSTANDER: f32 = 2.5;
const BYSTANDER_IN_PASSING: f32 = 0.6;
const BYSTANDERS_BERTH: f32 = 0.6;
/// In legs of progress: what it is worth in a fight to be on ground that a marksman cannot see. It is below 1, so that a
/// creature always leaves its cover in the end.
const COVER: f32 = 0.8;
/// Cover counts only if the way goes on in it for this many cells. Less would not pay for going round what gives it.
const COVERED_RUN: f32 = 2.0;

#[inline]
pub(super) fn rate_danger(me: &Situation, goal: &Goal, band: &Band, ratings: &mut Ratings) {
    let conduct = goal.conduct();
    let is_wary = conduct.flees || (me.wander > 0.0 && me.stance != Stance::Passive);
    if me.worst_threat == 0.0 || !is_wary {
        return;
    }
    let is_there = band.miss(me.at.xy) == 0.0;
    let total: f32 = me.enemies().iter().map(|enemy| enemy.threat).sum();
    for enemy in me.enemies().iter().filter(|enemy| enemy.threat > 0.0) {
        let (cost, berth) = if conduct.flees {
            (IN_FLIGHT, WIDE_BERTH)
        } else if !conduct.fights {
            let is_marksman: bool = me.marksman().is_some_and(|marksman| marksman.id() == enemy.id());
            (if is_marksman { PAST_A_MARKSMAN } else { IN_PASSING }, 0.0)
        } else if is_bystander(me, goal, enemy) {
            (
                if me.at.xy.distance(band.centre.xy) <= band.far { BYSTANDER } else { BYSTANDER_IN_PASSING },
                BYSTANDERS_BERTH,
            )
        } else {
            continue;
        };
        let reach = if enemy.gap == 0.0 { enemy.reach + berth } else { enemy.on_plane(enemy.reach + berth) };
        ratings.repel(enemy.memory.at.xy, reach, cost * enemy.threat / total);
    }
    if let Some(marksman) = me.marksman().filter(|_| conduct.fights && !is_there) {
        seek_cover(me, marksman, goal, ratings);
    }
}

/// Whether an enemy other than the target can be kept out of the fight, by staying out of its reach.
fn is_bystander(me: &Situation, goal: &Goal, enemy: &Contact) -> bool {
    let is_target = goal.target.is_some_and(|target| target.id() == enemy.id());
    !is_target && (enemy.speed() == 0.0 || !enemy.is_engaged(me.world.clock.now))
}

#[inline(never)]
fn seek_cover(me: &Situation, marksman: &Contact, goal: &Goal, ratings: &mut Ratings) {
    // A heat map's points lie far apart, and none is worth more than a leg.
    let leg: f32 = ratings.extent.min(MAX_LEG);
    if !me.in_the_open(me.at.xy, marksman.memory.at.xy, leg) {
        ratings.charge(|offset| -COVER * leg * f32::from(is_cover(me, goal, me.at.xy + offset)));
    }
}

/// Whether a point is cover in a fight: the marksman sees neither it nor the next stretch of the way to the target.
pub(super) fn is_cover(me: &Situation, goal: &Goal, point: Vec2) -> bool {
    let Some(marksman) = me.marksman().filter(|_| me.wander > 0.0 && goal.conduct().fights) else { return false };
    let is_hidden = |point: Vec2| !me.is_exposed(me.at.with_xy(point), marksman.body, marksman.memory.at);
    let end: Vec2 = point.move_towards(goal.point.xy, COVERED_RUN);
    is_hidden(point) && is_hidden(end) && me.can_step(point, end)
}
