//! The state of an `Ai`.

use super::bestiary::Bestiary;
use super::scenario::Relation;
use super::script::{Id, Name, Point, Stance, Step, Team};
use crate::save::convert::Done;
use crate::save::table::Table;
use serde::Deserialize;

/// A goal kind is stored as its position among these, followed by the bestiary's others in alphabetical order.
pub const BUILT_IN_KINDS: [&str; 5] = ["move", "attack", "avoid", "get_item", "face"];
/// No goal at all.
pub const IDLE: u8 = u8::MAX;

#[derive(Deserialize)]
pub struct State {
    pub seed: u64,
    pub bestiary: Bestiary,
    pub scene: Scene,
    pub minds: Vec<(Mind, Intent)>,
    pub orders: Orders,
    pub vacant: Vec<Id>,
    pub router: Router,
    pub events: Vec<Event>,
    pub registered: Vec<Name>,
}

#[derive(Deserialize)]
pub struct Router {
    pub budget: u32,
}

#[derive(Deserialize)]
pub struct Scene {
    pub clock: Clock,
    pub rows: Vec<Presence>,
    pub items: Table<Id, Item>,
    pub relations: Table<(Team, Team), Relation>,
    pub hazards: Vec<Hazard>,
    pub noises: Vec<Noise>,
}

#[derive(Deserialize)]
pub struct Clock {
    pub now: u32,
    pub rate: f32,
}

#[derive(Deserialize)]
pub struct Presence {
    pub id: Id,
    pub at: Point,
    pub health: f32,
    pub incoming: f32,
    pub incoming_until: u32,
    pub breed: u16,
    pub team: Team,
    pub role: Role,
    pub ready_at: u32,
    pub velocity: Point,
    pub still_until: u32,
    pub loud_until: u32,
    pub hurt_until: u32,
    pub hurt_by: Option<Id>,
    pub haste: f32,
    pub boosted: bool,
    pub carrying: bool,
}

#[derive(Deserialize)]
pub enum Role {
    Gone,
    Creature,
    Actor,
    Item,
}

#[derive(Deserialize)]
pub struct Item {
    pub name: Name,
    pub kind: ItemKind,
    pub claims: Vec<(Team, Id)>,
}

#[derive(Deserialize)]
pub struct Random {
    pub state: u64,
    pub increment: u64,
}

#[derive(Deserialize)]
pub struct Mind {
    pub id: Id,
    pub rng: Random,
    pub quirks: Quirks,
    pub phase: u16,
    pub fresh: bool,
    pub facing: Point,
    pub disturbed: u32,
    pub top: Top,
    pub brief: Brief,
    pub senses: Senses,
}

#[derive(Deserialize)]
pub struct Top {
    pub key: Key,
    pub since: u32,
    pub before: u8,
    pub reason: Option<Reason>,
}

#[derive(Deserialize)]
pub struct Key {
    pub kind: u8,
    pub target: Option<Id>,
    pub source: Source,
}

#[derive(Deserialize)]
pub struct Brief {
    pub stance: Stance,
    pub manner: Overrides,
    pub task: Option<Task>,
    pub failure: Option<Failure>,
    pub post: Point,
    pub watch: Option<Point>,
    pub drop: bool,
}

#[derive(Deserialize)]
pub struct Task {
    pub kind: u8,
    pub subject: Subject,
    pub point: Point,
    pub band: Option<(f32, f32)>,
    pub priority: f32,
    pub lasting: bool,
    pub pace: f32,
    pub source: Source,
    pub convoy: u32,
}

#[derive(Deserialize)]
pub struct Senses {
    pub enemies: Vec<Memory>,
    pub others: Vec<Memory>,
    pub heard: Option<(Point, u32)>,
}

#[derive(Deserialize)]
pub struct Intent {
    pub steered: bool,
    pub velocity: Point,
    pub facing: Point,
    pub fire: Option<Id>,
    pub kind: u8,
    pub target: Option<Id>,
    pub acts: bool,
    pub drops: bool,
}

