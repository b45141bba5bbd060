//! Get away from danger.

use crate::base::{Failure, Location};
use crate::bestiary::Tactic;
use crate::creature::decision::{Act, Goal, GoalKind, Interest, Score};
use crate::creature::goal_key::{Conduct, Source};
use crate::creature::perception::{Contact, Situation};
use crate::script::Stance;
use crate::terrain::positions::{LOOK_AHEAD, RefugeSearch, SPOT_SPACING, is_open_ground};
use glam::Vec2;

/// A creature that cannot fight stays this far beyond an enemy's reach, plus what the enemy covers in this time.
const SAFE_GAP: f32 = 2.0;
const SAFE_SECONDS: f32 = 1.5;
/// The same for one that only pulls back.
const RETREAT_GAP: f32 = 0.3;
const RETREAT_SECONDS: f32 = 0.12;
/// With no boldness at all, it pulls back below this share of its health.
const HURT: f32 = 0.6;
/// It pulls back behind friends from this frailty on, and from enemies with less than this share of its speed.
const FRAIL: f32 = 0.9;
const OUTRUNS: f32 = 0.9;
/// Having fled, it watches until the enemy is this many times as far, so that it does not turn back at once.
const RELAXES_AT: f32 = 1.4;
/// Fear outscores any attack of the same weight.
const FEAR: f32 = 2.5;

pub(super) struct Avoid;

impl GoalKind for Avoid {
    fn conduct(&self) -> Conduct {
        Conduct::default().instinctive().flees()
    }

    fn reacts_to(&self, me: &Situation) -> Interest {
        let outranged = || !me.is_marching() && me.enemies().iter().any(|enemy| cannot_answer(me, enemy));
        let wary = is_helpless(me) || is_losing(me) || outranged();
        if me.may_roam() && wary { Interest::Enemies } else { Interest::Nothing }
    }

    fn score(&self, me: &Situation, goal: &Goal, score: &mut Score) {
        let Some(enemy) = goal.target.filter(|enemy| enemy.power > 0.0) else { return score.times("harmless", 0.0) };
        let safe = safe_distance(me, enemy);
        let squats = || me.assignment.task.is_none() && enemy.memory.at.distance(me.assignment.post) < safe;
        let close = enemy.distance < safe || (goal.current && (enemy.distance < safe * RELAXES_AT || squats()));
        if is_helpless(me) {
            // One that helps its friends stays by them, until an enemy is after it.
            let close = close && (!me.species.helps || is_a_danger(me, enemy));
            score.times("helpless", if close || hit_me(me, enemy) { FEAR } else { 0.0 });
        } else if cannot_answer(me, enemy) {
            score.times("cannot answer", FEAR);
        } else {
            let pressed = is_a_danger(me, enemy) && (goal.current || enemy.distance < safe);
            score.times("losing", if pressed && is_losing(me) { FEAR } else { 0.0 });
        }
    }

    fn act(&self, me: &Situation, goal: &Goal) -> Act {
        // `Flee` names the nearest that it may be, and `Goal` a distance to be at.
        let ordered = goal.band.map(|(near, far)| if far == f32::MAX { near } else { far });
        let safe = ordered.or(goal.target.map(|enemy| safe_distance(me, enemy)));
        let short = safe.unwrap_or(LOOK_AHEAD) - goal.distance;
        if short <= 0.0 {
            return if goal.source == Source::Reaction { Act::stay().facing(goal.point) } else { Act::done() };
        }
        if let Some(refuge) =
            me.destination.filter(|refuge| goal.current && !me.is_looking && refuge.distance(me.at) > SPOT_SPACING)
        {
            return Act::go_to(refuge);
        }
        let push = |from: Location| (me.at.xy - from.xy) / me.at.distance_squared(from).max(f32::EPSILON);
        let away = threats(me).map(|enemy| push(enemy.memory.at)).sum::<Vec2>() + push(goal.point);
        let pursuit = goal
            .target
            .map_or(0.0, |enemy| enemy.speed() * if is_helpless(me) { SAFE_SECONDS } else { RETREAT_SECONDS });
        let straight = me.at.xy + away.normalize_or(me.facing) * (short + pursuit + SPOT_SPACING).min(LOOK_AHEAD);
        let leads_on = |end: Location| !may_be_cornered(me) || is_open_ground(me.navigator(), end);
        if let Some(end) = me.step_to(straight).filter(|end| is_ahead(me, *end, end.distance(me.at)) && leads_on(*end))
        {
            return Act::go_to(end);
        }
        // Searching is costly, so a cornered creature, which still shoots, does it only now and then.
        match (me.is_looking || !goal.current).then(|| refuge(me, goal)) {
            Some(Some(refuge)) => Act::go_to(refuge),
            Some(None) if goal.source != Source::Reaction => Act::failed(Failure::Unreachable),
            _ => Act::stay().facing(goal.point),
        }
    }
}

