//! `Tuning`: how a species scores the goals of one kind.

use super::faults::FieldFaults;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How much one goal kind matters to a species.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Tuning {
    /// Multiplies the score of goals of this kind: 0 to 10. At 0 the creature never takes up such a goal as a reaction.
    pub weight: f32,
    /// How the score changes with the distance to the target, as points joined by lines. Each point is a distance as a
    /// share of `sight`, and a factor from 0 to 1.
    pub curve: Vec<(f32, f32)>,
    /// Numbers that a game's own goal kind reads by name.
    pub settings: BTreeMap<String, f32>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { weight: 1.0, curve: vec![(0.0, 1.0), (2.0, 0.2)], settings: BTreeMap::new() }
    }
}

impl Tuning {
    pub(super) fn check(&self, path: &str, faults: &mut FieldFaults) {
        const MAX_POINTS: usize = 32;
        faults.number(&format!("{path}.weight"), self.weight, 0.0..=10.0);
        let curve = format!("{path}.curve");
        if !(1..=MAX_POINTS).contains(&self.curve.len()) {
            faults.add(&curve, &format!("needs 1 to {MAX_POINTS} points"));
        }
        let mut least = 0.0_f32;
        for &(share, factor) in self.curve.iter().take(MAX_POINTS) {
            faults.number(&curve, share, least..=1000.0);
            faults.number(&curve, factor, 0.0..=1.0);
            least = least.max(share);
        }
        for (name, value) in &self.settings {
            faults.number(&format!("{path}.settings.{name}"), *value, -1e9..=1e9);
        }
    }
}
