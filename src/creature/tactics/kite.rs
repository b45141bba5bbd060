//! `Kite`: step back out of an enemy's reach between shots.

use super::parameters::FOOTWORK;
use crate::base::plane::at_least;
use crate::bestiary::Tactic;
use crate::creature::perception::{Contact, Situation};
use crate::creature::world::CompiledSpecies;

/// Whether a step back can take the creature out of an enemy's reach. A biter gets away from a bite, but not from a shot.
#[inline]
pub(super) fn can_evade(me: &Situation, enemy: &Contact) -> bool {
    !me.species.bites() || enemy.compiled_species().is_some_and(CompiledSpecies::bites)
}

/// How far beyond its best range the creature may be, and still be back by the time that it has reloaded.
#[inline]
pub(super) fn backing_distance(me: &Situation, enemy: &Contact) -> f32 {
    if !me.species.uses(Tactic::Kite) || !can_evade(me, enemy) {
        return 0.0;
    }
    let seconds: f32 = at_least(me.cooldown() - FOOTWORK.turning_time, 0.0) * FOOTWORK.reload_spent;
    let pursuit: f32 = if enemy.is_hunting_me() { enemy.top_speed() * FOOTWORK.pursuit } else { 0.0 };
    (me.speed + pursuit) * seconds
}

/// What it costs a kiting creature to stand a cell inside an enemy's reach.
#[inline]
pub(super) fn exposure_cost(me: &Situation, enemy: &Contact) -> f32 {
    match (me.species.uses(Tactic::Kite), enemy.is_hunting_me()) {
        (false, _) => 0.0,
        (true, true) => FOOTWORK.hunted_cost,
        (true, false) => FOOTWORK.exposed_cost,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::creature::testing::Scene;

    #[test]
    fn it_backs_off_only_while_it_reloads_and_only_from_what_it_can_evade() {
        let mut scene = Scene::new(
            r#""archer": (weapon: (damage: 1, cooldown: 2, range: 6)), "wolf": (weapon: (damage: 1, cooldown: 2, range: 0.3))"#,
        );
        let [archer, wolf] =
            [("archer", 0, 10.0), ("wolf", 1, 15.0)].map(|(it, team, x)| scene.add(it, team, [x, 20.0]));
        scene.tick();
        assert_eq!(scene.contact(archer, wolf, backing_distance), 0.0);
        scene.ai.report_shot(archer, Some(wolf)).unwrap();
        scene.ai.report_shot(wolf, Some(archer)).unwrap();
        assert!(scene.contact(archer, wolf, backing_distance) > 6.0);
        assert_eq!(scene.contact(wolf, archer, backing_distance), 0.0);
    }
}
