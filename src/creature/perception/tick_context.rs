//! `TickContext`: what is the same for all minds on one tick.

use crate::base::Id;
use crate::creature::decision::GoalKinds;
use crate::creature::locomotion::Queue;
use crate::creature::world::WorldState;
use crate::terrain::Terrain;

/// What all minds read on a tick.
pub(crate) struct TickContext<'a> {
    pub world: &'a WorldState,
    pub terrain: &'a dyn Terrain,
    pub terrain_revision: u64,
    pub(super) has_flyers: bool,
    /// What a creature that fights tells the queue behind it. It is the same for all.
    pub news_of_a_fight: u32,
    pub kinds: &'a GoalKinds,
    /// Reads a fact by its name, for one creature.
    pub fact: &'a (dyn Fn(&str, Id) -> Option<f32> + Sync),
}

impl<'a> TickContext<'a> {
    pub fn new(
        world: &'a WorldState,
        terrain: &'a dyn Terrain,
        kinds: &'a GoalKinds,
        fact: &'a (dyn Fn(&str, Id) -> Option<f32> + Sync),
    ) -> Self {
        Self {
            world,
            terrain,
            terrain_revision: terrain.revision(),
            has_flyers: world.has_flying_species(),
            news_of_a_fight: Queue::behind_a_fight(world.clock),
            kinds,
            fact,
        }
    }
}
