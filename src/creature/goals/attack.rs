//! Fight an enemy: which one, and from where. The tactics are terms here.

use crate::bestiary::{Stance, Tactic};
use crate::creature::breed::Arms;
use crate::creature::goal::{Act, Goal, GoalKind, Interest, Score, Source};
use crate::creature::intent::Failure;
use crate::creature::situation::{Contact, Situation};
use glam::Vec2;

/// A chase begins only this far inside the leash, so that an enemy on its edge causes no flicker.
const LEASH_MARGIN: f32 = 0.5;
/// Factors on the score.
const FAR_OFF: f32 = 0.15;
const NEARLY_IN_REACH: f32 = 0.4;
const UNSEEN: f32 = 0.5;
const HARMLESS: f32 = 0.35;
const DOOMED: f32 = 0.1;
const NOT_EASIEST: f32 = 0.75;
const LOCKED_ON: f32 = 3.0;
/// It combs this far around the place where it lost an enemy.
const SEARCH_RADIUS: f32 = 3.0;
/// In cells of distance: what a point with no line of fire costs.
const NO_LINE_OF_FIRE: f32 = 3.0;

pub(super) struct Attack;

impl GoalKind for Attack {
    fn reacts_to(&self, me: &Situation) -> Interest {
        let willing = me.breed.arms.is_some() && !matches!(me.stance, Stance::HoldFire | Stance::Passive);
        if willing { Interest::Enemies } else { Interest::Nothing }
    }

    fn score(&self, me: &Situation, goal: &Goal, score: &mut Score) {
        let (Some(enemy), Some(arms)) = (goal.target, &me.breed.arms) else { return };
        if !enemy.in_reach {
            if goal.source == Source::Reaction && !can_chase(me, enemy, goal.current) {
                return score.times("cannot chase", 0.0);
            }
            if !enemy.within_a_step {
                let gap = (enemy.distance - enemy.touch - arms.weapon.range).max(0.0);
                score.times("out of range", FAR_OFF + (NEARLY_IN_REACH - FAR_OFF) / (1.0 + gap));
            }
        }
        if !enemy.memory.visible {
            score.times("unseen", UNSEEN);
        }
        if me.breed.plain {
            if goal.current && enemy.in_reach {
                score.times("locked on", LOCKED_ON);
            }
            return;
        }
        if enemy.power == 0.0 {
            score.times("harmless", HARMLESS);
        }
        if me.breed.uses(Tactic::FocusFire) {
            if enemy.health_left <= 0.0 {
                score.times("doomed", DOOMED);
            } else if enemy.within_a_step && enemy.effort() > me.easiest {
                score.times("focus fire", NOT_EASIEST * (2.0 + me.easiest / enemy.effort()) / 3.0);
            }
        }
    }

    fn rate(&self, me: &Situation, goal: &Goal, point: [f32; 2]) -> f32 {
        let Some(enemy) = goal.target.filter(|enemy| enemy.memory.visible) else { return 0.0 };
        let point = Vec2::from(point);
        let mut rating = if me.can_shoot(point, goal.point) { 0.0 } else { -NO_LINE_OF_FIRE };
        if me.breed.uses(Tactic::Kite) && me.breed.arms.as_ref().is_some_and(|arms| !arms.is_melee()) {
            rating -= exposure(me, enemy, point);
        }
        rating
    }

    fn act(&self, me: &Situation, goal: &Goal) -> Act {
        let Some(arms) = &me.breed.arms else { return Act::failed(Failure::Unable) };
        let Some(enemy) = goal.target else {
            let there = goal.distance <= 2.0 * me.radius() + 1.0;
            return if there { Act::failed(Failure::Lost) } else { Act::go_to(goal.point) };
        };
        if enemy.memory.missing {
            return Act::keep(goal.point, 0.0, SEARCH_RADIUS).restless(true);
        }
        if !enemy.memory.visible || !me.can_shoot(me.at, goal.point) {
            return Act::keep(goal.point, 0.0, enemy.touch);
        }
        let rooted = me.speed == 0.0 || (goal.source == Source::Reaction && !me.may_roam());
        if enemy.in_reach && (rooted || me.breed.plain) {
            return Act::stay().facing(goal.point);
        }
        let (near, far) = stand_off(me, arms, enemy);
        let near = if near > 0.0 { near + enemy.touch } else { 0.0 };
        Act::keep(goal.point, near.min(far + enemy.touch), far + enemy.touch).facing(goal.point)
    }
}

/// Whether stance, leash and ground let it get within range of an enemy.
pub(super) fn can_chase(me: &Situation, enemy: &Contact, chasing: bool) -> bool {
    let reach = enemy.touch + me.breed.arms.as_ref().map_or(0.0, |arms| arms.weapon.range);
    let margin = if chasing { 0.0 } else { LEASH_MARGIN };
    me.may_roam() && !enemy.memory.shunned && me.beyond_leash(enemy.memory.at) <= reach - margin
}

/// The gaps between the bodies at which it wants to be just now.
fn stand_off(me: &Situation, arms: &Arms, enemy: &Contact) -> (f32, f32) {
    if me.breed.plain {
        return (0.0, arms.weapon.range / 2.0);
    }
    use crate::creature::knob;
    let (near, far) = arms.best;
    if me.breed.uses(Tactic::Kite) && enemy.power > 0.0 && !arms.is_melee() {
        // It can go out as far as it can come back from before the weapon is ready.
        let reload = (me.scene.clock.until(me.body.ready_at) - knob(12, 0.1)).max(0.0);
        let closing = if enemy.hunting { enemy.speed() * knob(13, 0.5) } else { 0.0 };
        let tank = knob(14, 0.0) * (me.health_share() - knob(19, 0.5)).max(0.0);
        return (near.min(far - tank) * knob(17, 1.0).min(1.2), far - tank + (me.speed + closing) * reload * knob(0, 0.7));
    }
    (near, far)
}

/// How deep a point lies in the reach of enemies, above all of those that are after the creature.
fn exposure(me: &Situation, _target: &Contact, point: Vec2) -> f32 {
    use crate::creature::knob;
    let mut sum = 0.0;
    for enemy in me.enemies().iter().filter(|enemy| enemy.power > 0.0 && enemy.memory.visible) {
        let depth =
            (enemy.reach + knob(1, 0.3) + enemy.speed() * knob(2, 0.3) - point.distance(enemy.memory.at)).max(0.0);
        let hurt = 1.0 - me.health_share();
        sum += depth * if enemy.hunting { knob(3, 0.6) + knob(15, 0.0) * hurt } else { knob(4, 0.05) + knob(16, 0.0) * hurt };
    }
    sum
}
