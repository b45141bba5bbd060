//! The `attack` goal: which enemy to fight, and from where.

use super::orbit::circle;
use super::parameters::ATTACK;
use crate::{
    Act, Conduct, Contact, Failure, Goal, GoalKind, Interest, Location, Ratings, Score, Situation, Source, Stance,
};
use glam::Vec2;

pub struct Attack;

impl GoalKind for Attack {
    fn conduct(&self) -> Conduct {
        Conduct::default().instinctive().fights()
    }

    fn reacts_to(&self, me: &Situation) -> Interest {
        let is_willing: bool = me.is_armed() && !matches!(me.stance(), Stance::HoldFire | Stance::Passive);
        if is_willing { Interest::Enemies } else { Interest::Nothing }
    }

    #[inline]
    fn appraise(&self, me: &Situation, goal: &Goal, score: &mut Score) {
        let Some(enemy) = goal.target() else { return };
        if !enemy.can_be_harmed() {
            score.times("cannot harm", 0.0);
        }
        if !enemy.is_visible() {
            score.times("unseen", ATTACK.unseen);
        }
        let preference: f32 = me.preference_for(enemy);
        score.times("preference", preference);
        if !me.species().abilities.is_empty() {
            score.times("effect", effect_against_the_best(me, enemy));
        }
        // What the species prefers, or where its abilities do most, counts for more than any tactic.
        let is_settled: bool =
            preference > 1.0 || (me.species().weapon.is_none() && me.best_ability_on(enemy).is_some());
        if !is_settled {
            me.weigh_target(enemy, score);
        }
    }

    #[inline]
    fn score(&self, me: &Situation, goal: &Goal, score: &mut Score) {
        let Some(enemy) = goal.target().filter(|enemy| !enemy.is_in_range()) else { return };
        if goal.source() == Source::Reaction && !enemy.can_be_chased() && !is_awaited(me, goal, enemy) {
            score.times("cannot chase", 0.0);
        }
        if !enemy.is_within_a_step() {
            let way: f32 = (enemy.distance() - enemy.range()).abs();
            score.times("out of range", ATTACK.far_off + (ATTACK.nearly_in_range - ATTACK.far_off) / (1.0 + way));
        }
    }

    fn rate(&self, me: &Situation, goal: &Goal, ratings: &mut Ratings) {
        let Some(enemy) = goal.target().filter(|enemy| enemy.is_visible()) else { return };
        if enemy.distance() < enemy.range() + ATTACK.nearly_there {
            ratings.keep_line_of_fire(enemy, ATTACK.no_line_of_fire);
        }
        me.rate_exposure(ratings);
    }

    fn act(&self, me: &Situation, goal: &Goal) -> Act {
        if let Some(cover) = me.cover_to_reload() {
            return Act::go_to(cover).facing(goal.location());
        }
        let is_able: bool = me.is_armed() || me.is_disarmed();
        if let Some(enemy) = goal.target().filter(|_| is_able) {
            let may_move = || me.may_roam() || (goal.source() != Source::Reaction && me.speed() > 0.0);
            if let Some(distance) = me.waiting_distance(enemy).filter(|_| may_move()) {
                return circle(me, goal, distance);
            }
            if let Some(point) = me.way_round_guard(enemy).filter(|_| may_move()) {
                return Act::go_to(point).facing(goal.location());
            }
        }
        if is_able
            && goal.target().is_none_or(|enemy| !enemy.is_in_range())
            && let Some(act) = find_another_way(me, goal)
        {
            return act;
        }
        match goal.target() {
            Some(enemy) if is_able && enemy.can_be_harmed() && enemy.is_in_line_of_fire() => fight(me, goal, enemy),
            _ if !is_able => Act::failed(Failure::Unable),
            Some(enemy) => seek(me, goal, enemy),
            None => go_to_last_known_place(me, goal),
        }
    }
}

/// What to do about a target that it is no use to walk up to, or `None` for any other.
#[inline(never)]
fn find_another_way(me: &Situation, goal: &Goal) -> Option<Act> {
    if let Some(landing) = me.stakeout(goal).filter(|_| me.may_roam() || goal.source() != Source::Reaction) {
        return Some(Act::keep(landing, 0.0, ATTACK.lies_in_wait).facing(goal.location()));
    }
    let is_elsewhere = |place: &Location| place.distance_to(goal.location()) > ATTACK.elsewhere;
    let planned: Option<Location> = me.destination().filter(is_elsewhere);
    // Once the target is missing, the place that the creature is bound for is one to search.
    let is_after_a_shot: bool = goal.is_current() && goal.target().is_none_or(|enemy| !enemy.is_missing());
    if let Some(place) = planned.filter(|place| is_after_a_shot && me.is_a_firing_position(*place, goal)) {
        return go_to_firing_position(me, goal, place);
    }
    let is_too_high = |enemy: &Contact| {
        enemy.is_out_of_reach() && enemy.altitude() > 0.0 && (enemy.target().is_none() || enemy.cannot_be_answered())
    };
    if goal.target().is_some_and(|enemy| is_too_high(enemy) && enemy.distance() < enemy.altitude() + ATTACK.elsewhere) {
        return Some(Act::failed(Failure::Unreachable));
    }
    if !(me.is_cut_off() && goal.is_current() && planned.is_none()) {
        return None;
    }
    // Without a firing position, the creature still gets as near as it can if it is told to or is searching, but not under
    // the target's fire.
    let is_pointless = |enemy: &Contact| {
        let is_under_its_fire: bool = enemy.reach() > enemy.range() && enemy.target().is_some();
        is_under_its_fire || (goal.source() == Source::Reaction && enemy.is_visible())
    };
    match me.find_firing_position(goal) {
        Some(place) => is_elsewhere(&place).then(|| Act::go_to(place)),
        None => goal.target().is_some_and(is_pointless).then(|| Act::failed(Failure::Unreachable)),
    }
}

