//! Fight an enemy: which one, and from where. The tactics are terms here.

use crate::base::plane::{at_least, pick};
use crate::base::{Failure, Location};
use crate::bestiary::Tactic;
use crate::creature::decision::{Act, Band, Goal, GoalKind, Interest, Ratings, Score};
use crate::creature::goal_key::{Conduct, Source};
use crate::creature::perception::{Contact, Situation};
use crate::creature::world::{CompiledAbility, CompiledSpecies};
use crate::script::Stance;
use glam::Vec2;

/// A chase begins only this far inside the leash, so that an enemy on its edge causes no flicker.
const LEASH_MARGIN: f32 = 0.5;
/// Likewise, one that cannot leave its place keeps a target in sight until that is this far out of range.
const RANGE_MARGIN: f32 = 1.5;
/// Factors on the score.
const FAR_OFF: f32 = 0.15;
const NEARLY_IN_REACH: f32 = 0.4;
const UNSEEN: f32 = 0.5;
const UNARMED: f32 = 0.35;
const UNTRACKABLE: f32 = 0.1;
const DOOMED: f32 = 0.1;
const NOT_EASIEST: f32 = 0.75;
const LOCKED_ON: f32 = 3.0;
/// It combs this far around the place where it lost an enemy.
const SEARCH_RADIUS: f32 = 3.0;
/// In cells of distance: what a point with no line of fire costs, once the target is this near to range.
const NO_LINE_OF_FIRE: f32 = 3.0;
const NEARLY_THERE: f32 = 3.0;

/// `Spread`: a charge is met in line with the pack, give or take this many cells, until it is this near to range.
const IN_LINE: f32 = 0.6;
const LINE_BREAKS: f32 = 0.7;
/// `Kite`: the share of a reload for which it may back off, after this many seconds set aside for turning round, and
/// the share of a pursuer's speed that it counts on to bring the two back into range.
const RELOAD_SPENT: f32 = 0.93;
const TURNING_ROUND: f32 = 0.12;
const PURSUIT: f32 = 0.29;
/// `Kite`: an enemy's reach is taken to be this much longer, plus what it covers in this many seconds.
const REACH_MARGIN: f32 = 0.4;
const REACH_SECONDS: f32 = 0.58;
/// `Kite`: what a cell inside an enemy's reach costs when that is after the creature, and when not.
const HUNTED: f32 = 0.1;
const EXPOSED: f32 = 0.05;
/// `Retreat`: the same on top, at full frailty.
const HUNTED_WHEN_FRAIL: f32 = 0.75;
const EXPOSED_WHEN_FRAIL: f32 = 0.155;
/// The share of that which is left while the enemy stands shooting at someone else.
const BUSY: f32 = 0.36;
/// `Retreat`: the fit stand nearer by this share of their range, to draw the fire from the frail.
const SCREENING: f32 = 0.08;

pub(super) struct Attack;

impl GoalKind for Attack {
    fn conduct(&self) -> Conduct {
        Conduct::default().instinctive().fights()
    }

    fn reacts_to(&self, me: &Situation) -> Interest {
        let willing = me.is_armed() && !matches!(me.stance, Stance::HoldFire | Stance::Passive);
        if willing { Interest::Enemies } else { Interest::Nothing }
    }

