//! Routes, and the hints that come with a request for one.

use crate::base::plane::nearest_on_segment;
use crate::base::{Location, Name};
use std::sync::OnceLock;

/// What the minds know that bears on a route, for [`Terrain::route_with`](crate::Terrain::route_with).
#[derive(Clone, Copy, Debug)]
pub struct RouteHints<'a> {
    pub(crate) obstacles: &'a [Obstacle],
    pub(crate) budget: u32,
}

impl RouteHints<'_> {
    pub(crate) const NONE: Self = Self { obstacles: &[], budget: u32::MAX };

    /// The location and radius of each body that never moves. If there is no way round them, the answer is
    /// [`Route::none`], and the question is put again without them.
    pub fn obstacles(&self) -> impl Iterator<Item = (Location, f32)> {
        self.obstacles.iter().map(|obstacle| (obstacle.at, obstacle.radius))
    }

    /// This search's share of the tick's work, in the units of [`Route::costing`]. One that needs more can answer with
    /// a [`Route::stage`].
    pub fn budget(&self) -> u32 {
        self.budget
    }
}

/// A disc that routes go round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub at: Location,
    pub radius: f32,
}

impl Obstacle {
    /// What a route keeps clear of, around the spot where a body got stuck among others.
    pub(super) const JAM_RADIUS: f32 = 1.5;

    /// Whether a line on its floor cuts into it deeper than at either end. So one can leave it, and go up to it.
    #[inline]
    pub fn bars(&self, from: Location, to: Location) -> bool {
        const GRAZE: f32 = 0.01;
        let at = self.at.xy;
        let passing = nearest_on_segment(at, from.xy, to.xy).distance(at) + GRAZE;
        passing < self.radius
            && passing < from.xy.distance(at)
            && passing < to.xy.distance(at)
            && self.at.rise(self.at.nearest_on(from, to.or_height_of(from))) == 0.0
    }
}

/// The answer to [`Terrain::route`](crate::Terrain::route).
#[derive(Clone, Debug)]
pub struct Route {
    pub(crate) answer: Answer,
    pub(crate) corners: Vec<Corner>,
    pub(crate) work: u32,
    /// Those of the corners, once a game has asked for them.
    positions: OnceLock<Vec<[f32; 2]>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Found,
    Stage,
    None,
    NotYet,
}

#[derive(Clone, Debug)]
pub(crate) struct Corner {
    pub at: Location,
    /// The kind of the link that leads from here to the next corner.
    pub link: Option<Name>,
}

impl Corner {
    pub(super) fn at(at: impl Into<Location>) -> Self {
        Self { at: at.into(), link: None }
    }
}

impl Route {
    /// What a search is charged unless it says otherwise.
    const USUAL_WORK: u32 = 100;

    pub(super) fn new(answer: Answer, corners: Vec<Corner>) -> Self {
        Self { answer, corners, work: Self::USUAL_WORK, positions: OnceLock::new() }
    }

    /// A way through these corners, each in a straight line from the one before. The last is the destination.
    pub fn found<P: Into<Location>>(corners: impl IntoIterator<Item = P>) -> Self {
        Self::new(Answer::Found, corners.into_iter().map(Corner::at).collect())
    }

    /// The first part of a way, through these corners. The creature sets off, and asks again near the last of them.
    pub fn stage<P: Into<Location>>(corners: impl IntoIterator<Item = P>) -> Self {
        Self { answer: Answer::Stage, ..Self::found(corners) }
    }

    /// There is no way.
    pub fn none() -> Self {
        Self::new(Answer::None, Vec::new()).costing(0)
    }

    /// The search goes on. The creature waits and asks again on later ticks, and gives up after 30 seconds.
    pub fn not_yet() -> Self {
        Self::new(Answer::NotYet, Vec::new())
    }

    /// Says what the search cost, in units of about a microsecond, toward the budget of one tick.
    /// Count steps of the search, never the clock.
    #[must_use]
    pub fn costing(self, work: u32) -> Self {
        Self { work, ..self }
    }

    /// Says that the way from a corner, counted from 0, to the next is a link of this kind. The last corner has no next,
    /// and is left as it is.
    #[must_use]
    pub fn with_link(mut self, corner: usize, kind: &str) -> Self {
        if corner < self.corners.len().saturating_sub(1) {
            self.corners[corner].link = Some(kind.into());
        }
        self
    }

    /// The corners, if a way or a stage of one was found.
    pub fn corners(&self) -> Option<&[[f32; 2]]> {
        let positions = || &self.positions.get_or_init(|| self.locations().map(|at| at.position()).collect())[..];
        matches!(self.answer, Answer::Found | Answer::Stage).then(positions)
    }

    /// The corners with their heights.
    pub fn locations(&self) -> impl Iterator<Item = Location> {
        self.corners.iter().map(|corner| corner.at)
    }

    /// Each link: the number of the corner at which it starts, and its kind.
    pub fn links(&self) -> impl Iterator<Item = (usize, &str)> {
        self.corners.iter().enumerate().filter_map(|(nth, corner)| Some((nth, corner.link.as_deref()?)))
    }
}