/// Goes on to a place that has a shot at where the target should be. A target that does not show from there is lost.
fn go_to_firing_position(me: &Situation, goal: &Goal, place: Location) -> Option<Act> {
    let is_there: bool = place.distance_to(me.location()) < ATTACK.at_last_seen / 2.0;
    match goal.target() {
        Some(enemy) if is_there && enemy.is_in_line_of_fire() => None,
        _ if is_there && me.is_looking() && goal.target().is_none_or(|enemy| !enemy.is_visible()) => {
            Some(Act::failed(Failure::Lost))
        }
        _ => Some(Act::go_to(place).facing(goal.location())),
    }
}

/// Takes up a position against an enemy that the creature has a line of fire to.
#[inline]
fn fight(me: &Situation, goal: &Goal, enemy: &Contact) -> Act {
    let stays_put: bool = if goal.source() == Source::Reaction {
        !me.may_roam() && (enemy.is_in_range() || is_awaited(me, goal, enemy))
    } else {
        me.speed() == 0.0 && enemy.is_in_range()
    };
    let act: Act = match me.fighting_distance(enemy).filter(|_| !stays_put) {
        Some((near, far)) if enemy.height_gap() == 0.0 => Act::keep(goal.position(), near, far).on_any_floor(),
        Some((near, far)) => fight_across_floors(me, enemy, near, far),
        None => Act::stay(),
    };
    act.facing(goal.location())
}

/// Fights an enemy above or below from the creature's own floor, if that has a line of fire at the right distance or the
/// enemy is in range as it is. Otherwise the creature sets out for the enemy's floor.
#[inline(never)]
fn fight_across_floors(me: &Situation, enemy: &Contact, near: f32, far: f32) -> Act {
    let on_plane = |distance: f32| (distance * distance - enemy.height_gap() * enemy.height_gap()).max(0.0).sqrt();
    let centre: Vec2 = enemy.location().position().into();
    let nearest_in_range: Vec2 = centre.move_towards(me.location().position().into(), on_plane(far) - Act::ARRIVAL);
    let has_a_shot = |at: Location| me.can_shoot_from(at, enemy);
    let can_get_in_range = || enemy.distance() <= far || me.walk_to(nearest_in_range).is_some_and(has_a_shot);
    if on_plane(far) > enemy.touching_distance() && can_get_in_range() {
        Act::keep(centre, on_plane(near), on_plane(far)).on_any_floor()
    } else if enemy.is_in_range() && !me.is_on_floor_of(enemy.location()) {
        Act::stay()
    } else {
        Act::keep(enemy.bound_for(), near, far)
    }
}

/// Goes after a target that the creature has no shot at.
#[inline(never)]
fn seek(me: &Situation, goal: &Goal, enemy: &Contact) -> Act {
    if enemy.species().is_none() {
        Act::failed(Failure::NoTarget)
    } else if !enemy.can_be_harmed() {
        Act::failed(Failure::Unable)
    } else if goal.source() == Source::Reaction && is_awaited(me, goal, enemy) {
        Act::stay().facing(goal.location())
    } else if enemy.is_missing() {
        match me.hiding_place_of(enemy) {
            Some(place) => Act::keep(place, 0.0, ATTACK.at_last_seen / 2.0).restless(),
            None => Act::keep(goal.location(), 0.0, me.species().character.search_radius).restless(),
        }
    } else {
        Act::keep(enemy.bound_for(), 0.0, enemy.touching_distance())
    }
}

/// Goes to where an ordered target was, which the creature has yet to find.
fn go_to_last_known_place(me: &Situation, goal: &Goal) -> Act {
    let is_there: bool = goal.distance() <= 2.0 * me.species().radius + ATTACK.at_last_seen;
    if is_there && me.is_on_floor_of(goal.location()) {
        Act::failed(Failure::Lost)
    } else {
        Act::go_to(goal.location())
    }
}

/// Whether a creature that cannot leave its place keeps its eye on a target that has only just left its range.
#[inline]
fn is_awaited(me: &Situation, goal: &Goal, enemy: &Contact) -> bool {
    goal.is_current() && !me.may_roam() && enemy.is_visible() && enemy.distance() < enemy.range() + ATTACK.awaited
}

/// What the creature's abilities and weapon would do to an enemy, as a share of what they would do to the best one at hand.
#[inline(never)]
fn effect_against_the_best(me: &Situation, enemy: &Contact) -> f32 {
    let shots = |cooldown: f32| ATTACK.weapon_time / cooldown.max(0.01);
    let by_weapon: f32 = me.species().weapon.as_ref().map_or(0.0, |weapon| weapon.damage * shots(weapon.cooldown));
    let effect = |enemy: &Contact| 1.0 + by_weapon + me.best_ability_on(enemy).map_or(0.0, |plan| plan.worth());
    let at_hand = me.enemies().iter().filter(|other| other.is_in_range() || other.can_be_chased());
    effect(enemy) / at_hand.map(effect).fold(effect(enemy), f32::max)
}
