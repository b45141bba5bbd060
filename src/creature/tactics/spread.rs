//! `Spread`: meet a charge in line with the pack, and fan out into an arc. Against a lone shooter, see `flanking`.

use super::parameters::FOOTWORK;
use crate::bestiary::Tactic;
use crate::creature::perception::{Contact, Situation};
use crate::creature::world::CompiledAbility;

/// The least and the greatest gap to a charging enemy at which the creature is in line with its pack. `None` if there is
/// no line to hold.
#[inline]
pub(super) fn gap_in_line(me: &Situation, weapon: &CompiledAbility, enemy: &Contact) -> Option<(f32, f32)> {
    let pack = me.known.overview.pack.filter(|_| !enemy.is_in_range() && me.species.uses(Tactic::Spread))?;
    let is_charging: bool = enemy.body().velocity.dot(me.at.xy - enemy.location().xy) > 0.0;
    let line: f32 = pack.centre.distance(enemy.location().xy) - enemy.touching_distance() - FOOTWORK.in_line;
    (is_charging && line > weapon.def.range + FOOTWORK.line_breaks).then_some((line, line + 2.0 * FOOTWORK.in_line))
}

/// The room that a shooter leaves to its teammates, and the cost of a cell less.
#[inline]
pub(super) fn spacing(me: &Situation) -> Option<(f32, f32)> {
    me.species.uses(Tactic::Spread).then_some((FOOTWORK.shooter_room, FOOTWORK.shooter_crowding_cost))
}

#[cfg(test)]
mod tests {
    use crate::Body;
    use crate::creature::testing::Scene;

    #[test]
    fn one_who_is_ahead_of_its_pack_falls_back_into_line_before_a_charge() {
        let mut scene = Scene::new(r#""archer": (sight: 20, weapon: (damage: 1, cooldown: 1, range: 5))"#);
        let [foremost, ..] = [[13.0, 20.0], [10.0, 19.0], [10.0, 21.0]].map(|at| scene.add("archer", 0, at));
        let enemy = scene.add_actor("archer", 1, [25.0, 20.0]);
        let mut nearest = |velocity: f32| {
            scene.ai.set_body(enemy, Body::at([25.0, 20.0]).moving([velocity, 0.0])).unwrap();
            scene.run(8);
            scene.contact(foremost, enemy, |me, enemy| me.fighting_distance(enemy).unwrap().0)
        };
        assert!(nearest(-4.0) > 14.0 && nearest(0.0) < 5.0);
    }
}
