//! A species worked out for one tick rate, in the form that a tick reads.

use super::ability::{AbilityKey, CompiledAbility};
use super::body::BodyState;
use super::parameters::ABILITIES;
use super::response::ResponseCurve;
use super::state::WorldState;
use super::status_table::StatusTable;
use super::tags::{BodyTags, TagFactors, Tags};
use crate::base::plane::direction;
use crate::base::{Name, TickClock};
use crate::bestiary::{Ability, Side, Species, Tactic, Tuning, Weapon};
use crate::creature::goal_key::{Conduct, KindId};
use crate::terrain::Agent;
use glam::Vec2;
use std::cmp::Ordering;

#[derive(Clone, Debug)]
pub(crate) struct CompiledSpecies {
    pub name: Name,
    /// The species' definition.
    pub def: Species,
    pub agent: Agent,
    /// The definition's `acceleration`, `give_up` and `hearing`, or their defaults.
    pub acceleration: f32,
    pub give_up: f32,
    pub hearing: f32,
    /// The cosine of half the field of view.
    pub view_cosine: f32,
    /// The most that the direction of travel turns in a tick, as a rotation.
    pub travel_turn: Vec2,
    /// The most that the aim turns in a tick, as a rotation.
    pub aim_turn: Vec2,
    /// The most that the steady facing turns in a tick, as a rotation.
    pub steady_turn: Vec2,
    /// The seconds that a creature takes to turn right round.
    pub about_turn: f32,

    /// The named abilities, and then the weapon, the sidearm and `on_death`, as far as the species has those.
    pub all_abilities: Vec<CompiledAbility>,
    /// The numbers of the species' `weapon` and `sidearm` in `all_abilities`.
    pub weapon: Option<u8>,
    pub sidearm: Option<u8>,
    /// The number of the main weapon: the `weapon`, or else the strongest harmful ability.
    pub main: Option<u8>,
    /// The range of the main weapon, or 0 without one.
    pub range: f32,
    /// Whether the main weapon fires projectiles.
    pub shoots_bolts: bool,
    /// Whether the main weapon has to be reloaded after some shots.
    pub reloads: bool,
    /// Whether the main weapon has lag or scatter, as a person's aim does.
    pub aims_by_hand: bool,
    /// The delay of the main weapon's shots, if they have one and the species allows for it.
    pub shot_delay: Option<ShotDelay>,
    /// The harm a second that all the weapons and abilities together do to a body with no tags.
    pub power: f32,
    /// The harm a second that all the weapons and abilities together do to the body that suffers most from them.
    pub most_power: f32,
    /// Whether the harm is always `power`, because no attack goes by its target's tags or can run out for good.
    pub has_steady_power: bool,
    /// Whether the species has abilities, `prefers` or `against`, so that what it can do depends on the target.
    pub has_target_rules: bool,
    /// Whether the main weapon may be of no use against some species, or may run out while another lasts.
    pub is_choosy: bool,
    /// Whether bodies of the species need an entry in the table of timers.
    pub needs_timers: bool,
    /// Whether the species has an ability that it uses on friends of its own accord.
    pub helps_friends: bool,
    /// How far from a dying body's centre its `on_death` harms enemies, or 0.
    pub blast: f32,
    /// How many past positions of a target the species needs for its aim.
    pub trail_length: u32,
    pub tags: Tags,
    pub prefers: TagFactors,
    against: TagFactors,

    /// How much each goal kind matters, indexed by the kind.
    pub goals: Vec<GoalWeights>,
    /// The goal kinds that can be reactions.
    pub reactions: Vec<KindId>,
    /// Whether the species has each tactic, indexed by the tactic.
    tactics: [bool; Tactic::ALL.len()],
}

/// The time from the start of a shot until it lands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShotDelay {
    pub windup: f32,
    pub seconds_per_cell: f32,
    /// How many cells past its range the shot is counted on to land.
    pub carry: f32,
}

