//! The statuses of a bestiary, in the form that a tick reads.

use super::parameters::{ABILITIES, STATUSES};
use super::tags::hash_of_tag;
use crate::base::{Name, TickClock};
use crate::bestiary::{AbilityEffect, BestiaryData, Status};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Debug)]
pub(crate) struct CompiledStatus {
    pub name: Name,
    /// The hash of the status's name, as a tag.
    pub tag: u64,
    /// The status's [bit](status_bit).
    pub bit: u64,
    pub def: Status,
    /// What a second of the status costs its body, and what it gains it, in health.
    harm: f32,
    help: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct StatusTable(Arc<FxHashMap<Name, Arc<CompiledStatus>>>);

impl StatusTable {
    pub fn new(definitions: &BestiaryData, clock: TickClock) -> Self {
        let compile =
            |(name, status): (&str, &Status)| (name.into(), Arc::new(CompiledStatus::new(name, status, clock)));
        Self(Arc::new(definitions.all_statuses().map(compile).collect()))
    }

    pub fn find(&self, name: &str) -> Option<&Arc<CompiledStatus>> {
        self.0.get(name)
    }
}

impl CompiledStatus {
    fn new(name: &str, def: &Status, clock: TickClock) -> Self {
        let interval: f32 = def.every.unwrap_or(0.0).max(clock.rate.recip());
        let health = |effect: &AbilityEffect| match *effect {
            AbilityEffect::Damage(health) => -health / interval,
            AbilityEffect::Heal(health) => health / interval,
            _ => 0.0,
        };
        let gains: [f32; 7] = [
            def.effects.iter().map(health).sum(),
            ABILITIES.root_worth * (def.speed - 1.0),
            STATUSES.damage_worth * (def.damage_dealt - 1.0),
            STATUSES.damage_worth * (1.0 - def.damage_taken),
            STATUSES.hiding_worth * f32::from(def.hidden),
            -ABILITIES.stun_worth * f32::from(def.stunned),
            -STATUSES.damage_worth * f32::from(def.disarmed),
        ];
        Self {
            name: name.into(),
            tag: hash_of_tag(name),
            bit: status_bit(name),
            def: def.clone(),
            harm: gains.iter().map(|gain| (-gain).max(0.0)).sum(),
            help: gains.iter().map(|gain| gain.max(0.0)).sum(),
        }
    }

    /// What it is worth, in health, to give the status for some seconds to an enemy, or else to a friend. One that only
    /// marks a body is worth just enough to be given.
    pub fn worth(&self, seconds: Option<f32>, to_an_enemy: bool) -> f32 {
        let seconds: f32 = seconds.unwrap_or(STATUSES.lasting_counts_as);
        let worth: f32 =
            if to_an_enemy { self.harm * seconds } else { self.help * seconds + self.def.absorbs.unwrap_or(0.0) };
        worth.max(ABILITIES.token_worth)
    }
}

/// The bit of a status in a set of statuses. Two statuses may share one.
pub(crate) fn status_bit(name: &str) -> u64 {
    1 << (hash_of_tag(name) % 64)
}
