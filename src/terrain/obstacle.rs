//! `Obstacle`: a box that a game puts on a grid or a navmesh while it runs.

use super::prism::Prism;
use crate::base::{Id, Location, Name};
use serde::{Deserialize, Serialize};

/// A box that stops bodies, sight and shots, such as a wall that a player has built. Nobody walks on its top.
/// [`Fixtures::set_obstacle`](crate::Fixtures::set_obstacle) puts it on a terrain.
///
/// On a grid it fills each cell whose middle it covers, and at least one cell across.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Obstacle {
    pub(crate) shape: Prism,
    pub(crate) stops_sight: bool,
}

/// What an obstacle of a terrain stands for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum ObstacleKey {
    /// An obstacle that the game has set, with its name.
    Named(Name),
    /// A closed door of a level, with its name.
    Door(Name),
    /// The body of a `solid` species, which can be broken.
    Building(Id),
}

impl Obstacle {
    /// Creates the box between two opposite corners. Unless both have a height, it is on every floor.
    pub fn new(corner: impl Into<Location>, opposite: impl Into<Location>) -> Self {
        Self { shape: Prism::between(corner.into(), opposite.into()), stops_sight: true }
    }

    /// Turns the box about its middle, from the x axis toward the y axis.
    pub fn turned(self, degrees: f32) -> Self {
        Self { shape: self.shape.turned(degrees), ..self }
    }

    /// Lets sight and shots through, as a fence does.
    pub fn see_through(self) -> Self {
        Self { stops_sight: false, ..self }
    }

    /// The four corners of the box's foot, in their order round it.
    pub fn outline(&self) -> [Location; 4] {
        self.shape.outline()
    }

    /// How tall the box is, or `None` if it is on every floor.
    pub fn height(&self) -> Option<f32> {
        self.shape.heights().map(|[bottom, top]| top - bottom)
    }

    /// Whether the box stops sight and shots, as well as bodies.
    pub fn stops_sight(&self) -> bool {
        self.stops_sight
    }
}