    #[inline(always)]
    fn score(&self, me: &Situation, goal: &Goal, score: &mut Score) {
        let Some(enemy) = goal.target else { return };
        let spare = if goal.current { 0.0 } else { LEASH_MARGIN };
        if goal.source == Source::Reaction
            && !enemy.in_range
            && !me.can_chase(enemy, spare)
            && !is_awaited(me, goal, enemy)
        {
            score.times("cannot chase", 0.0);
        }
        let out_of_range = FAR_OFF + (NEARLY_IN_REACH - FAR_OFF) / (1.0 + (enemy.distance - enemy.range).abs());
        score.times("out of range", pick(enemy.within_a_step, 1.0, out_of_range));
        if !enemy.memory.visible {
            score.times("unseen", UNSEEN);
        }
        if me.species.has_target_rules {
            let (terms, is_settled) = by_taste(me, enemy);
            terms.into_iter().for_each(|(name, factor)| score.times(name, factor));
            if is_settled {
                return;
            }
        }
        if !me.species.has_judgement() {
            return score.times("locked on", if goal.current && enemy.in_range { LOCKED_ON } else { 1.0 });
        }
        if enemy.power == 0.0 {
            score.times("harmless", UNARMED);
        }
        score.times("a worse threat", priority(me, enemy));
        score.times("too quick to track", if can_track(me, enemy) { 1.0 } else { UNTRACKABLE });
        if me.species.uses(Tactic::FocusFire) {
            score.times("focus fire", focus(me, enemy));
            score.times("others can reach it", share_of_the_volley(me, enemy));
            score.times("doomed", pick(enemy.body.is_doomed(me.world.clock.now), DOOMED, 1.0));
        }
    }

    fn rate(&self, me: &Situation, goal: &Goal, ratings: &mut Ratings) {
        let Some(enemy) = goal.target.filter(|enemy| enemy.memory.visible) else { return };
        if goal.distance < enemy.range + NEARLY_THERE && !me.in_the_open(me.at.xy, goal.point.xy, 0.0) {
            let is_clear = |point: [f32; 2]| me.can_shoot_body(me.at.with_xy(point.into()), enemy.body);
            ratings.add(|point| if is_clear(point) { 0.0 } else { -NO_LINE_OF_FIRE });
        }
        for enemy in
            me.enemies().iter().filter(|enemy| enemy.threat > 0.0 && enemy.memory.visible && can_kite(me, enemy))
        {
            let reach = enemy.reach + REACH_MARGIN + enemy.speed() * REACH_SECONDS;
            ratings.repel(enemy.memory.at.xy, reach, exposure(me, enemy));
        }
    }

    fn act(&self, me: &Situation, goal: &Goal) -> Act {
        let arms = goal.target.filter(|enemy| enemy.species.is_some()).map_or(me.species.main, |enemy| enemy.arms);
        let is_spent = !me.is_armed() && !me.body.status.is_disarmed();
        let Some(arms) = arms.filter(|_| !is_spent).map(|number| &me.species.all_abilities[usize::from(number)]) else {
            return Act::failed(Failure::Unable);
        };
        let Some(enemy) = goal.target else {
            let there = goal.distance <= 2.0 * me.radius() + 1.0 && me.is_on_its_floor(goal.point);
            return if there { Act::failed(Failure::Lost) } else { Act::go_to(goal.point) };
        };
        if enemy.species.is_none() {
            return Act::failed(Failure::NoTarget);
        }
        if goal.source == Source::Reaction && !enemy.in_range && is_awaited(me, goal, enemy) {
            return Act::stay().facing(goal.point);
        }
        if enemy.memory.missing {
            return Act::keep(goal.point, 0.0, SEARCH_RADIUS).restless(true);
        }
        if !enemy.memory.visible || !(enemy.within_a_step || me.can_shoot_body(me.at, enemy.body)) {
            return Act::keep(goal.point, 0.0, enemy.touch);
        }
        let rooted = me.speed == 0.0 || (goal.source == Source::Reaction && !me.may_roam());
        let closer = ability_to_close_for(me, arms, enemy);
        if enemy.in_range && (rooted || (!me.species.has_footwork && closer.is_none())) {
            return Act::stay().facing(goal.point);
        }
        // A bolt has to catch a runner up, so that is shot from nearer.
        let short = enemy.shot - enemy.distance;
        let (near, far) = closer.map_or_else(|| stand_off(me, arms, enemy), |ability| ability.best);
        let far = at_least(far - short, 0.0);
        let near = at_least(near - short, 0.0);
        let (near, far) = (if near > 0.0 { near + enemy.touch } else { 0.0 }, far + enemy.touch);
        let is_flat = goal.point.height().is_none();
        if is_flat { Act::keep(goal.point, near, far) } else { take_position(me, enemy, near, far) }.facing(goal.point)
    }
}

