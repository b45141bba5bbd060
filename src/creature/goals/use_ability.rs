//! The `use_ability` goal: get to where an ability can be used. That is one that the creature was ordered to use, or one
//! that would help a friend.

use super::get_item::weigh_detour;
use super::parameters::{ATTACK, ERRANDS};
use crate::{AbilityPlan, Act, Conduct, Contact, Failure, Goal, GoalKind, Interest, Score, Side, Situation, Source};

pub struct UseAbility;

impl GoalKind for UseAbility {
    fn conduct(&self) -> Conduct {
        Conduct::default().uses_abilities()
    }

    fn reacts_to(&self, me: &Situation) -> Interest {
        if me.can_help() { Interest::Friends } else { Interest::Nothing }
    }

    fn appraise(&self, me: &Situation, goal: &Goal, score: &mut Score) {
        let Some(friend) = goal.target().filter(|_| goal.source() == Source::Reaction) else { return };
        let Some((plan, species)) = me.best_ability_on(friend).zip(friend.species()) else {
            return score.times("no effect", 0.0);
        };
        let range: f32 = friend.touching_distance() + plan.ability().range;
        if friend.distance() > range && !(me.may_roam() && me.leash_allows(goal.location(), range)) {
            score.times("cannot go there", 0.0);
        } else if friend.distance() > range {
            weigh_detour(me, goal, score);
        }
        score.times("effect", ERRANDS.slight + (plan.worth() / species.health).sqrt());
        score.times("wounds", ERRANDS.unhurt + ERRANDS.wounds * (1.0 - friend.health_share()).clamp(0.0, 1.0));
    }

    fn score(&self, me: &Situation, goal: &Goal, score: &mut Score) {
        if goal.source() == Source::Reaction && goal.target().is_some_and(|it| me.is_claimed_by_another(it.id())) {
            score.times("another is on the way", ERRANDS.taken);
        }
    }

    fn act(&self, me: &Situation, goal: &Goal) -> Act {
        let radius: f32 = me.species().radius;
        if goal.source() != Source::Reaction && me.awaits_effects() {
            // The step ends the task when the effects are over.
            return if goal.distance() > radius { Act::stay().facing(goal.location()) } else { Act::stay() };
        }
        let Some(plan) = me.ability_for(goal) else { return Act::failed(Failure::Unable) };
        if plan.ability().target == Side::Own {
            return Act::stay().acting(true);
        }
        let touch: f32 = goal.target().map_or(radius, Contact::touching_distance);
        if me.can_aim(&plan, goal) {
            take_position(me, goal, &plan, touch).facing(goal.location())
        } else if goal.distance() <= touch + ATTACK.at_last_seen && me.is_on_floor_of(goal.location()) {
            Act::failed(Failure::Lost)
        } else {
            Act::go_to(goal.location())
        }
    }
}

/// Gets within an ability's best range, and acts as soon as the ability gets to the goal. `touch` is the distance at
/// which the creature touches the goal.
fn take_position(me: &Situation, goal: &Goal, plan: &AbilityPlan, touch: f32) -> Act {
    let min_range: f32 = plan.ability().min_range;
    let near: f32 = if min_range > 0.0 { touch + plan.best_range().0 } else { 0.0 };
    let far: f32 = touch + plan.best_range().1;
    if me.can_use_from_here(plan, goal) {
        let act: Act = if me.may_roam() { Act::keep(goal.location(), near, far).on_any_floor() } else { Act::stay() };
        return act.acting(true);
    }
    let is_far_enough: bool = goal.distance() - touch >= min_range || min_range == 0.0;
    let is_blocked: bool = goal.distance() <= far && is_far_enough;
    if is_blocked { Act::keep(goal.location(), 0.0, touch) } else { Act::keep(goal.location(), near, far) }
}
