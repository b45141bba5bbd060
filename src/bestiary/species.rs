//! Species: the body, senses, temper and weapons of one kind of creature. Distances are in cells, times in seconds and
//! angles in degrees.

use super::ability::Ability;
use super::character::Character;
use super::effect::AbilityEffect;
use super::faults::{FieldFaults, MAX_HEALTH, MAX_SECONDS, MAX_TAGS};
use super::jump::Jump;
use super::tuning::Tuning;
use super::weapon::Weapon;
use crate::base::DefinitionFault;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// A kind of creature or actor. Start from `Species::default()` and set what differs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Species {
    /// A body's health when it is unhurt: 0.001 to 10⁹.
    pub health: f32,
    /// The top speed, in cells a second: 0 to 1,000. At 0 the creature is a turret, which nothing pushes.
    pub speed: f32,
    /// The body's radius, in cells: 0.05 to 8.
    pub radius: f32,
    /// The body's height, in cells: 0.1 to 100. By default it is three times `radius`. The eyes and the weapon are at
    /// 0.9 of the height.
    pub height: Option<f32>,
    /// The highest step that the body can climb on a 3D level, in cells: 0 to 10.
    pub climb: f32,
    /// The steepest ground that the body can walk on in a 3D level, in degrees: 0 to 80.
    pub slope: f32,
    /// The steps, drops and gaps that the body can jump on a 3D level.
    pub jump: Option<Jump>,
    /// Whether the body goes up and down walls of any height on a 3D level.
    pub climbs_walls: bool,
    /// How high above the floor the body cruises, if it flies: 0.1 to 100.
    pub flies: Option<f32>,
    /// The kinds of [`Link`](crate::Link) that the species can take: at most 8.
    pub links: Vec<String>,
    /// For each kind of [`Zone`](crate::Zone), a factor on the speed there: 0 to 10, for at most 8 kinds. At 0 the body
    /// cannot enter.
    pub speed_on: BTreeMap<String, f32>,
    /// Whether the body is a [building](crate::Ai::buildings), whose square stops bodies, sight and shots. It must have
    /// no speed.
    pub solid: bool,
    /// How fast the body changes its speed, in cells a second squared: 0.01 to 10⁶. By default it reaches full speed in
    /// a tenth of a second.
    pub acceleration: Option<f32>,
    /// How fast the creature's direction of travel turns, in degrees a second: 1 to 10⁶.
    pub turn_rate: f32,
    /// How fast the creature turns to face a target, in degrees a second: 1 to 10⁶.
    pub retarget_speed: f32,
    /// The creature faces a target at once if it is within this many cells: 0 to 1,000.
    pub snap_range: f32,
    /// The creature notices an enemy within this many cells: 0 to 1,000.
    pub sight: f32,
    /// The creature stops tracking an enemy beyond this many cells: `sight` to 2,000. By default it is 1.5 times
    /// `sight`.
    pub give_up: Option<f32>,
    /// The width of the vision cone in which the creature notices things, in degrees: 1 to 360.
    pub field_of_view: f32,
    /// Hidden enemies within this many cells of the body can be seen by its whole team: 0 to 1,000.
    pub detects: f32,
    /// The creature hears a shot within this many cells, even through walls: 0 to 1,000. By default it is `sight`.
    pub hearing: Option<f32>,
    /// Seconds for which the creature remembers and searches for an enemy that went out of sight: 0 to 3,600.
    pub memory: f32,
    /// Seconds that the creature takes to alert its friends to an enemy: 0 to 3,600.
    pub alert_delay: f32,
    /// The creature gets alerts about enemies from friends within this many cells: 0 to 1,000.
    pub alert_range: f32,
    /// Seconds for which the creature must have seen a projectile before it can dodge: 0 to 60.
    pub reaction_time: f32,
    /// How much the creature zig-zags as it walks: from 0, a straight line, to 1, a drunken walk.
    pub wander: f32,
    /// How long the creature stays in a losing fight: from 0, which backs out early, to 1, which never does.
    pub boldness: f32,
    /// How much individual creatures differ from the species' figures.
    pub variation: Variation,
    /// How long the creature persists, how much room it keeps and how it walks.
    pub character: Character,
    /// Hysteresis: the share by which another goal must outscore the current one to replace it, from 0 to 10.
    pub margin: f32,
    /// Seconds for which a reaction is kept before a better one may replace it: 0 to 60.
    pub hold: f32,
    /// The tactics that the species uses. By default it uses all of them.
    pub tactics: Vec<Tactic>,
    /// What the creature fights with. With neither a weapon nor a harmful ability, it avoids armed enemies.
    pub weapon: Option<Weapon>,
    /// A second weapon, for a player who controls this body.
    pub sidearm: Option<Weapon>,
    /// The species' abilities, by name: at most 8.
    pub abilities: BTreeMap<String, Ability>,
    /// An ability that takes effect where the creature dies. Only its `target`, `effects`, `area`, `lasts`, `only` and
    /// `except` count.
    pub on_death: Option<Ability>,
    /// The most creatures that attack one such body at once: 1 to 1,000. The rest circle it, and wait for their turn.
    pub max_attackers: Option<u32>,
    /// Labels by which abilities, scripts and other species can select this species: at most 32. The species' name is a
    /// tag too.
    pub tags: Vec<String>,
    /// For each tag, a factor on how much the creature wants to attack bodies with that tag: 0 to 100.
    pub prefers: BTreeMap<String, f32>,
    /// For each tag, a factor on the damage done to bodies with that tag: 0 to 100. It applies to the weapon, or to the
    /// abilities if there is no weapon. A creature never attacks what it cannot harm.
    pub against: BTreeMap<String, f32>,
    /// How much each goal kind matters, by name. A game's own kind is a reaction only for species that list it.
    pub goals: BTreeMap<String, Tuning>,
    /// A hint for the game about how to draw the species. The simulation ignores it.
    pub look: String,
    /// Seconds for which an enemy at the edge of sight must be in view before the creature is sure of it: 0 to 3,600.
    /// For an enemy close by it takes a quarter of that.
    pub suspicion_rise: f32,
    /// Seconds that full suspicion takes to fade: 0 to 3,600.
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
            jump: None,
            climbs_walls: false,
            flies: None,
            links: Vec::new(),
            speed_on: BTreeMap::new(),
            solid: false,
            acceleration: None,
            turn_rate: 1440.0,
            retarget_speed: 1080.0,
            snap_range: 1.5,
            sight: 12.0,
            give_up: None,
            field_of_view: 360.0,
            detects: 0.0,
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
            character: Character::default(),
            margin: 0.15,
            hold: 0.3,
            tactics: Tactic::ALL.to_vec(),
            weapon: None,
            sidearm: None,
            abilities: BTreeMap::new(),
            on_death: None,
            max_attackers: None,
            tags: Vec::new(),
            prefers: BTreeMap::new(),
            against: BTreeMap::new(),
            goals: BTreeMap::new(),
            look: String::new(),
        }
    }
}

