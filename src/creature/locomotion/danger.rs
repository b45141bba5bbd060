//! The map of danger: ground is rated against all threats, each by its share of the damage.

use super::request::MAX_LEG;
use crate::creature::decision::{Band, Goal, Ratings};
use crate::creature::perception::{Contact, Situation};
use crate::script::Stance;

/// What a cell inside the reach of all threats together costs, against a cell of distance: in flight, and on any other
/// way. Each is below 1, so that danger bends a way and never bars it.
const IN_FLIGHT: f32 = 0.4;
const IN_PASSING: f32 = 0.3;
/// In flight it keeps this far beyond their reach.
const WIDE_BERTH: f32 = 2.0;
/// In a fight, for the reach of one who is not in it: once the creature is where it wants to be, and until then.
const BYSTANDER: f32 = 2.5;
const BYSTANDER_IN_PASSING: f32 = 0.6;
const BYSTANDERS_BERTH: f32 = 0.6;
/// In legs of progress: what it is worth to head for ground that a marksman cannot see, this many legs ahead.
const COVER: f32 = 0.6;
const COVER_AHEAD: f32 = 2.0;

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
            (IN_PASSING, 0.0)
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
    if let Some(marksman) = me.marksman().filter(|_| !is_there) {
        seek_cover(me, marksman, ratings);
    }
}

/// Whether an enemy other than the target can be kept out of the fight, by staying out of its reach.
fn is_bystander(me: &Situation, goal: &Goal, enemy: &Contact) -> bool {
    let is_target = goal.target.is_some_and(|target| target.id() == enemy.id());
    !is_target && (enemy.speed() == 0.0 || !enemy.is_engaged(me.snapshot.clock.now))
}

#[inline(never)]
fn seek_cover(me: &Situation, marksman: &Contact, ratings: &mut Ratings) {
    // A heat map's points lie far apart, and none is worth more than a leg.
    let leg = ratings.extent.min(MAX_LEG);
    if !me.in_the_open(me.at.xy, marksman.memory.at.xy, COVER_AHEAD * leg) {
        ratings.charge(|offset| {
            let ahead = me.at.xy + offset + offset.clamp_length_max(leg) * (COVER_AHEAD - 1.0);
            let is_hidden =
                !me.is_exposed(me.at.with_xy(ahead), marksman.body, marksman.memory.at) && me.can_step_to(ahead);
            -COVER * leg * f32::from(is_hidden)
        });
    }
}
