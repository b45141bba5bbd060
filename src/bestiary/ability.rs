//! Abilities: the skills and spells that a creature uses on others and on itself.

use super::faults::{MAX_HEALTH, MAX_TAGS, SpeciesFaults};
use super::weapon::{Aim, Weapon};
use crate::script::Condition;
use serde::{Deserialize, Serialize};

/// The longest that any duration in an ability may be, in seconds.
const MAX_SECONDS: f32 = 3600.0;

/// A skill or spell with a cooldown, such as healing, leaping or spawning. A creature uses an ability by itself
/// whenever that would have an effect, or when it is ordered to.
///
/// Start from [`new`](Self::new). Ranges run from the edge of one body to the edge of the other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ability {
    /// Whom the ability is used on.
    pub target: Side,
    /// What the ability does: 1 to 16 effects, which apply in order.
    pub effects: Vec<AbilityEffect>,
    /// Seconds from one use to the next, including the windup: 0 to 3,600.
    pub cooldown: f32,
    /// The farthest that the target may be, in cells: 0 to 1,000.
    pub range: f32,
    /// The nearest that the target may be, in cells: 0 to `range`.
    pub min_range: f32,
    /// The nearest and farthest distances from which the user prefers to fight, as for a [weapon](Weapon::best_range).
    pub best_range: Option<(f32, f32)>,
    /// The radius of the area of effect around the target, in cells: 0 to 100. The ability also reaches everyone in it
    /// who is on the target's side.
    pub area: Option<f32>,
    /// Seconds for which the area of effect stays, and applies the effects again once a second: 0 to 3,600.
    pub lasts: Option<f32>,
    /// Seconds for which the user stands still before each use: 0 to 3,600.
    pub windup: f32,
    /// How many times the ability can be used before it must reload: 1 to 1,000,000. With `None` it never runs out.
    pub charges: Option<u32>,
    /// Seconds from the last use until all charges are back: 0 to 3,600. With `None` they never come back.
    pub reload: Option<f32>,
    /// The speed of the ability's projectile, in cells a second: 0.1 to 10,000. With `None` the ability takes effect at
    /// once.
    pub projectile_speed: Option<f32>,
    /// Whether the projectile flies over walls and bodies, and so needs no line of fire.
    pub lobbed: bool,
    /// How the user's aim allows for the target's motion.
    pub aim: Aim,
    /// The user aims by what it saw this many seconds ago, as with a [weapon](Weapon::lag): 0 to 1.
    pub lag: f32,
    /// How far the aim strays, as a standard deviation in degrees, as with a [weapon](Weapon::scatter): 0 to 45.
    pub scatter: f32,
    /// A condition that must hold for the creature to use the ability by itself. It is tested for that creature alone,
    /// and not for its squad.
    pub when: Option<Condition>,
    /// If this list is not empty, the ability affects only bodies that have one of these tags.
    pub only: Vec<String>,
    /// The ability does not affect bodies that have one of these tags.
    pub except: Vec<String>,
    /// Multiplies the ability's score: 0 to 10. At 0 the ability is used only by order.
    pub weight: f32,
}

/// Whom an [`Ability`] is used on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Side {
    /// The ability is used on an enemy.
    Enemy,
    /// The ability is used on another member of the user's team, or of an allied team.
    Friend,
    /// The ability is used on the user itself.
    Own,
}

/// One thing that an [`Ability`] does. Creatures take it into account when they choose an ability, and the game applies
/// it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum AbilityEffect {
    /// Takes this much health from each body that the ability reaches: 0 to 10⁹.
    Damage(f32),
    /// Gives this much health back to each body that the ability reaches: 0 to 10⁹.
    Heal(f32),
    /// The bodies that the ability reaches can do nothing for this many seconds: 0 to 3,600.
    Stun(f32),
    /// The bodies that the ability reaches move more slowly for a while.
    #[non_exhaustive]
    Slow {
        /// The factor on the speed of a slowed body: 0 to 1.
        speed: f32,
        /// How many seconds the slowing lasts: 0 to 3,600.
        seconds: f32,
    },
    /// Throws the bodies that the ability reaches back by this many cells: 0 to 100.
    Knockback(f32),
    /// Carries the user up to the target, but never through a wall. Later effects wait until the user has arrived.
    #[non_exhaustive]
    Dash {
        /// The speed of the dash, in cells a second: 0.1 to 100.
        speed: f32,
    },
    /// Puts a new creature beside the user, in the user's team and squad.
    #[non_exhaustive]
    Spawn {
        /// The name of the new creature's species.
        species: String,
        /// No creature is spawned while the user's squad has this many members: 1 to 10,000.
        up_to: u32,
    },
    /// Kills the user.
    Die,
    /// An effect of the game's own, on the bodies that the ability reaches. `help` and `harm` tell creatures what it is
    /// worth.
    #[non_exhaustive]
    Custom {
        /// The name by which the game recognises the effect.
        name: String,
        /// What the effect is worth on a friend or on the user, in health: 0 to 10⁹.
        help: f32,
        /// What the effect is worth against an enemy, in health: 0 to 10⁹.
        harm: f32,
    },
}

