//! Fight an enemy: which one, and from where. The tactics are terms here.

use crate::base::plane::{at_least, at_most};
use crate::bestiary::{Stance, Tactic};
use crate::creature::breed::Arms;
use crate::creature::contact::{Contact, Figures, Group};
use crate::creature::goal::{Act, Goal, GoalKind, Interest, Score, Source};
use crate::creature::intent::Failure;
use crate::creature::lanes::{Lanes, Mask, all_if, distances, has, those, when};
use crate::creature::ratings::Ratings;
use crate::creature::scoring::Batch;
use crate::creature::situation::Situation;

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

/// `Spread`: a charge is met in line with the pack, give or take this many cells, until it is this near to range.
const IN_LINE: f32 = 0.3;
const LINE_BREAKS: f32 = 1.3;
/// `Kite`: the share of a reload for which it may back off, after this many seconds set aside for turning round, and
/// the share of a pursuer's speed that it counts on to bring the two back into range.
const RELOAD_SPENT: f32 = 0.9;
const TURNING_ROUND: f32 = 0.13;
const PURSUIT: f32 = 0.2;
/// `Kite`: an enemy's reach is taken to be this much longer, plus what it covers in this many seconds.
const REACH_MARGIN: (f32, f32) = (0.45, 0.2);
/// What a cell inside an enemy's reach costs when that is after the creature, and when not. With `Kite`:
const EXPOSED: [f32; 2] = [0.18, 0.025];
/// And on top with `Retreat`, at full frailty:
const EXPOSED_WHEN_FRAIL: [f32; 2] = [0.6, 0.13];
/// The share of that which is left while the enemy has this many seconds or more to reload, and while it stands
/// shooting at someone else.
const RELOADING: (f32, f32) = (0.35, 0.4);
const BUSY: f32 = 0.5;
/// `Retreat`: the fit stand nearer by this share of their range, to draw the fire from the frail.
const SCREENING: f32 = 0.1;

pub(super) struct Attack;

impl GoalKind for Attack {
    fn reacts_to(&self, me: &Situation) -> Interest {
        let willing = me.breed.arms.is_some() && !matches!(me.stance, Stance::HoldFire | Stance::Passive);
        if willing { Interest::Enemies } else { Interest::Nothing }
    }

    fn score(&self, me: &Situation, goal: &Goal, score: &mut Score) {
        let Some(enemy) = goal.target else { return };
        let (group, current) = (me.group_of(enemy.memory.sort), all_if(goal.current));
        terms(me, group, goal.source, current, |name, factors| {
            score.times(name, factors.as_array()[usize::from(enemy.lane)])
        });
    }

    fn score_batch(&self, me: &Situation, batch: &mut Batch) {
        terms(me, batch.group, Source::Reaction, batch.current, |_, factors| batch.scores *= factors);
    }

    fn rate(&self, me: &Situation, goal: &Goal, ratings: &mut Ratings) {
        if !goal.target.is_some_and(|enemy| enemy.memory.visible) {
            return;
        }
        if !me.in_the_open(me.at, goal.point, 0.0) {
            ratings.add(|point| if me.can_shoot(point.into(), goal.point) { 0.0 } else { -NO_LINE_OF_FIRE });
        }
        if me.breed.arms.as_ref().is_none_or(Arms::is_melee) {
            return;
        }
        let kites = f32::from(u8::from(me.breed.uses(Tactic::Kite)));
        for enemy in me.enemies().iter().filter(|enemy| enemy.power() > 0.0 && enemy.memory.visible) {
            let which = usize::from(!enemy.hunting);
            let reloading = at_most(me.scene.clock.until(enemy.body.ready_at) / RELOADING.1, 1.0);
            let busy = !enemy.hunting
                & enemy.body.bearing.aim.is_some()
                & (enemy.body.bearing.heading.length_squared() == 0.0);
            let cost = (kites * EXPOSED[which] + me.frailty * EXPOSED_WHEN_FRAIL[which])
                * (1.0 - (1.0 - RELOADING.0) * reloading)
                * [1.0, BUSY][usize::from(busy)];
            ratings.repel(enemy.memory.at, enemy.reach() + REACH_MARGIN.0 + enemy.speed() * REACH_MARGIN.1, cost);
        }
    }

