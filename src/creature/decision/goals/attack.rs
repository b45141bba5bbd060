//! Fight an enemy: which one, and from where. The tactics are terms here.

use crate::base::Failure;
use crate::base::plane::{at_least, at_most};
use crate::bestiary::Tactic;
use crate::creature::decision::{Act, Goal, GoalKind, Interest, Ratings, Score};
use crate::creature::goal_key::{Conduct, Source};
use crate::creature::perception::{Contact, Situation};
use crate::creature::snapshot::Arms;
use crate::script::Stance;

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
/// Hysteresis: the effort of the target that it has counts at this share.
const HABIT: f32 = 0.9;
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
    fn conduct(&self) -> Conduct {
        Conduct::default().instinctive().fights()
    }

    fn reacts_to(&self, me: &Situation) -> Interest {
        let willing = me.species.arms.is_some() && !matches!(me.stance, Stance::HoldFire | Stance::Passive);
        if willing { Interest::Enemies } else { Interest::Nothing }
    }

    #[inline(always)]
    fn score(&self, me: &Situation, goal: &Goal, score: &mut Score) {
        let Some(enemy) = goal.target else { return };
        let spare = if goal.current { 0.0 } else { LEASH_MARGIN };
        if goal.source == Source::Reaction && !enemy.in_range && !me.can_chase(enemy, spare) {
            score.times("cannot chase", 0.0);
        }
        if !enemy.within_a_step {
            let short = (enemy.distance - (enemy.touch + me.species.range)).abs();
            score.times("out of range", FAR_OFF + (NEARLY_IN_REACH - FAR_OFF) / (1.0 + short));
        }
        if !enemy.memory.visible {
            score.times("unseen", UNSEEN);
        }
        if me.species.plain {
            return score.times("locked on", if goal.current && enemy.in_range { LOCKED_ON } else { 1.0 });
        }
        if enemy.power() == 0.0 {
            score.times("harmless", HARMLESS);
        }
        if me.species.uses(Tactic::FocusFire) {
            score.times("focus fire", focus(me, enemy));
            score.times("doomed", if is_doomed(me, enemy) { DOOMED } else { 1.0 });
        }
    }

    fn rate(&self, me: &Situation, goal: &Goal, ratings: &mut Ratings) {
        if !goal.target.is_some_and(|enemy| enemy.memory.visible) {
            return;
        }
        if !me.in_the_open(me.at, goal.point, 0.0) {
            ratings.add(|point| if me.can_shoot(point.into(), goal.point) { 0.0 } else { -NO_LINE_OF_FIRE });
        }
        if me.species.arms.as_ref().is_none_or(Arms::is_melee) {
            return;
        }
        let kites = f32::from(u8::from(me.species.uses(Tactic::Kite)));
        for enemy in me.enemies().iter().filter(|enemy| enemy.power() > 0.0 && enemy.memory.visible) {
            let which = usize::from(!enemy.hunting);
            let reloading = at_most(me.snapshot.clock.until(enemy.body.ready_at) / RELOADING.1, 1.0);
            let busy = !enemy.hunting
                && enemy.body.public.target.is_some()
                && enemy.body.public.heading.length_squared() == 0.0;
            let cost = (kites * EXPOSED[which] + me.frailty * EXPOSED_WHEN_FRAIL[which])
                * (1.0 - (1.0 - RELOADING.0) * reloading)
                * [1.0, BUSY][usize::from(busy)];
            ratings.repel(enemy.memory.at, enemy.reach() + REACH_MARGIN.0 + enemy.speed() * REACH_MARGIN.1, cost);
        }
    }

    fn act(&self, me: &Situation, goal: &Goal) -> Act {
        let Some(arms) = &me.species.arms else { return Act::failed(Failure::Unable) };
        let Some(enemy) = goal.target else {
            let there = goal.distance <= 2.0 * me.radius() + 1.0;
            return if there { Act::failed(Failure::Lost) } else { Act::go_to(goal.point) };
        };
        if enemy.species.is_none() {
            return Act::failed(Failure::NoTarget);
        }
        if enemy.memory.missing {
            return Act::keep(goal.point, 0.0, SEARCH_RADIUS).restless(true);
        }
        if !enemy.memory.visible || !me.can_shoot(me.at, goal.point) {
            return Act::keep(goal.point, 0.0, enemy.touch);
        }
        let rooted = me.speed == 0.0 || (goal.source == Source::Reaction && !me.may_roam());
        if enemy.in_range && (rooted || me.species.plain) {
            return Act::stay().facing(goal.point);
        }
        let (near, far) = stand_off(me, arms, enemy);
        Act::keep(goal.point, if near > 0.0 { near + enemy.touch } else { 0.0 }, far + enemy.touch).facing(goal.point)
    }
}

/// Focus fire: the factor on an enemy that is harder to be rid of than another within a step.
#[inline(always)]
fn focus(me: &Situation, enemy: &Contact) -> f32 {
    if !enemy.within_a_step {
        return 1.0;
    }
    let rivals = me.enemies().iter().filter(|rival| rival.within_a_step && !is_doomed(me, rival));
    let (easiest, own) = (rivals.fold(f32::MAX, |least, rival| at_most(effort(me, rival), least)), effort(me, enemy));
    if own > easiest { NOT_EASIEST * (2.0 + easiest / own) / 3.0 } else { 1.0 }
}

/// What it costs to be rid of an enemy, for each unit of harm that this saves.
#[inline(always)]
fn effort(me: &Situation, enemy: &Contact) -> f32 {
    /// Stands for the power of an unarmed enemy, so that it has an effort too.
    const MIN_POWER: f32 = 1e-3;
    let habit = if me.top.target == Some(enemy.id()) { HABIT } else { 1.0 };
    enemy.body.health * habit / at_least(enemy.power(), MIN_POWER)
}

/// Whether the damage that is on its way will kill an enemy.
#[inline(always)]
fn is_doomed(me: &Situation, enemy: &Contact) -> bool {
    enemy.body.health <= enemy.body.incoming(me.snapshot.clock.now)
}

/// The gaps between the bodies at which it wants to be just now.
fn stand_off(me: &Situation, arms: &Arms, enemy: &Contact) -> (f32, f32) {
    let (range, (near, mut far)) = (arms.weapon.range, arms.best);
    if me.species.plain {
        return (0.0, range / 2.0);
    }
    if enemy.power() == 0.0 {
        return (near, far);
    }
    let charging = enemy.body.velocity.dot(me.at - enemy.memory.at) > 0.0;
    if let Some(pack) = me.pack.filter(|_| me.species.uses(Tactic::Spread) && charging && !enemy.in_range)
        && let line = pack.centre.distance(enemy.memory.at) - enemy.touch - IN_LINE
        && line > range + LINE_BREAKS
    {
        return (line, line + 2.0 * IN_LINE);
    }
    if !arms.is_melee() {
        if me.pack.is_some() && me.species.uses(Tactic::Retreat) {
            far = at_least(far - SCREENING * range * (1.0 - me.frailty), near);
        }
        if me.species.uses(Tactic::Kite) {
            let reload = at_least(me.cooldown() - TURNING_ROUND, 0.0);
            let pursuit = enemy.speed() * PURSUIT * f32::from(u8::from(enemy.hunting));
            far += (me.speed + pursuit) * reload * RELOAD_SPENT;
        }
    }
    (near, far)
}
