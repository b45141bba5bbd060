//! What a scenario says should happen.

use crate::base::{Location, Name, Origin, Team};
use crate::script::Condition;
use std::fmt;

/// One entry of a scenario's `expect` list. It prints as it was written.
#[derive(Clone, Debug)]
pub struct Expectation {
    pub(crate) text: String,
    pub(crate) origin: Origin,
    /// The least and the greatest share of seeds on which the assertion may hold.
    pub(crate) rate: f32,
    pub(crate) highest_rate: f32,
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
    Counted {
        what: Happening,
        at_least: u32,
        at_most: Option<u32>,
    },
    /// Each has happened in turn, and none before its turn.
    InOrder(Vec<Happening>),
}

/// A kind of event that expectations count and put in order. Most are about the members of a squad.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Happening {
    Signal(Name),
    Say(Name),
    Shot(Name),
    Hit(Name),
    Death(Name),
    PickUp(Name),
    /// A step of a member's script fails.
    Failure(Name),
    Use {
        squad: Name,
        ability: Name,
    },
    /// A condition comes true.
    Holds {
        squad: Name,
        condition: Condition,
    },
}

impl Happening {
    pub fn squad(&self) -> Option<&Name> {
        match self {
            Self::Signal(_) | Self::Say(_) => None,
            Self::Shot(squad) | Self::Hit(squad) | Self::Death(squad) | Self::PickUp(squad) | Self::Failure(squad) => {
                Some(squad)
            }
            Self::Use { squad, .. } | Self::Holds { squad, .. } => Some(squad),
        }
    }
}

impl Expectation {
    /// Where in its file the expectation was written.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The time by which the expectation is decided at the latest, in seconds.
    pub fn deadline(&self) -> f32 {
        self.end
    }

    /// The share of seeds on which the expectation must hold.
    pub fn rate(&self) -> f32 {
        self.rate
    }

    /// The greatest share of seeds on which the expectation may hold. It is 1 unless its `rate` is a range.
    pub fn highest_rate(&self) -> f32 {
        self.highest_rate
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}
