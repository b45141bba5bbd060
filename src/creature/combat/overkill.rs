//! Overkill prevention. All decide from the same snapshot, so many may pick a target that a few will kill, heal or stun.
//! The rest keep their shots.

use crate::base::Id;
use crate::bestiary::Tactic;
use crate::creature::snapshot::{Pledge, Snapshot, Use};
use rustc_hash::FxHashMap;

/// What this tick's shots and abilities will do, by target.
#[derive(Clone, Default)]
pub(crate) struct Pledges(FxHashMap<Id, Pledge>);

impl Pledges {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Whether a shot is needed. If so, its damage is counted.
    pub fn admit_shot(&mut self, snapshot: &Snapshot, shooter: Id, target: Id) -> bool {
        let (species, body) = (snapshot.species(&snapshot.rows[shooter.slot()]), &snapshot.rows[target.slot()]);
        let Some(weapon) = species.arms() else { return false };
        // Shots that may miss hold another back only if waiting to see costs less than a reload would.
        let distance = body.at.distance(snapshot.rows[shooter.slot()].at);
        let flight = weapon.def.projectile_speed.map_or(0.0, |speed| distance / speed);
        if flight > weapon.def.cooldown && snapshot.species(body).def.speed > 0.0 {
            return true;
        }
        let pledged = &mut self.0.entry(target).or_default().damage;
        let doomed = body.health > 0.0 && body.health <= body.incoming(snapshot.clock.now) + *pledged;
        if doomed && species.uses(Tactic::FocusFire) {
            return false;
        }
        *pledged += weapon.damage * species.damage_factor(weapon, snapshot.species(body));
        true
    }

    /// Whether a use was ordered, or still has an effect. If so, that is counted.
    pub fn admit_use(&mut self, snapshot: &Snapshot, by: Id, ability: u8, target: Id, is_ordered: bool) -> bool {
        let (user, target) = (&snapshot.rows[by.slot()], &snapshot.rows[target.slot()]);
        let it = Use { snapshot, user, ability: &snapshot.species(user).abilities()[usize::from(ability)], target };
        let is_needed = is_ordered || it.worth(|id| self.0.get(&id).copied().unwrap_or_default()) > 0.0;
        if is_needed {
            it.for_each_pledge(|id, pledge| {
                _ = self.0.entry(id).and_modify(|all| *all = all.and(pledge)).or_insert(pledge)
            });
        }
        is_needed
    }
}
