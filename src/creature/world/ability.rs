//! An ability in the form that a tick reads. A weapon is compiled to an ability too.

use super::effects::PendingEffects;
use super::parameters::ABILITIES;
use super::reports::Relation;
use super::tags::Tags;
use crate::base::{Name, TickClock};
use crate::bestiary::{Ability, AbilityEffect, Side};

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
    /// The seconds from one use to the next, reloads included.
    pub period: f32,
    /// Whether the species' `against` applies to the ability's damage.
    pub is_scaled: bool,
    /// The speed at which the ability carries its user to the target, if it does.
    pub dash: Option<f32>,
    pub kills_user: bool,
    is_the_weapon: bool,
    /// An ability that spawns is used only while the user's squad is smaller than this.
    pub squad_limit: Option<u32>,
    accepts_all: bool,
    only: Tags,
    except: Tags,
}

impl CompiledAbility {
    /// The names that a species' `weapon`, `sidearm` and `on_death` have as abilities. No name in a file starts so.
    pub const WEAPON: &str = "$weapon";
    pub const SIDEARM: &str = "$sidearm";
    pub const ON_DEATH: &str = "$on_death";
    /// An ability whose range is at most this is for melee.
    pub const MELEE: f32 = 1.0;

    pub fn new(name: &str, number: u8, def: Ability, is_scaled: bool, clock: TickClock) -> Self {
        let mut effects = PendingEffects::default();
        let mut dash: Option<f32> = None;
        let mut squad_limit: Option<u32> = None;
        for effect in &def.effects {
            match *effect {
                AbilityEffect::Damage(health) => effects.damage += health,
                AbilityEffect::Heal(health) => effects.healing += health,
                AbilityEffect::Stun(_) => effects.stuns = true,
                AbilityEffect::Slow { .. } => effects.slows = true,
                AbilityEffect::Custom { .. } => effects.is_custom = true,
                AbilityEffect::Dash { speed } => dash = Some(speed),
                AbilityEffect::Spawn { up_to, .. } => squad_limit = squad_limit.max(Some(up_to)),
                AbilityEffect::Knockback(_) | AbilityEffect::Die => {}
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
            hindrance: def.effects.iter().map(hindrance_of).sum(),
            period: if is_single_use { ABILITIES.single_use_period } else { period(&def).max(clock.rate.recip()) },
            is_scaled,
            dash,
            kills_user,
            is_the_weapon: name == Self::WEAPON,
            squad_limit,
            accepts_all: def.only.is_empty() && def.except.is_empty(),
            only: Tags::of(def.only.iter().map(String::as_str)),
            except: Tags::of(def.except.iter().map(String::as_str)),
            def,
        }
    }

    #[inline]
    pub fn is_melee(&self) -> bool {
        self.def.range <= Self::MELEE
    }

    /// Whether the ability's `only` and `except` let it affect a species with these tags.
    #[inline]
    pub fn accepts(&self, tags: &Tags) -> bool {
        self.accepts_all || self.accepts_by_tags(tags)
    }

    #[inline(never)]
    fn accepts_by_tags(&self, tags: &Tags) -> bool {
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

    /// Seconds from the start of a use until it takes effect at a distance.
    pub fn delay(&self, distance: f32) -> f32 {
        self.def.windup + self.def.projectile_speed.or(self.dash).map_or(0.0, |speed| distance / speed)
    }
}

/// What an effect other than damage is worth against an enemy, in health.
pub(super) fn hindrance_of(effect: &AbilityEffect) -> f32 {
    match *effect {
        AbilityEffect::Stun(seconds) => ABILITIES.stun_worth * seconds,
        AbilityEffect::Slow { speed, seconds } => ABILITIES.root_worth * (1.0 - speed) * seconds,
        AbilityEffect::Knockback(distance) => ABILITIES.knockback_worth * distance,
        AbilityEffect::Custom { harm, .. } => harm,
        _ => 0.0,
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
