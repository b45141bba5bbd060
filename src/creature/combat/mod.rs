//! What to use on whom, and when: target and ability selection, aiming and overkill prevention.

mod ability_selection;
mod aiming;
mod overkill;
mod target_selection;

pub(crate) use ability_selection::{best_use, select_ability};
pub(crate) use aiming::{Aiming, Attempt};
pub(crate) use overkill::EffectsThisTick;
pub(crate) use target_selection::select_target;
