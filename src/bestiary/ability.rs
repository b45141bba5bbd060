//! Abilities: the skills and spells that a creature uses on others and on itself.

use super::effect::AbilityEffect;
use super::faults::{FieldFaults, MAX_SECONDS, MAX_TAGS};
use super::weapon::{Aim, Weapon};
use crate::script::Condition;
use serde::{Deserialize, Serialize};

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
    /// The ground in front of or around the user on which the ability reaches everyone on the target's side.
    #[serde(default)]
    pub shape: Option<AreaShape>,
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

/// The ground that an [`Ability`] covers, from its user out to its `range`. The direction is fixed when the windup starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum AreaShape {
    /// A cone of this many degrees: 1 to 360.
    Cone(f32),
    /// A strip of this width, in cells: 0.05 to 100.
    Line(f32),
    /// All the ground around the user.
    Circle,
}

impl Ability {
    /// A weapon or ability without a bolt misses a target that is more than this many cells out of range when the
    /// windup ends.
    pub const LUNGE: f32 = 2.0;
    /// The name that a species' `weapon` has wherever an ability is named. No ability's own name starts with `$`.
    pub const WEAPON: &str = "$weapon";
    /// The name that a species' `sidearm` has wherever an ability is named.
    pub const SIDEARM: &str = "$sidearm";
    /// The name that a species' `on_death` has wherever an ability is named.
    pub const ON_DEATH: &str = "$on_death";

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
            shape: None,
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

    pub(super) fn check(&self, path: &str, faults: &mut FieldFaults) {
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
        if self.effects.is_empty() {
            faults.add(&field("effects"), "needs at least one effect");
        }
        AbilityEffect::check_all(&self.effects, &field("effects"), faults);
        self.check_shape(&field("shape"), faults);
    }

    fn check_shape(&self, path: &str, faults: &mut FieldFaults) {
        match self.shape {
            Some(AreaShape::Cone(degrees)) => faults.number(path, degrees, 1.0..=360.0),
            Some(AreaShape::Line(width)) => faults.number(path, width, 0.05..=100.0),
            Some(AreaShape::Circle) => {}
            None => return,
        }
        if self.area.is_some() || self.projectile_speed.is_some() {
            faults.add(path, "spreads from the user at once, so it cannot go with an `area` or a `projectile_speed`");
        }
        if self.target == Side::Own {
            faults.add(path, "needs a `target` of `Enemy` or `Friend`");
        }
    }

    /// Checks the fields that abilities and weapons have in common.
    pub(super) fn check_use(&self, path: &str, longest_windup: f32, faults: &mut FieldFaults) {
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
            effects,
        } = weapon;
        let plain = Self::new(Side::Enemy, cooldown, [AbilityEffect::Damage(damage)].into_iter().chain(effects));
        Self { range, best_range, projectile_speed, windup, aim, lag, scatter, charges, reload, ..plain }
    }
}
