//! What a game hears of its orders.

use crate::base::{Failure, Id, Location, Name};
use serde::{Deserialize, Serialize};

/// Names one order, in the event that ends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct OrderId(pub(crate) u64);

impl OrderId {
    /// Orders are numbered from 0, as they are given.
    pub const fn to_bits(self) -> u64 {
        self.0
    }
}

#[derive(Clone, Debug)]
pub(crate) enum News {
    /// How an order ended. With no outcome, it was cancelled.
    Ended(OrderId, Option<Result<(), Failure>>),
    /// And who raised it.
    Signal(Name, Option<Id>),
    Said(Name, Option<Id>),
    ActionAsked(Id, Name, Option<Location>),
    ActionCancelled(Id, Name),
    /// A squad, how many, and where.
    SpawnAsked(Name, u32, Option<Location>),
}

/// An action that awaits its answer. It is off once the creature has lost the task that came with it.
#[derive(Clone, Debug)]
pub(crate) struct Asked {
    pub name: Name,
    pub at: Option<Location>,
    /// The tick on which it began.
    pub since: u32,
}
