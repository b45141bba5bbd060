//! Scenarios.

use super::bestiary::Bestiary;
use super::script::{Name, Order, Origin, Point, Stance, Team, Test};
use crate::save::table::Table;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Grid {
    pub cells: Cells,
}

#[derive(Deserialize)]
pub struct Cells {
    pub width: u32,
    pub height: u32,
    /// Row by row, as `.#~`.
    pub letters: String,
}

#[derive(Deserialize)]
pub enum Relation {
    Enemy,
    Neutral,
    Allied,
}

#[derive(Deserialize)]
pub struct SquadPlan {
    pub name: Name,
    pub team: Team,
    pub species: Name,
    pub at: Point,
    pub count: u32,
    pub spread: f32,
    pub health_share: f32,
    pub stance: Stance,
    pub script: Order,
}

#[derive(Deserialize)]
pub struct ItemPlan {
    pub name: Name,
    pub at: Point,
    pub effect: Effect,
    pub respawn: Option<f32>,
}

#[derive(Deserialize)]
pub enum Effect {
    Heal(f32),
    Boost { speed: f32, damage: f32, seconds: f32 },
    Carry,
}

#[derive(Deserialize)]
pub struct Door {
    pub name: Name,
    pub from: [u32; 2],
    pub to: [u32; 2],
    pub open: bool,
}

#[derive(Deserialize)]
pub struct Cue {
    pub time: f32,
    pub action: Action,
}

#[derive(Deserialize)]
pub enum Action {
    Order { squad: Name, order: Order, queue: bool },
    Door { name: Name, open: bool },
    Signal(Name),
    Noise { at: Point, loudness: f32 },
    Reinforce { squad: Name, count: u32 },
}

#[derive(Deserialize)]
pub struct Notes {
    pub title: String,
    pub about: String,
    pub commander: Option<Team>,
    pub gunner: Option<Name>,
    pub expectations: Vec<Expectation>,
    pub sources: Table<Name, Name>,
}

#[derive(Deserialize)]
pub struct Expectation {
    pub text: String,
    pub origin: Origin,
    pub rate: f32,
    pub after: f32,
    pub end: f32,
    pub lasting: bool,
    pub fact: Fact,
}

#[derive(Deserialize)]
pub enum Fact {
    Wins(Team),
    Lives { squad: Name, at_least: u32 },
    Dead(Name),
    Near { squad: Name, at: Point, within: f32 },
    Inside { squad: Name, route: Vec<Point>, within: f32 },
    Visited { squad: Name, route: Vec<Point>, within: f32 },
    HeldFire { squad: Name, until: Option<Test> },
    Pursues { squad: Name, goal: Name },
    PickedUp { squad: Name, count: u32 },
    Holds { squad: Name, condition: Test, wanted: bool },
    Steady(Option<Name>),
    Unstuck(Option<Name>),
}

#[derive(Deserialize)]
pub struct Plan {
    pub bestiary: Bestiary,
    pub grid: Grid,
    pub places: Table<Name, Vec<Point>>,
    pub teams: Vec<Name>,
    pub relations: Vec<(Team, Team, Relation)>,
    pub squads: Vec<SquadPlan>,
    pub items: Vec<ItemPlan>,
    pub doors: Vec<Door>,
    pub timeline: Vec<Cue>,
    pub notes: Notes,
}
