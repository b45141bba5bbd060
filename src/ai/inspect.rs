//! Looking into the minds. Nothing here changes anything.

use super::Ai;
use super::directing::fact_reader;
use crate::base::{Error, Id, Location, Team};
use crate::creature::combat::Aiming;
use crate::creature::world::BodyState;
use crate::creature::{Conduct, MindView, Situation, TickContext};
use crate::terrain::{Link, Terrain};
use glam::Vec2;

/// What the minds know of one body: what the game has reported, and what statuses and the rules have made of that.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BodyInfo<'a> {
    /// The name of the body's species.
    pub species: &'a str,
    /// The body's team.
    pub team: Team,
    /// The name of the body's squad, if it is in one.
    pub squad: Option<&'a str>,
    /// Where the body's feet are.
    pub location: Location,
    /// The body's health.
    pub health: f32,
    /// The factor on the body's speed. A creature's intent allows for it already, and a player's controller should.
    pub speed_factor: f32,
    /// Whether the body can do nothing.
    pub is_stunned: bool,
    /// Whether a status hides the body from enemies that do not detect it.
    pub is_hidden: bool,
    /// Whether the body stands still for a windup on the tick that has just been run.
    pub is_winding_up: bool,
}

impl Ai {
    /// The kind of a creature's top goal: `idle`, `move`, `attack`, `avoid`, `get_item`, `face`, `use_ability`, `orbit`, or one of
    /// the game's.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn goal(&self, id: Id) -> Result<&str, Error> {
        Ok(self.kinds.name(self.intent_state(id)?.kind))
    }

    /// The link that a creature is on, as [`Intent::link`](crate::Intent::link) gives it. The link is oriented in the
    /// creature's direction of travel, and its ends are points where the body fits.
    pub fn link(&self, id: Id) -> Option<&Link> {
        self.world.traversals.get(&id).map(|traversal| &traversal.link)
    }

    /// The ids of all creatures and actors, in a fixed order.
    pub fn bodies(&self) -> impl Iterator<Item = Id> {
        self.world.rows.iter().filter(|row| row.is_body()).map(|row| row.id)
    }

    /// What the minds know of a creature's or actor's body just now.
    ///
    /// # Errors
    /// If the id is stale.
    #[inline]
    pub fn body_info(&self, id: Id) -> Result<BodyInfo<'_>, Error> {
        let body: &BodyState = self.body(id)?;
        let squad: Option<&str> = body.squad.checked_sub(1).map(|row| &*self.orders.names.squads[row as usize].name);
        Ok(BodyInfo {
            species: &self.world.species(body).name,
            team: body.team,
            squad,
            location: body.location(),
            health: body.health,
            speed_factor: body.total_speed_factor(),
            is_stunned: body.is_stunned(),
            is_hidden: body.statuses.hides,
            is_winding_up: self.ticks() <= body.still_until && body.still_until > 0,
        })
    }

    /// The flags of the kind of a creature's top goal, such as whether it fights or travels. `None` if the creature is
    /// idle.
    pub(crate) fn conduct(&self, id: Id) -> Option<Conduct> {
        Some(self.kinds.conduct(self.intent_state(id).ok()?.kind?))
    }

    /// Reads a living body's mind, and what that would go by if it thought now.
    pub(crate) fn inspect_situation<T>(
        &self,
        id: Id,
        terrain: &dyn Terrain,
        read: impl FnOnce(MindView, &Situation) -> T,
    ) -> T {
        let fact = fact_reader(&self.orders, &self.bestiary);
        let context = TickContext::new(&self.world, terrain, &self.kinds, &fact);
        self.minds.inspect(id, |mind| mind.with_situation(&context, |me| read(mind, me)))
    }

    /// The fastest that a creature may go just now, and whether it waits at a link or in a queue that moves.
    pub(crate) fn pace(&self, body: &BodyState) -> (f32, bool) {
        self.minds.inspect(body.id, |MindView { temperament, assignment, motion, walk, .. }| {
            let speed = temperament.quirks.top_speed(&self.world.species(body).def, body);
            let pace = assignment.task.map_or(f32::MAX, |task| task.pace);
            let is_queueing: bool = body.on_link
                || motion.queue.is_moving(self.world.clock)
                || walk.path.stuck.is_advancing(self.world.clock);
            (pace.min(speed * assignment.overrides.speed.unwrap_or(1.0)), is_queueing)
        })
    }

    /// Where a body faces: an actor along its reported aim, and a creature as its intent says.
    pub(crate) fn facing(&self, id: Id) -> Vec2 {
        self.world.aims.get(&id).copied().unwrap_or_else(|| self.minds.get::<Aiming>(id).facing)
    }
}
