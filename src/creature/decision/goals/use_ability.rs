//! Get to where an ability can be used: one that it was ordered to use, or one that would help a friend.

use crate::base::Failure;
use crate::bestiary::Side;
use crate::creature::decision::claims::is_taken;
use crate::creature::decision::{Act, Goal, GoalKind, Interest, Score};
use crate::creature::goal_key::{Conduct, Source};
use crate::creature::perception::Situation;
use crate::creature::world::{CompiledAbility, Timer};

/// The factor on helping a friend at full health, and what it grows by as that friend's health runs out.
const UNHURT: f32 = 0.5;
const WOUNDS: f32 = 1.5;
/// The factor on an effect that is next to nothing. One that is worth a friend's full health has 1 more.
const SLIGHT: f32 = 0.5;
/// The factor on helping a friend whom another has set out for. Any other patient then comes first.
const TAKEN: f32 = 0.15;

pub(super) struct UseAbility;

impl GoalKind for UseAbility {
    fn conduct(&self) -> Conduct {
        Conduct { uses_abilities: true, ..Conduct::default() }
    }

    fn reacts_to(&self, me: &Situation) -> Interest {
        let can_help = me.usable_abilities().any(|ability| ability.def.target == Side::Friend);
        if can_help { Interest::Friends } else { Interest::Nothing }
    }

    fn score(&self, me: &Situation, goal: &Goal, score: &mut Score) {
        let Some(friend) = goal.target.filter(|_| goal.source == Source::Reaction) else { return };
        let Some((opening, species)) = friend.opening.zip(friend.species) else { return score.times("no effect", 0.0) };
        let range = friend.touch + me.species.abilities()[usize::from(opening.ability)].def.range;
        if friend.distance > range && !(me.may_roam() && me.leash_allows(goal.point, range)) {
            score.times("cannot go there", 0.0);
        }
        if is_taken(me, friend.id()) {
            score.times("another is on the way", TAKEN);
        }
        score.times("effect", SLIGHT + (opening.worth / species.def.health).sqrt());
        score.times("wounds", UNHURT + WOUNDS * (1.0 - friend.health_share()).clamp(0.0, 1.0));
    }

    fn act(&self, me: &Situation, goal: &Goal) -> Act {
        if goal.source != Source::Reaction && !me.assignment.has_work_left() {
            // The ordered use has begun, and its step ends the task when the effects are over.
            return if goal.distance > me.radius() { Act::stay().facing(goal.point) } else { Act::stay() };
        }
        let Some(ability) = ability_for(me, goal).filter(|ability| me.timer(ability).ready_at != Timer::NEVER) else {
            return Act::failed(Failure::Unable);
        };
        if goal.target.is_some_and(|it| !it.species.is_some_and(|species| ability.accepts(&species.tags))) {
            return Act::failed(Failure::Unable);
        }
        if ability.def.target == Side::Own {
            return Act::stay().acting(true);
        }
        let touch = goal.target.map_or(me.radius(), |target| target.touch);
        let is_located = match goal.target {
            Some(target) => me.is_located(ability, target),
            None => me.assignment.task.is_some_and(|task| task.is_about_a_place()),
        };
        if !is_located {
            let is_there = goal.distance <= touch + 1.0 && me.is_on_its_floor(goal.point);
            return if is_there { Act::failed(Failure::Lost) } else { Act::go_to(goal.point) };
        }
        let (near, far) =
            (if ability.def.min_range > 0.0 { touch + ability.best.0 } else { 0.0 }, touch + ability.best.1);
        let is_far_enough = goal.distance - touch >= ability.def.min_range || near == 0.0;
        match me.gets_to(ability, goal.target, goal.point) {
            Ok(()) if !me.may_roam() => Act::stay().acting(true),
            Ok(()) => Act::keep(goal.point, near, far).on_any_floor().acting(true),
            // Something is in the way.
            Err(_) if goal.distance <= far && is_far_enough => Act::keep(goal.point, 0.0, touch),
            Err(_) => Act::keep(goal.point, near, far),
        }
        .facing(goal.point)
    }
}

fn ability_for<'a>(me: &Situation<'a>, goal: &Goal) -> Option<&'a CompiledAbility> {
    let ordered = me.assignment.task.filter(|_| goal.source != Source::Reaction).and_then(|task| task.ability);
    let best = || me.species.abilities().get(usize::from(goal.target?.opening?.ability));
    ordered.map_or_else(best, |key| me.species.find(key))
}
