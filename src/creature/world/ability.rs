//! An ability in the form that a tick reads. A weapon is one too.

use super::reports::Relation;
use super::tags::Tags;
use crate::base::{Name, TickClock};
use crate::bestiary::{Ability, AbilityEffect, Side};

/// Names an ability across reloads and changes of species.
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
    /// Its position among those of its species.
    pub number: u8,
    /// As it was defined, but a named one reaches at least what the user touches.
    pub def: Ability,
    /// Edge to edge, and within range: the nearest and farthest that it is best used from.
    pub best: (f32, f32),
    /// In health, of one use on one body: the damage, and what the other effects are worth against an enemy.
    pub damage: f32,
    pub hindrance: f32,
    /// The seconds from one use to the next, reloads included.
    pub period: f32,
    /// The species' `against` applies to its damage.
    pub is_scaled: bool,
    /// The speed at which it carries its user to the target.
    pub dash: Option<f32>,
    pub kills_user: bool,
    /// It spawns only while the user's squad is smaller than this.
    pub squad_limit: Option<u32>,
    only: Tags,
    except: Tags,
}

impl CompiledAbility {
    /// What a species' other fields are called as abilities. No name in a file starts so.
    pub const WEAPON: &str = "$weapon";
    pub const SIDEARM: &str = "$sidearm";
    pub const ON_DEATH: &str = "$on_death";
    /// One that reaches no further than this is for melee.
    pub const MELEE: f32 = 1.0;

    pub fn new(name: &str, number: u8, def: Ability, is_scaled: bool, clock: TickClock) -> Self {
        /// What can be used only once is reckoned as if it came this often, in seconds.
        const ONCE: f32 = 2.0;
        let (mut damage, mut hindrance, mut dash, mut squad_limit) = (0.0, 0.0, None, None);
        for effect in &def.effects {
            hindrance += hindrance_of(effect);
            match *effect {
                AbilityEffect::Damage(health) => damage += health,
                AbilityEffect::Dash { speed } => dash = Some(speed),
                AbilityEffect::Spawn { up_to, .. } => squad_limit = squad_limit.max(Some(up_to)),
                _ => {}
            }
        }
        let kills_user = def.effects.contains(&AbilityEffect::Die);
        let pause =
            def.reload.zip(def.charges).map_or(0.0, |(it, charges)| (it - def.cooldown).max(0.0) / charges as f32);
        let is_once = kills_user || (def.charges == Some(1) && def.reload.is_none());
        Self {
            name: name.into(),
            key: AbilityKey::of(name),
            number,
            best: best_range(&def),
            damage,
            hindrance,
            period: if is_once { ONCE } else { (def.cooldown.max(def.windup) + pause).max(clock.rate.recip()) },
            is_scaled,
            dash,
            kills_user,
            squad_limit,
            only: Tags::of(def.only.iter().map(String::as_str)),
            except: Tags::of(def.except.iter().map(String::as_str)),
            def,
        }
    }

    pub fn is_melee(&self) -> bool {
        self.def.range <= Self::MELEE
    }

    /// Whether its filters let it affect a species with these tags.
    #[inline]
    pub fn accepts(&self, tags: &Tags) -> bool {
        (self.only.is_empty() || self.only.meet(tags)) && !self.except.meet(tags)
    }

    /// How those whom its area reaches stand to the user.
    pub fn relation(&self) -> Relation {
        if self.def.target == Side::Enemy { Relation::Enemy } else { Relation::Allied }
    }

    pub fn is_harmful(&self) -> bool {
        self.def.target == Side::Enemy && self.damage + self.hindrance > 0.0
    }

    /// Whether it is one of the species' `abilities`.
    #[inline]
    pub fn is_named(&self) -> bool {
        !self.name.starts_with('$')
    }

    /// Whether the creature fights with it.
    pub fn is_a_weapon(&self) -> bool {
        &*self.name == Self::WEAPON || (self.is_harmful() && self.def.weight > 0.0)
    }

    /// Seconds from the start of a use until it takes effect at a distance.
    pub fn delay(&self, distance: f32) -> f32 {
        self.def.windup + self.def.projectile_speed.or(self.dash).map_or(0.0, |speed| distance / speed)
    }
}

/// What an effect other than damage is worth against an enemy, in health.
pub(super) fn hindrance_of(effect: &AbilityEffect) -> f32 {
    /// For a second of each, and for a cell of knock-back.
    const STUNNED: f32 = 10.0;
    const ROOTED: f32 = 4.0;
    const THROWN: f32 = 3.0;
    match *effect {
        AbilityEffect::Stun(seconds) => STUNNED * seconds,
        AbilityEffect::Slow { speed, seconds } => ROOTED * (1.0 - speed) * seconds,
        AbilityEffect::Knockback(distance) => THROWN * distance,
        AbilityEffect::Custom { harm, .. } => harm,
        _ => 0.0,
    }
}

fn best_range(&Ability { range, min_range, best_range, .. }: &Ability) -> (f32, f32) {
    /// Standing this far inside its range, a creature does not lose a shot to a nudge.
    const INSIDE: f32 = 0.11;
    const BEST_FROM: f32 = 0.75;
    let inside = INSIDE.min((range - min_range) / 2.0);
    let (inner, outer) = (if min_range > 0.0 { min_range + inside } else { 0.0 }, range - inside);
    let usual = (if range > CompiledAbility::MELEE { BEST_FROM * outer } else { 0.0 }, outer);
    let (near, far) = best_range.unwrap_or(usual);
    (near.max(inner).min(outer), far.max(inner).min(outer))
}
