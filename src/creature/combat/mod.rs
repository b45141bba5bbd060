//! Whom to shoot, and when: target selection, aiming and overkill prevention.

mod aiming;
mod overkill;
mod target_selection;

pub(crate) use aiming::Aiming;
pub(crate) use overkill::Pledges;
pub(crate) use target_selection::select_target;
