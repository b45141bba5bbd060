//! The state of a match, apart from the minds.

use super::activation::{EffectArea, ForcedMove, Impact, Windup};
use super::bolt::Bolt;
use super::controls::Controls;
use super::event::ArenaEvent;
use super::fighter::FighterTable;
use super::ground::ArenaTerrain;
use super::pickup::Pickup;
use super::scenario::Scenario;
use crate::base::{Id, Location, Name, Team};
use crate::creature::world::AbilityKey;
use crate::squad::OrderId;
use crate::terrain::Fixtures;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// The state of a match apart from the AI: the map, bodies, bolts, items and so on.
#[derive(Clone, Debug)]
pub(crate) struct ArenaWorld {
    pub scenario: Scenario,
    pub seed: u64,
    /// The random numbers for placing squads and scattering shots.
    pub rng: Pcg32,
    pub ground: ArenaTerrain,
    /// Whether each door of the scenario is open.
    pub doors: Vec<bool>,
    /// The obstacles and zones that commands have put on the map.
    pub built: Fixtures,
    pub fighters: FighterTable,
    /// The bodies that players have taken over.
    pub controls: BTreeMap<Id, Controls>,
    pub windups: Vec<Windup>,
    pub bolts: Vec<Bolt>,
    pub forced_moves: BTreeMap<Id, ForcedMove>,
    /// The effect areas that abilities have left, the oldest first.
    pub areas: Vec<EffectArea>,
    pub pickups: Vec<Pickup>,
    /// Items delivered, by team.
    pub deliveries: FxHashMap<Team, u32>,
    /// The running orders that are squads' own scripts, each with its squad's name.
    pub scripts: BTreeMap<OrderId, Name>,
    /// The running orders that came from the timeline, each with its squad's name.
    pub timeline_orders: BTreeMap<OrderId, Name>,
    /// Reinforcements that have found no room yet, by squad.
    pub waiting: BTreeMap<Name, u32>,
    /// The bodies that a command has killed, which die on the next tick.
    pub pending_kills: BTreeSet<Id>,
    pub events: Vec<ArenaEvent>,
    pub buffers: TickBuffers,
}

/// Lists that one phase of a tick fills and a later phase empties. They are kept between ticks only to reuse their
/// memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct TickBuffers {
    /// The shots that creatures want to start: the shooter and the target.
    pub triggers: Vec<(Id, Id)>,
    /// The items that bodies want to pick up: the body and the item.
    pub grabs: Vec<(Id, Id)>,
    /// The bodies that want to put down what they carry.
    pub drops: Vec<Id>,
    /// The abilities that creatures want to start: the user, the ability, its target and the place.
    pub uses: Vec<(Id, AbilityKey, Option<Id>, Location)>,
    pub impacts: Vec<Impact>,
    /// The damage to apply on this tick: the attacker, the victim and the amount.
    pub hits: Vec<(Id, Id, f32)>,
    /// The bodies that may have died on this tick.
    pub dying: Vec<Id>,
    /// The creatures that were spawned on this tick, and so are not yet in the AI's spatial index.
    pub spawned: Vec<Id>,
    pub flying: Vec<Bolt>,
    /// The farthest that any body moves in this tick.
    pub longest_step: f32,
}

impl ArenaWorld {
    /// Makes the world of a scenario, with no bodies or items in it yet.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        let plan = &scenario.0;
        Self {
            scenario: scenario.clone(),
            seed,
            rng: Pcg32::seed_from_u64(seed),
            ground: plan.ground.clone(),
            doors: plan.doors.iter().map(|door| door.open).collect(),
            built: Fixtures::default(),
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
