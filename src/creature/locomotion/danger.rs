//! The rating of danger: ground is rated against all threats, each by its share of the harm.

use super::parameters::{DANGER, WALK};
use crate::creature::decision::{Band, Goal, Ratings};
use crate::creature::goal_key::Conduct;
use crate::creature::perception::{Contact, Situation};
use crate::script::Stance;
use glam::Vec2;

#[inline]
pub(super) fn rate_danger(me: &Situation, goal: &Goal, band: &Band, ratings: &mut Ratings) {
    let conduct: Conduct = goal.conduct();
    let is_wary: bool = conduct.flees || (me.wander > 0.0 && me.stance != Stance::Passive);
    if me.known.overview.worst_threat == 0.0 || !is_wary {
        return;
    }
    for enemy in me.enemies().iter().filter(|enemy| enemy.threat() > 0.0) {
        let (cost, berth) = if conduct.flees {
            (DANGER.in_flight, DANGER.berth_in_flight)
        } else if !conduct.fights {
            let is_marksman: bool = me.marksman().is_some_and(|marksman| marksman.id() == enemy.id());
            (if is_marksman { DANGER.past_a_marksman } else { DANGER.in_passing }, 0.0)
        } else if is_bystander(goal, enemy) {
            let has_closed_in: bool = me.at.xy.distance(band.centre.xy) <= band.far;
            (if has_closed_in { DANGER.bystander } else { DANGER.bystander_in_passing }, DANGER.bystander_berth)
        } else {
            continue;
        };
        let share: f32 = enemy.threat() / me.enemies().iter().map(Contact::threat).sum::<f32>();
        ratings.repel(enemy.location().xy, enemy.on_plane(enemy.reach() + berth), cost * share);
    }
    if let Some(marksman) = me.marksman().filter(|_| conduct.fights && band.miss(me.at.xy) > 0.0) {
        seek_cover(me, marksman, goal, ratings);
    }
}

/// Whether an enemy other than the target can be kept out of the fight, by staying out of its reach.
#[inline]
fn is_bystander(goal: &Goal, enemy: &Contact) -> bool {
    let is_target: bool = goal.target.is_some_and(|target| target.id() == enemy.id());
    !is_target && (!enemy.is_engaged() || enemy.top_speed() == 0.0)
}

#[inline(never)]
fn seek_cover(me: &Situation, marksman: &Contact, goal: &Goal, ratings: &mut Ratings) {
    // A heat map's points lie far apart, and none is worth more than a leg.
    let leg: f32 = ratings.extent.min(WALK.max_leg);
    if !me.clearance.is_open_between(me.at.xy, marksman.location().xy, 0.0) {
        ratings.charge(|offset| -DANGER.cover * leg * f32::from(is_cover(me, goal, me.at.xy + offset)));
    }
}

/// Whether a point is cover in a fight: the marksman sees neither it nor the next stretch of the way to the target.
pub(super) fn is_cover(me: &Situation, goal: &Goal, point: Vec2) -> bool {
    let Some(marksman) = me.marksman().filter(|_| me.wander > 0.0 && goal.conduct().fights) else { return false };
    let is_hidden = |point: Vec2| !me.is_exposed(me.at.with_xy(point), marksman.body(), marksman.location());
    let end: Vec2 = point.move_towards(goal.point.xy, DANGER.covered_run);
    is_hidden(point) && is_hidden(end) && me.can_step(point, end)
}
