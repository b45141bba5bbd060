//! What one kind of creature is like. Distances are in cells, times in seconds and angles in degrees.

use super::ability::{Ability, AbilityEffect};
use super::faults::{Faults, MAX_HEALTH, MAX_TAGS};
use super::weapon::Weapon;
use crate::base::Fault;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// A kind of creature or actor. Start from `Species::default()` and set what differs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Species {
    /// Full health: 0.001 to 10⁹.
    pub health: f32,
    /// Cells a second: 0 to 1,000. At 0 it is a turret, which nothing pushes.
    pub speed: f32,
    /// The body's radius: 0.05 to 8.
    pub radius: f32,
    /// How tall the body is: 0.1 to 100. By default three times `radius`. Its eyes and its weapon are at 0.9 of that.
    pub height: Option<f32>,
    /// The highest step that it can take, on a level: 0 to 10.
    pub climb: f32,
    /// The steepest ground that it can walk on, on a level: 0 to 80.
    pub slope: f32,
    /// The kinds of [`Link`](crate::Link) that it can take: at most 8.
    pub links: Vec<String>,
    /// Cells a second, each second: 0.01 to 10⁶. By default it reaches full speed in a tenth of a second.
    pub acceleration: Option<f32>,
    /// How fast its direction of travel turns, in degrees a second: 1 to 10⁶.
    pub turn_rate: f32,
    /// How fast it swings toward a target, in degrees a second: 1 to 10⁶.
    pub retarget_speed: f32,
    /// It faces a target within this distance at once: 0 to 1,000.
    pub snap_range: f32,
    /// It notices an enemy within this distance: 0 to 1,000.
    pub sight: f32,
    /// It drops an enemy beyond this distance: `sight` to 2,000. By default 1.5 times `sight`.
    pub give_up: Option<f32>,
    /// The width of the cone in which it notices things: 1 to 360.
    pub field_of_view: f32,
    /// It hears a shot within this distance, through walls: 0 to 1,000. By default `sight`.
    pub hearing: Option<f32>,
    /// How long it remembers and searches for an enemy that went out of sight: 0 to 3,600.
    pub memory: f32,
    /// How long it takes to pass word of an enemy on to its friends: 0 to 3,600.
    pub alert_delay: f32,
    /// It takes such word from friends within this distance: 0 to 1,000.
    pub alert_range: f32,
    /// How long it must have seen a bolt before it can dodge: 0 to 60.
    pub reaction_time: f32,
    /// From 0, a straight line, to 1, drunken.
    pub wander: f32,
    /// From 0, which backs out of a fight early, to 1, which never does.
    pub boldness: f32,
    /// How much one creature differs from the next.
    pub variation: Variation,
    /// The share by which another goal must outscore the present one to replace it: 0 to 10.
    pub margin: f32,
    /// How long a reaction is kept before a better one may replace it: 0 to 60.
    pub hold: f32,
    /// The tactics that it uses. By default all of them.
    pub tactics: Vec<Tactic>,
    /// Without a weapon or a harmful ability, it avoids armed enemies.
    pub weapon: Option<Weapon>,
    /// A second weapon, for a player who takes this body over in the arena.
    pub sidearm: Option<Weapon>,
    /// What else it can do, by name: at most 8.
    pub abilities: BTreeMap<String, Ability>,
    /// Takes effect where it dies. Only its `target`, `effects`, `area`, `lasts`, `only` and `except` count.
    pub on_death: Option<Ability>,
    /// Words that others go by: at most 32. The species' name is one too.
    pub tags: Vec<String>,
    /// By tag, a factor on how much it wants to attack: 0 to 100.
    pub prefers: BTreeMap<String, f32>,
    /// By tag, a factor on the damage of its weapon, or without one of its abilities: 0 to 100. It never goes for what
    /// it cannot harm.
    pub against: BTreeMap<String, f32>,
    /// How much each goal kind matters, by name. A game's own kind is a reaction only for species that list it.
    pub goals: BTreeMap<String, Tuning>,
    /// A hint for whatever draws it. The simulation ignores it.
    pub look: String,
    /// How long an enemy must be in view, at the edge of its sight, before it knows one: 0 to 3,600. Close by, it takes a
    /// quarter of that.
    pub suspicion_rise: f32,
    /// How long full suspicion takes to fade: 0 to 3,600.
    pub suspicion_fade: f32,
}

