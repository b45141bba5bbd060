//! The numbers by which C knows bodies, items and orders.

use crate::boundary::{Checked, CrittersStatus, Refusal, array};
use critters::{Id, OrderId};

/// The id of nobody, and the number of no order. A zeroed struct names nobody.
pub const CRITTERS_NOBODY: u64 = 0;
/// The number in C of the id or the order that is 0 in Rust and in files, since 0 means nobody here. All others keep their numbers.
pub const CRITTERS_FIRST_ID: u64 = 0x7FFF_FFFF_FFFF_FFFE;

/// An id or an order, which has a number in C.
pub(crate) trait Numbered {
    fn number(self) -> u64;
}

impl Numbered for Id {
    fn number(self) -> u64 {
        number_of_bits(self.to_bits())
    }
}

impl Numbered for OrderId {
    fn number(self) -> u64 {
        number_of_bits(self.to_bits())
    }
}

fn number_of_bits(bits: u64) -> u64 {
    if bits == CRITTERS_NOBODY { CRITTERS_FIRST_ID } else { bits }
}

fn bits_of_number(number: u64) -> Option<u64> {
    match number {
        CRITTERS_NOBODY => None,
        CRITTERS_FIRST_ID => Some(0),
        _ => Some(number),
    }
}

/// The number of an id, or `CRITTERS_NOBODY` for none.
pub(crate) fn id_number(id: Option<Id>) -> u64 {
    id.map_or(CRITTERS_NOBODY, Id::number)
}

/// The id of a number from the game, or `None` for `CRITTERS_NOBODY`.
pub(crate) fn optional_id(number: u64) -> Option<Id> {
    bits_of_number(number).map(Id::from_bits)
}

/// The id of a number from the game. `CRITTERS_NOBODY` is refused.
pub(crate) fn read_id(number: u64) -> Checked<Id> {
    optional_id(number)
        .ok_or_else(|| Refusal(CrittersStatus::StaleId, "nothing has the id 0, which means nobody".to_owned()))
}

/// The ids of an array of numbers from the game. `CRITTERS_NOBODY` is refused.
pub(crate) unsafe fn read_ids(first: *const u64, count: u32) -> Checked<Vec<Id>> {
    array("ids", first, count)?.iter().copied().map(read_id).collect()
}

/// The order of a number from the game. `CRITTERS_NOBODY` is refused.
pub(crate) fn read_order_id(number: u64) -> Checked<OrderId> {
    bits_of_number(number)
        .map(OrderId::from_bits)
        .ok_or_else(|| Refusal(CrittersStatus::StaleId, "no order has the number 0".to_owned()))
}
