//! Decides which member of a group gets which formation slot, by putting both lists in matching order.

use crate::base::{Id, Location, sort_by_number};
use crate::creature::world::WorldState;
use glam::Vec2;

/// The largest group whose paths are uncrossed exactly, which takes quadratic time.
const MAX_UNCROSSED: usize = 64;

/// Pairs members with slots so that their paths do not cross.
pub(super) fn pair_by_position(members: &mut [(Location, Id)], slots: &mut [Location], ahead: Vec2) {
    pair_by_halving(members, slots, ahead, true);
    uncross(members, slots);
}

/// Pairs members with slots so that the species with the most health gets the slots in front.
pub(super) fn pair_by_toughness(
    members: &mut [(Location, Id)],
    mut slots: &mut [Location],
    ahead: Vec2,
    world: &WorldState,
) {
    let health = |(_, id): &(Location, Id)| world.species(&world.rows[id.row()]).def.health;
    sort_by_number(members, |member| -health(member));
    sort_by_number(slots, |slot| -slot.xy.dot(ahead));
    for class in members.chunk_by_mut(|a, b| health(a) == health(b)) {
        let theirs = slots.split_off_mut(..class.len()).unwrap_or_default();
        pair_by_position(class, theirs, ahead);
    }
}

/// Pairs members with slots by halving both lists along the same axis, again and again. Members on the left get the
/// slots on the left, and members in front the slots in front.
fn pair_by_halving(members: &mut [(Location, Id)], slots: &mut [Location], ahead: Vec2, sideways: bool) {
    if members.len() < 2 {
        return;
    }
    let axis = if sideways { ahead.perp() } else { ahead };
    let half = members.len() / 2;
    // The order is total, so the result does not depend on how the standard library selects.
    let by_axis = |&Location { xy: a, .. }: &Location, &Location { xy: b, .. }: &Location| {
        a.dot(axis).total_cmp(&b.dot(axis)).then(a.x.total_cmp(&b.x)).then(a.y.total_cmp(&b.y))
    };
    members.select_nth_unstable_by(half, |a, b| by_axis(&a.0, &b.0).then(a.1.cmp(&b.1)));
    slots.select_nth_unstable_by(half, by_axis);
    let (near, far) = members.split_at_mut(half);
    let (near_slots, far_slots) = slots.split_at_mut(half);
    pair_by_halving(near, near_slots, ahead, !sideways);
    pair_by_halving(far, far_slots, ahead, !sideways);
}

/// Swaps the slots of any two members whose straight paths cross. Each swap shortens the total length, so the swapping
/// ends.
fn uncross(members: &[(Location, Id)], slots: &mut [Location]) {
    const MAX_PASSES: usize = 16;
    if members.len() > MAX_UNCROSSED {
        return;
    }
    // Whether `c` and `d` lie on opposite sides of the line through `a` and `b`.
    let straddles = |a: Vec2, b: Vec2, c: Vec2, d: Vec2| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
    for _ in 0..MAX_PASSES {
        let mut swapped = false;
        for (i, (a, _)) in members.iter().enumerate() {
            for (j, (b, _)) in members[..i].iter().enumerate() {
                if straddles(a.xy, slots[i].xy, b.xy, slots[j].xy) && straddles(b.xy, slots[j].xy, a.xy, slots[i].xy) {
                    slots.swap(i, j);
                    swapped = true;
                }
            }
        }
        if !swapped {
            break;
        }
    }
}
