//! What happens in the arena.

use crate::base::{Failure, Id, Location};
use crate::rules::Outcome;
use std::sync::Arc;

/// Something that happened in an [`Arena`](super::Arena) on a tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ArenaEvent {
    /// Something came of a weapon, an ability or a status.
    Combat(Outcome),
    /// An item was picked up.
    #[non_exhaustive]
    PickedUp {
        /// The body that picked the item up.
        by: Id,
        /// The item's name.
        item: Arc<str>,
        /// Where the item lay.
        at: Location,
    },
    /// Carried items were put down.
    #[non_exhaustive]
    Delivered {
        /// The body that carried the items.
        by: Id,
        /// How many items were delivered.
        count: u32,
    },
    /// An order from the timeline was carried out.
    #[non_exhaustive]
    OrderDone {
        /// The squad that had the order.
        squad: Arc<str>,
    },
    /// An order from the timeline failed.
    #[non_exhaustive]
    OrderFailed {
        /// The squad that had the order.
        squad: Arc<str>,
        /// Why the order failed.
        reason: Failure,
    },
}
