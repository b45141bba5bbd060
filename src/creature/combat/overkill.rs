//! Overkill prevention. All decide from the same snapshot, so many may pick a target that a few will kill. The rest
//! keep their shots.

use crate::base::Id;
use crate::bestiary::Tactic;
use crate::creature::snapshot::Snapshot;
use rustc_hash::FxHashMap;

/// The damage that this tick's shots will do, by target.
#[derive(Clone, Default)]
pub(crate) struct Pledges(FxHashMap<Id, f32>);

impl Pledges {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Whether a shot is needed. If so, its damage is counted.
    pub fn admit(&mut self, snapshot: &Snapshot, shooter: Id, target: Id) -> bool {
        let (species, body) = (snapshot.species(&snapshot.rows[shooter.slot()]), &snapshot.rows[target.slot()]);
        let Some(weapon) = species.arms.as_ref().map(|arms| &arms.weapon) else { return false };
        // Shots that may miss hold another back only if waiting to see costs less than a reload would.
        let distance = body.at.distance(snapshot.rows[shooter.slot()].at);
        let flight = weapon.projectile_speed.map_or(0.0, |speed| distance / speed);
        if flight > weapon.cooldown && snapshot.species(body).def.speed > 0.0 {
            return true;
        }
        let pledged = self.0.entry(target).or_default();
        let doomed = body.health > 0.0 && body.health <= body.incoming(snapshot.clock.now) + *pledged;
        if doomed && species.uses(Tactic::FocusFire) {
            return false;
        }
        *pledged += weapon.damage;
        true
    }
}
