//! What a creature tells its friends and the game about the enemies that it knows, and what it takes from its friends.

use super::memory::{ContactKind, ContactRecord, Memory, Perception};
use super::situation::Situation;
use crate::base::Id;
use crate::creature::outbox::{Notice, Outbox};
use crate::creature::world::{Alarm, Relation};

impl Perception {
    /// Learns of the enemy in the latest alarm that a friend nearby is raising.
    pub(super) fn take_alerts(&mut self, me: &Situation) {
        // This is well inside the range at which the creature gives up. Otherwise the members of a pack would talk each
        // other into a chase that all had dropped.
        let worth_going: f32 = me.species.def.sight.midpoint(me.species.give_up);
        let mut latest: Option<Alarm> = None;
        for team in me.world.teams(me.body.team, Relation::Allied).filter(|team| team.is_alarmed) {
            me.look_over(&team.members, me.species.def.alert_range, |_, row| {
                if let Some(alarm) = &me.world.rows[*row as usize].public.alarm
                    && *row as usize != me.id().row()
                    && latest.is_none_or(|latest| alarm.seen >= latest.seen)
                    && alarm.at.distance(me.at) < worth_going
                {
                    latest = Some(*alarm);
                }
                true
            });
        }
        if let Some(Alarm { enemy, at, seen }) = latest
            && me.world.clock.since(seen) < me.species.def.memory
            && let Some(body) = me.world.get(enemy).filter(|body| me.is_enemy(body))
        {
            self.learn(me, Memory { at, visible: false, ..Memory::of(body, ContactKind::Enemy, seen) });
        }
    }

    /// The tick from which the creature raises the alarm, if it knows of an enemy.
    pub(super) fn alarm_tick(&self, me: &Situation) -> Option<u32> {
        let delay: u32 = me.world.clock.ticks(me.species.def.alert_delay);
        (!self.enemies.is_empty()).then_some(self.alerted.saturating_add(delay))
    }

    /// What the creature tells its friends: of an enemy in sight, or else of the one that it saw last.
    pub(in crate::creature) fn alarm(&self, me: &Situation) -> Option<Alarm> {
        self.alarm_tick(me).filter(|tick| me.now() >= *tick)?;
        let latest = || self.enemies.iter().max_by_key(|enemy| enemy.memory.seen);
        let memory: &Memory = &self.enemy_in_sight().or_else(latest)?.memory;
        Some(Alarm { enemy: memory.id, at: memory.at, seen: memory.seen })
    }

    /// Tells the game when the creature spots an enemy after seeing none, and when it loses sight of the last.
    pub(super) fn announce_sighting(&mut self, me: &Situation, outbox: &mut Outbox) {
        let in_sight: Option<Id> = self.enemy_in_sight().map(|enemy| enemy.memory.id);
        let is_still_an_enemy = |id: Id| me.world.get(id).is_some_and(|body| me.is_enemy(body));
        match (self.watched, in_sight) {
            (None, Some(spotted)) => outbox.send(Notice::Spotted(spotted)),
            (Some(lost), None) if is_still_an_enemy(lost) => outbox.send(Notice::LostSight(lost)),
            _ => {}
        }
        self.watched = in_sight;
    }

    fn enemy_in_sight(&self) -> Option<&ContactRecord> {
        self.enemies.iter().find(|enemy| enemy.memory.visible)
    }
}
