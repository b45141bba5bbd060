//! The built-in goal kinds. They use only the public API, so any of them can be copied into a game and changed there.
//!
//! To add one, copy `face.rs`, name it here and in `as_a_game.rs`, and give it a line in `decision/registry.rs`.

mod attack;
mod avoid;
mod face;
mod get_item;
mod moving;
mod orbit;
mod parameters;
mod use_ability;

pub(super) use attack::Attack;
pub(super) use avoid::Avoid;
pub(super) use face::Face;
pub(super) use get_item::GetItem;
pub(super) use moving::Move;
pub(super) use orbit::Orbit;
pub(super) use use_ability::UseAbility;
