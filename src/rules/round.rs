//! One tick of the rules, phase by phase.

use super::damage::PendingHit;
use super::{Bolt, Referee, Rules};
use crate::ai::Ai;
use crate::base::plane::at_least;
use crate::base::{Id, TickClock};
use crate::creature::IntentState;
use crate::creature::combat::LinesOfFire;
use crate::creature::world::{BodyState, CompiledSpecies};
use crate::terrain::Terrain;
use glam::Vec2;
use std::sync::Arc;

/// All that the rules work on while they play one tick.
pub(super) struct Round<'a> {
    pub rules: &'a mut Rules,
    pub ai: &'a mut Ai,
    pub terrain: &'a dyn Terrain,
    pub referee: &'a dyn Referee,
    /// The clock of the tick that is being played. The `Ai`'s own is at the next one already.
    pub clock: TickClock,
    /// Whether no body stands on ground that has a height.
    pub is_flat: bool,
}

/// Lists that one phase fills and a later phase empties. They are kept between ticks only to reuse their memory.
#[derive(Clone, Debug, Default)]
pub(super) struct RoundBuffers {
    /// The intents that ask for a shot or an ability.
    pub attacks: Vec<IntentState>,
    /// The velocity at which each body is about to move, by its row.
    pub velocities: Vec<Vec2>,
    /// The farthest that any body moves in this tick.
    pub longest_step: f32,
    pub flying: Vec<Bolt>,
    pub reached: Vec<Id>,
    pub hits: Vec<PendingHit>,
    /// The bodies that may have died on this tick.
    pub dying: Vec<Id>,
    /// The creatures that were spawned on this tick, and so are not yet in the index of bodies.
    pub spawned: Vec<Id>,
}

impl<'a> Round<'a> {
    pub fn new(rules: &'a mut Rules, ai: &'a mut Ai, terrain: &'a dyn Terrain, referee: &'a dyn Referee) -> Self {
        let clock: TickClock = ai.world.clock_of_last_tick();
        Self { rules, ai, terrain, referee, clock, is_flat: true }
    }

    pub fn play(mut self) {
        let species: Arc<[CompiledSpecies]> = self.ai.world.species.clone();
        self.rules.outcomes.clear();
        self.ai.turn_shields();
        self.read_bodies();
        self.pulse_statuses();
        self.begin_uses();
        self.run_forced_moves(&species);
        self.release_uses(&species);
        self.fly_bolts();
        self.pulse_areas(&species);
        self.land_impacts(&species);
        self.report_bolts();
        self.report_areas();
        self.report_telegraphs();
    }

    /// Notes how each body is about to move, who wants to attack, and whose health the game has brought to 0.
    fn read_bodies(&mut self) {
        let buffers: &mut RoundBuffers = &mut self.rules.buffers;
        let rows: &[BodyState] = &self.ai.world.rows;
        let mut fastest: f32 = 0.0;
        let mut has_heights: bool = false;
        buffers.velocities.resize(rows.len(), Vec2::ZERO);
        let velocities: &mut [Vec2] = &mut buffers.velocities[..rows.len()];
        self.ai.minds.for_each_intent(|intent| {
            let body: &BodyState = &rows[intent.id.row()];
            let velocity: Vec2 = if intent.steered { intent.velocity } else { body.velocity };
            velocities[intent.id.row()] = velocity;
            fastest = at_least(velocity.length_squared(), fastest);
            has_heights |= body.at.height().is_some();
            if body.health <= 0.0 {
                buffers.dying.push(intent.id);
            } else if intent.fire.is_some() || intent.ability.is_some() {
                buffers.attacks.push(*intent);
            }
        });
        buffers.longest_step = fastest.sqrt() / self.clock.rate;
        self.is_flat = !has_heights;
    }

    pub fn lines(&self) -> LinesOfFire<'_> {
        LinesOfFire { world: &self.ai.world, terrain: self.terrain, is_flat: self.is_flat }
    }
}
