//! `Retreat`: the hurt keep out of the fire, and the fit draw it.

use super::parameters::FOOTWORK;
use crate::base::plane::{at_least, between};
use crate::bestiary::Tactic;
use crate::creature::perception::{Contact, Situation};
use crate::creature::world::CompiledAbility;

/// From 0 to 1: how much worse off than its pack the next volley would leave the creature.
#[inline]
pub(super) fn frailty(me: &Situation) -> f32 {
    let Some(pack) = me.known.overview.pack.filter(|_| me.species.uses(Tactic::Retreat)) else { return 0.0 };
    let left: f32 = (me.body.health - me.known.pressure * FOOTWORK.volley_time) / me.species.def.health;
    between((pack.health - left - FOOTWORK.frail_from) / (FOOTWORK.frail_to - FOOTWORK.frail_from), 0.0, 1.0)
}

/// What it costs a creature of full frailty to stand a cell inside an enemy's reach.
#[inline]
pub(super) fn exposure_cost(enemy: &Contact) -> f32 {
    if enemy.is_hunting_me() { FOOTWORK.frail_hunted_cost } else { FOOTWORK.frail_exposed_cost }
}

/// The far end of a weapon's best range, drawn in for a fit shooter so that it screens its pack.
#[inline]
pub(super) fn screening_gap(me: &Situation, weapon: &CompiledAbility, enemy: &Contact) -> f32 {
    let (near, far) = weapon.best_range;
    if weapon.is_melee() || me.known.overview.pack.is_none() || !me.species.uses(Tactic::Retreat) {
        return far;
    }
    // There is no fire to draw from an enemy that the creature outranges.
    let beyond_reach: f32 = enemy.reach() - enemy.touching_distance() + FOOTWORK.reach_margin;
    let nearest: f32 = if beyond_reach <= far { at_least(beyond_reach, near) } else { near };
    at_least(far - FOOTWORK.screening * weapon.def.range * (1.0 - frailty(me)), nearest)
}

impl Situation<'_> {
    /// Whether the creature should pull out of a fight with the enemies that `is_a_foe` picks. That takes the tactic
    /// [`Retreat`](Tactic::Retreat), wounds, a fight that it would lose, and something to gain by leaving: it can outrun
    /// those enemies, or fitter friends will take their fire.
    #[inline]
    pub fn should_retreat(&self, is_a_foe: impl Fn(&Contact) -> bool) -> bool {
        let is_hurt: bool = self.health_share() <= (1.0 - self.quirks.boldness(&self.species.def)) * FOOTWORK.hurt;
        if !is_hurt || !self.species.uses(Tactic::Retreat) {
            return false;
        }
        let foes = || self.enemies().iter().filter(|enemy| is_a_foe(enemy));
        let their_health: f32 = foes().map(|foe| foe.body().health - foe.body().incoming(self.now())).sum();
        let their_power: f32 = foes().map(Contact::power).sum();
        let would_lose: bool = self.body.health * self.species.power < their_health * their_power;
        let is_covered: bool = frailty(self) >= FOOTWORK.frail_enough || (self.is_fleeing() && frailty(self) > 0.0);
        would_lose && (is_covered || foes().all(|foe| foe.top_speed() < FOOTWORK.outruns * self.speed))
    }
}

#[cfg(test)]
mod tests {
    use crate::Body;
    use crate::creature::testing::Scene;

    fn retreats(health: f32, enemy_speed: f32) -> bool {
        let weapon = "weapon: (damage: 5, cooldown: 1, range: 4)";
        let mut scene = Scene::new(&format!(r#""us": ({weapon}), "them": (speed: {enemy_speed}, {weapon})"#));
        let us = scene.add("us", 0, [10.0, 20.0]);
        let them = scene.add("them", 1, [14.0, 20.0]);
        scene.ai.set_body(us, Body::at([10.0, 20.0]).with_health(health)).unwrap();
        scene.tick();
        scene.contact(us, them, |me, _| me.should_retreat(|_| true))
    }

    #[test]
    fn a_lone_creature_pulls_out_only_if_it_is_hurt_and_can_get_away() {
        assert_eq!([retreats(20.0, 2.0), retreats(50.0, 2.0), retreats(20.0, 5.0)], [true, false, false]);
    }
}
