//! The syntax tree. A file's many step names come down to these few operations.

use crate::base::{Id, Located, Location, Name};
use serde::{Deserialize, Serialize};

/// The priority of an explicit order. No reaction reaches it.
pub(crate) const COMMANDED: f32 = 100.0;
/// The priority of a goal that yields to every reaction, and resumes afterwards.
pub(crate) const YIELDING: f32 = 0.001;

pub(crate) type Step = Located<Op>;
pub(crate) type Value = Located<Datum>;

/// What a creature does about enemies when no order says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stance {
    /// Chases until the enemy is beyond its `give_up` range.
    Aggressive,
    /// Fights within a leash of its post or route, then returns.
    #[default]
    Defensive,
    /// Fires, but does not leave its place.
    HoldGround,
    /// Starts no fight, but still avoids.
    HoldFire,
    /// Neither attacks, avoids nor fetches.
    Passive,
}

/// How a group stands when it has arrived.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Formation {
    /// A loose cluster.
    #[default]
    Pack,
    /// Side by side, across the direction of travel.
    Line,
    /// One behind another.
    Column,
    /// A V that points ahead.
    Wedge,
    /// A circle around the destination.
    Ring,
}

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
}

/// What a handed-out goal is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Target {
    /// The nearest enemy that the group knows of.
    Enemy,
    Squad(Value),
    Item(Value),
    Place(Value),
}

/// How far from its target a handed-out goal wants the creature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Distance {
    /// As the goal kind sees fit.
    Any,
    Within(Value),
    Beyond(Value),
    /// A distance and its tolerance.
    About(Value, Value),
}

/// Hands one goal to every member.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GoalStep {
    pub kind: Located<Name>,
    pub target: Target,
    pub distance: Distance,
    pub priority: Value,
    /// Reaching the distance does not end it.
    pub lasting: bool,
    /// Only those who have this ability get the goal, which ends when they have used it.
    #[serde(default)]
    pub ability: Option<Located<Name>>,
}

impl GoalStep {
    /// Uses an ability once.
    pub fn using(ability: Located<Name>, target: Target, priority: Value) -> Self {
        let kind = Name::from("use_ability").into();
        Self { kind, target, distance: Distance::Any, priority, lasting: false, ability: Some(ability) }
    }
}

/// Sends every member to a slot of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Travel {
    pub to: Value,
    /// Yields to reactions on the way.
    pub fighting: bool,
    pub formation: Formation,
    /// Stretches the group along a line from `to` to here.
    pub end: Option<Value>,
    /// A flag: all keep the slowest one's pace.
    pub together: Value,
    /// A member has arrived this far from its slot.
    pub within: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Op {
    Travel(Box<Travel>),
    Goal(Box<GoalStep>),
    Wander {
        around: Value,
        radius: Value,
        every: Value,
    },
    Scatter(Value),
    Hide {
        near: Value,
        from: Value,
    },
    Stop,
    Drop,
    Stance(Stance),
    /// Without `around`, it is measured from each member's post.
    Leash {
        around: Option<Value>,
        radius: Value,
    },
    Speed(Value),
    Signal(Value),
    /// `Wait` and `Hold` are this too.
    WaitUntil(Test),
    /// Runs the steps once, and cuts them short when the test holds. `Timeout` is this too.
    Until(Test, Vec<Step>),
    /// `Loop` is this too.
    While(Test, Vec<Step>),
    /// `Do` is this too.
    Repeat(Value, Vec<Step>),
    If(Test, Vec<Step>, Vec<Step>),
    Choose(Vec<(Value, Vec<Step>)>),
    ForEach(Name, Value, Vec<Step>),
    Run(Located<Name>, Vec<(Located<Name>, Value)>),
    /// Runs the steps. A rule whose test comes true suspends them while its own steps run.
    With(Vec<(Test, Vec<Step>)>, Vec<Step>),
    /// Runs the steps for this many members, while the rest stay.
    Only(Value, Vec<Step>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Test {
    All(Vec<Test>),
    Any(Vec<Test>),
    Not(Box<Test>),
    /// A flag is true.
    Is(Value),
    /// The members' mean share of full health is below this.
    HealthBelow(Value),
    /// No more than this many members live.
    AtMost(Value),
    /// At least this share of the members has died since the order began.
    Lost(Value),
    /// A known enemy is this near to a member.
    EnemyWithin(Value),
    EnemyIn {
        around: Value,
        radius: Value,
    },
    ItemWithin {
        item: Value,
        radius: Value,
    },
    /// The middle of the group is in the circle.
    At {
        around: Value,
        radius: Value,
    },
    Hit,
    Heard,
    Carrying,
    /// The latest step that could fail did.
    Failed,
    /// Seconds since the enclosing step began.
    After(Value),
    /// Seconds since the game began.
    Clock(Value),
    /// Seconds without fighting, fleeing or being hit.
    Calm(Value),
    Signalled(Value),
}

impl Test {
    pub const ALWAYS: Self = Self::All(Vec::new());
    pub const NEVER: Self = Self::Any(Vec::new());
}

/// A condition of the behaviour language, for [`Ai::holds`](crate::Ai::holds) and [`Order::until`](crate::Order::until).
/// Make one with `str::parse`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Condition(pub(crate) Test);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Behaviour {
    pub params: Vec<Param>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Param {
    pub name: Name,
    pub of: Type,
    pub default: Option<Value>,
}

impl Op {
    /// The lists of steps directly inside this one.
    pub fn bodies(&self) -> Vec<&[Step]> {
        match self {
            Self::Until(_, steps)
            | Self::While(_, steps)
            | Self::Repeat(_, steps)
            | Self::ForEach(_, _, steps)
            | Self::Only(_, steps) => vec![steps],
            Self::If(_, then, otherwise) => vec![then, otherwise],
            Self::Choose(choices) => choices.iter().map(|(_, steps)| &steps[..]).collect(),
            Self::With(rules, steps) => rules.iter().map(|(_, steps)| &steps[..]).chain([&steps[..]]).collect(),
            Self::Travel(_)
            | Self::Goal(_)
            | Self::Wander { .. }
            | Self::Scatter(_)
            | Self::Hide { .. }
            | Self::Stop
            | Self::Drop
            | Self::Stance(_)
            | Self::Leash { .. }
            | Self::Speed(_)
            | Self::Signal(_)
            | Self::WaitUntil(_)
            | Self::Run(..) => Vec::new(),
        }
    }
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
