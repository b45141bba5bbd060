//! Tactics: the habits in a fight that a species can have or lack. Each has a file of its own, and does nothing unless
//! the species lists it.
//!
//! A goal uses them through the methods in `advice`, so a game's own goal can have them too.

mod advice;
mod areas;
mod cover;
mod dodge;
mod flanking;
mod focus_fire;
mod judgement;
mod kite;
mod overview;
mod parameters;
mod retreat;
mod spread;
mod statuses;
mod surround;

pub(crate) use advice::{has_footwork, rate_spacing};
pub(crate) use dodge::NearbyHazards;
pub(crate) use focus_fire::{contest_for, is_dealt_with, step_for_a_target};
pub(crate) use judgement::{Chase, would_set_off};
pub(crate) use overview::{Overview, Pack};
pub(crate) use statuses::{is_in_vain, waits_out};
