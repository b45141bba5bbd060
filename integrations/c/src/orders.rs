//! Orders, and the names that scripts use.

use crate::CrittersMinds;
use crate::boundary::{Checked, CrittersStatus, CrittersVec3, array, guard, output, somebody, unique, utf8};
use critters::{Id, Order};
use std::ffi::c_char;

/// The creatures that get an order. Each function that takes a group gives the order's number, which also appears in
/// the event that ends the order.
#[repr(C)]
pub struct CrittersGroup {
    /// The ids of the creatures.
    pub ids: *const u64,
    /// How many ids there are.
    pub count: u32,
    /// Whether the order is queued after those that the creatures have. If not, it replaces them.
    pub queued: bool,
}

unsafe fn read_ids(first: *const u64, count: u32) -> Checked<Vec<Id>> {
    Ok(array("ids", first, count)?.iter().copied().map(Id::from_bits).collect())
}

unsafe fn give(minds: *mut CrittersMinds, group: CrittersGroup, steps: Order, order: *mut u64) -> Checked {
    let ai = &mut unique("minds", minds)?.ai;
    let ids = read_ids(group.ids, group.count)?;
    let order = output("order", order)?;
    order.write(if group.queued { ai.queue(&ids, steps) } else { ai.order(&ids, steps) }?.to_bits());
    Ok(())
}

/// Orders any steps of the behaviour language, such as `Run("guard", {"post": (4, 4)})`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_order_steps(
    minds: *mut CrittersMinds,
    group: CrittersGroup,
    steps: *const c_char,
    order: *mut u64,
) -> CrittersStatus {
    guard(|| give(minds, group, utf8("steps", steps)?.parse()?, order))
}

/// Orders a move, whatever happens on the way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_order_move(
    minds: *mut CrittersMinds,
    group: CrittersGroup,
    to: CrittersVec3,
    order: *mut u64,
) -> CrittersStatus {
    guard(|| give(minds, group, Order::move_to(to.location()), order))
}

/// Orders a move that fights whatever is met.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_order_attack_move(
    minds: *mut CrittersMinds,
    group: CrittersGroup,
    to: CrittersVec3,
    order: *mut u64,
) -> CrittersStatus {
    guard(|| give(minds, group, Order::attack_move(to.location()), order))
}

/// Orders an attack on a body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_order_attack(
    minds: *mut CrittersMinds,
    group: CrittersGroup,
    target: u64,
    order: *mut u64,
) -> CrittersStatus {
    guard(|| give(minds, group, Order::attack(Id::from_bits(target)), order))
}

/// Orders a group to follow a body, and fight what comes near it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_order_escort(
    minds: *mut CrittersMinds,
    group: CrittersGroup,
    ward: u64,
    order: *mut u64,
) -> CrittersStatus {
    guard(|| give(minds, group, Order::escort(Id::from_bits(ward)), order))
}

/// Orders the nearest member of a group to pick an item up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_order_get_item(
    minds: *mut CrittersMinds,
    group: CrittersGroup,
    item: u64,
    order: *mut u64,
) -> CrittersStatus {
    guard(|| give(minds, group, Order::get_item(Id::from_bits(item)), order))
}

/// Orders one use of an ability on a body, or with `CRITTERS_NOBODY` at a place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_order_use(
    minds: *mut CrittersMinds,
    group: CrittersGroup,
    ability: *const c_char,
    target: u64,
    at: CrittersVec3,
    order: *mut u64,
) -> CrittersStatus {
    guard(|| {
        let name = utf8("ability", ability)?;
        let steps = somebody(target).map_or_else(|| Order::use_at(name, at.location()), |id| Order::use_on(name, id));
        give(minds, group, steps, order)
    })
}

/// Starts a director, which is a script that runs without any creatures of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_direct(
    minds: *mut CrittersMinds,
    steps: *const c_char,
    order: *mut u64,
) -> CrittersStatus {
    guard(|| {
        let ai = &mut unique("minds", minds)?.ai;
        let order = output("order", order)?;
        order.write(ai.direct(utf8("steps", steps)?.parse()?)?.to_bits());
        Ok(())
    })
}

/// Names a place for scripts, or with several points a route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_set_place(
    minds: *mut CrittersMinds,
    name: *const c_char,
    points: *const CrittersVec3,
    count: u32,
) -> CrittersStatus {
    guard(|| {
        let points = array("points", points, count)?.iter().map(|point| point.location());
        Ok(unique("minds", minds)?.ai.set_place(utf8("name", name)?, points)?)
    })
}

/// Puts bodies in the squad that scripts know by a name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_add_to_squad(
    minds: *mut CrittersMinds,
    name: *const c_char,
    ids: *const u64,
    count: u32,
) -> CrittersStatus {
    guard(|| Ok(unique("minds", minds)?.ai.add_to_squad(utf8("name", name)?, &read_ids(ids, count)?)?))
}
