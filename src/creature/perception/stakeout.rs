//! The stakeout: how a pack catches an enemy that keeps hopping between two floors. Chasing it would send them all to and
//! fro for ever, so each hunter keeps to one of the two, and waits where the enemy has landed.

use super::memory::Perception;
use super::parameters::PERCEPTION;
use super::situation::Situation;
use crate::base::{Id, Location};
use crate::creature::decision::Goal;

/// What a creature has seen of its target's changes of floor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stakeout {
    pub enemy: Id,
    /// Where the enemy was last known to be.
    pub last: Location,
    /// Where the enemy has last landed after going down, and after going up.
    pub landings: [Option<Location>; 2],
    /// The tick on which those landings are forgotten.
    pub until: u32,
}

impl Perception {
    /// Notes whether the creature's target has changed its floor by a way that cannot be walked.
    #[inline]
    pub(super) fn watch_for_hops(&mut self, me: &Situation) {
        let target = || self.enemies.iter().find(|enemy| Some(enemy.memory.id) == me.top.target);
        if let Some(target) = me.at.height().and_then(|_| target()) {
            let enemy: Id = target.memory.id;
            let at: Location = target.confirmed_at;
            match &mut self.stakeout {
                Some(stakeout) if stakeout.enemy == enemy => stakeout.follow(me, at),
                stakeout => *stakeout = Some(Box::new(Stakeout::new(enemy, at))),
            }
        }
    }
}

impl Stakeout {
    fn new(enemy: Id, last: Location) -> Self {
        Self { enemy, last, landings: [None; 2], until: 0 }
    }

    fn follow(&mut self, me: &Situation, at: Location) {
        let rise: f32 = at.to_3d().z - self.last.to_3d().z;
        if rise.abs() > me.species.def.climb {
            // In the middle of a jump or a fall, the enemy has yet to land anywhere.
            if !me.navigator().can_move(at, at) {
                return;
            }
            if !me.navigator().can_move(self.last, at) {
                if me.now() >= self.until {
                    self.landings = [None; 2];
                }
                self.landings[usize::from(rise > 0.0)] = Some(at);
                self.until = me.world.clock.after(PERCEPTION.hop_memory);
            }
        }
        self.last = at;
    }
}

impl Situation<'_> {
    /// Where the creature should wait for a goal's target that keeps hopping between two floors, while that is on the one
    /// that others of the pack have taken.
    #[inline]
    pub fn stakeout(&self, goal: &Goal) -> Option<Location> {
        let stakeout: &Stakeout = self.known.stakeout.as_deref().filter(|it| self.now() < it.until)?;
        let [Some(low), Some(high)] = stakeout.landings else { return None };
        let (own, other) = if self.id().row().is_multiple_of(2) { (low, high) } else { (high, low) };
        let height_off = |landing: Location| landing.gap_to(0.0, goal.location(), 0.0);
        let is_the_target: bool = goal.target().is_none_or(|target| target.id() == stakeout.enemy);
        (is_the_target && height_off(other) < height_off(own) && self.species.def.flies.is_none()).then_some(own)
    }
}
