//! Appraisal: sizing up a contact. The result is kept until the next look or event.

use super::abilities::AbilitySet;
use super::contact::Contact;
use super::marksman::is_marksman;
use super::memory::{ContactKind, ContactRecord, Memory, Perception};
use super::situation::Situation;
use super::threat::{power_of, range_of, threat_of};
use crate::base::plane::square_extent;
use crate::bestiary::Side;
use crate::creature::world::{BodyState, CompiledAbility, CompiledSpecies, ShotDelay};
use crate::creature::{hysteresis, tactics};
use glam::Vec2;

/// What a contact could do to the creature, and the creature to it. Distances run from centre to centre.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Appraisal {
    /// The top speed of the contact's species.
    pub top_speed: f32,
    /// How far from its centre the contact harms enemies as it dies, or 0.
    pub blast: f32,
    /// The distance at which the two bodies touch.
    pub touch: f32,
    /// The number of the weapon or ability that the creature would fight the contact with.
    pub weapon: Option<u8>,
    /// The distance at which `weapon` reaches the contact.
    pub range: f32,
    /// The same as `range` if the creature has a shot at the contact, and otherwise far below 0.
    pub firing_range: f32,
    /// How many cells the creature would go out of its way to shoot this contact.
    pub step: f32,
    /// The seconds that the creature allows for a shot to land, and the cells past its range that the shot then carries.
    pub shot_time: f32,
    pub shot_carry: f32,
    /// An enemy's harm a second to the creature.
    pub power: f32,
    /// The distance from which the contact can harm the creature, or 0 if it can do none.
    pub reach: f32,
    /// The same as `power` for an enemy that can bring it to bear, and otherwise 0.
    pub threat: f32,
    pub opening: Option<Opening>,
    /// Whether the creature's stance and leash, and the ground, let it go after this enemy.
    pub can_be_chased: bool,
    /// Whether the creature has found no way to get at the contact, or that flies too high for it.
    pub is_out_of_reach: bool,
    /// Whether the contact shoots, and aims by hand.
    pub is_marksman: bool,
}

/// The ability that would do most to a contact, wherever the creature has to stand for that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opening {
    /// The ability's number.
    pub ability: u8,
    /// What the use is worth in health, times the ability's weight.
    pub worth: f32,
}

/// Appraises one creature's enemies, or else its friends and items, from what is the same for all of them.
pub(crate) struct Appraiser<'a> {
    me: &'a Situation<'a>,
    /// The abilities that the creature would use by itself, now or soon, on the contacts that are being appraised.
    usable: AbilitySet,
    /// How many cells the creature would go out of its way for an easier target.
    step: f32,
}

impl Perception {
    /// Follows, appraises and measures every contact, and works out the leash and the overview of the fight from them.
    pub(super) fn appraise(&mut self, me: &Situation) {
        let appraiser = Appraiser::new(me, Side::Enemy);
        self.pressure = 0.0;
        for enemy in &mut self.enemies {
            appraiser.appraise(enemy);
            if enemy.measurement.is_hunting {
                self.pressure += enemy.appraisal.power;
            }
        }
        if !self.others.is_empty() {
            let appraiser = Appraiser::new(me, Side::Friend);
            for other in &mut self.others {
                appraiser.appraise(other);
            }
        }
        self.marksman = self.find_marksman(me);
        self.leash.update(me, &self.enemies, !self.others.is_empty());
        self.leash.judge_chases(me, &mut self.enemies);
        self.overview.update(me, &self.enemies);
    }
}

impl<'a> Appraiser<'a> {
    #[inline]
    pub fn new(me: &'a Situation<'a>, side: Side) -> Self {
        Self { me, usable: me.usable_abilities(side), step: tactics::step_for_a_target(me) }
    }

    /// Brings the whole record of a contact up to date. The contact must be in the world.
    pub fn appraise(&self, record: &mut ContactRecord) {
        let me: &Situation = self.me;
        let body: &BodyState = &me.world.rows[record.memory.id.row()];
        record.follow(me, body);
        record.appraisal = if body.is_body() { self.size_up_body(record, body) } else { self.size_up_item() };
        record.measure(me, body);
        if !self.usable.is_empty() {
            record.appraisal.opening = me.best_opening(self.usable, &Contact::new(record, me.world));
        }
    }

    fn size_up_item(&self) -> Appraisal {
        Appraisal { touch: self.me.radius(), firing_range: NO_SHOT, ..Appraisal::default() }
    }

    #[inline]
    fn size_up_body(&self, record: &ContactRecord, body: &BodyState) -> Appraisal {
        let me: &Situation = self.me;
        let memory: &Memory = &record.memory;
        let species: &CompiledSpecies = me.world.species(body);
        let mut radius: f32 = species.def.radius;
        if me.is_solid_building(body, memory.at) {
            radius = square_extent(radius, (memory.at.xy - me.at.xy).normalize_or(Vec2::X));
        }
        let touch: f32 = me.radius() + radius;
        let weapon: Option<&CompiledAbility> = me.weapon_against(body);
        let range: f32 = touch + weapon.map_or(0.0, |weapon| weapon.def.range);
        let has_a_shot: bool = weapon.is_some() && memory.visible && !record.is_line_blocked;
        let slack: f32 = hysteresis::slack(me.top.target == Some(memory.id));
        let delay: Option<ShotDelay> = me.species.shot_delay;
        let is_enemy: bool = memory.kind == ContactKind::Enemy;
        let power: f32 = if is_enemy { power_of(me, body, species) } else { 0.0 };
        Appraisal {
            top_speed: species.def.speed,
            blast: species.blast,
            touch,
            weapon: weapon.map(|weapon| weapon.number),
            range,
            firing_range: if has_a_shot { range } else { NO_SHOT },
            step: if self.step > 0.0 { self.step + slack } else { 0.0 },
            shot_time: delay.map_or(0.0, |it| it.windup + (range + it.carry) * it.seconds_per_cell),
            shot_carry: delay.map_or(0.0, |it| it.carry),
            power,
            reach: if power > 0.0 { range_of(me, body, species) + touch } else { 0.0 },
            threat: threat_of(me, body, species, memory.at, power),
            opening: None,
            can_be_chased: false,
            is_out_of_reach: memory.shunned_until == Memory::OUT_OF_REACH || me.is_aloft(body, range - touch),
            is_marksman: is_marksman(body, species),
        }
    }
}

/// The `firing_range` of a contact that the creature cannot shoot from any distance.
const NO_SHOT: f32 = -1e9;
