//! `Retreat`: the hurt keep out of the fire, and the fit draw it.

use super::parameters::FOOTWORK;
use crate::base::plane::{at_most, between};
use crate::bestiary::Tactic;
use crate::creature::perception::{Contact, Situation};

/// From 0 to 1: how badly off the next volley would leave the creature, beside its pack. `None` if it has no pack to share
/// the enemy's fire with, or lacks the tactic.
#[inline]
pub(super) fn frailty(me: &Situation) -> Option<f32> {
    let pack = me.known.overview.pack.filter(|_| me.species.uses(Tactic::Retreat))?;
    let left: f32 = (me.body.health - me.known.pressure * FOOTWORK.volley_time) / me.species.def.health;
    Some(between(FOOTWORK.usual_frailty + (pack.health - left) * FOOTWORK.frailty_by_health, 0.0, 1.0))
}

/// What it costs a creature of full frailty to stand a cell inside an enemy's reach.
#[inline]
pub(super) fn exposure_cost(enemy: &Contact) -> f32 {
    if enemy.is_hunting_me() { FOOTWORK.frail_hunted_cost } else { FOOTWORK.frail_exposed_cost }
}

/// The factor on the cost of exposure for a member of a pack. It falls as the weapon comes ready, so that no shot is lost.
#[inline]
pub(super) fn caution(me: &Situation) -> f32 {
    let reloading: f32 = at_most(me.cooldown() / FOOTWORK.nearly_loaded, 1.0);
    FOOTWORK.loaded_caution + (1.0 - FOOTWORK.loaded_caution) * reloading
}

/// The factor on how far the creature kites. In a pack the frail go further back, and the fit stay to draw the fire.
#[inline]
pub(super) fn backing_factor(me: &Situation) -> f32 {
    frailty(me).map_or(1.0, |frailty| FOOTWORK.fit_backing + (FOOTWORK.frail_backing - FOOTWORK.fit_backing) * frailty)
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
        let frail_enough: f32 = if self.is_fleeing() { FOOTWORK.usual_frailty } else { FOOTWORK.frail_enough };
        let is_covered: bool = frailty(self).is_some_and(|frailty| frailty > frail_enough);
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
