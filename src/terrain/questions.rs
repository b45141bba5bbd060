//! The questions that minds ask of the ground.

use super::agent::Agent;
use super::route::{Route, RouteHints};
use crate::base::{Id, Location};

/// What creatures need to know about the ground. Any navmesh can stand behind it. [`Grid`](crate::Grid) and, with the
/// `navmesh` feature, `NavMesh` are ready-made.
///
/// Answers must depend only on the question and on the terrain's state, or the simulation is not deterministic.
pub trait Terrain: Sync {
    /// Whether a body can go in a straight line. With `from` equal to `to`, whether it can stand there.
    ///
    /// Where there are floors above floors, the walk must also end on the floor of [`Passage::end`], if that has a height.
    fn can_move(&self, passage: Passage) -> bool;

    /// Whether nothing blocks the view. By default, whatever stops a body blocks it.
    fn can_see(&self, line: Line) -> bool {
        self.can_move(Passage { from: line.from, to: line.to, radius: 0.0, jam: None, agent: line.agent })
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

    /// [`standing_room`](Self::standing_room) with its height, for a terrain that has heights. This is what creatures ask.
    fn snap(&self, passage: Passage) -> Option<Location> {
        self.standing_room(passage).map(|room| passage.to.with_xy(room.into()))
    }

    /// Where a body ends up that goes in a straight line, if it [can](Self::can_move). A terrain that has heights gives
    /// that of the floor there.
    fn walk(&self, passage: Passage) -> Option<Location> {
        self.can_move(passage).then(|| passage.to.or_height_of(passage.from))
    }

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

    /// Whether the whole square that reaches `radius` from `from` is one floor, free for bodies, sight and shots.
    /// It is only a short cut, which saves many other questions: `false`, the default, is always safe.
    fn is_open(&self, _area: Passage) -> bool {
        false
    }
}

/// A question about a line of sight or fire.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub(crate) from: Location,
    pub(crate) to: Location,
    pub(crate) agent: Agent,
    pub(crate) target: Option<Id>,
}

impl Line {
    /// The line between two points.
    pub fn new(from: impl Into<Location>, to: impl Into<Location>) -> Self {
        Self { from: from.into(), to: to.into(), agent: Agent::anonymous(0.0), target: None }
    }

    /// As one species finds it.
    #[must_use]
    pub fn by(self, agent: Agent) -> Self {
        Self { agent, ..self }
    }

    /// Where it starts.
    pub fn from(&self) -> [f32; 2] {
        self.from.position()
    }

    /// Where it ends.
    pub fn to(&self) -> [f32; 2] {
        self.to.position()
    }

    /// Where it starts, at the height of the eyes.
    pub fn start(&self) -> Location {
        self.from
    }

    /// Where it ends, at the height of what is looked at.
    pub fn end(&self) -> Location {
        self.to
    }

    /// Who looks.
    pub fn agent(&self) -> &Agent {
        &self.agent
    }

    /// The body that it looks at, if any. A game whose bodies are solid should not let that one block the line.
    pub fn target(&self) -> Option<Id> {
        self.target
    }
}

/// A question about a body going from one point to another.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub(super) from: Location,
    pub(super) to: Location,
    pub(super) radius: f32,
    pub(super) jam: Option<Location>,
    pub(super) agent: Agent,
}

impl Passage {
    /// For a body of this radius.
    #[inline]
    pub fn new(from: impl Into<Location>, to: impl Into<Location>, radius: f32) -> Self {
        Self { from: from.into(), to: to.into(), radius, jam: None, agent: Agent::anonymous(radius) }
    }

    /// As one species finds it.
    #[must_use]
    #[inline]
    pub fn by(self, agent: Agent) -> Self {
        Self { agent, ..self }
    }

    pub(crate) fn around(self, jam: Option<Location>) -> Self {
        Self { jam, ..self }
    }

    /// Where it starts.
    pub fn from(&self) -> [f32; 2] {
        self.from.position()
    }

    /// Where it ends.
    pub fn to(&self) -> [f32; 2] {
        self.to.position()
    }

    /// Where it starts, at the height of the feet.
    pub fn start(&self) -> Location {
        self.from
    }

    /// Where it ends. Without a height, any floor will do.
    pub fn end(&self) -> Location {
        self.to
    }

    /// The body's radius. A creature that looks for elbow room asks with more than its own.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Who asks.
    pub fn agent(&self) -> &Agent {
        &self.agent
    }

    /// A spot where the body got stuck among others. A route should go round it if it can; it may be ignored.
    pub fn jam(&self) -> Option<[f32; 2]> {
        self.jam.map(|jam| jam.position())
    }
}
