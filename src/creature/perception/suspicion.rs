//! Suspicion, for species that need a while to be sure of what they see.

use super::parameters::PERCEPTION;
use crate::base::Location;
use crate::bestiary::Species;
use crate::creature::world::LOOK_EVERY;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Suspicion {
    /// From 0 to 1, at which the creature is sure of any enemy that it sees.
    pub level: f32,
    /// Where the creature last saw an enemy, whether it was sure or not.
    pub glimpse: Option<Location>,
}

impl Suspicion {
    /// Updates the suspicion after one look. `glimpse` is the nearest enemy in view.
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
                LOOK_EVERY / species.suspicion_rise * (1.0 + (PERCEPTION.suspicion_close_by - 1.0) * nearness)
            }
            None => -LOOK_EVERY / species.suspicion_fade,
        };
        self.level = (self.level + change).clamp(0.0, 1.0);
        self.glimpse = glimpse.or(self.glimpse);
    }

    pub(super) fn is_sure(self) -> bool {
        self.level == 1.0
    }
}