#[derive(Deserialize)]
pub struct Orders {
    pub names: Names,
    pub news: Vec<News>,
    pub records: Table<u64, Record>,
    pub parties: Table<u64, Party>,
    pub party_of: Vec<Option<u64>>,
    pub queues: Table<Id, Vec<u64>>,
    pub orders_given: u64,
}

#[derive(Deserialize)]
pub struct Names {
    pub places: Table<Name, Vec<Point>>,
    pub numbers: Table<Name, u32>,
    pub members: Vec<Vec<Id>>,
    pub signals: Table<Name, u64>,
    pub raised: u64,
}

#[derive(Deserialize)]
pub struct Record {
    pub script: Vec<Step>,
    pub outcome: Option<Result<Done, Failure>>,
    pub signals_before: u64,
}

#[derive(Deserialize)]
pub struct Party {
    pub order: u64,
    pub members: Vec<Id>,
    pub revised: bool,
    pub muster: u32,
    pub start: Point,
    pub began: u32,
    pub frames: Vec<Frame>,
    pub dealer: Option<u32>,
    pub scope: Scope,
    pub failed: bool,
    pub failure: Option<Failure>,
    pub signals_before: u64,
    pub signals_taken: Vec<(Name, u64)>,
    pub rng: Random,
}

#[derive(Deserialize)]
pub struct Scope {
    pub manner: Overrides,
    pub cast: Option<Vec<Id>>,
}

#[derive(Deserialize)]
pub struct Frame {
    pub index: u32,
    pub step: u32,
    pub elapsed: u32,
    pub count: u32,
    pub point: Option<Point>,
    pub target: Option<Id>,
    pub rule: Option<(u32, u32)>,
    pub outer: Option<Scope>,
    pub posts: Vec<(Id, Point)>,
}

#[derive(Deserialize)]
pub enum Failure {
    Unreachable,
    Stuck,
    Lost,
    NoTarget,
    Unable,
    Died,
}

#[derive(Deserialize)]
pub enum Source {
    Order,
    Script,
    Reaction,
}

#[derive(Deserialize)]
pub enum Reason {
    Ordered,
    Noticed,
    Outscored,
    Ended,
}

#[derive(Deserialize)]
pub enum ItemKind {
    Heal,
    Boost,
    Carry,
}

#[derive(Deserialize)]
pub enum Subject {
    Place,
    Thing(Id),
    Squad(u32),
}

#[derive(Deserialize)]
pub enum Sort {
    Enemy,
    Friend,
    Item,
}

#[derive(Deserialize)]
pub struct Quirks {
    pub speed: f32,
    pub wander: f32,
    pub boldness: f32,
}

#[derive(Deserialize)]
pub struct Memory {
    pub id: Id,
    pub at: Point,
    pub seen: u32,
    pub revealed_until: u32,
    pub sort: Sort,
    pub visible: bool,
    pub missing: bool,
    pub shunned: bool,
}

#[derive(Deserialize)]
pub struct Hazard {
    pub position: Point,
    pub velocity: Point,
    pub radius: f32,
    pub age: f32,
    pub left: f32,
    pub team: Option<Team>,
}

#[derive(Deserialize)]
pub struct Noise {
    pub at: Point,
    pub loudness: f32,
    pub until: u32,
}

#[derive(Deserialize)]
pub enum Event {
    GoalChanged { id: Id, from: Name, to: Name, target: Option<Id>, reason: Reason },
    Stuck { id: Id },
    OrderDone { order: u64 },
    OrderFailed { order: u64, reason: Failure },
    OrderCancelled { order: u64 },
    Signal { name: Name },
}

#[derive(Deserialize)]
pub struct Leash {
    pub around: Option<Vec<Point>>,
    pub radius: f32,
}

#[derive(Deserialize)]
pub struct Overrides {
    pub stance: Option<Stance>,
    pub leash: Option<Leash>,
    pub speed: Option<f32>,
}

#[derive(Deserialize)]
pub enum News {
    Ended(u64, Option<Result<Done, Failure>>),
    Signal(Name),
}
