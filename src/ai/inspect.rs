//! Looking into the minds. Nothing here changes anything.

use super::Ai;
use crate::base::{Error, Id};
use crate::creature::world::BodyState;
use crate::creature::{Conduct, MindView, Situation, TickContext};
use crate::terrain::{Link, Terrain};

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
        let fact = |name: &str, id: Id| self.orders.names.facts.read_for(&self.bestiary.0, name, id);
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

    /// Visits the creatures and actors whose bodies reached into a circle when the last tick began, on every floor and
    /// in a fixed order. A game can use this to find what its shots hit, and keep no spatial index of its own. Call it
    /// right after [`tick`](Self::tick): it still visits bodies that have been removed since, and after a load it uses
    /// the bodies' present positions.
    #[inline]
    pub fn for_each_near(&self, centre: impl Into<[f32; 2]>, radius: f32, mut visit: impl FnMut(Id)) {
        let world = &self.world;
        let centre = centre.into().into();
        world.indexes.bodies.all.all_near(centre, radius + world.indexes.bodies.widest, |at, other| {
            if at.distance_squared(centre) <= (radius + other.radius) * (radius + other.radius) {
                visit(other.id);
            }
        });
    }
}
