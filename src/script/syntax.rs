//! The syntax tree. Several of a file's step names can share one `StepKind`, as `Wait` and `Hold` do.

use super::values::{EnemyFilter, ParamType, Pick, ScriptValue};
use crate::base::{Name, WithOrigin};
use serde::{Deserialize, Serialize};

/// The priority of an explicit order. No reaction reaches it.
pub(crate) const COMMANDED: f32 = 100.0;
/// The priority of a goal that yields to every reaction, and resumes afterwards.
pub(crate) const YIELDING: f32 = 0.001;

/// A step, with the place in the file where it was written.
pub(crate) type Step = WithOrigin<StepKind>;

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

/// The target of the goal that a step hands to its members.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum GoalTarget {
    /// The nearest enemy that the group knows of.
    Enemy,
    Squad(ScriptValue),
    Item(ScriptValue),
    Place(ScriptValue),
    /// One of the enemies that the group knows of, by a filter.
    EnemyAmong(Box<EnemyFilter>),
}

/// How far from its target the goal of a step wants the creature to be.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum GoalDistance {
    /// As the goal kind sees fit.
    Any,
    Within(ScriptValue),
    Beyond(ScriptValue),
    /// At a distance, give or take a tolerance.
    About(ScriptValue, ScriptValue),
}

/// A step that hands one goal to every member.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GoalStep {
    pub kind: WithOrigin<Name>,
    pub target: GoalTarget,
    pub distance: GoalDistance,
    pub priority: ScriptValue,
    /// Whether the goal goes on after the member has reached the distance, as in `Follow`.
    pub lasting: bool,
    /// The ability of a `Use` step. Only members who have it get the goal, which ends when the effects of their use are
    /// over.
    pub ability: Option<WithOrigin<Name>>,
}

impl GoalStep {
    /// The `Use` step, which uses an ability once.
    pub fn using(ability: WithOrigin<Name>, target: GoalTarget, priority: ScriptValue) -> Self {
        let kind = Name::from("use_ability").into();
        Self { kind, target, distance: GoalDistance::Any, priority, lasting: false, ability: Some(ability) }
    }
}

/// A step that sends every member to its own slot in a formation.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FormationStep {
    pub to: ScriptValue,
    /// Whether the move yields to reactions on the way, as `AttackMove` does.
    pub fighting: bool,
    pub formation: Formation,
    /// If this is given, the group spreads out along the line from `to` to this place.
    pub end: Option<ScriptValue>,
    /// A flag that makes all members keep the slowest one's pace.
    pub together: ScriptValue,
    /// How far from its slot a member counts as having arrived.
    pub within: ScriptValue,
}

impl FormationStep {
    pub fn priority(&self) -> f32 {
        if self.fighting { YIELDING } else { COMMANDED }
    }
}

/// One part of a `Split`: whom it takes, and what they do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SplitPart {
    pub size: SplitPartSize,
    pub tag: Option<ScriptValue>,
    pub pick: Pick,
    pub steps: Vec<Step>,
}

/// How many members a part of a `Split` takes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SplitPartSize {
    /// All the members that no other part takes.
    Rest,
    Count(ScriptValue),
    /// A share of the living members, from 0 to 1.
    Share(ScriptValue),
}

/// Steps that interrupt those of a `With`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule {
    pub test: WithOrigin<ConditionExpr>,
    /// Whether the rule runs for as long as its test holds, instead of once each time that the test comes true.
    pub is_while: bool,
    pub steps: Vec<Step>,
}

/// What a step does.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum StepKind {
    Travel(Box<FormationStep>),
    Goal(Box<GoalStep>),
    Wander {
        around: ScriptValue,
        radius: ScriptValue,
        every: ScriptValue,
    },
    Scatter(ScriptValue),
    Hide {
        near: ScriptValue,
        from: ScriptValue,
    },
    Stop,
    Drop,
    Stance(Stance),
    /// Limits chasing. Without `around`, the radius is measured from each member's post.
    Leash {
        around: Option<ScriptValue>,
        radius: ScriptValue,
    },
    Speed(ScriptValue),
    Signal(ScriptValue),
    /// Waits for a condition. `Wait` and `Hold` compile to this too.
    WaitUntil(ConditionExpr),
    /// Runs the steps once, and cuts them short when the test holds. `Timeout` compiles to this too.
    Until(ConditionExpr, Vec<Step>),
    /// Repeats the steps while the test holds. `Loop` compiles to this too.
    While(ConditionExpr, Vec<Step>),
    /// Runs the steps a number of times. `Do` compiles to this too.
    Repeat(ScriptValue, Vec<Step>),
    If(ConditionExpr, Vec<Step>, Vec<Step>),
    /// Runs one of the lists of steps, drawn at random by its weight.
    Choose(Vec<(ScriptValue, Vec<Step>)>),
    /// Runs the steps once for each of some places, with a parameter that stands for the place.
    ForEach(Name, ScriptValue, Vec<Step>),
    /// Calls a behaviour with named arguments.
    Run(WithOrigin<Name>, Vec<(WithOrigin<Name>, ScriptValue)>),
    /// Runs the steps. A rule whose test comes true suspends them while its own steps run.
    With(Vec<Rule>, Vec<Step>),
    /// Runs the first steps, and then the second, however the first end.
    Finally(Vec<Step>, Vec<Step>),
    /// Works a place out once, and runs the steps with a parameter that stands for it.
    Let(Name, ScriptValue, Vec<Step>),
    /// Runs the steps for this many members, while the rest stay.
    Only(ScriptValue, Vec<Step>),
    /// Every member runs the steps as a part of its own.
    Each(Vec<Step>),
    /// The parts run at once, each as if it had an order of its own.
    Split(Vec<SplitPart>),
    /// Sets a fact to a number.
    Set(ScriptValue, ScriptValue),
    /// Adds a number to a fact.
    Add(ScriptValue, ScriptValue),
    Say(ScriptValue),
    /// Gives each member a status, for some seconds or until it is removed.
    Apply(ScriptValue, Option<ScriptValue>),
    /// Takes a status from each member.
    Remove(ScriptValue),
    /// Each member stands, turned toward the place if there is one, until the game has answered.
    Action {
        name: ScriptValue,
        place: Option<ScriptValue>,
        priority: ScriptValue,
    },
    /// Asks the game for more members of a squad.
    Spawn {
        squad: ScriptValue,
        count: ScriptValue,
        at: Option<ScriptValue>,
    },
    /// Waits for a random time between two bounds.
    WaitBetween(ScriptValue, ScriptValue),
}