    fn act(&self, me: &Situation, goal: &Goal) -> Act {
        let Some(arms) = &me.breed.arms else { return Act::failed(Failure::Unable) };
        let Some(enemy) = goal.target else {
            let there = goal.distance <= 2.0 * me.radius() + 1.0;
            return if there { Act::failed(Failure::Lost) } else { Act::go_to(goal.point) };
        };
        if enemy.breed.is_none() {
            return Act::failed(Failure::NoTarget);
        }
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
        Act::keep(goal.point, if near > 0.0 { near + enemy.touch } else { 0.0 }, far + enemy.touch).facing(goal.point)
    }
}

/// The factors on the scores of attacks on a whole group.
#[inline(always)]
fn terms(me: &Situation, group: &Group, source: Source, current: Mask, mut times: impl FnMut(&'static str, Lanes)) {
    let Figures { distance, range, power, effort, visible, doomed, in_reach, within_a_step, .. } = group.figures;
    if source == Source::Reaction {
        times("cannot chase", when(!(in_reach | can_chase(me, group, current)), 0.0));
    }
    let nearing = FAR_OFF + (NEARLY_IN_REACH - FAR_OFF) / (1.0 + (distance - range).abs());
    times("out of range", when(!within_a_step, nearing));
    times("unseen", when(!visible, UNSEEN));
    if me.breed.plain {
        return times("locked on", when(current & in_reach, LOCKED_ON));
    }
    times("harmless", when(power.simd_eq(0.0), HARMLESS));
    if me.breed.uses(Tactic::FocusFire) {
        let easiest = (within_a_step & !doomed).select(effort, Lanes::MAX).fast_reduce_min();
        let harder = within_a_step & effort.simd_gt(easiest);
        times("focus fire", when(harder, NOT_EASIEST * (2.0 + easiest / effort) / 3.0));
        times("doomed", when(doomed, DOOMED));
    }
}

/// The enemies of which stance, leash and ground let it get within range.
#[inline(always)]
pub(super) fn can_chase(me: &Situation, group: &Group, chasing: Mask) -> Mask {
    let Figures { at, range, filled, shunned, .. } = group.figures;
    let willing = filled & !shunned & all_if(me.may_roam());
    let Some((anchor, radius)) = me.leash else { return willing };
    let reach = chasing.select(range, range - LEASH_MARGIN);
    // A leash along a route may be tied nearer to an enemy than to the creature.
    let doubtful = willing & distances(at, anchor).simd_gt(radius + reach);
    let allowed = |lane: usize| me.leash_allows(group.contacts[lane].memory.at, reach.as_array()[lane]);
    if doubtful.any() { willing & those(|lane| !has(doubtful, lane) || allowed(lane)) } else { willing }
}

/// The gaps between the bodies at which it wants to be just now.
fn stand_off(me: &Situation, arms: &Arms, enemy: &Contact) -> (f32, f32) {
    let (range, (near, mut far)) = (arms.weapon.range, arms.best);
    if me.breed.plain {
        return (0.0, range / 2.0);
    }
    if enemy.power() == 0.0 {
        return (near, far);
    }
    let charging = enemy.body.velocity.dot(me.at - enemy.memory.at) > 0.0;
    if let Some(pack) = me.pack.filter(|_| me.breed.uses(Tactic::Spread) & charging & !enemy.in_reach)
        && let line = pack.centre.distance(enemy.memory.at) - enemy.touch - IN_LINE
        && line > range + LINE_BREAKS
    {
        return (line, line + 2.0 * IN_LINE);
    }
    if !arms.is_melee() {
        if me.pack.is_some() && me.breed.uses(Tactic::Retreat) {
            far = at_least(far - SCREENING * range * (1.0 - me.frailty), near);
        }
        if me.breed.uses(Tactic::Kite) {
            let reload = at_least(me.scene.clock.until(me.body.ready_at) - TURNING_ROUND, 0.0);
            let pursuit = enemy.speed() * PURSUIT * f32::from(u8::from(enemy.hunting));
            far += (me.speed + pursuit) * reload * RELOAD_SPENT;
        }
    }
    (near, far)
}
