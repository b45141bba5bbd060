//! What a creature can do to others and to itself.

use super::faults::{Faults, MAX_HEALTH, MAX_TAGS};
use super::weapon::{Aim, Weapon};
use crate::script::Condition;
use serde::{Deserialize, Serialize};

/// In seconds, of any time in an ability.
const LONGEST: f32 = 3600.0;

/// Something that a creature does by itself whenever that would have an effect, or when it is ordered to. Start from
/// [`new`](Self::new). Ranges run from the edge of one body to the edge of the other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ability {
    /// Whom it is used on.
    pub target: Side,
    /// They apply in order: 1 to 16.
    pub effects: Vec<AbilityEffect>,
    /// From one use to the next, windup included: 0 to 3,600.
    pub cooldown: f32,
    /// 0 to 1,000.
    pub range: f32,
    /// 0 to `range`.
    pub min_range: f32,
    /// As for a [weapon](Weapon::best_range).
    pub best_range: Option<(f32, f32)>,
    /// It also reaches those of the target's side within this radius of the target: 0 to 100.
    pub area: Option<f32>,
    /// The area stays for this long, and takes effect again once a second: 0 to 3,600.
    pub lasts: Option<f32>,
    /// How long the user stands still first: 0 to 3,600.
    pub windup: f32,
    /// The uses that it holds: 1 to 1,000,000. Without a number, it never runs out.
    pub charges: Option<u32>,
    /// From its last use until it has all of them back: 0 to 3,600. Without a time, it never does.
    pub reload: Option<f32>,
    /// Cells a second: 0.1 to 10,000. Without one, it takes effect at once.
    pub projectile_speed: Option<f32>,
    /// The projectile flies over walls and bodies, and needs no clear line.
    pub lobbed: bool,
    /// How it allows for the target's motion.
    pub aim: Aim,
    /// As for a [weapon](Weapon::lag).
    pub lag: f32,
    /// As for a [weapon](Weapon::scatter).
    pub scatter: f32,
    /// The creature uses it by itself only while this holds, for a group of that creature alone.
    pub when: Option<Condition>,
    /// If there are any, it affects only those with one of these tags.
    pub only: Vec<String>,
    /// It affects none with one of these tags.
    pub except: Vec<String>,
    /// Multiplies its score: 0 to 10. At 0 it is used only by order.
    pub weight: f32,
}

/// Whom an [`Ability`] is used on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Side {
    /// An enemy.
    Enemy,
    /// Another member of its own or an allied team.
    Friend,
    /// The user.
    Own,
}

/// What an [`Ability`] does. Creatures reckon with it, and the game applies it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum AbilityEffect {
    /// Takes this much health from those reached: 0 to 10⁹.
    Damage(f32),
    /// Gives this much back: 0 to 10⁹.
    Heal(f32),
    /// They do nothing for this many seconds: 0 to 3,600.
    Stun(f32),
    /// They go more slowly for a while.
    #[non_exhaustive]
    Slow {
        /// The factor on their speed: 0 to 1.
        speed: f32,
        /// 0 to 3,600.
        seconds: f32,
    },
    /// Throws them back by this distance: 0 to 100.
    Knockback(f32),
    /// Carries the user up to the target, never through a wall. Later effects wait until it is there.
    #[non_exhaustive]
    Dash {
        /// Cells a second: 0.1 to 100.
        speed: f32,
    },
    /// Puts a creature beside the user, in its team and squad.
    #[non_exhaustive]
    Spawn {
        /// What it is.
        species: String,
        /// None comes while the squad has this many members: 1 to 10,000.
        up_to: u32,
    },
    /// Kills the user.
    Die,
    /// One of the game's own, for those reached. Creatures take it to be worth so much health, from 0 to 10⁹.
    #[non_exhaustive]
    Custom {
        /// What the game knows it by.
        name: String,
        /// To a friend, or to the user.
        help: f32,
        /// Against an enemy.
        harm: f32,
    },
}

impl Ability {
    /// With no range, windup or limit.
    pub fn new(target: Side, cooldown: f32, effects: impl IntoIterator<Item = AbilityEffect>) -> Self {
        Self {
            target,
            effects: effects.into_iter().collect(),
            cooldown,
            range: 0.0,
            min_range: 0.0,
            best_range: None,
            area: None,
            lasts: None,
            windup: 0.0,
            charges: None,
            reload: None,
            projectile_speed: None,
            lobbed: false,
            aim: Aim::Lead,
            lag: 0.0,
            scatter: 0.0,
            when: None,
            only: Vec::new(),
            except: Vec::new(),
            weight: 1.0,
        }
    }

    /// Whether it is aimed as by a person, and so can miss even if it hits at once.
    pub(crate) fn is_aimed_by_hand(&self) -> bool {
        self.lag > 0.0 || self.scatter > 0.0
    }

