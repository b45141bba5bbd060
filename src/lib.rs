//! Goal-driven creature AI for RTS squads.

mod arena;
mod base;
mod bestiary;
mod creature;
mod files;
mod terrain;

pub use arena::{Effect, Expectation, Scenario};
pub use base::{Error, Id, Team};
pub use bestiary::{
    Aim, Bestiary, Condition, Formation, Order, Origin, Species, Stance, Tactic, Tuning, Variation, Weapon,
};
pub use creature::Relation;
pub use files::{Diagnostic, Diagnostics, Loader, Watched, load_bestiary, load_map, load_scenario};
pub use terrain::{Cell, Grid, Line, Passage, Route, Terrain};
