//! `FocusFire`: shoot the enemy that is quickest to be rid of, and leave alone one that friends will kill.
//!
//! Guns that kill with one shot also share their targets out. Overkill prevention keeps two of them off one target, but
//! a gun could still be left with every target in its range taken. So each prefers the targets that the fewest of its
//! friends can reach.

use super::parameters::TARGETING;
use crate::base::plane::{at_least, at_most};
use crate::bestiary::Tactic;
use crate::creature::decision::Score;
use crate::creature::hysteresis;
use crate::creature::perception::{Contact, ContactRecord, HARMLESS, Situation};
use crate::creature::world::BodyState;
use std::ops::ControlFlow;

#[inline]
pub(super) fn weigh_target(me: &Situation, enemy: &Contact, score: &mut Score) {
    let body: &BodyState = enemy.body();
    let effort: f32 = effort(me, enemy.record, body);
    let least: f32 = me.known.overview.least_effort;
    if enemy.is_within_a_step() && effort > least {
        score.times("focus fire", TARGETING.not_easiest / 3.0 * (2.0 + least / effort));
    }
    if enemy.is_in_range() && shares_out(me, body) {
        score.times("others can reach it", share_of_the_volley(me, body));
    }
    if body.is_doomed(me.now()) {
        score.times("doomed", TARGETING.doomed);
    }
}

/// An enemy's health divided by its threat. Lower means a better target.
#[inline]
fn effort(me: &Situation, enemy: &ContactRecord, body: &BodyState) -> f32 {
    body.health * hysteresis::habit(me.top.target == Some(body.id)) / at_least(enemy.appraisal.threat, HARMLESS)
}

/// The least effort among the enemies within a step that are not yet doomed.
#[inline]
pub(super) fn least_effort(me: &Situation, enemies: &[ContactRecord]) -> f32 {
    let mut least: f32 = f32::MAX;
    for enemy in enemies.iter().filter(|enemy| enemy.measurement.within_a_step) {
        let body: &BodyState = &me.world.rows[enemy.memory.id.row()];
        if !body.is_doomed(me.now()) {
            least = at_most(effort(me, enemy, body), least);
        }
    }
    least
}

/// How many cells a creature will go out of its way for an easier target.
#[inline]
pub(crate) fn step_for_a_target(me: &Situation) -> f32 {
    let seconds: f32 = TARGETING.step_time + TARGETING.step_by_reload * me.cooldown();
    if me.may_roam() && me.species.uses(Tactic::FocusFire) { me.speed * seconds } else { 0.0 }
}

/// Whether the creature leaves an enemy to the shots that are already on their way.
#[inline]
pub(crate) fn is_dealt_with(me: &Situation, enemy: &BodyState) -> bool {
    me.species.uses(Tactic::FocusFire) && enemy.is_doomed(me.now())
}

/// Whether the creature has a loaded gun that kills an enemy with one shot, and so shares such targets out.
#[inline]
fn shares_out(me: &Situation, enemy: &BodyState) -> bool {
    me.now() >= me.body.ready_at
        && me.species.uses(Tactic::FocusFire)
        && me.species.shoots()
        && me.species.kills_outright(me.world, enemy)
}

/// How much the creature should leave an enemy to others, from 1 upward.
#[inline]
pub(crate) fn contest_for(me: &Situation, enemy: &BodyState) -> f32 {
    if shares_out(me, enemy) { contest_among_guns(me, enemy) } else { 1.0 }
}

/// The contest grows with the share of the loaded guns beside the creature that can reach the enemy too.
#[inline(never)]
fn contest_among_guns(me: &Situation, enemy: &BodyState) -> f32 {
    const MAX_GUNS: f32 = 16.0;
    let reach: f32 = me.species.range + me.radius() + me.world.species(enemy).def.radius;
    if enemy.at.distance(me.at) > reach {
        return TARGETING.max_contest;
    }
    let mut guns: f32 = 0.0;
    let mut in_range: f32 = 0.0;
    _ = me.world.indexes.teams[me.body.team.row()].members.near(me.at.xy, reach, |_, row| {
        let friend: &BodyState = &me.world.rows[*row as usize];
        if friend.species == me.body.species && friend.id != me.id() && me.now() >= friend.ready_at {
            guns += 1.0;
            in_range += f32::from(friend.at.distance(enemy.at) <= reach);
        }
        if guns < MAX_GUNS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    // With the share cubed, one gun fewer outweighs the usual differences in distance.
    let share: f32 = in_range / guns.max(1.0);
    1.0 + (TARGETING.max_contest - 1.0) * share * share * share
}

/// The factor on an enemy in range that more of the creature's friends can reach than another one of its species.
#[inline(never)]
fn share_of_the_volley(me: &Situation, enemy: &BodyState) -> f32 {
    let contest: f32 = contest_among_guns(me, enemy);
    let in_range = me.enemies().iter().filter(|other| other.is_in_range()).map(Contact::body);
    let alike = in_range.filter(|other| other.species == enemy.species && !other.is_doomed(me.now()));
    alike.map(|other| contest_among_guns(me, other)).fold(contest, f32::min) / contest
}

#[cfg(test)]
mod tests {
    use crate::Body;
    use crate::creature::testing::Scene;

    fn target(tactics: &str) -> usize {
        let gun = format!("speed: 0, tactics: [{tactics}], weapon: (damage: 5, cooldown: 1, range: 9)");
        let mut scene = Scene::new(&format!(r#""gun": ({gun})"#));
        let gun = scene.add("gun", 0, [10.0, 10.0]);
        let enemies = [[15.0, 10.0], [10.0, 17.0]].map(|at| scene.add("gun", 1, at));
        scene.ai.set_body(enemies[1], Body::at([10.0, 17.0]).with_health(40.0)).unwrap();
        scene.tick();
        enemies.iter().position(|id| scene.ai.intent(gun).unwrap().target() == Some(*id)).unwrap()
    }

    #[test]
    fn it_takes_the_wounded_enemy_before_the_nearer_one() {
        assert_eq!([target("FocusFire"), target("Judgement")], [1, 0]);
    }
}
