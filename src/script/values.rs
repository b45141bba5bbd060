//! The values that steps and conditions take.

use crate::base::{Id, Located, Location, Name};
use glam::Vec2;
use serde::{Deserialize, Serialize};

pub(crate) type Value = Located<Datum>;

/// The type of a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Type {
    Number,
    Flag,
    Place,
    Places,
    /// A squad's name or, from a game, one creature's id.
    Squad,
    /// The name of a kind of item or, from a game, one item's id.
    Item,
    Signal,
    Fact,
    Action,
    /// One of a species' tags, or its name.
    Tag,
    Text,
}

/// A place that depends on the group and the moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Landmark {
    /// The middle of the group.
    Here,
    /// The middle of the group when the order began.
    Start,
    /// Where the nearest known enemy was last seen.
    Enemy,
    /// The latest noise that one of them heard.
    Noise,
    /// Where the most suspicious of them last glimpsed an enemy.
    Glimpse,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Datum {
    Number(f32),
    Flag(bool),
    Point(Location),
    Landmark(Landmark),
    Name(Name),
    Id(Id),
    /// `"$name"`, without its sign.
    Param(Name),
    /// A list of single places.
    List(Vec<Value>),
    /// A, B, C, D becomes A, B, C, D, C, B.
    ThereAndBack(Box<Value>),
    /// The place of someone, who is found by a name.
    Whereabouts(Who, Box<Value>),
    Query(Box<Query>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Who {
    /// The middle of a squad.
    Squad,
    /// Whoever last killed one of a squad, where it stood then.
    Killer,
    /// Whoever last raised a signal, where it stood then.
    Sender,
}

/// A position query: the best spots on the ground around a place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Query {
    pub around: Value,
    pub radius: Value,
    pub criteria: Vec<Criterion>,
}

/// What a query asks of a spot, with respect to a place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Criterion {
    pub quality: Quality,
    pub place: Value,
    /// For `Within` and `Beyond`.
    pub distance: Option<Value>,
    /// For `Beside` and `Behind`: a place that lies in front of the other.
    pub front: Option<Value>,
    /// A spot that fails it is worse, and is not ruled out.
    pub is_preference: bool,
}

/// The cheap ones are first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Quality {
    Within,
    Beyond,
    HigherThan,
    Beside,
    Behind,
    Near,
    FarFrom,
    Random,
    InView,
    LineOfFire,
    OutOfView,
    CoverFrom,
}

/// A position query with its values worked out.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    /// Where the group stands.
    pub from: Location,
    pub around: Location,
    pub radius: f32,
    /// The cheap ones first.
    pub requirements: Vec<Requirement>,
    /// Seeds [`Quality::Random`].
    pub luck: u64,
}

/// A [`Criterion`] with its values worked out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Requirement {
    pub quality: Quality,
    pub place: Location,
    pub distance: f32,
    /// The way that the place faces, as a unit vector.
    pub front: Vec2,
    pub is_preference: bool,
}

/// Which of the enemies that a group knows of are meant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct EnemyFilter {
    /// A member sees it now.
    pub in_sight: bool,
    /// Of the member that knows of it.
    pub within: Option<Value>,
    pub tag: Option<Value>,
    /// It has no friend this near.
    pub alone: Option<Value>,
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        Datum::Number(number).into()
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Datum::Flag(flag).into()
    }
}
