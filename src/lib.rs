//! Goal-driven creature AI for RTS squads.
//!
//! Each creature keeps a few short-term goals, scores them again on every tick, and pursues the best by a guided random
//! walk. Orders and behaviour scripts give creatures goals to pursue. Your game owns the bodies: it reports where they
//! are, and moves them as the creatures intend.
//!
//! | To | Start at |
//! |---|---|
//! | add AI to your own game's creatures | [`Ai`], [`Order`] and [`Intent`] |
//! | define species and behaviours | [`Bestiary`], [`load_bestiary`] and [`Loader`] |
//! | use your own navmesh | [`Terrain`], or else [`Grid`] |
//! | have floors above floors | [`Location`], [`Link`], and `NavMesh` |
//! | give a species more than a weapon | [`Ability`] and [`Intent::ability`] |
//! | have attacks carried out as the arena does | [`Rules`] and [`Status`] |
//! | build a fog of war | [`TeamKnowledge`] |
//! | add a goal | [`GoalKind`] and [`Settings`] |
//! | ask why a creature did that | [`Ai::explain`] |
//! | draw goal icons and overlays in your own game | [`TeamView`] and [`Shape`] |
//! | open what happened in your own game in the debugger | `Recorder` |
//! | run a match with no game of your own | [`Arena`], [`Scenario`] and [`Replay`] |
//!
//! Positions are `[x, y]` on the ground plane, in cells, and times are in seconds. A cell is the unit of distance: one
//! square of a grid, or one metre on a 3D level. Wherever a function takes a position, it also takes a [`Location`]
//! with a height, and a place that the library returns is a [`Location`].
//!
//! | Feature | Adds |
//! |---|---|
//! | `threads` | spreads a tick over rayon's current pool, with the same result |
//! | `tiled` | maps made with Tiled |
//! | `navmesh` | `NavMesh`, and levels from OBJ and glTF files |
//! | `recording` | `Recorder` and `Recording` |
//! | `cli` | `threads`, `tiled`, `navmesh`, `recording`, and the `critters` binary without a window |
//! | `inspector` | `Inspector`, the debugger as an egui panel |
//! | `viewer`, the default | all other features, and the window; a game will want `default-features = false` |

#![deny(clippy::disallowed_methods, clippy::iter_over_hash_type)]

mod ai;
mod arena;
mod base;
mod bestiary;
mod creature;
mod debug;
mod expect;
mod files;
#[cfg(feature = "recording")]
pub mod recording;
mod rules;
mod save;
mod script;
mod squad;
mod terrain;

pub use ai::{
    AbilityState, AbilityUse, Ai, BodyInfo, Event, Intent, PendingAction, Settings, Sighting, StatusState,
    TeamKnowledge,
};
pub use arena::{Arena, ArenaEvent, Command, Controls, Expectation, Fighter, Gun, Pickup, Scenario};
pub use base::{Choices, Error, Failure, Id, Location, Origin, Team};
pub use bestiary::{
    Ability, AbilityEffect, Aim, AreaShape, Bestiary, Character, Effect, Jump, Side, Species, Status, Tactic, Tuning,
    Variation, Weapon,
};
pub use creature::{
    AbilityPlan, Act, Body, Conduct, Contact, Difficulty, Goal, GoalKind, Hazard, Interest, ItemKind, Ratings, Reason,
    Region, Relation, Score, Situation, Source,
};
#[cfg(feature = "inspector")]
pub use debug::Inspector;
pub use debug::{
    BreakpointHit, Breakpoints, Explanation, Footprints, Form, GoalIcon, KnownEnemy, LoggedSwitch, Overlays,
    ScoredAbility, ScoredGoal, Shape, Stroke, Switch, SwitchLog, TeamView,
};
pub use expect::{Lookout, Miss, Trouble};
pub use files::{
    Diagnostic, Diagnostics, LevelOptions, Loader, UpAxis, Watched, load_bestiary, load_map, load_scenario,
};
#[cfg(feature = "recording")]
pub use recording::{Recorder, Recording};
pub use rules::{
    Blow, Bolt, BoltPath, EffectArea, ForcedStep, Outcome, Referee, Rules, Shove, Strike, Telegraph, Toward,
};
pub use save::{Replay, replace_file};
pub use script::{Condition, Formation, Order, Progress, RunningStep, Stance, Term};
pub use squad::{OrderId, StepReport};
pub use terrain::{
    Agent, Cell, Danger, Fixtures, Grid, Line, Link, Obstacle, Passage, Route, RouteHints, Terrain, Zone,
};
#[cfg(feature = "navmesh")]
pub use {files::load_level, terrain::Level, terrain::NavMesh};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/combat.md")]
struct CombatPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/extending.md")]
struct ExtendingPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/debugging.md")]
struct DebuggingPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/abilities.md")]
struct AbilitiesPage;

#[cfg(all(doctest, feature = "navmesh"))]
#[doc = include_str!("../docs/levels.md")]
struct LevelsPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/ground.md")]
struct GroundPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/mobility.md")]
struct MobilityPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/rules.md")]
struct RulesPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/saves.md")]
struct SavesPage;

#[cfg(all(doctest, feature = "recording"))]
#[doc = include_str!("../docs/recordings.md")]
struct RecordingsPage;
