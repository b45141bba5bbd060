//! What the top goal asks of the walk.

use super::obstacle_avoidance::Motion;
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
