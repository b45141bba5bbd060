//! Looking into the minds. Nothing here changes anything.

use super::Ai;
use crate::base::{Error, Id};
use crate::creature::{Conduct, Intent};
use std::ops::ControlFlow;

impl Ai {
    /// What one creature wants, as of the last tick. An actor wants nothing.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn intent(&self, id: Id) -> Result<Intent, Error> {
        self.body(id).map(|_| *self.minds.get::<Intent>(id))
    }

    /// The kind of a creature's top goal: `idle`, `move`, `attack`, `avoid`, `get_item`, `face`, or one of the game's.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn goal(&self, id: Id) -> Result<&str, Error> {
        Ok(self.kinds.name(self.intent(id)?.kind))
    }

    /// How the kind of a creature's top goal conducts itself, if it has one.
    pub(crate) fn conduct(&self, id: Id) -> Option<Conduct> {
        Some(self.kinds.conduct(self.intent(id).ok()?.kind?))
    }

    /// Visits the creatures and actors whose bodies reached into a circle when the last tick began, in a fixed order.
    /// A game can sweep its shots with it, and keep no index of its own. Call it right after [`tick`](Self::tick): it
    /// still visits those that have been removed since, and after a load it goes by where bodies are.
    #[inline]
    pub fn for_each_near(&self, centre: impl Into<[f32; 2]>, radius: f32, mut visit: impl FnMut(Id)) {
        let (snapshot, centre) = (&self.snapshot, centre.into().into());
        snapshot.proximity.bodies.all.near(centre, radius + snapshot.proximity.bodies.widest, |at, other| {
            if at.distance_squared(centre) <= (radius + other.radius) * (radius + other.radius) {
                visit(other.id);
            }
            ControlFlow::Continue(())
        });
    }
}
