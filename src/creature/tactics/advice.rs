//! What the tactics together advise: whom to fight, from how far, and which ground to keep off.

use super::parameters::{FOOTWORK, TARGETING};
use super::{focus_fire, judgement, kite, retreat, spread, surround};
use crate::base::plane::at_least;
use crate::bestiary::Tactic;
use crate::creature::decision::{Ratings, Score};
use crate::creature::perception::{Contact, Neighbour, Situation};
use crate::creature::world::{BodyState, CompiledAbility};
use glam::Vec2;

impl Situation<'_> {
    /// Multiplies a score by how good a target an enemy is, according to the creature's tactics. Call it from
    /// [`GoalKind::appraise`](crate::GoalKind::appraise).
    #[inline]
    pub fn weigh_target(&self, enemy: &Contact, score: &mut Score) {
        if self.world.must_queue(self.id(), enemy.body()) {
            score.times("others have their turn", TARGETING.crowded);
        }
        if self.species.uses(Tactic::Judgement) {
            judgement::weigh_target(self, enemy, score);
        }
        if self.species.uses(Tactic::FocusFire) {
            focus_fire::weigh_target(self, enemy, score);
        }
    }

    /// The least and the greatest distance from which the creature wants to fight an enemy just now, according to its
    /// weapons and tactics. `None` if it has no reason to move.
    #[inline]
    pub fn fighting_distance(&self, enemy: &Contact) -> Option<(f32, f32)> {
        let weapon: &CompiledAbility = self.species.ability(enemy.record.appraisal.weapon?)?;
        let (near, far) = match ability_to_close_for(self, weapon, enemy) {
            Some(ability) => ability.best_range,
            None if let Some(gap) = judgement::gap_outside_the_blast(self, enemy) => {
                (gap.max(weapon.best_range.0), gap.midpoint(weapon.def.range).max(weapon.best_range.1))
            }
            None if has_footwork(self) => tactical_gap(self, weapon, enemy),
            None if enemy.is_in_range() => return None,
            None => (0.0, weapon.def.range / 2.0),
        };
        // A shot has to catch a runner up, so a runner is shot from nearer.
        let lead: f32 = enemy.record.measurement.shot_distance - enemy.distance();
        let touch: f32 = enemy.touching_distance();
        Some((if near > lead { near - lead + touch } else { 0.0 }, at_least(far - lead, 0.0) + touch))
    }

    /// Lowers the ratings of the points within the reach of enemies, as far as the creature's tactics mind that.
    pub fn rate_exposure(&self, ratings: &mut Ratings) {
        let (frailty, caution) = retreat::frailty(self).map_or((0.0, 1.0), |frailty| (frailty, retreat::caution(self)));
        for enemy in self.enemies() {
            if enemy.threat() > 0.0 && enemy.is_visible() && kite::can_evade(self, enemy) {
                let reach: f32 = enemy.reach() + FOOTWORK.reach_margin + enemy.top_speed() * FOOTWORK.reach_time;
                let cost: f32 = caution * (kite::exposure_cost(self, enemy) + frailty * retreat::exposure_cost(enemy));
                ratings.repel(
                    enemy.location().xy,
                    reach,
                    if is_busy(enemy) { cost * FOOTWORK.busy_enemy } else { cost },
                );
            }
        }
    }
}

/// Whether a creature has any reason to move once its target is in range.
#[inline]
pub(crate) fn has_footwork(me: &Situation) -> bool {
    let tactics: [Tactic; 4] = [Tactic::Kite, Tactic::Retreat, Tactic::Spread, Tactic::Surround];
    me.species.def.wander > 0.0 || tactics.into_iter().any(|tactic| me.species.uses(tactic))
}

/// Lowers the ratings of the points that are too near to teammates, so that shooters form an arc and biters a ring.
#[inline]
pub(crate) fn rate_spacing(me: &Situation, neighbours: &[Neighbour], ratings: &mut Ratings) {
    let spacing: Option<(f32, f32)> = if me.species.bites() { surround::spacing(me) } else { spread::spacing(me) };
    let Some((room, cost)) = spacing else { return };
    for friend in neighbours.iter().filter(|other| other.is_teammate) {
        ratings.repel(friend.at, me.radius() + friend.radius + room, cost);
    }
}

/// The ability whose range the creature takes up in place of its weapon's: a shorter one, or its only way to fight.
#[inline]
fn ability_to_close_for<'a>(
    me: &Situation<'a>,
    weapon: &CompiledAbility,
    enemy: &Contact,
) -> Option<&'a CompiledAbility> {
    let ability: &CompiledAbility = me.species.ability(enemy.record.appraisal.opening?.ability)?;
    (ability.number == weapon.number || ability.def.range < weapon.def.range).then_some(ability)
}

/// The least and the greatest gap between the two bodies that the tactics ask for.
#[inline]
fn tactical_gap(me: &Situation, weapon: &CompiledAbility, enemy: &Contact) -> (f32, f32) {
    if enemy.power() == 0.0 {
        return weapon.best_range;
    }
    if let Some(in_line) = spread::gap_in_line(me, weapon, enemy) {
        return in_line;
    }
    let backing: f32 = kite::backing_distance(me, enemy);
    (weapon.best_range.0, weapon.best_range.1 + if backing > 0.0 { backing * retreat::backing_factor(me) } else { 0.0 })
}

/// Whether an enemy stands shooting at someone else.
#[inline]
fn is_busy(enemy: &Contact) -> bool {
    let body: &BodyState = enemy.body();
    !enemy.is_hunting_me() && body.public.target.is_some() && body.public.heading == Vec2::ZERO
}
