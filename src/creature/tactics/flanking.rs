//! Flanking: a pack closes on a lone shooter from several sides. Shooters do so with `Spread`, and biters with `Surround`.
//!
//! Each member takes the bearing that its place among the others gives it, so nobody has to hand bearings out.

use super::parameters::FOOTWORK;
use crate::base::plane::{at_most, between};
use crate::bestiary::Tactic;
use crate::creature::perception::{ContactRecord, Memory, Situation};
use crate::creature::world::{BodyState, CompiledSpecies};
use arrayvec::ArrayVec;
use glam::Vec2;
use std::ops::ControlFlow;

const MAX_FRIENDS: usize = 24;

/// How hard the creature should lean to the left of the line to its target, from -1 to 1.
#[inline]
pub(super) fn lean(me: &Situation, enemies: &[ContactRecord]) -> f32 {
    let species_of = |enemy: &ContactRecord| me.world.species(&me.world.rows[enemy.memory.id.row()]);
    let mut armed = enemies.iter().filter(|enemy| species_of(enemy).power > 0.0);
    let (Some(shooter), None) = (armed.next(), armed.next()) else { return 0.0 };
    let own: &CompiledSpecies = me.species;
    let is_willing: bool = own.main.is_some() && own.uses(if own.bites() { Tactic::Surround } else { Tactic::Spread });
    let is_attacking: bool = me.top.target == Some(shooter.memory.id) && me.top_conduct().fights;
    if is_willing && is_attacking && species_of(shooter).shoots() {
        lean_among(&bearings_of_friends(me, &shooter.memory))
    } else {
        0.0
    }
}

/// The angles between the creature and the other attackers of a shooter, as the shooter sees them.
fn bearings_of_friends(me: &Situation, shooter: &Memory) -> ArrayVec<f32, MAX_FRIENDS> {
    let (own, distance) = (me.at.xy - shooter.at.xy).normalize_and_length();
    let mut angles = ArrayVec::new();
    let team = &me.world.indexes.teams[me.body.team.row()];
    _ = team.members.near(shooter.at.xy, distance + FOOTWORK.flank_stragglers, |at, row| {
        let friend: &BodyState = &me.world.rows[*row as usize];
        let bearing: Vec2 = at - shooter.at.xy;
        if friend.id != me.id() && friend.public.target == Some(shooter.id) {
            angles.push(libm::atan2f(own.perp_dot(bearing), own.dot(bearing)));
        }
        if angles.is_full() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    angles
}

/// The lean of a creature whose friends stand at these angles from it.
fn lean_among(angles: &[f32]) -> f32 {
    if angles.is_empty() {
        return 0.0;
    }
    let others: f32 = angles.len() as f32;
    let before: f32 = angles.iter().filter(|angle| **angle < 0.0).count() as f32;
    let middle: f32 = angles.iter().sum::<f32>() / (others + 1.0);
    let wanted: f32 = middle + (before / others - 0.5) * at_most(FOOTWORK.flank_apart * others, FOOTWORK.flank_arc);
    // What turns the creature's bearing one way is a step to the other side, as it faces the shooter.
    between(-wanted / FOOTWORK.flank_full_lean, -1.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wings_of_a_tight_pack_lean_outward_until_it_is_spread() {
        assert_eq!([lean_among(&[0.1, 0.2]), lean_among(&[-0.1, 0.1]), lean_among(&[-0.2, -0.1])], [1.0, 0.0, -1.0]);
        assert!(lean_among(&[0.9, 1.8]).abs() < 1e-5);
    }
}
