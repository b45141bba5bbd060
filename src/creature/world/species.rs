//! A species worked out for one tick rate, in the form that a tick reads.

use super::ability::{AbilityKey, CompiledAbility};
use super::response::ResponseCurve;
use super::tags::{TagFactors, Tags};
use crate::base::plane::direction;
use crate::base::{Name, TickClock};
use crate::bestiary::{Ability, Side, Species, Tactic, Tuning, Weapon};
use crate::creature::goal_key::{Conduct, KindId};
use crate::terrain::Agent;
use glam::Vec2;

#[derive(Clone, Debug)]
pub(crate) struct CompiledSpecies {
    /// Of its main weapon, or 0 without one: the range, whether it shoots bolts, and whether it lags or scatters.
    pub range: f32,
    pub shoots_bolts: bool,
    pub aims_by_hand: bool,
    /// The damage a second of all that it has: on a body with no tags, and on the one that suffers most.
    pub power: f32,
    pub most_power: f32,
    /// It has abilities or goes by tags, so what it can do has to be worked out for each target.
    pub has_target_rules: bool,
    pub needs_timers: bool,
    /// The number of its `weapon`, and of what it mainly fights with: that, or else its strongest harmful ability.
    pub weapon: Option<u8>,
    pub main: Option<u8>,
    /// The delay of its main weapon, if there is one and the species allows for it.
    pub lead: Option<Lead>,
    pub name: Name,
    /// As it was defined.
    pub def: Species,
    pub agent: Agent,
    pub acceleration: f32,
    pub give_up: f32,
    pub hearing: f32,
    /// The cosine of half the field of view.
    pub view: f32,
    /// The most that travel and aim turn in a tick, as rotations.
    pub turn: Vec2,
    pub swing: Vec2,
    /// The same for its steady facing.
    pub sway: Vec2,
    /// The seconds that it takes to turn right round.
    pub about_turn: f32,
    /// The named ones, and then its weapon, its sidearm and its death, as far as it has those.
    pub all_abilities: Vec<CompiledAbility>,
    /// It has an ability for friends.
    pub helps: bool,
    pub tags: Tags,
    pub prefers: TagFactors,
    against: TagFactors,
    /// It has a reason to move once its target is in range: it wanders, or has a tactic of position.
    pub has_footwork: bool,
    /// It has a tactic that goes by the friends beside it.
    pub minds_its_pack: bool,
    /// The factor on the score of its present goal.
    pub margin: f32,
    /// By goal kind.
    pub goals: Vec<GoalWeights>,
    /// The goal kinds that can be its reactions.
    pub reactions: Vec<KindId>,
    tactics: u8,
}

/// The time from the start of a shot to its end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lead {
    pub windup: f32,
    pub seconds_per_cell: f32,
    /// How many cells past its range the shot is counted on to land.
    pub carry: f32,
}

impl Lead {
    /// Returns nothing for a weapon that lands at once.
    fn of(weapon: &Ability) -> Option<Self> {
        const BOLT_CARRY: f32 = 0.5;
        let windup: f32 = weapon.windup;
        match weapon.projectile_speed {
            Some(speed) => Some(Self { windup, seconds_per_cell: speed.recip(), carry: BOLT_CARRY }),
            None if windup > 0.0 => Some(Self { windup, seconds_per_cell: 0.0, carry: Ability::LUNGE }),
            None => None,
        }
    }
}

/// How much one goal kind matters to a species.
#[derive(Clone, Debug)]
pub(crate) struct GoalWeights {
    pub tuning: Tuning,
    pub response: ResponseCurve,
    pub conduct: Conduct,
}

