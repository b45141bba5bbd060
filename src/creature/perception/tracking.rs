//! Tracking: the little that a creature works out about each contact on every tick.

use super::memory::{ContactRecord, Perception};
use super::parameters::PERCEPTION;
use super::situation::Situation;
use crate::base::plane::at_least;
use crate::creature::world::BodyState;
use glam::Vec2;

/// How a contact stands to the creature on this tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Measurement {
    /// The distance between the two centres.
    pub distance: f32,
    /// The part of `distance` that is height: how far one body is wholly above the other.
    pub height_gap: f32,
    /// The range that a shot needs. It is more than `distance` if the shot has to catch the contact up.
    pub shot_distance: f32,
    /// Whether the creature could shoot the contact from where it stands.
    pub in_range: bool,
    /// Whether the creature could shoot the contact after a short step.
    pub within_a_step: bool,
    /// Whether the contact has the creature as its target.
    pub is_hunting: bool,
}

impl Perception {
    /// Follows and measures every contact. Returns false if one is gone, which calls for an appraisal.
    #[inline]
    pub(super) fn track(&mut self, me: &Situation) -> bool {
        let mut pressure: f32 = 0.0;
        let mut has_marksman: bool = false;
        for enemy in &mut self.enemies {
            let Some(body) = me.world.get(enemy.memory.id) else { return false };
            enemy.follow(me, body);
            enemy.measure(me, body);
            if enemy.measurement.is_hunting {
                pressure += enemy.appraisal.power;
            }
            has_marksman |= enemy.appraisal.is_marksman;
        }
        self.pressure = pressure;
        self.marksman = if has_marksman { self.find_marksman(me) } else { None };
        self.others.is_empty() || self.track_others(me)
    }

    #[inline(never)]
    fn track_others(&mut self, me: &Situation) -> bool {
        for other in &mut self.others {
            let Some(body) = me.world.get(other.memory.id) else { return false };
            other.follow(me, body);
            other.measure(me, body);
        }
        true
    }
}

impl ContactRecord {
    /// Moves the memory along with a contact that is in sight or revealed.
    #[inline]
    pub(super) fn follow(&mut self, me: &Situation, body: &BodyState) {
        if self.memory.visible || self.memory.is_revealed(me.now()) {
            self.memory.at = body.at;
            self.memory.seen = me.now();
        } else if self.memory.at.distance(me.at) < PERCEPTION.at_last_seen + me.radius() {
            self.memory.missing = true;
        }
    }

    /// Works out the distance to a contact, and whether that is in range.
    #[inline(always)]
    pub(super) fn measure(&mut self, me: &Situation, body: &BodyState) {
        let Self { memory, appraisal, .. } = self;
        let offset: Vec2 = memory.at.xy - me.at.xy;
        let height_gap: f32 = if me.minds_heights { me.body.gap_to(body, memory.at) } else { 0.0 };
        let length = |offset: Vec2| (offset.length_squared() + height_gap * height_gap).sqrt();
        let distance: f32 = length(offset);
        let landing: f32 = length(offset + body.velocity * appraisal.shot_time) - appraisal.shot_carry;
        let shot_distance: f32 = at_least(landing, distance);
        self.measurement = Measurement {
            distance,
            height_gap,
            shot_distance,
            in_range: shot_distance <= appraisal.firing_range,
            within_a_step: shot_distance <= appraisal.firing_range + appraisal.step,
            is_hunting: body.public.target == Some(me.id()) && memory.seen + 1 >= me.now(),
        };
    }
}

#[cfg(test)]
mod tests {
    use crate::Body;
    use crate::creature::testing::Scene;

    #[test]
    fn distances_are_fresh_on_every_tick_between_looks() {
        let mut scene = Scene::new(r#""gun": (speed: 0, weapon: (damage: 1, cooldown: 9, range: 5)), "hare": ()"#);
        let gun = scene.add("gun", 0, [10.0, 10.0]);
        let hare = scene.add_actor("hare", 1, [20.0, 10.0]);
        for step in 0..30 {
            let distance = 10.0 - step as f32 / 4.0;
            scene.ai.set_body(hare, Body::at([10.0 + distance, 10.0])).unwrap();
            scene.tick();
            let measurement = scene.perception(gun).enemies[0].measurement;
            assert_eq!((measurement.distance, measurement.in_range), (distance, distance <= 5.7));
        }
    }
}
