//! An ability in the form that a tick reads. A weapon is compiled to an ability too.

use super::effects::{PendingEffects, worth_to_user};
use super::parameters::ABILITIES;
use super::region::Region;
use super::reports::Relation;
use super::status_table::{CompiledStatus, StatusTable};
use super::tags::{BodyTags, Tags};
use crate::base::{Location, Name, TickClock};
use crate::bestiary::{Ability, AbilityEffect, Aim, Side};
use glam::Vec2;
use std::sync::Arc;

/// A hash of an ability's name, which identifies the ability across reloads and changes of species.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AbilityKey(pub std::num::NonZeroU32);

impl AbilityKey {
    pub fn of(name: &str) -> Self {
        Self(crate::base::name_key(name))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct CompiledAbility {
    pub name: Name,
    pub key: AbilityKey,
    /// The ability's index among those of its species.
    pub number: u8,
    /// The ability's definition. A range of 0 has been widened to reach what the user touches.
    pub def: Ability,
    /// The least and the greatest gap between two bodies at which the ability is best used.
    pub best_range: (f32, f32),
    /// What one use does to one body, before any factor for the body's tags.
    pub effects: PendingEffects,
    /// What the effects other than damage are worth against one enemy, in health.
    pub hindrance: f32,
    /// The effects other than damage and healing that are worth anything on a body, in the order of the definition.
    pub worths: Vec<EffectWorth>,
    /// What the effects on the user itself are worth, in health.
    pub worth_to_user: f32,
    /// The seconds from one use to the next, reloads included.
    pub period: f32,
    /// Whether the species' `against` applies to the ability's damage.
    pub is_scaled: bool,
    /// The speed at which the ability carries its user to the target, if it does.
    pub dash: Option<f32>,
    pub kills_user: bool,
    /// Whether this is what the species mainly fights with.
    pub is_main: bool,
    is_the_weapon: bool,
    /// An ability that spawns is used only while the user's squad is smaller than this.
    pub squad_limit: Option<u32>,
    accepts_all: bool,
    only: Tags,
    except: Tags,
}

/// What one effect other than damage and healing is worth on a body that it reaches.
#[derive(Clone, Debug)]
pub(crate) struct EffectWorth {
    pub effect: AbilityEffect,
    /// The worth in health, on the side that the ability is for.
    pub health: f32,
    /// The status that the effect gives or takes away.
    pub status: Option<Arc<CompiledStatus>>,
}

impl CompiledAbility {
    /// An ability whose range is at most this is for melee.
    pub const MELEE: f32 = 1.0;

    pub fn new(
        name: &str,
        species_name: &str,
        number: u8,
        def: Ability,
        is_scaled: bool,
        statuses: &StatusTable,
        clock: TickClock,
    ) -> Self {
        let is_hostile: bool = def.target == Side::Enemy;
        let worths: Vec<EffectWorth> = def.effects.iter().map(|it| EffectWorth::of(it, is_hostile, statuses)).collect();
        let mut effects = PendingEffects::default();
        let mut dash: Option<f32> = None;
        let mut squad_limit: Option<u32> = None;
        for worth in &worths {
            match worth.effect {
                AbilityEffect::Damage(health) => effects.damage += health,
                AbilityEffect::Heal(health) => effects.healing += health,
                AbilityEffect::Stun(_)
                | AbilityEffect::Slow { .. }
                | AbilityEffect::Apply { .. }
                | AbilityEffect::Remove(_) => effects.statuses |= worth.status.as_ref().map_or(0, |status| status.bit),
                AbilityEffect::Custom { .. } => effects.is_custom = true,
                AbilityEffect::Dash { speed, .. } => dash = Some(speed),
                AbilityEffect::Spawn { up_to, .. } => squad_limit = squad_limit.max(Some(up_to)),
                AbilityEffect::Knockback(_)
                | AbilityEffect::Become(_)
                | AbilityEffect::Leave { .. }
                | AbilityEffect::Die => {}
            }
        }
        let kills_user: bool = def.effects.contains(&AbilityEffect::Die);
        let is_single_use: bool = kills_user || (def.charges == Some(1) && def.reload.is_none());
        Self {
            name: name.into(),
            key: AbilityKey::of(name),
            number,
            best_range: best_range(&def),
            effects,
            hindrance: if is_hostile { worths.iter().map(|worth| worth.health).sum() } else { 0.0 },
            worths: worths.into_iter().filter(|worth| worth.health > 0.0).collect(),
            worth_to_user: worth_to_user(&def.effects, species_name),
            period: if is_single_use { ABILITIES.single_use_period } else { period(&def).max(clock.rate.recip()) },
            is_scaled,
            dash,
            kills_user,
            is_main: false,
            is_the_weapon: name == Ability::WEAPON,
            squad_limit,
            accepts_all: def.only.is_empty() && def.except.is_empty(),
            only: Tags::of(def.only.iter().map(String::as_str)),
            except: Tags::of(def.except.iter().map(String::as_str)),
            def,
        }
    }

    /// Whether the ability's `only` and `except` let it affect a body with these tags.
    #[inline]
    pub fn accepts(&self, tags: BodyTags) -> bool {
        self.accepts_all || self.accepts_by_tags(tags)
    }

    #[inline(never)]
    fn accepts_by_tags(&self, tags: BodyTags) -> bool {
        (self.only.is_empty() || self.only.overlap(tags)) && !self.except.overlap(tags)
    }

    /// The relation between the user's team and the teams that the ability's area affects.
    pub fn relation(&self) -> Relation {
        if self.def.target == Side::Enemy { Relation::Enemy } else { Relation::Allied }
    }

    #[inline]
    pub fn is_harmful(&self) -> bool {
        self.def.target == Side::Enemy && self.effects.damage + self.hindrance > 0.0
    }

    /// Whether the ability affects a body whatever its tags, and never runs out for good.
    pub fn is_steady(&self) -> bool {
        self.accepts_all && (self.def.charges.is_none() || self.def.reload.is_some())
    }

    /// The ability's harm to one enemy, in health a second.
    pub fn power(&self) -> f32 {
        (self.effects.damage + self.hindrance) / self.period
    }

    /// Whether this is one of the species' `abilities`, and not its weapon, its sidearm or its `on_death`.
    #[inline]
    pub fn is_named(&self) -> bool {
        !self.name.starts_with('$')
    }

    /// Whether a creature fights with the ability of its own accord.
    pub fn is_a_weapon(&self) -> bool {
        self.is_the_weapon || (self.is_harmful() && self.def.weight > 0.0)
    }

    /// Whether the ability is sent along a line and hits what is there, so that it can miss.
    #[inline]
    pub fn is_a_bolt(&self) -> bool {
        let def: &Ability = &self.def;
        !def.lobbed && def.shape.is_none() && (def.projectile_speed.is_some() || def.is_aimed_by_hand())
    }

    /// The seconds over which the user estimates its target's velocity, or 0 if it knows the present velocity.
    pub fn glance(&self) -> f32 {
        match self.def.aim {
            Aim::LeadAverage => 1.0,
            Aim::Lead if self.def.lag > 0.0 => 0.1,
            Aim::Lead | Aim::Direct => 0.0,
        }
    }

    /// The ground that the ability's shape covers, for a user of this radius who points it along a direction.
    #[inline]
    pub fn region(&self, from: Location, radius: f32, direction: Vec2) -> Option<Region> {
        Some(Region::new(self.def.shape?, from, direction, radius + self.def.range))
    }

    /// Seconds from the start of a use until it takes effect at a distance.
    pub fn delay(&self, distance: f32) -> f32 {
        self.def.windup + self.def.projectile_speed.or(self.dash).map_or(0.0, |speed| distance / speed)
    }
}

impl EffectWorth {
    fn of(effect: &AbilityEffect, is_hostile: bool, statuses: &StatusTable) -> Self {
        let status: Option<Arc<CompiledStatus>> = effect.status().and_then(|name| statuses.find(name)).cloned();
        let health: f32 = match (effect, &status) {
            (AbilityEffect::Apply { seconds, .. }, Some(status)) => status.worth(*seconds, is_hostile),
            (AbilityEffect::Remove(_), Some(status)) => status.worth(None, !is_hostile),
            (AbilityEffect::Custom { help, .. }, _) if !is_hostile => *help,
            _ if !is_hostile => 0.0,
            (AbilityEffect::Custom { harm, .. }, _) => *harm,
            (AbilityEffect::Stun(seconds), _) => ABILITIES.stun_worth * seconds,
            (AbilityEffect::Slow { speed, seconds }, _) => ABILITIES.root_worth * (1.0 - speed) * seconds,
            (AbilityEffect::Knockback(distance), _) => ABILITIES.knockback_worth * distance,
            _ => 0.0,
        };
        Self { effect: effect.clone(), health, status }
    }
}

/// The mean seconds from one use of an ability to the next, with each reload shared out among the charges.
fn period(ability: &Ability) -> f32 {
    let pause = |(reload, charges): (f32, u32)| (reload - ability.cooldown).max(0.0) / charges as f32;
    ability.cooldown.max(ability.windup) + ability.reload.zip(ability.charges).map_or(0.0, pause)
}

/// An ability's `best_range` or the default for it, kept a little inside its `min_range` and its `range`.
fn best_range(&Ability { range, min_range, best_range, .. }: &Ability) -> (f32, f32) {
    let margin: f32 = ABILITIES.range_margin.min((range - min_range) / 2.0);
    let inner: f32 = if min_range > 0.0 { min_range + margin } else { 0.0 };
    let outer: f32 = range - margin;
    let usual_near: f32 = if range > CompiledAbility::MELEE { ABILITIES.best_range_from * outer } else { 0.0 };
    let (near, far) = best_range.unwrap_or((usual_near, outer));
    (near.max(inner).min(outer), far.max(inner).min(outer))
}
