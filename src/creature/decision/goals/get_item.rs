//! Fetch an item.

use crate::base::Failure;
use crate::creature::decision::{Act, Goal, GoalKind, Interest, Score};
use crate::creature::goal_key::Conduct;
use crate::creature::perception::Situation;
use crate::creature::world::ItemKind;

/// It can pick up what is this near its edge.
const GRASP: f32 = 0.3;
/// The least and the most that a wound makes it want healing.
const SCRATCHED: f32 = 0.1;
const DYING: f32 = 2.5;
const BOOST: f32 = 0.25;
/// What is left of the wish with an armed enemy right beside it.
const UNDER_THREAT: f32 = 0.3;

pub(super) struct GetItem;

impl GoalKind for GetItem {
    fn conduct(&self) -> Conduct {
        Conduct::default().instinctive().collects()
    }

    fn reacts_to(&self, me: &Situation) -> Interest {
        if me.may_roam() && !me.world.items.is_empty() { Interest::Items } else { Interest::Nothing }
    }

    fn score(&self, me: &Situation, goal: &Goal, score: &mut Score) {
        let wound = 1.0 - me.health_share();
        let need = match goal.target.and_then(|item| me.world.items.get(&item.id())).map(|item| item.kind) {
            Some(ItemKind::Heal) if wound > 0.0 => SCRATCHED + (DYING - SCRATCHED) * wound * wound,
            Some(ItemKind::Boost) if me.body.boost.is_none() => BOOST,
            _ => 0.0,
        };
        score.times("need", need);
        if !me.leash_allows(goal.point, 0.0) {
            score.times("beyond the leash", 0.0);
        }
        let armed = me.enemies().iter().filter(|enemy| enemy.power > 0.0);
        if let Some(nearest) = armed.map(|enemy| enemy.distance).reduce(f32::min) {
            let safety = (nearest / me.species.def.sight).min(1.0);
            score.times("enemy near", UNDER_THREAT + (1.0 - UNDER_THREAT) * safety);
        }
    }

    fn act(&self, me: &Situation, goal: &Goal) -> Act {
        if goal.target.is_none_or(|item| item.species.is_some()) {
            return Act::failed(Failure::NoTarget);
        }
        // An item in a corner can be further from where the body fits than the body's radius.
        let reach = me.radius() * std::f32::consts::SQRT_2 + GRASP;
        if goal.distance <= reach && me.is_on_its_floor(goal.point) {
            Act::done().acting(true)
        } else {
            Act::keep(goal.point, 0.0, reach)
        }
    }
}