/// A condition in a script. [`Condition`] is its public wrapper.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ConditionExpr {
    All(Vec<ConditionExpr>),
    Any(Vec<ConditionExpr>),
    Not(Box<ConditionExpr>),
    /// A flag is true.
    Is(ScriptValue),
    /// The members' mean share of full health is below this.
    HealthBelow(ScriptValue),
    /// No more than this many members live.
    AtMost(ScriptValue),
    /// At least this share of the members has died since the order began.
    Lost(ScriptValue),
    /// A known enemy is this near to a member.
    EnemyWithin(ScriptValue),
    EnemyIn {
        around: ScriptValue,
        radius: ScriptValue,
    },
    ItemWithin {
        item: ScriptValue,
        radius: ScriptValue,
    },
    /// The middle of the group is in the circle.
    At {
        around: ScriptValue,
        radius: ScriptValue,
    },
    Hit,
    Heard,
    /// A member is under a fire that it can neither return nor go and stop.
    CannotAnswer,
    Carrying,
    /// A member has this status.
    Has(ScriptValue),
    /// The latest step that could fail has failed.
    Failed,
    /// This many seconds have passed since the enclosing step began.
    After(ScriptValue),
    /// This many seconds have passed since the game began.
    Clock(ScriptValue),
    /// For this many seconds no member has fought, fled or been hit.
    Calm(ScriptValue),
    Signalled(ScriptValue),
    /// The first number is above the second.
    Above(ScriptValue, ScriptValue),
    /// The first number is below the second.
    Below(ScriptValue, ScriptValue),
    /// The test holds for another squad.
    Of(ScriptValue, Box<ConditionExpr>),
    /// The group knows of an enemy that passes the filter. `Sees` compiles to this too.
    Knows(Box<EnemyFilter>),
    /// An enemy in sight has a member within a cone of this many degrees ahead of it.
    Watched(ScriptValue),
    Chance(ScriptValue),
    /// A member's suspicion is at least this.
    Suspects(ScriptValue),
}

impl ConditionExpr {
    pub const ALWAYS: Self = Self::All(Vec::new());
    pub const NEVER: Self = Self::Any(Vec::new());
}

/// A condition of the behaviour language, for [`Ai::holds`](crate::Ai::holds) and [`Order::until`](crate::Order::until).
/// Make one with `str::parse`.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition(pub(crate) ConditionExpr);

/// A script with parameters, which a `Run` step calls by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Behaviour {
    pub params: Vec<Param>,
    pub steps: Vec<Step>,
}

/// A parameter of a behaviour.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Param {
    pub name: Name,
    /// The parameter's type.
    pub of: ParamType,
    pub default: Option<ScriptValue>,
}

impl StepKind {
    /// Whether the step may stand in a `finally`: it needs neither time nor members, and changes no scope.
    pub fn can_be_in_finally(&self) -> bool {
        let tells: bool = matches!(self, Self::Signal(_) | Self::Say(_) | Self::Spawn { .. });
        let changes: bool =
            matches!(self, Self::Set(..) | Self::Add(..) | Self::Apply(..) | Self::Remove(_) | Self::Drop);
        tells || changes || matches!(self, Self::If(..) | Self::Choose(_))
    }

    /// The conditions that the step tests.
    pub fn conditions(&self) -> Vec<&ConditionExpr> {
        if let Self::WaitUntil(test) | Self::Until(test, _) | Self::While(test, _) | Self::If(test, ..) = self {
            return vec![test];
        }
        if let Self::With(rules, _) = self { rules.iter().map(|rule| &rule.test.it).collect() } else { Vec::new() }
    }

    /// The lists of steps directly inside this one. For a `With` or a `Finally`, the main steps come last.
    pub fn bodies(&self) -> Vec<&[Step]> {
        match self {
            Self::Until(_, steps)
            | Self::While(_, steps)
            | Self::Repeat(_, steps)
            | Self::ForEach(_, _, steps)
            | Self::Let(_, _, steps)
            | Self::Only(_, steps)
            | Self::Each(steps) => vec![steps],
            Self::Split(parts) => parts.iter().map(|part| &part.steps[..]).collect(),
            Self::If(_, then, otherwise) => vec![then, otherwise],
            Self::Choose(choices) => choices.iter().map(|(_, steps)| &steps[..]).collect(),
            Self::With(rules, steps) => rules.iter().map(|rule| &rule.steps[..]).chain([&steps[..]]).collect(),
            Self::Finally(steps, last) => vec![last, steps],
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
            | Self::Apply(..)
            | Self::Remove(_)
            | Self::Action { .. }
            | Self::Spawn { .. }
            | Self::WaitBetween(..) => Vec::new(),
        }
    }
}
