//! Suspicion, for species that need a while to be sure of what they see.

use crate::base::Location;
use crate::bestiary::Species;
use crate::creature::world::LOOK_EVERY;

/// It rises this many times as fast for an enemy close by as for one at the edge of sight.
const CLOSE_BY: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Suspicion {
    /// From 0 to 1, at which it knows whomever it sees for an enemy.
    pub level: f32,
    /// Where it last saw one, sure of it or not.
    pub glimpse: Option<Location>,
}

impl Suspicion {
    /// Takes one look in. `glimpse` is the nearest enemy in view.
    pub(super) fn update(
        &mut self,
        species: &Species,
        from: Location,
        glimpse: Option<Location>,
        knows_an_enemy: bool,
    ) {
        let change = match glimpse {
            _ if knows_an_enemy => 1.0,
            Some(at) => {
                let nearness = (1.0 - at.distance(from) / species.sight).max(0.0);
                LOOK_EVERY / species.suspicion_rise * (1.0 + (CLOSE_BY - 1.0) * nearness)
            }
            None => -LOOK_EVERY / species.suspicion_fade,
        };
        (self.level, self.glimpse) = ((self.level + change).clamp(0.0, 1.0), glimpse.or(self.glimpse));
    }

    pub(super) fn is_sure(self) -> bool {
        self.level == 1.0
    }
}
