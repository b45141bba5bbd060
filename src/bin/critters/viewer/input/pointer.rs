//! Hit-testing for the commander: finds the ground, the body or the item that is under the pointer.

use super::camera::CommanderCamera;
use super::player_order::PlayerOrder;
use crate::viewer::drawn_body::DrawnBody;
use crate::viewer::playback::cutaway::Cutaway;
use crate::viewer::space::{is_within, to_vec2};
use critters::{Arena, Id, Location, Relation, Team};
use glam::Vec2;

/// A click may miss a body or an item by this many points.
const SLACK: f32 = 7.0;
/// The radius that an item has for clicks, in cells.
const ITEM_RADIUS: f32 = 0.4;

/// The context for hit-testing the pointer. Bodies are where they were last drawn, so a click hits what is seen.
#[derive(Clone, Copy)]
pub struct PointerContext<'a> {
    pub arena: &'a Arena,
    pub bodies: &'a [DrawnBody],
    pub camera: &'a CommanderCamera,
    pub cutaway: Option<&'a Cutaway>,
    pub team: Team,
    pub pointer: Vec2,
    pub shift: bool,
    /// The real time, in seconds, for detecting double-clicks.
    pub time: f64,
}

impl PointerContext<'_> {
    /// The ground under the pointer.
    pub fn ground(&self) -> Location {
        self.floor_at(self.camera.on_map(self.pointer))
    }

    /// The point of the map nearest to `point`, on the floor that is shown there.
    pub(super) fn floor_at(&self, point: Vec2) -> Location {
        let corner = self.camera.corner();
        let point = point.clamp(corner, (corner + self.camera.map()).map(f32::next_down));
        self.cutaway.map_or(point.into(), |cutaway| cutaway.floor_at(point))
    }

    fn is_on_shown_storey(&self, at: Location) -> bool {
        self.cutaway.is_none_or(|cutaway| cutaway.shows(at))
    }

    /// By how many points the pointer misses a circle on the map.
    pub(super) fn miss(&self, at: Vec2, radius: f32) -> f32 {
        self.camera.on_screen(at).distance(self.pointer) - radius * self.camera.zoom()
    }

    /// The body under the pointer. Of several, it is the one that the pointer is deepest in.
    pub fn pointed_body(&self) -> Option<&DrawnBody> {
        let shown = self.bodies.iter().filter(|body| self.is_on_shown_storey(body.location()));
        let misses = shown.map(|body| (body, self.miss(body.at, body.radius)));
        misses.filter(|(_, miss)| *miss <= SLACK).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(body, _)| body)
    }

    /// The order to fetch the item under the pointer, if there is one.
    pub(super) fn item(&self) -> Option<PlayerOrder> {
        let shown = self.arena.pickups().iter().filter(|item| self.is_on_shown_storey(item.location()));
        let mut hit = shown.filter(|item| self.miss(to_vec2(item.location()), ITEM_RADIUS) <= SLACK);
        hit.find_map(|item| Some(PlayerOrder::Fetch(item.id()?, item.location())))
    }

    pub(super) fn relation(&self, body: &DrawnBody) -> Relation {
        self.arena.ai().relation(self.team, body.team)
    }

    /// The player's own bodies that show within a box on screen.
    pub(super) fn own_within(&self, corners: [Vec2; 2]) -> impl Iterator<Item = &DrawnBody> {
        let shown = self.bodies.iter().filter(|body| self.is_on_shown_storey(body.location()));
        shown.filter(move |body| body.team == self.team && is_within(self.camera.on_screen(body.at), corners))
    }

    pub(super) fn species(&self, id: Id) -> Option<&str> {
        Some(self.arena.species_of(self.arena.fighter(id)?)?.0)
    }
}
