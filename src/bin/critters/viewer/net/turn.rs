//! What one player does on one tick. ggrs wants that small and of one size, so an order travels in pieces.

use crate::viewer::input::player_order::IssuedOrder;
use critters::{Controls, Id};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// A longer order is dropped. This is one to about 10,000 creatures.
pub const MAX_ORDER_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// The gunner's.
    pub steering: Option<(Id, Controls)>,
    /// The commander's: the next bytes of its orders. Each order is free of zeros, and ends with one.
    pub post: [[u8; 32]; 4],
}

/// The gunner is taken to go on as it did, and the commander to give no order.
impl ggrs::InputPredictor<Turn> for Turn {
    fn predict(previous: Self) -> Self {
        Self { steering: previous.steering, ..Self::default() }
    }
}

/// The bytes that have yet to be sent.
#[derive(Default)]
pub struct Outbox(VecDeque<u8>);

impl Outbox {
    /// Returns false if it is too long.
    pub fn push(&mut self, issued: &IssuedOrder) -> bool {
        let mut room = vec![0; MAX_ORDER_BYTES];
        postcard::to_slice_cobs(issued, &mut room).map(|bytes| self.0.extend(&*bytes)).is_ok()
    }

    pub fn next_turn(&mut self, steering: Option<(Id, Controls)>) -> Turn {
        let mut turn = Turn { steering, ..Turn::default() };
        turn.post.as_flattened_mut().fill_with(|| self.0.pop_front().unwrap_or(0));
        turn
    }
}

/// The first bytes of an order whose end has yet to come.
#[derive(Clone, Default)]
pub struct Inbox(Vec<u8>);

impl Inbox {
    /// The orders that a turn completes. Bytes that make none are passed over.
    pub fn take(&mut self, turn: &Turn) -> Vec<IssuedOrder> {
        let mut complete = Vec::new();
        for &byte in turn.post.as_flattened() {
            if byte == 0 && !self.0.is_empty() {
                complete.extend(postcard::from_bytes_cobs(&mut std::mem::take(&mut self.0)).ok());
            } else if byte != 0 && self.0.len() < MAX_ORDER_BYTES {
                self.0.push(byte);
            }
        }
        complete
    }
}
