//! What the top goal asks of the walk.

use super::obstacle_avoidance::Motion;
use crate::base::plane::between;
use crate::creature::decision::{Act, Goal, GoalKind};
use crate::creature::perception::Situation;
use glam::Vec2;

/// The longest leg in cells, however fast the creature.
pub(super) const MAX_LEG: f32 = 3.0;

#[derive(Clone, Copy)]
pub(crate) struct WalkRequest<'a> {
    pub me: &'a Situation<'a>,
    pub kind: &'a dyn GoalKind,
    pub goal: &'a Goal<'a>,
    pub act: &'a Act,
    /// The fastest that it may go.
    pub speed: f32,
    /// The velocity of the last tick.
    pub present: Vec2,
    pub motion: &'a Motion,
}

impl WalkRequest<'_> {
    /// How fast the goal's target moves away from the creature. It is 0 for one that stands, comes nearer or is fled from.
    pub(super) fn head_start(&self) -> f32 {
        let pursued = self.goal.target.filter(|_| !self.goal.conduct().flees);
        pursued.map_or(0.0, |target| target.receding_from(self.me.at.xy).max(0.0))
    }

    /// The factor on how far legs lean, from 0 to 1. In a chase only the speed that is to spare goes into leaning, and a
    /// lean costs speed by its square, so the chase is longer by the same share at any speed of the target.
    pub(super) fn room_to_lean(&self) -> f32 {
        between(1.0 - self.head_start() / self.speed, 0.0, 1.0).sqrt()
    }
}
