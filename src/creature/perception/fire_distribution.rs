//! Fire distribution: how guns that kill with one shot share out their targets.
//!
//! Overkill prevention keeps two guns off one target, but a gun could still be left with every target in its range
//! taken. So each gun prefers the targets that the fewest of its friends can reach.

use super::situation::Situation;
use crate::bestiary::Tactic;
use crate::creature::world::BodyState;
use std::ops::ControlFlow;

/// At most this many other guns are counted.
const MAX_GUNS: f32 = 16.0;
/// The contest for an enemy that every gun can reach.
const MAX_CONTEST: f32 = 8.0;

impl Situation<'_> {
    /// How much the creature should leave an enemy to others, from 1 upward. It is 1 unless its loaded gun kills that
    /// enemy with one shot, and then grows with the share of the loaded guns beside it that could do the same.
    #[inline]
    pub(crate) fn contest_for(&self, enemy: &BodyState) -> f32 {
        let is_loaded: bool = self.world.clock.now >= self.body.ready_at;
        let shares_out: bool = is_loaded && self.species.uses(Tactic::FocusFire) && self.species.shoots();
        if shares_out && self.species.kills_outright(self.world.species(enemy)) {
            self.contest_among_guns(enemy)
        } else {
            1.0
        }
    }

    fn contest_among_guns(&self, enemy: &BodyState) -> f32 {
        let reach: f32 = self.species.range + self.radius() + self.world.species(enemy).def.radius;
        if enemy.at.distance(self.at) > reach {
            return MAX_CONTEST;
        }
        let mut guns: f32 = 0.0;
        let mut in_range: f32 = 0.0;
        _ = self.world.proximity.teams[self.body.team.row()].members.near(self.at.xy, reach, |_, slot| {
            let friend: &BodyState = &self.world.rows[*slot as usize];
            let is_loaded: bool = self.world.clock.now >= friend.ready_at;
            if friend.species == self.body.species && friend.id != self.id() && is_loaded {
                guns += 1.0;
                in_range += f32::from(friend.at.distance(enemy.at) <= reach);
            }
            if guns < MAX_GUNS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        // Cubed, one gun fewer outweighs the usual differences in distance.
        let share: f32 = in_range / guns.max(1.0);
        1.0 + (MAX_CONTEST - 1.0) * share * share * share
    }
}
