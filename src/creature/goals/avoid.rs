//! The `avoid` goal: get away from danger.

use super::parameters::AVOID;
use crate::{
    Act, Conduct, Contact, Failure, Goal, GoalKind, Interest, Location, Score, Side, Situation, Source, Stance,
};
use glam::Vec2;

pub struct Avoid;

impl GoalKind for Avoid {
    fn conduct(&self) -> Conduct {
        Conduct::default().instinctive().flees()
    }

    fn reacts_to(&self, me: &Situation) -> Interest {
        let is_outranged = || !me.is_marching() && me.enemies().iter().any(|enemy| cannot_answer(me, enemy));
        let is_wary: bool = me.may_roam() && (is_helpless(me) || is_losing(me) || is_outranged());
        if is_wary { Interest::Enemies } else { Interest::Nothing }
    }

    fn score(&self, me: &Situation, goal: &Goal, score: &mut Score) {
        let Some(enemy) = goal.target().filter(|enemy| enemy.power() > 0.0) else {
            return score.times("harmless", 0.0);
        };
        let safe: f32 = safe_distance(me, enemy);
        let fear_if = |is_afraid: bool| if is_afraid { AVOID.fear } else { 0.0 };
        if is_helpless(me) {
            let is_on_its_post = || me.post().is_some_and(|post| post.distance_to(enemy.location()) < safe);
            let is_close: bool = goal.is_within(safe) || (goal.is_current() && is_on_its_post());
            // A creature that helps its friends stays by them, until an enemy is after it.
            let is_pressed: bool = is_close && (!helps_friends(me) || is_a_danger(me, enemy));
            score.times("helpless", fear_if(is_pressed || enemy.has_hit_me()));
        } else if cannot_answer(me, enemy) {
            score.times("cannot answer", AVOID.fear);
        } else {
            let is_pressed: bool = is_a_danger(me, enemy) && (goal.is_current() || enemy.distance() < safe);
            score.times("losing", fear_if(is_pressed && is_losing(me)));
        }
    }

    fn act(&self, me: &Situation, goal: &Goal) -> Act {
        // The step `Flee` names the nearest that the creature may be, and the step `Goal` a distance to be at.
        let ordered: Option<f32> = goal.wanted_distance().map(|(near, far)| if far == f32::MAX { near } else { far });
        let safe: Option<f32> = ordered.or(goal.target().map(|enemy| safe_distance(me, enemy)));
        let way_to_go: f32 = safe.unwrap_or(AVOID.longest_run) - goal.distance();
        if way_to_go <= 0.0 {
            return if goal.source() == Source::Reaction { Act::stay().facing(goal.location()) } else { Act::done() };
        }
        let shooter: Option<&Contact> = goal.target().filter(|enemy| ordered.is_none() && cannot_answer(me, enemy));
        match shooter.and_then(|shooter| me.hideout_from(shooter, way_to_go)) {
            Some(hideout) if hideout == me.location() => return Act::stay().facing(goal.location()),
            Some(hideout) => return Act::go_to(hideout),
            None => {}
        }
        // Planning is costly, so the creature keeps to its plan between looks. Meanwhile a cornered one still shoots.
        let may_plan: bool = me.is_looking() || !goal.is_current();
        let planned =
            me.destination().filter(|refuge| !may_plan && refuge.distance_to(me.location()) > AVOID.overshoot);
        if let Some(end) = planned.or_else(|| straight_run(me, goal, way_to_go)) {
            return Act::go_to(end);
        }
        match may_plan.then(|| refuge(me, goal)) {
            Some(Some(refuge)) => Act::go_to(refuge),
            Some(None) if goal.source() != Source::Reaction => Act::failed(Failure::Unreachable),
            _ => Act::stay().facing(goal.location()),
        }
    }
}

