//! The state of a match, apart from the minds.

use super::controls::Controls;
use super::event::ArenaEvent;
use super::fighter::FighterTable;
use super::ground::ArenaTerrain;
use super::pickup::Pickup;
use super::scenario::Scenario;
use crate::base::{Id, Name, Team};
use crate::squad::OrderId;
use crate::terrain::Fixtures;
use litemap::LiteMap;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// The state of a match apart from the minds and the rules: the map, bodies, items and so on.
#[derive(Clone, Debug)]
pub(crate) struct ArenaWorld {
    pub scenario: Scenario,
    pub seed: u64,
    /// The random numbers for placing squads.
    pub rng: Pcg32,
    pub ground: ArenaTerrain,
    /// Whether each door of the scenario is open.
    pub doors: Vec<bool>,
    /// The obstacles and zones that commands have put on the map.
    pub built: Fixtures,
    pub fighters: FighterTable,
    /// The bodies that players have taken over.
    pub controls: LiteMap<Id, Controls>,
    pub pickups: Vec<Pickup>,
    /// Items delivered, by team.
    pub deliveries: FxHashMap<Team, u32>,
    /// The running orders that are squads' own scripts, each with its squad's name.
    pub scripts: LiteMap<OrderId, Name>,
    /// The running orders that came from the timeline, each with its squad's name.
    pub timeline_orders: LiteMap<OrderId, Name>,
    /// Reinforcements that have found no room yet, by squad.
    pub waiting: LiteMap<Name, u32>,
    /// The bodies that a command has killed, which die on the next tick.
    pub pending_kills: BTreeSet<Id>,
    pub events: Vec<ArenaEvent>,
    pub buffers: TickBuffers,
}

/// Lists that one phase of a tick fills and a later phase empties. They are kept between ticks only to reuse their
/// memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct TickBuffers {
    /// The items that bodies want to pick up: the body and the item.
    pub grabs: Vec<(Id, Id)>,
    /// The bodies that want to put down what they carry.
    pub drops: Vec<Id>,
    /// The creatures that are on a link.
    pub on_links: Vec<Id>,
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
