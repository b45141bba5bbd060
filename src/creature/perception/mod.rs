//! What a creature knows: its contacts, and the ground and the bodies around it.
//!
//! Knowledge is renewed at three rates, so that what is dear is worked out seldom:
//!
//! | When | What | Where |
//! |---|---|---|
//! | on every tick | where each contact is, how far off, and whether in range | `tracking` |
//! | on a look, and on events such as a hit | each contact's threat, and what could be done to it | `appraisal` |
//! | on a look, five times a second | who is in sight, new contacts, and the room around | `senses` |

mod abilities;
mod alerts;
mod appraisal;
mod clearance;
mod contact;
mod guns;
mod line_of_sight;
mod marksman;
mod memory;
mod neighbours;
mod parameters;
mod reach;
mod senses;
mod situation;
mod stakeout;
mod suspicion;
mod threat;
mod tick_context;
mod tracking;
mod updating;

pub use abilities::AbilityPlan;
pub(crate) use abilities::{Unusable, unless};
pub(crate) use appraisal::{Appraisal, Appraiser, Opening};
pub(crate) use clearance::Clearance;
pub use contact::Contact;
pub(crate) use memory::{ContactKind, ContactRecord, MAX_CONTACTS, MAX_OTHERS, Memory, Perception};
pub(crate) use neighbours::{Neighbour, Neighbours};
pub(crate) use situation::LastTick;
pub use situation::Situation;
pub(crate) use stakeout::Stakeout;
pub(crate) use suspicion::Suspicion;
pub(crate) use threat::HARMLESS;
pub(crate) use tick_context::TickContext;
