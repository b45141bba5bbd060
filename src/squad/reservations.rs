//! The places and items that creatures have been sent to, so that separate orders share them out.

use crate::base::plane::floor;
use crate::base::{Id, Location, Team};
use crate::creature::assignment::Assignment;
use crate::creature::world::{BodyState, WorldState};
use crate::creature::{Minds, Relation};
use glam::Vec2;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// The width of the cells that slots are sorted into.
const CELL_WIDTH: f32 = 2.0;
/// Two places clash when they are nearer than this many times the distance at which the bodies touch.
const CLASH_FACTOR: f32 = 1.1;
/// A friend still holds its post when it has been pushed this many cells off it.
const MAX_POST_DRIFT: f32 = 1.0;

/// An index over the creatures' tasks. An entry counts only while the task lasts, so a load can build it anew.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReservationIndex {
    /// The last formation slot that each creature was sent to, indexed by the row of its id.
    slots: Vec<Option<Vec2>>,
    /// The rows that have a formation slot, sorted by the slot's cell.
    by_cell: BTreeSet<(i32, i32, u32)>,
    /// The items that were handed out on this tick. From the next tick on, their fetchers' claims keep others away.
    pub(super) items: FxHashSet<(Team, Id)>,
}

/// The entry of `by_cell` for a slot: the y and x of its cell, and the row of its creature.
fn cell_key(point: Vec2, row: usize) -> (i32, i32, u32) {
    (floor(point.y / CELL_WIDTH), floor(point.x / CELL_WIDTH), row as u32)
}

impl ReservationIndex {
    /// Notes the formation slot that a creature has been sent to, in place of its last one.
    pub fn reserve(&mut self, id: Id, slot: Location) {
        let row: usize = id.row();
        self.slots.resize(self.slots.len().max(row + 1), None);
        if let Some(old) = self.slots[row].replace(slot.xy) {
            self.by_cell.remove(&cell_key(old, row));
        }
        self.by_cell.insert(cell_key(slot.xy, row));
    }
}

/// Tells which ground is reserved by the posts and formation slots of one team and its friends.
pub(super) struct ReservedGround<'a> {
    pub reservations: &'a ReservationIndex,
    pub world: &'a WorldState,
    pub minds: &'a Minds,
    pub team: Team,
    /// Whether a creature is about to be sent elsewhere, so that its place counts as free.
    pub is_leaving: &'a dyn Fn(Id) -> bool,
}

impl ReservedGround<'_> {
    /// Whether a body at a point would clash with the post or the slot of anyone but an enemy. Buildings do not
    /// count, because the terrain keeps bodies off them.
    pub fn is_taken(&self, at: Location, radius: f32) -> bool {
        let point = at.xy;
        let world = self.world;
        let bodies = &self.world.indexes.bodies;
        let clashes = |body: &BodyState, place: &dyn Fn(&Assignment) -> Option<Location>| {
            let is_near = |place: Location| place.is_near(at, CLASH_FACTOR * (radius + world.species(body).def.radius));
            world.is_steered(body.id)
                && !world.species(body).def.solid
                && world.relation(self.team, body.team) != Relation::Enemy
                && !(self.is_leaving)(body.id)
                && place(&self.minds.get::<Assignment>(body.id)).is_some_and(is_near)
        };
        let post = |it: &Assignment| it.task.is_none().then_some(it.post);
        let slot = |it: &Assignment| it.task.filter(|task| task.reserves).map(|task| task.point);
        let reach = CLASH_FACTOR * (radius + bodies.widest);
        let (top, left, _) = cell_key(point - reach, 0);
        let (bottom, right, _) = cell_key(point + reach, 0);
        let mut slots_nearby =
            (top..=bottom).flat_map(|y| self.reservations.by_cell.range((y, left, 0)..=(y, right, u32::MAX)));
        let is_in_reach = |row: u32| self.reservations.slots[row as usize].is_some_and(|at| at.distance(point) < reach);
        slots_nearby.any(|&(.., row)| is_in_reach(row) && clashes(&world.rows[row as usize], &slot))
            || bodies
                .all
                .any_near(point, reach + MAX_POST_DRIFT, |_, other| clashes(&world.rows[other.id.row()], &post))
    }
}
