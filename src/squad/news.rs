//! What a game hears of its orders.

use crate::base::{Failure, Name};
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
    Signal(Name),
}
