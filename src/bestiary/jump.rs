//! `Jump`: the steps, drops and gaps that a species can jump.

use super::faults::FieldFaults;
use serde::{Deserialize, Serialize};

/// How high, how deep and how far a species can jump, in cells and from edge to edge. On a 3D level it finds such steps,
/// drops and gaps by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Jump {
    /// The highest ledge that the species can jump onto, or fence that it can jump over: 0 to 30.
    pub up: f32,
    /// The deepest drop that the species will take: 0 to 1,000.
    pub down: f32,
    /// The widest gap that the species can cross: 0 to 30.
    pub across: f32,
}

impl Jump {
    pub(super) fn check(&self, faults: &mut FieldFaults) {
        faults.number("jump.up", self.up, 0.0..=30.0);
        faults.number("jump.down", self.down, 0.0..=1000.0);
        faults.number("jump.across", self.across, 0.0..=30.0);
    }
}
