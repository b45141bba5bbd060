//! What a game hears of its orders.

use crate::base::{Failure, Id, Location, Name, Origin};
use crate::script::Progress;
use serde::{Deserialize, Serialize};

/// Identifies one order, such as in the event that ends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct OrderId(pub(crate) u64);

impl OrderId {
    /// The order's number. Orders are numbered from 0, as they are given.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// Rebuilds an order's id from the integer that [`to_bits`](Self::to_bits) gave.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// What has become of a step or a rule that is written in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StepReport {
    /// Where the step, or the rule's condition, is written.
    pub origin: Origin,
    /// One of the members who run the step. A director has none.
    pub member: Option<Id>,
    /// What has become of the step or rule.
    pub progress: Progress,
}

/// Something that scripts and orders have to tell the game. It becomes an [`Event`](crate::Event) at the end of the tick.
#[derive(Clone, Debug)]
pub(crate) enum PendingEvent {
    /// How an order ended. With no outcome, it was cancelled.
    Ended(OrderId, Option<Result<(), Failure>>),
    /// A signal, and the member that raised it.
    Signal(Name, Option<Id>),
    /// A bark, and the member that gave it.
    Said(Name, Option<Id>),
    /// A creature, the action that it is to do, and the place that the action is about.
    ActionAsked(Id, Name, Option<Location>),
    /// A creature, and the action that it is no longer to do.
    ActionCancelled(Id, Name),
    /// A request for new members: the squad, how many, and where.
    SpawnAsked(Name, u32, Option<Location>),
}

/// An action that awaits the game's answer. It is cancelled once the creature has lost the task that came with it.
#[derive(Clone, Debug)]
pub(crate) struct ActionRequest {
    pub name: Name,
    pub at: Option<Location>,
    /// The tick on which the action was asked for.
    pub since: u32,
}
