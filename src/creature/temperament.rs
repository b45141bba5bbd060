//! What sets one creature apart from the rest of its species.

use super::world::BodyState;
use crate::base::Id;
use crate::base::plane::between;
use crate::bestiary::Species;
use rand::RngExt;
use rand_pcg::Pcg32;

#[derive(Clone, Debug)]
pub(crate) struct Temperament {
    pub rng: Pcg32,
    pub quirks: Quirks,
}

/// How one creature differs from its species. Each number is from -1 to 1, and is scaled by the species' `variation`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quirks {
    pub speed: f32,
    pub wander: f32,
    pub boldness: f32,
}

impl Temperament {
    pub fn new(id: Id, seed: u64) -> Self {
        // PCG streams that share a state are correlated, so both come from a hash.
        let hash = |salt: u64| xxhash_rust::xxh3::xxh3_64_with_seed(&id.to_bits().to_le_bytes(), seed ^ salt);
        let mut rng = Pcg32::new(hash(0), hash(u64::MAX));
        let mut quirk = || rng.random::<f32>() * 2.0 - 1.0;
        let quirks = Quirks { speed: quirk(), wander: quirk(), boldness: quirk() };
        Self { rng, quirks }
    }
}

impl Quirks {
    /// The creature's top speed just now, which is 0 while it is stunned.
    #[inline]
    pub fn top_speed(self, species: &Species, body: &BodyState) -> f32 {
        let factor: f32 = if body.is_helpless() { 0.0 } else { body.total_speed_factor() };
        species.speed * (1.0 + self.speed * species.variation.speed) * factor
    }

    #[inline]
    pub fn wander(self, species: &Species) -> f32 {
        between(species.wander + self.wander * species.variation.wander, 0.0, 1.0)
    }

    #[inline]
    pub fn boldness(self, species: &Species) -> f32 {
        between(species.boldness + self.boldness * species.variation.boldness, 0.0, 1.0)
    }
}
