//! Scripts, and the plain values that all records use.

use super::digest::is_hashing;
use crate::base;
use crate::save::convert::{Flaw, Restore, Store, ensure, records};
use crate::script;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

pub type Name = std::sync::Arc<str>;
pub type Point = [f32; 2];
/// A point, and its height if it has one.
pub type Place = (Point, Option<f32>);
pub type Team = u8;
/// As `Id::to_bits` gives it.
pub type Id = u64;
/// A hash of an ability's name.
pub type AbilityKey = std::num::NonZeroU32;
pub type Step = Located<Op>;
pub type Value = Located<Datum>;

/// The most ticks that a save has run. This leaves room to go on, at 30 a second, for over a hundred days.
pub const MAX_TICKS: u32 = 4_000_000_000;
/// The most that a save has counted of anything else, such as orders.
pub const MAX_COUNT: u64 = 1 << 62;

#[derive(Serialize, Deserialize)]
pub struct Located<T> {
    pub it: T,
    #[serde(skip_serializing_if = "is_hashing")]
    pub origin: Option<Origin>,
}

/// A PCG32 generator.
#[derive(Serialize, Deserialize)]
pub struct Random {
    pub state: u64,
    pub increment: u64,
}

records! {
    struct Origin for base::Origin { file: Name, line: u32, column: u32, length: u32 }

    enum Stance for script::Stance { Aggressive, Defensive, HoldGround, HoldFire, Passive }

    enum Formation for script::Formation { Pack, Line, Column, Wedge, Ring, Block, Flock }

    enum Type for script::Type { Number, Flag, Place, Places, Squad, Item, Signal, Fact, Action, Tag, Text }

    enum Landmark for script::Landmark { Here, Start, Enemy, Noise, Glimpse }

    enum Datum for script::Datum {
        Number(number: f32),
        Flag(flag: bool),
        Point(point: Place),
        Landmark(landmark: Landmark),
        Name(name: Name),
        Id(id: Id),
        Param(name: Name),
        List(values: Vec<Value>),
        ThereAndBack(value: Box<Value>),
        Whereabouts(who: Who, name: Box<Value>),
        Query(query: Box<Query>),
    }

    enum Who for script::Who { Squad, Killer, Sender }

    struct Query for script::Query { around: Value, radius: Value, criteria: Vec<Criterion> }

    struct Criterion for script::Criterion {
        quality: Quality,
        place: Value,
        distance: Option<Value>,
        front: Option<Value>,
        is_preference: bool,
    }

    enum Quality for script::Quality {
        Within, Beyond, HigherThan, Beside, Behind, Near, FarFrom, Random, InView, LineOfFire, OutOfView, CoverFrom,
    }

    struct EnemyFilter for script::EnemyFilter {
        in_sight: bool,
        within: Option<Value>,
        tag: Option<Value>,
        alone: Option<Value>,
    }

    enum Target for script::Target {
        Enemy,
        Squad(squad: Value),
        Item(item: Value),
        Place(place: Value),
        EnemyAmong(filter: Box<EnemyFilter>),
    }

    struct Part for script::Part { size: PartSize, tag: Option<Value>, pick: Pick, steps: Vec<Step> }

    enum PartSize for script::PartSize { Rest, Count(count: Value), Share(share: Value) }

    enum Pick for script::Pick { Healthiest, Weakest, Nearest(place: Value), Farthest(place: Value), InTurn }

    enum Distance for script::Distance {
        Any,
        Within(far: Value),
        Beyond(near: Value),
        About(distance: Value, tolerance: Value),
    }

    struct GoalStep for script::GoalStep {
        kind: Located<Name>,
        target: Target,
        distance: Distance,
        priority: Value,
        lasting: bool,
        ability: Option<Located<Name>>,
    }

    struct Travel for script::Travel {
        to: Value,
        fighting: bool,
        formation: Formation,
        end: Option<Value>,
        together: Value,
        within: Value,
    }

    enum Op for script::Op {
        Travel(travel: Box<Travel>),
        Goal(goal: Box<GoalStep>),
        Wander { around: Value, radius: Value, every: Value },
        Scatter(distance: Value),
        Hide { near: Value, from: Value },
        Stop,
        Drop,
        Stance(stance: Stance),
        Leash { around: Option<Value>, radius: Value },
        Speed(share: Value),
        Signal(name: Value),
        WaitUntil(test: Test),
        Until(test: Test, steps: Vec<Step>),
        While(test: Test, steps: Vec<Step>),
        Repeat(count: Value, steps: Vec<Step>),
        If(test: Test, then: Vec<Step>, otherwise: Vec<Step>),
        Choose(choices: Vec<(Value, Vec<Step>)>),
        ForEach(name: Name, places: Value, steps: Vec<Step>),
        Run(name: Located<Name>, arguments: Vec<(Located<Name>, Value)>),
        With(rules: Vec<(Test, Vec<Step>)>, steps: Vec<Step>),
        Only(count: Value, steps: Vec<Step>),
        Each(steps: Vec<Step>),
        Split(parts: Vec<Part>),
        Set(fact: Value, to: Value),
        Add(fact: Value, more: Value),
        Say(text: Value),
        Action { name: Value, place: Option<Value>, priority: Value },
        Spawn { squad: Value, count: Value, at: Option<Value> },
        WaitBetween(least: Value, most: Value),
    }

    enum Test for script::Test {
        All(tests: Vec<Test>),
        Any(tests: Vec<Test>),
        Not(test: Box<Test>),
        Is(flag: Value),
        HealthBelow(share: Value),
        AtMost(count: Value),
        Lost(share: Value),
        EnemyWithin(distance: Value),
        EnemyIn { around: Value, radius: Value },
        ItemWithin { item: Value, radius: Value },
        At { around: Value, radius: Value },
        Hit,
        Heard,
        Carrying,
        Failed,
        After(seconds: Value),
        Clock(seconds: Value),
        Calm(seconds: Value),
        Signalled(name: Value),
        Above(fact: Value, bar: Value),
        Below(fact: Value, bar: Value),
        Of(squad: Value, test: Box<Test>),
        Knows(filter: Box<EnemyFilter>),
        Watched(angle: Value),
        Chance(share: Value),
        Suspects(level: Value),
    }

    struct Order for script::Order { steps: Vec<Step> }

    struct Param for script::Param { name: Name, of: Type, default: Option<Value> }

    struct Behaviour for script::Behaviour { params: Vec<Param>, steps: Vec<Step> }
}

