#![doc = include_str!("../README.md")]
#![allow(clippy::type_complexity, reason = "queries")]

mod bestiary;
mod body;
mod debug;
mod events;
mod ground;
mod intent;
mod level;
mod minds;
mod orders;
mod plugin;

pub use critters;

/// Everything that a game usually names.
pub mod prelude {
    pub use crate::bestiary::{ActiveBestiary, BestiaryAsset};
    pub use crate::body::{Actor, BodyState, Item, Mind, Species, Squad, Team};
    pub use crate::debug::{CrittersDebug, CrittersDebugPlugin, CrittersGizmos};
    pub use crate::events::*;
    pub use crate::ground::{Ground, Links, location};
    pub use crate::intent::{AbilityUse, Intent};
    pub use crate::level::LevelMesh;
    pub use crate::minds::Minds;
    pub use crate::orders::{GroupOrder, OrderEnded, Outcome};
    pub use crate::plugin::{CrittersPlugin, CrittersSystems};
    pub use critters::{Cell, Grid, ItemKind, Link, Order};
}
