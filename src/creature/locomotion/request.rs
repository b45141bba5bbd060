//! What the top goal asks of the walk.

use super::obstacle_avoidance::Motion;
use crate::base::plane::{at_least, between};
use crate::creature::decision::{Act, Goal};
use crate::creature::perception::Situation;

#[derive(Clone, Copy)]
pub(crate) struct WalkRequest<'a> {
    pub me: &'a Situation<'a>,
    pub goal: &'a Goal<'a>,
    pub act: &'a Act,
    /// The fastest that the creature may go.
    pub speed: f32,
    /// The creature's motion on the last tick.
    pub motion: &'a Motion,
}

impl WalkRequest<'_> {
    /// How fast the goal's target moves away from the creature. It is 0 for one that stands, comes nearer or is fled from.
    #[inline]
    pub(super) fn head_start(&self) -> f32 {
        let pursued = self.goal.target.filter(|_| !self.goal.conduct().flees);
        pursued.map_or(0.0, |target| at_least(target.receding_speed(self.me.at.xy), 0.0))
    }

    /// The factor on how far legs lean, from 0 to 1. In a chase only the speed that is to spare goes into leaning, and a
    /// lean costs speed by its square, so the chase is longer by the same share at any speed of the target.
    #[inline]
    pub(super) fn room_to_lean(&self) -> f32 {
        between(1.0 - self.head_start() / self.speed, 0.0, 1.0).sqrt()
    }
}