/// How far each creature's own figures may lie above or below those of its species, at random.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Variation {
    /// The most by which a creature's speed differs, as a share of the species' speed: 0 to 0.9.
    pub speed: f32,
    /// The most that is added to or taken from `wander`: 0 to 1.
    pub wander: f32,
    /// The most that is added to or taken from `boldness`: 0 to 1.
    pub boldness: f32,
}

/// A fighting technique that can be switched on or off for a species, in [`Species::tactics`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Tactic {
    /// Shoots the enemy that is quickest to kill, and skips one that friends' shots will already kill.
    FocusFire,
    /// Steps back between shots from an enemy that is chasing the creature.
    Kite,
    /// Steps out of the path of a projectile or a hazard that the creature has seen, and strafes in front of a shooter
    /// who can miss.
    Dodge,
    /// Pulls out of the fire when hurt, and rejoins the fight when no enemy is after the creature.
    Retreat,
    /// Meets an enemy's charge in line with the rest of the pack, and fans out into an arc.
    Spread,
    /// Moves round a target in melee, to leave room for other attackers.
    Surround,
    /// Attacks the worst threat first, skips a target that it cannot track, fires only shots that can catch their
    /// target, and gives up a chase that gains no ground.
    Judgement,
}

impl Tactic {
    pub(crate) const ALL: [Self; 7] =
        [Self::FocusFire, Self::Kite, Self::Dodge, Self::Retreat, Self::Spread, Self::Surround, Self::Judgement];
}

