//! The questions that minds ask of the ground.

use crate::base::plane::{is_sane, nearest_on_segment};
use glam::Vec2;

/// What creatures need to know about the ground. Any navmesh can stand behind it; [`Grid`](crate::Grid) is the ready-made one.
///
/// Answers must depend only on the question and on the terrain's state, or the simulation is not deterministic.
pub trait Terrain: Sync {
    /// Whether a body can go in a straight line. With `from` equal to `to`, whether it can stand there.
    fn can_move(&self, passage: Passage) -> bool;

    /// Whether nothing blocks the view. By default, whatever stops a body blocks it.
    fn can_see(&self, line: Line) -> bool {
        self.can_move(Passage::of(line.from, line.to, 0.0))
    }

    /// Whether nothing stops a shot. By default, the same as [`can_see`](Self::can_see).
    fn can_shoot(&self, line: Line) -> bool {
        self.can_see(line)
    }

    /// The point nearest to `to` where the body can stand: `to` itself, if it can stand there.
    ///
    /// A terrain that knows which parts are connected should keep to those that can be reached from `from`.
    /// Creatures then get as near as they can to a place that is out of reach.
    fn standing_room(&self, passage: Passage) -> Option<[f32; 2]>;

    /// A way from `from` to `to`.
    fn route(&self, passage: Passage) -> Route;

    /// A way that takes the hints into account. This is what creatures ask for, several at once with the `threads`
    /// feature. By default it is [`route`](Self::route).
    fn route_with(&self, passage: Passage, _hints: &RouteHints) -> Route {
        self.route(passage)
    }

    /// A number that changes whenever the answers do, as when a door closes.
    fn revision(&self) -> u64 {
        0
    }

    /// Whether the whole square that reaches `radius` from `from` is free for bodies, sight and shots.
    /// It is only a short cut, which saves many other questions: `false`, the default, is always safe.
    fn is_open(&self, _area: Passage) -> bool {
        false
    }
}

/// A question about a line of sight or fire.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub(super) from: Vec2,
    pub(super) to: Vec2,
}

impl Line {
    /// The line between two points.
    pub fn new(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Self {
        Self { from: from.into().into(), to: to.into().into() }
    }

    /// Where it starts.
    pub fn from(&self) -> [f32; 2] {
        self.from.into()
    }

    /// Where it ends.
    pub fn to(&self) -> [f32; 2] {
        self.to.into()
    }
}

/// A question about a body going from one point to another.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub(super) from: Vec2,
    pub(super) to: Vec2,
    pub(super) radius: f32,
    pub(super) jam: Option<Vec2>,
}

impl Passage {
    /// For a body of this radius.
    pub fn new(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self::of(from.into().into(), to.into().into(), radius)
    }

    pub(crate) fn of(from: Vec2, to: Vec2, radius: f32) -> Self {
        Self { from, to, radius, jam: None }
    }

    pub(crate) fn around(self, jam: Option<Vec2>) -> Self {
        Self { jam, ..self }
    }

    /// Where it starts.
    pub fn from(&self) -> [f32; 2] {
        self.from.into()
    }

    /// Where it ends.
    pub fn to(&self) -> [f32; 2] {
        self.to.into()
    }

    /// The body's radius.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// A spot where the body got stuck among others. A route should go round it if it can; it may be ignored.
    pub fn jam(&self) -> Option<[f32; 2]> {
        self.jam.map(Into::into)
    }
}

/// What the minds know that bears on a route, for [`Terrain::route_with`].
#[derive(Clone, Copy, Debug)]
pub struct RouteHints<'a> {
    pub(crate) obstacles: &'a [Obstacle],
    pub(crate) budget: u32,
}

impl RouteHints<'_> {
    /// The centre and radius of each body that never moves. If there is no way round them, the answer is
    /// [`Route::none`], and the question is put again without them.
    pub fn obstacles(&self) -> impl Iterator<Item = ([f32; 2], f32)> {
        self.obstacles.iter().map(|obstacle| (obstacle.at.into(), obstacle.radius))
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
    pub at: Vec2,
    pub radius: f32,
}

impl Obstacle {
    /// Whether a line cuts into it deeper than at either end. So one can leave it, and go up to it.
    #[inline]
    pub fn bars(&self, from: Vec2, to: Vec2) -> bool {
        const GRAZE: f32 = 0.01;
        let passing = nearest_on_segment(self.at, from, to).distance(self.at) + GRAZE;
        passing < self.radius && passing < from.distance(self.at) && passing < to.distance(self.at)
    }
}

/// The answer to [`Terrain::route`].
#[derive(Clone, Debug)]
pub struct Route {
    pub(crate) answer: Answer,
    pub(crate) work: u32,
}

#[derive(Clone, Debug)]
pub(crate) enum Answer {
    Found(Vec<[f32; 2]>),
    Stage(Vec<[f32; 2]>),
    None,
    NotYet,
}

impl Route {
    /// What a search is charged unless it says otherwise.
    const USUAL_WORK: u32 = 100;

    /// A way through these corners, each in a straight line from the one before. The last is the destination.
    pub fn found<P: Into<[f32; 2]>>(corners: impl IntoIterator<Item = P>) -> Self {
        Self { answer: Answer::Found(corners.into_iter().map(Into::into).collect()), work: Self::USUAL_WORK }
    }

    /// The first part of a way, through these corners. The creature sets off, and asks again near the last of them.
    pub fn stage<P: Into<[f32; 2]>>(corners: impl IntoIterator<Item = P>) -> Self {
        Self { answer: Answer::Stage(corners.into_iter().map(Into::into).collect()), work: Self::USUAL_WORK }
    }

    /// There is no way.
    pub fn none() -> Self {
        Self { answer: Answer::None, work: 0 }
    }

    /// The search goes on. The creature waits and asks again on later ticks, and gives up after 30 seconds.
    pub fn not_yet() -> Self {
        Self { answer: Answer::NotYet, work: Self::USUAL_WORK }
    }

    /// Says what the search cost, in units of about a microsecond, toward the budget of one tick.
    /// Count steps of the search, never the clock.
    #[must_use]
    pub fn costing(self, work: u32) -> Self {
        Self { work, ..self }
    }

    /// The corners, if a way or a stage of one was found.
    pub fn corners(&self) -> Option<&[[f32; 2]]> {
        match &self.answer {
            Answer::Found(corners) | Answer::Stage(corners) => Some(corners),
            Answer::None | Answer::NotYet => None,
        }
    }
}

/// [`Terrain::standing_room`], in vectors, with a nonsensical answer taken as none.
pub(crate) fn room(terrain: &dyn Terrain, from: Vec2, to: Vec2, radius: f32) -> Option<Vec2> {
    terrain.standing_room(Passage::of(from, to, radius)).map(Vec2::from).filter(|room| is_sane(*room))
}

/// Whether standing at `room` counts as having reached `wanted`, which may be too near a wall for the body.
pub(crate) fn reaches(room: Vec2, wanted: Vec2, radius: f32) -> bool {
    const SLACK: f32 = 0.05;
    (room - wanted).abs().max_element() <= radius + SLACK
}

/// Whether a body can get from one point to another, as far as the terrain knows without a route.
pub(crate) fn can_reach(terrain: &dyn Terrain, from: Vec2, to: Vec2, radius: f32) -> bool {
    room(terrain, from, to, radius).is_some_and(|room| reaches(room, to, radius))
}