    pub(super) fn check(&self, path: &str, faults: &mut Faults) {
        const MAX_EFFECTS: usize = 16;
        let field = |name: &str| format!("{path}.{name}");
        self.check_use(path, LONGEST, faults);
        faults.number(&field("min_range"), self.min_range, 0.0..=self.range.max(0.0));
        faults.number(&field("area"), self.area, 0.0..=100.0);
        faults.number(&field("lasts"), self.lasts, 0.0..=LONGEST);
        faults.number(&field("weight"), self.weight, 0.0..=10.0);
        faults.few(&field("only"), self.only.len(), MAX_TAGS, "tags");
        faults.few(&field("except"), self.except.len(), MAX_TAGS, "tags");
        if self.lasts.is_some() && self.area.is_none() {
            faults.add(&field("lasts"), "needs an `area`");
        }
        if self.lobbed && self.projectile_speed.is_none() {
            faults.add(&field("lobbed"), "needs a `projectile_speed`");
        }
        if self.target == Side::Own && (self.projectile_speed.is_some() || self.is_aimed_by_hand()) {
            faults.add(&field("target"), "is `Own`, so nothing can be aimed or fly");
        }
        if !(1..=MAX_EFFECTS).contains(&self.effects.len()) {
            faults.add(&field("effects"), &format!("needs 1 to {MAX_EFFECTS} effects"));
        }
        for (nth, effect) in self.effects.iter().enumerate().take(MAX_EFFECTS) {
            effect.check(&format!("{path}.effects.{nth}"), faults);
        }
    }

    /// The fields that a weapon has too.
    pub(super) fn check_use(&self, path: &str, longest_windup: f32, faults: &mut Faults) {
        let field = |name: &str| format!("{path}.{name}");
        faults.number(&field("cooldown"), self.cooldown, 0.0..=LONGEST);
        faults.number(&field("range"), self.range, 0.0..=1000.0);
        faults.number(&field("projectile_speed"), self.projectile_speed, 0.1..=10_000.0);
        faults.number(&field("windup"), self.windup, 0.0..=longest_windup);
        faults.number(&field("lag"), self.lag, 0.0..=1.0);
        faults.number(&field("scatter"), self.scatter, 0.0..=45.0);
        faults.number(&field("charges"), self.charges.map(|charges| charges as f32), 1.0..=1e6);
        faults.number(&field("reload"), self.reload, 0.0..=LONGEST);
        if self.reload.is_some() && self.charges.is_none() {
            faults.add(&field("reload"), "needs `charges`");
        }
        if let Some((near, far)) = self.best_range {
            faults.number(&field("best_range"), near, 0.0..=1000.0);
            faults.number(&field("best_range"), far, near.max(0.0)..=1000.0);
        }
    }
}

impl From<Weapon> for Ability {
    fn from(weapon: Weapon) -> Self {
        let Weapon {
            damage,
            cooldown,
            range,
            best_range,
            projectile_speed,
            windup,
            aim,
            lag,
            scatter,
            charges,
            reload,
        } = weapon;
        let plain = Self::new(Side::Enemy, cooldown, [AbilityEffect::Damage(damage)]);
        Self { range, best_range, projectile_speed, windup, aim, lag, scatter, charges, reload, ..plain }
    }
}

impl AbilityEffect {
    /// A [`Slow`](Self::Slow).
    pub fn slow(speed: f32, seconds: f32) -> Self {
        Self::Slow { speed, seconds }
    }

    /// A [`Dash`](Self::Dash).
    pub fn dash(speed: f32) -> Self {
        Self::Dash { speed }
    }

    /// A [`Spawn`](Self::Spawn).
    pub fn spawn(species: &str, up_to: u32) -> Self {
        Self::Spawn { species: species.to_owned(), up_to }
    }

    /// A [`Custom`](Self::Custom).
    pub fn custom(name: &str, help: f32, harm: f32) -> Self {
        Self::Custom { name: name.to_owned(), help, harm }
    }

    /// Whether it applies to the user, and not to those reached.
    pub(crate) fn is_for_user(&self) -> bool {
        matches!(self, Self::Dash { .. } | Self::Spawn { .. } | Self::Die)
    }

    fn check(&self, path: &str, faults: &mut Faults) {
        let field = |name: &str| format!("{path}.{name}");
        match *self {
            Self::Damage(health) | Self::Heal(health) => faults.number(path, health, 0.0..=MAX_HEALTH),
            Self::Stun(seconds) => faults.number(path, seconds, 0.0..=LONGEST),
            Self::Slow { speed, seconds } => {
                faults.number(&field("speed"), speed, 0.0..=1.0);
                faults.number(&field("seconds"), seconds, 0.0..=LONGEST);
            }
            Self::Knockback(distance) => faults.number(path, distance, 0.0..=100.0),
            Self::Dash { speed } => faults.number(&field("speed"), speed, 0.1..=100.0),
            Self::Spawn { up_to, .. } => faults.number(&field("up_to"), up_to as f32, 1.0..=10_000.0),
            Self::Die => {}
            Self::Custom { help, harm, .. } => {
                faults.number(&field("help"), help, 0.0..=MAX_HEALTH);
                faults.number(&field("harm"), harm, 0.0..=MAX_HEALTH);
            }
        }
    }
}