impl Ability {
    /// A weapon or ability without a bolt misses a target that is more than this many cells out of range when the
    /// windup ends.
    pub const LUNGE: f32 = 2.0;

    /// Creates an ability with a range of 0, no windup and no limit on its uses.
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

    /// Whether the ability is aimed with a person's lag or scatter, and so can miss even without a projectile.
    pub(crate) fn is_aimed_by_hand(&self) -> bool {
        self.lag > 0.0 || self.scatter > 0.0
    }

    pub(super) fn check(&self, path: &str, faults: &mut SpeciesFaults) {
        const MAX_EFFECTS: usize = 16;
        let field = |name: &str| format!("{path}.{name}");
        self.check_use(path, MAX_SECONDS, faults);
        faults.number(&field("min_range"), self.min_range, 0.0..=self.range.max(0.0));
        faults.number(&field("area"), self.area, 0.0..=100.0);
        faults.number(&field("lasts"), self.lasts, 0.0..=MAX_SECONDS);
        faults.number(&field("weight"), self.weight, 0.0..=10.0);
        faults.max_count(&field("only"), self.only.len(), MAX_TAGS, "tags");
        faults.max_count(&field("except"), self.except.len(), MAX_TAGS, "tags");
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

    /// Checks the fields that abilities and weapons have in common.
    pub(super) fn check_use(&self, path: &str, longest_windup: f32, faults: &mut SpeciesFaults) {
        let field = |name: &str| format!("{path}.{name}");
        faults.number(&field("cooldown"), self.cooldown, 0.0..=MAX_SECONDS);
        faults.number(&field("range"), self.range, 0.0..=1000.0);
        faults.number(&field("projectile_speed"), self.projectile_speed, 0.1..=10_000.0);
        faults.number(&field("windup"), self.windup, 0.0..=longest_windup);
        faults.number(&field("lag"), self.lag, 0.0..=1.0);
        faults.number(&field("scatter"), self.scatter, 0.0..=45.0);
        faults.number(&field("charges"), self.charges.map(|charges| charges as f32), 1.0..=1e6);
        faults.number(&field("reload"), self.reload, 0.0..=MAX_SECONDS);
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
    /// Creates a [`Slow`](Self::Slow) effect.
    pub fn slow(speed: f32, seconds: f32) -> Self {
        Self::Slow { speed, seconds }
    }

    /// Creates a [`Dash`](Self::Dash) effect.
    pub fn dash(speed: f32) -> Self {
        Self::Dash { speed }
    }

    /// Creates a [`Spawn`](Self::Spawn) effect.
    pub fn spawn(species: &str, up_to: u32) -> Self {
        Self::Spawn { species: species.to_owned(), up_to }
    }

    /// Creates a [`Custom`](Self::Custom) effect.
    pub fn custom(name: &str, help: f32, harm: f32) -> Self {
        Self::Custom { name: name.to_owned(), help, harm }
    }

    /// Whether the effect applies to the ability's user, and not to the bodies that the ability reaches.
    pub(crate) fn is_for_user(&self) -> bool {
        matches!(self, Self::Dash { .. } | Self::Spawn { .. } | Self::Die)
    }

    fn check(&self, path: &str, faults: &mut SpeciesFaults) {
        let field = |name: &str| format!("{path}.{name}");
        match *self {
            Self::Damage(health) | Self::Heal(health) => faults.number(path, health, 0.0..=MAX_HEALTH),
            Self::Stun(seconds) => faults.number(path, seconds, 0.0..=MAX_SECONDS),
            Self::Slow { speed, seconds } => {
                faults.number(&field("speed"), speed, 0.0..=1.0);
                faults.number(&field("seconds"), seconds, 0.0..=MAX_SECONDS);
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