impl Species {
    /// The time to reach full speed for a player's body, and for a species that gives no `acceleration`.
    pub(crate) const SECONDS_TO_FULL_SPEED: f32 = 0.1;
    pub(crate) const MIN_RADIUS: f32 = 0.05;
    pub(crate) const MAX_RADIUS: f32 = 8.0;
    pub(crate) const MAX_HEALTH: f32 = MAX_HEALTH;
    pub(crate) const HEIGHTS: RangeInclusive<f32> = 0.1..=100.0;
    pub(crate) const CLIMBS: RangeInclusive<f32> = 0.0..=10.0;
    pub(crate) const SLOPES: RangeInclusive<f32> = 0.0..=80.0;
    pub(crate) const MAX_LINKS: usize = 8;
    pub(crate) const MAX_GROUND_KINDS: usize = 8;
    pub(crate) const MAX_ABILITIES: usize = 8;
    pub(crate) const ATTACKERS: RangeInclusive<f32> = 1.0..=1000.0;

    /// The species' abilities and its `on_death`, each with the path of its field.
    pub(crate) fn abilities_by_path(&self) -> impl Iterator<Item = (String, &Ability)> {
        let named = self.abilities.iter().map(|(name, ability)| (format!("abilities.{name}"), ability));
        named.chain(self.on_death.iter().map(|ability| ("on_death".to_owned(), ability)))
    }

    /// The species' `weapon` and `sidearm`, each with the name of its field.
    pub(crate) fn weapons(&self) -> impl Iterator<Item = (&'static str, &Weapon)> {
        let fields = [("weapon", &self.weapon), ("sidearm", &self.sidearm)];
        fields.into_iter().filter_map(|(field, weapon)| Some((field, weapon.as_ref()?)))
    }

    /// The effects of the species' weapons, its abilities and its `on_death`, each with the path of its field.
    pub(crate) fn effects_by_path(&self) -> Vec<(String, &AbilityEffect)> {
        let of_weapons = self.weapons().map(|(field, weapon)| (field.to_owned(), &weapon.effects));
        let lists = self.abilities_by_path().map(|(path, ability)| (path, &ability.effects)).chain(of_weapons);
        lists.flat_map(|(path, effects)| AbilityEffect::by_path(effects, &format!("{path}.effects"))).collect()
    }

