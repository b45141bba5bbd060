//! What a scenario says should happen.

use crate::base::{Location, Name, Origin, Team};
use crate::script::Condition;
use std::fmt;

/// One entry of a scenario's `expect` list. It prints as it was written.
#[derive(Clone, Debug)]
pub struct Expectation {
    pub(crate) text: String,
    pub(crate) origin: Origin,
    pub(crate) rate: f32,
    /// The expectation is checked from this time until `end`, in seconds.
    pub(crate) after: f32,
    pub(crate) end: f32,
    /// Whether the assertion must be true for all of that time. If not, once is enough.
    pub(crate) lasting: bool,
    pub(crate) fact: Assertion,
}

/// What an expectation asserts about a match. It is true or false on each tick.
#[derive(Clone, Debug)]
pub(crate) enum Assertion {
    Wins(Team),
    Lives {
        squad: Name,
        at_least: u32,
    },
    Dead(Name),
    /// The squad has living members, and all of them are near the point.
    Near {
        squad: Name,
        at: Location,
        within: f32,
    },
    /// No member of the squad is far from the point, or from the closed loop through the points.
    Inside {
        squad: Name,
        route: Vec<Location>,
        within: f32,
    },
    /// The middle of the squad has come near each point in turn.
    Visited {
        squad: Name,
        route: Vec<Location>,
        within: f32,
    },
    HeldFire {
        squad: Name,
        until: Option<Condition>,
    },
    /// A member's top goal is of this kind.
    Pursues {
        squad: Name,
        goal: Name,
    },
    PickedUp {
        squad: Name,
        count: u32,
    },
    Holds {
        squad: Name,
        condition: Condition,
        wanted: bool,
    },
    /// Nobody dithers, in one squad or in any.
    Steady(Option<Name>),
    Unstuck(Option<Name>),
}

impl Expectation {
    /// Where in its file the expectation was written.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The share of seeds on which the expectation must hold.
    pub fn rate(&self) -> f32 {
        self.rate
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}
