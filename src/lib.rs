//! Goal-driven creature AI for RTS squads.

mod ai;
mod arena;
mod base;
mod bestiary;
mod creature;
mod files;
mod squad;
mod terrain;

pub use ai::{Ai, Event, Settings, TeamView};
pub use arena::{
    Arena, ArenaEvent, Bolt, Command, Controls, Effect, Expectation, Fighter, Gun, Lookout, Miss, Pickup, Replay,
    Scenario, Trouble,
};
pub use base::{Error, Id, Team};
pub use bestiary::{
    Aim, Bestiary, Condition, Formation, Order, Origin, Species, Stance, Tactic, Tuning, Variation, Weapon,
};
pub use creature::{
    Act, Body, Contact, Explanation, Failure, Goal, GoalKind, Hazard, Intent, Interest, ItemKind, KnownEnemy, Ratings,
    Reason, Relation, RunningStep, Score, ScoredGoal, Situation, Source, Switch,
};
pub use files::{Diagnostic, Diagnostics, Loader, Watched, load_bestiary, load_map, load_scenario};
pub use squad::OrderId;
pub use terrain::{Cell, Grid, Line, Passage, Route, Terrain};

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/saves.md")]
struct SavesPage;
