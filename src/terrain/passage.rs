//! `Passage`: a body's move, about which a terrain is asked.

use super::agent::Agent;
use super::route::Disc;
use crate::base::Location;

/// A body's move from one point to another, which a [`Terrain`](crate::Terrain) is asked to test or to find a route for.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub(super) from: Location,
    pub(super) to: Location,
    pub(super) radius: f32,
    pub(super) jam: Option<Location>,
    pub(super) agent: Agent,
    /// Whether [`Terrain::snap`](crate::Terrain::snap) may count on the body breaking any building that is in its way.
    pub(super) breaks: bool,
}

impl Passage {
    /// Creates the passage of a body with this radius.
    #[inline]
    pub fn new(from: impl Into<Location>, to: impl Into<Location>, radius: f32) -> Self {
        Self { from: from.into(), to: to.into(), radius, jam: None, agent: Agent::anonymous(radius), breaks: false }
    }

    /// Sets the species whose body moves.
    #[must_use]
    #[inline]
    pub fn by(self, agent: Agent) -> Self {
        Self { agent, ..self }
    }

    /// Sets the [`jam`](Self::jam) that a route should go round.
    pub(crate) fn around(self, jam: Option<Location>) -> Self {
        Self { jam, ..self }
    }

    /// The discs that a route keeps out of: each of `obstacles`, with the radius that `widen` makes of its own, and the jam.
    /// An obstacle that stands on the destination is the body's target, and is left out.
    pub(super) fn discs_to_avoid(&self, obstacles: &[Disc], widen: impl Fn(f32) -> f32) -> Vec<Disc> {
        let in_the_way = obstacles.iter().filter(|it| it.at.distance(self.to) > it.radius);
        let jam: Option<Disc> = self.jam.map(|at| Disc { at, radius: Disc::JAM_RADIUS });
        in_the_way.map(|it| Disc { radius: widen(it.radius), ..*it }).chain(jam).collect()
    }

    /// Where the body's move starts, on the ground plane.
    pub fn from(&self) -> [f32; 2] {
        self.from.position()
    }

    /// Where the body's move ends, on the ground plane.
    pub fn to(&self) -> [f32; 2] {
        self.to.position()
    }

    /// Where the body's move starts, at the height of the feet.
    pub fn start(&self) -> Location {
        self.from
    }

    /// Where the body's move ends. If this location has no height, any floor will do.
    pub fn end(&self) -> Location {
        self.to
    }

    /// The body's radius. A creature that looks for space around it asks with more than its own radius.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The species whose body moves.
    pub fn agent(&self) -> &Agent {
        &self.agent
    }

    /// A spot where the body got stuck among other bodies. A route should go round it if it can, but a terrain may
    /// ignore it.
    pub fn jam(&self) -> Option<Location> {
        self.jam
    }
}
