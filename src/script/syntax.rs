//! The syntax tree. A file's many step names come down to these few operations.

use super::values::{EnemyFilter, Type, Value};
use crate::base::{Located, Name};
use serde::{Deserialize, Serialize};

/// The priority of an explicit order. No reaction reaches it.
pub(crate) const COMMANDED: f32 = 100.0;
/// The priority of a goal that yields to every reaction, and resumes afterwards.
pub(crate) const YIELDING: f32 = 0.001;

pub(crate) type Step = Located<Op>;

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

/// How a group stands when it has arrived, and on the way if it keeps together.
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
    /// Ranks, about as many as there are in each.
    Block,
    /// A herd: each keeps its place among the others on the way, and they arrive as a pack.
    Flock,
}

/// What a handed-out goal is about.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    /// The nearest enemy that the group knows of.
    Enemy,
    Squad(Value),
    Item(Value),
    Place(Value),
    /// The nearest of some of the enemies that the group knows of.
    EnemyAmong(Box<EnemyFilter>),
}

/// How far from its target a handed-out goal wants the creature.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Distance {
    /// As the goal kind sees fit.
    Any,
    Within(Value),
    Beyond(Value),
    /// At a distance, give or take a tolerance.
    About(Value, Value),
}

/// A step that hands one goal to every member.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GoalStep {
    pub kind: Located<Name>,
    pub target: Target,
    pub distance: Distance,
    pub priority: Value,
    /// The goal goes on when the member has reached the distance, as in `Follow`.
    pub lasting: bool,
    /// The ability of a `Use` step. Only members who have it get the goal, which ends when the effects of their use are
    /// over.
    pub ability: Option<Located<Name>>,
}

impl GoalStep {
    /// The `Use` step, which uses an ability once.
    pub fn using(ability: Located<Name>, target: Target, priority: Value) -> Self {
        let kind = Name::from("use_ability").into();
        Self { kind, target, distance: Distance::Any, priority, lasting: false, ability: Some(ability) }
    }
}

/// A step that sends every member to its own slot in a formation.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Travel {
    pub to: Value,
    /// The move yields to reactions on the way, as `AttackMove` does.
    pub fighting: bool,
    pub formation: Formation,
    /// Stretches the group along a line from `to` to here.
    pub end: Option<Value>,
    /// A flag that makes all members keep the slowest one's pace.
    pub together: Value,
    /// A member has arrived this far from its slot.
    pub within: Value,
}

impl Travel {
    pub fn priority(&self) -> f32 {
        if self.fighting { YIELDING } else { COMMANDED }
    }
}

/// One part of a `Split`: whom it takes, and what they do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub size: PartSize,
    pub tag: Option<Value>,
    pub pick: Pick,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PartSize {
    /// All the members that no other part takes.
    Rest,
    Count(Value),
    /// A share of the living members, from 0 to 1.
    Share(Value),
}

/// Which members a part of a `Split` takes first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pick {
    Healthiest,
    Weakest,
    Nearest(Value),
    Farthest(Value),
    /// The members after the one that had the last turn.
    InTurn,
}

/// What a step does.
#[derive(Clone, Debug, PartialEq)]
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
    /// Limits chasing. Without `around`, the radius is measured from each member's post.
    Leash {
        around: Option<Value>,
        radius: Value,
    },
    Speed(Value),
    Signal(Value),
    /// Waits for a condition. `Wait` and `Hold` compile to this too.
    WaitUntil(Test),
    /// Runs the steps once, and cuts them short when the test holds. `Timeout` compiles to this too.
    Until(Test, Vec<Step>),
    /// Repeats the steps while the test holds. `Loop` compiles to this too.
    While(Test, Vec<Step>),
    /// Runs the steps a number of times. `Do` compiles to this too.
    Repeat(Value, Vec<Step>),
    If(Test, Vec<Step>, Vec<Step>),
    Choose(Vec<(Value, Vec<Step>)>),
    ForEach(Name, Value, Vec<Step>),
    Run(Located<Name>, Vec<(Located<Name>, Value)>),
    /// Runs the steps. A rule whose test comes true suspends them while its own steps run.
    With(Vec<(Test, Vec<Step>)>, Vec<Step>),
    /// Runs the steps for this many members, while the rest stay.
    Only(Value, Vec<Step>),
    /// Every member runs the steps as a part of its own.
    Each(Vec<Step>),
    /// The parts run at once, each as if it had an order of its own.
    Split(Vec<Part>),
    /// Sets a fact to a number.
    Set(Value, Value),
    /// Adds a number to a fact.
    Add(Value, Value),
    Say(Value),
    /// Each member stands, turned toward the place if there is one, until the game has answered.
    Action {
        name: Value,
        place: Option<Value>,
        priority: Value,
    },
    /// Asks the game for more members of a squad.
    Spawn {
        squad: Value,
        count: Value,
        at: Option<Value>,
    },
    /// Waits for a random time between two bounds.
    WaitBetween(Value, Value),
}

/// A condition in a script. [`Condition`] is its public wrapper.
#[derive(Clone, Debug, PartialEq)]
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
    /// The latest step that could fail has failed.
    Failed,
    /// This many seconds have passed since the enclosing step began.
    After(Value),
    /// This many seconds have passed since the game began.
    Clock(Value),
    /// For this many seconds no member has fought, fled or been hit.
    Calm(Value),
    Signalled(Value),
    /// A fact is above a number.
    Above(Value, Value),
    /// A fact is below a number.
    Below(Value, Value),
    /// The test holds for another squad.
    Of(Value, Box<Test>),
    Knows(Box<EnemyFilter>),
    /// An enemy in sight has a member within a cone of this many degrees ahead of it.
    Watched(Value),
    Chance(Value),
    /// A member's suspicion is at least this.
    Suspects(Value),
}

impl Test {
    pub const ALWAYS: Self = Self::All(Vec::new());
    pub const NEVER: Self = Self::Any(Vec::new());
}

/// A condition of the behaviour language, for [`Ai::holds`](crate::Ai::holds) and [`Order::until`](crate::Order::until).
/// Make one with `str::parse`.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition(pub(crate) Test);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Behaviour {
    pub params: Vec<Param>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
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
            | Self::Only(_, steps)
            | Self::Each(steps) => vec![steps],
            Self::Split(parts) => parts.iter().map(|part| &part.steps[..]).collect(),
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
            | Self::Run(..)
            | Self::Set(..)
            | Self::Add(..)
            | Self::Say(_)
            | Self::Action { .. }
            | Self::Spawn { .. }
            | Self::WaitBetween(..) => Vec::new(),
        }
    }
}
