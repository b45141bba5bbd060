//! `Line`: a line of sight or of fire, about which a terrain is asked.

use super::agent::Agent;
use super::grid::Grid;
use crate::base::plane::square_extent;
use crate::base::{Id, Location};
use glam::Vec2;

/// A line of sight or of fire that a [`Terrain`](crate::Terrain) is asked to test.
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

    /// Sets the species that looks or shoots along the line.
    #[must_use]
    pub fn by(self, agent: Agent) -> Self {
        Self { agent, ..self }
    }

    /// The part of the line that lies outside the square buildings at its ends, so that a building does not hide
    /// itself. Each of `radii` is half the width of the building whose middle is at that end, or `None` if that end is
    /// in the open.
    pub(crate) fn between_buildings(self, radii: [Option<f32>; 2]) -> Self {
        /// A building's cells may reach this far beyond its radius.
        const OVERHANG: f32 = 0.55;
        if radii == [None; 2] {
            return self;
        }
        let way: Vec2 = (self.to.xy - self.from.xy).normalize_or(Vec2::X);
        let [first, last] = radii.map(|radius| radius.map_or(0.0, |radius| square_extent(radius + OVERHANG, way)));
        let start: Vec2 = self.from.xy.move_towards(self.to.xy, first);
        let end: Vec2 = self.to.xy.move_towards(start, last);
        Self { from: self.from.with_xy(start), to: self.to.with_xy(end), ..self }
    }

    /// The part of a line over flat ground that is lower than the tops of walls, given the heights of its ends. It is `None`
    /// if the whole line passes over them.
    pub(crate) fn under_the_wall_tops(self, [start, end]: [f32; 2]) -> Option<Self> {
        let crossing = || self.from.xy.lerp(self.to.xy, (Grid::WALL_HEIGHT - start) / (end - start));
        match [start, end].map(|height| height < Grid::WALL_HEIGHT) {
            [true, true] => Some(self),
            [true, false] => Some(Self { to: self.to.with_xy(crossing()), ..self }),
            [false, true] => Some(Self { from: self.from.with_xy(crossing()), ..self }),
            [false, false] => None,
        }
    }

    /// Where the line starts, at the height of the eyes.
    pub fn start(&self) -> Location {
        self.from
    }

    /// Where the line ends, at the height of what is looked at.
    pub fn end(&self) -> Location {
        self.to
    }

    /// The species that looks or shoots along the line.
    pub fn agent(&self) -> &Agent {
        &self.agent
    }

    /// The body that is looked at, if any. A game whose bodies are solid should not let that body block the line.
    pub fn target(&self) -> Option<Id> {
        self.target
    }
}
