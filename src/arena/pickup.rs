//! An item in the arena.

use super::scenario::ItemSetup;
use crate::ai::Ai;
use crate::base::{Error, Id, Location, Name};
use crate::bestiary::Effect;

/// An item in an [`Arena`](super::Arena), which a body can pick up.
#[derive(Clone, Debug)]
pub struct Pickup {
    pub(crate) name: Name,
    pub(crate) at: Location,
    pub(crate) effect: Effect,
    pub(crate) respawn: Option<f32>,
    pub(crate) id: Option<Id>,
    /// The tick on which the item respawns, if it has been taken.
    pub(crate) due: Option<u32>,
    /// The tick on which an item that an effect has left is gone.
    pub(crate) expires: Option<u32>,
}

impl Pickup {
    /// The item's id while it is there to be taken. It respawns with a new id.
    pub fn id(&self) -> Option<Id> {
        self.id
    }

    /// The name by which scripts refer to the item.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where the item lies.
    pub fn location(&self) -> Location {
        self.at
    }

    /// What the item does to the body that picks it up.
    pub fn effect(&self) -> Effect {
        self.effect
    }

    /// Makes a pickup that has not yet appeared in the world.
    pub(crate) fn new(ItemSetup { name, at, effect, respawn }: &ItemSetup) -> Self {
        Self { name: name.clone(), at: *at, effect: *effect, respawn: *respawn, id: None, due: None, expires: None }
    }

    pub(super) fn appear(&mut self, ai: &mut Ai) -> Result<(), Error> {
        self.id = Some(ai.add_item(&self.name, self.effect.into(), self.at)?);
        self.due = None;
        Ok(())
    }
}