impl CompiledSpecies {
    /// `kinds` are the goal kinds of the game, in order.
    pub fn new(name: &Name, species: &Species, kinds: &[(&str, Conduct)], clock: TickClock) -> Self {
        /// In degrees a second.
        const MAX_SWAY: f32 = 270.0;
        const GIVE_UP_BY_SIGHT: f32 = 1.5;
        let per_tick = |degrees: f32| direction((degrees / clock.rate).min(180.0).to_radians());
        let weights = |&(kind, conduct): &(&str, Conduct)| {
            let tuning = species.goals.get(kind).cloned().unwrap_or_default();
            GoalWeights { response: ResponseCurve::new(&tuning.curve, species.sight), tuning, conduct }
        };
        let goals: Vec<GoalWeights> = kinds.iter().map(weights).collect();
        let helps = species.abilities.values().any(|ability| ability.target == Side::Friend && ability.weight > 0.0);
        let reacts = |kind: &KindId| {
            let (name, conduct) = kinds[kind.row()];
            let is_natural = if conduct.uses_abilities { helps } else { conduct.instinctive };
            (is_natural || species.goals.contains_key(name)) && goals[kind.row()].tuning.weight > 0.0
        };
        let uses_any = |some: &[Tactic]| species.tactics.iter().any(|tactic| some.contains(tactic));
        let minds_its_pack = uses_any(&[Tactic::Retreat, Tactic::Spread, Tactic::Surround]);
        let (all_abilities, against) = (abilities(species, clock), TagFactors::of(&species.against));
        let (named, weapon) = (species.abilities.len(), species.weapon.map(|_| species.abilities.len()));
        let harmful = || all_abilities[..named + usize::from(weapon.is_some())].iter().filter(|it| it.is_harmful());
        let power = |it: &CompiledAbility| (it.damage + it.hindrance) / it.period;
        let strongest = harmful().filter(|it| it.is_a_weapon()).max_by(|a, b| power(a).total_cmp(&power(b)));
        let main = weapon.map(|number| &all_abilities[number]).or(strongest);
        let power = harmful().fold(0.0, |sum, ability| sum + power(ability));
        Self {
            lead: main.filter(|_| !species.tactics.is_empty()).and_then(|main| Lead::of(&main.def)),
            name: name.clone(),
            def: species.clone(),
            agent: Agent::new(name, species),
            acceleration: species.acceleration.unwrap_or(species.speed / Species::SECONDS_TO_FULL_SPEED),
            give_up: species.give_up.unwrap_or(species.sight * GIVE_UP_BY_SIGHT),
            hearing: species.hearing.unwrap_or(species.sight),
            view: if species.field_of_view < 360.0 {
                direction(species.field_of_view.to_radians() / 2.0).x
            } else {
                -2.0
            },
            turn: per_tick(species.turn_rate),
            swing: per_tick(species.retarget_speed),
            sway: per_tick(species.turn_rate.min(MAX_SWAY)),
            about_turn: 180.0 / species.turn_rate,
            range: main.map_or(0.0, |main| main.def.range),
            shoots_bolts: main.is_some_and(|main| main.def.projectile_speed.is_some()),
            aims_by_hand: main.is_some_and(|main| main.def.is_aimed_by_hand()),
            power,
            most_power: power * against.most(),
            has_target_rules: named > 0 || !species.prefers.is_empty() || !species.against.is_empty(),
            needs_timers: named > 0 || all_abilities.iter().any(|ability| ability.def.charges.is_some()),
            weapon: weapon.map(|number| number as u8),
            main: main.map(|main| main.number),
            all_abilities,
            helps,
            tags: Tags::of(species.tags.iter().map(String::as_str).chain([&**name])),
            prefers: TagFactors::of(&species.prefers),
            against,
            has_footwork: species.wander > 0.0 || minds_its_pack || uses_any(&[Tactic::Kite]),
            minds_its_pack,
            margin: 1.0 + species.margin,
            reactions: (0..=u8::MAX).map(KindId).take(kinds.len()).filter(reacts).collect(),
            goals,
            tactics: species.tactics.iter().fold(0, |all, tactic| all | 1 << *tactic as u8),
        }
    }

    /// Those that have names.
    #[inline]
    pub fn abilities(&self) -> &[CompiledAbility] {
        &self.all_abilities[..self.def.abilities.len()]
    }

    /// All that the creature can use by itself or by order: those, and then its weapon.
    pub fn repertoire(&self) -> &[CompiledAbility] {
        &self.all_abilities[..self.def.abilities.len() + usize::from(self.weapon.is_some())]
    }

    /// What it mainly fights with.
    #[inline]
    pub fn main_weapon(&self) -> Option<&CompiledAbility> {
        self.all_abilities.get(usize::from(self.main?))
    }

    #[inline]
    pub fn find(&self, key: AbilityKey) -> Option<&CompiledAbility> {
        self.all_abilities.iter().find(|ability| ability.key == key)
    }

    /// The factor on the damage that one of its abilities does to another species.
    #[inline]
    pub fn damage_factor(&self, ability: &CompiledAbility, target: &Self) -> f32 {
        if ability.is_scaled { self.against.on(&target.tags) } else { 1.0 }
    }

    /// What one use of it costs an enemy of another species, in health.
    pub fn harm(&self, ability: &CompiledAbility, target: &Self) -> f32 {
        let applies = ability.def.target == Side::Enemy && ability.accepts(&target.tags);
        if applies { ability.damage * self.damage_factor(ability, target) + ability.hindrance } else { 0.0 }
    }

    /// Whether one shot of its main weapon kills an unhurt member of another species.
    #[inline]
    pub fn kills_outright(&self, target: &Self) -> bool {
        self.main_weapon().is_some_and(|arms| arms.damage * self.damage_factor(arms, target) >= target.def.health)
    }

    /// Whether it has a weapon that is not for melee.
    #[inline]
    pub fn shoots(&self) -> bool {
        self.range > CompiledAbility::MELEE
    }

    /// Whether it weighs up targets, chases and shots. That comes with any tactic.
    #[inline]
    pub fn has_judgement(&self) -> bool {
        self.tactics != 0
    }

    #[inline]
    pub fn uses(&self, tactic: Tactic) -> bool {
        self.tactics >> tactic as u8 & 1 == 1
    }
}

fn abilities(species: &Species, clock: TickClock) -> Vec<CompiledAbility> {
    /// Bodies stop just short of each other, so a range of 0 has to reach this far.
    const TOUCH: f32 = 0.2;
    let is_unarmed = species.weapon.is_none();
    let by_touch = |ability: &Ability| Ability { range: ability.range.max(TOUCH), ..ability.clone() };
    let named = species.abilities.iter().map(|(name, ability)| Some((&**name, by_touch(ability), is_unarmed)));
    let armed = |weapon: Weapon| if weapon.range == 0.0 { by_touch(&weapon.into()) } else { weapon.into() };
    let others = [
        species.weapon.map(|weapon| (CompiledAbility::WEAPON, armed(weapon), true)),
        species.sidearm.map(|weapon| (CompiledAbility::SIDEARM, armed(weapon), true)),
        species.on_death.clone().map(|ability| (CompiledAbility::ON_DEATH, ability, is_unarmed)),
    ];
    let all = (0..).zip(named.chain(others).flatten());
    all.map(|(number, (name, ability, is_scaled))| CompiledAbility::new(name, number, ability, is_scaled, clock))
        .collect()
}
