//! The values that steps and conditions take.

use crate::base::{Id, Location, Name, WithOrigin};
use glam::Vec2;

/// A value in a script, with the place in the file where it was written.
pub(crate) type ScriptValue = WithOrigin<ScriptValueKind>;

/// The type of a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub(crate) enum ParamType {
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
    /// One of a species' tags, its name, or the name of a status.
    Tag,
    Text,
    Status,
}

/// A place that depends on the group and the moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DynamicPlace {
    /// The middle of the group.
    Here,
    /// The middle of the group when the order began.
    Start,
    /// Where the nearest known enemy was last seen.
    Enemy,
    /// The latest noise that a member heard.
    Noise,
    /// Where the most suspicious member last glimpsed an enemy.
    Glimpse,
}

/// A value as a script has it, before parameters and names are looked up.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ScriptValueKind {
    Number(f32),
    Flag(bool),
    Point(Location),
    Landmark(DynamicPlace),
    Name(Name),
    Id(Id),
    /// A parameter. Files write it as `"$name"`, and this is the name without the `$`.
    Param(Name),
    /// A list of single places.
    List(Vec<ScriptValue>),
    /// A route that is walked there and back: A, B, C, D becomes A, B, C, D, C, B.
    ThereAndBack(Box<ScriptValue>),
    /// The position of a squad, a killer or a sender, which is looked up by a name.
    Whereabouts(PlaceOwner, Box<ScriptValue>),
    Query(Box<PositionQuery>),
    /// Where the known enemy that a filter picks was last seen.
    EnemyAmong(Box<EnemyFilter>),
    Measure(Box<Measure>),
}

/// A number that depends on the group and the moment. A fact is one too, and is written as its name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Measure {
    /// A member's share of its full health.
    Health,
    /// The uses that a member has left of an ability, or else of its weapon.
    Ammo(Option<WithOrigin<Name>>),
    /// How many members live.
    Members,
    /// How many known enemies there are.
    Enemies(Census),
    /// How many bodies the members' team and its allies have.
    Friends(Census),
    Distance {
        from: ScriptValue,
        to: ScriptValue,
    },
    /// The seconds for which an enemy has been known to stand still.
    Still(EnemyFilter),
    /// A random number from the first to the second.
    Between(ScriptValue, ScriptValue),
    Times(ScriptValue, ScriptValue),
    /// An amount a second, divided by the tick rate.
    PerSecond(ScriptValue),
    /// A number as it is for another squad.
    Of(ScriptValue, ScriptValue),
}

/// The circle and the tag by which `Count` and `Friends` select the bodies that they count.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Census {
    pub around: ScriptValue,
    /// Without a radius, bodies count wherever they are.
    pub radius: Option<ScriptValue>,
    pub tag: Option<ScriptValue>,
}

/// Which bodies come first: as the members of a part of a `Split`, or as a step's target.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pick {
    Healthiest,
    Weakest,
    Nearest(ScriptValue),
    Farthest(ScriptValue),
    /// The members whose ids follow that of the member who was picked last.
    InTurn,
    Random,
}

/// Whose position a [`ScriptValueKind::Whereabouts`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlaceOwner {
    /// The middle of a squad.
    Squad,
    /// Where the killer stood when a member of a squad was last killed.
    Killer,
    /// Where the sender stood when a signal was last raised.
    Sender,
}

/// A position query: the best spots on the ground around a place.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PositionQuery {
    pub around: ScriptValue,
    pub radius: Option<ScriptValue>,
    /// The places to choose among, in place of the ground.
    pub among: Option<ScriptValue>,
    pub criteria: Vec<SpotCriterion>,
}

/// What a query asks of a spot, with respect to a place.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SpotCriterion {
    pub quality: CriterionKind,
    pub place: ScriptValue,
    /// The distance of a `Within` or a `Beyond`, or the seconds of an `Unvisited`.
    pub distance: Option<ScriptValue>,
    /// For `Beside` and `Behind`: a point that `place` is taken to face.
    pub front: Option<ScriptValue>,
    /// Whether a spot that fails the criterion only scores less, instead of being ruled out.
    pub is_preference: bool,
}

/// The kinds of criterion, in the order of their cost to test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CriterionKind {
    Within,
    Beyond,
    HigherThan,
    Beside,
    Behind,
    Near,
    FarFrom,
    Random,
    Unvisited,
    InView,
    LineOfFire,
    OutOfView,
    CoverFrom,
}

/// A position query with its values worked out.
#[derive(Clone, Debug)]
pub(crate) struct ResolvedPositionQuery {
    /// Where the group stands.
    pub from: Location,
    pub around: Location,
    pub radius: f32,
    pub among: Option<Vec<Location>>,
    /// The criteria, the cheapest to test first.
    pub requirements: Vec<ResolvedCriterion>,
    /// Seeds [`CriterionKind::Random`].
    pub luck: u64,
}

/// A [`SpotCriterion`] with its values worked out.
#[derive(Clone, Debug)]
pub(crate) struct ResolvedCriterion {
    pub quality: CriterionKind,
    pub place: Location,
    /// Where the members stand, if the place is a squad.
    pub members: Vec<Location>,
    pub distance: f32,
    /// The way that the place faces, as a unit vector.
    pub front: Vec2,
    pub is_preference: bool,
}

/// Which of the enemies that a group knows of are meant.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct EnemyFilter {
    /// Only enemies that a member sees now.
    pub in_sight: bool,
    /// Only enemies within this distance of a member that knows of them.
    pub within: Option<ScriptValue>,
    pub tag: Option<ScriptValue>,
    /// Only enemies that have no friend within this distance.
    pub alone: Option<ScriptValue>,
    /// Which of them is taken where one is needed. By default that is the one nearest to a member.
    pub pick: Option<Pick>,
}

impl ResolvedCriterion {
    /// The points that the criterion is about: each member of a squad, or else the one place.
    pub fn points(&self) -> impl Iterator<Item = Location> + Clone {
        self.members.iter().copied().chain(self.members.is_empty().then_some(self.place))
    }
}

impl From<f32> for ScriptValue {
    fn from(number: f32) -> Self {
        ScriptValueKind::Number(number).into()
    }
}

impl From<bool> for ScriptValue {
    fn from(flag: bool) -> Self {
        ScriptValueKind::Flag(flag).into()
    }
}
