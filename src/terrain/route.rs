//! Routes, and the hints that come with a request for one.

use super::danger::Danger;
use super::link::Link;
use crate::base::plane::nearest_on_segment;
use crate::base::{Id, Location};
use std::sync::Arc;

/// What creatures pass to [`Terrain::route_with`](crate::Terrain::route_with) beside the passage: the bodies and
/// dangers to go round, and a limit on work.
#[derive(Clone, Copy, Debug)]
pub struct RouteHints<'a> {
    pub(crate) obstacles: &'a [Disc],
    pub(crate) dangers: &'a [Danger],
    /// The buildings that the body may break, in the order of their ids, each with what breaking it costs in cells of
    /// walking.
    pub(crate) breakable: &'a [(Id, f32)],
    pub(crate) budget: u32,
}

impl RouteHints<'_> {
    /// Hints with nothing to avoid and no limit on work.
    pub(crate) const NONE: Self = Self { obstacles: &[], dangers: &[], breakable: &[], budget: u32::MAX };

    /// The location and radius of each body that never moves. If no route goes round them, return [`Route::none`], and
    /// the creature will ask again without them.
    pub fn obstacles(&self) -> impl Iterator<Item = (Location, f32)> {
        self.obstacles.iter().map(|obstacle| (obstacle.at, obstacle.radius))
    }

    /// The dangers around the way that the creature's team knows of, each with its cost to this creature.
    pub fn dangers(&self) -> &[Danger] {
        self.dangers
    }

    /// What it costs to break a building, in cells of walking, or `None` if the body cannot or will not break it.
    pub(super) fn cost_to_break(&self, building: Id) -> Option<f32> {
        self.breakable.binary_search_by_key(&building, |(id, _)| *id).ok().map(|nth| self.breakable[nth].1)
    }

    /// How much work this search may do, in the units of [`Route::costing`]. A search that needs more can return a
    /// [`Route::stage`].
    pub fn budget(&self) -> u32 {
        self.budget
    }
}

/// A disc that routes go round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc {
    pub at: Location,
    pub radius: f32,
}

impl Disc {
    /// The radius that a route keeps clear of, around the spot where a body got stuck among other bodies.
    pub const JAM_RADIUS: f32 = 1.5;

    /// Whether the disc blocks a straight line on its floor. It does only if the line cuts deeper into the disc than
    /// both its ends do, so a body can walk out of a disc and up to one.
    #[inline]
    pub fn bars(&self, from: Location, to: Location) -> bool {
        const GRAZE: f32 = 0.01;
        let at = self.at.xy;
        let passing = nearest_on_segment(at, from.xy, to.xy).distance(at) + GRAZE;
        passing < self.radius
            && passing < from.xy.distance(at)
            && passing < to.xy.distance(at)
            && self.at.floor_gap(self.at.nearest_on(from, to.or_height_of(from))) == 0.0
    }
}

/// The answer to [`Terrain::route`](crate::Terrain::route).
#[derive(Clone, Debug)]
pub struct Route {
    pub(crate) status: RouteStatus,
    pub(crate) corners: Vec<RouteCorner>,
    /// The building that bars the way at the last corner, and is to be broken.
    pub(crate) breach: Option<Id>,
    pub(crate) work: u32,
}

/// Whether a search found a whole route, found its first stage, found that there is none, or has not finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RouteStatus {
    Found,
    Stage,
    None,
    NotYet,
}

/// A point at which a route turns, starts a link or ends.
#[derive(Clone, Debug)]
pub(crate) struct RouteCorner {
    pub at: Location,
    /// The link that leads from this corner to the next, or `None` if the body walks there. Its own ends may differ from
    /// those corners.
    pub link: Option<Arc<Link>>,
}

impl RouteCorner {
    pub(super) fn at(at: impl Into<Location>) -> Self {
        Self { at: at.into(), link: None }
    }
}

impl Route {
    /// The units of work that a search is charged, unless the terrain gives its own figure.
    const USUAL_WORK: u32 = 100;

    pub(super) fn new(status: RouteStatus, corners: Vec<RouteCorner>) -> Self {
        Self { status, corners, breach: None, work: Self::USUAL_WORK }
    }

    /// A whole route through these corners, each reached in a straight line from the one before. The last is the
    /// destination.
    pub fn found<P: Into<Location>>(corners: impl IntoIterator<Item = P>) -> Self {
        Self::new(RouteStatus::Found, corners.into_iter().map(RouteCorner::at).collect())
    }

    /// The first part of a route, through these corners. The creature sets off, and asks again near the last of them.
    pub fn stage<P: Into<Location>>(corners: impl IntoIterator<Item = P>) -> Self {
        Self { status: RouteStatus::Stage, ..Self::found(corners) }
    }

    /// The answer that no route exists.
    pub fn none() -> Self {
        Self::new(RouteStatus::None, Vec::new()).costing(0)
    }

    /// The answer that the search has not finished. The creature waits and asks again on later ticks, and gives up
    /// after 30 seconds.
    pub fn not_yet() -> Self {
        Self::new(RouteStatus::NotYet, Vec::new())
    }

    /// Sets what the search cost, in units of about a microsecond, which count toward the route budget of one tick.
    /// Count the steps of the search, and never read the clock.
    #[must_use]
    pub fn costing(self, work: u32) -> Self {
        Self { work, ..self }
    }

    /// Marks the stretch from a corner, counted from 0, to the next one as a link of this kind. For the last corner,
    /// which has no next one, this does nothing.
    #[must_use]
    pub fn with_link(mut self, corner: usize, kind: &str) -> Self {
        if corner < self.corners.len().saturating_sub(1) {
            let link = Link::new(self.corners[corner].at, self.corners[corner + 1].at, kind);
            self.corners[corner].link = Some(Arc::new(link));
        }
        self
    }

    /// Whether a whole route, or the first stage of one, was found.
    pub fn is_found(&self) -> bool {
        matches!(self.status, RouteStatus::Found | RouteStatus::Stage)
    }

    /// The route's corners. There are none unless a route [was found](Self::is_found).
    pub fn locations(&self) -> impl Iterator<Item = Location> {
        self.corners.iter().map(|corner| corner.at)
    }

    /// The links on the route: for each, the index of the corner at which it starts, and its kind.
    pub fn links(&self) -> impl Iterator<Item = (usize, &str)> {
        self.corners.iter().enumerate().filter_map(|(nth, corner)| Some((nth, corner.link.as_ref()?.kind())))
    }
}