fn threats<'a>(me: &'a Situation) -> impl Iterator<Item = &'a Contact<'a>> {
    me.enemies().iter().filter(|enemy| enemy.power > 0.0)
}

fn is_helpless(me: &Situation) -> bool {
    !me.is_armed() || me.stance == Stance::HoldFire
}

fn is_pursued(me: &Situation) -> bool {
    threats(me).any(|enemy| enemy.speed() > 0.0)
}

/// Whether it has to ask where a way leads. One that only pulls back out of the fire need not.
fn may_be_cornered(me: &Situation) -> bool {
    is_helpless(me) && is_pursued(me)
}

fn hit_me(me: &Situation, enemy: &Contact) -> bool {
    me.world.clock.now < enemy.memory.revealed_until
}

/// Whether an enemy shoots at it from where it may not go. On the march it goes on instead, and its leash with it.
fn cannot_answer(me: &Situation, enemy: &Contact) -> bool {
    hit_me(me, enemy) && !enemy.in_range && !me.can_chase(enemy, 0.0) && !me.is_marching()
}

/// Whether an enemy is after the creature, or has nobody else to be after. One that it has begun to flee counts until
/// it is well clear, so that a retreat is carried through.
fn is_a_danger(me: &Situation, enemy: &Contact) -> bool {
    let unshaken = me.top_conduct().flees && enemy.distance < safe_distance(me, enemy);
    enemy.power > 0.0 && (enemy.hunting || enemy.body.public.target.is_none() || unshaken)
}

/// Whether it is hurt, would lose against those who are a danger to it, and has anything to gain by leaving: it can
/// outrun them, or fitter friends will take the fire.
#[inline]
fn is_losing(me: &Situation) -> bool {
    if me.health_share() > (1.0 - me.boldness) * HURT || !me.species.uses(Tactic::Retreat) {
        return false;
    }
    let foes = || me.enemies().iter().filter(|enemy| is_a_danger(me, enemy));
    let (health, power) = foes().fold((0.0, 0.0), |(health, power), foe| {
        (health + foe.body.health - foe.body.incoming(me.world.clock.now), power + foe.power)
    });
    let covered = me.frailty >= FRAIL || (me.top_conduct().flees && me.frailty > 0.0);
    me.body.health * me.species.power < health * power
        && (covered || foes().all(|foe| foe.speed() < OUTRUNS * me.speed))
}

fn safe_distance(me: &Situation, enemy: &Contact) -> f32 {
    let (gap, seconds) = if is_helpless(me) { (SAFE_GAP, SAFE_SECONDS) } else { (RETREAT_GAP, RETREAT_SECONDS) };
    enemy.reach + gap + seconds * enemy.speed()
}

/// Whether it would get to a point, after walking this far, without running into a threat.
fn is_ahead(me: &Situation, point: Location, walked: f32) -> bool {
    /// A pursuer heads for where its prey is, and so cuts off less than it could.
    const INTERCEPTION: f32 = 0.5;
    threats(me).all(|enemy| {
        let distance = enemy.memory.at.distance(point);
        let covered = INTERCEPTION * enemy.speed() * walked / me.speed;
        distance >= enemy.distance || distance > enemy.reach + covered
    })
}

/// The best spot that it can reach ahead of its pursuers.
fn refuge(me: &Situation, goal: &Goal) -> Option<Location> {
    let from_threats = |point: Location| {
        let nearest = threats(me).map(|enemy| enemy.memory.at).chain([goal.point]).map(|at| at.distance(point));
        nearest.fold(f32::MAX, f32::min)
    };
    let search =
        RefugeSearch { navigator: me.navigator(), start: me.at, old: me.destination, is_pursued: is_pursued(me) };
    search.find(from_threats, |point, walked| is_ahead(me, point, walked))
}
