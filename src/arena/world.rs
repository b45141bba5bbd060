//! The state of a match, apart from the minds.

use super::activation::{EffectArea, ForcedMove, Impact, Windup};
use super::bolt::Bolt;
use super::controls::Controls;
use super::event::ArenaEvent;
use super::fighter::Fighters;
use super::ground::Ground;
use super::pickup::Pickup;
use super::scenario::Scenario;
use crate::base::{Id, Location, Name, Team};
use crate::creature::snapshot::AbilityKey;
use crate::squad::OrderId;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug)]
pub(crate) struct World {
    pub scenario: Scenario,
    pub seed: u64,
    /// For placing squads.
    pub rng: Pcg32,
    pub ground: Ground,
    /// Whether each door of the scenario is open.
    pub doors: Vec<bool>,
    pub fighters: Fighters,
    /// The bodies that players have taken over.
    pub controls: BTreeMap<Id, Controls>,
    pub windups: Vec<Windup>,
    pub bolts: Vec<Bolt>,
    pub forced_moves: BTreeMap<Id, ForcedMove>,
    /// The oldest first.
    pub areas: Vec<EffectArea>,
    pub pickups: Vec<Pickup>,
    /// Items delivered, by team.
    pub deliveries: BTreeMap<Team, u32>,
    /// The orders that run the squads' scripts, and those that came from the timeline.
    pub scripts: BTreeMap<OrderId, Name>,
    pub timeline_orders: BTreeMap<OrderId, Name>,
    /// Reinforcements that have found no room yet, by squad.
    pub waiting: BTreeMap<Name, u32>,
    /// Those whom a command has killed, until the next tick.
    pub pending_kills: BTreeSet<Id>,
    pub events: Vec<ArenaEvent>,
    pub buffers: TickBuffers,
}

/// What one phase of a tick leaves for a later one. It is empty between ticks.
#[derive(Clone, Debug, Default)]
pub(crate) struct TickBuffers {
    /// Who, and at whom or what.
    pub triggers: Vec<(Id, Id)>,
    pub grabs: Vec<(Id, Id)>,
    pub drops: Vec<Id>,
    /// The abilities that creatures want to start: the user, the ability, its target and the place.
    pub uses: Vec<(Id, AbilityKey, Option<Id>, Location)>,
    pub impacts: Vec<Impact>,
    /// Who has hit whom and how hard, and who may have died.
    pub hits: Vec<(Id, Id, f32)>,
    pub dying: Vec<Id>,
    /// Those who have been spawned, and so are not yet sorted by place.
    pub spawned: Vec<Id>,
    pub flying: Vec<Bolt>,
    /// The farthest that any body moves in this tick.
    pub longest_step: f32,
}

impl World {
    /// With nothing in it yet.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        let plan = &scenario.0;
        Self {
            scenario: scenario.clone(),
            seed,
            rng: Pcg32::seed_from_u64(seed),
            ground: plan.ground.clone(),
            doors: plan.doors.iter().map(|door| door.open).collect(),
            fighters: Default::default(),
            controls: Default::default(),
            windups: Vec::new(),
            bolts: Vec::new(),
            forced_moves: Default::default(),
            areas: Vec::new(),
            pickups: Vec::new(),
            deliveries: Default::default(),
            scripts: Default::default(),
            timeline_orders: Default::default(),
            waiting: Default::default(),
            pending_kills: Default::default(),
            events: Vec::new(),
            buffers: Default::default(),
        }
    }
}
