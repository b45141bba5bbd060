//! The `get_item` goal: fetch an item.

use super::moving::over_the_ground;
use super::parameters::ERRANDS;
use crate::{Act, Conduct, Contact, Failure, Goal, GoalKind, Interest, ItemKind, Score, Situation};

pub struct GetItem;

/// Makes an errand less appealing by as much as the way there is longer than the straight line.
pub fn weigh_detour(me: &Situation, goal: &Goal, score: &mut Score) {
    let detour: f32 = me.detour_to(goal.location());
    if detour > 1.0 {
        score.times("detour", detour.sqrt().recip());
    }
}

impl GoalKind for GetItem {
    fn conduct(&self) -> Conduct {
        Conduct::default().instinctive().collects()
    }

    fn reacts_to(&self, me: &Situation) -> Interest {
        if me.may_roam() { Interest::Items } else { Interest::Nothing }
    }

    fn appraise(&self, me: &Situation, goal: &Goal, score: &mut Score) {
        let wound: f32 = 1.0 - me.health_share();
        let need: f32 = match goal.target().and_then(Contact::item) {
            Some((_, ItemKind::Heal)) if wound > 0.0 => {
                ERRANDS.scratched + (ERRANDS.dying - ERRANDS.scratched) * wound * wound
            }
            Some((_, ItemKind::Boost)) if !me.is_boosted() => ERRANDS.boost,
            _ => 0.0,
        };
        score.times("need", need);
        if !me.leash_allows(goal.location(), 0.0) {
            score.times("beyond the leash", 0.0);
        } else if need > 0.0 {
            weigh_detour(me, goal, score);
        }
    }

    fn score(&self, me: &Situation, _goal: &Goal, score: &mut Score) {
        let armed = me.enemies().iter().filter(|enemy| enemy.power() > 0.0);
        if let Some(nearest) = armed.map(Contact::distance).reduce(f32::min) {
            let safety: f32 = (nearest / me.species().sight).min(1.0);
            score.times("enemy near", ERRANDS.under_threat + (1.0 - ERRANDS.under_threat) * safety);
        }
    }

    fn act(&self, me: &Situation, goal: &Goal) -> Act {
        if goal.target().is_none_or(|item| item.species().is_some()) {
            return Act::failed(Failure::NoTarget);
        }
        // An item in a corner can be further from where the body fits than the body's radius.
        let reach: f32 = me.species().radius * std::f32::consts::SQRT_2 + ERRANDS.grasp;
        // A flyer has to come down, but a step or a slope between the two does not count.
        let distance: f32 = if me.species().flies.is_some() { goal.distance() } else { over_the_ground(me, goal) };
        if distance <= reach && me.is_on_floor_of(goal.location()) {
            Act::done().acting(true)
        } else {
            Act::keep(goal.location(), 0.0, reach)
        }
    }
}
