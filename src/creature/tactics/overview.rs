//! What a creature makes of a fight as a whole, for its tactics to go by.

use super::parameters::FOOTWORK;
use super::{flanking, focus_fire};
use crate::base::plane::at_least;
use crate::bestiary::Tactic;
use crate::creature::perception::{ContactRecord, Situation};
use crate::creature::world::{BodyState, LOOK_EVERY};
use glam::Vec2;
use std::ops::ControlFlow;

/// A summary of a fight, as of the creature's last appraisal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overview {
    /// The greatest threat among the creature's enemies.
    pub worst_threat: f32,
    /// The least effort that it takes to kill one of the enemies within a step.
    pub least_effort: f32,
    /// The friends who fought beside the creature at its last look.
    pub pack: Option<Pack>,
    /// From -1 to 1: how hard the creature leans to the left of the line to its target, to come at it from its own side.
    pub flank: f32,
}

/// The friends who fight beside a creature.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pack {
    /// Their mean share of full health.
    pub health: f32,
    /// The middle of those who are of the creature's species, or the creature's own position if there are none.
    pub centre: Vec2,
}

impl Overview {
    pub const PEACE: Self = Self { worst_threat: 0.0, least_effort: f32::MAX, pack: None, flank: 0.0 };

    pub fn update(&mut self, me: &Situation, enemies: &[ContactRecord]) {
        if enemies.is_empty() {
            *self = Self::PEACE;
            return;
        }
        self.worst_threat = enemies.iter().fold(0.0, |worst, enemy| at_least(enemy.appraisal.threat, worst));
        self.least_effort = focus_fire::least_effort(me, enemies);
        if me.is_looking {
            let minds_its_pack: bool = me.species.uses(Tactic::Retreat) || me.species.uses(Tactic::Spread);
            self.pack = if minds_its_pack { find_pack(me) } else { None };
            self.flank = flanking::lean(me, enemies);
        }
    }
}

fn find_pack(me: &Situation) -> Option<Pack> {
    const MAX_MEMBERS: f32 = 16.0;
    let mut count: f32 = 0.0;
    let mut total_health: f32 = 0.0;
    let mut kin: f32 = 0.0;
    let mut kin_positions: Vec2 = Vec2::ZERO;
    _ = me.world.indexes.teams[me.body.team.row()].members.near(me.at.xy, FOOTWORK.pack_radius, |at, row| {
        let friend: &BodyState = &me.world.rows[*row as usize];
        if friend.public.target.is_none() || friend.id == me.id() || !friend.at.is_on_floor_of(me.at) {
            return ControlFlow::Continue(());
        }
        let health: f32 = friend.health / me.world.species(friend).def.health;
        count += 1.0;
        total_health += health;
        if friend.species == me.body.species {
            kin += 1.0;
            // The friend is counted where it will be halfway to the next look.
            kin_positions += at + friend.velocity * (LOOK_EVERY / 2.0);
        }
        if count < MAX_MEMBERS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    (count > 0.0)
        .then(|| Pack { health: total_health / count, centre: if kin > 0.0 { kin_positions / kin } else { me.at.xy } })
}
