//! Taking turns at links. Those who go the same way follow each other as soon as there is room, up to its capacity, and those who come the
//! other way wait until it is empty.

use super::parameters::PATH;
use crate::base::{Id, Location};
use crate::creature::world::{BodyState, Traversal, WorldState};
use crate::terrain::Link;

/// Puts a creature on a link, if it is its turn.
pub(crate) fn admit(world: &mut WorldState, id: Id, link: Link) -> bool {
    let body: &BodyState = &world.rows[id.row()];
    let radius = |body: &BodyState| world.species(body).def.radius;
    let holds_it_up = |(other, Traversal { link: theirs, .. }): (&Id, &Traversal)| {
        let other: &BodyState = &world.rows[other.row()];
        let is_close: bool =
            other.at.xy.distance(body.at.xy) < radius(body) + radius(other) && body.gap_to(other, other.at) == 0.0;
        joins(theirs, link.to, link.from) || (joins(theirs, link.from, link.to) && is_close)
    };
    let passengers = world.traversals.values().filter(|other| joins(&other.link, link.from, link.to));
    let is_full: bool = link.capacity.is_some_and(|most| passengers.count() >= most as usize);
    if is_full || world.traversals.iter().any(holds_it_up) {
        return false;
    }
    let seconds: f32 = link.seconds(world.species(body).def.speed);
    world.traversals.insert(id, Traversal { link, until: world.clock.after(PATH.link_time + seconds) });
    world.rows[id.row()].on_link = true;
    true
}

/// Gives everyone on the same link as this creature a new deadline, when the game has taken this one across. So
/// passengers wait for a small lift for as long as it keeps coming.
pub(crate) fn extend_deadlines(world: &mut WorldState, served: Id) {
    let Some(&Traversal { link: Link { from, to, .. }, .. }) = world.traversals.get(&served) else { return };
    let until: u32 = world.clock.after(PATH.link_time);
    for (_, other) in world.traversals.iter_mut().filter(|(_, other)| joins(&other.link, from, to)) {
        other.until = other.until.max(until);
    }
}

/// Whether a creature that stands at `at`, and whose route goes on by the link `next`, is queueing for `link`.
pub(crate) fn is_queueing_for(link: &Link, at: Location, next: &Link) -> bool {
    joins(next, link.from, link.to) && at.distance(link.from) < PATH.link_queue_length
}

fn joins(link: &Link, from: Location, to: Location) -> bool {
    link.from.is_near(from, PATH.same_link_end) && link.to.is_near(to, PATH.same_link_end)
}