impl Default for Species {
    fn default() -> Self {
        Self {
            health: 100.0,
            speed: 4.0,
            radius: 0.35,
            height: None,
            climb: 0.5,
            slope: 45.0,
            links: Vec::new(),
            acceleration: None,
            turn_rate: 1440.0,
            retarget_speed: 1080.0,
            snap_range: 1.5,
            sight: 12.0,
            give_up: None,
            field_of_view: 360.0,
            hearing: None,
            memory: 6.0,
            alert_delay: 0.4,
            alert_range: 8.0,
            suspicion_rise: 0.0,
            suspicion_fade: 10.0,
            reaction_time: 0.2,
            wander: 0.5,
            boldness: 0.5,
            variation: Variation::default(),
            margin: 0.15,
            hold: 0.3,
            tactics: Tactic::ALL.to_vec(),
            weapon: None,
            sidearm: None,
            abilities: BTreeMap::new(),
            on_death: None,
            tags: Vec::new(),
            prefers: BTreeMap::new(),
            against: BTreeMap::new(),
            goals: BTreeMap::new(),
            look: String::new(),
        }
    }
}

/// How far a creature's own figures may lie to either side of its species'. Each is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Variation {
    /// As a share of the species' speed, at most 0.9.
    pub speed: f32,
    /// Added to `wander`.
    pub wander: f32,
    /// Added to `boldness`.
    pub boldness: f32,
}

/// A way of fighting that a species can do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Tactic {
    /// Shoots the enemy that is quickest to kill, and none that friends have already doomed.
    FocusFire,
    /// Steps back between shots from an enemy that is after it.
    Kite,
    /// Steps out of the path of a bolt or a hazard that it has seen, and strafes before a shooter who can miss.
    Dodge,
    /// Pulls out of the fire when hurt, and rejoins when nobody is after it.
    Retreat,
    /// Meets a charge in line with its pack, and fans out into an arc.
    Spread,
    /// Works round a target in melee, to leave room for the others.
    Surround,
}

impl Tactic {
    pub(crate) const ALL: [Self; 6] =
        [Self::FocusFire, Self::Kite, Self::Dodge, Self::Retreat, Self::Spread, Self::Surround];
}

/// How much one goal kind matters to a species.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Tuning {
    /// Multiplies the score: 0 to 10. At 0 the kind is never a reaction.
    pub weight: f32,
    /// The response to distance, as points joined by lines: (distance as a share of `sight`, factor from 0 to 1).
    pub curve: Vec<(f32, f32)>,
    /// Numbers that a game's own kind reads by name.
    pub settings: BTreeMap<String, f32>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { weight: 1.0, curve: vec![(0.0, 1.0), (2.0, 0.2)], settings: BTreeMap::new() }
    }
}

impl Species {
    /// Of a player's body, and of a species that gives no `acceleration`.
    pub(crate) const SECONDS_TO_FULL_SPEED: f32 = 0.1;
    pub(crate) const MIN_RADIUS: f32 = 0.05;
    pub(crate) const MAX_RADIUS: f32 = 8.0;
    pub(crate) const MAX_HEALTH: f32 = MAX_HEALTH;
    pub(crate) const HEIGHTS: RangeInclusive<f32> = 0.1..=100.0;
    pub(crate) const CLIMBS: RangeInclusive<f32> = 0.0..=10.0;
    pub(crate) const SLOPES: RangeInclusive<f32> = 0.0..=80.0;
    pub(crate) const MAX_LINKS: usize = 8;
    pub(crate) const MAX_ABILITIES: usize = 8;

    /// Its abilities and what happens on its death, each with the path of its field.
    pub(crate) fn abilities_by_path(&self) -> impl Iterator<Item = (String, &Ability)> {
        let named = self.abilities.iter().map(|(name, ability)| (format!("abilities.{name}"), ability));
        named.chain(self.on_death.iter().map(|ability| ("on_death".to_owned(), ability)))
    }

    /// The species that it spawns.
    pub(crate) fn offspring(&self) -> impl Iterator<Item = &str> {
        let effects = self.abilities.values().chain(&self.on_death).flat_map(|ability| &ability.effects);
        effects.filter_map(|it| if let AbilityEffect::Spawn { species, .. } = it { Some(&**species) } else { None })
    }

