//! `Judgement`: attack the worst threat first, skip what cannot be tracked, keep out of the blast of what explodes, and give
//! up a hopeless chase.
//!
//! A species with this tactic also allows for the time that its shots take, through `CompiledSpecies::shot_delay`.

use super::parameters::{FOOTWORK, TARGETING};
use crate::base::plane::at_least;
use crate::bestiary::Tactic;
use crate::creature::decision::Score;
use crate::creature::perception::{Contact, Situation};
use glam::Vec2;

#[inline]
pub(super) fn weigh_target(me: &Situation, enemy: &Contact, score: &mut Score) {
    if enemy.power() == 0.0 {
        score.times("harmless", TARGETING.harmless);
    }
    if TARGETING.alike * enemy.threat() < me.known.overview.worst_threat {
        score.times("a worse threat", priority(me, enemy));
    }
    if !can_track(me, enemy) {
        score.times("too quick to track", TARGETING.untrackable);
    }
    if enemy.body().statuses.has_any {
        super::statuses::weigh_target(me, enemy, score);
    }
}

/// The factor on an enemy that is far less of a threat than another, which is in the fight and can be got at.
#[inline(never)]
fn priority(me: &Situation, enemy: &Contact) -> f32 {
    let is_pressing = |other: &&Contact| other.is_engaged() && (other.is_in_range() || other.can_be_chased());
    let worst: f32 = me.enemies().iter().filter(is_pressing).map(Contact::threat).fold(0.0, f32::max);
    let own: f32 = TARGETING.alike * enemy.threat();
    if own >= worst { 1.0 } else { at_least(own / worst, TARGETING.least_priority) }
}

/// Whether the creature can swing round as fast as an enemy goes by.
#[inline]
fn can_track(me: &Situation, enemy: &Contact) -> bool {
    let sweep: f32 = (enemy.location().xy - me.at.xy).perp_dot(enemy.velocity().into()).abs();
    sweep <= me.species.def.retarget_speed.to_radians() * enemy.distance() * enemy.distance()
        || enemy.distance() <= me.species.def.snap_range
}

/// The least gap from which the creature can kill an enemy that explodes as it dies, and be outside the blast. It is `None`
/// if the enemy does not explode, or the creature's weapon does not outrange the blast.
#[inline]
pub(super) fn gap_outside_the_blast(me: &Situation, enemy: &Contact) -> Option<f32> {
    let blast: f32 = enemy.record.appraisal.blast;
    if blast == 0.0 || !me.species.uses(Tactic::Judgement) {
        return None;
    }
    let distance: f32 = blast + me.radius() + FOOTWORK.outside_the_blast;
    (distance < enemy.range()).then(|| distance - enemy.touching_distance())
}

/// Whether the creature's shots would soon set off an enemy whose blast it stands in, and that it can back away from.
#[inline]
pub(crate) fn would_set_off(me: &Situation, enemy: &Contact) -> bool {
    /// The creature allows for this many shots, its own and its friends'.
    const SHOTS: f32 = 4.0;
    let damage = || me.species.main_weapon().map_or(0.0, |weapon| weapon.effects.damage);
    gap_outside_the_blast(me, enemy).is_some()
        && enemy.distance() < enemy.record.appraisal.blast + me.radius()
        && enemy.body().health - enemy.body().incoming <= SHOTS * damage()
        && enemy.top_speed() == 0.0
        && me.may_roam()
}

/// Notices a chase that gains no ground.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chase {
    /// The ticks for which the creature has run since the gap last changed.
    pub ticks: u32,
    /// The least and the greatest gap in that time.
    pub nearest: f32,
    pub farthest: f32,
}

impl Chase {
    /// Counts one tick of a straight run at an enemy, and returns whether to give up. An enemy that pulls away is left
    /// to `give_up`, and one that lets the creature catch up keeps its interest.
    #[inline]
    pub fn is_hopeless(&mut self, me: &Situation, enemy: &Contact) -> bool {
        let is_chasing: bool = me.now() >= me.body.ready_at
            && !enemy.is_in_range()
            && me.species.uses(Tactic::Judgement)
            && me.waiting_distance(enemy).is_none();
        if !is_chasing {
            self.ticks = 0;
        }
        is_chasing && enemy.is_visible() && self.count_tick(me, enemy)
    }

    fn count_tick(&mut self, me: &Situation, enemy: &Contact) -> bool {
        let gap: f32 = enemy.distance();
        let is_faster: bool = enemy.top_speed() >= me.speed;
        let enough: f32 = if is_faster { TARGETING.ground_gained_on_the_faster } else { TARGETING.ground_gained };
        self.nearest = self.nearest.min(gap);
        self.farthest = self.farthest.max(gap);
        if self.ticks == 0 || self.farthest - self.nearest > enough {
            *self = Self { ticks: 0, nearest: gap, farthest: gap };
        }
        let toward: Vec2 = (enemy.location().xy - me.at.xy).normalize_or_zero();
        let running: f32 = TARGETING.running * me.speed;
        let has_begun: bool = self.ticks > 0 || enemy.receding_speed(me.at.xy) > running;
        self.ticks += u32::from(has_begun && me.body.velocity.dot(toward) > running);
        self.ticks >= me.world.clock.ticks(me.species.def.character.chase_time).max(1)
    }
}

#[cfg(test)]
mod tests {
    use crate::creature::testing::Scene;
    use crate::{Body, Cell, Grid};

    /// The seconds for which a dog runs after a hare that keeps four cells ahead, up to 10.
    fn chase_time(dog: &str) -> f32 {
        let dog = format!(r#""dog": (wander: 0, weapon: (damage: 1, cooldown: 1, range: 0.3), {dog})"#);
        let mut scene = Scene::new(&format!(r#"{dog}, "hare": ()"#));
        scene.grid = Grid::new(100, 40, |_, _| Cell::Ground).unwrap();
        let dog = scene.add("dog", 0, [5.0, 20.0]);
        scene.ai.order(&[dog], "[Stance(Aggressive), Wait(60)]".parse().unwrap()).unwrap();
        let hare = scene.add_actor("hare", 1, [9.0, 20.0]);
        let ticks = (0..300).take_while(|_| {
            scene.play(1);
            scene.ai.set_body(hare, Body::at([scene.position(dog).x + 4.0, 20.0])).unwrap();
            scene.ai.goal(dog) == Ok("attack")
        });
        (ticks.count() as f32 / 30.0).round()
    }

    #[test]
    fn a_chase_that_gains_no_ground_lasts_as_long_as_the_character_says() {
        assert_eq!(["", "character: (chase_time: 7)"].map(chase_time), [3.0, 7.0]);
    }

    #[test]
    fn no_other_tactic_brings_judgement_with_it() {
        assert_eq!(["tactics: [Dodge, FocusFire]", "tactics: [Judgement]"].map(chase_time), [10.0, 3.0]);
    }
}