impl ShotDelay {
    /// Returns nothing for a weapon that lands at once.
    fn of(weapon: &Ability) -> Option<Self> {
        let windup: f32 = weapon.windup;
        match weapon.projectile_speed {
            Some(speed) => Some(Self { windup, seconds_per_cell: speed.recip(), carry: ABILITIES.bolt_carry }),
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
    pub fn new(
        name: &Name,
        species: &Species,
        kinds: &[(&str, Conduct)],
        statuses: &StatusTable,
        clock: TickClock,
    ) -> Self {
        /// The fastest that the steady facing turns, in degrees a second.
        const MAX_STEADY_TURN: f32 = 270.0;
        /// The default `give_up`, as a multiple of `sight`.
        const GIVE_UP_BY_SIGHT: f32 = 1.5;
        /// A cosine that every direction passes, whatever the rounding.
        const ALL_ROUND: f32 = -2.0;
        let per_tick = |degrees: f32| direction((degrees / clock.rate).min(180.0).to_radians());
        let half_view: f32 = species.field_of_view.to_radians() / 2.0;

        let all_abilities: Vec<CompiledAbility> = compile_abilities(name, species, statuses, clock);
        let named: usize = species.abilities.len();
        let weapon: Option<&CompiledAbility> = species.weapon.as_ref().map(|_| &all_abilities[named]);
        let harmful = || all_abilities[..named].iter().chain(weapon).filter(|ability| ability.is_harmful());
        let strongest = harmful().filter(|it| it.is_a_weapon()).max_by(|a, b| a.power().total_cmp(&b.power()));
        let main: Option<&CompiledAbility> = weapon.or(strongest);
        let power: f32 = harmful().fold(0.0, |sum, ability| sum + ability.power());
        let against = TagFactors::of(&species.against);
        let helps_friends: bool = species.abilities.values().any(|it| it.target == Side::Friend && it.weight > 0.0);

        let on_death = all_abilities.last().filter(|ability| species.on_death.is_some() && ability.is_harmful());
        let blast: f32 = on_death.and_then(|ability| ability.def.area).unwrap_or(0.0);

        let goals: Vec<GoalWeights> = kinds.iter().map(|&(kind, conduct)| weigh(species, kind, conduct)).collect();
        let is_a_reaction = |kind: &KindId| {
            let (name, conduct) = kinds[kind.row()];
            let is_natural: bool = conduct.instinctive || (conduct.uses_abilities && helps_friends);
            (is_natural || species.goals.contains_key(name)) && goals[kind.row()].tuning.weight > 0.0
        };
        let has_target_rules: bool = named > 0 || !species.prefers.is_empty() || !species.against.is_empty();
        let always_serves: bool = species.against.is_empty() && weapon.is_some_and(|it| it.def.charges.is_none());
        let has_judgement: bool = species.tactics.contains(&Tactic::Judgement);
        let ticks_back = |ability: &CompiledAbility| clock.ticks(ability.def.lag) + clock.ticks(ability.glance());
        let mut compiled = Self {
            name: name.clone(),
            def: species.clone(),
            agent: Agent::new(name, species),
            acceleration: species.acceleration.unwrap_or(species.speed / Species::SECONDS_TO_FULL_SPEED),
            give_up: species.give_up.unwrap_or(species.sight * GIVE_UP_BY_SIGHT),
            hearing: species.hearing.unwrap_or(species.sight),
            view_cosine: if species.field_of_view < 360.0 { direction(half_view).x } else { ALL_ROUND },
            travel_turn: per_tick(species.turn_rate),
            aim_turn: per_tick(species.retarget_speed),
            steady_turn: per_tick(species.turn_rate.min(MAX_STEADY_TURN)),
            about_turn: 180.0 / species.turn_rate,
            weapon: weapon.map(|weapon| weapon.number),
            sidearm: species.sidearm.as_ref().map(|_| named as u8 + u8::from(weapon.is_some())),
            main: main.map(|main| main.number),
            range: main.map_or(0.0, |main| main.def.range),
            shoots_bolts: main.is_some_and(|main| main.def.projectile_speed.is_some()),
            reloads: main.is_some_and(|main| main.def.reload.is_some()),
            aims_by_hand: main.is_some_and(|main| main.def.is_aimed_by_hand()),
            shot_delay: main.filter(|_| has_judgement).and_then(|main| ShotDelay::of(&main.def)),
            power,
            most_power: power * against.most(),
            has_steady_power: against.is_empty() && harmful().all(CompiledAbility::is_steady),
            has_target_rules,
            is_choosy: has_target_rules && !always_serves,
            needs_timers: named > 0
                || species.sidearm.is_some()
                || all_abilities.iter().any(|ability| ability.def.charges.is_some()),
            helps_friends,
            blast,
            trail_length: all_abilities
                .iter()
                .map(ticks_back)
                .filter(|ticks| *ticks > 0)
                .max()
                .map_or(0, |ticks| ticks + 1),
            tags: Tags::of(species.tags.iter().map(String::as_str).chain([&**name])),
            prefers: TagFactors::of(&species.prefers),
            against,
            all_abilities,
            reactions: (0..=u8::MAX).map(KindId).take(kinds.len()).filter(is_a_reaction).collect(),
            goals,
            tactics: Tactic::ALL.map(|tactic| species.tactics.contains(&tactic)),
        };
        if let Some(main) = compiled.main {
            compiled.all_abilities[usize::from(main)].is_main = true;
        }
        compiled
    }

    /// The species' named abilities.
    #[inline]
    pub fn abilities(&self) -> &[CompiledAbility] {
        &self.all_abilities[..self.def.abilities.len()]
    }

    /// All that a creature can use on an enemy, by itself or by order: some of its named abilities, and then its weapon.
    #[inline]
    pub fn attacks(&self) -> impl Iterator<Item = &CompiledAbility> {
        self.abilities_and_weapon().iter().filter(|ability| ability.def.target == Side::Enemy)
    }

    /// All that a creature can use by itself or by order: its named abilities, and then its weapon.
    #[inline]
    pub fn abilities_and_weapon(&self) -> &[CompiledAbility] {
        &self.all_abilities[..self.def.abilities.len() + usize::from(self.weapon.is_some())]
    }

    /// What the species mainly fights with: its `weapon`, or else its strongest harmful ability.
    #[inline]
    pub fn main_weapon(&self) -> Option<&CompiledAbility> {
        self.ability(self.main?)
    }

    #[inline]
    pub fn ability(&self, number: u8) -> Option<&CompiledAbility> {
        self.all_abilities.get(usize::from(number))
    }

    #[inline]
    pub fn find(&self, key: AbilityKey) -> Option<&CompiledAbility> {
        self.all_abilities.iter().find(|ability| ability.key == key)
    }

    /// The factor on the damage that one of this species' abilities does to a body with these tags.
    #[inline]
    pub fn damage_factor(&self, ability: &CompiledAbility, target: BodyTags) -> f32 {
        if ability.is_scaled && !self.against.is_empty() { self.against.on(target) } else { 1.0 }
    }

    /// The damage that one of this species' abilities does to a body with these tags.
    #[inline]
    pub fn damage(&self, ability: &CompiledAbility, target: BodyTags) -> f32 {
        ability.effects.damage * self.damage_factor(ability, target)
    }

    /// What one use of one of this species' abilities costs an enemy with these tags, in health.
    #[inline]
    pub fn harm(&self, ability: &CompiledAbility, target: BodyTags) -> f32 {
        let applies: bool = ability.def.target == Side::Enemy && ability.accepts(target);
        if applies { self.damage(ability, target) + ability.hindrance } else { 0.0 }
    }

    /// Whether one shot of the main weapon would kill a body if that were unhurt.
    #[inline]
    pub fn kills_outright(&self, world: &WorldState, target: &BodyState) -> bool {
        self.main_weapon()
            .is_some_and(|weapon| self.damage(weapon, world.tags(target)) >= world.species(target).def.health)
    }

    /// Orders species by how hard they are to find room for: a walker is harder than a flyer, and a wide body than a narrow one.
    pub fn cmp_bulk(&self, other: &Self) -> Ordering {
        other.def.flies.is_some().cmp(&self.def.flies.is_some()).then(self.def.radius.total_cmp(&other.def.radius))
    }

    /// Whether the main weapon is a ranged one.
    #[inline]
    pub fn shoots(&self) -> bool {
        self.range > CompiledAbility::MELEE
    }

    /// Whether the main weapon is one for melee.
    #[inline]
    pub fn bites(&self) -> bool {
        self.main.is_some() && !self.shoots()
    }

    #[inline]
    pub fn uses(&self, tactic: Tactic) -> bool {
        self.tactics[tactic as usize]
    }
}

fn weigh(species: &Species, kind: &str, conduct: Conduct) -> GoalWeights {
    let tuning: Tuning = species.goals.get(kind).cloned().unwrap_or_default();
    GoalWeights { response: ResponseCurve::new(&tuning.curve, species.sight), tuning, conduct }
}

fn compile_abilities(
    species_name: &str,
    species: &Species,
    statuses: &StatusTable,
    clock: TickClock,
) -> Vec<CompiledAbility> {
    let is_unarmed: bool = species.weapon.is_none();
    let by_touch = |ability: &Ability| Ability { range: ability.range.max(ABILITIES.touch_range), ..ability.clone() };
    let named = species.abilities.iter().map(|(name, ability)| Some((&**name, by_touch(ability), is_unarmed)));
    let as_ability = |weapon: Weapon| if weapon.range == 0.0 { by_touch(&weapon.into()) } else { weapon.into() };
    let others = [
        species.weapon.clone().map(|weapon| (Ability::WEAPON, as_ability(weapon), true)),
        species.sidearm.clone().map(|weapon| (Ability::SIDEARM, as_ability(weapon), true)),
        species.on_death.clone().map(|ability| (Ability::ON_DEATH, ability, is_unarmed)),
    ];
    let all = (0..).zip(named.chain(others).flatten());
    all.map(|(number, (name, ability, is_scaled))| {
        CompiledAbility::new(name, species_name, number, ability, is_scaled, statuses, clock)
    })
    .collect()
}
