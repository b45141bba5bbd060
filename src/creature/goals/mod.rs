//! The built-in goal kinds, and the table that holds them beside a game's own.

mod attack;
mod avoid;
mod face;
mod get_item;
mod moving;

use super::goal::{Act, Goal, GoalKind};
use super::intent::Failure;
use super::situation::Situation;
use crate::base::Name;
use crate::bestiary::{BUILT_IN_KINDS, Definitions};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Positions in [`BUILT_IN_KINDS`].
pub(crate) const MOVE: u8 = 0;
pub(crate) const ATTACK: u8 = 1;
pub(crate) const AVOID: u8 = 2;
pub(crate) const GET_ITEM: u8 = 3;
/// No goal at all.
pub(crate) const IDLE: u8 = u8::MAX;

/// A game's own kinds, by name.
pub(crate) type OwnKinds = BTreeMap<Name, Arc<dyn GoalKind>>;

/// Every kind that a bestiary names, by number.
#[derive(Clone, Default)]
pub(crate) struct Kinds {
    all: Arc<[(Name, Arc<dyn GoalKind>)]>,
    idle: Name,
}

/// Stands for a kind that a file declares and no game has registered, as when a designer's tools run the file.
struct Unregistered;

impl GoalKind for Unregistered {
    fn act(&self, _me: &Situation, _goal: &Goal) -> Act {
        Act::failed(Failure::Unable)
    }
}

impl Kinds {
    pub fn new(definitions: &Definitions, own: &OwnKinds) -> Self {
        let built_in: [Arc<dyn GoalKind>; BUILT_IN_KINDS.len()] = [
            Arc::new(moving::Move),
            Arc::new(attack::Attack),
            Arc::new(avoid::Avoid),
            Arc::new(get_item::GetItem),
            Arc::new(face::Face),
        ];
        let all = definitions.kinds().enumerate().map(|(number, name)| {
            let kind = built_in.get(number).or_else(|| own.get(name));
            (Name::from(name), kind.cloned().unwrap_or_else(|| Arc::new(Unregistered)))
        });
        Self { all: all.collect(), idle: "idle".into() }
    }

    #[inline]
    pub fn get(&self, kind: u8) -> &dyn GoalKind {
        &*self.all[usize::from(kind)].1
    }

    pub fn name(&self, kind: u8) -> &Name {
        self.all.get(usize::from(kind)).map_or(&self.idle, |(name, _)| name)
    }

    pub fn number(&self, name: &str) -> Option<u8> {
        (0..).zip(self.all.iter()).find(|(_, (each, _))| &**each == name).map(|(number, _)| number)
    }
}
