//! `OpenList`: the priority queue of an A* search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The nodes that a search has yet to expand, by their indices. The one with the lowest estimate comes first, and a tie
/// goes to the lowest index.
#[derive(Default)]
pub(super) struct OpenList(
    /// An entry has the bits of the estimate in its high half, where they sort as the estimate does, and the node's index
    /// in its low half.
    BinaryHeap<Reverse<u64>>,
);

impl OpenList {
    /// Adds a node with the estimated cost of the whole way through it, which must not be negative.
    #[inline]
    pub fn push(&mut self, node: u32, estimate: f32) {
        self.0.push(Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(node)));
    }

    /// Takes the node with the lowest estimate off the list.
    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        self.0.pop().map(|Reverse(entry)| entry as u32)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
