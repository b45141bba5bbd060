//! Matches and replays.

use super::minds::{Random, State};
use super::scenario::Plan;
use super::script::{Id, Name, Order, Point, Team};
use crate::save::table::Table;
use serde::Deserialize;

pub type Match = (State, World);
/// The start, each command with its tick, and a hash for each tick.
pub type Replay = (Match, Vec<(u32, Command)>, Vec<u32>);

#[derive(Deserialize)]
pub struct World {
    pub scenario: Box<Plan>,
    pub seed: u64,
    pub rng: Random,
    pub grid: Ground,
    pub doors: Vec<bool>,
    pub fighters: Vec<Option<Box<Fighter>>>,
    pub controls: Table<Id, Controls>,
    pub windups: Vec<Windup>,
    pub bolts: Vec<Bolt>,
    pub pickups: Vec<Pickup>,
    pub deliveries: Table<Team, u32>,
    pub scripts: Table<u64, Name>,
    pub cues: Table<u64, Name>,
}

#[derive(Deserialize)]
pub struct Ground {
    pub revision: u64,
}

#[derive(Deserialize)]
pub struct Fighter {
    pub id: Id,
    pub squad: u32,
    pub at: Point,
    pub velocity: Point,
    pub facing: Point,
    pub health: f32,
    pub ready_at: u32,
    pub still_until: u32,
    pub boost: Option<Boost>,
    pub load: u32,
    pub trail: Vec<Point>,
}

#[derive(Deserialize)]
pub struct Pickup {
    pub id: Option<Id>,
    pub due: Option<u32>,
}

#[derive(Deserialize)]
pub enum Gun {
    Weapon,
    Sidearm,
}

#[derive(Deserialize)]
pub struct Controls {
    pub walk: Point,
    pub facing: Point,
    pub trigger: Option<Gun>,
}

#[derive(Deserialize)]
pub struct Boost {
    pub speed: f32,
    pub damage: f32,
    pub until: u32,
}

#[derive(Deserialize)]
pub struct Windup {
    pub due: u32,
    pub by: Id,
    pub target: Id,
}

#[derive(Deserialize)]
pub struct Bolt {
    pub by: Id,
    pub team: Team,
    pub target: Option<Id>,
    pub at: Point,
    pub velocity: Point,
    pub damage: f32,
    pub age: u32,
    pub left: f32,
    pub struck: Option<Id>,
}

#[derive(Deserialize)]
pub enum Command {
    Order { creatures: Vec<Id>, order: Order, queue: bool },
    Control(Id, Option<Controls>),
    Door(Name, bool),
    Signal(Name),
    Noise(Point, f32),
    Reinforce(Name, u32),
    Reload(Box<Plan>),
}