impl<L: Store<R>, R> Store<Located<R>> for base::Located<L> {
    fn store(&self) -> Located<R> {
        Located { it: self.it.store(), origin: self.origin.store() }
    }
}

impl<R: Restore<L>, L> Restore<base::Located<L>> for Located<R> {
    fn restore(&self) -> Result<base::Located<L>, Flaw> {
        Ok(base::Located { it: self.it.restore()?, origin: self.origin.restore()? })
    }
}

impl Store<Test> for script::Condition {
    fn store(&self) -> Test {
        self.0.store()
    }
}

impl Restore<script::Condition> for Test {
    fn restore(&self) -> Result<script::Condition, Flaw> {
        self.restore().map(script::Condition)
    }
}

/// rand_pcg shows its two numbers only to serde.
fn transcode<T: for<'a> Deserialize<'a>>(from: &impl Serialize) -> T {
    postcard::to_slice(from, &mut [0; 20]).and_then(|bytes| postcard::from_bytes(bytes)).expect("two numbers fit")
}

impl Store<Random> for Pcg32 {
    fn store(&self) -> Random {
        transcode(self)
    }
}

impl Restore<Pcg32> for Random {
    fn restore(&self) -> Result<Pcg32, Flaw> {
        // An even one can give the same number for ever.
        ensure(self.increment % 2 == 1, "increment", "it must be odd").map(|()| transcode(self))
    }
}

/// Where a body or an item is, which has narrower limits than a place that is only thought of.
pub fn placed((point, height): Place) -> Result<base::Location, Flaw> {
    Ok(base::Location::checked("at", base::Location::of(point.into(), height))?)
}