fn is_awaited(me: &Situation, goal: &Goal, enemy: &Contact) -> bool {
    goal.current && !me.may_roam() && enemy.memory.visible && enemy.distance < enemy.range + RANGE_MARGIN
}

/// The terms of a species that goes by tags or has abilities. Returns whether they settle which enemy it wants, too.
#[cold]
#[inline(never)]
fn by_taste(me: &Situation, enemy: &Contact) -> ([(&'static str, f32); 3], bool) {
    /// What an ability would do is weighed against this many seconds of its weapon.
    const WEAPON_SECONDS: f32 = 2.0;
    let liking = enemy.species.map_or(1.0, |species| me.species.prefers.on(&species.tags));
    let weapon = me.species.weapon.and(me.species.main_weapon());
    let least = weapon.map_or(0.0, |weapon| WEAPON_SECONDS * weapon.damage / weapon.period) + 1.0;
    let effect = |enemy: &Contact| least + enemy.opening.map_or(0.0, |opening| opening.worth);
    let is_at_hand = |other: &&Contact| other.in_range || me.can_chase(other, 0.0);
    let best = me.enemies().iter().filter(is_at_hand).map(effect).fold(effect(enemy), f32::max);
    let terms =
        [("cannot harm", f32::from(enemy.arms.is_some())), ("preference", liking), ("effect", effect(enemy) / best)];
    (terms, liking > 1.0 || (weapon.is_none() && enemy.opening.is_some()))
}

/// The ability whose range it takes up instead of that of its weapon: one that is shorter, or its only way to fight.
#[inline]
fn ability_to_close_for<'a>(
    me: &Situation<'a>,
    arms: &CompiledAbility,
    enemy: &Contact,
) -> Option<&'a CompiledAbility> {
    let ability = &me.species.abilities()[usize::from(enemy.opening?.ability)];
    (ability.number == arms.number || ability.def.range < arms.def.range).then_some(ability)
}

/// On a level, it fights from its own floor if that has a line of fire at the right distance, or if it is in range as
/// it is. Otherwise it sets out for the enemy's floor.
#[inline(never)]
fn take_position(me: &Situation, enemy: &Contact, near: f32, far: f32) -> Act {
    let ring = Band { centre: enemy.memory.at.xy.into(), near: enemy.on_plane(near), far: enemy.on_plane(far) };
    let has_a_shot = |at: Location| me.can_shoot_body(at, enemy.body);
    let is_outside = enemy.across() > ring.far;
    if ring.far > enemy.touch && (!is_outside || me.step_to(ring.entry(me.at.xy)).is_some_and(has_a_shot)) {
        Act::keep(ring.centre, ring.near, ring.far).on_any_floor()
    } else if enemy.in_range && !me.is_on_its_floor(enemy.memory.at) {
        Act::stay()
    } else {
        Act::keep(enemy.memory.at, near, far)
    }
}

/// Focus fire: the factor on an enemy that is harder to be rid of than another within a step.
#[inline(always)]
fn focus(me: &Situation, enemy: &Contact) -> f32 {
    let is_harder = enemy.within_a_step & (enemy.effort > me.least_effort);
    pick(is_harder, NOT_EASIEST / 3.0 * (2.0 + me.least_effort / enemy.effort), 1.0)
}

/// Fire distribution: the factor on an enemy in range that more of the creature's friends can reach than another one.
#[inline]
fn share_of_the_volley(me: &Situation, enemy: &Contact) -> f32 {
    let contest: f32 = if enemy.in_range { me.contest_for(enemy.body) } else { 1.0 };
    if contest == 1.0 {
        return 1.0;
    }
    let open = me.enemies().iter().filter(|other| other.in_range && !other.body.is_doomed(me.world.clock.now));
    let alike = open.filter(|other| other.body.species == enemy.body.species);
    alike.map(|other| me.contest_for(other.body)).fold(contest, f32::min) / contest
}