    /// Validates the species. Returns every mistake with the path of its field, such as `weapon.range` or
    /// `goals.attack.curve`.
    pub(crate) fn faults(&self, goal_kinds: &[&str]) -> Vec<(String, DefinitionFault)> {
        let mut faults = FieldFaults::default();
        faults.number("health", self.health, 0.001..=Self::MAX_HEALTH);
        faults.number("speed", self.speed, 0.0..=1000.0);
        faults.number("radius", self.radius, Self::MIN_RADIUS..=Self::MAX_RADIUS);
        faults.number("height", self.height, Self::HEIGHTS);
        faults.number("climb", self.climb, Self::CLIMBS);
        faults.number("slope", self.slope, Self::SLOPES);
        self.jump.unwrap_or_default().check(&mut faults);
        faults.number("flies", self.flies, Self::HEIGHTS);
        if self.solid && self.flies.is_some() {
            faults.add("solid", "is for buildings, which cannot fly");
        }
        faults.max_count("links", self.links.len(), Self::MAX_LINKS, "kinds");
        faults.max_count("speed_on", self.speed_on.len(), Self::MAX_GROUND_KINDS, "kinds");
        for (kind, factor) in &self.speed_on {
            faults.number(&format!("speed_on.{kind}"), *factor, 0.0..=10.0);
        }
        if self.solid && self.speed > 0.0 {
            faults.add("solid", "is for buildings, which need `speed: 0`");
        }
        faults.number("acceleration", self.acceleration, 0.01..=1e6);
        faults.number("turn_rate", self.turn_rate, 1.0..=1e6);
        faults.number("retarget_speed", self.retarget_speed, 1.0..=1e6);
        faults.number("snap_range", self.snap_range, 0.0..=1000.0);
        faults.number("sight", self.sight, 0.0..=1000.0);
        faults.number("give_up", self.give_up, self.sight.max(0.0)..=2000.0);
        faults.number("field_of_view", self.field_of_view, 1.0..=360.0);
        faults.number("detects", self.detects, 0.0..=1000.0);
        faults.number("max_attackers", self.max_attackers.map(|count| count as f32), Self::ATTACKERS);
        faults.number("hearing", self.hearing, 0.0..=1000.0);
        faults.number("memory", self.memory, 0.0..=MAX_SECONDS);
        faults.number("alert_delay", self.alert_delay, 0.0..=MAX_SECONDS);
        faults.number("alert_range", self.alert_range, 0.0..=1000.0);
        faults.number("suspicion_rise", self.suspicion_rise, 0.0..=MAX_SECONDS);
        faults.number("suspicion_fade", self.suspicion_fade, 0.0..=MAX_SECONDS);
        faults.number("reaction_time", self.reaction_time, 0.0..=60.0);
        faults.number("wander", self.wander, 0.0..=1.0);
        faults.number("boldness", self.boldness, 0.0..=1.0);
        faults.number("variation.speed", self.variation.speed, 0.0..=0.9);
        faults.number("variation.wander", self.variation.wander, 0.0..=1.0);
        faults.number("variation.boldness", self.variation.boldness, 0.0..=1.0);
        self.character.check(&mut faults);
        faults.number("margin", self.margin, 0.0..=10.0);
        faults.number("hold", self.hold, 0.0..=60.0);
        for (field, weapon) in self.weapons() {
            faults.number(&format!("{field}.damage"), weapon.damage, 0.0..=MAX_HEALTH);
            Ability::from(weapon.clone()).check_use(field, weapon.cooldown.max(0.0), &mut faults);
            AbilityEffect::check_all(&weapon.effects, &format!("{field}.effects"), &mut faults);
        }
        faults.max_count("abilities", self.abilities.len(), Self::MAX_ABILITIES, "entries");
        if self.abilities.keys().any(|name| name.starts_with('$')) {
            faults.add("abilities", "has a name that starts with `$`");
        }
        for (path, ability) in self.abilities_by_path() {
            ability.check(&path, &mut faults);
        }
        faults.max_count("tags", self.tags.len(), MAX_TAGS, "tags");
        for (field, factors) in [("prefers", &self.prefers), ("against", &self.against)] {
            faults.max_count(field, factors.len(), MAX_TAGS, "tags");
            for (tag, factor) in factors {
                faults.number(&format!("{field}.{tag}"), *factor, 0.0..=100.0);
            }
        }
        for (kind, tuning) in &self.goals {
            let field = format!("goals.{kind}");
            if !goal_kinds.contains(&&**kind) {
                faults.0.push((field.clone(), DefinitionFault::unknown("goal kind", kind, goal_kinds.iter().copied())));
            }
            tuning.check(&field, &mut faults);
        }
        faults.0
    }
}
