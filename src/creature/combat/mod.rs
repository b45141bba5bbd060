//! What to use on whom, and when: target and ability selection, aiming and overkill prevention.

mod ability_selection;
mod aiming;
mod line_of_fire;
mod marksmanship;
mod overkill;
mod restraint;
mod target_selection;

pub(crate) use ability_selection::{best_use, select_ability};
pub(crate) use aiming::{Aiming, Attempt};
pub(crate) use line_of_fire::LinesOfFire;
pub(crate) use marksmanship::{Shot, pitch_to};
pub(crate) use overkill::EffectsThisTick;
pub(crate) use restraint::{holds_back, wanted_turn};
pub(crate) use target_selection::select_target;
