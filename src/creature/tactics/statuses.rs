//! The part of `Judgement` that is about an enemy's statuses: go round a shield, wait out a barrier, leave a sleeper alone,
//! and do not poison the poisoned.

use super::parameters::{GUARDS, TARGETING};
use crate::base::Location;
use crate::base::plane::direction;
use crate::bestiary::Tactic;
use crate::creature::decision::Score;
use crate::creature::perception::{Contact, Situation};
use crate::creature::world::{ActiveStatus, Application, BodyState, BodyStatuses, CompiledAbility, Relation};
use glam::Vec2;

#[inline(never)]
pub(super) fn weigh_target(me: &Situation, enemy: &Contact, score: &mut Score) {
    let body: &BodyState = enemy.body();
    let Some(statuses) = me.world.statuses_of(body) else { return };
    if let Some(weapon) = enemy.record.appraisal.weapon.and_then(|number| me.species.ability(number)) {
        let share: f32 = if waits_out(me, body) { 0.0 } else { share_past_statuses(me, weapon, body) };
        score.times("its statuses", share.clamp(TARGETING.guarded, TARGETING.guarded.recip()));
    }
    if statuses.all.iter().any(|it| it.status.def.ends_on_hit && it.status.def.stunned) {
        score.times("asleep", TARGETING.asleep);
    }
}

fn share_past_statuses(me: &Situation, ability: &CompiledAbility, target: &BodyState) -> f32 {
    Application { world: me.world, user: me.body, ability, target }.share_past_statuses()
}

/// Whether the creature can tell that a weapon or an ability would do nothing to an enemy from where it stands. One that
/// covers an area may still be worth it for the others there.
#[inline(never)]
pub(crate) fn is_in_vain(me: &Situation, ability: &CompiledAbility, enemy: &BodyState) -> bool {
    let has_one_target: bool = ability.def.area.is_none() && ability.def.shape.is_none();
    let does_nothing = || share_past_statuses(me, ability, enemy) == 0.0;
    let only_damages: bool = ability.hindrance == 0.0 && ability.effects.damage > 0.0;
    me.species.uses(Tactic::Judgement) && has_one_target && (does_nothing() || (only_damages && waits_out(me, enemy)))
}

/// Whether an enemy is proof against damage from all sides for a time, and would outlast any try to break that.
#[inline(never)]
pub(crate) fn waits_out(me: &Situation, enemy: &BodyState) -> bool {
    let outlasts = |it: &ActiveStatus| {
        let seconds: f32 = me.world.clock.until(it.ends);
        let is_unbreakable = || it.absorbs > 0.0 && it.absorbs > seconds * power_against(me, enemy);
        it.ends != ActiveStatus::NEVER && (it.status.def.damage_taken == 0.0 || is_unbreakable())
    };
    me.species.uses(Tactic::Judgement) && me.world.statuses_of(enemy).is_some_and(|it| it.covering(None).any(outlasts))
}

/// The harm a second of the creature, and of its friends who are after the same enemy.
fn power_against(me: &Situation, enemy: &BodyState) -> f32 {
    let mut power: f32 = me.species.power;
    for team in me.world.teams(me.body.team, Relation::Allied) {
        team.members.all_near(enemy.at.xy, me.species.give_up, |_, row| {
            let friend: &BodyState = &me.world.rows[*row as usize];
            if friend.public.target == Some(enemy.id) && friend.id != me.id() {
                power += me.world.species(friend).power;
            }
        });
    }
    power
}

impl Situation<'_> {
    /// The next point of a way round to the side of an enemy near by, if that is guarded against the creature from the front.
    #[inline]
    pub fn way_round_guard(&self, enemy: &Contact) -> Option<Location> {
        let statuses: &BodyStatuses = self.world.statuses_of(enemy.body())?;
        let is_near: bool = enemy.is_in_line_of_fire() && enemy.distance() < enemy.range() + GUARDS.near;
        if is_near && self.species.uses(Tactic::Judgement) { self.step_round(enemy, statuses) } else { None }
    }

    #[inline(never)]
    fn step_round(&self, enemy: &Contact, statuses: &BodyStatuses) -> Option<Location> {
        let guards =
            statuses.all.iter().filter(|it| it.status.def.damage_taken < GUARDS.worth_going_round || it.absorbs > 0.0);
        let arc: f32 = guards.filter_map(|it| it.status.def.arc).filter(|arc| *arc < 360.0).reduce(f32::max)?;
        let centre: Location = enemy.location();
        let outward: Vec2 = (self.at.xy - centre.xy).normalize_or(statuses.facing);
        let clear_from: f32 = (arc / 2.0 + GUARDS.past_the_edge).min(arc.midpoint(360.0) / 2.0);
        if outward.dot(statuses.facing) < direction(clear_from.to_radians()).x {
            return None;
        }
        let nearer_side: f32 = statuses.facing.perp_dot(outward).signum();
        let radius: f32 = self.radius_to_outflank(enemy)?;
        let point = |side: f32| centre.offset(direction(side * GUARDS.step.to_radians()).rotate(outward) * radius);
        let is_free = |point: &Location| self.can_walk(self.at, *point) && self.can_shoot_from(*point, enemy);
        [nearer_side, -nearer_side].into_iter().map(point).find(is_free)
    }

    /// The distance from which the creature would fight an enemy, or a shorter one at which it outruns that enemy's turning.
    fn radius_to_outflank(&self, enemy: &Contact) -> Option<f32> {
        let (weapon, theirs) = (self.species.ability(enemy.record.appraisal.weapon?)?, enemy.species()?);
        let touch: f32 = enemy.touching_distance();
        let usual: f32 = touch + weapon.best_range.0.max(GUARDS.least_gap);
        let quick: f32 = self.speed / (GUARDS.outpace * theirs.retarget_speed.to_radians());
        let nearest: f32 = (touch + weapon.def.min_range.max(GUARDS.least_gap)).max(theirs.snap_range);
        Some(if enemy.is_hunting_me() && quick > nearest { usual.min(quick) } else { usual })
    }
}
