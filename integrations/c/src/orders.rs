//! Giving orders, and starting directors.

use crate::*;
use critters::{Location, Order};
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

unsafe fn issue(minds: *mut CrittersMinds, group: CrittersGroup, steps: Order, order: *mut u64) -> Checked {
    let ai = &mut unique("minds", minds)?.ai;
    let ids = read_ids(group.ids, group.count)?;
    let order = output("order", order)?;
    order.write(if group.queued { ai.queue(&ids, steps) } else { ai.order(&ids, steps) }?.number());
    Ok(())
}

/// Gives an order about a place. Before the first tick the terrain may yet turn out to be a grid, so a flat form is kept too.
unsafe fn issue_about(
    minds: *mut CrittersMinds,
    group: CrittersGroup,
    place: CrittersVec3,
    steps: impl Fn(Location) -> Order,
    order: *mut u64,
) -> Checked {
    issue(minds, group, steps(shared("minds", minds)?.locate(place)), order)?;
    let minds = unique("minds", minds)?;
    if minds.is_on_a_grid.is_none() && place.up() != 0.0 {
        minds.flat_orders.push((read_order_id(*order)?, steps(Location::new(place.flat(), 0.0))));
    }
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
    guard(|| issue(minds, group, utf8("steps", steps)?.parse()?, order))
}

/// Orders a move, whatever happens on the way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_order_move(
    minds: *mut CrittersMinds,
    group: CrittersGroup,
    to: CrittersVec3,
    order: *mut u64,
) -> CrittersStatus {
    guard(|| issue_about(minds, group, to, Order::move_to, order))
}

/// Orders a move that fights whatever is met.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_order_attack_move(
    minds: *mut CrittersMinds,
    group: CrittersGroup,
    to: CrittersVec3,
    order: *mut u64,
) -> CrittersStatus {
    guard(|| issue_about(minds, group, to, Order::attack_move, order))
}

/// Orders an attack on a body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_order_attack(
    minds: *mut CrittersMinds,
    group: CrittersGroup,
    target: u64,
    order: *mut u64,
) -> CrittersStatus {
    guard(|| issue(minds, group, Order::attack(read_id(target)?), order))
}

/// Orders a group to follow a body, and fight what comes near it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_order_escort(
    minds: *mut CrittersMinds,
    group: CrittersGroup,
    ward: u64,
    order: *mut u64,
) -> CrittersStatus {
    guard(|| issue(minds, group, Order::escort(read_id(ward)?), order))
}

/// Orders the nearest member of a group to pick an item up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_order_get_item(
    minds: *mut CrittersMinds,
    group: CrittersGroup,
    item: u64,
    order: *mut u64,
) -> CrittersStatus {
    guard(|| issue(minds, group, Order::get_item(read_id(item)?), order))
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
        issue_about(
            minds,
            group,
            at,
            |at| optional_id(target).map_or_else(|| Order::use_at(name, at), |id| Order::use_on(name, id)),
            order,
        )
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
        order.write(ai.direct(utf8("steps", steps)?.parse()?)?.number());
        Ok(())
    })
}

/// Orders a group to keep within a distance of a body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_order_follow(
    minds: *mut CrittersMinds,
    group: CrittersGroup,
    leader: u64,
    distance: f32,
    order: *mut u64,
) -> CrittersStatus {
    guard(|| issue(minds, group, Order::follow(read_id(leader)?, metres(distance)), order))
}

/// Orders a goal of any kind about a body or an item, with a priority from 0 to 100.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_order_goal(
    minds: *mut CrittersMinds,
    group: CrittersGroup,
    kind: *const c_char,
    target: u64,
    priority: f32,
    order: *mut u64,
) -> CrittersStatus {
    guard(|| issue(minds, group, Order::goal(utf8("kind", kind)?, read_id(target)?, priority), order))
}

/// Replaces the steps of an order, as a hot reload does. Gives false if the order has ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_revise(
    minds: *mut CrittersMinds,
    order: u64,
    steps: *const c_char,
    result: *mut bool,
) -> CrittersStatus {
    guard(|| {
        give(result, || Ok(unique("minds", minds)?.ai.revise(read_order_id(order)?, utf8("steps", steps)?.parse()?)?))
    })
}

/// Gives the order that a creature is carrying out, and then those that it has queued.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_orders(
    minds: *mut CrittersMinds,
    id: u64,
    first: *mut *const u64,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        let id = read_id(id)?;
        loans.list("orders", (first, count), |_| ai.orders(id).map(Numbered::number).collect())
    })
}

/// Cancels a director. Gives false if it is not running.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_dismiss(
    minds: *mut CrittersMinds,
    director: u64,
    result: *mut bool,
) -> CrittersStatus {
    guard(|| give(result, || Ok(unique("minds", minds)?.ai.dismiss(read_order_id(director)?))))
}

/// Gives the directors that are running.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_directors(
    minds: *mut CrittersMinds,
    first: *mut *const u64,
    count: *mut u32,
) -> CrittersStatus {
    guard(|| {
        let CrittersMinds { ai, loans, .. } = unique("minds", minds)?;
        loans.list("directors", (first, count), |_| ai.directors().map(Numbered::number).collect())
    })
}

/// Gives whether a condition of the behaviour language holds for a group.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_holds(
    minds: *const CrittersMinds,
    ids: *const u64,
    count: u32,
    condition: *const c_char,
    result: *mut bool,
) -> CrittersStatus {
    guard(|| {
        give(result, || {
            Ok(shared("minds", minds)?.ai.holds(&read_ids(ids, count)?, &utf8("condition", condition)?.parse()?)?)
        })
    })
}
