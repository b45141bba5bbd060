//! An item in the arena.

use super::scenario::{Effect, ItemSetup};
use crate::ai::Ai;
use crate::base::{Error, Id, Location, Name};
use crate::creature::ItemKind;

/// One of a scenario's items.
#[derive(Clone, Debug)]
pub struct Pickup {
    pub(crate) name: Name,
    pub(crate) at: Location,
    pub(crate) effect: Effect,
    pub(crate) respawn: Option<f32>,
    pub(crate) id: Option<Id>,
    /// The tick on which it comes back.
    pub(crate) due: Option<u32>,
}

impl Pickup {
    /// Its id while it is there to be taken. It comes back with a new one.
    pub fn id(&self) -> Option<Id> {
        self.id
    }

    /// What scripts call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same, with its height on a level.
    pub fn location(&self) -> Location {
        self.at
    }

    /// What it does.
    pub fn effect(&self) -> Effect {
        self.effect
    }

    /// Not there yet.
    pub(crate) fn new(ItemSetup { name, at, effect, respawn }: &ItemSetup) -> Self {
        Self { name: name.clone(), at: *at, effect: *effect, respawn: *respawn, id: None, due: None }
    }

    pub(super) fn appear(&mut self, ai: &mut Ai) -> Result<(), Error> {
        let kind = match self.effect {
            Effect::Heal(_) => ItemKind::Heal,
            Effect::Boost { .. } => ItemKind::Boost,
            Effect::Carry => ItemKind::Carry,
        };
        (self.id, self.due) = (Some(ai.add_item(&self.name, kind, self.at)?), None);
        Ok(())
    }
}