/// The factor on an enemy that is far less of a threat than another, which is in the fight and can be got at.
#[inline(always)]
fn priority(me: &Situation, enemy: &Contact) -> f32 {
    /// Threats that are within this factor of each other count the same.
    const ALIKE: f32 = 4.0;
    const MIN_PRIORITY: f32 = 0.1;
    if ALIKE * enemy.threat >= me.worst_threat {
        return 1.0;
    }
    let is_pressing =
        |other: &&Contact| other.is_engaged(me.world.clock.now) && (other.in_range || me.can_chase(other, 0.0));
    let worst = me.enemies().iter().filter(is_pressing).fold(0.0, |worst, other| at_least(other.threat, worst));
    if ALIKE * enemy.threat >= worst { 1.0 } else { at_least(ALIKE * enemy.threat / worst, MIN_PRIORITY) }
}

/// Whether it can swing round as fast as an enemy goes by.
#[inline(always)]
fn can_track(me: &Situation, enemy: &Contact) -> bool {
    let sweep = (enemy.memory.at.xy - me.at.xy).perp_dot(enemy.velocity().into()).abs();
    sweep <= me.species.def.retarget_speed.to_radians() * enemy.distance * enemy.distance
        || enemy.distance <= me.species.def.snap_range
}

/// Whether a step back can take it out of an enemy's reach. A biter gets away from a bite, but not from a shot.
#[inline(always)]
fn can_kite(me: &Situation, enemy: &Contact) -> bool {
    let bites = |species: &CompiledSpecies| species.main.is_some() && !species.shoots();
    !bites(me.species) || enemy.species.is_some_and(bites)
}

/// What it costs to stand a cell inside an enemy's reach.
#[inline(always)]
fn exposure(me: &Situation, enemy: &Contact) -> f32 {
    let (kiting, frail) = if enemy.hunting { (HUNTED, HUNTED_WHEN_FRAIL) } else { (EXPOSED, EXPOSED_WHEN_FRAIL) };
    let cost = f32::from(me.species.uses(Tactic::Kite)) * kiting + me.frailty * frail;
    let is_busy = !enemy.hunting && enemy.body.public.target.is_some() && enemy.body.public.heading == Vec2::ZERO;
    cost * pick(is_busy, BUSY, 1.0)
}

/// The gaps between the bodies at which it wants to be just now.
fn stand_off(me: &Situation, arms: &CompiledAbility, enemy: &Contact) -> (f32, f32) {
    let (range, (near, mut far)) = (arms.def.range, arms.best);
    if !me.species.has_footwork {
        return (0.0, range / 2.0);
    }
    if enemy.power == 0.0 {
        return (near, far);
    }
    let charging = enemy.body.velocity.dot(me.at.xy - enemy.memory.at.xy) > 0.0;
    if let Some(pack) = me.pack.filter(|_| me.species.uses(Tactic::Spread) && charging && !enemy.in_range)
        && let line = pack.centre.distance(enemy.memory.at.xy) - enemy.touch - IN_LINE
        && line > range + LINE_BREAKS
    {
        return (line, line + 2.0 * IN_LINE);
    }
    if !arms.is_melee() && me.pack.is_some() && me.species.uses(Tactic::Retreat) {
        // There is no fire to draw from an enemy that it outranges.
        let beyond_reach = enemy.reach - enemy.touch + REACH_MARGIN;
        let nearest = if beyond_reach <= far { at_least(beyond_reach, near) } else { near };
        far = at_least(far - SCREENING * range * (1.0 - me.frailty), nearest);
    }
    if me.species.uses(Tactic::Kite) && can_kite(me, enemy) {
        let reload = at_least(me.cooldown() - TURNING_ROUND, 0.0);
        let pursuit = enemy.speed() * PURSUIT * f32::from(enemy.hunting);
        far += (me.speed + pursuit) * reload * RELOAD_SPENT;
    }
    (near, far)
}
