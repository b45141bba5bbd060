//! Overkill prevention. All minds decide from the same view of the world, so many may pick a target that a few will kill, heal or stun.
//! The rest keep their shots.

use crate::base::Id;
use crate::base::plane::nearest_on_segment;
use crate::bestiary::Tactic;
use crate::creature::world::{
    Application, BodyState, CompiledAbility, CompiledSpecies, PendingEffects, Relation, WorldState,
};
use glam::Vec2;
use rustc_hash::FxHashMap;

/// What this tick's shots and abilities will do, by target.
#[derive(Clone, Default)]
pub(crate) struct EffectsThisTick(FxHashMap<Id, PendingEffects>);

impl EffectsThisTick {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Returns whom a shot will strike, and counts its damage, unless friends' shots will kill that body anyway.
    pub fn admit_shot(&mut self, world: &WorldState, shooter: Id, target: Id) -> Option<Id> {
        let shooter: &BodyState = &world.rows[shooter.row()];
        let species: &CompiledSpecies = world.species(shooter);
        let weapon: &CompiledAbility = species.main_weapon()?;
        let mut body: &BodyState = &world.rows[target.row()];
        if species.uses(Tactic::FocusFire) && species.shoots_bolts && species.kills_outright(world, body) {
            body = first_in_line(world, shooter, weapon, body);
        }
        // Shots that may miss hold another back only if waiting to see costs less than a reload would.
        let flight: f32 = weapon.def.projectile_speed.map_or(0.0, |speed| body.at.distance(shooter.at) / speed);
        if flight > weapon.def.cooldown && world.species(body).def.speed > 0.0 {
            return Some(body.id);
        }
        let promised: &mut f32 = &mut self.0.entry(body.id).or_default().damage;
        let doomed: bool = body.health > 0.0 && body.health <= body.incoming(world.clock.now) + *promised;
        if doomed && species.uses(Tactic::FocusFire) {
            return None;
        }
        let damage: f32 = species.damage(weapon, world.tags(body)) * world.damage_by_statuses(shooter, body);
        *promised += world.past_barriers(damage, shooter, body);
        Some(body.id)
    }

    /// Whether a use was ordered, or still has an effect. If so, that is counted.
    pub fn admit_use(&mut self, world: &WorldState, by: Id, ability: u8, target: Id, is_ordered: bool) -> bool {
        let user: &BodyState = &world.rows[by.row()];
        let ability: &CompiledAbility = &world.species(user).abilities()[usize::from(ability)];
        let application = Application { world, user, ability, target: &world.rows[target.row()] };
        let is_needed: bool = is_ordered || application.worth(|id| self.0.get(&id).copied().unwrap_or_default()) > 0.0;
        if is_needed {
            application.for_each_effect(|id, effects| {
                let all: &mut PendingEffects = self.0.entry(id).or_default();
                *all = all.and(effects);
            });
        }
        is_needed
    }
}

/// The enemy that a bolt would strike first on its way to a target. Only those who stand still are sure to be there.
fn first_in_line<'a>(
    world: &'a WorldState,
    shooter: &BodyState,
    weapon: &CompiledAbility,
    target: &'a BodyState,
) -> &'a BodyState {
    /// A bolt is taken to strike a body that it passes this near.
    const BOLT_RADIUS: f32 = 0.1;
    let mut first: &BodyState = target;
    let middle: Vec2 = shooter.at.xy.midpoint(target.at.xy);
    let around: f32 = middle.distance(target.at.xy) + world.indexes.bodies.widest + BOLT_RADIUS;
    for team in world.teams(shooter.team, Relation::Enemy) {
        team.members.all_near(middle, around, |at, row| {
            let other: &BodyState = &world.rows[*row as usize];
            let species: &CompiledSpecies = world.species(other);
            let passing: f32 = nearest_on_segment(at, shooter.at.xy, target.at.xy).distance(at);
            if passing < species.def.radius + BOLT_RADIUS
                && other.velocity == Vec2::ZERO
                && other.at.distance(shooter.at) < first.at.distance(shooter.at)
                && other.gap_to(target, target.at) == 0.0
                && world.visibility(other, shooter).is_none()
                && other.max_attackers.is_none()
                && world.species(shooter).harm(weapon, world.tags(other)) > 0.0
            {
                first = other;
            }
        });
    }
    first
}
