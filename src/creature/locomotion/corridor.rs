//! The path corridor: the corners of a route, and how far along them a creature is.

use super::way_costs::WayCosts;
use crate::base::{Id, Location};
use crate::terrain::{Link, RouteCorner};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct PathCorridor {
    /// The corners, which are shared by all who go the same way.
    pub corners: Arc<[RouteCorner]>,
    /// The point after the last corner. It is short of the destination if that is out of reach.
    pub end: Location,
    /// Whether the route is only the first part of the way.
    pub is_stage: bool,
    /// The building that bars the way at the end, and is to be broken.
    pub breach: Option<Id>,
    /// The corner that the creature heads for. The one after the last is the end.
    pub next: u32,
    /// A point that the creature heads for in that corner's place: on the stretch that follows, or along a link's ledge.
    pub slid: Option<Location>,
}

impl PathCorridor {
    pub fn new(corners: Arc<[RouteCorner]>, end: Location) -> Self {
        Self { corners, end, is_stage: false, breach: None, next: 0, slid: None }
    }

    pub fn point(&self, number: u32) -> Location {
        self.corners.get(number as usize).map_or(self.end, |corner| corner.at)
    }

    pub fn starts_link(&self, number: u32) -> bool {
        self.corners.get(number as usize).is_some_and(|corner| corner.link.is_some())
    }

    /// Whether a link lies on the rest of the way.
    pub fn takes_a_link(&self) -> bool {
        self.corners.iter().skip(self.next as usize).any(|corner| corner.link.is_some())
    }

    /// The link that starts at the next corner, as the creature will take it.
    pub fn link(&self) -> Option<Link> {
        let RouteCorner { at, link } = self.corners.get(self.next as usize)?;
        let link: &Link = link.as_deref()?;
        let [from, to] = self.slid.and_then(|start| link.abreast_of(start)).unwrap_or([*at, self.point(self.next + 1)]);
        Some(link.between(from, to))
    }

    /// The two ends of the crossing of the next link's ledge that is nearest to a location, if that link has a ledge.
    pub fn crossing_of_ledge(&self, near: Location) -> Option<[Location; 2]> {
        self.corners.get(self.next as usize)?.link.as_ref()?.abreast_of(near)
    }

    pub fn head_for(&mut self, number: u32) {
        self.next = number;
        self.slid = None;
    }

    /// The point to head for.
    pub fn guide(&self) -> Location {
        self.slid.unwrap_or_else(|| self.point(self.next))
    }

    pub fn is_last(&self) -> bool {
        self.next as usize >= self.corners.len()
    }

    /// What the dangers on the next stretches of the way add to its cost.
    pub fn danger_ahead(&self, costs: &WayCosts) -> f32 {
        const MAX_STRETCHES: usize = 32;
        let stretches = [costs.body.at].into_iter().chain(self.ahead()).zip(self.ahead());
        stretches.take(MAX_STRETCHES).map(|(from, to)| costs.of_dangers(from, to)).sum()
    }

    /// The points still to pass.
    pub fn ahead(&self) -> impl Iterator<Item = Location> + Clone {
        self.corners.iter().skip(self.next as usize).map(|corner| corner.at).chain([self.end])
    }
}