/// The end of a straight run away from all threats, if that way is free and does not lead into a corner.
fn straight_run(me: &Situation, goal: &Goal, way_to_go: f32) -> Option<Location> {
    let here: Vec2 = me.location().position().into();
    let push = |from: Location| {
        let distance: f32 = me.location().distance_to(from);
        (here - Vec2::from(from.position())) / (distance * distance).max(f32::EPSILON)
    };
    let away: Vec2 = threats(me).map(|enemy| push(enemy.location())).sum::<Vec2>() + push(goal.location());
    let pursuit: f32 = goal.target().map_or(0.0, |enemy| top_speed(enemy) * head_start(me));
    let length: f32 = (way_to_go + pursuit + AVOID.overshoot).min(AVOID.longest_run);
    let end: Location = me.walk_to(here + away.normalize_or(me.facing().into()) * length)?;
    // A creature that only pulls out of the fire need not ask where the way leads.
    let may_be_cornered: bool = is_helpless(me) && is_pursued(me);
    let is_safe: bool =
        is_ahead(me, end, end.distance_to(me.location())) && (!may_be_cornered || me.is_open_ground(end));
    is_safe.then_some(end)
}

/// The best spot that the creature can reach ahead of its pursuers.
fn refuge(me: &Situation, goal: &Goal) -> Option<Location> {
    let from_threats = |point: Location| {
        let dangers = threats(me).map(Contact::location).chain([goal.location()]);
        dangers.map(|at| at.distance_to(point)).fold(f32::MAX, f32::min)
    };
    // An order to get away has to end, so only an enemy that hunts the creature keeps it running once it is cornered.
    let is_hunted = || threats(me).any(|enemy| top_speed(enemy) > 0.0 && enemy.is_hunting_me());
    let keeps_running: bool = if goal.source() == Source::Reaction { is_pursued(me) } else { is_hunted() };
    me.find_refuge(keeps_running, from_threats, |point, walked| is_ahead(me, point, walked))
}

/// Whether the creature would get to a point, after walking this far, without running into a threat.
fn is_ahead(me: &Situation, point: Location, walked: f32) -> bool {
    threats(me).all(|enemy| {
        let distance: f32 = enemy.location().distance_to(point);
        let covered: f32 = AVOID.interception * top_speed(enemy) * walked / me.speed();
        distance >= enemy.distance() || distance > enemy.reach() + covered
    })
}

fn threats<'a>(me: &'a Situation) -> impl Iterator<Item = &'a Contact<'a>> {
    me.enemies().iter().filter(|enemy| enemy.power() > 0.0)
}

fn top_speed(enemy: &Contact) -> f32 {
    enemy.species().map_or(0.0, |species| species.speed)
}

fn is_helpless(me: &Situation) -> bool {
    !me.is_armed() || me.stance() == Stance::HoldFire
}

fn helps_friends(me: &Situation) -> bool {
    me.species().abilities.values().any(|ability| ability.target == Side::Friend && ability.weight > 0.0)
}

fn is_pursued(me: &Situation) -> bool {
    threats(me).any(|enemy| top_speed(enemy) > 0.0)
}

fn is_losing(me: &Situation) -> bool {
    me.should_retreat(|enemy| is_a_danger(me, enemy))
}

/// Whether an enemy shoots at the creature from where it may not go. On the march it goes on instead, and its leash with it.
fn cannot_answer(me: &Situation, enemy: &Contact) -> bool {
    let has_no_other_fight = || me.enemies().iter().all(|other| !other.is_in_range() && !other.can_be_chased());
    let is_pressing = || enemy.has_hit_me() || ((enemy.target().is_some() || me.is_fleeing()) && has_no_other_fight());
    enemy.cannot_be_answered() && !me.is_marching() && is_pressing()
}

/// Whether an enemy is after the creature, or has nobody else to be after. Once the creature flees, an enemy counts until
/// the creature is well clear of it, so that a retreat is carried through.
fn is_a_danger(me: &Situation, enemy: &Contact) -> bool {
    let is_unshaken: bool = me.is_fleeing() && enemy.distance() < safe_distance(me, enemy);
    enemy.power() > 0.0 && (enemy.is_hunting_me() || enemy.target().is_none() || is_unshaken)
}

/// The seconds by which the creature wants to be ahead of a pursuer.
fn head_start(me: &Situation) -> f32 {
    if is_helpless(me) { AVOID.safe_time } else { AVOID.retreat_time }
}

fn safe_distance(me: &Situation, enemy: &Contact) -> f32 {
    let gap: f32 = if is_helpless(me) { me.species().character.safe_gap } else { AVOID.retreat_gap };
    enemy.reach() + gap + head_start(me) * top_speed(enemy)
}
