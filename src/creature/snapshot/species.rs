//! A species worked out for one tick rate, in the form that a tick reads.

use super::response::Response;
use crate::base::plane::direction;
use crate::base::{Clock, Name};
use crate::bestiary::{Species, Tactic, Tuning, Weapon};
use crate::creature::goal_key::{Conduct, KindId};
use crate::terrain::Agent;
use glam::Vec2;

#[derive(Clone, Debug)]
pub(crate) struct CompiledSpecies {
    /// Of its weapon, or 0 without one: the range, the damage a second, whether it shoots bolts, and
    /// whether it lags or scatters.
    pub range: f32,
    pub power: f32,
    pub shoots_bolts: bool,
    pub aims_by_hand: bool,
    /// If it allows for the flight of its bolts.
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
    pub arms: Option<Arms>,
    /// No wander and no tactics: it walks at the nearest enemy, stands once in range, and keeps its target.
    pub plain: bool,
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
}

/// How much one goal kind matters to a species.
#[derive(Clone, Debug)]
pub(crate) struct GoalWeights {
    pub tuning: Tuning,
    pub response: Response,
    pub conduct: Conduct,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Arms {
    pub weapon: Weapon,
    /// Edge to edge, and within range.
    pub best: (f32, f32),
}

impl Arms {
    /// A weapon that reaches no further than this is for melee.
    const MELEE: f32 = 1.0;

    fn new(weapon: Weapon) -> Self {
        /// Standing this far inside its range, a creature does not lose a shot to a nudge.
        const INSIDE: f32 = 0.11;
        const BEST_FROM: f32 = 0.75;
        let outer = weapon.range - INSIDE.min(weapon.range / 2.0);
        let usual = (if weapon.range > Self::MELEE { BEST_FROM * outer } else { 0.0 }, outer);
        let (near, far) = weapon.best_range.unwrap_or(usual);

        Self { weapon, best: (near.min(outer), far.min(outer)) }
    }

    pub fn is_melee(&self) -> bool {
        self.weapon.range <= Self::MELEE
    }
}

impl CompiledSpecies {
    /// `kinds` are the goal kinds of the game, in order.
    pub fn new(name: &Name, species: &Species, kinds: &[(&str, Conduct)], clock: Clock) -> Self {
        /// In degrees a second.
        const MAX_SWAY: f32 = 270.0;
        const GIVE_UP_BY_SIGHT: f32 = 1.5;
        let per_tick = |degrees: f32| direction((degrees / clock.rate).min(180.0).to_radians());
        let weights = |&(kind, conduct): &(&str, Conduct)| {
            let tuning = species.goals.get(kind).cloned().unwrap_or_default();
            GoalWeights { response: Response::new(&tuning.curve, species.sight), tuning, conduct }
        };
        let goals: Vec<GoalWeights> = kinds.iter().map(weights).collect();
        let reacts = |kind: &KindId| {
            let (name, conduct) = kinds[kind.row()];
            (conduct.instinctive || species.goals.contains_key(name)) && goals[kind.row()].tuning.weight > 0.0
        };
        let plain = species.wander == 0.0 && species.tactics.is_empty();
        let lead = |it: Weapon| Some(Lead { windup: it.windup, seconds_per_cell: it.projectile_speed?.recip() });
        Self {
            lead: species.weapon.filter(|_| !plain).and_then(lead),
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
            arms: species.weapon.map(Arms::new),
            range: species.weapon.map_or(0.0, |weapon| weapon.range),
            power: species.weapon.map_or(0.0, |weapon| weapon.damage / weapon.cooldown.max(clock.rate.recip())),
            shoots_bolts: species.weapon.is_some_and(|weapon| weapon.projectile_speed.is_some()),
            aims_by_hand: species.weapon.is_some_and(|weapon| weapon.is_aimed_by_hand()),
            plain,
            margin: if plain { 1.0 } else { 1.0 + species.margin },
            reactions: (0..=u8::MAX).map(KindId).take(kinds.len()).filter(reacts).collect(),
            goals,
            tactics: species.tactics.iter().fold(0, |all, tactic| all | 1 << *tactic as u8),
        }
    }

    /// Whether it has a weapon that is not for melee.
    #[inline]
    pub fn shoots(&self) -> bool {
        self.range > Arms::MELEE
    }

    #[inline]
    pub fn uses(&self, tactic: Tactic) -> bool {
        self.tactics >> tactic as u8 & 1 == 1
    }
}