    /// Everything that is wrong, each with the path of its field, such as `weapon.range` or `goals.attack.curve`.
    pub(crate) fn faults(&self, goal_kinds: &[&str]) -> Vec<(String, Fault)> {
        let mut faults = Faults::default();
        faults.number("health", self.health, 0.001..=Self::MAX_HEALTH);
        faults.number("speed", self.speed, 0.0..=1000.0);
        faults.number("radius", self.radius, Self::MIN_RADIUS..=Self::MAX_RADIUS);
        faults.number("height", self.height, Self::HEIGHTS);
        faults.number("climb", self.climb, Self::CLIMBS);
        faults.number("slope", self.slope, Self::SLOPES);
        faults.few("links", self.links.len(), Self::MAX_LINKS, "kinds");
        faults.number("acceleration", self.acceleration, 0.01..=1e6);
        faults.number("turn_rate", self.turn_rate, 1.0..=1e6);
        faults.number("retarget_speed", self.retarget_speed, 1.0..=1e6);
        faults.number("snap_range", self.snap_range, 0.0..=1000.0);
        faults.number("sight", self.sight, 0.0..=1000.0);
        faults.number("give_up", self.give_up, self.sight.max(0.0)..=2000.0);
        faults.number("field_of_view", self.field_of_view, 1.0..=360.0);
        faults.number("hearing", self.hearing, 0.0..=1000.0);
        faults.number("memory", self.memory, 0.0..=3600.0);
        faults.number("alert_delay", self.alert_delay, 0.0..=3600.0);
        faults.number("alert_range", self.alert_range, 0.0..=1000.0);
        faults.number("suspicion_rise", self.suspicion_rise, 0.0..=3600.0);
        faults.number("suspicion_fade", self.suspicion_fade, 0.0..=3600.0);
        faults.number("reaction_time", self.reaction_time, 0.0..=60.0);
        faults.number("wander", self.wander, 0.0..=1.0);
        faults.number("boldness", self.boldness, 0.0..=1.0);
        faults.number("variation.speed", self.variation.speed, 0.0..=0.9);
        faults.number("variation.wander", self.variation.wander, 0.0..=1.0);
        faults.number("variation.boldness", self.variation.boldness, 0.0..=1.0);
        faults.number("margin", self.margin, 0.0..=10.0);
        faults.number("hold", self.hold, 0.0..=60.0);
        for (field, weapon) in [("weapon", &self.weapon), ("sidearm", &self.sidearm)] {
            let Some(weapon) = weapon else { continue };
            faults.number(&format!("{field}.damage"), weapon.damage, 0.0..=MAX_HEALTH);
            Ability::from(*weapon).check_use(field, weapon.cooldown.max(0.0), &mut faults);
        }
        faults.few("abilities", self.abilities.len(), Self::MAX_ABILITIES, "entries");
        if self.abilities.keys().any(|name| name.starts_with('$')) {
            faults.add("abilities", "has a name that starts with `$`");
        }
        self.abilities_by_path().for_each(|(path, ability)| ability.check(&path, &mut faults));
        faults.few("tags", self.tags.len(), MAX_TAGS, "tags");
        for (field, factors) in [("prefers", &self.prefers), ("against", &self.against)] {
            faults.few(field, factors.len(), MAX_TAGS, "tags");
            factors.iter().for_each(|(tag, factor)| faults.number(&format!("{field}.{tag}"), *factor, 0.0..=100.0));
        }
        for (kind, tuning) in &self.goals {
            let field = format!("goals.{kind}");
            if !goal_kinds.contains(&&**kind) {
                faults.0.push((field.clone(), Fault::unknown("goal kind", kind, goal_kinds.iter().copied())));
            }
            tuning.check(&field, &mut faults);
        }
        faults.0
    }
}

impl Tuning {
    fn check(&self, path: &str, faults: &mut Faults) {
        const MAX_POINTS: usize = 32;
        faults.number(&format!("{path}.weight"), self.weight, 0.0..=10.0);
        let curve = format!("{path}.curve");
        if !(1..=MAX_POINTS).contains(&self.curve.len()) {
            faults.add(&curve, &format!("needs 1 to {MAX_POINTS} points"));
        }
        let mut least = 0.0_f32;
        for &(share, factor) in self.curve.iter().take(MAX_POINTS) {
            faults.number(&curve, share, least..=1000.0);
            faults.number(&curve, factor, 0.0..=1.0);
            least = least.max(share);
        }
        for (name, value) in &self.settings {
            faults.number(&format!("{path}.settings.{name}"), *value, -1e9..=1e9);
        }
    }
}
