//! What a creature makes of the friends who fight beside it.

use super::memory::{Memory, Pack};
use super::situation::Situation;
use crate::base::plane::{at_least, at_most, between};
use crate::bestiary::Tactic;
use crate::creature::world::LOOK_EVERY;
use arrayvec::ArrayVec;
use glam::Vec2;
use std::ops::ControlFlow;

pub(super) fn pack(me: &Situation) -> Option<Pack> {
    const BESIDE: f32 = 4.5;
    const MAX_HELPERS: f32 = 16.0;
    let (mut count, mut health, mut best, mut kin, mut centre) = (0.0, 0.0, 0.0_f32, 0.0, Vec2::ZERO);
    _ = me.world.proximity.teams[me.body.team.row()].members.near(me.at.xy, BESIDE, |_, slot| {
        let friend = &me.world.rows[*slot as usize];
        if friend.id != me.id() && friend.public.target.is_some() && friend.at.is_near(me.at, f32::MAX) {
            let share = friend.health / me.world.species(friend).def.health;
            (count, health, best) = (count + 1.0, health + share, at_least(share, best));
            if friend.species == me.body.species {
                // Where it will be halfway to the next look.
                (kin, centre) = (kin + 1.0, centre + friend.at.xy + friend.velocity * LOOK_EVERY / 2.0);
            }
        }
        if count < MAX_HELPERS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    (count > 0.0).then(|| Pack {
        health: (health / count + best) / 2.0,
        centre: if kin > 0.0 { centre / kin } else { me.at.xy },
    })
}

/// A pack closes on a lone shooter from several sides. Each member takes the bearing that its place among the others
/// gives it. Returns how hard to lean to the left of the line to the shooter, from -1 to 1.
pub(super) fn flank(me: &Situation, enemies: &[Memory]) -> f32 {
    /// In radians: between neighbours, over the whole pack, and the error at which it leans fully.
    const APART: f32 = 0.9;
    const MAX_ARC: f32 = 3.4;
    const FULL_LEAN: f32 = 0.35;
    /// It counts those who are up to this much further off than itself.
    const STRAGGLING: f32 = 5.0;
    const MAX_FRIENDS: usize = 24;

    let is_armed = |enemy: &&Memory| me.world.get(enemy.id).is_some_and(|body| me.world.species(body).power > 0.0);
    let mut armed = enemies.iter().filter(is_armed);
    let (Some(shooter), None, Some(arms)) = (armed.next(), armed.next(), me.species.main_weapon()) else { return 0.0 };
    let shoots = me.world.species(&me.world.rows[shooter.id.row()]).shoots();
    let is_willing = me.species.uses(if arms.is_melee() { Tactic::Surround } else { Tactic::Spread });
    if !(shoots && is_willing && me.top.target == Some(shooter.id) && me.top_conduct().fights) {
        return 0.0;
    }
    let (own, distance) = (me.at.xy - shooter.at.xy).normalize_and_length();
    let mut angles = ArrayVec::<f32, MAX_FRIENDS>::new();
    _ = me.world.proximity.teams[me.body.team.row()].members.near(shooter.at.xy, distance + STRAGGLING, |at, slot| {
        let (friend, bearing) = (&me.world.rows[*slot as usize], at - shooter.at.xy);
        if friend.id != me.id() && friend.public.target == Some(shooter.id) {
            angles.push(libm::atan2f(own.perp_dot(bearing), own.dot(bearing)));
        }
        if angles.is_full() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if angles.is_empty() {
        return 0.0;
    }
    let (others, before) = (angles.len() as f32, angles.iter().filter(|angle| **angle < 0.0).count() as f32);
    let middle = angles.iter().sum::<f32>() / (others + 1.0);
    let wanted = middle + (before / others - 0.5) * at_most(APART * others, MAX_ARC);
    // What turns its bearing one way is a step to the other side, as it faces the shooter.
    between(-wanted / FULL_LEAN, -1.0, 1.0)
}
