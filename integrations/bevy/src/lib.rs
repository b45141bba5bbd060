#![doc = include_str!("../README.md")]
#![allow(clippy::type_complexity, reason = "queries")]

mod bestiary;
mod body;
mod combat;
mod debug;
mod events;
mod fixtures;
mod ground;
mod intent;
mod interpolation;
mod level;
mod minds;
mod movement;
mod orders;
mod plugin;
mod population;
mod restart;
mod saved;
mod scene;
mod snapshot;
mod space;
mod stored;
mod thinking;
mod watching;

pub use critters;

/// Everything that a game usually names.
pub mod prelude {
    pub use crate::bestiary::{ActiveBestiary, BestiaryAsset};
    pub use crate::body::{Actor, BodyState, Item, ItemKind, Mind, Species, Squad, Team};
    pub use crate::combat::*;
    pub use crate::debug::{CrittersDebug, CrittersDebugPlugin, CrittersGizmos};
    pub use crate::events::*;
    pub use crate::fixtures::{Door, Obstacle, Zone};
    pub use crate::ground::{Ground, Links};
    pub use crate::intent::{AbilityUse, Intent};
    pub use crate::interpolation::Interpolated;
    pub use crate::level::LevelMesh;
    pub use crate::minds::Minds;
    pub use crate::orders::{GroupOrder, OrderEnded, Outcome};
    pub use crate::plugin::{CrittersPlugin, CrittersSystems};
    pub use crate::restart::StartAfresh;
    pub use crate::snapshot::Snapshot;
    pub use crate::space::location;
    pub use crate::watching::{CrittersRecorder, FogOfWar};
    pub use critters::{Cell, Grid, Link, Order};
}
