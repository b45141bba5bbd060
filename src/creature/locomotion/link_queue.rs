//! Taking turns at links. Those who go the same way follow each other as soon as there is room, and those who come the
//! other way wait until it is empty.

use crate::base::{Id, Location};
use crate::creature::snapshot::{Presence, Snapshot, Traversal};
use crate::terrain::Link;

/// Bodies of different sizes take one link from points that are up to this far apart.
const SAME_END: f32 = 0.75;
/// A game has this many seconds to perform a link, and as long again as it would take to walk it.
const MAX_SECONDS: f32 = 30.0;

/// Puts a creature on a link, if it is its turn.
pub(crate) fn admit(snapshot: &mut Snapshot, id: Id, link: Link) -> bool {
    let body = &snapshot.rows[id.slot()];
    let radius = |body: &Presence| snapshot.species(body).def.radius;
    let joins = |other: &Link, from: Location, to: Location| {
        other.from.is_near(from, SAME_END) && other.to.is_near(to, SAME_END)
    };
    let holds_it_up = |(other, Traversal { link: theirs, .. }): (&Id, &Traversal)| {
        let other = &snapshot.rows[other.slot()];
        let is_close =
            other.at.xy.distance(body.at.xy) < radius(body) + radius(other) && snapshot.are_abreast(body, other);
        joins(theirs, link.to, link.from) || (joins(theirs, link.from, link.to) && is_close)
    };
    if snapshot.traversals.iter().any(holds_it_up) {
        return false;
    }
    let walked = link.from.in_space().distance(link.to.in_space()) / snapshot.species(body).def.speed;
    snapshot.traversals.insert(id, Traversal { link, until: snapshot.clock.after(MAX_SECONDS + walked) });
    snapshot.rows[id.slot()].on_link = true;
    true
}
