//! Tells a creature's team of the armed enemies that it sees standing, so that others can keep out of their reach.

use super::memory::Perception;
use super::situation::Situation;
use crate::creature::outbox::{Notice, Outbox};
use crate::creature::world::{BodyState, Role};

impl Perception {
    /// Reports each enemy in sight that has no speed. A creature that is wary also reports those that shoot and are standing
    /// just now, or have moved on. Nobody can keep out of the reach of a player, so those are left out.
    #[inline]
    pub(super) fn report_guns(&self, me: &Situation, outbox: &mut Outbox) {
        let is_wary: bool = !self.enemies.is_empty() && me.outlook().is_wary;
        for enemy in self.enemies.iter().filter(|enemy| is_wary || enemy.appraisal.top_speed == 0.0) {
            let body: &BodyState = &me.world.rows[enemy.memory.id.row()];
            let is_a_gun: bool =
                enemy.appraisal.top_speed == 0.0 || (body.role == Role::Creature && me.world.species(body).shoots());
            let stands: bool = !body.is_moving() && enemy.appraisal.power > 0.0 && !enemy.appraisal.is_marksman;
            if enemy.memory.visible && is_a_gun && me.world.is_news_of_a_gun(me.body.team, body.id, stands) {
                outbox.send(Notice::SawGun { enemy: body.id, harm: if stands { enemy.appraisal.power } else { 0.0 } });
            }
        }
    }
}
