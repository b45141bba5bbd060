//! Species and behaviours.

use super::script::{Behaviour, Name};
use crate::save::table::Table;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Bestiary {
    pub species: Table<Name, Species>,
    pub behaviours: Table<Name, Behaviour>,
    pub goal_kinds: Vec<Name>,
}

#[derive(Deserialize)]
pub struct Species {
    pub health: f32,
    pub speed: f32,
    pub radius: f32,
    pub acceleration: Option<f32>,
    pub turn_rate: f32,
    pub retarget_speed: f32,
    pub snap_range: f32,
    pub sight: f32,
    pub give_up: Option<f32>,
    pub field_of_view: f32,
    pub hearing: Option<f32>,
    pub memory: f32,
    pub alert_delay: f32,
    pub alert_range: f32,
    pub reaction_time: f32,
    pub wander: f32,
    pub boldness: f32,
    pub variation: Variation,
    pub margin: f32,
    pub hold: f32,
    pub tactics: Vec<Tactic>,
    pub weapon: Option<Weapon>,
    pub sidearm: Option<Weapon>,
    pub goals: Table<String, Tuning>,
    pub look: String,
}

#[derive(Deserialize)]
pub struct Variation {
    pub speed: f32,
    pub wander: f32,
    pub boldness: f32,
}

#[derive(Deserialize)]
pub enum Tactic {
    FocusFire,
    Kite,
    Dodge,
    Retreat,
    Spread,
    Surround,
}

#[derive(Deserialize)]
pub struct Weapon {
    pub damage: f32,
    pub cooldown: f32,
    pub range: f32,
    pub best_range: Option<(f32, f32)>,
    pub projectile_speed: Option<f32>,
    pub windup: f32,
    pub aim: Aim,
}

#[derive(Deserialize)]
pub enum Aim {
    Direct,
    Lead,
    LeadAverage,
}

#[derive(Deserialize)]
pub struct Tuning {
    pub weight: f32,
    pub curve: Vec<(f32, f32)>,
    pub settings: Table<String, f32>,
}
