//! `Surround`: work round a target in melee, to leave room for other attackers. Against a lone shooter, see `flanking`.

use super::parameters::FOOTWORK;
use crate::bestiary::Tactic;
use crate::creature::perception::Situation;

/// The room that a biter leaves to its teammates, and the cost of a cell less.
#[inline]
pub(super) fn spacing(me: &Situation) -> Option<(f32, f32)> {
    me.species.uses(Tactic::Surround).then_some((FOOTWORK.biter_room, FOOTWORK.biter_crowding_cost))
}
