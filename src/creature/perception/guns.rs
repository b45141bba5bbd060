//! Tells a creature's team of the armed enemies that it sees standing, so that others can keep out of their reach.

use super::memory::Perception;
use super::situation::Situation;
use crate::creature::outbox::{Notice, Outbox};
use crate::creature::world::{BodyState, Role};

impl Perception {
    /// Reports each enemy in sight that has no speed. A creature that is wary also reports those that shoot and are standing
    /// on two looks in a row, or have moved on. Nobody can keep out of the reach of a player, so those are left out.
    #[inline]
    pub(super) fn report_guns(&self, me: &Situation, outbox: &mut Outbox) {
        let is_wary: bool = !self.enemies.is_empty() && me.outlook().is_wary;
        for enemy in self.enemies.iter().filter(|enemy| is_wary || enemy.appraisal.top_speed == 0.0) {
            let body: &BodyState = &me.world.rows[enemy.memory.id.row()];
            let is_a_gun: bool =
                enemy.appraisal.top_speed == 0.0 || (body.role == Role::Creature && me.world.species(body).shoots());
            let stands: bool = !body.is_moving() && enemy.appraisal.power > 0.0 && !enemy.appraisal.is_marksman;
            // One look cannot tell a post from a pause, or from a body that has only just come into the world.
            let may_be_a_pause: bool =
                stands && enemy.appraisal.top_speed > 0.0 && enemy.memory.still_since == me.now();
            let is_plain_to_see: bool = enemy.memory.visible && !may_be_a_pause;
            if is_plain_to_see && is_a_gun && me.world.is_news_of_a_gun(me.body.team, body.id, stands) {
                outbox.send(Notice::SawGun { enemy: body.id, harm: if stands { enemy.appraisal.power } else { 0.0 } });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::creature::testing::Scene;
    use crate::{Order, Team};

    /// On how many of its first 30 ticks the team of a hare takes an archer for a gun.
    fn ticks_as_a_gun(order: Order) -> usize {
        let mut scene = Scene::new(r#""hare": (speed: 0), "archer": (weapon: (damage: 1, cooldown: 1, range: 3))"#);
        scene.add("hare", 0, [20.0, 20.0]);
        let archer = scene.add("archer", 1, [28.0, 16.0]);
        scene.ai.order(&[archer], order).unwrap();
        let is_a_gun = |_: &u32| {
            scene.play(1);
            scene.ai.world.dangers_to(Team::new(0)).is_some()
        };
        (0..30).filter(is_a_gun).count()
    }

    #[test]
    fn a_shooter_that_is_about_to_set_off_is_no_gun_and_one_that_stays_is() {
        assert_eq!(ticks_as_a_gun(Order::move_to([28.0, 30.0])), 0);
        assert!(ticks_as_a_gun(Order::hold()) >= 24);
    }
}
