//! What a creature knows: its contacts and memories, and the bodies around it.

mod appraisal;
mod contact;
mod fire_distribution;
mod line_of_sight;
mod marksman;
mod memory;
mod neighbours;
mod openings;
mod pack;
mod senses;
mod situation;
mod suspicion;
mod threat;

pub(crate) use appraisal::{appraise, size_up};
pub use contact::Contact;
pub(crate) use memory::{ContactKind, MAX_CONTACTS, MAX_OTHERS, Memory, Pack, Perception};
pub(crate) use neighbours::{CRUSH, Precedence, is_behind_an_idler, is_friend, is_single_file};
pub(crate) use openings::{Unusable, unless};
pub(crate) use senses::{perceive, recall, tie_leash};
pub use situation::Situation;
pub(crate) use situation::Stock;
pub(crate) use suspicion::Suspicion;
