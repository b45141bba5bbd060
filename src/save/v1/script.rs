//! Scripts.

use serde::Deserialize;
use std::num::NonZeroU64;

pub type Name = std::sync::Arc<str>;
pub type Point = [f32; 2];
pub type Team = u8;
pub type Step = Located<Op>;
pub type Value = Located<Datum>;

/// The generation above the slot, plus one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Id(pub NonZeroU64);

#[derive(Deserialize)]
pub struct Located<T> {
    pub it: T,
    pub origin: Option<Origin>,
}

#[derive(Deserialize)]
pub struct Origin {
    pub file: Name,
    pub line: u32,
    pub column: u32,
    pub length: u32,
}

#[derive(Deserialize)]
pub enum Stance {
    Aggressive,
    Defensive,
    HoldGround,
    HoldFire,
    Passive,
}

#[derive(Deserialize)]
pub enum Formation {
    Pack,
    Line,
    Column,
    Wedge,
    Ring,
}

#[derive(Deserialize)]
pub enum Type {
    Number,
    Flag,
    Place,
    Places,
    Squad,
    Item,
    Signal,
}

#[derive(Deserialize)]
pub enum Landmark {
    Here,
    Start,
    Enemy,
    Noise,
}

#[derive(Deserialize)]
pub enum Datum {
    Number(f32),
    Flag(bool),
    Point(Point),
    Landmark(Landmark),
    Name(Name),
    Id(Id),
    Param(Name),
    List(Vec<Value>),
    ThereAndBack(Box<Value>),
}

#[derive(Deserialize)]
pub enum Target {
    Enemy,
    Squad(Value),
    Item(Value),
    Place(Value),
}

#[derive(Deserialize)]
pub enum Distance {
    Any,
    Within(Value),
    Beyond(Value),
    About(Value, Value),
}

#[derive(Deserialize)]
pub struct GoalStep {
    pub kind: Located<Name>,
    pub target: Target,
    pub distance: Distance,
    pub priority: Value,
    pub lasting: bool,
}

#[derive(Deserialize)]
pub struct Travel {
    pub to: Value,
    pub fighting: bool,
    pub formation: Formation,
    pub end: Option<Value>,
    pub together: Value,
    pub within: Value,
}

#[derive(Deserialize)]
pub enum Op {
    Travel(Box<Travel>),
    #[serde(rename = "Errand")]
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
    Leash {
        around: Option<Value>,
        radius: Value,
    },
    Speed(Value),
    Signal(Value),
    WaitUntil(Test),
    Until(Test, Vec<Step>),
    While(Test, Vec<Step>),
    Repeat(Value, Vec<Step>),
    If(Test, Vec<Step>, Vec<Step>),
    Choose(Vec<(Value, Vec<Step>)>),
    ForEach(Name, Value, Vec<Step>),
    Run(Located<Name>, Vec<(Located<Name>, Value)>),
    With(Vec<(Test, Vec<Step>)>, Vec<Step>),
    Only(Value, Vec<Step>),
}

#[derive(Deserialize)]
pub enum Test {
    All(Vec<Test>),
    Any(Vec<Test>),
    Not(Box<Test>),
    Is(Value),
    HealthBelow(Value),
    AtMost(Value),
    Lost(Value),
    EnemyWithin(Value),
    EnemyIn { around: Value, radius: Value },
    ItemWithin { item: Value, radius: Value },
    At { around: Value, radius: Value },
    Hit,
    Heard,
    Carrying,
    Failed,
    After(Value),
    Clock(Value),
    Calm(Value),
    Signalled(Value),
}

#[derive(Deserialize)]
pub struct Order {
    pub steps: Vec<Step>,
}

#[derive(Deserialize)]
pub struct Param {
    pub name: Name,
    pub of: Type,
    pub default: Option<Value>,
}

#[derive(Deserialize)]
pub struct Behaviour {
    pub params: Vec<Param>,
    pub steps: Vec<Step>,
}
